//! `battle`: the odds of a battle on land or at sea.

mod engagement;
mod goal;
mod help;
mod hints;
mod odds;
mod options;
mod play;
mod question;
mod report;
mod solver;
mod stages;
mod tables;

pub use help::{BATTLE, BEST_PLAY, LANDINGS, METAPOWER};
pub use options::keywords;
pub use tables::TABLES;

use self::goal::Goal;
use self::odds::Odds;
use self::options::{
    AIM, ARMY, COUNTER, GOT, KEEP_LAND, LOSSES, LOW_LUCK, RETREAT, RETREAT_AT, ROUNDS, SUBMERGE,
    TERRITORY, side_of,
};
use self::play::{Play, with_best_purchase};
use self::question::Question;
use self::solver::{Precision, Tally, monotone};
use super::notation::{EDITION, start_of_defender};
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, ROUNDING};
use crate::games::sides::Side;
use crate::notation::{Input, Line, Parameter, Refusal, Request};
use crate::question::{Calculator, Estimate, Luck, Mean, Standing};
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
        &RETREAT,
        &TERRITORY,
        &AIM,
        &COUNTER,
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
        report::report(question.purchase().map(|(side, _)| side), &odds.battle, odds)
    }

    fn working(_: &Question, odds: &Odds) -> Vec<Section> {
        report::working(&odds.battle, odds)
    }

    fn goal(question: &Question, side: &Parameter) -> Result<String, Refusal> {
        Ok(Goal::of_line(question, side).in_words(side_of(side)).to_owned())
    }

    fn standing(_: &Question, odds: &Odds, side: &Parameter) -> Standing {
        report::standing(&odds.battle, odds, side)
    }

    fn chance(question: &Question, side: &Parameter, budget: &Budget) -> Result<Chance, Refusal> {
        let (battle, tally) = played(question, budget)?;
        Ok(Goal::of_line(&battle, side).chance(side_of(side), &battle, &tally))
    }

    /// Only submarines make a rough solve much quicker than an exact one.
    fn estimate(
        question: &Question,
        side: &Parameter,
        most_lost: f64,
        budget: &Budget,
    ) -> Result<Estimate, Refusal> {
        if !question.has_submarines()
            || question.low_luck
            || question.has_fleets()
            || question.has_best_play()
            || question.counter.is_some()
            || question.purchase().is_some()
        {
            return Self::chance(question, side, budget).map(Estimate::exact);
        }
        // A search for orders costs more than a finer solve, so it is not worth doing twice.
        let precision = if Play::takes_a_search(question) { most_lost / 100.0 } else { most_lost };
        let tally = Play::new(question, Precision(precision), budget)?.tally;
        let error = if tally.is_trimmed { tally.missing().max(ROUNDING) } else { 0.0 };
        Ok(Estimate { chance: Goal::of(question).chance(side_of(side), question, &tally), error })
    }

    fn mean_sought(question: &Question, side: &Parameter) -> Option<Mean> {
        (question.seeks_profit() && *side != COUNTER)
            .then_some(Mean { name: "profit", unit: "IPC" })
    }

    fn mean(question: &Question, side: &Parameter, budget: &Budget) -> Result<f64, Refusal> {
        let (battle, tally) = played(question, budget)?;
        Ok(tally.profit(&battle) * if side_of(side) == Side::Attacker { 1.0 } else { -1.0 })
    }

    fn best_play(question: &Request) -> Option<Request> {
        Some(question.clone().without(KEEP_LAND.name).with(LOSSES.attacker.name, "best"))
    }

    fn start_of_second_side(question: &Line) -> Option<usize> {
        start_of_defender(question)
    }

    fn more_is_better(fewer: &Question, more: &Question, side: &Parameter) -> bool {
        Goal::of(fewer) == Goal::of(more) && monotone::more_is_better(fewer, more, side_of(side))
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

/// The battle with its purchase made, and how it ends, with no work spent on hints or advice.
fn played(question: &Question, budget: &Budget) -> Result<(Question, Tally), Overrun> {
    let battle = with_best_purchase(question, budget)?.battle;
    let tally = Play::new(&battle, Precision::EXACT, budget)?.tally;
    Ok((battle, tally))
}
