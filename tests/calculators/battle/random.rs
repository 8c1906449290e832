//! Seeded battles across every edition and option.

use fastrand::Rng;

use super::scenario::{Scenario, Stack};

/// Each edition, and what it has none of.
const EDITIONS: [(&str, &[&str]); 6] = [
    ("global", &[]),
    ("1942", &["mech", "tac", "damaged cv"]),
    ("anniversary", &["mech", "tac", "damaged cv"]),
    ("1941", &["mech", "tac", "damaged cv", "art", "aa", "cru"]),
    ("revised", &["mech", "tac", "damaged cv", "cru"]),
    ("classic", &["mech", "tac", "damaged cv", "damaged bb", "art", "cru", "dd"]),
];
const LAND: &[&str] = &["inf", "mech", "art", "tank"];
const PLANES: &[&str] = &["ftr", "tac", "bmb"];
const SHIPS: &[&str] = &["sub", "trn", "dd", "cru", "cv", "bb", "damaged cv", "damaged bb"];

struct Dealer<'a> {
    random: &'a mut Rng,
    missing: &'static [&'static str],
    most_of_a_kind: usize,
}

impl Dealer<'_> {
    fn one_in(&mut self, times: u32) -> bool {
        self.random.u32(..times) == 0
    }

    fn some(&mut self, kinds: &[&'static str]) -> Stack {
        let mut stack = Stack::new();
        for kind in kinds {
            if !self.missing.contains(kind) && self.random.u32(..5) < 2 {
                stack.push((self.random.usize(1..=self.most_of_a_kind), kind));
            }
        }
        stack
    }

    /// Some of `needed`, and perhaps some of `others`.
    fn army(&mut self, needed: &[&'static str], others: &[&'static str]) -> Stack {
        let needed = std::iter::repeat_with(|| self.some(needed)).find(|stack| !stack.is_empty());
        [needed.unwrap(), self.some(others)].concat()
    }

    fn losses(&mut self, stacks: &[Stack]) -> Vec<&'static str> {
        let mut kinds: Vec<_> =
            stacks.concat().iter().map(|(_, kind)| kind.trim_start_matches("damaged ")).collect();
        self.random.shuffle(&mut kinds);
        let named = if self.one_in(2) { self.random.usize(..=kinds.len()) } else { 0 };
        kinds[..named].to_vec()
    }
}

pub fn battle(random: &mut Rng, is_at_sea: bool, most_of_a_kind: usize) -> Scenario {
    let (edition, missing) = EDITIONS[random.usize(..EDITIONS.len())];
    let mut dealer = Dealer { random, missing, most_of_a_kind };
    let offshore: &[_] = if edition == "1941" { &[] } else { &["bb", "cru"] };
    let waves = if dealer.one_in(4) { dealer.random.usize(2..=3) } else { 1 };
    let wave = |_| match is_at_sea {
        true => dealer.army(&[SHIPS, PLANES].concat(), &["sub"]),
        false => dealer.army(&[LAND, PLANES].concat(), offshore),
    };
    let waves: Vec<_> = (0..waves).map(wave).collect();
    let defender = match is_at_sea {
        true => dealer.army(SHIPS, PLANES),
        false => dealer.army(&[LAND, &["aa"]].concat(), PLANES),
    };
    Scenario {
        edition,
        is_at_sea,
        losses: [dealer.losses(&waves), dealer.losses(std::slice::from_ref(&defender))],
        submerge: [dealer.one_in(4), dealer.one_in(4)],
        keep_land: if dealer.one_in(4) { dealer.random.usize(1..=3) } else { 0 },
        rounds: dealer.one_in(4).then(|| dealer.random.usize(1..=4)),
        retreat_at: if dealer.one_in(4) { dealer.random.usize(1..=2 * most_of_a_kind) } else { 0 },
        low_luck: dealer.one_in(5),
        waves,
        defender,
        ..Scenario::default()
    }
}

/// Counted and `last` entries in any mix, or `weakest`.
pub fn order(random: &mut Rng, stacks: &[Stack]) -> Vec<&'static str> {
    if random.u32(..4) == 0 {
        return vec!["weakest"];
    }
    let kinds = stacks.concat();
    let entry = |_| {
        let kind = random.choice(&kinds).unwrap().1.trim_start_matches("damaged ");
        let count = *random.choice(&["", "1 ", "1 ", "2 "]).unwrap();
        &*format!("{count}{kind}{}", if random.u32(..3) == 0 { " last" } else { "" }).leak()
    };
    (0..4).map(entry).collect()
}

/// A battle small enough for the plain minimax, with an aim and with no best play yet.
pub fn small_battle(random: &mut Rng, is_at_sea: bool, most_units: usize) -> Scenario {
    let units = |stack: &Stack| stack.iter().map(|(count, _)| count).sum::<usize>();
    let is_small = |scenario: &Scenario| {
        (3..=most_units).contains(&units(&scenario.waves.concat()))
            && (3..=most_units).contains(&units(&scenario.defender))
    };
    let scenario = std::iter::repeat_with(|| battle(random, is_at_sea, 2)).find(is_small).unwrap();
    Scenario {
        aim: random.choice(["win", "take", "profit"]).unwrap(),
        territory: random.bool().then(|| random.i32(-15..15)),
        keep_land: 0,
        ..scenario
    }
}
