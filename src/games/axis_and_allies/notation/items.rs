//! A line as a list of items, before the edition or the other side is known.

use super::kamikaze::Strike;
use super::purchase::Money;
use super::words::Spelling;
use crate::games::axis_and_allies::rules::{Building, Domain, Technology, Unit};
use crate::notation::{Number, Quote, Refusal};

#[derive(Debug, Clone)]
pub enum Item {
    Units(Units),
    /// With the territory's value, if that is given.
    Building(Building, Option<u32>, Quote),
    Damage(Number),
    Technology(Technology, Quote),
    Stranded(Quote),
    /// The remark that some planes have scrambled.
    Scrambled(Quote),
    /// `round 2` or `aa fired`.
    UnderWay(Quote),
    Kamikaze(Strike),
    Then(Quote),
    Bonus(Number),
    Money(Money),
}

#[derive(Debug, Clone)]
pub struct Units {
    pub count: u32,
    pub spelling: Spelling,
    pub is_damaged: bool,
    pub is_landed: bool,
    pub may_scramble: bool,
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

/// The kinds of unit in some items, but for letters that depend on where the battle is.
#[derive(Debug, Clone)]
pub struct Kinds(Vec<Unit>);

impl Units {
    pub fn new(count: Option<&Number>, spelling: Spelling, quote: Quote) -> Self {
        Self {
            count: count.map_or(1, |count| count.value),
            spelling,
            is_damaged: false,
            is_landed: false,
            may_scramble: false,
            is_present: count.is_none_or(Self::is_counted_by),
            word: quote.clone(),
            quote,
        }
    }

    pub fn is_counted_by(count: &Number) -> bool {
        count.value > 0 || count.is_searched_for()
    }
}

impl Items {
    pub fn kinds(&self) -> Kinds {
        Kinds::of(&self.list)
    }

    /// The items between one `then` and the next.
    pub fn stages(&self) -> Vec<&[Item]> {
        self.list.split(|item| matches!(item, Item::Then(_))).collect()
    }

    pub fn has_units(&self, test: impl Fn(&Units) -> bool) -> bool {
        self.list.iter().any(|item| matches!(item, Item::Units(units) if test(units)))
    }
}

impl Kinds {
    pub fn of(items: &[Item]) -> Self {
        let spellings = items.iter().flat_map(|item| match item {
            Item::Units(Units { spelling, is_present: true, .. }) => vec![*spelling],
            Item::Money(money) => money.kinds.iter().map(|kind| kind.spelling).collect(),
            _ => Vec::new(),
        });
        let units = spellings.filter_map(|spelling| match spelling {
            Spelling::Plain(unit) => Some(unit),
            _ => None,
        });
        Self(units.collect())
    }

    pub fn any(&self, test: impl Fn(Unit) -> bool) -> bool {
        self.0.iter().copied().any(test)
    }

    pub fn has(&self, domain: Domain) -> bool {
        self.any(|unit| unit.domain() == domain)
    }

    pub fn has_troops_and_transports(&self) -> bool {
        self.has(Domain::Land) && self.any(|unit| unit == Unit::Transport)
    }

    pub fn has_ships_and_no_troops(&self) -> bool {
        self.has(Domain::Sea) && !self.has(Domain::Land)
    }
}
