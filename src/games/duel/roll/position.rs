//! All that matters about one side's dice while re-rolls are being played.
//!
//! That is little more than its top: the highest that any of its dice can reach with Might. A side
//! that is ahead never gives its top up, so lower dice can never come to decide the duel.

use std::collections::{BTreeMap, HashMap};

use super::hand::{Hand, Pool};
use crate::budget::{Budget, Overrun};

/// Roughly what a position takes, with its re-rolls and its place in a map.
const BYTES_A_POSITION: usize = 1000;

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Position {
    pub top: u8,
    /// The top is held by a die that will not be re-rolled.
    pub is_safe: bool,
    slots: Vec<Slot>,
}

/// A pool that can still be re-rolled. A re-roll takes the lowest of its dice not yet re-rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Slot {
    pool: u8,
    has_own_reroll: bool,
    takes_banner: bool,
    unrolled: u8,
    holds_top: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Source {
    Own,
    Banner,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Reroll {
    pub pool: usize,
    /// The pool keeps its best die.
    pub is_spare: bool,
    /// The position that each face leads to.
    pub next: [usize; 6],
}

/// Every position that a side can come to, numbered.
#[derive(Debug, Default)]
pub(super) struct Positions {
    pub all: Vec<Position>,
    /// For each position, in the order of preference where several are as good.
    pub rerolls: Vec<Vec<Reroll>>,
    /// Where the first roll can leave it, and the chance of that.
    pub openings: Vec<(usize, f64)>,
    numbers: HashMap<Position, usize>,
}

impl Slot {
    fn rerolls(self) -> u8 {
        u8::from(self.has_own_reroll) + u8::from(self.takes_banner)
    }
}

impl Position {
    pub fn is_held_by(&self, pool: usize) -> bool {
        self.slots.iter().any(|slot| usize::from(slot.pool) == pool && slot.holds_top)
    }

    /// Takes in a die, and says whether it holds the top.
    fn meet(&mut self, reach: u8) -> bool {
        if reach > self.top {
            (self.top, self.is_safe) = (reach, false);
            self.slots.iter_mut().for_each(|slot| slot.holds_top = false);
        }
        reach == self.top
    }

    /// Forgets what can no longer matter, so that positions which play alike are equal.
    fn tidied(mut self) -> Self {
        self.is_safe |=
            self.slots.iter().any(|slot| slot.holds_top && slot.unrolled > slot.rerolls());
        self.slots.retain(|slot| slot.rerolls() > 0 && slot.unrolled > 0);
        for slot in &mut self.slots {
            slot.holds_top &= !self.is_safe;
            slot.unrolled = slot.unrolled.min(slot.rerolls() + 1);
        }
        self.slots.sort();
        self
    }

    fn with_pool(&self, number: usize, pool: &Pool, reach: u8) -> Self {
        let mut next = self.clone();
        let holds_top = next.meet(reach);
        let Pool { has_own_reroll, takes_banner, dice: unrolled, .. } = *pool;
        next.slots.push(Slot {
            pool: number as u8,
            has_own_reroll,
            takes_banner,
            unrolled,
            holds_top,
        });
        next.tidied()
    }

    fn after_reroll(&self, place: usize, source: Source, reach: u8) -> Self {
        let mut next = self.clone();
        match source {
            Source::Own => next.slots[place].has_own_reroll = false,
            Source::Banner => next.slots.iter_mut().for_each(|slot| slot.takes_banner = false),
        }
        let slot = &mut next.slots[place];
        slot.unrolled -= 1;
        slot.holds_top &= slot.unrolled > 0;
        if !next.is_safe && next.slots.iter().all(|slot| !slot.holds_top) {
            next.top = 0;
        }
        next.is_safe |= next.meet(reach);
        next.tidied()
    }

    /// Spare dice come first, and a model's own re-roll before the banner's.
    fn choices(&self) -> Vec<(usize, Source)> {
        let distinct = || {
            let slots = self.slots.iter().enumerate();
            slots.filter(|(place, slot)| !self.slots[..*place].ends_with(&[**slot]))
        };
        let own =
            distinct().filter(|(_, slot)| slot.has_own_reroll).map(|(at, _)| (at, Source::Own));
        let banner =
            distinct().filter(|(_, slot)| slot.takes_banner).map(|(at, _)| (at, Source::Banner));
        let mut choices: Vec<_> = own.chain(banner).collect();
        choices.sort_by_key(|(place, _)| self.slots[*place].unrolled == 1);
        choices
    }
}

impl Positions {
    /// Unless it `tells_pools_apart`, pools whose dice reach alike all take the number of the first.
    pub fn new(hand: &Hand, tells_pools_apart: bool, budget: &Budget) -> Result<Self, Overrun> {
        let mut positions = Self::default();
        for (opening, chance) in openings(hand, tells_pools_apart, budget)? {
            let number = positions.number(opening);
            positions.openings.push((number, chance));
        }
        while let Some(position) = positions.all.get(positions.rerolls.len()).cloned() {
            budget.hold(2 * positions.all.len() * BYTES_A_POSITION)?;
            let rerolls = position.choices().into_iter().map(|(place, source)| {
                let Slot { pool, unrolled, .. } = position.slots[place];
                let next = hand.pools[usize::from(pool)]
                    .reaches()
                    .map(|reach| positions.number(position.after_reroll(place, source, reach)));
                Reroll { pool: pool.into(), is_spare: unrolled > 1, next }
            });
            let rerolls = rerolls.collect();
            positions.rerolls.push(rerolls);
        }
        Ok(positions)
    }

    fn number(&mut self, position: Position) -> usize {
        *self.numbers.entry(position).or_insert_with_key(|position| {
            self.all.push(position.clone());
            self.all.len() - 1
        })
    }
}

fn openings(
    hand: &Hand,
    tells_pools_apart: bool,
    budget: &Budget,
) -> Result<BTreeMap<Position, f64>, Overrun> {
    let mut openings = BTreeMap::from([(Position::default(), 1.0)]);
    for (place, pool) in hand.pools.iter().enumerate() {
        budget.hold(2 * openings.len() * BYTES_A_POSITION)?;
        let first_alike = hand.pools.iter().position(|other| other.reaches() == pool.reaches());
        let number = first_alike.filter(|_| !tells_pools_apart).unwrap_or(place);
        let mut next = BTreeMap::new();
        for (result, chance) in (1..).zip(pool.best_die()).filter(|(_, chance)| *chance > 0.0) {
            for (position, before) in &openings {
                let position = position.with_pool(number, pool, pool.reach(result));
                *next.entry(position).or_default() += before * chance;
            }
        }
        openings = next;
    }
    Ok(openings)
}
