//! The list of games, each behind one interface that hides its types.

use std::marker::PhantomData;

use super::decision::{Decision, TARGET};
use super::{Answer, LONGEST_CANONICAL_FORM, alternatives, search, single};
use crate::budget::Budget;
use crate::games::{self, Game, HelpTopic, Listing, ReferenceTable};
use crate::notation::{Input, Line, Name, Parameter, Refusal, Request};

pub(crate) fn calculators() -> &'static [&'static dyn Calculator] {
    &[
        // duel
        &Erased::<games::duel::Duel>::GAME,
        &Erased::<games::activation::Activation>::GAME,
        &Erased::<games::battle::Battle>::GAME,
        // survival
        &Erased::<games::survival::Survival>::GAME,
    ]
}

pub(crate) fn calculator(name: &str) -> Option<&'static dyn Calculator> {
    calculators().iter().copied().find(|game| game.name() == name)
}

/// A [`Game`], with decisions added and its types taken away.
pub(crate) trait Calculator: Sync {
    fn name(&self) -> &'static str;
    fn summary(&self) -> &'static str;
    fn parameters(&self) -> Vec<&'static Parameter>;
    fn opposites(&self) -> &'static [[&'static Parameter; 2]];
    fn tables(&self) -> &'static [ReferenceTable];
    fn listings(&self) -> &'static [Listing];
    fn help(&self) -> &'static [HelpTopic];
    fn keywords(&self, line: &Parameter) -> Vec<&'static str>;
    fn built_in_names(&self) -> Vec<Name>;
    fn resolve(&self, line: &Line) -> Result<String, Refusal>;
    fn is_notation(&self, line: &Line) -> bool;
    /// Reads a question with no decision in it, and solves nothing.
    fn canonical(&self, input: &Input) -> Result<Request, Refusal>;
    fn answer(
        &self,
        input: &Input,
        wants_working: bool,
        budget: &Budget,
    ) -> Result<Answer, Refusal>;
}

struct Erased<G>(PhantomData<fn() -> G>);

impl<G: Game> Erased<G> {
    const GAME: Self = Self(PhantomData);
}

impl<G: Game> Calculator for Erased<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn summary(&self) -> &'static str {
        G::SUMMARY
    }

    fn parameters(&self) -> Vec<&'static Parameter> {
        G::PARAMETERS.iter().copied().chain([&TARGET]).chain(G::GOT).collect()
    }

    fn opposites(&self) -> &'static [[&'static Parameter; 2]] {
        G::OPPOSITES
    }

    fn tables(&self) -> &'static [ReferenceTable] {
        G::TABLES
    }

    fn listings(&self) -> &'static [Listing] {
        G::LISTINGS
    }

    fn help(&self) -> &'static [HelpTopic] {
        G::HELP
    }

    fn keywords(&self, line: &Parameter) -> Vec<&'static str> {
        G::keywords(line)
    }

    fn built_in_names(&self) -> Vec<Name> {
        G::built_in_names()
    }

    fn resolve(&self, line: &Line) -> Result<String, Refusal> {
        G::resolve(line)
    }

    fn is_notation(&self, line: &Line) -> bool {
        G::is_notation(line)
    }

    fn canonical(&self, input: &Input) -> Result<Request, Refusal> {
        Ok(single::Asked::<G>::read(input.clone(), false)?.canonical())
    }

    fn answer(
        &self,
        input: &Input,
        wants_working: bool,
        budget: &Budget,
    ) -> Result<Answer, Refusal> {
        let answer = match Decision::find::<G>(input)? {
            None => single::answer::<G>(input, wants_working, budget),
            Some(Decision::Unknown(unknown)) => {
                search::answer::<G>(input, &unknown, wants_working, budget)
            }
            Some(Decision::Alternatives(choice)) => {
                alternatives::answer::<G>(input, &choice, wants_working, budget)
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
