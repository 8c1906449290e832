//! A figure and a run of attacks, as they are typed.
//!
//! ```text
//! figure  = { name | count | stat | power | trait | aura | "aka" "[" names "]" | separator }
//! attacks = attack { separator attack }
//! attack  = { count | word } (source | [number] name [[count] source]) { "x" number | word }
//! source  = dice | number "skulls" | "d20" number "+" | "swipe" | attack-name
//! word    = kind | stat | power | trait | aura
//! aura    = "with" name
//! count   = number "x" | "x" number | number "attacks of"
//! dice    = number ["dice" | "d" | "d6"] | "attack" number
//! stat    = word [":"] number | number word
//! kind    = "ranged" | "adjacent" | "special" | "normal" | "unblockable"
//! power   = power-name [number] | signed-number [word] | "no powers" | "[" names "]"
//! ```

mod attacks;
mod figure;
mod imported;
mod item;
mod powers;
mod words;

pub use attacks::read_attacks;
pub use figure::{Fighter, read_fighter, read_figure, read_saved};
pub use imported::{Comparison, Completed, completed};
pub use words::{VOCABULARY, keywords};

use super::rules::{Attack, written};
use crate::notation::{Line, Refusal};

/// A line to save is a card or a run of attacks. If it is neither, the reading that got further
/// names the fault.
pub fn resolve(line: &Line) -> Result<String, Refusal> {
    let as_card = match read_figure(line) {
        Ok(figure) => return Ok(figure.card().to_string()),
        Err(refusal) => refusal,
    };
    let start = |refusal: &Refusal| refusal.span().map(|span| span.start);
    match read_attacks(line) {
        Ok(attacks) => Ok(written(&attacks.iter().flat_map(Attack::unnamed).collect::<Vec<_>>())),
        Err(as_attacks) if !words::has_defense(line) && start(&as_attacks) > start(&as_card) => {
            Err(as_attacks)
        }
        Err(_) => Err(as_card),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::heroscape::rules::Number;

    #[test]
    fn no_spelling_of_several_words_reads_as_two_powers() {
        let ways = words::VOCABULARY.ways_to_type_phrases();
        assert!(ways.len() > 300);
        for (word, typed) in ways {
            let words::Word::Power(rule) = word else { continue };
            let line = |name: &str| match rule.number {
                Number::None => format!("D4 L1 {name}"),
                Number::Bonus => format!("D4 L1 +1 {name}"),
                Number::Count { usual: Some(1), .. } => format!("D4 L1 {name} 2"),
                _ => format!("D4 L1 {name} 1"),
            };
            assert_eq!(resolve(&Line::alone(&line(&typed))), Ok(line(&rule.spelling())), "{typed}");
        }
    }
}
