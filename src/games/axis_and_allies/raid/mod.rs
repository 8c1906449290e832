//! `raid`: whether a strategic bombing raid is worth it.

mod help;
mod odds;
mod options;
mod question;
mod report;
mod solver;
mod unused;

pub use help::TOPIC;
pub use options::keywords;

use self::odds::Odds;
use self::options::{ARMY, side_of};
use self::question::Question;
use super::notation::{EDITION, LOW_LUCK, is_about_a_raid, is_side_of_a_raid};
use crate::budget::Budget;
use crate::games::sides::Side;
use crate::notation::{Input, Line, Parameter, Refusal, Request};
use crate::question::{Calculator, Mean, Standing};
use crate::report::{Report, Section};

pub struct Raid;

impl Calculator for Raid {
    const NAME: &'static str = "raid";
    const SUMMARY: &'static str = "Axis & Allies: whether a bombing raid is worth it";
    const PARAMETERS: &'static [&'static Parameter] =
        &[ARMY.attacker, ARMY.defender, &EDITION, &LOW_LUCK];
    const TELLTALE: Option<fn(&Line) -> bool> = Some(is_about_a_raid);

    type Question = Question;
    type Odds = Odds;

    fn read(input: &Input) -> Result<Question, Refusal> {
        Question::read(input)
    }

    fn write(question: &Question) -> Request {
        question.write(Self::NAME)
    }

    fn solve(question: &Question, _: &Budget) -> Result<Odds, Refusal> {
        Ok(Odds::solve(question))
    }

    fn report(question: &Question, odds: &Odds) -> Report {
        report::report(question, odds)
    }

    fn working(question: &Question, odds: &Odds) -> Vec<Section> {
        let grounded = odds.stays_grounded().then(|| question.grounded());
        report::working(grounded.as_ref().unwrap_or(question), odds)
    }

    fn goal(_: &Question, _: &Parameter) -> Result<String, Refusal> {
        Ok("IPC swing".to_owned())
    }

    fn standing(_: &Question, odds: &Odds, side: &Parameter) -> Standing {
        report::standing(odds, side_of(side))
    }

    fn is_unmistakable(sides: &[Line]) -> bool {
        sides.iter().all(is_side_of_a_raid)
    }

    fn mean_sought(_: &Question, _: &Parameter) -> Option<Mean> {
        Some(Mean { name: "swing", unit: "IPC" })
    }

    fn mean(question: &Question, side: &Parameter, _: &Budget) -> Result<f64, Refusal> {
        Ok(Odds::solve(question).ipc_swing
            * if side_of(side) == Side::Attacker { 1.0 } else { -1.0 })
    }
}
