//! Figures and attacks in the terms that solvers work in.

use super::powers::{AttackKind, Power};
use crate::games::sides::Side;

/// The figures under attack.
#[derive(Debug, Clone, PartialEq)]
pub struct Unit {
    pub figures: u32,
    pub defense: u32,
    pub life: u32,
    /// Already on the first figure.
    pub wounds: u32,
    pub powers: Vec<Power>,
}

/// One attack.
#[derive(Debug, Clone, PartialEq)]
pub struct Strike {
    pub dice: u32,
    pub kind: AttackKind,
    pub powers: Vec<Power>,
}

/// Like attacks in a row.
#[derive(Debug, Clone, PartialEq)]
pub struct Volley {
    pub count: u32,
    pub strike: Strike,
}

impl Unit {
    /// The wounds that it takes to destroy every figure, if none is spare.
    pub fn life_left(&self) -> usize {
        (self.figures * self.life - self.wounds) as usize
    }

    pub fn with_extra_defense(&self) -> Self {
        Self { defense: self.defense + 1, ..self.clone() }
    }

    pub fn with_extra_life(&self) -> Self {
        Self { life: self.life + 1, ..self.clone() }
    }
}

impl Strike {
    /// Those of its own powers that act in it.
    pub fn acting(&self) -> Vec<Power> {
        acting(&self.powers, Side::Attacker, self.kind)
    }
}

pub fn acting(powers: &[Power], side: Side, kind: AttackKind) -> Vec<Power> {
    powers.iter().copied().filter(|power| power.rule.scope(side).covers(kind)).collect()
}
