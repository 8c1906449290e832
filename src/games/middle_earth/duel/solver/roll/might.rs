//! Who spends Might on the duel, and how much.
//!
//! A side spends the least that gets it the best result it can force, and nothing on a duel that it
//! cannot win. So at most one model ever pays: the winner's, or the one that levels for a roll-off.
//!
//! A position says only how high a side can reach. To know who pays, and how much, takes the dice
//! themselves, which a [`History`] gives. Re-rolls are chosen on positions alone, so each side's
//! dice stay independent of the other's, and can be worked out apart.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::contest::{Contest, Play};
use super::hand::{Hand, Pool};
use super::position::{Position, Positions};
use super::rules::{Side, Sides};
use super::tie_break::Ties;
use crate::budget::{Budget, Held, Overrun};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Payment {
    pub side: Side,
    pub model: usize,
    pub points: u8,
}

/// The chance that one side wins, split by what was paid.
#[derive(Debug, Clone, Default)]
pub struct Victories {
    pub free: f64,
    pub paid: BTreeMap<Payment, f64>,
}

impl Victories {
    /// Each payment that can happen, or `None` for nothing paid, with its chance.
    pub fn each(&self) -> Vec<(Option<Payment>, f64)> {
        let paid = self.paid.iter().map(|(payment, chance)| (Some(*payment), *chance));
        [(None, self.free)].into_iter().chain(paid).filter(|(_, chance)| *chance > 0.0).collect()
    }
}

/// Works in two passes. `record` plays out the re-rolls for every pair of first rolls, and notes
/// against each side's history which result it ends up having to reach. `victories` then asks each
/// history which die gets there, and so who pays.
pub struct Ledger<'a> {
    positions: &'a Sides<Positions<'a>>,
    /// A side's openings come first.
    entries: Sides<Vec<Entry<'a>>>,
    /// The chance of a roll-off between dice that are level already.
    level: f64,
    held: Held<'a>,
    budget: &'a Budget,
}

/// One history of one side.
struct Entry<'a> {
    history: History<'a>,
    position: usize,
    best_die: [f64; 6],
    /// For each re-roll that has been followed, where its six entries start.
    followed: Vec<Option<usize>>,
    /// For each result, the chance that the other side's dice make it the one that wins.
    to_win: [f64; 6],
    /// The same, for the result that only forces a roll-off.
    to_level: [f64; 6],
}

impl<'a> Ledger<'a> {
    pub fn new(
        hands: &'a Sides<Hand>,
        positions: &'a Sides<Positions<'a>>,
        budget: &'a Budget,
    ) -> Result<Self, Overrun> {
        let (entries, held) = (Sides::default(), budget.holding_nothing());
        let mut ledger = Self { positions, entries, level: 0.0, held, budget };
        for side in Side::BOTH {
            for &(opening, _) in &positions[side].openings {
                let history = History::new(&hands[side], &positions[side].all[opening]);
                ledger.enter(side, history, opening)?;
            }
        }
        Ok(ledger)
    }

    fn enter(&mut self, side: Side, history: History<'a>, position: usize) -> Result<(), Overrun> {
        let rerolls = self.positions[side].rerolls[position].len();
        let dice = history.dice.capacity() * size_of::<Die>();
        self.held.grow::<u8>(dice + rerolls * size_of::<Option<usize>>())?;
        self.held.reserve(&mut self.entries[side], 1)?;
        let (best_die, followed) = (history.best_die(), vec![None; rerolls]);
        let (to_win, to_level) = Default::default();
        self.entries[side].push(Entry { history, position, best_die, followed, to_win, to_level });
        Ok(())
    }

    /// Records one way that ties can go, which has this `chance`.
    pub fn record(&mut self, ties: Ties, chance: f64) -> Result<(), Overrun> {
        let mut contest = Contest::new(self.positions, ties, self.budget)?;
        for good in 0..self.positions.good.openings.len() {
            for evil in 0..self.positions.evil.openings.len() {
                self.follow(&mut contest, Sides { good, evil }, chance)?;
            }
        }
        Ok(())
    }

    fn follow(
        &mut self,
        contest: &mut Contest,
        at: Sides<usize>,
        chance: f64,
    ) -> Result<(), Overrun> {
        let table = Sides::from_fn(|side| self.entries[side][at[side]].position);
        let Some(Play { side, choice, .. }) = contest.next_play(table)? else {
            self.settle(at, contest.leader(table), contest.ties, chance);
            return Ok(());
        };
        self.budget.poll()?;
        let first = self.branch(side, at[side], choice)?;
        (first..first + 6).try_for_each(|next| self.follow(contest, at.with(side, next), chance))
    }

    /// The first of the six entries that a re-roll leads to, one for each face.
    fn branch(&mut self, side: Side, from: usize, choice: usize) -> Result<usize, Overrun> {
        if let Some(first) = self.entries[side][from].followed[choice] {
            return Ok(first);
        }
        let first = self.entries[side].len();
        let reroll = self.positions[side].rerolls[self.entries[side][from].position][choice];
        for (face, next) in reroll.next.into_iter().enumerate() {
            let history = &self.entries[side][from].history;
            self.enter(side, history.after_reroll(reroll.pool, reroll.is_spare, face), next)?;
        }
        self.entries[side][from].followed[choice] = Some(first);
        Ok(first)
    }

    /// The dice stand. The loser spends nothing, so it is its unraised best die that must be met.
    fn settle(&mut self, at: Sides<usize>, winner: Option<Side>, ties: Ties, chance: f64) {
        let best = Sides::from_fn(|side| self.entries[side][at[side]].best_die);
        let add = |sums: &mut [f64], dice: [f64; 6]| {
            sums.iter_mut().zip(dice).for_each(|(sum, weight)| *sum += weight * chance);
        };
        if let Some(winner) = winner {
            let margin = usize::from(ties != Ties::GoTo(winner));
            add(&mut self.entries[winner][at[winner]].to_win[margin..], best[winner.enemy()]);
        } else {
            for side in Side::BOTH {
                add(&mut self.entries[side][at[side]].to_level, best[side.enemy()]);
            }
            let level = best.good.iter().zip(best.evil).map(|(good, evil)| good * evil);
            self.level += chance * level.sum::<f64>();
        }
    }

    pub fn victories(&self, roll_off: Sides<f64>) -> Result<Sides<Victories>, Overrun> {
        let free = |side| Victories { free: self.level * roll_off[side], ..Victories::default() };
        let mut victories = Sides::from_fn(free);
        for side in Side::BOTH {
            for entry in &self.entries[side] {
                self.budget.poll()?;
                entry.pay(side, roll_off, &mut victories);
            }
        }
        Ok(victories)
    }
}

impl Entry<'_> {
    fn pay(&self, side: Side, roll_off: Sides<f64>, victories: &mut Sides<Victories>) {
        let targets = (1_u8..).zip(self.to_win.into_iter().zip(self.to_level));
        for (target, (to_win, to_level)) in targets.filter(|(_, weights)| *weights != (0.0, 0.0)) {
            for offer in self.history.offers(target) {
                let points = target.saturating_sub(offer.result);
                if points == 0 {
                    victories[side].free += to_win * offer.chance;
                    continue;
                }
                for winner in Side::BOTH {
                    let weight = to_level * roll_off[winner] + to_win * f64::from(winner == side);
                    let chance = weight * offer.chance;
                    if chance > 0.0 {
                        let payment = Payment { side, model: offer.model, points };
                        *victories[winner].paid.entry(payment).or_default() += chance;
                    }
                }
            }
        }
    }
}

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
struct History<'a> {
    hand: &'a Hand,
    /// First one for each pool, and then the re-rolled ones.
    dice: Vec<Die<'a>>,
    opening: &'a Position,
}

/// A die that is the side's highest among those which can reach some target.
#[derive(Debug, Clone, Copy)]
struct Offer {
    model: usize,
    result: u8,
    /// Of this and of the history together.
    chance: f64,
}

impl<'a> History<'a> {
    fn new(hand: &'a Hand, opening: &'a Position) -> Self {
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

    fn after_reroll(&self, pool: usize, is_spare: bool, face: usize) -> Self {
        let mut next = self.clone();
        next.dice[pool].is_on_table &= is_spare;
        let pool = &self.hand.pools[pool];
        let mut chances = [0.0; 6];
        chances[usize::from(pool.results[face]) - 1] = 1.0 / 6.0;
        next.dice.reserve_exact(1);
        next.dice.push(Die { pool, chances, is_safe: false, is_on_table: true });
        next
    }

    /// The chance of the history and of each best result, before Might.
    fn best_die(&self) -> [f64; 6] {
        let mut best = [0.0; 6];
        for offer in self.offers(1) {
            best[usize::from(offer.result) - 1] += offer.chance;
        }
        best
    }

    /// Between equal dice, the model with more Might pays, and then the one typed first.
    fn offers(&self, target: u8) -> impl Iterator<Item = Offer> {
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
