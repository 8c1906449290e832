//! One entry from a roster's list of wargear or rules, as what the model carries.

use super::words::{Word, word, words_in};
use crate::games::middle_earth::rules::{Effect, Item, Rule, Stat, Usage};
use crate::notation::{Line, NameKey, TokenKind};

/// Entries that are no keywords, since they are also names, and the notation for each.
#[rustfmt::skip]
const ALSO_KNOWN: &[(&str, &[&str])] = &[
    ("mounted", &["armoured horse", "warg", "fell warg", "pony", "war goat", "war camel"]),
    ("bearer", &["banner"]),
    ("2h", &["mattock"]),
    ("hand-and-a-half", &["staff of power"]),
    ("spear", &["chittering hordes"]),
    ("shieldwall", &["the gleaming horde"]),
    // What a model is, and what it does to others or outside these rolls.
    ("", &[
        "hero", "warrior", "infantry", "unique", "elite", "beast", "mount", "swarm", "war beast",
        "chariot", "siege engine", "leader", "harbinger of evil", "longbeard", "weapon master",
        "war drum", "claws", "teeth", "talons", "fangs", "direct shot", "arcing shot", "accurate",
        "piercing shot", "area effect", "spear mastery",
    ]),
];

/// The entry as words of a saved line, which may be none, or `None` if it is not understood.
pub fn carried(entry: &str) -> Option<Vec<String>> {
    let (name, qualifier) = entry.split_once(['(', '[']).unwrap_or((entry, ""));
    let (key, qualifier) = (NameKey::new(name), Line::alone(qualifier));
    let is_called = |known: &&str| NameKey::new(known).is_same_as(&key);
    if words_in(&qualifier).contains(&Word::Other("hand weapon")) {
        return Some(Vec::new());
    } else if is_called(&"throw stones") {
        return Some(vec![Item::Stat(Stat::Missile, strength_in(&qualifier)?).to_string()]);
    }
    let known = ALSO_KNOWN.iter().find(|(_, names)| names.iter().any(is_called));
    let line = Line::alone(known.map_or(name, |(notation, _)| notation));
    let items = keywords(&line).filter(|items| known.is_some() || !items.is_empty());
    // `Hatred (Elf)` and `Orcbane` count against some enemies only.
    let is_conditional = !qualifier.tokens().is_empty()
        || (key.as_str().ends_with("bane") && key.as_str() != "bane");
    let stored = |item| match item {
        Item::Rule(rule) if is_conditional && rule.missile().is_none() => Item::Carried(rule),
        Item::Rule(rule) if rule.usage() == Usage::Action => Item::Carried(rule),
        item => item,
    };
    let items = items.or_else(|| elven_weapon(&line))?;
    Some(items.into_iter().map(|item| stored(item).to_string()).collect())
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
    const NO_WEAPONS: [&str; 8] =
        ["armour", "armor", "mail", "cloak", "steed", "horse", "shield", "rope"];
    let says = |word: &str| line.tokens().iter().any(|token| token.is_word(word));
    let is_all_words = line.tokens().iter().all(|token| matches!(token.kind, TokenKind::Word(_)));
    let rules = words_in(line).into_iter().filter_map(Word::item);
    let items: Vec<_> = rules.filter(|item| item.rule().is_some()).collect();
    let is_elven = items.contains(&Item::Rule(Rule::with(Effect::Elven)));
    (is_elven && is_all_words && !NO_WEAPONS.into_iter().any(says)).then_some(items)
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
