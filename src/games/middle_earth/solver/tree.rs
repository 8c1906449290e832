//! Best play in a game of dice and choices, by backward induction: list every state, then settle the
//! choices from the last back.

use std::hash::Hash;
use std::ops::Range;

use super::rules::{FightState, Points, Side, Sides};
use crate::budget::{Budget, Held, Overrun};
use crate::dice::{ROUNDING, States};

/// Its place in the list and the index, its value, and what a walk over the tree keeps for it.
const BYTES_A_STATE: usize = 165;

/// One transition from a state.
#[derive(Debug, Clone, Copy)]
pub struct Transition<To> {
    /// Whether it can be chosen in place of the transition before it, and has the same chance.
    pub is_alternative: bool,
    pub chance: f64,
    pub change: Change,
    pub to: To,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Change {
    /// The Might that each side spends.
    pub spent: Sides<u8>,
    pub event: Option<Event>,
}

/// Something that is only counted.
#[derive(Debug, Clone, Copy)]
pub enum Event {
    Hit,
    Wound,
    FriendHit,
    MountHit,
    /// The first strike is made at the target in this place.
    FirstStrikeAt(u8),
}

/// Why a game was not solved.
#[derive(Debug, Clone, Copy)]
pub enum Stop {
    /// The game has more states than were allowed. That is a count, so no answer depends on load.
    TooBig,
    Overrun(Overrun),
}

/// Every state that can follow from some starts, numbered, and the transitions from each.
pub struct Tree<'a, State> {
    pub states: States<'a, State>,
    transitions: Vec<Transition<u32>>,
    /// For each state, who chooses there and which of the transitions are its own.
    forks: Vec<(Side, Range<u32>)>,
    /// Each state comes before all that it leads to.
    order: Vec<u32>,
    held: Held<'a>,
}

/// Best play, for one set of values at the ends.
pub struct Play {
    pub values: Vec<Value>,
    is_taken: Vec<bool>,
}

/// How a game stands to end, on average: the things that each side plays for.
#[derive(Debug, Clone, Copy, Default)]
pub struct Value {
    aims: Sides<f64>,
    /// Good's living models less Evil's.
    models: f64,
    /// Good's Wounds less Evil's.
    wounds: f64,
    /// The Might that is yet to be spent.
    spent: Sides<f64>,
}

impl From<Overrun> for Stop {
    fn from(overrun: Overrun) -> Self {
        Self::Overrun(overrun)
    }
}

pub fn if_it_fits<T>(solved: Result<T, Stop>) -> Result<Option<T>, Overrun> {
    match solved {
        Ok(solved) => Ok(Some(solved)),
        Err(Stop::TooBig) => Ok(None),
        Err(Stop::Overrun(overrun)) => Err(overrun),
    }
}

impl Change {
    pub fn spending(side: Side, might: u8) -> Self {
        Self { spent: Sides::default().with(side, might), event: None }
    }
}

impl Value {
    /// Of an end at which the models have this much left.
    pub fn new(aims: Sides<f64>, left: &FightState) -> Self {
        let lead = |of: fn(&Points) -> u8| {
            let total = |side: &[Points]| side.iter().map(|it| f64::from(of(it))).sum::<f64>();
            total(&left.good) - total(&left.evil)
        };
        let (models, wounds) = (lead(|it| it.wounds.min(1)), lead(|it| it.wounds));
        Self { aims, models, wounds, spent: Sides::default() }
    }

    fn after_spending(mut self, might: Sides<u8>) -> Self {
        self.spent.good += f64::from(might.good);
        self.spent.evil += f64::from(might.evil);
        self
    }

    pub fn add(&mut self, other: Self, chance: f64) {
        self.aims.add(other.aims, chance);
        self.models += other.models * chance;
        self.wounds += other.wounds * chance;
        self.spent.add(other.spent, chance);
    }

    /// A side's own aim decides. Then come the enemy's aim, models, Wounds and its own Might.
    fn is_better_than(self, other: Self, side: Side) -> bool {
        let sign = if side == Side::Good { 1.0 } else { -1.0 };
        let ranked = |Self { aims, models, wounds, spent }: Self| {
            [aims[side], -aims[side.enemy()], sign * models, sign * wounds, -spent[side]]
        };
        let differ =
            |(one, other): &(f64, f64)| (one - other).abs() > ROUNDING * one.abs().max(1.0);
        let mut pairs = ranked(self).into_iter().zip(ranked(other));
        pairs.find(differ).is_some_and(|(one, other)| one > other)
    }
}

impl<To> Transition<To> {
    /// A result of the dice that leaves these choices. Of equal ones, the first is taken.
    pub fn among(
        chance: f64,
        choices: impl IntoIterator<Item = (Change, To)>,
    ) -> impl Iterator<Item = Self> {
        let each = choices.into_iter().enumerate();
        each.map(move |(at, (change, to))| Self { is_alternative: at > 0, chance, change, to })
    }

    /// A result that leaves no choice.
    pub fn only(chance: f64, to: To) -> Self {
        Self { is_alternative: false, chance, change: Change::default(), to }
    }
}

impl<'a, State: Hash + Eq> Tree<'a, State> {
    pub fn new(budget: &'a Budget) -> Self {
        let (transitions, forks, order) = Default::default();
        let states = States::new(BYTES_A_STATE, budget);
        Self { states, transitions, forks, order, held: budget.holding_nothing() }
    }

    /// How many states have had their transitions listed.
    pub fn explored(&self) -> usize {
        self.forks.len()
    }

    /// The states from this number on that lead nowhere.
    pub fn ends(&self, first: usize) -> impl Iterator<Item = usize> {
        (first..self.forks.len()).filter(|state| self.forks[*state].1.is_empty())
    }

    /// Lists all that can follow the states numbered so far, until there are `most`. `expand` fills
    /// in a state's transitions, and says who chooses among them.
    pub fn explore<Expand>(&mut self, most: usize, mut expand: Expand) -> Result<(), Stop>
    where
        Expand: FnMut(&State, &mut Vec<Transition<State>>, &mut Held) -> Result<Side, Overrun>,
    {
        let mut found = Vec::new();
        while let Some(state) = self.states.visit() {
            if self.states.count() > most {
                return Err(Stop::TooBig);
            }
            let chooser = expand(&self.states[state], &mut found, &mut self.held)?;
            self.held.reserve(&mut self.transitions, found.len())?;
            let first = self.transitions.len() as u32;
            for Transition { is_alternative, chance, change, to } in found.drain(..) {
                let to = self.states.number(to)? as u32;
                self.transitions.push(Transition { is_alternative, chance, change, to });
            }
            self.forks.push((chooser, first..self.transitions.len() as u32));
        }
        self.put_in_order();
        Ok(())
    }

    fn transitions_of(&self, state: usize) -> Range<usize> {
        let transitions = &self.forks[state].1;
        transitions.start as usize..transitions.end as usize
    }

    /// Kahn's algorithm: a state is listed once every transition into it has been.
    fn put_in_order(&mut self) {
        let mut incoming = vec![0_u32; self.states.count()];
        self.transitions.iter().for_each(|next| incoming[next.to as usize] += 1);
        self.order =
            (0..self.states.count() as u32).filter(|it| incoming[*it as usize] == 0).collect();
        for listed in 0..self.states.count() {
            for next in &self.transitions[self.transitions_of(self.order[listed] as usize)] {
                incoming[next.to as usize] -= 1;
                if incoming[next.to as usize] == 0 {
                    self.order.push(next.to);
                }
            }
        }
    }

    /// `end` gives the value of each state that leads nowhere, by its number.
    pub fn play(&self, mut end: impl FnMut(usize) -> Value) -> Play {
        let mut values = vec![Value::default(); self.states.count()];
        let mut is_taken = vec![false; self.transitions.len()];
        for state in self.order.iter().rev().map(|state| *state as usize) {
            let (chooser, transitions) = (self.forks[state].0, self.transitions_of(state));
            let mut value = if transitions.is_empty() { end(state) } else { Value::default() };
            let mut first = transitions.start;
            for choice in self.transitions[transitions].chunk_by(|_, next| next.is_alternative) {
                let value_of = |next: &Transition<u32>| {
                    values[next.to as usize].after_spending(next.change.spent)
                };
                let (mut best, mut its_value) = (0, value_of(&choice[0]));
                for (place, other) in choice.iter().map(value_of).enumerate().skip(1) {
                    if other.is_better_than(its_value, chooser) {
                        (best, its_value) = (place, other);
                    }
                }
                value.add(its_value, choice[0].chance);
                is_taken[first + best] = true;
                first += choice.len();
            }
            values[state] = value;
        }
        Play { values, is_taken }
    }

    /// The transitions from a state that best play takes.
    fn taken(&self, play: &Play, state: usize) -> impl Iterator<Item = Transition<u32>> {
        self.transitions_of(state).filter(|it| play.is_taken[*it]).map(|it| self.transitions[it])
    }

    /// Carries the chance of each start along the transitions that are taken, and shows `visit`
    /// each of them. Gives the chance of each end that is reached.
    pub fn follow(
        &self,
        play: &Play,
        starts: &[(usize, f64)],
        mut visit: impl FnMut(&State, Change, f64),
    ) -> Vec<(usize, f64)> {
        let (mut reached, mut ends) = (vec![0.0; self.states.count()], Vec::new());
        starts.iter().for_each(|(start, chance)| reached[*start] += chance);
        for state in self.order.iter().map(|state| *state as usize) {
            let chance = reached[state];
            if chance > 0.0 {
                ends.extend(self.transitions_of(state).is_empty().then_some((state, chance)));
                for next in self.taken(play, state) {
                    reached[next.to as usize] += chance * next.chance;
                    visit(&self.states[state], next.change, chance * next.chance);
                }
            }
        }
        ends
    }
}
