//! Who spends Might on the duel, and how much.
//!
//! A side spends the least that gets it the best result it can force, and nothing on a duel that it
//! cannot win. So at most one model ever pays: the winner's, or the one that levels for a roll-off.

use std::collections::BTreeMap;

use super::contest::{Contest, Play};
use super::hand::Hand;
use super::history::History;
use super::position::Positions;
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
        self.held.grow::<u8>(history.bytes() + rerolls * size_of::<Option<usize>>())?;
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
                    if weight * offer.chance > 0.0 {
                        let payment = Payment { side, model: offer.model, points };
                        *victories[winner].paid.entry(payment).or_default() +=
                            weight * offer.chance;
                    }
                }
            }
        }
    }
}
