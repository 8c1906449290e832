//! One entry of `rolls`: some like commanders or units, and what they must roll.

use std::fmt;

use super::dice::{Direction, Test};
use super::ruleset::{Rating, Rules, Tally};

pub const MOST_GROUPS: u32 = 50;
pub const MOST_UNITS: u32 = 200;

const USUAL_POOL: u32 = 2;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Group {
    pub count: u32,
    pub target: Target,
    /// The same commander's later orders, where each has its own roll.
    pub then: Vec<Target>,
    /// What the roll is for, or who makes it.
    pub label: Option<&'static str>,
    pub units: Option<u32>,
    /// The units that one order moves.
    pub brigade: Option<u32>,
    pub reroll: bool,
    /// It serves the whole force, whichever group it was typed with.
    pub army_reroll: bool,
    pub general: bool,
    pub leader: bool,
    pub hero: bool,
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
            then: Vec::new(),
            label: None,
            units: None,
            brigade: None,
            reroll: false,
            army_reroll: false,
            general: false,
            leader: false,
            hero: false,
            orders: None,
            dice: None,
        }
    }

    /// The same group in the words of `rules`.
    pub fn restated(self, rules: Rules) -> Self {
        let restated = |target| Target { rating: rules.rating, is_signed: true, ..target };
        let then = self.then.iter().copied().map(restated).collect();
        Self { target: restated(self.target), then, ..self }
    }

    /// "3 × 8+".
    pub fn times(&self, roll: impl fmt::Display) -> String {
        if self.count > 1 { format!("{} × {roll}", self.count) } else { roll.to_string() }
    }

    pub fn pool(&self) -> u32 {
        self.dice.unwrap_or(USUAL_POOL)
    }

    /// The dice of its pool that pass unrolled.
    pub fn sure_dice(&self, rules: Rules) -> u32 {
        (self.hero && rules == Rules::SongOfBlades).into()
    }

    pub fn targets(&self) -> impl Iterator<Item = Target> {
        [self.target].into_iter().chain(self.then.iter().copied())
    }

    /// What each typed roll needs, before the rolls that always pass or fail.
    pub fn needs(&self) -> impl Iterator<Item = Test> {
        self.targets().map(|target| target.test().modified(self.leader.into()))
    }

    /// The test for each order to one unit, every one a point harder than the last, or else for
    /// each order that was typed.
    pub fn tests(&self, rules: Rules) -> impl Iterator<Item = Test> {
        let orders = 0..self.orders.unwrap_or(1) as i32;
        let each = move |first: Test| orders.clone().map(move |earlier| first.modified(-earlier));
        self.needs().flat_map(each).map(move |test| rules.with_naturals(test))
    }

    /// The units that one of its commanders can order, in a force of `cap`. `None` is endless.
    pub fn units_to_order(&self, cap: Option<u32>) -> Option<u32> {
        match self.then.len() as u32 {
            0 => self.units.or(cap).or(self.brigade),
            later => Some((later + 1) * self.brigade.unwrap_or(1)),
        }
    }

    /// Typed orders may all go to one unit, where the rules count orders.
    pub fn hides_its_units(&self, rules: Rules) -> bool {
        !self.then.is_empty() && rules.counts == Tally::Orders
    }

    /// Under `rampant` these tests come before any order, and a failure stops nobody.
    pub fn is_tested_first(&self, rules: Rules) -> bool {
        rules == Rules::Rampant && matches!(self.label, Some("rally" | "wild charge"))
    }

    /// Whether the rules let one of its rolls stop those who come later.
    pub fn may_end_turn(&self, rules: Rules) -> bool {
        match rules {
            Rules::BlackPowder | Rules::PikeAndShotte | Rules::Warmaster => self.general,
            Rules::Rampant => !self.is_tested_first(rules),
            Rules::SongOfBlades => self.pool() - self.sure_dice(rules) > 1,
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
            let gap = if self.target.rating.is_some() || self.label.is_some() { " " } else { "" };
            write!(formatter, "{}x{gap}", self.count)?;
        }
        if let Some(label) = self.label {
            write!(formatter, "{label} ")?;
        }
        write!(formatter, "{}", self.target)?;
        self.then.iter().try_for_each(|target| write!(formatter, " then {target}"))?;
        for (word, number) in [
            ("units", self.units),
            ("brigade", self.brigade),
            ("orders", self.orders),
            ("dice", self.dice),
        ] {
            if let Some(number) = number {
                write!(formatter, " {word} {number}")?;
            }
        }
        for (word, is_set) in [
            ("reroll", self.reroll),
            ("general", self.general),
            ("hero", self.hero),
            ("leader", self.leader),
            ("army reroll", self.army_reroll),
        ] {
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
