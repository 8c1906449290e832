//! The entries of a profile's list of wargear or rules, as what the model carries.

use super::label;
use super::rules::{Effect, Item, Stat, Usage};
use super::words::{VOCABULARY, Word, is_at_text, word, words_in};
use crate::data::table;
use crate::notation::{Cursor, Line, NameKey, TokenKind, tidy};

table!(static FIGHTING_MOUNTS: [&str] = "middle-earth/fighting-mounts.jsonl");
table!(static ALSO_KNOWN: [Known] = "middle-earth/profile-entries.jsonl");
table!(static NOT_WEAPONS: [&str] = "middle-earth/not-weapons.jsonl");

const LONGEST_NAME: usize = 40;

#[derive(Debug, Default)]
pub struct Entry {
    pub(super) items: Vec<Item>,
    /// Its name, if no calculator knows all that it does.
    pub not_counted: Option<String>,
    /// The entry is a mount, whose own profile may have better stats than its rider's.
    pub is_mount: bool,
}

/// An entry that is no keyword, since it is also a name.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Known {
    name: &'static str,
    /// Empty if it says only what a model is, or what it does to others or outside these rolls.
    #[serde(default)]
    notation: &'static str,
}

impl Entry {
    /// As part of a saved line.
    pub fn words(&self) -> Vec<String> {
        let name = self.not_counted.iter().map(|name| format!("[{name}]"));
        self.items.iter().map(Item::to_string).chain(name).collect()
    }
}

/// The entries of one list. Neither the comma of `Throw Stones (range 8", Strength 1)` divides two,
/// nor the `and` of `Claws and teeth (hand weapons)`.
pub fn entries(list: &str) -> impl Iterator<Item = String> {
    let mut is_in_brackets = false;
    let has_pairs = list.matches('(').count() == list.matches(')').count();
    let listed = list.split(move |mark| {
        is_in_brackets = has_pairs && (mark == '(' || (is_in_brackets && mark != ')'));
        ",&;|\n".contains(mark) && !is_in_brackets
    });
    let parted = listed.flat_map(|entry| {
        let entry = entry.replace(" and a half", "-and-a-half");
        let parts: Vec<_> = entry.split(" and ").map(tidy).collect();
        let are_known =
            !entry.contains("(hand weapon") && parts.iter().any(|it| items(it).is_some());
        if are_known { parts } else { vec![tidy(&entry)] }
    });
    parted.filter(|entry| entry.contains(char::is_alphanumeric))
}

pub fn entry(text: &str) -> Entry {
    let name = plain_name(text);
    if FIGHTING_MOUNTS.iter().any(|it| NameKey::new(it).is_same_as(&NameKey::new(&name))) {
        let items = vec![Item::of(Effect::Mounted)];
        return Entry { items, not_counted: Some(name), is_mount: true };
    }
    items(text).map_or_else(|| carried(name), |items| Entry { items, ..Entry::default() })
}

/// A name in square brackets is a keyword that is only carried, or else a rule that is not known.
fn carried(name: String) -> Entry {
    let Some(items) = keywords(&Line::alone(&name)) else {
        return Entry { not_counted: Some(name), ..Entry::default() };
    };
    let items = items.into_iter().map(|item| item.rule().map_or(item, Item::Carried)).collect();
    Entry { items, ..Entry::default() }
}

/// Without the marks that would mean something in a line.
fn plain_name(text: &str) -> String {
    let kept = |it: char| if it.is_alphanumeric() || "-'’".contains(it) { it } else { ' ' };
    let name: String =
        tidy(&text.chars().map(kept).collect::<String>()).chars().take(LONGEST_NAME).collect();
    name.trim_matches(|it: char| !it.is_alphanumeric()).to_owned()
}

/// `None` if the entry is not understood. One that is may still have no items.
fn items(entry: &str) -> Option<Vec<Item>> {
    let (name, qualifier) = entry.split_once(['(', '[']).unwrap_or((entry, ""));
    let (key, qualifier) = (NameKey::new(name), Line::alone(qualifier));
    let is_called = |known: &str| NameKey::new(known).is_same_as(&key);
    if words_in(&qualifier).contains(&Word::Other("hand weapon")) {
        return Some(Vec::new());
    } else if is_called("throw stones") {
        return Some(vec![Item::Stat(Stat::Missile, strength_in(&qualifier)?)]);
    }
    let known = ALSO_KNOWN.iter().find(|known| is_called(known.name));
    let line = Line::alone(known.map_or(name, |known| known.notation));
    let items = keywords(&line).filter(|items| known.is_some() || !items.is_empty());
    // `Hatred (Elf)` and `Orcbane` count against some enemies only.
    let is_conditional = !qualifier.tokens().is_empty()
        || (key.as_str().ends_with("bane") && key.as_str() != "bane");
    let stored = |item| match item {
        Item::Rule(rule) if is_conditional && rule.missile().is_none() => Item::Carried(rule),
        Item::Rule(rule) if rule.row().usage == Usage::Action => Item::Carried(rule),
        item => item,
    };
    let items = items.or_else(|| elven_weapon(&line))?;
    Some(items.into_iter().map(stored).collect())
}

/// `None` unless it is all keywords. A stat or a count would let one cell change another's.
fn keywords(line: &Line) -> Option<Vec<Item>> {
    let (mut cursor, mut items) = (line.cursor(), Vec::new());
    while !cursor.is_done() {
        items.push(word(&mut cursor)?.item()?);
    }
    Some(items)
}

/// Any weapon that is called elven is `elven`, whatever else it is called.
fn elven_weapon(line: &Line) -> Option<Vec<Item>> {
    let says = |word: &&str| line.tokens().iter().any(|token| token.is_word(word));
    let is_all_words = line.tokens().iter().all(|token| token.is_any_word());
    let rules = words_in(line).into_iter().filter_map(Word::item);
    let items: Vec<_> = rules.filter(|item| item.rule().is_some()).collect();
    let is_elven = items.contains(&Item::of(Effect::Elven));
    (is_elven && is_all_words && !NOT_WEAPONS.iter().any(says)).then_some(items)
}

/// The 8 of `range 12", Strength 8`.
fn strength_in(qualifier: &Line) -> Option<u8> {
    qualifier.tokens().array_windows().find_map(|[name, value]| match value.kind {
        TokenKind::Number(strength @ 1..=10) if name.is_word("strength") || name.is_word("s") => {
            Some(strength as u8)
        }
        _ => None,
    })
}

/// `[Sunder the Ranks]`, or `[hatred]`.
pub fn bracketed(cursor: &mut Cursor) -> Option<Entry> {
    cursor.attempt(|cursor| {
        let name = plain_name(&label::in_brackets(cursor)?.text());
        (!name.is_empty() && !cursor.is_at(':')).then(|| carried(name))
    })
}

/// `Morgul bow` or `bow of the North`, which is no plain bow. `rangers with bows` have one.
pub fn named_bow(cursor: &mut Cursor) -> Option<Entry> {
    cursor.attempt(|cursor| {
        let (start, before) = (cursor.mark(), label::skip_name(cursor));
        let Word::Rule(weapon) = cursor.phrase(&VOCABULARY)? else { return None };
        let after = if is_at_text(*cursor, "of") { label::skip_name(cursor) } else { 0 };
        let is_named =
            (weapon.keyword() == "bow" && before > 0) || (weapon.missile().is_some() && after > 1);
        is_named.then(|| carried(plain_name(&cursor.quote_since(start).text())))
    })
}
