//! Why something typed is not part of a model.

use super::marks::eat_plus;
use super::words::{VOCABULARY, WORDS, Word, word};
use crate::games::middle_earth::rules::{Role, Rule};
use crate::notation::{Cursor, Refusal, one_of, quoted};

/// Why the next word is no item.
pub fn fault(mut cursor: Cursor, role: Role) -> Refusal {
    if let Some(refusal) = cursor.not_covered(&VOCABULARY) {
        return refusal;
    }
    let (before, found) = (cursor, word(&mut cursor));
    let if_alone =
        WORDS.iter().find(|row| Some(row.word) == found).and_then(|it| it.if_alone.as_ref());
    let (problem, fix) = if let Some(Word::Stat(stat)) = found {
        ("needs a number", format!("Write it as `{}3`.", stat.abbreviation()))
    } else if let Some(fault) = if_alone {
        (fault.problem.as_str(), fault.fix.clone())
    } else if cursor.modifier().is_some() {
        let examples = role.row().modifier_examples;
        let fix = format!("Write {examples}. To join two models, put spaces around the `+`.");
        ("does not say which roll it modifies", fix)
    } else if cursor.number().is_none() {
        return before.unknown(
            &VOCABULARY,
            "a stat, a rule or a saved name",
            &advice(before, role),
        );
    } else if cursor.is_at_word() && word(&mut cursor.ahead()).is_none() {
        return fault(cursor, role);
    } else {
        eat_plus(&mut cursor);
        let fix = "Write a stat as `F4`, a roll to wound as `on 5+`, and a repeat as `3x`.";
        ("belongs to no stat", fix.to_owned())
    };
    cursor.quote_since(before.mark()).refuse(problem).fix(fix)
}

fn advice(cursor: Cursor, role: Role) -> String {
    let rules = Rule::all().filter(|rule| rule.serves(role)).map(Rule::keyword);
    let heroic: Vec<_> = rules.filter(|word| word.starts_with("heroic")).map(quoted).collect();
    if cursor.peek().is_some_and(|next| next.is_word("heroic")) && !heroic.is_empty() {
        return format!("A heroic action here can be {}.", one_of(heroic));
    }
    let (topic, stats) = (role.row().topic, role.row().label_example);
    format!(
        "`/help topic:{topic}` lists the words. A colon makes any text a label, as in `Boromir: {stats}`."
    )
}
