//! Reads a line into items.

use super::{
    Item, Items, Kinds, ROUND, Spelling, Units, VOCABULARY, Word, bonus, countable, damaged,
    damaged_after, damaged_in_brackets, is_at_land_letter, is_lone_number, kamikaze, landed,
    leading_count, lone_damaged, mark_landed, money, remarks, territory_value, unit, whole_count,
};
use crate::games::axis_and_allies::rules::{Domain, Unit};
use crate::games::sides::Side;
use crate::notation::{Cursor, Line, Mark, Mention, NameKey, Number, Refusal};

const EXAMPLE: &str = "Type counts and units, such as `3 inf, 2 art, 1 tank`.";

pub fn read_items(line: Result<&Line, Refusal>) -> Items {
    let mut list = Vec::new();
    let fault = line.and_then(|line| read_line(line, &mut list)).err();
    Items { list, fault }
}

struct Reader<'a, 'b> {
    cursor: Cursor<'a>,
    items: &'b mut Vec<Item>,
    /// Whether the line's first unit had its count before it.
    opens_with_count: Option<bool>,
    /// Whose units a pasted heading has said these are.
    role: Option<Side>,
}

fn read_line(line: &Line, items: &mut Vec<Item>) -> Result<(), Refusal> {
    Reader { cursor: line.cursor(), items, opens_with_count: None, role: None }.read_items()
}

impl<'a> Reader<'a, '_> {
    fn read_items(&mut self) -> Result<(), Refusal> {
        let mut is_in_brackets = false;
        while !self.cursor.is_done() {
            // After a unit, a dash could be a minus.
            if self.cursor.separator()
                || (self.items.is_empty() && self.skip_bullet())
                || self.skip_remark()?
            {
                continue;
            }
            if is_in_brackets && self.cursor.eat(')') {
                is_in_brackets = false;
            } else if !is_in_brackets && self.has_just_read_a_carrier() && self.cursor.eat('(') {
                is_in_brackets = true;
            } else {
                self.read_item()?;
            }
        }
        Ok(())
    }

    fn skip_bullet(&mut self) -> bool {
        self.cursor.attempt(|cursor| (cursor.eat('-') && !cursor.touches()).then_some(())).is_some()
    }

    /// Brackets after any other unit, as in `5 inf (2 mech)`, could mean that they are among them.
    fn has_just_read_a_carrier(&self) -> bool {
        matches!(
            self.items.last(),
            Some(Item::Units(Units {
                spelling: Spelling::Plain(Unit::Carrier | Unit::Transport),
                ..
            }))
        )
    }

    fn skip_remark(&mut self) -> Result<bool, Refusal> {
        let (start, mut after) = (self.cursor.mark(), self.cursor);
        if let Some(role) = remarks::heading(&mut self.cursor) {
            if *self.role.get_or_insert(role) != role {
                let refusal =
                    self.cursor.quote_since(start).refuse("starts the other side's units");
                return Err(
                    refusal.fix("Give each side its own option, or paste both into `/odds`.")
                );
            }
            return Ok(true);
        }
        if remarks::skip(&mut after) {
            // Passing over the `German` of `German + 1 tank` would drop a saved `German Army`.
            if after.is_at('+') && self.cursor.is_at_name(&VOCABULARY) {
                let refusal = after.quote_since(start).refuse("is only a part of a saved name");
                return Err(refusal.fix("Type the whole name, or take this out."));
            }
            self.pass_remarks(after);
            return Ok(true);
        }
        Ok(!self.cursor.is_at_name(&VOCABULARY) && self.skip_filler()?)
    }

    fn pass_remarks(&mut self, after: Cursor<'a>) {
        if remarks::says_scrambled(self.cursor) {
            self.items.push(Item::Scrambled(after.quote_since(self.cursor.mark())));
        }
        self.cursor = after;
    }

    fn skip_filler(&mut self) -> Result<bool, Refusal> {
        let start = self.cursor.mark();
        if !self.cursor.filler() {
            return Ok(false);
        }
        let mut after = self.cursor;
        match unit(&mut after) {
            Some(Spelling::Plain(ship @ (Unit::Carrier | Unit::Transport)))
                if Kinds::of(self.items).any(|unit| unit == ship) =>
            {
                Err(after
                    .quote_since(start)
                    .refuse(format!("could mean the {} already typed, or one more", ship.name()))
                    .fix("Take it out, or give it a count."))
            }
            _ => Ok(true),
        }
    }

    fn read_item(&mut self) -> Result<(), Refusal> {
        let (cursor, first) = (&mut self.cursor, self.items.len());
        let start = cursor.mark();
        if let Some(mention) = name(cursor)? {
            read_name(cursor, &mention, None, start, self.items)?;
        } else if cursor.eat_phrase(&VOCABULARY, Word::Then) {
            self.items.push(Item::Then(cursor.quote_since(start)));
        } else if cursor.eat_phrase(&VOCABULARY, Word::Stranded) {
            self.items.push(Item::Stranded(cursor.quote_since(start)));
        } else if cursor.eat_phrase(&VOCABULARY, Word::Scramble) {
            self.read_scramble(start)?;
        } else if let Some(has_begun) = cursor.attempt(has_begun) {
            self.items.extend(has_begun.then(|| Item::UnderWay(cursor.quote_since(start))));
        } else if let Some(strike) = kamikaze(cursor)? {
            self.items.push(Item::Kamikaze(strike));
        } else if let Some(bonus) = bonus(cursor)? {
            self.items.push(Item::Bonus(bonus));
        } else if let Some(money) = money(cursor)? {
            self.items.push(Item::Money(money));
        } else {
            self.read_counted(start)?;
        }
        let items = &mut self.items[first..];
        self.cursor.attempt(|cursor| (landed(cursor) && mark_landed(items)).then_some(()));
        Ok(())
    }

    /// `scramble 2 ftr 1 tac`, `scramble 3` or `3 ftr can scramble`.
    fn read_scramble(&mut self, start: Mark) -> Result<(), Refusal> {
        let mut first = self.items.len();
        let _ = (self.cursor.eat(':'), self.cursor.eat_spelling("up to"));
        while is_at_planes(self.cursor) {
            self.read_counted(self.cursor.mark())?;
        }
        let lone_count = |cursor: &mut Cursor| {
            cursor.number().filter(|_| countable(&mut cursor.ahead()).is_none())
        };
        if first == self.items.len() {
            match self.cursor.attempt(lone_count) {
                Some(count) => {
                    let (fighters, quote) =
                        (Spelling::Plain(Unit::Fighter), self.cursor.quote_since(start));
                    self.items.push(Item::Units(Units::new(Some(&count), fighters, quote)));
                }
                None => first = first.saturating_sub(1),
            }
        }
        if !Kinds::of(&self.items[first..]).has(Domain::Air) && !self.ends_with_none() {
            let refusal = self.cursor.quote_since(start).refuse("has no planes after it");
            return Err(refusal.fix("Say how many may go to sea: `scramble 3 ftr`."));
        }
        for item in &mut self.items[first..] {
            if let Item::Units(units) = item {
                units.may_scramble = true;
            }
        }
        Ok(())
    }

    fn ends_with_none(&self) -> bool {
        matches!(self.items.last(), Some(Item::Units(Units { is_present: false, .. })))
    }

    /// Whatever may have a count, with the words that may stand before it.
    fn read_counted(&mut self, start: Mark) -> Result<(), Refusal> {
        if let Some(refusal) =
            self.cursor.not_covered(&VOCABULARY).filter(|_| is_lone_number(self.cursor))
        {
            return Err(refusal);
        }
        let mut is_landed = landed(&mut self.cursor);
        let is_damaged = damaged(&mut self.cursor);
        let count = leading_count(&mut self.cursor);
        let mut past_remarks = self.cursor;
        remarks::skip_all(&mut past_remarks);
        let is_next = |word| past_remarks.ahead().eat_phrase(&VOCABULARY, word);
        if is_next(Word::Damaged)
            || is_next(Word::Landed)
            || countable(&mut past_remarks.ahead()).is_some()
        {
            self.pass_remarks(past_remarks);
        }
        let (cursor, first) = (&mut self.cursor, self.items.len());
        is_landed |= landed(cursor);
        if cursor.eat_phrase(&VOCABULARY, Word::Stranded) {
            self.items.push(Item::Stranded(cursor.quote_since(start)));
        }
        if !is_damaged && let Some(mention) = name(cursor)? {
            read_name(cursor, &mention, count, start, self.items)?;
        } else if let Some(count) = count.as_ref().filter(|_| !is_damaged && lone_damaged(cursor)) {
            self.items.push(Item::Damage(count.clone()));
        } else {
            let is_damaged = is_damaged || damaged(cursor);
            let has_begun = count.is_some() || is_damaged || is_landed;
            let word = cursor.mark();
            let meaning = countable(cursor).ok_or_else(|| no_unit(cursor, start, has_begun))?;
            self.read_noun(meaning, Opening { start, word, count, is_damaged })?;
        }
        if is_landed && !mark_landed(&mut self.items[first..]) {
            return Err(self.cursor.quote_since(start).refuse("has no unit to land").fix(EXAMPLE));
        }
        Ok(())
    }

    fn read_noun(&mut self, meaning: Word, mut opening: Opening) -> Result<(), Refusal> {
        let (cursor, start) = (&mut self.cursor, opening.start);
        let spelling = match meaning {
            Word::Building(_) | Word::Damage if opening.is_damaged => {
                let refusal = cursor.quote_since(start).refuse("does not say how much damage");
                return Err(refusal.fix("For a raid, write it as `major factory, 4 damage`."));
            }
            Word::Building(building) => {
                let mut ahead = *cursor;
                let counts_what_follows = self.opens_with_count != Some(false)
                    && ahead.number().is_some()
                    && (damaged(&mut ahead) || countable(&mut ahead).is_some());
                let value = match counts_what_follows {
                    true => opening.count.map(|count| count.value).filter(|value| *value != 1),
                    false => territory_value(cursor, opening.count, start)?,
                };
                self.items.push(Item::Building(building, value, cursor.quote_since(start)));
                return Ok(());
            }
            Word::Damage => {
                let damage = whole_count(cursor, opening.count, start, true)?.ok_or_else(|| {
                    cursor
                        .quote_since(start)
                        .refuse("needs a number")
                        .fix("Write it as `4 damage`.")
                })?;
                self.items
                    .push(Item::Damage(Number { quote: cursor.quote_since(start), ..damage }));
                return Ok(());
            }
            Word::Technology(technology) => {
                self.items.push(Item::Technology(technology, cursor.quote_since(opening.word)));
                opening.count = whole_count(cursor, opening.count, start, true)?;
                if opening.count.is_none() {
                    return Ok(());
                }
                Spelling::Plain(technology.unit())
            }
            Word::Unit(spelling) => spelling,
            _ if opening.count.is_none() && is_at_land_letter(*cursor) => Spelling::ArtilleryOnLand,
            _ => Spelling::Plain(Unit::Artillery),
        };
        self.read_units(spelling, opening)
    }

    fn read_units(&mut self, spelling: Spelling, opening: Opening) -> Result<(), Refusal> {
        let Opening { start, word, count, is_damaged } = opening;
        let opens_with_count = *self.opens_with_count.get_or_insert(count.is_some());
        let cursor = &mut self.cursor;
        skip_synonym(cursor, spelling, word);
        let word = cursor.quote_since(word);
        let is_damaged = is_damaged
            || cursor
                .attempt(|cursor| damaged_in_brackets(cursor).filter(Option::is_none))
                .is_some();
        let count = whole_count(cursor, count, start, opens_with_count)?;
        let is_damaged = is_damaged || damaged_after(cursor, spelling)?;
        let some_damaged =
            cursor.attempt(|cursor| damaged_in_brackets(cursor)?.filter(|_| !is_damaged));
        let mut units = Units {
            is_damaged,
            word,
            ..Units::new(count.as_ref(), spelling, cursor.quote_since(start))
        };
        if let Some(damaged) = some_damaged {
            let too_many = || units.quote.refuse("has more damaged ships than ships");
            units.count = units.count.checked_sub(damaged.value).ok_or_else(too_many)?;
            self.items.push(Item::Units(Units {
                count: damaged.value,
                is_damaged: true,
                ..units.clone()
            }));
        }
        self.items.push(Item::Units(units));
        Ok(())
    }
}

/// What stood before a noun.
struct Opening {
    start: Mark,
    /// Where the noun itself starts.
    word: Mark,
    count: Option<Number>,
    is_damaged: bool,
}

/// Reads `round 2` or `aa fired`. The plural, `rounds 2`, is an option.
fn has_begun(cursor: &mut Cursor) -> Option<bool> {
    if cursor.eat_if(|token| token.is_word(ROUND)) {
        return cursor.number().filter(|round| round.value > 0).map(|round| round.value > 1);
    }
    cursor.attempt(|cursor| unit(cursor).filter(|it| *it == Spelling::Plain(Unit::AaGun)));
    cursor.eat_phrase(&VOCABULARY, Word::UnderWay).then_some(true)
}

fn is_at_planes(mut cursor: Cursor) -> bool {
    leading_count(&mut cursor);
    match countable(&mut cursor) {
        Some(Word::Unit(Spelling::Plain(unit))) => unit.domain() == Domain::Air,
        Some(Word::Technology(technology)) => technology.unit().domain() == Domain::Air,
        _ => false,
    }
}

fn name(cursor: &mut Cursor) -> Result<Option<Mention>, Refusal> {
    let hides_a_remark = remarks::is_hidden(*cursor);
    match cursor.name(&VOCABULARY)? {
        Some(mention) if hides_a_remark && cursor.is_at(':') => Err(mention
            .quote
            .refuse("could be a heading or the saved line of that name")
            .fix("Take out the colon for the saved line, or the whole heading.")),
        mention => Ok(mention),
    }
}

/// The `cv` of `1 carrier cv`. The same word again, as in `inf inf`, is another unit.
fn skip_synonym(cursor: &mut Cursor, spelling: Spelling, since: Mark) {
    let first = NameKey::new(&cursor.quote_since(since).text());
    cursor.attempt(|cursor| {
        let start = cursor.mark();
        unit(cursor).filter(|next| *next == spelling)?;
        let second = NameKey::new(&cursor.quote_since(start).text());
        (!first.is_same_as(&second) && first.as_str().len().min(second.as_str().len()) > 1)
            .then_some(())
    });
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
        count => whole_count(cursor, count, start, true)?,
    };
    for item in &mut items[first..] {
        match (item, &times) {
            (Item::Units(units), Some(times)) => {
                units.count = units.count.saturating_mul(times.value);
                units.is_present &= Units::is_counted_by(times);
                units.quote = cursor.quote_since(start);
            }
            (Item::Money(money), Some(times)) => money.ipc = money.ipc.saturating_mul(times.value),
            _ => {}
        }
    }
    Ok(())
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
