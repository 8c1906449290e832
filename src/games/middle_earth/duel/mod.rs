//! `duel`: one fight. Who wins the duel roll, and what the winner's strikes do.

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
use self::options::{EDITION, EVIL, GOOD, side_of};
use self::question::Question;
use self::solver::roll::DuelRoll;
use super::notation;
use super::rules::{Group, Roll, Sides, Stat};
use crate::budget::Budget;
use crate::dice::Chance;
use crate::notation::{Input, Line, Parameter, Refusal, Request};
use crate::question::{Calculator, Standing};
use crate::report::{Report, Section};

pub struct Duel;

impl Calculator for Duel {
    const NAME: &'static str = "duel";
    const SUMMARY: &'static str =
        "Middle-earth Strategy Battle Game: who wins a fight, and who dies";
    const PARAMETERS: &'static [&'static Parameter] = &[&GOOD, &EVIL, &EDITION];
    const OPPOSITES: &'static [[&'static Parameter; 2]] = &[[&GOOD, &EVIL]];

    type Question = Question;
    type Odds = Odds;

    fn read(input: &Input) -> Result<Question, Refusal> {
        let good = notation::read_side(input.line(&GOOD)?)?;
        let evil = notation::read_side(input.line(&EVIL)?)?;
        Ok(Question { sides: Sides { good, evil }, edition: input.choice(&EDITION)? })
    }

    fn write(question: &Question) -> Request {
        Request::new(Self::NAME)
            .with(GOOD.name, notation::write(&question.sides.good))
            .with(EVIL.name, notation::write(&question.sides.evil))
            .with(EDITION.name, question.edition)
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
        Ok(report::does(question, side_of(side), "win"))
    }

    fn standing(_: &Question, odds: &Odds, side: &Parameter) -> Standing {
        report::standing(odds, side_of(side))
    }

    fn chance(question: &Question, side: &Parameter, budget: &Budget) -> Result<Chance, Refusal> {
        Ok(DuelRoll::new(&question.fighters()).wins(budget)?[side_of(side)])
    }

    /// `F5 A2` is also five fighters and two artillery, but nobody types a battle so.
    fn is_unmistakable(side: &Line) -> bool {
        notation::has_fight_by_letter(side)
    }

    fn more_is_better(fewer: &Question, more: &Question, side: &Parameter) -> bool {
        let (fewer, more) = (&fewer.sides[side_of(side)], &more.sides[side_of(side)]);
        fewer.len() == more.len()
            && more.iter().zip(fewer).all(|(more, fewer)| duels_no_worse(more, fewer))
    }
}

/// Whether `more` has at least as much as `fewer` of everything that can help to win a duel.
fn duels_no_worse(more: &Group, fewer: &Group) -> bool {
    let keeps = |stat| more.profile.stat(stat) >= fewer.profile.stat(stat);
    more.count >= fewer.count
        && [Stat::Fight, Stat::Attacks, Stat::Dice, Stat::Might].into_iter().all(keeps)
        && more.profile.modifier(Roll::Duel) >= fewer.profile.modifier(Roll::Duel)
}
