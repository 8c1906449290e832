//! The changes that a search makes to an order of loss.

use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::rules::{Domain, Losses, Run, Unit, joined};
use crate::games::sides::Side;

#[derive(Debug, Clone)]
pub enum Change {
    Policy(Losses),
    /// Some of a kind, from those that are lost last.
    Move(Unit, Part, To),
    PlanesLast,
    KeepLand,
    SpareCarriers,
}

#[derive(Debug, Clone, Copy)]
pub enum Part {
    All,
    One,
    Half,
}

#[derive(Debug, Clone, Copy)]
pub enum To {
    First,
    Earlier,
    Later,
    Last,
}

/// Those that can be worth many points. Most are about what submarines cannot hit, or be hit by.
pub fn major(battle: &Question, side: Side) -> Vec<Change> {
    let (own, enemy) = (battle.units_at_risk(side), battle.units_at_risk(side.enemy()));
    let (has_planes, faces_submarines) = (own.count(Domain::Air) > 0, enemy[Unit::Submarine] > 0);
    let changes = [
        (Change::Move(Unit::Submarine, Part::All, To::First), true),
        (Change::PlanesLast, faces_submarines),
        (Change::Move(Unit::Destroyer, Part::All, To::First), faces_submarines && has_planes),
        (Change::Move(Unit::Destroyer, Part::One, To::Last), faces_submarines),
        (Change::Move(Unit::Submarine, Part::One, To::Last), true),
        (Change::Move(Unit::Carrier, Part::All, To::Later), true),
        (Change::Move(Unit::Carrier, Part::All, To::Earlier), true),
        (Change::KeepLand, side == Side::Attacker && own.count(Domain::Land) > 0),
        (Change::SpareCarriers, battle.can_be_stranded(side)),
        (Change::Policy(Losses::Weakest), true),
        (Change::Policy(Losses::CHEAPEST), true),
    ];
    changes.into_iter().filter(|(_, applies)| *applies).map(|(change, _)| change).collect()
}

/// The likeliest to help come first.
pub fn minor(battle: &Question, side: Side) -> Vec<Change> {
    let kinds = battle.units_at_risk(side).only(|unit| !battle.rules().is_lost_last(unit));
    let moves = [
        (Part::All, To::Later),
        (Part::All, To::Last),
        (Part::All, To::First),
        (Part::One, To::Last),
        (Part::All, To::Earlier),
        (Part::One, To::Later),
        (Part::Half, To::Last),
        (Part::Half, To::First),
    ];
    let each = |(part, to)| kinds.iter().map(move |(unit, _)| Change::Move(unit, part, to));
    moves.into_iter().flat_map(each).collect()
}

impl Change {
    pub fn made_to(&self, battle: &Question, side: Side) -> Question {
        let mut changed = battle.clone();
        let mut reorder = |change: &dyn Fn(&mut Vec<Run>)| {
            let mut runs = battle.runs(side, &battle.losses[side]);
            change(&mut runs);
            changed.losses[side] = Losses::shortest(&joined(runs), battle.rules(), side);
        };
        match *self {
            Self::Move(unit, part, to) => reorder(&|runs| move_some(runs, unit, part, to)),
            Self::PlanesLast => {
                reorder(&|runs| runs.sort_by_key(|run| run.unit.domain() == Domain::Air))
            }
            Self::Policy(ref losses) => changed.losses[side] = losses.clone(),
            Self::KeepLand => changed.keep_land = battle.keep_land.xor(Some(1)),
            Self::SpareCarriers => changed.spares_carriers[side] ^= true,
        }
        changed
    }
}

fn move_some(runs: &mut Vec<Run>, unit: Unit, part: Part, to: To) {
    let Some(from) = runs.iter().rposition(|run| run.unit == unit) else { return };
    let count = match part {
        Part::All => runs[from].count,
        Part::One => 1,
        Part::Half => runs[from].count / 2,
    };
    let to = match to {
        To::First => 0,
        To::Earlier => from.saturating_sub(1),
        To::Later => runs.len().min(from + 2),
        To::Last => runs.len(),
    };
    runs[from].count -= count;
    runs.insert(to, Run { unit, count });
}
