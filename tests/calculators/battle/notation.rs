use proptest::prelude::*;

use oddjutant::Request;

use crate::support::{
    ask, assert_reads_back, assert_refused, assert_share_answered, figure,
    reads_back_or_is_refused, try_ask,
};

fn read_as(attacker: &str, defender: &str) -> String {
    let request = Request::new("battle").with("attacker", attacker).with("defender", defender);
    let answer = try_ask(&request).unwrap_or_else(|refusal| panic!("{attacker}: {refusal}"));
    answer.canonical().unwrap().get("attacker").unwrap().to_owned()
}

#[test]
fn every_way_of_typing_a_stack_reads_alike() {
    for typed in [
        "3 INF 2 Art 1 Tank",
        "3i 2a 1t",
        "3inf,2art,1arm",
        "3 infantry, 2 artilleries and an armour.",
        "inf x3, art x2, tank",
        "3× inf  2× rtl 1× tnk",
        "2 inf + 1 inf + two art + a tank",
        "inf 3 art 2 tank 1",
        "Infantry: 3\nArtillery: 2\nTanks: 1",
        "i3 a2 t1",
        "{Moscow = 1 inf, 1 art} x2 & 1 inf / 1 tank",
        "2x {Moscow = inf, art} inf; tank",
    ] {
        assert_eq!(read_as(typed, "4 inf"), "3 inf, 2 art, 1 tank", "{typed}");
    }
}

#[test]
fn a_letter_takes_its_meaning_from_the_battle() {
    assert_eq!(read_as("1t 1b", "1 inf"), "1 tank, 1 bmb");
    assert_eq!(read_as("1t 1 bs", "1 ftr"), "1 trn, 1 bb");
    assert_eq!(read_as("2 mech inf, 1 mech, inf", "1 inf"), "1 inf, 3 mech");
    assert_eq!(
        read_as("0 inf, 1 bb (damaged) then a sub", "1 dd"),
        "1 damaged bb then 1 sub, 0 inf"
    );
}

#[test]
fn a_refusal_quotes_the_fault_and_names_the_cause() {
    for (options, phrases) in [
        ("3 tnaks defender:2 inf", &["`tnaks`", "`tank`"][..]),
        ("2 dd 1b defender:1 cru", &["bomber", "battleship"]),
        ("1c defender:1 cru", &["cruiser", "carrier"]),
        ("tank 3 inf defender:1 inf", &["3 tank, 1 inf", "1 tank, 3 inf"]),
        ("2 inf x3 defender:1 inf", &["two counts"]),
        ("3 inf 2 defender:1 inf", &["`2` has no unit"]),
        ("2 mech, 3 tnaks defender:1 inf edition:1942", &["`mech`", "`global`"]),
        ("3 tnaks defender:1 inf edition:1066", &["`tnaks`"]),
        ("2 inf 1 sub defender:1 inf", &["`sub`", "only at sea"]),
        ("? sub, 2 inf defender:1 inf", &["only at sea"]),
        ("1 aa, 1 inf defender:1 inf", &["only defend"]),
        ("1 inf defender:1 inf, 1 bb", &["only the attacker's ships"]),
        ("1 inf, 1 bb defender:1 inf edition:1941", &["no bombardment"]),
        ("2 bb defender:1 inf", &["`2 bb`", "alone"]),
        ("1 damaged cv defender:1 dd edition:1942", &["no free hit"]),
        ("300 inf then 201 tank defender:1 inf", &["`201 tank`", "500"]),
        ("1 dd defender:99999999999 sub", &["150"]),
        ("inf then inf then inf then inf defender:1 inf", &["3 waves"]),
        ("1 inf then defender:1 inf", &["no wave after"]),
        ("1 inf defender:1 inf then 1 inf", &["reinforcements"]),
        ("0 inf defender:1 inf", &["no units"]),
        ("1 inf bonus 500% defender:1 inf", &["100"]),
        ("1 inf defender:1 inf attacker_losses:501 inf", &["500"]),
        ("1 inf defender:1 inf rounds:101", &["100"]),
    ] {
        assert_refused(&format!("/battle attacker:{options}"), phrases);
    }
}

#[test]
fn every_word_and_option_reads_back() {
    assert_reads_back(&ask(
        "/battle attacker:2 bb, 1 damaged bb, 0 cv, 15% bonus then 2 sub defender:3 dd, 1 t \
         attacker_losses:bb > sub > inf keep_land:1 rounds:2 retreat_at:0 submerge:both low_luck:true",
    ));
}

fn line() -> impl Strategy<Value = String> {
    let word = prop::sample::select(vec![
        "1 inf",
        "2 art",
        "3 ftr",
        "2 sub",
        "1 dd",
        "1 bb",
        "2 t",
        "a",
        "b",
        "aa",
        "x",
        "0",
        "2",
        "99999",
        "then",
        "damaged",
        "bonus",
        "5%",
        ",",
        ":",
        "+",
        "(",
        ")",
        "or",
        "{n = 2 tank}",
        "é",
    ]);
    prop::collection::vec(word, 1..4).prop_map(|words| words.join(" "))
}

#[test]
fn any_text_is_answered_or_refused() {
    let lines = (prop_oneof![9 => line(), 1 => ".{0,20}"], line());
    assert_share_answered(3000, lines, 0.02..0.2, |(attacker, defender)| {
        let request = Request::new("battle").with("attacker", attacker).with("defender", defender);
        let Some(answer) = reads_back_or_is_refused(&request) else { return false };
        if answer.json().get("alternatives").is_none() {
            let outcomes = super::scenario::KEYS[..4].iter().map(|key| figure(&answer, key));
            assert!((outcomes.sum::<f64>() - 1.0).abs() < 1e-12);
        }
        true
    });
}

#[test]
fn damaged_may_follow_its_ship_unless_another_ship_follows_it() {
    crate::support::assert_says(
        "/battle attacker:2 bb damaged 1 dd defender:1 cru",
        &["2 damaged battleships"],
    );
    crate::support::assert_refused(
        "/battle attacker:2 bb damaged 1 cv defender:1 cru",
        &["`damaged` could belong"],
    );
}
