//! Best play in a game of dice and choices, by backward induction: list every state, then settle the
//! choices from the last back.

use std::hash::Hash;
use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::worth::Worth;
use crate::budget::{Budget, Held, Overrun};
use crate::games::middle_earth::rules::{Side, Sides};

/// The budget is polled, and asked for room, once for this many states.
const BATCH: usize = 16;
/// Its place in the list and the index, its worth, and what a walk over the tree keeps for it.
const BYTES_A_STATE: usize = 165;

/// One way on from a state.
#[derive(Debug, Clone, Copy)]
pub struct Way<To> {
    /// It can be chosen in place of the way before it, and has the same chance.
    pub is_alternative: bool,
    pub chance: f64,
    pub change: Change,
    pub to: To,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Change {
    /// Might.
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
    /// It has more states than were allowed. That is a count, so no answer depends on load.
    TooBig,
    Overrun(Overrun),
}

/// Every state that can follow from some starts, numbered, and the ways on from each.
pub struct Tree<'a, State> {
    states: IndexSet<State, FxBuildHasher>,
    ways: Vec<Way<u32>>,
    /// For each state, who chooses there and which of the ways are its own.
    forks: Vec<(Side, Range<u32>)>,
    /// Each state comes before all that it leads to.
    order: Vec<u32>,
    held: Held<'a>,
}

/// Best play, for one set of worths at the ends.
pub struct Play {
    pub worths: Vec<Worth>,
    is_taken: Vec<bool>,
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

impl<To> Way<To> {
    /// A result of the dice that leaves these choices. Of equal ones, the first is taken.
    pub fn among(
        chance: f64,
        choices: impl IntoIterator<Item = (Change, To)>,
    ) -> impl Iterator<Item = Self> {
        let each = choices.into_iter().enumerate();
        each.map(move |(place, (change, to))| Self {
            is_alternative: place > 0,
            chance,
            change,
            to,
        })
    }

    /// A result that leaves no choice.
    pub fn only(chance: f64, to: To) -> Self {
        Self { is_alternative: false, chance, change: Change::default(), to }
    }
}

impl<'a, State: Hash + Eq> Tree<'a, State> {
    pub fn new(budget: &'a Budget) -> Self {
        let (states, ways, forks, order) = Default::default();
        Self { states, ways, forks, order, held: budget.holding_nothing() }
    }

    pub fn number(&mut self, state: State) -> usize {
        self.states.insert_full(state).0
    }

    pub fn size(&self) -> usize {
        self.states.len()
    }

    /// How many states have had their ways listed.
    pub fn explored(&self) -> usize {
        self.forks.len()
    }

    pub fn state(&self, number: usize) -> &State {
        &self.states[number]
    }

    /// The states from this number on that lead nowhere.
    pub fn ends(&self, first: usize) -> impl Iterator<Item = usize> {
        (first..self.forks.len()).filter(|state| self.forks[*state].1.is_empty())
    }

    /// Lists all that can follow the states numbered so far, until there are `most`. `ways` fills
    /// in a state's ways on, and says who chooses among them.
    pub fn explore(
        &mut self,
        most: usize,
        mut ways: impl FnMut(&State, &mut Vec<Way<State>>, &mut Held) -> Result<Side, Overrun>,
    ) -> Result<(), Stop> {
        let mut found = Vec::new();
        while let Some(state) = self.states.get_index(self.forks.len()) {
            if self.states.len() > most {
                return Err(Stop::TooBig);
            } else if self.forks.len().is_multiple_of(BATCH) {
                self.held.grow::<u8>(BATCH * BYTES_A_STATE)?;
            }
            let chooser = ways(state, &mut found, &mut self.held)?;
            self.held.reserve(&mut self.ways, found.len())?;
            let first = self.ways.len() as u32;
            for Way { is_alternative, chance, change, to } in found.drain(..) {
                let to = self.number(to) as u32;
                self.ways.push(Way { is_alternative, chance, change, to });
            }
            self.forks.push((chooser, first..self.ways.len() as u32));
        }
        self.put_in_order();
        Ok(())
    }

    fn ways_of(&self, state: usize) -> Range<usize> {
        let ways = &self.forks[state].1;
        ways.start as usize..ways.end as usize
    }

    /// Kahn's algorithm: a state is listed once every way into it has been.
    fn put_in_order(&mut self) {
        let mut ways_in = vec![0_u32; self.size()];
        self.ways.iter().for_each(|way| ways_in[way.to as usize] += 1);
        self.order = (0..self.size() as u32).filter(|it| ways_in[*it as usize] == 0).collect();
        for listed in 0..self.size() {
            for way in &self.ways[self.ways_of(self.order[listed] as usize)] {
                ways_in[way.to as usize] -= 1;
                if ways_in[way.to as usize] == 0 {
                    self.order.push(way.to);
                }
            }
        }
    }

    /// `end` gives the worth of each state that leads nowhere, by its number.
    pub fn play(&self, mut end: impl FnMut(usize) -> Worth) -> Play {
        let mut worths = vec![Worth::default(); self.size()];
        let mut is_taken = vec![false; self.ways.len()];
        for state in self.order.iter().rev().map(|state| *state as usize) {
            let (chooser, ways) = (self.forks[state].0, self.ways_of(state));
            let mut worth = if ways.is_empty() { end(state) } else { Worth::default() };
            let mut first = ways.start;
            for choice in self.ways[ways].chunk_by(|_, next| next.is_alternative) {
                let worth_of =
                    |way: &Way<u32>| worths[way.to as usize].after_spending(way.change.spent);
                let (mut best, mut its_worth) = (0, worth_of(&choice[0]));
                for (place, other) in choice.iter().map(worth_of).enumerate().skip(1) {
                    if other.is_better_than(its_worth, chooser) {
                        (best, its_worth) = (place, other);
                    }
                }
                worth.add(its_worth, choice[0].chance);
                is_taken[first + best] = true;
                first += choice.len();
            }
            worths[state] = worth;
        }
        Play { worths, is_taken }
    }

    /// The ways on from a state that best play takes.
    fn taken(&self, play: &Play, state: usize) -> impl Iterator<Item = Way<u32>> {
        self.ways_of(state).filter(|way| play.is_taken[*way]).map(|way| self.ways[way])
    }

    /// Carries the chance of each start along the ways that are taken, and shows `visit` each of
    /// them. It gives the chance of each end that is reached.
    pub fn follow(
        &self,
        play: &Play,
        starts: &[(usize, f64)],
        mut visit: impl FnMut(&State, Change, f64),
    ) -> Vec<(usize, f64)> {
        let (mut reached, mut ends) = (vec![0.0; self.size()], Vec::new());
        starts.iter().for_each(|(start, chance)| reached[*start] += chance);
        for state in self.order.iter().map(|state| *state as usize) {
            let chance = reached[state];
            if chance > 0.0 {
                ends.extend(self.ways_of(state).is_empty().then_some((state, chance)));
                for way in self.taken(play, state) {
                    reached[way.to as usize] += chance * way.chance;
                    visit(&self.states[state], way.change, chance * way.chance);
                }
            }
        }
        ends
    }
}
