//! What a command must supply to be answered, and what more earns it alternatives, `?` and `got`.

use serde::Serialize;

use crate::budget::Budget;
use crate::dice::Chance;
use crate::notation::{Options, Parameter, Refusal};
use crate::report::{Fact, Facts, Section};

/// A question as `options!` declares it, with its names and defaults resolved.
pub(crate) trait Calculator: Options + 'static {
    /// The solver's result. It serialises to the JSON answer.
    type Odds: Serialize;

    /// Polls the budget, and holds its memory there.
    fn solve(&self, budget: &Budget) -> Result<Self::Odds, Refusal>;

    fn facts(&self, odds: &Self::Odds) -> Facts;

    /// The steps from the question to the odds, short enough to check by hand.
    fn working(&self, _odds: &Self::Odds) -> Vec<Section> {
        Vec::new()
    }
}

/// What each side wants. A `side` is the line that a `?` or the alternatives stand in.
pub(crate) trait Goal: Calculator {
    /// Such as "Attacker wins", or else what the question lacks to say.
    fn goal(&self, side: &Parameter) -> Result<String, Refusal>;

    fn score(&self, odds: &Self::Odds, side: &Parameter) -> Score;
}

/// Short cuts for a `?`, which solves many questions. None of them is needed.
pub(crate) trait Search: Goal {
    /// The chance of the goal, without the other figures.
    fn chance(&self, side: &Parameter, budget: &Budget) -> Result<Chance, Refusal> {
        Ok(self.score(&self.solve(budget)?, side).chance.unwrap_or(Chance::IMPOSSIBLE))
    }

    /// The same, perhaps with up to `most_lost` of the chance dropped on the way, to be quick.
    fn estimate(
        &self,
        side: &Parameter,
        _most_lost: f64,
        budget: &Budget,
    ) -> Result<Estimate, Refusal> {
        self.chance(side, budget).map(Estimate::exact)
    }

    /// If it asks for the highest mean IPC and not for a chance: that mean's name, such as "profit".
    fn mean_sought(&self, _side: &Parameter) -> Option<&'static str> {
        None
    }

    /// That mean, without the other figures.
    fn mean(&self, side: &Parameter, budget: &Budget) -> Result<f64, Refusal> {
        Ok(self.score(&self.solve(budget)?, side).value)
    }

    /// Given a question with one less of one number: whether raising that number can be proved
    /// never to lower the chance of the goal. A search bisects only then.
    fn is_no_worse_than(&self, _fewer: &Self, _side: &Parameter) -> bool {
        false
    }
}

/// For a question whose result is one number, which `got` gives.
pub(crate) trait Luck: Calculator {
    const GOT: &Parameter;

    fn luck(&self, odds: &Self::Odds, got: i64, budget: &Budget) -> Result<Percentile, Refusal>;
}

/// How well one alternative serves a side. Higher is better throughout.
#[derive(Debug, Clone, Default)]
pub(crate) struct Score {
    /// The chance of the goal, if the question has one.
    pub chance: Option<Chance>,
    /// Decides between equal chances, or where there are none.
    pub value: f64,
    /// These decide between equal values, in order.
    pub tie_breaks: Vec<f64>,
    /// The figures to show, in a few words each, the value first: "4.7 act on average".
    pub figures: Vec<Fact>,
}

impl Score {
    /// There must be at least one figure.
    pub fn new(
        chance: Option<Chance>,
        value: f64,
        figures: impl IntoIterator<Item = impl Into<Fact>>,
    ) -> Self {
        let figures = figures.into_iter().map(Into::into).collect();
        Self { chance, value, tie_breaks: Vec::new(), figures }
    }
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

/// A real result among all that could have happened.
#[derive(Debug, Serialize)]
pub(crate) struct Percentile {
    pub at_most: Chance,
    pub at_least: Chance,
    /// The result in words: "3 activated", "attacker left with 4".
    #[serde(skip)]
    pub result: String,
    /// Who is glad of a higher number: "the attacker".
    #[serde(skip)]
    pub higher_favours: &'static str,
}
