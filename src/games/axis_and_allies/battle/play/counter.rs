//! The counter-attack, fought against every force that may have won, all at once.

use super::casualties::Play;
use crate::budget::{Budget, Overrun};
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::battle::solver::{Precision, Tally};
use crate::games::sides::Side;

/// `battle` has its orders of loss as they were typed.
pub fn with_counter(
    battle: &Question,
    mut tally: Tally,
    precision: Precision,
    budget: &Budget,
) -> Result<Tally, Overrun> {
    let won: f64 = tally.occupiers.values().sum();
    let Some(mut counter) = battle.counter_attack().filter(|_| won > 0.0) else { return Ok(tally) };
    counter.occupiers =
        tally.occupiers.iter().map(|(force, chance)| (*force, chance / won)).collect();
    let cost = |units| f64::from(battle.rules().cost(&units));
    let there: f64 =
        counter.occupiers.iter().map(|(force, chance)| chance * cost(force.units)).sum();
    let absent = cost(counter.fighting_units(Side::Defender)) - there;

    let mut fought = Play::new(&counter, precision, budget)?.tally;
    fought.ipc_lost.defender = (fought.ipc_lost.defender - absent).max(0.0);
    tally.steps += fought.steps;
    tally.counter = Some(Box::new(fought));
    Ok(tally)
}
