//! The editions as data: a table of units, a table of technologies and a few switches each.

use strum::EnumCount;

use super::bombing::{AirBattle, Bombing, DamageLimit};
use super::technology::Effect::*;
use super::technology::Technology::*;
use super::technology::{Bombs, Effect, Support, Technologies, Technology};
use super::unit::Unit::*;
use super::unit::{Stack, Unit};
use crate::games::sides::{Side, Sides};
use crate::notation::choices;

choices! {
    pub enum Edition {
        Global = "global", "Global 1940",
            also ["g40", "1940", "global 40", "europe 1940", "pacific 1940", "e40", "p40"];
        Second1942 = "1942", "1942 Second Edition",
            also ["1942 online", "1942.2", "1942 2e", "1942 2nd edition", "1942 se", "aao"];
        Anniversary = "anniversary", "Anniversary",
            also ["aa50", "anniversary edition", "50th anniversary"];
        Starter1941 = "1941", "1941";
        Revised = "revised", "Revised", also ["aar"];
        Classic = "classic", "Classic";
        Balanced = "balanced", "Balanced Mod", also ["bm3", "bm4", "balanced mod 3"];
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Profile {
    pub cost: u16,
    pub attack: u8,
    pub defence: u8,
    /// How many hits destroy it. A unit with none is never a casualty, and is not in the fight.
    pub hits: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AaFire {
    /// Three dice a gun, and at most one a plane. Planes are lost in the attacker's order.
    ThreeDiceAGun,
    /// One die a plane, however many guns. Planes are lost in the attacker's order.
    OneDieAPlane,
    /// One die against each plane, which only that die can hit.
    EachPlaneApart,
}

#[derive(Debug, Clone, Copy)]
pub struct Bombardment {
    pub needs_a_land_unit_a_ship: bool,
    pub victims_fire_back: bool,
}

#[derive(Debug)]
pub struct Rules {
    pub title: &'static str,
    profiles: Profiles,
    pub aa_fire: AaFire,
    pub bombardment: Option<Bombardment>,
    pub planes_need_a_destroyer: bool,
    /// They are lost last, and a defender's are destroyed once alone.
    pub transports_are_defenceless: bool,
    pub submerges_before_firing: bool,
    pub defending_submarines_strike_first: bool,
    /// A destroyer then lets its side's other ships fire before they sink, and does no more.
    pub submarines_all_fire_first: bool,
    /// Whether a landing may pass by a sea zone that holds only submarines and transports.
    pub landings_pass_submarines: bool,
    /// Scrambling and kamikazes.
    pub has_air_bases: bool,
    /// Those that came overland. Planes always may.
    pub troops_may_leave_a_landing: bool,
    technologies: &'static [(Technology, Effect)],
    pub bombing: Option<Bombing>,
}

#[derive(Debug, Clone, Copy)]
struct Profiles([Option<Profile>; Unit::COUNT]);

impl Profiles {
    const fn with(mut self, unit: Unit, [cost, attack, defence, hits]: [u8; 4]) -> Self {
        self.0[unit as usize] =
            Some(Profile { cost: cost as u16, attack, defence, hits: hits as u16 });
        self
    }

    const fn without(mut self, unit: Unit) -> Self {
        self.0[unit as usize] = None;
        self
    }
}

const GLOBAL_BOMBING: Bombing = Bombing {
    air_battle: Some(AirBattle {
        fighters: Sides { attacker: 1, defender: 1 },
        bombers: 1,
        attacker_fires_first: false,
    }),
    has_its_own_aa: true,
    bonus: 2,
    limit: DamageLimit::BySize { major: 20, other: 6 },
};

const CLASSIC_BOMBING: Bombing =
    Bombing { air_battle: None, has_its_own_aa: false, bonus: 0, limit: DamageLimit::None };

/// Each row is cost, attack, defence and hits. The other editions are told by how they differ.
const GLOBAL: Rules = Rules {
    title: "Global 1940",
    profiles: Profiles([None; Unit::COUNT])
        .with(Infantry, [3, 1, 2, 1])
        .with(Mech, [4, 1, 2, 1])
        .with(Artillery, [4, 2, 2, 1])
        .with(Tank, [6, 3, 3, 1])
        .with(AaGun, [5, 0, 0, 1])
        .with(Fighter, [10, 3, 4, 1])
        .with(TacticalBomber, [11, 3, 3, 1])
        .with(Bomber, [12, 4, 1, 1])
        .with(Submarine, [6, 2, 1, 1])
        .with(Transport, [7, 0, 0, 1])
        .with(Destroyer, [8, 2, 2, 1])
        .with(Cruiser, [12, 3, 3, 1])
        .with(Carrier, [16, 0, 2, 2])
        .with(Battleship, [20, 4, 4, 2]),
    aa_fire: AaFire::ThreeDiceAGun,
    bombardment: Some(Bombardment { needs_a_land_unit_a_ship: true, victims_fire_back: true }),
    planes_need_a_destroyer: true,
    transports_are_defenceless: true,
    submerges_before_firing: true,
    defending_submarines_strike_first: true,
    submarines_all_fire_first: false,
    landings_pass_submarines: true,
    has_air_bases: true,
    troops_may_leave_a_landing: true,
    technologies: &[
        (SuperSubs, AttacksAt(3)),
        (Jets, AttacksAt(4)),
        (Jets, AddsInAirBattle(1)),
        (HeavyBombers, Rolls(Bombs::BetterOfTwo)),
        (Radar, AaHitsOn(2)),
        (AdvancedArtillery, Supports(Support::ARTILLERY)),
        (ImprovedMech, Supports(Support::TANKS)),
    ],
    bombing: Some(GLOBAL_BOMBING),
};

const BALANCED: Rules = Rules {
    title: "Balanced Mod",
    profiles: GLOBAL.profiles.with(Bomber, [14, 4, 1, 1]).with(Marine, [5, 1, 2, 1]),
    bombing: Some(Bombing {
        air_battle: Some(AirBattle {
            fighters: Sides { attacker: 2, defender: 2 },
            bombers: 1,
            attacker_fires_first: false,
        }),
        ..GLOBAL_BOMBING
    }),
    ..GLOBAL
};

const SECOND_1942: Rules = Rules {
    title: "1942 Second Edition",
    profiles: GLOBAL.profiles.without(Mech).without(TacticalBomber).with(Carrier, [14, 1, 2, 1]),
    has_air_bases: false,
    technologies: &[],
    bombing: Some(Bombing {
        air_battle: Some(AirBattle {
            fighters: Sides { attacker: 1, defender: 2 },
            bombers: 1,
            attacker_fires_first: true,
        }),
        has_its_own_aa: true,
        bonus: 0,
        limit: DamageLimit::TwiceTheTerritory,
    }),
    ..GLOBAL
};

const ANNIVERSARY: Rules = Rules {
    title: "Anniversary",
    profiles: SECOND_1942.profiles.with(Tank, [5, 3, 3, 1]).with(AaGun, [6, 0, 0, 0]),
    aa_fire: AaFire::EachPlaneApart,
    technologies: &[
        (SuperSubs, AttacksAt(3)),
        (Jets, AttacksAt(4)),
        (HeavyBombers, Rolls(Bombs::BetterOfTwo)),
        (Radar, AaHitsOn(2)),
        (AdvancedArtillery, Supports(Support::ARTILLERY)),
    ],
    bombing: Some(Bombing {
        air_battle: Some(AirBattle {
            fighters: Sides { attacker: 1, defender: 2 },
            bombers: 0,
            attacker_fires_first: false,
        }),
        limit: DamageLimit::TwiceTheTerritory,
        ..CLASSIC_BOMBING
    }),
    ..SECOND_1942
};

const STARTER_1941: Rules = Rules {
    title: "1941",
    profiles: SECOND_1942
        .profiles
        .without(Artillery)
        .without(AaGun)
        .without(Cruiser)
        .with(Carrier, [12, 1, 2, 1])
        .with(Battleship, [16, 4, 4, 2]),
    bombardment: None,
    landings_pass_submarines: false,
    bombing: None,
    ..SECOND_1942
};

const REVISED: Rules = Rules {
    title: "Revised",
    profiles: ANNIVERSARY
        .profiles
        .without(Cruiser)
        .with(AaGun, [5, 0, 0, 0])
        .with(Bomber, [15, 4, 1, 1])
        .with(Submarine, [8, 2, 2, 1])
        .with(Transport, [8, 0, 1, 1])
        .with(Destroyer, [12, 3, 3, 1])
        .with(Carrier, [16, 1, 3, 1])
        .with(Battleship, [24, 4, 4, 2]),
    bombardment: Some(Bombardment { needs_a_land_unit_a_ship: false, victims_fire_back: false }),
    planes_need_a_destroyer: false,
    transports_are_defenceless: false,
    submerges_before_firing: false,
    submarines_all_fire_first: true,
    landings_pass_submarines: false,
    troops_may_leave_a_landing: false,
    technologies: &[
        (SuperSubs, AttacksAt(3)),
        (Jets, DefendsAt(5)),
        (Jets, EvadesAa),
        (HeavyBombers, Rolls(Bombs::All(2))),
    ],
    bombing: Some(Bombing { limit: DamageLimit::TheTerritoryABomber, ..CLASSIC_BOMBING }),
    ..ANNIVERSARY
};

const CLASSIC: Rules = Rules {
    title: "Classic",
    profiles: REVISED
        .profiles
        .without(Artillery)
        .without(Destroyer)
        .with(Tank, [5, 3, 2, 1])
        .with(Fighter, [12, 3, 4, 1])
        .with(Carrier, [18, 1, 3, 1])
        .with(Battleship, [24, 4, 4, 1]),
    aa_fire: AaFire::OneDieAPlane,
    bombardment: Some(Bombardment { needs_a_land_unit_a_ship: false, victims_fire_back: true }),
    defending_submarines_strike_first: false,
    submarines_all_fire_first: false,
    technologies: &[
        (SuperSubs, AttacksAt(3)),
        (Jets, DefendsAt(5)),
        (HeavyBombers, Rolls(Bombs::All(3))),
    ],
    bombing: Some(CLASSIC_BOMBING),
    ..REVISED
};

impl Edition {
    /// It has every unit and every technology.
    pub const FULLEST: Self = Self::Balanced;

    pub fn rules(self) -> &'static Rules {
        match self {
            Self::Global => &GLOBAL,
            Self::Second1942 => &SECOND_1942,
            Self::Anniversary => &ANNIVERSARY,
            Self::Starter1941 => &STARTER_1941,
            Self::Revised => &REVISED,
            Self::Classic => &CLASSIC,
            Self::Balanced => &BALANCED,
        }
    }
}

impl Rules {
    pub fn profile(&self, unit: Unit) -> Option<Profile> {
        self.profiles.0[unit as usize]
    }

    /// What `unit` hits on, before any support.
    pub fn value(&self, unit: Unit, side: Side) -> u8 {
        self.profile(unit).map_or(0, |profile| match side {
            Side::Attacker => profile.attack,
            Side::Defender => profile.defence,
        })
    }

    pub fn hits(&self, unit: Unit) -> u16 {
        self.profile(unit).map_or(0, |profile| profile.hits)
    }

    /// In IPC.
    pub fn price(&self, unit: Unit) -> u16 {
        self.profile(unit).map_or(0, |profile| profile.cost)
    }

    pub fn cost(&self, stack: &Stack) -> u16 {
        Unit::all().map(|unit| stack[unit] * self.price(unit)).sum()
    }

    /// Each technology that the edition has, once for each of its effects.
    pub fn technologies(&self) -> impl Iterator<Item = (Technology, Effect)> {
        self.technologies.iter().copied()
    }

    pub fn has(&self, wanted: Technology) -> bool {
        self.technologies().any(|(technology, _)| technology == wanted)
    }

    /// What the technologies that are `known` do, and to which unit.
    pub fn effects(&self, known: &Technologies) -> impl Iterator<Item = (Unit, Effect)> {
        let known = self.technologies().filter(|(technology, _)| known.contains(technology));
        known.map(|(technology, effect)| (technology.unit(), effect))
    }

    /// Whether `unit` takes a hit only when nothing else can.
    pub fn is_lost_last(&self, unit: Unit) -> bool {
        unit == Transport && self.transports_are_defenceless
    }
}
