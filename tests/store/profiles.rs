//! Middle-earth profiles, from a sheet or pasted.

use crate::support::{Terminal, assert_says};

#[test]
fn an_import_keeps_the_rules_that_it_does_not_know_and_mounts_its_riders() {
    let terminal = Terminal::new();
    let report = terminal.import(
        "Name,F,S,D,A,W,Wargear,Special Rules
Champion,5,4,6,2,2,Armour,\"Terror, Sunder the Ranks (6\"\"), Cleaving Blow\"
Raider,3,3,4,1,1,Warg,
Goat Rider,4,3,7,1,1,War Goat,
Warg,3,4,4,1,1,,",
    );
    assert_says(&report, &["Imported 4", "Not counted", "`Cleaving Blow`"]);
    let not_counted = |name| terminal.json(&["duel", name, "F3"])["not_counted"].to_string();
    assert_eq!(not_counted("Champion"), r#"["Sunder the Ranks 6","Cleaving Blow"]"#);
    assert_eq!(not_counted("Goat Rider"), r#"["War Goat"]"#);
    assert_eq!(not_counted("Raider"), "[]");
    let kills =
        |good| terminal.json(&["duel", good, "F3 S3 D4"])["good"]["kills"].as_f64().unwrap();
    assert_eq!(kills("Raider charge"), kills("F3 S4 D4 charge"));
    assert_eq!(kills("Raider on foot"), kills("F3 S3 D4"));

    let again = Terminal::new();
    again.import(terminal.export());
    assert_eq!(again.export(), terminal.export());
}

#[test]
fn a_pasted_table_is_read_however_its_columns_are_parted() {
    for table in [
        "Name\tF\tSv\tS\tD\tA\tW\nHill Chief\t5\t4+\t4\t6\t2\t2",
        "| Name | F | Sv | S | D | A | W |\n|:--|--|--|--|--|--|--|\n| Hill Chief | 5 | 4+ | 4 | 6 | 2 | 2 |",
        "My army\n\nName  F  Sv  S  D  A  W\nHill Chief  5  4+  4  6  2  2",
        "Hill Chief\nF S D A W\n5/4+ 4 6 2 2",
        "Hill Chief 5/4+ 4 6 2 2",
        "Hill Chief: F5 Sv4+ S4 D6 A2 W2",
    ] {
        let terminal = Terminal::new();
        assert_says(&terminal.import(table), &["Imported 1 line for you\n"]);
        assert_eq!(
            terminal.export(),
            "game,name,line\nduel,Hill Chief,F5 Sv4+ S4 D6 A2 W2\n",
            "{table}"
        );
    }
}

#[test]
fn a_name_that_is_not_saved_shows_how_to_save_it() {
    let refusal = Terminal::new().refused(&["odds", "Cave Troll vs Aragorn"]);
    assert_says(&refusal, &["oddjutant saved add duel \"Cave Troll\" \"F5 S4"]);
}
