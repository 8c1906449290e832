//! A stack in its canonical form.

use super::items::{Item, Items};
use crate::games::axis_and_allies::rules::{Army, Wave};

pub fn write_army(army: &Army) -> String {
    let waves = army.waves.iter().enumerate().map(|(index, each)| {
        let purchase = army.purchase.iter().filter(|purchase| purchase.wave == index);
        let purchase = purchase.map(|purchase| {
            money(purchase.ipc.into(), purchase.kinds.iter().map(|unit| unit.short_name()))
        });
        parts(each).chain(purchase).collect::<Vec<_>>().join(", ")
    });
    let waves = waves.collect::<Vec<_>>().join(" then ");
    let none_of = army.none_of.iter().map(|unit| units(0, false, unit.short_name()));
    let bystanders =
        army.bystanders.iter().map(|(unit, count)| units(count.into(), false, unit.short_name()));
    let buildings = army.buildings.iter().map(|(building, count)| format!("{count} {building}"));
    [waves]
        .into_iter()
        .chain(bystanders)
        .chain(buildings)
        .chain(none_of)
        .chain(army.bonus.map(bonus))
        .collect::<Vec<_>>()
        .join(", ")
}

fn parts(wave: &Wave) -> impl Iterator<Item = String> {
    wave.parts().map(|part| units(part.count.into(), part.is_damaged, part.unit.short_name()))
}

fn money(ipc: u32, kinds: impl Iterator<Item = &'static str>) -> String {
    match kinds.collect::<Vec<_>>().join("/") {
        kinds if kinds.is_empty() => format!("{ipc} ipc"),
        kinds => format!("{ipc} ipc of {kinds}"),
    }
}

/// The items in their typed order, with each `t` left open.
pub fn items(items: &Items) -> String {
    let each = items.list.iter().map(|item| match item {
        Item::Units(typed) => units(typed.count, typed.is_damaged, typed.spelling.short_name()),
        Item::Buildings(building, count) => format!("{count} {building}"),
        Item::Money(typed) => {
            money(typed.ipc, typed.kinds.iter().map(|kind| kind.spelling.short_name()))
        }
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
