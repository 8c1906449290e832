//! Reading the figure under attack: a name, stats, or a name and the stats that differ.

use super::powers;
use super::shared::{given_twice, label, set_once};
use super::words::{VOCABULARY, Word, has_defense, next_word};
use crate::games::heroscape::rules::{Card, Figure, MOST_LIFE, Named, Stat};
use crate::games::sides::Side;
use crate::notation::{Cursor, Line, Mention, Number, Quote, Refusal, Source, TokenKind};

const EXAMPLE: &str = "Give a name such as `Major Q9`, or stats such as `D7 L4`.";

pub fn read_figure(line: &Line) -> Result<Figure, Refusal> {
    let mut cursor = line.cursor();
    let start = cursor.mark();
    let mut figure = Figure::default();
    while !cursor.is_done() {
        read_item(&mut figure, &mut cursor)?;
    }
    if figure.named.is_none() {
        figure.typed.stats.entry(Stat::Life).or_insert(1);
    }
    check(&figure, &cursor.quote_since(start))?;
    Ok(figure)
}

/// The card that a name stands for.
pub fn named(mention: &Mention) -> Result<Named, Refusal> {
    Ok(Named {
        name: label(&mention.name),
        is_built_in: mention.source == Source::BuiltIn,
        card: read_figure(&mention.line())?.card(),
    })
}

pub fn set_stat(card: &mut Card, stat: Stat, number: &Number) -> Result<(), Refusal> {
    let what = match stat {
        Stat::Figures | Stat::Wounds => format!("number of {stat}"),
        _ => stat.to_string(),
    };
    match card.stats.insert(stat, number.within(stat.limits(), &format!("the {what}"))?) {
        Some(_) => Err(given_twice(&number.quote, &what)),
        None => Ok(()),
    }
}

fn read_item(figure: &mut Figure, cursor: &mut Cursor) -> Result<(), Refusal> {
    if let Some(mention) = cursor.name(&VOCABULARY)? {
        cursor.eat(':');
        return set_name(figure, &mention);
    }
    let has_stat = |stat| figure.stat(stat).is_some();
    if let Some(powers) = powers::read(cursor, Side::Defender, has_stat)? {
        figure.typed.add_powers(powers);
        return Ok(());
    }
    if cursor.separator() || cursor.filler() {
        return Ok(());
    }
    if let Some(count) = cursor.count_before().or_else(|| cursor.count_after()) {
        return set_stat(&mut figure.typed, Stat::Figures, &count);
    }
    let start = cursor.mark();
    if let Some(stat) = cursor.stat(&VOCABULARY, Word::stat) {
        if stat.meaning == Stat::Attack && is_at_more_attacks(*cursor) {
            cursor.advance(2);
            return Err(cursor
                .quote_since(start)
                .refuse("describes an attack")
                .fix("Put it in `attack`."));
        }
        return set_stat(&mut figure.typed, stat.meaning, &stat.number);
    }
    match cursor.number() {
        Some(count) if *figure == Figure::default() && !cursor.is_done() => {
            set_stat(&mut figure.typed, Stat::Figures, &count)
        }
        Some(number) => Err(stray_number(&number, cursor)),
        None => read_word(&mut figure.typed, cursor),
    }
}

/// The `x3` of `attack:4x3` and the `+3` of `attack:4+3` belong to no card's attack stat.
fn is_at_more_attacks(cursor: Cursor) -> bool {
    let [_, number, ..] = cursor.rest() else { return false };
    let is_joined = (cursor.is_at_times() && cursor.touches() == number.touches_previous)
        || (cursor.is_at('+') && cursor.touches());
    is_joined && matches!(number.kind, TokenKind::Number(_))
}

fn set_name(figure: &mut Figure, mention: &Mention) -> Result<(), Refusal> {
    if figure.named.is_some() {
        return Err(mention
            .quote
            .refuse("is a second figure")
            .fix("Put the attacker in `attack`, or compare two figures with `(a or b)`."));
    }
    if !has_defense(&mention.line()) {
        let refusal = mention.quote.refuse("has no defense, so it can only be a run of attacks");
        return Err(refusal.fix("Put it in `attack`."));
    }
    figure.named = Some(named(mention)?);
    Ok(())
}

fn read_word(card: &mut Card, cursor: &mut Cursor) -> Result<(), Refusal> {
    let start = cursor.mark();
    let word = cursor.phrase(&VOCABULARY).ok_or_else(|| unknown(cursor))?;
    let quote = cursor.quote_since(start);
    match word {
        Word::Rarity(rarity) => set_once(&mut card.rarity, rarity, &quote, "rarity"),
        Word::Kind(kind) => set_once(&mut card.kind, kind, &quote, "kind of card"),
        Word::Stat(stat) => {
            Err(quote.refuse("needs a number").fix(format!("Write it as `{stat} 3`.")))
        }
        _ => Err(quote.refuse("describes an attack").fix("Put it in `attack`.")),
    }
}

/// In `D4 3 lfe` the fault is the word, not the number before it.
fn stray_number(number: &Number, cursor: &Cursor) -> Refusal {
    if cursor.is_at_word() && next_word(*cursor).is_none() {
        return unknown(cursor);
    }
    let value = number.value;
    number.quote.refuse("does not say what it counts").fix(format!(
        "Write `D{value}` for defense, `L{value}` for life or `{value}x` for figures."
    ))
}

fn unknown(cursor: &Cursor) -> Refusal {
    cursor.unknown(&VOCABULARY, "a known figure, stat or power", EXAMPLE)
}

fn check(figure: &Figure, whole: &Quote) -> Result<(), Refusal> {
    if figure.stat(Stat::Defense).is_none() {
        return Err(whole.refuse("gives no defense").fix(EXAMPLE));
    }
    let unit = figure.unit();
    let (life, wounds) = (unit.life, unit.wounds);
    if life > MOST_LIFE {
        return Err(whole.refuse(format!("comes to {life} life, and the limit is {MOST_LIFE}")));
    }
    if wounds >= life {
        return Err(whole
            .refuse(format!("is already destroyed: it has wounds {wounds} and life {life}"))
            .fix("Give fewer wounds than life."));
    }
    powers::check_totals(unit.defense, &unit.powers, whole)
}
