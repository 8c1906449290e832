//! `raid`: whether a strategic bombing raid is worth it.

mod odds;
mod question;
mod report;
mod solver;
mod unused;

use self::odds::Odds;
use self::question::{Question, side_of};
use self::solver::{Tally, bomb};
use self::unused::unused;
use super::notation::{is_about_a_raid, is_side_of_a_raid};
use crate::budget::Budget;
use crate::games::sides::Side;
use crate::notation::{Line, Parameter, Refusal};
use crate::question::{Calculator, Claim, Goal, Registration, Score, Search};
use crate::report::{Facts, Section};

pub static RAID: Registration<Question> =
    Registration::new("raid", "Axis & Allies: whether a bombing raid is worth it")
        .with_search()
        .recognising(recognises);

impl Calculator for Question {
    type Odds = Odds;

    fn solve(&self, _: &Budget) -> Result<Odds, Refusal> {
        Ok(Odds::solve(self))
    }

    fn facts(&self, odds: &Odds) -> Facts {
        report::report(self, odds).into()
    }

    fn working(&self, odds: &Odds) -> Vec<Section> {
        let grounded = odds.stays_grounded().then(|| self.grounded());
        report::working(grounded.as_ref().unwrap_or(self), odds)
    }
}

impl Goal for Question {
    fn goal(&self, _: &Parameter) -> Result<String, Refusal> {
        Ok("IPC swing".to_owned())
    }

    fn score(&self, odds: &Odds, side: &Parameter) -> Score {
        report::standing(odds, side_of(side))
    }
}

impl Search for Question {
    fn mean_sought(&self, _: &Parameter) -> Option<&'static str> {
        Some("swing")
    }

    fn mean(&self, side: &Parameter, _: &Budget) -> Result<f64, Refusal> {
        Ok(Odds::solve(self).ipc_swing * if side_of(side) == Side::Attacker { 1.0 } else { -1.0 })
    }
}

fn recognises(question: &Line, sides: &[Line]) -> Claim {
    match is_about_a_raid(question) {
        true if sides.iter().all(is_side_of_a_raid) => Claim::Certain,
        has_own_words => Claim::by_own_words(has_own_words),
    }
}
