//! Models that are alike, and what is known of how they were typed.

use std::collections::BTreeSet;

use super::{Item, Profile, Rule, Stat};
use crate::report::Unused;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Group {
    pub count: u32,
    pub label: Option<String>,
    pub profile: Profile,
    /// Rules that were typed again, to no effect.
    pub repeated: BTreeSet<Rule>,
    /// The items that came with a saved name, and were not typed.
    pub brought: Profile,
    /// Its label was not typed either.
    pub is_labelled_by_name: bool,
    /// Words that were typed to no effect, and that the profile does not show.
    pub unused: Vec<Unused>,
    /// The names of its rules that no calculator knows.
    pub not_counted: Vec<String>,
}

impl Group {
    /// One model, of which nothing is known.
    pub fn one() -> Self {
        Self { count: 1, ..Self::default() }
    }

    pub fn has_typed(&self, stat: Stat) -> bool {
        self.profile.has_stat(stat) && !self.brought.has_stat(stat)
    }

    /// Whether its label is the saved name that it came from.
    pub fn is_named(&self) -> bool {
        self.is_labelled_by_name && self.label.is_some()
    }

    /// Gives it something that follows from what was typed, and so is never called unused.
    pub fn imply(&mut self, item: Item) {
        self.profile.set(item);
        self.brought.set(item);
    }

    /// Leaves out part of what a name brought, so that an answer shows only what it used.
    pub fn drop_brought(&mut self, is_dropped: impl Fn(Item) -> bool) {
        self.profile.retain(|item| !(self.brought.contains(item) && is_dropped(item)));
        self.brought.retain(|item| !is_dropped(item));
    }
}

/// The groups that have any models in them.
pub fn present(groups: &[Group]) -> impl Iterator<Item = &Group> + Clone {
    groups.iter().filter(|group| group.count > 0)
}

pub fn model_count(groups: &[Group]) -> usize {
    groups.iter().map(|group| group.count as usize).sum()
}

/// For each model of a side, in typed order, the place of its group.
pub fn group_of_each_model(groups: &[Group]) -> impl Iterator<Item = usize> {
    let groups = groups.iter().enumerate();
    groups.flat_map(|(place, group)| std::iter::repeat_n(place, group.count as usize))
}
