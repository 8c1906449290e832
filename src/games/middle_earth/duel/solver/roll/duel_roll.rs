//! Who wins the duel roll, what Might that costs, and what to do with dice that are already down.

use serde::Serialize;

use super::contest::{Contest, Play};
use super::hand::{self, BestDie, Hand, Pool};
use super::might::{Ledger, Payment, Victories};
use super::position::Positions;
use super::rules::{Fighter, Side, Sides};
use super::tie_break::TieBreak;
use crate::budget::{Budget, Overrun};
use crate::dice::Chance;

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

#[derive(Debug, Clone, PartialEq)]
pub enum Counsel {
    /// Every die is down.
    Now(Advice),
    /// Only this side's are. There is advice for each best face that the other can roll.
    ByEnemyFace(Side, Vec<Advice>),
    /// Dice that are not alike are yet to be rolled.
    TooEarly,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Advice {
    /// The next re-roll, if there should be one.
    pub reroll: Option<Reroll>,
    /// The Might that is spent if the dice stand.
    pub spend: Option<Payment>,
    pub wins_if_they_stand: Sides<Chance>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Reroll {
    pub side: Side,
    pub model: usize,
    /// The face that it gives up, or `None` for the lowest of several dice.
    pub face: Option<u8>,
    /// If not, it is only to save Might or to cost the other side some.
    pub helps_to_win: bool,
}

impl DuelRoll {
    pub fn new(fighters: &Sides<Vec<Fighter>>) -> Self {
        let hands = fighters.each_ref().map(|side| Hand::new(side));
        Self { hands, tie_break: TieBreak::new(fighters) }
    }

    pub fn has_might(&self) -> bool {
        self.hands.iter().any(Hand::has_might)
    }

    pub fn has_rerolls(&self) -> bool {
        self.hands.iter().any(Hand::has_rerolls)
    }

    pub fn wins(&self, budget: &Budget) -> Result<Sides<Chance>, Overrun> {
        let hands = hand::simplified(&self.hands);
        let positions = Sides::try_from_fn(|side| Positions::new(&hands[side], false, budget))?;
        let mut wins = Sides::<f64>::default();
        for (ties, chance) in self.tie_break.cases() {
            wins.add(Contest::new(&positions, ties, budget)?.wins()?, chance);
        }
        Ok(wins.into_chances())
    }

    pub fn solve(&self, budget: &Budget) -> Result<Outcome, Overrun> {
        let wins = self.wins(budget)?;
        if !self.has_might() || self.hands.iter().any(|hand| hand.pools.is_empty()) {
            let victories = wins.map(|it| Victories { free: it.value(), ..Victories::default() });
            return Ok(Outcome { wins, victories });
        }
        let hands = hand::simplified(&self.hands);
        let positions = Sides::try_from_fn(|side| Positions::new(&hands[side], true, budget))?;
        let mut ledger = Ledger::new(&hands, &positions, budget)?;
        self.tie_break.cases().try_for_each(|(ties, chance)| ledger.record(ties, chance))?;
        Ok(Outcome { wins, victories: ledger.victories(self.tie_break.roll_off())? })
    }

    /// `None` if no die is down. With a Heroic Strike, it is for the likeliest way that ties go.
    pub fn counsel<Error>(
        &self,
        advise: impl Fn(&Self) -> Result<Advice, Error>,
    ) -> Result<Option<Counsel>, Error> {
        let pools = || self.hands.iter().flat_map(|hand| &hand.pools);
        let likeliest = self.tie_break.cases().max_by(|one, other| one.1.total_cmp(&other.1));
        let Some((ties, _)) = likeliest.filter(|_| pools().any(|it| it.rolled.is_some())) else {
            return Ok(None);
        };
        let advise = |hands| advise(&Self { hands, tie_break: self.tie_break.given(ties) });
        let is_down = |side: Side| self.hands[side].pools.iter().all(|pool| pool.is_down());
        let Some(waited_for) = Side::BOTH.into_iter().find(|side| !is_down(*side)) else {
            return Ok(Some(Counsel::Now(advise(self.hands.clone())?)));
        };
        let (side, enemy) = (waited_for.enemy(), &self.hands[waited_for].pools);
        Ok(Some(match &enemy[..] {
            [only] if is_down(side) && only.rolled.is_none() => {
                let each = (1..=6).map(|face| {
                    let hand = Hand { pools: vec![only.showing(face)] };
                    advise(self.hands.clone().with(waited_for, hand))
                });
                Counsel::ByEnemyFace(side, each.collect::<Result<_, _>>()?)
            }
            _ => Counsel::TooEarly,
        }))
    }

    pub(super) fn without_rerolls(&self) -> Self {
        let plain =
            |it: &Hand| Hand { pools: it.pools.iter().map(Pool::without_rerolls).collect() };
        Self { hands: self.hands.each_ref().map(plain), tie_break: self.tie_break.clone() }
    }

    /// For this duel alone, with every die down and ties settled.
    pub fn advice(&self, budget: &Budget) -> Result<Advice, Overrun> {
        let standing = self.without_rerolls().solve(budget)?;
        let spend = standing.victories.iter().find_map(|it| it.paid.keys().next()).copied();
        let reroll = self.next_reroll(spend.map(|payment| payment.side), budget)?;
        Ok(Advice { reroll, spend, wins_if_they_stand: standing.wins })
    }

    fn next_reroll(&self, payer: Option<Side>, budget: &Budget) -> Result<Option<Reroll>, Overrun> {
        let positions = Sides::try_from_fn(|side| Positions::new(&self.hands[side], true, budget))?;
        // With every die down, each side has one opening.
        let table = Sides::from_fn(|side| positions[side].openings[0].0);
        let described = |Play { side, choice, .. }, helps_to_win| {
            let reroll = positions[side].rerolls[table[side]][choice];
            let pool = &self.hands[side].pools[reroll.pool];
            let face = pool.rolled.filter(|_| !reroll.is_spare);
            Reroll { side, model: pool.model, face, helps_to_win }
        };
        let Some((ties, _)) = self.tie_break.cases().next() else { return Ok(None) };
        let mut contest = Contest::new(&positions, ties, budget)?;
        if let Some(play) = contest.gainful_play(table)? {
            return Ok(Some(described(play, true)));
        }
        for side in contest.behind_first(table) {
            let could_save_might = payer == Some(side);
            let could_cost_might = contest.leader(table) == Some(side.enemy())
                && self.hands[side.enemy()].has_might()
                && !self.hands.iter().any(Hand::shows_a_six);
            if let Some(play) = contest.spare_play(table, side)?
                && (could_save_might || could_cost_might)
            {
                return Ok(Some(described(play, false)));
            }
        }
        Ok(None)
    }
}

impl Counsel {
    pub fn for_now(&self) -> Option<&Advice> {
        if let Self::Now(advice) = self { Some(advice) } else { None }
    }
}

impl Outcome {
    /// The mean Might that `side` spends on the duel.
    pub fn might_spent(&self, side: Side) -> f64 {
        let payments = self.victories.iter().flat_map(|victories| &victories.paid);
        let own = payments.filter(|(payment, _)| payment.side == side);
        own.fold(0.0, |sum, (payment, chance)| sum + f64::from(payment.points) * chance)
    }
}

impl FirstRoll {
    pub fn new(hands: &Sides<Hand>) -> Self {
        let best_die = hands.each_ref().map(Hand::best_die);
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
