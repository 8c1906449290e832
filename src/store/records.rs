//! The rows, who may reach them, and every query on them.

use rusqlite::{Connection, Result, Row, params};

/// The store as one transaction sees it.
pub(crate) struct Records<'a>(pub(super) &'a Connection);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SavedLine {
    pub game: String,
    pub name: String,
    pub line: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SavedDefault {
    pub game: String,
    pub option: String,
    pub value: String,
}

impl Scope {
    fn kind(self) -> &'static str {
        match self {
            Self::User(_) => "user",
            Self::Server(_) => "server",
        }
    }

    fn owner(self) -> i64 {
        let (Self::User(id) | Self::Server(id)) = self;
        id.cast_signed()
    }
}

impl Records<'_> {
    /// The saved lines of one game or of all, in order of game and name.
    pub fn lines(&self, scope: Scope, game: Option<&str>) -> Result<Vec<SavedLine>> {
        let line =
            |row: &Row| Ok(SavedLine { game: row.get(0)?, name: row.get(1)?, line: row.get(2)? });
        let mut query = self.0.prepare_cached(
            "SELECT game, name, line FROM saved_line
             WHERE scope = ?1 AND owner = ?2 AND (?3 IS NULL OR game = ?3) ORDER BY game, name",
        )?;
        query.query_map(params![scope.kind(), scope.owner(), game], line)?.collect()
    }

    pub fn add(&self, scope: Scope, SavedLine { game, name, line }: &SavedLine) -> Result<()> {
        let mut insert = self.0.prepare_cached(
            "INSERT INTO saved_line (scope, owner, game, name, line) VALUES (?1, ?2, ?3, ?4, ?5)",
        )?;
        insert.execute(params![scope.kind(), scope.owner(), game, name, line]).map(drop)
    }

    pub fn remove(&self, scope: Scope, SavedLine { game, name, .. }: &SavedLine) -> Result<()> {
        let mut delete = self.0.prepare_cached(
            "DELETE FROM saved_line WHERE scope = ?1 AND owner = ?2 AND game = ?3 AND name = ?4",
        )?;
        delete.execute(params![scope.kind(), scope.owner(), game, name]).map(drop)
    }

    /// The defaults of one game or of all. A user's scope has none.
    pub fn defaults(&self, scope: Scope, game: Option<&str>) -> Result<Vec<SavedDefault>> {
        let Scope::Server(_) = scope else { return Ok(Vec::new()) };
        let default = |row: &Row| {
            Ok(SavedDefault { game: row.get(0)?, option: row.get(1)?, value: row.get(2)? })
        };
        let mut query = self.0.prepare_cached(
            "SELECT game, option, value FROM server_default
             WHERE server = ?1 AND (?2 IS NULL OR game = ?2)",
        )?;
        query.query_map(params![scope.owner(), game], default)?.collect()
    }

    /// A `value` of `None` unsets it.
    pub fn set_default(
        &self,
        server: Scope,
        game: &str,
        option: &str,
        value: Option<&str>,
    ) -> Result<()> {
        match value {
            Some(value) => self.0.execute(
                "REPLACE INTO server_default (server, game, option, value) VALUES (?1, ?2, ?3, ?4)",
                params![server.owner(), game, option, value],
            ),
            None => self.0.execute(
                "DELETE FROM server_default WHERE server = ?1 AND game = ?2 AND option = ?3",
                params![server.owner(), game, option],
            ),
        }
        .map(drop)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Asker {
    pub user: u64,
    /// `None` in a direct message.
    pub server: Option<Membership>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Membership {
    pub id: u64,
    /// The asker has the Manage Server permission here.
    pub can_manage: bool,
}

/// The owner of some saved lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    User(u64),
    Server(u64),
}

impl Asker {
    /// The terminal's one user, who manages its one server. No Discord id is zero.
    pub fn local() -> Self {
        Self { user: 0, server: Some(Membership { id: 0, can_manage: true }) }
    }

    /// The scopes whose lines this asker may use.
    pub fn scopes(&self) -> impl Iterator<Item = Scope> {
        let server = self.server.map(|server| Scope::Server(server.id));
        [Scope::User(self.user)].into_iter().chain(server)
    }
}
