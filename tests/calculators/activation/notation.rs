use crate::support::{ask, assert_refused};

#[track_caller]
fn assert_read_as(rules: &str, cases: &[(&str, &str)]) {
    for (typed, canonical) in cases {
        let answer = ask(&format!("/activate rolls:{typed} rules:{rules}"));
        assert_eq!(answer.canonical().unwrap().get("rolls"), Some(*canonical), "{typed}");
    }
}

#[test]
fn groups_are_told_apart_however_they_are_joined() {
    assert_read_as(
        "chain",
        &[
            ("6+7+8+", "6+, 7+, 8+"),
            ("8−8–", "8-, 8-"),
            ("6 + and 7+ / 8+ + 9+; 10 or more.", "6+, 7+, 8+, 9+, 10+"),
            ("7+ +8+", "7+, 8+"),
            ("6+3x8+", "6+, 3x8+"),
            ("３ × 8+ 7+ x2 6+x3 2x 5+", "3x8+, 2x7+, 3x6+, 2x5+"),
        ],
    );
    assert_read_as(
        "black-powder",
        &[
            ("8 8 7", "SR8, SR8, SR7"),
            ("8- 7-", "SR8, SR7"),
            ("SR8+SR7 + 9+2x6", "SR8, SR7, SR9, 2x SR6"),
            ("8 x3 3x8 SR8x2", "3x SR8, 3x SR8, 2x SR8"),
            ("staff rating: 8, 7SR, Ld 9", "SR8, SR7, SR9"),
        ],
    );
}

#[test]
fn a_sign_that_touches_a_number_is_a_modifier() {
    assert_read_as("chain", &[("7+ -1", "7+ -1"), ("7+-1 8- +2", "7+ -1, 8- +2")]);
    assert_read_as(
        "warmaster",
        &[("8 -1 8-1 8+1", "Cmd8 -1, Cmd8 -1, Cmd8 +1"), ("8 -1 -1", "Cmd8 -2")],
    );
}

#[test]
fn details_go_with_their_own_group() {
    assert_read_as(
        "chain",
        &[
            ("7+ 3 units 8+ 2 units", "7+ units 3, 8+ units 2"),
            ("7+, Units: 3, re-roll", "7+ units 3 reroll"),
        ],
    );
    assert_read_as(
        "warmaster",
        &[
            ("8 7 units 3", "Cmd8, Cmd7 units 3"),
            ("8 units 4 7 units 3", "Cmd8 units 4, Cmd7 units 3"),
            ("8 4 units 7 3 units", "Cmd8 units 4, Cmd7 units 3"),
            ("9 2 units 3 orders", "Cmd9 units 2 orders 3"),
            ("8 (general, 2 units) 7 with 3 units", "Cmd8 units 2 general, Cmd7 units 3"),
            ("8, 1 reroll", "Cmd8 reroll"),
            ("8 reroll 2 units", "Cmd8 units 2 reroll"),
            ("9 general 8", "Cmd9 general, Cmd8"),
            ("8, General: 9", "Cmd8, Cmd9 general"),
            ("8, general, 9", "Cmd8 general, Cmd9"),
        ],
    );
}

#[test]
fn players_words_go_with_the_right_roll() {
    assert_read_as(
        "warmaster",
        &[
            ("cinc 9 hero 8 wizard 7", "Cmd9 general, Cmd8 hero, wizard Cmd7"),
            ("9 general 8 hero 7 wizard", "Cmd9 general, Cmd8 hero, wizard Cmd7"),
            ("hero 8 general 9", "Cmd8 hero, Cmd9 general"),
            ("2 heroes at 8, 1 wizard 7", "2x Cmd8 hero, wizard Cmd7"),
            ("9 then 8 -1, then 6 reroll", "Cmd9 then Cmd8 -1 then Cmd6 reroll"),
            ("army reroll, 8 4 battalions", "Cmd8 units 4 army reroll"),
            ("8 brigade of 4 units, 7", "Cmd8 brigade 4, Cmd7"),
        ],
    );
    assert_read_as("rampant", &[("move 5+ attack 7+ then 6+", "move 5+, attack 7+, 6+")]);
}

#[test]
fn a_rating_chooses_its_ruleset_unless_one_is_given() {
    for (options, rules) in [
        ("SR8", "black-powder"),
        ("9 general, Ld8", "hail-caesar"),
        ("{ours = Cmd8}", "warmaster"),
        ("Q3", "song-of-blades"),
        ("SR8 rules:warmaster", "warmaster"),
        ("SR8 pike and shotte", "pike-and-shotte"),
    ] {
        let answer = ask(&format!("/activate rolls:{options}"));
        assert_eq!(answer.canonical().unwrap().get("rules"), Some(rules), "{options}");
    }
}

#[test]
fn a_name_works_where_its_text_would() {
    assert_read_as(
        "chain",
        &[
            ("{left = 7+ units 3} + 8+", "7+ units 3, 8+"),
            ("2x {left = 2x7+ units 3} units 4", "4x7+ units 4"),
            ("{wing = 6+, 7+} x2", "6+, 7+, 6+, 7+"),
        ],
    );
    assert_refused("/activate rolls:{old = Q3} rules:chain", &["`Q3` (in `{old = Q3}`)"]);
}

#[test]
fn what_is_ambiguous_is_refused_with_both_readings() {
    assert_refused("/activate rolls:7", &["`7+`", "`7-`"]);
    assert_refused("/activate rolls:8 -1", &["`8+`", "`8-`"]);
    assert_refused(
        "/activate rolls:8 - 1 rules:black-powder",
        &["a modifier or another commander"],
    );
    assert_refused("/activate rolls:8+7 rules:black-powder", &["a modifier or another commander"]);
}

#[test]
fn a_word_from_another_ruleset_names_it() {
    for (options, owner) in [
        ("rolls:SR8 rules:chain", "`black-powder`"),
        ("rolls:7+ general", "`warmaster`"),
        ("rolls:8 orders 2 rules:black-powder", "`warmaster`"),
        ("rolls:Q3 rules:warmaster", "`song-of-blades`"),
        ("rolls:7+ dice 3", "`oathmark`"),
        ("rolls:5 reroll rules:oathmark", "`rampant`"),
        ("rolls:6+ units 3 rules:rampant", "`3x`"),
        ("rolls:8+ rules:black-powder", "or less"),
    ] {
        assert_refused(&format!("/activate {options}"), &[owner]);
    }
}

#[test]
fn a_chain_must_be_able_to_stop() {
    assert_refused("/activate rolls:7+ 2+", &["`2+` cannot fail on 2d6", "`units`"]);
    ask("/activate rolls:2+ then 2+");
    ask("/activate rolls:12 rules:warmaster");
    ask("/activate rolls:12 rules:black-powder");
}

#[test]
fn the_leftmost_fault_is_named_with_a_fix() {
    for (options, phrase) in [
        ("rolls:2+ untis 4", "Did you mean `units`?"),
        ("rolls:7+ rerol dice:2d rules:wormaster", "Did you mean `reroll`?"),
        ("rolls:7+ dice:2d6+1 rules:wormaster", "`2d6+1` is not a roll of dice"),
        ("rolls:8 rules:wormaster", "Did you mean `warmaster`?"),
        ("rolls:7+ 2d6 dice:d10", "given already"),
        ("rolls:6 2 rerolls rules:rampant", "`2 rerolls` is not covered"),
        ("rolls:(7+ 8+) x2", "`(` is not a roll"),
        ("rolls:8 units 4 + 1 rules:warmaster", "a modifier or another character"),
        ("rolls:7+ units", "`units` needs a number"),
        ("rolls:7+ units 3 units 4", "`units 4` repeats"),
        ("rolls:units 3", "no roll before it"),
        ("rolls:SR8 2 brigades", "`units 8 brigade 4`"),
        ("rolls:SR8 then 7 units 3", "a second way"),
        ("rolls:SR8 then 2x7", "write a comma"),
        ("rolls:7+ 3x", "`3x` has no roll"),
    ] {
        assert_refused(&format!("/activate {options}"), &[phrase]);
    }
}
