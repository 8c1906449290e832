//! A raid, step by step: the air battle, the AA fire and the bombs.
//!
//! The attacker's planes are lost in one order, so a count of them says which are left.

use serde::Serialize;

use super::Setup;
use super::rules::{Bombs, Dice, Die, Sides, Unit};
use crate::dice::Distribution;

/// Last lost first.
const KEPT_LONGEST: [Unit; 3] = [Unit::Bomber, Unit::TacticalBomber, Unit::Fighter];

#[derive(Debug, Serialize)]
pub struct Odds {
    /// The mean.
    pub damage: f64,
    /// Of 0, 1, 2... damage.
    pub chances: Distribution,
    #[serde(flatten)]
    pub sides: Sides<PlanesLost>,
    /// The damage and the defender's planes, less the attacker's.
    pub ipc_swing: f64,
    /// The same if the interceptors stay on the ground. Only where there are some.
    pub ipc_swing_unopposed: Option<f64>,
    /// The same if they all go up. The other figures are for whichever serves the defender.
    pub ipc_swing_opposed: Option<f64>,
    #[serde(skip)]
    pub tally: Tally,
}

#[derive(Debug, Serialize)]
pub struct PlanesLost {
    ipc_lost: f64,
}

#[derive(Debug)]
pub struct Tally {
    /// As it was flown: with no air battle if the interceptors stayed on the ground.
    pub setup: Setup,
    /// Each side's planes that are lost in the air battle.
    pub shot_down: Sides<Distribution>,
    /// The planes that get through the AA to drop their bombs.
    pub over_the_target: Distribution,
    pub damage: Distribution,
    pub ipc_lost: Sides<f64>,
    pub attacker_loses_nothing: f64,
}

impl Odds {
    pub fn solve(raid: Setup) -> Self {
        let swing = |it: &Tally| it.damage.mean() + it.ipc_lost.defender - it.ipc_lost.attacker;
        let flown = tally(&raid);
        let grounded = raid.air_battle.map(|_| tally(&Setup { air_battle: None, ..raid }));
        let (opposed, unopposed) =
            (raid.air_battle.map(|_| swing(&flown)), grounded.as_ref().map(swing));
        let tally = grounded.filter(|_| unopposed < opposed).unwrap_or(flown);
        Self {
            damage: tally.damage.mean(),
            chances: tally.damage.clone(),
            sides: tally.ipc_lost.map(|ipc_lost| PlanesLost { ipc_lost }),
            ipc_swing: swing(&tally),
            ipc_swing_unopposed: unopposed,
            ipc_swing_opposed: opposed,
            tally,
        }
    }
}

fn tally(raid: &Setup) -> Tally {
    let (units, rules) = (raid.planes, raid.edition.rules());
    let planes: Vec<_> =
        KEPT_LONGEST.iter().flat_map(|kind| vec![*kind; units[*kind].into()]).collect();
    let raiders = usize::from(raid.raiders.total());
    let cost =
        |planes: &[Unit]| f64::from(planes.iter().map(|plane| rules.price(*plane)).sum::<u16>());
    let shot_down = air_battle(raid);

    let (mut over_the_target, mut lost) = (vec![0.0; raiders + 1], 0.0);
    let mut approaching = vec![0.0; raiders + 1];
    for (count, chance) in shot_down.attacker.chances().iter().enumerate() {
        lost += chance * cost(&planes[planes.len() - count..]);
        approaching[raiders.min(planes.len() - count)] += chance;
    }
    let aa_fire = |planes: usize| hits(raid, Dice::of(planes as u16, raid.aa_hits_on.unwrap_or(0)));
    for (count, chance) in approaching.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
        for (hit, each) in aa_fire(count).chances().iter().enumerate() {
            over_the_target[count - hit] += chance * each;
            lost += chance * each * cost(&planes[count - hit..count]);
        }
    }

    let interceptors = shot_down.defender.mean() * f64::from(rules.price(Unit::Fighter));
    Tally {
        setup: *raid,
        damage: damage(raid, &planes, &over_the_target),
        ipc_lost: Sides { attacker: lost, defender: interceptors },
        attacker_loses_nothing: shot_down.attacker.exactly(0) * aa_fire(raiders).exactly(0),
        over_the_target: Distribution::new(over_the_target),
        shot_down,
    }
}

fn hits(raid: &Setup, dice: Dice) -> Distribution {
    let roll = |(die, count): (Die, u16)| Distribution::binomial(count.into(), die.chance());
    let (sure, rolled) = if raid.low_luck { dice.in_low_luck() } else { (0, dice) };
    rolled.iter().map(roll).fold(Distribution::always(sure.into()), |sum, more| sum.plus(&more))
}

fn air_battle(raid: &Setup) -> Sides<Distribution> {
    let Some(battle) = raid.air_battle else {
        return Sides::from_fn(|_| Distribution::always(0));
    };
    let (planes, interceptors) = (raid.planes, raid.interceptors);
    let escorts = planes[Unit::Fighter];
    let attack =
        Dice::of(escorts, battle.escorts) + Dice::of(planes.total() - escorts, battle.bombers);
    let defender = hits(raid, attack).at_most(interceptors.into());
    let reply = |left: u16| hits(raid, Dice::of(left, battle.interceptors));
    let mut replies = reply(interceptors);
    if battle.attacker_fires_first {
        let mut chances = vec![0.0; usize::from(interceptors) + 1];
        for (lost, chance) in (0..).zip(defender.chances()) {
            add(&mut chances, &reply(interceptors - lost), *chance);
        }
        replies = Distribution::new(chances);
    }
    Sides { attacker: replies.at_most(planes.total().into()), defender }
}

/// The damage that one plane does if it gets through.
pub fn bomb(raid: &Setup, plane: Unit) -> Distribution {
    let faces = |chance: fn(u8) -> f64| {
        Distribution::new((0..=6).map(|face| if face == 0 { 0.0 } else { chance(face) }).collect())
    };
    let die = faces(|_| 1.0 / 6.0);
    let roll = match raid.bombs {
        _ if plane != Unit::Bomber => return die,
        Bombs::All(dice) => (0..dice).fold(Distribution::always(0), |sum, _| sum.plus(&die)),
        Bombs::BetterOfTwo => faces(|face| f64::from(2 * face - 1) / 36.0),
    };
    let most = raid.most_a_bomber.map_or(usize::MAX, |most| most as usize);
    roll.plus(&Distribution::always(raid.bonus.into())).at_most(most)
}

/// `over_the_target` is the chance that exactly the first 0, 1, 2... of `planes` drop their bombs.
fn damage(raid: &Setup, planes: &[Unit], over_the_target: &[f64]) -> Distribution {
    let room = raid.room.map_or(usize::MAX, usize::from);
    let (mut chances, mut so_far) = (vec![over_the_target[0]], Distribution::always(0));
    for (plane, weight) in planes.iter().zip(&over_the_target[1..]) {
        so_far = so_far.plus(&bomb(raid, *plane)).at_most(room);
        chances.resize(so_far.chances().len(), 0.0);
        add(&mut chances, &so_far, *weight);
    }
    Distribution::new(chances)
}

fn add(sums: &mut [f64], each: &Distribution, weight: f64) {
    sums.iter_mut().zip(each.chances()).for_each(|(sum, chance)| *sum += weight * chance);
}
