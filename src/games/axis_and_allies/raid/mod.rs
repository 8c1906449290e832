//! `raid`: whether a strategic bombing raid is worth it.

mod question;
mod report;
mod solver;

use self::question::{Question, Setup, side_of};
use self::solver::{Odds, bomb};
use super::notation::{is_about_a_raid, is_side_of_a_raid};
use super::rules::{self, gain_for};
use crate::budget::Budget;
use crate::notation::{Line, Parameter, Refusal};
use crate::question::{Calculator, Claim, Goal, Registration, Score, Search};
use crate::report::{Facts, Figure, Section, fact};

pub static RAID: Registration<Question> =
    Registration::new("raid", "Axis & Allies: whether a bombing raid is worth it")
        .with_search()
        .recognising(recognises);

impl Calculator for Question {
    type Odds = Odds;

    fn solve(&self, _: &Budget) -> Result<Odds, Refusal> {
        Ok(Odds::solve(self.set_up()))
    }

    fn facts(&self, odds: &Odds) -> Facts {
        report::facts(self, odds)
    }

    fn working(&self, odds: &Odds) -> Vec<Section> {
        vec![report::working(odds)]
    }
}

impl Goal for Question {
    fn goal(&self, _: &Parameter) -> Result<String, Refusal> {
        Ok("IPC swing".to_owned())
    }

    fn score(&self, odds: &Odds, side: &Parameter) -> Score {
        let (side, lost) = (side_of(side), odds.tally.ipc_lost);
        let swing = gain_for(side, odds.ipc_swing);
        let figures = [
            fact!("swing {} IPC", Figure::Gain(swing)),
            fact!("damage {}", Figure::Decimal(odds.damage, 1)),
            fact!("loses {}", Figure::Decimal(lost[side], 1)),
        ];
        Score::new(None, swing, figures)
    }
}

impl Search for Question {
    fn mean_sought(&self, _: &Parameter) -> Option<&'static str> {
        Some("swing")
    }

    fn mean(&self, side: &Parameter, _: &Budget) -> Result<f64, Refusal> {
        Ok(gain_for(side_of(side), Odds::solve(self.set_up()).ipc_swing))
    }
}

fn recognises(question: &Line, sides: &[Line]) -> Claim {
    match is_about_a_raid(question) {
        true if sides.iter().all(is_side_of_a_raid) => Claim::Certain,
        has_own_words => Claim::by_own_words(has_own_words),
    }
}
