//! Saving, using, listing, exporting and removing lines.

use std::fs;

use crate::support::{BINARY, Terminal, assert_says, said, stacks};

#[test]
fn a_name_works_wherever_its_line_would() {
    let terminal = Terminal::new();
    let hero = "F6 S4 D7 A3 W3 M3 elven";
    for [game, name, line] in [
        ["battle", "Moscow", "5 inf 2 art"],
        ["duel", "Ranger", hero],
        ["activate", "Left Wing", "6+ 7+"],
        ["survival", "Old Yeti", "D3 L6"],
    ] {
        terminal.ok(&["saved", "add", game, name, line]);
    }
    let same = |named: &[&str], typed: &[&str]| {
        assert_eq!(terminal.json(named), terminal.json(typed), "{named:?}");
    };
    same(&["battle", "6 tanks", "moscow + 2 ftr"], &["battle", "6 tanks", "5 inf 2 art 2 ftr"]);
    same(&["battle", "? tanks", "Moscow"], &["battle", "? tanks", "5 inf 2 art"]);
    same(
        &["duel", "Ranger M1 heroic strike", "F7 S6 D6 A3"],
        &["duel", "Ranger: F6 S4 D7 A3 W3 M1 elven heroic strike", "F7 S6 D6 A3"],
    );
    same(&["activate", "left wing, 8+"], &["activate", "6+ 7+ 8+"]);
    same(&["survival", "yeti wounds 2"], &["survival", "D3 L6 wounds 2"]);
    assert_says(
        &terminal.ok(&["battle", "6 tanks", "Moscow"]),
        &["Moscow is the asker's saved `5 "],
    );
    terminal.refused(&["duel", "Moscow", "F3"]);
}

#[test]
fn a_line_is_stored_resolved() {
    let terminal = Terminal::with_moscow();
    terminal.ok(&["saved", "add", "battle", "Capital", "Moscow + 2 ftr"]);
    terminal.ok(&["saved", "remove", "battle", "moscow"]);
    assert_eq!(
        terminal.json(&["battle", "6 tanks", "Capital"]),
        terminal.json(&["battle", "6 tanks", "5 inf 2 art 2 ftr"])
    );
    assert_says(&terminal.refused(&["battle", "6 tanks", "Moscow"]), &["`Moscow`"]);
}

#[test]
fn replacing_shows_the_old_line_and_a_bad_line_replaces_nothing() {
    let terminal = Terminal::with_moscow();
    let before = terminal.export();
    for (line, cause) in [
        ("5 tnaks", "Did you mean `tank"),
        ("? inf", "`?` cannot be saved"),
        ("(1 inf or 1 art)", "`or` cannot be saved"),
        (" ", "empty"),
        (&"1 inf ".repeat(90), "the limit is 500"),
    ] {
        assert_says(&terminal.refused(&["saved", "add", "battle", "Moscow", line]), &[cause]);
    }
    assert_eq!(terminal.export(), before);

    let report = terminal.ok(&["saved", "add", "battle", "MOSCOW", "9 tanks"]);
    assert_says(&report, &["Replaced MOSCOW", "Moscow was `5 "]);
    assert_says(&terminal.ok(&["saved", "list"]), &["1 line saved for you", "MOSCOW: `9 "]);
}

#[test]
fn mine_comes_before_the_servers_and_that_before_a_built_in() {
    let terminal = Terminal::new();
    let survival = |figure| terminal.json(&["survival", figure])["average_survival"].as_f64();
    let is = |line| assert_eq!(survival("Krug").unwrap(), survival(line).unwrap(), "{line}");
    is("D3 L8");
    terminal.ok(&["saved", "add", "survival", "krug", "D4 L2", "--scope", "server"]);
    is("D4 L2");
    terminal.ok(&["saved", "add", "survival", "Krug", "D5 L3"]);
    is("D5 L3");
    terminal.ok(&["saved", "clear", "--yes"]);
    is("D4 L2");
}

#[test]
fn a_name_that_would_hide_something_or_could_not_be_typed_is_refused() {
    let terminal = Terminal::new();
    for (game, name, line, cause) in [
        ("battle", "Tanks", "1 inf", "already means"),
        ("battle", "3 inf", "1 inf", "already means"),
        ("battle", "nothing", "1 inf", "already means"),
        ("duel", "F4", "F5", "already means"),
        ("survival", "Life", "D4", "already means"),
        ("battle", "Do or Die", "1 inf", "hide `or`"),
        ("battle", "Kiev?", "1 inf", "holds `?`"),
        ("battle", "=Kiev", "1 inf", "holds `=`"),
        ("battle", "Kiev (old", "1 inf", "bracket"),
        ("battle", "@everyone", "1 inf", "would not be read"),
        ("battle", "!!!", "1 inf", "no letter"),
        ("battle", "\u{200b}", "1 inf", "empty"),
        ("battle", &"k".repeat(61), "1 inf", "the limit is 60"),
    ] {
        assert_says(&terminal.refused(&["saved", "add", game, name, line]), &["name: ", cause]);
    }
    terminal.ok(&["saved", "add", "battle", &"k".repeat(60), "1 inf"]);
}

#[test]
fn only_the_whole_name_removes_a_line() {
    let terminal = Terminal::with_moscow();
    assert_says(
        &terminal.refused(&["saved", "remove", "battle", "Mos"]),
        &["Did you mean `Moscow`?"],
    );
    terminal.refused(&["saved", "remove", "duel", "Moscow"]);
    terminal.refused(&["saved", "remove", "battle", "Moscow", "--scope", "server"]);
    assert_says(&terminal.ok(&["saved", "remove", "battle", "moscow"]), &["Removed Moscow", "`5 "]);
}

#[test]
fn clearing_needs_a_yes_and_leaves_no_trace() {
    let terminal = Terminal::with_moscow();
    terminal.ok(&["saved", "add", "duel", "Ranger", "F6"]);
    assert_says(&terminal.refused(&["saved", "clear"]), &["Remove 2 lines", "--yes"]);
    assert_says(
        &terminal.ok(&["saved", "clear", "--game", "battle", "--yes"]),
        &["Removed 1 line"],
    );
    assert_says(&terminal.ok(&["saved", "list"]), &["1 line saved", "Ranger"]);

    let file = String::from_utf8_lossy(&fs::read(terminal.store()).unwrap()).into_owned();
    assert!(file.contains("Ranger") && !file.contains("Moscow"));
}

#[test]
fn nothing_is_made_until_something_is_saved() {
    let terminal = Terminal::new();
    terminal.ok(&["battle", "1 inf", "1 inf"]);
    terminal.ok(&["saved", "list"]);
    terminal.ok(&["saved", "clear", "--yes"]);
    terminal.ok(&["defaults"]);
    terminal.refused(&["saved", "remove", "battle", "Moscow"]);
    terminal.refused(&["saved", "add", "battle", "Moscow", "5 tnaks"]);
    assert_eq!(terminal.export(), "game,name,line\n");
    assert!(!terminal.path("data").exists());
}

#[test]
fn a_question_is_never_stored() {
    let terminal = Terminal::with_moscow();
    let before = fs::read(terminal.store()).unwrap();
    terminal.ok(&["battle", "6 tanks", "Moscow"]);
    assert_eq!(fs::read(terminal.store()).unwrap(), before);
}

#[test]
fn a_scope_holds_a_thousand_lines() {
    let terminal = Terminal::new();
    assert_says(
        &terminal.refused(&terminal.roster(stacks(1001))),
        &["1,001 lines", "limit is 1,000"],
    );
    assert_says(&terminal.import(stacks(1000)), &["Imported 1,000 lines"]);
    terminal.refused(&["saved", "add", "duel", "Ranger", "F6"]);
    terminal.ok(&["saved", "add", "battle", "Army 7", "1 tank"]);
    terminal.ok(&["saved", "add", "duel", "Ranger", "F6", "--scope", "server"]);
}

#[test]
fn an_export_imports_back_unchanged_and_holds_no_formula() {
    let terminal = Terminal::with_moscow();
    let models: Vec<_> =
        (1..=9).map(|fight| format!("Guardsman: F{fight} S3 D6 A2 W2 M1")).collect();
    for [game, name, line] in [
        ["battle", "Kiev;@SUM(A1)", "2 inf"],
        ["battle", "Rob'; DROP TABLE saved_line", "2 inf"],
        ["duel", "Guardsman", &models.join(" + ")],
        ["duel", "Twice the Guard", "Guardsman + Guardsman"],
        ["survival", "\"Émile\", Elder (II)", "Isamu +1 defense"],
        ["activate", "Left Wing", "2x 7+ -1 reroll"],
    ] {
        terminal.ok(&["saved", "add", game, name, line]);
    }
    let export = terminal.export();
    assert_says(&export, &["Kiev;'@SUM(A1)", "DROP TABLE"]);
    assert!(export.lines().any(|row| row.len() > 550), "{export}");

    assert_says(&terminal.import(&export), &["0 new, 0 replaced, 7 unchanged"]);
    let other = Terminal::new();
    other.import(&export);
    assert_eq!(other.export(), export);
    assert_eq!(other.ok(&["saved", "list"]), terminal.ok(&["saved", "list"]));
}

#[cfg(unix)]
#[test]
fn a_tilde_in_the_stores_path_is_the_home_folder_or_is_refused() {
    let terminal = Terminal::new();
    for (path, status) in [("~/mine/odds.db", 0), ("~sam/odds.db", 1), ("./~/odds.db", 1)] {
        std::fs::write(terminal.path(".env"), format!("ODDJUTANT_DB={path}")).unwrap();
        let mut command = terminal.command(BINARY);
        command.env_remove("ODDJUTANT_DB").env("HOME", terminal.path("home"));
        said(command.args(["saved", "add", "battle", "Kiev", "1 inf"]).output().unwrap(), status);
    }
    assert!(terminal.path("home/mine/odds.db").exists());
    assert!(!terminal.path("~").exists() && !terminal.path("~sam").exists());
}
