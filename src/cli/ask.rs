//! A question, a table or help, from arguments to standard output.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use clap::ArgMatches;

use super::failure::Failure;
use super::{arguments, output, progress};
use crate::budget::Budget;
use crate::chart;
use crate::commands::{Command, Context};
use crate::report::Report;
use crate::saved::Lookup;
use crate::store::{Asker, Store};

pub(super) fn run(command: &Command, matches: &ArgMatches, store: &Store) -> Result<(), Failure> {
    let request = arguments::request(command.name, &command.parameters, matches);
    let is_set = |flag| matches.try_get_one::<bool>(flag).is_ok_and(|set| set == Some(&true));
    let context = Context { wants_working: is_set(arguments::WORKING), ..Context::default() };
    let lookup = Lookup::read(store, &Asker::local(), &request);
    let mut answer =
        progress::while_solving(|| lookup.answer(&request, context, &Budget::default()))?;

    let report = answer.facts.in_full(&answer.working);

    // Drawn now but reported last, so that the answer arrives even if its chart does not.
    let chart_file = matches.try_get_one::<PathBuf>(arguments::CHART).ok().flatten();
    let charted = chart_file.map_or(Ok(()), |file| write_chart(&report, file));

    let text = if is_set(arguments::JSON) {
        if !answer.working.is_empty() {
            let headline = format!("Working: {}", answer.headline());
            let working = Report { sections: answer.working, ..Report::new(headline) };
            answer.json["working"] = working.to_text(output::shell_form).into();
        }
        answer.json.to_string()
    } else {
        report.to_text(output::shell_form)
    };
    output::print((text + "\n").as_bytes())?;
    charted
}

fn write_chart(report: &Report, file: &Path) -> Result<(), Failure> {
    let trouble = |why: &dyn Display| {
        Failure::Trouble(format!("No chart was written to {}: {why}.", file.display()))
    };
    let picture = report.picture().ok_or_else(|| trouble(&"this answer has no picture"))?;
    let png = chart::draw(&picture).map_err(|error| trouble(&error))?;
    fs::write(file, png).map_err(|error| trouble(&error))
}
