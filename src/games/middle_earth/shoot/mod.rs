//! `shoot`: one volley. What hits, and who dies.

mod help;
mod odds;
mod options;
mod question;
mod report;
mod solver;
mod working;

pub use help::HELP;
pub use options::LINES;

use self::odds::Odds;
use self::options::{AT, SHOOTERS};
use self::question::Question;
use super::notation::{self, Word};
use super::rules::{EDITION, Role, Stat};
use crate::budget::Budget;
use crate::notation::{Input, Line, Parameter, Refusal, Request};
use crate::question::{Calculator, Standing};
use crate::report::{Report, Section};

pub struct Shoot;

impl Calculator for Shoot {
    const NAME: &'static str = "shoot";
    const SUMMARY: &'static str =
        "Middle-earth Strategy Battle Game: what a volley hits, and who dies";
    const PARAMETERS: &'static [&'static Parameter] = &[&SHOOTERS, &AT, &EDITION];
    const TELLTALE: Option<fn(&Line) -> bool> = Some(is_about_shooting);

    type Question = Question;
    type Odds = Odds;

    fn read(input: &Input) -> Result<Question, Refusal> {
        Question::read(input)
    }

    fn write(question: &Question) -> Request {
        Request::new(Self::NAME)
            .with(SHOOTERS.name, notation::write(&question.shooters))
            .with(AT.name, notation::write(&question.targets))
            .with(EDITION.name, question.edition)
    }

    fn solve(question: &Question, budget: &Budget) -> Result<Odds, Refusal> {
        Ok(odds::solve(question, budget)?)
    }

    fn report(question: &Question, odds: &Odds) -> Report {
        report::report(question, odds)
    }

    fn working(question: &Question, odds: &Odds) -> Vec<Section> {
        working::working(question, odds)
    }

    fn goal(question: &Question, side: &Parameter) -> Result<String, Refusal> {
        Ok(report::goal(question, *side == AT))
    }

    fn standing(_: &Question, odds: &Odds, side: &Parameter) -> Standing {
        report::standing(odds, *side == AT)
    }

    /// `8x Sv3+ bow at D5`.
    fn start_of_second_side(question: &Line) -> Option<usize> {
        let mut tokens = question.tokens().iter().skip(1);
        Some(tokens.find(|token| token.is_word("at"))?.span.start)
    }
}

/// A pasted profile has a Shoot value and a bow too, so beside a Fight those say nothing.
fn is_about_shooting(question: &Line) -> bool {
    let words = notation::words_in(question);
    let has_fight = words.contains(&Word::Stat(Stat::Fight));
    words.into_iter().any(|word| match word {
        Word::Stat(Stat::Shoot) => !has_fight,
        Word::Rule(rule) if rule.missile().is_some() => !has_fight,
        Word::Rule(rule) => {
            !has_fight
                && !rule.serves(Role::Fighter)
                && (rule.serves(Role::Shooter) || rule.serves(Role::Target))
        }
        word => matches!(word, Word::Stat(Stat::Shots) | Word::InTheWay | Word::ToHit),
    })
}
