//! Why something typed is not part of a model.

use super::marks::eat_plus;
use super::words::{VOCABULARY, Word, word};
use crate::games::middle_earth::rules::{Role, Rule};
use crate::notation::{Cursor, Refusal, one_of, quoted};

/// Why what comes next is no item.
pub fn fault(mut cursor: Cursor, role: Role) -> Refusal {
    let (before, start) = (cursor, cursor.mark());
    if let Some(refusal) = cursor.not_covered(&VOCABULARY) {
        return refusal;
    }
    let (problem, fix) = match word(&mut cursor) {
        Some(Word::Stat(stat)) => {
            ("needs a number", format!("Write it as `{}3`.", stat.abbreviation()))
        }
        Some(Word::On) => ("needs a roll", "Write it as `on 5+`.".to_owned()),
        Some(Word::Duel) => ("needs a modifier", "Write it as `duel -1`.".to_owned()),
        Some(Word::ToWound) => ("needs a modifier", "Write it as `wound +1`.".to_owned()),
        Some(Word::ToHit) => ("needs a roll or a modifier", "Write `Sv4+` or `hit -1`.".to_owned()),
        Some(Word::Rolled) => ("needs the dice", "Write it as `rolled 4 2 1`.".to_owned()),
        Some(Word::No) => {
            ("needs a rule to turn off", "Write it as `no lance` or `no might`.".to_owned())
        }
        Some(Word::MightWillFate) => {
            ("needs three numbers", "Write it as `M/W/F 2/1/1`.".to_owned())
        }
        Some(Word::By | Word::Heading | Word::List { .. }) => {
            ("has no place here", "Take it out.".to_owned())
        }
        _ if cursor.modifier().is_some() => (
            "does not say which roll it modifies",
            format!(
                "Write {}. To join two models, put spaces around the `+`.",
                match role {
                    Role::Shooter | Role::Target => "`hit -1` or `wound +1`",
                    Role::Caster | Role::Resister => "the value that is needed, as in `3+`",
                    _ => "`duel -1`, `wound +1` or `+1 Fight`",
                }
            ),
        ),
        _ if cursor.number().is_some() => {
            if cursor.is_at_word() && word(&mut cursor.ahead()).is_none() {
                return fault(cursor, role);
            }
            eat_plus(&mut cursor);
            (
                "belongs to no stat",
                "Write a stat as `F4`, a roll to wound as `on 5+`, and a repeat as `3x`."
                    .to_owned(),
            )
        }
        _ => {
            return before.unknown(
                &VOCABULARY,
                "a stat, a rule or a saved name",
                &advice(before, role),
            );
        }
    };
    cursor.quote_since(start).refuse(problem).fix(fix)
}

fn advice(cursor: Cursor, role: Role) -> String {
    let rules = Rule::all().filter(|rule| rule.serves(role)).map(Rule::keyword);
    let heroic: Vec<_> = rules.filter(|word| word.starts_with("heroic")).map(quoted).collect();
    if cursor.peek().is_some_and(|next| next.is_word("heroic")) && !heroic.is_empty() {
        return format!("A heroic action here can be {}.", one_of(heroic));
    }
    let (topic, stats) = match role {
        Role::Fighter | Role::Saved => ("duel", "F6 A3"),
        Role::Shooter => ("shoot", "Sv4+ bow"),
        Role::Target => ("shoot", "D6 W3"),
        Role::Caster | Role::Resister => ("cast", "dice2"),
        Role::Tested => ("courage", "C4+"),
    };
    format!(
        "`/help topic:{topic}` lists the words. A colon makes any text a label, as in `Boromir: {stats}`."
    )
}
