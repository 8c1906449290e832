//! Legal words and options that change nothing in this battle.

use crate::games::axis_and_allies::battle::odds::Odds;
use crate::games::axis_and_allies::battle::options::{
    Aim, KEEP_LAND, LOSSES, LOW_LUCK, RETREAT, RETREAT_AT, ROUNDS, Retreat, SUBMERGE, TERRITORY,
};
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::notation::write_entry;
use crate::games::axis_and_allies::rules::{
    Army, Domain, Entry, Losses, Stack, Theatre, Unit, Wave,
};
use crate::games::sides::Side;
use crate::notation::Parameter;
use crate::report::Unused;

pub fn unused(question: &Question, odds: &Odds) -> Vec<Unused> {
    let option =
        |option: &Parameter, why: Option<&str>| why.map(|why| Unused::word(option.name, why));
    let mut unused = Vec::new();
    for side in Side::BOTH {
        let why = format!("nothing for the {}", side.name());
        let none_of = question.armies[side].none_of.iter();
        unused.extend(none_of.map(|unit| Unused::word(format!("0 {}", unit.short_name()), &why)));
        let Army { bystanders, buildings, .. } = &question.armies[side];
        let why = match question.theatre {
            Theatre::Land => "transports take no part on land",
            Theatre::Sea => "cargo takes no part at sea, and its cost is not counted",
        };
        unused.extend(
            (!bystanders.is_empty()).then(|| Unused::described(bystanders.in_words(), why)),
        );
        unused
            .extend(buildings.keys().map(|building| Unused::word(building, "no part in a battle")));
    }
    unused.extend(idle_units(question));
    unused.extend(Side::BOTH.into_iter().flat_map(|side| idle_losses(question, side)));
    let options = [
        option(&KEEP_LAND, idle_keep_land(question)),
        option(&ROUNDS, idle_rounds(question, odds)),
        option(&RETREAT_AT, idle_retreat_at(question, odds)),
        option(&RETREAT, idle_retreat(question, odds)),
        option(&TERRITORY, idle_territory(question)),
        option(&SUBMERGE, idle_submerge(question)),
        option(&LOW_LUCK, idle_low_luck(question)),
    ];
    unused.extend(options.into_iter().flatten());
    unused
}

fn idle_units(question: &Question) -> impl Iterator<Item = Unused> {
    let idle_ships = question.waves().iter().flat_map(|wave| {
        let (offshore, firing) =
            (wave.units.only(|unit| question.theatre.is_offshore(unit)), question.bombarding(wave));
        offshore.iter().map(move |(ship, count)| (ship, count - firing[ship]))
    });
    let idle_ships: Stack = idle_ships.collect();
    let damaged_offshore = question.theatre == Theatre::Land
        && question.waves().iter().any(|wave| !wave.damaged.is_empty());
    let guns = question.armies.defender.units()[Unit::AaGun];
    let idle_guns = match (
        question.is_in_the_fight(Unit::AaGun),
        question.armies.attacker.units().count(Domain::Air),
    ) {
        (true, _) => None,
        (false, 0) => Some((guns, "no plane to fire at, and never a casualty")),
        (false, _) => Some((guns.saturating_sub(1), "one gun fires at every plane")),
    };
    let notes = [
        (!idle_ships.is_empty()).then(|| {
            Unused::described(idle_ships.in_words(), "one ship bombards for each land unit")
        }),
        damaged_offshore.then(|| Unused::word("damaged", "a bombarding ship cannot be hit")),
        idle_guns
            .filter(|(guns, _)| *guns > 0)
            .map(|(guns, why)| Unused::described(Unit::AaGun.counted(guns), why)),
    ];
    notes.into_iter().flatten()
}

/// Whether the units that `side` was told to lose first change its order of loss.
pub fn losses_matter(question: &Question, side: Side) -> bool {
    let runs =
        |losses: &Losses, wave| losses.runs(question.rules(), side, question.force(wave).units);
    question.armies[side]
        .waves
        .iter()
        .any(|wave| runs(&Losses::USUAL, wave) != runs(&question.losses[side], wave))
}

fn idle_losses(question: &Question, side: Side) -> Vec<Unused> {
    let (losses, option) = (&question.losses[side], LOSSES[side].name);
    let (named, present) = (losses.entries(), question.fighting_units(side));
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
    let is_meant =
        *losses == Losses::Weakest || (0..named.len()).any(|index| why_idle(index).is_none());
    let is_usual = is_meant && !losses_matter(question, side);
    notes.chain(is_usual.then(|| Unused::word(option, "that is the usual order"))).collect()
}

pub fn idle_keep_land(question: &Question) -> Option<&'static str> {
    let plain = Question { keep_land: None, ..question.clone() };
    let matters = |wave| plain.order(Side::Attacker, wave) != question.order(Side::Attacker, wave);
    match question.keep_land? {
        0 => Some("it keeps none"),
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
        _ if question.aim() != Some(Aim::Profit) => Some("it counts only when the aim is profit"),
        _ if question.fighting_units(Side::Attacker).count(Domain::Land) == 0 => {
            Some("the attacker has no land units")
        }
        _ => None,
    }
}

const NO_RETREAT: &str = "the battle never comes to that retreat";

fn never_retreats(odds: &Odds) -> bool {
    !odds.tally.has_retreats && !odds.tally.is_trimmed
}

pub fn idle_rounds(question: &Question, odds: &Odds) -> Option<&'static str> {
    let rounds = question.rounds?;
    let is_always_too_weak = |wave| question.retreat_at >= Some(question.force(wave).units.total());
    if never_retreats(odds) {
        Some(NO_RETREAT)
    } else {
        (rounds > 1 && question.waves().iter().all(is_always_too_weak))
            .then_some("`retreat_at` ends the battle after one round")
    }
}

pub fn idle_retreat_at(question: &Question, odds: &Odds) -> Option<&'static str> {
    match question.retreat_at? {
        0 => Some("at 0 there is nothing to retreat"),
        _ if never_retreats(odds) => Some(NO_RETREAT),
        _ => (question.rounds == Some(1)).then_some("the attacker retreats after one round anyway"),
    }
}

pub fn submerges(question: &Question, side: Side) -> bool {
    question.submerges(side) && question.fighting_units(side)[Unit::Submarine] > 0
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
    let all_alone = Side::BOTH.iter().all(|side| question.armies[*side].waves.iter().all(is_alone));
    (question.low_luck && all_alone).then_some("one unit a side has nothing to add up")
}
