//! Legal units and words that change nothing in this raid.

use super::Question;
use crate::games::axis_and_allies::rules::{Building, DamageLimit, Effect, Stack, Unit};
use crate::games::sides::Side;
use crate::report::Unused;

pub fn unused(question: &Question) -> Vec<Unused> {
    let defender = &question.armies.defender;
    let mut unused = Vec::new();
    for side in Side::BOTH {
        let army = &question.armies[side];
        let none_of = army.none_of.iter().map(|unit| format!("0 {}", unit.short_name()));
        unused
            .extend(none_of.map(|it| Unused::word(it, format!("nothing for the {}", side.name()))));
        let idle = army.technologies.iter().filter(|technology| {
            let mut effects =
                question.rules().technologies().filter(|(known, _)| known == *technology);
            !effects.any(|(_, effect)| matters(question, side, effect))
        });
        let why = format!("it does nothing for the {} here", side.name());
        unused.extend(idle.map(|technology| Unused::word(technology.name(), &why)));
    }

    let why_no_air_battle = match question.bombing.air_battle {
        None => "this edition has no air battle",
        Some(_) => "there are no interceptors",
    };
    let only =
        |side, unit| question.units(side).only(|it| it == unit && question.air_battle().is_none());
    let guns = question.units(Side::Defender)[Unit::AaGun];
    let (guns, why_guns) = match question.bombing.has_its_own_aa {
        true => (guns, "the target has AA of its own"),
        false => (guns.saturating_sub(1), "one gun fires at every bomber"),
    };
    let idle_units = [
        (only(Side::Attacker, Unit::Fighter), why_no_air_battle),
        (only(Side::Defender, Unit::Fighter), why_no_air_battle),
        (
            only(Side::Attacker, Unit::TacticalBomber).only(|it| !question.can_bomb(it)),
            "they can bomb only a base",
        ),
        (Stack::from_iter([(Unit::AaGun, guns)]), why_guns),
        (defender.bystanders, "no part in a raid"),
    ];
    let idle_units = idle_units.into_iter().filter(|(units, _)| !units.is_empty());
    unused.extend(idle_units.map(|(units, why)| Unused::described(units.in_words(), why)));

    let is_by_size = matches!(question.bombing.limit, DamageLimit::BySize { .. });
    let needs_no_value = is_by_size || question.bombing.limit == DamageLimit::None;
    let size = match question.target() {
        Building::MajorFactory => Some("major"),
        Building::MinorFactory => Some("minor"),
        _ => None,
    };
    let words = [
        size.filter(|_| !is_by_size)
            .map(|size| Unused::word(size, "factories have no size in this edition")),
        question.territory_value().filter(|_| needs_no_value).map(|value| {
            Unused::word(value, "the territory's value sets no limit in this edition")
        }),
        defender.damage.filter(|_| question.room().is_none()).map(|damage| {
            Unused::word(format!("{damage} damage"), "damage has no limit in this edition")
        }),
    ];
    unused.extend(words.into_iter().flatten());
    unused
}

fn matters(question: &Question, side: Side, effect: Effect) -> bool {
    let has = |unit| question.units(side)[unit] > 0;
    match effect {
        Effect::AddsInAirBattle(_) => has(Unit::Fighter) && question.air_battle().is_some(),
        Effect::Rolls(_) => side == Side::Attacker && has(Unit::Bomber),
        Effect::AaHitsOn(_) => side == Side::Defender && question.aa_hits_on().is_some(),
        _ => false,
    }
}
