//! What carries over from one turn to the next, and how things stand after each.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use crate::budget::{Budget, Held, Overrun};
use crate::dice::Chance;
use crate::games::middle_earth::duel::question::Aim;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::rules::{Fighter, Points, Side, Sides};
use crate::games::middle_earth::solver::Worth;

/// What each model has left. The dead have nothing.
pub type Table = Sides<Vec<Points>>;

/// How things stand at the end of a turn.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Turn {
    /// The chance that the side still has a model to strike.
    #[serde(flatten)]
    pub stands: Sides<Chance>,
    pub no_losses: Sides<Chance>,
    pub kills_any: Sides<Chance>,
    /// The mean so far, besides heroic actions.
    pub might_spent: Sides<f64>,
}

/// The tables that a fight has come to, numbered.
pub struct Tables<'a> {
    all: IndexSet<Table, FxBuildHasher>,
    is_in_front: Sides<Vec<bool>>,
    pub held: Held<'a>,
}

/// The models that fight one turn.
pub struct Lineup {
    pub fighters: Sides<Vec<Fighter>>,
    /// The place of each on the table.
    pub living: Sides<Vec<usize>>,
    /// The Might that each pays for heroic actions.
    costs: Sides<Vec<u8>>,
}

impl Turn {
    pub fn new(stands: Sides<Chance>, no_losses: Sides<Chance>, might_spent: Sides<f64>) -> Self {
        let kills_any = Sides::from_fn(|side: Side| no_losses[side.enemy()].complement());
        Self { stands, no_losses, kills_any, might_spent }
    }
}

impl Lineup {
    /// Of the first turn, or of a later one that starts from a table.
    pub fn new(question: &Question, later: Option<&Table>) -> Self {
        let table = later.cloned().unwrap_or_else(|| question.starting_points());
        let fighters =
            later.map_or_else(|| question.fighters(), |it| question.in_a_later_turn(it).fighters());
        let living = Sides::from_fn(|side| -> Vec<usize> {
            (0..table[side].len()).filter(|model| table[side][*model].wounds > 0).collect()
        });
        let costs = Sides::from_fn(|side| {
            let each = living[side].iter().zip(&fighters[side]);
            each.map(|(model, fighter)| table[side][*model].might - fighter.might).collect()
        });
        Self { fighters, living, costs }
    }

    /// The table once heroic actions are paid for.
    pub fn declared(&self, mut table: Table) -> Table {
        for side in Side::BOTH {
            for (model, cost) in self.living[side].iter().zip(&self.costs[side]) {
                table[side][*model].might -= cost;
            }
        }
        table
    }
}

impl<'a> Tables<'a> {
    pub fn new(question: &Question, budget: &'a Budget) -> Self {
        let is_in_front = Sides::from_fn(|side| {
            question.models(side).map(|group| !group.profile.is_support()).collect()
        });
        Self { all: IndexSet::default(), is_in_front, held: budget.holding_nothing() }
    }

    pub fn number(&mut self, table: Table) -> Result<usize, Overrun> {
        let bytes =
            2 * size_of::<Table>() + size_of::<Points>() * (table.good.len() + table.evil.len());
        let (number, is_new) = self.all.insert_full(table);
        if is_new {
            self.held.grow::<u8>(bytes)?;
        }
        Ok(number)
    }

    pub fn get(&self, number: usize) -> &Table {
        &self.all[number]
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    fn stands(&self, number: usize, side: Side) -> bool {
        let mut models = self.all[number][side].iter().zip(&self.is_in_front[side]);
        models.any(|(points, is_in_front)| points.wounds > 0 && *is_in_front)
    }

    fn has_no_losses(&self, number: usize, side: Side) -> bool {
        self.all[number][side].iter().all(|points| points.wounds > 0)
    }

    pub fn is_over(&self, number: usize) -> bool {
        !Side::BOTH.into_iter().all(|side| self.stands(number, side))
    }

    /// If the fight ends so.
    pub fn worth(&self, number: usize, aim: Aim) -> Worth {
        let stands = |side| f64::from(self.stands(number, side));
        let aims = Sides::from_fn(|side| match aim {
            Aim::Win => stands(side) - stands(side.enemy()),
            Aim::Kill => f64::from(!self.has_no_losses(number, side.enemy())),
            Aim::Survive => f64::from(self.has_no_losses(number, side)),
        });
        Worth::new(aims, self.get(number))
    }

    /// `spread` has the chance of each table.
    pub fn summary(&self, spread: &[f64], might_spent: Sides<f64>) -> Turn {
        let chances = |holds: fn(&Self, usize, Side) -> bool| {
            Sides::from_fn(|side| {
                let mut sums = [0.0; 2];
                for (number, chance) in spread.iter().enumerate() {
                    sums[usize::from(holds(self, number, side))] += chance;
                }
                Chance::exact(sums[1], sums[0])
            })
        };
        Turn::new(chances(Self::stands), chances(Self::has_no_losses), might_spent)
    }
}
