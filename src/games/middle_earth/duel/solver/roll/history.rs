//! The dice that one side can have after some re-rolls, and which of them is cheapest to raise.
//!
//! A position says only how high a side can reach. To know who pays, and how much, takes the dice
//! themselves. Re-rolls are chosen on positions alone, so each side's dice stay independent of the
//! other's, and can be worked out apart.

use std::cmp::Reverse;

use super::hand::{Hand, Pool};
use super::position::Position;

/// The best die of a pool's first roll, or one die that has been re-rolled.
#[derive(Debug, Clone, Copy)]
struct Die<'a> {
    pool: &'a Pool,
    /// The chance of each result that agrees with the history.
    chances: [f64; 6],
    /// From the first roll, and it will never be re-rolled.
    is_safe: bool,
    is_on_table: bool,
}

/// A first roll that left the side in the position `opening`, and each re-roll since.
#[derive(Debug, Clone)]
pub struct History<'a> {
    hand: &'a Hand,
    /// First one for each pool, and then the re-rolled ones.
    dice: Vec<Die<'a>>,
    opening: &'a Position,
}

/// A die that is the side's highest among those which can reach some target.
#[derive(Debug, Clone, Copy)]
pub struct Offer {
    pub model: usize,
    pub result: u8,
    /// Of this and of the history together.
    pub chance: f64,
}

impl<'a> History<'a> {
    pub fn new(hand: &'a Hand, opening: &'a Position) -> Self {
        let dice = hand.pools.iter().enumerate().map(|(place, pool)| {
            let fits = |reach: u8| match opening.is_safe {
                true => reach <= opening.top,
                false if opening.is_held_by(place) => reach == opening.top,
                false => reach < opening.top,
            };
            let mut chances = pool.best_die();
            for (result, chance) in (1..).zip(&mut chances) {
                *chance *= f64::from(fits(pool.reach(result)));
            }
            Die { pool, chances, is_safe: pool.keeps_its_best_die(), is_on_table: true }
        });
        Self { hand, dice: dice.collect(), opening }
    }

    pub fn after_reroll(&self, pool: usize, is_spare: bool, face: usize) -> Self {
        let mut next = self.clone();
        next.dice[pool].is_on_table &= is_spare;
        let pool = &self.hand.pools[pool];
        let mut chances = [0.0; 6];
        chances[usize::from(pool.results[face]) - 1] = 1.0 / 6.0;
        next.dice.reserve_exact(1);
        next.dice.push(Die { pool, chances, is_safe: false, is_on_table: true });
        next
    }

    pub fn bytes(&self) -> usize {
        self.dice.capacity() * size_of::<Die>()
    }

    /// The chance of the history and of each best result, before Might.
    pub fn best_die(&self) -> [f64; 6] {
        let mut best = [0.0; 6];
        for offer in self.offers(1) {
            best[usize::from(offer.result) - 1] += offer.chance;
        }
        best
    }

    /// Between equal dice, the model with more Might pays, and then the one typed first.
    pub fn offers(&self, target: u8) -> impl Iterator<Item = Offer> {
        let on_table = self.dice.iter().enumerate().filter(|(_, die)| die.is_on_table);
        on_table.flat_map(move |(place, die)| {
            let is_possible = move |result: &u8| {
                die.pool.reach(*result) >= target && die.chances[usize::from(*result) - 1] > 0.0
            };
            (1..=6).filter(is_possible).map(move |result| Offer {
                model: die.pool.model,
                result,
                chance: self.chance_of_offer(place, result, target),
            })
        })
    }

    /// The chance that this die shows this result, and that no better die can reach the target.
    fn chance_of_offer(&self, offered: usize, offered_result: u8, target: u8) -> f64 {
        let rank = |place: usize, result: u8| {
            let pool = self.dice[place].pool;
            (result, pool.might, Reverse((pool.model, place)))
        };
        let to_beat = rank(offered, offered_result);
        self.chance_that_each(|place, result| {
            let die = &self.dice[place];
            let could_pay = die.is_on_table && die.pool.reach(result) >= target;
            match place == offered {
                true => result == offered_result,
                false => !could_pay || rank(place, result) < to_beat,
            }
        })
    }

    /// The chance of the history, with each die showing a result that it `allows`.
    ///
    /// That would be a plain product, but for a safe top. If three dice left a safe 5, each is 5
    /// or less and at least one is a 5. So the product is kept in two parts: with a 5 among the
    /// dice so far, and without. Only the first counts at the end.
    fn chance_that_each(&self, allows: impl Fn(usize, u8) -> bool) -> f64 {
        let (mut with_top, mut without) =
            if self.opening.is_safe { (0.0, 1.0) } else { (1.0, 0.0) };
        for (place, die) in self.dice.iter().enumerate() {
            let (mut at_top, mut lower) = (0.0, 0.0);
            for (result, chance) in (1..).zip(die.chances) {
                if chance > 0.0 && allows(place, result) {
                    let is_top = die.is_safe && die.pool.reach(result) == self.opening.top;
                    *(if is_top { &mut at_top } else { &mut lower }) += chance;
                }
            }
            with_top = with_top * (at_top + lower) + without * at_top;
            without *= lower;
        }
        with_top
    }
}
