//! The edition and what it has, and the kind of dice.

use super::{Result, Spelling, VOCABULARY};
use crate::games::axis_and_allies::rules::{Edition, Rules, Technology, Theatre, Unit};
use crate::notation::{Input, Line, Parameter, Quote, Refusal, choice, flag, one_of, quoted};

pub const EDITION: Parameter =
    choice(Edition::CHOICES, "The edition of Axis & Allies (default Global 1940)")
        .named("edition")
        .or("global");

pub const LOW_LUCK: Parameter =
    flag("Add up the values: every 6 is a hit, and one die is rolled for the rest")
        .named("low_luck")
        .also(&["ll"])
        .written_last();

pub fn read_edition(input: &Input) -> Result<Edition> {
    input.get(&EDITION).map_err(|refusal| {
        let typed = input.typed(&EDITION).unwrap_or_default();
        let problem = format!("{} is a game that is not covered.", quoted(typed));
        let other_game = Line::alone(typed).cursor().not_covered(&VOCABULARY);
        other_game.map_or(refusal, |_| wrong_edition(problem, |_| true))
    })
}

/// Offers each edition that passes `test`.
pub fn wrong_edition(problem: String, test: impl Fn(&Rules) -> bool) -> Refusal {
    Refusal::new(problem).about(&EDITION).fix(format!("Set `edition` to {}.", editions_that(test)))
}

fn editions_that(test: impl Fn(&Rules) -> bool) -> String {
    let passing = Edition::ALL.iter().filter(|edition| test(edition.rules()));
    one_of(passing.map(|edition| format!("`{edition}`")))
}

impl Edition {
    /// Refuses `word` unless the edition `has` what it names.
    pub fn require(self, word: &Quote, what: &str, has: impl Fn(&Rules) -> bool) -> Result<()> {
        if has(self.rules()) {
            return Ok(());
        }
        let problem = format!("is not in this edition: {} has no {what}", self.rules().title());
        let fix = format!("Take it out, or set `edition` to {}.", editions_that(has));
        Err(word.refuse(problem).fix(fix))
    }

    /// The unit that `spelling` means in `theatre`, if the edition has it.
    pub fn unit(self, theatre: Theatre, spelling: Spelling, word: &Quote) -> Result<Unit> {
        let unit = spelling.unit(theatre, word)?;
        self.require(word, unit.plural(), |rules| rules.profile(unit).is_some()).map(|()| unit)
    }

    pub fn technology(self, technology: Technology, word: &Quote) -> Result<Technology> {
        let has_it = |rules: &Rules| rules.technologies().any(|(known, _)| known == technology);
        self.require(word, technology.name(), has_it).map(|()| technology)
    }
}
