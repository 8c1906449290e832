//! `courage`: one Courage test for each model.

mod odds;
mod question;
mod report;
mod solver;

use self::odds::Odds;
use self::question::Question;
use super::notation::{self, Word};
use super::rules::{Role, Stat};
use crate::budget::Budget;
use crate::notation::{Line, Parameter, Refusal};
use crate::question::{Calculator, Claim, Goal, Registration, Score, Search};
use crate::report::{Facts, Section, decimal};

pub static COURAGE: Registration<Question> =
    Registration::new("courage", "Middle-earth Strategy Battle Game: who passes a Courage test")
        .with_search()
        .recognising(|question, _| Claim::by_own_words(is_about_courage(question)));

impl Calculator for Question {
    type Odds = Odds;

    fn solve(&self, budget: &Budget) -> Result<Odds, Refusal> {
        budget.poll()?;
        Ok(Odds::new(self))
    }

    fn facts(&self, odds: &Odds) -> Facts {
        report::report(self, odds).into()
    }

    fn working(&self, odds: &Odds) -> Vec<Section> {
        report::working(self, odds)
    }
}

impl Goal for Question {
    fn goal(&self, _: &Parameter) -> Result<String, Refusal> {
        Ok(report::goal(self))
    }

    fn score(&self, odds: &Odds, _: &Parameter) -> Score {
        let figures = vec![format!("{} pass on average", decimal(odds.passes, 2))];
        Score::new(Some(odds.all_pass), odds.passes, figures)
    }
}

impl Search for Question {}

/// A battle's `3c` is three cruisers, so Courage must come before its number.
fn is_about_courage(question: &Line) -> bool {
    let words = notation::words_in(question);
    let has_value = question.tokens().array_windows().any(|[word, value]| {
        (word.is_word("c") && value.touches_previous) || word.is_word("courage")
    });
    let has_rule =
        words.iter().any(|word| matches!(word, Word::Rule(it) if it.serves(Role::Tested)));
    let has_two_sides = question.tokens().iter().any(|it| it.is_word("v") || it.is_word("vs"));
    (has_value || has_rule) && !has_two_sides && !words.contains(&Word::Stat(Stat::Fight))
}
