//! What people write at the top of each column.

use serde::Deserialize;

use crate::data::table;
use crate::notation::fold;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Deserialize)]
pub(super) enum Field {
    Game,
    Name,
    Line,
    Fight,
    Shoot,
    Strength,
    Defence,
    Attacks,
    Wounds,
    Might,
    Will,
    Fate,
    #[strum(to_string = "Might/Will/Fate")]
    MightWillFate,
    Courage,
    Intelligence,
    Rules,
    Figures,
    Life,
    Move,
    Range,
    Attack,
    Defense,
    Points,
    Kind,
    Powers,
    Aliases,
    Size,
    Species,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Sheet {
    #[strum(to_string = "saved lines")]
    Lines,
    #[strum(to_string = "duel profiles")]
    Profiles,
    #[strum(to_string = "Heroscape cards")]
    Cards,
}

/// The headings of one field, in lower case with only their letters.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Headings {
    pub field: Field,
    pub sheets: Vec<Sheet>,
    usual: Vec<String>,
    /// These count only where no column has a usual heading.
    #[serde(default)]
    loose: Vec<String>,
}

table!(pub(super) static HEADINGS: [Headings] = "roster-headings.jsonl");

impl Field {
    /// Whether several columns may hold it, each adding words.
    pub fn is_list(self) -> bool {
        matches!(
            self,
            Self::Rules | Self::Kind | Self::Powers | Self::Aliases | Self::Size | Self::Species
        )
    }

    fn differs_by_game(self) -> bool {
        matches!(self, Self::Life | Self::Move | Self::Range | Self::Attack | Self::Defense)
    }
}

/// What may stand before or after a Heroscape stat to say which game it is for.
const ADVANCED: &[&str] = &["advanced", "adv", "master"];
const BASIC: &[&str] = &["basic"];
/// What a program writes before a heading when it flattens its records into columns.
const GROUPS: [&str; 2] = ["stats.", "attributes."];

impl Headings {
    /// The columns that hold this field, given each one's [`key`].
    pub fn find(&self, keys: &[String]) -> Vec<usize> {
        // `Ability 1`, `Ability 2`.
        let is_numbering = |letter: char| self.field.is_list() && letter.is_ascii_digit();
        let among = |known: &[String], games: &[&str]| -> Vec<usize> {
            let is_known = |key: &str| known.iter().any(|it| it == key);
            let holds = |key: &str| {
                let bare = games.iter().flat_map(|it| [key.strip_prefix(it), key.strip_suffix(it)]);
                bare.flatten().any(|key| is_known(key.trim_end_matches(is_numbering)))
            };
            (0..keys.len()).filter(|column| holds(&keys[*column])).collect()
        };
        let of_a_game = if self.field.differs_by_game() { &self.usual[..] } else { &[] };
        [(of_a_game, ADVANCED), (&self.usual, &[""]), (&self.loose, &[""]), (of_a_game, BASIC)]
            .into_iter()
            .map(|(known, games)| among(known, games))
            .find(|columns| !columns.is_empty())
            .unwrap_or_default()
    }
}

/// A heading with its case, punctuation and any closing remark, as in `Move (hexes)`, taken off.
/// A remark that names a game, as in `Move (basic)`, stays.
pub(super) fn key(heading: &str) -> String {
    let heading = fold(heading);
    let heading = GROUPS.iter().find_map(|it| heading.strip_prefix(it)).unwrap_or(&heading);
    let (words, remark) = heading.split_once(['(', '[']).unwrap_or((heading, ""));
    let game = ADVANCED.iter().chain(BASIC).find(|game| remark.starts_with(**game));
    let letters = words.chars().filter(|letter| letter.is_alphanumeric());
    letters.chain(game.into_iter().flat_map(|game| game.chars())).collect()
}
