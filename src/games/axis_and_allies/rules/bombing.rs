//! What an edition says about bombing raids.

use super::army::Building;
use crate::games::sides::Sides;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Bombing {
    pub air_battle: Option<AirBattle>,
    /// If not, the target fires only if it has an AA gun.
    pub has_its_own_aa: bool,
    /// Added to the roll of each bomber, but not to a tactical bomber's.
    pub bonus: u16,
    pub limit: DamageLimit,
}

/// One round, which is fought only if there are interceptors.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AirBattle {
    /// What escorts and interceptors hit on.
    pub fighters: Sides<u8>,
    /// What bombers of either kind hit on.
    pub bombers: u8,
    pub attacker_fires_first: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum DamageLimit {
    /// One limit for a major factory, and one for a minor factory or a base.
    BySize {
        major: u16,
        other: u16,
    },
    TwiceTheTerritory,
    /// Each bomber does no more than the territory's value.
    TheTerritoryABomber,
    #[default]
    None,
}

impl Bombing {
    /// With the territory's `value`, if the edition needs it.
    pub fn most_damage(&self, target: Building, value: Option<u32>) -> Option<u16> {
        match self.limit {
            DamageLimit::BySize { major, .. } if target == Building::MajorFactory => Some(major),
            DamageLimit::BySize { other, .. } => Some(other),
            DamageLimit::TwiceTheTerritory => value.map(|value| 2 * value as u16),
            DamageLimit::TheTerritoryABomber | DamageLimit::None => None,
        }
    }
}
