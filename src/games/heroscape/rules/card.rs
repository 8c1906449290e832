//! An army card, as much of it as was typed.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use strum::Display;

use super::powers::{Power, Strength};
use crate::games::sides::Side;

pub const MOST_DICE: u32 = 30;
pub const MOST_LIFE: u32 = 30;
const MOST_FIGURES: u32 = 30;

/// In the order that a card is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Stat {
    Figures,
    Defense,
    Life,
    Wounds,
    Move,
    Range,
    Attack,
    Points,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Rarity {
    Unique,
    Uncommon,
    Common,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Hero,
    Squad,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Card {
    pub stats: BTreeMap<Stat, u32>,
    pub rarity: Option<Rarity>,
    pub kind: Option<Kind>,
    /// Those outside square brackets.
    pub powers: Vec<Power>,
    /// The card's own, in square brackets.
    pub printed: Vec<Printed>,
    pub no_powers: bool,
}

/// A power's name on a card, and what it does if that is known.
#[derive(Debug, Clone, PartialEq)]
pub struct Printed {
    pub name: String,
    pub power: Option<Power>,
}

/// One of a card's powers, and whether it is in play.
#[derive(Debug, Clone, Copy)]
pub struct Entry<'a> {
    /// `None` for one that was typed outside square brackets.
    pub printed: Option<&'a str>,
    pub power: Option<Power>,
    pub left_out: Option<LeftOut>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LeftOut {
    Unknown,
    OtherSide,
    /// The same power comes again later, and that one counts.
    Repeated,
    NotTyped,
    SwitchedOff,
}

impl Stat {
    pub fn limits(self) -> RangeInclusive<u32> {
        match self {
            Self::Figures => 1..=MOST_FIGURES,
            Self::Defense | Self::Attack => 0..=MOST_DICE,
            Self::Life => 1..=MOST_LIFE,
            Self::Wounds => 0..=MOST_LIFE - 1,
            Self::Move | Self::Range => 0..=99,
            Self::Points => 0..=9999,
        }
    }

    pub fn written(self, value: u32) -> String {
        match self {
            Self::Figures => format!("{value}x"),
            Self::Defense => format!("D{value}"),
            Self::Life => format!("L{value}"),
            _ => format!("{self} {value}"),
        }
    }
}

impl Card {
    pub fn stat(&self, stat: Stat) -> Option<u32> {
        self.stats.get(&stat).copied()
    }

    pub fn figures(&self) -> u32 {
        self.stat(Stat::Figures).unwrap_or(1)
    }

    pub fn threat_range(&self) -> Option<u32> {
        Some(self.stat(Stat::Move)? + self.stat(Stat::Range)?)
    }

    /// This card with what was typed after its name.
    pub fn amended(&self, typed: &Self) -> Self {
        let mut card = self.clone();
        if typed.no_powers {
            // Under a name, every power that does not come from the board is the card's own.
            let own = card.powers.extract_if(.., |power| !power.rule.is_situational);
            card.printed
                .extend(own.map(|power| Printed { name: power.to_string(), power: Some(power) }));
        }
        card.stats.extend(&typed.stats);
        card.rarity = typed.rarity.or(card.rarity);
        card.kind = typed.kind.or(card.kind);
        card.add_powers(typed.clone());
        card
    }

    pub fn add_powers(&mut self, other: Self) {
        self.powers.extend(other.powers);
        self.printed.extend(other.printed);
        self.no_powers |= other.no_powers;
    }

    pub fn entries(&self, side: Side) -> Vec<Entry<'_>> {
        let printed = self.printed.iter().map(|printed| (Some(&*printed.name), printed.power));
        let typed = self.powers.iter().map(|power| (None, Some(*power)));
        let mut entries: Vec<Entry> = Vec::new();
        for (printed, power) in printed.chain(typed).rev() {
            let is_repeated = |power: Power| {
                let mut later = entries.iter().filter_map(|entry| entry.in_play());
                power.rule.strength != Strength::Bonus && later.any(|it| it.rule == power.rule)
            };
            let left_out = match power {
                None => Some(LeftOut::Unknown),
                Some(power) if !power.rule.serves(side) => Some(LeftOut::OtherSide),
                Some(power) if is_repeated(power) => Some(LeftOut::Repeated),
                Some(_) if printed.is_none() => None,
                Some(power) if power.rule.is_situational => Some(LeftOut::NotTyped),
                Some(_) => self.no_powers.then_some(LeftOut::SwitchedOff),
            };
            entries.push(Entry { printed, power, left_out });
        }
        entries.reverse();
        entries
    }

    pub fn powers_in_play(&self, side: Side) -> Vec<Power> {
        self.entries(side).iter().filter_map(Entry::in_play).collect()
    }

    /// "unique hero", or as much of that as is known.
    pub fn class(&self) -> Option<String> {
        match (self.rarity, self.kind) {
            (Some(rarity), Some(kind)) => Some(format!("{rarity} {kind}")),
            (Some(rarity), None) => Some(rarity.to_string()),
            (None, kind) => kind.map(|kind| kind.to_string()),
        }
    }

    /// The powers in notation, a word or phrase each.
    pub fn written_powers(&self) -> Vec<String> {
        let mut words: Vec<_> = self.powers.iter().map(Power::to_string).collect();
        if self.no_powers {
            words.push("no powers".to_owned());
        }
        if !self.printed.is_empty() {
            let names: Vec<_> = self.printed.iter().map(|printed| &*printed.name).collect();
            words.push(format!("[{}]", names.join(", ")));
        }
        words
    }
}

impl Entry<'_> {
    pub fn in_play(&self) -> Option<Power> {
        self.power.filter(|_| self.left_out.is_none())
    }
}

impl fmt::Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let stats = self.stats.iter().map(|(stat, value)| stat.written(*value));
        let words: Vec<_> = stats.chain(self.class()).chain(self.written_powers()).collect();
        formatter.write_str(&words.join(" "))
    }
}
