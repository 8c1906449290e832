//! What the end of a wave is worth to the attacker.

use std::ops::{Add, AddAssign, Mul};

use super::combat::{Combat, Facing};
use crate::games::axis_and_allies::battle::engagement::Engagement;
use crate::games::axis_and_allies::battle::goal::Goal;
use crate::games::sides::Side;

/// Chances that differ by less than this are equal.
const SAME_CHANCE: f64 = 1e-12;
/// And so are profits, which are larger and lose more to rounding.
pub const SAME_PROFIT: f64 = 1e-10;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Value {
    /// Of reaching the aim. It is 0 if the aim is profit.
    pub chance: f64,
    /// In IPC, less the cost of the defender's whole army, which no choice can change.
    pub profit: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Stakes {
    /// `None` if the aim is profit.
    goal: Option<Goal>,
    territory: f64,
    cost_of_wave: f64,
    /// Of the reinforcements that have yet to arrive.
    cost_to_come: f64,
}

impl Stakes {
    pub fn new(Engagement { question, forces, .. }: &Engagement) -> Self {
        let to_come = question.fighting_units(Side::Defender) - forces.defender.units;
        Self {
            goal: (!question.seeks_profit()).then(|| Goal::played_for(question)),
            territory: question.territory.unwrap_or(0).into(),
            cost_of_wave: question.rules().cost(&forces.attacker.units).into(),
            cost_to_come: question.rules().cost(&to_come).into(),
        }
    }

    /// If no other wave follows.
    pub fn value(&self, facing: Facing) -> Value {
        let captures = Combat::captures(facing);
        let is_reached = self.goal.is_some_and(|goal| match goal {
            Goal::Win => facing.attacker.survivors() > 0 && facing.defender.survivors() == 0,
            Goal::Take | Goal::Hold => captures,
            Goal::Clear => Combat::clears(facing),
            Goal::SinkEveryShip => Combat::sinks_every_ship(facing),
        });
        let gained = f64::from(captures) * self.territory
            - f64::from(facing.defender.cost)
            - self.cost_to_come;
        self.and_then(facing, Value { chance: is_reached.into(), profit: gained })
    }

    /// If the rest of the battle is worth `later`.
    pub fn and_then(&self, facing: Facing, later: Value) -> Value {
        let lost = self.cost_of_wave - f64::from(facing.attacker.cost);
        Value { profit: later.profit - lost, ..later }
    }
}

impl Value {
    /// Whether the attacker would rather have this. Between equal chances, profit decides.
    #[inline]
    pub fn is_above(self, other: Self) -> bool {
        let lead = self.chance - other.chance;
        lead > SAME_CHANCE || (lead >= -SAME_CHANCE && self.profit - other.profit > SAME_PROFIT)
    }
}

impl Add for Value {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { chance: self.chance + other.chance, profit: self.profit + other.profit }
    }
}

impl AddAssign for Value {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f64> for Value {
    type Output = Self;

    #[inline]
    fn mul(self, weight: f64) -> Self {
        Self { chance: self.chance * weight, profit: self.profit * weight }
    }
}
