//! Re-rolls played to win by both sides.
//!
//! A side may answer the other's re-roll, so going first is never an advantage. Each side waits
//! until a re-roll is better for it than letting the dice stand, and at most one can be so placed.
//! The order of play therefore makes no difference.

use std::cmp::Ordering;

use super::position::{Positions, Reroll};
use super::rules::{Side, Sides};
use super::tie_break::Ties;
use crate::budget::{Budget, Held, Overrun};
use crate::dice::ROUNDING;

/// The number of each side's position.
pub type Table = Sides<usize>;

pub struct Contest<'a> {
    positions: &'a Sides<Positions<'a>>,
    pub ties: Ties,
    /// Each side's chance to win from each table. Both are zero until it is worked out.
    known: Vec<Sides<f64>>,
    budget: &'a Budget,
    _held: Held<'a>,
}

/// A re-roll, and each side's chance to win if it is taken.
#[derive(Debug, Clone, Copy)]
pub struct Play {
    pub side: Side,
    /// Its place among the re-rolls of the side's position.
    pub choice: usize,
    wins: Sides<f64>,
}

fn is_better(chance: f64, than: f64) -> bool {
    chance > than * (1.0 + ROUNDING)
}

impl<'a> Contest<'a> {
    pub fn new(
        positions: &'a Sides<Positions<'a>>,
        ties: Ties,
        budget: &'a Budget,
    ) -> Result<Self, Overrun> {
        let tables = positions.good.all.count() * positions.evil.all.count();
        let _held = budget.hold::<Sides<f64>>(tables)?;
        Ok(Self { positions, ties, known: vec![Sides::default(); tables], budget, _held })
    }

    /// Each side's chance to win, before any die is rolled.
    pub fn wins(&mut self) -> Result<Sides<f64>, Overrun> {
        let mut wins = Sides::default();
        for &(good, good_chance) in &self.positions.good.openings {
            for &(evil, evil_chance) in &self.positions.evil.openings {
                wins.add(self.wins_from(Sides { good, evil })?, good_chance * evil_chance);
            }
        }
        Ok(wins)
    }

    /// The side that wins if the dice stand, or `None` for a roll-off.
    pub fn leader(&self, table: Table) -> Option<Side> {
        let top = Sides::from_fn(|side| self.positions[side].all[table[side]].top);
        match (top.good.cmp(&top.evil), self.ties) {
            (Ordering::Greater, _) => Some(Side::Good),
            (Ordering::Less, _) => Some(Side::Evil),
            (Ordering::Equal, Ties::GoTo(side)) => Some(side),
            (Ordering::Equal, Ties::RollOff(_)) => None,
        }
    }

    /// A re-roll that gains or, failing that, one that loses nothing. The side behind goes first.
    pub fn next_play(&mut self, table: Table) -> Result<Option<Play>, Overrun> {
        let mut play = self.gainful_play(table)?;
        for side in self.behind_first(table) {
            if play.is_none() {
                play = self.spare_play(table, side)?;
            }
        }
        Ok(play)
    }

    pub fn behind_first(&self, table: Table) -> [Side; 2] {
        let behind = self.leader(table).map_or(Side::Good, Side::enemy);
        [behind, behind.enemy()]
    }

    /// A re-roll of a spare die that leaves the chance to win as it is. It can still save Might,
    /// or cost the other side some.
    pub fn spare_play(&mut self, table: Table, side: Side) -> Result<Option<Play>, Overrun> {
        let standing = self.as_it_stands(table);
        let rerolls = self.rerolls(side, table);
        for choice in (0..rerolls.len()).filter(|it| rerolls[*it].is_spare) {
            let play = self.play(table, side, choice)?;
            if !is_better(standing[side], play.wins[side]) {
                return Ok(Some(play));
            }
        }
        Ok(None)
    }

    fn rerolls(&self, side: Side, table: Table) -> &'a [Reroll] {
        &self.positions[side].rerolls[table[side]]
    }

    fn as_it_stands(&self, table: Table) -> Sides<f64> {
        match (self.leader(table), self.ties) {
            (None, Ties::RollOff(shares)) => shares,
            (leader, _) => Sides::from_fn(|side| f64::from(leader == Some(side))),
        }
    }

    fn wins_from(&mut self, table: Table) -> Result<Sides<f64>, Overrun> {
        let place = table.good * self.positions.evil.all.count() + table.evil;
        if self.known[place] == Sides::default() {
            self.budget.poll()?;
            let play = self.gainful_play(table)?;
            self.known[place] = play.map_or(self.as_it_stands(table), |play| play.wins);
        }
        Ok(self.known[place])
    }

    /// The best re-roll of a side that is not ahead, if it beats letting the dice stand.
    pub fn gainful_play(&mut self, table: Table) -> Result<Option<Play>, Overrun> {
        let (standing, leader) = (self.as_it_stands(table), self.leader(table));
        for side in Side::BOTH.into_iter().filter(|side| leader != Some(*side)) {
            let mut best: Option<Play> = None;
            for choice in 0..self.rerolls(side, table).len() {
                let play = self.play(table, side, choice)?;
                if is_better(play.wins[side], best.map_or(standing, |best| best.wins)[side]) {
                    best = Some(play);
                }
            }
            if best.is_some() {
                return Ok(best);
            }
        }
        Ok(None)
    }

    fn play(&mut self, table: Table, side: Side, choice: usize) -> Result<Play, Overrun> {
        let mut wins = Sides::default();
        for next in self.rerolls(side, table)[choice].next {
            wins.add(self.wins_from(table.with(side, next))?, 1.0 / 6.0);
        }
        Ok(Play { side, choice, wins })
    }
}
