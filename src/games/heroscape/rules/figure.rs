//! A figure and the attacks on it, as they were typed.

use std::fmt;

use strum::Display;

use super::card::{Card, Stat};
use super::combat::{Strike, Unit, Volley};
use super::powers::{AttackKind, Step, total};
use crate::games::sides::Side;

pub const MOST_ATTACKS: u32 = 100;

/// A name, typed stats, or both. They are kept apart so that the canonical form stays short.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Figure {
    pub named: Option<Named>,
    pub typed: Card,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Named {
    pub name: String,
    pub is_built_in: bool,
    pub card: Card,
}

/// One item in a run of attacks. Plain dice are a figure with only an attack stat.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Attack {
    pub times: Option<u32>,
    pub by: Figure,
    pub reach: Option<Reach>,
    pub class: Option<Class>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Reach {
    Adjacent,
    Ranged,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Class {
    Normal,
    Special,
}

impl Figure {
    pub fn name(&self) -> Option<&str> {
        self.named.as_ref().map(|named| &*named.name)
    }

    pub fn stat(&self, stat: Stat) -> Option<u32> {
        self.typed.stat(stat).or_else(|| self.named.as_ref()?.card.stat(stat))
    }

    pub fn card(&self) -> Card {
        match &self.named {
            Some(named) => named.card.amended(&self.typed),
            None => self.typed.clone(),
        }
    }

    pub fn unit(&self) -> Unit {
        let card = self.card();
        let powers = card.powers_in_play(Side::Defender);
        Unit {
            figures: card.figures(),
            defense: card.stat(Stat::Defense).unwrap_or(0),
            life: card
                .stat(Stat::Life)
                .unwrap_or(1)
                .saturating_add_signed(total(&powers, Step::Life)),
            wounds: card.stat(Stat::Wounds).unwrap_or(0),
            powers,
        }
    }

    /// How many figures its card has, where another number was typed.
    pub fn figures_on_card(&self) -> Option<u32> {
        let printed = self.named.as_ref()?.card.figures();
        self.typed.stat(Stat::Figures).filter(|typed| *typed != printed).map(|_| printed)
    }

    /// What the unit costs. A card's points do not price another number of figures.
    pub fn points(&self) -> Option<u32> {
        let is_priced = self.figures_on_card().is_none() || self.typed.stat(Stat::Points).is_some();
        self.stat(Stat::Points).filter(|points| is_priced && *points > 0)
    }
}

impl Attack {
    pub fn count(&self) -> u32 {
        self.times.unwrap_or(1) * self.by.stat(Stat::Figures).unwrap_or(1)
    }

    pub fn dice(&self) -> u32 {
        self.by.stat(Stat::Attack).unwrap_or(0)
    }

    pub fn kind(&self) -> AttackKind {
        let has_range = self.by.stat(Stat::Range).is_some_and(|range| range > 1);
        AttackKind {
            is_special: self.class == Some(Class::Special),
            is_ranged: self.reach.map_or(has_range, |reach| reach == Reach::Ranged),
        }
    }

    pub fn volley(&self) -> Volley {
        let powers = self.by.card().powers_in_play(Side::Attacker);
        Volley {
            count: self.count(),
            strike: Strike { dice: self.dice(), kind: self.kind(), powers },
        }
    }

    /// The same attacks as plain dice.
    pub fn unnamed(&self) -> Self {
        let Card { mut powers, printed, no_powers, .. } = self.by.card();
        powers.retain(|power| power.rule.serves(Side::Attacker));
        let stats = [(Stat::Attack, self.dice())].into();
        let typed = Card { stats, powers, printed, no_powers, ..Card::default() };
        Self {
            times: Some(self.count()).filter(|count| *count != 1),
            by: Figure { named: None, typed },
            reach: self.kind().is_ranged.then_some(Reach::Ranged),
            class: self.class,
        }
    }
}

/// All but those with a count of 0.
pub fn made(attacks: &[Attack]) -> impl Iterator<Item = &Attack> {
    attacks.iter().filter(|attack| attack.count() > 0)
}

pub fn volleys(attacks: &[Attack]) -> Vec<Volley> {
    made(attacks).map(Attack::volley).collect()
}

pub fn written(attacks: &[Attack]) -> String {
    attacks.iter().map(Attack::to_string).collect::<Vec<_>>().join(" + ")
}

impl fmt::Display for Named {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.is_built_in {
            formatter.write_str(&self.name)
        } else {
            write!(formatter, "{{{} = {}}}", self.name, self.card)
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Some(named) = &self.named else { return self.typed.fmt(formatter) };
        let mut typed = self.typed.clone();
        let count = typed.stats.remove(&Stat::Figures).map(|count| Stat::Figures.written(count));
        formatter.write_str(format!("{} {named} {typed}", count.unwrap_or_default()).trim())
    }
}

impl fmt::Display for Attack {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let times = self.times.map(|times| format!("{times}x")).unwrap_or_default();
        let mut words = Vec::new();
        match &self.by.named {
            Some(named) => {
                words.push(format!("{times} {named}"));
                let stats = self.by.typed.stats.iter();
                words.extend(stats.map(|(stat, value)| format!("{stat} {value}")));
            }
            None => words.push(format!("{times}{}", self.dice())),
        }
        words.extend(self.reach.map(|reach| reach.to_string()));
        words.extend(self.class.map(|class| class.to_string()));
        words.extend(self.by.typed.written_powers());
        formatter.write_str(words.join(" ").trim())
    }
}
