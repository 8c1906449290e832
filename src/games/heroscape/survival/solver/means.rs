//! The mean number of attacks that it takes to destroy a unit.

use super::{Roll, Run};
use crate::budget::{Budget, Overrun};
use crate::games::heroscape::rules::Unit;

#[derive(Debug)]
pub struct Means {
    /// By the life left in the whole unit, then by which attack of the cycle comes next.
    attacks: Vec<Vec<f64>>,
    first_figure: usize,
}

impl Means {
    pub fn new(unit: &Unit, run: &Run, budget: &Budget) -> Result<Self, Overrun> {
        let cycle: Vec<&Roll> = run.cycle().iter().map(|place| &run.rolls()[*place]).collect();
        let mut attacks = vec![vec![0.0; cycle.len()]];
        for life_left in 1..=unit.life_left() {
            budget.poll()?;
            let on_this_figure = (life_left - 1) % unit.life as usize + 1;
            // For each attack: itself, and all that follow it if it wounds.
            let costs = cycle.iter().enumerate().map(|(turn, roll)| {
                let next = (turn + 1) % cycle.len();
                let wounding = roll.wounds.chances().iter().enumerate().skip(1);
                let later = wounding.map(|(wounds, chance)| {
                    chance * attacks[life_left - wounds.min(on_this_figure)][next]
                });
                1.0 + later.sum::<f64>()
            });
            let level = around_the_cycle(&cycle, costs.collect());
            attacks.push(level);
        }
        Ok(Self { attacks, first_figure: (unit.life - unit.wounds) as usize })
    }

    pub fn attacks_to_kill(&self) -> f64 {
        self.attacks[self.attacks.len() - 1][0]
    }

    pub fn average_survival(&self) -> f64 {
        self.survival_with(self.first_figure)
    }

    /// The Average Survival of one figure with this much of its life left.
    pub fn survival_with(&self, life: usize) -> f64 {
        (self.attacks[life][0] - 1.0).max(0.0)
    }
}

/// Solves `mean[i] = costs[i] + P(attack i misses) × mean[i + 1]`, where the last leads back to
/// the first. Nothing is subtracted, so a figure that is almost never wounded loses no digits.
fn around_the_cycle(cycle: &[&Roll], costs: Vec<f64>) -> Vec<f64> {
    let (mut all_missed, mut cost, mut wounded) = (1.0, 0.0, 0.0);
    for (roll, own_cost) in cycle.iter().zip(&costs) {
        cost += all_missed * own_cost;
        wounded += all_missed * roll.at_least(1);
        all_missed *= roll.wounds.exactly(0);
    }
    let mut means = costs;
    let mut following = cost / wounded;
    for (roll, mean) in cycle.iter().zip(&mut means).rev() {
        *mean += roll.wounds.exactly(0) * following;
        following = *mean;
    }
    means
}
