//! `shoot`: one volley. What hits, and who dies.

mod odds;
mod question;
mod report;
mod solver;
mod working;

use self::odds::Odds;
use self::question::{AT, Question};
use super::notation::{self, Word};
use super::rules::{Role, Stat};
use crate::budget::Budget;
use crate::notation::{Line, Parameter, Refusal};
use crate::question::{Calculator, Claim, Goal, Registration, Score, Search};
use crate::report::{Facts, Section};

pub static SHOOT: Registration<Question> = Registration::new(
    "shoot",
    "Middle-earth Strategy Battle Game: what a volley hits, and who dies",
)
.with_search()
.recognising(|question, _| Claim::by_own_words(is_about_shooting(question)))
.with_second_side_at(start_of_targets);

impl Calculator for Question {
    type Odds = Odds;

    fn solve(&self, budget: &Budget) -> Result<Odds, Refusal> {
        Ok(odds::solve(self, budget)?)
    }

    fn facts(&self, odds: &Odds) -> Facts {
        report::report(self, odds).into()
    }

    fn working(&self, odds: &Odds) -> Vec<Section> {
        working::working(self, odds)
    }
}

impl Goal for Question {
    fn goal(&self, side: &Parameter) -> Result<String, Refusal> {
        Ok(report::goal(self, *side == AT))
    }

    fn score(&self, odds: &Odds, side: &Parameter) -> Score {
        report::standing(odds, *side == AT)
    }
}

impl Search for Question {}

/// `8x Sv3+ bow at D5`.
fn start_of_targets(question: &Line) -> Option<usize> {
    Some(question.tokens().iter().skip(1).find(|token| token.is_word("at"))?.span.start)
}

/// A pasted profile has a Shoot value and a bow too, so beside a Fight those say nothing.
fn is_about_shooting(question: &Line) -> bool {
    let words = notation::words_in(question);
    let has_fight = words.contains(&Word::Stat(Stat::Fight));
    words.into_iter().any(|word| match word {
        Word::Stat(Stat::Shoot) => !has_fight,
        Word::Rule(rule) if rule.missile().is_some() => !has_fight,
        Word::Rule(rule) => {
            !has_fight
                && !rule.serves(Role::Fighter)
                && (rule.serves(Role::Shooter) || rule.serves(Role::Target))
        }
        word => matches!(word, Word::Stat(Stat::Shots) | Word::InTheWay | Word::ToHit),
    })
}
