//! The steps that can be checked by hand: the first round, MetaPower, and the totals.

use crate::games::axis_and_allies::battle::odds::Odds;
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::battle::solver::metapower::{MetaPower, Reckoning};
use crate::games::axis_and_allies::rules::{Dice, supported};
use crate::games::sides::Side;
use crate::report::{Section, counted, decimal, fractions, grouped};

pub fn working(question: &Question, odds: &Odds) -> Vec<Section> {
    vec![
        Section::lines("Hits to expect in round one", first_round(question, &odds.metapower)),
        Section::lines("MetaPower = units × power × bonus", metapower(&odds.metapower)),
        Section::lines("The exact odds", totals(odds)),
    ]
}

fn first_round(question: &Question, estimate: &MetaPower) -> Vec<String> {
    let (wave, attacker) = (&question.waves()[0], question.first_force(Side::Attacker));
    let early = [
        (
            "AA fire".to_owned(),
            Dice::of(question.aa_dice(&attacker, &question.first_force(Side::Defender)), 1),
        ),
        ("Bombardment".to_owned(), question.bombardment(wave)),
    ];
    let early = early.into_iter().filter(|(_, dice)| !dice.is_empty());
    let sides = Side::BOTH.map(|side| (side.to_string(), estimate.reckonings[side].dice));
    let mut lines: Vec<_> =
        early.chain(sides).map(|(who, dice)| format!("{who}: {}", expected_hits(dice))).collect();
    let lifted = supported(&attacker.units, Side::Attacker);
    if !lifted.is_empty() {
        lines.push(format!("Support adds 1 to {}", lifted.in_words()));
    }
    if question.has_submarines()
        || question.aa_dice(&attacker, &question.first_force(Side::Defender)) > 0
    {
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
    let each: Vec<_> = dice.iter().map(|(value, count)| format!("{count} at {value}")).collect();
    let power = dice.power();
    format!(
        "{} = power {power}; {power}/6 = {} hits",
        each.join(" + "),
        decimal(f64::from(power) / 6.0, 2)
    )
}

/// `50 × 120 × 1.1`.
fn product(reckoning: &Reckoning) -> String {
    let product = format!("{} × {}", reckoning.units, reckoning.dice.power());
    match reckoning.bonus() {
        0 => product,
        bonus => format!("{product} × {}", f64::from(100 + bonus) / 100.0),
    }
}

fn metapower(estimate: &MetaPower) -> Vec<String> {
    let mut lines = Vec::from(Side::BOTH.map(|side| {
        let reckoning = &estimate.reckonings[side];
        let bonus = match (reckoning.typed_bonus, reckoning.defence_bonus) {
            (Some(typed), _) => format!("bonus {typed}% as typed"),
            (None, 0) => format!("spread {}%", reckoning.spread_bonus),
            (None, defence) => format!("spread {}% + defending {defence}%", reckoning.spread_bonus),
        };
        format!("{}: {} = {} ({bonus})", side, product(reckoning), score(estimate.scores[side]))
    }));
    if let Some(winner) = estimate.favours {
        let (lead, units) = (score(estimate.lead()), estimate.reckonings[winner].units);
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
    vec![
        "Every number of hits is followed, round after round, to every way the battle can end"
            .to_owned(),
        format!("{} = 1", terms.join(" + ")),
        format!(
            "IPC swing: the defender's {} - the attacker's {} = {}",
            lost(Side::Defender),
            lost(Side::Attacker),
            decimal(odds.ipc_swing, 1)
        ),
    ]
}

/// Small scores keep their fractions, which may be all that parts them.
pub fn score(score: f64) -> String {
    if score < 100.0 { format!("{}", (score * 100.0).round() / 100.0) } else { grouped(score) }
}
