//! A row of a sheet of Heroscape cards, as a line:
//! `4x D4 L1 move 6 range 1 attack 1 points 60 common squad [Scatter, Stealth Dodge]`.

use super::cells::{self, Cells};
use super::column::Field;
use super::record::Draft;
use crate::games::heroscape::{self, Completed};
use crate::notation::{Refusal, fold, quoted, tidy};

const KINDS: [&str; 5] = ["unique", "uncommon", "common", "hero", "squad"];
const SIZES: [&str; 4] = ["small", "medium", "large", "huge"];
/// The species, classes, personalities and generals that some power asks about.
const TRAITS: [&str; 8] =
    ["soulborg", "undead", "wulsinu", "samurai", "beast", "wild", "jandar", "utgar"];

pub(super) fn draft(cells: &Cells) -> Result<Draft, Refusal> {
    let (kind, mut left_out) = known_words(cells, Field::Kind, &KINDS);
    let (size, other_sizes) = known_words(cells, Field::Size, &SIZES);
    // `Medium 5` gives the height too.
    left_out.extend(other_sizes.into_iter().filter(|word| word.contains(char::is_alphabetic)));
    let (traits, _) = known_words(cells, Field::Species, &TRAITS);
    let figures = cells.optional(Field::Figures)?.or(kind.contains(&"hero").then_some(1));
    let mut words = Vec::from_iter(figures.map(|figures| format!("{figures}x")));
    let stats = [
        ("D", cells.filled(Field::Defense)?),
        ("L", cells.filled(Field::Life)?),
        ("move ", cells.optional(Field::Move)?),
        ("range ", cells.optional(Field::Range)?),
        ("attack ", cells.optional(Field::Attack)?),
        ("points ", cells.optional(Field::Points)?),
    ];
    words.extend(stats.into_iter().filter_map(|(stat, value)| Some(format!("{stat}{}", value?))));
    words.extend([&kind[..], &size, &traits].concat().into_iter().map(str::to_owned));
    for (field, opening) in [(Field::Powers, "["), (Field::Aliases, "aka [")] {
        let entries: Vec<_> = cells.all(field).flat_map(cells::entries).map(listed).collect();
        if !entries.is_empty() {
            words.push(format!("{opening}{}]", entries.join(", ")));
        }
    }
    let line = words.join(" ");
    let (line, comparison) = match heroscape::completed(cells.text(Field::Name), &line)? {
        Some(Completed { line, comparison }) => (line, comparison),
        None if figures.is_some() => (line, Default::default()),
        None if kind.contains(&"squad") => {
            return Err(Refusal::new("It is a squad with no figure count."));
        }
        None if cells.has_column(Field::Figures) || cells.has_column(Field::Kind) => {
            return Err(Refusal::new("It has no figure count, and is not marked as a hero."));
        }
        None => (format!("1x {line}"), Default::default()),
    };
    Ok(Draft { comparison, left_out, ..Draft::new(&heroscape::GAME, line) })
}

/// The words of `known` that a field has, in that order, and its other words.
fn known_words(
    cells: &Cells,
    field: Field,
    known: &[&'static str],
) -> (Vec<&'static str>, Vec<String>) {
    let filled = cells.all(field).filter(|cell| !cells::is_blank(cell));
    let words: Vec<_> = filled
        .flat_map(|cell| cell.split(|letter: char| !letter.is_alphanumeric()))
        .filter(|word| !word.is_empty())
        .collect();
    let is = |word: &str, known: &str| {
        let word = fold(word);
        word == known || (field == Field::Species && word.strip_suffix('s') == Some(known))
    };
    let found = known.iter().filter(|known| words.iter().any(|word| is(word, known)));
    let others = words.iter().filter(|word| !known.iter().any(|known| is(word, known)));
    (found.copied().collect(), others.map(|word| quoted(word)).collect())
}

/// Without the marks that could close the list, or mean something inside it.
fn listed(name: String) -> String {
    let is_mark = |letter: char| "[]{}=?［］｛｝＝？".contains(letter);
    tidy(&name.replace(is_mark, " "))
}
