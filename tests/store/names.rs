//! What a word means when it is also a saved name, or a part of one.

use crate::support::{Terminal, assert_says};

const ROSTER: &str = "game,name,line
activate,Plus,\"7+, 8+\"
battle,Factory,2 art
battle,German Army,4 inf
battle,Germany,\"3 inf, 1 tank\"
battle,Marine,1 inf
duel,Bowman,F3 S3 D4
duel,Monster,F7 S7 D7
duel,Needs,F2
duel,Orc Captain,F4 S4 D6
duel,Orc with Spear,F3 spear
survival,Higher,D5 L2
";

#[test]
fn a_whole_saved_name_beats_a_word_and_the_answer_says_so() {
    let terminal = Terminal::new();
    assert_says(
        &terminal.import(ROSTER),
        &["11 new", "In place of the game's own words", "`Monster`"],
    );
    assert_eq!(terminal.export(), ROSTER);
    for (typed, plain, name) in [
        (
            &["battle", "Germany 2 Marines", "Factory"][..],
            &["battle", "5 inf 1 tank", "2 art"][..],
            "Factory",
        ),
        (&["duel", "Monster", "Needs"], &["duel", "Monster: F7 S7 D7", "Needs: F2"], "Monster"),
        (&["survival", "Higher"], &["survival", "D5 L2"], "Higher"),
        (&["activate", "6+ Plus"], &["activate", "6+ 7+ 8+"], "Plus"),
        (&["odds", "Germany vs 2 inf"], &["battle", "3 inf 1 tank", "2 inf"], "Germany"),
    ] {
        assert_eq!(terminal.json(typed), terminal.json(plain), "{typed:?}");
        assert_says(&terminal.ok(typed), &["Saved: ", &format!("{name} is the asker's")]);
    }
    assert_says(&terminal.ok(&["survival", "Higher"]), &["in place of the game's word"]);
    assert_says(
        &terminal.ok(&["saved", "add", "battle", "Factory", "1 art"]),
        &["Replaced Factory", "the place of the game's own word"],
    );
    assert_says(
        &terminal.refused(&["battle", "Germany: 5 inf", "1 inf"]),
        &["a heading or the saved line"],
    );
}

#[test]
fn a_word_a_label_or_a_built_in_name_beats_part_of_a_saved_name() {
    let terminal = Terminal::new();
    terminal.import(ROSTER);
    terminal.import("Name,Life,Defense\nKrug Junior,2,1\nHuge Ogre,9,9");
    for (typed, plain) in [
        (&["duel", "Captain F5 S4 D7", "F3"][..], &["duel", "Captain F5 S4 D7", "F3"][..]),
        (&["duel", "Captain: F5", "F3"], &["duel", "Captain: F5", "F3"]),
        (&["survival", "Krug"], &["survival", "Krug"]),
        (&["survival", "D4 huge"], &["survival", "D4 huge"]),
        (&["duel", "F4 with banner, bow", "F3"], &["duel", "F4 banner", "F3"]),
        (&["battle", "2 german inf", "1 inf"], &["battle", "2 inf", "1 inf"]),
        (
            &["odds", "Germany attacks with 2 infantry\nFrench defend with 1 infantry"],
            &["battle", "2 inf", "1 inf"],
        ),
    ] {
        assert_eq!(terminal.json(typed), Terminal::new().json(plain), "{typed:?}");
    }
    assert_says(&terminal.ok(&["duel", "Captain", "F3"]), &["Saved: Orc Captain"]);
    terminal.refused(&["battle", "German + 1 tank", "2 inf"]);
}

#[test]
fn names_that_differ_by_a_mark_never_replace_each_other() {
    for rows in ["Orc,3\nOrc+,5", "Orc+,5\nOrc,3"] {
        let terminal = Terminal::new();
        assert_says(&terminal.import(format!("Name,F\n{rows}")), &["`Orc+` clashes with `Orc`"]);
        assert_says(&terminal.import("Name,F\nOrc!,4\nElf,5"), &["`Orc!` clashes with `Orc`"]);
        assert_says(&terminal.refused(&["saved", "add", "duel", "Orc+", "F5"]), &["clashes"]);
        assert_eq!(terminal.export(), "game,name,line\nduel,Elf,F5\nduel,Orc,F3\n");
        assert_says(&terminal.ok(&["saved", "add", "duel", "ORC", "F2"]), &["Replaced"]);
    }
}

#[test]
fn part_of_several_built_in_names_is_asked_about_unless_it_is_a_nickname() {
    let terminal = Terminal::new();
    assert_says(&terminal.refused(&["survival", "agents"]), &["Krav Maga", "Skahen"]);
    assert_says(&terminal.ok(&["survival", "knights"]), &["Knights of Weston"]);
}

#[test]
fn odds_asks_which_game_is_meant_when_a_name_is_in_two() {
    let terminal = Terminal::new();
    terminal.import("game,name,line\nactivate,Guard,7+\nsurvival,Guard,D4\n");
    assert_says(
        &terminal.refused(&["odds", "Guard"]),
        &["`/activate rolls:Guard` or `/survival figure:Guard`"],
    );
}
