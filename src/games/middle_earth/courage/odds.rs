//! From Courage tests to their figures.

use serde::Serialize;

use super::question::Question;
use super::solver::Test;
use crate::dice::{Chance, Distribution};
use crate::games::middle_earth::not_counted;
use crate::games::middle_earth::rules::Role;

#[derive(Debug, Serialize)]
pub struct Odds {
    pub passes: f64,
    pub all_pass: Chance,
    pub passed: Distribution,
    /// With no Will or Might spent.
    pub passes_unaided: f64,
    not_counted: Vec<String>,
}

impl Odds {
    pub fn new(question: &Question) -> Self {
        let passed = |test: fn(Test) -> Test| {
            question.models.iter().fold(Distribution::always(0), |sum, group| {
                let chance = test(Test::of(group)).chance().value();
                sum.plus(&Distribution::binomial(group.count as usize, chance))
            })
        };
        let (passed, passes_unaided) = (passed(|test| test), passed(Test::unaided).mean());
        Self {
            passes: passed.mean(),
            all_pass: passed.at_least(question.count()),
            passed,
            passes_unaided,
            not_counted: not_counted::names(&[(&question.models, Role::Tested)]),
        }
    }
}
