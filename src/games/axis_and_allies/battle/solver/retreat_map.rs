//! Where the attacker stays and where it leaves, under the best retreat.

use super::combat::Facing;
use super::stakes::SAME_PROFIT;
use crate::games::sides::Sides;

/// A choice that comes up more rarely than this is left off the map. Trimming may have swayed it.
const RAREST: f64 = 1e-10;

/// The attacker's choice after a round, with each side's place in a list of musters.
#[derive(Debug, Clone, Copy)]
pub struct Decision {
    pub places: Sides<u32>,
    /// Of coming to it.
    pub chance: f64,
    /// The profit of staying, less that of leaving.
    pub gain: f64,
}

/// The decisions added up by each side's number of units.
#[derive(Debug, Clone, Default)]
pub struct RetreatMap {
    /// A row for each number of attackers, which may stop short.
    rows: Vec<Vec<Square>>,
    /// As in a [`Square`], over every decision where the attacker has no land unit.
    pub gain_with_no_land_unit: f64,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Square {
    pub stays: f64,
    pub leaves: f64,
    /// The sum of each decision's gain times its chance.
    pub gain: f64,
}

/// The attacker leaves only if that is really better.
#[inline]
pub fn leaves(gain: f64) -> bool {
    gain < -SAME_PROFIT
}

impl RetreatMap {
    pub fn add(&mut self, facing: Facing, Decision { chance, gain, .. }: Decision) {
        if chance < RAREST {
            return;
        }
        let square = self.square(Sides::from_fn(|side| facing[side].in_the_fight()));
        *(if leaves(gain) { &mut square.leaves } else { &mut square.stays }) += chance;
        square.gain += chance * gain;
        if facing.attacker.land_units == 0 {
            self.gain_with_no_land_unit += chance * gain;
        }
    }

    /// Adds the decisions of a battle that is fought with the chance `weight`.
    pub fn merge(&mut self, other: &Self, weight: f64) {
        for (units, Square { stays, leaves, gain }) in other.squares() {
            if weight * (stays + leaves) >= RAREST {
                let square = self.square(units);
                square.stays += weight * stays;
                square.leaves += weight * leaves;
                square.gain += weight * gain;
            }
        }
        self.gain_with_no_land_unit += weight * other.gain_with_no_land_unit;
    }

    fn square(&mut self, units: Sides<u16>) -> &mut Square {
        let units = Sides::from_fn(|side| usize::from(units[side]));
        if self.rows.len() <= units.attacker {
            self.rows.resize(units.attacker + 1, Vec::new());
        }
        let row = &mut self.rows[units.attacker];
        if row.len() <= units.defender {
            row.resize(units.defender + 1, Square::default());
        }
        &mut row[units.defender]
    }

    /// Each square that the battle comes to, with each side's units there.
    pub fn squares(&self) -> impl Iterator<Item = (Sides<u16>, Square)> {
        let all = (0..).zip(&self.rows).flat_map(|(attacker, row)| {
            (0..).zip(row).map(move |(defender, square)| (Sides { attacker, defender }, *square))
        });
        all.filter(|(_, square)| square.stays + square.leaves > 0.0)
    }
}
