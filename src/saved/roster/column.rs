//! What people write at the top of each column.

use crate::notation::fold;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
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

/// The headings of one field, in lower case with only their letters.
pub(super) struct Headings {
    pub field: Field,
    usual: &'static str,
    /// These count only where no column has a usual heading.
    loose: &'static str,
}

const fn headings(field: Field, usual: &'static str, loose: &'static str) -> Headings {
    Headings { field, usual, loose }
}

const NAME: Headings = headings(
    Field::Name,
    "name names unitname modelname cardname figurename profilename heroname charactername",
    "unit model card figure profile hero character warrior",
);

pub(super) const LINES: &[Headings] = &[
    headings(Field::Game, "game", "command"),
    NAME,
    headings(Field::Line, "line", "lines savedline"),
];

pub(super) const PROFILES: &[Headings] = &[
    NAME,
    headings(Field::Fight, "f fv fight fightvalue fgt fs fsv fvsv fightshoot", ""),
    headings(Field::Shoot, "sv shoot shootvalue", ""),
    headings(Field::Strength, "s st str strength", ""),
    headings(Field::Defence, "d df def defence defense", ""),
    headings(Field::Attacks, "a at att atk atks atts attack attacks", ""),
    headings(Field::Wounds, "w wd wds wnd wnds wound wounds", ""),
    headings(Field::Might, "mi mt mgt might", "m"),
    headings(Field::Will, "wi wl wil will", ""),
    headings(Field::Fate, "fa ft fate", ""),
    headings(Field::MightWillFate, "mwf mightwillfate", ""),
    headings(Field::Courage, "c cou cour courage", ""),
    headings(Field::Intelligence, "i int intelligence", ""),
    headings(
        Field::Rules,
        "rule rules specialrule specialrules special wargear gear equipment weapon weapons ability abilities keywords unittype unittypes",
        "",
    ),
];

pub(super) const CARDS: &[Headings] = &[
    NAME,
    headings(
        Field::Figures,
        "figures figs fig figurecount nooffigures numberoffigures numfigures offigures squadsize models",
        "",
    ),
    headings(Field::Life, "l life lives lifepoints hp hitpoints health", ""),
    headings(Field::Move, "m mv mov move movement", ""),
    headings(Field::Range, "r rg rng range", ""),
    headings(Field::Attack, "a att atk attack attackdice", "attacks"),
    headings(Field::Defense, "d df def defense defence defensedice defencedice", ""),
    headings(Field::Points, "p pt pts points pointvalue pointcost armycost", "cost"),
    headings(Field::Kind, "type kind unittype cardtype rarity uniqueness", ""),
    headings(
        Field::Powers,
        "power powers ability abilities special specialpower specialpowers specialability specialabilities",
        "",
    ),
    headings(Field::Aliases, "alias aliases nickname nicknames aka", ""),
    headings(Field::Size, "size figuresize sizecategory", ""),
    headings(Field::Species, "species race class unitclass role personality general faction", ""),
];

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
        let among = |known: &str, games: &[&str]| -> Vec<usize> {
            let is_known = |key: &str| known.split_ascii_whitespace().any(|it| it == key);
            let holds = |key: &str| {
                let bare = games.iter().flat_map(|it| [key.strip_prefix(it), key.strip_suffix(it)]);
                bare.flatten().any(|key| is_known(key.trim_end_matches(is_numbering)))
            };
            (0..keys.len()).filter(|column| holds(&keys[*column])).collect()
        };
        let of_a_game = if self.field.differs_by_game() { self.usual } else { "" };
        [(of_a_game, ADVANCED), (self.usual, &[""]), (self.loose, &[""]), (of_a_game, BASIC)]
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
