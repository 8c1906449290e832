//! What a player most likely wants to know: this turn's harm, or how long the unit lasts.

use super::decline;
use crate::dice::Distribution;
use crate::games::heroscape::numbers::{mean, whole};
use crate::games::heroscape::rules::Unit;
use crate::games::heroscape::survival::odds::Odds;
use crate::games::heroscape::survival::question::Question;
use crate::notation::shorten;
use crate::report::{Chart, Column, Marker, Plot, Tint, bold, bold_percent, counted, percent};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lead {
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

impl Lead {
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
            Self::NeverDies | Self::AttacksToKill => {
                decline::chart(title, odds, odds.attacks_to_kill)
            }
            Self::AverageSurvival => decline::chart(title, odds, odds.average_survival),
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
