use proptest::prelude::*;
use proptest::sample::select;

use super::model::{Fight, Model};
use super::request;
use crate::support::{
    assert_reads_back, assert_share_answered, figure, reads_back_or_is_refused, seeded, try_ask,
};

const CLOSE: f64 = 1e-9;

fn fights() -> impl Strategy<Value = Fight> {
    any::<u64>().prop_map(|seed| Fight::random(seed, 12))
}

fn good_wins(fight: &Fight) -> f64 {
    figure(&try_ask(&fight.request()).unwrap(), "good.wins")
}

fn jumble() -> impl Strategy<Value = String> {
    const PIECES: &[&str] = &[
        "F4",
        "F5 ",
        " F3 S3 D5 ",
        "S",
        "D",
        "A",
        "W",
        "M",
        "Fate",
        "C",
        "0",
        "1",
        "2",
        "6",
        "40",
        "99999999999",
        " ",
        " ",
        " + ",
        "+",
        "-",
        "/",
        ":",
        ",",
        ";",
        "x",
        "?",
        "(",
        " or ",
        ")",
        "[",
        "]",
        "{",
        "=",
        "}",
        "{Orc = F3}",
        "{a, b and c = F4 + F3 spear}",
        "Bob: ",
        "é",
        "`",
        " on ",
        " duel ",
        " wound ",
        " dice",
        " strikes",
        " 2h ",
        " banner ",
        " spear ",
        " charge ",
        " shielding ",
        " heroic strike ",
    ];
    prop::collection::vec(select(PIECES), 0..8).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn swapping_sides_swaps_the_answer(fight in fights()) {
        let mut swapped = fight.clone();
        swapped.sides.reverse();
        let [one, other] = [&fight, &swapped].map(|fight| try_ask(&fight.request()).unwrap());
        for key in ["wins", "wounds", "kills", "kills_all", "might_spent"] {
            for (side, opposite) in [("good", "evil"), ("evil", "good")] {
                let gap = figure(&one, &format!("{side}.{key}")) - figure(&other, &format!("{opposite}.{key}"));
                prop_assert!(gap.abs() < CLOSE, "{}: {side}.{key} differs by {gap}", fight.request());
            }
        }
    }

    #[test]
    fn the_chances_sum_to_one_and_the_form_reads_back(fight in fights()) {
        let answer = try_ask(&fight.request()).unwrap();
        let sum = |keys: &[&str]| keys.iter().map(|key| figure(&answer, key)).sum::<f64>();
        prop_assert!((sum(&["good.wins", "evil.wins"]) - 1.0).abs() < CLOSE);
        prop_assert!((sum(&["good.higher", "tie", "evil.higher"]) - 1.0).abs() < CLOSE);
        assert_reads_back(&answer);
    }

    #[test]
    fn the_wins_that_might_is_counted_over_are_all_the_wins(mut fight in fights()) {
        // A strike that cannot fail turns the chance of winning into the number of wounds.
        for model in fight.sides.iter_mut().flatten() {
            model.keywords.retain(|keyword| ["2h", "burly", "elven", "banner", "lotw", "heroic strike"].contains(keyword));
            (model.defence, model.wound_modifier) = (1, 9);
        }
        let answer = try_ask(&fight.request()).unwrap();
        let strikes: i32 = fight.sides[0].iter().map(Model::strikes).sum();
        let gap = figure(&answer, "good.wounds") - f64::from(strikes) * figure(&answer, "good.wins");
        prop_assert!(gap.abs() < CLOSE, "{}", fight.request());
    }

    #[test]
    fn a_banner_more_might_fight_or_attacks_never_hurts(fight in fights()) {
        let improvements: [fn(&mut Model); 4] = [
            |model| model.keywords.push("banner"),
            |model| model.might += 1,
            |model| model.fight += 1,
            |model| model.attacks += 1,
        ];
        let before = good_wins(&fight);
        for improve in improvements {
            let mut better = fight.clone();
            improve(better.sides[0].last_mut().unwrap());
            prop_assert!(good_wins(&better) >= before - CLOSE, "{}", better.request());
        }
    }
}

#[test]
fn any_text_is_answered_or_refused() {
    let line = prop_oneof![
        jumble().prop_map(|after| format!("F4 {after}")),
        jumble().prop_map(|before| format!("{before}: F4")),
        (jumble(), ".{0,12}").prop_map(|(name, noise)| format!("{{{name}{noise} = F4}}")),
        jumble(),
        ".{0,12}",
    ];
    assert_share_answered(1000, line, 0.15..0.5, |line| {
        reads_back_or_is_refused(&request(&line, "F4 S3 D5")).is_some()
    });
}
