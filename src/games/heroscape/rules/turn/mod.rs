//! One side's turn, as a Markov chain in which a step is one attack. `survival` repeats that turn,
//! and `matchup` alternates two of them.
//!
//! - `acting`: the clauses that act in one kind of attack
//! - `way`: a card's attack, laid out as shots
//! - `pool` and `strike`: one roll of the dice
//! - `state`, `step` and `harm`: from one attack to the next
//! - `choices`: the player's choice of dice

mod acting;
mod choices;
mod harm;
mod pool;
mod state;
mod step;
mod strike;
mod way;

pub use acting::Acting;
pub use choices::Turn;
pub use pool::Pool;
pub use state::{Branch, State, Troop};
pub use step::between_rounds;
pub use strike::Situation;
pub use way::{Dice, Need, Volley, Way};
