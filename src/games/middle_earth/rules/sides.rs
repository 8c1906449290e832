//! Good and Evil.

use crate::dice::Chance;
use crate::games::sides::two_sides;

two_sides!(Good as good, Evil as evil);

impl<T> Sides<T> {
    pub fn with(mut self, side: Side, value: T) -> Self {
        self[side] = value;
        self
    }
}

impl Sides<f64> {
    pub fn add(&mut self, other: Self, weight: f64) {
        self.good += other.good * weight;
        self.evil += other.evil * weight;
    }

    /// Of two outcomes, one of which must happen.
    pub fn into_chances(self) -> Sides<Chance> {
        Sides::from_fn(|side| Chance::exact(self[side], self[side.enemy()]))
    }
}
