//! [`roll`] finds who wins and what Might that costs, and [`strikes`] what the winner then does.
//! [`plan`] plays several turns as one game, and [`turn_at_a_time`] those that are too big for that.

mod fight;
mod plan;
mod play;
pub mod roll;
pub mod strikes;
mod turn_at_a_time;
pub mod turns;

pub use fight::{Fight, FirstTurn};
pub use play::{Played, play};
pub use turns::Turn;
