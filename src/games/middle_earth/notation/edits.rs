//! The effect of typed words on a model that may have come from a saved name.

use super::rules::{Effect, Group, Item, Profile, Role, Roll, Rule, Stat, StatRow, Usage};
use super::words::OTHER_WORDS;
use crate::notation::{NameKey, Quote, Refusal};
use crate::report::Unused;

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
        Item::Rule(rule) => rule.row().usage == Usage::Trait && !rule.has(Effect::Shield),
        _ => false,
    });
    Group { brought: profile.clone(), profile, ..Group::one() }
}

pub fn set(group: &mut Group, item: Item, quote: &Quote) -> Result<(), Refusal> {
    if let Item::Rule(rule) = item {
        if rule.has(Effect::OnFoot) || (rule.has(Effect::Mounted) && !group.profile.is_mounted()) {
            dismount(group);
        }
        let clash = group.profile.rules().find_map(|it| Some((it, rule.contradicts(it)?)));
        if let Some((other, why)) = clash {
            let problem = format!("cannot go with `{}`: {why}", other.keyword());
            return Err(quote.refuse(problem).fix("Keep one of them."));
        }
    }
    group.brought.retain(|old| old != item && !old.overlaps(item));
    group.profile.set(item);
    Ok(())
}

/// `no reroll 1s` turns off `poisoned` too, and `no banner` a `bearer`.
pub fn turns_off(named: Item, item: Item) -> bool {
    let Some((named, rule)) = named.rule().zip(item.rule()) else {
        let is_horse = named.has(Effect::Mounted);
        return named == item || (is_horse && matches!(item, Item::Mount(..)));
    };
    let effects =
        |it: Rule| it.row().effects.iter().filter(|effect| **effect != Effect::StrikesOnly);
    let is_wider =
        [Effect::Banner, Effect::Lance].map(|it| named.row().effects == [it] && rule.has(it));
    let is_the_same = effects(named).eq(effects(rule)) && named.missile().is_none();
    named == rule || is_the_same || is_wider.contains(&true)
}

pub fn remove(group: &mut Group, named: Item) {
    if !group.profile.items().any(|item| turns_off(named, item)) {
        group.unused.push(Unused::word(format!("no {named}"), "it has none"));
    }
    group.profile.retain(|item| !turns_off(named, item));
    group.brought.retain(|item| !turns_off(named, item));
}

/// On bare stats a charge is cavalry's. A saved profile has a mount, or else is on foot.
pub fn settle_charge(group: &mut Group, is_bare: bool, role: Role) {
    let profile = &group.profile;
    let is_settled = profile.carries(Effect::MonstrousCharge)
        || profile
            .rules()
            .any(|it| it.has_any(&[Effect::Mounted, Effect::OnFoot, Effect::Monster]));
    if profile.has(Effect::Charges) && !is_settled && !(is_bare && role == Role::Saved) {
        group.imply(Item::of(if is_bare { Effect::Mounted } else { Effect::OnFoot }));
    }
}

/// A pike takes both hands, so a shield or a missile weapon is in the way.
pub fn settle_pike(group: &mut Group) {
    let has_no_hand = !group.profile.has(Effect::ShieldWithPike);
    let is_in_the_way =
        |it: &Rule| it.missile().is_some() || (it.has(Effect::Shield) && has_no_hand);
    let in_the_way: Vec<_> = group.profile.rules().filter(is_in_the_way).collect();
    if group.profile.has_pike() && !in_the_way.is_empty() {
        let rules = in_the_way.into_iter().chain([Rule::with(Effect::Encumbered)]);
        rules.for_each(|rule| group.imply(Item::Rule(rule)));
    }
}

pub fn change(group: &mut Group, stat: Stat, by: i8, quote: &Quote) -> Result<(), Refusal> {
    let StatRow { name, least, most, default, .. } = *stat.row();
    let Some(before) = group.profile.stat(stat).or(default) else {
        let fix = format!("Type it, as in `{}4`.", stat.abbreviation());
        return Err(quote.refuse(format!("changes {name}, and the model has none")).fix(fix));
    };
    let after = i64::from(before) + i64::from(by);
    if after < least.into() || after > most.into() {
        return Err(quote.refuse(format!("makes {name} {after}, and it can be {least} to {most}")));
    }
    let item = Item::Stat(stat, after as u8);
    group.profile.set(item);
    if group.brought.has_stat(stat) {
        group.brought.set(item);
    }
    Ok(())
}

/// The rider does the fighting, so of a mount's rules only those about its bulk count.
pub fn ride(rider: &mut Group, mount: &Group) {
    dismount(rider);
    rider.imply(Item::of(Effect::Mounted));
    let is_the_mount = |name: &String| {
        mount.label.as_ref().is_some_and(|it| NameKey::new(it).is_same_as(&NameKey::new(name)))
    };
    rider.not_counted.retain(|name| !is_the_mount(name));
    rider.not_counted.extend(mount.not_counted.iter().cloned());
    for item in mount.profile.items() {
        if let Item::Stat(stat, value) = item {
            let item = Item::Mount(stat, value);
            if mount.label.is_none() {
                rider.profile.set(item);
            } else if item.serves(Role::Fighter) {
                rider.imply(item);
            }
        } else if item.has(Effect::Monster) || item.has(Effect::MonstrousCharge) {
            rider.imply(item);
        }
    }
}

/// Takes away the mount that a name brought, or its `on foot`.
fn dismount(rider: &mut Group) {
    rider.drop_brought(|item| match item {
        Item::Rule(rule) => rule.has_any(&[Effect::Mounted, Effect::OnFoot]),
        item => matches!(item, Item::Mount(..)),
    });
}

fn armour(item: Item) -> Option<i8> {
    match item {
        Item::Rule(rule) if rule.keyword() == "light armour" => Some(0),
        item => OTHER_WORDS.iter().find(|row| item == Item::Other(row.word))?.armour,
    }
}

/// Wargear typed after a saved name changes the Defence that the name brought.
/// `saved` is the profile as the name brought it, and `typed` what was typed for it.
pub fn settle_defence(
    group: &mut Group,
    saved: &Profile,
    typed: &Profile,
    whole: &Quote,
) -> Result<(), Refusal> {
    let shield = Item::of(Effect::Shield);
    if typed.contains(shield) && !group.profile.has_stat(Stat::Defence) {
        let fix = "Count the shield in Defence, or type `shielding` for a model that gives up its strikes.";
        return Err(whole.refuse("has a `shield`, which could mean two things").fix(fix));
    } else if !group.brought.has_stat(Stat::Defence) {
        return Ok(());
    }
    let mut by = i8::from(group.profile.shield_counts()) - i8::from(saved.shield_counts());
    if typed.contains(shield) {
        group.imply(shield);
        if !group.profile.shield_counts() {
            group.unused.push(Unused::word(shield, "no Defence with a bow, a pike or two hands"));
        } else if saved.contains(shield) {
            group.unused.push(Unused::word(shield, "counted in its Defence"));
        }
    }
    if let Some((adds, item)) = typed.items().filter_map(|it| Some((armour(it)?, it))).max() {
        let Some(wears) = saved.items().filter_map(armour).max() else {
            let problem = format!("has `{item}`, and its profile does not say what it wears");
            return Err(whole.refuse(problem).fix("Type its new Defence, as in `D6`."));
        };
        group.drop_brought(|old| armour(old).is_some());
        group.imply(item);
        by += adds - wears;
        if adds == wears {
            group.unused.push(Unused::word(item, "counted in its Defence"));
        }
    }
    change(group, Stat::Defence, by, whole)
}
