//! The one test of whether a typed word mattered: take it out, and see whether the set-up changes.

use crate::notation::{Options, Parameter};

/// Why a word was unused, where its game has nothing better to say.
pub(crate) const CHANGES_NOTHING: &str = "it changes nothing here";

/// A `Setup` is all that the solver reads of a `Question`. Nothing is solved here.
pub(crate) struct Trial<'a, Question, Setup> {
    /// Without the words that have been found unused.
    pub rest: Question,
    whole: Setup,
    set_up: &'a dyn Fn(&Question) -> Setup,
}

impl<'a, Question: Clone, Setup: PartialEq> Trial<'a, Question, Setup> {
    pub fn new(question: &Question, set_up: &'a dyn Fn(&Question) -> Setup) -> Self {
        Self { rest: question.clone(), whole: set_up(question), set_up }
    }

    /// `take_out` says whether the word was there. An unused word stays out, so of two that do
    /// one job, only the first to be tried is unused.
    pub fn is_unused(&mut self, take_out: impl FnOnce(&mut Question) -> bool) -> bool {
        let mut without = self.rest.clone();
        let is_unused = take_out(&mut without) && (self.set_up)(&without) == self.whole;
        if is_unused {
            self.rest = without;
        }
        is_unused
    }

    /// The unused `words`, in their order. The last is tried first.
    pub fn words<Word>(
        &mut self,
        words: impl IntoIterator<Item = Word>,
        take_out: impl Fn(&mut Question, &Word) -> bool,
    ) -> Vec<Word> {
        let last_first = Vec::from_iter(words).into_iter().rev();
        let mut unused: Vec<_> =
            last_first.filter(|word| self.is_unused(|it| take_out(it, word))).collect();
        unused.reverse();
        unused
    }

    /// The same for each option that is set and need not be.
    pub fn options(&mut self) -> Vec<&'static Parameter>
    where
        Question: Options,
    {
        let unused = self.words(0..Question::PARAMETERS.len(), |question, place| {
            question.fields().swap_remove(*place).is_some_and(|field| field.take_out())
        });
        unused.into_iter().map(|place| Question::PARAMETERS[place]).collect()
    }
}
