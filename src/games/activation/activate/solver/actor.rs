//! What one commander, unit or model adds to the count, once the turn has come to it.

pub use super::run::Roll;
use super::run::{Endless, NEGLIGIBLE, Outcome, Rolling};
use super::spread::{Bounds, Progress};
use crate::dice::Chance;

#[derive(Debug, Clone)]
pub struct Actor {
    pub counts: Counts,
    /// The same, if it comes to roll with the army's re-roll in hand.
    pub holding: Option<Counts>,
    pub bounds: Bounds,
    /// Whether each is possible is kept apart from its chance, which can underflow.
    pub can_end_turn: bool,
    pub can_carry_on: bool,
}

#[derive(Debug, Clone)]
pub enum Counts {
    /// The outcome for each count, from 0 up.
    Limited(Vec<Outcome>),
    Endless(Endless),
}

#[derive(Debug, Clone, Copy)]
pub struct Order {
    pub roll: Roll,
    /// To the count, if it passes.
    pub adds: usize,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Rerolls {
    pub own: bool,
    pub army: bool,
}

impl Actor {
    /// Orders given until one fails.
    pub fn limited(orders: &[Order], rerolls: Rerolls) -> Self {
        let until = |stops: fn(Chance) -> bool| {
            orders.iter().take_while(move |order| !stops(order.roll.pass))
        };
        let (sure, possible) = (until(|pass| !pass.is_certain()), until(Chance::is_impossible));
        let tried = orders.iter().take(possible.clone().count() + 1);
        let mut failing = tried.map(|order| order.roll).filter(|roll| !roll.pass.is_certain());
        let own = usize::from(rerolls.own);
        Self {
            counts: Counts::limited(orders, own, false),
            holding: rerolls.army.then(|| Counts::limited(orders, own + 1, true)),
            can_end_turn: failing.clone().any(|roll| !roll.fatal.is_impossible()),
            can_carry_on: possible.clone().count() == orders.len()
                || failing.any(|roll| !roll.fatal.is_certain()),
            bounds: Bounds {
                least: sure.map(|order| order.adds).sum(),
                most: possible.map(|order| order.adds).sum(),
            },
        }
    }

    /// `rolls` are for one unit, and one of them must be able to fail.
    pub fn endless(rolls: &[Roll], rerolls: Rerolls) -> Self {
        let first = |test: fn(Chance) -> bool| {
            rolls.iter().position(|roll| test(roll.pass)).unwrap_or(usize::MAX)
        };
        let counts = |more: usize| {
            let rerolls = usize::from(rerolls.own) + more;
            Counts::Endless(Endless { rolls: rolls.to_vec(), rerolls })
        };
        Self {
            counts: counts(0),
            holding: rerolls.army.then(|| counts(1)),
            bounds: Bounds {
                least: first(|pass| !pass.is_certain()),
                most: first(Chance::is_impossible),
            },
            can_end_turn: !rolls[0].fatal.is_impossible(),
            can_carry_on: !rolls[0].fatal.is_certain(),
        }
    }

    /// Dice rolled together, after `sure` that pass unrolled. Each can pass or fail, each success
    /// counts, and two failures end the turn.
    pub fn pool(sure: usize, dice: usize, pass: Chance) -> Self {
        let (success, failure) = (pass.value(), pass.complement().value());
        let mut ways = 1.0;
        let rolled = (0..=dice).map(|successes| {
            let failures = dice - successes;
            let chance = ways * success.powi(successes as i32) * failure.powi(failures as i32);
            ways = ways * failures as f64 / (successes + 1) as f64;
            let (carries_on, ends_turn) = if failures < 2 { (chance, 0.0) } else { (0.0, chance) };
            Outcome { holds_on: 0.0, carries_on, ends_turn }
        });
        let outcomes = std::iter::repeat_n(Outcome::default(), sure).chain(rolled);
        Self {
            counts: Counts::Limited(outcomes.collect()),
            holding: None,
            bounds: Bounds { least: sure, most: sure + dice },
            can_end_turn: dice >= 2,
            can_carry_on: true,
        }
    }

    /// With no help from the army's re-roll, as is [`Self::ends_turn`].
    pub fn mean(&self) -> f64 {
        self.counts.mean()
    }

    pub fn ends_turn(&self) -> f64 {
        match &self.counts {
            Counts::Limited(outcomes) => outcomes.iter().map(|outcome| outcome.ends_turn).sum(),
            Counts::Endless(run) => run.rolls[0].fatal.value(),
        }
    }

    /// Each way that the turn can come to it: the chance of each count so far, and what it adds.
    pub fn arrivals<'a>(
        &'a self,
        progress: &'a Progress,
    ) -> impl Iterator<Item = (&'a [f64], &'a Counts)> {
        let holding = self.holding.as_ref().map(|counts| (&progress.holding[..], counts));
        [(&progress.going[..], &self.counts)].into_iter().chain(holding)
    }

    pub fn add_to(&self, progress: &mut Progress) {
        let mut after = Progress::empty(progress.going.len() - 1);
        std::mem::swap(&mut after.ended, &mut progress.ended);
        self.arrivals(progress).for_each(|(before, counts)| counts.add(before, &mut after));
        *progress = after;
    }
}

impl Counts {
    /// The army's re-roll is the first to be spent, so it is kept only if nothing fails.
    fn limited(orders: &[Order], rerolls: usize, has_armys: bool) -> Self {
        let (mut rolling, mut outcomes) = (Rolling::start(rerolls), Vec::new());
        for order in orders {
            outcomes.push(rolling.roll(order.roll));
            outcomes.extend(std::iter::repeat_n(Outcome::default(), order.adds - 1));
        }
        let holds_on = if has_armys { std::mem::take(&mut rolling.0[rerolls]) } else { 0.0 };
        outcomes.push(Outcome { holds_on, carries_on: rolling.0.iter().sum(), ends_turn: 0.0 });
        Self::Limited(outcomes)
    }

    /// The chance of at least 1, 2, 3 and so on. It is `None` for an endless run.
    pub fn at_least_each(&self) -> Option<Vec<f64>> {
        let Self::Limited(outcomes) = self else { return None };
        let mut tail = 0.0;
        let from_the_top = outcomes[1..].iter().rev().map(|outcome| {
            tail += outcome.chance();
            tail
        });
        let mut at_least: Vec<f64> = from_the_top.collect();
        at_least.reverse();
        Some(at_least)
    }

    pub fn mean(&self) -> f64 {
        match self {
            Self::Endless(run) => run.mean(),
            Self::Limited(_) => self.at_least_each().into_iter().flatten().sum(),
        }
    }

    pub fn adds_any(&self) -> Chance {
        let mut alone = Progress::empty(1);
        self.add(&[1.0, 0.0], &mut alone);
        Chance::exact(alone.chance(1), alone.chance(0))
    }

    fn add(&self, before: &[f64], after: &mut Progress) {
        let outcomes = match self {
            Self::Limited(outcomes) => outcomes,
            Self::Endless(run) => return run.add(before, after),
        };
        for (count, chance) in before.iter().enumerate().filter(|(_, at)| **at >= NEGLIGIBLE) {
            for (added, outcome) in outcomes.iter().enumerate() {
                outcome.add_to(after, (count + added).min(before.len() - 1), *chance);
            }
        }
    }
}
