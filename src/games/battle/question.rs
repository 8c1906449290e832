//! A battle as it was asked, and the forces that this puts in the fight.

use strum::{Display, EnumString, VariantNames};

use super::edition::{AaFire, Edition, Rules};
use super::force::{Dice, Force};
use super::order::Order;
use super::side::{Side, Sides};
use super::unit::{Domain, Stack, Unit};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Question {
    pub(super) edition: Edition,
    pub(super) theatre: Theatre,
    pub(super) armies: Sides<Army>,
    /// The units that each side was told to lose first.
    pub(super) losses: Sides<Vec<Unit>>,
    pub(super) keep_land: Option<u16>,
    pub(super) rounds: Option<u16>,
    pub(super) retreat_at: Option<u16>,
    pub(super) submerge: Option<Submerge>,
    pub(super) low_luck: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Theatre {
    Land,
    Sea,
}

/// All that one side's line holds.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Army {
    /// At least one, and for the defender no more.
    pub waves: Vec<Wave>,
    /// In percent.
    pub bonus: Option<u32>,
    /// The units that were typed with a count of 0.
    pub none_of: Vec<Unit>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Wave {
    pub units: Stack,
    /// Those of the units that have lost their free hit.
    pub damaged: Stack,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Submerge {
    Attacker,
    Defender,
    Both,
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
pub(super) struct Part {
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

impl Question {
    pub(super) fn rules(&self) -> &'static Rules {
        self.edition.rules()
    }

    pub(super) fn waves(&self) -> &[Wave] {
        &self.armies.attacker.waves
    }

    /// Whether `unit` can be hit in this battle.
    pub(super) fn is_in_the_fight(&self, unit: Unit) -> bool {
        self.rules().hits(unit) > 0 && !self.theatre.is_offshore(unit)
    }

    /// The units of all of a side's waves that can be hit.
    pub(super) fn fighting_units(&self, side: Side) -> Stack {
        self.armies[side].units().only(|unit| self.is_in_the_fight(unit))
    }

    pub(super) fn force(&self, wave: &Wave) -> Force {
        let units = wave.units.only(|unit| self.is_in_the_fight(unit));
        let free_hits = units
            .iter()
            .map(|(unit, count)| (count - wave.damaged[unit]) * (self.rules().hits(unit) - 1));
        Force { units, free_hits: free_hits.sum(), submerged: 0 }
    }

    /// What `side` has when the first wave goes in.
    pub(super) fn first_force(&self, side: Side) -> Force {
        self.force(&self.armies[side].waves[0])
    }

    pub(super) fn order(&self, side: Side) -> Order {
        let order = Order::new(self.rules(), side, &self.losses[side]);
        match side {
            Side::Attacker => order.keeping_land(self.keep_land.unwrap_or(0)),
            Side::Defender => order,
        }
    }

    pub(super) fn submerges(&self, side: Side) -> bool {
        matches!(
            (self.submerge, side),
            (Some(Submerge::Both), _)
                | (Some(Submerge::Attacker), Side::Attacker)
                | (Some(Submerge::Defender), Side::Defender)
        )
    }

    pub(super) fn may_retreat(&self) -> bool {
        self.rounds.is_some() || self.retreat_at.is_some_and(|units| units > 0)
    }

    pub(super) fn has_submarines(&self) -> bool {
        Side::BOTH.iter().any(|side| self.armies[*side].units()[Unit::Submarine] > 0)
    }

    /// The ships of `wave` that fire on the shore.
    pub(super) fn bombarding(&self, wave: &Wave) -> Stack {
        let (Theatre::Land, Some(bombardment)) = (self.theatre, self.rules().bombardment) else {
            return Stack::default();
        };
        let mut room = match bombardment.needs_a_land_unit_a_ship {
            true => wave.units.count(Domain::Land),
            false => u16::MAX,
        };
        let ships = [Unit::Battleship, Unit::Cruiser].map(|ship| {
            let firing = wave.units[ship].min(room);
            room -= firing;
            (ship, firing)
        });
        ships.into_iter().collect()
    }

    pub(super) fn bombardment(&self, wave: &Wave) -> Dice {
        let ships = self.bombarding(wave).iter();
        ships.map(|(ship, count)| Dice::of(count, self.rules().value(ship, Side::Attacker))).sum()
    }

    /// How many dice the guns of `defender` roll against the planes of `attacker`.
    pub(super) fn aa_dice(&self, attacker: &Force, defender: &Force) -> u16 {
        let planes = attacker.units.count(Domain::Air);
        let guns = match self.is_in_the_fight(Unit::AaGun) {
            true => defender.units[Unit::AaGun],
            false => self.armies.defender.waves[0].units[Unit::AaGun],
        };
        match self.rules().aa_fire {
            AaFire::ThreeDiceAGun => planes.min(3 * guns),
            AaFire::OneDieAPlane | AaFire::EachPlaneApart => planes * guns.min(1),
        }
    }
}
