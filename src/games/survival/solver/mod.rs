//! From a unit and the attacks on it to the odds.

mod means;
mod roll;
mod timeline;
mod transition;

use serde::{Serialize, Serializer};

pub(super) use means::Means;
pub(super) use roll::{Pool, Roll, Run};
pub(super) use timeline::{Moment, Timeline};

use super::powers::{AttackKind, Power, Side};
use super::question::{Question, volleys};
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution};

/// The figures under attack.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Unit {
    pub figures: u32,
    pub defense: u32,
    pub life: u32,
    /// Already on the first figure.
    pub wounds: u32,
    pub powers: Vec<Power>,
}

/// One attack.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Strike {
    pub dice: u32,
    pub kind: AttackKind,
    pub powers: Vec<Power>,
}

/// Like attacks in a row.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Volley {
    pub count: u32,
    pub strike: Strike,
}

/// A mean is infinite, and `null` in JSON, where the figure cannot be wounded.
#[derive(Debug, Serialize)]
pub(crate) struct Odds {
    pub(super) average_survival: f64,
    pub(super) with_extra_defense: f64,
    pub(super) with_extra_life: f64,
    pub(super) without_powers: f64,
    pub(super) without_attack_powers: f64,
    pub(super) attacks_to_kill: f64,
    #[serde(serialize_with = "whole_if_it_fits")]
    pub(super) median: f64,
    pub(super) dies: Chance,
    pub(super) wounds: Distribution,
    /// After 0, 1, 2... attacks.
    #[serde(rename = "alive")]
    pub(super) moments: Vec<Moment>,
    pub(super) counter_strike: Option<CounterStrike>,
    pub(super) threat_range: Option<u32>,
    pub(super) attacks_per_100_points: Option<f64>,
    /// The whole decline, in longer strides where it is slow.
    #[serde(skip)]
    pub(super) curve: Vec<Moment>,
    #[serde(skip)]
    pub(super) run: Run,
    #[serde(skip)]
    pub(super) means: Means,
}

/// What spare shields do to the first attacker that they can wound.
#[derive(Debug, Serialize)]
pub(super) struct CounterStrike {
    pub chance: Chance,
    pub wounds: f64,
}

impl Unit {
    /// The wounds that it takes to destroy every figure, if none is spare.
    pub fn life_left(&self) -> usize {
        (self.figures * self.life - self.wounds) as usize
    }

    pub fn with_extra_defense(&self) -> Self {
        Self { defense: self.defense + 1, ..self.clone() }
    }

    pub fn with_extra_life(&self) -> Self {
        Self { life: self.life + 1, ..self.clone() }
    }
}

impl Strike {
    /// Those of its own powers that act in it.
    pub fn acting(&self) -> Vec<Power> {
        acting(&self.powers, Side::Attacker, self.kind)
    }
}

fn acting(powers: &[Power], side: Side, kind: AttackKind) -> Vec<Power> {
    powers.iter().copied().filter(|power| power.rule.scope(side).covers(kind)).collect()
}

fn situational(powers: &[Power]) -> Vec<Power> {
    powers.iter().copied().filter(|power| power.rule.is_situational).collect()
}

/// The mean number of attacks that the unit's first figure lives through.
pub(super) fn average_survival(
    unit: &Unit,
    volleys: &[Volley],
    budget: &Budget,
) -> Result<f64, Overrun> {
    let figure = Unit { figures: 1, ..unit.clone() };
    Ok(Means::new(&figure, &Run::new(&figure, volleys), budget)?.average_survival())
}

pub(super) fn per_100_points(attacks_to_kill: f64, points: Option<u32>) -> Option<f64> {
    points.map(|points| attacks_to_kill * 100.0 / f64::from(points))
}

/// The chance that the unit is destroyed by the typed attacks.
pub(super) fn dies(question: &Question, budget: &Budget) -> Result<Chance, Overrun> {
    let unit = question.figure.unit();
    let run = Run::new(&unit, &volleys(&question.attacks));
    let moments = Timeline::new(&unit, &run).first(run.attacks(), budget)?;
    Ok(moments[run.attacks()].alive.complement())
}

pub(super) fn solve(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let (unit, volleys) = (question.figure.unit(), volleys(&question.attacks));
    let run = Run::new(&unit, &volleys);
    let means = Means::new(&unit, &run, budget)?;
    let attacks_to_kill = means.attacks_to_kill();
    let decline = Timeline::new(&unit, &run).decline(attacks_to_kill, budget)?;

    let plain_unit = Unit { powers: situational(&unit.powers), ..unit.clone() };
    let mut plain_volleys = volleys.clone();
    for Volley { strike, .. } in &mut plain_volleys {
        strike.powers = situational(&strike.powers);
    }
    let wounds_back = run.rolls().iter().find_map(|roll| roll.wounds_back.as_ref());
    Ok(Odds {
        average_survival: means.average_survival(),
        with_extra_defense: average_survival(&unit.with_extra_defense(), &volleys, budget)?,
        with_extra_life: average_survival(&unit.with_extra_life(), &volleys, budget)?,
        without_powers: average_survival(&plain_unit, &volleys, budget)?,
        without_attack_powers: average_survival(&unit, &plain_volleys, budget)?,
        attacks_to_kill,
        median: decline.median,
        dies: decline.moments[run.attacks()].alive.complement(),
        wounds: run.rolls()[0].wounds.clone(),
        moments: decline.moments,
        counter_strike: wounds_back
            .map(|wounds| CounterStrike { chance: wounds.at_least(1), wounds: wounds.mean() }),
        threat_range: question.figure.card().threat_range(),
        attacks_per_100_points: per_100_points(attacks_to_kill, question.figure.points()),
        curve: decline.curve,
        run,
        means,
    })
}

fn whole_if_it_fits<S: Serializer>(count: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if *count < 1e15 {
        serializer.serialize_u64(*count as u64)
    } else {
        serializer.serialize_f64(*count)
    }
}
