//! The forces that a side passes through as it takes hits one by one.

use super::grid::{Columns, Grid};
use crate::budget::Overrun;
use crate::games::battle::combat::Combat;
use crate::games::battle::force::{Dice, Force, Muster};
use crate::games::battle::order::{Hits, Order};
use crate::games::battle::side::Side;
use crate::games::battle::solver::roll::Roll;
use crate::games::battle::solver::work::Work;

/// Each list is indexed by the hit points that are left.
#[derive(Debug, Default)]
pub(super) struct LineUp {
    pub musters: Vec<Muster>,
    pub rolls: Vec<Roll>,
    /// The chance of a hit from the one die that a force has beyond the next smaller. It is `None`
    /// where they differ by more, as when an artillery takes its support with it.
    pub extra_die: Vec<Option<f64>>,
}

impl LineUp {
    pub fn new(force: Force, order: &Order, side: Side, combat: &Combat, work: &Work) -> Self {
        let forces = std::iter::successors(Some(force), |force| {
            (force.hit_points() > 0).then(|| order.after(*force, Hits::on_anything(1)))
        });
        let mut musters: Vec<_> =
            forces.map(|force| Muster::new(force, combat.rules, side)).collect();
        musters.reverse();

        let (mut rolls, mut extra_die) = (vec![Roll::no_dice()], vec![None]);
        for pair in musters.windows(2) {
            let extra = pair[1].dice().without(pair[0].dice());
            rolls.push(match extra {
                Some(extra) => rolls[rolls.len() - 1].with(extra, work),
                None => Roll::of(pair[1].dice(), work),
            });
            let one_die = extra.filter(|extra| extra.count() <= 1);
            extra_die.push(one_die.map(|die| f64::from(Dice::power(die)) / 6.0));
        }
        Self { musters, rolls, extra_die }
    }

    pub fn hit_points(&self) -> usize {
        self.musters.len() - 1
    }
}

/// The defender's rolls laid out by the number of hits, so that one row of it lines up with one
/// row of states. A defender that fights no more has no chance of any number.
#[derive(Debug)]
pub(super) struct ReturnFire<'a> {
    pub exactly: Grid<'a>,
    pub at_least: Grid<'a>,
    /// The columns in which the defender is gone or defenceless.
    pub beaten: Columns,
}

impl<'a> ReturnFire<'a> {
    pub fn new(defender: &LineUp, combat: &Combat, work: &'a Work<'a>) -> Result<Self, Overrun> {
        let is_beaten = |muster: &&Muster| combat.defenceless(muster) == muster.in_the_fight();
        let beaten = 0..defender.musters.iter().take_while(is_beaten).count();
        let rows = defender.rolls.iter().map(|roll| roll.most() + 1).max().unwrap_or(1);
        let grid = || Grid::new(rows, defender.musters.len(), work);
        let (mut exactly, mut at_least) = (grid()?, grid()?);
        for (column, roll) in defender.rolls.iter().enumerate().skip(beaten.end) {
            let mut tail = 0.0;
            for hits in (0..=roll.most()).rev() {
                tail += roll.exactly(hits);
                at_least.add(hits, column, tail);
            }
            for (hits, chance) in roll.iter() {
                exactly.add(hits, column, chance);
            }
        }
        Ok(Self { exactly, at_least, beaten })
    }
}
