//! The edition and what it has, and the kind of dice.

use super::{Spelling, VOCABULARY};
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

pub fn read_edition(input: &Input) -> Result<Edition, Refusal> {
    input.get(&EDITION).map_err(|refusal| {
        let typed = input.typed(&EDITION).unwrap_or_default();
        match Line::alone(typed).cursor().not_covered(&VOCABULARY) {
            Some(_) => Refusal::new(format!("{} is a game that is not covered.", quoted(typed)))
                .about(&EDITION)
                .fix(format!("Set `edition` to {}.", editions_that(|_| true))),
            None => refusal,
        }
    })
}

/// Their names, as a list to choose from.
pub fn editions_that(test: impl Fn(&Rules) -> bool) -> String {
    let passing = Edition::ALL.iter().filter(|edition| test(edition.rules()));
    one_of(passing.map(|edition| format!("`{edition}`")))
}

/// Refuses `word` unless the edition `has` what it names.
pub fn require(
    edition: Edition,
    word: &Quote,
    what: &str,
    has: impl Fn(&Rules) -> bool,
) -> Result<(), Refusal> {
    if has(edition.rules()) {
        return Ok(());
    }
    Err(word
        .refuse(format!("is not in this edition: {} has no {what}", edition.rules().title()))
        .fix(format!("Take it out, or set `edition` to {}.", editions_that(has))))
}

/// The unit that `spelling` means in `theatre`, if the edition has it.
pub fn unit_in(
    edition: Edition,
    theatre: Theatre,
    spelling: Spelling,
    word: &Quote,
) -> Result<Unit, Refusal> {
    let unit = spelling.unit(theatre, word)?;
    require(edition, word, unit.plural(), |rules| rules.profile(unit).is_some()).map(|()| unit)
}

pub fn technology_in(
    edition: Edition,
    technology: Technology,
    word: &Quote,
) -> Result<Technology, Refusal> {
    let has_it = |rules: &Rules| rules.technologies().any(|(known, _)| known == technology);
    require(edition, word, technology.name(), has_it).map(|()| technology)
}
