//! Might after the duel, the corrections, the newer words, dice that are down, `aim` and `turns`.

use std::time::Duration;

use oddjutant::Budget;

use super::{duel, request};
use crate::support::{ask, assert_figures, assert_reads_back, assert_refused, assert_says, figure};

const ORC: &str = "F4 S4 D6 A2";

#[track_caller]
pub fn assert_same(typed: [&str; 2], plain: [&str; 2]) {
    let [one, other] = [typed, plain].map(|[good, evil]| duel(good, evil));
    assert_reads_back(&one);
    for key in ["good.wins", "good.kills", "evil.kills"] {
        let gap = figure(&one, key) - figure(&other, key);
        assert!(gap.abs() < 1e-12, "{typed:?}: {key} differs by {gap}");
    }
}

#[test]
fn might_is_spent_on_the_first_wounds_too() {
    for (options, figures) in [
        ("good:F7 S4 D6 A3 W3 M6 evil:F6 S6 D6 A3 W3", [1.0, 0.632231712487, 0.0]),
        (
            "good:F6 S4 D7 A3 W3 M3 charge evil:F5 S5 D7 A3 W3 Fate1",
            [0.994580904207, 0.452737704198, 0.000200707252],
        ),
        ("good:F5 S4 D7 A2 W2 M2 Fate1 evil:F7 S7 D7 A3 W4", [0.486625514403, 0.0, 0.096257716049]),
        (
            "good:F6 S4 D6 A3 W2 M2 evil:3x F3 S3 D6",
            [0.936085390946, 1.514969096111, 0.004734415485],
        ),
        ("good:F4 S4 D8 A2 W2 evil:F7 S7 D7 A3 W4 rend", [0.280735596708, 0.0, 0.532788446883]),
        ("good:F4 S3 D5 barrier evil:F4 S4 D6 A2", [0.337962962963, 0.056327160494, 0.20228909465]),
    ] {
        let expected: Vec<_> =
            ["good.wins", "good.kills", "evil.kills"].into_iter().zip(figures).collect();
        assert_figures(&format!("/duel {options}"), &expected);
    }
}

#[test]
fn the_worked_examples_of_the_solvers_page() {
    assert_figures(
        "/duel good:F4 A2 M1 banner rolled 3 2 evil:F3 rolled 5",
        &[("good.wins", 0.5), ("good.might_in_duel", 1.0 / 6.0)],
    );
    assert_figures(
        "/duel good:F4 A2 M1 on 5+ rolled 6 evil:F3 W2 rolled 1",
        &[("good.kills", 2.0 / 9.0)],
    );
}

#[test]
fn a_word_is_the_same_as_what_it_stands_for() {
    for (typed, plain) in [
        ("F4 S3 D5 banner bearer", "F4 S3 D5 banner duel -1"),
        ("F4 S3 D5 ancient enemies (Elf)", "F4 S3 D5 reroll 1s"),
        ("F4 S3 D5 venom", "F4 S3 D5 reroll wounds"),
        ("F4 S3 D5 master-forged 2h", "F4 S3 D5 2h burly"),
        ("F4 S3 D5 Elven hand-and-a-half weapon", "F4 S3 D5 elven"),
        ("F4 S3 D6 shield wall", "F4 S3 D7"),
        ("F4 S3 D6 shield", "F4 S3 D6"),
        ("F4 S3 D5 +1 fight S+1 +1A 2h", "F5 S4 D5 A2 2h"),
        ("F4 S3 D5 with +1 Fight", "F5 S3 D5"),
        ("F4 S3 D6 + spear", "F4 S3 D6 + F4 S3 spear"),
        ("F4 S3 D6 2h poisoned with spear support", "F4 S3 D6 2h poisoned + F4 S3 poisoned spear"),
        ("F4 S3 D6 +2 pikes S4", "F4 S3 D6 + 2x F4 S4 pike"),
        ("F4 S3 D6 with 2 pikes", "F4 S3 D6 + 2x F4 S3 pike"),
        ("F4 S3 D6 + F3 S3 war spear", "F4 S3 D6 + F3 S3 spear"),
        ("F4 S3 D6 + war spear", "F4 S3 D6 + F4 S3 spear"),
        ("F4 S3 D6 war spear charge", "F4 S3 D6 lance charge"),
        ("F5 S4 D7 A2 heroic challenge", "F5 S4 D7 A3 wound +1"),
        ("F4 S3 D6 shielding + F9 S9 banner spear", "F4 S3 D6 shielding"),
        ("F4 S3 D6 shielding + F4 S3 D6", "2x F4 S3 D6"),
        ("F4 S3 D6 horse shielding", "F4 S3 D6"),
    ] {
        assert_same([typed, ORC], [plain, ORC]);
    }
    assert_same(["F4 S3 D5 trollbane", "F4 S3 D5 W3"], ["F4 S3 D5 bane", "F4 S3 D5 W3"]);
    assert_same(["F4 S3 D5 blades of the dead", "F4 S3 D9 C7+"], ["F4 S3 D5", "F4 S3 D3"]);
    assert_same(["F5 S4 D6 charge lance", "F4 S4 D5 charge"], ["F5 S4 D6 wound +1", "F4 S4 D5"]);
    assert_same(["F5 S4 D6 charge", "F4 S4 D5 monster"], ["F5 S4 D6 A2", "F4 S4 D5"]);
    assert_same(["F5 S4 D5 heroic strength", "F4 S4 D6 charge"], ["F5 S8 D5 trapped", ORC]);
}

#[test]
fn a_saved_profile_says_what_is_carried_and_the_question_what_is_done() {
    let [guard, bird] =
        ["{Guard = F4 S3 D6 shield spear}", "{Bird = F7 S6 D8 A2 [monstrous charge]}"];
    let hero = "{Hero = F5 S4 D5 M3 2h poisoned [hatred]}";
    for (typed, plain) in [
        (guard.to_owned(), "F4 S3 D6"),
        (format!("3x {guard}"), "2x F4 S3 D6 + F4 S3 spear"),
        (format!("F3 S3 D3 + {guard}"), "F3 S3 D3 + F4 S3 spear"),
        (format!("F3 S3 D3 + {guard} no spear"), "F3 S3 D3 + F4 S3 D6"),
        (format!("2x {guard} shielding"), "2x F4 S3 D6 shielding"),
        (format!("{guard} shield"), "F4 S3 D6"),
        (format!("{guard} no shield"), "F4 S3 D5"),
        ("{Wall = F4 S3 D6 + 2x F3 S3 spear}".to_owned(), "F4 S3 D6 + 2x F3 S3 spear"),
        ("{Militia = F3 S3 D4} shield".to_owned(), "F3 S3 D5"),
        ("{Militia = F3 S3 D4} D4 shield".to_owned(), "F3 S3 D4"),
        (bird.to_owned(), "F7 S6 D8 A2"),
        (format!("{bird} charge"), "F7 S6 D8 A2 monstrous charge"),
        (format!("{hero} 1h no might no reroll 1s"), "F5 S4 D5"),
        (format!("no poisoned {hero} hatred"), "F5 S4 D5 M3 2h wound +1"),
    ] {
        assert_same([&typed, ORC], [plain, ORC]);
    }
    assert_same(
        [&format!("{bird} charge"), "F4 S4 D6 charge"],
        ["F7 S6 D8 A2 monstrous charge", "F4 S4 D6 charge"],
    );
    assert_says(
        &format!("/duel evil:F4 good:{hero} no lance"),
        &["`[hatred]` (off unless typed)", "`no lance` (it has none)"],
    );
    assert_refused("/duel evil:F4 good:F4 D5 shield and spear", &["`spear`", "no Fight"]);
    assert_refused("/duel evil:F4 good:F10 +1 Fight", &["makes Fight 11"]);
}

#[test]
fn a_colon_makes_a_label_of_a_word() {
    for label in ["Shots", "Monster", "No Horse", "Rolled 4", "On Foot", "With a Bow"] {
        let line = format!("{label}: F4");
        assert_eq!(duel(&line, "F3").canonical().unwrap().get("good"), Some(&*line));
    }
}

#[test]
fn a_monster_strikes_at_the_supports_of_what_it_slays() {
    let question = "/duel good:F4 S3 D6 + spear evil:F7 S7 D7 A3 W4 monster";
    let (front, support) = (0.629356352881, 0.314678176441);
    assert_figures(
        question,
        &[
            ("good.models.1.dies", support),
            ("evil.kills", front + support),
            ("evil.kills_all", front),
        ],
    );
    assert_figures(&format!("{question} edition:2018"), &[("good.models.1.dies", 0.0)]);
    assert_says(
        "/duel good:F4 S3 D6 + F4 S3 spear evil:F7 S7 D7 monster",
        &["Defence (`D5`) to Good's supports"],
    );
}

#[test]
fn a_fight_that_the_rules_forbid_is_answered_under_a_warning() {
    for (good, warning) in [
        ("F5 heroic strike heroic defence", "two heroic actions"),
        ("F4 + F4 spear prone", "a support that is prone"),
        ("F4 + F4 spear heroic strike", "a heroic action by a support"),
        ("F4 + 2 spears", "more than one spear"),
        ("F4 + 3 pikes", "or two pikes"),
        ("F4 banner", "`bearer`"),
    ] {
        assert_says(&format!("/duel evil:F4 good:{good}"), &["⚠ ", warning]);
    }
    for good in ["2x F4 + 2 spears", "F4 + 2 pikes", "F4 bearer", "F4 banner + F3"] {
        assert!(!duel(good, "F4").to_string().contains('⚠'), "{good}");
    }
    assert_says(
        "/duel good:F4 shielding + spear evil:F4",
        &["nobody supports a model that is shielding"],
    );
    assert_says("/duel good:F4 + F4 shielding evil:F4", &["`shielding` (the whole side"]);
}

#[test]
fn the_title_is_the_advice() {
    for (good, evil, title) in [
        ("F6 A3 banner rolled 4", "F5 A2 rolled 5", "Good: re-roll the lowest die, and win 33.3%"),
        ("F6 banner rolled a 4", "F5 rolled 5", "Good: re-roll the 4, and win 33.3%"),
        (
            "F6 A3 M1 banner rolled 4, 2 and 1",
            "F5 rolled 5",
            "Good: re-roll the lowest die before spending Might",
        ),
        ("F6 M1 banner rolled 4", "F5 rolled 5", "Good: spend 1 Might to win"),
        ("F5 rolled 5", "F5 A2 M2 rolled 3", "Evil: spend 2 Might for a roll-off, and win 50.0%"),
        (
            "Sam F3 M1 rolled 4 + Frodo F3 M3 rolled 2",
            "F2 rolled 5",
            "Sam's side: spend 1 of Sam's Might to win",
        ),
        (
            "F4 A2 banner rolled 3 1",
            "F5 M3 rolled 4",
            "Good: re-roll the lowest die to draw out Might",
        ),
        ("F4 M1 rolled 2", "F4 rolled 5", "Let the dice stand: Evil wins 100%"),
        ("F4 banner rolled 5", "F4 rolled 5", "Roll off: Good wins 50.0%"),
    ] {
        assert_eq!(duel(good, evil).headline(), title);
    }
    assert_says(
        "/duel good:F5 M1 rolled 4 evil:F4 A2",
        &["1–4: stand · 5: spend 1 Might · 6: lost"],
    );
    assert_says("/duel good:F5 rolled 4 + F3 evil:F4", &["give every model its `rolled`"]);
    assert_says("/duel good:F4 heroic strike rolled 4 evil:F6 rolled 4", &["type the Fight"]);
    assert_refused("/duel good:F4 A3 rolled 4 2 evil:F4", &["gives 2 dice", "rolls 3"]);
    assert_refused("/duel good:F4 rolled 7 evil:F4", &["`7`", "1 to 6"]);
}

#[test]
fn the_aim_decides_which_choice_is_best() {
    let best = |aim| {
        let good = "F5 S4 D7 A2 W2 M1 (heroic strike or heroic defence or heroic strength)";
        figure(&ask(&format!("/duel good:{good} evil:F6 S7 D7 A3 W2 aim:{aim}")), "best")
    };
    assert_eq!(["win", "survive", "kill"].map(best), [0.0, 1.0, 2.0]);
    let search = ask("/duel good:F5 S4 D7 A2 W? evil:F7 S7 D7 A3 aim:survive target:90");
    assert_eq!(figure(&search, "solved"), 3.0);
    assert_eq!(figure(&search, "chance"), 1.0 - figure(&search, "evil.kills_any"));
    assert_refused("/duel good:F4 (2h or nothing) evil:F4 aim:kill", &["aim: ", "Strength"]);
}

#[test]
fn a_fight_goes_on_for_several_turns() {
    let question = "/duel good:Captain F5 S4 D7 A2 W2 Fate1 evil:F7 S7 D7 A3 W3 turns:3";
    assert_figures(
        question,
        &[
            ("turns.0.good", 0.775229873971),
            ("turns.1.evil", 0.998722946003),
            ("turns.2.good", 0.258394137098),
        ],
    );
    assert_says(question, &["Captain lasts 3 turns 25.8%", "fall by turn 2"]);
    assert_reads_back(&ask(question));
    assert_refused(
        "/duel good:F4 D4 prone evil:F4 S3 D5 turns:2",
        &["turns: ", "Strength (`S4`) to Good"],
    );
}

#[test]
fn some_words_change_what_the_answer_leads_with_or_adds() {
    assert!(
        duel("Hero F6 S4 D6 A3 M3 heroic combat", "2x F3 S3 D5")
            .headline()
            .starts_with("Hero slays every enemy ")
    );
    let opening = |evil| {
        let text = duel("F6 S4 D7 A3 W3 hand-and-a-half", evil).to_string();
        text.split("\n\n").next().unwrap().to_owned()
    };
    assert!(opening("F3 S3 D7").contains("Two hands are better for Good"));
    assert_says("/duel good:F5 S3 hand-and-a-half evil:F3 D7", &["With two it wins 47.2%"]);
    assert!(!opening("F7 S9 D1 A3").contains("Two hands"));
}

#[test]
fn a_fight_too_big_for_best_play_is_answered_under_a_stated_limit() {
    let side = "12x F5 S4 D5 A2 W3 M5 Fate3 trapped";
    let no_hurry = Budget::new(Duration::MAX, 256_000_000);
    let answer =
        oddjutant::answer(&request(side, &format!("{side} transfixed")), &no_hurry).unwrap();
    let limit = figure(&answer, "good.might_limit");
    let giant = "F5 S4 D9 W20 M10 Fate10 strikes40 lotw bane trapped";
    let giants = oddjutant::answer(&request(giant, &format!("{giant} transfixed")), &no_hurry);
    assert!(figure(&giants.unwrap(), "good.might_limit") < 10.0);
    assert!(limit < 5.0 && answer.to_string().contains("Too big for best play"), "{answer}");
    assert!(duel("4x F5 S4 D5 A3 W3 M3 Fate3", "4x F5 S4 D5 A3 W3 M3 Fate3").json()["good"]["might_limit"].is_null());
}

#[test]
fn many_strength_dice_give_what_a_few_would() {
    // Two more dice, on models that make no strikes, take the count past what is rolled first.
    let kills = |unused: &str| {
        let good =
            format!("2x F5 S3 D5 monstrous charge heroic strength + 2x F1 S1 D5 A0 {unused}");
        figure(
            &ask(&format!("/duel good:{good} evil:F4 S4 D6 W2 heroic strength edition:2018")),
            "good.kills",
        )
    };
    assert!((kills("heroic strength") - kills("")).abs() < 1e-12);
}
