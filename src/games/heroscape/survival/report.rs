//! What a survival answer says.

use std::cmp::Ordering;

use super::odds::{Odds, Remarks, on_attackers};
use super::opening::{Opening, Split};
use super::question::Question;
use super::reading::{dice_in_all, read_as_attacks, read_as_figure};
use super::repeated::RepeatedAttack;
use super::timeline::Moment;
use crate::dice::Distribution;
use crate::games::heroscape::notes::{Notes, listed, powers_line};
use crate::games::heroscape::numbers::{attacks_to_kill, mean, whole};
use crate::games::heroscape::rules::effect::{Again, Effect, Save};
use crate::games::heroscape::rules::{Attack, Unit, made};
use crate::games::heroscape::solver::Dice;
use crate::notation::shorten;
use crate::report::{
    Chart, Column, Marker, Plot, Point, Report, Section, Table, Tint, bold, bold_percent, counted,
    decimal, percent, percent_with_odds,
};

/// The answer has room for this many figures. The details have the rest.
const MOST_LINES: usize = 3;
const FEWEST_LINES: usize = 2;

pub fn report(question: &Question, odds: &Odds) -> Report {
    let unit = question.figure.unit();
    let headline = Headline::new(question, &unit, odds);
    let Remarks { figure: defender, attackers: attacker } = &odds.remarks;
    let mut lines = headline.lines(&unit, odds);
    let notable = [best_attack(odds), best_split(odds), powers_line([defender, attacker])];
    let notable: Vec<_> = notable.into_iter().flatten().collect();
    // What was counted and chosen changes what the title means, so it comes before other figures.
    let mut rest =
        lines.split_off(lines.len().min(MOST_LINES.saturating_sub(notable.len()).max(1)));
    lines.extend(notable);
    rest.extend(counter_strike(odds));
    lines.extend(rest.drain(..rest.len().min(MOST_LINES.saturating_sub(lines.len()))));
    // Its figures are Average Survival, which is not what typed attacks ask about.
    let room = if question.has_typed_attacks() { FEWEST_LINES } else { MOST_LINES };
    let tier = if lines.len() < room { &mut lines } else { &mut rest };
    tier.extend(odds.attacks_to_kill.is_finite().then(|| defense_or_life(odds)));
    let others = lasting(&unit, odds)
        .into_iter()
        .chain(rest)
        .chain(passed_over(odds))
        .chain(worth(defender, "Counted", odds.average_survival, odds.without_powers))
        .chain(worth(
            attacker,
            "Counted for the attacker",
            odds.average_survival,
            odds.without_attack_powers,
        ))
        .chain(card_value(odds))
        .chain(listed("Not in play", &defender.not_in_play))
        .chain(listed("Not in play for the attacker", &attacker.not_in_play));
    let options = odds.openings.iter().map(|opening| &opening.option);
    let details = [
        Some(Section::lines(
            "Read as",
            [read_as_figure(&question.figure), read_as_attacks(&question.attacks, options)]
                .into_iter()
                .chain(dice_in_all(&odds.openings[0])),
        )),
        Some(Section::lines("Survival", others)),
        changes(&unit, odds),
        still_alive(&unit, odds),
    ];
    let stats =
        question.figure.name().map(|_| format!("defense {}, life {}", unit.defense, unit.life));
    Report {
        lines,
        warnings: [
            listed("Not counted", &defender.not_counted),
            listed("Not counted for the attacker", &attacker.not_counted),
        ]
        .into_iter()
        .flatten()
        .chain(attacker.warnings.iter().take(MOST_LINES).cloned())
        .collect(),
        unused: [&defender.unused[..], &attacker.unused].concat(),
        chart: Some(headline.chart(&unit, odds)),
        footer: [
            footer(&question.attacks),
            Vec::from_iter(stats),
            defender.assumed("figure"),
            attacker.assumed("attacker"),
        ]
        .concat(),
        details: details.into_iter().flatten().collect(),
        assumptions: assumptions(&unit, odds),
        ..Report::new(headline.headline(question, &unit, odds))
    }
}

/// The start of a report that sets many figures against the same attacks.
pub fn against(attacks: &[Attack], repeats: &[RepeatedAttack], headline: &str) -> Report {
    let notes = on_attackers(attacks, repeats);
    let options = repeats.first().into_iter().flat_map(RepeatedAttack::options);
    let not_counted = listed("Not counted for the attacker", &notes.not_counted);
    Report {
        lines: vec![read_as_attacks(attacks, options)],
        footer: footer(attacks),
        warnings: not_counted.into_iter().chain(notes.warnings).collect(),
        unused: notes.unused,
        ..Report::new(headline)
    }
}

/// What the typed attacks do on average, in a few words.
pub fn harm(question: &Question, odds: &Odds) -> String {
    match question.figure.unit().figures {
        1 => format!("{} wounds", mean(odds.wounds_taken)),
        _ => format!("{} slain", mean(odds.kills)),
    }
}

/// Whether one more defense die gives a greater Average Survival than one more life.
pub fn defense_against_life(with_defense: f64, with_life: f64) -> Ordering {
    let is_level = (with_defense - with_life).abs() <= 1e-9 * with_defense.min(with_life);
    if is_level { Ordering::Equal } else { with_defense.total_cmp(&with_life) }
}

fn lasting(unit: &Unit, odds: &Odds) -> Vec<String> {
    if odds.attacks_to_kill.is_infinite() {
        let why = if odds.can_die { "may never finish" } else { "cannot kill" };
        return vec![format!("These attacks {why} it")];
    }
    let whose = match (unit.figures, unit.wounds) {
        (1, _) => "",
        (_, 0) => " a figure",
        _ => " for the wounded figure",
    };
    vec![
        format!(
            "Average Survival {}{whose} · {} · half are dead by attack {}",
            mean(odds.average_survival),
            attacks_to_kill(odds.attacks_to_kill),
            whole(odds.median)
        ),
        format!(
            "Destroyed by {}: {}",
            if odds.turn.is_fixed {
                counted(odds.attacks as u64, "attack", "attacks")
            } else {
                "one turn".to_owned()
            },
            percent_with_odds(odds.dies)
        ),
    ]
}

fn defense_or_life(odds: &Odds) -> String {
    let (defense, life) = (mean(odds.with_extra_defense), mean(odds.with_extra_life));
    match defense_against_life(odds.with_extra_defense, odds.with_extra_life) {
        Ordering::Greater => {
            format!("One more defense die ({defense}) beats one more life ({life})")
        }
        Ordering::Less => format!("One more life ({life}) beats one more defense die ({defense})"),
        Ordering::Equal => format!("One more defense die or life is worth the same ({life})"),
    }
}

fn counter_strike(odds: &Odds) -> Option<String> {
    let back = odds.counter_strike.as_ref()?;
    let is_mixed = odds.openings.iter().any(|opening| opening.counter_strike.is_none());
    Some(format!(
        "{} wounds the {} {} ({} wounds on average)",
        back.power,
        if is_mixed { "first attacker that it answers" } else { "attacker" },
        bold(percent_with_odds(back.chance)),
        decimal(back.wounds, 2)
    ))
}

fn worth(notes: &Notes, title: &str, with: f64, without: f64) -> Option<String> {
    let counted = listed(title, &notes.counted)?;
    Some(if with == without {
        counted
    } else {
        format!("{counted} (Average Survival {} with, {} without)", mean(with), mean(without))
    })
}

fn card_value(odds: &Odds) -> Option<String> {
    let threat = odds.threat_range.map(|range| format!("Threat range {range}"));
    let value = odds.attacks_per_100_points.filter(|value| value.is_finite());
    let value = value.map(|value| format!("{} per 100 points", attacks_to_kill(value)));
    let parts: Vec<_> = threat.into_iter().chain(value).collect();
    (!parts.is_empty()).then(|| parts.join(" · "))
}

fn footer(attacks: &[Attack]) -> Vec<String> {
    let repeats = (made(attacks).count() > 1).then_some("the attacks repeat in order");
    ["Heroscape"].into_iter().chain(repeats).map(str::to_owned).collect()
}

fn assumptions(unit: &Unit, odds: &Odds) -> Vec<String> {
    let options = || odds.openings.iter().map(|opening| &opening.option);
    let has = |test: fn(Effect) -> bool| {
        options().flat_map(|option| option.acting()).any(|it| test(it.effect))
    };
    let notes = [
        (unit.figures > 1, "the most wounded figure is attacked first, and spare wounds are lost"),
        (
            has(|effect| matches!(effect, Effect::Save(Save::Vanish(_) | Save::Flee))),
            "a lone figure that gets away escapes that turn's other adjacent attacks",
        ),
        (odds.counter_strike.is_some(), "wounds back never stop the attacks"),
        (
            has(|effect| matches!(effect, Effect::Again(Again::Fortune(_) | Again::Gamble(_)))),
            "every turn starts at full strength, with enough figures for a swarm unless a number is typed",
        ),
        (
            has(|effect| matches!(effect, Effect::Attack(special) if special.is_once_a_game)),
            "an attack that is made once a game is repeated all the same, for the means",
        ),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Headline {
    NeverDies,
    /// One figure, and no attacks typed.
    AverageSurvival,
    /// A squad, and no attacks typed.
    AttacksToKill,
    Dies,
    /// One figure that the typed attacks cannot kill.
    Wounds,
    FiguresSlain,
}

impl Headline {
    pub fn new(question: &Question, unit: &Unit, odds: &Odds) -> Self {
        match (unit.figures, question.has_typed_attacks()) {
            _ if !odds.can_die => Self::NeverDies,
            (1, false) => Self::AverageSurvival,
            (1, true) if odds.dies.is_impossible() => Self::Wounds,
            (1, true) => Self::Dies,
            (_, false) => Self::AttacksToKill,
            (_, true) => Self::FiguresSlain,
        }
    }

    fn figure(self, unit: &Unit, odds: &Odds) -> String {
        match self {
            Self::NeverDies => "Never dies".to_owned(),
            Self::AverageSurvival => format!("Survives {} attacks", mean(odds.average_survival)),
            Self::AttacksToKill => {
                format!("{} attacks to kill {}", mean(odds.attacks_to_kill), all(unit))
            }
            Self::Dies => format!("Dies {} {}", percent(odds.dies), to_these(odds)),
            Self::Wounds => format!("Takes {} wounds", mean(odds.wounds_taken)),
            Self::FiguresSlain => format!("Kills {} of {}", mean(odds.kills), unit.figures),
        }
    }

    pub fn headline(self, question: &Question, unit: &Unit, odds: &Odds) -> String {
        let figure = self.figure(unit, odds);
        let named = match question.figure.name() {
            Some(name) => format!("{} {}", shorten(name, 60), figure.to_lowercase()),
            None => figure.clone(),
        };
        match self {
            Self::NeverDies => format!("{named}: these attacks cannot wound it"),
            Self::AverageSurvival | Self::Wounds => format!("{named} on average"),
            Self::Dies => named,
            Self::AttacksToKill | Self::FiguresSlain => format!("{figure}, on average"),
        }
    }

    pub fn lines(self, unit: &Unit, odds: &Odds) -> Vec<String> {
        let median = format!("Half are dead by attack {}", bold(whole(odds.median)));
        let life_left = (unit.life - unit.wounds) as usize;
        let (wounds, kills) = (odds.wounds.at_least(1), odds.wounds.at_least(life_left));
        match self {
            Self::NeverDies => Vec::new(),
            Self::AverageSurvival if life_left == 1 => {
                vec![median, format!("One attack kills it {}", bold_percent(kills))]
            }
            Self::AverageSurvival => vec![
                median,
                format!(
                    "One attack wounds it {}, kills it {}",
                    bold_percent(wounds),
                    bold_percent(kills)
                ),
            ],
            Self::AttacksToKill => vec![
                format!(
                    "Half the time, {} are dead by attack {}",
                    all(unit),
                    bold(whole(odds.median))
                ),
                format!("One attack kills a figure {}", bold_percent(kills)),
            ],
            Self::Dies => {
                let takes = format!(
                    "Loses {} of its {life_left} life, on average",
                    bold(mean(odds.wounds_taken))
                );
                (life_left > 1).then_some(takes).into_iter().chain([lasts(unit, odds)]).collect()
            }
            Self::Wounds => {
                let wounded = bold_percent(odds.turn.wounds.at_least(1));
                vec![format!("Wounded {wounded} · it cannot die yet"), lasts(unit, odds)]
            }
            Self::FiguresSlain => vec![
                format!(
                    "At least one dies {} · {} {}",
                    bold_percent(odds.killed.at_least(1)),
                    all(unit),
                    bold_percent(odds.dies)
                ),
                lasts(unit, odds),
            ],
        }
    }

    pub fn chart(self, unit: &Unit, odds: &Odds) -> Chart {
        let title = self.figure(unit, odds);
        match self {
            Self::NeverDies | Self::AttacksToKill => curve(title, odds, odds.attacks_to_kill),
            Self::AverageSurvival => curve(title, odds, odds.average_survival),
            Self::Dies | Self::Wounds => {
                let life_left = unit.life_left() as usize;
                spread(
                    title,
                    &odds.turn.wounds,
                    life_left,
                    format!("wounds taken: dead at {life_left}"),
                )
            }
            Self::FiguresSlain => spread(title, &odds.killed, 1, "figures slain".to_owned()),
        }
    }
}

fn to_these(odds: &Odds) -> String {
    match odds.turn.is_fixed {
        true => format!("to {}", counted(odds.attacks as u64, "attack", "attacks")),
        false => "in one turn".to_owned(),
    }
}

fn lasts(unit: &Unit, odds: &Odds) -> String {
    let attacks = bold(mean(odds.attacks_to_kill));
    match unit.figures {
        _ if odds.attacks_to_kill.is_infinite() => {
            "More such attacks may never finish it".to_owned()
        }
        1 => format!("It takes {attacks} such attacks to kill, on average"),
        _ => format!("It takes {attacks} such attacks to kill {}", all(unit)),
    }
}

fn all(unit: &Unit) -> String {
    if unit.figures == 2 { "both".to_owned() } else { format!("all {}", unit.figures) }
}

/// Columns from `deadly` up have the attacker's colour.
fn spread(title: String, counts: &Distribution, deadly: usize, caption: String) -> Chart {
    let column = |(at, chance): (usize, &f64)| Column {
        at: at as i64,
        chance: *chance,
        tint: if at >= deadly { Tint::First } else { Tint::Neutral },
    };
    let average = Marker { at: counts.mean(), label: format!("average {}", mean(counts.mean())) };
    let alt_text =
        format!("Columns for the chance of each number of {caption}: {}. {title}.", average.label);
    let plot = Plot::Columns {
        columns: counts.chances().iter().enumerate().map(column).collect(),
        captions: vec![caption],
        markers: vec![average],
    };
    Chart::single(title, plot, alt_text)
}

/// The table ends once the unit is less likely than this to be alive.
const UNLIKELY: f64 = 0.1;
const ROUND_STEPS: [usize; 9] = [1, 2, 5, 10, 20, 50, 100, 200, 500];
/// Rows before the end of the first activation, and rows after the third.
const MOST_EXTRA_ROWS: usize = 4;

pub fn still_alive(unit: &Unit, odds: &Odds) -> Option<Section> {
    if odds.attacks_to_kill.is_infinite() {
        return None;
    }
    // Where turns differ in length, the table can only count attacks.
    let run = if odds.turn.is_fixed { odds.attacks } else { 1 };
    let shows = [run > 1, true, true, unit.figures > 1];
    let shown = |cells: [String; 4]| {
        cells.into_iter().zip(shows).filter_map(|(cell, is_shown)| is_shown.then_some(cell))
    };
    let mut table = Table::new(shown(["Turns", "Attacks", "Alive", "Figures"].map(String::from)));
    for attacks in rows(&odds.moments, run) {
        let Moment { alive, figures_left, .. } = odds.moments[attacks];
        let turns = attacks.is_multiple_of(run).then(|| (attacks / run).to_string());
        let (alive, left) = (percent(alive), decimal(figures_left, 1));
        table.push(shown([turns.unwrap_or_default(), attacks.to_string(), alive, left]));
    }
    let title = if run > 1 { "Still alive, with these attacks each turn" } else { "Still alive" };
    Some(Section::table(title, table))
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

/// `average` is the figure in the title, which the chart marks.
fn curve(title: String, odds: &Odds, average: f64) -> Chart {
    let points = odds.curve.iter().map(|it| Point { at: it.attacks, chance: it.alive.value() });
    let marker = Marker { at: average, label: format!("average {}", mean(average)) };
    let markers = average.is_finite().then_some(marker).into_iter().collect();
    let plot = Plot::Curve {
        points: points.collect(),
        caption: "still alive after so many attacks".to_owned(),
        markers,
        target: None,
    };
    let alt_text = format!("A curve of the chance of being alive after each attack. {title}.");
    Chart::single(title, plot, alt_text)
}

const MOST_ROWS: usize = 12;

fn first_split(odds: &Odds) -> Option<(&Opening, &Split)> {
    odds.openings.iter().find_map(|opening| Some((opening, opening.split.as_ref()?)))
}

pub fn best_split(odds: &Odds) -> Option<String> {
    let (opening, split) = first_split(odds)?;
    let dice: Vec<_> = split.dice.iter().map(u32::to_string).collect();
    let what = if pool(opening).is_some() { "split" } else { "number of dice" };
    let until = if split.changes.is_empty() { "" } else { ", until it wounds" };
    Some(format!("Best {what}: {}{until}", bold(dice.join(" + "))))
}

/// "Best: Queglix Gun · 2.4 turns to kill".
pub fn best_attack(odds: &Odds) -> Option<String> {
    let each = odds.openings.iter().zip(&odds.passed_over).filter(|(_, others)| !others.is_empty());
    let chosen: Vec<_> = each.map(|(opening, _)| opening.option.name()).take(2).collect();
    let chosen = (!chosen.is_empty()).then(|| format!("Best: {}", bold(chosen.join(", "))));
    let turns = odds.turns_to_kill.filter(|turns| turns.is_finite());
    let turns = turns.map(|turns| format!("{} turns to kill", bold(mean(turns))));
    let parts: Vec<_> = chosen.into_iter().chain(turns).collect();
    (!parts.is_empty()).then(|| parts.join(" · "))
}

pub fn passed_over(odds: &Odds) -> Option<String> {
    let each =
        odds.passed_over.iter().flatten().map(|it| format!("{} {}", it.name, mean(it.turns)));
    listed("Turns to kill with other attacks", &each.collect::<Vec<_>>())
}

fn pool(opening: &Opening) -> Option<u32> {
    match opening.option.shots.first()?.dice {
        Dice::Pool { dice, .. } => Some(dice),
        _ => None,
    }
}

pub fn changes(unit: &Unit, odds: &Odds) -> Option<Section> {
    let (opening, split) = first_split(odds).filter(|(_, split)| !split.changes.is_empty())?;
    let pool = pool(opening);
    let shows = [pool.is_some(), unit.figures > 1, unit.life > 1, true];
    let shown = |cells: [String; 4]| {
        cells.into_iter().zip(shows).filter_map(|(cell, is_shown)| is_shown.then_some(cell))
    };
    let mut table = Table::new(shown(["Dice left", "Figures", "Life", "Roll"].map(String::from)));
    for change in split.changes.iter().take(MOST_ROWS) {
        let left = pool.unwrap_or(0).saturating_sub(change.dice_spent);
        table.push(shown(
            [left, change.figures, change.life_left, change.dice].map(|it| it.to_string()),
        ));
    }
    let cut = if split.changes.len() > MOST_ROWS { ", in its first shots" } else { "" };
    Some(Section::table(format!("Once it has wounded{cut}"), table))
}
