//! The versions of the file's tables, and the way from each to the next.

use rusqlite::Connection;

use super::{Cause, Failure};

/// "Oddj", in the header of every file that this program makes.
const APPLICATION_ID: i32 = 0x4f64_646a;

/// The nth script takes a file from version n - 1 to version n. A released one never changes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Schema(&'static [&'static str]);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Blank,
    Older,
    Current,
}

impl Schema {
    pub const CURRENT: Self = Self(&[include_str!("migrations/1.sql")]);

    fn latest(self) -> i32 {
        self.0.len() as i32
    }

    /// Fails for a file that this release must leave alone.
    pub fn state(self, connection: &Connection) -> Result<State, Failure> {
        let (version, latest) = (version(connection)?, self.latest());
        let application: i32 =
            connection.pragma_query_value(None, "application_id", |row| row.get(0))?;
        match application {
            APPLICATION_ID if version == latest => Ok(State::Current),
            APPLICATION_ID if (1..latest).contains(&version) => Ok(State::Older),
            APPLICATION_ID | 0 if version > latest => Err(Failure::new(
                Cause::Newer,
                format!("its schema is version {version}, and this release knows up to {latest}"),
            )),
            0 if version == 0 && !has_tables(connection)? => Ok(State::Blank),
            _ => Err(Cause::Foreign.into()),
        }
    }

    /// Call it inside a transaction, so that a file takes every step or none.
    pub fn migrate(self, connection: &Connection) -> rusqlite::Result<()> {
        for script in self.0.iter().skip(version(connection)? as usize) {
            connection.execute_batch(script)?;
        }
        connection.pragma_update(None, "application_id", APPLICATION_ID)?;
        connection.pragma_update(None, "user_version", self.latest())
    }
}

fn version(connection: &Connection) -> rusqlite::Result<i32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

fn has_tables(connection: &Connection) -> rusqlite::Result<bool> {
    connection.query_row("SELECT EXISTS (SELECT 1 FROM sqlite_schema)", [], |row| row.get(0))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;
    use crate::store::{SavedLine, Scope, Store};

    const FIRST: &str = Schema::CURRENT.0[0];
    const RENAME: &str = "UPDATE saved_line SET name = 'Moskva'";

    fn release(path: &Path, scripts: &'static [&'static str]) -> Store {
        Store { schema: Schema(scripts), ..Store::new(Some(path.to_owned())) }
    }

    fn first_name(store: &Store) -> Result<String, Failure> {
        Ok(store.read(|records| records.lines(Scope::User(1), None))?.remove(0).name)
    }

    #[test]
    fn a_file_takes_every_step_of_a_migration_or_none() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("store.db");
        let line = SavedLine { game: "battle".into(), name: "Moscow".into(), line: "1 inf".into() };
        release(&path, &[FIRST]).write(|records| records.add(Scope::User(1), &line)).unwrap();
        let before = fs::read(&path).unwrap();

        assert!(first_name(&release(&path, &[FIRST, RENAME, "DROP TABLE absent"])).is_err());
        assert_eq!(fs::read(&path).unwrap(), before);

        assert_eq!(first_name(&release(&path, &[FIRST, RENAME])).unwrap(), "Moskva");
        assert_eq!(first_name(&release(&path, &[FIRST])).unwrap_err().cause, Cause::Newer);
    }
}
