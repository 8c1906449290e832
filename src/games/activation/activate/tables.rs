//! The reference tables for `chain`, with a row for each target that can both pass and fail.

use super::question::{DICE, Question};
use super::solver::Turn;
use crate::budget::{Budget, Overrun};
use crate::games::activation::rules::{Dice, Direction, Group, Target};
use crate::notation::{Input, Refusal};
use crate::question::ReferenceTable;
use crate::report::Figure::Decimal;
use crate::report::{Cell, Facts, Figure, Section, Table, row};

pub const TABLES: &[ReferenceTable] = &[
    ReferenceTable {
        name: "activation",
        title: "Activation: one commander's successes",
        parameters: &[&DICE],
        build: activation,
    },
    ReferenceTable {
        name: "commanders",
        title: "Activation: several commanders",
        parameters: &[&DICE],
        build: commanders,
    },
];

const MOST_SUCCESSES: usize = 10;
const MOST_COMMANDERS: u32 = 6;
/// A longer table is a list, not a picture.
const MOST_SHADED_ROWS: usize = 20;
/// A mean of this many is shaded half way.
const MIDDLING_MEAN: f64 = 6.0;

fn activation(input: &Input, budget: &Budget) -> Result<Facts, Refusal> {
    let dice = input.get(&DICE)?;
    let counts = (0..=MOST_SUCCESSES).map(|count| count.to_string());
    let header = ["Pass".to_owned(), "Mean".to_owned()].into_iter().chain(counts);
    let table = by_target(dice, header, |turn_of| {
        let turn = turn_of(1);
        let spread = turn.spread(MOST_SUCCESSES + 1, budget)?;
        let exactly = (0..=MOST_SUCCESSES).map(|count| spread.among(count..count + 1));
        let cells = exactly.map(|chance| Cell::of(Figure::Chance(chance), chance.value().sqrt()));
        let summary = row![turn.members[0].passes[0], Decimal(turn.mean(), 2)];
        Ok(summary.into_iter().chain(cells).collect())
    })?;
    Ok(report(format!("Activation on {dice}"), "Exactly this many successes", table))
}

fn commanders(input: &Input, budget: &Budget) -> Result<Facts, Refusal> {
    let dice = input.get(&DICE)?;
    let header = (1..=MOST_COMMANDERS).map(|count| count.to_string());
    let table = by_target(dice, header, |turn_of| {
        budget.poll()?;
        let means = (1..=MOST_COMMANDERS).map(|count| turn_of(count).mean());
        let cell = |mean: f64| Cell::of(Decimal(mean, 2), mean / (mean + MIDDLING_MEAN));
        Ok(means.map(cell).collect())
    })?;
    Ok(report(format!("Commanders on {dice}"), "Mean successes for this many commanders", table))
}

/// `row` is given the turn of any number of commanders who roll for that row's target.
fn by_target(
    dice: Dice,
    header: impl Iterator<Item = String>,
    row: impl Fn(&dyn Fn(u32) -> Turn) -> Result<Vec<Cell>, Overrun>,
) -> Result<Table, Refusal> {
    let totals = dice.totals();
    let mut table = Table::new(["Roll".to_owned()].into_iter().chain(header));
    for number in dice.range().skip(1) {
        let (number, direction) = (number as u32, Direction::Over);
        let target = Target { rating: None, number, direction, is_signed: true, modifier: 0 };
        let turn_of = |count| {
            let groups = vec![Group { count, ..Group::new(target) }];
            Turn::on(&totals, &Question { groups, dice: Some(dice), ..Question::default() })
        };
        table.push([target.to_string().into()].into_iter().chain(row(&turn_of)?));
    }
    if table.rows.is_empty() {
        let fixed = Refusal::new(format!("`{dice}` always rolls the same total."));
        return Err(fixed.about(&DICE).fix("Use dice with two sides or more."));
    }
    if table.rows.len() > MOST_SHADED_ROWS {
        table.rows.iter_mut().flatten().for_each(|cell| cell.heat = None);
    }
    Ok(table)
}

fn report(headline: String, title: &str, table: Table) -> Facts {
    let assumptions = ["Chain", "a commander rolls until the first failure", "endless units"];
    Facts::new(headline).sections([Section::table(title, table)]).footer(assumptions)
}
