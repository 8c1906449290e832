//! Models that are alike, what is known of how they were typed, and who fights and who supports.

use std::collections::BTreeSet;

use super::Effect::{self, *};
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

/// Where a model stands in a fight.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    Front,
    /// Supporting the model that has this place on its side.
    Behind(usize),
    /// A support whose side is shielding.
    Out,
}

#[derive(Debug, Clone, Copy, Default)]
struct Ranks {
    front: u32,
    spears: u32,
    pikes: u32,
}

impl Ranks {
    fn of<'a>(groups: impl Iterator<Item = &'a Group>) -> Self {
        groups.fold(Self::default(), |ranks, group| ranks.with(weapon(&group.profile), group.count))
    }

    /// With more models, which support with this weapon or else fight.
    fn with(self, weapon: Option<Effect>, count: u32) -> Self {
        match weapon {
            None => Self { front: self.front + count, ..self },
            Some(Pike) => Self { pikes: self.pikes + count, ..self },
            Some(_) => Self { spears: self.spears + count, ..self },
        }
    }

    /// Behind one model there is room for a spear or for two pikes.
    fn is_legal(self) -> bool {
        self.spears + self.pikes.div_ceil(2) <= self.front
    }
}

/// The weapon that a model is supporting with.
fn weapon(profile: &Profile) -> Option<Effect> {
    [Pike, Spear].into_iter().find(|weapon| profile.has(*weapon))
}

/// The weapon that it could support with, if nothing says that it does or that it fights.
fn spare_weapon(profile: &Profile) -> Option<Effect> {
    let fights = [Mounted, Charges, MonstrousCharge, Shielding, Rends];
    let carried = [Pike, Spear].into_iter().find(|weapon| profile.carries(*weapon));
    carried
        .or(profile.has(MaySupport).then_some(Spear))
        .filter(|_| !profile.is_support() && !fights.into_iter().any(|it| profile.has(it)))
}

/// A model that only carries a spear or a pike supports if there is room, and otherwise fights.
pub fn form_ranks(groups: Vec<Group>) -> Vec<Group> {
    let mut ranks = Ranks::of(groups.iter().filter(|it| spare_weapon(&it.profile).is_none()));
    let mut formed = Vec::new();
    for group in groups {
        let Some(weapon) = spare_weapon(&group.profile).filter(|_| group.count > 0) else {
            formed.push(group);
            continue;
        };
        let mut supports = Group { count: 0, ..group.clone() };
        supports.profile.retain(|item| !item.has(MaySupport));
        supports.profile.set(Item::of(weapon));
        for _ in 0..group.count {
            let has_room = ranks.with(Some(weapon), 1).is_legal();
            ranks = ranks.with(has_room.then_some(weapon), 1);
            supports.count += u32::from(has_room);
        }
        let fighters = Group { count: group.count - supports.count, ..group };
        formed.extend([fighters, supports].into_iter().filter(|part| part.count > 0));
    }
    formed
}

/// A side that is shielding has no supports.
pub fn has_too_many_supports(groups: &[Group]) -> bool {
    !Ranks::of(groups.iter()).is_legal() && !is_shielding(groups)
}

/// Shielding is for every model in the front rank or for none, and never for cavalry.
pub fn is_shielding(groups: &[Group]) -> bool {
    let mut front = present(groups).map(|group| &group.profile).filter(|it| !it.is_support());
    front.all(|profile| profile.has(Shielding) && !profile.is_mounted())
}

/// A support stands behind the nearest model typed before it that has room, or else a later one.
pub(super) fn places(groups: &[Group]) -> Vec<Place> {
    let weapons: Vec<_> =
        group_of_each_model(groups).map(|group| weapon(&groups[group].profile)).collect();
    let is_shielding = is_shielding(groups);
    let mut files = vec![Ranks::default().with(None, 1); weapons.len()];
    let each = weapons.iter().enumerate().map(|(model, &weapon)| {
        if weapon.is_none() {
            return Place::Front;
        }
        let nearest_first = (0..model).rev().chain(model..weapons.len());
        let mut front = nearest_first.filter(|other| weapons[*other].is_none());
        let with_room = front.clone().find(|other| files[*other].with(weapon, 1).is_legal());
        match with_room.or(front.next()).filter(|_| !is_shielding) {
            Some(ahead) => {
                files[ahead] = files[ahead].with(weapon, 1);
                Place::Behind(ahead)
            }
            None => Place::Out,
        }
    });
    each.collect()
}
