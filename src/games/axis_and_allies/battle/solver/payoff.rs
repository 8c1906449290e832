//! The worth of each ending to the attacker, and a map of where retreating pays.

use std::ops::{Add, AddAssign, Mul};

use super::rules::{Side, Sides};
use super::{Combat, Engagement, Facing, Objective};

/// Chances that differ by less than this are equal.
const SAME_CHANCE: f64 = 1e-12;
/// The same for profits, which are larger and lose more to rounding.
const SAME_PROFIT: f64 = 1e-10;
/// A choice that comes up more rarely than this is left off the map. Trimming may have swayed it.
const RAREST: f64 = 1e-10;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Value {
    /// Of reaching the aim. It is 0 if the aim is profit.
    pub chance: f64,
    /// In IPC, less the cost of the defender's whole army, which no choice can change.
    pub profit: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Payoff {
    /// `None` if the aim is profit.
    objective: Option<Objective>,
    territory: f64,
    cost_of_wave: f64,
    /// Of the reinforcements that have yet to arrive.
    cost_to_come: f64,
}

impl Payoff {
    pub fn new(Engagement { question, forces, .. }: &Engagement) -> Self {
        let to_come = question.fighting_units(Side::Defender) - forces.defender.units;
        Self {
            objective: (!question.seeks_profit()).then(|| Objective::played_for(question)),
            territory: question.territory.unwrap_or(0).into(),
            cost_of_wave: question.rules().cost(&forces.attacker.units).into(),
            cost_to_come: question.rules().cost(&to_come).into(),
        }
    }

    /// If no other wave follows.
    pub fn value(&self, facing: Facing) -> Value {
        let captures = Combat::captures(facing);
        let is_reached = self.objective.is_some_and(|objective| match objective {
            Objective::Win => facing.attacker.survivors() > 0 && facing.defender.survivors() == 0,
            Objective::Take | Objective::Hold => captures,
            Objective::Clear => Combat::clears(facing),
            Objective::SinkEveryShip => Combat::sinks_every_ship(facing),
        });
        let gained = f64::from(captures) * self.territory
            - f64::from(facing.defender.cost)
            - self.cost_to_come;
        self.and_then(facing, Value { chance: is_reached.into(), profit: gained })
    }

    /// If the rest of the battle is worth `later`.
    pub fn and_then(&self, facing: Facing, later: Value) -> Value {
        let lost = self.cost_of_wave - f64::from(facing.attacker.cost);
        Value { profit: later.profit - lost, ..later }
    }
}

impl Value {
    /// Whether the attacker would rather have this. Between equal chances, profit decides.
    #[inline]
    pub fn is_above(self, other: Self) -> bool {
        let lead = self.chance - other.chance;
        lead > SAME_CHANCE || (lead >= -SAME_CHANCE && self.profit - other.profit > SAME_PROFIT)
    }
}

impl Add for Value {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { chance: self.chance + other.chance, profit: self.profit + other.profit }
    }
}

impl AddAssign for Value {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f64> for Value {
    type Output = Self;

    #[inline]
    fn mul(self, weight: f64) -> Self {
        Self { chance: self.chance * weight, profit: self.profit * weight }
    }
}

/// The attacker's choice after a round, with each side's place in a list of summaries.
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
