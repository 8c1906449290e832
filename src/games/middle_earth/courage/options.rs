//! The options of `courage`.

use crate::games::middle_earth::rules::Role;
use crate::notation::{Parameter, ParameterKind};

pub const MODEL: Parameter = Parameter::required(
    "model",
    ParameterKind::Line,
    "Who tests, such as: 6x C7+ war horn, or in the 2018 rules, C3 Will1",
);

pub const LINES: &[(&Parameter, Role)] = &[(&MODEL, Role::Tested)];
