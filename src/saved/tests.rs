//! Tests that need several askers. The terminal is only one, and its tests are in `tests/store`.

use tempfile::TempDir;

use super::*;
use crate::budget::Budget;
use crate::notation::{Refusal, Request};
use crate::store::{Asker, Membership, Store};

const MANAGER: Asker = member(1, 10, true);
const MEMBER: Asker = member(2, 10, false);
/// In a server whose id is also the manager's, and past what a signed number holds.
const STRANGER: Asker = member(u64::MAX, 1, true);
const MANAGER_IN_PRIVATE: Asker = Asker { user: 1, server: None };

const fn member(user: u64, id: u64, can_manage: bool) -> Asker {
    Asker { user, server: Some(Membership { id, can_manage }) }
}

struct Club {
    store: Store,
    folder: TempDir,
}

impl Club {
    /// The manager has `Moscow`, and the server has `Berlin` and a default.
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let club = Self { store: Store::new(Some(folder.path().join("store.db"))), folder };
        club.run(MANAGER, "saved add", "game:battle name:Moscow line:5 inf").unwrap();
        club.run(MANAGER, "saved add", "game:battle name:Berlin line:3 art scope:server").unwrap();
        club.run(MANAGER, "defaults", "battle_edition:1942").unwrap();
        club
    }

    fn run(&self, asker: Asker, command: &str, options: &str) -> Result<String, Refusal> {
        let file = Some(b"game,name,line\nbattle,Oslo,1 inf".to_vec());
        let request = Request::new(command).with_written(options).unwrap();
        Ok(match run(&self.store, &asker, &request, Extras { file, confirmed: true })? {
            Outcome::Done(report) | Outcome::Confirm(report) => report.to_text(Request::to_string),
            Outcome::File { bytes, .. } => String::from_utf8(bytes).unwrap(),
        })
    }

    fn ask(&self, asker: Asker, defender: &str) -> Result<crate::Answer, Refusal> {
        let request = Request::new("battle").with("attacker", "4 tanks").with("defender", defender);
        look_up(&self.store, &asker, &request).answer(&request, &Budget::default())
    }

    /// Everything that shows `asker` what is stored.
    fn seen_by(&self, asker: Asker) -> String {
        let views = ["saved list", "saved export"].into_iter().flat_map(|command| {
            ["scope:me", "scope:server"].map(|scope| self.run(asker, command, scope).ok())
        });
        let offered = names(&self.store, &asker, "battle").into_iter().map(|name| name.name);
        views.chain([self.run(asker, "defaults", "").ok()]).flatten().chain(offered).collect()
    }
}

#[test]
fn each_asker_sees_and_uses_only_their_own_and_their_servers() {
    let club = Club::new();
    for (asker, has_moscow, is_in_server) in [
        (MANAGER, true, true),
        (MANAGER_IN_PRIVATE, true, false),
        (member(1, 11, false), true, false),
        (MEMBER, false, true),
        (STRANGER, false, false),
        (Asker::local(), false, false),
    ] {
        let seen = club.seen_by(asker);
        for (name, is_theirs) in [("Moscow", has_moscow), ("Berlin", is_in_server)] {
            assert_eq!(seen.contains(name), is_theirs, "{asker:?} {name}");
            assert_eq!(club.ask(asker, name).is_ok(), is_theirs, "{asker:?} {name}");
        }
        assert_eq!(seen.contains("1942"), is_in_server, "{asker:?}");
        assert_eq!(club.ask(asker, "1 inf").unwrap().to_string().contains("1942"), is_in_server);
    }
}

#[test]
fn only_its_managers_change_a_server() {
    let club = Club::new();
    let before = club.seen_by(MANAGER);
    for (command, options) in [
        ("saved remove", "game:battle name:Berlin scope:server"),
        ("saved add", "game:battle name:Berlin line:1 inf scope:server"),
        ("saved import", "scope:server"),
        ("defaults", "battle_edition:unset"),
        ("saved clear", "scope:server"),
    ] {
        let refused = |asker| club.run(asker, command, options).unwrap_err().to_string();
        assert!(refused(MEMBER).contains("Manage Server"), "{command}");
        assert!(refused(MANAGER_IN_PRIVATE).contains("only from that server"), "{command}");
        assert_eq!(club.run(STRANGER, command, options).is_ok(), command != "saved remove");
    }
    club.run(MEMBER, "saved import", "").unwrap();
    club.run(MEMBER, "saved clear", "").unwrap();
    assert_eq!(club.seen_by(MANAGER), before);
}

#[test]
fn an_old_answer_outlives_its_saved_line_and_its_default() {
    let club = Club::new();
    for defender in ["Berlin + Moscow", "Berlin + ? inf", "(Berlin or Moscow)"] {
        let old = club.ask(MANAGER, defender).unwrap();
        let again = crate::answer(old.canonical().unwrap(), &Budget::default()).unwrap();
        assert_eq!(again.json(), old.json(), "{defender}");
    }
}

#[test]
fn a_failing_store_is_told_from_bad_input_and_shows_no_path() {
    let club = Club::new();
    let bad_input = club.run(MANAGER, "saved add", "game:battle name:tank line:1 inf").unwrap_err();
    assert_eq!(bad_input.store_failure(), None);

    let path = club.folder.path().join("store.db");
    let sound = std::fs::read(&path).unwrap();
    std::fs::write(&path, [0x55; 512]).unwrap();
    let failure = club.run(MANAGER, "saved import", "").unwrap_err();
    assert!(failure.store_failure().unwrap().contains("store.db"));
    assert!(!failure.to_string().contains("store.db"));

    std::fs::write(&path, sound).unwrap();
    club.ask(MANAGER, "Moscow").unwrap();
}
