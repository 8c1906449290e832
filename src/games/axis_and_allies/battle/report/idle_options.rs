//! Options that change nothing in this battle, and why.

use super::{
    COUNTER, Engagement, KEEP_LAND, LOSSES, Odds, Question, RETREAT, RETREAT_AT, ROUNDS, Retreat,
    SUBMERGE, TERRITORY,
};
use crate::games::axis_and_allies::notation::{LOW_LUCK, write_entry};
use crate::games::axis_and_allies::rules::{Domain, Entry, Losses, Theatre, Unit, Wave};
use crate::games::sides::Side;
use crate::notation::Parameter;
use crate::report::Unused;

pub fn idle_options(question: &Question, odds: &Odds) -> Vec<Unused> {
    let option =
        |option: &Parameter, why: Option<&str>| why.map(|why| Unused::word(option.name, why));
    let options = [
        option(&KEEP_LAND, idle_keep_land(question)),
        option(&ROUNDS, idle_rounds(question, odds)),
        option(&RETREAT_AT, idle_retreat_at(question, odds)),
        option(&RETREAT, idle_retreat(question, odds)),
        option(&TERRITORY, idle_territory(question)),
        option(&COUNTER, idle_counter(question, odds)),
        option(&SUBMERGE, idle_submerge(question)),
        option(&LOW_LUCK, idle_low_luck(question)),
    ];
    let losses = Side::BOTH.into_iter().flat_map(|side| idle_losses(question, side));
    losses.chain(options.into_iter().flatten()).collect()
}

fn idle_losses(question: &Question, side: Side) -> Vec<Unused> {
    let (losses, option) = (&question.losses[side], LOSSES[side].name);
    let (named, present) = (losses.entries(), question.units_at_risk(side));
    let claims = losses.claims(present);
    let why_idle = |index: usize| match named[index] {
        Entry { unit, .. } if present[unit] == 0 => Some("none to lose"),
        Entry { count: Some(0), .. } => Some("it counts none"),
        _ if claims[index] == 0 => Some("named again"),
        Entry { unit, .. } if question.rules().is_lost_last(unit) => {
            Some("transports are always lost last")
        }
        _ => None,
    };
    let notes = (0..named.len()).filter_map(|index| {
        let why = format!("in `{option}`: {}", why_idle(index)?);
        Some(Unused::word(write_entry(&named[index]), why))
    });
    notes.collect()
}

pub fn idle_keep_land(question: &Question) -> Option<&'static str> {
    let kept = question.keep_land?;
    let with = |kept| Question { keep_land: Some(kept), ..question.clone() };
    let matters =
        |wave| with(0).order(Side::Attacker, wave) != with(kept.max(1)).order(Side::Attacker, wave);
    match kept {
        0 if question.losses.attacker != Losses::Good => Some("it keeps none"),
        _ if question.fighting_units(Side::Attacker).count(Domain::Land) == 0 => {
            Some("the attacker has no land units")
        }
        _ if question.picks(Side::Attacker) => Some("`best` chooses what to keep"),
        _ if question.waves().iter().any(matters) => None,
        _ => Some("land units are lost last anyway"),
    }
}

pub fn idle_retreat(question: &Question, odds: &Odds) -> Option<&'static str> {
    match question.retreat? {
        _ if cannot_leave(question) => Some(ALL_LANDED),
        Retreat::Planes if question.theatre == Theatre::Sea => {
            Some("`planes` is for a land battle")
        }
        Retreat::Planes if never_retreats(odds) => Some(NO_RETREAT),
        Retreat::Planes if question.fighting_units(Side::Attacker).count(Domain::Air) == 0 => {
            Some("the attacker has no planes")
        }
        _ => (question.rounds == Some(1)).then_some("the attacker retreats after one round anyway"),
    }
}

pub fn idle_territory(question: &Question) -> Option<&'static str> {
    match question.territory? {
        _ if question.theatre == Theatre::Sea => Some("no territory is taken at sea"),
        _ if !question.seeks_profit() => Some("it counts only when the aim is profit"),
        _ if question.fighting_units(Side::Attacker).count(Domain::Land) == 0 => {
            Some("the attacker has no land units")
        }
        _ => None,
    }
}

const NO_RETREAT: &str = "the battle never comes to that retreat";

const ALL_LANDED: &str = "no unit may retreat from this landing";

fn cannot_leave(question: &Question) -> bool {
    let has_other_troops = |wave: &Engagement| {
        let overland = wave.waves.attacker.units - wave.waves.attacker.landed;
        question.has_fleets() && overland.count(Domain::Land) > 0
    };
    Engagement::all(question).all(|wave| {
        let summary = wave.summary(Side::Attacker);
        summary.committed == summary.in_the_fight() && !has_other_troops(&wave)
    })
}

fn never_retreats(odds: &Odds) -> bool {
    !odds.tally.has_retreats && !odds.tally.is_trimmed
}

pub fn idle_rounds(question: &Question, odds: &Odds) -> Option<&'static str> {
    let rounds = question.rounds?;
    let is_always_too_weak =
        |wave| question.retreat_at >= Some(question.force(Side::Attacker, wave).units.total());
    if cannot_leave(question) {
        Some(ALL_LANDED)
    } else if never_retreats(odds) {
        Some(NO_RETREAT)
    } else {
        (rounds > 1 && question.waves().iter().all(is_always_too_weak))
            .then_some("`retreat_at` ends the battle after one round")
    }
}

pub fn idle_retreat_at(question: &Question, odds: &Odds) -> Option<&'static str> {
    match question.retreat_at? {
        0 => Some("at 0 there is nothing to retreat"),
        _ if cannot_leave(question) => Some(ALL_LANDED),
        _ if never_retreats(odds) => Some(NO_RETREAT),
        _ => (question.rounds == Some(1)).then_some("the attacker retreats after one round anyway"),
    }
}

pub fn submerges(question: &Question, side: Side) -> bool {
    question.submerges(side) && question.units_at_risk(side)[Unit::Submarine] > 0
}

fn idle_submerge(question: &Question) -> Option<&'static str> {
    let is_idle = |side| question.submerges(side) && !submerges(question, side);
    match (is_idle(Side::Attacker), is_idle(Side::Defender)) {
        (true, true) => Some("there are no submarines"),
        (true, false) => Some("the attacker has no submarines"),
        (false, true) => Some("the defender has no submarines"),
        (false, false) => None,
    }
}

pub fn idle_low_luck(question: &Question) -> Option<&'static str> {
    let is_alone = |wave: &Wave| wave.units.total() == 1;
    let all_alone = question.low_luck
        && Engagement::all(question)
            .all(|it| is_alone(&it.waves.attacker) && is_alone(&it.waves.defender))
        && Side::BOTH.iter().all(|side| question.armies[*side].technologies.is_empty())
        && !question.has_fleets()
        && question.counter.is_none();
    all_alone.then_some("one unit a side has nothing to add up")
}

fn idle_counter(question: &Question, odds: &Odds) -> Option<&'static str> {
    let is_never_taken = odds.captures.or(odds.clears).is_some_and(|takes| takes.is_impossible());
    (question.counter.is_some() && is_never_taken).then_some("the territory cannot be taken")
}
