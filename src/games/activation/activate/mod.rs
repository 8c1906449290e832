//! `activate`: how many units will act this turn?

mod help;
mod odds;
mod options;
mod question;
mod report;
mod solver;
mod tables;

pub use help::TOPICS;
pub use tables::TABLES;

use self::odds::Odds;
use self::options::{DICE, GOT, NEED, ROLLS, RULES, UNITS};
use self::question::Question;
use self::solver::turn::Turn;
use super::rules::written;
use crate::budget::Budget;
use crate::dice::Chance;
use crate::notation::{Input, Line, Parameter, Refusal, Request};
use crate::question::{Calculator, Luck, Standing};
use crate::report::{Report, Section, counted, percent};

pub struct Activate;

impl Calculator for Activate {
    const NAME: &'static str = "activate";
    const SUMMARY: &'static str = "How many units will act this turn?";
    const PARAMETERS: &'static [&'static Parameter] = &[&ROLLS, &DICE, &UNITS, &NEED, &RULES];
    const GOT: Option<&'static Parameter> = Some(&GOT);

    type Question = Question;
    type Odds = Odds;

    fn read(input: &Input) -> Result<Question, Refusal> {
        Question::read(input)
    }

    fn write(question: &Question) -> Request {
        Request::new(Self::NAME)
            .with(ROLLS.name, written(&question.groups))
            .with_some(DICE.name, question.dice)
            .with_some(UNITS.name, question.units)
            .with_some(NEED.name, question.need)
            .with_some(NEED.name, question.moves_needed.map(|it| counted(it, "move", "moves")))
            .with(RULES.name, question.rules)
    }

    fn solve(question: &Question, budget: &Budget) -> Result<Odds, Refusal> {
        Ok(Odds::solve(question, budget)?)
    }

    fn report(question: &Question, odds: &Odds) -> Report {
        report::report(question, odds)
    }

    fn working(question: &Question, odds: &Odds) -> Vec<Section> {
        report::working(question, odds)
    }

    fn goal(question: &Question, _side: &Parameter) -> Result<String, Refusal> {
        question.goal().ok_or_else(|| {
            Refusal::new("A `?` has nothing to aim for without `need`.")
                .about(&NEED)
                .fix("Set `need` to how many must activate.")
        })
    }

    fn standing(question: &Question, odds: &Odds, _side: &Parameter) -> Standing {
        let figures = vec![
            question.rules.tally().on_average(odds.mean),
            format!("nothing acts {}", percent(odds.nothing_acts)),
        ];
        Standing { chance: odds.at_least_need, score: odds.mean, figures }
    }

    fn chance(question: &Question, _side: &Parameter, budget: &Budget) -> Result<Chance, Refusal> {
        let Some(need) = question.need.map(|need| need as usize) else {
            return Ok(Odds::solve(question, budget)?.at_least_need.unwrap_or(Chance::CERTAIN));
        };
        Ok(Turn::new(question).spread(need, budget)?.at_least(need))
    }

    /// `6+ d10` is also six figures with a defense of 10, but nobody types a squad so.
    fn is_unmistakable(rolls: &[Line]) -> bool {
        let mut cursor = rolls[0].cursor();
        cursor.number().is_some() && cursor.touches() && cursor.eat('+') && !cursor.touches()
    }

    fn more_is_better(fewer: &Question, more: &Question, _side: &Parameter) -> bool {
        more.only_adds_to(fewer)
    }

    fn luck(question: &Question, _odds: &Odds, got: i64, budget: &Budget) -> Result<Luck, Refusal> {
        let got = got as usize;
        let spread = Turn::new(question).spread(got + 1, budget)?;
        Ok(Luck {
            at_most: spread.at_least(got + 1).complement(),
            at_least: spread.at_least(got),
            result: question.rules.tally().counted(got as u32),
            higher_favours: "the side that rolled",
        })
    }
}
