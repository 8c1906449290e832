//! A question, a table or help, from arguments to standard output.

use clap::ArgMatches;

use super::{Failure, arguments, output, progress};
use crate::budget::Budget;
use crate::question::{Command, Context};
use crate::saved;
use crate::store::{Asker, Store};

pub(super) fn run(command: &Command, matches: &ArgMatches, store: &Store) -> Result<(), Failure> {
    let request = arguments::request(command.name, &command.parameters, matches);
    let is_set = |flag| matches.try_get_one::<bool>(flag).is_ok_and(|set| set == Some(&true));
    let context = Context { wants_working: is_set(arguments::WORKING), ..Context::default() };
    let mut answer = progress::while_solving(|| {
        saved::answer(store, &Asker::local(), &request, context, &Budget::default())
    })?;

    let text = if is_set(arguments::JSON) {
        if let Some(working) = answer.working_report() {
            answer.json["working"] = working.to_text(output::shell_form).into();
        }
        answer.json.to_string()
    } else {
        answer.report.sections.append(&mut answer.working);
        answer.report.to_text(output::shell_form)
    };
    output::print((text + "\n").as_bytes())
}
