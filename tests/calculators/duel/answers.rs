//! What an answer says.

use super::duel;
use crate::support::assert_says;

fn unused(good: &str, evil: &str) -> String {
    let text = duel(good, evil).to_string();
    text.lines().find_map(|line| line.strip_prefix("⚠ Unused: ")).unwrap_or_default().to_owned()
}

#[test]
fn the_favourite_is_the_headline() {
    assert!(duel("F7 A4", "F4 A6").to_string().starts_with("Good wins 62.6%\n"));
    assert!(duel("F4 A6", "F7 A4").to_string().starts_with("Evil wins 62.6%\n"));
}

#[test]
fn the_first_roll_and_the_tie_break_are_shown() {
    assert_says(
        "/duel good:F7 A4 on 5+ evil:F4 A6 on 3+",
        &[
            "Good higher 20.1% · tied 42.5% · Evil higher 37.4%",
            "Ties go to Good: Fight 7 v 4",
            "1.50 wounds",
        ],
    );
    assert_says("/duel good:F4 evil:F4 elven", &["roll-off at Fight 4: Evil wins 2/3"]);
    assert_says(
        "/duel good:F6 heroic strike evil:F7 edition:2018",
        &["91.7% of ties", "7–10 v 7", "2018 rules", "D6"],
    );
}

#[test]
fn each_roll_to_wound_is_shown() {
    assert_says(
        "/duel good:Gimli: F6 S4 D8 2h + Sam: F2 S2 D3 evil:Troll: F7 S7 D7 W3 + Orc: F3 S3 D5 trapped",
        &[
            "Gimli wounds Troll on 5+",
            "Sam wounds Troll on 6/4+",
            "Sam wounds Orc on 6, two rolls a strike",
            "Orc wounds Gimli on 6/4+",
            "Troll dies",
        ],
    );
    assert_says(
        "/duel good:F3 S1 D3 evil:F9 S9 D10 shielding",
        &["Cannot wound", "Makes no strikes"],
    );
}

#[test]
fn a_roll_over_six_takes_might() {
    assert_says("/duel good:F4 on 6 wound -1 evil:F4 M1 on 6 wound -1", &["Cannot wound", "on 7+"]);
}

#[test]
fn a_missing_roll_to_wound_is_asked_for() {
    assert_says("/duel good:F4 evil:F4", &["For kills, add Strength and Defence"]);
    assert_says(
        "/duel good:F4 S3 evil:F4 S3 D5",
        &["For Evil's kills, add Defence (`D5`) to Good"],
    );
}

#[test]
fn only_certainty_is_printed_as_certain() {
    assert_says("/duel good:F9 M5 evil:F1 A10", &["Good wins 100%", "Evil wins 0%"]);
    assert_says(
        "/duel good:F9 dice40 evil:F1 duel -5 + F1 duel -4",
        &["Good wins >99.9%", "Evil wins <0.1%"],
    );
}

#[test]
fn words_that_change_nothing_are_listed_with_why() {
    for (good, expected) in [
        ("F4 S3 D5 A1 W1 M0 Fate0", ""),
        ("F4 S3 D5 lance", "`lance` (no cavalry charge)"),
        ("F4 S3 D5 lance charge", ""),
        ("F4 S3 D5 burly", "`burly` (no two-handed weapon)"),
        ("F5 S3 D5 elven", "`elven` (Fight is never equal)"),
        ("F4 S3 D5 banner + F3 S3 spear banner", "`banner` (one is enough for a side)"),
        ("F4 S3 D5 banner banner", "`banner` (typed twice)"),
        ("F4 S3 D5 + F3 S3 A2 spear", "`A2` (a support has one Attack)"),
        (
            "F4 D5 shielding reroll wounds",
            "`reroll wounds` (it makes no strikes), `D5` (nothing strikes it)",
        ),
        ("F4 S3 D5 bane", "`bane` (no target has more than 1 Wound)"),
        (
            "F4 D5 prone trapped",
            "`trapped` (strikes at it are doubled already), `D5` (nothing strikes it)",
        ),
        ("F4 S3 D5 on 4+", "`S3`, `D5` (the roll to wound is typed)"),
        ("F9 S3 D5 heroic strike", "`heroic strike` (it cannot change who takes ties)"),
        ("F4/3+ S3 D5 C4", "`Sv3+`, `C4` (no part in a fight)"),
        ("Banner bearer: F4 S3 D5", "`bearer` (only part of a label)"),
        ("F4 S3 D5 horse charge", ""),
        ("F4 S3 D5 A0", "`S3` (it makes no strikes), `D5` (nothing strikes it)"),
        ("F4 S3 D5 + 0x F3", "`0x F3` (no models)"),
    ] {
        assert_eq!(unused(good, "F4 S3 D5"), expected, "{good}");
    }
}

#[test]
fn the_footer_states_the_policies_that_applied() {
    assert_says(
        "/duel good:F4 M1 banner on 4+ evil:F4",
        &["re-rolls are played to win", "Might is spent to win"],
    );
    assert_says(
        "/duel good:F4 charge on 4+ evil:F4",
        &["with no Strength typed, a charge knocks down"],
    );
    assert!(!duel("F4", "F4").to_string().contains("Might"));
}

#[test]
fn the_longest_answers_stay_short() {
    let model =
        |place| format!("Warrior number {place}: F{place} S{place} D{place} M1 C1 lance burly");
    let side = (1..=9).map(model).collect::<Vec<_>>().join(" + ");
    let answer = duel(&side, &side);
    let canonical = answer.canonical().unwrap().to_string();
    assert!(answer.to_string().chars().count() - canonical.chars().count() < 3000, "{answer}");
}

#[test]
fn the_reference_tables() {
    assert_says(
        "/table name:to-wound",
        &["4+  5+  5+   6   6  6/4+  6/5+   6/6     -", "`6/4+` 1/12"],
    );
    assert_says("/table name:highest-die", &["2.8%   8.3%  13.9%  19.4%  25.0%  30.6%", "66.5%"]);
    assert_says("/table name:duel-outcomes", &["3 Good Good Tie  Evil Evil Evil"]);
}

#[test]
fn help_explains_the_keywords() {
    assert_says(
        "/help topic:duel-rules",
        &["`lotw`", "+D3 in 2024, or +D6 in 2018", "Not covered"],
    );
}
