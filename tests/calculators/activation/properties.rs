use oddjutant::Request;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::{option, sample};

use super::plain::{Army, Member, RULESETS};
use crate::support::{ask, assert_reads_back, assert_share_answered, figure, seeded, try_ask};

fn member(rules: &'static str) -> impl Strategy<Value = Member> {
    let has_pools = matches!(rules, "oathmark" | "song-of-blades");
    let has_commanders = !has_pools && rules != "rampant";
    let rolls_under = has_commanders && rules != "chain";
    let targets = if rules == "song-of-blades" { 1..=7 } else { 1..=13 };
    let numbers = (targets, -2..=1, option::weighted(0.75, 1..=4_u32), 1..=3_u32);
    let orders = (option::weighted(0.25, 2..=3_u32), option::weighted(0.2, 1..=13));
    (numbers, orders, any::<[bool; 3]>()).prop_map(move |(numbers, orders, flags)| {
        let (target, modifier, units, few) = numbers;
        let (brigade, then) = if has_commanders { orders } else { (None, None) };
        let is_under = rolls_under || (rules == "chain" && flags[0]);
        // The plain solver cannot follow a long tail.
        let is_easy = if is_under { target + modifier > 8 } else { target - modifier < 6 };
        Member {
            target,
            is_under,
            modifier,
            units: units.or(is_easy.then_some(3)).filter(|_| has_commanders && then.is_none()),
            reroll: flags[1] && !has_pools,
            general: flags[2] && rolls_under,
            orders: if rules == "warmaster" && then.is_none() { few } else { 1 },
            dice: if has_pools { few } else { 2 },
            brigade,
            then,
            hero: flags[0] && rules == "song-of-blades",
            leader: flags[1] && rules == "song-of-blades",
        }
    })
}

fn army() -> impl Strategy<Value = Army> {
    sample::select(&RULESETS[..]).prop_flat_map(|rules| {
        let may_reroll = !matches!(rules, "oathmark" | "song-of-blades");
        (vec(member(rules), 1..=4), option::weighted(0.3, 1..=8_u32), prop::bool::weighted(0.3))
            .prop_map(move |(members, cap, reroll)| Army {
                rules,
                members,
                cap,
                army_reroll: reroll && may_reroll,
            })
    })
}

fn orders(members: &[Member]) -> Vec<Vec<Member>> {
    let Some((first, rest)) = members.split_first() else { return vec![vec![]] };
    let with_first = |order: Vec<Member>| {
        (0..=order.len()).map(move |at| [&order[..at], &[*first], &order[at..]].concat())
    };
    orders(rest).into_iter().flat_map(with_first).collect()
}

fn typing() -> impl Strategy<Value = String> {
    let pieces = "7+ 8- 3 8 12 0 200 99999999999 2x x3 × + - -1 +1 , ; and units reroll general \
        orders dice SR Ld Cmd Q : ? ( or ) {a=7+,8+} {b=9} 2d6 tnak \
        then brigade army hero heroes wizard leader move";
    let piece = sample::select(pieces.split_whitespace().collect::<Vec<_>>());
    let words = vec((piece, any::<bool>()), 1..7).prop_map(|words| {
        words
            .iter()
            .flat_map(|(word, is_apart)| [*word, if *is_apart { " " } else { "" }])
            .collect()
    });
    prop_oneof![9 => words, 1 => "\\PC{0,30}"]
}

#[track_caller]
fn assert_close(found: f64, expected: f64, what: &str, army: &Army) {
    assert!((found - expected).abs() < 1e-9, "{army}: {what} is {found}, not {expected}");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_ruleset_agrees_with_playing_it_out(army in army(), need in 0..9_u32) {
        let (answer, plain) = (ask(&format!("{army} need:{need} got:{need}")), army.play());
        let check = |key: &str, expected| assert_close(figure(&answer, key), expected, key, &army);
        let chances: Vec<f64> = serde_json::from_value(answer.json()["chances"].clone()).unwrap();
        assert_close(chances.iter().sum(), 1.0, "the sum", &army);
        for (count, chance) in &plain.chances {
            let found = chances.get(*count as usize).copied().unwrap_or(0.0);
            assert_close(found, *chance, "a chance", &army);
        }
        check("mean", plain.mean());
        check("at_least_need", plain.chances.range(need..).map(|(_, chance)| chance).sum());
        check("got.at_most", plain.chances.range(..=need).map(|(_, chance)| chance).sum());
        for (index, acts) in plain.each_acts.iter().enumerate() {
            check(&format!("each.{index}.acts"), *acts);
        }
        match army.rules {
            "black-powder" | "hail-caesar" | "pike-and-shotte" => check("moves", plain.moves),
            _ => prop_assert!(answer.json()["moves"].is_null()),
        }
        let is_units = matches!(army.rules, "rampant" | "oathmark" | "song-of-blades");
        let units = army.members.iter().map(|member| if is_units { Some(1) } else { member.units(None) });
        let is_hidden = army.rules == "warmaster" && army.members.iter().any(|it| it.then.is_some());
        match army.cap.or(units.sum()).filter(|_| !is_hidden) {
            Some(size) => check("share", (plain.units_acting / f64::from(size)).min(1.0)),
            None => prop_assert!(answer.json()["share"].is_null()),
        }
        let is_certain = plain.chances.range(..need).next().is_none();
        prop_assert_eq!(answer.headline().ends_with(" 100%"), is_certain);
        assert_reads_back(&answer);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_order_beats_the_best(army in army()) {
        let answer = ask(&army.to_string());
        let best = &answer.json()["best_order"];
        let mean_of = |members| figure(&ask(&Army { members, ..army.clone() }.to_string()), "mean");
        let highest = orders(&army.members).into_iter().map(mean_of).fold(0.0, f64::max);
        if let Some(rolls) = best["rolls"].as_str() {
            let reordered = try_ask(&answer.canonical().unwrap().clone().with("rolls", rolls)).unwrap();
            assert_close(figure(&reordered, "mean"), figure(&answer, "best_order.mean"), "that order", &army);
        }
        if best["is_proved"] == true {
            assert_close(figure(&answer, "best_order.mean"), highest, "the best mean", &army);
        } else if army.cap.is_none() && !army.army_reroll {
            assert_close(figure(&answer, "mean"), highest, "the mean in any order", &army);
        }
    }

    #[test]
    fn a_search_agrees_with_a_scan(army in army(), place in 0..4_usize, need in 1..7, target in 5..95) {
        let typed = army.to_string();
        let (options, rolls) = typed.split_once("rolls:").unwrap();
        let mut groups: Vec<String> = rolls.split(", ").map(str::to_owned).collect();
        let group = &mut groups[place % army.members.len()];
        *group = match (group.find("units "), need % 2) {
            (Some(at), 0) => format!("{}units ?{}", &group[..at], &group[at + 7..]),
            _ => format!("?x{group}"),
        };
        let command = format!("{options}need:{need} target:{target} rolls:{}", groups.join(", "));
        let reaches = |number: &u64| {
            let answer = try_ask(&command.replace('?', &number.to_string()).parse().unwrap());
            answer.is_ok_and(|answer| figure(&answer, "at_least_need") >= f64::from(target) / 100.0 - 1e-12)
        };
        prop_assert_eq!(ask(&command).json()["solved"].as_u64(), (0..=50).find(reaches));
    }
}

#[test]
fn any_text_is_answered_or_refused() {
    let inputs = (typing(), sample::select(&RULESETS[..]));
    assert_share_answered(3000, inputs, 0.03..0.3, |(rolls, rules)| {
        let request = Request::new("activate").with("rolls", rolls).with("rules", rules);
        let answer = try_ask(&request.with("need", 2)).inspect_err(|refusal| {
            assert!(matches!(refusal.option(), Some("rolls" | "dice")), "{refusal}");
        });
        answer.inspect(assert_reads_back).is_ok()
    });
}
