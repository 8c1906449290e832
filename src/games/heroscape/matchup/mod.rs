//! `matchup`: one card against another, to the end.

mod fight;
mod help;
mod odds;
mod options;
mod question;
mod repertoire;
mod report;
mod solver;

pub use help::HELP;
pub use options::is_a_side;

use self::odds::Odds;
use self::options::{DISTANCE, FIRST, SECOND, SHOTS, STARTS};
use self::question::{Question, Side, Sides};
use self::report::Names;
use crate::budget::Budget;
use crate::games::heroscape::notation::read_fighter;
use crate::games::heroscape::numbers::mean;
use crate::games::heroscape::rules::Stat;
use crate::notation::{Input, Parameter, Refusal, Request};
use crate::question::{Calculator, Standing};
use crate::report::{Report, Section};

pub struct Matchup;

impl Calculator for Matchup {
    const NAME: &'static str = "matchup";
    const SUMMARY: &'static str = "Heroscape: who wins when one card fights another";
    const PARAMETERS: &'static [&'static Parameter] =
        &[&FIRST, &SECOND, &DISTANCE, &STARTS, &SHOTS];
    const OPPOSITES: &'static [[&'static Parameter; 2]] = &[[&FIRST, &SECOND]];
    /// `q9 vs jotun special` is an attack on Q9, though it could be read as two cards.
    const IS_LAST_RESORT: bool = true;

    type Question = Question;
    type Odds = Odds;

    fn read(input: &Input) -> Result<Question, Refusal> {
        let first = read_fighter(input.line(&FIRST)?)?;
        let second = read_fighter(input.line(&SECOND)?)?;
        let starts = input.optional_choice::<String>(&STARTS)?.map(|name| side_of(&name));
        let (mut cards, mut distance) = (Sides { first, second }, input.whole(&DISTANCE)?);
        for side in Side::BOTH {
            let Some(own) = cards[side].figure.typed.stats.remove(&Stat::Distance) else {
                continue;
            };
            if distance.replace(own).is_some_and(|other| other != own) {
                return Err(Refusal::new("Two distances are given.")
                    .about(&DISTANCE)
                    .fix("Keep one of the two."));
            }
        }
        Ok(Question { cards, starts, distance, shots: input.whole(&SHOTS)? })
    }

    fn write(question: &Question) -> Request {
        let lines = Sides { first: FIRST.name, second: SECOND.name };
        Request::new(Self::NAME)
            .with(FIRST.name, &question.cards.first)
            .with(SECOND.name, &question.cards.second)
            .with_some(DISTANCE.name, question.distance)
            .with_some(STARTS.name, question.starts.map(|side| lines[side]))
            .with_some(SHOTS.name, question.shots)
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

    fn goal(question: &Question, side: &Parameter) -> Result<String, Refusal> {
        Ok(Names::new(question).does(side_of(side.name), "win"))
    }

    fn standing(_: &Question, odds: &Odds, side: &Parameter) -> Standing {
        let side = side_of(side.name);
        let kept = report::keeps(odds, side, |it| it).map(|kept| format!("keeps {kept}"));
        Standing {
            chance: Some(odds.sides[side].wins),
            score: odds.sides[side].left.mean(),
            figures: vec![kept.unwrap_or_else(|| format!("{} rounds", mean(odds.rounds)))],
        }
    }
}

fn side_of(name: &str) -> Side {
    if name == FIRST.name { Side::First } else { Side::Second }
}
