use super::{duel, request};
use crate::support::{assert_figures, assert_reads_back, assert_says, figure, try_ask};

#[test]
fn a_search_agrees_with_a_plain_scan() {
    let hero = "F6 A3 M1 banner";
    for line in [
        "?x F3",
        "F? A4 M1",
        "F7 A?",
        "F4 A3 M?",
        "F3 + ?x F3 spear",
        "F7 A6 duel -?",
        "F7 duel +?",
        "F6 dice? lotw",
    ] {
        for target in [10.0, 35.0, 60.0] {
            let reaches = |number: &u32| {
                try_ask(&request(hero, &line.replace('?', &number.to_string())))
                    .is_ok_and(|answer| figure(&answer, "evil.wins") >= target / 100.0)
            };
            let answer = try_ask(&request(hero, line).with("target", target)).unwrap();
            let scanned = (0..=40).find(reaches).map(u64::from);
            assert_eq!(answer.json()["solved"].as_u64(), scanned, "{line} for {target}%");
            assert_reads_back(&answer);
        }
    }
}

#[test]
fn alternatives_are_ranked_by_the_chance_to_win() {
    assert_figures(
        "/duel good:F5 A2 M1 (heroic strike or nothing) evil:F5 A3",
        &[
            ("alternatives.0.good.wins", 0.528420781893),
            ("alternatives.1.good.wins", 0.560185185185),
            ("best", 1.0),
        ],
    );
    assert_says("/duel good:F4 evil:F4 (2h or shielding)", &["Best is shielding: Evil wins"]);
}

#[test]
fn equal_chances_to_win_are_ranked_by_who_dies() {
    let best = |good| figure(&duel(good, "F4 S3 D5"), "best");
    assert_eq!(best("F4 D5 (S3 or S5)"), 1.0);
    assert_eq!(best("F4 S3 (D5 or D7)"), 1.0);
}
