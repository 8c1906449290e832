//! Saved lines and server defaults, in one SQLite file.
//!
//! Each call opens the file, runs one transaction and closes it. That costs a fraction of a
//! millisecond, and leaves no state to go stale when another process writes or a fault is mended.

mod failure;
mod records;
mod schema;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use failure::Cause;
pub(crate) use failure::Failure;
pub(crate) use records::{Asker, Membership, Records, SavedDefault, SavedLine, Scope};
use schema::{Schema, State};

/// How long a call waits for another's lock. A question is quick to ask again; a save is not.
const READ_PATIENCE: Duration = Duration::from_millis(500);
const WRITE_PATIENCE: Duration = Duration::from_secs(2);

/// Every call blocks, so keep it off async threads.
#[derive(Debug)]
pub(crate) struct Store {
    /// `None` on a platform with no data folder.
    path: Option<PathBuf>,
    schema: Schema,
    /// The whole file has been checked for damage, which is done before the first write.
    is_checked: AtomicBool,
}

impl Store {
    /// Opens and creates nothing. With no path, the file is in the platform's data folder.
    pub fn new(path: Option<PathBuf>) -> Self {
        let path = path.or_else(|| Some(dirs::data_dir()?.join("oddjutant").join("oddjutant.db")));
        // SQLite gives `:memory:` and `file:` meanings that an absolute path cannot have.
        let path = path.and_then(|path| std::path::absolute(path).ok());
        Self { path, schema: Schema::CURRENT, is_checked: AtomicBool::new(false) }
    }

    /// Runs `query` on one snapshot. A store that was never written gives the default.
    pub fn read<T: Default>(
        &self,
        query: impl FnOnce(&Records) -> rusqlite::Result<T>,
    ) -> Result<T, Failure> {
        self.attempt(|path| {
            if !path.try_exists()? {
                return Ok(T::default());
            }
            let mut connection = open(path, OpenFlags::empty(), READ_PATIENCE)?;
            let snapshot = connection.transaction()?;
            match self.schema.state(&snapshot)? {
                State::Blank => Ok(T::default()),
                State::Current => Ok(query(&Records(&snapshot))?),
                State::Older => {
                    drop(snapshot);
                    self.transact(path, query)
                }
            }
        })
    }

    /// Runs `change` in one transaction, which is on the disk when this returns.
    pub fn write<T>(
        &self,
        change: impl FnOnce(&Records) -> rusqlite::Result<T>,
    ) -> Result<T, Failure> {
        self.attempt(|path| self.transact(path, change))
    }

    /// Writes a consistent copy to a new file, even while another process is using the store.
    pub fn back_up(&self, copy: &Path) -> Result<(), Failure> {
        self.attempt(|path| {
            if !path.try_exists()? {
                return Err(Cause::Missing.into());
            }
            let connection = open(path, OpenFlags::empty(), WRITE_PATIENCE)?;
            self.schema.state(&connection)?;
            check_for_damage(&connection)?;
            write_copy(&connection, copy).map_err(|fault| fault.while_copying_to(copy))
        })
    }

    fn transact<T>(
        &self,
        path: &Path,
        change: impl FnOnce(&Records) -> rusqlite::Result<T>,
    ) -> Result<T, Failure> {
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut connection = open(path, OpenFlags::SQLITE_OPEN_CREATE, WRITE_PATIENCE)?;
        // `EXTRA` also syncs the removal of the journal, which is what commits a transaction.
        connection.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON")?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let state = self.schema.state(&transaction)?;
        if !self.is_checked.load(Ordering::Relaxed) {
            check_for_damage(&transaction)?;
            self.is_checked.store(true, Ordering::Relaxed);
        }
        if state != State::Current {
            self.schema.migrate(&transaction)?;
        }
        let result = change(&Records(&transaction))?;
        transaction.commit()?;
        Ok(result)
    }

    fn attempt<T>(&self, work: impl FnOnce(&Path) -> Result<T, Failure>) -> Result<T, Failure> {
        let path = self.path.as_deref();
        path.ok_or_else(|| Cause::Nowhere.into()).and_then(work).map_err(|fault| {
            if fault.cause == Cause::Damaged {
                self.is_checked.store(false, Ordering::Relaxed);
            }
            fault.at(path)
        })
    }
}

/// Even a reader asks to write, so that it can roll back what a killed writer left half done.
/// SQLite falls back to reading alone where the file allows no more.
fn open(path: &Path, flags: OpenFlags, patience: Duration) -> rusqlite::Result<Connection> {
    let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(patience)?;
    Ok(connection)
}

fn check_for_damage(connection: &Connection) -> Result<(), Failure> {
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Failure::new(Cause::Damaged, verdict)) }
}

fn write_copy(connection: &Connection, copy: &Path) -> Result<(), Failure> {
    let copy = std::path::absolute(copy)?;
    let name = copy.to_str().ok_or_else(|| Failure::new(Cause::Other, "the name is not UTF-8"))?;
    fs::File::create_new(&copy)?;
    let written = connection.execute("VACUUM INTO ?1", [name]);
    if written.is_err() {
        fs::remove_file(&copy)?;
    }
    written?;
    Ok(fs::OpenOptions::new().write(true).open(&copy)?.sync_all()?)
}
