//! Passing submarines, marines, cargo, scrambling, kamikazes, and battles that are under way.

use crate::support::{ask, assert_figures, assert_reads_back, assert_refused, assert_says, figure};

const CHEAPEST: &str = "attacker_losses:cheapest defender_losses:cheapest";

#[track_caller]
fn assert_same(key: &str, one: &str, other: &str) {
    let [one, other] = [one, other].map(|options| ask(&format!("/battle {options}")));
    assert!((figure(&one, key) - figure(&other, key)).abs() < 1e-12, "{one}\n{other}");
    assert_reads_back(&one);
}

#[test]
fn a_landing_passes_submarines_and_transports_where_the_edition_lets_it() {
    let landing = "attacker:1 bb, 2 trn then 4 inf defender:2 sub, 1 trn then 3 inf";
    for edition in ["global", "balanced", "anniversary", "1942"] {
        let unopposed = format!("attacker:4 inf landed, 1 bb defender:3 inf edition:{edition}");
        assert_same("captures", &format!("{landing} edition:{edition}"), &unopposed);
    }
    assert_says(&format!("/battle {landing}"), &["the landing passes them by"]);
    assert!(figure(&ask(&format!("/battle {landing} edition:revised")), "sea.clears") < 0.9);
}

#[test]
fn a_cruiser_carries_a_marine_and_sinks_with_it() {
    assert_same(
        "captures",
        "attacker:2 cru, 1 trn then 2 inf, 2 marine defender:4 inf edition:balanced",
        "attacker:2 inf landed, 2 marine landed, 2 cru defender:4 inf edition:balanced",
    );
    assert_says(
        "/battle attacker:2 cru then 2 marine defender:1 dd then 1 inf edition:balanced",
        &["all land"],
    );
}

#[test]
fn in_revised_a_submarine_that_is_sunk_has_still_fired() {
    assert_figures(
        &format!(
            "/battle attacker:1 sub, 1 dd, 2 ftr defender:3 sub, 1 cv edition:revised {CHEAPEST}"
        ),
        &[("attacker_wins", 0.676508048737), ("attacker.ipc_lost", 26.051046918523)],
    );
}

#[test]
fn cargo_makes_no_land_battle_and_planes_that_scramble_join_one_at_sea() {
    let key = "attacker.ipc_lost";
    assert_same(
        key,
        "attacker:3 ftr defender:1 dd, 1 trn, 2 inf",
        "attacker:3 ftr defender:1 dd, 1 trn",
    );
    assert_same(
        key,
        "attacker:1 dd, 1 trn, 2 inf defender:2 ftr",
        "attacker:1 dd, 1 trn defender:2 ftr",
    );
    assert_same(key, "attacker:2 inf, 1 trn defender:1 ftr", "attacker:2 inf defender:1 ftr");
    assert_same(
        key,
        "attacker:4 dd defender:1 cv, 1 ftr, scramble 2 ftr",
        "attacker:4 dd defender:1 cv, 3 ftr",
    );
    assert_says("/battle attacker:4 dd defender:1 cru, scramble 4 ftr", &["At most three"]);
    assert_says(
        "/battle attacker:4 dd defender:1 cru, scramble 1 ftr edition:1942",
        &["has no scrambling"],
    );
    assert_refused("/battle attacker:1 dd, scramble 1 ftr defender:1 cru", &["cannot scramble"]);
}

#[test]
fn a_battle_under_way_has_no_aa_fire_or_bombardment_and_weighs_leaving() {
    for (attacker, defender) in [(", round 2", ""), ("", ", aa fired"), ("", " fired")] {
        assert_same(
            "captures",
            &format!(
                "attacker:4 inf, 2 ftr, 1 bb{attacker} defender:4 inf, 1 aa{defender} edition:anniversary"
            ),
            "attacker:4 inf, 2 ftr defender:4 inf edition:anniversary",
        );
    }
    assert_same(
        "ipc_swing",
        "attacker:4 inf rounds 2 defender:4 inf",
        "attacker:4 inf defender:4 inf rounds:2",
    );
    assert_same(
        "captures",
        "attacker:4 inf, 1 bb, round 2, low luck defender:4 inf",
        "attacker:4 inf defender:4 inf low_luck:true",
    );
    let losing = "/battle attacker:2 inf, round 3 defender:4 inf";
    assert_figures(losing, &[("leaving.ipc_swing", 0.0)]);
    assert_says(losing, &["Leaving now costs less"]);
    let alone = figure(&ask("/battle attacker:2 inf defender:4 inf"), "ipc_swing");
    assert_figures(
        "/battle attacker:2 inf landed, 3 ftr, round 2 defender:4 inf",
        &[("leaving.ipc_swing", alone)],
    );
}

#[test]
fn kamikazes_strike_one_ship_before_the_battle() {
    let wins = |attacker: &str, kamikazes: &str| {
        let answer =
            ask(&format!("/battle attacker:{attacker} defender:2 dd{kamikazes} {CHEAPEST}"));
        assert_reads_back(&answer);
        figure(&answer, "attacker_wins")
    };
    assert!((wins("2 cru, 1 dd", ", 2 kamikaze at dd") - 0.758047619048).abs() < 1e-9);
    let by_hits = [(4.0, "1 cru, 1 bb"), (4.0, "1 cru, 1 damaged bb"), (1.0, "1 cru")];
    let mean: f64 = by_hits.iter().map(|(ninths, left)| ninths / 9.0 * wins(left, "")).sum();
    assert!((wins("1 cru, 1 bb", ", 2 kamikaze at bb") - mean).abs() < 1e-12);

    assert_says("/battle attacker:2 cru defender:1 dd, 1 kamikaze at cv", &["Unused: `kamikaze`"]);
    assert_refused("/battle attacker:2 sub defender:1 dd, 1 kamikaze at sub", &["surface warship"]);
    assert_refused("/battle attacker:2 cru defender:1 dd, 2 kamikaze", &["names no target"]);
    assert_refused(
        "/battle attacker:2 dd defender:1 dd, 1 kamikaze at dd edition:1942",
        &["no kamikazes"],
    );
}

#[test]
fn a_counter_attack_is_fought_at_sea_and_counts_in_profit() {
    assert_figures(
        "/battle attacker:3 dd defender:1 dd counter:2 ftr",
        &[("holds", 0.558489725149)],
    );
    let answer = ask("/battle attacker:3 inf defender:1 inf counter:4 inf aim:profit territory:2");
    let [swing, takes, lost, destroyed] =
        ["ipc_swing", "captures", "counter.ipc_lost", "counter.ipc_destroyed"]
            .map(|key| figure(&answer, key));
    assert!((figure(&answer, "aim.value") - swing - takes * (2.0 + lost - destroyed)).abs() < 1e-9);
}

#[test]
fn a_number_with_no_best_says_so() {
    let answer = ask("/battle attacker:? inf defender:3 inf aim:profit");
    assert!(
        answer.headline().contains("more is always better") && answer.json()["solved"].is_null()
    );
}
