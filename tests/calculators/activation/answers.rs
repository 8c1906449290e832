use crate::support::{ask, assert_figures, assert_refused, assert_says};

#[test]
fn a_chain_averages_p_over_one_minus_p() {
    assert_figures("/activate rolls:2+ dice:d6", &[("mean", 5.0), ("chances.1", 5.0 / 36.0)]);
    assert_figures("/activate rolls:5+ dice:d10", &[("mean", 1.5), ("chances.2", 0.144)]);
    assert_figures("/activate rolls:8-", &[("mean", 2.6)]);
    assert_figures(
        "/activate rolls:6+ 7+ 8+ need:4",
        &[("mean", 33.0 / 7.0), ("at_least_need", 0.548869685425)],
    );
    assert_eq!(ask("/activate rolls:6+ 7+ 8+").headline(), "Units activated: 4.7 on average");
}

#[test]
fn a_failed_rally_or_wild_charge_ends_no_turn() {
    let (six, seven) = (26.0 / 36.0, 21.0 / 36.0);
    for rolls in ["6+, rally 7+, 6+", "6+, 6+, 7+ wild charge"] {
        let command = format!("/activate rolls:{rolls} rules:rampant");
        assert_figures(&command, &[("mean", seven + six + six * six), ("each.0.acts", seven)]);
    }
}

#[test]
fn need_can_be_the_moves_of_one_order() {
    for command in
        ["/activate rolls:SR9 need:2 moves", "/odds question:Staff Rating 9 need 2 moves"]
    {
        assert_figures(command, &[("at_least_need", 21.0 / 36.0)]);
        assert_says(command, &["One order gives at least 2 moves 58.3%", "need:2 moves"]);
    }
    assert_figures("/activate rolls:SR? need:3 moves target:50", &[("solved", 10.0)]);
    assert_refused("/activate rolls:7+ need:2 moves", &["count no moves"]);
    assert_refused("/activate rolls:SR8, SR9 need:2 moves", &["one order"]);
    assert_refused("/activate rolls:SR8 need:4 moves", &["1 to 3"]);
}

#[test]
fn a_rating_can_be_spelled_out() {
    for (long, short) in [
        ("Command 8", "Cmd8"),
        ("Staff Rating 8", "SR8"),
        ("Leadership 8", "Ld8"),
        ("Quality 3+", "Q3"),
    ] {
        let [long, short] = [long, short].map(|rolls| ask(&format!("/odds question:{rolls}")));
        assert_eq!(long.canonical(), short.canonical());
    }
}

#[test]
fn a_limit_on_units_is_honoured() {
    assert_figures("/activate rolls:5+ units:6", &[("mean", 3.325510116598)]);
    assert_figures(
        "/activate rolls:7+ units 3 reroll, 8+ units 5 units:6",
        &[("mean", 2.580865332928)],
    );
    assert_says(
        "/activate rolls:5+ units 6",
        &["55.4% of the force acts (3.3 of 6)", "nothing acts 16.7%"],
    );
    assert_says("/activate rolls:2+ units:4", &["100% of the force", "nothing acts 0%"]);
}

#[test]
fn each_ruleset_has_its_known_figure() {
    for (rules, rolls, key, expected) in [
        ("black-powder", "8 units 4, 8 units 4, 7 units 3", "moves", 9.401913294467),
        ("hail-caesar", "8 units 3 reroll", "moves", 4.756472908093),
        ("warmaster", "9 units 2 orders 3 general, 8 units 2", "mean", 2.566698767993),
        ("warmaster", "Cmd10 +2 units 1", "mean", 35.0 / 36.0),
        ("warmaster", "9 then 8 then 6", "chances.3", 0.250771604938),
        ("song-of-blades", "Q2 +1 dice 3", "mean", 2.5),
        ("pike-and-shotte", "8 brigade 4", "mean", 4.0 * 26.0 / 36.0),
        ("rampant", "6x6+ reroll", "mean", 3.847087025731),
        ("oathmark", "3x5, 4 dice 3", "mean", 3.493),
        ("song-of-blades", "2x3 dice 3, 4 dice 1", "mean", 3.755829903978),
    ] {
        assert_figures(&format!("/activate rolls:{rolls} rules:{rules}"), &[(key, expected)]);
    }
}

#[test]
fn one_commander_with_no_units_asks_about_one_order() {
    let headline = |options: &str| ask(&format!("/activate rolls:{options}")).headline().to_owned();
    assert_eq!(headline("SR8"), "One order moves 72.2% · twice or more 41.7% · three times 27.8%");
    assert!(headline("Ld8 reroll").starts_with("One order moves 92.3%"));
    for other in ["SR8 units 4", "SR8 units:4", "2x SR8", "SR8 need:2", "Cmd8"] {
        assert!(!headline(other).starts_with("One order"), "{other}");
    }
    assert_figures(
        "/activate rolls:SR8, SR9 units 2",
        &[("each.0.moves.1", 15.0 / 36.0), ("each.1.moves.2", 15.0 / 36.0)],
    );
}

#[test]
fn the_best_order_is_named_with_its_gain() {
    assert_says(
        "/activate rolls:7+ 5+ rules:rampant",
        &["`5+, 7+` averages 1.32, a gain of 0.25", "48.6%"],
    );
    assert_says("/activate rolls:5+ 7+ rules:rampant", &["already the best"]);
    assert!(ask("/activate rolls:7+ 5+").json()["best_order"].is_null());
}

#[test]
fn a_recalled_rule_is_named_when_it_moves_the_number() {
    let is_named =
        |options: &str| ask(&format!("/activate {options}")).to_string().contains("recollection");
    assert!(is_named("rolls:Q3 hero") && is_named("rolls:Q3 leader") && !is_named("rolls:2x Q3"));
    assert!(is_named("rolls:7+ army reroll") && is_named("rolls:8 rules:pike-and-shotte"));
    assert!(is_named("rolls:5 rules:oathmark") && is_named("rolls:8 rules:hail-caesar"));
    assert!(!is_named("rolls:8 rules:black-powder"));
}

#[test]
fn what_changes_nothing_is_shown_as_unused() {
    assert_says("/activate rolls:8 general, 8 rules:hail-caesar", &["Unused: `general`"]);
    assert_says("/activate rolls:8, 8 general rules:warmaster", &["Unused: `general`"]);
    assert_says("/activate rolls:6 reroll, 7 reroll rules:rampant", &["Unused: a second `reroll`"]);
    assert_says("/activate rolls:8 dice:d10 rules:warmaster", &["Unused: the `dice` option"]);
    assert_says("/activate rolls:2+ reroll units 3", &["Unused: `reroll`"]);
    assert!(
        !ask("/activate rolls:9 general, 8 reroll rules:warmaster").to_string().contains("Unused")
    );
}

#[test]
fn decisions() {
    assert_figures("/activate rolls:?x8+ need:4 target:75", &[("solved", 9.0)]);
    assert_figures("/activate rolls:SR? units 2 need:2 rules:black-powder", &[("solved", 8.0)]);
    assert_figures(
        "/activate rolls:7+ got:0",
        &[("got.at_most", 5.0 / 12.0), ("got.at_least", 1.0)],
    );
    assert_figures("/activate rolls:3+? units 2 need:2 rules:warmaster", &[("solved", 5.0)]);
    assert_figures("/activate rolls:1, ? reroll need:1 rules:warmaster", &[("solved", 6.0)]);
    assert_says("/activate rolls:(2x8+ or 6+)", &["Best is 6+: 2.60 units on average"]);
    assert_says("/activate rolls:7+ units 2 got:3", &["impossible"]);
    assert_refused("/activate rolls:?x8+", &["`need`"]);
}

#[test]
fn the_tables_follow_the_dice() {
    let row = |command: &str, target: &str| {
        let table = ask(command).to_string();
        let row = table.lines().find(|line| line.trim_start().starts_with(target)).unwrap();
        row.split_whitespace().skip(1).take(4).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(row("/table name:activation dice:d6", "2+"), "83.3% 5.00 16.7% 13.9%");
    assert_eq!(row("/table name:commanders", "8+"), "0.71 1.43 2.14 2.86");
    assert_says("/table name:commanders dice:10d100", &["1.0 × 10^20", "4.0 × 10^20"]);
}
