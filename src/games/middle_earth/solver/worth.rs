//! What each side plays for.

use crate::dice::ROUNDING;
use crate::games::middle_earth::rules::{Points, Side, Sides};

/// How a game stands to end, on average.
#[derive(Debug, Clone, Copy, Default)]
pub struct Worth {
    aims: Sides<f64>,
    /// Good's living models less Evil's.
    models: f64,
    /// Good's Wounds less Evil's.
    wounds: f64,
    /// The Might that is yet to be spent.
    spent: Sides<f64>,
}

impl Worth {
    /// Of an end at which the models have this much left.
    pub fn new(aims: Sides<f64>, left: &Sides<Vec<Points>>) -> Self {
        let lead = |of: fn(&Points) -> u8| {
            let total = |side: &[Points]| side.iter().map(|it| f64::from(of(it))).sum::<f64>();
            total(&left.good) - total(&left.evil)
        };
        let (models, wounds) = (lead(|it| it.wounds.min(1)), lead(|it| it.wounds));
        Self { aims, models, wounds, spent: Sides::default() }
    }

    pub(super) fn after_spending(mut self, might: Sides<u8>) -> Self {
        self.spent.good += f64::from(might.good);
        self.spent.evil += f64::from(might.evil);
        self
    }

    pub fn add(&mut self, other: Self, chance: f64) {
        self.aims.add(other.aims, chance);
        self.models += other.models * chance;
        self.wounds += other.wounds * chance;
        self.spent.add(other.spent, chance);
    }

    /// A side's own aim decides. Then come the enemy's aim, models, Wounds and its own Might.
    pub(super) fn is_better_than(self, other: Self, side: Side) -> bool {
        let sign = if side == Side::Good { 1.0 } else { -1.0 };
        let ranked = |Self { aims, models, wounds, spent }: Self| {
            [aims[side], -aims[side.enemy()], sign * models, sign * wounds, -spent[side]]
        };
        let differ =
            |(one, other): &(f64, f64)| (one - other).abs() > ROUNDING * one.abs().max(1.0);
        let mut pairs = ranked(self).into_iter().zip(ranked(other));
        pairs.find(differ).is_some_and(|(one, other)| one > other)
    }
}
