//! Exchanges that are solved together, each from any number of starts.

use super::exchange::Exchange;
use super::lists::Lists;
use super::moment::{Moment, Scene, Step};
use super::tree::{Stop, Tree};
use crate::budget::Budget;
use crate::games::middle_earth::rules::{Points, Sides};

pub struct Strikes<'a> {
    pub exchanges: Vec<Exchange>,
    pub tree: Tree<'a, Moment>,
    lists: Lists,
}

/// Where the strikes of an exchange can end.
pub struct End {
    pub exchange: usize,
    /// In the order that they were given at the start.
    pub left: Sides<Vec<Points>>,
}

impl<'a> Strikes<'a> {
    pub fn new(exchanges: Vec<Exchange>, budget: &'a Budget) -> Self {
        Self { exchanges, tree: Tree::new(budget), lists: Lists::default() }
    }

    /// The number of the moment before the first strike. Each side's `points` start with the
    /// assault's own models, in its order.
    pub fn start(&mut self, exchange: usize, points: &Sides<Vec<Points>>) -> usize {
        let played = &self.exchanges[exchange];
        let [strikers, victims] = [played.winner, played.winner.enemy()]
            .map(|side| self.lists.add(played.counters(side, &points[side])));
        let (by, at, is_second_roll, is_overkill) = Default::default();
        let (exchange, step) = (exchange as u32, Step::Choose);
        self.tree.number(Moment {
            exchange,
            strikers,
            victims,
            by,
            at,
            step,
            is_second_roll,
            is_overkill,
        })
    }

    /// Lists all that can follow the starts so far, unless that is more than `most` moments.
    pub fn explore(&mut self, most: usize) -> Result<(), Stop> {
        let Self { exchanges, tree, lists } = self;
        tree.explore(most, |&now, ways, held| {
            if lists.new_bytes > 4096 {
                held.grow::<u8>(std::mem::take(&mut lists.new_bytes))?;
            }
            Ok(Scene { exchange: &exchanges[now.exchange as usize], lists, now }.ways(ways))
        })
    }

    pub fn end(&self, number: usize) -> End {
        let Moment { exchange, strikers, victims, .. } = *self.tree.state(number);
        let winner = self.exchanges[exchange as usize].winner;
        let left = Sides::from_fn(|side| {
            let list = self.lists.get(if side == winner { strikers } else { victims });
            list.iter().map(|model| model.points).collect()
        });
        End { exchange: exchange as usize, left }
    }
}
