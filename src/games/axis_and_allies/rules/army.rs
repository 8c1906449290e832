//! All that one side brings to a battle, and where that battle is.

use std::collections::BTreeMap;

use super::unit::{Domain, Stack, Unit};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Theatre {
    Land,
    Sea,
}

/// All that one side's line holds.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Army {
    /// At least one, and for the defender no more.
    pub waves: Vec<Wave>,
    /// In percent.
    pub bonus: Option<u32>,
    /// The units that were typed with a count of 0.
    pub none_of: Vec<Unit>,
    /// Transports beside a landing, or their cargo in a sea battle. They take no part.
    pub bystanders: Stack,
    pub buildings: BTreeMap<Building, u32>,
    pub purchase: Option<Purchase>,
}

/// Money to spend on more units.
#[derive(Debug, Clone, PartialEq)]
pub struct Purchase {
    pub ipc: u16,
    /// The kinds that were named. With none, it is any that suit the battle.
    pub kinds: Vec<Unit>,
    /// The wave that the units join, from 0.
    pub wave: usize,
}

/// It stands in a territory, and takes no part in a battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Building {
    Factory,
    Airfield,
    Harbour,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Wave {
    pub units: Stack,
    /// Those of the units that have lost their free hit.
    pub damaged: Stack,
}

impl Theatre {
    pub fn most_units(self) -> u16 {
        match self {
            Self::Land => 500,
            Self::Sea => 150,
        }
    }

    /// Whether `unit` only fires from offshore here.
    pub fn is_offshore(self, unit: Unit) -> bool {
        self == Self::Land && unit.domain() == Domain::Sea
    }
}

/// Units of one wave that are alike.
#[derive(Debug, Clone, Copy)]
pub struct Part {
    pub count: u16,
    pub is_damaged: bool,
    pub unit: Unit,
}

impl Wave {
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        let parts = self.units.iter().flat_map(|(unit, count)| {
            let damaged = self.damaged[unit];
            [
                Part { count: count - damaged, is_damaged: false, unit },
                Part { count: damaged, is_damaged: true, unit },
            ]
        });
        parts.filter(|part| part.count > 0)
    }
}

impl Army {
    /// The units of every wave together.
    pub fn units(&self) -> Stack {
        self.waves.iter().flat_map(|wave| wave.units.iter()).collect()
    }
}
