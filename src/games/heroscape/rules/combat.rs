//! Figures and attacks in the terms that solvers work in.

use super::clause::{Class, Reach};
use super::powers::Power;
use super::traits::Traits;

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

/// A unit's turn of attacks, and how it was asked for.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Assault {
    pub by: Unit,
    /// How many times the whole of it is made.
    pub times: u32,
    pub source: Source,
    /// `None` leaves it to the card.
    pub class: Option<Class>,
    pub reach: Option<Reach>,
    /// The dice and the number of attacks, in place of those of a special attack.
    pub typed_dice: Option<u32>,
    pub shots: Option<u32>,
    /// It is a card, and not plain dice.
    pub is_card: bool,
    pub targets: Option<u32>,
    pub distance: Option<u32>,
}

/// What an attack is rolled with.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Dice,
    Swipe,
    /// Already rolled.
    Skulls(u32),
    /// Slays one figure on this roll.
    D20(u32),
}

impl Unit {
    pub fn life_left(&self) -> u32 {
        self.life - self.wounds
    }

    pub fn with_extra_defense(&self) -> Self {
        Self { defense: self.defense + 1, ..self.clone() }
    }

    pub fn with_extra_life(&self) -> Self {
        Self { life: self.life + 1, ..self.clone() }
    }

    /// With only what the board and its friends give it, and its named attacks.
    pub fn without_powers(&self) -> Self {
        let mut unit = self.clone();
        unit.powers.retain(|power| power.rule.is_situational() || power.rule.attack().is_some());
        unit
    }
}
