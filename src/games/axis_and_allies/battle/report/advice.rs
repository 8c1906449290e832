//! How each side should play, and what other ways to play would give.

use super::play::{CHEAPEST_IN_WORDS, RetreatRule};
use super::rules::{Domain, Losses, Side, Sides, Unit, with_commas};
use super::solver::is_within_reach;
use super::{Headline, LOSSES, Odds, Question, exact_chance, rough_chance};
use crate::dice::ROUNDING;
use crate::games::axis_and_allies::notation::write_order;
use crate::report::{Fact, Figure, Finding, Rank, Section, fact};

/// Another way to play is mentioned if it moves the headline's chance this much, or its IPC 100 times that.
const WORTH_COMPARING: f64 = 0.02;

pub fn findings(odds: &Odds, headline: Headline) -> impl Iterator<Item = Finding> {
    let how_to_play = |side: Side| {
        let is_news = odds.battle.picks(side) || odds.hints.play[side] != CHEAPEST_IN_WORDS;
        let order =
            (odds.battle.losses[side].is_open() && is_news).then(|| odds.hints.play[side].clone());
        let retreat = odds.advice.retreat.filter(|_| side == Side::Attacker);
        let sentences = Vec::from_iter(order.into_iter().chain(retreat.map(RetreatRule::in_words)));
        (!sentences.is_empty()).then(|| fact!("{side}: {}", sentences.join("; ")))
    };
    let Sides { mut attacker, mut defender } = Sides::from_fn(how_to_play);
    let who = if attacker.is_some() && defender.is_some() {
        "Both following that"
    } else {
        "Following that"
    };
    if let Some((last, worth)) = defender.as_mut().or(attacker.as_mut()).zip(odds.advice.worth) {
        *last = fact!("{last}. {who} gives {}", aim_figure(&odds.battle, worth));
    }
    let other_way = keeping_one(odds, headline).or_else(|| cheapest_first(odds, headline));
    let ranked = [
        (Rank::High, leaving(odds)),
        (Rank::High, attacker),
        (Rank::Middle, defender),
        (Rank::Middle, other_way.filter(|_| !odds.battle.has_best_play())),
    ];
    ranked.into_iter().filter_map(|(rank, fact)| Some(Finding { rank, fact: fact? }))
}

/// The `value` comes of a rough solve, which cannot tell that anything is nearly certain.
fn aim_figure(question: &Question, value: f64) -> Fact {
    match question.seeks_profit() {
        true => fact!("{} IPC", Figure::Gain(value)),
        false => rough_chance(value.clamp(0.001, 0.999)).into(),
    }
}

fn keeping_one(odds: &Odds, headline: Headline) -> Option<Fact> {
    let (chance, kept) = (headline.chance()?, odds.hints.keeping_one?);
    let unit = unit_kept(&odds.orders).map_or("land unit", Unit::name);
    (kept.value() - chance.value() >= WORTH_COMPARING - ROUNDING)
        .then(|| fact!("Keeping 1 {unit} to the end would give {}", kept))
}

/// The land unit that keeping one would keep, if it is the same in every wave.
fn unit_kept(question: &Question) -> Option<Unit> {
    let mut kept = question.waves().iter().filter_map(|wave| {
        let runs = question.order(Side::Attacker, wave).runs();
        runs.iter().map(|run| run.unit).rfind(|unit| unit.domain() == Domain::Land)
    });
    let first = kept.next()?;
    kept.all(|unit| unit == first).then_some(first)
}

fn cheapest_first(odds: &Odds, headline: Headline) -> Option<Fact> {
    let cheapest = odds.hints.losing_cheapest_first?;
    let (gap, figure) = match headline.chance() {
        Some(chance) => (chance.value() - cheapest, exact_chance(cheapest).into()),
        None => ((odds.profit() - cheapest) / 100.0, fact!("{} IPC", Figure::Gain(cheapest))),
    };
    let saved = odds.sides.attacker.ipc_lost - odds.hints.cheapest_ipc_lost?;
    let saving = (saved >= 0.05 && headline != Headline::Swing)
        .then(|| format!(", saving {} IPC", Figure::Ipc(saved)));
    (gap.abs() >= WORTH_COMPARING - ROUNDING).then(|| fact!("Cheapest first: {}{}", figure, saving))
}

fn leaving(odds: &Odds) -> Option<Fact> {
    let [staying, leaving] = [odds.profit(), odds.hints.leaving.as_ref()?.ipc_swing];
    let verdict = if staying >= leaving { "Staying pays" } else { "Leaving now costs less" };
    let signed = |swing: f64| if swing == 0.0 { Figure::Count(0.0) } else { Figure::Gain(swing) };
    Some(fact!("{verdict}: {} IPC to stay, {} to leave", signed(staying), signed(leaving)))
}

/// Only where `best` can be solved, and is sure to do no worse by the headline's own figure.
pub fn offers_best_play(odds: &Odds, headline: Headline) -> bool {
    let question = &odds.battle;
    let is_what_is_played_for = match question.seeks_profit() {
        true => headline == Headline::Swing,
        false => headline.chance().is_some(),
    };
    let has_room = match question.losses.attacker {
        Losses::Good if question.keep_land.is_none() => !odds.is_picked,
        Losses::Best => false,
        _ => !question.losses.defender.is_open() || keeping_one(odds, headline).is_some(),
    };
    let mut best = odds.orders.clone();
    best.losses.attacker = Losses::Best;
    is_what_is_played_for
        && has_room
        && question.counter.is_none()
        && !question.picks(Side::Defender)
        && question.units_at_risk(Side::Attacker).iter().count() > 1
        && is_within_reach(&best)
}

/// Each order in full, and as it would be typed.
pub fn details(odds: &Odds) -> Option<Section> {
    let open = Side::BOTH.into_iter().filter(|side| odds.battle.losses[*side].is_open());
    let lines = Vec::from_iter(open.filter_map(|side| {
        let runs = Some(odds.orders.kept_runs(side)).filter(|runs| runs.len() > 1)?;
        let in_full = with_commas(runs.iter().map(|run| run.unit.counted(run.count)));
        let typed = write_order(&Losses::shortest(&runs, odds.battle.rules(), side))?;
        Some(format!("{side}: {in_full}. As an option, `{}:{typed}`", LOSSES[side].name))
    }));
    (!lines.is_empty()).then(|| Section::lines("The advised order of loss", lines))
}
