//! `24 ipc`, against asking about every mix in turn.

use fastrand::Rng;

use super::random;
use super::scenario::{Scenario, Stack};
use super::witnesses::answer;
use crate::support::{ask, assert_reads_back, assert_refused, assert_says, figure, try_ask};

/// The prices of Global 1940.
const ON_LAND: &[(&str, usize)] =
    &[("inf", 3), ("mech", 4), ("art", 4), ("tank", 6), ("ftr", 10), ("tac", 11), ("bmb", 12)];
const AT_SEA: &[(&str, usize)] = &[("sub", 6), ("dd", 8), ("cru", 12), ("cv", 16), ("bb", 20)];

fn mixes(ipc: usize, prices: &[(&'static str, usize)]) -> Vec<(Stack, usize)> {
    prices.iter().fold(vec![(Stack::new(), 0)], |mixes, &(unit, price)| {
        let each = mixes.iter().flat_map(|(mix, cost)| {
            (0..=(ipc - cost) / price)
                .map(move |count| ([&mix[..], &[(count, unit)]].concat(), cost + count * price))
        });
        each.collect()
    })
}

#[test]
fn a_purchase_is_the_cheapest_of_the_best_mixes() {
    let mut random = Rng::with_seed(21);
    for index in 0..72 {
        let (is_at_sea, is_attacker, ipc) = (index % 3 == 0, index % 2 == 0, random.usize(5..17));
        let deal = || random::small_battle(&mut random, is_at_sea, 6);
        let scenario = std::iter::repeat_with(deal)
            .find(|scenario| scenario.edition == "global" && scenario.waves.len() == 1)
            .unwrap();
        let gun: &[_] = if is_attacker { &[] } else { &[("aa", 5)] };
        let prices = if is_at_sea { AT_SEA.to_vec() } else { [ON_LAND, gun].concat() };
        let tried = mixes(ipc, &prices).into_iter().map(|(mix, cost)| {
            let mut with: Scenario = scenario.clone();
            (if is_attacker { &mut with.waves[0] } else { &mut with.defender }).extend(mix);
            (figure(&answer(&with), "aim.value") * if is_attacker { 1.0 } else { -1.0 }, cost)
        });
        let tried: Vec<_> = tried.collect();
        let best = tried.iter().map(|(value, _)| *value).fold(f64::MIN, f64::max);
        let cheapest =
            tried.iter().filter(|(value, _)| *value >= best - 1e-12).map(|(_, cost)| *cost).min();

        let (request, side) =
            (scenario.request(), if is_attacker { "attacker" } else { "defender" });
        let request =
            request.clone().with(side, format!("{}, {ipc} ipc", request.get(side).unwrap()));
        let bought = try_ask(&request).unwrap();
        assert!((figure(&bought, "aim.value").abs() - best.abs()).abs() < 1e-11, "{request}");
        let spent = prices.iter().map(|(unit, price)| {
            price * bought.json()["bought"][unit].as_u64().unwrap_or(0) as usize
        });
        assert_eq!(Some(spent.sum()), cheapest, "{request}");
        assert_reads_back(&bought);
    }
}

#[test]
fn a_purchase_may_name_its_kinds_stand_alone_or_be_searched_for() {
    let answer =
        ask("/battle attacker:6 inf 2 art 2 tank defender:3 inf + 20 ipc of inf art tank ftr");
    assert!((figure(&answer, "aim.value") - 0.726678944727).abs() < 1e-9);
    assert_says(
        "/battle attacker:24 ipc of ftr tac bmb, 1 inf defender:2 inf",
        &["1 inf, 24 ipc of ftr/tac/bmb"],
    );
    assert_says("/battle attacker:12 ipc of sub defender:1 dd", &["Buy 2 sub: "]);
    assert_says(
        "/battle attacker:12 ipc of sub defender:1 ftr 1 dd",
        &["Buy 1 sub: ", "cannot be reached"],
    );
    assert_says("/battle attacker:1 tank 9 ipc defender:2 aa", &["Buy nothing: "]);
    let needed = figure(&ask("/battle attacker:? ipc defender:3 inf target:80"), "solved");
    let takes =
        |ipc: f64| figure(&ask(&format!("/battle attacker:{ipc} ipc defender:3 inf")), "captures");
    assert!(takes(needed - 1.0) < 0.8 && takes(needed) >= 0.8);
}

#[test]
fn a_purchase_that_cannot_be_made_is_refused() {
    for (sides, phrase) in [
        ("2 ipc defender:1 inf", "nothing to fight with"),
        ("9 ipc defender:9 ipc", "Both sides"),
        ("9 ipc 9 ipc defender:1 inf", "second purchase"),
        ("201 ipc defender:1 inf", "200"),
        ("9 ipc of aa defender:1 inf", "only defend"),
        ("9 ipc of tnaks defender:1 inf", "`tank`"),
        ("9 ipc of mech defender:1 inf edition:1942", "not in this edition"),
    ] {
        assert_refused(&format!("/battle attacker:{sides}"), &[phrase]);
    }
}
