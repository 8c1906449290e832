//! What happens before the first round: AA fire or kamikazes, and a bombardment whose victims do not fire back.

use std::collections::BTreeMap;

use super::aa_fire::after_aa_fire;
use super::roll::{Roll, Rolls};
use super::work::Work;
use crate::budget::Overrun;
use crate::games::axis_and_allies::battle::engagement::Engagement;
use crate::games::axis_and_allies::battle::question::Forces;
use crate::games::axis_and_allies::rules::{Dice, Force, Hits, Order};
use crate::games::sides::Side;

/// One force that the attacker may start the first round with.
#[derive(Debug, Clone, PartialEq)]
pub struct Opening {
    pub attacker: Force,
    /// The chance of starting with that force against each of these.
    pub defenders: Forces,
    /// Dice that join the attacker's in the first round.
    pub bombardment: Dice,
}

pub fn openings<'a>(
    engagement: &Engagement,
    defenders: &Forces,
    work: &'a Work<'a>,
) -> Result<Vec<Opening>, Overrun> {
    let mut by_aa_dice = BTreeMap::<u16, Vec<_>>::new();
    for (defender, chance) in defenders {
        by_aa_dice.entry(engagement.aa_dice(defender)).or_default().push((*defender, chance));
    }
    let mut held = work.holding_nothing();
    let mut by_attacker = BTreeMap::<Force, Forces>::new();
    for (dice, defenders) in by_aa_dice {
        for (left, chance) in after_aa_fire(engagement, dice, work)? {
            held.grow::<(Force, f64)>(2 * defenders.len())?;
            for &(defender, weight) in defenders.iter().filter(|(_, it)| !work.drops(*it * chance))
            {
                *by_attacker.entry(left).or_default().entry(defender).or_default() +=
                    weight * chance;
            }
        }
    }

    let (question, bombardment) = (engagement.question, engagement.bombardment());
    let joins_round_one = question.rules().bombardment.is_some_and(|rule| rule.victims_fire_back);
    let openings = by_attacker.into_iter().map(|(attacker, defenders)| {
        if joins_round_one || bombardment.is_empty() || attacker.units.is_empty() {
            return Ok(Opening { attacker, defenders, bombardment });
        }
        work.poll()?;
        let roll = Rolls::new(work, question.low_luck).get(bombardment)?;
        let defenders = bombarded(&defenders, &engagement.order(Side::Defender), &roll);
        Ok(Opening { attacker, defenders, bombardment: Dice::NONE })
    });
    openings.collect()
}

fn bombarded(defenders: &Forces, order: &Order, roll: &Roll) -> Forces {
    let mut left = Forces::new();
    for (hits, chance) in roll.iter() {
        for (defender, weight) in defenders {
            let after = order.after(*defender, Hits::on_anything(hits as u16));
            *left.entry(after).or_default() += weight * chance;
        }
    }
    left
}
