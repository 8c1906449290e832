//! The options of `shoot`.

use crate::games::middle_earth::rules::Role;
use crate::notation::{Parameter, ParameterKind};

pub const SHOOTERS: Parameter = Parameter::required(
    "shooters",
    ParameterKind::Line,
    "Who shoots, joined by +, such as: 12x Sv4+ bow moved",
);
pub const AT: Parameter = Parameter::required(
    "at",
    ParameterKind::Line,
    "The targets, in the order that they are shot at, such as: 3x D6 in the way",
);

pub const LINES: &[(&Parameter, Role)] = &[(&SHOOTERS, Role::Shooter), (&AT, Role::Target)];
