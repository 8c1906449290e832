//! What happens before the first round: AA fire, and a bombardment whose victims do not fire back.

use std::collections::BTreeMap;

use super::roll::{Roll, Rolls};
use super::work::Work;
use crate::budget::Overrun;
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::rules::{AaFire, Dice, Domain, Force, Hits, Order, Wave};
use crate::games::sides::Side;

/// The chance of each force that a side may have.
pub type Forces = BTreeMap<Force, f64>;

/// One force that the attacker may start the first round with.
#[derive(Debug, Clone, PartialEq)]
pub struct Opening {
    pub attacker: Force,
    /// The chance of starting with that force against each of these.
    pub defenders: Forces,
    /// Dice that join the attacker's in the first round.
    pub bombardment: Dice,
}

pub fn openings(
    question: &Question,
    wave: &Wave,
    defenders: &Forces,
    rolls: &mut Rolls,
    work: &Work,
) -> Result<Vec<Opening>, Overrun> {
    let attacker = question.force(wave);
    let mut by_aa_dice = BTreeMap::<u16, Vec<_>>::new();
    for (defender, chance) in defenders {
        by_aa_dice
            .entry(question.aa_dice(&attacker, defender))
            .or_default()
            .push((defender, chance));
    }
    let mut held = work.holding_nothing();
    let mut by_attacker = BTreeMap::<Force, Forces>::new();
    for (dice, defenders) in by_aa_dice {
        for (left, chance) in after_aa_fire(question, wave, dice, rolls, work)? {
            held.grow::<(Force, f64)>(2 * defenders.len())?;
            let both = defenders.iter().map(|(defender, weight)| (**defender, *weight * chance));
            by_attacker.entry(left).or_default().extend(both.filter(|both| !work.drops(both.1)));
        }
    }

    let bombardment = question.bombardment(wave);
    let joins_round_one = question.rules().bombardment.is_some_and(|rule| rule.victims_fire_back);
    let order = question.first_order(Side::Defender);
    let possible = by_attacker.into_iter().filter(|(_, defenders)| !defenders.is_empty());
    let openings = possible.map(|(attacker, defenders)| {
        if joins_round_one || bombardment.is_empty() || attacker.units.is_empty() {
            return Ok(Opening { attacker, defenders, bombardment });
        }
        work.poll()?;
        let defenders = bombarded(&defenders, &order, bombardment, rolls)?;
        Ok(Opening { attacker, defenders, bombardment: Dice::NONE })
    });
    openings.collect()
}

/// The chance of each force that `dice` may leave of `wave`.
pub fn after_aa_fire(
    question: &Question,
    wave: &Wave,
    dice: u16,
    rolls: &mut Rolls,
    work: &Work,
) -> Result<Vec<(Force, f64)>, Overrun> {
    let attacker = question.force(wave);
    if dice == 0 {
        return Ok(vec![(attacker, 1.0)]);
    } else if question.rules().aa_fire == AaFire::EachPlaneApart {
        return Ok(each_plane_apart(attacker, work));
    }
    let order = question.order(Side::Attacker, wave);
    let roll = rolls.get(Dice::of(dice, 1))?;
    Ok(roll
        .iter()
        .map(|(hits, chance)| (order.after_aa_fire(attacker, hits as u16), chance))
        .collect())
}

fn bombarded(
    defenders: &Forces,
    order: &Order,
    dice: Dice,
    rolls: &mut Rolls,
) -> Result<Forces, Overrun> {
    let mut left = Forces::new();
    for (hits, chance) in rolls.get(dice)?.iter() {
        for (defender, weight) in defenders {
            let after = order.after(*defender, Hits::on_anything(hits as u16));
            *left.entry(after).or_default() += weight * chance;
        }
    }
    Ok(left)
}

/// These dice are never added up, even in low luck.
fn each_plane_apart(attacker: Force, work: &Work) -> Vec<(Force, f64)> {
    let mut forces = vec![(attacker, 1.0)];
    for (plane, count) in attacker.units.only(|unit| unit.domain() == Domain::Air).iter() {
        let roll = Roll::of(Dice::of(count, 1), work);
        let thinned = forces.iter().flat_map(|&(force, weight)| {
            roll.iter().map(move |(hits, chance)| {
                let mut left = force;
                left.units[plane] -= hits as u16;
                (left, weight * chance)
            })
        });
        forces = thinned.collect();
    }
    forces
}
