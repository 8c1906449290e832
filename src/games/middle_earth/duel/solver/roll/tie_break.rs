//! Who wins when the best dice are equal.

use super::rules::{Fighter, HIGHEST_STAT, Side, Sides};

/// The chances are those of any Heroic Strikes, which are rolled before the duel dice.
#[derive(Debug, Clone, PartialEq)]
pub struct TieBreak {
    pub higher_fight: Sides<f64>,
    pub equal_fight: f64,
    /// The side whose elven weapon tilts a roll-off, where there can be one.
    pub favoured: Option<Side>,
}

/// How ties go, once every Fight value is known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ties {
    GoTo(Side),
    RollOff(Sides<f64>),
}

impl TieBreak {
    pub fn new(fighters: &Sides<Vec<Fighter>>) -> Self {
        let best = fighters.each_ref().map(|side| best_fight(side));
        let beating = |side: Side| -> f64 {
            let (own, other) = (best[side], best[side.enemy()]);
            (0..own.len()).flat_map(|at| (0..at).map(move |under| own[at] * other[under])).sum()
        };
        let higher = Sides::from_fn(beating);
        let equal: f64 = best.good.iter().zip(best.evil).map(|(good, evil)| good * evil).sum();
        let all = higher.good + higher.evil + equal;
        let is_elven = |side: Side| fighters[side].iter().any(|fighter| fighter.is_elven);
        let is_favoured = |side: &Side| equal > 0.0 && is_elven(*side) && !is_elven(side.enemy());
        Self {
            higher_fight: higher.map(|ways| ways / all),
            equal_fight: equal / all,
            favoured: Side::BOTH.into_iter().find(is_favoured),
        }
    }

    /// The same, once it is known how ties go.
    pub fn given(&self, ties: Ties) -> Self {
        let higher_fight = Sides::from_fn(|side| f64::from(ties == Ties::GoTo(side)));
        let equal_fight = f64::from(matches!(ties, Ties::RollOff(_)));
        Self { higher_fight, equal_fight, favoured: self.favoured }
    }

    /// Each side's chance in a roll-off.
    pub fn roll_off(&self) -> Sides<f64> {
        Sides::from_fn(|side| match self.favoured {
            None => 0.5,
            Some(favoured) if favoured == side => 2.0 / 3.0,
            Some(_) => 1.0 / 3.0,
        })
    }

    /// The share of ties that `side` wins.
    pub fn share(&self, side: Side) -> f64 {
        self.higher_fight[side] + self.equal_fight * self.roll_off()[side]
    }

    /// The ways that ties can go, with the chance of each.
    pub fn cases(&self) -> impl Iterator<Item = (Ties, f64)> {
        let by_fight = Side::BOTH.map(|side| (Ties::GoTo(side), self.higher_fight[side]));
        let roll_off = (Ties::RollOff(self.roll_off()), self.equal_fight);
        by_fight.into_iter().chain([roll_off]).filter(|(_, chance)| *chance > 0.0)
    }
}

/// In how many ways each value is the side's best Fight.
fn best_fight(fighters: &[Fighter]) -> [f64; HIGHEST_STAT as usize + 1] {
    let ways_under = |limit: usize| -> f64 {
        let under = |fighter: &Fighter| {
            fighter.fight.values().filter(|value| usize::from(*value) < limit).count() as f64
        };
        fighters.iter().map(under).product()
    };
    std::array::from_fn(|value| ways_under(value + 1) - ways_under(value))
}
