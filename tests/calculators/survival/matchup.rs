//! Card against card: known figures, the referee followed round by round, and real dice.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::mechanisms::is_more_harm;
use super::referee::{ACID_BREATH, Card, Order, Position, outcomes, play};
use crate::support::{ask, assert_figures, assert_reads_back, assert_refused, assert_says, figure};

const ADJACENT: Order = Order { special: None, is_ranged: false, is_matchup: true };

type Spread = BTreeMap<Position, f64>;

struct Fight<'a> {
    cards: [&'a Card; 2],
    /// By side and position, where its adjacent turn leads.
    known: BTreeMap<(usize, Position), Spread>,
}

/// Turns the first card's view of a position into that of `side`, and back.
fn seen_by<T>(side: usize, mut both: [T; 2]) -> [T; 2] {
    both.rotate_left(side);
    both
}

fn is_over(position: &Position) -> bool {
    position.iter().any(|troop| troop.lives.is_empty())
}

/// Where the most harmful of a card's attacks leads.
fn best_turn(cards: [&Card; 2], before: &Position) -> Spread {
    let harm = |spread: &Spread| {
        spread.iter().fold([0.0; 2], |[kills, wounds], ([_, after], chance)| {
            let slain = (before[1].lives.len() - after.lives.len()) as f64;
            [kills + chance * slain, wounds + chance * f64::from(before[1].life() - after.life())]
        })
    };
    let specials = ["Wrist Rocket", ACID_BREATH].into_iter().filter(|it| cards[0].has(it));
    let each = specials.map(|it| outcomes(cards, before, Order { special: Some(it), ..ADJACENT }));
    each.fold(outcomes(cards, before, ADJACENT), |best, next| {
        if is_more_harm(harm(&next), harm(&best)) { next } else { best }
    })
}

impl Fight<'_> {
    fn turn(&mut self, side: usize, before: Spread, is_ranged: bool) -> Spread {
        let (cards, mut after) = (seen_by(side, self.cards), Spread::new());
        for (position, weight) in before {
            let seen = seen_by(side, position);
            let results = match () {
                () if is_over(&seen) => Spread::from([(seen, 1.0)]),
                () if is_ranged => outcomes(cards, &seen, Order { is_ranged, ..ADJACENT }),
                () => {
                    let known = self.known.entry((side, seen.clone()));
                    known.or_insert_with(|| best_turn(cards, &seen)).clone()
                }
            };
            for (result, chance) in results {
                *after.entry(seen_by(side, result)).or_default() += weight * chance;
            }
        }
        after
    }

    /// Where it ends, and the mean rounds that are begun. The first card has any `shots`.
    fn finish(&mut self, starts: Option<usize>, shots: u32) -> (Spread, f64) {
        let start = Spread::from([(self.cards.map(Card::troop), 1.0)]);
        let mut going = (0..shots).fold(start, |spread, _| self.turn(0, spread, true));
        let (mut ended, mut rounds) = (Spread::new(), 0.0);
        let mut starters = starts.map_or(vec![0, 1], |side| vec![side]);
        loop {
            for (position, chance) in going.extract_if(.., |position, _| is_over(position)) {
                *ended.entry(position).or_default() += chance;
            }
            let (left, before) = (going.values().sum::<f64>(), std::mem::take(&mut going));
            if left < 1e-13 {
                return (ended, rounds);
            }
            rounds += left;
            for first in &starters {
                let turn = |spread, turn: usize| self.turn(turn % 2, spread, false);
                for (position, chance) in (*first..first + 6).fold(before.clone(), turn) {
                    *going.entry(position).or_default() += chance / starters.len() as f64;
                }
            }
            starters = vec![0, 1];
        }
    }
}

#[track_caller]
fn assert_agrees(cards: [&Card; 2], starts: Option<usize>, shots: u32) {
    let (ended, rounds) = Fight { cards, known: BTreeMap::new() }.finish(starts, shots);
    let mean = |value: &dyn Fn(&Position) -> f64| -> f64 {
        ended.iter().map(|(position, chance)| chance * value(position)).sum()
    };
    let wins = [0, 1].map(|side| mean(&|it| f64::from(it[side].life() > 0)));
    let starts = starts.map_or("", |side| ["starts:first", "starts:second"][side]);
    assert_figures(
        &format!("/matchup first:{} range 6 second:{} shots:{shots} {starts}", cards[0], cards[1]),
        &[
            ("first.wins", wins[0]),
            ("second.wins", wins[1]),
            ("both_destroyed", 1.0 - wins[0] - wins[1]),
            ("rounds", rounds),
            ("first.life_left", mean(&|it| f64::from(it[0].life())) / wins[0]),
            ("second.figures_left", mean(&|it| it[1].lives.len() as f64) / wins[1]),
        ],
    );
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
    let (mut position, mut rounds) = (cards.map(Card::troop), 0.0);
    while !is_over(&position) {
        let first = dice.usize(..2);
        rounds += 1.0;
        for side in (first..first + 6).map(|turn| turn % 2) {
            let mut goes = !is_over(&position);
            while goes {
                let after;
                (after, goes) = play(seen_by(side, cards), seen_by(side, position), ADJACENT, dice);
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
        ("tagawa second:vipers 3 cards", [&tagawa, &vipers]),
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
    assert_refused("/matchup first:krug ranged second:q9", &["`ranged`", "`shots`"]);
}
