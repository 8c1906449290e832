//! One side's turn, as a Markov chain in which a step is one attack.
//!
//! `survival` repeats that turn, and `matchup` alternates two of them.

mod acting;
mod attack_option;
mod harm;
mod state;
mod strike;
mod turn;

pub use acting::{Acting, Pool};
pub use attack_option::{AttackOption, Dice, Need, Shot, Volley};
pub use state::{Branch, State, UnitState};
pub use strike::Situation;
pub use turn::Turn;
