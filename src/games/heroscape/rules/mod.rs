//! Cards, their powers, and the attacks that they make and take.

mod built_in;
mod card;
mod combat;
mod figure;
mod powers;

pub use built_in::built_in_names;
pub use card::{Card, Entry, Kind, LeftOut, MOST_DICE, MOST_LIFE, Printed, Rarity, Stat};
pub use combat::{Strike, Unit, Volley, acting};
pub use figure::{Attack, Class, Figure, MOST_ATTACKS, Named, Reach, made, volleys, written};
pub use powers::{
    AttackKind, EXTRA_ATTACK, EXTRA_DEFENSE, EXTRA_LIFE, EXTRA_SHIELDS, EXTRA_SKULLS, NAMED_RULES,
    Power, Rule, Step, Strength, dice_rolled, total,
};
