//! Words that say more about a card, in a figure or in an attack: traits, auras and named attacks.

use super::powers::numbered;
use super::words::{TRAITS, VOCABULARY, Word, next_word};
use crate::games::heroscape::rules::{
    Card, Holder, Named, POWERS, Power, Rule, Stat, Trait, Traits, is_harmless,
};
use crate::games::sides::Side;
use crate::notation::{
    self, Cursor, Line, Quote, Refusal, Token, TokenKind, Vocabulary, one_of, quoted,
};

/// How many tokens the next phrase of `vocabulary` takes up.
fn length<Meaning: Copy>(mut cursor: Cursor, vocabulary: &Vocabulary<Meaning>) -> usize {
    let before = cursor.rest().len();
    cursor.phrase(vocabulary);
    before - cursor.rest().len()
}

/// As `Cursor::stat`, but `target 80` is left to be the option of that name.
pub fn stat(cursor: &mut Cursor, wanted: impl Fn(&Stat) -> bool) -> Option<notation::Stat<Stat>> {
    let is_option = cursor.peek()?.is_word("target");
    cursor.attempt(|cursor| {
        let found = cursor.stat(&VOCABULARY, |word| word.stat().filter(&wanted))?;
        // In `3 target 80` the 3 is not the stat's.
        let is_option =
            is_option || (cursor.is_at_number() && found.number.quote.text().ends_with("target"));
        (!is_option).then_some(found)
    })
}

/// The trait that comes next. Until a card `is_described`, such a word is part of a built-in name.
pub fn next_trait(mut cursor: Cursor, is_described: bool) -> Option<(Trait, usize)> {
    let is_described = is_described || cursor.is_at_part_of_saved_name(&VOCABULARY);
    let one = match (cursor.ahead().phrase(&TRAITS), next_word(cursor)) {
        (Some(one), _) if is_described || Traits::SIZES.has(one) => one,
        (_, Some(Word::Trait(one))) => one,
        _ => return None,
    };
    let name = cursor.name_ahead(&VOCABULARY).len();
    let (own, keyword) = (length(cursor, &TRAITS), length(cursor, &VOCABULARY));
    let tokens = if own == 0 { keyword } else { own };
    let beats_name = name < tokens || (name == tokens && is_described && !cursor.skip_saved_name());
    (keyword <= tokens && beats_name).then_some((one, tokens))
}

pub fn read_trait(cursor: &mut Cursor, card: &mut Card, described: bool) -> Result<bool, Refusal> {
    let Some((one, tokens)) = next_trait(*cursor, described) else { return Ok(false) };
    let start = cursor.mark();
    cursor.advance(tokens);
    let mut groups = Traits::EXCLUSIVE.into_iter().zip(["size", "rarity", "kind of card"]);
    if let Some((_, what)) = groups.find(|(group, _)| group.has(one) && card.traits.meets(*group)) {
        return Err(given_twice(&cursor.quote_since(start), what));
    }
    card.traits = card.traits | one.into();
    Ok(true)
}

/// The powers that `card` gives a friend that plays these sides.
pub fn auras(card: &Card, sides: &[Side]) -> Vec<Power> {
    let serves = if sides == Side::BOTH { Rule::serves } else { Rule::serves_outside_a_matchup };
    let helps = |rule: &Rule| {
        matches!(rule.holder, Holder::Friends | Holder::Both)
            && sides.iter().any(|side| serves(rule, *side))
    };
    let auras = card.printed_powers().filter(|power| helps(power.rule));
    auras.map(|power| Power { is_typed: true, ..power }).collect()
}

/// An attack by a part of its name: one of the named card's, or else any that no keyword or name
/// could be meant for.
pub fn named_attack(cursor: &mut Cursor, named: Option<&Named>) -> Result<Option<Power>, Refusal> {
    if !cursor.is_at_word() {
        return Ok(None);
    }
    let keyword = length(*cursor, &VOCABULARY);
    let printed = named.into_iter().flat_map(|named| named.card.printed_powers());
    let (mut rules, mut tokens) = best_fits(printed.map(|power| power.rule), cursor.rest());
    let is_own = tokens > 0;
    if !is_own && keyword == 0 && length(*cursor, &TRAITS) == 0 {
        (rules, tokens) = best_fits(POWERS.iter(), cursor.rest());
    }
    if tokens == 0 || tokens < keyword {
        return Ok(None);
    }
    let (start, mut after) = (cursor.mark(), *cursor);
    after.advance(tokens);
    let name = cursor.name_ahead(&VOCABULARY).len();
    // `stomp 8` is a power of its own, even on a card with Stomp Special Attack.
    if name >= tokens + usize::from(is_own) || (tokens == keyword && after.is_at_number()) {
        return Ok(None);
    }
    *cursor = after;
    if let [rule] = rules[..] {
        return numbered(cursor, rule, start).map(Some);
    }
    let names = one_of(rules.iter().take(6).map(|rule| quoted(rule.short_name())));
    Err(cursor.quote_since(start).refuse(format!("could be {names}")).fix("Type more of the name."))
}

/// The attacks among `rules` whose names hold the most of `typed`, and how many tokens that is.
fn best_fits(
    rules: impl Iterator<Item = &'static Rule>,
    typed: &[Token],
) -> (Vec<&'static Rule>, usize) {
    let attacks = rules.filter(|rule| rule.attack().is_some());
    let mut fits: Vec<_> = attacks.map(|rule| (rule, fit(rule.short_name(), typed))).collect();
    let most = fits.iter().map(|(_, tokens)| *tokens).max().unwrap_or(0);
    fits.retain(|(_, tokens)| *tokens == most);
    fits.dedup();
    (fits.into_iter().map(|(rule, _)| rule).collect(), most)
}

/// How many of `typed` are words that stand together in `name`.
fn fit(name: &str, typed: &[Token]) -> usize {
    const SMALL_WORDS: [&str; 4] = ["the", "and", "one", "all"];
    let spells = |(known, token): &(&str, &Token)| match &token.kind {
        TokenKind::Word(word) => {
            let start = known.get(..word.len()).filter(|_| word.len() >= 5).unwrap_or(known);
            let singular = word.strip_suffix('s').unwrap_or(word);
            start.eq_ignore_ascii_case(word) || known.eq_ignore_ascii_case(singular)
        }
        _ => false,
    };
    let words = || name.split([' ', '-']);
    let is_small =
        |word: &str| word.len() < 3 || SMALL_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word));
    let starts = words().enumerate().filter(|(_, word)| !is_small(word));
    let each = starts.map(|(start, _)| words().skip(start).zip(typed).take_while(spells).count());
    each.max().unwrap_or(0)
}

/// The refusal of a power that could never change a number, if one comes next.
pub fn harmless(mut cursor: Cursor) -> Option<Refusal> {
    let start = cursor.mark();
    let quotes = std::iter::from_fn(|| {
        cursor.is_at_word().then(|| cursor.advance(1))?;
        Some(cursor.quote_since(start))
    });
    let quote = quotes.take(5).filter(|quote| is_harmless(&Line::alone(&quote.text()))).last()?;
    let refusal = quote.refuse("is a power that changes no figure here");
    Some(refusal.fix("Take it out, or put it in square brackets."))
}

/// Fills a place that may be filled only once.
pub fn set_once<T>(place: &mut Option<T>, value: T, at: &Quote, what: &str) -> Result<(), Refusal> {
    place.replace(value).map_or(Ok(()), |_| Err(given_twice(at, what)))
}

pub fn given_twice(quote: &Quote, what: &str) -> Refusal {
    quote.refuse(format!("gives the {what} a second time")).fix("Keep one of the two.")
}
