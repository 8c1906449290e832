//! `survival`: how many attacks a figure lives through.

mod help;
pub mod odds;
pub mod options;
mod question;
pub mod remarks;
pub mod report;
pub mod solver;
mod tables;

pub use help::{POWERS_HELP, RANK_HELP, SURVIVAL_HELP};
pub use options::side_of;
pub use tables::TABLES;

use self::odds::Odds;
use self::options::{ATTACK, FIGURE, GOT};
use self::question::Question;
use self::solver::Timeline;
use crate::budget::Budget;
use crate::dice::Chance;
use crate::games::heroscape::rules::turn::{Acting, Way};
use crate::games::heroscape::rules::{Attack, Source, Stat, assaults, written};
use crate::games::heroscape::{notation, numbers};
use crate::games::sides::Side;
use crate::notation::{Input, Parameter, Refusal, Request};
use crate::question::{Calculator, Luck, Standing};
use crate::report::{Report, Section, grouped};

pub struct Survival;

impl Calculator for Survival {
    const NAME: &'static str = "survival";
    const SUMMARY: &'static str = "Heroscape: how many attacks a figure lives through";
    const PARAMETERS: &'static [&'static Parameter] = &[&FIGURE, &ATTACK];
    const GOT: Option<&'static Parameter> = Some(&GOT);

    type Question = Question;
    type Odds = Odds;

    fn read(input: &Input) -> Result<Question, Refusal> {
        let figure = notation::read_figure(input.line(&FIGURE)?)?;
        Ok(Question { figure, attacks: notation::read_attacks(input.line(&ATTACK)?)? })
    }

    fn write(question: &Question) -> Request {
        Request::new(Self::NAME)
            .with(FIGURE.name, &question.figure)
            .with(ATTACK.name, written(&question.attacks))
    }

    fn solve(question: &Question, budget: &Budget) -> Result<Odds, Refusal> {
        Ok(odds::solve(question, budget)?)
    }

    fn report(question: &Question, odds: &Odds) -> Report {
        report::report(question, odds)
    }

    fn working(question: &Question, odds: &Odds) -> Vec<Section> {
        report::working(question, odds)
    }

    fn goal(_question: &Question, side: &Parameter) -> Result<String, Refusal> {
        Ok(match side_of(side) {
            Side::Attacker => "Defender dies",
            Side::Defender => "Defender survives",
        }
        .to_owned())
    }

    /// Typed attacks are judged by their harm. For one figure, the mean slain is its chance of death.
    fn standing(question: &Question, odds: &Odds, side: &Parameter) -> Standing {
        let is_alone = question.figure.unit().figures == 1;
        let mut figures =
            vec![report::harm(question, odds), numbers::attacks_to_kill(odds.attacks_to_kill)];
        if !is_judged_by_harm(question, side) {
            figures.reverse();
            return Standing {
                chance: Some(wanted_by(side, odds.dies)),
                score: odds.attacks_to_kill,
                figures,
            };
        }
        let chance = is_alone.then(|| wanted_by(side, odds.dies));
        Standing { chance, score: worth_to(side, odds.kills), figures }
    }

    fn tie_breaks(_: &Question, odds: &Odds, side: &Parameter) -> Vec<f64> {
        [odds.wounds_taken, odds.attacks_to_kill.recip()].map(|harm| worth_to(side, harm)).into()
    }

    fn chance(question: &Question, side: &Parameter, budget: &Budget) -> Result<Chance, Refusal> {
        Ok(wanted_by(side, odds::dies(&odds::siege(question, budget)?, budget)?))
    }

    /// On the same rolls, a further attack or attack die never leaves a unit with less damage,
    /// and a further defense die, life or figure never brings its end nearer. That holds only for
    /// plain rolls: one more die makes Maul less likely.
    fn more_is_better(fewer: &Question, more: &Question, side: &Parameter) -> bool {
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

    fn luck(question: &Question, _: &Odds, got: i64, budget: &Budget) -> Result<Luck, Refusal> {
        let (attack, siege) = (got.max(1) as usize, odds::siege(question, budget)?);
        let moments = Timeline::new(&siege.course(budget)?, budget).first(attack)?;
        Ok(Luck {
            at_most: moments[attack].alive.complement(),
            at_least: moments[attack - 1].alive,
            result: format!("the kill on attack {}", grouped(attack as f64)),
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
    let is_steady = |way: &Way| way.area == 1 && way.acting().iter().all(Acting::is_steady);
    assaults(&question.attacks)
        .iter()
        .all(|it| matches!(&Way::all(it, &unit, None)[..], [only] if is_steady(only)))
        && question.attacks.iter().all(|attack| attack.source == Source::Dice)
}

fn wanted_by(side: &Parameter, dies: Chance) -> Chance {
    match side_of(side) {
        Side::Attacker => dies,
        Side::Defender => dies.complement(),
    }
}
