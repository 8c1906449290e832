//! The terminal front end.

mod arguments;
mod output;

use std::process::ExitCode;

use crate::budget::Budget;
use crate::question::{self, Context};

/// Runs the binary on this process's arguments.
pub fn run() -> ExitCode {
    let matches = arguments::definition().get_matches();
    let Some((name, matches)) = matches.subcommand() else { return ExitCode::FAILURE };
    let Some(command) = question::command(name) else { return ExitCode::FAILURE };
    let request = arguments::request(name, &command.parameters, matches);
    let wants = |flag| matches.try_get_one::<bool>(flag).is_ok_and(|set| set == Some(&true));
    let context = Context { wants_working: wants("working"), ..Context::default() };
    match question::answer_in(&context, &request, &Budget::default()) {
        Ok(answer) if wants("json") => println!("{}", answer.json()),
        Ok(mut answer) => {
            answer.report.sections.append(&mut answer.working);
            println!("{}", answer.report.to_text(output::shell_form));
        }
        Err(refusal) => {
            eprintln!("{}", output::refusal(&refusal));
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
