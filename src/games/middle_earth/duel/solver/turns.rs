//! The states that carry over from one turn to the next, and how things stand after each turn.

use super::roll::Payment;
use super::rules::{FightState, Fighter, Points, Side, Sides};
use super::{Aim, Question, Value};
use crate::budget::Budget;
use crate::dice::{Chance, States};

/// How things stand at the end of a turn.
#[derive(Debug, Clone, Copy, serde::Serialize)]
pub struct Turn {
    /// The chance that the side still has a model to strike.
    #[serde(flatten)]
    pub stands: Sides<Chance>,
    pub no_losses: Sides<Chance>,
    pub kills_any: Sides<Chance>,
    /// The mean so far, besides heroic actions.
    pub might_spent: Sides<f64>,
}

/// The states that a fight has come to, numbered.
pub struct FightStates<'a> {
    pub all: States<'a, FightState>,
    is_in_front: Sides<Vec<bool>>,
}

/// The models that fight one turn.
pub struct Lineup {
    pub fighters: Sides<Vec<Fighter>>,
    /// The place of each in the fight state.
    pub living: Sides<Vec<usize>>,
    /// The Might that is paid for heroic actions.
    pub costs: Vec<Payment>,
}

impl Turn {
    pub fn new(stands: Sides<Chance>, no_losses: Sides<Chance>, might_spent: Sides<f64>) -> Self {
        let kills_any = Sides::from_fn(|side: Side| no_losses[side.enemy()].complement());
        Self { stands, no_losses, kills_any, might_spent }
    }
}

impl Lineup {
    /// Of the first turn, or of a later one that starts from a state.
    pub fn new(question: &Question, later: Option<&FightState>) -> Self {
        let state = later.cloned().unwrap_or_else(|| question.starting_points());
        let later = later.map(|state| question.in_a_later_turn(state));
        let fighters = later.as_ref().unwrap_or(question).fighters();
        let living = |all: &Vec<Points>| (0..all.len()).filter(|it| all[*it].wounds > 0).collect();
        let living: Sides<Vec<_>> = state.each_ref().map(living);
        let mut costs = Vec::new();
        for side in Side::BOTH {
            for (model, (place, fighter)) in living[side].iter().zip(&fighters[side]).enumerate() {
                let points = state[side][*place].might - fighter.might;
                costs.extend((points > 0).then_some(Payment { side, model, points }));
            }
        }
        Self { fighters, living, costs }
    }

    pub fn after_paying(&self, mut state: FightState, payments: &[Payment]) -> FightState {
        for &Payment { side, model, points } in payments {
            state[side][self.living[side][model]].might -= points;
        }
        state
    }
}

impl<'a> FightStates<'a> {
    pub fn new(question: &Question, budget: &'a Budget) -> Self {
        let in_front = |side| question.models(side).map(|it| !it.profile.is_support()).collect();
        let is_in_front: Sides<Vec<_>> = Sides::from_fn(in_front);
        let models: usize = is_in_front.iter().map(Vec::len).sum();
        let bytes = 2 * size_of::<FightState>() + size_of::<Points>() * models;
        Self { all: States::new(bytes, budget), is_in_front }
    }

    fn stands(&self, number: usize, side: Side) -> bool {
        let mut models = self.all[number][side].iter().zip(&self.is_in_front[side]);
        models.any(|(points, is_in_front)| points.wounds > 0 && *is_in_front)
    }

    fn has_no_losses(&self, number: usize, side: Side) -> bool {
        self.all[number][side].iter().all(|points| points.wounds > 0)
    }

    pub fn is_over(&self, number: usize) -> bool {
        !Side::BOTH.into_iter().all(|side| self.stands(number, side))
    }

    /// The value of ending the fight in this state.
    pub fn value(&self, number: usize, aim: Aim) -> Value {
        let stands = |side| f64::from(self.stands(number, side));
        let aims = Sides::from_fn(|side| match aim {
            Aim::Win => stands(side) - stands(side.enemy()),
            Aim::Kill => f64::from(!self.has_no_losses(number, side.enemy())),
            Aim::Survive => f64::from(self.has_no_losses(number, side)),
        });
        Value::new(aims, &self.all[number])
    }

    /// `spread` has the chance of each state.
    pub fn summary(&self, spread: &[f64], might_spent: Sides<f64>) -> Turn {
        let chances = |holds: fn(&Self, usize, Side) -> bool| {
            Sides::from_fn(|side| {
                let mut sums = [0.0; 2];
                for (number, chance) in spread.iter().enumerate() {
                    sums[usize::from(holds(self, number, side))] += chance;
                }
                Chance::exact(sums[1], sums[0])
            })
        };
        Turn::new(chances(Self::stands), chances(Self::has_no_losses), might_spent)
    }
}
