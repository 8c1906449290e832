//! The details of a survival answer: how the question was read, and the lesser figures.

use std::cmp::Ordering;

use super::odds::{Odds, Question};
use super::repeated::{Opening, Split};
use super::state_graph::Moment;
use crate::games::heroscape::notes::{Notes, listed, side_by_side};
use crate::games::heroscape::rules::effect::Effect;
use crate::games::heroscape::rules::{Attack, Figure, Unit, made};
use crate::games::heroscape::solver::{AttackOption, Dice, Need, Volley};
use crate::games::sides::{Side, Sides};
use crate::notation::shorten;
use crate::report::Figure::{Count, Decimal, Mean, WithOdds};
use crate::report::{Cell, Fact, Section, Table, applying, counted, fact, row};

/// In characters, so that a hundred attacks cannot fill a message.
const LONGEST_LINE: usize = 320;
const MOST_CHANGES: usize = 12;
/// The table of the decline ends once the unit is less likely than this to be alive.
const UNLIKELY: f64 = 0.1;
const ROUND_STEPS: [usize; 9] = [1, 2, 5, 10, 20, 50, 100, 200, 500];
/// Rows before the end of the first activation, and rows after the third.
const MOST_EXTRA_ROWS: usize = 4;

pub fn sections(question: &Question, odds: &Odds) -> impl Iterator<Item = Section> {
    let attacks = read_as_attacks(&question.attacks, &odds.repeated.volleys);
    let read = [read_as_figure(&question.figure), attacks];
    let read = Section::lines("Read as", read.into_iter().chain(dice_in_all(&odds.openings[0])));
    [read, survival(question, odds)].into_iter().chain(changes(odds)).chain(still_alive(odds))
}

fn read_as_figure(figure: &Figure) -> String {
    let Unit { figures, defense, life, wounds, powers, .. } = figure.unit();
    let whose = if figures > 1 { " on the first" } else { " taken" };
    let stats = applying([
        (figures > 1, format!("{figures} figures")),
        (true, format!("defense {defense}, life {life}")),
        (wounds > 0, counted(wounds, "wound", "wounds") + whose),
    ]);
    let defends = powers.iter().filter(|it| it.rule.serves_outside_a_matchup(Side::Defender));
    let in_play = defends.filter(|power| power.is_typed || !power.rule.is_situational());
    let powers = in_play.map(|power| match power.rule.has_effect(|it| it == Effect::Life) {
        true => format!("{power} included"),
        false => power.to_string(),
    });
    shorten(&titled(figure, Fact::joined(stats.chain(powers), ", ").to_string()), LONGEST_LINE)
}

/// `volleys` has one for each attack that is made.
pub fn read_as_attacks(attacks: &[Attack], volleys: &[Volley]) -> String {
    let each = made(attacks).zip(volleys).map(|(attack, Volley { by, times, option })| {
        let shots = &option.shots;
        let alike = shots.iter().filter(|shot| shot.dice == shots[0].dice).count() as u32;
        let count = times * (by.squad / option.together) * alike.max(1);
        let count = counted(count, "attack", "attacks");
        let may_be_fewer = option.is_spread || shots.iter().any(|it| it.needs != Need::Nothing);
        let most = if may_be_fewer { "up to " } else { "" };
        titled(&attack.by, format!("{most}{count} of {}", in_words(option)))
    });
    shorten(&format!("Against {}", Fact::joined(each, "; then ")), LONGEST_LINE)
}

/// The first attack's dice, where a power changes them.
fn dice_in_all(Opening { option, situation, .. }: &Opening) -> Option<String> {
    let is_rolled = option.first.is_blockable() && !option.first.context.is_rolled;
    (is_rolled && option.has_effect(|it| it.dice().is_some())).then(|| {
        let dice = counted(situation.dice, "die", "dice");
        format!("In all, the first attack is {dice} against {}", situation.defense)
    })
}

/// "3 dice, ranged, special, deadly strike".
pub fn in_words(option: &AttackOption) -> String {
    let dice = |dice: &Dice| match dice {
        Dice::Fixed(dice) => counted(*dice, "die", "dice"),
        Dice::Chosen(dice) => format!("{} to {} dice", dice.start(), dice.end()),
        Dice::Pool { dice, most } => format!("{dice} dice, split 1 to {most} at a time"),
        Dice::Skulls(skulls) => counted(*skulls, "skull", "skulls"),
        Dice::Idle => "nothing".to_owned(),
        Dice::Table => "a d20".to_owned(),
        Dice::Slays(roll) => format!("a d20 that slays on {roll}+"),
    };
    let mut shots: Vec<_> = option.shots.iter().map(|shot| dice(&shot.dice)).collect();
    shots.dedup();
    let context = option.first.context;
    let dice = if shots.is_empty() { "nothing".to_owned() } else { shots.join(" and then ") };
    let mut parts = vec![dice, context.reach.to_string(), context.class.to_string()];
    parts.extend((option.area > 1).then(|| format!("{} targets", option.area)));
    let own = option.acting().iter().filter(|acting| acting.side == Side::Attacker);
    let mut powers: Vec<_> = own.map(|acting| acting.power.to_string()).collect();
    powers.dedup();
    [parts, powers].concat().join(", ")
}

fn titled(figure: &Figure, text: String) -> String {
    match figure.name() {
        Some(name) => format!("{}: {text}", shorten(name, 60)),
        None => text,
    }
}

fn survival(question: &Question, odds: &Odds) -> Section {
    let Sides { attacker, defender } = &odds.notes;
    let worth = |title, notes: &Notes, without: f64| {
        let (with, counted) = (odds.average_survival, listed(title, &notes.counted)?);
        let worth = fact!(" (Average Survival {} with, {} without)", Mean(with), Mean(without));
        Some(fact!("{counted}{}", (with != without).then_some(worth)))
    };
    let others = odds.repeated.passed_over.iter().flatten();
    let others = others.map(|it| format!("{} {}", it.name, Mean(it.turns)));
    let value = odds.attacks_per_100_points.filter(|value| value.is_finite());
    let lines = [
        // With attacks typed this is no finding, since they do not ask about Average Survival.
        defense_or_life(odds).filter(|_| question.has_typed_attacks()),
        listed("Turns to kill with other attacks", others),
        worth("Counted", defender, odds.without_powers),
        worth("Counted for the attacker", attacker, odds.without_attack_powers),
        side_by_side([
            odds.threat_range.map(|range| fact!("Threat range {range}")),
            value.map(|value| fact!("{} per 100 points", attacks_to_kill(value))),
        ]),
        listed("Not in play", &defender.not_in_play),
        listed("Not in play for the attacker", &attacker.not_in_play),
    ];
    Section::lines("Survival", lasting(odds).into_iter().chain(lines.into_iter().flatten()))
}

fn lasting(odds: &Odds) -> Vec<Fact> {
    if odds.attacks_to_kill.is_infinite() {
        let why = if odds.can_die { "may never finish" } else { "cannot kill" };
        return vec![fact!("These attacks {why} it")];
    }
    let whose = match (odds.unit.figures, odds.unit.wounds) {
        (1, _) => "",
        (_, 0) => " a figure",
        _ => " for the wounded figure",
    };
    let means = Fact::beside([
        fact!("Average Survival {}{whose}", Mean(odds.average_survival)),
        attacks_to_kill(odds.attacks_to_kill),
        fact!("half are dead by attack {}", Count(odds.median)),
    ]);
    let attacks = odds.fixed_attacks().unwrap_or("one turn".to_owned());
    vec![means, fact!("Destroyed by {attacks}: {}", WithOdds(odds.dies))]
}

pub fn attacks_to_kill(attacks: f64) -> Fact {
    if attacks.is_finite() {
        fact!("{} attacks to kill", Mean(attacks))
    } else {
        "never dies".into()
    }
}

pub fn defense_or_life(odds: &Odds) -> Option<Fact> {
    let (defense, life) = (Mean(odds.with_extra_defense), Mean(odds.with_extra_life));
    let verdict = match defense_against_life(odds.with_extra_defense, odds.with_extra_life) {
        Ordering::Greater => fact!("One more defense die ({defense}) beats one more life ({life})"),
        Ordering::Less => fact!("One more life ({life}) beats one more defense die ({defense})"),
        Ordering::Equal => fact!("One more defense die or life is worth the same ({life})"),
    };
    odds.attacks_to_kill.is_finite().then_some(verdict)
}

/// Whether one more defense die gives a greater Average Survival than one more life.
pub fn defense_against_life(with_defense: f64, with_life: f64) -> Ordering {
    let is_level = (with_defense - with_life).abs() <= 1e-9 * with_defense.min(with_life);
    if is_level { Ordering::Equal } else { with_defense.total_cmp(&with_life) }
}

/// Where the best dice are not those that were planned.
fn changes(Odds { unit, openings, .. }: &Odds) -> Option<Section> {
    let Split { pool, changes, .. } = openings.iter().find_map(|opening| opening.split.as_ref())?;
    let rows = changes.iter().take(MOST_CHANGES).map(|it| {
        row![pool.unwrap_or(0).saturating_sub(it.dice_spent), it.figures, it.life_left, it.dice]
    });
    let shown = [pool.is_some(), unit.figures > 1, unit.life > 1, true];
    let table = table(["Dice left", "Figures", "Life", "Roll"], shown, rows);
    let cut = if changes.len() > MOST_CHANGES { ", in its first shots" } else { "" };
    (!changes.is_empty()).then(|| Section::table(format!("Once it has wounded{cut}"), table))
}

fn still_alive(odds: &Odds) -> Option<Section> {
    // Where turns differ in length, the table can only count attacks.
    let run = if odds.turn.is_fixed { odds.attacks } else { 1 };
    let rows = rows(&odds.moments, run).into_iter().map(|attacks| {
        let Moment { alive, figures_left, .. } = odds.moments[attacks];
        let turns = attacks.is_multiple_of(run).then_some(attacks / run);
        row![turns, attacks, alive, Decimal(figures_left, 1)]
    });
    let shown = [run > 1, true, true, odds.unit.figures > 1];
    let table = table(["Turns", "Attacks", "Alive", "Figures"], shown, rows);
    let title = if run > 1 { "Still alive, with these attacks each turn" } else { "Still alive" };
    odds.attacks_to_kill.is_finite().then(|| Section::table(title, table))
}

/// The attacks of the first activation, three whole activations, and then round numbers of them.
fn rows(moments: &[Moment], run: usize) -> Vec<usize> {
    let known = (moments.len() - 1) / run;
    let is_unlikely = |turns: &usize| moments[turns * run].alive.value() < UNLIKELY;
    let last = (1..=known).find(is_unlikely).unwrap_or(known);
    let step_to = |end: usize| {
        ROUND_STEPS.into_iter().find(|step| end / step <= MOST_EXTRA_ROWS).unwrap_or(end)
    };
    let (short, long) = (step_to(run - 1), step_to(last.saturating_sub(3)));
    let later = (long..=known.min(last.next_multiple_of(long))).step_by(long);
    let turns = (1..=last.min(3)).chain(later.filter(|turns| *turns > 3));
    (short..run).step_by(short).chain(turns.map(|turns| turns * run)).collect()
}

/// Only the columns that are `shown`.
fn table(header: [&str; 4], shown: [bool; 4], rows: impl Iterator<Item = [Cell; 4]>) -> Table {
    let rows = rows.map(|row| applying(shown.into_iter().zip(row)));
    Table::of(applying(shown.into_iter().zip(header)), rows)
}
