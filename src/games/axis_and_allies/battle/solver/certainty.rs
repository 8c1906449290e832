//! Tells a chance that the rules forbid from one that was too small to follow.

use super::{Combat, Engagement, Objective, Outcome, Question, Split, Tally};
use crate::dice::Chance;
use crate::games::axis_and_allies::rules::{Domain, ForceSummary, Theatre, Unit};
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

impl Split {
    /// Where neither way is known to be ruled out.
    pub fn chance(self, tally: &Tally) -> Chance {
        let sum = |chance| Sum { chance, is_ruled_out: false };
        sum(self.happens).against(sum(self.fails), tally)
    }
}

/// The chance of the outcomes that pass `test`.
pub fn chance_of(question: &Question, tally: &Tally, test: impl Fn(Outcome) -> bool) -> Chance {
    let sum = |wanted: bool| {
        let chance = tally.sum(|outcome| test(outcome) == wanted);
        let mut outcomes = Outcome::all().filter(|outcome| test(*outcome) == wanted);
        let is_in_doubt = chance == 0.0 && tally.is_trimmed;
        Sum { chance, is_ruled_out: is_in_doubt && outcomes.all(|it| rules_out(question, it)) }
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

/// The territory is taken, and not retaken. `None` with no counter-attack.
pub fn chance_to_hold(question: &Question, tally: &Tally) -> Option<Chance> {
    let retakes = chance_to_retake(question, tally)?;
    let takes = chance_to_occupy(question, tally)?;
    let (holds, loses) = (retakes.complement().value(), retakes.value());
    Some(match (takes, retakes) {
        _ if takes.is_impossible() || retakes.is_certain() => Chance::IMPOSSIBLE,
        _ if retakes.is_impossible() => takes,
        _ => Chance::uncertain(
            takes.value() * holds,
            takes.complement().value() + takes.value() * loses,
        ),
    })
}

/// Given that the territory is taken.
pub fn chance_to_retake(question: &Question, tally: &Tally) -> Option<Chance> {
    let counter = question.counter_attack()?;
    let Some(tally) = &tally.counter else { return Some(Chance::IMPOSSIBLE) };
    chance_to_occupy(&counter, tally)
}

/// The territory is taken, or the zone cleared.
pub fn chance_to_occupy(question: &Question, tally: &Tally) -> Option<Chance> {
    chance_to_capture(question, tally).or_else(|| chance_to_clear(question, tally))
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
    if question.has_fleets()
        || question.may_withdraw()
        || !question.occupiers.is_empty()
        || !question.armies.defender.kamikazes.is_empty()
    {
        return true;
    }
    let combat = Combat::new(question);
    let engagements: Vec<_> = Engagement::all(question).collect();
    let enemies: Vec<_> = engagements.iter().map(|each| each.summary(side.enemy())).collect();
    engagements.iter().any(|engagement| {
        let target = engagement.summary(side);
        let can = |test: &dyn Fn(&ForceSummary) -> bool| enemies.iter().any(test);
        let (hit_early, need_no_dice, dice) = match side {
            Side::Attacker => {
                (engagement.aa_fire().count(), 0, enemies[engagement.index].dice().count())
            }
            Side::Defender => (
                engagements.iter().map(|each| each.bombardment().count()).sum(),
                combat.defenceless(&target),
                enemies.iter().map(|enemy| enemy.dice().count()).sum(),
            ),
        };
        let needed =
            target.force.hit_points().saturating_sub(usize::from(hit_early + need_no_dice));
        let rounds = question.rounds.map_or(needed, usize::from);
        let submarines_leave = question.submerges(side)
            && combat.submerges_at_once
            && !can(&ForceSummary::has_destroyer);
        needed <= rounds * usize::from(dice)
            && (target.planes.units <= hit_early
                || can(&|enemy| !Combat::dice_against_planes(enemy).is_empty()))
            && (target.submarines.units == 0
                || (!submarines_leave
                    && can(&|enemy| !combat.dice_against_submarines(enemy).is_empty())))
    })
}

impl Objective {
    pub fn chance(self, side: Side, question: &Question, tally: &Tally) -> Chance {
        let own = match self {
            Self::Win => None,
            Self::Take => chance_to_capture(question, tally),
            Self::Hold => chance_to_hold(question, tally),
            Self::Clear => chance_to_clear(question, tally),
            Self::SinkEveryShip => chance_to_sink_every_ship(question, tally),
        };
        let chance = own.unwrap_or_else(|| {
            chance_of(question, tally, |outcome| outcome == Outcome::AttackerWins)
        });
        if side == Side::Attacker { chance } else { chance.complement() }
    }
}
