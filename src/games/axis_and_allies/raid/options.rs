//! The options of `raid`.

use crate::games::axis_and_allies::notation::{self, Spelling, Word};
use crate::games::axis_and_allies::rules::{Domain, Unit};
use crate::games::sides::{Side, Sides};
use crate::notation::{Parameter, ParameterKind};

pub const ARMY: Sides<&Parameter> = Sides {
    attacker: &Parameter::required(
        "attacker",
        ParameterKind::Line,
        "The bombers and their escorts, such as: 3 bmb, 2 ftr",
    ),
    defender: &Parameter::required(
        "defender",
        ParameterKind::Line,
        "The target and its interceptors, such as: major factory, 3 ftr, 4 damage",
    ),
};

pub fn side_of(line: &Parameter) -> Side {
    if line == ARMY.defender { Side::Defender } else { Side::Attacker }
}

pub fn keywords(line: &Parameter) -> Vec<&'static str> {
    let takes_part = |unit: Unit| match side_of(line) {
        Side::Attacker => unit.domain() == Domain::Air,
        Side::Defender => matches!(unit, Unit::Fighter | Unit::AaGun),
    };
    notation::keywords(|word| match word {
        Word::Unit(Spelling::Plain(unit)) => takes_part(unit),
        Word::Technology(technology) => takes_part(technology.unit()),
        Word::Building(_) | Word::Damage => side_of(line) == Side::Defender,
        _ => false,
    })
}
