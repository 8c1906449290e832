//! `battle`: the odds of a battle on land or at sea.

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

use self::odds::Odds;
use self::options::{
    ARMY, EDITION, GOT, KEEP_LAND, LOSSES, LOW_LUCK, RETREAT_AT, ROUNDS, SUBMERGE, side_of,
};
use self::question::Question;
use self::solver::monotone;
use crate::budget::Budget;
use crate::dice::Chance;
use crate::games::sides::Side;
use crate::notation::{Input, Parameter, Refusal, Request};
use crate::question::{Calculator, Luck, Standing};
use crate::report::{Report, Section, decimal, grouped};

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

    fn goal(_: &Question, side: &Parameter) -> Result<String, Refusal> {
        Ok(match side_of(side) {
            Side::Attacker => "Attacker wins".to_owned(),
            Side::Defender => "Defender holds".to_owned(),
        })
    }

    fn standing(question: &Question, odds: &Odds, side: &Parameter) -> Standing {
        let side = side_of(side);
        let cost = question.rules().cost(&question.armies[side].units());
        let lost = decimal(odds.sides[side].ipc_lost, 1);
        let price = format!("costs {} IPC, and loses {lost} on average", grouped(cost.into()));
        Standing {
            chance: Some(goal_of(side, odds.attacker_wins)),
            score: -f64::from(cost),
            detail: report::other_victory(question, odds)
                .into_iter()
                .chain([price])
                .collect::<Vec<_>>()
                .join(" · "),
        }
    }

    fn chance(question: &Question, side: &Parameter, budget: &Budget) -> Result<Chance, Refusal> {
        Ok(goal_of(side_of(side), odds::attacker_wins(question, budget)?))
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

/// The defender's goal is anything but a win for the attacker.
fn goal_of(side: Side, attacker_wins: Chance) -> Chance {
    match side {
        Side::Attacker => attacker_wins,
        Side::Defender => attacker_wins.complement(),
    }
}
