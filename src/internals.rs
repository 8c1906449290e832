//! Ways in for this package's own benchmarks and fuzz targets. They may change in any release.

#[cfg(feature = "terminal")]
mod store;

#[cfg(feature = "terminal")]
pub use store::{CrowdedStore, read_roster};

/// Draws an answer's picture as a PNG, if it has one that can be drawn.
#[cfg(feature = "terminal")]
pub fn draw(answer: &crate::Answer) -> Option<Vec<u8>> {
    crate::chart::draw(&answer.report.picture()?).ok()
}

/// The embeds that the bot would send, the working's last, with the chart drawn on the way.
#[cfg(feature = "bot")]
pub fn embeds(
    request: &crate::Request,
    wants_working: bool,
    budget: &crate::Budget,
) -> Result<Vec<serde_json::Value>, crate::Refusal> {
    use crate::discord::{Files, Message};
    let context = crate::question::Context { wants_working, ..Default::default() };
    let answer = crate::question::answer_in(&context, request, budget)?;
    let working = answer.working_report();
    let reports = [answer.report].into_iter().chain(working);
    Ok(reports
        .map(|report| Message::new(report).payload(false, Files::All).json["embeds"][0].take())
        .collect())
}

/// The question that a button would find in this embed.
#[cfg(feature = "bot")]
pub fn question_in(embed: serde_json::Value) -> Option<crate::Request> {
    crate::discord::question_in(&serde_json::from_value(embed).ok()?)
}

/// The choices that autocomplete would offer for a game's first line.
#[cfg(feature = "bot")]
pub fn suggestions(game: &str, typed: &str) -> Option<Vec<String>> {
    let game = crate::question::calculator(game)?;
    Some(crate::discord::suggestions(game, game.parameters().first()?, typed, Vec::new()))
}
