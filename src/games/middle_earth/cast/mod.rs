//! `cast`: one magical power. Whether it is cast, and whether it is resisted.

mod help;
mod odds;
mod options;
mod question;
mod report;
mod solver;

pub use help::HELP;
pub use options::LINES;

use self::odds::Odds;
use self::options::{CASTER, RESIST};
use self::question::Question;
use super::notation::{self, Word};
use super::rules::{EDITION, Role, Stat};
use crate::budget::Budget;
use crate::notation::{Input, Line, Parameter, Refusal, Request};
use crate::question::{Calculator, Standing};
use crate::report::{Report, Section, percent};

pub struct Cast;

impl Calculator for Cast {
    const NAME: &'static str = "cast";
    const SUMMARY: &'static str =
        "Middle-earth Strategy Battle Game: whether a spell is cast, and whether it is resisted";
    const PARAMETERS: &'static [&'static Parameter] = &[&CASTER, &RESIST, &EDITION];
    const TELLTALE: Option<fn(&Line) -> bool> = Some(is_about_magic);

    type Question = Question;
    type Odds = Odds;

    fn read(input: &Input) -> Result<Question, Refusal> {
        Question::read(input)
    }

    fn write(question: &Question) -> Request {
        Request::new(Self::NAME)
            .with(CASTER.name, notation::write(&question.caster))
            .with_some(RESIST.name, question.resister.as_deref().map(notation::write))
            .with(EDITION.name, question.edition)
    }

    fn solve(question: &Question, budget: &Budget) -> Result<Odds, Refusal> {
        budget.poll()?;
        Ok(Odds::new(question))
    }

    fn report(question: &Question, odds: &Odds) -> Report {
        report::report(question, odds)
    }

    fn working(_: &Question, odds: &Odds) -> Vec<Section> {
        report::working(odds)
    }

    fn goal(_: &Question, side: &Parameter) -> Result<String, Refusal> {
        Ok(if *side == RESIST { "The spell fails" } else { "The spell works" }.to_owned())
    }

    fn standing(_: &Question, odds: &Odds, side: &Parameter) -> Standing {
        Standing {
            chance: Some(if *side == RESIST { odds.sticks.complement() } else { odds.sticks }),
            score: 0.0,
            figures: vec![format!("cast {}", percent(odds.casts))],
        }
    }
}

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
