//! The duel roll: modifiers, re-rolls, Might and the tie-break.
//!
//! Each file answers one question, and builds on those before it. `docs/solvers.md` works
//! through an example.
//!
//! 1. [`hand`]: which dice does a side roll?
//! 2. [`tie_break`]: who wins if the best dice are equal?
//! 3. [`position`]: how high can a side reach, and what can it still re-roll?
//! 4. [`contest`]: given both positions, who re-rolls, and who wins?
//! 5. [`might`]: which model pays for that, and how much?
//! 6. [`duel_roll`] puts those together, and asks them about dice that are down.
//!
//! All of those play for this duel alone. [`bidding`] takes their place when later turns count too.

mod bidding;
mod contest;
mod duel_roll;
mod hand;
mod might;
mod position;
mod tie_break;

pub use bidding::{Bidding, Ending};
pub use duel_roll::{Advice, Counsel, DuelRoll, FirstRoll, Outcome, Reroll};
pub use hand::Hand;
pub use might::{Payment, Victories};

use super::rules;
