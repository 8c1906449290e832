//! What a player most likely wants to know: this turn's harm, or how long the unit lasts.

use super::decline;
use super::numbers::{mean, whole};
use crate::dice::Distribution;
use crate::games::heroscape::rules::{Unit, written};
use crate::games::heroscape::survival::odds::Odds;
use crate::games::heroscape::survival::options::ATTACK;
use crate::games::heroscape::survival::question::Question;
use crate::notation::shorten;
use crate::report::{Chart, Column, Marker, Plot, Tint, bold, bold_percent, percent};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lead {
    NeverDies,
    /// One figure, and no run of attacks.
    AverageSurvival,
    /// A squad, and no attacks typed.
    AttacksToKill,
    Dies,
    FiguresSlain,
}

impl Lead {
    pub fn new(question: &Question, unit: &Unit, odds: &Odds) -> Self {
        match (unit.figures, odds.run.attacks()) {
            _ if odds.attacks_to_kill.is_infinite() => Self::NeverDies,
            (1, 1) => Self::AverageSurvival,
            (1, _) => Self::Dies,
            _ if Some(&*written(&question.attacks)) == ATTACK.default => Self::AttacksToKill,
            _ => Self::FiguresSlain,
        }
    }

    fn figure(self, unit: &Unit, odds: &Odds) -> String {
        match self {
            Self::NeverDies => "Never dies".to_owned(),
            Self::AverageSurvival => format!("Survives {} attacks", mean(odds.average_survival)),
            Self::AttacksToKill => {
                format!("{} attacks to kill {}", mean(odds.attacks_to_kill), all(unit))
            }
            Self::Dies => format!("Dies {} to {} attacks", percent(odds.dies), odds.run.attacks()),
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
            Self::AverageSurvival => format!("{named} on average"),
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
                let lasts = format!(
                    "Survives {} such attacks on average",
                    bold(mean(odds.average_survival))
                );
                (life_left > 1).then_some(takes).into_iter().chain([lasts]).collect()
            }
            Self::FiguresSlain => vec![
                format!(
                    "At least one dies {} · {} {}",
                    bold_percent(odds.killed.at_least(1)),
                    all(unit),
                    bold_percent(odds.dies)
                ),
                format!(
                    "It takes {} such attacks to kill {}",
                    bold(mean(odds.attacks_to_kill)),
                    all(unit)
                ),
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
            Self::Dies => {
                let life_left = odds.harm.chances().len() - 1;
                spread(title, &odds.harm, life_left, format!("wounds taken: dead at {life_left}"))
            }
            Self::FiguresSlain => spread(title, &odds.killed, 1, "figures slain".to_owned()),
        }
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
