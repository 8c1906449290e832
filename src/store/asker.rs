//! Who is asking, and whose lines they can reach.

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
