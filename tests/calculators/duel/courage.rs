use crate::support::{ask, assert_figures, assert_reads_back, assert_refused, assert_says};

#[test]
fn the_form_of_courage_decides_the_test() {
    for (model, rolls_in_36) in [
        ("C7+", 21.0),
        ("7+", 21.0),
        ("C3", 21.0),
        ("C3 Will1", 26.0),
        ("C5+ harbinger M2", 33.0),
        ("C8+ +1 war horn -1", 21.0),
        ("C10+ -3", 0.0),
        ("C9+ fearless", 36.0),
        ("6\" 4 4+ 3 5 1 1 8+ 7+", 15.0),
        ("{Orc = F3 C8+} edition:2018", 15.0),
        ("{Orc = F3 C8}", 15.0),
        ("{Orc = F3 C2} edition:2018", 15.0),
    ] {
        let question = format!("/courage model:{model}");
        assert_figures(
            &question,
            &[("passes", rolls_in_36 / 36.0), ("all_pass", rolls_in_36 / 36.0)],
        );
        assert_reads_back(&ask(&question));
    }
}

#[test]
fn each_model_tests_apart() {
    let (one, other) = (21.0_f64 / 36.0, 26.0 / 36.0);
    assert_figures(
        "/courage model:6x C7+ + C6+",
        &[("passes", 6.0 * one + other), ("all_pass", one.powi(6) * other)],
    );
    assert_figures("/courage model:C7+ Will? target:90", &[("solved", 3.0)]);
}

#[test]
fn a_courage_that_could_be_misread_is_pointed_out() {
    assert_says(
        "/courage model:{Orc = F3 C8}",
        &["By the 2024 rules: Orc passes 41.7%", "By the 2018"],
    );
    assert_says(
        "/courage model:C7",
        &["By the 2018 rules: It passes 97.2%", "2024 rules, where", "58.3%"],
    );
    assert_figures("/courage model:C7 edition:2024", &[("passes", 21.0 / 36.0)]);
    assert_figures("/courage model:C7 edition:2018", &[("passes", 35.0 / 36.0)]);
    assert_says("/courage model:C7+ edition:2018", &["`C7+` is a Courage of 2024"]);
    assert_refused("/courage model:Will2", &["no Courage"]);
}
