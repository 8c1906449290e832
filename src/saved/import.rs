//! `saved import`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::call::{Access, Call, Outcome, owner};
use super::lines::{Identity, count};
use super::options::FILE;
use super::roster::{Place, Roster, Row};
use super::{check, lines, lookup};
use crate::budget::Budget;
use crate::games;
use crate::notation::{Name, Names, Refusal, quoted, shorten};
use crate::report::{Report, Section, counted};
use crate::store::{SavedLine, Scope};

/// How many bad rows a refusal has room for.
const MOST_NAMED: usize = 5;
/// How many of the imported names a report shows.
const MOST_SHOWN: usize = 5;

/// The rows of a file, sorted into good and bad.
#[derive(Default)]
struct Checked {
    good: Vec<SavedLine>,
    bad: Vec<String>,
    /// The words of a good row that no figure will include, a sentence for each such row.
    left_out: Vec<String>,
    /// How many good rows took something from a built-in card.
    completed: usize,
    /// A sentence for each good row whose stats are not its built-in card's.
    unlike: Vec<String>,
    /// The names that stand: those stored, and those of rows with no marks.
    rivals: HashMap<Identity, String>,
    /// Where each good row is.
    places: HashMap<Identity, Place>,
    /// For each game, what a later row may refer to.
    names: HashMap<&'static str, Names>,
}

pub(super) fn run(call: &Call) -> Result<Outcome, Refusal> {
    let scope = call.scope(Access::Change)?;
    let budget = Budget::default();
    let file = call.extras.file.as_deref().ok_or_else(|| Refusal::new("No file is given."));
    let roster = file.and_then(Roster::read).map_err(|refusal| refusal.about(&FILE))?;
    let checked = Checked::new(call, scope, &roster, &budget)?;
    if checked.good.is_empty() {
        return Err(nothing_good(&checked.bad, roster.notes.first()));
    }
    let replaced = lines::save(call.store, scope, &checked.good)?;
    let reading = [roster.reading, roster.notes].concat();
    Ok(Outcome::Done(report(scope, reading, &checked, &replaced)))
}

impl Checked {
    /// Fails only if the store does, or time runs out.
    fn new(call: &Call, scope: Scope, roster: &Roster, budget: &Budget) -> Result<Self, Refusal> {
        let plain = roster.rows.iter().filter(|row| lines::marks(&row.name).is_empty());
        let plain = plain.filter_map(|row| {
            Some((Identity::new(row.draft.as_ref().ok()?.game.name, &row.name), row.name.clone()))
        });
        let stored = call.store.read(|records| records.lines(scope, None))?;
        let stored = stored.into_iter().map(|old| (Identity::of(&old), old.name));
        let mut checked = Self { rivals: plain.chain(stored).collect(), ..Self::default() };
        for row in &roster.rows {
            budget.poll().map_err(|_| too_slow(row))?;
            match checked.take(call, scope, row) {
                Ok(()) => {}
                Err(refusal) if refusal.store_failure().is_some() => return Err(refusal),
                Err(refusal) => {
                    let advice = refusal.advice().unwrap_or_default();
                    let cause = format!("{}: {} {advice}", label(row), refusal.problem());
                    checked.bad.push(cause.trim_end().to_owned());
                }
            }
        }
        Ok(checked)
    }

    fn take(&mut self, call: &Call, scope: Scope, row: &Row) -> Result<(), Refusal> {
        let draft = row.draft.as_ref().map_err(Refusal::clone)?;
        let names = match self.names.entry(draft.game.name) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(lookup::all_names(call.store, call.asker, draft.game)?)
            }
        };
        let usable = if draft.may_hold_names { &*names } else { Names::none() };
        let saved = check::entry(draft.game, &row.name, &draft.line, usable)?;
        let rival = self.rivals.entry(Identity::of(&saved)).or_insert_with(|| saved.name.clone());
        lines::check_no_clash(&saved.name, rival)?;
        let first = self.places.entry(Identity::of(&saved)).or_insert_with(|| row.place.clone());
        if *first != row.place {
            return Err(Refusal::new(format!("Row {first} has the same name.")));
        }
        names.insert(Name::new(&saved.name, &saved.line, lookup::source(scope)));
        self.good.push(saved);
        self.completed += usize::from(draft.comparison.has_gained);
        let remark = |parts: &[String], separator: &str| {
            (!parts.is_empty()).then(|| format!("{}: {}", label(row), parts.join(separator)))
        };
        self.left_out.extend(remark(&draft.left_out, ", "));
        self.unlike.extend(remark(&draft.comparison.differences, "; "));
        Ok(())
    }
}

fn label(row: &Row) -> String {
    match row.name.as_str() {
        "" => format!("Row {}", row.place),
        name => format!("Row {}, {}", row.place, quoted(name)),
    }
}

fn too_slow(row: &Row) -> Refusal {
    let problem = format!("Checking it took too long, and stopped at row {}.", row.place);
    Refusal::new(problem).about(&FILE).fix("Nothing was saved. Import it in smaller parts.")
}

fn nothing_good(bad: &[String], note: Option<&String>) -> Refusal {
    let mut causes: Vec<_> = bad.iter().take(MOST_NAMED).map(|cause| shorten(cause, 300)).collect();
    if bad.len() > MOST_NAMED {
        causes.push(format!("And {} more.", bad.len() - MOST_NAMED));
    }
    causes.extend(note.map(|note| shorten(note, 200)));
    let problem = format!("No row could be saved.\n{}", causes.join("\n"));
    Refusal::new(problem).about(&FILE)
}

fn some_names(saved: &[SavedLine]) -> String {
    let shown: Vec<_> = saved.iter().take(MOST_SHOWN).map(|line| quoted(&line.name)).collect();
    match saved.len() - shown.len() {
        0 => format!("Names: {}", shown.join(", ")),
        more => format!("Names: {} and {more} more", shown.join(", ")),
    }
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
    let completed = (checked.completed > 0).then(|| {
        let rows = counted(checked.completed as u64, "row", "rows");
        format!("Built-in cards of the same names filled in what {rows} lacked")
    });
    let is_keyword =
        |saved: &&SavedLine| games::find(&saved.game).is_some_and(|it| it.is_keyword(&saved.name));
    let keywords = checked.good.iter().filter(is_keyword).map(|saved| quoted(&saved.name));
    let sections = [
        ("Bad rows, not saved", checked.bad.clone()),
        ("Saved, but unlike the built-in card", checked.unlike.clone()),
        ("Not counted", checked.left_out.clone()),
        ("In place of the game's own words", keywords.collect()),
        ("Replaced", changes.collect()),
    ];
    let sections = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
    Report {
        lines: [vec![tally, some_names(&checked.good)], Vec::from_iter(completed), reading]
            .concat(),
        sections: sections.map(|(title, lines)| Section::lines(title, lines)).collect(),
        ..Report::new(headline)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::notation::{Input, Request};
    use crate::saved::Extras;
    use crate::store::{Asker, Store};

    #[test]
    fn checking_stops_when_time_runs_out() {
        let folder = tempfile::tempdir().unwrap();
        let request = Request::new("saved import");
        let call = Call {
            store: &Store::new(Some(folder.path().join("store.db"))),
            asker: &Asker::local(),
            request: &request,
            input: Input::new(&request, &[], Names::none(), 0),
            extras: Extras::default(),
        };
        let roster = Roster::read(b"Name,F\nOrc,3").unwrap();
        let check = |time| Checked::new(&call, Scope::User(0), &roster, &Budget::new(time, 0));
        assert_eq!(check(Duration::MAX).unwrap().good.len(), 1);
        assert!(check(Duration::ZERO).is_err_and(|slow| slow.problem().contains("too long")));
    }
}
