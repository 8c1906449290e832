//! The figures of an answer.

use serde::{Serialize, Serializer};

use super::question::Question;
use super::remarks::Remarks;
use super::solver::{
    Candidate, CounterStrike, Moment, Opening, Siege, Timeline, TurnHarm, turns_to_kill,
};
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution};
use crate::games::heroscape::notes::joined;
use crate::games::heroscape::rules::{Assault, assaults};

/// A mean is infinite, and `null` in JSON, where the figure may never die.
#[derive(Debug, Serialize)]
pub struct Odds {
    pub average_survival: f64,
    pub with_extra_defense: f64,
    pub with_extra_life: f64,
    pub without_powers: f64,
    pub without_attack_powers: f64,
    pub attacks_to_kill: f64,
    /// If the attacker is one card.
    pub turns_to_kill: Option<f64>,
    #[serde(serialize_with = "whole_if_it_fits")]
    pub median: f64,
    pub dies: Chance,
    /// The mean figures that the typed attacks slay, and the chance of each number.
    pub kills: f64,
    pub killed: Distribution,
    pub wounds_taken: f64,
    /// Of the first attack.
    pub wounds: Distribution,
    /// After 0, 1, 2... attacks.
    #[serde(rename = "alive")]
    pub moments: Vec<Moment>,
    pub counter_strike: Option<CounterStrike>,
    /// The dice of the first pool, for as long as they do no harm.
    pub split: Option<Vec<u32>>,
    pub threat_range: Option<u32>,
    pub attacks_per_100_points: Option<f64>,
    pub not_counted: Vec<String>,
    #[serde(skip)]
    pub turn: TurnHarm,
    /// The likeliest number of attacks in a turn.
    #[serde(skip)]
    pub attacks: usize,
    #[serde(skip)]
    pub can_die: bool,
    /// The whole decline, in longer strides where it is slow.
    #[serde(skip)]
    pub curve: Vec<Moment>,
    /// One for each volley.
    #[serde(skip)]
    pub openings: Vec<Opening>,
    #[serde(skip)]
    pub passed_over: Vec<Vec<Candidate>>,
    #[serde(skip)]
    pub states: usize,
    #[serde(skip)]
    pub remarks: Remarks,
}

pub fn per_100_points(attacks_to_kill: f64, points: Option<u32>) -> Option<f64> {
    points.map(|points| attacks_to_kill * 100.0 / f64::from(points))
}

pub fn siege(question: &Question, budget: &Budget) -> Result<Siege, Overrun> {
    Siege::new(question.figure.unit(), &assaults(&question.attacks), budget)
}

/// The chance that the unit is destroyed by the typed attacks.
pub fn dies(siege: &Siege, budget: &Budget) -> Result<Chance, Overrun> {
    Ok(Timeline::new(&siege.course(budget)?, budget).turn()?.dies)
}

pub fn solve(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let assaults = assaults(&question.attacks);
    let siege = Siege::new(question.figure.unit(), &assaults, budget)?;
    let (unit, course) = (&siege.unit, siege.course(budget)?);
    let attacks_to_kill = course.mean(budget)?;
    let timeline = Timeline::new(&course, budget);
    let turn = timeline.turn()?;
    let attacks = turn.attacks.unwrap_or_else(|| siege.usual_attacks());
    let decline = timeline.decline(attacks_to_kill, attacks)?;
    let openings = siege.volleys.iter().map(|volley| Opening::new(&siege, volley, budget));
    let openings = openings.collect::<Result<Vec<_>, _>>()?;

    let average_survival = siege.own_average_survival(attacks_to_kill, budget)?;
    let plain = |assault: &Assault| Assault { by: assault.by.without_powers(), ..assault.clone() };
    let plain_assaults: Vec<_> = assaults.iter().map(plain).collect();
    let survival = |other_unit, other_assaults: &[Assault]| {
        if other_unit == *unit && other_assaults == assaults {
            return Ok(average_survival);
        }
        let other = Siege::new(other_unit, other_assaults, budget)?;
        other.average_survival(&other.unit, budget)
    };
    let is_one_card = matches!(&assaults[..], [only] if only.is_card);
    let remarks = Remarks::new(question, &siege);
    Ok(Odds {
        average_survival,
        with_extra_defense: siege.average_survival(&unit.with_extra_defense(), budget)?,
        with_extra_life: siege.average_survival(&unit.with_extra_life(), budget)?,
        without_powers: survival(unit.without_powers(), &assaults)?,
        without_attack_powers: survival(unit.clone(), &plain_assaults)?,
        attacks_to_kill,
        turns_to_kill: is_one_card
            .then(|| turns_to_kill(&siege.volleys[0], unit, budget))
            .transpose()?,
        median: decline.median,
        dies: turn.dies,
        kills: turn.killed.mean(),
        killed: turn.killed.clone(),
        wounds_taken: turn.wounds.mean(),
        wounds: openings[0].wounds.clone(),
        moments: decline.moments,
        counter_strike: openings.iter().find_map(|opening| opening.counter_strike.clone()),
        split: openings.iter().find_map(|opening| Some(opening.split.as_ref()?.dice.clone())),
        threat_range: question.figure.card().threat_range(),
        attacks_per_100_points: per_100_points(attacks_to_kill, question.figure.points()),
        not_counted: joined([&remarks.figure.not_counted, &remarks.attackers.not_counted]),
        turn,
        attacks,
        can_die: course.can_end(),
        curve: decline.curve,
        openings,
        passed_over: siege.passed_over.clone(),
        states: course.states(),
        remarks,
    })
}

fn whole_if_it_fits<S: Serializer>(count: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if *count < 1e15 {
        serializer.serialize_u64(*count as u64)
    } else {
        serializer.serialize_f64(*count)
    }
}
