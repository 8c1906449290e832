//! `cast`: one magical power. Whether it is cast, and whether it is resisted.

mod odds;
mod question;
mod report;
mod solver;

use self::odds::Odds;
use self::question::{Question, RESIST};
use super::notation::{self, Word};
use super::rules::{Role, Stat};
use crate::budget::Budget;
use crate::notation::{Line, Parameter, Refusal};
use crate::question::{Calculator, Claim, Goal, Registration, Score, Search};
use crate::report::{Facts, Section, percent};

pub static CAST: Registration<Question> = Registration::new(
    "cast",
    "Middle-earth Strategy Battle Game: whether a spell is cast, and whether it is resisted",
)
.with_search()
.recognising(|question, _| Claim::by_own_words(is_about_magic(question)));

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
        report::working(odds)
    }
}

impl Goal for Question {
    fn goal(&self, side: &Parameter) -> Result<String, Refusal> {
        Ok(if *side == RESIST { "The spell fails" } else { "The spell works" }.to_owned())
    }

    fn score(&self, odds: &Odds, side: &Parameter) -> Score {
        let chance = if *side == RESIST { odds.sticks.complement() } else { odds.sticks };
        Score::new(Some(chance), 0.0, [format!("cast {}", percent(odds.casts))])
    }
}

impl Search for Question {}

/// Dice and Will are words of other questions too, but not beside Might or on both sides.
fn is_about_magic(question: &Line) -> bool {
    let words = notation::words_in(question);
    let count = |stat| words.iter().filter(|word| **word == Word::Stat(stat)).count();
    let is_magic = |word: &Word| matches!(word, Word::Rule(it) if it.serves(Role::Caster) || it.serves(Role::Resister));
    let has_dice = count(Stat::Will) > 0
        || (count(Stat::Dice) > 0
            && count(Stat::Dice) + count(Stat::Might) + usize::from(words.contains(&Word::Rolled))
                > 1);
    count(Stat::Casting) > 0
        || (count(Stat::Fight) + count(Stat::Courage) == 0
            && (has_dice || words.iter().any(is_magic)))
}
