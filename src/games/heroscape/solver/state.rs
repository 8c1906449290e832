//! How things stand between two attacks.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::games::heroscape::rules::{MOST_FIGURES, Unit};

/// A unit's living figures, and what it has used up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct UnitState {
    pub alive: u16,
    /// By figure. Between attackers they are in falling order, so the first is the next target.
    wounds: [u8; MOST_FIGURES as usize],
    /// Counted only as far as a power cares.
    pub kills: u8,
    /// The unit has used its power that works once a game.
    pub has_spent: bool,
    /// For each of its powers that ignore so many hits, how many it has ignored.
    pub soaked: [u8; 4],
}

/// How far a turn has gone. A counter that no power reads stays at 0, so that states merge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Progress {
    pub volley: u8,
    pub has_begun: bool,
    /// The one that is attacking included.
    pub attackers_left: u16,
    /// The attacking figure's place in its unit.
    pub attacker: u8,
    /// The attacking figure has made an attack already.
    pub is_attacking: bool,
    pub shot: u8,
    pub pool_spent: u8,
    /// The target's place in its unit. Figures before it may not be attacked again.
    pub target: u8,
    pub extra_dice: u8,
    /// For the attacking figure alone.
    pub fewer_dice: u8,
    pub is_sweeping: bool,
    pub earlier_attacks: u8,
    pub earlier_wounds: u8,
    pub cover: Cover,
    pub has_vanished: bool,
    pub has_killed: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Cover {
    #[default]
    Untried,
    Failed,
    Hidden,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub attacker: UnitState,
    pub defender: UnitState,
    pub turn: Progress,
}

/// One way that an attack can go.
#[derive(Debug, Clone, Copy, Default)]
pub struct Branch {
    pub state: State,
    pub chance: f64,
    /// Not capped at life.
    pub wounds: u32,
    pub wounds_back: u32,
    pub is_volley_over: bool,
    pub is_turn_over: bool,
    pub(super) events: Events,
}

/// The events so far in the attack that is being made.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Events {
    pub wounded: bool,
    pub slew: bool,
    pub goes_on: bool,
    /// Kills that healing has yet to count.
    pub kills: u8,
    pub has_fallen: bool,
    /// The attack, or the roll that is being repeated, goes no further.
    pub is_stopped: bool,
}

impl UnitState {
    pub fn new(unit: &Unit) -> Self {
        let mut own = Self::default();
        own.reset(unit);
        own
    }

    pub fn reset(&mut self, unit: &Unit) {
        self.alive = unit.figures as u16;
        self.wounds = [0; _];
        self.wounds[0] = unit.wounds as u8;
    }

    pub fn wounds(&self, figure: u8) -> u32 {
        self.wounds.get(usize::from(figure)).map_or(0, |wounds| u32::from(*wounds))
    }

    /// Of all its living figures together.
    pub fn life_left(&self, life: u32) -> u32 {
        u32::from(self.alive) * life - self.wounds.iter().map(|it| u32::from(*it)).sum::<u32>()
    }

    /// Says whether the figure died. The figures after it move up a place.
    pub fn wound(&mut self, figure: u8, wounds: u32, life: u32) -> bool {
        let total = self.wounds(figure) + wounds;
        let rest = &mut self.wounds[usize::from(figure)..];
        if total < life {
            rest[0] = total as u8;
        } else {
            rest[0] = 0;
            rest.rotate_left(1);
            self.alive -= 1;
        }
        total >= life
    }

    pub fn heal(&mut self, figure: u8, wounds: u32) {
        if let Some(own) = self.wounds.get_mut(usize::from(figure)) {
            *own = own.saturating_sub(wounds as u8);
        }
    }

    pub fn revive(&mut self, unit: &Unit) {
        self.alive += u16::from(u32::from(self.alive) < unit.figures);
    }

    pub fn destroy(&mut self) {
        (self.alive, self.wounds) = (0, [0; _]);
    }

    pub fn sort(&mut self) {
        if self.wounds[1..] != [0; MOST_FIGURES as usize - 1] {
            self.wounds.sort_unstable_by_key(|wounds| Reverse(*wounds));
        }
    }
}

impl State {
    pub fn new(attacker: UnitState, defender: UnitState) -> Self {
        Self { attacker, defender, turn: Progress::default() }
    }

    pub fn has_target(&self) -> bool {
        u16::from(self.turn.target) < self.defender.alive
    }

    /// The next attacker may strike any figure again.
    pub fn regroup(&mut self) {
        self.turn.target = 0;
        self.defender.sort();
    }
}

/// All the ways that the attack has gone so far.
#[derive(Debug, Default)]
pub(super) struct Branches(pub Vec<Branch>);

impl Branches {
    pub fn new(state: State) -> Self {
        Self(vec![Branch { state, chance: 1.0, ..Branch::default() }])
    }

    pub fn each(&mut self, change: impl FnMut(&mut Branch)) {
        self.0.iter_mut().for_each(change);
    }

    /// Splits each branch by the results that `roll` gives it. `None` leaves it as it is.
    pub fn split<T: Copy, Results: AsRef<[(T, f64)]>>(
        &mut self,
        roll: impl Fn(&Branch) -> Option<Results>,
        change: impl Fn(&mut Branch, T),
    ) {
        for place in 0..self.0.len() {
            let before = self.0[place];
            let Some(results) = roll(&before) else { continue };
            let possible = results.as_ref().iter().filter(|(_, chance)| *chance > 0.0);
            for (order, (result, chance)) in possible.enumerate() {
                let mut branch = Branch { chance: before.chance * chance, ..before };
                change(&mut branch, *result);
                if order == 0 { self.0[place] = branch } else { self.0.push(branch) }
            }
        }
    }

    pub fn maybe(
        &mut self,
        chance: f64,
        test: impl Fn(&Branch) -> bool,
        change: impl Fn(&mut Branch),
    ) {
        let results = |it: &Branch| test(it).then_some([(true, chance), (false, 1.0 - chance)]);
        self.split(results, |branch, happens| {
            if happens {
                change(branch)
            }
        });
    }

    /// Joins branches that are alike, so that rolls one after another do not multiply them.
    pub fn merge(&mut self) {
        if self.0.len() < 8 {
            return;
        }
        let mut places = FxHashMap::default();
        for branch in std::mem::take(&mut self.0) {
            let key = (branch.state, branch.events, branch.wounds, branch.wounds_back);
            let place = *places.entry(key).or_insert(self.0.len());
            match self.0.get_mut(place) {
                Some(same) => same.chance += branch.chance,
                None => self.0.push(branch),
            }
        }
    }
}
