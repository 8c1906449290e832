//! The options of `cast`.

use crate::games::middle_earth::rules::Role;
use crate::notation::{Parameter, ParameterKind};

pub const CASTER: Parameter = Parameter::required(
    "caster",
    ParameterKind::Line,
    "The casting value, the dice and any Might, such as: 4+ dice2 M1",
);
pub const RESIST: Parameter = Parameter::optional(
    "resist",
    ParameterKind::Line,
    "The target's dice and Might, if it resists, such as: dice1 M1 resistant",
);

pub const LINES: &[(&Parameter, Role)] = &[(&CASTER, Role::Caster), (&RESIST, Role::Resister)];
