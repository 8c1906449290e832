//! Wound rolls, Fate and Might, played as well as can be by both sides. Strikes and shots share it.
//!
//! [`assault`] says who rolls at whom, [`moment`] what can follow each die, [`tree`] which choice
//! is best there, and [`harm`] what that comes to. `docs/duel-solver.md` works through an example.

mod assault;
mod harm;
mod moment;
mod tree;

pub use assault::{Assault, Blow, Die, Purpose, Striker, Target};
pub use harm::Harm;
pub use tree::Tree;
