//! Why the store could not be used: in plain words for anyone, and in detail for its host.

use std::fmt::Display;
use std::io;
use std::path::Path;

use rusqlite::ErrorCode;

use crate::notation::Refusal;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub(crate) enum Cause {
    #[strum(to_string = "the store is locked by another program")]
    Locked,
    #[strum(to_string = "the store is too slow, and may be locked")]
    Slow,
    #[strum(to_string = "the store's disk is full")]
    Full,
    #[strum(to_string = "the store's disk is full or failing")]
    Disk,
    #[strum(to_string = "the store is read-only")]
    ReadOnly,
    #[strum(to_string = "the store's file is damaged")]
    Damaged,
    #[strum(to_string = "the store's file is from a newer release of Oddjutant")]
    Newer,
    #[strum(to_string = "the store's file belongs to another program")]
    Foreign,
    #[strum(to_string = "the store has no folder to live in")]
    Nowhere,
    #[strum(to_string = "the store has no file yet")]
    Missing,
    #[strum(to_string = "the copy could not be written")]
    Copy,
    #[strum(to_string = "the store could not be opened")]
    Other,
}

#[derive(Debug)]
pub(crate) struct Failure {
    /// Fit to show to anyone.
    pub cause: Cause,
    /// For the host alone, since it names the file.
    pub detail: String,
}

impl Failure {
    pub fn new(cause: Cause, detail: impl Display) -> Self {
        Self { cause, detail: detail.to_string() }
    }

    pub fn too_slow() -> Self {
        Self::new(Cause::Slow, "a look-up waited too long for its turn")
    }

    pub fn while_copying_to(self, copy: &Path) -> Self {
        Self::new(Cause::Copy, format!("copying to {}: {}", copy.display(), self.detail))
    }

    pub fn at(self, path: Option<&Path>) -> Self {
        let place = path.map_or("ODDJUTANT_DB".to_owned(), |path| path.display().to_string());
        Self::new(self.cause, format!("{place}: {}", self.detail))
    }
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self::new(cause, cause)
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        let cause = match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Cause::Locked,
            Some(ErrorCode::DiskFull) => Cause::Full,
            Some(ErrorCode::SystemIoFailure) => Cause::Disk,
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => Cause::ReadOnly,
            // The last two are a missing table or column, and a value of the wrong type.
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
            | None => Cause::Damaged,
            Some(_) => Cause::Other,
        };
        Self::new(cause, error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        let cause = match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Cause::Full,
            io::ErrorKind::ReadOnlyFilesystem => Cause::ReadOnly,
            _ => Cause::Other,
        };
        Self::new(cause, error)
    }
}

impl Cause {
    pub fn advice(self) -> &'static str {
        match self {
            Self::Locked | Self::Slow => "Try again in a moment.",
            Self::Full | Self::Disk => "Whoever runs Oddjutant needs to make room on it.",
            Self::ReadOnly | Self::Other => {
                "Whoever runs Oddjutant needs to let it write to the file and its folder."
            }
            Self::Damaged => "It was left as it is. Whoever runs Oddjutant can restore a backup.",
            Self::Newer => "It was left as it is. Whoever runs Oddjutant needs to upgrade it.",
            Self::Foreign | Self::Nowhere => {
                "Whoever runs Oddjutant needs to set `ODDJUTANT_DB` to a file of its own."
            }
            Self::Missing => "It is made at the first save.",
            Self::Copy => "Name a new file, in a folder that has room.",
        }
    }
}

impl From<Failure> for Refusal {
    fn from(Failure { cause, detail }: Failure) -> Self {
        let problem = format!("Nothing was changed, because {cause}.");
        Self::new(problem).fix(cause.advice()).blame_store(detail)
    }
}
