//! The `table` command: every game's reference tables under one name.

use std::sync::LazyLock;

use super::{Calculator, Command, CommandKind, calculators};
use crate::budget::Budget;
use crate::games::ReferenceTable;
use crate::notation::{Input, NameKey, Names, Parameter, ParameterKind, Refusal, Request};
use crate::report::Report;

static NAMES: LazyLock<Vec<&str>> =
    LazyLock::new(|| all().map(|offered| offered.table.name).collect());
static NAME: LazyLock<Parameter> = LazyLock::new(|| {
    Parameter::required("name", ParameterKind::Choice(&NAMES), "Which table to show")
});

pub(super) struct Offered {
    pub game: &'static dyn Calculator,
    table: &'static ReferenceTable,
}

impl Offered {
    pub fn reads(&self, option: &str) -> bool {
        self.table.parameters.iter().any(|parameter| parameter.name == option)
    }
}

fn all() -> impl Iterator<Item = Offered> {
    calculators()
        .iter()
        .flat_map(|game| game.tables().iter().map(|table| Offered { game: *game, table }))
}

fn named(name: &str) -> Option<Offered> {
    let name = NameKey::new(name);
    all().find(|offered| NameKey::new(offered.table.name).is_same_as(&name))
}

pub(super) fn chosen(request: &Request) -> Option<Offered> {
    named(request.get(NAME.name)?)
}

/// Each option that some table reads, once.
fn options() -> Vec<&'static Parameter> {
    let mut options: Vec<&Parameter> = Vec::new();
    for parameter in all().flat_map(|offered| offered.table.parameters) {
        if options.iter().all(|known| known.name != parameter.name) {
            options.push(parameter);
        }
    }
    options
}

pub(super) fn command() -> Command {
    Command {
        name: "table",
        summary: "Show a reference table",
        parameters: [&*NAME].into_iter().chain(options()).collect(),
        kind: CommandKind::Table,
    }
}

pub(super) fn answer(input: &Input, budget: &Budget) -> Result<Report, Refusal> {
    let name: String = input.choice(&NAME)?;
    let chosen =
        named(&name).ok_or_else(|| Refusal::new(format!("There is no table `{name}`.")))?;
    let mut report = (chosen.table.build)(input, budget)?;
    for option in
        options().into_iter().filter(|option| input.is_given(option) && !chosen.reads(option.name))
    {
        // Only a legal value is passed over: one that the table's own game or another table takes.
        let own = chosen.game.parameters().into_iter().find(|own| own.name == option.name);
        let is_own_choice =
            own.is_some_and(|own| matches!(input.optional_choice::<String>(own), Ok(Some(_))));
        if !is_own_choice && let Some(reader) = all().find(|offered| offered.reads(option.name)) {
            let names = Names::new(reader.game.built_in_names());
            (reader.table.build)(&input.with_names(&names), budget)?;
        }
        report.unused.push(format!("`{}` (this table does not depend on it)", option.name));
    }
    Ok(report)
}
