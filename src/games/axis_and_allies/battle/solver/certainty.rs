//! Tells a chance that the rules forbid from one that was too small to follow.

use super::Tally;
use super::combat::{Combat, Outcome};
use crate::dice::Chance;
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::rules::{Domain, Muster, Theatre, Unit};
use crate::games::sides::Side;

/// The sum of an event's chances, and whether it is known that it cannot happen.
#[derive(Debug, Clone, Copy)]
pub struct Sum {
    pub chance: f64,
    pub is_ruled_out: bool,
}

impl Sum {
    /// The chance of this, where `otherwise` is everything else.
    pub fn against(self, otherwise: Self, tally: &Tally) -> Chance {
        let floored = |sum: Self| match tally.is_trimmed && !sum.is_ruled_out {
            true => sum.chance.max(f64::MIN_POSITIVE),
            false => sum.chance,
        };
        Chance::exact(floored(self), floored(otherwise))
    }
}

/// The chance of the outcomes that pass `test`.
pub fn chance_of(question: &Question, tally: &Tally, test: impl Fn(Outcome) -> bool) -> Chance {
    let sum = |wanted: bool| Sum {
        chance: tally.sum(|outcome| test(outcome) == wanted),
        is_ruled_out: Outcome::all()
            .filter(|outcome| test(*outcome) == wanted)
            .all(|outcome| rules_out(question, outcome)),
    };
    sum(true).against(sum(false), tally)
}

pub fn chance_to_capture(question: &Question, tally: &Tally) -> Option<Chance> {
    let troops = question.fighting_units(Side::Attacker).count(Domain::Land);
    let wins = chance_of(question, tally, |outcome| outcome == Outcome::AttackerWins);
    let captures =
        Sum { chance: tally.captures.happens, is_ruled_out: troops == 0 || wins.is_impossible() };
    let fails = Sum {
        chance: tally.captures.fails,
        is_ruled_out: wins.is_certain()
            && troops > 0
            && !can_be_destroyed(question, Side::Attacker),
    };
    (question.theatre == Theatre::Land).then(|| captures.against(fails, tally))
}

/// `None` on land.
pub fn chance_to_clear(question: &Question, tally: &Tally) -> Option<Chance> {
    let wins = chance_of(question, tally, |outcome| outcome == Outcome::AttackerWins);
    let has_submarines = question.fighting_units(Side::Defender)[Unit::Submarine] > 0;
    let clears =
        Sum { chance: tally.clears.happens, is_ruled_out: wins.is_impossible() && !has_submarines };
    let fails = Sum { chance: tally.clears.fails, is_ruled_out: wins.is_certain() };
    (question.theatre == Theatre::Sea).then(|| clears.against(fails, tally))
}

/// `None` on land.
pub fn chance_to_sink_every_ship(question: &Question, tally: &Tally) -> Option<Chance> {
    let wins = chance_of(question, tally, |outcome| outcome == Outcome::AttackerWins);
    let has_ships = question.fighting_units(Side::Defender).count(Domain::Sea) > 0;
    let sinks = Sum { chance: tally.sinks_every_ship.happens, is_ruled_out: false };
    let fails =
        Sum { chance: tally.sinks_every_ship.fails, is_ruled_out: wins.is_certain() || !has_ships };
    (question.theatre == Theatre::Sea).then(|| sinks.against(fails, tally))
}

/// True only where that is plain from the units and options alone.
fn rules_out(question: &Question, outcome: Outcome) -> bool {
    let has_submarines = |side| question.fighting_units(side)[Unit::Submarine] > 0;
    let survives = |side| !can_be_destroyed(question, side);
    match outcome {
        Outcome::AttackerWins => survives(Side::Defender),
        Outcome::DefenderWins => survives(Side::Attacker),
        Outcome::BothDestroyed => survives(Side::Attacker) || survives(Side::Defender),
        Outcome::Retreat => !question.may_retreat(),
        Outcome::DefendingSubmarinesLeft => !has_submarines(Side::Defender),
        Outcome::AttackingSubmarinesLeft => !has_submarines(Side::Attacker),
        Outcome::Stalemate => question.theatre == Theatre::Land,
    }
}

/// False if `side` has units that the enemy's dice cannot strike, or more than they can in the
/// rounds allowed.
fn can_be_destroyed(question: &Question, side: Side) -> bool {
    let combat = Combat::new(question);
    let muster = |side, wave| Muster::new(question.force(wave), combat.rules, side);
    let enemy_waves = &question.armies[side.enemy()].waves;
    question.armies[side].waves.iter().any(|wave| {
        let target = muster(side, wave);
        let can = |test: &dyn Fn(&Muster) -> bool| {
            enemy_waves.iter().any(|wave| test(&muster(side.enemy(), wave)))
        };
        let aa_dice = question.aa_dice(&target.force, &question.first_force(Side::Defender));
        let (hit_early, need_no_dice) = match side {
            Side::Attacker => (aa_dice, 0),
            Side::Defender => {
                let ships = enemy_waves.iter().map(|wave| question.bombardment(wave).count());
                (ships.sum(), combat.defenceless(&target))
            }
        };
        let dice: u16 =
            enemy_waves.iter().map(|wave| muster(side.enemy(), wave).dice().count()).sum();
        let needed =
            target.force.hit_points().saturating_sub(usize::from(hit_early + need_no_dice));
        let rounds = question.rounds.map_or(needed, usize::from);
        let submarines_leave = question.submerges(side)
            && combat.rules.submerges_before_firing
            && !can(&Muster::has_destroyer);
        needed <= rounds * usize::from(dice)
            && (target.planes.units <= hit_early
                || can(&|enemy| !Combat::dice_against_planes(enemy).is_empty()))
            && (target.submarines.units == 0
                || (!submarines_leave
                    && can(&|enemy| !combat.dice_against_submarines(enemy).is_empty())))
    })
}
