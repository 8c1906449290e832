//! Reads one thing about a model: a stat, a roll, a modifier or a rule.

use super::words::{VOCABULARY, Word};
use crate::games::middle_earth::rules::{Item, Need, Roll, Stat};
use crate::notation;
use crate::notation::{Cursor, Number, Refusal, TokenKind};

const LARGEST_MODIFIER: u32 = 10;

/// What comes next. Some forms, such as `3/2/1`, hold several items.
pub fn read(cursor: &mut Cursor) -> Result<Vec<Item>, Refusal> {
    if let Some(numbers) = cursor.attempt(might_will_fate) {
        return as_might_will_fate(&numbers);
    }
    let keyword = cursor.attempt(|cursor| match word(cursor)? {
        Word::Rule(rule) => Some(Item::Rule(rule)),
        Word::Other(other) => Some(Item::Other(other)),
        _ => None,
    });
    if let Some(item) = keyword {
        return Ok(vec![item]);
    }
    if let Some(inches) = cursor.attempt(movement) {
        return Ok(vec![checked(Stat::Move, &inches)?]);
    }
    // The `s` of `5s to wound` is no Strength.
    let is_a_roll = cursor.is_at_number() && wounds_on(&mut cursor.ahead()).is_some();
    if !is_a_roll && let Some(stat) = cursor.stat(&VOCABULARY, Word::stat) {
        let mut items = vec![checked(stat.meaning, &stat.number)?];
        match stat.meaning {
            Stat::Fight => items.extend(shoot(cursor)?),
            Stat::Shoot => eat_plus(cursor),
            // These had no plus before 2024, so one that touches the next word joins models.
            Stat::Courage | Stat::Intelligence if !is_tight_join(*cursor) => eat_plus(cursor),
            _ => {}
        }
        return Ok(items);
    }
    if let Some(modifier) = modifier(cursor) {
        return Ok(vec![modifier?]);
    }
    match wounds_on(cursor) {
        Some(need) => Ok(vec![Item::WoundsOn(need?)]),
        None => Err(fault(*cursor)),
    }
}

/// Whether a number here belongs to an item, as in `2h` and `3 Attacks`.
pub fn owns_number(cursor: Cursor) -> bool {
    might_will_fate(&mut cursor.ahead()).is_some()
        || movement(&mut cursor.ahead()).is_some()
        || word(&mut cursor.ahead()).is_some()
        || cursor.ahead().stat(&VOCABULARY, Word::stat).is_some()
}

/// Whether the sign here is a modifier's. That of `+2h` is not.
pub fn starts_with_sign(mut cursor: Cursor) -> bool {
    let is_signed = cursor.ahead().modifier().is_some();
    cursor.advance(1);
    is_signed && word(&mut cursor).is_none()
}

fn word(cursor: &mut Cursor) -> Option<Word> {
    cursor.phrase(&VOCABULARY)
}

pub fn checked(stat: Stat, number: &Number) -> Result<Item, Refusal> {
    Ok(Item::Stat(stat, number.within(stat.limits(), &stat.to_string())? as u8))
}

/// `6"`, `M6"` or `6" move`. With the inch mark, `M` is not Might.
fn movement(cursor: &mut Cursor) -> Option<Number> {
    let move_word = |cursor: &mut Cursor| {
        word(cursor).filter(|word| matches!(word, Word::Stat(Stat::Move | Stat::Might)))
    };
    let is_named = cursor.attempt(move_word).is_some();
    cursor.eat(':');
    let inches = cursor.peek()?.is_inches.then(|| cursor.number())??;
    if !is_named {
        cursor.attempt(|cursor| {
            move_word(cursor).filter(|_| !cursor.is_at_number() && !cursor.is_at(':'))
        });
    }
    Some(inches)
}

pub fn as_might_will_fate(numbers: &[Number; 3]) -> Result<Vec<Item>, Refusal> {
    let stats = [Stat::Might, Stat::Will, Stat::Fate].into_iter().zip(numbers);
    stats.map(|(stat, number)| checked(stat, number)).collect()
}

/// `M2 W1 F1`, which is Might, Will and Fate for a model that has its Wounds and Fight already.
pub fn might_will_fate_by_letter(cursor: &mut Cursor) -> Option<[Number; 3]> {
    let mut next = |wanted: &[Stat]| {
        let _ = cursor.eat(',') || cursor.eat('/');
        cursor
            .stat(&VOCABULARY, |word| word.stat().filter(|stat| wanted.contains(stat)))
            .map(|stat| stat.number)
    };
    Some([
        next(&[Stat::Might])?,
        next(&[Stat::Wounds, Stat::Will])?,
        next(&[Stat::Fight, Stat::Fate])?,
    ])
}

fn might_will_fate(cursor: &mut Cursor) -> Option<[Number; 3]> {
    if cursor.eat_phrase(&VOCABULARY, Word::MightWillFate) {
        cursor.eat(':');
    }
    let might = cursor.number()?;
    let mut next = || cursor.eat('/').then(|| cursor.number())?;
    Some([might, next()?, next()?])
}

/// The `/3+` of `F6/3+`, or the `/-` of a model that cannot shoot.
fn shoot(cursor: &mut Cursor) -> Result<Option<Item>, Refusal> {
    cursor.attempt(|cursor| {
        (cursor.eat('/') && !starts_with_sign(*cursor) && cursor.eat('-')).then_some(())
    });
    let Some(number) = after_slash(cursor) else { return Ok(None) };
    eat_plus(cursor);
    checked(Stat::Shoot, &number).map(Some)
}

/// The `4` of `6/4`, unless it is the next item's, as in `F5/4 Strength`.
fn after_slash(cursor: &mut Cursor) -> Option<Number> {
    cursor.attempt(|cursor| {
        let is_claimed = cursor.eat('/').then(|| owns_number(*cursor))?;
        let number = cursor.number()?;
        (!is_claimed || is_complete_without_it(*cursor)).then_some(number)
    })
}

/// Whether every stat word in the run here has a number or a modifier after it.
fn is_complete_without_it(mut cursor: Cursor) -> bool {
    while modifier(&mut cursor.ahead()).is_none() {
        if cursor.stat(&VOCABULARY, Word::stat).is_none() {
            return false;
        }
        if word(&mut cursor.ahead()).and_then(Word::stat).is_none() {
            break;
        }
    }
    true
}

/// Steps over the plus of `5+`, but not over one that joins two models.
pub fn eat_plus(cursor: &mut Cursor) {
    let Some(plus) = cursor.peek().filter(|token| token.is_symbol('+')) else { return };
    let mut after = *cursor;
    after.advance(1);
    let ends_the_model = after.is_done() || after.ahead().separator();
    if ends_the_model || (plus.touches_previous && after.ahead().count_before().is_none()) {
        *cursor = after;
    }
}

fn is_tight_join(mut cursor: Cursor) -> bool {
    cursor.eat('+')
        && cursor
            .peek()
            .is_some_and(|next| next.touches_previous && !matches!(next.kind, TokenKind::Symbol(_)))
}

/// `duel -1` or `+1 to wound`.
fn modifier(cursor: &mut Cursor) -> Option<Result<Item, Refusal>> {
    let roll = |cursor: &mut Cursor| match word(cursor)? {
        Word::Duel => Some(Roll::Duel),
        Word::ToWound | Word::Stat(Stat::Wounds) => Some(Roll::Wound),
        _ => None,
    };
    let (roll, signed) = cursor.attempt(|cursor| match cursor.modifier() {
        // In `+1 W2` the word has a number of its own.
        Some(_)
            if cursor.ahead().stat(&VOCABULARY, Word::stat).is_some()
                && has_tight_number(*cursor) =>
        {
            None
        }
        Some(signed) => Some((roll(cursor)?, signed)),
        None => {
            let roll = roll(cursor)?;
            cursor.eat(':');
            Some((roll, cursor.modifier().or_else(|| spaced_modifier(cursor))?))
        }
    })?;
    let size = signed.number.within(0..=LARGEST_MODIFIER, "a modifier");
    Some(size.map(|size| Item::Modifier(roll, (signed.meaning * size as i32) as i8)))
}

/// The `+ 1` of `wound + 1`, where the word before it leaves no doubt.
fn spaced_modifier(cursor: &mut Cursor) -> Option<notation::Stat<i32>> {
    let meaning = if cursor.eat('-') { -1 } else { cursor.eat('+').then_some(1)? };
    let is_count = cursor.ahead().count_before().is_some();
    Some(notation::Stat { meaning, number: cursor.number().filter(|_| !is_count)? })
}

fn has_tight_number(cursor: Cursor) -> bool {
    cursor.rest().get(1).is_some_and(|next| next.touches_previous)
}

/// `on 5+`, `needs 5s`, `wounds on 6/4+`, `6 by 4` or `4+ to wound`.
fn wounds_on(cursor: &mut Cursor) -> Option<Result<Need, Refusal>> {
    let start = cursor.mark();
    let words_first = |cursor: &mut Cursor| {
        match word(cursor)? {
            Word::On => {}
            Word::ToWound => _ = cursor.eat_if(|token| token.is_word("on")),
            Word::Stat(Stat::Wounds) if word(cursor)? == Word::On => {}
            _ => return None,
        }
        cursor.eat(':');
        dice_needed(cursor).inspect(|_| _ = cursor.attempt(closing_words))
    };
    let words_last = |cursor: &mut Cursor| {
        let has_by = cursor.rest().iter().take(3).any(|token| token.is_word("by"));
        dice_needed(cursor).filter(|(_, second)| {
            cursor.eat_phrase(&VOCABULARY, Word::ToWound) || (has_by && second.is_some())
        })
    };
    Some(match cursor.attempt(words_first).or_else(|| cursor.attempt(words_last))? {
        (least @ 2..=6, None) => Ok(Need::Single(least as u8)),
        (6, Some(second @ 2..=6)) => Ok(Need::TwoStep(6, second as u8)),
        _ => Err(cursor
            .quote_since(start)
            .refuse("is not a roll to wound")
            .fix("It can be `on 2+` to `on 6`, or a 6 and then a second die, as in `on 6/4+`.")),
    })
}

/// The `to wound` of `needs 5s to wound`, but not that of `on 5+ to wound +1`.
fn closing_words(cursor: &mut Cursor) -> Option<()> {
    (modifier(&mut cursor.ahead()).is_none() && cursor.eat_phrase(&VOCABULARY, Word::ToWound))
        .then_some(())
}

/// The numbers of `5+`, `5s`, `6/4+` or `6 by 4`.
fn dice_needed(cursor: &mut Cursor) -> Option<(u32, Option<u32>)> {
    let first = cursor.number()?;
    eat_ending(cursor);
    let after_by = cursor
        .attempt(|cursor| cursor.eat_phrase(&VOCABULARY, Word::By).then(|| cursor.number())?);
    let second = after_by.or_else(|| after_slash(cursor)).inspect(|_| eat_ending(cursor));
    Some((first.value, second.map(|second| second.value)))
}

/// The `+` of `5+` or the `s` of `5s`, but not the Strength of `5S3`.
fn eat_ending(cursor: &mut Cursor) {
    let plural = cursor.attempt(|cursor| {
        let is_plural = cursor.eat_if(|token| token.is_word("s") && token.touches_previous);
        (is_plural && !(cursor.touches() && cursor.is_at_number())).then_some(())
    });
    if plural.is_none() {
        eat_plus(cursor);
    }
}

/// Why what comes next is no item.
pub fn fault(mut cursor: Cursor) -> Refusal {
    let (before, start) = (cursor, cursor.mark());
    if let Some(refusal) = cursor.not_covered(&VOCABULARY) {
        return refusal;
    }
    let (problem, fix) = match word(&mut cursor) {
        Some(Word::Shield) => (
            "could mean two things",
            "Count the shield in Defence, or type `shielding` for a model that gives up its strikes."
                .to_owned(),
        ),
        Some(Word::Stat(stat)) => {
            ("needs a number", format!("Write it as `{}3`.", stat.abbreviation()))
        }
        Some(Word::On) => ("needs a roll", "Write it as `on 5+`.".to_owned()),
        Some(Word::Duel) => ("needs a modifier", "Write it as `duel -1`.".to_owned()),
        Some(Word::ToWound) => ("needs a modifier", "Write it as `wound +1`.".to_owned()),
        Some(Word::MightWillFate) => ("needs three numbers", "Write it as `M/W/F 2/1/1`.".to_owned()),
        Some(Word::By | Word::Heading) => ("has no place here", "Take it out.".to_owned()),
        _ if cursor.modifier().is_some() => (
            "does not say which roll it modifies",
            "Write `duel -1` or `wound +1`. To join two models, put spaces around the `+`."
                .to_owned(),
        ),
        _ if cursor.number().is_some() => {
            if cursor.is_at_word()
                && word(&mut cursor.ahead()).is_none()
            {
                return fault(cursor);
            }
            eat_plus(&mut cursor);
            (
                "belongs to no stat",
                "Write a stat as `F4`, a roll to wound as `on 5+`, and a repeat as `3x`.".to_owned(),
            )
        }
        _ => {
            let advice = if before.peek().is_some_and(|next| next.is_word("heroic")) {
                "The heroic actions covered are `heroic strike`, `heroic defence` and `heroic strength`."
            } else {
                "`/help topic:duel` lists the words. A colon makes any text a label, as in `Boromir: F6 A3`."
            };
            return before.unknown(&VOCABULARY, "a stat, a rule or a saved name", advice);
        }
    };
    cursor.quote_since(start).refuse(problem).fix(fix)
}

/// Steps over a mark or word that joins two models.
pub fn joiner(cursor: &mut Cursor) -> bool {
    !starts_with_sign(*cursor)
        && cursor
            .eat_if(|token| token.is_symbol('+') || token.is_symbol(';') || token.is_word("and"))
}
