//! `courage`: one Courage test for each model.

mod help;
mod odds;
mod options;
mod question;
mod report;
mod solver;

pub use help::HELP;
pub use options::LINES;

use self::odds::Odds;
use self::options::MODEL;
use self::question::Question;
use super::notation::{self, Word};
use super::rules::{EDITION, Role, Stat};
use crate::budget::Budget;
use crate::notation::{Input, Line, Parameter, Refusal, Request};
use crate::question::{Calculator, Standing};
use crate::report::{Report, Section, decimal};

pub struct Courage;

impl Calculator for Courage {
    const NAME: &'static str = "courage";
    const SUMMARY: &'static str = "Middle-earth Strategy Battle Game: who passes a Courage test";
    const PARAMETERS: &'static [&'static Parameter] = &[&MODEL, &EDITION];
    const TELLTALE: Option<fn(&Line) -> bool> = Some(is_about_courage);

    type Question = Question;
    type Odds = Odds;

    fn read(input: &Input) -> Result<Question, Refusal> {
        Question::read(input)
    }

    fn write(question: &Question) -> Request {
        Request::new(Self::NAME)
            .with(MODEL.name, notation::write(&question.models))
            .with(EDITION.name, question.edition)
    }

    fn solve(question: &Question, budget: &Budget) -> Result<Odds, Refusal> {
        budget.poll()?;
        Ok(Odds::new(question))
    }

    fn report(question: &Question, odds: &Odds) -> Report {
        report::report(question, odds)
    }

    fn working(question: &Question, odds: &Odds) -> Vec<Section> {
        report::working(question, odds)
    }

    fn goal(question: &Question, _: &Parameter) -> Result<String, Refusal> {
        Ok(report::goal(question))
    }

    fn standing(_: &Question, odds: &Odds, _: &Parameter) -> Standing {
        let figures = vec![format!("{} pass on average", decimal(odds.passes, 2))];
        Standing { chance: Some(odds.all_pass), score: odds.passes, figures }
    }
}

/// A battle's `3c` is three cruisers, so Courage must come before its number.
fn is_about_courage(question: &Line) -> bool {
    let words = notation::words_in(question);
    let has_value = question.tokens().array_windows().any(|[word, value]| {
        (word.is_word("c") && value.touches_previous) || word.is_word("courage")
    });
    let has_rule =
        words.iter().any(|word| matches!(word, Word::Rule(it) if it.serves(Role::Tested)));
    let has_two_sides = question.tokens().iter().any(|it| it.is_word("v") || it.is_word("vs"));
    (has_value || has_rule) && !has_two_sides && !words.contains(&Word::Stat(Stat::Fight))
}
