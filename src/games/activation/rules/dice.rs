//! The dice of one roll, and the chance that their total passes.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::dice::Chance;
use crate::notation::{Input, Parameter, Refusal, Value};

const MOST_DICE: u32 = 10;
const MOST_SIDES: u32 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub struct Dice {
    pub count: u32,
    pub sides: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Over,
    Under,
}

/// What a total must be to pass, with every modifier applied.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Test {
    pub number: i32,
    pub direction: Direction,
}

/// How many ways the dice make each total. Whole numbers keep a 1 in 10²⁰ failure exact.
#[derive(Debug)]
pub struct Totals {
    /// The ways to roll under each total, from 0 to one past the highest.
    under: Vec<u128>,
}

impl Dice {
    pub const TWO_D6: Self = Self { count: 2, sides: 6 };
    pub const HIGHEST_TOTAL: u32 = MOST_DICE * MOST_SIDES;

    pub fn range(self) -> RangeInclusive<i32> {
        self.count as i32..=(self.count * self.sides) as i32
    }

    pub fn always_pass(self, test: Test) -> bool {
        test.is_met_by(*self.range().start()) && test.is_met_by(*self.range().end())
    }

    pub fn never_pass(self, test: Test) -> bool {
        !test.is_met_by(*self.range().start()) && !test.is_met_by(*self.range().end())
    }

    pub fn totals(self) -> Totals {
        let (sides, length) = (self.sides as usize, *self.range().end() as usize + 2);
        let mut under: Vec<u128> = (0..length).map(|total| u128::from(total > 0)).collect();
        for _ in 0..self.count {
            let mut so_far = 0;
            let with_one_more = (0..length).map(|total| {
                let before = so_far;
                so_far += under[total] - under[total.saturating_sub(sides)];
                before
            });
            under = with_one_more.collect();
        }
        Totals { under }
    }
}

impl Value for Dice {
    fn read(input: &Input, option: &Parameter) -> Result<Self, Refusal> {
        let line = input.line(option)?;
        let mut cursor = line.cursor();
        let count = cursor.number();
        let sides = cursor.eat_if(|token| token.is_word("d")).then(|| cursor.number()).flatten();
        cursor.eat_if(|token| token.is_word("s"));
        let Some(sides) = sides.filter(|_| cursor.is_done()) else {
            let refusal = line.quote_all().refuse("is not a roll of dice");
            return Err(
                refusal.fix("Write it as `2d6`, `d6` or `d10`; a modifier goes in `rolls`.")
            );
        };
        let count = count.map_or(Ok(1), |count| count.within(1..=MOST_DICE, "the number of dice"));
        Ok(Self { count: count?, sides: sides.within(1..=MOST_SIDES, "a die's sides")? })
    }

    fn write(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.count {
            1 => write!(formatter, "d{}", self.sides),
            count => write!(formatter, "{count}d{}", self.sides),
        }
    }
}

impl Direction {
    pub fn sign(self) -> char {
        match self {
            Self::Over => '+',
            Self::Under => '-',
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Over => "or more",
            Self::Under => "or less",
        }
    }
}

impl Test {
    /// Minus is harder, whichever way the roll goes.
    pub fn modified(self, modifier: i32) -> Self {
        let number = match self.direction {
            Direction::Over => self.number - modifier,
            Direction::Under => self.number + modifier,
        };
        Self { number, ..self }
    }

    fn is_met_by(self, total: i32) -> bool {
        match self.direction {
            Direction::Over => total >= self.number,
            Direction::Under => total <= self.number,
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.direction {
            Direction::Over => write!(formatter, "{}+", self.number),
            Direction::Under => write!(formatter, "{} or less", self.number),
        }
    }
}

impl Totals {
    pub fn chance(&self, test: Test) -> Chance {
        let last = self.under.len() - 1;
        let under = |total: i32| self.under[(total.max(0) as usize).min(last)];
        let all = self.under[last];
        let passes = match test.direction {
            Direction::Over => all - under(test.number),
            Direction::Under => under(test.number + 1),
        };
        Chance::exact(passes as f64 / all as f64, (all - passes) as f64 / all as f64)
    }
}
