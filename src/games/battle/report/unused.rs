//! Legal words and options that change nothing in this battle.

use crate::games::battle::notation::{KEEP_LAND, LOSSES, LOW_LUCK, RETREAT_AT, ROUNDS, SUBMERGE};
use crate::games::battle::odds::Odds;
use crate::games::battle::order::Order;
use crate::games::battle::question::{Question, Theatre, Wave};
use crate::games::battle::side::Side;
use crate::games::battle::unit::{Domain, Stack, Unit};
use crate::notation::Parameter;

pub(super) fn unused(question: &Question, odds: &Odds) -> Vec<String> {
    let option =
        |option: &Parameter, why: Option<&str>| why.map(|why| format!("`{}` ({why})", option.name));
    let mut unused = Vec::new();
    for side in Side::BOTH {
        let none_of =
            question.armies[side].none_of.iter().map(|unit| format!("`0 {}`", unit.short_name()));
        unused.extend(listed(none_of, &format!("nothing for the {}", side.name())));
    }
    unused.extend(idle_units(question));
    unused.extend(Side::BOTH.into_iter().flat_map(|side| idle_losses(question, side)));
    let options = [
        option(&KEEP_LAND, idle_keep_land(question)),
        option(&ROUNDS, idle_rounds(question, odds)),
        option(&RETREAT_AT, idle_retreat_at(question, odds)),
        option(&SUBMERGE, idle_submerge(question)),
        option(&LOW_LUCK, idle_low_luck(question)),
    ];
    unused.extend(options.into_iter().flatten());
    unused
}

fn listed(words: impl Iterator<Item = String>, why: &str) -> Option<String> {
    let words: Vec<_> = words.collect();
    (!words.is_empty()).then(|| format!("{} ({why})", words.join(", ")))
}

fn idle_units(question: &Question) -> impl Iterator<Item = String> {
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
        (!idle_ships.is_empty())
            .then(|| format!("{} (one ship bombards for each land unit)", idle_ships.in_words())),
        damaged_offshore.then(|| "`damaged` (a bombarding ship cannot be hit)".to_owned()),
        idle_guns
            .filter(|(guns, _)| *guns > 0)
            .map(|(guns, why)| format!("{} ({why})", Unit::AaGun.counted(guns))),
    ];
    notes.into_iter().flatten()
}

/// Whether the units that `side` was told to lose first change its order of loss.
pub(super) fn losses_matter(question: &Question, side: Side) -> bool {
    let (usual, chosen) = (Order::new(question.rules(), side, &[]), question.order(side));
    let mut forces = question.armies[side].waves.iter().map(|wave| question.force(wave).units);
    forces.any(|units| usual.kinds_in(&units) != chosen.kinds_in(&units))
}

fn idle_losses(question: &Question, side: Side) -> Vec<String> {
    let (named, option) = (&question.losses[side], LOSSES[side].name);
    let present = question.fighting_units(side);
    let cause = |index: usize| match named[index] {
        unit if named[..index].contains(&unit) => Some(Idle::Repeated),
        unit if present[unit] == 0 => Some(Idle::Absent),
        Unit::Transport if question.rules().transports_are_defenceless => Some(Idle::AlwaysLast),
        _ => None,
    };
    let causes = [
        (Idle::Absent, "none to lose"),
        (Idle::AlwaysLast, "transports are always lost last"),
        (Idle::Repeated, "named again"),
    ];
    let notes = causes.into_iter().filter_map(|(idle, why)| {
        let is_idle = |unit: &Unit| {
            (0..named.len()).any(|index| named[index] == *unit && cause(index) == Some(idle))
        };
        let units = Unit::all().filter(is_idle).map(|unit| format!("`{}`", unit.short_name()));
        listed(units, &format!("in `{option}`: {why}"))
    });
    let is_usual =
        (0..named.len()).any(|index| cause(index).is_none()) && !losses_matter(question, side);
    notes.chain(is_usual.then(|| format!("`{option}` (that is the usual order)"))).collect()
}

/// Why a unit that an order of loss names has no place in it.
#[derive(Clone, Copy, PartialEq)]
enum Idle {
    Absent,
    AlwaysLast,
    Repeated,
}

pub(super) fn idle_keep_land(question: &Question) -> Option<&'static str> {
    let order = question.order(Side::Attacker);
    match question.keep_land? {
        0 => Some("it keeps none"),
        _ if question.fighting_units(Side::Attacker).count(Domain::Land) == 0 => {
            Some("the attacker has no land units")
        }
        _ if question.waves().iter().any(|wave| order.keeping_matters(&wave.units)) => None,
        _ => Some("land units are lost last anyway"),
    }
}

const NO_RETREAT: &str = "the battle never comes to that retreat";

fn never_retreats(odds: &Odds) -> bool {
    !odds.tally.has_retreats && !odds.tally.is_trimmed
}

pub(super) fn idle_rounds(question: &Question, odds: &Odds) -> Option<&'static str> {
    let rounds = question.rounds?;
    let is_always_too_weak = |wave| question.retreat_at >= Some(question.force(wave).units.total());
    if never_retreats(odds) {
        Some(NO_RETREAT)
    } else {
        (rounds > 1 && question.waves().iter().all(is_always_too_weak))
            .then_some("`retreat_at` ends the battle after one round")
    }
}

pub(super) fn idle_retreat_at(question: &Question, odds: &Odds) -> Option<&'static str> {
    match question.retreat_at? {
        0 => Some("at 0 there is nothing to retreat"),
        _ if never_retreats(odds) => Some(NO_RETREAT),
        _ => (question.rounds == Some(1)).then_some("the attacker retreats after one round anyway"),
    }
}

pub(super) fn submerges(question: &Question, side: Side) -> bool {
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

pub(super) fn idle_low_luck(question: &Question) -> Option<&'static str> {
    let is_alone = |wave: &Wave| wave.units.total() == 1;
    let all_alone = Side::BOTH.iter().all(|side| question.armies[*side].waves.iter().all(is_alone));
    (question.low_luck && all_alone).then_some("one unit a side has nothing to add up")
}
