//! The words of the notation.

use std::sync::LazyLock;

use crate::games::heroscape::rules::{
    Class, EXTRA_SHIELDS, EXTRA_SKULLS, Reach, Rule, Stat, Trait, Traits, all_rules,
};
use crate::games::sides::Side;
use crate::notation::{Cursor, Line, Number, TokenKind, Vocabulary};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Word {
    Stat(Stat),
    Dice,
    /// The count in `4 attacks of 3 dice`.
    Attacks,
    Turns,
    Power(&'static Rule),
    NoPowers,
    /// A rarity or a kind of card. Other traits are in [`TRAITS`].
    Trait(Trait),
    Reach(Reach),
    Class(Class),
    Swipe,
    Nicknames,
}

#[rustfmt::skip]
const WORDS: &[(Word, &[&str])] = &[
    (Word::Stat(Stat::Defense), &[
        "defense", "defence", "def", "d", "defense dice", "defence dice", "defense die",
    ]),
    (Word::Stat(Stat::Life), &["life", "l", "hp", "life point"]),
    (Word::Stat(Stat::Wounds), &["wounds", "wound", "w", "wound marker", "wounds taken"]),
    (Word::Stat(Stat::Figures), &["figures", "figure", "fig"]),
    (Word::Stat(Stat::Move), &["move", "movement", "mv", "m"]),
    (Word::Stat(Stat::Range), &["range", "rng", "r"]),
    (Word::Stat(Stat::Attack), &["attack", "att", "atk", "a", "attack dice", "attack die"]),
    (Word::Stat(Stat::Points), &["points", "point", "pts", "pt"]),
    (Word::Dice, &["dice", "die"]),
    (Word::Attacks, &["attacks of", "attack of", "attacks", "attacks at", "shots of", "shots at"]),
    (Word::Turns, &["turns", "turns of"]),
    (Word::Power(&EXTRA_SHIELDS), &["shield", "automatic shield", "auto shield"]),
    (Word::Power(&EXTRA_SKULLS), &["skull", "automatic skull", "auto skull"]),
    (Word::NoPowers, &["no powers", "without powers"]),
    (Word::Trait(Trait::Unique), &["unique"]),
    (Word::Trait(Trait::Uncommon), &["uncommon"]),
    (Word::Trait(Trait::Common), &["common"]),
    (Word::Trait(Trait::Hero), &["hero", "heroes"]),
    (Word::Trait(Trait::Squad), &["squad"]),
    (Word::Reach(Reach::Ranged), &[
        "ranged", "ranged attack", "non adjacent", "at range", "from range", "not adjacent",
        "shooting",
    ]),
    (Word::Reach(Reach::Adjacent), &[
        "adjacent", "adjacent attack", "melee", "melee attack", "in melee", "engaged",
    ]),
    (Word::Class(Class::Special), &["special", "special attack"]),
    (Word::Class(Class::Normal), &["normal", "normal attack"]),
    (Word::Stat(Stat::LifeLeft), &["life left", "life remaining", "hp left"]),
    (Word::Stat(Stat::Cards), &["cards", "cards of"]),
    (Word::Stat(Stat::Targets), &["targets"]),
    (Word::Stat(Stat::Distance), &["distance", "spaces", "spaces away", "hexes"]),
    (Word::Class(Class::Unblockable), &["unblockable", "unblockable dice"]),
    (Word::Swipe, &["swipe", "leaving engagement", "leaving engagement attack", "passing swipe"]),
    (Word::Nicknames, &["aka"]),
];

pub static VOCABULARY: LazyLock<Vocabulary<Word>> = LazyLock::new(|| {
    Vocabulary::new(WORDS.iter().copied())
        .and(all_rules().map(|rule| (Word::Power(rule), spellings(rule))))
        .not_covering(NOT_COVERED)
});

/// These are kept apart because they are also parts of names, as in Izumi Samurai.
pub static TRAITS: LazyLock<Vocabulary<Trait>> = LazyLock::new(|| {
    let typed = Traits::TYPED.iter();
    Vocabulary::new(typed.map(|one| (one, [one.to_string()])))
        .and([(Trait::Flying, ["stealth flying", "flyer"])])
});

fn spellings(rule: &Rule) -> Vec<String> {
    const BRITISH: [(&str, &str); 4] =
        [("defense", "defence"), ("armor", "armour"), ("honor", "honour"), ("valor", "valour")];
    let mut all = vec![rule.spelling(), rule.name.to_lowercase()];
    let british = BRITISH.iter().fold(rule.spelling(), |name, (us, uk)| name.replace(us, uk));
    all.extend([british].into_iter().filter(|it| *it != rule.spelling()));
    all.dedup();
    all.extend(rule.other_spellings.iter().map(|other| (*other).to_owned()));
    all
}

const NOT_COVERED: &[&str] = &["glyph", "jungle", "shadow", "lava"];

impl Word {
    pub fn stat(self) -> Option<Stat> {
        match self {
            Self::Stat(stat) => Some(stat),
            _ => None,
        }
    }

    /// Whether it can change an answer when typed for `side`.
    pub fn serves(self, side: Side) -> bool {
        match self {
            Self::Power(rule) => rule.serves(side),
            Self::Stat(Stat::Attack | Stat::Targets | Stat::Distance)
            | Self::Dice
            | Self::Attacks
            | Self::Turns
            | Self::Reach(_)
            | Self::Class(_)
            | Self::Swipe => side == Side::Attacker,
            Self::Stat(Stat::Defense | Stat::Life | Stat::Move | Stat::Points)
            | Self::Nicknames => side == Side::Defender,
            Self::Stat(_) | Self::NoPowers | Self::Trait(_) => true,
        }
    }
}

/// The words to offer for a card that plays these sides.
pub fn keywords(sides: &[Side]) -> Vec<&'static str> {
    static ALL: LazyLock<Vec<(Word, String)>> = LazyLock::new(|| {
        let words = WORDS.iter().filter(|(word, _)| *word != Word::Nicknames);
        let words = words.map(|(word, all)| (*word, all[0].to_owned()));
        let powers = all_rules().map(|it| (Word::Power(it), it.spelling()));
        let traits = Traits::TYPED.iter();
        words.chain(powers).chain(traits.map(|one| (Word::Trait(one), one.to_string()))).collect()
    });
    let serving = ALL.iter().filter(|(word, _)| sides.iter().any(|side| word.serves(*side)));
    serving.map(|(_, spelling)| spelling.as_str()).collect()
}

/// Every card gives a defense, and no run of attacks does.
pub fn has_defense(line: &Line) -> bool {
    let mut cursor = line.cursor();
    let mut in_brackets = false;
    while let Some(token) = cursor.peek() {
        in_brackets = token.is_symbol('[') || (in_brackets && !token.is_symbol(']'));
        if cursor.attempt(d20_roll).is_some() {
            continue;
        }
        match cursor.phrase(&VOCABULARY) {
            Some(Word::Stat(Stat::Defense)) if !in_brackets => return true,
            Some(_) => {}
            None => cursor.advance(1),
        }
    }
    false
}

/// The 8 of `d20 8+`. Twenty defense dice and a count, as in `D20 4x`, are not that.
pub fn d20_roll(cursor: &mut Cursor) -> Option<Number> {
    let is_d20 = cursor.eat_if(|token| token.is_word("d"))
        && cursor.eat_if(|token| token.touches_previous && token.kind == TokenKind::Number(20));
    let _ = cursor.eat(':') || cursor.filler();
    let roll = cursor.number().filter(|_| is_d20)?;
    ((cursor.touches() && cursor.eat('+')) || cursor.is_done()).then_some(roll)
}

/// Whether a number comes next that belongs to the word after it, as in `2 targets` and `3x`.
pub fn is_at_count(mut cursor: Cursor) -> bool {
    let is_counted = |word| match word {
        Word::Stat(_) | Word::Dice | Word::Attacks | Word::Turns => true,
        Word::Power(rule) => *rule == EXTRA_SKULLS,
        _ => false,
    };
    cursor.number().is_some()
        && ((cursor.touches() && cursor.is_at_times())
            || (cursor.phrase(&VOCABULARY).is_some_and(is_counted) && !cursor.is_at_number()))
}

/// The word that comes next, without stepping over it.
pub fn next_word(mut cursor: Cursor) -> Option<Word> {
    cursor.phrase(&VOCABULARY)
}
