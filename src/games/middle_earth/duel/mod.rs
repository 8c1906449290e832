//! `duel`: one fight. Who wins the duel roll, and what the winner's strikes do.

mod help;
mod odds;
mod options;
mod question;
mod read;
mod report;
mod solver;
mod tables;

pub use help::{NOTATION, RULES};
pub use tables::TABLES;

use self::odds::Odds;
use self::options::{AIM, Aim, EVIL, GOOD, TURNS};
use self::question::Question;
use self::solver::roll::DuelRoll;
use super::notation;
use super::rules::{EDITION, Edition, Effect, Group, Role, Roll, Stat};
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
    const PARAMETERS: &'static [&'static Parameter] = &[&GOOD, &EVIL, &EDITION, &AIM, &TURNS];
    const OPPOSITES: &'static [[&'static Parameter; 2]] = &[[&GOOD, &EVIL]];

    type Question = Question;
    type Odds = Odds;

    fn read(input: &Input) -> Result<Question, Refusal> {
        read::question(input)
    }

    fn write(question: &Question) -> Request {
        Request::new(Self::NAME)
            .with(GOOD.name, notation::write(&question.sides.good))
            .with(EVIL.name, notation::write(&question.sides.evil))
            .with(EDITION.name, question.edition)
            .with_some(AIM.name, Some(question.aim).filter(|aim| *aim != Aim::Win))
            .with_some(TURNS.name, Some(question.turns).filter(|turns| *turns > 1))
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
        let side = question.side_of(side);
        match question.aim {
            Aim::Win => {}
            Aim::Kill => read::check_strikes(question, &[side], &AIM)?,
            Aim::Survive => read::check_strikes(question, &[side.enemy()], &AIM)?,
        }
        Ok(report::goal(question, side))
    }

    fn standing(question: &Question, odds: &Odds, side: &Parameter) -> Standing {
        report::standing(question, odds, question.side_of(side))
    }

    fn chance(question: &Question, side: &Parameter, budget: &Budget) -> Result<Chance, Refusal> {
        let side = question.side_of(side);
        Ok(match question.aim_of(side) {
            Aim::Win if question.turns == 1 => {
                DuelRoll::new(&question.fighters()).wins(budget)?[side]
            }
            aim => odds::figures(question, budget)?.of_aim(aim, side).unwrap_or(Chance::IMPOSSIBLE),
        })
    }

    /// `F5 A2` is also five fighters and two artillery, and `S3` three submarines, but nobody types a battle so.
    fn is_unmistakable(sides: &[Line]) -> bool {
        let [one, other] = sides else { return false };
        let has = |letters: [&str; 2]| {
            notation::has_stat_by_letter(one, letters[0])
                && notation::has_stat_by_letter(other, letters[1])
        };
        [["f", "f"], ["s", "d"], ["d", "s"], ["a", "a"]].into_iter().any(has)
    }

    fn more_is_better(fewer: &Question, more: &Question, side: &Parameter) -> bool {
        let side = more.side_of(side);
        // One more model can stop a side from shielding, and so cost it dice.
        let is_plain =
            more.aim_of(side) == Aim::Win && more.turns == 1 && !more.has(side, Effect::Shielding);
        let (fewer, more) = (&fewer.sides[side], &more.sides[side]);
        is_plain
            && fewer.len() == more.len()
            && more.iter().zip(fewer).all(|(more, fewer)| duels_no_worse(more, fewer))
    }
}

/// Whether `more` has at least as much as `fewer` of everything that can help to win a duel.
fn duels_no_worse(more: &Group, fewer: &Group) -> bool {
    let keeps = |stat| more.profile.in_a_fight(stat) >= fewer.profile.in_a_fight(stat);
    let modifier =
        |it: &Group| it.profile.effects(Role::Fighter, Edition::Of2024).modifier(Roll::Duel);
    more.count >= fewer.count
        && [Stat::Fight, Stat::Attacks, Stat::Dice, Stat::Might].into_iter().all(keeps)
        && modifier(more) >= modifier(fewer)
        && more.profile.rolled().is_none()
}
