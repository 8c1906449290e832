//! The figures of an answer.

use serde::{Serialize, Serializer};

use super::question::Question;
use super::solver::{Means, Moment, Run, Timeline};
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution};
use crate::games::heroscape::rules::{Power, Unit, Volley, volleys};

/// A mean is infinite, and `null` in JSON, where the figure cannot be wounded.
#[derive(Debug, Serialize)]
pub struct Odds {
    pub average_survival: f64,
    pub with_extra_defense: f64,
    pub with_extra_life: f64,
    pub without_powers: f64,
    pub without_attack_powers: f64,
    pub attacks_to_kill: f64,
    #[serde(serialize_with = "whole_if_it_fits")]
    pub median: f64,
    pub dies: Chance,
    /// The mean figures that the typed attacks slay, and the chance of each number.
    pub kills: f64,
    pub killed: Distribution,
    pub wounds_taken: f64,
    /// The chance that they deal each number of wounds.
    #[serde(skip)]
    pub harm: Distribution,
    /// Of the first attack.
    pub wounds: Distribution,
    /// After 0, 1, 2... attacks.
    #[serde(rename = "alive")]
    pub moments: Vec<Moment>,
    pub counter_strike: Option<CounterStrike>,
    pub threat_range: Option<u32>,
    pub attacks_per_100_points: Option<f64>,
    /// The whole decline, in longer strides where it is slow.
    #[serde(skip)]
    pub curve: Vec<Moment>,
    #[serde(skip)]
    pub run: Run,
    #[serde(skip)]
    pub means: Means,
}

/// What spare shields do to the first attacker that they can wound.
#[derive(Debug, Serialize)]
pub struct CounterStrike {
    pub chance: Chance,
    pub wounds: f64,
}

fn situational(powers: &[Power]) -> Vec<Power> {
    powers.iter().copied().filter(|power| power.rule.is_situational).collect()
}

/// The mean number of attacks that the unit's first figure lives through.
pub fn average_survival(unit: &Unit, volleys: &[Volley], budget: &Budget) -> Result<f64, Overrun> {
    let figure = Unit { figures: 1, ..unit.clone() };
    Ok(Means::new(&figure, &Run::new(&figure, volleys), budget)?.average_survival())
}

pub fn per_100_points(attacks_to_kill: f64, points: Option<u32>) -> Option<f64> {
    points.map(|points| attacks_to_kill * 100.0 / f64::from(points))
}

/// The chance that the unit is destroyed by the typed attacks.
pub fn dies(question: &Question, budget: &Budget) -> Result<Chance, Overrun> {
    let unit = question.figure.unit();
    let run = Run::new(&unit, &volleys(&question.attacks));
    let moments = Timeline::new(&unit, &run).first(run.attacks(), budget)?;
    Ok(moments[run.attacks()].alive.complement())
}

pub fn solve(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let (unit, volleys) = (question.figure.unit(), volleys(&question.attacks));
    let run = Run::new(&unit, &volleys);
    let means = Means::new(&unit, &run, budget)?;
    let attacks_to_kill = means.attacks_to_kill();
    let timeline = Timeline::new(&unit, &run);
    let decline = timeline.decline(attacks_to_kill, budget)?;
    let damage = timeline.damage();
    let killed = Distribution::new(
        damage.chunks(unit.life as usize).map(|chances| chances.iter().sum()).collect(),
    );
    let harm = Distribution::new(damage[unit.wounds as usize..].to_vec());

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
        kills: killed.mean(),
        killed,
        wounds_taken: harm.mean(),
        harm,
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
