//! Makes the choices that a question leaves open: what to buy, what to lose and when to leave.

mod advice;
mod casualties;
mod changes;
mod counter;
mod orders;
mod purchase;

pub use advice::{Advice, RetreatRule};
pub use casualties::Play;
pub use counter::with_counter;
pub use purchase::with_best_purchase;
