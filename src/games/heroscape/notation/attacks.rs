//! Reading a run of attacks: `2x4 + 3 ranged`, `Minions of Utgar height`.

use super::figure::{named, set_stat};
use super::powers;
use super::shared::set_once;
use super::words::{VOCABULARY, Word, has_defense, next_word};
use crate::games::heroscape::rules::{Attack, MOST_ATTACKS, Stat};
use crate::games::sides::Side;
use crate::notation::{Cursor, Line, Mark, Mention, Number, Quote, Refusal, Token, TokenKind};

const EXAMPLE: &str = "Give dice such as `3` or `4x3 ranged`, or a figure's name.";

pub fn read_attacks(line: &Line) -> Result<Vec<Attack>, Refusal> {
    let mut cursor = line.cursor();
    let start = cursor.mark();
    let mut attacks = Vec::new();
    skip_separators(&mut cursor);
    while !cursor.is_done() {
        let item = Item::read(&mut cursor)?;
        item.check_what_follows(cursor)?;
        attacks.extend(item.finish(&cursor)?);
        check_count(attacks.iter().map(Attack::count).sum(), &cursor.quote_since(start))?;
        skip_separators(&mut cursor);
    }
    if attacks.iter().all(|attack| attack.count() == 0) {
        return Err(cursor.quote_since(start).refuse("holds no attack").fix(EXAMPLE));
    }
    Ok(attacks)
}

fn skip_separators(cursor: &mut Cursor) {
    while !starts_a_power(*cursor, false) && cursor.separator() {}
}

fn starts_a_power(mut cursor: Cursor, has_dice: bool) -> bool {
    powers::read(&mut cursor, Side::Attacker, |_| has_dice) != Ok(None)
}

fn check_count(count: u32, quote: &Quote) -> Result<(), Refusal> {
    match count {
        ..=MOST_ATTACKS => Ok(()),
        _ => Err(quote.refuse(format!("is {count} attacks, and the limit is {MOST_ATTACKS}"))),
    }
}

/// Dice or a name, with the count and the words that go with it.
struct Item {
    start: Mark,
    times: Option<u32>,
    /// All but the last attack of a saved run.
    earlier: Vec<Attack>,
    attack: Attack,
}

impl Item {
    fn read(cursor: &mut Cursor) -> Result<Self, Refusal> {
        let mut item = Self::new(cursor);
        while !item.read_source(cursor)? {
            if let Some(count) = count_before(cursor) {
                item.set_times(&count)?;
            } else if !(item.read_word(cursor, false)? || cursor.separator() || cursor.filler()) {
                return Err(item.lacks_source(cursor));
            }
        }
        loop {
            if let Some(count) = cursor.count_after() {
                item.set_times(&count)?;
            } else if !(item.read_override(cursor)? || item.read_trailing_word(cursor)?) {
                return Ok(item);
            }
        }
    }

    fn new(cursor: &Cursor) -> Self {
        Self { start: cursor.mark(), times: None, earlier: Vec::new(), attack: Attack::default() }
    }

    fn set_times(&mut self, count: &Number) -> Result<(), Refusal> {
        let times = count.within(0..=MOST_ATTACKS, "the number of attacks")?;
        set_once(&mut self.times, times, &count.quote, "number of attacks")
    }

    /// Reads the dice or the name, if that comes next.
    fn read_source(&mut self, cursor: &mut Cursor) -> Result<bool, Refusal> {
        if let Some(mention) = cursor.name(&VOCABULARY)? {
            return self.set_name(&mention).map(|()| true);
        }
        let Some(dice) = dice(cursor) else { return Ok(false) };
        if self.times.is_none() && starts_a_name(*cursor) {
            let value = dice.value;
            return Err(dice
                .quote
                .refuse("could be a number of figures or an attack of its own")
                .fix(format!(
                    "Write `{value} figures` after the name, or `{value} +` before it."
                )));
        }
        set_stat(&mut self.attack.by.typed, Stat::Attack, &dice).map(|()| true)
    }

    fn set_name(&mut self, mention: &Mention) -> Result<(), Refusal> {
        let line = mention.line();
        if has_defense(&line) {
            self.attack.by.named = Some(named(mention)?);
            return Ok(());
        }
        self.earlier = read_attacks(&line)?;
        // Words before a saved run go to its first attack, as they would before its text.
        let before = std::mem::take(&mut self.attack);
        let first = &mut self.earlier[0];
        first.by.typed.add_powers(before.by.typed);
        first.reach = before.reach.or(first.reach);
        first.class = before.class.or(first.class);
        self.attack = self.earlier.pop().unwrap_or_default();
        Ok(())
    }

    /// `Krug attack 5`: a stat that differs from the attacker's card.
    fn read_override(&mut self, cursor: &mut Cursor) -> Result<bool, Refusal> {
        let is_stat = |word: Word| word.stat().filter(|_| word.serves(Side::Attacker));
        let is_named = self.attack.by.named.is_some();
        let stat = |cursor: &mut Cursor| {
            cursor.filler();
            cursor.stat(&VOCABULARY, is_stat)
        };
        match is_named.then(|| cursor.attempt(stat)).flatten() {
            Some(stat) => {
                set_stat(&mut self.attack.by.typed, stat.meaning, &stat.number).map(|()| true)
            }
            None => Ok(false),
        }
    }

    /// A word after a separator is still this item's, unless it runs on into the next attack.
    fn read_trailing_word(&mut self, cursor: &mut Cursor) -> Result<bool, Refusal> {
        let mut ahead = *cursor;
        let mut is_separated = false;
        while !starts_a_power(ahead, true) && ahead.separator() {
            is_separated = true;
        }
        ahead.filler();
        let is_own = !(is_separated && opens_an_item(ahead)) && self.read_word(&mut ahead, true)?;
        if is_own {
            *cursor = ahead;
        }
        Ok(is_own)
    }

    fn read_word(&mut self, cursor: &mut Cursor, has_dice: bool) -> Result<bool, Refusal> {
        if starts_a_name(*cursor) {
            return Ok(false);
        }
        let start = cursor.mark();
        if let Some(read) = powers::read(cursor, Side::Attacker, |_| has_dice)? {
            if read.powers.iter().any(|power| !power.rule.serves(Side::Attacker)) {
                return Err(misplaced(&cursor.quote_since(start)));
            }
            self.attack.by.typed.add_powers(read);
            return Ok(true);
        }
        let mut ahead = *cursor;
        let (word, attack) = (ahead.phrase(&VOCABULARY), &mut self.attack);
        let quote = ahead.quote_since(start);
        match word {
            Some(Word::Reach(it)) => set_kind(&mut attack.reach, it, &quote)?,
            Some(Word::Class(it)) => set_kind(&mut attack.class, it, &quote)?,
            _ => return Ok(false),
        }
        *cursor = ahead;
        Ok(true)
    }

    fn lacks_source(&self, cursor: &mut Cursor) -> Refusal {
        let start = cursor.mark();
        let stat = cursor.stat(&VOCABULARY, Some).map(|stat| stat.meaning);
        let word = stat.or_else(|| cursor.phrase(&VOCABULARY));
        let quote = cursor.quote_since(start);
        match word {
            Some(word) if !word.serves(Side::Attacker) => misplaced(&quote),
            Some(Word::Stat(Stat::Range)) => quote
                .refuse("belongs after a figure's name")
                .fix("For plain dice, write `3 ranged`."),
            Some(_) => quote.refuse("has no place here").fix(EXAMPLE),
            None if cursor.is_done() => {
                cursor.quote_since(self.start).refuse("gives no attack dice").fix(EXAMPLE)
            }
            None => cursor.unknown(&VOCABULARY, "a number of dice, a figure or a power", EXAMPLE),
        }
    }

    fn check_what_follows(&self, cursor: Cursor) -> Result<(), Refusal> {
        let mut after = cursor;
        if after.filler() && (after.is_at_number() || starts_a_name(after)) {
            let refusal =
                cursor.quote_next().refuse("could describe this attack, or start another");
            return Err(refusal
                .fix("Write `attack 5` after a name for its dice, or `+` before another attack."));
        }
        let number = bare_number(cursor).filter(|_| self.attack.by.named.is_some());
        let Some(Number { value, quote }) = number else { return Ok(()) };
        Err(quote.refuse("could be the figure's dice or another attack").fix(format!(
            "Write `attack {value}` straight after its name, or `+ {value}` for another."
        )))
    }

    fn finish(mut self, cursor: &Cursor) -> Result<Vec<Attack>, Refusal> {
        let whole = cursor.quote_since(self.start);
        if self.attack.by.stat(Stat::Attack).is_none() {
            return Err(whole
                .refuse("has no attack on its card")
                .fix("Give its dice after the name, as in `attack 3`."));
        }
        let times = self.times.unwrap_or(1);
        if self.earlier.is_empty() {
            let times = times * self.attack.times.unwrap_or(1);
            self.attack.times = Some(times).filter(|times| *times != 1);
        }
        let repeats = if self.earlier.is_empty() { 1 } else { times as usize };
        self.earlier.push(self.attack);
        for attack in &self.earlier {
            powers::check_totals(attack.dice(), &attack.volley().strike.acting(), &whole)?;
        }
        Ok(std::iter::repeat_n(self.earlier, repeats).flatten().collect())
    }
}

fn set_kind<T: PartialEq + Copy + ToString>(
    place: &mut Option<T>,
    kind: T,
    quote: &Quote,
) -> Result<(), Refusal> {
    match place.replace(kind) {
        Some(other) if other != kind => Err(quote
            .refuse(format!("cannot go with `{}` in one attack", other.to_string()))
            .fix("Join different attacks with `+`, as in `3 ranged + 4`.")),
        _ => Ok(()),
    }
}

fn misplaced(quote: &Quote) -> Refusal {
    quote.refuse("describes the figure under attack").fix("Put it in `figure`.")
}

/// `4x` or `4 attacks of`. In `3 x4` the `x` is the 4's, so that is no count before.
fn count_before(cursor: &mut Cursor) -> Option<Number> {
    let binds_left = matches!(cursor.rest(), [_, times, count, ..]
        if !times.touches_previous && count.touches_previous && matches!(count.kind, TokenKind::Number(_)));
    let in_words = |cursor: &mut Cursor| {
        cursor.number().filter(|_| cursor.phrase(&VOCABULARY) == Some(Word::Attacks))
    };
    cursor.attempt(in_words).or_else(|| (!binds_left).then(|| cursor.count_before())?)
}

/// `3`, `3 dice`, `3d`, `3d6` or `attack 3`.
fn dice(cursor: &mut Cursor) -> Option<Number> {
    let is_dice = |word| matches!(word, Word::Stat(Stat::Attack) | Word::Dice).then_some(());
    if let Some(stat) = cursor.stat(&VOCABULARY, is_dice) {
        return Some(stat.number);
    }
    if starts_a_count(*cursor) {
        return None;
    }
    let number = cursor.number()?;
    let touching = cursor.rest().iter().take_while(|token| token.touches_previous);
    let suffix: Vec<_> = touching.map_while(Token::spelling).collect();
    if ["d", "d6"].contains(&&*suffix.concat()) {
        cursor.advance(suffix.len());
    }
    Some(number)
}

fn starts_a_count(mut cursor: Cursor) -> bool {
    count_before(&mut cursor).is_some()
}

fn starts_a_stat(mut cursor: Cursor) -> bool {
    cursor.stat(&VOCABULARY, Word::stat).is_some()
}

/// Whether words run straight on into dice or a name.
fn opens_an_item(mut cursor: Cursor) -> bool {
    let mut item = Item::new(&cursor);
    while item.read_word(&mut cursor, true) == Ok(true) {}
    starts_a_name(cursor)
        || cursor.number().is_some()
        || next_word(cursor) == Some(Word::Stat(Stat::Attack))
}

fn starts_a_name(cursor: Cursor) -> bool {
    cursor.is_at_name(&VOCABULARY)
}

/// A number with no `x` or stat word to explain it.
fn bare_number(mut cursor: Cursor) -> Option<Number> {
    let is_explained = starts_a_name(cursor) || starts_a_count(cursor) || starts_a_stat(cursor);
    cursor.number().filter(|_| !is_explained)
}
