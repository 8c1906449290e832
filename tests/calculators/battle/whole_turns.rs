//! Landings, counter-attacks and technologies, as a player types them and reads them.

use super::scenario::cheapest;
use crate::support::{ask, assert_figures, assert_refused, assert_says, figure};

const LANDING: &str = "/battle attacker:1 bb 1 cru 2 trn then 3 inf 1 tank 2 ftr";

#[test]
fn known_figures() {
    for (battle, key, expected) in [
        (
            "4 inf 6 ftr defender:8 inf 1 aa edition:anniversary low_luck:true",
            "captures",
            0.048353909465,
        ),
        ("1 tank 1 cru defender:1 inf low_luck:true", "attacker_wins", 7.0 / 12.0),
        ("3 inf 2 heavy bmb defender:5 inf", "attacker_wins", 0.845793040498),
        (
            "2 inf 2 bmb, heavy bombers defender:5 inf 1 aa edition:revised",
            "attacker_wins",
            0.616723622834,
        ),
        ("3 inf 3 ftr 1 tac, jets defender:6 inf 1 aa, radar", "attacker_wins", 0.592270942588),
        ("4 super sub defender:2 dd 1 cru", "attacker_wins", 0.911249526763),
        ("6 inf 2 art, advanced artillery defender:7 inf", "captures", 0.65563258456),
        (
            "2 marine landed, 1 inf landed, 1 art landed, 1 cru defender:3 inf edition:balanced",
            "captures",
            0.854840571635,
        ),
        (
            "2 inf landed, 2 tank landed, 2 ftr, 1 bb defender:4 inf edition:1942 rounds:1",
            "captures",
            0.853954426788,
        ),
        ("2 inf landed, 4 inf, 1 ftr, 4 cru defender:6 inf", "captures", 0.595095113215),
        (
            "1 bb 1 cru 2 trn then 3 inf 1 tank 2 ftr defender:1 dd 2 ftr then 3 inf",
            "attacker.ipc_lost",
            55.366331989638,
        ),
        (
            "1 bb 1 cru 2 trn then 3 inf 1 tank 2 ftr defender:1 dd 2 ftr then 3 inf",
            "sea.clears",
            0.394877525562,
        ),
        ("4 sub defender:2 cv 4 ftr stranded", "defender.ipc_lost", 65.069469007441),
        ("3 inf 2 tank 2 ftr defender:2 inf 1 aa counter:3 inf 1 art", "holds", 0.753267655767),
        (
            "4 inf 2 art then 3 tank 2 ftr defender:7 inf then 2 ftr",
            "defender.ipc_lost",
            25.591873583356,
        ),
    ] {
        assert_figures(&cheapest(&format!("/battle attacker:{battle}")), &[(key, expected)]);
    }
}

#[test]
fn each_way_to_type_it_reads_the_same() {
    for (typed, plain) in [
        (
            "4 amphibious inf, 1 tank by sea, 2 art (landed)",
            "4 inf landed, 2 art landed, 1 tank landed",
        ),
        ("landed 4 inf 2 art", "4 inf landed, 2 art"),
        ("inf x4 amphib 2 art", "4 inf landed, 2 art"),
        ("3 jet fighters 2 heavy strategic bombers", "3 ftr, 2 bmb, jets, heavy bombers"),
        ("jets 3 ftr 2 bmb heavy bombers", "3 ftr, 2 bmb, jets, heavy bombers"),
        (
            "2 improved mech inf, 1 tank, 1 adv art",
            "2 mech, 1 art, 1 tank, advanced artillery, improved mech",
        ),
        ("1 bb 2 trn then 3 inf 1 ftr", "2 trn, 1 bb then 3 inf landed, 1 ftr"),
        ("2t then 3i 1t", "2 tank then 3 inf, 1 tank"),
    ] {
        let answer = ask(&format!("/battle attacker:{typed} defender:3 inf"));
        assert_eq!(answer.canonical().unwrap().get("attacker"), Some(plain), "{typed}");
    }
    for typed in [
        "3 inf, 2 ftr, scramble 2 ftr",
        "3 inf scramble 2 ftr",
        "3 inf, 2 ftr, scramble 2",
        "3 inf, 2 ftr can scramble",
    ] {
        let answer = ask(&format!("{LANDING} defender:{typed}"));
        assert_eq!(
            answer.canonical().unwrap().get("defender"),
            Some("3 inf, 2 ftr, scramble 2 ftr"),
            "{typed}"
        );
    }
}

#[test]
fn a_counter_attack_may_be_typed_in_one_box() {
    let plain = ask("/battle attacker:4 inf 2 tank defender:2 inf counter:3 inf 1 art");
    for typed in ["counter 3 inf 1 art", "counter-attack with 3 inf, 1 art", "counter: 3i 1a"] {
        assert_eq!(
            ask(&format!("/odds question:4 inf 2 tank vs 2 inf, {typed}")).json(),
            plain.json()
        );
    }
}

#[test]
fn a_wave_of_planes_with_a_ship_offshore_is_still_a_wave() {
    let captures =
        |attacker| figure(&ask(&format!("/battle attacker:{attacker} defender:4 inf")), "captures");
    assert_eq!(captures("1 bb, 2 ftr then 4 inf"), captures("2 ftr then 4 inf"));
}

#[test]
fn each_scramble_is_worth_what_it_is_when_typed_out() {
    let answer = ask(&format!("{LANDING} defender:1 dd then 3 inf, 3 ftr, scramble 2 ftr"));
    let typed = (0..=2).map(|sent| {
        ask(&format!("{LANDING} defender:1 dd, {sent} ftr then 3 inf, {} ftr", 3 - sent))
    });
    let typed: Vec<_> = typed.map(|answer| figure(&answer, "captures")).collect();
    for (sent, captures) in typed.iter().enumerate() {
        assert!(
            (figure(&answer, &format!("scramble.choices.{sent}.value")) - captures).abs() < 1e-12
        );
    }
    assert!((figure(&answer, "captures") - typed.into_iter().fold(1.0, f64::min)).abs() < 1e-12);
}

#[test]
fn a_search_judges_by_the_whole() {
    let first = |battle: &str, passes: fn(&oddjutant::Answer) -> bool| {
        let number = (1..)
            .find(|count: &u32| passes(&ask(&battle.replace('?', &count.to_string()))))
            .unwrap();
        assert_figures(battle, &[("solved", number.into())]);
    };
    first("/battle attacker:? inf 2 tank defender:2 inf counter:5 inf 2 art", |it| {
        figure(it, "holds") >= 0.5
    });
    first("/battle attacker:4 inf 2 tank defender:2 inf counter:? inf 1 art", |it| {
        figure(it, "holds") <= 0.5
    });
    first("/battle attacker:1 bb ? trn then 8 inf defender:1 dd then 3 inf", |it| {
        figure(it, "attacker_wins") >= 0.5
    });
    assert_says(
        "/battle attacker:3 inf (1 tank or 2 inf) 2 ftr defender:2 inf counter:4 inf 1 art",
        &["Best is 2 inf: Attacker takes and holds it"],
    );
}

#[test]
fn the_whole_comes_first_and_then_each_stage() {
    let answer = ask(&format!("{LANDING} defender:1 dd then 2 inf, scramble 1 ftr counter:2 inf"))
        .to_string();
    let openings = [
        "Attacker takes and holds it",
        "Attacker: keep",
        "Cheapest",
        "Defender's best scramble",
        "At sea",
        "On land",
        "Counter",
    ];
    assert!(
        answer.lines().zip(openings).all(|(line, opening)| line.starts_with(opening)),
        "{answer}"
    );
}

#[test]
fn what_changes_nothing_is_shown() {
    for (battle, says) in [
        ("3 inf, jets defender:2 inf", "`jets` (it does nothing for the attacker here)"),
        ("3 sub defender:2 super subs 1 dd", "`super subs`"),
        ("3 inf stranded defender:2 inf", "`stranded`"),
        ("3 inf landed defender:2 inf rounds:1", "no unit may retreat"),
        (
            "1 inf landed, 3 inf, 2 cru defender:2 inf",
            "1 cruiser (one ship bombards for each landed unit)",
        ),
        (
            "1 dd 1 trn then 2 inf, 1 bb defender:1 dd then 2 inf",
            "no ship bombards after a sea battle",
        ),
        ("1 ftr 1 trn then 2 inf defender:2 inf", "1 fighter (there is no sea battle)"),
        ("1 trn then 3 inf defender:2 inf", "no room for 1 inf"),
        ("2 ftr defender:1 inf counter:2 inf", "`counter`"),
        (
            "3 inf 1 ftr defender:1 inf counter:2 inf attacker_losses:best",
            "without regard to the counter-attack",
        ),
    ] {
        assert_says(&format!("/battle attacker:{battle}"), &[says]);
    }
}

#[test]
fn what_is_not_solved_is_refused_by_name() {
    for (battle, says) in [
        ("3 jets defender:2 inf edition:1942", "1942 Second Edition has no jets"),
        ("3 inf defender:2 inf, 1 aa, radar edition:revised", "Revised has no radar"),
        ("3 marines defender:2 inf", "`balanced`"),
        ("3 inf defender:2 inf edition:1914", "not covered"),
        ("3 inf defender:2 inf edition:zombies", "not covered"),
        ("3 inf defender:2 inf north africa", "not covered"),
        ("3 inf, 2 paratroopers defender:2 inf", "not covered"),
        ("3 inf, 2 ftr landed defender:2 inf", "`2 ftr` cannot be landed"),
        ("2 bb, 1 damaged defender:2 dd", "`1 damaged bb`"),
        ("3 inf defender:2 inf landed", "cannot be landed"),
        ("3 inf defender:2 inf then 2 ftr", "a wave that the attacker does not have"),
        ("3 dd then 2 ftr defender:2 dd then 2 ftr", "only on land"),
        ("2 trn then 3 inf, round 2 defender:2 inf", "the sea battle or the land battle"),
        ("3 inf defender:2 inf counter:20 ipc", "purchase is not solved"),
        ("2 trn then 20 ipc defender:2 inf", "is not solved"),
        ("3 inf defender:2 inf, scramble 2 ftr", "no fleet to scramble against"),
        ("2 trn then 3 inf defender:2 inf, 1 ftr, scramble 2 ftr", "more than the 1 fighter"),
        ("2 trn then 3 inf defender:2 inf, scramble 1 bmb", "cannot scramble"),
        ("2 trn then 3 inf defender:1 dd then 2 inf, 2 scrambled ftr", "before `then`"),
        ("2 trn then 3 inf defender:1 dd, 2 inf", "put each fleet first"),
    ] {
        assert_refused(&format!("/battle attacker:{battle}"), &[says]);
    }
}
