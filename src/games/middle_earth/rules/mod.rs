//! Profiles, the table of keywords, what they make of a model in a fight, and the roll to wound.

mod edition;
mod fighter;
mod group;
mod keywords;
mod profile;
mod sides;
mod stat;
mod wound_roll;

pub use edition::{EDITION, Edition};
pub use fighter::{Fighter, Situation, Stance, muster};
pub use group::{
    Group, Place, form_ranks, group_of_each_model, has_too_many_supports, is_shielding,
    model_count, present,
};
pub use keywords::{Effect, Effects, Roll, Rule, Usage};
pub use profile::{Faces, FightState, Item, Points, Profile};
pub use sides::{Side, Sides};
pub use stat::{HIGHEST_STAT, MOST_DICE, Role, STATS, Stat, StatRow};
pub use wound_roll::{Damage, Need, Rerolls, WoundRoll, Wounding};

/// The name that the game's saved lines are kept under.
pub const GAME_NAME: &str = "duel";
