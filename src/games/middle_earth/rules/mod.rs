//! Profiles, what each rule does to a model, and the roll to wound.

mod edition;
mod fighter;
mod profile;
mod sides;
mod wound_roll;

pub use edition::Edition;
pub use fighter::{Damage, Fighter};
pub use profile::{
    Group, HIGHEST_STAT, Item, MOST_DICE, MOST_MODELS, Profile, Roll, Rule, Stat,
    group_of_each_model,
};
pub use sides::{Side, Sides};
pub use wound_roll::{Need, Rerolls, Reserves, WoundRoll};
