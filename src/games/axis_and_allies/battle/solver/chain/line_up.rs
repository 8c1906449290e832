//! The forces that a side passes through as it takes hits one by one.

use crate::games::axis_and_allies::battle::solver::roll::Roll;
use crate::games::axis_and_allies::battle::solver::work::Work;
use crate::games::axis_and_allies::rules::{Arms, Dice, Force, Hits, Muster, Order};

/// Each list is indexed by the hit points that are left.
#[derive(Debug, Default)]
pub struct LineUp {
    pub musters: Vec<Muster>,
    pub rolls: Vec<Roll>,
    /// The chance of a hit from the one die that a force has beyond the next smaller. It is `None`
    /// where they differ by more, as when an artillery takes its support with it.
    pub extra_die: Vec<Option<f64>>,
}

impl LineUp {
    pub fn new(force: Force, order: &Order, arms: &Arms, work: &Work) -> Self {
        let forces = std::iter::successors(Some(force), |force| {
            (force.hit_points() > 0).then(|| order.after(*force, Hits::on_anything(1)))
        });
        let mut musters: Vec<_> = forces.map(|force| arms.muster(force)).collect();
        musters.reverse();

        let (mut rolls, mut extra_die) = (vec![Roll::no_dice()], vec![None]);
        for pair in musters.windows(2) {
            let extra = pair[1].dice().without(pair[0].dice());
            rolls.push(match extra {
                Some(extra) => rolls[rolls.len() - 1].with(extra, work),
                None => Roll::of(pair[1].dice(), work),
            });
            let one_die = extra.filter(|extra| extra.count() <= 1);
            extra_die.push(one_die.map(Dice::mean_hits));
        }
        Self { musters, rolls, extra_die }
    }

    pub fn has(&self, force: &Force) -> bool {
        self.musters.get(force.hit_points()).is_some_and(|muster| muster.force == *force)
    }

    pub fn hit_points(&self) -> usize {
        self.musters.len() - 1
    }
}
