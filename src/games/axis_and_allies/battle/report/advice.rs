//! Advice, in words.

use crate::games::axis_and_allies::battle::odds::{Aimed, Odds};
use crate::games::axis_and_allies::battle::options::{Aim, LOSSES};
use crate::games::axis_and_allies::battle::play::{Advice, RetreatRule};
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::notation::write_order;
use crate::games::axis_and_allies::rules::{Entry, Losses, Run};
use crate::games::sides::Side;
use crate::report::{Section, bold, counted};

/// An order that names more runs than this is given in short names.
const MOST_IN_WORDS: usize = 4;

/// A line for each side that has a choice. The last says what following them is worth.
pub fn lines(question: &Question, odds: &Odds) -> Vec<String> {
    let (Some(advice), Some(aim)) = (&odds.advice, odds.aim) else { return Vec::new() };
    let order =
        |side| advice.orders[side].as_ref().map(|runs| order_in_words(question, side, runs));
    let attacker = order(Side::Attacker).into_iter().chain(advice.retreat.map(retreat_in_words));
    let mut lines = Vec::new();
    for (side, sentences) in [
        (Side::Attacker, attacker.collect::<Vec<_>>()),
        (Side::Defender, Vec::from_iter(order(Side::Defender))),
    ] {
        if !sentences.is_empty() {
            lines.push(format!("{side}: {}", sentences.join("; ")));
        }
    }
    let who = if lines.len() > 1 { "Both following that" } else { "Following that" };
    if let Some((last, worth)) = lines.last_mut().zip(advice.worth) {
        last.push_str(&format!(". {who} gives {}", bold(figure(aim, worth))));
    }
    lines
}

fn figure(aim: Aimed, value: f64) -> String {
    match aim.name {
        Aim::Profit => format!("{value:+.1} IPC"),
        Aim::Win | Aim::Take => format!("{:.1}%", (100.0 * value).clamp(0.1, 99.9)),
    }
}

/// Each order in full, and as it would be typed.
pub fn details(question: &Question, advice: &Advice) -> Option<Section> {
    let lines = Side::BOTH.into_iter().filter_map(|side| {
        let runs = advice.orders[side].as_ref()?;
        let in_full: Vec<_> = runs.iter().map(|run| run.unit.counted(run.count)).collect();
        let typed = write_order(&Losses::shortest(runs, question.rules(), side));
        let typed = typed.map(|typed| format!(". As an option, `{}:{typed}`", LOSSES[side].name));
        Some(format!("{side}: {}{}", in_full.join(", "), typed.unwrap_or_default()))
    });
    let lines: Vec<_> = lines.collect();
    (!lines.is_empty()).then(|| Section::lines("The advised order of loss", lines))
}

fn retreat_in_words(rule: RetreatRule) -> String {
    match rule {
        RetreatRule::Never => "fight to the end".to_owned(),
        RetreatRule::AfterOneRound => "leave after one round".to_owned(),
        RetreatRule::DownToPlanes => "leave when you are down to planes".to_owned(),
        RetreatRule::DownTo(units) => {
            format!("leave when you are down to {}", counted(units, "unit", "units"))
        }
        RetreatRule::AtLead(lead @ 1..) => {
            format!("stay only while you have {} more units than they do", lead + 1)
        }
        RetreatRule::AtLead(0) => "stay only while you outnumber them".to_owned(),
        RetreatRule::AtLead(-1) => "leave if they outnumber you".to_owned(),
        RetreatRule::AtLead(lead) => format!("leave if they outnumber you by {}", -lead),
    }
}

fn order_in_words(question: &Question, side: Side, runs: &[Run]) -> String {
    let (losses, units) =
        (Losses::shortest(runs, question.rules(), side), question.units_at_risk(side));
    let entries = losses.entries();
    let name = |entry: &Entry| match entry.count {
        _ if entries.len() > MOST_IN_WORDS => {
            entry.count.map(|count| format!("{count} ")).unwrap_or_default()
                + entry.unit.short_name()
        }
        Some(count) => entry.unit.counted(count),
        None if units[entry.unit] == 1 => format!("the {}", entry.unit.name()),
        None => entry.unit.plural().to_owned(),
    };
    let names = |is_last| {
        entries.iter().filter(|entry| entry.is_last == is_last).map(name).collect::<Vec<_>>()
    };
    let first = match names(false).split_first() {
        None => None,
        Some((only, [])) => Some(format!("lose {only} first")),
        Some((first, then)) => Some(format!("lose {first} first, then {}", then.join(", "))),
    };
    let last = match names(true).split_last() {
        None => None,
        Some((only, [])) => Some(format!("keep {only} to the end")),
        Some((last, before)) => {
            Some(format!("keep {} and, last of all, {last}", before.join(", ")))
        }
    };
    match (first, last) {
        (Some(first), Some(last)) => format!("{first}, and {last}"),
        (first, last) => first.or(last).unwrap_or_else(|| "usual order of loss".to_owned()),
    }
}
