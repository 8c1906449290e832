//! `saved add`, `remove`, `list` and `clear`.

use std::collections::HashMap;

use super::call::{Access, Call, Outcome, owner};
use super::check::MOST_LINES;
use super::options::{LINE, NAME};
use super::roster::formula;
use super::{check, lookup};
use crate::notation::{NameKey, Refusal, Source, fold, nearest, quoted};
use crate::report::{Figure, Report, Section, counted};
use crate::store::{Records, SavedDefault, SavedLine, Scope, Store};

/// A line replaces another that has the same key.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity {
    game: String,
    key: String,
}

impl Identity {
    pub fn new(game: &str, name: &str) -> Self {
        Self { game: game.to_owned(), key: NameKey::new(name).as_str().to_owned() }
    }

    pub fn of(saved: &SavedLine) -> Self {
        Self::new(&saved.game, &saved.name)
    }
}

/// The marks that set `Orc+` apart from `Orc` for a player, though not in a question.
pub(super) fn marks(name: &str) -> String {
    let is_spelling = |it: char| it.is_alphanumeric() || " -–—_.,:'’\"“”()&".contains(it);
    fold(name).chars().filter(|it| !is_spelling(*it)).collect()
}

/// Refuses a name that would replace one that a player means to be another.
pub(super) fn check_no_clash(new: &str, old: &str) -> Result<(), Refusal> {
    if marks(new) == marks(old) {
        return Ok(());
    }
    let (new, old) = (quoted(new), quoted(old));
    Err(Refusal::new(format!("{new} clashes with {old}, since marks do not count in a name."))
        .fix("Give one of them a word of its own."))
}

pub(super) fn count(lines: usize) -> String {
    counted(lines as u64, "line", "lines")
}

/// Stores all of `lines`, which have distinct names, or none. Gives what each one replaced.
pub(super) fn save(
    store: &Store,
    scope: Scope,
    lines: &[SavedLine],
) -> Result<Vec<Option<SavedLine>>, Refusal> {
    store.write(|records| {
        let stored = records.lines(scope, None)?.into_iter();
        let mut others: HashMap<_, _> = stored.map(|old| (Identity::of(&old), old)).collect();
        let replaced: Vec<_> = lines.iter().map(|new| others.remove(&Identity::of(new))).collect();
        let mut pairs =
            lines.iter().zip(&replaced).filter_map(|(new, old)| Some((new, old.as_ref()?)));
        if let Err(clash) = pairs.try_for_each(|(new, old)| check_no_clash(&new.name, &old.name)) {
            return Ok(Err(clash));
        }
        let total = others.len() + lines.len();
        if total > MOST_LINES {
            return Ok(Err(too_many(scope, total)));
        }
        replaced.iter().flatten().try_for_each(|old| records.remove(scope, old))?;
        lines.iter().try_for_each(|new| records.add(scope, new))?;
        Ok(Ok(replaced))
    })?
}

fn too_many(scope: Scope, total: usize) -> Refusal {
    let (total, owner, limit) = (count(total), owner(scope), Figure::Count(MOST_LINES as f64));
    Refusal::new(format!("That would make {total} for {owner}, and the limit is {limit}."))
        .fix("Nothing was saved. Make room with `/saved remove` or `/saved clear`.")
}

pub(super) fn add(call: &Call) -> Result<Outcome, Refusal> {
    let (game, scope) = (call.game()?, call.scope(Access::Change)?);
    let typed = |option: &str| call.request.get(option).unwrap_or_default();
    let names = lookup::all_names(call.store, call.asker, game)?;
    let new = check::entry(game, typed(NAME.name), typed(LINE.name), &names)?;
    let old = save(call.store, scope, std::slice::from_ref(&new))?.pop().flatten();

    let verb = if old.is_some() { "Replaced" } else { "Saved" };
    let mut report = Report::new(format!("{verb} {} for {}", new.name, owner(scope)));
    report.lines.push(format!("In `{}` it stands for `{}`", new.game, new.line));
    report.lines.extend(old.map(|old| format!("Before, {} was `{}`", old.name, old.line)));
    let key = NameKey::new(&new.name);
    let namesake = names.iter().find(|name| name.key().as_str() == key.as_str());
    report.lines.extend(namesake.and_then(|name| precedence(scope, name.source)));
    if game.is_keyword(&new.name) {
        report.lines.push("It takes the place of the game's own word.".to_owned());
    }
    Ok(Outcome::Done(report))
}

/// Which is meant, now that a name in `scope` is also one from `other`.
fn precedence(scope: Scope, other: Source) -> Option<String> {
    let note = match (scope, other) {
        (_, Source::BuiltIn) => "It takes the place of the built-in figure of that name.",
        (Scope::User(_), Source::Server) => "For you it comes before the server's of that name.",
        (Scope::Server(_), Source::Mine) => {
            "For you, your own line of that name still comes first."
        }
        _ => return None,
    };
    Some(note.to_owned())
}

pub(super) fn remove(call: &Call) -> Result<Outcome, Refusal> {
    let game = call.game()?.name;
    call.input.line(&NAME)?;
    let typed = call.request.get(NAME.name).unwrap_or_default();
    let scope = call.scope(Access::Change)?;
    let wanted = Identity::new(game, typed);
    let find = |records: &Records| {
        Ok(records.lines(scope, Some(game))?.into_iter().find(|old| Identity::of(old) == wanted))
    };
    // Reading first spares a store that does not exist from being made.
    let removed = match call.store.read(find)? {
        None => None,
        Some(_) => call.store.write(|records| {
            find(records)?.map(|old| records.remove(scope, &old).map(|()| old)).transpose()
        })?,
    };
    let Some(old) = removed else { return Err(not_saved(call, scope, game, typed)?) };
    Ok(Outcome::Done(Report {
        lines: vec![format!("In `{game}` it stood for `{}`", old.line)],
        ..Report::new(format!("Removed {} for {}", old.name, owner(scope)))
    }))
}

/// A part of a name never removes a line, but it is offered the whole.
fn not_saved(call: &Call, scope: Scope, game: &str, typed: &str) -> Result<Refusal, Refusal> {
    let lines = call.store.read(|records| records.lines(scope, Some(game)))?;
    let names = || lines.iter().map(|saved| saved.name.as_str());
    let key = NameKey::new(typed);
    let near = nearest(typed, names())
        .or_else(|| names().find(|name| NameKey::new(name).as_str().contains(key.as_str())));
    let problem = format!("{} is not a `{game}` line saved for {}.", quoted(typed), owner(scope));
    let advice = "Check `game` and `scope`. `/saved list` shows what there is.";
    Ok(Refusal::new(problem).about(&NAME).suggest(near, advice))
}

pub(super) fn list(call: &Call) -> Result<Outcome, Refusal> {
    let (game, scope) = (call.game_filter()?, call.scope(Access::Read)?);
    let server = call.asker.scopes().skip_while(|reached| *reached != scope).nth(1);
    let (mut lines, servers) = call.store.read(|records| {
        let servers = server.map(|server| records.lines(server, game)).transpose()?;
        Ok((records.lines(scope, game)?, servers.unwrap_or_default().len()))
    })?;
    lines.sort_by_cached_key(|saved| (saved.game.clone(), Identity::of(saved).key));

    let mut report = Report::new(format!("{} saved {}", count(lines.len()), place(scope, game)));
    if lines.is_empty() {
        report.lines.push("Save one with `/saved add`, or a roster with `/saved import`.".into());
    }
    if servers > 0 {
        let pointer = format!("The server has {}: list with `scope` `server`.", count(servers));
        report.lines.push(pointer);
    }
    for of_game in lines.chunk_by(|one, next| one.game == next.game) {
        let shown = of_game.iter().map(|saved| format!("{}: `{}`", saved.name, saved.line));
        report.sections.push(Section::lines(&of_game[0].game, shown));
    }
    Ok(Outcome::Done(report))
}

/// "for you", or "for this server in battle".
pub(super) fn place(scope: Scope, game: Option<&str>) -> String {
    format!("for {}{}", owner(scope), game.map(|game| format!(" in {game}")).unwrap_or_default())
}

/// All that a scope holds, for one game or for all.
#[derive(Debug, Default)]
struct Holdings {
    lines: Vec<SavedLine>,
    defaults: Vec<SavedDefault>,
}

impl Holdings {
    fn read(records: &Records, scope: Scope, game: Option<&str>) -> rusqlite::Result<Self> {
        Ok(Self { lines: records.lines(scope, game)?, defaults: records.defaults(scope, game)? })
    }

    fn remove(self, records: &Records, scope: Scope) -> rusqlite::Result<Self> {
        self.lines.iter().try_for_each(|line| records.remove(scope, line))?;
        for SavedDefault { game, option, .. } in &self.defaults {
            records.set_default(scope, game, option, None)?;
        }
        Ok(self)
    }

    fn describe(&self) -> String {
        let lines = count(self.lines.len());
        match self.defaults.len() as u64 {
            0 => lines,
            defaults => format!("{lines} and {}", counted(defaults, "default", "defaults")),
        }
    }
}

pub(super) fn clear(call: &Call) -> Result<Outcome, Refusal> {
    let (game, scope) = (call.game_filter()?, call.scope(Access::Change)?);
    let place = place(scope, game);
    let held = call.store.read(|records| Holdings::read(records, scope, game))?;
    if held.lines.is_empty() && held.defaults.is_empty() {
        return Ok(Outcome::Done(Report::new(format!("Nothing is stored {place}"))));
    }
    if !call.extras.confirmed {
        return Ok(Outcome::Confirm(Report {
            lines: vec!["This cannot be undone. `/saved export` keeps a copy of the lines.".into()],
            ..Report::new(format!("Remove {} saved {place}?", held.describe()))
        }));
    }
    let removed =
        call.store.write(|records| Holdings::read(records, scope, game)?.remove(records, scope))?;
    Ok(Outcome::Done(Report::new(format!("Removed {} saved {place}", removed.describe()))))
}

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
