//! A turn: every commander or unit in typed order, each adding to one count.

use serde::Serialize;

use super::actor::{Actor, Rolling, Run};
use super::spread::{Bounds, Progress, Spread};
use crate::budget::{Budget, Overrun};
use crate::dice::Chance;
use crate::games::activation::activate::question::Question;
use crate::games::activation::rules::{Direction, Group, Rules, Test, Totals};

const DOUBLE_SIX: Test = Test { number: 12, direction: Direction::Over };

#[derive(Debug, Clone)]
pub struct Turn {
    pub members: Vec<Member>,
    /// The most that is counted.
    cap: Option<usize>,
}

/// One commander, unit or model.
#[derive(Debug, Clone)]
pub struct Member {
    /// Its place in the question.
    pub group: usize,
    /// The chance of each of its tests, on one roll or one die.
    pub passes: Vec<Chance>,
    pub moves_per_pass: Option<f64>,
    pub actor: Actor,
}

/// What one member comes to, given all who go before it.
#[derive(Debug, Clone, Serialize)]
pub struct Part {
    /// The chance that the turn has not ended.
    #[serde(skip)]
    pub reached: f64,
    /// The chance that it adds to the count.
    pub acts: Chance,
    pub mean: f64,
    /// The mean number of its units that act, where they are limited.
    #[serde(skip)]
    pub units: Option<f64>,
}

impl Turn {
    pub fn new(question: &Question) -> Self {
        Self::on(&question.rolled().totals(), question)
    }

    pub fn on(totals: &Totals, question: &Question) -> Self {
        let rules = question.rules;
        let mut shared_reroll = Rolling::start(question.has_reroll());
        let mut members = Vec::new();
        for (place, group) in question.groups.iter().enumerate() {
            let passes: Vec<_> = group.tests(rules).map(|test| totals.chance(test)).collect();
            let moves_per_pass = rules.has_blunders().then(|| moves(totals, group, passes[0]));
            for _ in 0..group.count {
                let actor = match rules {
                    Rules::Rampant => rampant_unit(passes[0], &mut shared_reroll),
                    Rules::Oathmark => oathmark_unit(passes[0], group.pool()),
                    Rules::SongOfBlades => Actor::pool(group.pool() as usize, passes[0]),
                    _ => commander(totals, question, group, passes.clone()),
                };
                members.push(Member {
                    group: place,
                    passes: passes.clone(),
                    moves_per_pass,
                    actor,
                });
            }
        }
        Self { members, cap: question.units.map(|units| units as usize) }
    }

    fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.members.iter().map(|member| &member.actor)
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
        let _held = budget.hold::<f64>(3 * horizon)?;
        let mut progress = Progress::start(horizon);
        for actor in self.actors() {
            budget.poll()?;
            actor.add_to(&mut progress);
        }
        Ok(progress.finish(bounds))
    }

    pub fn parts(&self) -> Vec<Part> {
        let mut progress = Progress::start(self.cap.unwrap_or(0));
        let parts = self.actors().map(|actor| {
            let part = self.part(actor, &progress);
            actor.add_to(&mut progress);
            part
        });
        parts.collect()
    }

    pub fn mean(&self) -> f64 {
        self.parts().iter().map(|part| part.mean).sum()
    }

    fn part(&self, actor: &Actor, before: &Progress) -> Part {
        let reached: f64 = before.going.iter().sum();
        let room_for = |count: usize| match self.cap {
            Some(cap) => before.going.iter().take((cap + 1).saturating_sub(count)).sum(),
            None => reached,
        };
        let is_full = self.cap.map_or(0.0, |cap| before.going[cap]);
        let passed_over = before.ended.iter().sum::<f64>() + is_full;
        let (room, adds) = (room_for(1), actor.adds_any());
        let acts =
            Chance::exact(room * adds.value(), passed_over + room * adds.complement().value());
        let Some(at_least) = actor.at_least_each() else {
            return Part { reached, acts, mean: reached * actor.mean(), units: None };
        };
        let counted: Vec<f64> =
            (1..).zip(at_least).map(|(count, chance)| chance * room_for(count)).collect();
        let units = Some(counted.iter().step_by(actor.per_unit).sum());
        Part { reached, acts, mean: counted.iter().sum(), units }
    }
}

fn commander(totals: &Totals, question: &Question, group: &Group, passes: Vec<Chance>) -> Actor {
    let fatal = match question.rules {
        _ if !group.may_end_turn(question.rules) => Chance::IMPOSSIBLE,
        Rules::BlackPowder => {
            let blunder = totals.chance(DOUBLE_SIX).value() / passes[0].complement().value();
            Chance::exact(blunder, 1.0 - blunder)
        }
        _ => Chance::CERTAIN,
    };
    // Nothing past the size of the force is counted, so that is a limit too.
    let limit = group.units.map(|units| units * passes.len() as u32).or(question.units);
    Actor::run(Run { passes, reroll: group.reroll, fatal }, limit.map(|limit| limit as usize))
}

/// A unit is reached by one count only, so the turn's re-roll can be folded into its chance.
fn rampant_unit(pass: Chance, turn: &mut Rolling) -> Actor {
    let reached = turn.chance();
    let fails = turn.roll(pass);
    let pass =
        if reached > 0.0 { Chance::exact(turn.chance() / reached, fails / reached) } else { pass };
    Actor::run(Run { passes: vec![pass], reroll: false, fatal: Chance::CERTAIN }, Some(1))
}

fn oathmark_unit(one_die: Chance, dice: u32) -> Actor {
    let fails = one_die.complement().value().powi(dice as i32);
    let passes = vec![Chance::exact(1.0 - fails, fails)];
    Actor::run(Run { passes, reroll: false, fatal: Chance::IMPOSSIBLE }, Some(1))
}

/// One move, another for passing by two and a third for passing by three.
fn moves(totals: &Totals, group: &Group, pass: Chance) -> f64 {
    let by = |margin: i32| totals.chance(group.target.test().modified(-margin)).value();
    let given_a_pass = |margin| by(margin).min(pass.value()) / pass.value();
    if pass.is_impossible() { 0.0 } else { 1.0 + given_a_pass(2) + given_a_pass(3) }
}
