use crate::support::{Terminal, assert_says};

const DUEL: &[&str] = &["duel", "F4 S4 D5 2h", "F4 S3 D5"];

#[test]
fn a_default_applies_until_an_option_is_typed_or_it_is_unset() {
    let terminal = Terminal::new();
    let typed = |edition| terminal.json(&[DUEL, &["--edition", edition]].concat());
    let (old, new) = (typed("2018"), typed("2024"));
    assert_ne!(old, new);

    terminal.ok(&["defaults", "--duel-edition", "2018"]);
    assert_eq!(terminal.json(DUEL), old);
    assert_eq!(typed("2024"), new);
    assert_says(
        &terminal.ok(DUEL),
        &["2018 rules · edition is this server's default", "--edition 2018"],
    );

    terminal.ok(&["defaults", "--duel-edition", "unset"]);
    assert_eq!(terminal.json(DUEL), new);
}

#[test]
fn each_default_is_kept_apart_and_a_bad_choice_sets_none() {
    let terminal = Terminal::new();
    terminal.ok(&["defaults", "--battle-edition", "1942"]);
    terminal.refused(&["defaults", "--duel-edition", "2018", "--activate-rules", "chess"]);
    assert_says(
        &terminal.ok(&["defaults"]),
        &[
            "`battle_edition`: 1942",
            "`duel_edition`: not set, so 2024",
            "`activate_rules`: not set",
        ],
    );
    assert_says(&terminal.ok(&["table", "units"]), &["1942", "edition is this server's default"]);
    assert!(!terminal.ok(DUEL).contains("server's default"));
}

#[test]
fn clearing_the_server_takes_its_defaults_too() {
    let terminal = Terminal::with_moscow();
    terminal.ok(&["defaults", "--duel-edition", "2018"]);
    assert_says(&terminal.ok(&["saved", "clear", "--yes"]), &["Removed 1 line saved for you"]);
    assert_says(&terminal.ok(&["saved", "clear", "--scope", "server", "--yes"]), &["1 default"]);
    assert_says(&terminal.ok(&["defaults"]), &["`duel_edition`: not set"]);
}
