//! Absorbing Markov chains: where a walk ends, and what it costs on the way.
//!
//! States are found as they are reached. Each set of states that lead to one another is solved
//! by elimination, after all that it leads to. Nothing is subtracted, so a state that is almost
//! never left loses no digits.
//!
//! Two players may choose among a state's moves. A set is then solved again and again, until no
//! choice in it can be bettered. This is strategy iteration.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Held, Overrun};

/// A chance must be better by this share of itself, so that rounding changes no choice.
const LEAST_GAIN: f64 = 1e-11;
/// Both players revise at once this many times, which is quickest, and then one at a time, which
/// is sure to end where their aims are opposite.
const JOINT_REVISIONS: usize = 8;
const MOST_REVISIONS: usize = 200;

#[derive(Debug, Clone, Copy)]
pub(crate) enum To<State> {
    State(State),
    /// The caller numbers its endings, from 0.
    End(usize),
}

/// One step from a state. The chances sum to 1, and none is impossible.
pub(crate) struct Moves<State> {
    pub cost: f64,
    pub to: Vec<(To<State>, f64)>,
    pub choice: Option<Choice>,
}

/// Player 0 seeks ending 0, and player 1 ending 1. Of equal options, the first is taken.
pub(crate) struct Choice {
    pub player: usize,
    /// The part of the moves that each leads to.
    pub options: Vec<Range<usize>>,
}

#[derive(Debug, Clone)]
pub(crate) struct Absorption {
    /// The mean cost. It is infinite if the walk may never end.
    pub cost: f64,
    /// Every ending that is possible, even if its chance has underflowed.
    pub ends: Vec<(usize, f64)>,
    /// The chance that it never ends.
    pub endless: f64,
    /// The option that is best, where there is a choice.
    pub taken: usize,
}

pub(crate) struct Chain<'a, State> {
    ids: FxHashMap<State, usize>,
    statuses: Vec<Status>,
    /// For each ending, its column in the set that is being solved.
    columns: Vec<Option<usize>>,
    budget: &'a Budget,
    held: Held<'a>,
}

enum Status {
    /// Its place among the open states.
    Open(usize),
    Solved(Absorption),
}

/// A state that has been reached and not yet solved.
struct Open<State> {
    id: usize,
    cost: f64,
    unvisited: std::vec::IntoIter<(To<State>, f64)>,
    visited: Vec<(To<usize>, f64)>,
    /// The earliest open state that it is known to lead to.
    earliest: usize,
    choice: Option<Choice>,
    taken: usize,
}

impl<State> Moves<State> {
    pub fn new(cost: f64, to: Vec<(To<State>, f64)>) -> Self {
        Self { cost, to, choice: None }
    }
}

impl<State> Open<State> {
    fn option(&self, option: usize) -> &[(To<usize>, f64)] {
        self.choice.as_ref().map_or(&self.visited, |it| &self.visited[it.options[option].clone()])
    }
}

impl<'a, State: Copy + Eq + Hash> Chain<'a, State> {
    pub fn new(budget: &'a Budget) -> Self {
        let (ids, held) = (FxHashMap::default(), budget.holding_nothing());
        Self { ids, statuses: Vec::new(), columns: Vec::new(), budget, held }
    }

    pub fn states(&self) -> usize {
        self.statuses.len()
    }

    /// Solves `start` and all that it leads to, by Tarjan's search. What is solved is kept for
    /// later calls.
    pub fn absorption(
        &mut self,
        start: State,
        mut moves: impl FnMut(State) -> Result<Moves<State>, Overrun>,
    ) -> Result<&Absorption, Overrun> {
        let (mut open, mut path) = (Vec::<Open<State>>::new(), Vec::new());
        let mut reached = Some(start).filter(|start| !self.ids.contains_key(start));
        loop {
            if let Some(state) = reached.take() {
                let Moves { cost, to, choice } = moves(state)?;
                self.held.grow::<(State, Status, Open<State>)>(2)?;
                self.held.grow::<(To<State>, To<usize>, f64, f64)>(to.len())?;
                let (id, earliest, visited) =
                    (self.states(), open.len(), Vec::with_capacity(to.len()));
                self.ids.insert(state, id);
                self.statuses.push(Status::Open(earliest));
                path.push(earliest);
                let unvisited = to.into_iter();
                open.push(Open { id, cost, unvisited, visited, earliest, choice, taken: 0 });
            }
            let Some(&place) = path.last() else { break };
            let state = &mut open[place];
            match state.unvisited.next() {
                Some((To::End(end), chance)) => state.visited.push((To::End(end), chance)),
                Some((To::State(next), chance)) => {
                    let id = self.ids.get(&next).copied();
                    match id.map(|id| &self.statuses[id]) {
                        Some(Status::Open(other)) => state.earliest = state.earliest.min(*other),
                        Some(Status::Solved(_)) => {}
                        None => reached = Some(next),
                    }
                    state.visited.push((To::State(id.unwrap_or(self.statuses.len())), chance));
                }
                None => {
                    let earliest = state.earliest;
                    path.pop();
                    match path.last() {
                        Some(&parent) if earliest < place => {
                            open[parent].earliest = open[parent].earliest.min(earliest);
                        }
                        _ => {
                            self.play(&mut open[place..], place)?;
                            open.truncate(place);
                        }
                    }
                }
            }
        }
        Ok(self.known(start).expect("the search ends only when every state is solved"))
    }

    /// The absorption of a state that has been reached.
    pub fn known(&self, state: State) -> Option<&Absorption> {
        self.solved(*self.ids.get(&state)?)
    }

    /// `set` leads only to itself and to solved states. Its first place is `offset`.
    fn play(&mut self, set: &mut [Open<State>], offset: usize) -> Result<(), Overrun> {
        for revision in 1.. {
            self.solve(set, offset)?;
            let mut revise = |player| self.revise(set, player);
            let is_revised = match revision {
                ..JOINT_REVISIONS => revise(1) | revise(0),
                JOINT_REVISIONS..MOST_REVISIONS => revise(1) || revise(0),
                _ => false,
            };
            if !is_revised {
                break;
            }
            for (place, state) in (offset..).zip(&*set) {
                let solved = std::mem::replace(&mut self.statuses[state.id], Status::Open(place));
                if let Status::Solved(absorption) = solved {
                    self.held.release::<(usize, f64)>(absorption.ends.len());
                }
            }
        }
        let moves = set.iter().map(|state| state.visited.len()).sum();
        self.held.release::<(To<State>, To<usize>, f64, f64)>(moves);
        Ok(())
    }

    /// Takes the best option for `player` everywhere, as things stand, and says if any was new.
    /// Where its own chance is the same, it lowers the other's.
    fn revise(&self, set: &mut [Open<State>], player: usize) -> bool {
        let mut is_revised = false;
        for state in set {
            let Some(choice) = state.choice.as_ref().filter(|it| it.player == player) else {
                continue;
            };
            let (mut best, mut most) = (state.taken, self.worth(state.option(state.taken)));
            for option in (0..choice.options.len()).filter(|it| *it != state.taken) {
                let worth = self.worth(state.option(option));
                let beats = |one: f64, other: f64| one > other * (1.0 + LEAST_GAIN);
                let (own, other) = (player, 1 - player);
                if beats(worth[own], most[own])
                    || (!beats(most[own], worth[own]) && beats(most[other], worth[other]))
                {
                    (best, most) = (option, worth);
                }
            }
            is_revised |= std::mem::replace(&mut state.taken, best) != best;
        }
        is_revised
    }

    /// The chances of endings 0 and 1.
    fn worth(&self, moves: &[(To<usize>, f64)]) -> [f64; 2] {
        let mut worth = [0.0; 2];
        for &(to, chance) in moves {
            let ends = match to {
                To::End(end) => &[(end, 1.0)][..],
                To::State(id) => self.solved(id).map_or(&[][..], |absorption| &absorption.ends),
            };
            ends.iter()
                .filter(|(end, _)| *end < 2)
                .for_each(|(end, it)| worth[*end] += chance * it);
        }
        worth
    }

    fn solved(&self, id: usize) -> Option<&Absorption> {
        if let Status::Solved(absorption) = &self.statuses[id] { Some(absorption) } else { None }
    }

    fn solve(&mut self, set: &[Open<State>], offset: usize) -> Result<(), Overrun> {
        let (ends, can_leave) = self.number_ends(set);
        // A row holds the set's own states, its endings, the endless chance and the cost.
        let (size, width) = (set.len(), set.len() + ends.len() + 2);
        let _matrix = self.budget.hold::<f64>(size * width)?;
        let mut rows = vec![0.0; size * width];
        for (state, row) in set.iter().zip(rows.chunks_mut(width)) {
            self.fill(row, state, size, offset);
        }
        ends.iter().for_each(|end| self.columns[*end] = None);
        if can_leave {
            eliminate(&mut rows, size, width, self.budget)?;
        }
        self.held.grow::<(usize, f64)>(size * ends.len())?;
        for (state, row) in set.iter().zip(rows.chunks(width)) {
            let ends = ends.iter().copied().zip(row[size..].iter().copied()).collect();
            let (cost, endless) =
                if can_leave { (row[width - 1], row[width - 2]) } else { (f64::INFINITY, 1.0) };
            let absorption = Absorption { cost, ends, endless, taken: state.taken };
            self.statuses[state.id] = Status::Solved(absorption);
        }
        Ok(())
    }

    /// The endings that `set` can reach, each given a column, and whether it can be left at all.
    fn number_ends(&mut self, set: &[Open<State>]) -> (Vec<usize>, bool) {
        let (mut ends, mut can_leave) = (Vec::new(), false);
        let mut number = |end: usize| {
            if self.columns.len() <= end {
                self.columns.resize(end + 1, None);
            }
            self.columns[end].get_or_insert_with(|| {
                ends.push(end);
                ends.len() - 1
            });
        };
        for (to, _) in set.iter().flat_map(|state| state.option(state.taken)) {
            match *to {
                To::End(end) => number(end),
                To::State(id) => match &self.statuses[id] {
                    Status::Solved(absorption) => {
                        absorption.ends.iter().for_each(|(end, _)| number(*end))
                    }
                    Status::Open(_) => continue,
                },
            }
            can_leave = true;
        }
        (ends, can_leave)
    }

    fn fill(&self, row: &mut [f64], state: &Open<State>, size: usize, offset: usize) {
        let column = |end: usize| size + self.columns[end].unwrap_or_default();
        let (endless, cost) = (row.len() - 2, row.len() - 1);
        row[cost] = state.cost;
        for &(to, chance) in state.option(state.taken) {
            match to {
                To::End(end) => row[column(end)] += chance,
                To::State(id) => match &self.statuses[id] {
                    Status::Open(place) => row[place - offset] += chance,
                    Status::Solved(absorption) => {
                        let Absorption { ends, cost: later, .. } = absorption;
                        ends.iter().for_each(|(end, it)| row[column(*end)] += chance * it);
                        row[endless] += chance * absorption.endless;
                        row[cost] += if later.is_finite() { chance * later } else { *later };
                    }
                },
            }
        }
    }
}

/// Grassmann, Taksar and Heyman's elimination: the chance of leaving a state is the sum of its
/// ways out, and never one less the chance of staying.
fn eliminate(rows: &mut [f64], size: usize, width: usize, budget: &Budget) -> Result<(), Overrun> {
    let add = |row: &mut [f64], weight: f64, other: &[f64]| {
        if weight > 0.0 {
            row.iter_mut().zip(other).for_each(|(total, value)| *total += weight * value);
        }
    };
    for state in 0..size {
        if state % 16 == 15 {
            budget.poll()?;
        }
        let (pivot, later) = rows[state * width..].split_at_mut(width);
        let leaves = pivot[state + 1..width - 1].iter().sum::<f64>().max(f64::MIN_POSITIVE);
        pivot[state + 1..].iter_mut().for_each(|value| *value /= leaves);
        for row in later.chunks_mut(width) {
            let weight = row[state];
            add(&mut row[state + 1..], weight, &pivot[state + 1..]);
        }
    }
    for state in (0..size).rev() {
        if state % 16 == 15 {
            budget.poll()?;
        }
        let (row, later) = rows[state * width..].split_at_mut(width);
        for (other, solved) in (state + 1..).zip(later.chunks(width)) {
            let weight = row[other];
            add(&mut row[size..], weight, &solved[size..]);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A fair walk between 0 and 10, which is stuck for ever at `trap`.
    fn walk(from: u32, trap: u32) -> Absorption {
        let to = |at| if at % 10 == 0 { To::End(at as usize / 10) } else { To::State(at) };
        let moves = |at: u32| {
            let next = if at == trap { [at, at] } else { [at - 1, at + 1] };
            Ok(Moves::new(1.0, next.map(|at| (to(at), 0.5)).to_vec()))
        };
        Chain::new(&Budget::default()).absorption(from, moves).unwrap().clone()
    }

    #[test]
    fn a_gambler_is_ruined_as_the_formula_says() {
        let absorption = walk(3, 0);
        let wins = absorption.ends.iter().find(|(end, _)| *end == 1).unwrap().1;
        assert!(
            (wins - 0.3).abs() < 1e-14 && (absorption.cost - 21.0).abs() < 1e-12,
            "{absorption:?}"
        );
        assert_eq!(absorption.endless, 0.0);
    }

    #[test]
    fn a_trap_makes_the_cost_endless_and_hides_what_lies_beyond_it() {
        let absorption = walk(3, 4);
        assert!(
            absorption.cost.is_infinite() && (absorption.endless - 0.75).abs() < 1e-14,
            "{absorption:?}"
        );
        assert_eq!(absorption.ends.len(), 1);
    }
}
