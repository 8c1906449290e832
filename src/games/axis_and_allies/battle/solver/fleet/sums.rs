//! Blocks of chances that are being added up by place. Most places get none.

use std::array::from_fn;

use super::roster::Place;
use super::salvo::{BLOCK, Block};

/// This many places lie side by side in one vector.
pub const GROUP: usize = 4;

#[derive(Debug, Default)]
pub struct Sums {
    groups: Vec<[Block; GROUP]>,
    /// 1 for each group that has any. They are searched a word at a time.
    reached: Vec<u8>,
}

impl Sums {
    pub fn new(places: usize) -> Self {
        let groups = places.div_ceil(GROUP).next_multiple_of(size_of::<u64>());
        Self { groups: vec![[[0.0; BLOCK]; GROUP]; groups], reached: vec![0; groups] }
    }

    /// What adds `chances` to a place, times a factor.
    #[inline(always)]
    pub fn adder(&mut self, chances: Block) -> impl FnMut(Place, f64) {
        let reached = &mut self.reached[..self.groups.len()];
        let sums = self.groups.as_flattened_mut();
        #[inline(always)]
        move |place, factor| {
            let sum = &mut sums[place as usize];
            *sum = from_fn(|lane| sum[lane] + factor * chances[lane]);
            reached[place as usize / GROUP] = 1;
        }
    }

    /// Empties it, and calls `each` with the number and the sums of every group that has any.
    #[inline(always)]
    pub fn drain_groups(&mut self, mut each: impl FnMut(usize, &[Block; GROUP])) {
        for (index, word) in self.reached.as_chunks_mut().0.iter_mut().enumerate() {
            let mut word = u64::from_le_bytes(std::mem::take(word));
            while word != 0 {
                let group = (64 * index + word.trailing_zeros() as usize) / 8;
                each(group, &self.groups[group]);
                self.groups[group] = [[0.0; BLOCK]; GROUP];
                word &= word - 1;
            }
        }
    }

    /// Empties it, and calls `each` for every place that has any, with its sums and their total.
    #[inline(always)]
    pub fn drain(&mut self, mut each: impl FnMut(Place, Block, f64)) {
        self.drain_groups(
            #[inline(always)]
            |group, sums| {
                for (place, sums) in (group * GROUP..).zip(sums) {
                    let total = sums.iter().sum();
                    if total > 0.0 {
                        each(place as Place, *sums, total);
                    }
                }
            },
        );
    }
}
