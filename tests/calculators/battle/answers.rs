use crate::support::{ask, assert_says};

#[track_caller]
fn assert_battle_says(options: &str, phrases: &[&str]) {
    assert_says(&format!("/battle attacker:{options}"), phrases);
}

#[test]
fn the_published_battle_reads_at_a_glance() {
    assert_battle_says(
        "10 inf, 10 mech, 5 art, 15 tanks, 10 bombers defender:35 inf 20 art",
        &[
            "Attacker takes it 82.0%\nAttacker: keep 1 tank to the end\nCheapest first: 54.6%",
            "median 11",
            "6,600 v 6,353",
            "Attacker: 10 infantry, 10 mech, 5 artillery, 14 tanks, 10 bombers, 1 tank",
        ],
    );
}

#[test]
fn the_headline_is_what_a_player_means_by_winning() {
    for (options, headline) in [
        ("2 ftr, 1 bmb defender:2 sub, 1 cru, 1 dd", "Attacker clears the zone 92.5%"),
        ("3 sub defender:1 cv, 2 ftr edition:1942", "Attacker sinks every ship 99.0%"),
        ("2 ftr defender:2 sub", "No fight: neither side can hit the other"),
    ] {
        assert_eq!(ask(&format!("/battle attacker:{options}")).headline(), headline);
    }
    assert_battle_says("2 sub, 1 dd defender:1 cv, 2 ftr, 1 trn", &["every ship sunk 7"]);
    assert_battle_says(
        "1 dd, 1 trn defender:1 dd, 1 trn",
        &["Defender wins 40.0% · stalemate 20.0%"],
    );
}

#[test]
fn only_the_rules_make_a_result_certain() {
    assert_battle_says("300 tank defender:1 inf", &["Attacker wins >99.9%", "Defender wins <0.1%"]);
    assert_battle_says("1 inf defender:300 tank", &["Attacker wins <0.1%"]);
    assert_battle_says("40 inf defender:100 inf rounds:1", &["Attacker wins 0%"]);
    assert_battle_says("60 ftr defender:60 inf", &["takes the territory 0%"]);
    assert_battle_says("1 inf defender:3 aa", &["Attacker wins 100%", "takes the territory 100%"]);
    assert_battle_says("90 tank defender:60 inf low_luck:true", &["Attacker wins 100%"]);
}

#[test]
fn the_answer_names_each_option_that_was_used() {
    assert_battle_says(
        "4 inf, 2 art, 1 ftr, 1 bb defender:5 inf, 1 art edition:revised attacker_losses:art \
         defender_losses:art keep_land:1 rounds:2 retreat_at:3 low_luck:true",
        &[
            "Revised",
            "attacker takes casualties in this order: artillery, infantry, fighters",
            "defender takes casualties in this order: artillery, infantry",
            "keeps 1 land unit",
            "after 2 rounds",
            "at 3 units",
            "landed from the sea",
            "low luck",
            "it ignores bombardment",
        ],
    );
    assert_battle_says(
        "2 sub defender:1 dd submerge:attacker",
        &["attacker's submarines submerge"],
    );
}

#[test]
fn what_changes_nothing_is_shown_as_unused() {
    assert_battle_says(
        "1 inf, 0 art, 3 bb defender:2 inf, 1 aa edition:anniversary attacker_losses:inf, tank \
         keep_land:1 retreat_at:0 submerge:both",
        &[
            "Unused: `0 art`",
            "2 battleships (one ship bombards",
            "1 AA gun (no plane",
            "`tank` (in `attacker_losses`",
            "`keep_land` (",
            "`retreat_at` (",
            "`submerge` (there are no submarines)",
        ],
    );
    assert_battle_says(
        "1 dd defender:1 trn rounds:1 defender_losses:trn",
        &["always lost last", "`rounds` ("],
    );
}

#[test]
fn alternatives_show_their_cost() {
    assert_battle_says(
        "2 bb (3 sub 3 dd or 1 cv 2 ftr) defender:2 dd 3 cru",
        &["costs 82 IPC", "costs 76 IPC"],
    );
}

#[test]
fn the_units_table_follows_the_edition() {
    assert_says("/table name:units", &["Global 1940", "tactical bomber  11   3   3    1"]);
    let classic = ask("/table name:units edition:classic").to_string();
    assert!(classic.contains("never casualties") && !classic.contains("destroyer"), "{classic}");
}
