//! The technologies, and the kinds of effect that an edition can give them.

use std::collections::BTreeSet;

use serde::Deserialize;
use strum::VariantArray;

use super::{Domain, Side, Sides, Stack, Unit};
use crate::data::table;
use crate::notation::one_of;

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

table!(static IMPROVEMENTS: [Improvement] = "axis-and-allies/technologies.jsonl");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Improvement {
    technology: Technology,
    name: &'static str,
    unit: Unit,
}

pub type Technologies = BTreeSet<Technology>;

/// What a technology does to its unit.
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
    fn row(self) -> &'static Improvement {
        IMPROVEMENTS.iter().find(|row| row.technology == self).expect("a row a technology")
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

    pub fn in_words(self, unit: Unit) -> String {
        let units = unit.plural();
        match self {
            Self::AttacksAt(value) => format!("{units} attack at {value}"),
            Self::DefendsAt(value) => format!("{units} defend at {value}"),
            Self::Rolls(Bombs::All(dice)) => format!("{units} attack with {dice} dice"),
            Self::Rolls(Bombs::BetterOfTwo) => {
                format!("{units} attack with the better of two dice")
            }
            Self::Supports(rule) => {
                let names = |kinds: &[Unit]| one_of(kinds.iter().map(|kind| kind.name()));
                format!("each {} lifts one more {}", names(rule.givers()), names(rule.takers()))
            }
            Self::AaHitsOn(value) => format!("{units} hit on {value}"),
            Self::EvadesAa => format!("AA cannot hit {units}"),
            Self::AddsInAirBattle(bonus) => format!("{units} add {bonus} in a raid's air battle"),
        }
    }
}
