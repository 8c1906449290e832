//! The options of `matchup`.

use crate::notation::{Choice, Parameter, ParameterKind};

pub const FIRST: Parameter = Parameter::required(
    "first",
    ParameterKind::Line,
    "A Heroscape card: a name or stats, such as knights 3 cards or D7 L4 attack 4",
);
pub const SECOND: Parameter = Parameter::required(
    "second",
    ParameterKind::Line,
    "The card that it fights, such as Krug or 4x D4 attack 3",
);
pub const STARTS: Parameter = Parameter::optional(
    "starts",
    ParameterKind::Choice(&[
        Choice::new("first", "The first card"),
        Choice::new("second", "The second card"),
    ]),
    "Who has the first turn of round one (default: the card with the longer range)",
);
pub const DISTANCE: Parameter = Parameter::optional(
    "distance",
    ParameterKind::Whole { least: 1, most: 99 },
    "How many spaces apart they start (default: the longest range that either has)",
);
pub const SHOTS: Parameter = Parameter::optional(
    "shots",
    ParameterKind::Whole { least: 0, most: 10 },
    "Free ranged turns for the card with the longer range, and then they start adjacent",
);

pub fn is_a_side(line: &Parameter) -> bool {
    [FIRST.name, SECOND.name].contains(&line.name)
}
