//! Choices of casualty that are provably no better than another, and so need not be tried.

use super::rules::{Domain, Side, Stack, Unit, cheapest_first};
use super::{Engagement, Objective, Question, Retreat};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pruning {
    /// Of two land units that fight alike, the cheaper goes first. That is best for every aim.
    Twins,
    /// A unit also goes before any that always hits as well, and can be hit by the same dice. With
    /// no submarines and one wave, better dice provably never lower a side's chance.
    Weaker,
}

/// The kinds of unit that a side may pick among.
#[derive(Debug, Clone)]
pub struct Preference {
    /// Of choices that are worth the same, the one with more of the earlier kinds is taken.
    pub kinds: Vec<Unit>,
    /// The first of each pair is lost before the second.
    pairs: Vec<[Unit; 2]>,
}

impl Pruning {
    /// Whether skipping the stronger casualties can be expected to cost next to nothing.
    pub fn weaker_is_close(question: &Question) -> bool {
        !question.seeks_profit() && !question.may_withdraw()
    }

    pub fn weaker_is_sound(question: &Question) -> bool {
        Self::weaker_is_close(question)
            && !question.has_submarines()
            && !question.covers_a_landing
            && question.waves().len() == 1
    }
}

impl Preference {
    pub fn new(engagement: &Engagement, side: Side, pruning: Pruning) -> Self {
        let (question, arms) = (engagement.question, &engagement.arms[side]);
        let (rules, units) = (question.rules(), engagement.forces[side].units);
        let landed = engagement.waves[side].landed;
        let value = |unit| arms.dice(unit).power();
        let is_land = |unit: Unit| unit.domain() == Domain::Land;
        let needs_land = side == Side::Attacker
            && (Objective::played_for(question) == Objective::Take
                || question.retreat == Some(Retreat::Planes));
        let support = || arms.support.iter();
        let lifted_by = |unit| {
            support().filter(move |rule| {
                rule.takers().contains(&unit) && rule.givers().iter().any(|giver| units[*giver] > 0)
            })
        };
        let is_lifted =
            |unit| lifted_by(unit).next().is_some() || (unit == Unit::Marine && landed[unit] > 0);
        let lifts = |unit| {
            let rules = support().filter(move |rule| rule.givers().contains(&unit));
            rules.flat_map(|rule| rule.takers().iter().copied()).filter(|taker| units[*taker] > 0)
        };

        let mut kinds = Vec::from(cheapest_first(side));
        kinds.retain(|unit| units[*unit] > 0 && !rules.is_lost_last(*unit));
        if pruning == Pruning::Weaker {
            kinds.sort_by_key(|unit| {
                (value(*unit), needs_land && is_land(*unit), rules.price(*unit))
            });
        }
        let are_twins = |one, other| {
            is_land(one)
                && is_land(other)
                && (value(one), is_lifted(one)) == (value(other), is_lifted(other))
                && lifted_by(one).eq(lifted_by(other))
                && !(question.may_withdraw() && landed[one] + landed[other] > 0)
                && lifts(one).chain(lifts(other)).next().is_none()
                && rules.price(one) <= rules.price(other)
        };
        let is_no_better = |one, other| {
            value(one) + u16::from(is_lifted(one)) <= value(other)
                && !(needs_land && is_land(one) && !is_land(other))
        };
        let faces_submarines = engagement.forces[side.enemy()].units[Unit::Submarine] > 0;
        // Against submarines, it can pay to keep a destroyer, or to be rid of them all.
        let role = |unit: Unit| match unit {
            Unit::Submarine => Some(unit),
            Unit::Destroyer if faces_submarines => Some(unit),
            Unit::Transport if question.covers_a_landing => Some(unit),
            _ => (faces_submarines && unit.domain() == Domain::Air).then_some(Unit::Fighter),
        };
        // A unit that lifts others is weaker only if they are lost before the stronger one too.
        let is_weaker = |one, other| {
            pruning == Pruning::Weaker
                && role(one) == role(other)
                && lifts(one).chain([one]).all(|unit| is_no_better(unit, other))
        };
        let with_later = |(at, one): (usize, _)| kinds[at + 1..].iter().map(move |it| [one, *it]);
        let mut pairs = Vec::from_iter(kinds.iter().copied().enumerate().flat_map(with_later));
        pairs.retain(|&[one, other]| are_twins(one, other) || is_weaker(one, other));
        Self { kinds, pairs }
    }

    pub fn may_lose(&self, units: &Stack, unit: Unit) -> bool {
        units[unit] > 0
            && !self.pairs.iter().any(|[first, second]| *second == unit && units[*first] > 0)
    }

    /// How many stacks `units` can be reduced to, by losing only `kinds`.
    pub fn stacks(&self, kinds: &[Unit], mut units: Stack) -> f64 {
        let Some((&unit, later)) = kinds.split_first() else { return 1.0 };
        let with_some_left = self.stacks(later, units);
        if !self.may_lose(&units, unit) {
            return with_some_left;
        }
        f64::from(std::mem::take(&mut units[unit])) * with_some_left + self.stacks(later, units)
    }
}
