//! The inner loops. A carry is chance on its way to one row of states, by the defender's hit
//! points, with some of the attacker's dice still to be rolled.
//!
//! Every loop is over whole blocks and is inlined into its caller, so that it is compiled for each
//! instruction set that the caller is.

use std::array::from_fn;
use std::ops::Range;

use multiversion::multiversion;

use super::{
    BLOCK, Columns, Grid, LineUp, PruningThreshold, ReturnFire, Roll, Row, RowMut, hull, overlap,
    whole_blocks,
};

type Block = [f64; BLOCK];

/// Past this many rows, rolling all of a force's dice at once is less work than one at a time.
const LONGEST_WALK: usize = 24;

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

/// Where a round's chance comes from.
pub struct Sources<'a> {
    pub states: &'a Grid<'a>,
    pub thresholds: &'a [PruningThreshold],
    pub rows: Range<usize>,
    pub attacker: &'a LineUp,
    pub fire: &'a ReturnFire<'a>,
}

/// Adds to `row` what one round sends to the attacker with `target` hit points. Given each
/// defender's chance of `no_hit`, the rounds that are then fought in that row are followed too.
///
/// This is Horner's rule. A larger attacker rolls the dice of a smaller one and some more. So the
/// carry is given one die at each step down the rows, and the dice that they share are rolled once.
#[multiversion(targets("x86_64+avx2"))]
pub fn gather(
    sources: &Sources,
    target: usize,
    no_hit: Option<Row>,
    carry: &mut Carry,
    row: &mut RowMut,
) {
    let Sources { states, thresholds, rows, attacker, fire } = sources;
    let weights = if target == 0 { &fire.at_least } else { &fire.exactly };
    let mut carried_by = 0;
    for source in (rows.start.max(target)..rows.end.min(target + weights.grid.rows())).rev() {
        let (states, hits) = (states.row(source), source - target);
        let joining = overlap(&states.live, &weights.that_count(hits, thresholds[source]));
        if !joining.is_empty() {
            let hit = walk(attacker, carried_by, source, carry, row).unwrap_or(0.0);
            carry.roll_die_and_join(hit, states.cells, weights.grid.row(hits).cells, &joining);
            carried_by = source;
        }
    }
    if let Some(no_hit) = no_hit {
        if let Some(hit) = walk(attacker, carried_by, target, carry, row) {
            carry.roll_die(hit);
        }
        carry.land_and_linger(&attacker.rolls[target], &no_hit, row);
    } else if !carry.is_empty() {
        carry.land(&attacker.rolls[carried_by], row);
    }
}

/// Rolls all but the last of the dice that the row `from` has beyond the row `to`, and gives the
/// last one's chance to hit. Where that cannot be done, it lands the carry in `row`.
#[inline(always)]
fn walk(
    attacker: &LineUp,
    from: usize,
    to: usize,
    carry: &mut Carry,
    row: &mut RowMut,
) -> Option<f64> {
    if carry.is_empty() {
        return None;
    }
    for at in (to + 1..=from).rev() {
        match attacker.extra_die[at].filter(|_| at - to <= LONGEST_WALK) {
            Some(hit) if at == to + 1 => return Some(hit),
            Some(hit) => carry.roll_die(hit),
            None => {
                carry.land(&attacker.rolls[at], row);
                break;
            }
        }
    }
    None
}
