//! The options of `survival`.

use crate::games::sides::Side;
use crate::notation::{Parameter, ParameterKind};

pub const FIGURE: Parameter = Parameter::required(
    "figure",
    ParameterKind::Line,
    "The figure under attack: a name or stats, such as Major Q9, D7 L4 or 4x D4",
);
pub const ATTACK: Parameter = Parameter::optional(
    "attack",
    ParameterKind::Line,
    "Heroscape attack dice or an attacker's name, such as 4x3 or 2x4 + 3 ranged (default 3)",
)
.or("3");
pub const GOT: Parameter = Parameter::optional(
    "got",
    ParameterKind::Whole { least: 1, most: 10_000 },
    "The attack on which the unit really died, to see how lucky that was",
);

pub fn side_of(line: &Parameter) -> Side {
    if line.name == ATTACK.name { Side::Attacker } else { Side::Defender }
}
