//! Card against card: known figures, the plain minimax, and real dice.

use fastrand::Rng;

use super::minimax::{Game, is_over, seen_by};
use super::referee::{ACID_BREATH, Card, Order, play};
use crate::support::{ask, assert_figures, assert_reads_back, assert_refused, assert_says, figure};

#[track_caller]
fn assert_agrees(cards: [&Card; 2], starts: Option<usize>, shots: u32) {
    let first = Card { range: 6, ..cards[0].clone() };
    Game { cards: [&first, cards[1]], distance: None, starts, shots: Some(shots) }.assert_agrees();
}

#[test]
fn a_heros_powers_agree_with_the_referee() {
    let foes = [Card { copies: 2, ..Card::new(2, 1, 2, 1, &[]) }, Card::new(1, 3, 3, 2, &[])];
    for powers in [
        &["Life Drain", "Chilling Touch"][..],
        &["Regenerate"],
        &["Dragon Healing"],
        &["Counter Strike"],
        &["Headbutt"],
        &["Lumbering Bully"],
        &["Wounded Smash", "Double Attack"],
        &["Hydra Heads"],
        &["Vanish 9"],
        &["Wrist Rocket"],
        &[ACID_BREATH],
    ] {
        for foe in &foes {
            assert_agrees([&Card::new(1, 3, 2, 1, powers), foe], None, 0);
        }
    }
}

#[test]
fn a_squads_powers_agree_with_the_referee() {
    let hero = Card::new(1, 4, 3, 2, &["Double Attack"]);
    for power in ["Dying Swipe", "Counter Strike", "Brothers in Blood", "Exoskeleton", "Frenzy"] {
        assert_agrees([&Card::new(2, 1, 2, 2, &[power]), &hero], None, 0);
    }
    let samurai = Card::new(3, 1, 2, 2, &["Counter Strike", "Bloodlust"]);
    assert_agrees([&samurai, &Card::new(2, 1, 1, 1, &["Unleashed Fury"])], None, 0);
}

#[test]
fn who_starts_and_free_shots_agree_with_the_referee() {
    let cards = [&Card::new(2, 1, 2, 2, &[]), &Card::new(1, 4, 3, 2, &["Evasive 2", "Regenerate"])];
    for (starts, shots) in [(Some(0), 0), (Some(1), 0), (None, 2), (Some(1), 1)] {
        assert_agrees(cards, starts, shots);
    }
}

/// Whether the first card won, and in which round.
fn roll_out(cards: [&Card; 2], dice: &mut Rng) -> [f64; 2] {
    let (mut position, mut rounds) = (cards.map(Card::unit_state), 0.0);
    while !is_over(&position) {
        let first = dice.usize(..2);
        rounds += 1.0;
        for side in (first..first + 6).map(|turn| turn % 2) {
            let mut goes = !is_over(&position);
            while goes {
                let after;
                (after, goes) = play(
                    seen_by(side, cards),
                    seen_by(side, position),
                    Order { is_matchup: true, ..Order::default() },
                    dice,
                );
                position = seen_by(side, after);
            }
        }
    }
    [f64::from(position[0].life() > 0), rounds]
}

#[test]
fn real_dice_agree_for_built_in_cards() {
    const FIGHTS: u32 = 4000;
    let three = |card| Card { copies: 3, ..card };
    let knights = three(Card::new(4, 1, 3, 4, &[]));
    let gruts = three(Card::new(4, 1, 3, 3, &[]));
    let vipers = three(Card::new(3, 1, 3, 0, &["Frenzy"]));
    let tagawa = Card::new(3, 1, 3, 5, &["Counter Strike", "Bloodlust"]);
    let krug = Card::new(1, 8, 2, 3, &["huge", "Wounded Smash", "Double Attack"]);
    let cyprien = Card::new(1, 6, 3, 4, &["Life Drain", "Chilling Touch"]);
    let minions = Card::new(3, 1, 2, 6, &["Deadly Shot"]);
    let mut dice = Rng::with_seed(2004);
    for (options, cards) in [
        ("knights 3 cards second:heavy gruts 3 cards", [&knights, &gruts]),
        ("tagawa second:venoc vipers 3 cards", [&tagawa, &vipers]),
        ("krug second:minions", [&krug, &minions]),
        ("cyprien second:tagawa", [&cyprien, &tagawa]),
    ] {
        let answer = ask(&format!("/matchup first:{options}"));
        let fights: Vec<_> = (0..FIGHTS).map(|_| roll_out(cards, &mut dice)).collect();
        for (place, key) in ["first.wins", "rounds"].into_iter().enumerate() {
            let solved = figure(&answer, key);
            let errors = || fights.iter().map(|fight| fight[place] - solved);
            let noise = errors().map(|error| error * error).sum::<f64>().sqrt();
            assert!(errors().sum::<f64>().abs() < 4.0 * noise, "{options}: {key}");
        }
    }
}

#[test]
fn known_figures() {
    for (options, wins) in [
        ("4x D4 L1 attack 3 second:4x D3 L1 attack 3", 0.621238503545),
        ("4x D4 L1 attack 3, 3 cards second:1x D5 L9 attack 5", 0.999054197915),
        ("D3 L5 attack 3 [double attack] second:3x D4 attack 3 [shields of valor]", 0.215767919884),
    ] {
        let command = format!("/matchup first:{options}");
        assert_figures(&command, &[("first.wins", wins)]);
        assert_reads_back(&ask(&command));
    }
}

#[test]
fn they_start_at_range_and_the_answer_says_how_each_plays() {
    let command = "/matchup first:knights second:krav";
    assert_figures(
        command,
        &[("second.wins", 0.621277191248), ("distance", 7.0), ("first.opening.turn", 2.0)],
    );
    assert_says(
        command,
        &[
            "7 apart: Krav Maga Agents fire from 7 · Knights of Weston need 2 turns to close in",
            "From distance 1 it wins",
        ],
    );
    let wins = |options: &str, key| figure(&ask(&format!("{command} {options}")), key);
    assert!((wins("", "first.wins_adjacent") - wins("distance:1", "first.wins")).abs() < 1e-12);
    assert!((wins("", "first.wins_starting") - wins("starts:first", "first.wins")).abs() < 1e-12);
    assert!((wins("12 spaces", "first.wins") - wins("distance:12", "first.wins")).abs() < 1e-12);
    assert_reads_back(&ask(&format!("{command} distance 12")));
    assert_refused(&format!("{command} 3 spaces distance:4"), &["Two distances"]);
}

#[test]
fn powers_of_movement_and_range_are_played() {
    let wins = |first: &str, distance| {
        figure(
            &ask(&format!(
                "/matchup first:3x D3 attack 3 {first} second:D4 L4 attack 4 range 8 distance:{distance}"
            )),
            "first.wins",
        )
    };
    for (powered, plain, distance) in [
        ("move 4 [Dwarven Strategic Bonding]", "move 6", 7),
        ("move 4 [Charging Assault]", "move 7", 8),
        ("range 5 with laglor", "range 7", 9),
        ("move 5 [Reach]", "move 5 range 2", 7),
    ] {
        assert!((wins(powered, distance) - wins(plain, distance)).abs() < 1e-12, "{powered}");
    }
    assert!(wins("move 4 [Run 3]", 8) < wins("move 7", 8));
    assert_figures(
        "/matchup first:deadeye dan rifle second:knights distance:12",
        &[("first.opening.turn", 2.0)],
    );
    assert_figures(
        "/matchup first:q9 second:drake rotv",
        &[("distance", 8.0), ("first.opening.distance", 6.0)],
    );
    assert_says(
        "/matchup first:D3 attack 3 move 0 second:D3 attack 3 move 0 distance:2",
        &["Neither can finish"],
    );
}

#[test]
fn a_fight_that_cannot_end_says_so() {
    let answer = ask("/matchup first:D1 attack 1 tough second:D1 attack 0");
    assert_eq!(answer.headline(), "First wins 100%");
    let answer = ask("/matchup first:D1 attack 1 tough second:D1 attack 1 tough");
    assert_eq!(answer.headline(), "Neither can finish the other");
    assert!(answer.json()["rounds"].is_null() && figure(&answer, "undecided") == 1.0);
}

#[test]
fn every_word_is_applied_unused_or_refused() {
    assert_says("/matchup first:krug second:knights shots:2", &["Unused: `shots`"]);
    assert_says("/matchup first:krug second:marro warriors", &["Not counted: Water Clone"]);
    assert_says("/matchup first:stingers ? cards second:q9", &["3 cards"]);
    assert_refused("/matchup first:D3 second:q9", &["`attack 3`"]);
    assert_refused("/matchup first:krug ranged second:q9", &["`ranged`", "`distance`"]);
}
