//! `battle`: the odds of a battle on land or at sea.

mod goal;
mod help;
mod odds;
mod options;
mod question;
mod report;
mod solver;
mod tables;

pub use help::TOPICS;
pub use options::keywords;
pub use tables::TABLES;

use self::goal::Goal;
use self::odds::Odds;
use self::options::{
    ARMY, EDITION, GOT, KEEP_LAND, LOSSES, LOW_LUCK, RETREAT_AT, ROUNDS, SUBMERGE, side_of,
};
use self::question::Question;
use self::solver::monotone;
use super::notation::start_of_defender;
use crate::budget::Budget;
use crate::dice::Chance;
use crate::notation::{Input, Line, Parameter, Refusal, Request};
use crate::question::{Calculator, Luck, Standing};
use crate::report::{Report, Section};

pub struct Battle;

impl Calculator for Battle {
    const NAME: &'static str = "battle";
    const SUMMARY: &'static str = "Axis & Allies: the exact odds of a battle on land or at sea";
    const PARAMETERS: &'static [&'static Parameter] = &[
        ARMY.attacker,
        ARMY.defender,
        &EDITION,
        LOSSES.attacker,
        LOSSES.defender,
        &KEEP_LAND,
        &ROUNDS,
        &RETREAT_AT,
        &SUBMERGE,
        &LOW_LUCK,
    ];
    const OPPOSITES: &'static [[&'static Parameter; 2]] =
        &[[ARMY.attacker, ARMY.defender], [LOSSES.attacker, LOSSES.defender]];
    const GOT: Option<&'static Parameter> = Some(&GOT);

    type Question = Question;
    type Odds = Odds;

    fn read(input: &Input) -> Result<Question, Refusal> {
        Question::read(input)
    }

    fn write(question: &Question) -> Request {
        question.write(Self::NAME)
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

    fn goal(question: &Question, side: &Parameter) -> Result<String, Refusal> {
        Ok(Goal::of(question).in_words(side_of(side)).to_owned())
    }

    fn standing(question: &Question, odds: &Odds, side: &Parameter) -> Standing {
        report::standing(question, odds, side_of(side))
    }

    fn chance(question: &Question, side: &Parameter, budget: &Budget) -> Result<Chance, Refusal> {
        Ok(odds::chance_of_goal(question, side_of(side), budget)?)
    }

    fn start_of_second_side(question: &Line) -> Option<usize> {
        start_of_defender(question)
    }

    fn more_is_better(fewer: &Question, more: &Question, side: &Parameter) -> bool {
        monotone::more_is_better(fewer, more, side_of(side))
    }

    fn luck(_: &Question, odds: &Odds, got: i64, _: &Budget) -> Result<Luck, Refusal> {
        Ok(Luck {
            at_most: odds.chance_of_margin(|margin| margin <= got),
            at_least: odds.chance_of_margin(|margin| margin >= got),
            result: report::margin_in_words(got),
            higher_favours: "the attacker",
        })
    }
}
