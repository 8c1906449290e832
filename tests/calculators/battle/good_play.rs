//! The play that a side gets when no order of loss is typed.

use fastrand::Rng;

use super::scenario::{GOOD, Scenario};
use super::witnesses::{answer, key_in_title};
use super::{plain_stages, random};
use crate::support::{ask, assert_figures, assert_reads_back, assert_says, figure};

const TANK_AND_BOMBERS: &str = "/battle attacker:2 inf, 1 tank, 2 bmb defender:4 inf";
const CHEAPEST: &str = "attacker_losses:cheapest defender_losses:cheapest";

fn with(scenario: &Scenario, losses: [&'static str; 2]) -> Scenario {
    Scenario { losses: losses.map(|it| vec![it]), ..scenario.clone() }
}

#[test]
fn the_default_is_within_two_points_of_the_exact_game() {
    let (mut random, mut total, mut moved) = (Rng::with_seed(31), 0.0, 0);
    for index in 0..600 {
        let mut scenario = random::small_battle(&mut random, index % 2 == 0, 7);
        if index % 3 == 0 {
            random::add_the_rest_of_a_turn(&mut random, &mut scenario, 1);
        }
        scenario.aim = if index % 4 == 0 { "win" } else { "take" };
        scenario.counter.clear();
        let good = answer(&with(&scenario, [GOOD; 2]));
        let exact = answer(&with(&scenario, ["best"; 2]));
        assert_eq!(exact.json()["aim"]["is_proved"], true);
        let gap = (figure(&good, "aim.value") - figure(&exact, "aim.value")).abs();
        assert!(gap < 0.02, "{} is off by {gap}", good.canonical().unwrap());
        assert_reads_back(&good);
        total += gap;
        moved += usize::from(
            (figure(&good, "losing_cheapest_first") - figure(&good, "aim.value")).abs() > 0.02,
        );
    }
    assert!(total / 600.0 < 0.0025 && moved > 50, "{total} and {moved}");
}

#[test]
fn a_side_plays_well_against_a_typed_order_by_the_plain_minimax() {
    let mut random = Rng::with_seed(32);
    for index in 0..120 {
        let mut scenario = random::small_battle(&mut random, index % 2 == 0, 5);
        let side = index / 2 % 2;
        scenario.losses[side] = vec!["best"];
        let exact = plain_stages::value(&scenario);
        scenario.losses[side] = vec![GOOD];
        let gap = (figure(&answer(&scenario), "aim.value") - exact).abs();
        assert!(
            gap < if scenario.aim == "profit" { 0.5 } else { 0.02 },
            "{}: {gap}",
            scenario.request()
        );
    }
}

#[test]
fn best_is_never_worse_for_its_side_than_the_default() {
    let mut random = Rng::with_seed(33);
    for index in 0..60 {
        let battle = random::battle(&mut random, index % 2 == 0, 3);
        let scenario = Scenario { keep_land: 0, rounds: None, retreat_at: 0, ..battle };
        let good = answer(&with(&scenario, [GOOD; 2]));
        let [attacker, usual, defender] = [
            &answer(&with(&scenario, ["best", GOOD])),
            &good,
            &answer(&with(&scenario, [GOOD, "best"])),
        ]
        .map(|it| figure(it, key_in_title(&good)));
        assert!(attacker > usual - 1e-9 && defender < usual + 1e-9, "{}", scenario.request());
    }
}

#[test]
fn the_answer_says_how_to_play_and_what_the_cheapest_first_would_give() {
    let answer = ask(TANK_AND_BOMBERS);
    assert_eq!(answer.json()["play"]["attacker"], "keep the tank to the end");
    assert_eq!(answer.headline().matches('%').count(), 1);
    assert_says(
        TANK_AND_BOMBERS,
        &["Attacker: keep the tank to the end", "Cheapest first: 64.8%, saving"],
    );
    assert_figures(TANK_AND_BOMBERS, &[("losing_cheapest_first", 0.648311812789)]);
    assert_says(
        "/battle attacker:2 cv, 3 ftr defender:1 cv, 1 dd, 1 cru",
        &["lose carriers first", "The attacker sinks a carrier under its planes"],
    );
}

#[test]
fn a_typed_order_or_keep_land_0_keeps_no_land_unit() {
    for options in [CHEAPEST, "attacker_losses:inf", "attacker_losses:weakest", "keep_land:0"] {
        let question = format!("{TANK_AND_BOMBERS} {options}");
        assert_figures(&question, &[("captures", 0.648311812789)]);
        assert_says(&question, &["Keeping 1 tank to the end would give"]);
    }
}

#[test]
fn searches_alternatives_and_counter_attacks_are_played_well_too() {
    assert_figures("/battle attacker:? inf, 3 bmb defender:3 inf target:90", &[("solved", 1.0)]);
    assert_figures("/battle attacker:? inf, 9 bmb defender:1 inf", &[("solved", 1.0)]);
    let alternatives = ask("/battle attacker:2 inf, 2 bmb (1 tank or 1 art) defender:4 inf");
    assert_eq!(alternatives.json()["chances"][0], ask(TANK_AND_BOMBERS).json()["captures"]);

    let counter = "/battle attacker:4 inf defender:1 inf counter:1 inf, 4 ftr";
    assert!((figure(&ask(counter), "holds") - 0.088179022812).abs() < 0.002);
    assert!(figure(&ask(&format!("{counter} defender_losses:cheapest")), "holds") > 0.5);
}

#[test]
fn a_side_that_seeks_profit_spares_the_carrier_of_its_stranded_planes() {
    let battle = "/battle attacker:1 cv, 2 ftr, 2 dd, stranded defender:2 cru aim:profit";
    assert_says(battle, &["leaving the carriers undamaged"]);
    assert!(
        figure(&ask(battle), "aim.value") > figure(&ask(battle), "losing_cheapest_first") + 2.0
    );
}

#[test]
fn neither_of_two_large_fleets_gains_by_typing_an_order() {
    for (armies, attacking, defending) in [
        (
            "attacker:25 sub, 6 cv, 12 ftr, 4 bmb defender:16 sub, 7 cv, 14 ftr, 3 bb",
            "sub, cv",
            "sub, cv, bb",
        ),
        (
            "attacker:7 sub, 6 dd, 3 cv, 9 ftr defender:15 sub, 4 cru, 3 cv, 4 ftr",
            "dd, sub, cv",
            "cv, sub, cru",
        ),
    ] {
        let clears = |typed: String| figure(&ask(&format!("/battle {armies} {typed}")), "clears");
        let good = clears(String::new());
        assert!(clears(format!("attacker_losses:{attacking}")) < good + 0.02, "{armies}");
        assert!(clears(format!("defender_losses:{defending}")) > good - 0.02, "{armies}");
    }
}
