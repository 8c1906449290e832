//! Who wins the duel roll, and what Might that costs.

use super::contest::Contest;
use super::hand::{self, BestDie, Hand};
use super::might::{Ledger, Victories};
use super::position::Positions;
use super::tie_break::TieBreak;
use crate::budget::{Budget, Overrun};
use crate::dice::Chance;
use crate::games::middle_earth::rules::{Fighter, Side, Sides};

/// All that the duel roll depends on.
#[derive(Debug, Clone, PartialEq)]
pub struct DuelRoll {
    pub hands: Sides<Hand>,
    pub tie_break: TieBreak,
}

pub struct Outcome {
    pub wins: Sides<Chance>,
    pub victories: Sides<Victories>,
}

/// The best dice compared, before any re-roll, Might or tie-break.
#[derive(Debug, Clone, Copy)]
pub struct FirstRoll {
    pub best_die: Sides<BestDie>,
    pub higher: Sides<Chance>,
    pub tied: Chance,
}

impl DuelRoll {
    pub fn new(fighters: &Sides<Vec<Fighter>>) -> Self {
        let hands = Sides::from_fn(|side| Hand::new(&fighters[side]));
        Self { hands, tie_break: TieBreak::new(fighters) }
    }

    pub fn has_might(&self) -> bool {
        self.hands.good.has_might() || self.hands.evil.has_might()
    }

    pub fn has_rerolls(&self) -> bool {
        self.hands.good.has_rerolls() || self.hands.evil.has_rerolls()
    }

    pub fn wins(&self, budget: &Budget) -> Result<Sides<Chance>, Overrun> {
        let hands = hand::simplified(&self.hands);
        let positions = Sides::try_from_fn(|side| Positions::new(&hands[side], false, budget))?;
        let mut wins = Sides::default();
        for (ties, chance) in self.tie_break.cases() {
            wins.add(Contest::new(&positions, ties, budget)?.wins()?, chance);
        }
        Ok(Sides::from_fn(|side| Chance::exact(wins[side], wins[side.enemy()])))
    }

    pub fn solve(&self, budget: &Budget) -> Result<Outcome, Overrun> {
        let wins = self.wins(budget)?;
        let is_contested = Side::BOTH.iter().all(|side| !self.hands[*side].pools.is_empty());
        let victories = if self.has_might() && is_contested {
            self.victories(budget)?
        } else {
            Sides::from_fn(|side| Victories { free: wins[side].value(), ..Victories::default() })
        };
        Ok(Outcome { wins, victories })
    }

    fn victories(&self, budget: &Budget) -> Result<Sides<Victories>, Overrun> {
        let hands = hand::simplified(&self.hands);
        let positions = Sides::try_from_fn(|side| Positions::new(&hands[side], true, budget))?;
        let mut ledger = Ledger::new(&hands, &positions, budget)?;
        for (ties, chance) in self.tie_break.cases() {
            ledger.record(&mut Contest::new(&positions, ties, budget)?, ties, chance)?;
        }
        ledger.victories(self.tie_break.roll_off())
    }
}

impl Outcome {
    /// The mean Might that `side` spends on the duel.
    pub fn might_spent(&self, side: Side) -> f64 {
        let payments = self.victories.good.paid.iter().chain(&self.victories.evil.paid);
        let own = payments.filter(|(payment, _)| payment.side == side);
        own.fold(0.0, |sum, (payment, chance)| sum + f64::from(payment.points) * chance)
    }
}

impl FirstRoll {
    pub fn new(hands: &Sides<Hand>) -> Self {
        let best_die = Sides::from_fn(|side| hands[side].best_die());
        let higher = Sides::from_fn(|side| -> f64 {
            let beaten = |below| hands[side.enemy()].all_at_most(below);
            (0..).zip(best_die[side]).map(|(below, chance)| chance * beaten(below)).sum()
        });
        let neither_rolls = hands.good.all_at_most(0) * hands.evil.all_at_most(0);
        let equal = best_die.good.iter().zip(best_die.evil).map(|(good, evil)| good * evil);
        let tied = neither_rolls + equal.sum::<f64>();
        Self {
            best_die,
            higher: Sides::from_fn(|side| Chance::exact(higher[side], tied + higher[side.enemy()])),
            tied: Chance::exact(tied, higher.good + higher.evil),
        }
    }
}
