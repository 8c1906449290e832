//! A question, a table or help, from arguments to standard output.

use std::fmt::Display;
use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;
use std::{fs, thread};

use clap::ArgMatches;

use super::arguments;
use super::output::{self, Failure};
use crate::budget::Budget;
use crate::commands::Command;
use crate::report::Report;
use crate::store::{Asker, Store};
use crate::{chart, saved};

pub(super) fn run(command: &Command, matches: &ArgMatches, store: &Store) -> Result<(), Failure> {
    let request = arguments::request(command.name, &command.parameters, matches);
    let is_set = |flag| matches.try_get_one::<bool>(flag).is_ok_and(|set| set == Some(&true));
    let mut context = saved::look_up(store, &Asker::local(), &request);
    context.wants_working = is_set(arguments::WORKING);
    let mut answer = while_solving(|| context.answer(&request, &Budget::default()))?;

    let report = answer.facts.in_full(&answer.working);

    // Drawn now but reported last, so that the answer arrives even if its chart does not.
    let chart_file = matches.try_get_one::<PathBuf>(arguments::CHART).ok().flatten();
    let charted = chart_file.map_or(Ok(()), |file| write_chart(&report, file));

    let text = if is_set(arguments::JSON) {
        if !answer.working.is_empty() {
            let headline = format!("Working: {}", answer.headline());
            let working = Report { sections: answer.working, ..Report::new(headline) };
            answer.json["working"] = working.to_text(arguments::shell_form).into();
        }
        answer.json.to_string()
    } else {
        report.to_text(arguments::shell_form)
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

pub(super) fn while_solving<T>(solve: impl FnOnce() -> T) -> T {
    if !stderr().is_terminal() {
        return solve();
    }
    let (solving, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut shown = String::new();
            let mut seconds = 0;
            while finished.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                seconds += 1;
                shown = format!("Working… {seconds} s");
                eprint!("\r{shown}");
            }
            if !shown.is_empty() {
                eprint!("\r{}\r", " ".repeat(shown.len()));
            }
        });
        // Moved in here so that it is dropped, and the thread ends, even if `solve` panics.
        let _solving = solving;
        solve()
    })
}
