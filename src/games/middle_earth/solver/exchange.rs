//! An assault as it is to be played: what its models have left, and which may strike or be struck.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::assault::Assault;
use super::rules::{Points, Side, Sides};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Chosen,
    /// Models strike and fall in the order of the assault.
    Fixed,
}

/// An assault, and how it is to be played.
pub struct Exchange {
    pub assault: Assault,
    pub winner: Side,
    pub(super) order: Order,
    /// Points that are left count in a later turn. If not, they are forgotten once they are no use.
    pub(super) carries_over: bool,
    /// For each striker, the first that has the same rolls.
    rolls_like: Vec<usize>,
    /// For each striker and each target, the first that it could change places with.
    pub(super) twins: Sides<Vec<usize>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Counters {
    pub points: Points,
    pub strikes: u8,
    pub has_reroll: bool,
    /// Its place among a striker's Strengths or a target's stances, once that has been rolled for.
    pub variant: Option<u8>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct List(u32);

/// Each side's counters, kept once and known by a number, so that a state is small for any side.
#[derive(Default)]
pub struct Lists {
    all: IndexSet<Box<[Counters]>, FxBuildHasher>,
    changes: FxHashMap<(List, u8, Counters), List>,
    /// The memory taken since this was last cleared.
    pub new_bytes: usize,
}

impl Lists {
    pub fn add(&mut self, models: Box<[Counters]>) -> List {
        let bytes = size_of_val(&*models) + 64;
        let (number, is_new) = self.all.insert_full(models);
        self.new_bytes += bytes * usize::from(is_new);
        List(number as u32)
    }

    pub fn get(&self, list: List) -> &[Counters] {
        &self.all[list.0 as usize]
    }

    /// The list with one model changed.
    pub fn with(&mut self, list: List, model: u8, change: impl FnOnce(&mut Counters)) -> List {
        let before = self.get(list)[usize::from(model)];
        let mut after = before;
        change(&mut after);
        if after == before {
            return list;
        } else if let Some(known) = self.changes.get(&(list, model, after)) {
            return *known;
        }
        let mut models: Box<[_]> = self.get(list).into();
        models[usize::from(model)] = after;
        let changed = self.add(models);
        self.changes.insert((list, model, after), changed);
        self.new_bytes += 48;
        changed
    }

    /// The list with each set of twins in order. `twins` gives the first of each model's set.
    pub fn sorted(&mut self, mut list: List, twins: &[usize]) -> List {
        for later in (0..twins.len()).filter(|it| twins[*it] != *it) {
            let in_order = (twins[later]..later).filter(|it| twins[*it] == twins[later]);
            let models = self.get(list);
            if in_order.clone().next_back().is_some_and(|last| models[last] <= models[later]) {
                continue;
            }
            for earlier in in_order {
                let [one, other] = [earlier, later].map(|it| self.get(list)[it]);
                if one > other {
                    list = self.with(list, earlier as u8, |it| *it = other);
                    list = self.with(list, later as u8, |it| *it = one);
                }
            }
        }
        list
    }
}

fn first_alike(count: usize, are_alike: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    (0..count).map(|one| (0..one).find(|other| are_alike(one, *other)).unwrap_or(one)).collect()
}

impl Exchange {
    /// `are_twins` is given if a later turn follows, and says whether two models of a side are alike
    /// in all ways.
    pub fn new(
        assault: Assault,
        winner: Side,
        order: Order,
        are_twins: Option<&dyn Fn(Side, usize, usize) -> bool>,
    ) -> Self {
        let Assault { strikers, targets } = &assault;
        let compared = |count: usize| if order == Order::Chosen { count } else { 0 };
        let carries_over = are_twins.is_some();
        let are_twins = are_twins.unwrap_or(&|_, _, _| true);
        let rolls_like = first_alike(compared(strikers.len()), |one, other| {
            strikers[one].rolls_like(&strikers[other])
        });
        let own = first_alike(rolls_like.len(), |one, other| {
            rolls_like[one] == rolls_like[other]
                && are_twins(winner, strikers[one].model, strikers[other].model)
        });
        let struck = first_alike(compared(targets.len()), |one, other| {
            let has_support = targets.get(one + 1).is_some_and(|it| it.is_support);
            assault.are_struck_alike(one, other)
                && !(carries_over && has_support)
                && are_twins(winner.enemy(), targets[one].model, targets[other].model)
        });
        let twins = Sides::default().with(winner, own).with(winner.enemy(), struck);
        Self { assault, winner, order, carries_over, rolls_like, twins }
    }

    /// A side's counters before the first strike. `points` start with the assault's own models.
    pub(super) fn counters(&self, side: Side, points: &[Points]) -> Box<[Counters]> {
        let each = points.iter().enumerate().map(|(place, &points)| {
            let striker = self.assault.strikers.get(place).filter(|_| side == self.winner);
            Counters {
                points,
                strikes: striker.map_or(0, |it| it.strikes),
                has_reroll: striker.is_some_and(|it| it.has_reroll),
                variant: self.unrolled(side, place),
            }
        });
        each.collect()
    }

    /// How many Strengths a striker may have, or stances a target.
    pub(super) fn variants(&self, side: Side, place: usize) -> usize {
        let Assault { strikers, targets } = &self.assault;
        match side == self.winner {
            true => strikers.get(place).map_or(1, |striker| striker.blows.len()),
            false => targets.get(place).map_or(1, |_| self.assault.stances(place)),
        }
    }

    pub(super) fn unrolled(&self, side: Side, place: usize) -> Option<u8> {
        (self.variants(side, place) == 1).then_some(0)
    }

    /// Of several that are alike, only the first is offered.
    fn distinct(
        &self,
        open: impl Iterator<Item = usize>,
        are_alike: impl Fn(usize, usize) -> bool,
    ) -> Vec<usize> {
        let mut distinct: Vec<usize> = Vec::new();
        for place in open.take(if self.order == Order::Fixed { 1 } else { usize::MAX }) {
            if !distinct.iter().any(|earlier| are_alike(*earlier, place)) {
                distinct.push(place);
            }
        }
        distinct
    }

    pub(super) fn next_strikers(&self, left: &[Counters]) -> Vec<usize> {
        let is_plain = |place: usize| {
            let Counters { points, has_reroll, .. } = left[place];
            points.might == 0 && !has_reroll && !self.assault.strikers[place].rends
        };
        let twins = &self.twins[self.winner];
        self.distinct((0..left.len()).filter(|it| left[*it].strikes > 0), |one, other| {
            let roll_alike = self.rolls_like[one] == self.rolls_like[other]
                && left[one].variant == left[other].variant;
            (roll_alike && is_plain(one) && is_plain(other))
                || (twins[one] == twins[other] && left[one] == left[other])
        })
    }

    pub(super) fn living<'a>(&'a self, left: &'a [Counters]) -> impl Iterator<Item = usize> {
        self.assault.front().filter(|it| left[*it].points.wounds > 0)
    }

    pub(super) fn next_targets(&self, left: &[Counters]) -> Vec<usize> {
        if let Some(forced) = self.living(left).find(|it| self.assault.targets[*it].is_targeted) {
            return vec![forced];
        }
        let twins = &self.twins[self.winner.enemy()];
        self.distinct(self.living(left), |one, other| {
            twins[one] == twins[other] && left[one] == left[other]
        })
    }
}
