//! What one commander, unit or model adds to the count, once the turn has come to it.

use super::spread::{Bounds, Progress};
use crate::dice::Chance;

/// Smaller chances are dropped, since arithmetic on subnormal numbers is a hundred times slower.
const NEGLIGIBLE: f64 = 1e-290;

#[derive(Debug, Clone)]
pub struct Actor {
    counts: Counts,
    pub bounds: Bounds,
    /// Whether each is possible is kept apart from its chance, which can underflow.
    pub can_end_turn: bool,
    pub can_carry_on: bool,
    /// The most that one unit can add to the count.
    pub per_unit: usize,
}

#[derive(Debug, Clone)]
enum Counts {
    /// The outcome for each count, from 0 up.
    Limited(Vec<Outcome>),
    Endless(Run),
}

#[derive(Debug, Clone, Copy)]
struct Outcome {
    carries_on: f64,
    ends_turn: f64,
}

/// Rolls made one after another until one fails.
#[derive(Debug, Clone)]
pub struct Run {
    /// The chance of each roll for one unit. They repeat for the next.
    pub passes: Vec<Chance>,
    pub reroll: bool,
    /// The chance that the failure which stops the run ends the turn as well.
    pub fatal: Chance,
}

/// The chance of coming to a roll with a re-roll in hand, and with none.
#[derive(Debug, Clone, Copy, Default)]
pub struct Rolling {
    with_reroll: f64,
    without: f64,
}

impl Rolling {
    pub fn start(reroll: bool) -> Self {
        Self { with_reroll: f64::from(reroll), without: f64::from(!reroll) }
    }

    /// Makes the roll, keeps what passes, and gives the chance of failing for good.
    pub fn roll(&mut self, pass: Chance) -> f64 {
        let (pass, fail) = (pass.value(), pass.complement().value());
        let last_try = self.without + self.with_reroll * fail;
        let kept = |chance: f64| if chance < NEGLIGIBLE { 0.0 } else { chance };
        *self = Self { with_reroll: kept(self.with_reroll * pass), without: kept(last_try * pass) };
        last_try * fail
    }

    pub fn chance(self) -> f64 {
        self.with_reroll + self.without
    }
}

impl Run {
    fn stopping(&self, chance: f64) -> Outcome {
        let (ends_turn, carries_on) = (self.fatal.value(), self.fatal.complement().value());
        Outcome { carries_on: chance * carries_on, ends_turn: chance * ends_turn }
    }

    /// The mean of an endless run that starts at the roll `first`, where each failure is worth
    /// `on_failure` more. After a whole unit it is back where it began, so the sum is geometric.
    fn endless_mean(&self, first: usize, on_failure: impl Fn(usize) -> f64) -> f64 {
        let (mut reached, mut gained, mut stopped) = (1.0, 0.0, 0.0);
        for roll in (first..self.passes.len()).chain(0..first) {
            let (pass, fail) = (self.passes[roll].value(), self.passes[roll].complement().value());
            gained += reached * (pass + fail * on_failure(roll));
            stopped += reached * fail;
            reached *= pass;
        }
        gained / stopped
    }

    /// Carries every count forward at once, so the work is linear in the horizon.
    fn add_endless(&self, going: &[f64], after: &mut Progress) {
        let mut rolling = vec![Rolling::default(); self.passes.len()];
        let start = Rolling::start(self.reroll);
        for (count, arrives) in going.iter().enumerate() {
            rolling[0].with_reroll += arrives * start.with_reroll;
            rolling[0].without += arrives * start.without;
            let stops = if count + 1 < going.len() {
                rolling.iter_mut().zip(&self.passes).map(|(at, pass)| at.roll(*pass)).sum()
            } else {
                rolling.iter().map(|at| at.chance()).sum()
            };
            let outcome = self.stopping(stops);
            after.going[count] += outcome.carries_on;
            after.ended[count] += outcome.ends_turn;
            rolling.rotate_right(1);
        }
    }
}

impl Actor {
    /// A run of at most `limit` rolls. One with no limit must be able to fail.
    pub fn run(run: Run, limit: Option<usize>) -> Self {
        let length = limit.unwrap_or(usize::MAX);
        let first = |test: fn(Chance) -> bool| {
            run.passes.iter().position(|pass| test(*pass)).unwrap_or(length).min(length)
        };
        let bounds =
            Bounds { least: first(|pass| !pass.is_certain()), most: first(Chance::is_impossible) };
        let can_end_turn = bounds.least < length && !run.fatal.is_impossible();
        let can_carry_on = limit == Some(bounds.most) || !run.fatal.is_certain();
        let per_unit = run.passes.len();
        let counts = match limit {
            None => Counts::Endless(run),
            Some(limit) => {
                let mut rolling = Rolling::start(run.reroll);
                let rolls = run.passes.iter().cycle().take(limit);
                let mut outcomes: Vec<_> =
                    rolls.map(|pass| run.stopping(rolling.roll(*pass))).collect();
                outcomes.push(Outcome { carries_on: rolling.chance(), ends_turn: 0.0 });
                Counts::Limited(outcomes)
            }
        };
        Self { counts, bounds, can_end_turn, can_carry_on, per_unit }
    }

    /// Dice rolled together, each success counting. Two failures end the turn.
    pub fn pool(dice: usize, pass: Chance) -> Self {
        let (success, failure) = (pass.value(), pass.complement().value());
        let mut ways = 1.0;
        let outcomes = (0..=dice).map(|successes| {
            let failures = dice - successes;
            let chance = ways * success.powi(successes as i32) * failure.powi(failures as i32);
            ways = ways * failures as f64 / (successes + 1) as f64;
            let (carries_on, ends_turn) = if failures < 2 { (chance, 0.0) } else { (0.0, chance) };
            Outcome { carries_on, ends_turn }
        });
        let bounds = Bounds {
            least: if pass.is_certain() { dice } else { 0 },
            most: if pass.is_impossible() { 0 } else { dice },
        };
        Self {
            counts: Counts::Limited(outcomes.collect()),
            bounds,
            can_end_turn: dice - bounds.least >= 2,
            can_carry_on: dice - bounds.most < 2,
            per_unit: dice,
        }
    }

    /// The chance of at least 1, 2, 3 and so on. It is `None` for an endless run.
    pub fn at_least_each(&self) -> Option<Vec<f64>> {
        let Counts::Limited(outcomes) = &self.counts else { return None };
        let mut tail = 0.0;
        let from_the_top = outcomes[1..].iter().rev().map(|outcome| {
            tail += outcome.carries_on + outcome.ends_turn;
            tail
        });
        let mut at_least: Vec<f64> = from_the_top.collect();
        at_least.reverse();
        Some(at_least)
    }

    pub fn mean(&self) -> f64 {
        let Counts::Endless(run) = &self.counts else {
            return self.at_least_each().into_iter().flatten().sum();
        };
        let rerolled = |roll| if run.reroll { run.endless_mean(roll, |_| 0.0) } else { 0.0 };
        run.endless_mean(0, rerolled)
    }

    pub fn adds_any(&self) -> Chance {
        let mut alone = Progress::start(1);
        self.add_to(&mut alone);
        Chance::exact(alone.going[1] + alone.ended[1], alone.going[0] + alone.ended[0])
    }

    pub fn ends_turn(&self) -> f64 {
        match &self.counts {
            Counts::Limited(outcomes) => outcomes.iter().map(|outcome| outcome.ends_turn).sum(),
            Counts::Endless(run) => run.fatal.value(),
        }
    }

    pub fn add_to(&self, progress: &mut Progress) {
        let horizon = progress.going.len() - 1;
        let going = std::mem::replace(&mut progress.going, vec![0.0; horizon + 1]);
        let outcomes = match &self.counts {
            Counts::Limited(outcomes) => outcomes,
            Counts::Endless(run) => return run.add_endless(&going, progress),
        };
        for (before, chance) in going.iter().enumerate().filter(|(_, at)| **at >= NEGLIGIBLE) {
            for (added, outcome) in outcomes.iter().enumerate() {
                let count = (before + added).min(horizon);
                progress.going[count] += chance * outcome.carries_on;
                progress.ended[count] += chance * outcome.ends_turn;
            }
        }
    }
}
