//! From a turn to its figures.

use serde::Serialize;

use super::question::Question;
use super::solver::{BestOrder, Member, Part, Spread, Turn, best_order};
use crate::budget::{Budget, Overrun};
use crate::dice::Chance;

/// `chances` ends where less than this is left.
const UNLISTED: f64 = 1e-12;
const MOST_LISTED: usize = 10_000;
/// Far enough for most endless runs.
const FIRST_HORIZON: usize = 160;

#[derive(Debug, Serialize)]
pub struct Odds {
    pub mean: f64,
    pub chances: Vec<f64>,
    pub at_least_need: Option<Chance>,
    pub moves: Option<f64>,
    pub median: Option<usize>,
    pub nothing_acts: Chance,
    /// Of the force, where its size is known.
    pub share: Option<f64>,
    /// One for each of the turn's members.
    pub each: Vec<Part>,
    pub best_order: Option<BestOrder>,
    #[serde(skip)]
    pub spread: Spread,
    #[serde(skip)]
    pub turn: Turn,
}

impl Odds {
    pub fn solve(question: &Question, budget: &Budget) -> Result<Self, Overrun> {
        let turn = Turn::new(question);
        let need = question.count_needed().map(|need| need as usize);
        let mut spread = turn.spread(need.unwrap_or(0).max(FIRST_HORIZON), budget)?;
        while spread.beyond() >= UNLISTED && spread.horizon() < MOST_LISTED {
            spread = turn.spread((spread.horizon() * 4).min(MOST_LISTED), budget)?;
        }
        let each = turn.parts();
        let mean = each.iter().map(|part| part.mean).sum();
        let moves =
            question.rules.has_blunders.then(|| each.iter().map(|part| part.all_moves).sum());
        let acting: Option<f64> = each.iter().map(|part| part.units).sum();
        let share =
            acting.zip(question.force_size()).map(|(acting, size)| acting / f64::from(size));
        let first_order = || Some(each.first()?.moves?[question.moves_needed()? as usize - 1]);
        Ok(Self {
            mean,
            chances: listed(&spread),
            at_least_need: need.map(|need| spread.at_least(need)).or_else(first_order),
            moves,
            median: spread.quantile(0.5),
            nothing_acts: spread.at_least(1).complement(),
            share: share.map(|share| share.min(1.0)),
            each,
            best_order: best_order(question, &turn, mean),
            spread,
            turn,
        })
    }

    /// The chance of at least one, two and three moves, if it is the same for every commander.
    pub fn moves_of_everyone(&self) -> Option<[Chance; 3]> {
        let first = self.each.first()?.moves?;
        self.each.iter().all(|part| part.moves == Some(first)).then_some(first)
    }

    pub fn members(&self) -> impl Iterator<Item = (&Member, &Part)> {
        self.turn.members.iter().zip(&self.each)
    }

    /// Each group's first member, and the mean that the whole group adds.
    pub fn by_group(&self) -> Vec<(&Member, f64)> {
        let mut groups: Vec<(&Member, f64)> = Vec::new();
        for (member, part) in self.members() {
            match groups.last_mut() {
                Some((first, mean)) if first.group == member.group => *mean += part.mean,
                _ => groups.push((member, part.mean)),
            }
        }
        groups
    }
}

fn listed(spread: &Spread) -> Vec<f64> {
    let mut left = spread.beyond();
    let last = spread.exact().iter().rposition(|chance| {
        left += chance;
        left >= UNLISTED
    });
    spread.exact()[..=last.unwrap_or(0).min(MOST_LISTED - 1)].to_vec()
}
