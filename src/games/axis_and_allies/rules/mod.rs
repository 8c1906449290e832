//! Units, editions, and the forces and orders of loss that are made of them.

mod army;
mod edition;
mod force;
mod losses;
mod order;
mod unit;

pub use army::{Army, Building, Purchase, Theatre, Wave};
pub use edition::{AaFire, Edition, Rules};
pub use force::{Dice, Force, Muster, SUPPORT, supported};
pub use losses::{Entry, Losses, Run, USUAL_ORDER, joined};
pub use order::{Hits, Order};
pub use unit::{Domain, Stack, Unit};
