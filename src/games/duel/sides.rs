use std::ops::{Index, IndexMut};

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub(super) enum Side {
    Good,
    Evil,
}

/// One of something for each side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub(super) struct Sides<T> {
    pub good: T,
    pub evil: T,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Good, Self::Evil];

    pub fn other(self) -> Self {
        match self {
            Self::Good => Self::Evil,
            Self::Evil => Self::Good,
        }
    }
}

impl<T> Sides<T> {
    pub fn new(mut each: impl FnMut(Side) -> T) -> Self {
        Self { good: each(Side::Good), evil: each(Side::Evil) }
    }

    pub fn try_new<Error>(mut each: impl FnMut(Side) -> Result<T, Error>) -> Result<Self, Error> {
        Ok(Self { good: each(Side::Good)?, evil: each(Side::Evil)? })
    }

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
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Good => &self.good,
            Side::Evil => &self.evil,
        }
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Good => &mut self.good,
            Side::Evil => &mut self.evil,
        }
    }
}
