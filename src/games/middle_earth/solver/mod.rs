//! Targets, wound rolls, Fate and Might, played as well as can be by both sides. Strikes and shots
//! share it.
//!
//! [`assault`] says who can roll at whom, [`state`] what can follow each die, [`tree`] which choice
//! is best there, and [`Strikes`] what that comes to. `docs/solvers.md` works through an example.

mod assault;
mod exchange;
mod state;
mod tree;

pub use assault::{Assault, Blow, Die, Purpose, Striker, Target};
pub use exchange::{Exchange, Order};
pub use tree::{Change, Play, Stop, Transition, Tree, Value, if_it_fits};

use self::exchange::Lists;
use self::state::{Scene, State};
use self::tree::Event;
use super::rules;
use super::rules::{FightState, Side, Sides};
use crate::budget::{Budget, Overrun};
use std::collections::BTreeMap;

/// Beside 1 for a kill, in ranking alternatives: only enough to decide between equal kills.
pub const VALUE_OF_A_WOUND: f64 = 1e-6;
/// The most states in which targets are chosen. They take about 100 MB.
const LARGEST_CHOICE: usize = 500_000;

/// Each exchange may have any number of starts.
pub struct Strikes<'a> {
    pub exchanges: Vec<Exchange>,
    pub tree: Tree<'a, State>,
    lists: Lists,
}

/// Where the strikes of an exchange can end.
pub struct End {
    pub exchange: usize,
    /// In the order that they were given at the start.
    pub left: FightState,
}

impl<'a> Strikes<'a> {
    pub fn new(exchanges: Vec<Exchange>, budget: &'a Budget) -> Self {
        Self { exchanges, tree: Tree::new(budget), lists: Lists::default() }
    }

    /// The number of the state before the first strike. Each side's `points` start with the
    /// assault's own models, in its order.
    pub fn start(&mut self, exchange: usize, points: &FightState) -> Result<usize, Overrun> {
        let played = &self.exchanges[exchange];
        let [strikers, victims] = [played.winner, played.winner.enemy()]
            .map(|side| self.lists.add(played.counters(side, &points[side])));
        let start = State { exchange: exchange as u32, strikers, victims, ..State::default() };
        self.tree.states.number(start)
    }

    /// Lists all that can follow the starts so far, unless that is more than `most` states.
    pub fn explore(&mut self, most: usize) -> Result<(), Stop> {
        let Self { exchanges, tree, lists } = self;
        tree.explore(most, |&now, found, held| {
            if lists.new_bytes > 4096 {
                held.grow::<u8>(std::mem::take(&mut lists.new_bytes))?;
            }
            Ok(Scene { exchange: &exchanges[now.exchange as usize], lists, now }.expand(found))
        })
    }

    pub fn end(&self, number: usize) -> End {
        let State { exchange, strikers, victims, .. } = self.tree.states[number];
        let winner = self.exchanges[exchange as usize].winner;
        let left = Sides::from_fn(|side| {
            let list = self.lists.get(if side == winner { strikers } else { victims });
            list.iter().map(|model| model.points).collect()
        });
        End { exchange: exchange as usize, left }
    }
}

/// Chances and means, each multiplied by the chance that the strikes happen at all.
#[derive(Debug, Clone, Default)]
pub struct Harm {
    /// The chance of slaying each number of models, not counting supports.
    pub slain: Vec<f64>,
    /// For each model that can be struck, by its place on its side: the chance that it lives, and
    /// that it dies.
    pub by_death: BTreeMap<usize, [f64; 2]>,
    /// The chance of taking no Wound off, and of taking at least one.
    pub by_hurt: [f64; 2],
    /// The chance that each model is the first to be struck.
    pub struck_first: BTreeMap<usize, f64>,
    /// Shots that reach a target.
    pub hits: f64,
    pub friends_hit: f64,
    pub mounts_hit: f64,
    /// Wounding rolls, before Fate.
    pub wounds: f64,
    pub strikers_might: f64,
    pub victims_might: f64,
}

impl Harm {
    /// Adds assaults that differ only in Might, each with its chance. They are played for the most
    /// models slain or, if `seeks_any_kill`, for the chance of one.
    pub fn add(
        &mut self,
        assaults: &[(Assault, f64)],
        order: Order,
        seeks_any_kill: bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let exchange = Exchange::new(assaults[0].0.clone(), Side::Good, order, None);
        let mut strikes = Strikes::new(vec![exchange], budget);
        let mut starts = Vec::new();
        for (assault, chance) in assaults {
            starts.push((strikes.start(0, &assault.points())?, *chance));
        }
        strikes.explore(if order == Order::Chosen { LARGEST_CHOICE } else { usize::MAX })?;
        let play = strikes.tree.play(|end| {
            let left = strikes.end(end).left;
            let is_won = seeks_any_kill && left.evil.iter().any(|it| it.wounds == 0);
            Value::new(Sides { good: is_won.into(), evil: 0.0 }, &left)
        });
        budget.poll()?;
        self.follow(&strikes, &play, &starts);
        Ok(())
    }

    /// Adds what `play` does from these starts, whose targets are all unharmed.
    pub fn follow(&mut self, strikes: &Strikes, play: &Play, starts: &[(usize, f64)]) {
        let ends = strikes.tree.follow(play, starts, |now, change, chance| {
            let Exchange { assault, winner, .. } = &strikes.exchanges[now.exchange as usize];
            self.strikers_might += chance * f64::from(change.spent[*winner]);
            self.victims_might += chance * f64::from(change.spent[winner.enemy()]);
            *match change.event {
                Some(Event::Hit) => &mut self.hits,
                Some(Event::Wound) => &mut self.wounds,
                Some(Event::FriendHit) => &mut self.friends_hit,
                Some(Event::MountHit) => &mut self.mounts_hit,
                Some(Event::FirstStrikeAt(place)) => {
                    self.struck_first.entry(assault.targets[usize::from(place)].model).or_default()
                }
                None => return,
            } += chance;
        });
        for (end, chance) in ends {
            let End { exchange, left } = strikes.end(end);
            let Exchange { assault, winner, .. } = &strikes.exchanges[exchange];
            let (mut slain, mut is_hurt) = (0, false);
            for (target, left) in assault.targets.iter().zip(&left[winner.enemy()]) {
                let is_dead = left.wounds == 0;
                self.by_death.entry(target.model).or_default()[usize::from(is_dead)] += chance;
                slain += usize::from(is_dead && !target.is_support);
                is_hurt |= left.wounds < target.wounds;
            }
            self.slain.resize(self.slain.len().max(slain + 1), 0.0);
            self.slain[slain] += chance;
            self.by_hurt[usize::from(is_hurt)] += chance;
        }
    }
}
