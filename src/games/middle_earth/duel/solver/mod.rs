//! [`roll`] finds who wins and what Might that costs, [`strikes`] what the winner then does, and
//! [`turns`] what comes of fighting on.

mod fight;
pub mod roll;
pub mod strikes;
mod toll;
pub mod turns;

pub use fight::Fight;
