//! The options that are not armies: the edition, the kind of dice and an order of loss.

use super::rules::{Edition, Entry, Losses, Rules, Technology, Theatre, Unit};
use super::{Result, Spelling, VOCABULARY, Word, eat, eat_any, unit};
use crate::notation::{
    Cursor, Input, Line, Parameter, Quote, Refusal, TokenKind, choice, flag, one_of, quoted,
};

pub const EDITION: Parameter =
    choice(Edition::CHOICES, "The edition of Axis & Allies (default Global 1940)")
        .named("edition")
        .or("global");

pub const LOW_LUCK: Parameter =
    flag("Add up the values: every 6 is a hit, and one die is rolled for the rest")
        .named("low_luck")
        .also(&["ll"])
        .written_last();

pub fn read_edition(input: &Input) -> Result<Edition> {
    input.get(&EDITION).map_err(|refusal| {
        let typed = input.typed(&EDITION).unwrap_or_default();
        let problem = format!("{} is a game that is not covered.", quoted(typed));
        let other_game = Line::alone(typed).cursor().not_covered(&VOCABULARY);
        other_game.map_or(refusal, |_| wrong_edition(problem, |_| true))
    })
}

/// Offers each edition that passes `test`.
pub fn wrong_edition(problem: String, test: impl Fn(&Rules) -> bool) -> Refusal {
    Refusal::new(problem).about(&EDITION).fix(format!("Set `edition` to {}.", editions_that(test)))
}

fn editions_that(test: impl Fn(&Rules) -> bool) -> String {
    let passing = Edition::ALL.iter().filter(|edition| test(edition.rules()));
    one_of(passing.map(|edition| format!("`{edition}`")))
}

impl Edition {
    /// Refuses `word` unless the edition `has` what it names.
    pub fn require(self, word: &Quote, what: &str, has: impl Fn(&Rules) -> bool) -> Result<()> {
        if has(self.rules()) {
            return Ok(());
        }
        let problem = format!("is not in this edition: {} has no {what}", self.rules().title());
        let fix = format!("Take it out, or set `edition` to {}.", editions_that(has));
        Err(word.refuse(problem).fix(fix))
    }

    /// The unit that `spelling` means in `theatre`, if the edition has it.
    pub fn unit(self, theatre: Theatre, spelling: Spelling, word: &Quote) -> Result<Unit> {
        let unit = spelling.unit(theatre, word)?;
        self.require(word, unit.plural(), |rules| rules.profile(unit).is_some()).map(|()| unit)
    }

    pub fn technology(self, technology: Technology, word: &Quote) -> Result<Technology> {
        let has_it = |rules: &Rules| rules.upgrades().any(|it| it.technology == technology);
        self.require(word, technology.name(), has_it).map(|()| technology)
    }
}

const ADVICE: &str = "Name the units to lose first, as in `2 inf, art, 1 dd last`, or type `cheapest`, `weakest` or `best`.";
const MOST_COUNTED: u32 = 500;
const POLICIES: [(Losses, &[&str]); 3] = [
    (Losses::CHEAPEST, &["cheapest first", "cheapest"]),
    (Losses::Weakest, &["weakest first", "weakest"]),
    (Losses::Best, &["best play", "best", "optimal"]),
];

/// The words of an order, besides the units.
pub const ORDER_KEYWORDS: [&str; 4] = ["best", "cheapest", "weakest", "last"];

pub fn read_order(line: &Line, edition: Edition, theatre: Theatre) -> Result<Losses> {
    let (mut cursor, mut entries) = (line.cursor(), Vec::new());
    loop {
        let joins = |it: &mut Cursor| it.eat('>') || it.eat('-') || eat(it, Word::Then);
        while cursor.separator() || joins(&mut cursor) {}
        let start = cursor.mark();
        if cursor.is_done() && !entries.is_empty() {
            return Ok(Losses::Listed(entries));
        } else if cursor.is_done() {
            return Err(Refusal::new("No unit is named.").about(line.parameter()).fix(ADVICE));
        }
        match POLICIES.into_iter().find(|(_, words)| eat_any(&mut cursor, words)) {
            None => entries.push(entry(&mut cursor, edition, theatre)?),
            Some((losses, _)) if entries.is_empty() && cursor.is_done() => return Ok(losses),
            Some(_) => {
                let refusal = cursor.quote_since(start).refuse("is a whole order of loss");
                return Err(refusal.fix("Type it alone, or list units instead."));
            }
        }
    }
}

/// `inf`, `2 inf` or `1 dd last`. TripleA writes `*^infantry` and `2^infantry`.
fn entry(cursor: &mut Cursor, edition: Edition, theatre: Theatre) -> Result<Entry> {
    let opening = cursor.mark();
    let before = cursor.count_before().or_else(|| cursor.number());
    if before.is_none() {
        let _ = cursor.eat_if(|token| token.kind == TokenKind::Times || token.is_word("all"));
    }
    cursor.eat('^');
    let start = cursor.mark();
    let spelling = unit(cursor).ok_or_else(|| match (&before, cursor.is_at_word()) {
        (_, true) if !eat(&mut cursor.ahead(), Word::Damaged) => {
            cursor.unknown(&VOCABULARY, "a unit", ADVICE)
        }
        (Some(count), false) => count.quote.refuse("has no unit after it").fix(ADVICE),
        _ if cursor.is_done() => {
            cursor.quote_since(opening).refuse("has no unit after it").fix(ADVICE)
        }
        _ => cursor.quote_next().refuse("is not a kind of unit").fix(ADVICE),
    })?;
    let unit = edition.unit(theatre, spelling, &cursor.quote_since(start))?;
    let count = before.map(|count| count.within(0..=MOST_COUNTED, "a count")).transpose()?;
    let is_last = !cursor.eat_spelling("first") && cursor.eat_spelling("last");
    Ok(Entry { unit, count: count.map(|count| count as u16), is_last })
}
