//! Tells a chance that the rules forbid from one that was too small to follow.

use super::rules::{Domain, ForceSummary, Side, Theatre, Unit};
use super::{Combat, Engagement, Objective, Outcome, Question, Split, Tally};
use crate::dice::Chance;

/// Which ways of a [`Split`] the rules are known to forbid.
#[derive(Debug, Clone, Copy, Default)]
pub struct RuledOut {
    pub happens: bool,
    pub fails: bool,
}

impl Split {
    pub fn chance(self, tally: &Tally) -> Chance {
        self.chance_given(RuledOut::default(), tally)
    }

    pub fn chance_given(self, ruled_out: RuledOut, tally: &Tally) -> Chance {
        let floored = |sum: f64, is_ruled_out: bool| match tally.is_trimmed && !is_ruled_out {
            true => sum.max(f64::MIN_POSITIVE),
            false => sum,
        };
        let happens = floored(self.happens, ruled_out.happens);
        Chance::exact(happens, floored(self.fails, ruled_out.fails))
    }
}

/// The chance of the outcomes that pass `test`.
pub fn chance_of(question: &Question, tally: &Tally, test: impl Fn(Outcome) -> bool) -> Chance {
    let (happens, fails) = (tally.sum(&test), tally.sum(|outcome| !test(outcome)));
    let is_ruled_out = |sum: f64, wanted: bool| {
        let mut outcomes = Outcome::all().filter(|outcome| test(*outcome) == wanted);
        sum == 0.0 && tally.is_trimmed && outcomes.all(|outcome| rules_out(question, outcome))
    };
    let ruled_out =
        RuledOut { happens: is_ruled_out(happens, true), fails: is_ruled_out(fails, false) };
    Split { happens, fails }.chance_given(ruled_out, tally)
}

fn chance_to_win(question: &Question, tally: &Tally) -> Chance {
    chance_of(question, tally, |outcome| outcome == Outcome::AttackerWins)
}

pub fn chance_to_capture(question: &Question, tally: &Tally) -> Option<Chance> {
    let troops = question.fighting_units(Side::Attacker).count(Domain::Land);
    let wins = chance_to_win(question, tally);
    let happens = troops == 0 || wins.is_impossible();
    let fails = wins.is_certain() && troops > 0 && !can_be_destroyed(question, Side::Attacker);
    let captures = tally.captures.chance_given(RuledOut { happens, fails }, tally);
    (question.theatre == Theatre::Land).then_some(captures)
}

/// The territory is taken, and not retaken. `None` with no counter-attack.
pub fn chance_to_hold(question: &Question, tally: &Tally) -> Option<Chance> {
    let retakes = chance_to_retake(question, tally)?;
    let takes = chance_to_occupy(question, tally)?;
    let [holds, loses] = [retakes.complement(), retakes].map(|then| takes.value() * then.value());
    Some(match (takes, retakes) {
        _ if takes.is_impossible() || retakes.is_certain() => Chance::IMPOSSIBLE,
        _ if retakes.is_impossible() => takes,
        _ => Chance::uncertain(holds, takes.complement().value() + loses),
    })
}

/// Given that the territory is taken.
pub fn chance_to_retake(question: &Question, tally: &Tally) -> Option<Chance> {
    let counter = question.counter_attack()?;
    let Some(tally) = &tally.counter else { return Some(Chance::IMPOSSIBLE) };
    chance_to_occupy(&counter, tally)
}

/// The territory is taken, or the zone cleared.
fn chance_to_occupy(question: &Question, tally: &Tally) -> Option<Chance> {
    chance_to_capture(question, tally).or_else(|| chance_to_clear(question, tally))
}

/// `None` on land.
pub fn chance_to_clear(question: &Question, tally: &Tally) -> Option<Chance> {
    let wins = chance_to_win(question, tally);
    let has_submarines = question.fighting_units(Side::Defender)[Unit::Submarine] > 0;
    let ruled_out =
        RuledOut { happens: wins.is_impossible() && !has_submarines, fails: wins.is_certain() };
    (question.theatre == Theatre::Sea).then(|| tally.clears.chance_given(ruled_out, tally))
}

/// `None` on land.
pub fn chance_to_sink_every_ship(question: &Question, tally: &Tally) -> Option<Chance> {
    let wins = chance_to_win(question, tally);
    let has_ships = question.fighting_units(Side::Defender).count(Domain::Sea) > 0;
    let ruled_out = RuledOut { happens: false, fails: wins.is_certain() || !has_ships };
    (question.theatre == Theatre::Sea)
        .then(|| tally.sinks_every_ship.chance_given(ruled_out, tally))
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
    let has_stages = question.has_fleets() || !question.occupiers.is_empty();
    if has_stages || question.may_withdraw() || !question.armies.defender.kamikazes.is_empty() {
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
        let chance = own.unwrap_or_else(|| chance_to_win(question, tally));
        if side == Side::Attacker { chance } else { chance.complement() }
    }
}
