//! The calculators. Each folder is one game: its notation, its rules, its solver and its report.

pub(crate) mod activation;
pub(crate) mod battle;
pub(crate) mod duel;
pub(crate) mod survival;

use std::fmt::Debug;

use serde::Serialize;

use crate::budget::Budget;
use crate::dice::Chance;
use crate::notation::{Input, Line, Name, Parameter, Refusal, Request};
use crate::report::{Example, Report, Section};

/// What a game gives the layers above it. Wherever a `side` is asked for, it is the line that a
/// `?` or alternatives stand in, and the game says whose interest that is.
pub(crate) trait Game: 'static {
    /// The command's name.
    const NAME: &'static str;
    /// At most 100 characters.
    const SUMMARY: &'static str;
    /// Required ones first. `target` and `got` are added for every game.
    const PARAMETERS: &'static [&'static Parameter];
    /// The options that trade places when sides are swapped.
    const OPPOSITES: &'static [[&'static Parameter; 2]] = &[];
    /// The `got` option, for a game whose result is one number.
    const GOT: Option<&'static Parameter> = None;
    const TABLES: &'static [ReferenceTable];
    const LISTINGS: &'static [Listing] = &[];
    /// The first is named after the game, and its first example stands in the overview.
    const HELP: &'static [HelpTopic];

    /// Everything typed, with names and defaults resolved.
    type Question: Debug + PartialEq;
    /// The solver's result. It serialises to the JSON answer.
    type Odds: Serialize;

    /// Makes every refusal but the budget's.
    fn read(input: &Input) -> Result<Self::Question, Refusal>;

    /// The canonical form: with only the built-in names, it reads back as an equal question.
    fn write(question: &Self::Question) -> Request;

    fn solve(question: &Self::Question, budget: &Budget) -> Result<Self::Odds, Refusal>;

    fn report(question: &Self::Question, odds: &Self::Odds) -> Report;

    /// The steps from the question to the odds, short enough to check by hand.
    fn working(question: &Self::Question, odds: &Self::Odds) -> Vec<Section>;

    /// What `side` wants the chance of, such as "Attacker wins", or what the question lacks to say.
    fn goal(question: &Self::Question, side: &Parameter) -> Result<String, Refusal>;

    fn standing(question: &Self::Question, odds: &Self::Odds, side: &Parameter) -> Standing;

    /// The chance of the goal alone. A search calls this many times, so a game may skip its extras.
    fn chance(
        question: &Self::Question,
        side: &Parameter,
        budget: &Budget,
    ) -> Result<Chance, Refusal> {
        let standing = Self::standing(question, &Self::solve(question, budget)?, side);
        Ok(standing.chance.unwrap_or(Chance::IMPOSSIBLE))
    }

    /// Given two questions that differ by one in one number: whether raising that number can be
    /// proved never to lower the chance of the goal. A search bisects only then.
    fn more_is_better(_fewer: &Self::Question, _more: &Self::Question, _side: &Parameter) -> bool {
        false
    }

    /// Where a real result stands among all results. Called only if the game has [`Self::GOT`].
    fn luck(
        _question: &Self::Question,
        _odds: &Self::Odds,
        _got: i64,
        _budget: &Budget,
    ) -> Result<Luck, Refusal> {
        Err(Refusal::new(format!(
            "`{}` has no single number to compare a result with.",
            Self::NAME
        )))
    }

    /// The words to offer while `line` is being typed.
    fn keywords(line: &Parameter) -> Vec<&'static str>;

    fn built_in_names() -> Vec<Name> {
        Vec::new()
    }

    /// Checks a line that is to be saved, and gives it in canonical form with no names in it.
    /// It need only be sound under some edition or ruleset, and for some side.
    fn resolve(line: &Line) -> Result<String, Refusal>;

    /// Whether a saved name spelled like `line` would hide something that the notation means.
    fn is_notation(line: &Line) -> bool;
}

/// How well one alternative serves a side.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Standing {
    /// The chance of the goal, if the question has one.
    pub chance: Option<Chance>,
    /// Decides between equal chances, or where there are none. Higher is better.
    pub score: f64,
    /// The score and any cost in a few words: "4.7 act on average", "costs 42 IPC".
    pub detail: String,
}

/// A real result among all that could have happened.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Luck {
    pub at_most: Chance,
    pub at_least: Chance,
    /// The result in words: "3 activated", "attacker left with 4".
    #[serde(skip)]
    pub result: String,
    /// Who is glad of a higher number: "the attacker".
    #[serde(skip)]
    pub higher_favours: &'static str,
}

/// One choice of the `table` command.
#[derive(Debug)]
pub(crate) struct ReferenceTable {
    pub name: &'static str,
    /// The options that it reads.
    pub parameters: &'static [&'static Parameter],
    pub build: fn(&Input, &Budget) -> Result<Report, Refusal>,
}

/// A further command of a game's own, such as `rank`.
#[derive(Debug)]
pub(crate) struct Listing {
    pub name: &'static str,
    pub summary: &'static str,
    pub parameters: &'static [&'static Parameter],
    pub build: fn(&Input, &Budget) -> Result<Listed, Refusal>,
}

#[derive(Debug)]
pub(crate) struct Listed {
    pub report: Report,
    pub json: serde_json::Value,
}

/// One choice of the `help` command.
#[derive(Debug)]
pub(crate) struct HelpTopic {
    pub name: &'static str,
    pub title: &'static str,
    /// What it is about, in a sentence.
    pub summary: &'static str,
    pub sections: fn() -> Vec<Section>,
    pub examples: &'static [Example],
}
