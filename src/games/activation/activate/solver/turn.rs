//! A turn: every commander or unit in typed order, each adding to one count.

use std::cmp::Ordering;

use serde::Serialize;

use super::actor::Actor;
use super::member::Member;
use super::spread::{Bounds, Progress, Spread};
use crate::budget::{Budget, Overrun};
use crate::dice::Chance;
use crate::games::activation::activate::question::Question;
use crate::games::activation::rules::{Group, Rules, Totals, written};

/// A smaller gain than this share of the mean is rounding.
const NO_GAIN: f64 = 1e-10;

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

#[derive(Debug, Clone, Serialize)]
pub struct BestOrder {
    pub rolls: String,
    pub mean: f64,
    /// Over the typed order.
    pub gain: f64,
    /// With a cap and several who can end the turn, or commanders who share a re-roll, the order
    /// is only a good one.
    pub is_proved: bool,
}

/// `None` where the order makes no difference.
///
/// Swapping two neighbours shows that the one with the higher mean for its risk of ending the turn
/// should go first. Under `rampant`, with or without the re-roll, that is the easier roll.
pub fn best_order(question: &Question, turn: &Turn, typed_mean: f64) -> Option<BestOrder> {
    let worth = |member: &Member| match question.rules {
        Rules::Rampant => {
            let is_first = question.groups[member.group].is_tested_first(question.rules);
            f64::from(is_first) + member.passes[0].value()
        }
        _ if !member.actor.can_end_turn => f64::INFINITY,
        _ => member.actor.mean() / member.actor.ends_turn(),
    };
    let mut firsts: Vec<&Member> = turn.members.iter().collect();
    firsts.dedup_by_key(|member| member.group);
    // A re-roll that commanders share does most for the best of them.
    let is_shared = question.rules.has_commanders() && question.has_army_reroll();
    let rank = |it: &Member| (worth(it), if is_shared { it.actor.mean() } else { 0.0 });
    firsts.sort_by(|one, other| rank(other).partial_cmp(&rank(one)).unwrap_or(Ordering::Equal));
    if rank(firsts.first()?) == rank(firsts.last()?) {
        return None;
    }
    let mut groups: Vec<Group> =
        firsts.iter().map(|first| question.groups[first.group].clone()).collect();
    groups.iter_mut().for_each(|group| group.army_reroll = false);
    if question.rules == Rules::Rampant {
        groups.iter_mut().for_each(|group| group.reroll = false);
        groups.last_mut()?.reroll = question.has_army_reroll();
    }
    groups.last_mut()?.army_reroll = is_shared;
    let mean_of = |groups| Turn::new(&Question { groups, ..question.clone() }).mean();
    let (rolls, mean) = (written(&groups), mean_of(groups.clone()));
    let risky = turn.members.iter().filter(|member| member.actor.can_end_turn).count();
    let is_proved =
        !is_shared && (question.units.is_none() || question.rules == Rules::Rampant || risky == 1);
    if mean - typed_mean > NO_GAIN * mean {
        return Some(BestOrder { rolls, mean, gain: mean - typed_mean, is_proved });
    }
    groups.reverse();
    let matters = mean - mean_of(groups) > NO_GAIN * mean;
    let rolls = written(&question.groups);
    (is_proved && matters).then_some(BestOrder { rolls, mean: typed_mean, gain: 0.0, is_proved })
}
