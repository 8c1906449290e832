//! What to do with dice that are already down.

use serde::Serialize;

use super::contest::{Contest, Play};
use super::duel_roll::DuelRoll;
use super::hand::Hand;
use super::might::Payment;
use super::position::Positions;
use crate::budget::{Budget, Overrun};
use crate::dice::Chance;
use crate::games::middle_earth::rules::{Side, Sides};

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
    /// What is spent if the dice stand.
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
    /// `None` if no die is down. With a Heroic Strike, it is for the likeliest way that ties go.
    pub fn counsel<Error>(
        &self,
        advise: impl Fn(&Self) -> Result<Advice, Error>,
    ) -> Result<Option<Counsel>, Error> {
        let pools = || self.hands.good.pools.iter().chain(&self.hands.evil.pools);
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
        let hands = Sides::from_fn(|side| Hand {
            pools: self.hands[side].pools.iter().map(|pool| pool.without_rerolls()).collect(),
        });
        Self { hands, tie_break: self.tie_break.clone() }
    }

    /// For this duel alone, with every die down and ties settled.
    pub fn advice(&self, budget: &Budget) -> Result<Advice, Overrun> {
        let standing = self.without_rerolls().solve(budget)?;
        let mut payments =
            Side::BOTH.into_iter().flat_map(|side| standing.victories[side].paid.keys());
        let spend = payments.next().copied();
        let reroll = self.next_reroll(spend, budget)?;
        Ok(Advice { reroll, spend, wins_if_they_stand: standing.wins })
    }

    fn next_reroll(
        &self,
        spend: Option<Payment>,
        budget: &Budget,
    ) -> Result<Option<Reroll>, Overrun> {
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
            let could_save_might = spend.is_some_and(|payment| payment.side == side);
            let could_cost_might = contest.leader(table) == Some(side.enemy())
                && self.hands[side.enemy()].has_might()
                && !self.hands.good.shows_a_six()
                && !self.hands.evil.shows_a_six();
            if let Some(play) = contest.spare_play(table, side)?
                && (could_save_might || could_cost_might)
            {
                return Ok(Some(described(play, false)));
            }
        }
        Ok(None)
    }
}
