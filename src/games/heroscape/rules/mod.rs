//! Cards, their powers, and the attacks that they make and take.

mod attack;
mod built_in;
mod card;
mod clause;
mod describe;
pub mod effect;
mod powers;
mod traits;

pub use attack::{Assault, Attack, MOST_ATTACKS, Source, assaults, made, written};
pub use built_in::{built_in_names, is_harmless, namesakes};
pub use card::{
    Card, Figure, LeftOut, MOST_DICE, MOST_FIGURES, MOST_LIFE, Meaning, Named, Printed, Stat, Unit,
};
pub use clause::{Approach, AttackContext, Class, Clause, Occasion, Reach, UnmetCondition};
pub use describe::{describe, recipients, why_not};
pub use powers::{Holder, Number, POWERS, Power, Rule};
pub use traits::{Trait, Traits};
