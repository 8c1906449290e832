//! A model as it was typed: its stats, wargear and special rules.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use strum::EnumIter;

use super::wound_roll::Need;

pub const MOST_MODELS: u32 = 20;
/// Of a side's duel dice, and of its strikes.
pub const MOST_DICE: u8 = 40;
pub const HIGHEST_STAT: u8 = 10;

/// In the order that they are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumIter, strum::Display)]
pub enum Stat {
    Fight,
    Shoot,
    Strength,
    Defence,
    Attacks,
    Wounds,
    Might,
    Will,
    Fate,
    Move,
    Courage,
    Intelligence,
    #[strum(to_string = "the number of duel dice")]
    Dice,
    #[strum(to_string = "the number of strikes")]
    Strikes,
}

/// Wargear, a special rule, or the state that a model is in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumIter)]
pub enum Rule {
    TwoHanded,
    Burly,
    Banner,
    Spear,
    Pike,
    Elven,
    Shielding,
    Prone,
    Trapped,
    Charge,
    MonstrousCharge,
    Lance,
    LordOfTheWest,
    Bane,
    MightyBlow,
    RerollWounds,
    RerollOnes,
    HeroicStrike,
    HeroicDefence,
    HeroicStrength,
}

/// A roll that a typed modifier can apply to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Roll {
    Duel,
    Wound,
}

/// One thing typed about a model.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Item {
    Stat(Stat, u8),
    WoundsOn(Need),
    Modifier(Roll, i8),
    Rule(Rule),
    /// Wargear or a rule that does not touch a fight, such as a bow.
    Other(&'static str),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Profile {
    stats: BTreeMap<Stat, u8>,
    pub wounds_on: Option<Need>,
    modifiers: BTreeMap<Roll, i8>,
    rules: BTreeSet<Rule>,
    others: BTreeSet<&'static str>,
}

/// Some models that are alike.
#[derive(Debug, Clone, PartialEq)]
pub struct Group {
    pub count: u32,
    pub label: Option<String>,
    pub profile: Profile,
    /// Rules that were typed again, to no effect.
    pub repeated: BTreeSet<Rule>,
}

impl Stat {
    /// Accepted only so that a whole profile can be pasted.
    pub fn plays_no_part(self) -> bool {
        matches!(self, Self::Shoot | Self::Will | Self::Move | Self::Courage | Self::Intelligence)
    }

    pub fn limits(self) -> RangeInclusive<u32> {
        match self {
            // Real profiles have more than ten of these.
            Self::Move | Self::Will => 0..=99,
            _ if self.plays_no_part() => 0..=HIGHEST_STAT.into(),
            Self::Wounds => 1..=20,
            Self::Might | Self::Fate => 0..=HIGHEST_STAT.into(),
            Self::Dice => 1..=MOST_DICE.into(),
            Self::Strikes => 0..=MOST_DICE.into(),
            _ => 1..=HIGHEST_STAT.into(),
        }
    }
}

impl Rule {
    pub fn is_heroic_action(self) -> bool {
        matches!(self, Self::HeroicStrike | Self::HeroicDefence | Self::HeroicStrength)
    }

    /// Why no model can have both rules, if none can.
    pub fn contradicts(self, other: Self) -> Option<&'static str> {
        use Rule::*;
        match (self.min(other), self.max(other)) {
            (TwoHanded, Shielding) => Some("a two-handed weapon leaves no hand for the shield"),
            (Spear | Pike, Shielding) => Some("a supporting model cannot shield"),
            (Spear | Pike, Charge | MonstrousCharge) => Some("a supporting model has not charged"),
            (Prone, Charge | MonstrousCharge) => Some("a prone model has not charged"),
            (Bane, MightyBlow) => Some("a wound deals either 2 or D3"),
            _ => None,
        }
    }
}

impl Item {
    pub fn plays_no_part(self) -> bool {
        matches!(self, Self::Other(_))
            || matches!(self, Self::Stat(stat, _) if stat.plays_no_part())
    }

    /// Whether both give a value to the same thing.
    pub fn overlaps(self, other: Self) -> bool {
        match (self, other) {
            (Self::Stat(one, _), Self::Stat(other, _)) => one == other,
            (Self::Modifier(one, _), Self::Modifier(other, _)) => one == other,
            (Self::WoundsOn(_), Self::WoundsOn(_)) => true,
            _ => false,
        }
    }
}

impl Profile {
    pub fn stat(&self, stat: Stat) -> Option<u8> {
        self.stats.get(&stat).copied()
    }

    pub fn modifier(&self, roll: Roll) -> i8 {
        self.modifiers.get(&roll).copied().unwrap_or(0)
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.rules.contains(&rule)
    }

    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.rules.iter().copied()
    }

    pub fn is_support(&self) -> bool {
        self.has(Rule::Spear) || self.has(Rule::Pike)
    }

    pub fn heroic_actions(&self) -> u8 {
        self.rules().map(|rule| u8::from(rule.is_heroic_action())).sum()
    }

    /// In the order that they are written.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        let stats = self.stats.iter().map(|(stat, value)| Item::Stat(*stat, *value));
        let modifiers = self.modifiers.iter().map(|(roll, by)| Item::Modifier(*roll, *by));
        stats
            .chain(self.wounds_on.map(Item::WoundsOn))
            .chain(modifiers)
            // Before the rules, or `elven` and `bow` would read back as `elven bow`.
            .chain(self.others.iter().copied().map(Item::Other))
            .chain(self.rules().map(Item::Rule))
    }

    pub fn set(&mut self, item: Item) {
        match item {
            Item::Stat(stat, value) => _ = self.stats.insert(stat, value),
            Item::WoundsOn(need) => self.wounds_on = Some(need),
            Item::Modifier(roll, by) => _ = self.modifiers.insert(roll, by),
            Item::Rule(rule) => _ = self.rules.insert(rule),
            Item::Other(word) => _ = self.others.insert(word),
        }
    }

    pub fn without(&self, item: Item) -> Self {
        let mut rest = self.clone();
        match item {
            Item::Stat(stat, _) => _ = rest.stats.remove(&stat),
            Item::WoundsOn(_) => rest.wounds_on = None,
            Item::Modifier(roll, _) => _ = rest.modifiers.remove(&roll),
            Item::Rule(rule) => _ = rest.rules.remove(&rule),
            Item::Other(word) => _ = rest.others.remove(word),
        }
        rest
    }
}

impl Default for Group {
    fn default() -> Self {
        Self { count: 1, label: None, profile: Profile::default(), repeated: BTreeSet::new() }
    }
}

/// For each model of a side, in typed order, the place of its group.
pub fn group_of_each_model(groups: &[Group]) -> impl Iterator<Item = usize> {
    let groups = groups.iter().enumerate();
    groups.flat_map(|(place, group)| std::iter::repeat_n(place, group.count as usize))
}
