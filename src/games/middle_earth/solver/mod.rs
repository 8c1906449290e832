//! Targets, wound rolls, Fate and Might, played as well as can be by both sides. Strikes and shots
//! share it.
//!
//! [`assault`] says who can roll at whom, [`state`] what can follow each die, [`tree`] which choice
//! is best there, and [`strikes`] what that comes to. `docs/solvers.md` works through an example.

mod assault;
mod exchange;
mod state;
mod strikes;
mod tree;

pub use assault::{Assault, Blow, Die, Purpose, Striker, Target};
pub use exchange::{Exchange, Order};
pub use strikes::{End, Harm, Strikes, VALUE_OF_A_WOUND};
pub use tree::{Change, Play, Stop, Transition, Tree, Value, if_it_fits};

use super::rules;
