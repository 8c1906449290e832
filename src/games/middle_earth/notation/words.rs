//! Every word of the notation, and its spellings.

use std::sync::LazyLock;

use strum::IntoEnumIterator;

use crate::games::middle_earth::rules::{Rule, Stat};
use crate::notation::{Line, Vocabulary};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Word {
    Stat(Stat),
    Rule(Rule),
    On,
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
});

/// The words to offer while a line is being typed.
pub fn keywords() -> Vec<&'static str> {
    let rules = Rule::iter().map(Rule::keyword);
    let stats = Stat::iter().filter(|stat| !stat.plays_no_part()).map(|stat| stat.spellings()[0]);
    rules.chain(stats).chain(["duel -1", "wound +1"]).collect()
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
