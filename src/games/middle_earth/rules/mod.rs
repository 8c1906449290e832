//! Profiles, the table of keywords, what they make of a model in a fight, and the roll to wound.

mod fighter;
mod group;
mod keywords;
mod profile;
mod stat;
mod wound_roll;

pub use fighter::{Fighter, Situation, Stance, muster};
pub use group::{
    Group, Place, form_ranks, group_of_each_model, has_too_many_supports, is_shielding,
    model_count, present,
};
pub use keywords::{Effect, Effects, Roll, Rule, Usage};
pub use profile::{Faces, FightState, Item, Points, Profile};
pub use stat::{HIGHEST_STAT, MOST_DICE, Role, STATS, Stat, StatRow};
pub use wound_roll::{Damage, Need, Rerolls, WoundRoll, Wounding};

use crate::dice::Chance;
use crate::games::sides::two_sides;
use crate::notation::{Parameter, choice, choices};

/// The name that the game's saved lines are kept under.
pub const GAME_NAME: &str = "duel";

/// The option that all of the game's commands share.
pub const EDITION: Parameter =
    choice(Edition::CHOICES, "Which rules to use (default 2024)").named("edition").or("2024");

choices! {
    pub enum Edition {
        Of2024 = "2024", "2024 rules", also ["2024 edition", "new edition"];
        Of2018 = "2018", "2018 rules", also ["2018 edition", "old edition"];
    }
}

impl Edition {
    /// "2024 rules".
    pub fn title(self) -> &'static str {
        Self::CHOICES[self as usize].title
    }

    pub fn heroic_strike_die(self) -> u8 {
        if self == Self::Of2024 { 3 } else { 6 }
    }
}

two_sides!(Good as good, Evil as evil);

impl<T> Sides<T> {
    pub fn with(mut self, side: Side, value: T) -> Self {
        self[side] = value;
        self
    }
}

impl Sides<f64> {
    pub fn add(&mut self, other: Self, weight: f64) {
        self.good += other.good * weight;
        self.evil += other.evil * weight;
    }

    /// Of two outcomes, one of which must happen.
    pub fn into_chances(self) -> Sides<Chance> {
        Sides::from_fn(|side| Chance::exact(self[side], self[side.enemy()]))
    }
}
