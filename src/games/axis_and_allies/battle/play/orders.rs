//! A search among fixed orders of loss, by small changes to the best one so far.

use rustc_hash::FxHashSet;

use crate::budget::{Budget, Overrun};
use crate::games::axis_and_allies::battle::options::Aim;
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::battle::solver::{self, Precision};
use crate::games::axis_and_allies::rules::{Losses, Order, Run, joined};
use crate::games::sides::Side;

/// What a solve costs however small its battle is.
const STEPS_A_SOLVE: u64 = 40_000;

/// How hard to look.
#[derive(Debug, Clone, Copy)]
pub struct Terms {
    pub most_steps: u64,
    /// What each entry of an order must gain to be worth naming, in [`point`]s.
    pub price_of_an_entry: f64,
}

struct Search<'a> {
    battle: Question,
    value: f64,
    steps: u64,
    price_of_an_entry: f64,
    tried: FxHashSet<Vec<Run>>,
    budget: &'a Budget,
}

/// A percentage point or an IPC, whichever the aim is counted in.
pub fn point(battle: &Question) -> f64 {
    if battle.aim() == Some(Aim::Profit) { 1.0 } else { 0.01 }
}

/// `battle` with a list in place of each `best`. The defender's is chosen last.
pub fn search(battle: &Question, terms: Terms, budget: &Budget) -> Result<Question, Overrun> {
    let sides: Vec<_> = Side::BOTH.into_iter().filter(|side| battle.picks(*side)).collect();
    let mut fixed = Question { typed_aim: battle.aim(), ..battle.clone() };
    fixed.keep_land = fixed.keep_land.filter(|_| !battle.picks(Side::Attacker));
    for &side in &sides {
        fixed.losses[side] = Losses::USUAL;
    }
    let price_of_an_entry = terms.price_of_an_entry * point(battle);
    let mut search = Search {
        battle: fixed,
        value: 0.0,
        steps: 0,
        price_of_an_entry,
        tried: FxHashSet::default(),
        budget,
    };
    search.value = search.value_of(&search.battle.clone())?;
    // These two are the likeliest to help, so they get more time than the rest.
    for &side in sides.iter().rev() {
        let weakest = battle.runs(side, &Losses::Weakest);
        let keeping_land = Order::new(&weakest).keeping_land(1).runs();
        search.tried.clear();
        search.try_each(side, vec![keeping_land, weakest], 4 * terms.most_steps)?;
    }
    for (done, &side) in (1..).zip(&sides) {
        let until = terms.most_steps * done / sides.len() as u64;
        search.tried.clear();
        while search.try_each(side, neighbours(&Search::runs(&search.battle, side)), until)? {}
    }
    Ok(search.battle)
}

impl Search<'_> {
    fn runs(battle: &Question, side: Side) -> Vec<Run> {
        battle.runs(side, &battle.losses[side])
    }

    fn value_of(&mut self, battle: &Question) -> Result<f64, Overrun> {
        let tally = solver::solve(battle, Precision::ROUGH, self.budget)?;
        self.steps += STEPS_A_SOLVE + tally.steps;
        Ok(tally.aim_value(battle))
    }

    /// Higher is better for `side`.
    fn score(&self, battle: &Question, value: f64, side: Side) -> f64 {
        let awkwardness = self.price_of_an_entry * battle.losses[side].entries().len() as f64;
        (if side == Side::Attacker { value } else { -value }) - awkwardness
    }

    /// Keeps the best of `orders`, and says whether that is a gain.
    fn try_each(&mut self, side: Side, orders: Vec<Vec<Run>>, until: u64) -> Result<bool, Overrun> {
        let mut has_gained = false;
        self.tried.insert(Self::runs(&self.battle, side));
        for runs in orders {
            if self.steps > until {
                return Ok(false);
            }
            let mut battle = self.battle.clone();
            battle.losses[side] = Losses::shortest(&runs, battle.rules(), side);
            if self.tried.insert(Self::runs(&battle, side)) {
                let value = self.value_of(&battle)?;
                let gain =
                    self.score(&battle, value, side) - self.score(&self.battle, self.value, side);
                if gain > self.price_of_an_entry / 4.0 {
                    (self.battle, self.value, has_gained) = (battle, value, true);
                }
            }
        }
        Ok(has_gained)
    }
}

/// The orders that move all, one or half of one run to another place. The plainest come first.
fn neighbours(runs: &[Run]) -> Vec<Vec<Run>> {
    let moved = |from: usize, count: u16, to: usize| {
        let mut runs = runs.to_vec();
        runs[from].count -= count;
        runs.insert(to, Run { count, ..runs[from] });
        joined(runs)
    };
    let parts: [fn(u16) -> u16; 3] = [|all| all, |_| 1, |all| all / 2];
    let mut orders = Vec::new();
    for part in parts {
        for (from, run) in runs.iter().enumerate() {
            let places = [runs.len(), 0, from.saturating_sub(1), runs.len().min(from + 2)];
            orders.extend(places.map(|to| moved(from, part(run.count), to)));
        }
    }
    orders
}
