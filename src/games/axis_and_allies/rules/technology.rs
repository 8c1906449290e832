//! The technologies, and the kinds of effect that an edition can give them.

use std::collections::BTreeSet;

use super::unit::{Domain, Stack, Unit};
use crate::games::sides::Side;
use crate::notation::one_of;

/// Each is displayed as a canonical form spells it.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
pub enum Technology {
    #[strum(serialize = "super subs")]
    SuperSubs,
    #[strum(serialize = "jets")]
    Jets,
    #[strum(serialize = "heavy bombers")]
    HeavyBombers,
    #[strum(serialize = "radar")]
    Radar,
    #[strum(serialize = "advanced artillery")]
    AdvancedArtillery,
    #[strum(serialize = "improved mech")]
    ImprovedMech,
}

pub type Technologies = BTreeSet<Technology>;

/// What a technology does to its unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bombs {
    /// This many dice, which all count.
    All(u16),
    BetterOfTwo,
}

/// On attack, each of `givers` lifts one of `takers` by 1. No unit is lifted twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Support {
    pub givers: &'static [Unit],
    pub takers: &'static [Unit],
}

impl Support {
    pub const ARTILLERY: Self =
        Self { givers: &[Unit::Artillery], takers: &[Unit::Infantry, Unit::Mech] };
    pub const COMBINED_ARMS: Self =
        Self { givers: &[Unit::Fighter, Unit::Tank], takers: &[Unit::TacticalBomber] };
    pub const TANKS: Self = Self { givers: &[Unit::Tank], takers: &[Unit::Mech] };
}

impl Technology {
    /// The unit that it improves.
    pub fn unit(self) -> Unit {
        match self {
            Self::SuperSubs => Unit::Submarine,
            Self::Jets => Unit::Fighter,
            Self::HeavyBombers => Unit::Bomber,
            Self::Radar => Unit::AaGun,
            Self::AdvancedArtillery => Unit::Artillery,
            Self::ImprovedMech => Unit::Mech,
        }
    }
}

impl Effect {
    /// Whether it can change a battle of `own` units on `side` against `enemy`.
    pub fn matters(self, unit: Unit, side: Side, own: &Stack, enemy: &Stack) -> bool {
        let has = |kinds: &[Unit]| kinds.iter().any(|kind| own[*kind] > 0);
        has(&[unit])
            && match (self, side) {
                (Self::AttacksAt(_) | Self::Rolls(_), Side::Attacker) => true,
                (Self::DefendsAt(_), Side::Defender) => true,
                (Self::Supports(rule), Side::Attacker) => has(rule.givers) && has(rule.takers),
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
            Self::Supports(Support { givers, takers }) => {
                let [givers, takers] =
                    [givers, takers].map(|kinds| one_of(kinds.iter().map(|it| it.name())));
                format!("each {givers} lifts one more {takers}")
            }
            Self::AaHitsOn(value) => format!("{units} hit on {value}"),
            Self::EvadesAa => format!("AA cannot hit {units}"),
            Self::AddsInAirBattle(bonus) => format!("{units} add {bonus} in a raid's air battle"),
        }
    }
}
