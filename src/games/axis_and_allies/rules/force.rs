//! What one side has at one moment of a battle.

use super::dice::Dice;
use super::unit::{Stack, Unit};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Force {
    /// The units in the fight.
    pub units: Stack,
    /// One for each undamaged two-hit ship. They go before any unit.
    pub free_hits: u16,
    /// Those of carriers whose planes have nowhere else to land. A side may put these off.
    pub carrier_hits: u16,
    /// Submarines that were hit in the first strike, and have yet to fire.
    pub sinking: u16,
    /// Submarines that have left the fight, and so survive it.
    pub submerged: u16,
    /// Units that have retreated from a landing that goes on without them.
    pub withdrawn: Stack,
}

impl Force {
    pub fn of(units: Stack) -> Self {
        Self { units, ..Self::default() }
    }

    /// How many hits would leave nothing in the fight.
    pub fn hit_points(&self) -> usize {
        usize::from(self.units.total() + self.free_hits + self.carrier_hits)
    }

    /// With the submarines that it has lost since it was `before` still to fire.
    pub fn sinking_since(self, before: &Self) -> Self {
        let lost = before.units[Unit::Submarine] - self.units[Unit::Submarine];
        Self { sinking: before.sinking + lost, ..self }
    }

    pub fn having_fired(self) -> Self {
        Self { sinking: 0, ..self }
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
        Self { units: Stack::default(), free_hits: 0, carrier_hits: 0, ..self }
    }

    pub fn survivors(self) -> Stack {
        self.surfacing().units + self.withdrawn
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
    /// The units in the fight that cannot retreat.
    pub committed: u16,
    /// How many of the force's units have withdrawn.
    pub withdrawn: u16,
    /// Of all that the side would keep if the battle ended here, in IPC.
    pub cost: u16,
}

impl Muster {
    pub fn dice(&self) -> Dice {
        self.submarines.dice + self.planes.dice + self.surface.dice
    }

    pub fn in_the_fight(&self) -> u16 {
        self.submarines.units + self.planes.units + self.surface.units
    }

    pub fn survivors(&self) -> u16 {
        self.in_the_fight() + self.force.submerged + self.withdrawn
    }

    pub fn has_destroyer(&self) -> bool {
        self.force.units[Unit::Destroyer] > 0
    }
}
