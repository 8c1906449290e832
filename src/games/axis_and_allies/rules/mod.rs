//! Units, editions, and the forces and orders of loss that are made of them.

mod army;
mod edition;
mod force;
mod order;
mod unit;

pub use army::{Army, Building, Theatre, Wave};
pub use edition::{AaFire, Edition, Rules};
pub use force::{Dice, Force, Muster, supported};
pub use order::{Hits, Order};
pub use unit::{Domain, Stack, Unit};
