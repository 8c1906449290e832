//! The options of `battle`.

use strum::{Display, EnumString};

pub use crate::games::axis_and_allies::notation::LOW_LUCK;
use crate::games::axis_and_allies::notation::{self, Word};
use crate::games::sides::{Side, Sides};
use crate::notation::ParameterKind::{self, Whole};
use crate::notation::{Choice, Parameter};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Submerge {
    Attacker,
    Defender,
    Both,
}

/// When the attacker leaves, besides `rounds` and `retreat_at`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Retreat {
    Planes,
    Best,
    /// Once it has no more than this many units beyond the defender's. Only advice uses it.
    #[strum(disabled)]
    AtLead(i16),
}

/// What the attacker wants high, and the defender low.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString, serde::Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    Win,
    Take,
    Profit,
}

pub const ARMY: Sides<&Parameter> = Sides {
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
pub const LOSSES: Sides<&Parameter> = Sides {
    attacker: &Parameter::optional(
        "attacker_losses",
        ParameterKind::Line,
        "What the attacker loses first, such as: 2 inf, art, 1 dd last; or cheapest, weakest or best",
    ),
    defender: &Parameter::optional(
        "defender_losses",
        ParameterKind::Line,
        "What the defender loses first, such as: bomber, inf; or cheapest, weakest or best",
    ),
};
pub const KEEP_LAND: Parameter = Parameter::optional(
    "keep_land",
    Whole { least: 0, most: 500 },
    "How many land units the attacker keeps to the end, to take the territory",
);
pub const ROUNDS: Parameter = Parameter::optional(
    "rounds",
    Whole { least: 1, most: 100 },
    "The attacker retreats after this many rounds",
)
.also(&["retreat after"]);
pub const RETREAT_AT: Parameter = Parameter::optional(
    "retreat_at",
    Whole { least: 0, most: 500 },
    "The attacker retreats after a round that leaves it this many units or fewer",
);
pub const RETREAT: Parameter = Parameter::optional(
    "retreat",
    ParameterKind::Choice(&[
        Choice::new("best", "Whenever leaving pays"),
        Choice::new("planes", "When only planes are left"),
    ]),
    "When the attacker retreats",
);
pub const TERRITORY: Parameter = Parameter::optional(
    "territory",
    Whole { least: -100, most: 100 },
    "What taking the territory is worth in IPC, as part of the profit. Negative for a strafe",
);
pub const AIM: Parameter = Parameter::optional(
    "aim",
    ParameterKind::Choice(&[
        Choice::new("take", "Take the territory, or clear the zone"),
        Choice::new("win", "Destroy every defender"),
        Choice::new("profit", "Profit in IPC"),
    ]),
    "What both sides play for, and what a purchase, a ? or alternatives are judged by",
);
pub const COUNTER: Parameter = Parameter::optional(
    "counter",
    ParameterKind::Line,
    "A stack that then attacks whatever took the territory or the zone, such as: 3 inf, 1 art",
)
.also(&["counter attack", "counterattack"]);
pub const SUBMERGE: Parameter = Parameter::optional(
    "submerge",
    ParameterKind::Choice(&[
        Choice::new("attacker", "The attacker's"),
        Choice::new("defender", "The defender's"),
        Choice::new("both", "Both sides'"),
    ]),
    "Whose submarines leave as soon as the enemy has no destroyer",
);
pub const GOT: Parameter = Parameter::optional(
    "got",
    Whole { least: -500, most: 500 },
    "What really happened: the attacker's survivors minus the defender's",
);

/// Whose line this is.
pub fn side_of(line: &Parameter) -> Side {
    match [ARMY.defender, LOSSES.defender, &COUNTER].contains(&line) {
        true => Side::Defender,
        false => Side::Attacker,
    }
}

pub fn keywords(line: &Parameter) -> Vec<&'static str> {
    let is_order = [LOSSES.attacker, LOSSES.defender].contains(&line);
    let mut keywords = notation::keywords(|word| match word {
        Word::Unit(_) => true,
        Word::Building(_) | Word::Damage => false,
        Word::Landed => !is_order && line != ARMY.defender,
        Word::Scramble | Word::Kamikaze => line == ARMY.defender,
        _ => !is_order,
    });
    keywords.extend(notation::ORDER_KEYWORDS.into_iter().filter(|_| is_order));
    keywords.extend((!is_order).then_some(notation::ROUND));
    keywords
}
