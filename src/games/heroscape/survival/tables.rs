//! The reference tables: every defense and life against one run of attacks.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::details::defense_against_life;
use super::odds::ATTACK;
use super::repeated::RepeatedAttack;
use super::report::against;
use crate::budget::{Budget, Overrun};
use crate::games::heroscape::rules::{Attack, Figure, Number, POWERS, Unit, assaults, describe};
use crate::notation::{Input, Refusal};
use crate::question::ReferenceTable;
use crate::report::Figure::Mean;
use crate::report::{Cell, Facts, Rank, Section, Table, row};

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
        let attacks: Vec<Attack> = input.get(&ATTACK)?;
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

    fn facts(&self, headline: &str, key: &str, cell: impl Fn(usize, usize) -> Cell) -> Facts {
        let header = [String::new()].into_iter().chain(LIVES.map(|life| format!("L{life}")));
        let mut table = Table::new(header);
        for defense in DEFENSES {
            let cells = LIVES.map(|life| cell(defense, life));
            table.push(row![format!("D{defense}")].into_iter().chain(cells));
        }
        let table = Section::table(format!("{headline}: defense down, life across"), table);
        let facts = Facts::new(headline).finding(Rank::High, key).sections([table]);
        against(facts, &self.attacks, std::slice::from_ref(&self.repeated))
    }
}

fn survival(input: &Input, budget: &Budget) -> Result<Facts, Refusal> {
    let grid = Grid::new(input, budget)?;
    let longest = grid.survival(*DEFENSES.end(), *LIVES.end());
    let key = "The mean number of attacks that a figure lives through. A kill takes one more.";
    Ok(grid.facts("Average Survival", key, |defense, life| {
        let survival = grid.survival(defense, life);
        // Survival grows by a factor with each defense die, so the shading is logarithmic.
        let heat = if survival < longest { survival.ln_1p() / longest.ln_1p() } else { 1.0 };
        Cell::of(Mean(survival), heat)
    }))
}

fn defense_or_life(input: &Input, budget: &Budget) -> Result<Facts, Refusal> {
    let grid = Grid::new(input, budget)?;
    let key = "D: one more defense die adds more to Average Survival. L: one more life does.";
    Ok(grid.facts("Defense or life", key, |defense, life| {
        let with_defense = grid.survival(defense + 1, life);
        match defense_against_life(with_defense, grid.survival(defense, life + 1)) {
            Ordering::Greater => Cell::shaded("D", 1.0),
            Ordering::Equal => Cell::shaded("=", 0.5),
            Ordering::Less => Cell::shaded("L", 0.0),
        }
    }))
}

fn powers(_: &Input, _: &Budget) -> Result<Facts, Refusal> {
    let groups = || POWERS.chunk_by(|one, other| one.group == other.group);
    let counts = Table::of(["Group", "Powers"], groups().map(|it| row![it[0].group, it.len()]));
    let tables = groups().map(|group| {
        let rows = group.iter().map(|rule| {
            let number = if rule.number == Number::None { "" } else { " N" };
            [format!("{}{number}", rule.name), describe(rule)]
        });
        Section::table(group[0].group, Table::of(["Power", "What it does"], rows))
    });
    Ok(Facts::new("Heroscape powers, as they are counted")
        .finding(Rank::High, "N is the number after a power's name. `on 13+` is a d20 roll.")
        .sections([Section::table("In groups", counts)])
        .sections(tables))
}
