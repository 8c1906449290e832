//! `survival`: how many attacks a figure lives through.

mod help;
pub mod odds;
pub mod options;
mod question;
pub mod report;
pub mod solver;
mod tables;

pub use help::TOPICS;
pub use options::side_of;
pub use tables::TABLES;

use self::odds::Odds;
use self::options::{ATTACK, FIGURE, GOT};
use self::question::Question;
use self::solver::Timeline;
use crate::budget::Budget;
use crate::dice::Chance;
use crate::games::heroscape::notation;
use crate::games::heroscape::rules::{Attack, written};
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

    fn standing(question: &Question, odds: &Odds, side: &Parameter) -> Standing {
        Standing {
            chance: Some(wanted_by(side, odds.dies)),
            score: match side_of(side) {
                Side::Attacker => odds.attacks_to_kill.recip(),
                Side::Defender => odds.attacks_to_kill,
            },
            figures: vec![
                report::attacks_to_kill(odds.attacks_to_kill),
                report::harm(question, odds),
            ],
        }
    }

    fn chance(question: &Question, side: &Parameter, budget: &Budget) -> Result<Chance, Refusal> {
        Ok(wanted_by(side, odds::dies(question, budget)?))
    }

    /// On the same rolls, a further attack or attack die never leaves a unit with less damage,
    /// and a further defense die, life or figure never brings its end nearer.
    fn more_is_better(fewer: &Question, more: &Question, side: &Parameter) -> bool {
        match side_of(side) {
            Side::Attacker => [Attack::count, Attack::dice].iter().any(|size| {
                let total = |question: &Question| question.attacks.iter().map(size).sum::<u32>();
                total(more) > total(fewer)
            }),
            Side::Defender => {
                let (fewer, more) = (fewer.figure.unit(), more.figure.unit());
                more.defense > fewer.defense
                    || more.life > fewer.life
                    || more.figures > fewer.figures
            }
        }
    }

    fn luck(question: &Question, odds: &Odds, got: i64, budget: &Budget) -> Result<Luck, Refusal> {
        let attack = got.max(1) as usize;
        let moments = Timeline::new(&question.figure.unit(), &odds.run).first(attack, budget)?;
        Ok(Luck {
            at_most: moments[attack].alive.complement(),
            at_least: moments[attack - 1].alive,
            result: format!("the kill on attack {}", grouped(attack as f64)),
            higher_favours: "the defender",
        })
    }
}

fn wanted_by(side: &Parameter, dies: Chance) -> Chance {
    match side_of(side) {
        Side::Attacker => dies,
        Side::Defender => dies.complement(),
    }
}
