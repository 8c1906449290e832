//! Standard output, and how a request looks in a terminal.

use std::io::{self, ErrorKind, Write};

use super::arguments::{flag_name, is_positional, shell_word};
use super::failure::Failure;
use crate::commands;
use crate::notation::{ParameterKind, Request};

/// Writes to standard output. A reader that stops early, such as `head`, is no failure.
pub(super) fn print(bytes: &[u8]) -> Result<(), Failure> {
    match io::stdout().write_all(bytes) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Trouble(format!("The answer could not be written: {error}.")))
        }
        _ => Ok(()),
    }
}

/// The request as a command to paste into a shell.
pub(super) fn shell_form(request: &Request) -> String {
    let command = commands::find(request.command());
    let words = request.options().map(|(name, value)| {
        match command.and_then(|command| command.parameter(name)) {
            Some(parameter) if is_positional(parameter) => shell_word(value),
            Some(parameter) if parameter.kind == ParameterKind::Flag => {
                format!("--{}", flag_name(name))
            }
            _ => format!("--{} {}", flag_name(name), shell_word(value)),
        }
    });
    [format!("oddjutant {}", request.command())]
        .into_iter()
        .chain(words)
        .collect::<Vec<_>>()
        .join(" ")
}
