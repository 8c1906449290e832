//! The reference tables: every defense and life against one run of attacks.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::question::ATTACK;
use super::repeated::RepeatedAttack;
use super::report::{against, defense_against_life};
use crate::budget::{Budget, Overrun};
use crate::games::heroscape::notation::read_attacks;
use crate::games::heroscape::numbers::mean;
use crate::games::heroscape::rules::{
    Attack, Figure, Number, POWERS, Rule, Unit, assaults, describe,
};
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
    ReferenceTable {
        name: "powers",
        title: "Heroscape: every power",
        parameters: &[],
        build: powers,
    },
];

const DEFENSES: RangeInclusive<usize> = 0..=12;
const LIVES: RangeInclusive<usize> = 1..=12;

/// Average Survival for each cell, and for one more defense die or life than the last.
struct Grid {
    attacks: Vec<Attack>,
    repeated: RepeatedAttack,
    /// By defense, and then by life less one.
    survival: Vec<Vec<f64>>,
}

impl Grid {
    fn new(input: &Input, budget: &Budget) -> Result<Self, Refusal> {
        let attacks = read_attacks(input.line(&ATTACK)?)?;
        let (unit, assaults) = (Figure::default().unit(), assaults(&attacks));
        let repeated = RepeatedAttack::new(unit.clone(), &assaults, budget)?;
        let cell = |defense, life| {
            let own =
                RepeatedAttack::new(Unit { defense, life, ..unit.clone() }, &assaults, budget)?;
            own.average_survival(&own.unit, budget)
        };
        let row = |defense| (1..=*LIVES.end() as u32 + 1).map(|life| cell(defense, life)).collect();
        let survival = (0..=*DEFENSES.end() as u32 + 1).map(row).collect::<Result<_, Overrun>>()?;
        Ok(Self { attacks, repeated, survival })
    }

    fn survival(&self, defense: usize, life: usize) -> f64 {
        self.survival[defense][life - 1]
    }

    fn report(&self, headline: &str, key: &str, cell: impl Fn(usize, usize) -> Cell) -> Report {
        let lives = LIVES.map(|life| format!("L{life}"));
        let mut table = Table::new([String::new()].into_iter().chain(lives));
        for defense in DEFENSES {
            let cells = LIVES.map(|life| cell(defense, life));
            table.push([Cell::from(format!("D{defense}"))].into_iter().chain(cells));
        }
        let mut report = against(&self.attacks, std::slice::from_ref(&self.repeated), headline);
        report.lines.insert(0, key.to_owned());
        report
            .sections
            .push(Section::table(format!("{headline}: defense down, life across"), table));
        report
    }
}

fn survival(input: &Input, budget: &Budget) -> Result<crate::report::Facts, Refusal> {
    let grid = Grid::new(input, budget)?;
    let longest = grid.survival(*DEFENSES.end(), *LIVES.end());
    let key = "The mean number of attacks that a figure lives through. A kill takes one more.";
    Ok(grid
        .report("Average Survival", key, |defense, life| {
            let survival = grid.survival(defense, life);
            // Survival grows by a factor with each defense die, so the shading is logarithmic.
            let heat = if survival < longest { survival.ln_1p() / longest.ln_1p() } else { 1.0 };
            Cell::shaded(mean(survival), heat)
        })
        .into())
}

fn powers(_: &Input, _: &Budget) -> Result<crate::report::Facts, Refusal> {
    let name = |rule: &Rule| match rule.number {
        Number::None => rule.name.to_owned(),
        _ => format!("{} N", rule.name),
    };
    let mut counts = Table::new(["Group", "Powers"]);
    let groups = POWERS.chunk_by(|one, other| one.group == other.group).map(|group| {
        counts.push([group[0].group.to_owned(), group.len().to_string()]);
        let mut table = Table::new(["Power", "What it does"]);
        group.iter().for_each(|rule| table.push([name(rule), describe(rule)]));
        Section::table(group[0].group, table)
    });
    let groups: Vec<_> = groups.collect();
    Ok(Report {
        lines: vec!["N is the number after a power's name. `on 13+` is a d20 roll.".to_owned()],
        sections: [Section::table("In groups", counts)].into_iter().chain(groups).collect(),
        ..Report::new("Heroscape powers, as they are counted")
    }
    .into())
}

fn defense_or_life(input: &Input, budget: &Budget) -> Result<crate::report::Facts, Refusal> {
    let grid = Grid::new(input, budget)?;
    let key = "D: one more defense die adds more to Average Survival. L: one more life does.";
    Ok(grid
        .report("Defense or life", key, |defense, life| {
            match defense_against_life(
                grid.survival(defense + 1, life),
                grid.survival(defense, life + 1),
            ) {
                Ordering::Greater => Cell::shaded("D", 1.0),
                Ordering::Equal => Cell::shaded("=", 0.5),
                Ordering::Less => Cell::shaded("L", 0.0),
            }
        })
        .into())
}
