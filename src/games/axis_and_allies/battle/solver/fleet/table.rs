//! A chance or a value for each pair of forces, with a row for each attacker that has any.

use std::ops::Range;

use super::casualties::{Blow, Left};
use super::roster::{Place, Reach, Roster};
use super::salvo::{BLOCK, Block};
use crate::budget::{Held, Overrun};
use crate::games::axis_and_allies::battle::solver::work::Work;
use crate::games::sides::Sides;

pub type State = Sides<Place>;

#[derive(Debug)]
pub struct Table<'a> {
    rows: Vec<Row>,
    /// Empty strips, kept for their memory.
    spare: Vec<Vec<Block>>,
    /// The numbers that there is room for, and how many of them the budget has been told of.
    room: usize,
    paid_for: usize,
    held: Held<'a>,
}

#[derive(Debug, Clone, Default)]
struct Row {
    cells: Vec<f64>,
    strips: Vec<Strip>,
}

/// Chance that belongs further down, because the attacker has yet to take some hits. Those are
/// taken once for all the states that sent it, and until then it moves a block at a time.
#[derive(Debug, Clone)]
struct Strip {
    reach: Reach,
    /// The number of hits at the start of each block.
    fewest: usize,
    /// How much of each block is in use.
    lanes: usize,
    /// By the defender's place.
    blocks: Vec<Block>,
}

impl<'a> Table<'a> {
    pub fn new(rows: usize, work: &'a Work<'a>) -> Self {
        let rows = vec![Row::default(); rows];
        Self { rows, spare: Vec::new(), room: 0, paid_for: 0, held: work.holding_nothing() }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|row| row.cells.iter().all(|chance| *chance == 0.0))
    }

    /// By the defender's place. It may stop short, or be empty.
    #[inline(always)]
    pub fn row(&self, attacker: Place) -> &[f64] {
        &self.rows[attacker as usize].cells
    }

    pub fn drop_row(&mut self, attacker: Place) {
        self.room -= std::mem::take(&mut self.rows[attacker as usize]).cells.len();
    }

    /// Counts what the table has grown by against the budget. Call it after each row of work.
    pub fn pay(&mut self) -> Result<(), Overrun> {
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

    #[inline(always)]
    fn cells(&mut self, attacker: Place, columns: usize) -> &mut [f64] {
        let cells = &mut self.rows[attacker as usize].cells;
        if cells.len() < columns {
            self.room += columns - cells.len();
            cells.resize(columns, 0.0);
        }
        cells
    }

    #[inline(always)]
    fn strip(
        &mut self,
        attacker: Place,
        reach: Reach,
        hits: Range<usize>,
        columns: usize,
    ) -> &mut [Block] {
        let (strips, fewest) = (&mut self.rows[attacker as usize].strips, hits.start);
        let index = strips.iter().position(|it| it.fewest == fewest && it.reach == reach);
        let index = index.unwrap_or_else(|| {
            strips.push(Strip {
                reach,
                fewest,
                lanes: 0,
                blocks: self.spare.pop().unwrap_or_default(),
            });
            strips.len() - 1
        });
        let Strip { lanes, blocks, .. } = &mut strips[index];
        *lanes = hits.len().max(*lanes);
        if blocks.len() < columns {
            let before = blocks.capacity();
            blocks.resize(columns, [0.0; BLOCK]);
            self.room += BLOCK * (blocks.capacity() - before);
        }
        blocks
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

    /// Shares `chance` out over what a blow leaves of the `attacker`, and the `defenders` that
    /// are left, which all come before `columns`. Gives the number of steps.
    #[inline(always)]
    pub fn spread(
        &mut self,
        attacker: &Blow,
        defenders: &[(Place, f64)],
        columns: usize,
        chance: f64,
    ) -> usize {
        let (exactly, mut passes) = (&attacker.spread.exactly[..], 0);
        for &(start, weight) in attacker.starts() {
            let (likely, weight) = (attacker.likely(weight), weight * chance);
            let has_nothing_to_lose = attacker.has_nothing_to_lose(start);
            if likely.start == 0 || has_nothing_to_lose {
                let unhurt = weight * if has_nothing_to_lose { 1.0 } else { exactly[0] };
                let cells = self.cells(start, columns);
                for &(place, chance) in defenders {
                    cells[place as usize] += unhurt * chance;
                }
            }
            let mut fewest = 1 + likely.start.saturating_sub(1) / BLOCK * BLOCK;
            while fewest < likely.end && !has_nothing_to_lose {
                let hits = &exactly[fewest..fewest + BLOCK];
                let hits: Block = std::array::from_fn(|lane| weight * hits[lane]);
                let blocks = self.strip(start, attacker.reach, fewest..likely.end, columns);
                for &(place, chance) in defenders {
                    let block = &mut blocks[place as usize];
                    *block = std::array::from_fn(|lane| block[lane] + chance * hits[lane]);
                }
                (fewest, passes) = (fewest + BLOCK, passes + 1);
            }
        }
        (passes + attacker.starts().len()) * (10 + 2 * defenders.len())
    }

    /// Takes the hits that are waiting in the row of `attacker`.
    #[inline(always)]
    pub fn take_hits(&mut self, attacker: Place, roster: &Roster) {
        for Strip { reach, fewest, lanes, mut blocks } in
            std::mem::take(&mut self.rows[attacker as usize].strips)
        {
            let path = roster.path(attacker, reach);
            for lane in 0..lanes.min(BLOCK) {
                let cells = self.cells(path[(fewest + lane).min(path.len() - 1)], blocks.len());
                cells.iter_mut().zip(&blocks).for_each(|(cell, block)| *cell += block[lane]);
            }
            blocks.clear();
            self.spare.push(blocks);
        }
    }
}
