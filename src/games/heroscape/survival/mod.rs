//! `survival`: how many attacks a figure lives through.

pub mod details;
pub mod odds;
mod opening;
pub mod question;
pub mod repeated;
pub mod report;
mod state_graph;
mod tables;
mod timeline;
mod working;

pub use tables::TABLES;

use self::details::attacks_to_kill;
use self::odds::{Odds, dies, repeated, solve};
use self::question::{Question, side_of};
use self::report::facts;
use self::timeline::Timeline;
use self::working::working;
use super::rules::{Attack, Source, Stat, assaults};
use super::solver::{Acting, AttackOption};
use crate::budget::Budget;
use crate::dice::Chance;
use crate::games::sides::Side;
use crate::notation::{Parameter, Refusal, whole};
use crate::question::{Calculator, Goal, Luck, Percentile, Registration, Score, Search};
use crate::report::Figure::{Count, Mean};
use crate::report::{Facts, Section, fact};

pub static SURVIVAL: Registration<Question> =
    Registration::new("survival", "Heroscape: how many attacks a figure lives through")
        .with_search()
        .with_luck()
        .in_either_order();

impl Calculator for Question {
    type Odds = Odds;

    fn solve(&self, budget: &Budget) -> Result<Odds, Refusal> {
        Ok(solve(self, budget)?)
    }

    fn facts(&self, odds: &Odds) -> Facts {
        facts(self, odds)
    }

    fn working(&self, odds: &Odds) -> Vec<Section> {
        working(odds)
    }
}

impl Goal for Question {
    fn goal(&self, side: &Parameter) -> Result<String, Refusal> {
        Ok(match side_of(side) {
            Side::Attacker => "Defender dies",
            Side::Defender => "Defender survives",
        }
        .to_owned())
    }

    /// Typed attacks are judged by their harm. For one figure, the mean slain is its chance of death.
    fn score(&self, odds: &Odds, side: &Parameter) -> Score {
        let is_alone = odds.unit.figures == 1;
        let harm = match is_alone {
            true => fact!("{} wounds", Mean(odds.wounds_taken)),
            false => fact!("{} slain", Mean(odds.kills)),
        };
        let mut figures = [harm, attacks_to_kill(odds.attacks_to_kill)];
        let score = if is_judged_by_harm(self, side) {
            let chance = is_alone.then(|| wanted_by(side, odds.dies));
            Score::new(chance, worth_to(side, odds.kills), figures)
        } else {
            figures.reverse();
            Score::new(Some(wanted_by(side, odds.dies)), odds.attacks_to_kill, figures)
        };
        let harms = [odds.wounds_taken, odds.attacks_to_kill.recip()];
        Score { tie_breaks: harms.map(|harm| worth_to(side, harm)).into(), ..score }
    }
}

impl Search for Question {
    fn chance(&self, side: &Parameter, budget: &Budget) -> Result<Chance, Refusal> {
        Ok(wanted_by(side, dies(&repeated(self, budget)?, budget)?))
    }

    /// On the same rolls, a further attack or attack die never leaves a unit with less damage,
    /// and a further defense die, life or figure never brings its end nearer. That holds only for
    /// plain rolls: one more die makes Maul less likely.
    fn is_no_worse_than(&self, fewer: &Self, side: &Parameter) -> bool {
        let more = self;
        let is_more = match side_of(side) {
            Side::Attacker => {
                let dice = |attack: &Attack| attack.by.stat(Stat::Attack).unwrap_or(0);
                let total = |question: &Question, size: fn(&Attack) -> u32| {
                    question.attacks.iter().map(size).sum::<u32>()
                };
                [Attack::count, dice].into_iter().any(|size| total(more, size) > total(fewer, size))
            }
            Side::Defender => {
                let (fewer, more) = (fewer.figure.unit(), more.figure.unit());
                more.defense > fewer.defense
                    || more.life > fewer.life
                    || more.figures > fewer.figures
            }
        };
        is_more && is_plain(more)
    }
}

impl Luck for Question {
    const GOT: &Parameter =
        &whole(1..=10_000, "The attack on which the unit really died, to see how lucky that was")
            .named("got");

    fn luck(&self, _: &Odds, got: i64, budget: &Budget) -> Result<Percentile, Refusal> {
        let (attack, repeated) = (got.max(1) as usize, repeated(self, budget)?);
        let moments = Timeline::new(&repeated.graph(budget)?, budget).first(attack)?;
        Ok(Percentile {
            at_most: moments[attack].alive.complement(),
            at_least: moments[attack - 1].alive,
            result: format!("the kill on attack {}", Count(attack as f64)),
            higher_favours: "the defender",
        })
    }
}

/// With no attacks typed, the question is how long a figure lasts.
fn is_judged_by_harm(question: &Question, side: &Parameter) -> bool {
    side_of(side) == Side::Attacker || question.has_typed_attacks()
}

/// Higher is better, and never under 0.
fn worth_to(side: &Parameter, harm: f64) -> f64 {
    match side_of(side) {
        Side::Attacker => harm,
        Side::Defender => (1.0 + harm).recip(),
    }
}

fn is_plain(question: &Question) -> bool {
    let unit = question.figure.unit();
    let is_steady =
        |option: &AttackOption| option.area == 1 && option.acting().iter().all(Acting::is_steady);
    assaults(&question.attacks)
        .iter()
        .all(|it| matches!(&AttackOption::all(it, &unit, None)[..], [only] if is_steady(only)))
        && question.attacks.iter().all(|attack| attack.source == Source::Dice)
}

fn wanted_by(side: &Parameter, dies: Chance) -> Chance {
    match side_of(side) {
        Side::Attacker => dies,
        Side::Defender => dies.complement(),
    }
}
