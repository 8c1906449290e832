//! One thing that an answer says: words with typed figures in them, not yet rounded or made bold.

use std::fmt::{self, Display};

use super::figures::{BOLD, Figure, percent};
use crate::dice::Chance;

/// Stands for each `{}` while the rest of a sentence is formatted. Nothing typed can hold it.
pub(crate) const SLOT: char = '\u{1}';

/// As `format!`, but each `{}` takes a chance, a [`Figure`], a count, words or another fact. Those
/// figures are the ones to stress. One that is named inside the braces is only an aside.
macro_rules! fact {
    ($sentence:literal $(, $part:expr)* $(,)?) => {
        $crate::report::Fact::sentence(
            &format!($sentence $(, { _ = stringify!($part); $crate::report::SLOT })*),
            vec![$($crate::report::Fact::from($part)),*],
        )
    };
}

pub(crate) use fact;

/// It displays as plain text.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Fact(Vec<Piece>);

#[derive(Debug, Clone, PartialEq)]
enum Piece {
    Words(String),
    /// Words that matter as a figure does, such as "7+" or "unlucky".
    Term(String),
    Figure(Figure),
}

impl Fact {
    pub fn sentence(words: &str, parts: Vec<Self>) -> Self {
        let (mut pieces, mut parts) = (Vec::new(), parts.into_iter());
        for words in words.split(SLOT) {
            pieces.push(Piece::Words(words.to_owned()));
            pieces.append(&mut parts.next().unwrap_or_default().0);
        }
        Self(pieces)
    }

    pub fn term(words: impl Display) -> Self {
        Self(vec![Piece::Term(words.to_string())])
    }

    /// Several on one line.
    pub fn beside(facts: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::joined(facts, " · ")
    }

    pub fn joined(facts: impl IntoIterator<Item = impl Into<Self>>, between: &str) -> Self {
        facts.into_iter().flat_map(|fact| [between.into(), fact.into()]).skip(1).collect()
    }

    /// Whether it gives this chance, as far as a reader can tell.
    pub fn gives(&self, chance: Chance) -> bool {
        self.0.iter().any(|piece| match piece {
            Piece::Figure(Figure::Chance(own) | Figure::WithOdds(own)) => {
                percent(*own) == percent(chance)
            }
            _ => false,
        })
    }

    /// With its figures in bold.
    pub(super) fn stressed(&self) -> String {
        self.drawn(|figure| figure, &BOLD.to_string())
    }

    /// With no room for a rare event's odds.
    pub(super) fn brief(&self) -> String {
        self.drawn(Figure::without_odds, "")
    }

    fn drawn(&self, form: fn(Figure) -> Figure, stress: &str) -> String {
        let mut text = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Words(words) => text += words,
                Piece::Term(words) => text.extend([stress, words, stress]),
                Piece::Figure(figure) => text.extend([stress, &form(*figure).text(), stress]),
            }
        }
        text
    }

    /// As it displays. A table has many cells of one piece, so those are not copied.
    pub(super) fn into_text(mut self) -> String {
        match &mut self.0[..] {
            [Piece::Words(words)] => std::mem::take(words),
            [Piece::Figure(figure)] => figure.text(),
            _ => self.drawn(|figure| figure, ""),
        }
    }
}

pub(super) fn texts(
    all: impl IntoIterator<Item = impl Into<Fact>>,
) -> impl Iterator<Item = String> {
    all.into_iter().map(|fact| fact.into().into_text())
}

/// The one way to cut a list: at most `most` items, the last of which may be "and 3 more".
pub(crate) fn abridged<Item: From<String>>(
    items: impl IntoIterator<Item = Item>,
    most: usize,
) -> Vec<Item> {
    let mut items = Vec::from_iter(items);
    if items.len() > most {
        let rest = items.split_off(most - 1);
        items.push(format!("and {} more", rest.len()).into());
    }
    items
}

/// The items whose condition holds.
pub(crate) fn applying<T>(rows: impl IntoIterator<Item = (bool, T)>) -> impl Iterator<Item = T> {
    rows.into_iter().filter_map(|(applies, item)| applies.then_some(item))
}

impl Display for Fact {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.drawn(|figure| figure, ""))
    }
}

impl FromIterator<Self> for Fact {
    fn from_iter<Facts: IntoIterator<Item = Self>>(facts: Facts) -> Self {
        Self(facts.into_iter().flat_map(|fact| fact.0).collect())
    }
}

macro_rules! facts_from {
    ($($Type:ty => |$it:ident| $piece:expr,)*) => {$(
        impl From<$Type> for Fact {
            fn from($it: $Type) -> Self {
                Self(vec![$piece])
            }
        }
    )*};
}

facts_from! {
    String => |words| Piece::Words(words),
    &String => |words| Piece::Words(words.clone()),
    &str => |words| Piece::Words(words.to_owned()),
    Figure => |figure| Piece::Figure(figure),
    Chance => |chance| Piece::Figure(Figure::Chance(chance)),
    u32 => |count| Piece::Figure(Figure::Count(count.into())),
    usize => |count| Piece::Figure(Figure::Count(count as f64)),
}

/// Nothing, where there is none.
impl<T: Into<Self>> From<Option<T>> for Fact {
    fn from(part: Option<T>) -> Self {
        part.map(Into::into).unwrap_or_default()
    }
}
