//! Targets, wound rolls, Fate and Might, played as well as can be by both sides. Strikes and shots
//! share it.
//!
//! [`assault`] says who can roll at whom, [`moment`] and [`choosing`] what can follow each die,
//! [`tree`] which choice is best there, and [`harm`] what that comes to. `docs/duel-solver.md` works
//! through an example.

mod assault;
mod choosing;
mod exchange;
mod harm;
mod lists;
mod moment;
mod strikes;
mod tree;
mod worth;

pub use assault::{Assault, Blow, Die, Purpose, Striker, Target};
pub use exchange::{Exchange, Order};
pub use harm::{Harm, VALUE_OF_A_WOUND};
pub use strikes::{End, Strikes};
pub use tree::{Change, Play, Stop, Tree, Way, if_it_fits};
pub use worth::Worth;
