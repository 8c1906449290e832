//! What a command must supply to be given `?`, alternatives, `got` and buttons.

use std::fmt::Debug;

use serde::Serialize;

use crate::budget::Budget;
use crate::dice::Chance;
use crate::notation::{Input, Line, Parameter, Refusal, Request};
use crate::report::{Report, Section};

/// One kind of question, such as `battle`. Wherever a `side` is asked for, it is the line that a
/// `?` or alternatives stand in, and the calculator says whose interest that is.
pub(crate) trait Calculator: Sync + 'static {
    /// The command's name.
    const NAME: &'static str;
    /// At most 100 characters.
    const SUMMARY: &'static str;
    /// Required ones first. `target` and `got` are added to them.
    const PARAMETERS: &'static [&'static Parameter];
    /// The options that trade places when sides are swapped.
    const OPPOSITES: &'static [[&'static Parameter; 2]] = &[];
    /// The `got` option, where the result is one number.
    const GOT: Option<&'static Parameter> = None;
    /// For `odds`, where another command can read the same lines: whether a question has this
    /// one's own words. It is tried only then or when it is named, with its sides in typed order.
    const TELLTALE: Option<fn(&Line) -> bool> = None;

    /// For `odds`: it is taken only where the other commands give no single reading.
    const IS_LAST_RESORT: bool = false;

    /// Everything typed, with names and defaults resolved.
    type Question: Debug + PartialEq;
    /// The solver's result. It serialises to the JSON answer.
    type Odds: Serialize;

    /// Makes every refusal but the budget's.
    fn read(input: &Input) -> Result<Self::Question, Refusal>;

    /// The canonical form: with only the built-in names, it reads back as an equal question.
    fn write(question: &Self::Question) -> Request;

    fn solve(question: &Self::Question, budget: &Budget) -> Result<Self::Odds, Refusal>;

    /// Fills both tiers: see [`Report`].
    fn report(question: &Self::Question, odds: &Self::Odds) -> Report;

    /// The steps from the question to the odds, short enough to check by hand.
    fn working(question: &Self::Question, odds: &Self::Odds) -> Vec<Section>;

    /// What `side` wants the chance of, such as "Attacker wins", or what the question lacks to say.
    fn goal(question: &Self::Question, side: &Parameter) -> Result<String, Refusal>;

    fn standing(question: &Self::Question, odds: &Self::Odds, side: &Parameter) -> Standing;

    /// What decides, in order, between alternatives whose standings are equal. Higher is better.
    fn tie_breaks(_question: &Self::Question, _odds: &Self::Odds, _side: &Parameter) -> Vec<f64> {
        Vec::new()
    }

    /// The chance of the goal alone. A search calls this many times, so it may skip the other figures.
    fn chance(
        question: &Self::Question,
        side: &Parameter,
        budget: &Budget,
    ) -> Result<Chance, Refusal> {
        let standing = Self::standing(question, &Self::solve(question, budget)?, side);
        Ok(standing.chance.unwrap_or(Chance::IMPOSSIBLE))
    }

    /// The same, perhaps with up to `most_lost` of the chance dropped on the way, to be quick.
    fn estimate(
        question: &Self::Question,
        side: &Parameter,
        _most_lost: f64,
        budget: &Budget,
    ) -> Result<Estimate, Refusal> {
        Self::chance(question, side, budget).map(Estimate::exact)
    }

    /// If the question asks for the highest mean and not for a chance: what that is a mean of.
    fn mean_sought(_question: &Self::Question, _side: &Parameter) -> Option<Mean> {
        None
    }

    /// That mean, for `side`. A search calls this many times, so it may skip the other figures.
    fn mean(question: &Self::Question, side: &Parameter, budget: &Budget) -> Result<f64, Refusal> {
        Ok(Self::standing(question, &Self::solve(question, budget)?, side).score)
    }

    /// What the Best play button asks in place of `question`.
    #[cfg_attr(not(feature = "bot"), allow(dead_code))]
    fn best_play(_question: &Request) -> Option<Request> {
        None
    }

    /// Given two questions that differ by one in one number: whether raising that number can be
    /// proved never to lower the chance of the goal. A search bisects only then.
    fn more_is_better(_fewer: &Self::Question, _more: &Self::Question, _side: &Parameter) -> bool {
        false
    }

    /// For `odds`: whether these sides are written as only this calculator's are, though another
    /// could read them too.
    fn is_unmistakable(_sides: &[Line]) -> bool {
        false
    }

    /// For `odds`: where the second side starts, in bytes, if something other than `vs` shows it.
    fn start_of_second_side(_question: &Line) -> Option<usize> {
        None
    }

    /// Where a real result stands among all results. Called only if there is a [`Self::GOT`].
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
}

/// How well one alternative serves a side.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Standing {
    /// The chance of the goal, if the question has one.
    pub chance: Option<Chance>,
    /// Decides between equal chances, or where there are none. Higher is better.
    pub score: f64,
    /// What else decides, in a few words each, the score first: "4.7 act on average". Never empty.
    pub figures: Vec<String>,
}

/// A chance that is sure to be within `error` of the true one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Estimate {
    pub chance: Chance,
    pub error: f64,
}

impl Estimate {
    pub fn exact(chance: Chance) -> Self {
        Self { chance, error: 0.0 }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Mean {
    /// Such as "profit".
    pub name: &'static str,
    pub unit: &'static str,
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
