//! Dice that are rolled together.

use std::ops::{Add, Mul, Range};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Die {
    /// A die that hits on this or less.
    At(u8),
    /// Two dice, which score one hit if either is this or less.
    BetterOfTwo(u8),
}

/// Every die that a unit can roll, and the bits of [`Dice`] that count it. There are at most 500
/// units, and only at 4 can one roll several dice.
const KINDS: [(Die, Range<u32>); 6] = [
    (Die::At(1), 0..10),
    (Die::At(2), 10..20),
    (Die::At(3), 20..30),
    (Die::At(4), 30..42),
    (Die::At(5), 42..52),
    (Die::BetterOfTwo(4), 52..62),
];

impl Die {
    pub fn chance(self) -> f64 {
        match self {
            Self::At(value) => f64::from(value) / 6.0,
            Self::BetterOfTwo(value) => 1.0 - (f64::from(6 - value) / 6.0).powi(2),
        }
    }

    /// Its value in a low luck sum.
    pub fn power(self) -> u16 {
        match self {
            Self::At(value) => value.into(),
            Self::BetterOfTwo(value) => u16::from(value) + 1,
        }
    }
}

/// How many there are of each kind of die. It is one word, since the sweep at sea adds dice and
/// looks them up several times in every state.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Dice(u64);

impl Dice {
    pub const NONE: Self = Self(0);

    pub fn one(die: Die) -> Self {
        let kind = KINDS.iter().find(|(kind, _)| *kind == die);
        kind.map_or(Self::NONE, |(_, bits)| Self(1 << bits.start))
    }

    /// `count` dice that hit on `value` or less. A value of 0 rolls none.
    pub fn of(count: u16, value: u8) -> Self {
        Self::one(Die::At(value)) * count
    }

    /// Each kind that is rolled, with its count.
    pub fn iter(self) -> impl Iterator<Item = (Die, u16)> {
        KINDS.iter().map(|(die, _)| *die).zip(self.counts()).filter(|(_, count)| *count > 0)
    }

    fn counts(self) -> [u16; KINDS.len()] {
        KINDS.map(|(_, bits)| (self.0 >> bits.start) as u16 & ((1 << bits.len()) - 1))
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn count(self) -> u16 {
        self.counts().iter().sum()
    }

    pub fn power(self) -> u16 {
        self.iter().map(|(die, count)| die.power() * count).sum()
    }

    /// Every 6 of power is a sure hit, and one die is rolled for the rest.
    pub fn in_low_luck(self) -> (u16, Self) {
        (self.power() / 6, Self::of(1, (self.power() % 6) as u8))
    }

    pub fn mean_hits(self) -> f64 {
        self.iter().fold(0.0, |sum, (die, count)| sum + die.chance() * f64::from(count))
    }

    /// These dice less `others`, if they hold them all.
    pub fn without(self, others: Self) -> Option<Self> {
        let holds_them =
            self.counts().iter().zip(others.counts()).all(|(own, other)| *own >= other);
        holds_them.then(|| Self(self.0 - others.0))
    }
}

impl Add for Dice {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Mul<u16> for Dice {
    type Output = Self;

    fn mul(self, times: u16) -> Self {
        Self(self.0 * u64::from(times))
    }
}
