//! The reference tables: every defense and life against one run of attacks.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::options::ATTACK;
use super::report;
use super::report::defense_against_life;
use super::solver::{Means, Run};
use crate::budget::{Budget, Overrun};
use crate::games::heroscape::notation::read_attacks;
use crate::games::heroscape::rules::{Attack, Unit, volleys};
use crate::notation::{Input, Refusal};
use crate::question::ReferenceTable;
use crate::report::{Cell, Report, Section, Table};

pub const TABLES: &[ReferenceTable] = &[
    ReferenceTable {
        name: "survival",
        title: "Heroscape: Average Survival",
        parameters: &[&ATTACK],
        build: survival,
    },
    ReferenceTable {
        name: "defense-or-life",
        title: "Heroscape: one more defense die or life",
        parameters: &[&ATTACK],
        build: defense_or_life,
    },
];

const DEFENSES: RangeInclusive<usize> = 0..=12;
const LIVES: RangeInclusive<usize> = 1..=12;

/// Average Survival for each cell, and for one more defense die or life than the last.
struct Grid {
    attacks: Vec<Attack>,
    by_defense: Vec<Means>,
}

impl Grid {
    fn new(input: &Input, budget: &Budget) -> Result<Self, Refusal> {
        let attacks = read_attacks(input.line(&ATTACK)?)?;
        let (volleys, life) = (volleys(&attacks), *LIVES.end() as u32 + 1);
        let by_defense = (0..=*DEFENSES.end() as u32 + 1).map(|defense| {
            let unit = Unit { figures: 1, defense, life, wounds: 0, powers: Vec::new() };
            Means::new(&unit, &Run::new(&unit, &volleys), budget)
        });
        Ok(Self { by_defense: by_defense.collect::<Result<_, Overrun>>()?, attacks })
    }

    fn survival(&self, defense: usize, life: usize) -> f64 {
        self.by_defense[defense].survival_with(life)
    }

    fn report(&self, headline: &str, key: &str, cell: impl Fn(usize, usize) -> Cell) -> Report {
        let lives = LIVES.map(|life| format!("L{life}"));
        let mut table = Table::new([String::new()].into_iter().chain(lives));
        for defense in DEFENSES {
            let cells = LIVES.map(|life| cell(defense, life));
            table.push([Cell::from(format!("D{defense}"))].into_iter().chain(cells));
        }
        let mut report = report::against(&self.attacks, headline);
        report.lines.insert(0, key.to_owned());
        report
            .sections
            .push(Section::table(format!("{headline}: defense down, life across"), table));
        report
    }
}

fn survival(input: &Input, budget: &Budget) -> Result<Report, Refusal> {
    let grid = Grid::new(input, budget)?;
    let longest = grid.survival(*DEFENSES.end(), *LIVES.end());
    let key = "The mean number of attacks that a figure lives through. A kill takes one more.";
    Ok(grid.report("Average Survival", key, |defense, life| {
        let survival = grid.survival(defense, life);
        // Survival grows by a factor with each defense die, so the shading is logarithmic.
        let heat = if survival < longest { survival.ln_1p() / longest.ln_1p() } else { 1.0 };
        Cell::shaded(report::mean(survival), heat)
    }))
}

fn defense_or_life(input: &Input, budget: &Budget) -> Result<Report, Refusal> {
    let grid = Grid::new(input, budget)?;
    let key = "D: one more defense die adds more to Average Survival. L: one more life does.";
    Ok(grid.report("Defense or life", key, |defense, life| {
        match defense_against_life(
            grid.survival(defense + 1, life),
            grid.survival(defense, life + 1),
        ) {
            Ordering::Greater => Cell::shaded("D", 1.0),
            Ordering::Equal => Cell::shaded("=", 0.5),
            Ordering::Less => Cell::shaded("L", 0.0),
        }
    }))
}
