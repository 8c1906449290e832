//! Known figures.

use super::duel;
use crate::support::{assert_figures, figure};

#[test]
fn the_commonly_quoted_example() {
    assert_figures(
        "/duel good:F7 A4 on 5+ evil:F4 A6 on 3+",
        &[
            ("tie", 0.425186438117),
            ("good.wins", 0.625753925633),
            ("good.wounds_if_wins", 4.0 / 3.0),
            ("good.wounds", 0.83433856751),
            ("good.kills_all", 0.502148211928),
            ("evil.wounds_if_wins", 4.0),
            ("evil.wounds", 1.496984297469),
        ],
    );
}

#[test]
fn who_wins() {
    for (options, wins) in [
        ("good:F4 evil:F4", 0.5),
        ("good:F5 A2 evil:F4 A2", 0.610339506173),
        ("good:F5 A2 elven evil:F5 A2", 0.536779835391),
        ("good:F5 2h evil:F4", 0.472222222222),
        ("good:F4 2h evil:F4 edition:2018", 0.361111111111),
        ("good:F4 duel -1 evil:F4", 0.361111111111),
        ("good:F3 + F5 evil:F4", 0.74537037037),
        ("good:F4 banner evil:F4", 0.648148148148),
        ("good:F4 banner evil:F4 banner", 0.5),
        ("good:F5 A2 banner evil:F4 A2 banner", 0.647698045267),
        ("good:F6 A3 lotw banner evil:F7 A2", 0.563682413123),
        ("good:F6 A3 heroic strike evil:F7 A3 edition:2018", 0.62308170439),
        ("good:F6 A3 heroic strike evil:F7 A3 heroic strike", 0.417945530407),
        ("good:F6 A3 M3 evil:F7 A3 M3", 0.035815329218),
        ("good:F5 A2 M1 + F3 evil:F5 A3", 0.613468792867),
        ("good:F5 A2 M1 heroic strike evil:F5 A3", 0.528420781893),
    ] {
        assert_figures(&format!("/duel {options}"), &[("good.wins", wins)]);
    }
}

#[test]
fn who_dies() {
    for (options, figures) in [
        (
            "good:F7 dice4 strikes2 on 5+ evil:F4 dice6 strikes3 on 6/4+",
            [0.625753925633, 0.347641069796, 0.085981302965],
        ),
        ("good:F5 S4 D7 A3 W3 evil:F4 S3 D6 A2 W2", [0.719264403292, 0.186475956409, 0.0]),
        ("good:F3 S1 D3 evil:F9 S9 D10", [0.416666666667, 0.0, 0.388888888889]),
        ("good:F4 S3 D5 prone evil:F4 S3 D5", [0.5, 0.0, 0.277777777778]),
        ("good:F4 S3 D6 shielding evil:2x F3 S3 D5", [0.610339506173, 0.0, 0.119062928669]),
        (
            "good:F5 S3 D6 wound +1 + F6 S3 spear wound +1 evil:F4 S3 D5 A2",
            [0.610339506173, 0.45775462963, 0.119062928669],
        ),
        ("good:F4 S3 D5 reroll wounds evil:F4 S3 D8", [0.5, 0.114583333333, 0.166666666667]),
        ("good:F4 S3 D5 2h burly evil:F4 S3 D8 reroll 1s", [0.5, 0.111111111111, 0.194444444444]),
        (
            "good:F5 S4 D7 A2 W2 charge lance evil:F4 S4 D7 A2 W2 Fate1",
            [0.719264403292, 0.348285781018, 0.00779821102],
        ),
        (
            "good:5x F3 S3 D5 evil:F6 S4 D7 A3 W2 Fate1 trapped heroic defence",
            [0.439770161751, 0.162771350138, 0.560229838249],
        ),
        (
            "good:F7 S7 D7 A3 W3 mighty blow evil:F6 S4 D5 A3 W3 Fate3",
            [0.647698045267, 0.131938490703, 0.001631027568],
        ),
        (
            "good:F5 S4 D6 A2 bane evil:F6 S6 D6 A3 W3 Fate1",
            [0.280735596708, 0.039857522989, 0.629356352881],
        ),
        (
            "good:F5 S4 D6 A2 evil:2x F3 S3 D5 trapped",
            [0.610339506173, 0.678155006859, 0.119062928669],
        ),
        (
            "good:F5 S4 D6 A2 heroic strength evil:F7 S7 D7 A3 W3",
            [0.280735596708, 0.0, 0.629356352881],
        ),
    ] {
        let keys = ["good.wins", "good.kills", "evil.kills"];
        let expected: Vec<_> = keys.into_iter().zip(figures).collect();
        assert_figures(&format!("/duel {options}"), &expected);
    }
}

#[test]
fn might_that_the_duel_leaves_goes_on_the_wound_roll() {
    // 21 rolls in 36 win unaided and then wound on 4+; 5 more take the Might and wound on 5+.
    assert_figures(
        "/duel good:F5 S3 D5 M1 evil:F4 S3 D5",
        &[
            ("good.kills", 21.0 / 36.0 / 2.0 + 5.0 / 36.0 / 3.0),
            ("good.might_in_duel", 5.0 / 36.0),
            ("good.might_spent", 5.0 / 36.0 + 21.0 / 36.0 / 6.0),
        ],
    );
}

#[test]
fn a_spare_die_is_rerolled_before_might_is_spent() {
    let spent = |good| figure(&duel(good, "F4 A2"), "good.might_in_duel");
    assert_eq!(spent("F5 A2 M2 banner"), spent("F5 A3 M2"));
}

#[test]
fn each_model_has_its_own_chance_to_die() {
    let each = 0.610339506173;
    assert_figures(
        "/duel good:F5 A2 on 4+ evil:F3 + F3 spear on 6",
        &[("evil.models.0.dies", each * 0.75), ("evil.models.1.dies", 0.0)],
    );
    assert_figures(
        "/duel good:F5 A2 on 4+ evil:2x F3",
        &[("good.kills_any", each * 0.75), ("evil.models.1.dies", each * 0.25)],
    );
}

#[test]
fn what_cannot_be_known_is_null() {
    let answer = duel("F4 S3", "F4 S3 D5");
    assert!(answer.json()["good"]["kills"].is_number());
    for key in ["wounds", "wounds_if_wins", "kills", "kills_all"] {
        assert!(answer.json()["evil"][key].is_null(), "{key}");
    }
    assert_eq!(figure(&duel("F4 shielding", "F4"), "good.kills"), 0.0);
    assert!(duel("F1 on 4+", "F9 M5").json()["good"]["wounds_if_wins"].is_null());
}
