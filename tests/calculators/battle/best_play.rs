//! Best casualties and the best retreat, against the plain minimax and against fixed play.

use std::collections::BTreeSet;

use fastrand::Rng;
use oddjutant::Answer;

use super::scenario::{Scenario, cheapest, stack};
use super::witnesses::answer;
use super::{plain_stages, random};
use crate::support::{ask, assert_figures, assert_reads_back, assert_refused, assert_says, figure};

const FLEETS: &str = "/battle attacker:1 dd 1 cru 1 cv 2 ftr 1 tac 1 bmb defender:1 bb 1 cru 3 ftr";
const RAID: &str = "/battle attacker:4 inf 1 art 2 ftr 1 bmb defender:6 inf 1 ftr 1 aa";

fn value(scenario: &Scenario) -> f64 {
    figure(&answer(scenario), "aim.value")
}

/// With each of its choices made well or not, as the bits of `which` say.
fn played(mut scenario: Scenario, which: usize) -> Scenario {
    for side in (0..2).filter(|side| which >> side & 1 == 1) {
        scenario.losses[side] = vec!["best"];
    }
    if which & 4 > 0 {
        (scenario.retreat, scenario.aim) = ("best", "profit");
    }
    scenario
}

#[track_caller]
fn assert_agrees_with_the_minimax(scenario: &Scenario) -> Answer {
    let (answer, request) = (answer(scenario), scenario.request());
    // The minimax works backwards, and these figures come from playing the choices out.
    let from_outcomes = match scenario.aim {
        "win" => figure(&answer, "attacker_wins"),
        "take" => figure(&answer, if scenario.is_at_sea { "clears" } else { "captures" }),
        _ => {
            let captures = answer.json()["captures"].as_f64().unwrap_or(0.0);
            figure(&answer, "ipc_swing") + captures * f64::from(scenario.territory.unwrap_or(0))
        }
    };
    let plain = plain_stages::value(scenario);
    for found in [from_outcomes, figure(&answer, "aim.value")] {
        assert!((found - plain).abs() < 1e-8, "{request}: {found}, not {plain}");
    }
    assert_eq!(answer.json()["aim"]["is_proved"], true, "{request}");
    answer
}

#[test]
fn best_play_on_land_agrees_with_the_plain_minimax() {
    let mut random = Rng::with_seed(11);
    for index in 0..280 {
        let mut scenario = random::small_battle(&mut random, false, 6);
        scenario.retreat = if index % 5 == 0 { "planes" } else { "" };
        assert_reads_back(&assert_agrees_with_the_minimax(&played(scenario, 1 + index % 7)));
    }
}

#[test]
fn best_play_at_sea_agrees_with_the_plain_minimax() {
    let mut random = Rng::with_seed(12);
    for index in 0..280 {
        assert_agrees_with_the_minimax(&played(
            random::small_battle(&mut random, true, 5),
            1 + index % 7,
        ));
    }
}

#[test]
fn best_play_over_a_whole_turn_agrees_with_the_plain_minimax() {
    let mut random = Rng::with_seed(21);
    for index in 0..210 {
        let mut scenario = random::small_battle(&mut random, index % 5 == 0, 5);
        random::add_the_rest_of_a_turn(&mut random, &mut scenario, 1);
        scenario.counter.clear();
        assert_agrees_with_the_minimax(&played(scenario, 1 + index % 7));
    }
}

#[test]
fn the_best_retreat_agrees_where_tails_are_trimmed_and_support_is_lost() {
    for (attacker, losses, defender) in [
        ("16 inf, 6 art, 4 tank, 3 ftr", vec![], "2 aa, 22 inf, 2 ftr"),
        ("12 inf, 10 art, 2 bmb", vec!["art"], "21 inf"),
        ("4 sub, 3 dd, 2 cv, 4 ftr, 1 bb", vec![], "3 sub, 3 dd, 2 cv, 4 ftr, 1 bb, 2 trn"),
    ] {
        let scenario = Scenario {
            edition: "1942",
            is_at_sea: attacker.contains("sub"),
            waves: vec![stack(attacker)],
            defender: stack(defender),
            losses: [losses, vec![]],
            territory: Some(5),
            ..Scenario::default()
        };
        let answer = assert_agrees_with_the_minimax(&played(scenario, 4));
        assert!(figure(&answer, "undecided_by.retreat") > 0.05, "{answer}");
    }
}

#[test]
fn best_play_is_never_worse_than_a_fixed_order_or_retreat() {
    let mut random = Rng::with_seed(13);
    let mut gains = 0;
    for index in 0..150 {
        let mut fixed = random::small_battle(&mut random, index % 3 == 0, 8);
        fixed.losses = [&fixed.waves[..], std::slice::from_ref(&fixed.defender)]
            .map(|stacks| random::order(&mut random, stacks));
        let as_typed = value(&fixed);
        let (attacker, defender) =
            (value(&played(fixed.clone(), 1)), value(&played(fixed.clone(), 2)));
        assert!(attacker > as_typed - 1e-9 && defender < as_typed + 1e-9, "{}", fixed.request());
        gains += usize::from(attacker > defender + 1e-3);

        let by_rule = Scenario {
            aim: "profit",
            retreat: if index % 2 == 0 { "planes" } else { "" },
            ..fixed.clone()
        };
        let best = played(Scenario { rounds: None, retreat_at: 0, ..fixed }, 4);
        assert!(value(&best) > value(&by_rule) - 1e-9, "{}", by_rule.request());
    }
    assert!(gains > 50, "{gains}");
}

#[test]
fn known_figures() {
    assert_figures(&cheapest(&format!("{FLEETS} retreat:best")), &[("aim.value", 11.264367384244)]);
    assert_figures(
        &format!("{FLEETS} attacker_losses:best defender_losses:best aim:win"),
        &[("aim.value", 0.807538341962)],
    );
    assert_figures(&format!("{RAID} attacker_losses:best"), &[("aim.value", 0.409159745455)]);
    assert_figures(
        &cheapest(
            "/battle attacker:3 sub 2 ftr defender:2 sub 2 dd 1 cru 1 trn defender_losses:1 dd last",
        ),
        &[("attacker_wins", 0.505457755973)],
    );
}

#[test]
fn a_game_that_is_too_large_is_played_by_the_best_order_found_and_says_so() {
    let battle = "/battle attacker:12 inf 9 art 12 tank 6 ftr 4 tac 4 bmb defender:44 inf 3 bmb 4 ftr aim:profit";
    let best = ask(&format!("{battle} defender_losses:best attacker_losses:best"));
    assert_eq!(best.json()["aim"]["is_proved"], false);
    assert!(best.to_string().contains("⚠ Not proved best"), "{best}");
    let battle = "/battle attacker:9 sub 6 dd 4 cru 4 cv 6 ftr 2 tac 3 bb defender:12 dd 3 cru 4 cv 8 ftr 2 bb";
    let (usual, best) = (ask(battle), ask(&format!("{battle} attacker_losses:best")));
    assert_eq!(best.json()["aim"]["is_proved"], false);
    assert!(figure(&best, "clears") >= figure(&usual, "clears"));
}

#[test]
fn an_advised_order_can_be_typed_back() {
    let best = ask(&format!("{FLEETS} attacker_losses:best")).to_string();
    assert!(best.contains("Attacker: lose the carrier first"), "{best}");
    let option = best.split('`').find(|part| part.starts_with("attacker_losses:")).unwrap();
    assert!(figure(&ask(&format!("{FLEETS} {option}")), "clears") > 0.806, "{option}");
}

#[test]
fn advice_on_when_to_leave_is_worth_what_it_says() {
    let (mut random, mut seen) = (Rng::with_seed(14), BTreeSet::new());
    for _ in 0..300 {
        let fixed = Scenario {
            aim: "profit",
            rounds: None,
            retreat_at: 0,
            ..random::small_battle(&mut random, false, 8)
        };
        let best = answer(&played(fixed.clone(), 4));
        let text = best.to_string();
        let Some(advice) = text.lines().find_map(|line| line.strip_prefix("Attacker: ")) else {
            continue;
        };
        let (rule, worth) = advice.split_once(". Following that gives ").unwrap_or((advice, ""));
        let followed = match rule.strip_prefix("leave when you are down to ") {
            Some("planes") => Scenario { retreat: "planes", ..fixed },
            Some(units) => {
                Scenario { retreat_at: units.split(' ').next().unwrap().parse().unwrap(), ..fixed }
            }
            None if rule == "leave after one round" => Scenario { rounds: Some(1), ..fixed },
            None if rule == "fight to the end" => fixed,
            None => continue,
        };
        let said = worth
            .strip_suffix(" IPC")
            .map_or(figure(&best, "aim.value"), |worth| worth.parse().unwrap());
        assert!((value(&followed) - said).abs() < 0.16, "{text}");
        seen.insert(rule.to_owned());
    }
    assert!(seen.len() >= 5, "{seen:?}");
}

#[test]
fn the_json_gives_the_titles_chance_with_the_weakest_lost_first() {
    let (plain, weakest) = (ask(FLEETS), ask(&format!("{FLEETS} attacker_losses:weakest")));
    assert_eq!(plain.json()["losing_weakest_first"], weakest.json()["clears"]);
    assert!(plain.json()["aim"].is_null() && weakest.json()["losing_weakest_first"].is_null());
}

#[test]
fn each_number_of_each_unit_has_its_chance() {
    // The fighter must hit in a round in which it is missed, before any round in which it is hit.
    let keeps = (3.0 / 6.0) * (4.0 / 6.0) / (1.0 - (3.0 / 6.0) * (4.0 / 6.0));
    assert_figures("/battle attacker:1 ftr defender:1 inf", &[("attacker.left.ftr.1", keeps)]);
    let answer = ask(&format!("{RAID} retreat:best"));
    for side in ["attacker", "defender"] {
        let left = answer.json()[side]["left"].as_object().unwrap().values();
        let each = left.flat_map(|chances| (0_u8..).zip(chances.as_array().unwrap()));
        let mean: f64 =
            each.map(|(count, chance)| f64::from(count) * chance.as_f64().unwrap()).sum();
        assert!((mean - figure(&answer, &format!("{side}.survivors"))).abs() < 1e-9);
    }
}

#[test]
fn a_search_and_alternatives_follow_the_aim() {
    let planes = "/battle attacker:? inf 4 ftr 2 bmb defender:3 inf target:90";
    assert_figures(&cheapest(planes), &[("solved", 3.0)]);
    assert_figures(&format!("{planes} aim:win"), &[("solved", 0.0)]);

    let strafe = |tanks: &str| {
        ask(&format!(
            "/battle attacker:2 inf {tanks} tank defender:5 inf retreat:best territory:-30"
        ))
    };
    let profits: Vec<_> =
        (0..40).map(|tanks| figure(&strafe(&tanks.to_string()), "aim.value")).collect();
    let best = (0..40).max_by(|one, other| profits[*one].total_cmp(&profits[*other])).unwrap();
    assert!((1..39).contains(&best));
    assert_eq!(strafe("?").json()["solved"], best);
    assert_eq!(strafe(&format!("(30 or {best} or 1)")).json()["best"], 1);
}

#[test]
fn what_cannot_apply_is_refused_or_shown_as_unused() {
    assert_refused(&format!("{RAID} retreat:best aim:take"), &["judged by profit", "`territory`"]);
    assert_refused(&format!("{RAID} attacker_losses:inf, best"), &["`best`", "alone"]);
    assert_refused(&format!("{RAID} attacker_losses:inf 2"), &["`2` has no unit"]);
    assert_says(&format!("{RAID} territory:5"), &["Unused: `territory`"]);
    assert_says(&format!("{FLEETS} retreat:planes"), &["Unused: `retreat`"]);
    assert_says(&format!("{RAID} attacker_losses:best keep_land:1"), &["Unused: `keep_land`"]);
    assert_says(
        &format!("{RAID} attacker_losses:*^infantry;1^armour;1^fighter"),
        &["attacker_losses:inf, 1 tank, 1 ftr", "`1 tank`"],
    );
    assert_says(
        &format!("{RAID} attacker_losses:2 inf-ftr > 1 art last"),
        &["attacker_losses:2 inf, ftr, 1 art last"],
    );
}
