//! Several turns, each played as if it were the last and in a fixed order. That is a Markov chain,
//! which visits far fewer states than a plan must.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::fight::{Cases, Played};
use super::roll::{DuelRoll, Outcome};
use super::rules::{FightState, Points, Side, Sides};
use super::turns::{FightStates, Lineup};
use super::{Aim, Assault, Exchange, Order, Question, Strikes, Value, if_it_fits};
use crate::budget::{Budget, Overrun};

/// Where one turn leads, and the mean Might that it takes.
struct Step<To> {
    to: Vec<(To, f64)>,
    spent: Sides<f64>,
}

struct Chain<'a> {
    question: &'a Question,
    /// On the Might in each side's strikes.
    limits: Sides<Option<u8>>,
    states: FightStates<'a>,
    /// Many states share a duel roll or an assault, so each is solved once.
    duels: Vec<(DuelRoll, Outcome)>,
    /// The points that each leaves its strikers, as Good, and its targets.
    assaults: FxHashMap<Assault, Step<FightState>>,
    budget: &'a Budget,
}

/// Every roll to wound must be known.
pub fn solve(question: &Question, budget: &Budget) -> Result<Played, Overrun> {
    let first = Played::once(question, Order::Fixed, Aim::Win, budget)?;
    let limits = first.shortcuts.map(|it| it.might_limit);
    let (duels, assaults) = Default::default();
    let states = FightStates::new(question, budget);
    let mut chain = Chain { question, limits, states, duels, assaults, budget };
    let start = chain.states.all.number(question.starting_points())?;
    let (mut spread, mut spent, mut turns) = (vec![1.0], Sides::default(), Vec::new());
    let mut steps = FxHashMap::default();
    for turn in 0..question.turns {
        for (state, chance) in (start..).zip(std::mem::take(&mut spread)).filter(|it| it.1 > 0.0) {
            budget.poll()?;
            let step = match steps.entry((state, turn > 0)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(chain.step(state, turn > 0)?),
            };
            spread.resize(chain.states.all.count(), 0.0);
            step.to.iter().for_each(|(to, share)| spread[*to] += chance * share);
            spent.add(step.spent, chance);
        }
        turns.push(chain.states.summary(&spread, spent));
    }
    let turn_at_a_time = Side::BOTH.into_iter().any(|side| question.has_might(side));
    Ok(Played { turns, turn_at_a_time, ..first })
}

impl Chain<'_> {
    fn step(&mut self, number: usize, is_later: bool) -> Result<Step<usize>, Overrun> {
        if self.states.is_over(number) {
            return Ok(Step { to: vec![(number, 1.0)], spent: Sides::default() });
        }
        let state = &self.states.all[number];
        let lineup = Lineup::new(self.question, is_later.then_some(state));
        let declared = lineup.after_paying(state.clone(), &lineup.costs);
        let duel = self.duel(DuelRoll::new(&lineup.fighters))?;
        let mut spent = Sides::from_fn(|side| self.duels[duel].1.might_spent(side));
        let mut to = BTreeMap::new();
        for winner in Side::BOTH {
            let Some(cases) = Cases::new(&lineup.fighters, winner) else { continue };
            for (payment, chance) in self.duels[duel].1.victories[winner].each() {
                let before = lineup.after_paying(declared.clone(), payment.as_slice());
                for (assault, share) in cases.after(payment, self.limits[winner]) {
                    self.solve_assault(&assault)?;
                    let step = &self.assaults[&assault];
                    spent[winner] += chance * share * step.spent.good;
                    spent[winner.enemy()] += chance * share * step.spent.evil;
                    for (left, further) in &step.to {
                        let after = carried_over(before.clone(), &lineup, winner, &assault, left);
                        let after = self.states.all.number(after)?;
                        *to.entry(after).or_default() += chance * share * further;
                    }
                }
            }
        }
        self.states.all.held.grow::<(usize, f64)>(to.len() + 6)?;
        Ok(Step { to: to.into_iter().collect(), spent })
    }

    fn duel(&mut self, roll: DuelRoll) -> Result<usize, Overrun> {
        if let Some(known) = self.duels.iter().position(|(known, _)| *known == roll) {
            return Ok(known);
        }
        self.states.all.held.grow::<u8>(1000)?;
        let outcome = roll.solve(self.budget)?;
        self.duels.push((roll, outcome));
        Ok(self.duels.len() - 1)
    }

    fn solve_assault(&mut self, assault: &Assault) -> Result<(), Overrun> {
        if self.assaults.contains_key(assault) {
            return self.budget.poll();
        }
        let exchange =
            Exchange::new(assault.clone(), Side::Good, Order::Fixed, Some(&|_, _, _| false));
        let mut strikes = Strikes::new(vec![exchange], self.budget);
        let start = strikes.start(0, &assault.points())?;
        if_it_fits(strikes.explore(usize::MAX))?;
        let play = strikes.tree.play(|end| Value::new(Sides::default(), &strikes.end(end).left));
        let mut spent = Sides::<f64>::default();
        let ends = strikes.tree.follow(&play, &[(start, 1.0)], |_, change, chance| {
            spent.add(change.spent.map(f64::from), chance);
        });
        let to: Vec<_> = ends.into_iter().map(|(end, it)| (strikes.end(end).left, it)).collect();
        self.states.all.held.grow::<u8>(assault.bytes() + 200 * to.len())?;
        self.assaults.insert(assault.clone(), Step { to, spent });
        Ok(())
    }
}

/// An assault may have been held to less Might than its models have, so it is the cost that counts.
fn carried_over(
    mut state: FightState,
    lineup: &Lineup,
    winner: Side,
    assault: &Assault,
    left: &FightState,
) -> FightState {
    for (striker, left) in assault.strikers.iter().zip(&left.good) {
        state[winner][lineup.living[winner][striker.model]].might -= striker.might - left.might;
    }
    for (target, left) in assault.targets.iter().zip(&left.evil) {
        let points = &mut state[winner.enemy()][lineup.living[winner.enemy()][target.model]];
        let might = (points.might - (target.might - left.might)) * left.wounds.min(1);
        *points = Points { might, ..*left };
    }
    state
}
