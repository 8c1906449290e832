//! MetaPower: Lanchester's square law, as an estimate to do in one's head.

use serde::Serialize;

use super::rules::{Dice, Side, Sides};
use super::{Engagement, Question};

/// Bonuses come in steps of this many percent.
const STEP: u32 = 5;
const MOST_SPREAD_STEPS: u32 = 3;

/// One side's MetaPower and what it is made of.
#[derive(Debug, Clone, Copy)]
pub struct MetaPowerTerms {
    /// A ship's free hit counts as one more, with no power.
    pub units: u32,
    pub dice: Dice,
    /// In percent.
    pub spread_bonus: u32,
    pub defence_bonus: u32,
    /// If given, it replaces the other two bonuses.
    pub typed_bonus: Option<u32>,
}

#[derive(Debug, Clone, Serialize)]
pub struct MetaPower {
    #[serde(flatten)]
    pub scores: Sides<f64>,
    pub favours: Option<Side>,
    /// The favoured side's, by the square law.
    pub survivors: f64,
    pub quick_survivors: f64,
    #[serde(skip)]
    pub terms: Sides<MetaPowerTerms>,
}

impl MetaPowerTerms {
    fn new(question: &Question, side: Side) -> Self {
        let summary = Engagement::first(question).summary(side);
        let (units, dice) = (summary.force.hit_points() as u32, summary.dice());
        Self {
            units,
            dice,
            spread_bonus: spread_bonus(units, dice),
            defence_bonus: if side == Side::Defender { STEP } else { 0 },
            typed_bonus: question.armies[side].bonus,
        }
    }

    pub fn bonus(&self) -> u32 {
        self.typed_bonus.unwrap_or(self.spread_bonus + self.defence_bonus)
    }

    fn score(&self) -> f64 {
        f64::from(self.units * u32::from(self.dice.power()) * (100 + self.bonus())) / 100.0
    }
}

/// 10% times the standard deviation of the values, to the nearest step. It is worked in whole
/// numbers, so that a half always rounds up.
fn spread_bonus(units: u32, dice: Dice) -> u32 {
    let squares: u32 =
        dice.iter().map(|(die, count)| u32::from(die.power().pow(2)) * u32::from(count)).sum();
    let variance_by_units_squared =
        (units * squares).saturating_sub(u32::from(dice.power()).pow(2));
    // A step is half a unit of deviation, so step n begins at a deviation of (2n - 1) / 4.
    let is_reached =
        |step: &u32| 16 * variance_by_units_squared >= ((2 * step - 1) * units).pow(2).max(1);
    STEP * (1..=MOST_SPREAD_STEPS).take_while(is_reached).count() as u32
}

impl MetaPower {
    pub fn new(question: &Question) -> Self {
        let terms = Sides::from_fn(|side| MetaPowerTerms::new(question, side));
        let scores = Sides::from_fn(|side| terms[side].score());
        let favours = Side::BOTH.into_iter().find(|side| scores[*side] > scores[side.enemy()]);
        let mut estimate = Self { scores, favours, survivors: 0.0, quick_survivors: 0.0, terms };
        if let Some(winner) = favours {
            let units = f64::from(terms[winner].units);
            estimate.survivors = units * (estimate.lead() / scores[winner]).sqrt();
            estimate.quick_survivors = estimate.lead().sqrt().min(units);
        }
        estimate
    }

    pub fn lead(&self) -> f64 {
        (self.scores.attacker - self.scores.defender).abs()
    }
}
