//! The editions: the units, technologies and rules of each.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Deserialize;
use strum::{EnumCount, VariantArray};

use super::{Building, Domain, Side, Sides, Stack, Unit};
use crate::data::table;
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

table!(static EDITIONS: [Rules] = "axis-and-allies/editions.jsonl");
table!(static PROFILES: [ProfileRow] = "axis-and-allies/profiles.jsonl");
table!(static UPGRADES: [Upgrade] = "axis-and-allies/upgrades.jsonl");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProfileRow {
    unit: Unit,
    #[serde(flatten)]
    profile: Profile,
    editions: Vec<Edition>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Profile {
    pub cost: u16,
    pub attack: u8,
    pub defence: u8,
    /// How many hits destroy it. A unit with none is never a casualty, and is not in the fight.
    pub hits: u16,
}

/// One effect of a technology.
#[derive(PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub technology: Technology,
    pub effect: Effect,
    pub in_words: &'static str,
    editions: Vec<Edition>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AaFire {
    /// Three dice a gun, and at most one a plane. Planes are lost in the attacker's order.
    #[default]
    ThreeDiceAGun,
    /// One die a plane, however many guns. Planes are lost in the attacker's order.
    OneDieAPlane,
    /// One die against each plane, which only that die can hit.
    EachPlaneApart,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bombardment {
    pub needs_a_land_unit_a_ship: bool,
    pub victims_fire_back: bool,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    edition: Edition,
    /// By unit. They are copied out of their table, since the solvers often ask for prices.
    #[serde(skip)]
    profiles: [Option<Profile>; Unit::COUNT],
    pub aa_fire: AaFire,
    pub bombardment: Option<Bombardment>,
    pub planes_need_a_destroyer: bool,
    /// Transports are then lost last, and a defender's are destroyed once alone.
    pub transports_are_defenceless: bool,
    pub submerges_before_firing: bool,
    pub defending_submarines_strike_first: bool,
    /// A destroyer then lets its side's other ships fire before they sink, and does no more.
    pub submarines_all_fire_first: bool,
    /// Whether a landing may pass by a sea zone that holds only submarines and transports.
    pub landings_pass_submarines: bool,
    /// Scrambling and kamikazes.
    pub has_air_bases: bool,
    /// Only troops that came overland. Planes always may.
    pub troops_may_leave_a_landing: bool,
    pub bombing: Option<Bombing>,
}

/// In the order of [`Edition::ALL`].
static RULES: LazyLock<Vec<Rules>> = LazyLock::new(|| {
    let with_profiles = |edition: &Edition| {
        let mut rules = *EDITIONS.iter().find(|it| it.edition == *edition).expect("a row each");
        for row in PROFILES.iter().filter(|row| row.editions.contains(edition)) {
            rules.profiles[row.unit as usize] = Some(row.profile);
        }
        rules
    };
    Edition::ALL.iter().map(with_profiles).collect()
});

impl Edition {
    /// The edition with every unit and every technology.
    pub const FULLEST: Self = Self::Balanced;

    pub fn rules(self) -> &'static Rules {
        &RULES[self as usize]
    }
}

impl Rules {
    pub fn title(&self) -> &'static str {
        Edition::CHOICES[self.edition as usize].title
    }

    pub fn profile(&self, unit: Unit) -> Option<Profile> {
        self.profiles[unit as usize]
    }

    /// The number that `unit` hits on, before any support.
    pub fn value(&self, unit: Unit, side: Side) -> u8 {
        self.profile(unit).map_or(0, |it| Sides { attacker: it.attack, defender: it.defence }[side])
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

    pub fn upgrades(&self) -> impl Iterator<Item = &'static Upgrade> {
        UPGRADES.iter().filter(|upgrade| upgrade.editions.contains(&self.edition))
    }

    pub fn upgrades_from(&self, known: &Technologies) -> impl Iterator<Item = &'static Upgrade> {
        self.upgrades().filter(|upgrade| known.contains(&upgrade.technology))
    }

    pub fn bombardment_victims_fire_back(&self) -> bool {
        self.bombardment.is_some_and(|rule| rule.victims_fire_back)
    }

    /// Whether `unit` takes a hit only when nothing else can.
    pub fn is_lost_last(&self, unit: Unit) -> bool {
        unit == Unit::Transport && self.transports_are_defenceless
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bombing {
    pub air_battle: Option<AirBattle>,
    /// If not, the target fires only if it has an AA gun.
    pub has_its_own_aa: bool,
    /// Added to the roll of each bomber, but not to a tactical bomber's.
    pub bonus: u16,
    pub limit: DamageLimit,
}

/// One round, which is fought only if there are interceptors. Each plane hits on its number or less.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AirBattle {
    pub escorts: u8,
    pub interceptors: u8,
    /// Of either kind.
    pub bombers: u8,
    #[serde(default)]
    pub attacker_fires_first: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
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
