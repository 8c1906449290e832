//! Who fights and who supports. Behind one model there is room for a spear or for two pikes.

use super::Effect::{self, *};
use super::{Group, Item, Profile, group_of_each_model, present};

/// Where a model stands in a fight.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    Front,
    /// It supports the model with this place on its side.
    Behind(usize),
    /// It would support, but its side is shielding.
    Out,
}

#[derive(Debug, Clone, Copy, Default)]
struct Ranks {
    front: u32,
    spears: u32,
    pikes: u32,
}

impl Ranks {
    const ONE_MODEL: Self = Self { front: 1, spears: 0, pikes: 0 };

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

    fn is_legal(self) -> bool {
        self.spears + self.pikes.div_ceil(2) <= self.front
    }
}

/// What it is supporting with.
fn weapon(profile: &Profile) -> Option<Effect> {
    [Pike, Spear].into_iter().find(|weapon| profile.has(*weapon))
}

/// What it could support with, if nothing says that it does or that it fights.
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

pub fn has_too_many_supports(groups: &[Group]) -> bool {
    !Ranks::of(groups.iter()).is_legal()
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
    let mut files = vec![Ranks::ONE_MODEL; weapons.len()];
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
