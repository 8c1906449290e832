//! What one side's units can do in one wave: the edition's table, with that side's technologies.

use strum::EnumCount;

use super::army::{Army, Theatre, Wave};
use super::dice::{Dice, Die};
use super::edition::Rules;
use super::force::{Force, Muster};
use super::technology::{Bombs, Effect, Support};
use super::unit::{Domain, Stack, Unit};
use crate::games::sides::Side;

pub const PLANES_A_CARRIER: u16 = 2;

#[derive(Debug, Clone)]
pub struct Arms {
    pub rules: &'static Rules,
    pub side: Side,
    /// What one unit of each kind rolls, and what it rolls when it is lifted.
    dice: [[Dice; 2]; Unit::COUNT],
    pub support: Vec<Support>,
    pub aa_hits_on: u8,
    pub evades_aa: Option<Unit>,
    /// For a landing: the units that may retreat.
    free_to_leave: Option<Stack>,
    /// For a side whose planes can land only on its carriers: those that go back to a base instead.
    land_based: Option<Stack>,
}

impl Arms {
    pub fn new(
        rules: &'static Rules,
        theatre: Theatre,
        side: Side,
        army: &Army,
        wave: &Wave,
    ) -> Self {
        let is_attacker = side == Side::Attacker;
        let at = |value: u8| [value, value + 1].map(|value| Dice::of(1, value));
        let overland = (wave.units - wave.landed)
            .only(|unit| rules.troops_may_leave_a_landing || unit.domain() == Domain::Air);
        let mut arms = Self {
            rules,
            side,
            dice: Default::default(),
            support: Vec::new(),
            aa_hits_on: 1,
            evades_aa: None,
            free_to_leave: (!wave.landed.is_empty()).then_some(overland),
            land_based: (army.is_stranded && theatre == Theatre::Sea).then_some(army.scrambled),
        };
        for unit in Unit::all() {
            arms.dice[unit as usize] = at(rules.value(unit, side));
        }
        if is_attacker {
            arms.support = vec![Support::ARTILLERY, Support::COMBINED_ARMS];
        }
        for (unit, effect) in rules.effects(&army.technologies) {
            let (dice, value) = (&mut arms.dice[unit as usize], rules.value(unit, side));
            match (effect, side) {
                (Effect::AttacksAt(value), Side::Attacker)
                | (Effect::DefendsAt(value), Side::Defender) => *dice = at(value),
                (Effect::Rolls(Bombs::All(count)), Side::Attacker) => {
                    dice[0] = Dice::of(count, value);
                }
                (Effect::Rolls(Bombs::BetterOfTwo), Side::Attacker) => {
                    dice[0] = Dice::one(Die::BetterOfTwo(value));
                }
                (Effect::Supports(support), Side::Attacker) => arms.support.push(support),
                (Effect::EvadesAa, Side::Attacker) => arms.evades_aa = Some(unit),
                (Effect::AaHitsOn(value), Side::Defender) => arms.aa_hits_on = value,
                _ => {}
            }
        }
        arms
    }

    /// What one `unit` rolls, before any support.
    pub fn dice(&self, unit: Unit) -> Dice {
        self.dice[unit as usize][0]
    }

    /// The units in the fight that cannot retreat. Within a kind, they are lost first.
    fn committed(&self, force: &Force) -> Stack {
        self.free_to_leave.map_or_else(Stack::default, |free| force.units + force.withdrawn - free)
    }

    /// With every unit that may retreat out of the fight, if this is a landing.
    pub fn withdrawing(&self, force: Force) -> Force {
        match self.committed(&force) {
            units if units.is_empty() => force,
            units => Force { units, withdrawn: force.withdrawn + (force.units - units), ..force },
        }
    }

    /// The units that attack at one more: those with support, and marines that have landed.
    pub fn lifted(&self, force: &Force) -> Stack {
        let mut lifted = Stack::default();
        lifted[Unit::Marine] = self.committed(force)[Unit::Marine];
        for Support { givers, takers } in &self.support {
            let mut spare: u16 = givers.iter().map(|giver| force.units[*giver]).sum();
            for &taker in *takers {
                let more = (force.units[taker] - lifted[taker]).min(spare);
                lifted[taker] += more;
                spare -= more;
            }
        }
        lifted
    }

    /// The planes that would be lost for want of a carrier, cheapest first.
    pub fn stranded(&self, force: &Force) -> Stack {
        let Some(scrambled) = self.land_based else { return Stack::default() };
        let carriers = match self.rules.hits(Unit::Carrier) {
            1 => force.units[Unit::Carrier],
            _ => force.carrier_hits,
        };
        let (mut planes, mut room) =
            (force.units.only(Unit::is_light_plane) - scrambled, PLANES_A_CARRIER * carriers);
        for plane in [Unit::TacticalBomber, Unit::Fighter] {
            let landing = planes[plane].min(room);
            planes[plane] -= landing;
            room -= landing;
        }
        planes
    }

    pub fn muster(&self, force: Force) -> Muster {
        let mut muster = Muster {
            force,
            committed: self.committed(&force).total(),
            withdrawn: force.withdrawn.total(),
            cost: force.submerged * self.rules.price(Unit::Submarine),
            ..Muster::default()
        };
        muster.submarines.dice = self.dice(Unit::Submarine) * force.sinking;
        let lifted = self.lifted(&force);
        for (unit, count) in force.units.iter() {
            let group = match unit {
                Unit::Submarine => &mut muster.submarines,
                _ if unit.domain() == Domain::Air => &mut muster.planes,
                _ => &mut muster.surface,
            };
            let [plain, higher] = self.dice[unit as usize];
            group.units += count;
            group.dice = group.dice + plain * (count - lifted[unit]) + higher * lifted[unit];
            muster.cost += count * self.rules.price(unit);
            muster.land_units += if unit.domain() == Domain::Land { count } else { 0 };
        }
        if muster.withdrawn > 0 || self.land_based.is_some() {
            muster.cost = self.rules.cost(&(force.survivors() - self.stranded(&force)));
        }
        muster
    }
}
