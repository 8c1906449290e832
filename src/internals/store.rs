use std::path::PathBuf;

use crate::notation::Request;
use crate::saved::{self, Extras, Roster};
use crate::store::{Asker, Membership, SavedLine, Scope, Store};

const SERVER: u64 = 1;

/// Reads a file as `saved import` does, as far as the lines that it would check.
pub fn read_roster(bytes: &[u8]) {
    drop(Roster::read(bytes));
}

/// A store of `battle` lines for one server, and for users numbered from 1.
#[derive(Debug)]
pub struct CrowdedStore(Store);

impl CrowdedStore {
    /// Fills a new file, and panics if it cannot.
    pub fn new(path: PathBuf, users: u64, lines_each: usize, server_lines: usize) -> Self {
        let line = |name: &str, number: usize| SavedLine {
            game: "battle".to_owned(),
            name: format!("{name} {number}"),
            line: "35 infantry, 20 artillery, 4 fighters".to_owned(),
        };
        let store = Store::new(Some(path));
        let filled = store.write(|records| {
            for user in 1..=users {
                (0..lines_each)
                    .try_for_each(|n| records.add(Scope::User(user), &line("Army", n)))?;
            }
            (0..server_lines)
                .try_for_each(|n| records.add(Scope::Server(SERVER), &line("Front", n)))
        });
        filled.expect("the store is filled");
        Self(store)
    }

    /// How many names this member of the server can use.
    pub fn look_up(&self, user: u64) -> usize {
        saved::names(&self.0, &member(user), "battle").len()
    }

    /// Runs `saved add`, and panics if it is refused.
    pub fn save(&self, user: u64) {
        let request = Request::new("saved add").with("game", "battle");
        let request = request.with("name", "Moscow").with("line", "35 inf 20 art");
        saved::run(&self.0, &member(user), &request, Extras::default()).expect("the line is saved");
    }
}

fn member(user: u64) -> Asker {
    Asker { user, server: Some(Membership { id: SERVER, can_manage: false }) }
}
