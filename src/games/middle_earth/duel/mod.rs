//! `duel`: one fight. Who wins the duel roll, and what the winner's strikes do.

mod odds;
mod question;
mod read;
mod report;
mod solver;
mod tables;

pub use tables::TABLES;

use self::odds::Odds;
use self::question::{AIM, Aim, Question};
use self::solver::roll::DuelRoll;
use super::rules::{self, Edition, Effect, Group, Role, Roll, Stat};
use super::{notation, unused, wording};
use crate::budget::Budget;
use crate::dice::Chance;
use crate::notation::{Line, Parameter, Refusal};
use crate::question::{Calculator, Claim, Goal, Registration, Score, Search};
use crate::report::{Facts, Section};

pub static DUEL: Registration<Question> =
    Registration::new("duel", "Middle-earth Strategy Battle Game: who wins a fight, and who dies")
        .with_search()
        .recognising(recognises);

impl Calculator for Question {
    type Odds = Odds;

    fn solve(&self, budget: &Budget) -> Result<Odds, Refusal> {
        Ok(odds::solve(self, budget)?)
    }

    fn facts(&self, odds: &Odds) -> Facts {
        report::facts(self, odds)
    }

    fn working(&self, odds: &Odds) -> Vec<Section> {
        report::working(self, odds)
    }
}

impl Goal for Question {
    fn goal(&self, side: &Parameter) -> Result<String, Refusal> {
        let side = self.side_of(side);
        match self.aim {
            Aim::Win => {}
            Aim::Kill => read::check_strikes(self, &[side], &AIM)?,
            Aim::Survive => read::check_strikes(self, &[side.enemy()], &AIM)?,
        }
        Ok(self.aim_in_words(side))
    }

    fn score(&self, odds: &Odds, side: &Parameter) -> Score {
        report::score(self, odds, self.side_of(side))
    }
}

impl Search for Question {
    fn chance(&self, side: &Parameter, budget: &Budget) -> Result<Chance, Refusal> {
        let side = self.side_of(side);
        Ok(match self.aim_of(side) {
            Aim::Win if self.turns == 1 => DuelRoll::new(&self.fighters()).wins(budget)?[side],
            aim => odds::figures(self, budget)?.of_aim(aim, side).unwrap_or(Chance::IMPOSSIBLE),
        })
    }

    fn is_no_worse_than(&self, fewer: &Self, side: &Parameter) -> bool {
        let side = self.side_of(side);
        // One more model can stop a side from shielding, and so cost it dice.
        let is_plain =
            self.aim_of(side) == Aim::Win && self.turns == 1 && !self.has(side, Effect::Shielding);
        let (fewer, more) = (&fewer.sides[side], &self.sides[side]);
        is_plain
            && fewer.len() == more.len()
            && more.iter().zip(fewer).all(|(more, fewer)| duels_no_worse(more, fewer))
    }
}

/// `F5 A2` is also five fighters and two artillery, and `S3` three submarines, but nobody types a battle so.
fn recognises(_: &Line, sides: &[Line]) -> Claim {
    let [one, other] = sides else { return Claim::Possible };
    let has = |letters: [&str; 2]| {
        notation::has_stat_by_letter(one, letters[0])
            && notation::has_stat_by_letter(other, letters[1])
    };
    Claim::certain_if([["f", "f"], ["s", "d"], ["d", "s"], ["a", "a"]].into_iter().any(has))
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
