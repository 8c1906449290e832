//! The technologies, and the kinds of effect that an edition can give them.

use std::collections::BTreeSet;

use serde::Deserialize;
use strum::VariantArray;

use super::{Domain, Side, Sides, Stack, Unit};
use crate::data::table;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, VariantArray, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Technology {
    SuperSubs,
    Jets,
    HeavyBombers,
    Radar,
    AdvancedArtillery,
    ImprovedMech,
}

table!(static TECHNOLOGIES: [TechnologyRow] = "axis-and-allies/technologies.jsonl");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TechnologyRow {
    technology: Technology,
    name: &'static str,
    unit: Unit,
}

pub type Technologies = BTreeSet<Technology>;

/// The change that a technology makes to its unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    AttacksAt(u8),
    DefendsAt(u8),
    /// On attack, and in a raid.
    Rolls(Bombs),
    Supports(Support),
    AaHitsOn(u8),
    EvadesAa,
    AddsInAirBattle(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bombs {
    /// This many dice, which all count.
    All(u16),
    BetterOfTwo,
}

/// On attack, each of its givers lifts one of its takers by 1. No unit is lifted twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Support {
    Artillery,
    CombinedArms,
    Tanks,
}

impl Support {
    pub fn givers(self) -> &'static [Unit] {
        match self {
            Self::Artillery => &[Unit::Artillery],
            Self::CombinedArms => &[Unit::Fighter, Unit::Tank],
            Self::Tanks => &[Unit::Tank],
        }
    }

    pub fn takers(self) -> &'static [Unit] {
        match self {
            Self::Artillery => &[Unit::Infantry, Unit::Mech],
            Self::CombinedArms => &[Unit::TacticalBomber],
            Self::Tanks => &[Unit::Mech],
        }
    }
}

impl Technology {
    fn row(self) -> &'static TechnologyRow {
        TECHNOLOGIES.iter().find(|row| row.technology == self).expect("a row a technology")
    }

    /// The spelling in a canonical form.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The unit that it improves.
    pub fn unit(self) -> Unit {
        self.row().unit
    }
}

impl Effect {
    /// Whether it can change a battle of these `units`, if `side` has it.
    pub fn matters(self, unit: Unit, side: Side, units: &Sides<Stack>) -> bool {
        let (own, enemy) = (&units[side], &units[side.enemy()]);
        let has = |kinds: &[Unit]| kinds.iter().any(|kind| own[*kind] > 0);
        has(&[unit])
            && match (self, side) {
                (Self::AttacksAt(_) | Self::Rolls(_), Side::Attacker) => true,
                (Self::DefendsAt(_), Side::Defender) => true,
                (Self::Supports(rule), Side::Attacker) => has(rule.givers()) && has(rule.takers()),
                (Self::EvadesAa, Side::Attacker) => enemy[Unit::AaGun] > 0,
                (Self::AaHitsOn(_), Side::Defender) => enemy.count(Domain::Air) > 0,
                _ => false,
            }
    }
}
