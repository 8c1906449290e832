use crate::support::{ask, assert_refused, assert_says, figure};

#[track_caller]
fn assert_digits(command: &str, key: &str, expected: f64) {
    let found = figure(&ask(command), key);
    assert!((found / expected - 1.0).abs() < 1e-9, "{command}: {key} is {found}, not {expected}");
}

#[test]
fn a_failure_of_one_in_ten_to_the_twentieth_is_kept() {
    let command = "/activate rolls:11+ dice:10d100 need:50000 got:9";
    assert_digits(command, "mean", 1e20);
    assert_digits(command, "chances.9999", 1e-20);
    assert_digits(command, "got.at_most", 1e-19);
    assert_eq!(ask(command).json()["chances"].as_array().unwrap().len(), 10_000);
    assert_digits("/activate rolls:50x999- reroll dice:10d100", "mean", 1e22);
}

#[test]
fn a_tail_past_the_listed_chances_still_counts() {
    let pass: f64 = 0.9999;
    let command = "/activate rolls:3+ dice:2d100 need:30000 got:20000";
    assert_digits(command, "mean", 9999.0);
    assert_digits(command, "at_least_need", pass.powi(30_000));
    assert_digits(command, "got.at_least", pass.powi(20_000));
    assert_digits("/activate rolls:4+ dice:d6 need:500", "at_least_need", 0.5_f64.powi(500));
}

#[test]
fn chances_are_listed_until_under_a_trillionth_is_left() {
    // 2⁻⁴⁰ is the first power of two under 10⁻¹².
    assert_eq!(ask("/activate rolls:4+ dice:d6").json()["chances"].as_array().unwrap().len(), 40);
}

#[test]
fn underflow_makes_nothing_certain() {
    assert_says(
        "/activate rolls:50x11+ dice:10d100 need:1",
        &["acts >99.9%", "nothing acts <0.1%"],
    );
    assert_says("/activate rolls:1000+ units 200 dice:10d100 need:200", &["200 units act <0.1%"]);
    assert_says("/activate rolls:11+ units 200 dice:10d100", &[">99.9% of the force"]);
    assert_says("/activate rolls:13+ need:1", &["acts 0%", "13+ can never pass on 2d6"]);
}

#[test]
fn the_longest_answers_fit_a_message() {
    let units: Vec<_> =
        (0..50).map(|unit| format!("Q{} dice {}", 2 + unit % 5, 1 + unit % 3)).collect();
    let answer = ask(&format!("/activate rolls:{} rules:song-of-blades need:9", units.join(" ")));
    let length = answer.to_string().len() - answer.canonical().unwrap().to_string().len();
    assert!(length < 2800, "{length}");
}

#[test]
fn each_limit_is_refused_by_name() {
    for (options, phrase) in [
        ("rolls:51x7+", "0 to 50"),
        ("rolls:30x7+ 30x8+ zebra", "60 groups in all, and the limit is 50"),
        ("rolls:99999999999x7+", "0 to 50"),
        ("rolls:7+ units 201", "1 to 200"),
        ("rolls:3x7+ units 100", "300 units in all"),
        ("rolls:7+ units:201", "1 to 200"),
        ("rolls:7+ dice:11d6", "1 to 10"),
        ("rolls:7+ dice:d101", "1 to 100"),
        ("rolls:9 orders 4 rules:warmaster", "1 to 3"),
        ("rolls:3 dice 4 rules:song-of-blades", "1 to 3"),
        ("rolls:0x7+", "nobody"),
    ] {
        assert_refused(&format!("/activate {options}"), &[phrase]);
    }
}
