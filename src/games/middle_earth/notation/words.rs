//! Every word of the notation, and its spellings.

use std::sync::LazyLock;

use strum::IntoEnumIterator;

use crate::games::middle_earth::rules::{Rule, Stat};
use crate::notation::{Line, Token, TokenKind, Vocabulary};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Word {
    Stat(Stat),
    Rule(Rule),
    Other(&'static str),
    /// `M/W/F` as one word.
    MightWillFate,
    /// A heading on a pasted profile, such as `Wargear`.
    Heading,
    On,
    /// Between the two dice of `6 by 4`.
    By,
    Duel,
    ToWound,
    /// Known only to be refused, since it could mean two things.
    Shield,
}

pub static VOCABULARY: LazyLock<Vocabulary<Word>> = LazyLock::new(|| {
    let stats = Stat::iter().map(|stat| (Word::Stat(stat), stat.spellings()));
    let rules = Rule::iter().map(|rule| (Word::Rule(rule), rule.spellings()));
    let others: [(_, &[_]); 4] = [
        (Word::On, &["on", "wounding on"]),
        (Word::Duel, &["duel", "to duel", "duel roll"]),
        (Word::ToWound, &["to wound", "wound roll"]),
        (Word::Shield, &["shield"]),
    ];
    Vocabulary::new(stats.chain(rules).chain(others))
        .adding(ADDED.iter().copied())
        .adding(NO_PART_IN_A_FIGHT.iter().map(|word| (Word::Other(word), [word])))
        .not_covering(NOT_COVERED)
});

#[rustfmt::skip]
const ADDED: &[(Word, &[&str])] = &[
    (Word::On, &["need", "needing", "wounding"]),
    (Word::By, &["by", "followed by"]),
    (Word::MightWillFate, &["mwf"]),
    (Word::Heading, &["name", "wargear", "special rules", "rules"]),
    (Word::Rule(Rule::Prone), &["knocked down", "knocked prone", "knocked over", "on the ground"]),
    (Word::Rule(Rule::Charge), &["charged", "on the charge"]),
    (Word::Rule(Rule::TwoHanded), &[
        "twohanded", "two hander", "2 handed weapon", "2h weapon", "2h sword", "2h axe",
        "two handed sword", "two handed axe",
    ]),
    (Word::Rule(Rule::Banner), &["in banner range"]),
    (Word::Rule(Rule::Elven), &["elven sword", "elven made sword", "elven made weapon", "elvenmade"]),
    (Word::Rule(Rule::RerollOnes), &["rerolling 1s", "re-rolling 1s", "rerolling ones", "re-rolling ones"]),
    (Word::Rule(Rule::RerollWounds), &["rerolling wounds", "re-rolling wounds"]),
    (Word::Rule(Rule::Spear), &["supporting spear"]),
    (Word::Rule(Rule::Pike), &["supporting pike"]),
    (Word::Rule(Rule::HeroicStrike), &["striking", "striking up", "strike up"]),
];

#[rustfmt::skip]
const NO_PART_IN_A_FIGHT: &[&str] = &[
    "bow", "elf bow", "elven bow", "orc bow", "dwarf bow", "short bow", "longbow", "great bow",
    "crossbow", "throwing weapon", "throwing spear", "sword", "axe", "dagger", "hand weapon",
    "armour", "armor", "heavy armour", "heavy armor", "elven cloak", "terror", "fearless",
    "resistant to magic", "woodland creature", "expert rider", "expert shot", "bodyguard",
];

#[rustfmt::skip]
const NOT_COVERED: &[&str] = &[
    "hurl", "barge", "rend", "feint", "stab", "bash", "whirl", "stun", "piercing strike",
    "heroic combat", "heroic challenge", "heroic move", "heroic march", "heroic resolve",
    "mounted", "horse", "cav", "cavalry", "monster", "barrier", "transfixed", "hatred",
    "backstabbers", "poisoned", "venom", "ancient enemies", "shieldwall", "shield wall", "unarmed",
    "master forged", "blades of the dead", "war spear", "hand and a half", "bearer", "rolled",
];

/// The words to offer while a line is being typed.
pub fn keywords() -> Vec<&'static str> {
    let rules = Rule::iter().map(Rule::keyword);
    let stats = Stat::iter().filter(|stat| !stat.plays_no_part()).map(|stat| stat.spellings()[0]);
    rules.chain(stats).chain(["duel -1", "wound +1"]).collect()
}

/// Whether the line has a Fight such as `F5`, which the `f1` of `3i2f1t` is not.
pub fn has_fight_by_letter(line: &Line) -> bool {
    let tokens = line.tokens();
    let is_number = |token: &Token| matches!(token.kind, TokenKind::Number(_));
    let counts_come_first =
        matches!(tokens, [count, unit, ..] if is_number(count) && unit.kind != TokenKind::Times);
    tokens.array_windows().any(|[letter, value]| {
        letter.is_word("f")
            && !(counts_come_first && letter.touches_previous)
            && value.touches_previous
            && is_number(value)
    })
}

pub fn is_notation(line: &Line) -> bool {
    line.is_all_notation(&VOCABULARY)
}

impl Word {
    pub fn stat(self) -> Option<Stat> {
        match self {
            Self::Stat(stat) => Some(stat),
            _ => None,
        }
    }
}

impl Stat {
    /// The full word first, and the one that is written last.
    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Fight => &["Fight", "fight value", "FV", "F"],
            Self::Shoot => &["Shoot", "shoot value", "Sv"],
            Self::Strength => &["Strength", "str", "S"],
            Self::Defence => &["Defence", "defense", "def", "D"],
            Self::Attacks => &["Attacks", "att", "atk", "A"],
            Self::Wounds => &["Wounds", "W"],
            Self::Might => &["Might", "M"],
            Self::Will => &["Will"],
            Self::Fate => &["Fate"],
            Self::Move => &["Move", "movement", "Mv"],
            Self::Courage => &["Courage", "C"],
            Self::Intelligence => &["Intelligence", "int", "I"],
            Self::Dice => &["dice", "duel dice", "die", "dice"],
            Self::Strikes => &["strikes"],
        }
    }

    pub fn abbreviation(self) -> &'static str {
        self.spellings()[self.spellings().len() - 1]
    }
}

impl Rule {
    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::TwoHanded => &[
                "2h",
                "two handed",
                "two handed weapon",
                "2 handed",
                "2-handed",
                "2hw",
                "2 hander",
            ],
            Self::Burly => &["burly"],
            Self::Banner => &["banner"],
            Self::Spear => &["spear", "spear support", "support", "supporting"],
            Self::Pike => &["pike", "pike support"],
            Self::Elven => &["elven", "elven made", "elven blade", "elven weapon", "elvish"],
            Self::Shielding => &["shielding"],
            Self::Prone => &["prone"],
            Self::Trapped => &["trapped"],
            Self::Charge => &["charge", "charging", "cavalry charge", "cav charge"],
            Self::MonstrousCharge => &["monstrous charge"],
            Self::Lance => &["lance"],
            Self::LordOfTheWest => &["lotw", "lord of the west"],
            Self::Bane => &["bane", "bane weapon"],
            Self::MightyBlow => &["mighty blow"],
            Self::RerollWounds => &[
                "reroll wounds",
                "re-roll wounds",
                "reroll failed wounds",
                "re-roll failed wounds",
                "reroll to wound",
            ],
            Self::RerollOnes => &[
                "reroll 1s",
                "re-roll 1s",
                "reroll ones",
                "re-roll ones",
                "reroll 1",
                "re-roll 1",
                "reroll 1s to wound",
                "re-roll 1s to wound",
            ],
            Self::HeroicStrike => &["heroic strike"],
            Self::HeroicDefence => &["heroic defence", "heroic defense"],
            Self::HeroicStrength => &["heroic strength"],
        }
    }

    pub fn keyword(self) -> &'static str {
        self.spellings()[0]
    }
}
