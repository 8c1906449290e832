//! A chance or a value for each pair of forces, with a row for each attacker that has any.

use super::casualties::Left;
use super::roster::Place;
use crate::budget::{Held, Overrun};
use crate::games::axis_and_allies::battle::solver::work::Work;
use crate::games::sides::Sides;

pub type State = Sides<Place>;

#[derive(Debug)]
pub struct Table<'a> {
    rows: Vec<Vec<f64>>,
    held: Held<'a>,
}

impl<'a> Table<'a> {
    pub fn new(work: &'a Work<'a>) -> Self {
        Self { rows: Vec::new(), held: work.holding_nothing() }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(Vec::is_empty)
    }

    /// By the defender's place. It may stop short, or be empty.
    #[inline]
    pub fn row(&self, attacker: Place) -> &[f64] {
        self.rows.get(attacker as usize).map_or(&[], Vec::as_slice)
    }

    pub fn drop_row(&mut self, attacker: Place) {
        if let Some(row) = self.rows.get_mut(attacker as usize) {
            self.held.release::<f64>(std::mem::take(row).len());
        }
    }

    #[inline]
    pub fn get(&self, state: State) -> f64 {
        self.row(state.attacker).get(state.defender as usize).copied().unwrap_or(0.0)
    }

    #[inline]
    fn row_reaching(&mut self, attacker: Place, defender: Place) -> Result<&mut [f64], Overrun> {
        let (attacker, defender) = (attacker as usize, defender as usize);
        if self.rows.get(attacker).is_none_or(|row| defender >= row.len()) {
            self.widen(attacker, defender)?;
        }
        Ok(&mut self.rows[attacker])
    }

    #[cold]
    fn widen(&mut self, attacker: usize, defender: usize) -> Result<(), Overrun> {
        self.rows.resize(self.rows.len().max(attacker + 1), Vec::new());
        let row = &mut self.rows[attacker];
        let more = defender + defender / 4 + 16 - row.len();
        self.held.grow::<f64>(more)?;
        row.reserve_exact(more);
        row.resize(row.len() + more, 0.0);
        Ok(())
    }

    pub fn add(&mut self, state: State, chance: f64) -> Result<(), Overrun> {
        self.row_reaching(state.attacker, state.defender)?[state.defender as usize] += chance;
        Ok(())
    }

    /// The mean of this table over what the two sides are `left` with.
    pub fn mean(&self, left: &Sides<Left>) -> f64 {
        let row_mean = |attacker| {
            let row = self.row(attacker);
            let each = left.defender.iter();
            each.map(|(place, chance)| chance * row.get(*place as usize).unwrap_or(&0.0))
                .sum::<f64>()
        };
        left.attacker.iter().map(|(attacker, chance)| chance * row_mean(*attacker)).sum()
    }

    /// Shares `chance` out over every pair of what the two sides are `left` with.
    pub fn spread(&mut self, left: &Sides<Left>, chance: f64) -> Result<(), Overrun> {
        let Some(last) = left.defender.iter().map(|(place, _)| *place).max() else { return Ok(()) };
        for &(attacker, weight) in &left.attacker {
            let (row, weight) = (self.row_reaching(attacker, last)?, chance * weight);
            for &(defender, each) in &left.defender {
                row[defender as usize] += weight * each;
            }
        }
        Ok(())
    }
}
