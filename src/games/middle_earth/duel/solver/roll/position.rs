//! All that matters about one side's dice while re-rolls are being played.
//!
//! That is little more than its top: the highest that any of its dice can reach with Might. A side
//! that is ahead never gives its top up, so lower dice can never come to decide the duel. With a
//! point of Might and a banner, `4 2 1` and `4 3 3` are one position: a safe 5, and one re-roll.

use std::collections::BTreeMap;

use super::hand::{Hand, Pool};
use crate::budget::{Budget, Overrun};
use crate::dice::States;

/// Of a position without its slots, in a map that may be half empty.
const BYTES_A_KEY: usize = 2 * size_of::<(Position, usize)>();

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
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
    /// Its dice that have not been re-rolled.
    unrolled: u8,
    holds_top: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Source {
    Own,
    Banner,
}

#[derive(Debug, Clone, Copy)]
pub struct Reroll {
    pub pool: usize,
    /// The pool keeps its best die.
    pub is_spare: bool,
    /// The position that each face leads to.
    pub next: [usize; 6],
}

/// Every position that a side can come to, numbered.
pub struct Positions<'a> {
    pub all: States<'a, Position>,
    /// For each position, in the order of preference where several are as good.
    pub rerolls: Vec<Vec<Reroll>>,
    /// Where the first roll can leave it, and the chance of that.
    pub openings: Vec<(usize, f64)>,
}

impl Slot {
    fn rerolls(self) -> u8 {
        u8::from(self.has_own_reroll) + u8::from(self.takes_banner)
    }
}

impl Position {
    fn bytes_as_key(&self) -> usize {
        BYTES_A_KEY + self.slots.capacity() * size_of::<Slot>()
    }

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

    fn with_pool(&self, number: u8, pool: &Pool, reach: u8) -> Self {
        let mut next = self.clone();
        let holds_top = next.meet(reach);
        let Pool { has_own_reroll, takes_banner, dice: unrolled, .. } = *pool;
        next.slots.push(Slot { pool: number, has_own_reroll, takes_banner, unrolled, holds_top });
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
        let slots = &self.slots;
        let distinct = (0..slots.len()).filter(|at| !slots[..*at].ends_with(&[slots[*at]]));
        let own =
            distinct.clone().filter(|at| slots[*at].has_own_reroll).map(|at| (at, Source::Own));
        let banner = distinct.filter(|at| slots[*at].takes_banner).map(|at| (at, Source::Banner));
        let mut choices: Vec<_> = own.chain(banner).collect();
        choices.sort_by_key(|(place, _)| self.slots[*place].unrolled == 1);
        choices
    }
}

impl<'a> Positions<'a> {
    /// Unless it `tells_pools_apart`, pools whose dice reach alike all take the number of the first.
    pub fn new(hand: &Hand, tells_pools_apart: bool, budget: &'a Budget) -> Result<Self, Overrun> {
        let mut all = States::new(BYTES_A_KEY + size_of::<Position>(), budget);
        let (mut first, mut rerolls) = (Vec::new(), Vec::new());
        for (opening, chance) in openings(hand, tells_pools_apart, budget)? {
            first.push((all.number(opening)?, chance));
        }
        while let Some(number) = all.visit() {
            let (choices, slots) = (all[number].choices(), &all[number].slots);
            let bytes = (slots.capacity() + slots.len()) * size_of::<Slot>();
            all.held.grow::<u8>(bytes + choices.len() * size_of::<Reroll>())?;
            let mut own = Vec::with_capacity(choices.len());
            for (place, source) in choices {
                let Slot { pool, unrolled, .. } = all[number].slots[place];
                let mut next = [0; 6];
                for (next, reach) in next.iter_mut().zip(hand.pools[usize::from(pool)].reaches()) {
                    *next = all.number(all[number].after_reroll(place, source, reach))?;
                }
                own.push(Reroll { pool: pool.into(), is_spare: unrolled > 1, next });
            }
            all.held.reserve(&mut rerolls, 1)?;
            rerolls.push(own);
        }
        Ok(Self { all, rerolls, openings: first })
    }
}

fn openings(
    hand: &Hand,
    tells_pools_apart: bool,
    budget: &Budget,
) -> Result<BTreeMap<Position, f64>, Overrun> {
    let mut openings = BTreeMap::from([(Position::default(), 1.0)]);
    for (place, pool) in hand.pools.iter().enumerate() {
        // These, and the several times as many that the next pool makes of them.
        let _held =
            budget.hold::<u8>(4 * openings.keys().map(Position::bytes_as_key).sum::<usize>())?;
        let first_alike = hand.pools.iter().position(|other| other.reaches() == pool.reaches());
        let number = first_alike.filter(|_| !tells_pools_apart).unwrap_or(place) as u8;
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
