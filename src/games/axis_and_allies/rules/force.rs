//! One side's units at one moment of a battle, and the dice that they roll.

use strum::{EnumCount, VariantArray};

use super::{
    Army, Bombs, Dice, Die, Domain, Edition, Effect, Rules, Side, Stack, Support, Theatre, Unit,
    Upgrade, Wave, take,
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Force {
    /// The units in the fight.
    pub units: Stack,
    /// One for each undamaged two-hit ship. They go before any unit.
    pub free_hits: u16,
    /// The free hits of carriers whose planes have nowhere else to land. A side may put these off.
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

/// A force's units, dice and cost, counted once for the rules of a round.
#[derive(Debug, Clone, Copy, Default)]
pub struct ForceSummary {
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

impl ForceSummary {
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

pub const PLANES_A_CARRIER: u16 = 2;

#[derive(Debug, Clone)]
pub struct Arms {
    pub rules: &'static Rules,
    pub side: Side,
    /// The dice of one unit of each kind: plain, and lifted.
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
    pub fn new(edition: Edition, theatre: Theatre, side: Side, army: &Army, wave: &Wave) -> Self {
        let rules = edition.rules();
        let at = |value: u8| [value, value + 1].map(|value| Dice::of(1, value));
        let may_leave =
            |unit: Unit| rules.troops_may_leave_a_landing || unit.domain() == Domain::Air;
        let mut arms = Self {
            rules,
            side,
            dice: std::array::from_fn(|unit| at(rules.value(Unit::VARIANTS[unit], side))),
            support: Vec::new(),
            aa_hits_on: 1,
            evades_aa: None,
            free_to_leave: (!wave.landed.is_empty())
                .then(|| (wave.units - wave.landed).only(may_leave)),
            land_based: (army.is_stranded && theatre == Theatre::Sea).then_some(army.scrambled),
        };
        if side == Side::Attacker {
            arms.support = vec![Support::Artillery, Support::CombinedArms];
        }
        for &Upgrade { technology, effect, .. } in rules.upgrades_from(&army.technologies) {
            let unit = technology.unit();
            let (dice, value) = (&mut arms.dice[unit as usize], rules.value(unit, side));
            match (effect, side) {
                (Effect::AttacksAt(value), Side::Attacker)
                | (Effect::DefendsAt(value), Side::Defender) => *dice = at(value),
                (Effect::Rolls(Bombs::All(all)), Side::Attacker) => dice[0] = Dice::of(all, value),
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

    /// The dice of one `unit`, before any support.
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
        for rule in &self.support {
            let mut spare: u16 = rule.givers().iter().map(|giver| force.units[*giver]).sum();
            for &taker in rule.takers() {
                lifted[taker] += take(&mut spare, force.units[taker] - lifted[taker]);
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
        let mut planes = force.units.only(Unit::is_light_plane) - scrambled;
        let mut room = PLANES_A_CARRIER * carriers;
        for plane in [Unit::TacticalBomber, Unit::Fighter] {
            planes[plane] -= take(&mut room, planes[plane]);
        }
        planes
    }

    pub fn summary(&self, force: Force) -> ForceSummary {
        let mut summary = ForceSummary {
            force,
            committed: self.committed(&force).total(),
            withdrawn: force.withdrawn.total(),
            cost: force.submerged * self.rules.price(Unit::Submarine),
            ..ForceSummary::default()
        };
        summary.submarines.dice = self.dice(Unit::Submarine) * force.sinking;
        let lifted = self.lifted(&force);
        for (unit, count) in force.units.iter() {
            let group = match unit {
                Unit::Submarine => &mut summary.submarines,
                _ if unit.domain() == Domain::Air => &mut summary.planes,
                _ => &mut summary.surface,
            };
            let [plain, higher] = self.dice[unit as usize];
            group.units += count;
            group.dice = group.dice + plain * (count - lifted[unit]) + higher * lifted[unit];
            summary.cost += count * self.rules.price(unit);
            summary.land_units += if unit.domain() == Domain::Land { count } else { 0 };
        }
        if summary.withdrawn > 0 || self.land_based.is_some() {
            summary.cost = self.rules.cost(&(force.survivors() - self.stranded(&force)));
        }
        summary
    }
}
