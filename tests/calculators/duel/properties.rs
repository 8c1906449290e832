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

/// Evil has no dice, so Good wins for nothing.
fn won_fights() -> impl Strategy<Value = Fight> {
    fights().prop_map(|mut fight| {
        fight.sides[0].iter_mut().for_each(|model| model.attacks += 1);
        fight.sides[1].iter_mut().for_each(|model| (model.attacks, model.mount) = (0, None));
        fight
    })
}

fn good_kills(fight: &Fight) -> f64 {
    let answer = try_ask(&fight.request()).unwrap();
    assert!((figure(&answer, "good.wins") - 1.0).abs() < CLOSE);
    figure(&answer, "good.kills")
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
        " rolled ",
        " no ",
        " shield ",
        "[spear]",
        "{Guard = F4 D5 spear}",
        " with ",
        " in the way ",
        " shots",
        " bow ",
        " Will",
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
    fn the_order_of_the_fighting_models_changes_no_figure(fight in fights(), turns in 1..=2) {
        let mut fight = fight;
        for side in &mut fight.sides {
            side.iter_mut().for_each(|model| model.lose(&["targeted"]));
            let first = side.iter().position(|model| !model.supports()).unwrap();
            side.rotate_left(first);
        }
        // Each fighting model takes the supports after it along.
        let files = |side: &[Model]| -> Vec<Vec<usize>> {
            let places: Vec<_> = (0..side.len()).collect();
            places.chunk_by(|_, next| side[*next].supports()).map(<[_]>::to_vec).collect()
        };
        let places = fight.sides.each_ref().map(|side| files(side).into_iter().rev().flatten().collect::<Vec<_>>());
        let sides = [0, 1].map(|side| places[side].iter().map(|it| fight.sides[side][*it].clone()).collect());
        let turns = if fight.sides.iter().flatten().count() > 4 { 1 } else { turns };
        let [one, other] = [&fight, &Fight { sides, ..fight }].map(|it| try_ask(&it.request().with("turns", turns)).unwrap());
        prop_assert_eq!(&one.json()["turns"], &other.json()["turns"]);
        for (side, places) in ["good", "evil"].into_iter().zip(places) {
            let (one, other) = (&one.json()[side], &other.json()[side]);
            for key in ["wins", "wounds", "kills", "kills_any", "kills_all", "hurts", "might_spent"] {
                prop_assert_eq!(&one[key], &other[key], "{}: {}", fight.request(), key);
            }
            for (moved, typed) in places.into_iter().enumerate() {
                prop_assert_eq!(&one["models"][typed], &other["models"][moved]);
            }
        }
    }

    #[test]
    fn a_choice_of_targets_is_never_worse_than_a_forced_one(fight in fights()) {
        let mut fight = fight;
        fight.sides[1].iter_mut().for_each(|model| model.lose(&["targeted"]));
        for (aim, key) in [("win", "good.kills"), ("kill", "good.kills_any")] {
            let of = |fight: &Fight| figure(&try_ask(&fight.request().with("aim", aim)).unwrap(), key);
            let chosen = of(&fight);
            for model in 0..fight.sides[1].len() {
                let mut forced = fight.clone();
                forced.sides[1][model].keywords.push("targeted");
                prop_assert!(chosen > of(&forced) - CLOSE, "{}", forced.request());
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
            model.attacks = model.attacks.max(1);
        }
        let answer = try_ask(&fight.request()).unwrap();
        let strikes: i32 = fight.sides[0].iter().map(Model::strikes).sum();
        let gap = figure(&answer, "good.wounds") - f64::from(strikes) * figure(&answer, "good.wins");
        prop_assert!(gap.abs() < CLOSE, "{}", fight.request());
    }

    #[test]
    fn once_the_duel_is_won_more_might_never_lowers_kills_or_raises_losses(fight in won_fights()) {
        let before = good_kills(&fight);
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            for model in 0..fight.sides[side].len() {
                let mut richer = fight.clone();
                richer.sides[side][model].might += 1;
                prop_assert!(sign * (good_kills(&richer) - before) > -CLOSE, "{}", richer.request());
            }
        }
    }

    #[test]
    fn best_play_is_never_worse_than_spending_no_might(fight in won_fights()) {
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            let mut thrifty = fight.clone();
            thrifty.sides[side].iter_mut().for_each(|model| model.might = 0);
            prop_assert!(sign * (good_kills(&fight) - good_kills(&thrifty)) > -CLOSE, "{}", fight.request());
        }
    }

    #[test]
    fn a_reroll_is_advised_to_win_just_when_it_changes_the_chance(fight in fights(), seed in any::<u64>()) {
        let mut fight = fight;
        fight.sides.iter_mut().flatten().for_each(|model| model.lose(&["heroic strike"]));
        let answer = try_ask(&fight.with_dice_down(seed).request()).unwrap();
        assert_reads_back(&answer);
        let advice = &answer.json()["advice"];
        if let Some(standing) = advice["wins_if_they_stand"]["good"].as_f64() {
            let is_changed = (figure(&answer, "good.wins") - standing).abs() > CLOSE;
            prop_assert_eq!(advice["reroll"]["helps_to_win"] == true, is_changed, "{}", answer);
        }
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
fn any_text_is_answered_or_refused_by_the_other_commands() {
    for (command, option, opening) in [
        ("/shoot at:D5", "shooters", "Sv4+ S3"),
        ("/shoot shooters:Sv4+ bow", "at", "D5"),
        ("/cast", "caster", "4+"),
        ("/cast caster:4+", "resist", "dice1"),
        ("/courage", "model", "C7+"),
    ] {
        let request: oddjutant::Request = command.parse().unwrap();
        assert_share_answered(300, jumble(), 0.15..0.6, |after| {
            let line = format!("{opening} {after}");
            reads_back_or_is_refused(&request.clone().with(option, line)).is_some()
        });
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
