//! What is known of one side's dice after some re-rolls, and which die is cheapest to raise.
//!
//! Re-rolls are chosen on positions alone. So, given both sides' histories, their dice are still
//! independent, and each side's can be worked out without the other's.

use super::hand::{Hand, Pool};
use super::position::Position;

/// The best die of a pool's first roll, or one die that has been re-rolled.
#[derive(Debug, Clone, Copy)]
struct Die<'a> {
    pool: &'a Pool,
    /// The chance of each result that agrees with the history.
    chances: [f64; 6],
    /// It cannot be re-rolled, so it may be the die that keeps the first roll's top safe. Say
    /// three such dice were rolled and the top is a safe 5: each is 5 or less, and at least one
    /// is a 5, but it is not known which.
    may_hold_top: bool,
    is_on_table: bool,
}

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
            Die { pool, chances, may_hold_top: !pool.is_loose(), is_on_table: true }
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
        next.dice.push(Die { pool, chances, may_hold_top: false, is_on_table: true });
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

    fn chance_of_offer(&self, offered: usize, offered_result: u8, target: u8) -> f64 {
        let rank = |place: usize, result: u8| {
            let pool = self.dice[place].pool;
            (result, pool.might, std::cmp::Reverse((pool.model, place)))
        };
        let to_beat = rank(offered, offered_result);
        // The chance so far, split by whether the opening's top is accounted for.
        let (mut lacking, mut complete) =
            if self.opening.is_safe { (1.0, 0.0) } else { (0.0, 1.0) };
        for (place, die) in self.dice.iter().enumerate() {
            let (mut holding, mut other) = (0.0, 0.0);
            for (result, chance) in (1..).zip(die.chances).filter(|(_, chance)| *chance > 0.0) {
                let reach = die.pool.reach(result);
                let agrees = match place == offered {
                    true => result == offered_result,
                    false => !die.is_on_table || reach < target || rank(place, result) < to_beat,
                };
                if agrees && die.may_hold_top && reach == self.opening.top {
                    holding += chance;
                } else if agrees {
                    other += chance;
                }
            }
            (lacking, complete) =
                (lacking * other, complete * (holding + other) + lacking * holding);
        }
        complete
    }
}
