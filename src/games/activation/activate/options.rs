//! The options of `activate`.

use crate::games::activation::rules::{MOST_UNITS, Rules};
use crate::notation::{Parameter, ParameterKind};

/// A commander with no limit can pass any number of rolls, but the work grows with the number.
pub const HIGHEST_COUNT: u32 = 100_000;

pub const ROLLS: Parameter = Parameter::required(
    "rolls",
    ParameterKind::Line,
    "What each commander or unit must roll, such as 6+ 7+ 8+ or 3x8+ units 4",
);
pub const DICE: Parameter = Parameter::optional(
    "dice",
    ParameterKind::Text,
    "The dice of an activation roll, such as d6 or d10 (default 2d6)",
)
.or("2d6");
pub const UNITS: Parameter = Parameter::optional(
    "units",
    ParameterKind::Whole { least: 1, most: MOST_UNITS as i64 },
    "The size of the whole force: no more than this are counted",
);
pub const NEED: Parameter = Parameter::optional(
    "need",
    ParameterKind::Text,
    "Give the chance that at least this many activate, or that one order gives: 2 moves",
)
.also(&["need at least", "at least"])
.counting("moves");
pub const RULES: Parameter = Parameter::optional(
    "rules",
    ParameterKind::Choice(Rules::CHOICES),
    "The ruleset (default: the one that SR8, Ld8, Cmd8 or Q3 belongs to, or else chain)",
)
.or("chain");
pub const GOT: Parameter = Parameter::optional(
    "got",
    ParameterKind::Whole { least: 0, most: HIGHEST_COUNT as i64 },
    "How many really activated, to see how lucky that was",
);
