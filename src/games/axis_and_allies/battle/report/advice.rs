//! Advice, in words.

use super::{Aim, Aimed, Headline, LOSSES, Odds, Question, ipc, unit_kept};
use crate::dice::{Chance, ROUNDING};
use crate::games::axis_and_allies::battle::play::{CHEAPEST_IN_WORDS, RetreatRule};
use crate::games::axis_and_allies::battle::solver::is_within_reach;
use crate::games::axis_and_allies::notation::write_order;
use crate::games::axis_and_allies::rules::{Losses, Unit};
use crate::games::sides::Side;
use crate::report::{Section, bold, bold_percent, counted};

/// Another way to play is mentioned if it moves the title's chance this much, or its IPC 100 times that.
const WORTH_MENTIONING: f64 = 0.02;

/// How each side with a choice plays, and what another way would give.
pub fn lines(question: &Question, odds: &Odds, lead: Headline) -> Vec<String> {
    let advice = &odds.advice;
    let order = |side: Side| {
        let is_news = question.picks(side) || odds.play[side] != CHEAPEST_IN_WORDS;
        (question.losses[side].is_open() && is_news).then(|| odds.play[side].clone())
    };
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
    if let Some((last, (aim, worth))) = lines.last_mut().zip(odds.aim.zip(advice.worth)) {
        last.push_str(&format!(". {who} gives {}", bold(figure(aim, worth))));
    }
    let other_way =
        keeping_one(question, odds, lead).or_else(|| cheapest_first(question, odds, lead));
    lines.extend(other_way.filter(|_| !question.has_best_play()));
    leaving(question, odds).into_iter().chain(lines).collect()
}

fn keeping_one(question: &Question, odds: &Odds, lead: Headline) -> Option<String> {
    let (chance, kept) = (lead.chance(question, odds)?, odds.keeping_one?);
    let unit = unit_kept(&odds.orders).map_or("land unit", Unit::name);
    (kept.value() - chance.value() >= WORTH_MENTIONING - ROUNDING)
        .then(|| format!("Keeping 1 {unit} to the end would give {}", bold_percent(kept)))
}

fn cheapest_first(question: &Question, odds: &Odds, lead: Headline) -> Option<String> {
    let cheapest = odds.losing_cheapest_first?;
    let (gap, figure) = match lead.chance(question, odds) {
        Some(chance) => {
            (chance.value() - cheapest, bold_percent(Chance::exact(cheapest, 1.0 - cheapest)))
        }
        None => ((profit(question, odds) - cheapest) / 100.0, bold(format!("{cheapest:+.1} IPC"))),
    };
    let saving = match odds.sides.attacker.ipc_lost - odds.cheapest_ipc_lost? {
        saved if saved >= 0.05 && lead != Headline::Swing => format!(", saving {} IPC", ipc(saved)),
        _ => String::new(),
    };
    (gap.abs() >= WORTH_MENTIONING - ROUNDING).then(|| format!("Cheapest first: {figure}{saving}"))
}

fn profit(question: &Question, odds: &Odds) -> f64 {
    if question.seeks_profit() { odds.tally.profit(question) } else { odds.ipc_swing }
}

fn leaving(question: &Question, odds: &Odds) -> Option<String> {
    let [staying, leaving] = [profit(question, odds), odds.leaving.as_ref()?.ipc_swing];
    let verdict = if staying >= leaving { "Staying pays" } else { "Leaving now costs less" };
    let signed = |swing: f64| if swing == 0.0 { "0".to_owned() } else { format!("{swing:+.1}") };
    let [staying, leaving] = [staying, leaving].map(|swing| bold(signed(swing)));
    Some(format!("{verdict}: {staying} IPC to stay, {leaving} to leave"))
}

/// Only where `best` can be solved, and is sure to do no worse by the title's own figure.
pub fn offers_best_play(question: &Question, odds: &Odds, lead: Headline) -> bool {
    let is_what_is_played_for = question.counter.is_none()
        && if question.seeks_profit() {
            lead == Headline::Swing
        } else {
            lead.chance(question, odds).is_some()
        };
    let has_room = match question.losses.attacker {
        Losses::Good if question.keep_land.is_none() => !odds.is_picked,
        Losses::Best => false,
        _ => !question.losses.defender.is_open() || keeping_one(question, odds, lead).is_some(),
    };
    let mut best = odds.orders.clone();
    best.losses.attacker = Losses::Best;
    is_what_is_played_for
        && has_room
        && !question.picks(Side::Defender)
        && question.units_at_risk(Side::Attacker).iter().count() > 1
        && is_within_reach(&best)
}

fn figure(aim: Aimed, value: f64) -> String {
    match aim.name {
        Aim::Profit => format!("{value:+.1} IPC"),
        Aim::Win | Aim::Take => format!("{:.1}%", (100.0 * value).clamp(0.1, 99.9)),
    }
}

/// Each order in full, and as it would be typed.
pub fn details(question: &Question, odds: &Odds) -> Option<Section> {
    let lines = Side::BOTH.into_iter().filter_map(|side| {
        let runs = &Some(odds.orders.kept_runs(side))
            .filter(|runs| runs.len() > 1 && question.losses[side].is_open())?;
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
