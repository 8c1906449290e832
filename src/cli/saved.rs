//! The terminal twins of the commands that use the store, and `backup`.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, value_parser};

use super::arguments;
use super::output::{self, Failure};
use crate::notation::{ParameterKind, Refusal};
use crate::report::Report;
use crate::saved::{self, Extras, Outcome, StoreCommand};
use crate::store::{Asker, Store};

pub(super) const BACKUP: &str = "backup";
const COPY: &str = "FILE";
const GROUP: &str = "saved";
const YES: &str = "yes";

pub(super) fn definitions() -> Vec<clap::Command> {
    let (grouped, alone): (Vec<_>, Vec<_>) =
        saved::commands().iter().partition(|command| command.name.starts_with(GROUP));
    let group = clap::Command::new(GROUP)
        .about("Keep lines under names, and import or export them")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(grouped.into_iter().map(twin));
    let copy = Arg::new(COPY).required(true).value_parser(value_parser!(PathBuf));
    let backup = clap::Command::new(BACKUP)
        .about("Copy the whole store, even while the bot is running")
        .arg(copy.help("Where to put the copy. It must not exist yet"));
    [group].into_iter().chain(alone.into_iter().map(twin)).chain([backup]).collect()
}

fn twin(command: &StoreCommand) -> clap::Command {
    let name = command.name.trim_start_matches(GROUP).trim_start();
    let yes = Arg::new(YES).long(YES).short('y').help("Do not ask").action(ArgAction::SetTrue);
    clap::Command::new(name)
        .about(command.summary)
        .args(command.parameters.iter().map(|parameter| arguments::argument(parameter)))
        .args((name == "clear").then_some(yes))
}

/// The store command that was typed, if it was one, and its own arguments.
pub(super) fn command<'a>(
    name: &str,
    matches: &'a ArgMatches,
) -> Option<(&'static StoreCommand, &'a ArgMatches)> {
    let (name, matches) = match matches.subcommand() {
        Some((inner, matches)) => (format!("{name} {inner}"), matches),
        None => (name.to_owned(), matches),
    };
    Some((saved::find(&name)?, matches))
}

pub(super) fn run(
    command: &StoreCommand,
    matches: &ArgMatches,
    store: &Store,
) -> Result<(), Failure> {
    let request = arguments::request(command.name, &command.parameters, matches);
    let file = command.parameters.iter().find(|parameter| parameter.kind == ParameterKind::File);
    let path = file.and_then(|file| request.get(file.name));
    let mut extras = Extras {
        file: path.map(read_file).transpose()?,
        confirmed: matches.try_get_one::<bool>(YES).is_ok_and(|yes| yes == Some(&true)),
    };
    loop {
        match saved::run(store, &Asker::local(), &request, extras.clone())? {
            Outcome::Done(report) => return print(&report),
            Outcome::File { bytes, .. } => return output::print(&bytes),
            Outcome::Confirm(question) => confirm(&question)?,
        }
        extras.confirmed = true;
    }
}

pub(super) fn back_up(matches: &ArgMatches, store: &Store) -> Result<(), Failure> {
    let copy: &Path = matches.get_one::<PathBuf>(COPY).expect("clap requires the file");
    store.back_up(copy).map_err(Refusal::from)?;
    print(&Report::new(format!("Copied the store to {}", copy.display())))
}

fn print(report: &Report) -> Result<(), Failure> {
    output::print((report.to_text(arguments::shell_form) + "\n").as_bytes())
}

/// `-` is standard input. It reads one byte more than the limit, for the import to refuse.
fn read_file(path: &str) -> Result<Vec<u8>, Refusal> {
    let read = || -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(saved::LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|error| Refusal::new(format!("`{path}` could not be read: {error}.")))
}

fn confirm(question: &Report) -> Result<(), Refusal> {
    let question = question.to_text(arguments::shell_form);
    if !io::stdin().is_terminal() {
        return Err(Refusal::new(question).fix("Nothing was removed. Add `--yes` to go ahead."));
    }
    eprint!("{question}\nType yes to go ahead: ");
    let reply = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    match reply.trim().to_lowercase().as_str() {
        "y" | "yes" => Ok(()),
        _ => Err(Refusal::new("Nothing was removed.")),
    }
}
