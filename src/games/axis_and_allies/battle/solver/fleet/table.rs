//! A chance or a value for each pair of forces, with a row for each attacker that has any.

use super::rules::Sides;
use super::{Place, Result, Work};
use crate::budget::Held;

pub type State = Sides<Place>;
/// The chance of each force that a side may be left with.
pub type Left = Vec<(Place, f64)>;

pub struct Table<'a> {
    rows: Vec<Vec<f64>>,
    /// Rows that were dropped, kept for their memory.
    spare: Vec<Vec<f64>>,
    /// The numbers that there is room for, and how many of them the budget has been told of.
    room: usize,
    paid_for: usize,
    held: Held<'a>,
}

impl<'a> Table<'a> {
    pub fn new(rows: usize, work: &'a Work) -> Self {
        let rows = vec![Vec::new(); rows];
        Self { rows, spare: Vec::new(), room: 0, paid_for: 0, held: work.holding_nothing() }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.iter().flatten().all(|chance| *chance == 0.0)
    }

    /// By the defender's place. It may stop short, or be empty.
    #[inline(always)]
    pub fn row(&self, attacker: Place) -> &[f64] {
        &self.rows[attacker as usize]
    }

    pub fn drop_row(&mut self, attacker: Place) {
        let mut row = std::mem::take(&mut self.rows[attacker as usize]);
        if !row.is_empty() {
            row.clear();
            self.spare.push(row);
        }
    }

    /// Counts what the table has grown by against the budget. Call it after each row of work.
    pub fn pay(&mut self) -> Result<()> {
        if self.room > self.paid_for {
            let more = self.room - self.paid_for + self.room / 4;
            self.held.grow::<f64>(more)?;
            self.paid_for += more;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn get(&self, state: State) -> f64 {
        self.row(state.attacker).get(state.defender as usize).copied().unwrap_or(0.0)
    }

    /// A row with at least this many `columns`.
    #[inline(always)]
    pub fn cells(&mut self, attacker: Place, columns: usize) -> &mut [f64] {
        if self.row(attacker).len() < columns {
            self.widen(attacker, columns);
        }
        &mut self.rows[attacker as usize]
    }

    #[cold]
    fn widen(&mut self, attacker: Place, columns: usize) {
        let row = &mut self.rows[attacker as usize];
        if row.is_empty() {
            *row = self.spare.pop().unwrap_or_default();
        }
        let before = row.capacity();
        row.reserve_exact(columns - row.len());
        row.resize(columns, 0.0);
        self.room += row.capacity() - before;
    }

    pub fn add(&mut self, state: State, chance: f64) {
        self.cells(state.attacker, state.defender as usize + 1)[state.defender as usize] += chance;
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
}
