//! The inner loops. A carry is chance on its way to one row of states, by the defender's hit
//! points, with some of the attacker's dice still to be rolled.
//!
//! Every loop is over whole blocks and is inlined into its caller, so that it is compiled for each
//! instruction set that the caller is.

use std::array::from_fn;

use super::{BLOCK, Columns, Roll, Row, RowMut, hull, whole_blocks};

type Block = [f64; BLOCK];

pub struct Carry {
    /// Two blocks longer than a row, so that loops may read past its end.
    cells: Vec<f64>,
    live: Columns,
    /// The chance that has been carried past the defender's last hit point.
    overkill: f64,
}

#[inline(always)]
fn block(cells: &[f64], start: usize) -> Block {
    let cells = &cells[start..start + BLOCK];
    from_fn(|lane| cells[lane])
}

impl Carry {
    pub fn new(width: usize) -> Self {
        Self { cells: vec![0.0; width + 2 * BLOCK], live: 0..0, overkill: 0.0 }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    /// Notes what a die that hits with the chance `hit` will move, and gives the columns to pass over.
    #[inline(always)]
    fn make_way(&mut self, hit: f64, joining: &Columns) -> Columns {
        self.overkill += hit * self.cells[0];
        self.live.start = self.live.start.saturating_sub(1);
        self.live = hull(&self.live, joining);
        whole_blocks(&self.live)
    }

    /// Rolls one die for all that is carried.
    #[inline(always)]
    pub fn roll_die(&mut self, hit: f64) {
        let columns = self.make_way(hit, &(0..0));
        let cells = &mut self.cells[columns.start..columns.end + 1];
        for index in 0..columns.len() {
            cells[index] = (1.0 - hit) * cells[index] + hit * cells[index + 1];
        }
    }

    /// One step of Horner's rule: rolls one die for all that is carried, then takes on `states`
    /// times `weights`, of which only the columns `joining` count.
    #[inline(always)]
    pub fn roll_die_and_join(
        &mut self,
        hit: f64,
        states: &[f64],
        weights: &[f64],
        joining: &Columns,
    ) {
        let columns = self.make_way(hit, joining);
        let (states, weights) = (&states[columns.clone()], &weights[columns.clone()]);
        horner_step(&mut self.cells[columns.start..columns.end + 1], hit, states, weights);
    }

    /// The chances that `roll` carries into the block at `start`.
    #[inline(always)]
    fn landing(&self, roll: &Roll, start: usize) -> Block {
        let fewest = roll.fewest.max(self.live.start.saturating_sub(start + BLOCK - 1));
        let past_most = (roll.most() + 1).min(self.live.end.saturating_sub(start));
        if fewest >= past_most {
            return [0.0; BLOCK];
        }
        let chances = &roll.chances[fewest - roll.fewest..past_most - roll.fewest];
        let cells = &self.cells[start + fewest..start + past_most + BLOCK - 1];
        let mut sum = [0.0; BLOCK];
        // The nearest cells come last, since they may have only just been written.
        for (chance, cells) in chances.iter().zip(cells.windows(BLOCK)).rev() {
            sum = from_fn(|lane| sum[lane] + chance * cells[lane]);
        }
        sum
    }

    /// Rolls the rest of the dice, and adds the result to `row`.
    #[inline(always)]
    pub fn land(&mut self, roll: &Roll, row: &mut RowMut) {
        let columns = self.reach(roll);
        for start in whole_blocks(&columns).step_by(BLOCK) {
            let (before, landing) = (block(row.cells, start), self.landing(roll, start));
            let sum: Block = from_fn(|lane| before[lane] + landing[lane]);
            row.cells[start..start + BLOCK].copy_from_slice(&sum);
        }
        row.widen(&columns);
        self.finish(roll, row);
    }

    /// As [`Self::land`], and then follows the rounds in which the defender scores no hit, which
    /// stay in `row`. Each state ends up with the number of rounds to expect in it.
    #[inline(always)]
    pub fn land_and_linger(&mut self, roll: &Roll, no_hit: &Row, row: &mut RowMut) {
        let near: Block = from_fn(|hits| roll.exactly(hits));
        row.widen(&self.reach(roll));
        for start in (0..row.live.end).step_by(BLOCK).rev() {
            let (before, landing) = (block(row.cells, start), self.landing(roll, start));
            let mut sum: Block = from_fn(|lane| before[lane] + landing[lane]);
            if start < no_hit.live.end && sum != [0.0; BLOCK] {
                let stays = linger(&mut sum, block(no_hit.cells, start), near);
                let carried = block(&self.cells, start);
                let carried: Block = from_fn(|lane| carried[lane] + stays[lane]);
                self.cells[start..start + BLOCK].copy_from_slice(&carried);
                self.live = hull(&self.live, &(start..(start + BLOCK).min(row.live.end)));
                row.widen(&self.reach(roll));
            }
            row.cells[start..start + BLOCK].copy_from_slice(&sum);
        }
        self.finish(roll, row);
    }

    /// The columns that `roll` can carry this to.
    #[inline(always)]
    fn reach(&self, roll: &Roll) -> Columns {
        self.live.start.saturating_sub(roll.most())..self.live.end.saturating_sub(roll.fewest)
    }

    /// Gives the first column all that had more hits than it needed, and empties the carry.
    #[inline(always)]
    fn finish(&mut self, roll: &Roll, row: &mut RowMut) {
        let mut more_hits = 0.0;
        for column in (self.live.start..roll.most()).rev() {
            more_hits += roll.exactly(column + 1);
            self.overkill += more_hits * self.cells.get(column).unwrap_or(&0.0);
        }
        if self.overkill > 0.0 {
            row.add(0, std::mem::take(&mut self.overkill));
        }
        self.cells[whole_blocks(&std::mem::take(&mut self.live))].fill(0.0);
    }
}

/// `cells` is one longer than the rest. As arguments, they are known not to overlap.
#[inline]
fn horner_step(cells: &mut [f64], hit: f64, states: &[f64], weights: &[f64]) {
    let (cells, weights) = (&mut cells[..states.len() + 1], &weights[..states.len()]);
    for index in 0..states.len() {
        cells[index] =
            (1.0 - hit) * cells[index] + hit * cells[index + 1] + states[index] * weights[index];
    }
}

/// Turns the arrivals in one block into the rounds fought there, from the strongest defender
/// down, and gives the part of those rounds in which the defender scores no hit.
#[inline(always)]
fn linger(states: &mut Block, no_hit: Block, attacker_hits: Block) -> Block {
    let repeats: Block = from_fn(|lane| 1.0 / (1.0 - no_hit[lane] * attacker_hits[0]));
    let share: Block = from_fn(|lane| no_hit[lane] * repeats[lane]);
    for lane in (1..BLOCK).rev() {
        let stays = states[lane] * share[lane];
        for below in 0..lane {
            states[below] += stays * attacker_hits[lane - below];
        }
    }
    *states = from_fn(|lane| states[lane] * repeats[lane]);
    from_fn(|lane| states[lane] * no_hit[lane])
}
