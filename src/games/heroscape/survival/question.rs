//! A figure and the attacks on it, as they were typed.

use super::repeated::RepeatedAttack;
use super::state_graph::StateGraph;
use crate::budget::{Budget, Overrun};
use crate::games::heroscape::notation::{keywords, read_attacks, read_figure};
use crate::games::heroscape::rules::{Attack, Figure, assaults, written};
use crate::games::sides::Side;
use crate::notation::{Input, Parameter, Refusal, Value, line, options};

options! {
    pub struct Question {
        figure: Figure = line(
            "The figure under attack: a name or stats, such as Major Q9, D7 L4 or 4x D4",
            || keywords(&[Side::Defender]),
        )
        .required(),
        attacks as ATTACK: Vec<Attack> = line(
            "Heroscape attack dice or an attacker's name, such as 4x3 or 2x4 + 3 ranged (default 3)",
            || keywords(&[Side::Attacker]),
        )
        .named("attack")
        .or("3"),
    }
}

impl Value for Figure {
    fn read(input: &Input, option: &Parameter) -> Result<Self, Refusal> {
        read_figure(input.line(option)?)
    }

    fn write(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl Value for Vec<Attack> {
    fn read(input: &Input, option: &Parameter) -> Result<Self, Refusal> {
        read_attacks(input.line(option)?)
    }

    fn write(&self) -> Option<String> {
        Some(written(self))
    }
}

pub fn side_of(line: &Parameter) -> Side {
    if *line == ATTACK { Side::Attacker } else { Side::Defender }
}

impl Question {
    pub fn graph<'a>(&self, budget: &'a Budget) -> Result<StateGraph<'a>, Overrun> {
        RepeatedAttack::new(self.figure.unit(), &assaults(&self.attacks), budget)?.graph(budget)
    }

    pub fn has_typed_attacks(&self) -> bool {
        Some(&*written(&self.attacks)) != ATTACK.default
    }
}
