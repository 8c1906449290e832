use serde::Serialize;

use super::{Chance, ROUNDING};

/// The chance of each count, from 0 up.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Distribution(Vec<f64>);

impl Distribution {
    pub fn new(chances: Vec<f64>) -> Self {
        Self(chances)
    }

    pub fn always(count: usize) -> Self {
        let mut chances = vec![0.0; count + 1];
        chances[count] = 1.0;
        Self(chances)
    }

    /// How many of `dice` succeed, each with the chance `success`.
    pub fn binomial(dice: usize, success: f64) -> Self {
        let one = Self(vec![1.0 - success, success]);
        (0..dice).fold(Self::always(0), |sum, _| sum.plus(&one))
    }

    /// The sum of this count and an independent one.
    pub fn plus(&self, other: &Self) -> Self {
        let mut sum = vec![0.0; (self.0.len() + other.0.len()).saturating_sub(1)];
        for (shift, weight) in other.0.iter().enumerate() {
            for (total, chance) in sum[shift..].iter_mut().zip(&self.0) {
                *total += weight * chance;
            }
        }
        Self(sum)
    }

    /// With every count over `most` counted as `most`.
    pub fn at_most(mut self, most: usize) -> Self {
        if self.0.len() - 1 > most {
            self.0[most] += self.0.split_off(most + 1).iter().sum::<f64>();
        }
        self
    }

    pub fn chances(&self) -> &[f64] {
        &self.0
    }

    pub fn exactly(&self, count: usize) -> f64 {
        self.0.get(count).copied().unwrap_or(0.0)
    }

    /// Takes a zero as impossible: see [`Chance::exact`].
    pub fn at_least(&self, count: usize) -> Chance {
        let (below, rest) = self.0.split_at(count.min(self.0.len()));
        Chance::exact(rest.iter().sum(), below.iter().sum())
    }

    pub fn mean(&self) -> f64 {
        let weighted = self.0.iter().enumerate();
        weighted.map(|(count, chance)| count as f64 * chance).sum()
    }

    /// The smallest count at or under which at least `share` of the results fall.
    pub fn quantile(&self, share: f64) -> usize {
        let mut below = 0.0;
        let reached = self.0.iter().position(|chance| {
            below += chance;
            below >= share - ROUNDING
        });
        reached.unwrap_or(self.0.len().saturating_sub(1))
    }

    pub fn median(&self) -> usize {
        self.quantile(0.5)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_coins() {
        let heads = Distribution::binomial(3, 0.5);
        assert_eq!(heads.chances(), [0.125, 0.375, 0.375, 0.125]);
        assert_eq!(heads.mean(), 1.5);
        assert_eq!(heads.median(), 1);
        assert_eq!(heads.at_least(2).value(), 0.5);
        assert!(heads.at_least(0).is_certain());
        assert!(heads.at_least(4).is_impossible());
        assert_eq!(heads.plus(&Distribution::always(2)).exactly(5), 0.125);
    }
}
