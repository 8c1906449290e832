//! Each mechanism of the powers against the referee, for one turn.

use fastrand::Rng;

use super::referee::{ACID_BREATH, Card, Order, outcomes};
use super::rolls::every_way;
use crate::support::{assert_figures, assert_says};

/// By mechanism. Healing and wounds back need a matchup.
const ATTACKING: [&[&str]; 8] = [
    &["height", "Sword of Reckoning 4", "Giant Killer"],
    &["attack aura"],
    &["Soul Weapons", "Hypnosis", "Whip 12", "Net Trip 14"],
    &["Blood Frenzy", "Zettian Targeting", "Bloodlust"],
    &["Shocking Grasp", "Deadly Shot", "Chain Axe", "orc battle cry"],
    &["Double Attack", "Frenzy", "Unleashed Fury"],
    &["Chomp", "Chilling Touch", "Throw 14"],
    &["Maul", "Lethal Sting", "Twist the Blade", "Mortal Blow", "Coil Crush"],
];
const DEFENDING: &[&str] = &[
    "huge",
    "height",
    "Evasive 2",
    "Melee Defense 1",
    "defensive aura",
    "Brothers in Blood",
    "Tough",
    "Shields of Valor",
    "Stealth Dodge",
    "One Shield Defense",
    "Stealthy 13",
    "Vanish 9",
    "Stealth Armor 15",
    "Thorian Speed",
    "Exoskeleton",
];

#[track_caller]
fn assert_agrees(own: &Card, foe: &Card, order: Order) {
    let start = [own.unit_state(), foe.unit_state()];
    let mut expected = vec![("wounds_taken".to_owned(), 0.0)];
    expected.extend((0..=start[1].lives.len()).map(|slain| (format!("killed.{slain}"), 0.0)));
    for ([_, after], chance) in outcomes([own, foe], &start, order) {
        expected[0].1 += chance * f64::from(start[1].life() - after.life());
        expected[1 + start[1].lives.len() - after.lives.len()].1 += chance;
    }
    let reach = if order.is_ranged { "ranged" } else { "adjacent" };
    let special = order.special.unwrap_or_default();
    let targets = if special == "Wild Swing" { "2 targets" } else { "" };
    assert_figures(
        &format!("/survival figure:{foe} attack:{own} {special} {reach} {targets}"),
        &expected.iter().map(|(key, value)| (key.as_str(), *value)).collect::<Vec<_>>(),
    );
}

fn both_reaches() -> [Order; 2] {
    [false, true].map(|is_ranged| Order { is_ranged, ..Order::default() })
}

#[test]
fn each_attacking_power_agrees() {
    let foes =
        [Card::new(2, 2, 0, 2, &[]), Card::new(1, 5, 0, 2, &[]), Card::new(1, 5, 0, 2, &["huge"])];
    for power in ATTACKING.concat() {
        for foe in &foes {
            for order in both_reaches() {
                assert_agrees(&Card::new(2, 1, 2, 0, &[power]), foe, order);
            }
        }
    }
}

#[test]
fn each_defending_power_agrees_against_normal_and_special_attacks() {
    let specials = ["Wrist Rocket", "Rapid Fire", "Ice Shard Breath", "Wild Swing", ACID_BREATH];
    for power in DEFENDING {
        let foe = Card::new(2, 2, 0, 1, &[power]);
        for order in both_reaches() {
            assert_agrees(&Card::new(3, 1, 2, 0, &[]), &foe, order);
            for special in specials.map(Some) {
                assert_agrees(&Card::new(1, 1, 2, 0, &[]), &foe, Order { special, ..order });
            }
        }
    }
}

#[test]
fn mechanisms_agree_together() {
    let mut random = Rng::with_seed(2004);
    for _ in 0..150 {
        let mut mechanisms = random.choose_multiple(ATTACKING, 3);
        mechanisms.sort_by_key(|powers| ATTACKING.iter().position(|it| it == powers));
        let own: Vec<_> = mechanisms.iter().map(|it| it[random.usize(..it.len())]).collect();
        let foe = random.choose_multiple(DEFENDING.iter().copied(), 2);
        let squad = if own.contains(&"Double Attack") { 1 } else { random.usize(1..=2) };
        assert_agrees(
            &Card::new(squad, 1, 2, 0, &own),
            &Card::new(random.usize(1..=3), random.i32(1..=3), 0, random.i32(0..=2), &foe),
            both_reaches()[random.usize(..2)],
        );
    }
}

/// The mean figures slain, and then wounds, from the best way to spend a pool of `dice`.
fn best_split(dice: i32, figures: i32, life_left: i32, foe: &Card) -> [f64; 2] {
    let spending = |spent: i32| {
        let wounds = every_way(|rolls| {
            let (skulls, shields) = (rolls.count(spent, 3), rolls.count(foe.defense, 2));
            let dodges = shields > 0 && foe.has("Stealth Dodge");
            if dodges { 0 } else { (skulls - shields).clamp(0, life_left) }
        });
        wounds.into_iter().fold([0.0; 2], |[kills, harm], (wounds, chance)| {
            let (slain, left) =
                if wounds == life_left { (1, foe.life) } else { (0, life_left - wounds) };
            let [more_kills, more_harm] = best_split(dice - spent, figures - slain, left, foe);
            [
                kills + chance * (f64::from(slain) + more_kills),
                harm + chance * (f64::from(wounds) + more_harm),
            ]
        })
    };
    let each = (1..=dice.min(3)).filter(|_| figures > 0).map(spending);
    each.fold([0.0; 2], |best, next| if is_more_harm(next, best) { next } else { best })
}

fn is_more_harm(one: [f64; 2], other: [f64; 2]) -> bool {
    let is_level = (one[0] - other[0]).abs() < 1e-12;
    if is_level { one[1] > other[1] + 1e-12 } else { one[0] > other[0] }
}

#[test]
fn no_way_to_split_a_pool_does_more_harm() {
    for foe in [
        Card::new(4, 1, 0, 0, &[]),
        Card::new(4, 1, 0, 3, &[]),
        Card::new(3, 1, 0, 3, &["Stealth Dodge"]),
        Card::new(2, 2, 0, 1, &[]),
        Card::new(1, 4, 0, 2, &[]),
    ] {
        let [kills, wounds] = best_split(6, foe.squad as i32, foe.life, &foe);
        assert_figures(
            &format!("/survival figure:{foe} attack:saber storm ranged"),
            &[("kills", kills), ("wounds_taken", wounds)],
        );
    }
    assert_says("/survival figure:krav attack:q9 special", &["Best split: 1 + 1 + 1"]);
}
