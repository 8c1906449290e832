//! A figure as it was typed, and the unit that the solver makes of it.

use std::fmt;

use super::card::{Card, Stat};
use super::effect::Effect;
use super::powers::Power;
use super::traits::{Trait, Traits};

const USUAL_MOVE: u32 = 5;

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
        let powers = card.powers_in_play();
        let adds_life = powers.iter().filter(|it| it.rule.has_effect(|it| it == Effect::Life));
        let extra_life: u32 =
            adds_life.map(|it| it.number.unsigned_abs() * u32::from(it.is_typed)).sum();
        let life = card.stat(Stat::Life).unwrap_or(1) + extra_life;
        let lost = card.stat(Stat::LifeLeft).map(|left| life.saturating_sub(left));
        let squad = self.named.as_ref().map_or(card.figures(), |named| named.card.figures());
        let figures = card.figures() * card.stat(Stat::Cards).unwrap_or(1);
        let shares_life = powers.iter().any(|it| it.rule.has_effect(|it| it == Effect::SharedLife));
        let stated = card.all_traits();
        let kind = if squad.max(card.figures()) > 1 { Trait::Squad } else { Trait::Hero };
        let (figures, squad) =
            if shares_life { (figures.div_ceil(squad), 1) } else { (figures, squad) };
        Unit {
            figures,
            squad,
            defense: card.stat(Stat::Defense).unwrap_or(0),
            life,
            wounds: lost.or(card.stat(Stat::Wounds)).unwrap_or(0),
            attack: card.stat(Stat::Attack).unwrap_or(0),
            range: card.stat(Stat::Range).unwrap_or(1),
            pace: card.stat(Stat::Move).unwrap_or(USUAL_MOVE),
            traits: Traits::of(&[Trait::Medium, kind]).amended(stated),
            assumed: self.unknown_traits().without(stated.with_rivals()),
            powers,
        }
    }

    /// A card that gives its size is taken to give its other traits too.
    fn unknown_traits(&self) -> Traits {
        let always = Traits::SIZES | Traits::RARITIES | Traits::KINDS;
        match &self.named {
            Some(named) if named.card.traits.meets(Traits::SIZES) => always,
            Some(_) => always | Traits::ORIGINS,
            None => always | Traits::ORIGINS | Traits::ABILITIES,
        }
    }

    /// The unit's price. A card's points do not price another number of figures.
    pub fn points(&self) -> Option<u32> {
        let printed = self.named.as_ref().map(|named| named.card.figures());
        let is_whole =
            printed.zip(self.typed.stat(Stat::Figures)).is_none_or(|(own, typed)| own == typed);
        let is_priced = is_whole || self.typed.stat(Stat::Points).is_some();
        let each = self.stat(Stat::Points).filter(|points| is_priced && *points > 0)?;
        Some(each * self.stat(Stat::Cards).unwrap_or(1))
    }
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
        let count = typed.stats.remove(&Stat::Figures).map(|count| count.to_string());
        formatter.write_str(format!("{} {named} {typed}", count.unwrap_or_default()).trim())
    }
}

/// The figures of one card, or of several copies of it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Unit {
    pub figures: u32,
    /// How many of them attack in a turn.
    pub squad: u32,
    pub defense: u32,
    pub life: u32,
    /// Already on the first figure.
    pub wounds: u32,
    pub attack: u32,
    pub range: u32,
    /// Its Move.
    pub pace: u32,
    pub traits: Traits,
    /// The traits that nothing said it has or lacks.
    pub assumed: Traits,
    pub powers: Vec<Power>,
}

impl Unit {
    pub fn life_left(&self) -> u32 {
        self.life - self.wounds
    }

    /// Keeps only its named attacks, and the powers that the board and its friends give it.
    pub fn without_powers(&self) -> Self {
        let mut unit = self.clone();
        unit.powers.retain(|power| power.rule.is_situational() || power.rule.attack().is_some());
        unit
    }
}
