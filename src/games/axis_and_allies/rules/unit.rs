//! The kinds of unit and of building, and a count of each unit.

use std::ops::{Add, Index, IndexMut, Mul, Sub};

use serde::{Deserialize, Serialize, Serializer};
use strum::{EnumCount, VariantArray};

use crate::data::table;
use crate::report::counted;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, EnumCount, VariantArray, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Infantry,
    Mech,
    Marine,
    Artillery,
    Tank,
    AaGun,
    Fighter,
    TacticalBomber,
    Bomber,
    Submarine,
    Transport,
    Destroyer,
    Cruiser,
    Carrier,
    Battleship,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Domain {
    Land,
    Air,
    Sea,
}

table!(static NAMES: [Names] = "axis-and-allies/units.jsonl");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Names {
    unit: Unit,
    one: &'static str,
    many: &'static str,
    short: &'static str,
}

impl Unit {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    pub fn domain(self) -> Domain {
        use Unit::*;
        match self {
            Infantry | Mech | Marine | Artillery | Tank | AaGun => Domain::Land,
            Fighter | TacticalBomber | Bomber => Domain::Air,
            Submarine | Transport | Destroyer | Cruiser | Carrier | Battleship => Domain::Sea,
        }
    }

    pub fn can_bombard(self) -> bool {
        matches!(self, Self::Battleship | Self::Cruiser)
    }

    pub fn fights_only_at_sea(self) -> bool {
        self.domain() == Domain::Sea && !self.can_bombard()
    }

    pub fn is_surface_warship(self) -> bool {
        self.domain() == Domain::Sea && !matches!(self, Self::Submarine | Self::Transport)
    }

    /// Whether it can land on a carrier, and scramble from an air base.
    pub fn is_light_plane(self) -> bool {
        matches!(self, Self::Fighter | Self::TacticalBomber)
    }

    fn names(self) -> &'static Names {
        NAMES.iter().find(|names| names.unit == self).expect("a row a unit")
    }

    pub fn name(self) -> &'static str {
        self.names().one
    }

    pub fn plural(self) -> &'static str {
        self.names().many
    }

    /// The spelling in a canonical form.
    pub fn short_name(self) -> &'static str {
        self.names().short
    }

    /// `1 tank`, `3 tanks`.
    pub fn counted(self, count: u16) -> String {
        counted(count, self.name(), self.plural())
    }
}

/// How many there are of each kind of unit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stack([u16; Unit::COUNT]);

impl Stack {
    /// Each kind that is present, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (Unit, u16)> + use<> {
        Unit::all().zip(self.0).filter(|(_, count)| *count > 0)
    }

    pub fn total(&self) -> u16 {
        self.0.iter().sum()
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn count(&self, domain: Domain) -> u16 {
        Unit::all().filter(|unit| unit.domain() == domain).map(|unit| self[unit]).sum()
    }

    pub fn of(&self, domain: Domain) -> Self {
        self.only(|unit| unit.domain() == domain)
    }

    pub fn only(&self, keeps: impl Fn(Unit) -> bool) -> Self {
        self.iter().filter(|(unit, _)| keeps(*unit)).collect()
    }

    /// `3 inf, 1 tank`.
    pub fn in_short(&self) -> String {
        with_commas(self.iter().map(|(unit, count)| format!("{count} {}", unit.short_name())))
    }

    /// `3 infantry, 1 tank`.
    pub fn in_words(&self) -> String {
        with_commas(self.iter().map(|(unit, count)| unit.counted(count)))
    }
}

impl Serialize for Unit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.short_name())
    }
}

/// As `{"inf": 3, "tank": 1}`.
impl Serialize for Stack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// Repeats add up.
impl FromIterator<(Unit, u16)> for Stack {
    fn from_iter<Counts: IntoIterator<Item = (Unit, u16)>>(counts: Counts) -> Self {
        let mut stack = Self::default();
        counts.into_iter().for_each(|(unit, count)| stack[unit] += count);
        stack
    }
}

impl Mul<u16> for Unit {
    type Output = Stack;

    fn mul(self, count: u16) -> Stack {
        Stack::from_iter([(self, count)])
    }
}

impl Add for Stack {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

/// No count goes below 0.
impl Sub for Stack {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].saturating_sub(other.0[index])))
    }
}

impl Index<Unit> for Stack {
    type Output = u16;

    fn index(&self, unit: Unit) -> &u16 {
        &self.0[unit as usize]
    }
}

impl IndexMut<Unit> for Stack {
    fn index_mut(&mut self, unit: Unit) -> &mut u16 {
        &mut self.0[unit as usize]
    }
}

pub fn with_commas(each: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(each).join(", ")
}

/// Takes up to `most` out of `count`, and says how many that was.
#[inline]
pub fn take(count: &mut u16, most: u16) -> u16 {
    let taken = most.min(*count);
    *count -= taken;
    taken
}

/// A target for a raid. It takes no part in a battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display, Deserialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Building {
    Factory,
    #[strum(serialize = "major factory")]
    MajorFactory,
    #[strum(serialize = "minor factory")]
    MinorFactory,
    Airfield,
    Harbour,
}

impl Building {
    pub fn is_base(self) -> bool {
        matches!(self, Self::Airfield | Self::Harbour)
    }
}
