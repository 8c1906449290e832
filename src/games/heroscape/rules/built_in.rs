//! The built-in cards, and those of their powers that can change no figure.

use std::collections::HashSet;
use std::iter::zip;
use std::sync::LazyLock;

use super::card::{Card, Stat};
use super::traits::Traits;
use crate::data::table;
use crate::notation::{Line, Name, NameKey, Source, TokenKind, nearest};

// Powers that cannot change a fight of two cards on open ground, in which nobody backs away. They
// need terrain, glyphs, another card or a way on to the board. A row is a name without its number,
// then any misspelling that fan collections hold. The last is the second half of One Falls' name.
table!(static HARMLESS: [Vec<&'static str>] = "heroscape/harmless.jsonl");

/// The stats that tell two cards of one name apart. Points change from one list to another.
const FIXED: [Stat; 5] = [Stat::Life, Stat::Move, Stat::Range, Stat::Attack, Stat::Defense];

pub struct BuiltIn {
    pub name: Name,
    /// Its size, and all that its name, general, species, class and personality make it.
    pub traits: Traits,
    fixed: [Option<u32>; 5],
    short_name: NameKey,
}

static CARDS: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    let rows = include_str!("../../../../data/heroscape/cards.txt").lines();
    rows.filter(|row| !row.is_empty() && !row.starts_with('#')).map(BuiltIn::new).collect()
});

pub fn built_in_names() -> &'static [Name] {
    static NAMES: LazyLock<Vec<Name>> =
        LazyLock::new(|| CARDS.iter().map(|card| card.name.clone()).collect());
    &NAMES
}

/// The built-in cards that a card of this name could be. Stats decide between reprints, and
/// vouch for a name that is misspelt.
pub fn namesakes(name: &str, card: &Card) -> Vec<&'static BuiltIn> {
    if let Some(same) = CARDS.iter().find(|it| it.name.name == name) {
        return vec![same];
    }
    let (key, short) = (NameKey::new(name), short_name(name));
    let fitting = |test: &dyn Fn(&BuiltIn) -> bool| CARDS.iter().filter(|it| test(it)).collect();
    let is_namesake = |it: &BuiltIn| it.short_name.is_same_as(&short);
    let is_near = |it: &BuiltIn| nearest(short.as_str(), [it.short_name.as_str()]).is_some();
    let stats = FIXED.map(|stat| card.stat(stat));
    let has_stats = |it: &BuiltIn| zip(stats, it.fixed).all(|(it, own)| it.is_none() || it == own);
    let tests: [&dyn Fn(&BuiltIn) -> bool; 4] = [
        &|it| it.name.key().is_same_as(&key),
        &|it| has_stats(it) && is_namesake(it),
        &is_namesake,
        &|it| stats == it.fixed && is_near(it),
    ];
    tests.into_iter().map(fitting).find(|found: &Vec<_>| !found.is_empty()).unwrap_or_default()
}

/// Without a `The` or a `(RotV)`, which collections leave out.
fn short_name(name: &str) -> NameKey {
    let article = name.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("the"));
    NameKey::new(article.map_or(name, |(_, rest)| rest).split('(').next().unwrap_or_default())
}

impl BuiltIn {
    fn new(row: &str) -> Self {
        let cells: Vec<_> = row.split('|').collect();
        let [name, figures, life, pace, range, attack, defense, points, kind, kin, powers, others] =
            cells[..]
        else {
            panic!("`{row}` does not have the columns of a card");
        };
        let size = Traits::named(kind.split(' ')).among(Traits::SIZES);
        let traits = Traits::named(kin.split('/').chain([name])) | size;
        let mut words = Vec::from_iter((figures != "1").then(|| format!("{figures}x")));
        words.push(format!(
            "D{defense} L{life} move {pace} range {range} attack {attack} points {points} {kind}"
        ));
        words.extend(traits.among(Traits::ORIGINS).words());
        words.push(format!("[{powers}]"));
        words.extend((!others.is_empty()).then(|| format!("aka [{others}]")));
        Self {
            name: Name::new(name, words.join(" "), Source::BuiltIn),
            traits,
            fixed: [life, pace, range, attack, defense].map(|cell| cell.parse().ok()),
            short_name: short_name(name),
        }
    }
}

pub fn is_harmless(name: &Line) -> bool {
    static KNOWN: LazyLock<HashSet<String>> = LazyLock::new(|| {
        HARMLESS.iter().flatten().map(|name| letters(&Line::alone(name))).collect()
    });
    let letters = letters(name);
    letters.ends_with("bonding") || KNOWN.contains(&letters)
}

fn letters(name: &Line) -> String {
    let words = name.tokens().iter().filter_map(|token| match &token.kind {
        TokenKind::Word(word) => Some(word.as_str()),
        _ => None,
    });
    words.collect()
}
