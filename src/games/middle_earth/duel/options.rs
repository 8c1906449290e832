//! The options of `duel`.

use crate::games::middle_earth::rules::{Edition, Side};
use crate::notation::{Parameter, ParameterKind};

pub const GOOD: Parameter = Parameter::required(
    "good",
    ParameterKind::Line,
    "Good's models, joined by +, such as: F6 S4 D7 A3 W3 M3 + F4 S3 spear",
);
pub const EVIL: Parameter = Parameter::required(
    "evil",
    ParameterKind::Line,
    "Evil's models, joined by +, such as: 3x F3 S3 D5 banner",
);
pub const EDITION: Parameter = Parameter::optional(
    "edition",
    ParameterKind::Choice(Edition::CHOICES),
    "Which rules to use (default 2024)",
)
.or("2024");

pub fn side_of(line: &Parameter) -> Side {
    if *line == EVIL { Side::Evil } else { Side::Good }
}
