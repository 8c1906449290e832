//! The options of `battle`, and how they are read.

mod army;
mod items;
mod words;
mod write;

use strum::VariantNames;
pub(super) use write::write;

use self::army::Setting;
use self::items::{Items, read_order, theatre};
use self::words::Word;
use super::edition::Edition;
use super::question::{Question, Submerge, Theatre};
use super::side::{Side, Sides};
use super::unit::Domain;
use crate::notation::ParameterKind::{self, Choice, Flag, Whole};
use crate::notation::{Input, Line, Parameter, Refusal};

pub(super) const ARMY: Sides<&Parameter> = Sides {
    attacker: &Parameter::required(
        "attacker",
        ParameterKind::Line,
        "The attacking units, such as: 3 inf, 2 art, 1 tank",
    ),
    defender: &Parameter::required(
        "defender",
        ParameterKind::Line,
        "The defending units, such as: 4 inf, 1 aa, 1 ftr",
    ),
};
pub(super) const EDITION: Parameter = Parameter::optional(
    "edition",
    Choice(Edition::VARIANTS),
    "The edition of Axis & Allies (default global, which is Global 1940)",
)
.or("global");
pub(super) const LOSSES: Sides<&Parameter> = Sides {
    attacker: &Parameter::optional(
        "attacker_losses",
        ParameterKind::Line,
        "Units that the attacker loses first, such as: art, inf",
    ),
    defender: &Parameter::optional(
        "defender_losses",
        ParameterKind::Line,
        "Units that the defender loses first, such as: bomber, inf",
    ),
};
pub(super) const KEEP_LAND: Parameter = Parameter::optional(
    "keep_land",
    Whole { least: 0, most: 500 },
    "How many land units the attacker keeps to the end, to take the territory",
);
pub(super) const ROUNDS: Parameter = Parameter::optional(
    "rounds",
    Whole { least: 1, most: 100 },
    "The attacker retreats after this many rounds",
);
pub(super) const RETREAT_AT: Parameter = Parameter::optional(
    "retreat_at",
    Whole { least: 0, most: 500 },
    "The attacker retreats after a round that leaves it this many units or fewer",
);
pub(super) const SUBMERGE: Parameter = Parameter::optional(
    "submerge",
    Choice(Submerge::VARIANTS),
    "Whose submarines leave as soon as the enemy has no destroyer",
);
pub(super) const LOW_LUCK: Parameter = Parameter::optional(
    "low_luck",
    Flag,
    "Add up the values: every 6 is a hit, and one die is rolled for the rest",
);
pub(super) const GOT: Parameter = Parameter::optional(
    "got",
    Whole { least: -500, most: 500 },
    "What really happened: the attacker's survivors minus the defender's",
);

/// Whose line this is.
pub(super) fn side_of(line: &Parameter) -> Side {
    if line == ARMY.defender || line == LOSSES.defender { Side::Defender } else { Side::Attacker }
}

pub(super) fn read(input: &Input) -> Result<Question, Refusal> {
    let items = Sides::from_fn(|side| Items::read(input.line(ARMY[side])));
    let theatre = theatre(&[&items.attacker, &items.defender]);
    // A fault in a line is named before a fault in the edition. Global has every unit.
    let chosen = input.choice(&EDITION);
    let edition = chosen.clone().unwrap_or(Edition::Global);
    let setting = |side| Setting { edition, theatre, side };
    let army = |side| setting(side).army(&items[side], ARMY[side]);
    let losses = |side| match input.optional_line(LOSSES[side])? {
        Some(line) => read_order(line, |spelling, word| setting(side).unit(spelling, word)),
        None => Ok(Vec::new()),
    };
    Ok(Question {
        theatre,
        armies: Sides { attacker: army(Side::Attacker)?, defender: army(Side::Defender)? },
        edition: chosen?,
        losses: Sides { attacker: losses(Side::Attacker)?, defender: losses(Side::Defender)? },
        keep_land: input.whole(&KEEP_LAND)?,
        rounds: input.whole(&ROUNDS)?,
        retreat_at: input.whole(&RETREAT_AT)?,
        submerge: input.optional_choice(&SUBMERGE)?,
        low_luck: input.flag(&LOW_LUCK)?,
    })
}

pub(super) fn keywords(line: &Parameter) -> Vec<&'static str> {
    words::keywords(|word| match word {
        Word::Unit(_) => true,
        Word::Then => line == ARMY.attacker,
        _ => line.required,
    })
}

pub(super) fn resolve(line: &Line) -> Result<String, Refusal> {
    let items = Items::read(Ok(line));
    let written = |theatre| {
        let army = |side| {
            Setting { edition: Edition::Global, theatre, side }.army(&items, line.parameter())
        };
        let army = army(Side::Attacker).or_else(|fault| army(Side::Defender).map_err(|_| fault));
        army.map(|army| write::army(&army))
    };
    let alone = theatre(&[&items]);
    let other = if alone == Theatre::Land { Theatre::Sea } else { Theatre::Land };
    match (written(alone), written(other)) {
        (Ok(one), Ok(other)) if one != other && !items.has(Domain::Land) => {
            Ok(write::items(&items))
        }
        (Err(_), Ok(other)) if alone == Theatre::Sea => Ok(other),
        (alone, _) => alone,
    }
}

pub(super) fn is_notation(line: &Line) -> bool {
    let mut cursor = line.cursor();
    while cursor.phrase(&words::VOCABULARY).is_some()
        || cursor
            .count_before()
            .or_else(|| cursor.count_after())
            .or_else(|| cursor.number())
            .is_some()
        || cursor.separator()
    {}
    cursor.is_done() || Items::read(Ok(line)).fault.is_none()
}
