//! Rows of chances, each of which knows where it is not zero.

use std::ops::Range;

use super::{Result, Work};
use crate::budget::Held;

/// The loops work on this many columns at a time, with no remainder.
pub const BLOCK: usize = 8;

pub type Columns = Range<usize>;

/// The least range that holds both.
#[inline]
pub fn hull(one: &Columns, other: &Columns) -> Columns {
    match (one.is_empty(), other.is_empty()) {
        (true, _) => other.clone(),
        (_, true) => one.clone(),
        _ => one.start.min(other.start)..one.end.max(other.end),
    }
}

#[inline]
pub fn overlap(one: &Columns, other: &Columns) -> Columns {
    one.start.max(other.start)..one.end.min(other.end)
}

#[inline]
pub fn whole_blocks(columns: &Columns) -> Columns {
    columns.start / BLOCK * BLOCK..columns.end.next_multiple_of(BLOCK)
}

pub struct Grid<'a> {
    cells: Vec<f64>,
    width: usize,
    /// Outside these columns, each row is zero.
    live: Vec<Columns>,
    _held: Held<'a>,
}

pub struct Row<'a> {
    pub cells: &'a [f64],
    pub live: Columns,
}

pub struct RowMut<'a> {
    pub cells: &'a mut [f64],
    pub live: &'a mut Columns,
}

impl<'a> Grid<'a> {
    pub fn new(rows: usize, columns: usize, work: &'a Work) -> Result<Self> {
        let width = columns.next_multiple_of(BLOCK);
        let mut held = work.holding_nothing();
        held.grow::<f64>(rows * width)?;
        Ok(Self { cells: vec![0.0; rows * width], width, live: vec![0..0; rows], _held: held })
    }

    pub fn rows(&self) -> usize {
        self.live.len()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn row(&self, row: usize) -> Row<'_> {
        Row { cells: &self.cells[row * self.width..][..self.width], live: self.live[row].clone() }
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> RowMut<'_> {
        RowMut {
            cells: &mut self.cells[row * self.width..][..self.width],
            live: &mut self.live[row],
        }
    }

    #[inline]
    pub fn add(&mut self, row: usize, column: usize, chance: f64) {
        self.row_mut(row).add(column, chance);
    }

    pub fn clear(&mut self, rows: Range<usize>) {
        for row in rows {
            self.row_mut(row).clear();
        }
    }
}

impl RowMut<'_> {
    #[inline]
    pub fn add(&mut self, column: usize, chance: f64) {
        self.cells[column] += chance;
        self.widen(&(column..column + 1));
    }

    #[inline]
    pub fn widen(&mut self, columns: &Columns) {
        *self.live = hull(self.live, columns);
    }

    pub fn clear(&mut self) {
        self.cells[std::mem::take(self.live)].fill(0.0);
    }

    /// Moves `other` into this row, which is empty.
    pub fn take_from(&mut self, mut other: RowMut) {
        *self.live = other.live.clone();
        self.cells[self.live.clone()].copy_from_slice(&other.cells[self.live.clone()]);
        other.clear();
    }

    /// Drops the negligible chances at each end.
    pub fn trim(&mut self, work: &Work) {
        let start = self.live.start;
        let cells = &mut self.cells[self.live.clone()];
        let kept = work.without_tails(cells, 1.0);
        cells[..kept.start].fill(0.0);
        cells[kept.end..].fill(0.0);
        *self.live = start + kept.start..start + kept.end;
    }
}
