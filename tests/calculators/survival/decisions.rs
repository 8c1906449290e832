//! `?`, alternatives and `got`.

use crate::support::{ask, assert_figures, assert_says, figure, try_ask};

#[test]
fn a_search_agrees_with_a_plain_scan() {
    for (options, wants_death) in [
        ("figure:D9 attack:?x3", true),
        ("figure:Knights attack:2x4 + ?x2 ranged", true),
        ("figure:q9 attack:2x?", true),
        ("figure:q9 attack:3x3 +? skull", true),
        ("figure:D30 attack:?x1", true),
        ("figure:D? L4 attack:6x4", false),
        ("figure:D3 L? wounds 2 attack:6x4", false),
        ("figure:?x D3 attack:6x4", false),
        ("figure:D2 vanish ? attack:3x4", false),
        ("figure:Charos wounds ? attack:4x4", false),
    ] {
        for target in [20.0, 50.0, 90.0] {
            let reaches = |number: &u64| {
                let command = format!("/survival {}", options.replace('?', &number.to_string()));
                try_ask(&command.parse().unwrap()).is_ok_and(|answer| {
                    let dies = figure(&answer, "dies");
                    100.0 * if wants_death { dies } else { 1.0 - dies } >= target
                })
            };
            let answer = ask(&format!("/survival {options} target:{target}"));
            assert_eq!(answer.json()["solved"].as_u64(), (0..=100).find(reaches), "{answer}");
        }
    }
}

#[test]
fn each_side_has_its_own_best() {
    assert_says("/survival figure:D3 (+1 defense or +1 life)", &["Best is +1 life"]);
    assert_says("/survival figure:(Krug or Charos) attack:2", &["Best is Charos"]);
    assert_says("/survival figure:Charos attack:(2 or 3)", &["Best is 3"]);
}

#[test]
fn got_is_the_attack_on_which_the_unit_died() {
    let lives: f64 = 1.0 - 0.110552253213;
    assert_figures(
        "/survival figure:D9 got:3",
        &[("got.at_most", 1.0 - lives.powi(3)), ("got.at_least", lives.powi(2))],
    );
    assert_says("/survival figure:D9 got:40", &["very lucky for the defender"]);
    assert_says("/survival figure:Deathreavers got:3", &["impossible"]);
}
