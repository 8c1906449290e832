//! The `units` table.

use super::options::EDITION;
use crate::budget::Budget;
use crate::games::axis_and_allies::rules::{Edition, Unit};
use crate::notation::{Input, Refusal};
use crate::question::ReferenceTable;
use crate::report::{Report, Section, Table};

pub const TABLES: &[ReferenceTable] = &[ReferenceTable {
    name: "units",
    title: "Axis & Allies: units",
    parameters: &[&EDITION],
    build: units,
}];

fn units(input: &Input, _: &Budget) -> Result<Report, Refusal> {
    let rules = input.choice::<Edition>(&EDITION)?.rules();
    let mut table = Table::new(["Unit", "IPC", "Att", "Def", "Hits"]);
    let mut lines = vec!["A unit hits on its value or less, on one die.".to_owned()];
    for (unit, profile) in Unit::all().filter_map(|unit| Some((unit, rules.profile(unit)?))) {
        if profile.hits == 0 {
            lines.push(format!("{} fire at planes, but are never casualties.", unit.plural()));
            continue;
        }
        let figures = [profile.cost, profile.attack.into(), profile.defence.into(), profile.hits];
        table.push(
            [unit.name().to_owned()].into_iter().chain(figures.map(|figure| figure.to_string())),
        );
    }
    Ok(Report {
        lines,
        sections: vec![Section::table("Cost, attack and defence", table)],
        footer: vec![rules.title.to_owned(), "before support".to_owned()],
        ..Report::new(format!("Axis & Allies units: {}", rules.title))
    })
}
