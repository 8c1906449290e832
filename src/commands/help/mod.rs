//! The `help` command: an overview, each game's topics, and those that all games share.

mod topics;

use std::sync::LazyLock;

use crate::games;
use crate::notation::{Choice, Input, Parameter, ParameterKind, Refusal};
use crate::question::HelpTopic;
use crate::report::{Report, Section};

static NAMES: LazyLock<Vec<Choice>> =
    LazyLock::new(|| all().map(|topic| Choice::new(topic.name, topic.title)).collect());
pub(crate) static TOPIC: LazyLock<Parameter> = LazyLock::new(|| {
    Parameter::optional("topic", ParameterKind::Choice(&NAMES), "What to explain")
});

fn all() -> impl Iterator<Item = &'static HelpTopic> {
    [&topics::ODDS]
        .into_iter()
        .chain(games::ALL.iter().flat_map(|game| game.help))
        .chain(topics::SHARED)
}

pub(super) fn answer(input: &Input) -> Result<Report, Refusal> {
    let name: Option<String> = input.optional_choice(&TOPIC)?;
    Ok(all().find(|topic| Some(topic.name) == name.as_deref()).map_or_else(overview, page))
}

fn overview() -> Report {
    let of_games = games::ALL.iter().filter_map(|game| game.help.first()?.examples.first());
    let examples: Vec<_> = topics::ODDS.examples.iter().take(1).chain(of_games).copied().collect();
    let topics = all().map(|topic| format!("`{}`: {}", topic.name, topic.title));
    Report {
        lines: vec![
            "Every answer is solved, never simulated, and shows how your words were read."
                .to_owned(),
        ],
        sections: vec![Section::examples(&examples)],
        // Discord offers these in a menu instead.
        details: vec![Section::lines("Give `/help` a topic for more", topics)],
        ..Report::new("Oddjutant: exact odds for tabletop wargames")
    }
}

fn page(topic: &HelpTopic) -> Report {
    let mut sections = (topic.sections)();
    if !topic.examples.is_empty() {
        sections.push(Section::examples(topic.examples));
    }
    Report { lines: vec![topic.summary.to_owned()], sections, ..Report::new(topic.title) }
}
