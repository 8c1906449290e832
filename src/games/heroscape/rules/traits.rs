//! The traits of a card that another card's powers can ask about.

use std::ops::BitOr;

use serde::Deserialize;
use strum::{Display, EnumIter, EnumString, IntoEnumIterator};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumIter, EnumString, Deserialize)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Trait {
    Small,
    Medium,
    Large,
    Huge,
    Soulborg,
    Undead,
    Wulsinu,
    Samurai,
    Beast,
    Wild,
    Jandar,
    Utgar,
    Flying,
    #[strum(to_string = "lava resistant")]
    LavaResistant,
    Unyielding,
    Unique,
    Uncommon,
    Common,
    Hero,
    Squad,
    #[strum(to_string = "higher")]
    Height,
    #[strum(to_string = "far higher")]
    GreatHeight,
    #[strum(to_string = "range 1")]
    Melee,
    #[strum(to_string = "range 4+")]
    LongRange,
    // The rest are known only of built-in cards, and cannot be typed.
    Einar,
    Ullar,
    Revna,
    Vydar,
    #[strum(to_string = "GI Joe")]
    GiJoe,
    Orc,
    Elf,
    Kyrie,
    Marro,
    Arachnid,
    Eisenek,
    Skordyre,
    Relentless,
    Archer,
    Ashigaru,
    Captain,
    Devourer,
    Gladiator,
    Guard,
    Knight,
    Monk,
    Pirate,
    Repulsor,
    Scourge,
    Scout,
    Sentinel,
    Soldier,
    Warrior,
    Witch,
    #[strum(to_string = "Sacred Band")]
    SacredBand,
}

/// A set of traits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<Trait>")]
pub struct Traits(u64);

impl Traits {
    pub const NONE: Self = Self(0);
    pub const SIZES: Self = Self::span(Trait::Small, Trait::Huge);
    /// Species, classes, personalities and generals.
    pub const ORIGINS: Self = Self::span(Trait::Soulborg, Trait::Utgar);
    /// The traits that a card has by listing a power.
    pub const ABILITIES: Self = Self::span(Trait::Flying, Trait::LavaResistant);
    pub const TYPED: Self = Self::span(Trait::Small, Trait::Unyielding);
    pub const RARITIES: Self = Self::span(Trait::Unique, Trait::Common);
    pub const KINDS: Self = Self::span(Trait::Hero, Trait::Squad);
    /// A card has one trait of each of these.
    pub const EXCLUSIVE: [Self; 3] = [Self::SIZES, Self::RARITIES, Self::KINDS];

    /// From the first to the last, in the order that they are declared.
    const fn span(first: Trait, last: Trait) -> Self {
        Self((2 << last as u32) - (1 << first as u32))
    }

    pub fn of(traits: &[Trait]) -> Self {
        traits.iter().copied().collect()
    }

    /// Words that no power asks about are passed over.
    pub fn named<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        words.filter_map(|it| it.parse::<Trait>().ok()).collect()
    }

    /// All that a card may be, if only these are known of it.
    pub fn or_unstated(self) -> Self {
        use Trait::*;
        let generals = Self::of(&[Jandar, Utgar, Einar, Ullar, Revna, Vydar, GiJoe]);
        let species =
            Self::of(&[Soulborg, Undead, Wulsinu, Orc, Elf, Kyrie, Marro, Arachnid, Eisenek]);
        let groups =
            Self::EXCLUSIVE.into_iter().chain([generals, species, Self::of(&[Wild, Relentless])]);
        groups.filter(|it| self.meets(*it)).fold(Self(u64::MAX), Self::without) | self
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, one: Trait) -> bool {
        self.meets(one.into())
    }

    pub fn meets(self, other: Self) -> bool {
        !self.among(other).is_empty()
    }

    pub fn meets_each(self, others: &[Self]) -> bool {
        others.iter().all(|other| self.meets(*other))
    }

    pub fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// With every size if it has one, and likewise every rarity and kind.
    pub fn with_rivals(self) -> Self {
        Self::EXCLUSIVE.into_iter().filter(|group| self.meets(*group)).fold(self, Self::bitor)
    }

    /// With `later` added. A size, a rarity or a kind replaces the one before it.
    pub fn amended(self, later: Self) -> Self {
        self.without(later.with_rivals()) | later
    }

    pub fn iter(self) -> impl Iterator<Item = Trait> {
        Trait::iter().filter(move |one| self.has(*one))
    }

    pub fn words(self) -> Vec<String> {
        self.iter().map(|one| one.to_string()).collect()
    }
}

impl From<Trait> for Traits {
    fn from(one: Trait) -> Self {
        Self(1 << one as u32)
    }
}

impl From<Vec<Trait>> for Traits {
    fn from(all: Vec<Trait>) -> Self {
        Self::of(&all)
    }
}

impl<Each: Into<Self>> FromIterator<Each> for Traits {
    fn from_iter<All: IntoIterator<Item = Each>>(all: All) -> Self {
        all.into_iter().map(Each::into).fold(Self::NONE, Self::bitor)
    }
}

impl BitOr for Traits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
