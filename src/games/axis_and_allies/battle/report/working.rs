//! The steps that can be checked by hand: the first round, MetaPower, and the totals.

use super::{Engagement, Odds, Question};
use crate::games::axis_and_allies::battle::solver::{MetaPower, MetaPowerTerms};
use crate::games::axis_and_allies::rules::{Dice, Die, Unit};
use crate::games::sides::Side;
use crate::report::{Section, counted, decimal, fractions, grouped};

pub fn working(question: &Question, odds: &Odds) -> Vec<Section> {
    vec![
        Section::lines("Hits to expect in round one", first_round(question, odds)),
        Section::lines("MetaPower = units × power × bonus", metapower(&odds.metapower)),
        Section::lines("The exact odds", totals(odds)),
    ]
}

/// Of the land battle, if all goes well at sea.
fn first_round(question: &Question, odds: &Odds) -> Vec<String> {
    let battle = odds.last_battle();
    let first = Engagement::first(&battle);
    let early =
        [("AA fire".to_owned(), first.aa_fire()), ("Bombardment".to_owned(), first.bombardment())];
    let early = early.into_iter().filter(|(_, dice)| !dice.is_empty());
    let sides = Side::BOTH.map(|side| (side.to_string(), first.summary(side).dice()));
    let mut lines: Vec<_> =
        early.chain(sides).map(|(who, dice)| format!("{who}: {}", expected_hits(dice))).collect();
    let lifted = first.arms.attacker.lifted(&first.forces.attacker);
    if !lifted.is_empty() {
        let cause = if lifted[Unit::Marine] > 0 { "Support or landing" } else { "Support" };
        lines.push(format!("{cause} adds 1 to {}", lifted.in_words()));
    }
    if question.has_fleets() {
        lines.push("This is the land battle, if every transport gets through".to_owned());
    }
    if battle.has_submarines() || !first.aa_fire().is_empty() {
        lines.push(
            "Each side is at full strength here, before any AA fire or first strike".to_owned(),
        );
    }
    lines
}

fn expected_hits(dice: Dice) -> String {
    if dice.is_empty() {
        return "no dice".to_owned();
    }
    let each = dice.iter().map(|(die, count)| match die {
        Die::At(value) => format!("{count} at {value}"),
        Die::BetterOfTwo(value) => format!("{count} at {value} with the better of two dice"),
    });
    let (each, power) = (each.collect::<Vec<_>>().join(" + "), dice.power());
    let hits = decimal(dice.mean_hits(), 2);
    match dice.iter().all(|(die, _)| matches!(die, Die::At(_))) {
        true => format!("{each} = power {power}; {power}/6 = {hits} hits"),
        false => format!("{each} = {hits} hits, or power {power} in low luck"),
    }
}

/// `50 × 120 × 1.1`.
fn product(terms: &MetaPowerTerms) -> String {
    let product = format!("{} × {}", terms.units, terms.dice.power());
    match terms.bonus() {
        0 => product,
        bonus => format!("{product} × {}", f64::from(100 + bonus) / 100.0),
    }
}

fn metapower(estimate: &MetaPower) -> Vec<String> {
    let mut lines = Vec::from(Side::BOTH.map(|side| {
        let terms = &estimate.terms[side];
        let bonus = match (terms.typed_bonus, terms.defence_bonus) {
            (Some(typed), _) => format!("bonus {typed}% as typed"),
            (None, 0) => format!("spread {}%", terms.spread_bonus),
            (None, defence) => format!("spread {}% + defending {defence}%", terms.spread_bonus),
        };
        format!("{}: {} = {} ({bonus})", side, product(terms), score(estimate.scores[side]))
    }));
    if let Some(winner) = estimate.favours {
        let (lead, units) = (score(estimate.lead()), estimate.terms[winner].units);
        lines.extend([
            format!("The {} leads by {lead}", winner.name()),
            format!(
                "Square law: {units} × √({lead} / {}) = {} left",
                score(estimate.scores[winner]),
                decimal(estimate.survivors, 1)
            ),
            format!(
                "Shortcut: √{lead}, up to {}, = {} left",
                counted(units, "unit", "units"),
                decimal(estimate.quick_survivors, 1)
            ),
        ]);
    }
    lines
}

fn totals(odds: &Odds) -> Vec<String> {
    let outcomes = [
        ("attacker wins", odds.attacker_wins),
        ("defender wins", odds.defender_wins),
        ("both destroyed", odds.both_destroyed),
        ("undecided", odds.undecided),
    ];
    let (labels, chances): (Vec<&str>, Vec<f64>) = outcomes
        .iter()
        .map(|(label, chance)| (*label, chance.value()))
        .filter(|(_, chance)| *chance > 0.0)
        .unzip();
    let terms: Vec<_> = fractions(&chances)
        .iter()
        .zip(labels)
        .map(|(chance, label)| format!("{chance} {label}"))
        .collect();
    let lost = |side: Side| decimal(odds.sides[side].ipc_lost, 1);
    let holds = odds.holds.zip(odds.captures.or(odds.clears)).zip(odds.counter.as_ref());
    let holds = holds.map(|((holds, takes), counter)| {
        let [holds, takes, retakes] =
            [holds, takes, counter.retakes].map(|it| decimal(it.value(), 4));
        format!("Holds: taken {takes} × (1 - retaken {retakes}) = {holds}")
    });
    let lines = [
        "Every number of hits is followed, round after round, to every way the battle can end"
            .to_owned(),
        format!("{} = 1", terms.join(" + ")),
        format!(
            "IPC swing: the defender's {} - the attacker's {} = {}",
            lost(Side::Defender),
            lost(Side::Attacker),
            decimal(odds.ipc_swing, 1)
        ),
    ];
    lines.into_iter().chain(holds).collect()
}

/// Small scores keep their fractions, which may be all that parts them.
pub fn score(score: f64) -> String {
    if score < 100.0 { format!("{}", (score * 100.0).round() / 100.0) } else { grouped(score) }
}
