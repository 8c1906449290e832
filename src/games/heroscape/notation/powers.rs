//! Reading powers: by name, as a bonus, and in a card's square brackets.

use super::words::{TRAITS, VOCABULARY, Word, is_at_count, next_word};
use crate::games::heroscape::rules::effect::{Amount, Effect, Symbol};
use crate::games::heroscape::rules::{
    Card, MOST_DICE, Meaning, Number as Numbering, Power, Printed, Rule, Stat, Traits, is_harmless,
};
use crate::games::sides::Side;
use crate::notation::{Cursor, Line, Mark, Number, Quote, Refusal, Token, TokenKind, tidy};

/// Whether the card that is being read has a stat yet.
type HasStat<'a> = &'a dyn Fn(Stat) -> bool;

/// A power, `no powers` or a list in square brackets, as a card that holds only that.
pub fn read(cursor: &mut Cursor, side: Side, has: HasStat) -> Result<Option<Card>, Refusal> {
    let mut card = Card::default();
    if let Some(power) = power(cursor, side, has)? {
        card.powers.push(power);
    } else if cursor.eat_phrase(&VOCABULARY, Word::NoPowers) {
        card.no_powers = true;
    } else if cursor.is_at('[') {
        let printed = |name: String| Printed { meaning: meaning(&name), name };
        card.printed = list(cursor)?.into_iter().map(printed).collect();
    } else {
        return Ok(None);
    }
    Ok(Some(card))
}

/// Refuses typed powers that together take the dice or the automatic symbols past their limit.
pub fn check_totals(dice: u32, powers: &[Power], side: Side, quote: &Quote) -> Result<(), Refusal> {
    let total = |added: fn(Effect) -> Option<Amount>| -> i32 {
        let each = powers.iter().filter(|power| power.is_typed).filter_map(|power| {
            let mut clauses = power.rule.clauses.iter().filter(|clause| clause.side == side);
            clauses.find_map(|clause| power.fixed(added(clause.effect)?))
        });
        each.sum()
    };
    let more = total(|it| if let Effect::Dice(dice) = it { Some(dice) } else { None });
    let symbols = total(|effect| match effect {
        Effect::Symbol(Symbol::Automatic(amount)) => Some(amount),
        _ => None,
    });
    let (dice, symbols) = (dice.saturating_add_signed(more), symbols.unsigned_abs());
    check_limit(quote, dice, MOST_DICE, format!("comes to {dice} dice"))?;
    check_limit(quote, symbols, MOST_DICE, format!("comes to {symbols} automatic symbols"))
}

fn power(cursor: &mut Cursor, side: Side, has_stat: HasStat) -> Result<Option<Power>, Refusal> {
    let start = cursor.mark();
    let bonus = cursor.attempt(|cursor| sign_first(cursor, side, has_stat));
    if let Some(bonus) = bonus.or_else(|| cursor.attempt(word_first)) {
        return bonus.checked(cursor.quote_since(start)).map(Some);
    }
    let Some(Word::Power(rule)) = next_word(*cursor) else { return Ok(None) };
    cursor.phrase(&VOCABULARY);
    numbered(cursor, rule, start).map(Some)
}

/// The power whose name was read since `start`, with the number that follows it.
pub fn numbered(cursor: &mut Cursor, rule: &'static Rule, start: Mark) -> Result<Power, Refusal> {
    let (name, usual) = (rule.spelling(), rule.number.usual());
    let (what, example) = match rule.number {
        Numbering::None => return Ok(Power::typed(rule)),
        Numbering::Bonus => {
            let refusal = cursor.quote_since(start).refuse("needs a number with a sign");
            return Err(refusal.fix(format!("Write it as `+1 {name}`.")));
        }
        Numbering::Dice(_) => ("its dice", 2),
        Numbering::D20(_) => ("a d20 roll", 15),
        Numbering::Count { of, most, .. } => (of, most.min(2)),
    };
    let typed = cursor.attempt(|cursor| {
        cursor.eat(':');
        (usual.is_none() || !is_at_count(*cursor)).then(|| cursor.number())?
    });
    let Some(typed) = typed else {
        let refusal = || cursor.quote_since(start).refuse(format!("needs a number: {what}"));
        let fix = || refusal().fix(format!("Write it as `{name} {example}`."));
        return usual.map(|_| Power::typed(rule)).ok_or_else(fix);
    };
    // Some cards mark a variant with a letter: Melee Defense 1A.
    let mut after = *cursor;
    if after.touches() && after.eat_if(|it| it.is_word("a")) && !after.is_at_number() {
        *cursor = after;
    }
    let typed = Number { quote: cursor.quote_since(start), ..typed };
    let number = typed.within(rule.number.limits(), what)?;
    Ok(Power { number: number.cast_signed(), ..Power::typed(rule) })
}

/// A signed number and the word that it changes, not yet checked.
struct Bonus {
    word: Word,
    sign: i32,
    size: u32,
}

/// `+1 defense`, `+ 1 skull`, or a bare `+1` for dice. A `+` also joins items, so it is a sign
/// only where it is spaced like one, or where what follows cannot be an item of its own.
fn sign_first(cursor: &mut Cursor, side: Side, has_stat: HasStat) -> Option<Bonus> {
    let stands_apart = !cursor.peek()?.touches_previous;
    let sign =
        if cursor.eat('-') { -1 } else { (cursor.eat('+') || cursor.plus()).then_some(1)? };
    let touches_number = cursor.peek()?.touches_previous;
    let is_sign = sign < 0 || (stands_apart && touches_number);
    let size = cursor.number()?.value;
    if cursor.touches() && cursor.is_at_times() {
        return None;
    }
    let touches_word = cursor.touches();
    // `+4th Massachusetts` and `+3 ranged` are attacks of their own.
    let opens_an_attack =
        touches_word || matches!(next_word(*cursor), Some(Word::Reach(_) | Word::Class(_)));
    let dice = Word::Stat(if side == Side::Attacker { Stat::Attack } else { Stat::Defense });
    let (word, is_bonus) = match cursor.attempt(|cursor| changed_word(cursor, touches_word)) {
        Some(word @ Word::Stat(stat)) => {
            (word, is_sign || (has_stat(stat) && !touches_word && rule_for(word).is_some()))
        }
        Some(Word::Dice) => (dice, is_sign || side == Side::Defender),
        Some(symbol) => (symbol, true),
        None if sign > 0 && side == Side::Attacker && opens_an_attack => return None,
        None => (dice, touches_number && (is_sign || side == Side::Defender)),
    };
    // Wounds start from none, so `+2 wounds` is `2 wounds`.
    let is_first_wounds = word == Word::Stat(Stat::Wounds) && !has_stat(Stat::Wounds);
    (is_bonus && !is_first_wounds).then_some(Bonus { word, sign, size })
}

/// The word after a signed number, unless it has a number of its own, as in `+1 L4`.
fn changed_word(cursor: &mut Cursor, touches_sign: bool) -> Option<Word> {
    let word = cursor.phrase(&VOCABULARY)?;
    let has_own = cursor.touches() && cursor.is_at_number();
    let can_change = matches!(word, Word::Stat(_) | Word::Dice) || rule_for(word).is_some();
    (can_change && (touches_sign || !has_own)).then_some(word)
}

/// `defense +1`.
fn word_first(cursor: &mut Cursor) -> Option<Bonus> {
    let word = cursor.phrase(&VOCABULARY).filter(|word| rule_for(*word).is_some())?;
    let modifier = cursor.modifier()?;
    Some(Bonus { word, sign: modifier.meaning, size: modifier.number.value })
}

fn rule_for(word: Word) -> Option<&'static Rule> {
    match word {
        Word::Stat(stat) => Rule::bonus(stat.into()),
        Word::Power(rule) if rule.number == Numbering::Bonus => Some(rule),
        _ => None,
    }
}

impl Bonus {
    fn checked(self, quote: Quote) -> Result<Power, Refusal> {
        let Some(rule) = rule_for(self.word) else {
            let refusal = quote.refuse("changes a stat that takes no bonus");
            return Err(refusal.fix("Type its new value, with no sign."));
        };
        if self.sign < 0 && !rule.has_effect(|effect| matches!(effect, Effect::Dice(_))) {
            let fix = "Only `defense` and `attack` can be lowered. For lost life, type `wounds 1`.";
            return Err(quote.refuse("takes away something other than dice").fix(fix));
        }
        let size = Number { value: self.size, quote }.within(0..=MOST_DICE, "a bonus")?;
        Ok(Power { number: self.sign * size.cast_signed(), ..Power::typed(rule) })
    }
}

/// A name in square brackets counts only if all of it is known.
fn meaning(name: &str) -> Meaning {
    let line = Line::alone(name);
    let mut cursor = line.cursor();
    if let Ok(Some(power)) = power(&mut cursor, Side::Defender, &|_| true) {
        cursor.eat_if(|token| token.is_word("a"));
        if cursor.is_done() {
            return Meaning::Power(Power { is_typed: false, ..power });
        }
    }
    // A card cannot print a count of things on the board.
    let mut cursor = line.cursor();
    if let Some(Word::Power(rule)) = cursor.phrase(&VOCABULARY).filter(|_| cursor.is_done())
        && matches!(rule.number, Numbering::Count { .. })
    {
        return Meaning::Power(Power { is_typed: false, ..Power::typed(rule) });
    }
    let mut cursor = line.cursor();
    match cursor.phrase(&TRAITS).filter(|_| cursor.is_done()) {
        Some(one) => Meaning::Harmless(one.into()),
        None if is_harmless(&line) => Meaning::Harmless(Traits::NONE),
        None => Meaning::Unknown,
    }
}

/// `[Scatter, Vanish 9]`. Any words may stand here.
pub fn list(cursor: &mut Cursor) -> Result<Vec<String>, Refusal> {
    let opening = cursor.quote_next();
    cursor.advance(1);
    let mut list = Vec::new();
    loop {
        let start = cursor.mark();
        while cursor.eat_if(is_part_of_a_name) {}
        list.extend(Some(label(&cursor.quote_since(start).text())).filter(|it| !it.is_empty()));
        if cursor.eat(']') {
            return Ok(list);
        } else if cursor.is_done() {
            let refusal = opening.refuse("opens a list that is never closed");
            return Err(refusal.fix("End it with `]`."));
        } else if !(cursor.eat(',') || cursor.eat(';')) {
            let refusal = cursor.quote_next().refuse("cannot be part of a power's name");
            return Err(refusal.fix("List powers as `[Scatter, Disengage]`."));
        }
    }
}

fn is_part_of_a_name(token: &Token) -> bool {
    match token.kind {
        TokenKind::Symbol(symbol) => !(",;[]{}=".contains(symbol) || symbol.is_control()),
        TokenKind::SpelledOut => false,
        _ => true,
    }
}

/// Free text as a canonical form will give it back.
pub fn label(text: &str) -> String {
    tidy(&text.replace(':', ": ").replace(['{', '}', '='], " "))
}

/// Refuses a count that is over its limit. `says` is such as "is 31 figures".
pub fn check_limit(quote: &Quote, count: u32, most: u32, says: String) -> Result<(), Refusal> {
    let refusal = || quote.refuse(format!("{says}, and the limit is {most}"));
    if count > most { Err(refusal()) } else { Ok(()) }
}
