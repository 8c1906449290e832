//! What the attacker chose: its attack, and how to split its dice.

use crate::games::heroscape::notes::listed;
use crate::games::heroscape::numbers::mean;
use crate::games::heroscape::rules::Unit;
use crate::games::heroscape::rules::turn::Dice;
use crate::games::heroscape::survival::odds::Odds;
use crate::games::heroscape::survival::solver::{Opening, Split};
use crate::report::{Section, Table, bold};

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
    let chosen: Vec<_> = each.map(|(opening, _)| opening.way.name()).take(2).collect();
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
    match opening.way.shots.first()?.dice {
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
