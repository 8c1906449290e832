//! A line as a list of items, before the edition or the other side is known.

use super::bonus::bonus;
use super::counts::{is_at_land_letter, leading_count, whole_count};
use super::purchase::{Money, money};
use super::remarks;
use super::words::{Spelling, VOCABULARY, Word, countable, damaged, unit};
use crate::games::axis_and_allies::rules::{Building, Domain, Theatre, Unit};
use crate::games::sides::{Side, Sides};
use crate::notation::{Cursor, Line, Mark, Mention, NameKey, Number, Quote, Refusal};

const EXAMPLE: &str = "Type counts and units, such as `3 inf, 2 art, 1 tank`.";

#[derive(Debug, Clone)]
pub enum Item {
    Units(Units),
    Buildings(Building, u32),
    Then(Quote),
    Bonus(Number),
    Money(Money),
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

    fn units(&self) -> impl Iterator<Item = Unit> {
        units_in(&self.list)
    }

    pub fn has(&self, domain: Domain) -> bool {
        self.units().any(|unit| unit.domain() == domain)
    }

    pub fn has_troops_and_transports(&self) -> bool {
        self.has(Domain::Land) && self.units().any(|unit| unit == Unit::Transport)
    }

    pub fn has_ships_and_no_troops(&self) -> bool {
        self.has(Domain::Sea) && !self.has(Domain::Land)
    }
}

/// Those that are present, and that do not depend on where the battle is.
fn units_in(items: &[Item]) -> impl Iterator<Item = Unit> {
    let spellings = items.iter().flat_map(|item| match item {
        Item::Units(Units { spelling, is_present: true, .. }) => vec![*spelling],
        Item::Money(money) => money.kinds.iter().map(|kind| kind.spelling).collect(),
        _ => Vec::new(),
    });
    spellings.filter_map(|spelling| match spelling {
        Spelling::Plain(unit) => Some(unit),
        _ => None,
    })
}

/// A battle is at sea if one side has ships and no troops, and any that the other has are cargo.
pub fn theatre(sides: &Sides<Items>) -> Theatre {
    let is_at_sea = |side: Side| {
        let enemy = &sides[side.enemy()];
        sides[side].has_ships_and_no_troops()
            && (!enemy.has(Domain::Land) || enemy.has_troops_and_transports())
    };
    if Side::BOTH.into_iter().any(is_at_sea) { Theatre::Sea } else { Theatre::Land }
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

impl Reader<'_, '_> {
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
        let is_remark = remarks::skip(&mut after);
        // With nothing after it, `German` can only be short for a saved `German Army`.
        let stands_alone = after.is_done() || after.ahead().separator();
        if is_remark && !(stands_alone && self.cursor.is_at_name(&VOCABULARY)) {
            self.cursor = after;
            return Ok(true);
        }
        Ok(!self.cursor.is_at_name(&VOCABULARY) && self.skip_filler()?)
    }

    fn skip_filler(&mut self) -> Result<bool, Refusal> {
        let start = self.cursor.mark();
        if !self.cursor.filler() {
            return Ok(false);
        }
        let mut after = self.cursor;
        match unit(&mut after) {
            Some(Spelling::Plain(ship @ (Unit::Carrier | Unit::Transport)))
                if units_in(self.items).any(|unit| unit == ship) =>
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
        let cursor = &mut self.cursor;
        let start = cursor.mark();
        if let Some(mention) = name(cursor)? {
            return read_name(cursor, &mention, None, start, self.items);
        }
        if cursor.eat_phrase(&VOCABULARY, Word::Then) {
            self.items.push(Item::Then(cursor.quote_since(start)));
            return Ok(());
        }
        if let Some(bonus) = bonus(cursor)? {
            self.items.push(Item::Bonus(bonus));
            return Ok(());
        }
        if let Some(money) = money(cursor)? {
            self.items.push(Item::Money(money));
            return Ok(());
        }
        let is_damaged = damaged(cursor);
        let count = leading_count(cursor);
        let mut past_remarks = *cursor;
        remarks::skip_all(&mut past_remarks);
        if damaged(&mut past_remarks.ahead()) || countable(&mut past_remarks.ahead()).is_some() {
            *cursor = past_remarks;
        }
        if !is_damaged && let Some(mention) = name(cursor)? {
            return read_name(cursor, &mention, count, start, self.items);
        }
        let is_damaged = is_damaged || damaged(cursor);
        self.read_units(start, count, is_damaged)
    }

    fn read_units(
        &mut self,
        start: Mark,
        count: Option<Number>,
        is_damaged: bool,
    ) -> Result<(), Refusal> {
        let opens_with_count = *self.opens_with_count.get_or_insert(count.is_some());
        let cursor = &mut self.cursor;
        let word = cursor.mark();
        let spelling = match countable(cursor)
            .ok_or_else(|| no_unit(cursor, start, count.is_some() || is_damaged))?
        {
            Word::Building(_) if is_damaged => {
                return Err(cursor
                    .quote_since(start)
                    .refuse("takes no part in a battle")
                    .fix("Take it out."));
            }
            Word::Building(building) => {
                let count = whole_count(cursor, count, start, opens_with_count)?;
                self.items.push(Item::Buildings(building, count.map_or(1, |count| count.value)));
                return Ok(());
            }
            Word::Unit(spelling) => spelling,
            _ if count.is_none() && is_at_land_letter(*cursor) => Spelling::ArtilleryOnLand,
            _ => Spelling::Plain(Unit::Artillery),
        };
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
            count: count.as_ref().map_or(1, |count| count.value),
            spelling,
            is_damaged,
            is_present: count.as_ref().is_none_or(is_present),
            word,
            quote: cursor.quote_since(start),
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

/// The `(damaged)` of `1 bb (damaged)`, or with its count, the `(1 damaged)` of `2 bb (1 damaged)`.
fn damaged_in_brackets(cursor: &mut Cursor) -> Option<Option<Number>> {
    let count = cursor.eat('(').then(|| leading_count(cursor))?;
    (damaged(cursor) && cursor.eat(')')).then_some(count)
}

/// The `damaged` of `1 bb damaged`, unless it may as well belong to a ship after it.
fn damaged_after(cursor: &mut Cursor, spelling: Spelling) -> Result<bool, Refusal> {
    let word = cursor.quote_next();
    if !matches!(spelling, Spelling::Plain(Unit::Battleship | Unit::Carrier)) || !damaged(cursor) {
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
                units.is_present &= is_present(times);
                units.quote = cursor.quote_since(start);
            }
            (Item::Money(money), Some(times)) => money.ipc = money.ipc.saturating_mul(times.value),
            _ => {}
        }
    }
    Ok(())
}

fn is_present(count: &Number) -> bool {
    count.value > 0 || count.is_searched_for()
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
