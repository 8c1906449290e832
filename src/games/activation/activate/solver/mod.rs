//! Follows a turn, one commander or unit after another.

mod actor;
mod member;
mod order;
mod run;
mod spread;

pub use member::{Member, moves_per_pass};
pub use order::{BestOrder, best_order};
pub use spread::Spread;

use self::actor::Actor;
use self::spread::{Bounds, Progress};
use super::question::Question;
use crate::budget::{Budget, Overrun};
use crate::dice::Chance;
use crate::games::activation::rules::Totals;
use serde::Serialize;

#[derive(Debug, Clone)]
pub struct Turn {
    pub members: Vec<Member>,
    /// The most that is counted.
    cap: Option<usize>,
    has_army_reroll: bool,
}

/// One member's share of the turn, given all who go before it.
#[derive(Debug, Clone, Serialize)]
pub struct Part {
    /// The chance that the turn has not ended.
    #[serde(skip)]
    pub reached: f64,
    /// The chance that it adds to the count.
    pub acts: Chance,
    pub mean: f64,
    /// Its first order's chance of at least one, two and three moves, if it comes to roll.
    pub moves: Option<[Chance; 3]>,
    /// The mean moves of all its units.
    #[serde(skip)]
    pub all_moves: f64,
    /// The mean number of its units that act, where they are limited.
    #[serde(skip)]
    pub units: Option<f64>,
}

impl Turn {
    pub fn new(question: &Question) -> Self {
        Self::on(&question.rolled().totals(), question)
    }

    pub fn on(totals: &Totals, question: &Question) -> Self {
        let members = question.groups.iter().enumerate().flat_map(|(place, group)| {
            let member = (group.count > 0).then(|| Member::new(totals, question, place));
            member.into_iter().flat_map(|member| std::iter::repeat_n(member, group.count as usize))
        });
        Self {
            members: members.collect(),
            cap: question.units.map(|units| units as usize),
            has_army_reroll: question.has_army_reroll(),
        }
    }

    fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.members.iter().map(|member| &member.actor)
    }

    /// Whether anyone but the last can end it.
    pub fn may_be_cut_short(&self) -> bool {
        self.members.iter().rev().skip(1).any(|member| member.actor.can_end_turn)
    }

    pub fn bounds(&self) -> Bounds {
        let total = |count: fn(&Actor) -> usize, is_last: fn(&Actor) -> bool| {
            let counted = self.actors().position(is_last).map_or(usize::MAX, |last| last + 1);
            let sum = self.actors().take(counted).map(count).fold(0, usize::saturating_add);
            sum.min(self.cap.unwrap_or(usize::MAX))
        };
        Bounds {
            least: total(|actor| actor.bounds.least, |actor| actor.can_end_turn),
            most: total(|actor| actor.bounds.most, |actor| !actor.can_carry_on),
        }
    }

    /// Tells apart every count under `horizon`.
    pub fn spread(&self, horizon: usize, budget: &Budget) -> Result<Spread, Overrun> {
        let bounds = self.bounds();
        let horizon = horizon.min(bounds.most);
        let _held = budget.hold::<f64>(6 * horizon)?;
        let mut progress = Progress::start(horizon, self.has_army_reroll);
        for actor in self.actors() {
            budget.poll()?;
            actor.add_to(&mut progress);
        }
        Ok(progress.finish(bounds))
    }

    pub fn parts(&self) -> Vec<Part> {
        let mut progress = Progress::start(self.cap.unwrap_or(0), self.has_army_reroll);
        let parts = self.members.iter().map(|member| {
            let part = self.part(member, &progress);
            member.actor.add_to(&mut progress);
            part
        });
        parts.collect()
    }

    pub fn mean(&self) -> f64 {
        self.parts().iter().map(|part| part.mean).sum()
    }

    fn part(&self, member: &Member, progress: &Progress) -> Part {
        let (mut reached, mut mean, mut all_moves, mut units) = (0.0, 0.0, 0.0, Some(0.0));
        let (mut acts, mut fails) = (0.0, progress.ended.iter().sum::<f64>());
        for (before, counts) in member.actor.arrivals(progress) {
            let room_for = |count: usize| -> f64 {
                before.iter().take(self.cap.map_or(1, |cap| (cap + 1).saturating_sub(count))).sum()
            };
            let (room, adds) = (room_for(1), counts.adds_any());
            reached += room_for(0);
            acts += room * adds.value();
            fails += room * adds.complement().value() + self.cap.map_or(0.0, |cap| before[cap]);
            let counted: Vec<f64> = match counts.at_least_each() {
                Some(at_least) => {
                    (1..).zip(at_least).map(|(it, chance)| chance * room_for(it)).collect()
                }
                None => {
                    units = None;
                    vec![room * counts.mean()]
                }
            };
            mean += counted.iter().sum::<f64>();
            for (counted, step) in counted.iter().zip(&member.steps) {
                all_moves += counted * step.moves;
                units = units.map(|units| units + counted * f64::from(step.units));
            }
        }
        let armys = progress.holding.iter().sum::<f64>() / reached.max(f64::MIN_POSITIVE);
        let (acts, moves) = (Chance::exact(acts, fails), member.first_order(armys));
        Part { reached, acts, mean, moves, all_moves, units }
    }
}
