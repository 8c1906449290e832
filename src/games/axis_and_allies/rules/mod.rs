//! Units, editions and technologies, and the forces and orders of loss that are made of them.

mod army;
mod dice;
mod edition;
mod force;
mod losses;
mod unit;

pub use crate::games::sides::{Side, Sides};
pub use army::{Army, Kamikaze, Part, Purchase, Theatre, Wave, either_side, gain_for};
pub use dice::{Dice, Die};
pub use edition::{
    AaFire, AirBattle, Bombing, Bombs, DamageLimit, Edition, Effect, Profile, Rules, Support,
    Technologies, Technology, Upgrade,
};
pub use force::{Arms, Force, ForceSummary, PLANES_A_CARRIER};
pub use losses::{Entry, Hits, Losses, Order, Run, cheapest_first, joined};
pub use unit::{Building, Domain, Stack, Unit, take, with_commas};
