//! Each side's counters, kept once and known by a number, so that a state is small for any side.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::rules::Points;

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
            for earlier in (twins[later]..later).filter(|it| twins[*it] == twins[later]) {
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
