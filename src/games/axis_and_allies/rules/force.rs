//! What one side has at one moment of a battle, and the dice that this gives it.

use std::hash::{Hash, Hasher};
use std::iter::Sum;
use std::ops::Add;

use super::edition::Rules;
use super::unit::{Domain, Stack, Unit};
use crate::games::sides::Side;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Force {
    /// The units in the fight.
    pub units: Stack,
    /// One for each undamaged two-hit ship. They go before any unit, so whose they are never matters.
    pub free_hits: u16,
    /// Submarines that have left the fight, and so survive it.
    pub submerged: u16,
}

impl Force {
    /// How many hits would leave nothing in the fight.
    pub fn hit_points(&self) -> usize {
        usize::from(self.units.total() + self.free_hits)
    }

    pub fn submerging(mut self) -> Self {
        self.submerged += std::mem::take(&mut self.units[Unit::Submarine]);
        self
    }

    pub fn surfacing(mut self) -> Self {
        self.units[Unit::Submarine] += std::mem::take(&mut self.submerged);
        self
    }

    /// With everything that is in the fight destroyed.
    pub fn wiped_out(self) -> Self {
        Self { submerged: self.submerged, ..Self::default() }
    }

    pub fn survivors(self) -> Stack {
        self.surfacing().units
    }
}

/// How many dice hit on each value, from 1 to 4.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Dice([u16; 4]);

impl Dice {
    pub const NONE: Self = Self([0; 4]);

    /// `count` dice that hit on `value` or less. A value of 0 rolls none.
    pub fn of(count: u16, value: u8) -> Self {
        Self([1, 2, 3, 4].map(|each| if each == value { count } else { 0 }))
    }

    /// Each value that is rolled for, with its number of dice.
    pub fn iter(self) -> impl Iterator<Item = (u8, u16)> {
        (1..).zip(self.0).filter(|(_, count)| *count > 0)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn count(self) -> u16 {
        self.0.iter().sum()
    }

    /// The values added up: six times the hits to expect.
    pub fn power(self) -> u16 {
        self.iter().map(|(value, count)| u16::from(value) * count).sum()
    }

    /// These dice less `others`, if they hold them all.
    pub fn without(self, others: Self) -> Option<Self> {
        let left = |index: usize| self.0[index].checked_sub(others.0[index]);
        Some(Self([left(0)?, left(1)?, left(2)?, left(3)?]))
    }
}

/// As one word, since the sweep at sea looks dice up several times in every state.
impl Hash for Dice {
    fn hash<State: Hasher>(&self, state: &mut State) {
        state.write_u64(self.0.iter().fold(0, |word, count| word << 16 | u64::from(*count)));
    }
}

impl Add for Dice {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

impl Sum for Dice {
    fn sum<Each: Iterator<Item = Self>>(dice: Each) -> Self {
        dice.fold(Self::NONE, Add::add)
    }
}

/// The units of a force that shoot, and are shot at, under the same rules.
#[derive(Debug, Clone, Copy, Default)]
pub struct Group {
    pub units: u16,
    pub dice: Dice,
}

/// All that the rules of a round ask about a force, counted once.
#[derive(Debug, Clone, Copy, Default)]
pub struct Muster {
    pub force: Force,
    pub submarines: Group,
    pub planes: Group,
    /// Surface ships and land units.
    pub surface: Group,
    pub land_units: u16,
    /// Of all that survive, in IPC.
    pub cost: u16,
}

/// On attack, each of `givers` lifts one of `takers` by 1.
pub struct Support {
    pub givers: &'static [Unit],
    pub takers: &'static [Unit],
}

pub const SUPPORT: [Support; 2] = [
    Support { givers: &[Unit::Artillery], takers: &[Unit::Infantry, Unit::Mech] },
    Support { givers: &[Unit::Fighter, Unit::Tank], takers: &[Unit::TacticalBomber] },
];

/// Those of `units` that are lifted by another.
pub fn supported(units: &Stack, side: Side) -> Stack {
    let mut lifted = Stack::default();
    for Support { givers, takers } in SUPPORT.iter().filter(|_| side == Side::Attacker) {
        let mut spare: u16 = givers.iter().map(|giver| units[*giver]).sum();
        for taker in *takers {
            lifted[*taker] = units[*taker].min(spare);
            spare -= lifted[*taker];
        }
    }
    lifted
}

impl Muster {
    pub fn new(force: Force, rules: &Rules, side: Side) -> Self {
        let cost = force.submerged * rules.price(Unit::Submarine);
        let mut muster = Self { force, cost, ..Self::default() };
        let lifted = supported(&force.units, side);
        for (unit, count) in force.units.iter() {
            let group = match unit {
                Unit::Submarine => &mut muster.submarines,
                _ if unit.domain() == Domain::Air => &mut muster.planes,
                _ => &mut muster.surface,
            };
            let value = rules.value(unit, side);
            group.units += count;
            group.dice = group.dice
                + Dice::of(count - lifted[unit], value)
                + Dice::of(lifted[unit], value + 1);
            muster.cost += count * rules.price(unit);
            muster.land_units += if unit.domain() == Domain::Land { count } else { 0 };
        }
        muster
    }

    pub fn dice(&self) -> Dice {
        self.submarines.dice + self.planes.dice + self.surface.dice
    }

    pub fn in_the_fight(&self) -> u16 {
        self.submarines.units + self.planes.units + self.surface.units
    }

    pub fn survivors(&self) -> u16 {
        self.in_the_fight() + self.force.submerged
    }

    pub fn has_destroyer(&self) -> bool {
        self.force.units[Unit::Destroyer] > 0
    }
}
