//! The `table` command: every game's reference tables under one name.

use std::sync::LazyLock;

use crate::budget::Budget;
use crate::games;
use crate::notation::{Choice, Input, Parameter, Refusal, Request, choice};
use crate::question::{Game, ReferenceTable};
use crate::report::{Facts, Unused};

static NAMES: LazyLock<Vec<Choice>> = LazyLock::new(|| {
    all().map(|offered| Choice::new(offered.table.name, offered.table.title)).collect()
});
static NAME: LazyLock<Parameter> =
    LazyLock::new(|| choice(&NAMES, "Which table to show").named("name").required());

pub(super) struct Offered {
    pub game: &'static Game,
    table: &'static ReferenceTable,
}

impl Offered {
    pub fn reads(&self, option: &str) -> bool {
        self.table.parameters.iter().any(|parameter| parameter.name == option)
    }
}

fn all() -> impl Iterator<Item = Offered> {
    games::ALL.iter().flat_map(|game| game.tables.iter().map(|table| Offered { game, table }))
}

fn named(name: &str) -> Option<Offered> {
    let name = Choice::find(&NAMES, name)?.value;
    all().find(|offered| offered.table.name == name)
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

pub(super) fn parameters() -> Vec<&'static Parameter> {
    [&*NAME].into_iter().chain(options()).collect()
}

pub(super) fn answer(input: &Input, budget: &Budget) -> Result<Facts, Refusal> {
    let name = input.get::<Choice>(&NAME)?.value;
    let chosen = named(name).ok_or_else(|| Refusal::new(format!("There is no table `{name}`.")))?;
    let mut facts = (chosen.table.build)(input, budget)?;
    for option in
        options().into_iter().filter(|option| input.is_given(option) && !chosen.reads(option.name))
    {
        // Only a legal value is passed over: one that the table's own game or another table takes.
        let own = chosen.game.parameters().find(|own| own.name == option.name);
        let is_own_choice = own.is_some_and(|own| input.get::<Choice>(own).is_ok());
        if !is_own_choice && let Some(reader) = all().find(|offered| offered.reads(option.name)) {
            let names = reader.game.names([]);
            (reader.table.build)(&input.with_names(&names), budget)?;
        }
        facts.unused.push(Unused::word(option.name, "this table does not depend on it"));
    }
    Ok(facts)
}
