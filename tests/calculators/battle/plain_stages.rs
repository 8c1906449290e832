//! A sea battle, its landing and the counter-attack, for the plain solvers: one battle for each way
//! that the one before can end.

use std::collections::{BTreeMap, HashMap};

use super::plain::Ending;
use super::plain_rules::{ATTACKER, DEFENDER, FREE_HIT, Line};
use super::scenario::{Figures, Scenario, Stack, kind};
use super::{minimax, plain};

/// With the defender's best number of fighters scrambled.
pub fn solve(scenario: &Scenario) -> Figures {
    if scenario.fleets.is_none() {
        return with_counter(scenario);
    }
    let each = (0..=scenario.scramble).map(|sent| {
        let (mut landings, mut whole) = (BTreeMap::<Stack, f64>::new(), Figures::default());
        let sea = plain::follow(&at_sea(scenario, sent), |ending| {
            let (wave, drowned) = landing(scenario, sent, &ending.lines);
            *landings.entry(wave).or_default() += ending.chance;
            whole[7] += ending.chance * drowned;
        });
        for (wave, chance) in landings {
            let land = with_counter(&on_land(scenario, sent, wave));
            whole.iter_mut().zip(land).for_each(|(sum, figure)| *sum += chance * figure);
        }
        (whole[7], whole[8]) = (whole[7] + sea[7], whole[8] + sea[8]);
        whole
    });
    let is_lower = |one: &Figures, other: &Figures| match one[4] - other[4] {
        gap if gap.abs() > 1e-12 => gap < 0.0,
        _ => one[8] - one[7] < other[8] - other[7] - 1e-10,
    };
    each.reduce(|best, other| if is_lower(&other, &best) { other } else { best }).unwrap()
}

/// The attacker's figure for the aim, under best play at sea and on land.
pub fn value(scenario: &Scenario) -> f64 {
    if scenario.fleets.is_none() {
        return minimax::value(scenario, None);
    }
    let each = (0..=scenario.scramble).map(|sent| {
        let mut known = HashMap::new();
        let mut onward = |lines: &[Line; 2]| {
            let (wave, drowned) = landing(scenario, sent, lines);
            let land = || minimax::value(&on_land(scenario, sent, wave.clone()), None);
            *known.entry(wave.clone()).or_insert_with(land)
                - if scenario.aim == "profit" { drowned } else { 0.0 }
        };
        minimax::value(&at_sea(scenario, sent), Some(&mut onward))
    });
    each.reduce(f64::min).unwrap()
}

fn with_counter(scenario: &Scenario) -> Figures {
    let mut occupiers = BTreeMap::<Stack, f64>::new();
    let mut figures = plain::follow(scenario, |ending| {
        let [own, enemy] = &ending.lines;
        let clears = own.survivors() > 0 && enemy.in_the_fight() == enemy.count("sub");
        if !scenario.counter.is_empty() && if scenario.is_at_sea { clears } else { ending.captures }
        {
            *occupiers.entry(left_behind(scenario, own)).or_default() += ending.chance;
        }
    });
    for (defender, chance) in occupiers {
        let counter = Scenario {
            edition: scenario.edition,
            low_luck: scenario.low_luck,
            waves: vec![scenario.counter.clone()],
            is_at_sea: scenario.is_at_sea,
            words: [DEFENDER, ATTACKER].map(|side| scenario.words[side].clone()),
            losses: [DEFENDER, ATTACKER].map(|side| scenario.losses[side].clone()),
            defender,
            ..Scenario::default()
        };
        plain::follow(&counter, |Ending { lines: [own, enemy], chance: each, captures }| {
            let clears = own.survivors() > 0 && enemy.in_the_fight() == enemy.count("sub");
            figures[9] +=
                chance * each * f64::from(!if scenario.is_at_sea { clears } else { captures });
        });
    }
    figures
}

/// What a counter-attack finds of the `winner`.
fn left_behind(scenario: &Scenario, winner: &Line) -> Stack {
    let mut free_hits = winner.count(FREE_HIT.name);
    let pieces = winner.surfaced().pieces.into_iter().rev();
    let staying = pieces.filter(|piece| match scenario.is_at_sea {
        true => piece.name != "bmb" && piece.name != FREE_HIT.name,
        false => piece.is_land(),
    });
    let typed = |name: &'static str| match name {
        "bb" | "cv" if scenario.line(&vec![(1, name)], ATTACKER).pieces.len() == 1 => name,
        "bb" | "cv" if free_hits > 0 => {
            free_hits -= 1;
            name
        }
        "bb" => "damaged bb",
        "cv" => "damaged cv",
        _ => name,
    };
    staying.map(|piece| piece.name).map(typed).map(|name| (1, name)).collect()
}

/// Whether the landing has to fight.
fn is_opposed(scenario: &Scenario, sent: usize) -> bool {
    let passes = !["1941", "revised", "classic"].contains(&scenario.edition);
    let [_, enemy] = scenario.fleets.as_ref().unwrap();
    sent > 0 || enemy.iter().any(|(_, name)| !passes || !["sub", "trn"].contains(name))
}

fn at_sea(scenario: &Scenario, sent: usize) -> Scenario {
    let [attacker, mut defender] = scenario.fleets.clone().unwrap();
    defender.retain(|_| is_opposed(scenario, sent));
    defender.push((sent, "ftr"));
    Scenario {
        is_at_sea: true,
        waves: vec![attacker],
        defender,
        scramble: sent,
        reinforcements: vec![],
        rounds: None,
        retreat_at: 0,
        retreat: "",
        ..scenario.clone()
    }
}

/// The first wave on land after the sea battle ends so, and the cost of the troops that drown.
fn landing(scenario: &Scenario, sent: usize, [attacker, defender]: &[Line; 2]) -> (Stack, f64) {
    let [fleet, _] = scenario.fleets.as_ref().unwrap();
    let line = scenario.line(&scenario.waves[0], ATTACKER);
    let mut aboard: Vec<_> = line.pieces.iter().filter(|piece| piece.is_landed).collect();
    let berths: usize =
        fleet.iter().filter(|it| ["bb", "cru"].contains(&it.1)).map(|it| it.0).sum();
    let needs_no_transport = aboard.len() <= berths && aboard.iter().all(|it| it.name == "marine");
    let room = match needs_no_transport || fleet.iter().any(|(_, name)| *name == "trn") {
        true => 2 * attacker.count("trn"),
        false => 100 * attacker.survivors(),
    };
    let berths = attacker.count("bb") + attacker.count("cru");
    let marines: Vec<_> = aboard.extract_if(.., |it| it.name == "marine").take(berths).collect();
    let drowned: usize =
        aboard.drain(..aboard.len().saturating_sub(room)).map(|piece| piece.cost).sum();
    aboard.extend(marines);
    let clears = attacker.survivors() > 0 && defender.in_the_fight() == defender.count("sub");
    aboard.retain(|_| clears);

    let is_ship = |typed: &str| ["bb", "cru"].contains(&kind(typed));
    let mut wave = scenario.waves[0].clone();
    wave.retain(|(_, typed)| !typed.starts_with("landed") && !is_ship(typed));
    for piece in &aboard {
        let is_it =
            |(_, typed): &&(usize, &str)| typed.starts_with("landed") && kind(typed) == piece.name;
        wave.push((1, scenario.waves[0].iter().find(is_it).unwrap().1));
    }
    if !is_opposed(scenario, sent) && !aboard.is_empty() {
        wave.extend(fleet.iter().chain(&scenario.waves[0]).filter(|(_, typed)| is_ship(typed)));
    }
    (wave, drowned as f64)
}

fn on_land(scenario: &Scenario, sent: usize, wave: Stack) -> Scenario {
    let mut land = Scenario { fleets: None, scramble: 0, ..scenario.clone() };
    land.waves[0] = wave;
    land.defender
        .iter_mut()
        .filter(|(_, name)| *name == "ftr")
        .for_each(|(count, _)| *count -= sent);
    land
}
