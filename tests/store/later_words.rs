//! Names that were saved before their spelling became a keyword.

use crate::support::{Terminal, assert_says};

/// As the first release exported it.
const ROSTER: &str = "game,name,line
activate,Plus,\"7+, 8+\"
battle,Factory,2 art
battle,German Army,4 inf
battle,Germany,\"3 inf, 1 tank\"
battle,Marine,1 inf
duel,Bowman,F3 S3 D4
duel,Monster,F7 S7 D7
duel,Needs,F2
duel,Orc with Spear,F3 spear
survival,Higher,D5 L2
";

#[test]
fn a_whole_saved_name_beats_a_later_word_and_the_answer_says_so() {
    let terminal = Terminal::new();
    assert_says(&terminal.import(ROSTER), &["10 new"]);
    assert_eq!(terminal.export(), ROSTER);
    for (typed, plain, name) in [
        (
            &["battle", "Germany 2 Marines", "Factory"][..],
            &["battle", "5 inf 1 tank", "2 art"][..],
            "Factory",
        ),
        (
            &["battle", "German + 1 tank", "2 inf"],
            &["battle", "4 inf 1 tank", "2 inf"],
            "German Army",
        ),
        (&["duel", "Monster", "Needs"], &["duel", "Monster: F7 S7 D7", "Needs: F2"], "Monster"),
        (&["survival", "Higher"], &["survival", "D5 L2"], "Higher"),
        (&["activate", "6+ Plus"], &["activate", "6+ 7+ 8+"], "Plus"),
        (&["odds", "Germany vs 2 inf"], &["battle", "3 inf 1 tank", "2 inf"], "Germany"),
    ] {
        assert_eq!(terminal.json(typed), terminal.json(plain), "{typed:?}");
        assert_says(&terminal.ok(typed), &["Saved: ", &format!("{name} is the asker's")]);
    }
    assert_says(
        &terminal.ok(&["saved", "add", "battle", "Factory", "1 art"]),
        &["Replaced Factory"],
    );
    assert_says(
        &terminal.refused(&["battle", "Germany: 5 inf", "1 inf"]),
        &["a heading or the saved line"],
    );
}

#[test]
fn a_keyword_beats_part_of_a_saved_name() {
    let terminal = Terminal::new();
    terminal.import(ROSTER);
    for (typed, plain) in [
        (&["duel", "F4 with banner, bow", "F3"][..], &["duel", "F4 banner", "F3"][..]),
        (&["battle", "2 german inf", "1 inf"], &["battle", "2 inf", "1 inf"]),
        (
            &["odds", "Germany attacks with 2 infantry\nFrench defend with 1 infantry"],
            &["battle", "2 inf", "1 inf"],
        ),
    ] {
        assert_eq!(terminal.json(typed), terminal.json(plain), "{typed:?}");
    }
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
