//! `saved export`.

use super::call::{Access, Call, Outcome};
use super::lines::{count, place};
use super::roster::formula;
use crate::notation::Refusal;
use crate::report::Report;
use crate::store::{SavedLine, Scope};

pub(super) fn run(call: &Call) -> Result<Outcome, Refusal> {
    let (game, scope) = (call.game_filter()?, call.scope(Access::Read)?);
    let lines = call.store.read(|records| records.lines(scope, game))?;
    let bytes = to_csv(&lines)
        .map_err(|error| Refusal::new(format!("The file could not be written: {error}.")))?;
    let whose = match scope {
        Scope::User(_) => "my",
        Scope::Server(_) => "server",
    };
    let report =
        Report::new(format!("Exported {} saved {}", count(lines.len()), place(scope, game)));
    Ok(Outcome::File { report, name: format!("oddjutant-{whose}-lines.csv"), bytes })
}

fn to_csv(lines: &[SavedLine]) -> csv::Result<Vec<u8>> {
    // Spreadsheets need the mark to read UTF-8, and scripts are better off without it.
    let is_ascii = lines.iter().all(|saved| saved.name.is_ascii() && saved.line.is_ascii());
    let mut bytes = Vec::from(if is_ascii { "" } else { "\u{feff}" });
    let mut writer = csv::Writer::from_writer(&mut bytes);
    writer.write_record(["game", "name", "line"])?;
    for SavedLine { game, name, line } in lines {
        writer.write_record([game, name, line].map(|cell| formula::disarm(cell)))?;
    }
    writer.flush()?;
    drop(writer);
    Ok(bytes)
}
