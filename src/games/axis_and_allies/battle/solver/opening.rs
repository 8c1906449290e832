//! Before the first round: AA fire or kamikazes, and a bombardment whose victims do not fire back.

use std::collections::BTreeMap;

use super::rules::{AaFire, Dice, Force, Hits, Kamikaze, Order, Side, Stack, Unit};
use super::{Endings, Engagement, Forces, Result, Roll, Rolls, Strike, Work};

/// One force that the attacker may start the first round with.
#[derive(Debug, Clone, PartialEq)]
pub struct Opening {
    pub attacker: Force,
    /// The chance of starting with that force against each of these.
    pub defenders: Forces,
    /// Dice that join the attacker's in the first round.
    pub bombardment: Dice,
}

pub fn openings(engagement: &Engagement, defenders: &Forces, work: &Work) -> Result<Vec<Opening>> {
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
    let joins_round_one = question.rules().bombardment_victims_fire_back();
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

/// A way to fight a wave out.
pub trait Method {
    /// `order` is the attacker's.
    fn fight(&mut self, opening: &Opening, order: &Order) -> Result<Endings<'_>>;
}

/// The chance of each force that `dice` may leave.
pub fn after_aa_fire(engagement: &Engagement, dice: u16, work: &Work) -> Result<Vec<(Force, f64)>> {
    let Engagement { question, forces, arms, .. } = engagement;
    let (attacker, hits_on) = (forces.attacker, arms.defender.aa_hits_on);
    if dice == 0 {
        return after_kamikazes(engagement, work);
    } else if question.rules().aa_fire == AaFire::EachPlaneApart {
        let victims = match question.low_luck {
            true => added_up(engagement.aa_targets(), hits_on),
            false => each_plane_apart(engagement.aa_targets(), hits_on, work),
        };
        let left = |(lost, chance)| (Force { units: attacker.units - lost, ..attacker }, chance);
        return Ok(victims.into_iter().map(left).collect());
    }
    let order = engagement.order(Side::Attacker);
    let roll = Rolls::new(work, question.low_luck).get(Dice::of(dice, hits_on))?;
    let left = |(hits, chance)| (order.after_aa_fire(attacker, hits as u16), chance);
    Ok(roll.iter().map(left).collect())
}

fn after_kamikazes(engagement: &Engagement, work: &Work) -> Result<Vec<(Force, f64)>> {
    let mut forces = Forces::from([(engagement.forces.attacker, 1.0)]);
    for Strike { kamikaze: Kamikaze { dice, target }, has_free_hit } in engagement.kamikazes() {
        let roll = Rolls::new(work, engagement.question.low_luck)
            .get(Dice::of(dice, Kamikaze::HITS_ON))?;
        for (force, weight) in std::mem::take(&mut forces) {
            for (hits, chance) in roll.iter() {
                let mut left = force;
                let is_deck = target == Unit::Carrier && force.carrier_hits > 0;
                let free_hits = if is_deck { &mut left.carrier_hits } else { &mut left.free_hits };
                *free_hits -= u16::from(has_free_hit && hits > 0);
                left.units[target] -= u16::from(hits > usize::from(has_free_hit));
                *forces.entry(left).or_default() += weight * chance;
            }
        }
    }
    Ok(forces.into_iter().collect())
}

/// The chance of each set of victims.
fn each_plane_apart(planes: Stack, hits_on: u8, work: &Work) -> Vec<(Stack, f64)> {
    let mut victims = vec![(Stack::default(), 1.0)];
    for (plane, count) in planes.iter() {
        let roll = Roll::of(Dice::of(count, hits_on), work);
        let more = victims.iter().flat_map(|&(lost, weight)| {
            roll.iter().map(move |(hits, chance)| (lost + plane * hits as u16, weight * chance))
        });
        victims = more.collect();
    }
    victims
}

/// The same in low luck. Each group of one kind that draws a sure hit loses a plane, and any
/// further hits fall at random among the planes left over from those groups.
fn added_up(planes: Stack, hits_on: u8) -> Vec<(Stack, f64)> {
    let group = 6 / u16::from(hits_on);
    let sure: Stack = planes.iter().map(|(plane, count)| (plane, count / group)).collect();
    let over: Stack = planes.iter().map(|(plane, count)| (plane, count % group)).collect();
    let roll = Roll::in_low_luck(Dice::of(over.total(), hits_on));
    let each = roll.iter().flat_map(|(hits, chance)| at_random(over, hits, chance));
    each.map(|(lost, chance)| (sure + lost, chance)).collect()
}

/// Shares `chance` out over the victims of `hits` that each fall on any plane not yet hit.
fn at_random(planes: Stack, hits: usize, chance: f64) -> Vec<(Stack, f64)> {
    (0..hits).fold(vec![(Stack::default(), chance)], |victims, _| {
        let more = victims.into_iter().flat_map(|(lost, weight)| {
            let unhurt = planes - lost;
            unhurt.iter().map(move |(plane, count)| {
                let share = f64::from(count) / f64::from(unhurt.total());
                (lost + plane * 1, weight * share)
            })
        });
        more.collect()
    })
}
