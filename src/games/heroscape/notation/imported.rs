//! Fills in an imported card from the built-in card of its name.

use super::figure::read_figure;
use crate::games::heroscape::rules::{Card, Meaning, Printed, Stat, namesakes};
use crate::notation::{Line, NameKey, Refusal, nearest, one_of, quoted};

pub struct Completed {
    pub line: String,
    pub comparison: Comparison,
}

/// How a row stands to the built-in card of its name.
#[derive(Default)]
pub struct Comparison {
    /// The built-in card had something that the row did not.
    pub has_gained: bool,
    /// The row's stats that are not the card's. They are kept, but may be slips of the pen.
    pub differences: Vec<String>,
}

/// `None` if no built-in card has that name, or the line is no card.
pub fn completed(name: &str, line: &str) -> Result<Option<Completed>, Refusal> {
    let Some(own) = card(line) else { return Ok(None) };
    let mut whole = match &namesakes(name, &own)[..] {
        [only] => card(&only.name.line).unwrap_or_default(),
        several @ [_, ..] if own.printed.is_empty() => {
            let names = one_of(several.iter().map(|it| quoted(&it.name.name)));
            return Err(Refusal::new(format!("It lists no powers, and could be {names}."))
                .fix("Give it that name, or its powers."));
        }
        _ => return Ok(None),
    };
    // Points change every season, so a difference there is no news.
    let stats = own.stats.iter().filter(|(stat, _)| **stat != Stat::Points);
    let differences = stats.filter_map(|(stat, value)| {
        let official = whole.stat(*stat).filter(|official| official != value)?;
        Some(format!("{stat} {value}, not {official}"))
    });
    let differences = differences.collect();
    whole.nicknames.clear();
    let official = std::mem::take(&mut whole.printed);
    whole.add(own.clone());
    whole.printed = match &own.printed[..] {
        [] => official,
        listed => listed.iter().map(|power| mended(power, &official).clone()).collect(),
    };
    whole.printed.dedup();
    let comparison = Comparison { has_gained: whole != own, differences };
    Ok(Some(Completed { line: whole.to_string(), comparison }))
}

fn card(line: &str) -> Option<Card> {
    read_figure(&Line::alone(line)).ok().map(|figure| figure.typed)
}

/// Collections misspell a power's name, cut it short or run it on into its text.
fn mended<'a>(listed: &'a Printed, official: &'a [Printed]) -> &'a Printed {
    let letters = |power: &Printed| NameKey::new(&power.name).as_str().to_owned();
    let typed = letters(listed);
    let is_meant = |power: &&Printed| {
        let known = letters(power);
        known.contains(&typed) || typed.starts_with(&known) || nearest(&typed, [&*known]).is_some()
    };
    official.iter().find(is_meant).filter(|_| listed.meaning == Meaning::Unknown).unwrap_or(listed)
}
