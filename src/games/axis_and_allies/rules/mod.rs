//! Units, editions and technologies, and the forces and orders of loss that are made of them.

mod arms;
mod army;
mod bombing;
mod dice;
mod edition;
mod force;
mod losses;
mod order;
mod technology;
mod unit;

pub use arms::{Arms, PLANES_A_CARRIER};
pub use army::{Army, Building, Kamikaze, Part, Purchase, Theatre, Wave};
pub use bombing::{AirBattle, Bombing, DamageLimit};
pub use dice::{Dice, Die};
pub use edition::{AaFire, Edition, Rules};
pub use force::{Force, Muster};
pub use losses::{CHEAPEST_FIRST, Entry, Losses, Run, joined};
pub use order::{Hits, Order};
pub use technology::{Bombs, Effect, Technology};
pub use unit::{Domain, Stack, Unit};
