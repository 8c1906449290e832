//! The `units` table.

use crate::budget::Budget;
use crate::games::axis_and_allies::notation::{EDITION, read_edition};
use crate::games::axis_and_allies::rules::Unit;
use crate::notation::{Input, Refusal};
use crate::question::ReferenceTable;
use crate::report::{Report, Section, Table};

pub const TABLES: &[ReferenceTable] = &[ReferenceTable {
    name: "units",
    title: "Axis & Allies: units",
    parameters: &[&EDITION],
    build: units,
}];

fn units(input: &Input, _: &Budget) -> Result<crate::report::Facts, Refusal> {
    let rules = read_edition(input)?.rules();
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
    if rules.profile(Unit::Marine).is_some() {
        lines.push("A marine that has landed attacks at 2.".to_owned());
    }
    let technologies: Vec<_> = rules
        .technologies()
        .map(|(technology, effect)| {
            format!("`{}`: {}", technology.name(), effect.in_words(technology.unit()))
        })
        .collect();
    let technologies =
        (!technologies.is_empty()).then(|| Section::lines("Technologies", technologies));
    Ok(Report {
        lines,
        sections: [Section::table("Cost, attack and defence", table)]
            .into_iter()
            .chain(technologies)
            .collect(),
        footer: vec![rules.title().to_owned(), "before support".to_owned()],
        ..Report::new(format!("Axis & Allies units: {}", rules.title()))
    }
    .into())
}
