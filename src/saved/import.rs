//! `saved import`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::commands::FILE;
use super::lines::{self, Identity, count};
use super::roster::{Draft, Roster};
use super::{Access, Call, Outcome, check, lookup, owner, quoted};
use crate::notation::{Name, Names, Refusal, shorten};
use crate::report::{Report, Section, counted};
use crate::store::{SavedLine, Scope};

/// How many bad rows a refusal has room for.
const MOST_NAMED: usize = 5;

/// The rows of a file, sorted into good and bad.
#[derive(Default)]
struct Checked {
    good: Vec<SavedLine>,
    bad: Vec<String>,
    /// The words that a good row held and its line does not, a sentence for each such row.
    left_out: Vec<String>,
    /// The number of each good row.
    numbers: HashMap<Identity, usize>,
    /// For each game, what a later row may refer to.
    names: HashMap<&'static str, Names>,
}

pub(super) fn run(call: &Call) -> Result<Outcome, Refusal> {
    let scope = call.scope(Access::Change)?;
    let file = call.extras.file.as_deref().ok_or_else(|| Refusal::new("No file is given."));
    let roster = file.and_then(Roster::read).map_err(|refusal| refusal.about(&FILE))?;
    let checked = Checked::new(call, scope, &roster)?;
    if checked.good.is_empty() {
        return Err(nothing_good(&checked.bad));
    }
    let replaced = lines::save(call.store, scope, &checked.good)?;
    Ok(Outcome::Done(report(scope, roster.reading, &checked, &replaced)))
}

impl Checked {
    /// Fails only if the store does.
    fn new(call: &Call, scope: Scope, roster: &Roster) -> Result<Self, Refusal> {
        let mut checked = Self::default();
        for row in &roster.rows {
            let label = match row.name.trim() {
                "" => format!("Row {}", row.number),
                name => format!("Row {}, {}", row.number, quoted(name)),
            };
            let draft = row.draft.as_ref().map_err(Refusal::clone);
            match draft.and_then(|draft| {
                checked.take(call, scope, row.number, &row.name, draft).map(|()| &draft.left_out)
            }) {
                Ok(left_out) if left_out.is_empty() => {}
                Ok(left_out) => checked.left_out.push(format!("{label}: {}", left_out.join(", "))),
                Err(refusal) if refusal.store_failure().is_some() => return Err(refusal),
                Err(refusal) => {
                    let advice = refusal.advice().unwrap_or_default();
                    let cause = format!("{label}: {} {advice}", refusal.problem());
                    checked.bad.push(cause.trim_end().to_owned());
                }
            }
        }
        Ok(checked)
    }

    fn take(
        &mut self,
        call: &Call,
        scope: Scope,
        number: usize,
        name: &str,
        draft: &Draft,
    ) -> Result<(), Refusal> {
        let names = match self.names.entry(draft.game.name()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(lookup::all_names(call.store, call.asker, draft.game)?)
            }
        };
        let usable = if draft.may_hold_names { &*names } else { Names::none() };
        let saved = check::entry(draft.game, name, &draft.line, usable)?;
        let first = *self.numbers.entry(Identity::of(&saved)).or_insert(number);
        if first != number {
            return Err(Refusal::new(format!("Row {first} has the same name.")));
        }
        names.insert(Name::new(&saved.name, &saved.line, lookup::source(scope)));
        self.good.push(saved);
        Ok(())
    }
}

fn nothing_good(bad: &[String]) -> Refusal {
    let mut causes: Vec<_> = bad.iter().take(MOST_NAMED).map(|cause| shorten(cause, 300)).collect();
    if bad.len() > MOST_NAMED {
        causes.push(format!("And {} more.", bad.len() - MOST_NAMED));
    }
    let problem = format!("No row could be saved.\n{}", causes.join("\n"));
    Refusal::new(problem).about(&FILE)
}

fn report(
    scope: Scope,
    reading: Vec<String>,
    checked: &Checked,
    replaced: &[Option<SavedLine>],
) -> Report {
    let pairs =
        replaced.iter().zip(&checked.good).filter_map(|(old, new)| Some((old.as_ref()?, new)));
    let (same, changed): (Vec<_>, Vec<_>) = pairs.partition(|(old, new)| old == new);
    let mut headline = format!("Imported {} for {}", count(checked.good.len()), owner(scope));
    if !checked.bad.is_empty() {
        headline +=
            &format!(", and left {}", counted(checked.bad.len() as u64, "bad row", "bad rows"));
    }
    let new = checked.good.len() - same.len() - changed.len();
    let tally = format!("{new} new, {} replaced, {} unchanged", changed.len(), same.len());
    let changes = changed.iter().map(|(old, new)| format!("{} was `{}`", new.name, old.line));
    let sections = [
        ("Bad rows, not saved", checked.bad.clone()),
        ("Saved without these, which are not counted", checked.left_out.clone()),
        ("Replaced", changes.collect()),
    ];
    let sections = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
    Report {
        reading,
        lines: vec![tally],
        sections: sections.map(|(title, lines)| Section::lines(title, lines)).collect(),
        ..Report::new(headline)
    }
}
