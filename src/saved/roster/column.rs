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
        "count",
    ),
    headings(Field::Life, "l life lives lifepoints hp health", ""),
    headings(Field::Move, "m mv mov move movement", ""),
    headings(Field::Range, "r rg rng range", ""),
    headings(Field::Attack, "a att atk attack attackdice", "attacks"),
    headings(Field::Defense, "d df def defense defence defensedice defencedice", ""),
    headings(Field::Points, "p pt pts points pointvalue pointcost", "cost"),
    headings(Field::Kind, "type kind unittype cardtype rarity uniqueness", ""),
    headings(
        Field::Powers,
        "power powers ability abilities special specialpower specialpowers specialability specialabilities",
        "",
    ),
    headings(Field::Aliases, "alias aliases nickname nicknames aka", ""),
    headings(Field::Size, "size figuresize", ""),
    headings(Field::Species, "species race class personality general faction", ""),
];

impl Field {
    /// Whether several columns may hold it, each adding words.
    pub fn is_list(self) -> bool {
        matches!(self, Self::Rules | Self::Kind | Self::Powers | Self::Aliases | Self::Species)
    }
}

impl Headings {
    /// The columns that hold this field, given each one's [`key`].
    pub fn find(&self, keys: &[String]) -> Vec<usize> {
        // `Ability 1`, `Ability 2`.
        let is_numbering = |letter: char| self.field.is_list() && letter.is_ascii_digit();
        let among = |known: &str| -> Vec<usize> {
            let known: Vec<_> = known.split_ascii_whitespace().collect();
            let is_known = |key: &str| known.contains(&key.trim_end_matches(is_numbering));
            (0..keys.len()).filter(|column| is_known(&keys[*column])).collect()
        };
        Some(among(self.usual))
            .filter(|usual| !usual.is_empty())
            .unwrap_or_else(|| among(self.loose))
    }
}

/// A heading with its case, punctuation and any closing remark, as in `Move (hexes)`, taken off.
pub(super) fn key(heading: &str) -> String {
    let heading = heading.split(['(', '[']).next().unwrap_or_default();
    fold(heading).chars().filter(|letter| letter.is_alphanumeric()).collect()
}
