//! `matchup`: one card against another, to the end.

mod fight;
mod question;
mod report;
mod solver;

use self::question::{FIRST, Question, Side};
use self::report::{Names, facts, keeps, working};
use self::solver::{Odds, solve};
use crate::budget::Budget;
use crate::notation::{Parameter, Refusal};
use crate::question::{Calculator, Claim, Goal, Registration, Score, Search};
use crate::report::Figure::Mean;
use crate::report::{Facts, Section, fact};

pub static MATCHUP: Registration<Question> =
    Registration::new("matchup", "Heroscape: who wins when one card fights another")
        .with_search()
        // `q9 vs jotun special` is an attack on Q9, though it could be read as two cards.
        .recognising(|_, _| Claim::LastResort);

impl Calculator for Question {
    type Odds = Odds;

    fn solve(&self, budget: &Budget) -> Result<Odds, Refusal> {
        Ok(solve(self, budget)?)
    }

    fn facts(&self, odds: &Odds) -> Facts {
        facts(self, odds)
    }

    fn working(&self, odds: &Odds) -> Vec<Section> {
        working(self, odds)
    }
}

impl Goal for Question {
    fn goal(&self, side: &Parameter) -> Result<String, Refusal> {
        Ok(Names::new(self).does(side_of(side), "win"))
    }

    fn score(&self, odds: &Odds, side: &Parameter) -> Score {
        let side = side_of(side);
        let kept = keeps(odds, side).map(|kept| fact!("keeps {}", kept));
        let figure = kept.unwrap_or_else(|| fact!("{} rounds", Mean(odds.rounds)));
        Score::new(Some(odds.sides[side].wins), odds.sides[side].left.mean(), [figure])
    }
}

impl Search for Question {}

fn side_of(line: &Parameter) -> Side {
    if *line == FIRST { Side::First } else { Side::Second }
}
