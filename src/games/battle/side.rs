//! The two sides, and a pair of anything with one for each.

use std::ops::{Index, IndexMut};

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Side {
    Attacker,
    Defender,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub fn enemy(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }

    pub fn name(self) -> &'static str {
        Sides { attacker: "attacker", defender: "defender" }[self]
    }

    pub fn title(self) -> &'static str {
        Sides { attacker: "Attacker", defender: "Defender" }[self]
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub(super) struct Sides<T> {
    pub attacker: T,
    pub defender: T,
}

impl<T> Sides<T> {
    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Self { attacker: make(Side::Attacker), defender: make(Side::Defender) }
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Attacker => &self.attacker,
            Side::Defender => &self.defender,
        }
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Attacker => &mut self.attacker,
            Side::Defender => &mut self.defender,
        }
    }
}
