//! `Name:` before a model. In square brackets, a label may hold what would otherwise be notation.

use super::fault::fault;
use super::marks::joiner;
use super::stat;
use super::words::{VOCABULARY, Word, word, words_in};
use crate::data::table;
use crate::games::middle_earth::rules::{GAME_NAME, Role, Rule};
use crate::notation::{Cursor, Line, Number, Refusal, TokenKind, UnknownName, tidy};

table! {
    /// Common in labels, though each is nearly a keyword.
    static NOT_MISSPELLINGS: [&str] = "middle-earth/not_misspellings.jsonl"
}

pub struct Label {
    pub text: String,
    /// The `x3` of `Orc x3:`.
    pub count: Option<Number>,
}

pub fn read(cursor: &mut Cursor) -> Option<Label> {
    let bracketed = cursor.attempt(bracketed).map(|text| Label { text, count: None });
    let label = bracketed.or_else(|| cursor.attempt(plain))?;
    Some(Label { text: from_text(&label.text), ..label }).filter(|label| !label.text.is_empty())
}

/// The `Captain` of `Captain F5`: words up to the first keyword. A word that is nearly a rule or a
/// saved name is refused, since taking it for a label would drop what the player meant.
pub fn without_colon(cursor: &mut Cursor, role: Role) -> Result<Option<String>, Refusal> {
    const NO_NAMES: [&str; 3] = ["heroic", "reroll", "or"];
    let counts = |word| match word {
        Word::Rule(rule) => rule.serves(if role == Role::Saved { Role::Fighter } else { role }),
        _ => false,
    };
    let start = cursor.mark();
    let mut ahead = *cursor;
    while is_at_part_of_a_name(ahead) {
        let is_one_of = |words: &[&str]| {
            words.iter().any(|word| ahead.peek().is_some_and(|next| next.is_word(word)))
        };
        let is_near_a_rule = !is_one_of(&NOT_MISSPELLINGS)
            && !ahead.is_at_name(&VOCABULARY)
            && ahead.misspelling(&VOCABULARY, counts).is_some();
        if is_near_a_rule || is_one_of(&NO_NAMES) || ahead.not_covered(&VOCABULARY).is_some() {
            return Err(fault(ahead, role));
        }
        ahead.advance(1);
        *cursor = ahead;
        let _ = !ahead.is_at_new_line() && (ahead.eat(',') || ahead.eat('-'));
    }
    Ok(Some(from_text(&cursor.quote_since(start).text())).filter(|label| !label.is_empty()))
}

pub fn is_at_part_of_a_name(mut cursor: Cursor) -> bool {
    let is_notation = word(&mut cursor.ahead()).is_some_and(|word| word != Word::By)
        || cursor.ahead().filler()
        || cursor.ahead().separator();
    let is_word = cursor.is_at_word();
    cursor.advance(1);
    // `figth5` is a misspelt stat.
    is_word && !is_notation && !(cursor.touches() && cursor.is_at_number())
}

/// Any text as a label that can be written and read again.
pub fn from_text(text: &str) -> String {
    let spaced = text.replace(['[', '{', '［', '｛'], "(").replace([']', '}', '］', '｝'], ")");
    tidy(&spaced.replace(':', ": "))
}

pub fn write(label: &str) -> String {
    let written = format!("{label}:");
    let line = Line::alone(&format!("{written} F1"));
    // A line of targets may open with `at`.
    let is_mistakable = !matches!(line.tokens()[0].kind, TokenKind::Word(_))
        || line.tokens()[0].is_word("at")
        || line.tokens().iter().any(|token| "?()".chars().any(|mark| token.is_symbol(mark)));
    let reads_back =
        !is_mistakable && read(&mut line.cursor()).is_some_and(|read| read.text == label);
    if reads_back { written } else { format!("[{label}]:") }
}

/// The keywords in a label, which a player may have meant to apply: `trapped Orc: F3`.
pub fn rules_in_label(label: &str) -> Vec<Rule> {
    let words = words_in(&Line::alone(label));
    words.into_iter().filter_map(|word| word.item()?.rule()).collect()
}

fn bracketed(cursor: &mut Cursor) -> Option<String> {
    let start = cursor.mark();
    let closes = cursor.rest().iter().position(|token| token.is_symbol(']'))?;
    cursor.eat('[').then(|| cursor.advance(closes))?;
    let text = cursor.quote_since(start).text();
    let mut inside = text.chars();
    let (_, _) = (inside.next(), inside.next_back());
    cursor.eat(':').then(|| inside.as_str().to_owned())
}

fn plain(cursor: &mut Cursor) -> Option<Label> {
    if cursor.name_ahead(&VOCABULARY).iter().any(|token| token.is_symbol(':')) {
        return None;
    }
    let start = cursor.mark();
    let mut is_empty = true;
    while !cursor.peek()?.is_symbol(':') && closing_count(&mut cursor.ahead()).is_none() {
        let is_name = cursor.peek()?.kind == TokenKind::SpelledOut;
        if is_name
            || cursor.is_at_new_line()
            || joiner(&mut cursor.ahead())
            // A stored line has a colon only after a label, whatever words that holds.
            || (!cursor.is_in_a_name() && starts_a_stat(*cursor))
        {
            return None;
        }
        cursor.advance(1);
        is_empty = false;
    }
    let text = cursor.quote_since(start).text();
    let count = closing_count(cursor);
    (cursor.eat(':') && !is_empty).then_some(Label { text, count })
}

fn closing_count(cursor: &mut Cursor) -> Option<Number> {
    cursor.attempt(|cursor| {
        let count = cursor.count_after().or_else(|| cursor.count_before())?;
        cursor.peek()?.is_symbol(':').then_some(count)
    })
}

/// The colons of `Orc 2: F3` and `Orc A: 2x F3` end labels, though a stat can be seen across them.
fn starts_a_stat(before: Cursor) -> bool {
    let mut after = before;
    if after.stat(&VOCABULARY, Word::stat).is_none() {
        return false;
    }
    let tokens = &before.rest()[..before.rest().len() - after.rest().len()];
    let Some(colon) = tokens.iter().position(|token| token.is_symbol(':')) else {
        return true;
    };
    let mut past_colon = before;
    past_colon.advance(colon + 1);
    let starts_a_model = match tokens[colon + 1].kind {
        TokenKind::Number(_) => {
            past_colon.ahead().count_before().is_some()
                || (after.peek().is_some_and(|next| next.touches_previous)
                    && stat::owns_number(past_colon))
        }
        _ => past_colon.ahead().stat(&VOCABULARY, Word::stat).is_some(),
    };
    !starts_a_model
}

/// The refusal of words that stand where a profile's name would, if they do.
pub fn unknown_profile(before: Cursor, role: Role) -> Option<Refusal> {
    const LONGEST_NAME: usize = 60;
    let mut after = before;
    while is_at_part_of_a_name(after) {
        after.advance(1);
    }
    let typed = after.quote_since(before.mark());
    let name =
        Some(typed.text()).filter(|name| (1..=LONGEST_NAME).contains(&name.chars().count()))?;
    let example = Role::Saved.row().profile_example;
    let unknown = UnknownName { game: GAME_NAME, name: name.clone(), example };
    if let Err(near) = without_colon(&mut before.ahead(), role) {
        // It is nearly a rule or a saved name, and that is the likelier fix.
        return Some(if near.has_suggestion() { near.of_unknown_name(unknown) } else { near });
    }
    let example = role.row().profile_example;
    let fix = format!(
        "None is built in, so type your book's stats after the name, as in `{name} {example}`."
    );
    Some(
        typed
            .refuse("is not a saved profile")
            .fix(fix)
            .of_unknown_word(true)
            .of_unknown_name(unknown),
    )
}
