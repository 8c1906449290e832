//! Damaged, newer, locked, read-only and full files, and writers that are killed.

use std::fs;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use rusqlite::Connection;

use crate::support::{BINARY, Terminal, assert_says, said, stacks};

const SOUND: &[u8] = include_bytes!("fixtures/schema-1.db");
const PAGE: usize = 4096;
const SAVE: &[&str] = &["saved", "add", "battle", "Kiev", "2 inf"];

fn open(terminal: &Terminal) -> Connection {
    Connection::open(terminal.store()).unwrap()
}

/// Nothing can be read or saved, only what needs no store is answered, and the file is untouched.
#[track_caller]
fn assert_unusable(terminal: &Terminal, cause: &str) {
    let before = fs::read(terminal.store()).unwrap();
    assert_says(&terminal.failed(SAVE), &["Nothing was changed", cause, "store.db"]);
    assert_says(&terminal.failed(&["saved", "export"]), &[cause]);
    assert_no_answer_depends_on_it(terminal, cause);
    assert_eq!(fs::read(terminal.store()).unwrap(), before);
}

#[track_caller]
fn assert_no_answer_depends_on_it(terminal: &Terminal, cause: &str) {
    for question in [
        &["battle", "2 inf", "Moscow", "--edition", "1942", "--json"][..],
        &["battle", "2 inf", "1 inf"],
        &["duel", "Captain F5", "F4", "--edition", "2018"],
        &["survival", "Krug"],
        &["survival", "9000"],
        &["survival", "D4", "--attack", "Krug"],
        &["odds", "2 inf vs Moscow"],
        &["rank"],
    ] {
        assert_says(&terminal.failed(question), &["cannot be read", cause, "store.db"]);
    }
    for question in [
        &["battle", "? inf, 1 tank", "1 inf", "--edition", "1942"][..],
        &["duel", "F5 S4 D7 A2 W2", "F4 S3 D4", "--edition", "2018"],
        &["survival", "3x D4 L2", "--attack", "2x3"],
    ] {
        assert_eq!(terminal.json(question), Terminal::new().json(question));
    }
    terminal.ok(&["help"]);
}

#[test]
fn a_damaged_file_is_left_alone() {
    assert_unusable(&Terminal::with_store(&b"not a database ".repeat(99)), "damaged");
    assert_unusable(&Terminal::with_store(&SOUND[..PAGE + 100]), "damaged");
}

#[test]
fn damage_anywhere_in_the_file_stops_a_save() {
    // The third page holds the defaults, which a save does not read.
    let mut bytes = SOUND.to_vec();
    bytes[2 * PAGE..3 * PAGE].fill(0x55);
    let terminal = Terminal::with_store(&bytes);
    assert_says(&terminal.failed(SAVE), &["damaged"]);
    assert_says(&terminal.failed(&["backup", "copy.db"]), &["damaged"]);
    assert_eq!(fs::read(terminal.store()).unwrap(), bytes);
}

#[test]
fn a_newer_file_or_another_programs_is_left_alone() {
    let newer = Terminal::with_moscow();
    open(&newer).pragma_update(None, "user_version", 99).unwrap();
    assert_unusable(&newer, "newer release");

    let foreign = Terminal::with_store(b"");
    open(&foreign).execute_batch("CREATE TABLE recipe (name)").unwrap();
    assert_unusable(&foreign, "another program");
}

#[test]
fn a_locked_store_is_given_up_on_and_loses_nothing() {
    let terminal = Terminal::with_moscow();
    let before = terminal.export();
    let other = open(&terminal);

    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_says(&terminal.failed(SAVE), &["locked", "Try again"]);
    terminal.ok(&["battle", "2 inf", "Moscow"]);

    other.execute_batch("ROLLBACK; BEGIN EXCLUSIVE").unwrap();
    assert_no_answer_depends_on_it(&terminal, "locked");

    other.execute_batch("ROLLBACK").unwrap();
    assert_eq!(terminal.export(), before);
}

#[test]
fn writers_at_the_same_moment_take_turns() {
    let terminal = Terminal::new();
    thread::scope(|scope| {
        for name in ["Kiev", "Minsk", "Riga", "Oslo", "Paris", "Rome"] {
            scope.spawn(|| terminal.ok(&["saved", "add", "battle", name, "1 inf"]));
        }
    });
    assert_says(&terminal.ok(&["saved", "list"]), &["6 lines"]);
}

#[test]
fn a_read_only_store_is_still_read() {
    // Permissions do not bind root, but SQLite will only read a file with this write version.
    let mut bytes = SOUND.to_vec();
    bytes[18] = 3;
    let terminal = Terminal::with_store(&bytes);
    assert_says(&terminal.failed(SAVE), &["read-only"]);
    assert_says(&terminal.failed(&["saved", "clear", "--yes"]), &["read-only"]);
    terminal.ok(&["battle", "2 inf", "Moscow"]);
    // A Discord user saved this one.
    terminal.refused(&["battle", "2 inf", "Secret"]);
    assert_eq!(fs::read(terminal.store()).unwrap(), bytes);
}

/// Imports more than fits under a limit on the size of files, which binds root too.
#[cfg(unix)]
fn import_with_no_room(terminal: &Terminal, on_reaching_it: &str) -> std::process::Output {
    let script = format!("ulimit -c 0; ulimit -f 40; {on_reaching_it}; exec \"$@\"");
    let import = terminal.roster(stacks(999).replace("Army", "The long-named army of the north"));
    terminal.command("sh").args(["-c", &script, "sh", BINARY]).args(import).output().unwrap()
}

#[cfg(unix)]
#[test]
fn a_full_disk_saves_nothing_and_loses_nothing() {
    let terminal = Terminal::with_moscow();
    let before = terminal.export();
    let failure = said(import_with_no_room(&terminal, "trap '' XFSZ"), 1);
    assert_says(&failure, &["Nothing was changed", "disk is full"]);
    assert_eq!(terminal.export(), before);
    terminal.ok(SAVE);
}

#[cfg(unix)]
#[test]
fn a_writer_that_dies_halfway_through_the_file_is_rolled_back() {
    let terminal = Terminal::with_moscow();
    let before = fs::read(terminal.store()).unwrap();
    assert_eq!(import_with_no_room(&terminal, "trap - XFSZ").status.code(), None);
    assert_ne!(fs::read(terminal.store()).unwrap(), before);

    assert_says(&terminal.ok(&["saved", "list"]), &["1 line saved", "Moscow"]);
    assert_eq!(fs::read(terminal.store()).unwrap(), before);
}

#[test]
fn kill_9_loses_what_was_not_confirmed_and_nothing_else() {
    let terminal = Terminal::with_moscow();
    let before = terminal.export();
    // A reader holds the import at the point of committing.
    let reader = open(&terminal);
    reader.execute_batch("BEGIN; SELECT count(*) FROM saved_line").unwrap();
    let arguments = terminal.roster(stacks(500));
    let mut import =
        terminal.command(BINARY).args(arguments).stdout(Stdio::null()).spawn().unwrap();
    while !terminal.path("data/store.db-journal").exists() {
        assert!(import.try_wait().unwrap().is_none(), "the import ended before it was killed");
        thread::sleep(Duration::from_millis(2));
    }
    import.kill().unwrap();
    import.wait().unwrap();
    drop(reader);

    assert_eq!(terminal.export(), before);
    assert_says(&terminal.ok(&arguments), &["500 new"]);
}

#[test]
fn a_backup_restores_everything_and_overwrites_nothing() {
    assert_says(&Terminal::new().failed(&["backup", "copy.db"]), &["no file yet"]);

    let terminal = Terminal::with_store(SOUND);
    terminal.ok(&["backup", "copy.db"]);
    let copy = fs::read(terminal.path("copy.db")).unwrap();
    let restored = Terminal::with_store(&copy);
    assert_eq!(restored.export(), terminal.export());
    assert_says(&restored.ok(&["defaults"]), &["2018"]);

    terminal.ok(SAVE);
    assert_says(&terminal.failed(&["backup", "copy.db"]), &["Name a new file", "copy.db"]);
    assert_eq!(fs::read(terminal.path("copy.db")).unwrap(), copy);
}
