//! One entry of `rolls`: some like commanders or units, and what they must roll.

use std::fmt;

use super::dice::{Direction, Test};
use super::ruleset::{Rating, Rules};

pub const MOST_GROUPS: u32 = 50;
pub const MOST_UNITS: u32 = 200;

const USUAL_POOL: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Group {
    pub count: u32,
    pub target: Target,
    pub units: Option<u32>,
    pub reroll: bool,
    pub general: bool,
    pub orders: Option<u32>,
    pub dice: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Target {
    pub rating: Option<Rating>,
    pub number: u32,
    pub direction: Direction,
    /// Without a sign or a rating, a saved line takes the direction of the rules that it meets.
    pub is_signed: bool,
    pub modifier: i32,
}

impl Group {
    pub fn new(target: Target) -> Self {
        Self {
            count: 1,
            target,
            units: None,
            reroll: false,
            general: false,
            orders: None,
            dice: None,
        }
    }

    /// The same group in the words of `rules`.
    pub fn restated(self, rules: Rules) -> Self {
        Self { target: Target { rating: rules.rating(), is_signed: true, ..self.target }, ..self }
    }

    pub fn pool(&self) -> u32 {
        self.dice.unwrap_or(USUAL_POOL)
    }

    /// The test for each order to one unit, every one a point harder than the last.
    pub fn tests(&self, rules: Rules) -> impl Iterator<Item = Test> + use<> {
        let mut first = self.target.test();
        if rules.has_blunders() {
            first.number = first.number.min(11);
        }
        (0..self.orders.unwrap_or(1) as i32).map(move |earlier| first.modified(-earlier))
    }

    /// Whether the rules let one of its rolls stop those who come later.
    pub fn may_end_turn(&self, rules: Rules) -> bool {
        match rules {
            Rules::BlackPowder | Rules::Warmaster => self.general,
            Rules::Rampant => true,
            Rules::SongOfBlades => self.pool() > 1,
            Rules::Chain | Rules::HailCaesar | Rules::Oathmark => false,
        }
    }
}

impl Target {
    pub fn test(self) -> Test {
        Test { number: self.number as i32, direction: self.direction }.modified(self.modifier)
    }
}

pub fn written(groups: &[Group]) -> String {
    groups.iter().map(Group::to_string).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Group {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.count != 1 {
            let gap = if self.target.rating.is_some() { " " } else { "" };
            write!(formatter, "{}x{gap}", self.count)?;
        }
        write!(formatter, "{}", self.target)?;
        for (word, number) in [("units", self.units), ("orders", self.orders), ("dice", self.dice)]
        {
            if let Some(number) = number {
                write!(formatter, " {word} {number}")?;
            }
        }
        for (word, is_set) in [("reroll", self.reroll), ("general", self.general)] {
            if is_set {
                write!(formatter, " {word}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.rating {
            Some(rating) => write!(formatter, "{rating}{}", self.number)?,
            None if self.is_signed => {
                write!(formatter, "{}{}", self.number, self.direction.sign())?
            }
            None => write!(formatter, "{}", self.number)?,
        }
        if self.modifier != 0 {
            write!(formatter, " {:+}", self.modifier)?;
        }
        Ok(())
    }
}
