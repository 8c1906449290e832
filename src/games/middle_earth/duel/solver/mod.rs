//! [`roll`] finds who wins and what Might that costs, and [`strikes`] what the winner then does.

pub mod roll;
pub mod strikes;
