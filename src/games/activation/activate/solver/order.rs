//! The order of groups that activates the most.

use std::cmp::Ordering;

use serde::Serialize;

use super::Turn;
use super::member::Member;
use crate::games::activation::activate::question::Question;
use crate::games::activation::rules::{Group, Rules, written};

/// A smaller gain than this share of the mean is rounding.
const NO_GAIN: f64 = 1e-10;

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
