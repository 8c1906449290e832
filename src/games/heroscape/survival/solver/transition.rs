//! What some attacks do to a unit, whatever damage it had before them.
//!
//! A unit's state is its damage: the life of the figures destroyed, and the wounds on the next.
//! The chances of each damage are a slice whose last entry is the whole unit destroyed.

use super::Roll;

/// Every figure of a squad is alike, so a row for each number of wounds on one figure serves all.
#[derive(Debug, Clone)]
pub struct Transition {
    /// By the wounds on the figure before: the chance of each damage after, counted from that
    /// figure.
    rows: Vec<Vec<f64>>,
    /// The logarithm of the chance that nothing changes.
    log_unharmed: f64,
}

impl Transition {
    pub fn of_one(roll: &Roll, life: usize) -> Self {
        let row = |before: usize| {
            let lives = (0..life - before).map(|wounds| roll.wounds.exactly(wounds));
            let dies = roll.at_least(life - before);
            std::iter::repeat_n(0.0, before).chain(lives).chain([dies]).collect()
        };
        let log_unharmed = (-roll.at_least(1)).ln_1p();
        Self { rows: (0..life).map(row).collect(), log_unharmed }
    }

    pub fn apply(&self, before: &[f64]) -> Vec<f64> {
        let (life, destroyed) = (self.rows.len(), before.len() - 1);
        let mut after = vec![0.0; before.len()];
        after[destroyed] = before[destroyed];
        for (damage, weight) in before[..destroyed].iter().enumerate() {
            if *weight == 0.0 {
                continue;
            }
            let (figure, row) = (damage - damage % life, &self.rows[damage % life]);
            let (lives, dies) = row.split_at(row.len().min(destroyed - figure));
            for (total, chance) in after[figure..].iter_mut().zip(lives) {
                *total += weight * chance;
            }
            after[destroyed] += weight * dies.iter().sum::<f64>();
        }
        after
    }

    /// These attacks and then those of `next`, on a unit that `destroyed` damage destroys.
    pub fn then(&self, next: &Self, destroyed: usize) -> Self {
        let log_unharmed = self.log_unharmed + next.log_unharmed;
        let rows = self.rows.iter().enumerate().map(|(wounds, row)| {
            let mut row = row.clone();
            row.resize(destroyed + 1, 0.0);
            let mut row = next.apply(&row);
            // Squaring a chance near 1 again and again would magnify its rounding.
            row[wounds] = log_unharmed.exp();
            row
        });
        Self { rows: rows.collect(), log_unharmed }
    }
}
