//! The canonical form.

use super::items::{Item, Items};
use super::{ARMY, EDITION, KEEP_LAND, LOSSES, LOW_LUCK, RETREAT_AT, ROUNDS, SUBMERGE};
use crate::games::battle::question::{Army, Question, Wave};
use crate::games::battle::unit::Unit;
use crate::notation::Request;

pub(in crate::games::battle) fn write(command: &str, question: &Question) -> Request {
    let losses = |units: &[Unit]| {
        let names: Vec<_> = units.iter().map(|unit| unit.short_name()).collect();
        (!names.is_empty()).then(|| names.join(", "))
    };
    Request::new(command)
        .with(ARMY.attacker.name, army(&question.armies.attacker))
        .with(ARMY.defender.name, army(&question.armies.defender))
        .with(EDITION.name, question.edition)
        .with_some(LOSSES.attacker.name, losses(&question.losses.attacker))
        .with_some(LOSSES.defender.name, losses(&question.losses.defender))
        .with_some(KEEP_LAND.name, question.keep_land)
        .with_some(ROUNDS.name, question.rounds)
        .with_some(RETREAT_AT.name, question.retreat_at)
        .with_some(SUBMERGE.name, question.submerge)
        .with_some(LOW_LUCK.name, question.low_luck.then_some(true))
}

pub(super) fn army(army: &Army) -> String {
    let waves = army.waves.iter().map(wave).collect::<Vec<_>>().join(" then ");
    let none_of = army.none_of.iter().map(|unit| units(0, false, unit.short_name()));
    [waves].into_iter().chain(none_of).chain(army.bonus.map(bonus)).collect::<Vec<_>>().join(", ")
}

fn wave(wave: &Wave) -> String {
    let parts =
        wave.parts().map(|part| units(part.count.into(), part.is_damaged, part.unit.short_name()));
    parts.collect::<Vec<_>>().join(", ")
}

/// The items in their typed order, with each `t` left open.
pub(super) fn items(items: &Items) -> String {
    let each = items.list.iter().map(|item| match item {
        Item::Units(typed) => units(typed.count, typed.is_damaged, typed.spelling.short_name()),
        Item::Then(_) => "then".to_owned(),
        Item::Bonus(percent) => bonus(percent.value),
    });
    each.collect::<Vec<_>>().join(", ").replace(", then,", " then")
}

fn units(count: u32, is_damaged: bool, name: &str) -> String {
    format!("{count} {}{name}", if is_damaged { "damaged " } else { "" })
}

fn bonus(percent: u32) -> String {
    format!("bonus {percent}%")
}
