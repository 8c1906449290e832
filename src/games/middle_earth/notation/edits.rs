//! What typed words do to a model that may have come from a saved name.

use crate::games::middle_earth::rules::{Effect, Group, Item, Roll, Stat, Usage};
use crate::notation::{Quote, Refusal};

/// An edit that waits for the whole model, since it depends on a stat that may be typed later.
#[derive(Debug, Clone, Copy)]
pub enum Deferred {
    Change(Stat, i8),
    Shield,
}

/// A name's models, with all that they have marked as brought. If the name is not a formation with
/// a front rank of its own, a spear or pike in it is only carried.
pub fn as_saved(mut groups: Vec<Group>) -> Vec<Group> {
    let has_no_front = groups.iter().all(|group| group.profile.is_support());
    for group in &mut groups {
        let weapons = group.profile.rules().filter(|rule| has_no_front && rule.supports());
        for weapon in weapons.collect::<Vec<_>>() {
            group.profile.remove(Item::Rule(weapon));
            group.profile.set(Item::Carried(weapon));
        }
        group.brought = group.profile.clone();
    }
    groups
}

/// A model with the same stats and traits, but none of the other's weapons or doings.
pub fn support_like(model: &Group) -> Group {
    let mut profile = model.profile.clone();
    profile.retain(|item| match item {
        Item::Stat(stat, _) => !matches!(stat, Stat::Dice | Stat::Strikes),
        Item::WoundsOn(_) | Item::Modifier(Roll::Wound, _) => true,
        Item::Rule(rule) => rule.usage() == Usage::Trait && !rule.has(Effect::Shield),
        _ => false,
    });
    Group { brought: profile.clone(), profile, ..Group::default() }
}

pub fn set(group: &mut Group, item: Item, quote: &Quote) -> Result<(), Refusal> {
    if let Item::Rule(rule) = item {
        let clash = group.profile.rules().find_map(|it| Some((it, rule.contradicts(it)?)));
        if let Some((other, why)) = clash {
            let problem = format!("cannot go with `{}`: {why}", other.keyword());
            return Err(quote.refuse(problem).fix("Keep one of them."));
        }
    }
    // A shield that a name brought is in its Defence, which `Deferred::Shield` must still know.
    if !is_shield(item) {
        group.brought.retain(|old| old != item && !old.overlaps(item));
    }
    group.profile.set(item);
    Ok(())
}

/// `no reroll 1s` turns off `poisoned` too, and `no banner` a `bearer`.
pub fn turns_off(named: Item, item: Item) -> bool {
    let Some((named, rule)) = named.rule().zip(item.rule()) else { return named == item };
    let is_wider =
        [Effect::Banner, Effect::Lance].map(|it| named.effects() == [it] && rule.has(it));
    let is_the_same = named.effects() == rule.effects() && named.missile().is_none();
    named == rule || is_the_same || is_wider.contains(&true)
}

pub fn remove(group: &mut Group, named: Item, quote: &Quote) -> Result<(), Refusal> {
    if !group.profile.items().any(|item| turns_off(named, item)) {
        group.never_had.push(named);
        return Ok(());
    }
    if is_shield(named) && group.brought.contains(named) && !group.has_typed(Stat::Defence) {
        change(group, Stat::Defence, -1, quote)?;
    }
    group.profile.retain(|item| !turns_off(named, item));
    group.brought.retain(|item| !turns_off(named, item));
    Ok(())
}

fn is_shield(item: Item) -> bool {
    matches!(item, Item::Rule(rule) if rule.has(Effect::Shield))
}

fn change(group: &mut Group, stat: Stat, by: i8, quote: &Quote) -> Result<(), Refusal> {
    let Some(before) = group.profile.stat(stat).or(stat.default()) else {
        let fix = format!("Type it, as in `{}4`.", stat.abbreviation());
        return Err(quote.refuse(format!("changes {stat}, and the model has none")).fix(fix));
    };
    let (after, limits) = (i32::from(before) + i32::from(by), stat.limits());
    if !u32::try_from(after).is_ok_and(|after| limits.contains(&after)) {
        let (least, most) = limits.into_inner();
        return Err(quote.refuse(format!("makes {stat} {after}, and it can be {least} to {most}")));
    }
    let item = Item::Stat(stat, after as u8);
    group.profile.set(item);
    if group.brought.has_stat(stat) {
        group.brought.set(item);
    }
    Ok(())
}

impl Deferred {
    pub fn is_turned_off_by(self, named: Item) -> bool {
        matches!(self, Self::Shield) && is_shield(named)
    }

    pub fn apply(self, group: &mut Group, quote: &Quote) -> Result<(), Refusal> {
        match self {
            Self::Change(stat, by) => {
                change(group, stat, by, quote)?;
                // A typed Will is dice to roll, and a saved one only a store of them.
                if stat != Stat::Will {
                    group.brought.retain(|item| !item.overlaps(Item::Stat(stat, 0)));
                }
                Ok(())
            }
            Self::Shield => take_up_shield(group, quote),
        }
    }
}

/// A shield raises only a Defence that a name brought, and that has no shield in it yet.
fn take_up_shield(group: &mut Group, quote: &Quote) -> Result<(), Refusal> {
    if !group.profile.has_stat(Stat::Defence) {
        return Err(quote.refuse("could mean two things").fix(
            "Count the shield in Defence, or type `shielding` for a model that gives up its strikes.",
        ));
    }
    let Some(shield) = group.profile.items().find(|item| is_shield(*item)) else { return Ok(()) };
    if group.has_typed(Stat::Defence) || group.brought.contains(shield) {
        group.brought.remove(shield);
        return Ok(());
    }
    group.brought.set(shield);
    change(group, Stat::Defence, 1, quote)
}
