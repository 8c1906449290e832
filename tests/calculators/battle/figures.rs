//! Figures that are known from elsewhere.

use std::time::Duration;

use oddjutant::Budget;

use super::scenario::{KEYS, LARGE, cheapest, large};
use crate::support::{assert_figures, figure, try_ask};

/// The chance that the attacker wins, and what each side loses in IPC.
#[rustfmt::skip]
const KNOWN: &[(&str, [f64; 3])] = &[
    ("attacker:2 inf, 3 ftr, 2 bmb defender:1 aa, 6 inf edition:1942 attacker_losses:inf, ftr, bmb defender_losses:aa, inf",
        [0.760558095165, 32.4919145796, 21.311100232788]),
    ("attacker:1 inf, 2 ftr defender:1 aa edition:1942 attacker_losses:inf, ftr defender_losses:aa",
        [1.0, 3.333333333333, 5.0]),
    ("attacker:3 inf, 1 tank, 1 ftr defender:2 aa, 3 inf edition:1942 attacker_losses:inf, tank, ftr defender_losses:inf, aa",
        [0.914954761753, 7.970799559376, 17.823255420914]),
    ("attacker:1 inf, 3 bb defender:2 inf edition:1942 attacker_losses:inf defender_losses:inf",
        [0.12091503268, 2.637254901961, 2.919934640523]),
    ("attacker:3 inf, 1 art, 1 tank, 2 ftr, 1 bmb defender:1 aa, 6 inf edition:1942 attacker_losses:inf, art, tank, ftr, bmb defender_losses:aa, inf keep_land:1",
        [0.840784585881, 23.492968209494, 21.860208980217]),
    ("attacker:6 inf, 2 art, 2 tank defender:5 inf edition:1942 attacker_losses:inf, art, tank defender_losses:inf rounds:1",
        [0.140658340954, 5.0, 8.851730395519]),
    ("attacker:4 inf, 2 ftr defender:5 inf edition:1942 attacker_losses:inf, ftr defender_losses:inf retreat_at:2",
        [0.544363503709, 11.08224346236, 11.717008990583]),
    ("attacker:5 inf, 2 art, 2 tank defender:7 inf, 1 ftr edition:1942 attacker_losses:inf, art, tank defender_losses:inf, ftr low_luck:true",
        [0.850480109739, 24.665752171925, 29.831047096479]),
    ("attacker:2 sub defender:1 cru edition:1942 attacker_losses:sub defender_losses:cru",
        [0.857142857143, 2.571428571429, 10.285714285714]),
    ("attacker:2 ftr defender:2 sub edition:1942 attacker_losses:ftr defender_losses:sub",
        [0.0, 0.0, 0.0]),
    ("attacker:1 dd, 2 ftr defender:2 sub, 1 cru edition:1942 attacker_losses:dd, ftr defender_losses:sub, cru submerge:defender",
        [0.518489272899, 13.43374261149, 19.845752252808]),
    ("attacker:1 sub, 2 ftr defender:1 dd, 1 cru, 3 trn edition:1942 attacker_losses:sub, ftr defender_losses:dd, cru",
        [0.856404379934, 9.827094474153, 36.71115355233]),
    ("attacker:1 bmb defender:1 sub, 2 trn edition:1942 attacker_losses:bmb defender_losses:sub",
        [0.0, 0.0, 14.0]),
    ("attacker:1 bb, 1 damaged bb defender:2 dd, 2 cru edition:1942 attacker_losses:bb defender_losses:dd, cru",
        [0.196916857949, 34.595027709601, 22.867118316571]),
    ("attacker:3 inf, 3 art defender:5 inf edition:1942 attacker_losses:art, inf defender_losses:inf",
        [0.593906080919, 14.343758391219, 12.081346357763]),
    ("attacker:1 dd, 1 trn defender:1 dd, 1 trn edition:1942 attacker_losses:dd defender_losses:dd",
        [0.4, 7.6, 7.6]),
    ("attacker:1 sub, 2 ftr defender:1 dd, 1 sub, 1 ftr edition:1942 attacker_losses:sub, ftr defender_losses:dd, sub, ftr rounds:1",
        [0.069444444444, 8.407407407407, 10.305555555556]),
    ("attacker:1 sub, 1 dd, 1 cru, 1 cv, 2 ftr, 2 bmb defender:2 cv, 2 sub, 1 ftr, 2 trn edition:global submerge:defender",
        [0.881570781499, 19.685190827422, 66.789305658357]),
    ("attacker:1 inf, 2 cru, 2 tank, 3 ftr defender:1 inf, 1 art, 1 tank, 3 bmb edition:anniversary retreat_at:2",
        [0.857259052171, 10.433087655357, 44.327188753153]),
    ("attacker:2 inf defender:1 inf, 3 tank, 1 ftr edition:1941 retreat_at:2",
        [0.0, 5.375, 1.083333333333]),
    ("attacker:1 sub, 1 dd, 1 ftr, 1 bmb, 1 bb defender:2 cv, 2 sub, 1 ftr edition:revised",
        [0.770203646156, 34.228819452538, 54.134869736679]),
    ("attacker:3 inf, 1 bb, 3 ftr defender:1 inf, 2 art, 1 bmb edition:revised keep_land:1",
        [0.986942531861, 5.77049586979, 25.774742500639]),
    ("attacker:2 sub, 2 cv, 2 ftr, 2 bmb defender:1 cv, 2 sub, 2 dd, 1 ftr, 2 trn edition:revised submerge:defender",
        [0.248820062485, 74.338007797806, 61.486066802803]),
    ("attacker:2 inf, 1 tank, 1 ftr defender:2 inf, 3 tank, 2 aa, 3 ftr edition:revised retreat_at:2",
        [2.408975e-06, 18.087742455287, 4.010818982722]),
    ("attacker:3 inf, 2 bb, 3 bmb defender:1 inf, 2 aa, 2 bmb edition:classic keep_land:1",
        [0.997570258922, 9.891768402551, 32.952339220341]),
    ("attacker:3 inf, 3 tank, 1 ftr, 2 bmb defender:3 inf, 2 tank, 1 aa edition:classic rounds:2",
        [0.887081251191, 13.164915918964, 18.199486035515]),
    ("attacker:5 inf, 2 tank then 3 inf, 2 ftr defender:8 inf, 1 aa",
        [0.582289142, 40.991785715786, 24.822225753444]),
    ("attacker:2 ftr, 1 bmb then 1 inf defender:2 inf",
        [0.984000555072, 8.849904408252, 5.95066143096]),
    ("attacker:2 sub defender:1 dd, 1 trn submerge:attacker",
        [0.873684210526, 3.6, 13.442105263158]),
    ("attacker:3 inf, 4 ftr defender:4 inf, 2 aa low_luck:true",
        [0.948971193416, 21.315614997714, 21.864197530864]),
    ("attacker:3 tac, 1 tank, 1 ftr defender:5 inf",
        [0.818036947323, 24.115671071526, 14.109447987265]),
];

#[test]
fn each_rule_gives_its_known_figures() {
    for (options, [wins, attacker, defender]) in KNOWN {
        assert_figures(
            &cheapest(&format!("/battle {options}")),
            &[
                ("attacker_wins", *wins),
                ("attacker.ipc_lost", *attacker),
                ("defender.ipc_lost", *defender),
            ],
        );
    }
}

#[test]
fn the_large_battles_give_their_known_figures() {
    let known = [
        ("attacker_wins", 0.458336336327, 1e-9),
        ("attacker_wins", 0.444362121, 1e-7),
        ("attacker_wins", 0.387635564644, 1e-9),
        ("defender_wins", 0.3065069241, 1e-8),
        ("defender_wins", 0.2521189656, 1e-8),
        ("undecided", 0.777299977926, 1e-9),
    ];
    for (name, (key, expected, within)) in LARGE.into_iter().zip(known) {
        let answer = try_ask(&large(name).request()).unwrap();
        assert!((figure(&answer, key) - expected).abs() < within, "{name}");
        let total: f64 = KEYS[..4].iter().map(|key| figure(&answer, key)).sum();
        assert!(
            (total - 1.0).abs() < if name.starts_with("sea") { 1e-9 } else { 1e-12 },
            "{name} sums to {total}"
        );
    }
}

#[test]
fn metapower_follows_the_published_examples() {
    let keys = ["attacker", "defender", "survivors", "quick_survivors"]
        .map(|key| format!("metapower.{key}"));
    for (sides, expected) in [
        (
            "10 inf, 10 mech, 5 art, 15 tank, 10 bmb defender:35 inf, 20 art",
            [6600.0, 6352.5, 9.682458365519, 15.732132722552],
        ),
        ("8 sub, 12 bmb bonus 15% defender:27 dd", [1472.0, 1530.9, 5.296000287728, 7.67463354174]),
        ("10 art bonus 0% defender:5 art bonus 0%", [200.0, 50.0, 8.660254037844, 10.0]),
        // The free hit is a second unit with no power, which spreads the values.
        ("1 bb defender:1 damaged bb", [9.2, 4.2, 2.0 * (5.0_f64 / 9.2).sqrt(), 2.0]),
    ] {
        let figures: Vec<_> = keys.iter().map(String::as_str).zip(expected).collect();
        assert_figures(&format!("/battle attacker:{sides}"), &figures);
    }
}

#[test]
fn decisions_give_their_known_figures() {
    assert_figures("/battle attacker:8 sub 12 bmb defender:? destroyers", &[("solved", 27.0)]);
    assert_figures("/battle attacker:? inf 2 tank defender:6 inf target:80", &[("solved", 6.0)]);
    assert_figures(
        &cheapest("/battle attacker:2 bb (3 sub 3 dd or 1 cv 2 ftr) defender:2 dd 3 cru 1 bb"),
        &[
            ("alternatives.0.attacker_wins", 0.927009713408),
            ("alternatives.1.attacker_wins", 0.511637887164),
        ],
    );
    assert_figures(
        "/battle attacker:1 inf defender:1 inf got:1",
        &[("got.at_most", 1.0), ("got.at_least", 0.25)],
    );
}

#[test]
fn a_battle_that_outruns_its_budget_is_refused() {
    for sides in ["500 inf defender:400 inf", "75 sub, 75 ftr defender:75 sub, 75 ftr"] {
        let request = format!("/battle attacker:{sides}").parse().unwrap();
        for budget in [
            Budget::new(Duration::from_micros(200), usize::MAX),
            Budget::new(Duration::MAX, 1_000_000),
        ] {
            assert!(oddjutant::answer(&request, &budget).unwrap_err().is_over_budget());
        }
    }
}
