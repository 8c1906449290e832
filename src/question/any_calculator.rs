//! A [`Calculator`] with `?` and alternatives added, and its types hidden so that it can be listed.

use super::decision::{Decision, TARGET};
use super::finder::Lowest;
use super::{Answer, Calculator, alternatives, peak, search, single};
use crate::budget::Budget;
use crate::notation::{Input, Line, Mention, Parameter, Refusal, Request};

/// The most characters in a canonical form, so that it fits in a message beside its answer.
pub(crate) const LONGEST_CANONICAL_FORM: usize = 3000;

pub(crate) trait AnyCalculator: Sync {
    fn name(&self) -> &'static str;
    fn summary(&self) -> &'static str;
    fn parameters(&self) -> Vec<&'static Parameter>;
    fn opposites(&self) -> &'static [[&'static Parameter; 2]];
    fn telltale(&self) -> Option<fn(&Line) -> bool>;
    fn is_last_resort(&self) -> bool;
    fn is_unmistakable(&self, sides: &[Line]) -> bool;
    fn start_of_second_side(&self, question: &Line) -> Option<usize>;
    #[cfg(feature = "bot")]
    fn best_play(&self, question: &Request) -> Option<Request>;
    /// Reads any question, solves nothing, and gives the names that it uses.
    fn check(&self, input: &Input) -> Result<Vec<Mention>, Refusal>;
    /// Reads a question with no decision in it, and solves nothing.
    fn canonical(&self, input: &Input) -> Result<Request, Refusal>;
    fn answer(
        &self,
        input: &Input,
        wants_working: bool,
        budget: &Budget,
    ) -> Result<Answer, Refusal>;
}

impl<C: Calculator> AnyCalculator for C {
    fn name(&self) -> &'static str {
        C::NAME
    }

    fn summary(&self) -> &'static str {
        C::SUMMARY
    }

    fn parameters(&self) -> Vec<&'static Parameter> {
        C::PARAMETERS.iter().copied().chain([&TARGET]).chain(C::GOT).collect()
    }

    fn opposites(&self) -> &'static [[&'static Parameter; 2]] {
        C::OPPOSITES
    }

    fn telltale(&self) -> Option<fn(&Line) -> bool> {
        C::TELLTALE
    }

    fn is_last_resort(&self) -> bool {
        C::IS_LAST_RESORT
    }

    fn is_unmistakable(&self, sides: &[Line]) -> bool {
        C::is_unmistakable(sides)
    }

    fn start_of_second_side(&self, question: &Line) -> Option<usize> {
        C::start_of_second_side(question)
    }

    #[cfg(feature = "bot")]
    fn best_play(&self, question: &Request) -> Option<Request> {
        C::best_play(question)
    }

    fn check(&self, input: &Input) -> Result<Vec<Mention>, Refusal> {
        let read = |input| Ok(single::Asked::<C>::read(input, false)?.mentions());
        match Decision::find::<C>(input)? {
            None => read(input.clone()),
            Some(Decision::Unknown(gap)) => {
                Ok(Lowest::<C>::find(input, &gap, &Budget::default())?.asked.mentions())
            }
            Some(Decision::Alternatives(choice)) => {
                let each =
                    choice.alternatives.iter().map(|one| read(choice.gap.fill(input, &one.tokens)));
                Ok(each.collect::<Result<Vec<_>, Refusal>>()?.concat())
            }
        }
    }

    fn canonical(&self, input: &Input) -> Result<Request, Refusal> {
        Ok(single::Asked::<C>::read(input.clone(), false)?.canonical())
    }

    fn answer(
        &self,
        input: &Input,
        wants_working: bool,
        budget: &Budget,
    ) -> Result<Answer, Refusal> {
        let answer = match Decision::find::<C>(input)? {
            None => single::answer::<C>(input, wants_working, budget),
            Some(Decision::Unknown(unknown)) => {
                let lowest = Lowest::<C>::find(input, &unknown, budget)?;
                match C::mean_sought(&lowest.asked.question, unknown.side()) {
                    Some(mean) => {
                        peak::answer(input, &unknown, lowest, mean, wants_working, budget)
                    }
                    None => search::answer(input, &unknown, lowest, wants_working, budget),
                }
            }
            Some(Decision::Alternatives(choice)) => {
                alternatives::answer::<C>(input, &choice, wants_working, budget)
            }
        }?;
        match answer.canonical().map_or(0, |canonical| canonical.to_string().chars().count()) {
            ..=LONGEST_CANONICAL_FORM => Ok(answer),
            length => Err(Refusal::new(format!(
                "With its names spelled out this question is {length} characters long, and the limit is {LONGEST_CANONICAL_FORM}."
            ))),
        }
    }
}
