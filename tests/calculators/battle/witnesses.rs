//! The solver against the plain sweep and against real dice.

use fastrand::Rng;
use oddjutant::Answer;

use super::scenario::{self, Figures, KEYS, Scenario, stack};
use super::{land_simulator, plain_stages, random, simulator};
use crate::support::{assert_reads_back, figure, try_ask};

pub fn answer(scenario: &Scenario) -> Answer {
    let request = scenario.request();
    try_ask(&request).unwrap_or_else(|refusal| panic!("{request} was refused: {refusal}"))
}

fn figures(scenario: &Scenario, answer: &Answer) -> Figures {
    KEYS.map(|key| match key {
        "captures" if scenario.is_at_sea => 0.0,
        "holds" if scenario.counter.is_empty() => 0.0,
        _ => figure(answer, key),
    })
}

#[track_caller]
fn assert_agrees_with_the_plain_sweep(scenario: &Scenario) -> Answer {
    let answer = answer(scenario);
    let (found, plain) = (figures(scenario, &answer), plain_stages::solve(scenario));
    for ((key, found), plain) in KEYS.iter().zip(found).zip(plain) {
        assert!(
            (found - plain).abs() < 1e-10,
            "{}: {key} is {found}, not {plain}",
            scenario.request()
        );
    }
    let total: f64 = found[..4].iter().sum();
    assert!((total - 1.0).abs() < 1e-12, "{}: the outcomes sum to {total}", scenario.request());
    answer
}

#[test]
fn small_land_battles_agree_with_the_plain_sweep() {
    let mut random = Rng::with_seed(1);
    for _ in 0..500 {
        let scenario = random::battle(&mut random, false, 4);
        assert_reads_back(&assert_agrees_with_the_plain_sweep(&scenario));
    }
}

#[test]
fn land_battles_with_tails_to_trim_agree_with_the_plain_sweep() {
    let mut random = Rng::with_seed(2);
    for _ in 0..30 {
        assert_agrees_with_the_plain_sweep(&random::battle(&mut random, false, 18));
    }
}

#[test]
fn sea_battles_agree_with_the_plain_sweep() {
    let mut random = Rng::with_seed(3);
    for _ in 0..400 {
        let scenario = random::battle(&mut random, true, 2);
        assert_reads_back(&assert_agrees_with_the_plain_sweep(&scenario));
    }
}

#[test]
fn fleets_that_score_many_hits_of_each_kind_agree_with_the_plain_sweep() {
    let mut random = Rng::with_seed(9);
    for _ in 0..80 {
        let mut scenario = random::battle(&mut random, true, 4);
        scenario.waves.truncate(1);
        scenario.reinforcements.clear();
        scenario.losses = [&scenario.waves[..], std::slice::from_ref(&scenario.defender)]
            .map(|stacks| random::order(&mut random, stacks));
        assert_agrees_with_the_plain_sweep(&scenario);
    }
}

#[test]
fn counted_orders_and_leaving_with_planes_agree_with_the_plain_sweep() {
    let mut random = Rng::with_seed(7);
    for index in 0..400 {
        let mut scenario =
            random::battle(&mut random, index % 3 == 0, if index % 3 == 0 { 2 } else { 4 });
        scenario.losses = [&scenario.waves[..], std::slice::from_ref(&scenario.defender)]
            .map(|stacks| random::order(&mut random, stacks));
        scenario.retreat = if index % 4 == 0 { "planes" } else { "" };
        assert_reads_back(&assert_agrees_with_the_plain_sweep(&scenario));
    }
}

#[test]
fn whole_turns_agree_with_the_plain_sweep() {
    let mut random = Rng::with_seed(8);
    for index in 0..600 {
        let most = if index % 5 == 0 { 2 } else { 3 };
        let mut scenario = random::battle(&mut random, index % 5 == 0, most);
        random::add_the_rest_of_a_turn(&mut random, &mut scenario, most);
        if index % 3 == 0 {
            scenario.losses = [&scenario.waves[..], std::slice::from_ref(&scenario.defender)]
                .map(|stacks| random::order(&mut random, stacks));
        }
        scenario.retreat = if index % 7 == 0 { "planes" } else { "" };
        if index % 10 == 0 {
            scenario.counter =
                random::battle(&mut Rng::with_seed(index), true, 1).waves.swap_remove(0);
            scenario.counter.retain(|(_, name)| ["sub", "ftr", "bmb", "bb"].contains(name));
            scenario.words.iter_mut().for_each(|words| words.retain(|word| *word != "stranded"));
        }
        // Any other order is left to good play in the counter-attack.
        for losses in scenario
            .losses
            .iter_mut()
            .filter(|it| !scenario.counter.is_empty() && **it != ["weakest"])
        {
            losses.clear();
        }
        assert_reads_back(&assert_agrees_with_the_plain_sweep(&scenario));
    }
}

#[test]
fn low_luck_aa_fire_agrees_with_the_plain_sweep() {
    for (fighters, bombers) in [(6, 0), (7, 5), (4, 4), (5, 13), (2, 2)] {
        for (edition, words) in
            [("anniversary", vec![]), ("anniversary", vec!["radar"]), ("revised", vec![])]
        {
            assert_agrees_with_the_plain_sweep(&Scenario {
                edition,
                waves: vec![vec![(2, "inf"), (fighters, "ftr"), (bombers, "bmb")]],
                defender: stack("12 inf, 1 aa"),
                words: [vec![], words],
                low_luck: true,
                ..Scenario::default()
            });
        }
    }
}

#[test]
fn large_and_awkward_battles_agree_with_the_plain_sweep() {
    let land = |attacker, defender| Scenario {
        edition: "global",
        waves: vec![stack(attacker)],
        defender: stack(defender),
        ..Scenario::default()
    };
    for scenario in [
        scenario::large("land100"),
        Scenario { losses: [vec!["art"], vec![]], ..land("30 inf, 30 art", "55 inf") },
        land("12 tank", "160 inf"),
        land("160 inf", "12 tank"),
        land("20 inf", "3 inf, 60 aa"),
    ] {
        assert_agrees_with_the_plain_sweep(&scenario);
    }
}

#[test]
fn the_hint_to_keep_a_land_unit_is_the_answer_with_one_kept() {
    let mut random = Rng::with_seed(4);
    let mut hints = 0;
    for _ in 0..200 {
        let scenario = Scenario { keep_land: 0, ..random::battle(&mut random, false, 9) };
        let answer = answer(&scenario);
        let hint = answer.json()["captures_keeping_one"].as_f64();
        let kept =
            figure(&self::answer(&Scenario { keep_land: 1, ..scenario.clone() }), "captures");
        let expected = hint.unwrap_or_else(|| figure(&answer, "captures"));
        assert!((kept - expected).abs() < 1e-12, "{}", scenario.request());
        hints += usize::from(hint.is_some());
    }
    assert!(hints > 50);
}

#[track_caller]
fn assert_agrees_with_real_dice(scenario: &Scenario, mut play: impl FnMut() -> Figures) {
    const GAMES: u32 = 2500;
    let games: Vec<_> = (0..GAMES).map(|_| play()).collect();
    for (index, exact) in figures(scenario, &answer(scenario)).into_iter().enumerate() {
        let average = |of: &dyn Fn(f64) -> f64| {
            games.iter().map(|game| of(game[index])).sum::<f64>() / f64::from(GAMES)
        };
        let mean = average(&|figure| figure);
        let error = (average(&|figure| (figure - mean).powi(2)) / f64::from(GAMES)).sqrt();
        // A result too rare to turn up adds nothing to the measured error.
        let unseen = if KEYS[index].contains("ipc") { 0.05 } else { 0.003 };
        assert!(
            (mean - exact).abs() < 4.5 * error + unseen,
            "{}: {} is {exact}, and dice give {mean}",
            scenario.request(),
            KEYS[index]
        );
    }
}

#[test]
fn sea_battles_agree_with_real_dice() {
    let mut random = Rng::with_seed(5);
    for index in 0..90 {
        let mut scenario = Scenario { low_luck: false, ..random::battle(&mut random, true, 2) };
        if index % 2 == 0 {
            random::add_the_rest_of_a_turn(&mut random, &mut scenario, 2);
        }
        assert_agrees_with_real_dice(&scenario, || simulator::play(&scenario, &mut random));
    }
}

#[test]
fn whole_turns_agree_with_real_dice() {
    let mut random = Rng::with_seed(9);
    for _ in 0..120 {
        let mut scenario = random::battle(&mut random, false, 3);
        random::add_the_rest_of_a_turn(&mut random, &mut scenario, 3);
        (scenario.losses, scenario.keep_land) = Default::default();
        scenario.low_luck &= scenario.fleets.is_none();
        let sent =
            answer(&scenario).json()["scramble"]["best"]["ftr"].as_u64().unwrap_or(0) as usize;
        assert_agrees_with_real_dice(&scenario, || {
            land_simulator::play(&scenario, sent, &mut random)
        });
    }
}

/// A search halves its range only where more is always better, so it must find what a scan does.
#[test]
fn a_search_finds_what_a_plain_scan_finds() {
    const MOST_SCANNED: usize = 16;
    let mut random = Rng::with_seed(6);
    let mut found = 0;
    for index in 0..160 {
        let scenario = random::battle(&mut random, index % 4 == 0, 2);
        let is_attacker = random.bool();
        let (_, unit) = *random
            .choice(if is_attacker { &scenario.waves[0] } else { &scenario.defender })
            .unwrap();
        let side = if is_attacker { "attacker" } else { "defender" };
        let request = scenario.request();
        let with = |count: &str| {
            request.clone().with(side, format!("{count} {unit}, {}", request.get(side).unwrap()))
        };
        let chances = (0..MOST_SCANNED).map(|count| {
            let battle = with(&count.to_string());
            let wins = figure(&try_ask(&battle).unwrap(), goal(battle));
            if is_attacker { wins } else { 1.0 - wins }
        });
        let chances: Vec<_> = chances.collect();
        if oddjutant::internals::more_is_better_in_battle(&with("0"), &with("1"), side) {
            assert!(
                chances.is_sorted_by(|fewer, more| *fewer <= more + 1e-12),
                "{}: {chances:?}",
                with("?")
            );
        }
        let target = random.u32(20..95);
        if let Some(first) =
            chances.iter().position(|chance| *chance >= f64::from(target) / 100.0 - 1e-12)
        {
            let search = with("?").with("target", target);
            assert_eq!(figure(&try_ask(&search).unwrap(), "solved"), first as f64, "{search}");
            found += usize::from(first > 0);
        }
    }
    assert!(found > 30);
}

#[test]
fn with_no_destroyers_one_more_unit_never_hurts_at_sea() {
    let mut random = Rng::with_seed(10);
    for index in 0..500 {
        let battle = random::battle(&mut random, true, 3);
        let without_destroyers = |stack: &[(usize, &'static str)]| {
            stack
                .iter()
                .copied()
                .filter(|(_, unit)| *unit != "dd")
                .chain([(1, "sub")])
                .collect::<Vec<_>>()
        };
        let stacks = [&battle.waves[0], &battle.defender].map(|stack| without_destroyers(stack));
        let losses =
            stacks.each_ref().map(|it| random::order(&mut random, std::slice::from_ref(it)));
        let (side, mut more) = (index % 2, stacks.clone());
        more[side].push((1, random.choice(&stacks[side]).unwrap().1));
        let [fewer, more] = [stacks, more].map(|[attacker, defender]| Scenario {
            edition: battle.edition,
            losses: losses.clone(),
            waves: vec![attacker],
            defender,
            ..Scenario::default()
        });
        let name = ["attacker", "defender"][side];
        let is_claimed =
            oddjutant::internals::more_is_better_in_battle(&fewer.request(), &more.request(), name);
        assert_eq!(is_claimed, losses[side] != ["weakest"], "{}", more.request());
        let answers = [answer(&fewer), answer(&more)];
        for key in
            ["attacker_wins", "clears", "sinks_every_ship"].into_iter().filter(|_| is_claimed)
        {
            let gain = figure(&answers[1 - side], key) - figure(&answers[side], key);
            assert!(gain > -1e-12, "{}: {key} falls by {gain}", more.request());
        }
    }
}

/// The key of the figure that heads the answer when the attacker stays to the end.
fn goal(battle: oddjutant::Request) -> &'static str {
    let options = ["attacker", "defender", "edition"].into_iter();
    let to_the_end = options.fold(oddjutant::Request::new("battle"), |request, option| {
        request.with(option, battle.get(option).unwrap())
    });
    let answer = try_ask(&to_the_end).unwrap();
    key_in_title(&answer)
}

pub fn key_in_title(answer: &Answer) -> &'static str {
    [
        ("Attacker takes", "captures"),
        ("Attacker clears", "clears"),
        ("Attacker sinks", "sinks_every_ship"),
    ]
    .into_iter()
    .find(|(opening, _)| answer.headline().starts_with(opening))
    .map_or("attacker_wins", |(_, key)| key)
}
