//! A row of a sheet of Heroscape cards, as a line:
//! `4x D4 L1 move 6 range 1 attack 1 points 60 common squad [Scatter, Stealth Dodge]`.

use super::cells;
use super::cells::Cells;
use super::column::Field;
use super::draft::Draft;
use crate::notation::{Refusal, fold, quoted, tidy};
use crate::saved::check;

const KINDS: [&str; 5] = ["unique", "uncommon", "common", "hero", "squad"];

pub(super) fn draft(cells: &Cells) -> Result<Draft, Refusal> {
    let (kind, left_out) = kind(cells);
    let mut words = vec![format!("{}x", figures(cells, &kind)?)];
    let stats = [
        ("D", cells.filled(Field::Defense)?),
        ("L", cells.filled(Field::Life)?),
        ("move ", cells.optional(Field::Move)?),
        ("range ", cells.optional(Field::Range)?),
        ("attack ", cells.optional(Field::Attack)?),
        ("points ", cells.optional(Field::Points)?),
    ];
    words.extend(stats.into_iter().filter_map(|(stat, value)| Some(format!("{stat}{}", value?))));
    words.extend(kind.iter().map(|word| (*word).to_owned()));
    let powers: Vec<_> = cells.all(Field::Powers).flat_map(cells::entries).map(power).collect();
    if !powers.is_empty() {
        words.push(format!("[{}]", powers.join(", ")));
    }
    let game = check::game("survival")?;
    Ok(Draft { game, line: words.join(" "), may_hold_names: false, left_out })
}

/// The words of [`KINDS`] that the row has, in that order, and its other words for its kind.
fn kind(cells: &Cells) -> (Vec<&'static str>, Vec<String>) {
    let filled = cells.all(Field::Kind).filter(|cell| !cells::is_blank(cell));
    let words: Vec<_> = filled
        .flat_map(|cell| cell.split(|letter: char| !letter.is_alphanumeric()))
        .filter(|word| !word.is_empty())
        .collect();
    let known = KINDS.into_iter().filter(|kind| words.iter().any(|word| fold(word) == *kind));
    let others = words.iter().filter(|word| !KINDS.contains(&fold(word).as_str()));
    (known.collect(), others.map(|word| quoted(word)).collect())
}

fn figures(cells: &Cells, kind: &[&str]) -> Result<u32, Refusal> {
    match cells.optional(Field::Figures)? {
        Some(figures) => Ok(figures),
        None if kind.contains(&"squad") => Err(Refusal::new("It is a squad with no figure count.")),
        None if kind.contains(&"hero") => Ok(1),
        None if cells.has_column(Field::Figures) || cells.has_column(Field::Kind) => {
            Err(Refusal::new("It has no figure count, and is not marked as a hero."))
        }
        None => Ok(1),
    }
}

/// Without the marks that could close the list, or mean something inside it.
fn power(name: String) -> String {
    let is_mark = |letter: char| "[]{}=?［］｛｝＝？".contains(letter);
    tidy(&name.replace(is_mark, " "))
}
