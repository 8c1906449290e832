//! What wargear typed after a saved name does to the Defence that the name brought.

use super::edits;
use super::words::OTHER_WORDS;
use crate::games::middle_earth::rules::{Effect, Group, Item, Profile, Stat};
use crate::notation::{Quote, Refusal};
use crate::report::Unused;

fn armour(item: Item) -> Option<i8> {
    match item {
        Item::Rule(rule) if rule.keyword() == "light armour" => Some(0),
        item => OTHER_WORDS.iter().find(|row| item == Item::Other(row.word))?.armour,
    }
}

/// `saved` is the profile as the name brought it, and `typed` what was typed for it.
pub fn settle(
    group: &mut Group,
    saved: &Profile,
    typed: &Profile,
    whole: &Quote,
) -> Result<(), Refusal> {
    let shield = Item::of(Effect::Shield);
    if typed.contains(shield) && !group.profile.has_stat(Stat::Defence) {
        return Err(whole.refuse("has a `shield`, which could mean two things").fix(
            "Count the shield in Defence, or type `shielding` for a model that gives up its strikes.",
        ));
    } else if !group.brought.has_stat(Stat::Defence) {
        return Ok(());
    }
    let mut change = i8::from(group.profile.shield_counts()) - i8::from(saved.shield_counts());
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
            let refusal =
                whole.refuse(format!("has `{item}`, and its profile does not say what it wears"));
            return Err(refusal.fix("Type its new Defence, as in `D6`."));
        };
        group.drop_brought(|old| armour(old).is_some());
        group.imply(item);
        change += adds - wears;
        if adds == wears {
            group.unused.push(Unused::word(item, "counted in its Defence"));
        }
    }
    edits::change(group, Stat::Defence, change, whole)
}
