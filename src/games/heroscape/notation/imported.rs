//! Fills in an imported card from the built-in card of its name.

use super::read_figure;
use crate::games::heroscape::rules::{Card, Stat, built_in_names};
use crate::notation::{Line, Name, NameKey, Refusal, one_of, quoted};

pub struct Completed {
    pub line: String,
    /// The built-in card had something that the row did not.
    pub has_gained: bool,
}

/// `None` if no built-in card has that name, or the line is no card.
pub fn completed(name: &str, line: &str) -> Result<Option<Completed>, Refusal> {
    let Some(own) = card(line) else { return Ok(None) };
    let Some(mut whole) = namesake(name, &own)? else { return Ok(None) };
    whole.nicknames.clear();
    if !own.printed.is_empty() {
        whole.printed.clear();
    }
    whole.add(own.clone());
    Ok(Some(Completed { line: whole.to_string(), has_gained: whole != own }))
}

fn card(line: &str) -> Option<Card> {
    read_figure(&Line::alone(line)).ok().map(|figure| figure.typed)
}

/// Collections leave out a `The` or a `(RotV)`, so two cards may have the name. Then stats decide.
fn namesake(name: &str, own: &Card) -> Result<Option<Card>, Refusal> {
    let (key, bare_key) = (NameKey::new(name), NameKey::new(without_article(name)));
    if let Some(same) = built_in_names().iter().find(|it| it.key().is_same_as(&key)) {
        return Ok(card(&same.line));
    }
    let is_namesake = |it: &&Name| {
        let without_set = it.name.split('(').next().unwrap_or_default();
        NameKey::new(without_article(without_set)).is_same_as(&bare_key)
    };
    let namesakes: Vec<_> = built_in_names().iter().filter(is_namesake).collect();
    let mut cards: Vec<_> = namesakes.iter().filter_map(|it| card(&it.line)).collect();
    if cards.len() > 1 {
        // Points change from one list to another, and a hero's line gives no figure count.
        let is_fixed = |stat: &Stat| !matches!(stat, Stat::Points | Stat::Figures);
        let printed = || own.stats.iter().filter(|(stat, _)| is_fixed(stat));
        cards.retain(|it| printed().all(|(stat, value)| it.stat(*stat) == Some(*value)));
    }
    if cards.len() == 1 || namesakes.is_empty() || !own.printed.is_empty() {
        return Ok(cards.pop().filter(|_| cards.is_empty()));
    }
    let names = one_of(namesakes.iter().map(|it| quoted(&it.name)));
    Err(Refusal::new(format!("It lists no powers, and could be {names}."))
        .fix("Give it that name, or its powers."))
}

fn without_article(name: &str) -> &str {
    name.split_once(' ')
        .filter(|(first, _)| first.eq_ignore_ascii_case("the"))
        .map_or(name, |(_, rest)| rest)
}
