//! The chance of each count up to a horizon. Whatever lies at or past the horizon is gathered
//! there, so an endless tail is never lost and no chance is found by subtraction.

use std::ops::Range;

use crate::dice::{Chance, Distribution};

/// The counts that the rules allow. With no limit, `most` is `usize::MAX`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    pub least: usize,
    pub most: usize,
}

/// Part of the way through a turn: the chance of each count so far.
#[derive(Debug, Clone)]
pub struct Progress {
    /// Nothing has failed, so the army's re-roll is in hand.
    pub holding: Vec<f64>,
    pub going: Vec<f64>,
    pub ended: Vec<f64>,
}

/// A whole turn.
#[derive(Debug, Clone)]
pub struct Spread {
    counts: Distribution,
    pub bounds: Bounds,
}

impl Progress {
    pub fn empty(horizon: usize) -> Self {
        let none = vec![0.0; horizon + 1];
        Self { holding: none.clone(), going: none.clone(), ended: none }
    }

    pub fn start(horizon: usize, has_army_reroll: bool) -> Self {
        let mut start = Self::empty(horizon);
        (start.holding[0], start.going[0]) = (has_army_reroll.into(), (!has_army_reroll).into());
        start
    }

    /// The chance of `count`, however the turn stands.
    pub fn chance(&self, count: usize) -> f64 {
        self.holding[count] + self.going[count] + self.ended[count]
    }

    pub fn finish(self, bounds: Bounds) -> Spread {
        let counts = (0..self.going.len()).map(|count| self.chance(count));
        Spread { counts: Distribution::new(counts.map(|sum| sum.min(1.0)).collect()), bounds }
    }
}

impl Spread {
    pub fn horizon(&self) -> usize {
        self.counts.chances().len() - 1
    }

    /// The chance of each count that is known singly.
    pub fn exact(&self) -> &[f64] {
        let is_whole = self.bounds.most <= self.horizon();
        &self.counts.chances()[..self.horizon() + usize::from(is_whole)]
    }

    /// The chance of all the counts past [`Self::exact`].
    pub fn beyond(&self) -> f64 {
        self.counts.exactly(self.exact().len())
    }

    /// `count` must be within the horizon that was asked for.
    pub fn at_least(&self, count: usize) -> Chance {
        self.among(count..usize::MAX)
    }

    pub fn among(&self, counts: Range<usize>) -> Chance {
        let Bounds { least, most } = self.bounds;
        if counts.start > most || counts.end <= least {
            return Chance::IMPOSSIBLE;
        }
        if counts.start <= least && counts.end > most.min(usize::MAX - 1) {
            return Chance::CERTAIN;
        }
        let chances = self.counts.chances();
        let (rest, above) = chances.split_at(counts.end.min(chances.len()));
        let (below, inside) = rest.split_at(counts.start.min(rest.len()));
        Chance::uncertain(inside.iter().sum(), below.iter().chain(above).sum())
    }

    /// `None` if it lies past the horizon.
    pub fn quantile(&self, share: f64) -> Option<usize> {
        Some(self.counts.quantile(share)).filter(|count| *count < self.exact().len())
    }
}
