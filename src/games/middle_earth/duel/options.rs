//! The options of `duel`.

use crate::notation::{Choice, Parameter, ParameterKind};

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
pub const AIM: Parameter = Parameter::optional(
    "aim",
    ParameterKind::Choice(&[
        Choice::new("win", "Win the duel"),
        Choice::new("kill", "Slay a model").also(&["slay"]),
        Choice::new("survive", "Lose no model").also(&["live"]),
    ]),
    "What the sides play for, and what a ? or alternatives seek (default win)",
)
.or("win");
pub const TURNS: Parameter = Parameter::optional(
    "turns",
    ParameterKind::Whole { least: 1, most: 10 },
    "Fight on for this many turns, with Wounds, Fate and Might carried over",
);

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Aim {
    Win,
    Kill,
    Survive,
}
