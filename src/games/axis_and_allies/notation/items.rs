//! A line as a list of items, before the edition or the other side is known.

use super::words::{Spelling, VOCABULARY, Word};
use crate::games::axis_and_allies::rules::{Domain, Theatre, Unit};
use crate::notation::{Cursor, Line, Mark, Mention, Number, Quote, Refusal, TokenKind};

const HIGHEST_BONUS: u32 = 100;
const EXAMPLE: &str = "Type counts and units, such as `3 inf, 2 art, 1 tank`.";

#[derive(Debug, Clone)]
pub enum Item {
    Units(Units),
    Then(Quote),
    Bonus(Number),
}

#[derive(Debug, Clone)]
pub struct Units {
    pub count: u32,
    pub spelling: Spelling,
    pub is_damaged: bool,
    /// False for a typed 0. A `?` is present even while 0 is tried in its place, so that a search
    /// keeps to one kind of battle.
    pub is_present: bool,
    /// The unit's name.
    pub word: Quote,
    /// That and its count.
    pub quote: Quote,
}

/// The items as far as the first that cannot be read. One of them may yet prove to be at fault,
/// and is then named instead.
#[derive(Debug)]
pub struct Items {
    pub list: Vec<Item>,
    pub fault: Option<Refusal>,
}

impl Items {
    pub fn read(line: Result<&Line, Refusal>) -> Self {
        let mut list = Vec::new();
        let fault = line.and_then(|line| read_line(line, &mut list)).err();
        Self { list, fault }
    }

    pub fn has(&self, domain: Domain) -> bool {
        self.list.iter().any(|item| {
            matches!(item, Item::Units(Units { spelling: Spelling::Plain(unit), is_present: true, .. })
                if unit.domain() == domain)
        })
    }
}

/// A battle with ships and no land unit is at sea.
pub fn theatre(lines: &[&Items]) -> Theatre {
    let has = |domain| lines.iter().any(|items| items.has(domain));
    if has(Domain::Sea) && !has(Domain::Land) { Theatre::Sea } else { Theatre::Land }
}

fn read_line(line: &Line, items: &mut Vec<Item>) -> Result<(), Refusal> {
    let mut cursor = line.cursor();
    loop {
        while cursor.separator() {}
        if cursor.is_done() {
            return Ok(());
        }
        read_item(&mut cursor, items)?;
    }
}

fn read_item(cursor: &mut Cursor, items: &mut Vec<Item>) -> Result<(), Refusal> {
    let start = cursor.mark();
    if let Some(mention) = cursor.name(&VOCABULARY)? {
        return read_name(cursor, &mention, None, start, items);
    }
    if eat(cursor, Word::Then) {
        items.push(Item::Then(cursor.quote_since(start)));
        return Ok(());
    }
    if let Some(bonus) = bonus(cursor)? {
        items.push(Item::Bonus(bonus));
        return Ok(());
    }
    let is_damaged = eat(cursor, Word::Damaged);
    let count = leading_count(cursor);
    if !is_damaged && let Some(mention) = cursor.name(&VOCABULARY)? {
        return read_name(cursor, &mention, count, start, items);
    }
    let is_damaged = is_damaged || eat(cursor, Word::Damaged);
    let word = cursor.mark();
    let spelling =
        unit(cursor).ok_or_else(|| no_unit(cursor, start, count.is_some() || is_damaged))?;
    let word = cursor.quote_since(word);
    let is_damaged = is_damaged || cursor.attempt(damaged_in_brackets).is_some();
    let count = whole_count(cursor, count, start)?;
    let is_damaged = is_damaged || damaged_after(cursor, spelling)?;
    items.push(Item::Units(Units {
        count: count.as_ref().map_or(1, |count| count.value),
        spelling,
        is_damaged,
        is_present: count.as_ref().is_none_or(is_present),
        word,
        quote: cursor.quote_since(start),
    }));
    Ok(())
}

fn read_name(
    cursor: &mut Cursor,
    mention: &Mention,
    count: Option<Number>,
    start: Mark,
    items: &mut Vec<Item>,
) -> Result<(), Refusal> {
    let first = items.len();
    read_line(&mention.line(), items)?;
    let times = match count {
        None => cursor.count_after(),
        count => whole_count(cursor, count, start)?,
    };
    for item in &mut items[first..] {
        if let (Item::Units(units), Some(times)) = (item, &times) {
            units.count = units.count.saturating_mul(times.value);
            units.is_present &= is_present(times);
            units.quote = cursor.quote_since(start);
        }
    }
    Ok(())
}

fn is_present(count: &Number) -> bool {
    count.value > 0 || count.is_searched_for()
}

fn eat(cursor: &mut Cursor, wanted: Word) -> bool {
    cursor.attempt(|cursor| cursor.phrase(&VOCABULARY).filter(|word| *word == wanted)).is_some()
}

fn unit(cursor: &mut Cursor) -> Option<Spelling> {
    cursor.attempt(|cursor| cursor.phrase(&VOCABULARY)?.as_unit())
}

/// The `(damaged)` of `1 bb (damaged)`.
fn damaged_in_brackets(cursor: &mut Cursor) -> Option<()> {
    (cursor.eat('(') && eat(cursor, Word::Damaged) && cursor.eat(')')).then_some(())
}

/// The `damaged` of `1 bb damaged`, unless it may as well belong to a ship after it.
fn damaged_after(cursor: &mut Cursor, spelling: Spelling) -> Result<bool, Refusal> {
    let word = cursor.quote_next();
    if !matches!(spelling, Spelling::Plain(Unit::Battleship | Unit::Carrier))
        || !eat(cursor, Word::Damaged)
    {
        return Ok(false);
    }
    let mut ahead = *cursor;
    leading_count(&mut ahead);
    match unit(&mut ahead) {
        Some(Spelling::Plain(Unit::Battleship | Unit::Carrier)) => Err(word
            .refuse("could belong to the ship before it or the one after")
            .fix("Put it after that ship's count, as in `1 damaged bb`.")),
        _ => Ok(true),
    }
}

/// `bonus 15%` or `15% bonus`.
fn bonus(cursor: &mut Cursor) -> Result<Option<Number>, Refusal> {
    let start = cursor.mark();
    let before = cursor
        .attempt(|cursor| cursor.number().filter(|_| cursor.eat('%') && eat(cursor, Word::Bonus)));
    let number = match before {
        Some(number) => number,
        None if eat(cursor, Word::Bonus) => {
            let _ = (cursor.eat(':'), cursor.eat('+'));
            let number = cursor.number().filter(|_| !cursor.eat('.')).ok_or_else(|| {
                let refusal =
                    cursor.quote_since(start).refuse("needs a whole percentage, from 0 up");
                refusal.fix("Write it as `bonus 15%`.")
            })?;
            cursor.eat('%');
            number
        }
        None => return Ok(None),
    };
    let number = Number { quote: cursor.quote_since(start), ..number };
    number.within(0..=HIGHEST_BONUS, "a bonus")?;
    Ok(Some(number))
}

/// The `3` of `3 inf`, or the `3x` or `a` in its place.
fn leading_count(cursor: &mut Cursor) -> Option<Number> {
    if let Some(count) = cursor.count_before().or_else(|| cursor.number()) {
        cursor.eat(':');
        return Some(count);
    }
    let start = cursor.mark();
    cursor.attempt(|cursor| {
        let value = match cursor.phrase(&VOCABULARY)? {
            Word::Count(value) => value,
            Word::A if cursor.is_at_word() => {
                let mut ahead = *cursor;
                let is_another_item = ahead.separator()
                    || eat(&mut ahead, Word::Then)
                    || eat(&mut ahead, Word::Bonus);
                (!is_another_item).then_some(1)?
            }
            _ => return None,
        };
        Some(Number { value, quote: cursor.quote_since(start) })
    })
}

/// A unit's count, from `before` it or from what follows it: `x3`, `: 3` or `3`.
fn whole_count(
    cursor: &mut Cursor,
    before: Option<Number>,
    start: Mark,
) -> Result<Option<Number>, Refusal> {
    let after = cursor
        .count_after()
        .or_else(|| cursor.attempt(|cursor| cursor.eat(':').then(|| cursor.number())?));
    match (before, after) {
        (Some(_), Some(_)) => Err(cursor
            .quote_since(start)
            .refuse("has two counts")
            .fix("Give it one, before or after.")),
        (None, None) => bare_count(cursor, start),
        (before, after) => Ok(before.or(after)),
    }
}

/// The `3` of `inf 3`, unless it may as well belong to what follows.
fn bare_count(cursor: &mut Cursor, start: Mark) -> Result<Option<Number>, Refusal> {
    let unit_alone = cursor.quote_since(start).text();
    let touches = cursor.touches();
    let Some(count) = plain_number(cursor) else { return Ok(None) };
    if (touches && !cursor.touches()) || no_unit_wants_a_count(*cursor) {
        return Ok(Some(count));
    }
    let (next, count) = (cursor.mark(), count.quote.text());
    unit(cursor);
    let next = cursor.quote_since(next).text();
    Err(cursor
        .quote_since(start)
        .refuse(format!(
            "could be `{count} {unit_alone}, 1 {next}` or `1 {unit_alone}, {count} {next}`"
        ))
        .fix("Put a count before each unit."))
}

/// A number that does not begin `3x` or `15%`.
fn plain_number(cursor: &mut Cursor) -> Option<Number> {
    cursor.attempt(|cursor| {
        let number = cursor.number()?;
        let is_taken = cursor.is_at_times() || cursor.is_at('%');
        (!is_taken).then_some(number)
    })
}

/// Whether each unit from here to the next separator has a count after it.
fn no_unit_wants_a_count(mut cursor: Cursor) -> bool {
    loop {
        eat(&mut cursor, Word::Damaged);
        if unit(&mut cursor).is_none() {
            return true;
        }
        cursor.eat(':');
        if cursor.count_after().or_else(|| plain_number(&mut cursor)).is_none() {
            return false;
        }
    }
}

fn no_unit(cursor: &Cursor, start: Mark, has_begun: bool) -> Refusal {
    let mut ahead = *cursor;
    let is_over = ahead.is_done()
        || ahead.separator()
        || ahead.number().is_some()
        || ahead.phrase(&VOCABULARY).is_some();
    if has_begun && is_over {
        cursor.quote_since(start).refuse("has no unit after it").fix(EXAMPLE)
    } else {
        cursor.unknown(&VOCABULARY, "a unit", EXAMPLE)
    }
}

/// The units that an order of loss names, with `check` on each as it is read.
pub fn read_order(
    line: &Line,
    check: impl Fn(Spelling, &Quote) -> Result<Unit, Refusal>,
) -> Result<Vec<Unit>, Refusal> {
    const ADVICE: &str = "Name the kinds of unit to lose first, with no counts: `art, inf`.";
    let (mut cursor, mut units) = (line.cursor(), Vec::new());
    loop {
        while cursor.separator() || cursor.eat('>') || eat(&mut cursor, Word::Then) {}
        if cursor.is_done() && !units.is_empty() {
            return Ok(units);
        } else if cursor.is_done() {
            return Err(Refusal::new("No unit is named.").about(line.parameter()).fix(ADVICE));
        }
        let start = cursor.mark();
        let spelling =
            unit(&mut cursor).ok_or_else(|| match cursor.peek().map(|next| &next.kind) {
                Some(TokenKind::Word(_)) if !eat(&mut cursor.ahead(), Word::Damaged) => {
                    cursor.unknown(&VOCABULARY, "a unit", ADVICE)
                }
                _ => cursor.quote_next().refuse("is not a kind of unit").fix(ADVICE),
            })?;
        units.push(check(spelling, &cursor.quote_since(start))?);
    }
}
