//! A matchup by plain minimax: list every state with the referee, and improve all their values
//! again and again until none moves.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::referee::{ACID_BREATH, Card, Order, Position, play};
use super::rolls::every_way;
use crate::support::{ask, assert_figures, figure};

const SPECIALS: [(&str, i32); 2] = [("Wrist Rocket", 4), (ACID_BREATH, 4)];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Next {
    FreeTurns(u32),
    Round {
        starts: Option<usize>,
    },
    /// `extra` is its further Move, once that is rolled.
    Turn {
        side: usize,
        left: u32,
        extra: Option<i32>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    position: Position,
    distance: i32,
    next: Next,
}

/// The first card's wins, the second's, the rounds, the first's life and the second's figures.
type Value = [f64; 5];
type Options = Vec<Vec<(State, f64)>>;

pub struct Game<'a> {
    pub cards: [&'a Card; 2],
    pub distance: Option<i32>,
    pub starts: Option<usize>,
    /// The first card's.
    pub shots: Option<u32>,
}

/// Turns the first card's view of a position into that of `side`, and back.
pub fn seen_by<T>(side: usize, mut both: [T; 2]) -> [T; 2] {
    both.rotate_left(side);
    both
}

pub fn is_over(position: &Position) -> bool {
    position.iter().any(|unit_state| unit_state.lives.is_empty())
}

impl Game<'_> {
    /// Each with its range.
    fn attacks(&self, side: usize) -> Vec<(Option<&'static str>, i32)> {
        let (own, foe) = (self.cards[side], self.cards[1 - side]);
        let can_use = |name| own.has(name) && !(name == ACID_BREATH && foe.has("huge"));
        let specials = SPECIALS.into_iter().filter(|(name, _)| can_use(name));
        let normal = (None, own.range + i32::from(own.has("Reach")));
        [normal].into_iter().chain(specials.map(|(name, range)| (Some(name), range))).collect()
    }

    fn start(&self) -> State {
        let ranges = [0, 1].map(|side| self.attacks(side).iter().map(|it| it.1).max().unwrap());
        let longer = (ranges[0] != ranges[1]).then_some(usize::from(ranges[1] > ranges[0]));
        let position = self.cards.map(Card::unit_state);
        match self.shots {
            Some(shots) => State { position, distance: 1, next: Next::FreeTurns(shots) },
            None => State {
                position,
                distance: self.distance.unwrap_or(ranges[0].max(ranges[1])),
                next: Next::Round { starts: self.starts.or(longer) },
            },
        }
    }

    fn turn(
        &self,
        side: usize,
        state: &State,
        order: Order,
        then: [State; 2],
    ) -> Vec<(State, f64)> {
        let (cards, seen) = (seen_by(side, self.cards), seen_by(side, state.position.clone()));
        let results = every_way(|rolls| play(cards, seen.clone(), order, rolls)).into_iter();
        let each = results.map(|((after, again), chance)| {
            (State { position: seen_by(side, after), ..then[usize::from(again)].clone() }, chance)
        });
        each.collect()
    }

    /// Who chooses, and among what.
    fn options(&self, state: &State) -> (usize, Options) {
        let then = |distance, next| State { distance, next, position: state.position.clone() };
        let by_chance = |each: Vec<(Next, f64)>| {
            (
                0,
                vec![
                    each.into_iter()
                        .map(|(it, chance)| (then(state.distance, it), chance))
                        .collect(),
                ],
            )
        };
        let order = Order { is_matchup: true, ..Order::default() };
        let (side, left, extra) = match state.next {
            Next::FreeTurns(0) => {
                return by_chance(vec![(Next::Round { starts: self.starts }, 1.0)]);
            }
            Next::FreeTurns(left) => {
                let next = [left - 1, left].map(|left| then(1, Next::FreeTurns(left)));
                return (0, vec![self.turn(0, state, Order { is_ranged: true, ..order }, next)]);
            }
            Next::Round { starts } => {
                let bonus = self.cards.map(|card| 3 * i32::from(card.has("Combat Leader")));
                let rolls = (1..=20)
                    .flat_map(|one| (1..=20).map(move |other| one + bonus[0] - other - bonus[1]));
                let leads: Vec<_> = rolls.filter(|lead| *lead != 0).collect();
                let first =
                    leads.iter().filter(|lead| **lead > 0).count() as f64 / leads.len() as f64;
                let first = starts.map_or(first, |side| f64::from(side == 0));
                let turn = |side| Next::Turn { side, left: 6, extra: None };
                return by_chance(vec![(turn(0), first), (turn(1), 1.0 - first)]);
            }
            Next::Turn { side, left, extra: None } if self.cards[side].has("Berserker Charge") => {
                let turn = |extra| Next::Turn { side, left, extra: Some(extra) };
                return by_chance(vec![(turn(4), 0.3), (turn(0), 0.7)]);
            }
            Next::Turn { side, left, extra } => (side, left, extra.unwrap_or(0)),
        };
        let next = match left {
            1 => Next::Round { starts: None },
            _ => Next::Turn { side: 1 - side, left: left - 1, extra: None },
        };
        let act = |distance: i32, order: Order| {
            let (is_ranged, has_moved) = (distance > 1, distance < state.distance);
            let order = Order { is_ranged, has_moved, began_apart: state.distance > 1, ..order };
            let again = Next::Turn { side, left, extra: None };
            self.turn(side, state, order, [then(distance, next), then(distance, again)])
        };
        let (nearest, mut options) =
            ((state.distance - self.cards[side].pace - extra).max(1), Vec::new());
        for distance in (nearest..=state.distance).rev() {
            for (special, range) in self.attacks(side) {
                let is_too_quick =
                    special.is_none() && distance > 1 && self.cards[1 - side].has("Thorian Speed");
                if range >= distance && !is_too_quick {
                    options.push(act(distance, Order { special, ..order }));
                }
            }
        }
        if options.is_empty() {
            options.push(act(nearest, Order { is_idle: true, ..order }));
        }
        (side, options)
    }

    fn solve(&self) -> Value {
        let (mut states, mut numbers) = (vec![self.start()], BTreeMap::from([(self.start(), 0)]));
        let mut graph = Vec::new();
        while let Some(state) = states.get(graph.len()).cloned() {
            let (side, options) =
                if is_over(&state.position) { (0, Vec::new()) } else { self.options(&state) };
            let mut number = |(state, chance): (State, f64)| {
                let new = || {
                    states.push(state.clone());
                    states.len() - 1
                };
                (*numbers.entry(state.clone()).or_insert_with(new), chance)
            };
            let options: Vec<Vec<_>> =
                options.into_iter().map(|it| it.into_iter().map(&mut number).collect()).collect();
            graph.push((side, options));
        }
        let (mut values, mut change) = (vec![[0.0; 5]; states.len()], 1.0);
        while change > 1e-13 {
            change = 0.0;
            for (place, (side, options)) in graph.iter().enumerate().rev() {
                let State { position: [first, second], next, .. } = &states[place];
                let is_round = matches!(next, Next::Round { .. });
                let mean = |option: &Vec<(usize, f64)>| -> Value {
                    let sum = |key| {
                        option.iter().map(|(to, chance)| chance * values[*to][key]).sum::<f64>()
                    };
                    std::array::from_fn(|key| sum(key) + f64::from(key == 2 && is_round))
                };
                let best = options.iter().map(mean).reduce(|best, next| {
                    if next[*side] > best[*side] + 1e-15 { next } else { best }
                });
                let (life, figures) = (f64::from(first.life()), second.lives.len() as f64);
                let value = best.unwrap_or([life.min(1.0), figures.min(1.0), 0.0, life, figures]);
                change = (0..5)
                    .map(|key| (value[key] - values[place][key]).abs())
                    .fold(change, f64::max);
                values[place] = value;
            }
        }
        values[0]
    }

    fn command(&self) -> String {
        let given = [
            self.distance.map(|it| format!("distance:{it}")),
            self.starts.map(|it| format!("starts:{}", ["first", "second"][it])),
            self.shots.map(|it| format!("shots:{it}")),
        ];
        let [first, second] =
            self.cards.map(|it| format!("{it} move {} range {}", it.pace, it.range));
        format!(
            "/matchup first:{first} second:{second} {}",
            given.map(Option::unwrap_or_default).join(" ")
        )
    }

    /// Two moves can be as good as each other and end differently, so only wins are settled apart.
    #[track_caller]
    pub fn assert_agrees(&self) {
        let [first, second, rounds, life, figures] = self.solve();
        let expected = [
            ("first.wins", first),
            ("second.wins", second),
            ("both_destroyed", 1.0 - first - second),
            ("rounds", rounds),
            ("first.life_left", life / first),
            ("second.figures_left", figures / second),
        ];
        assert_figures(&self.command(), &expected[..if self.start().distance > 1 { 3 } else { 6 }]);
    }
}

fn random_card(random: &mut Rng) -> Card {
    const ANY: [&str; 14] = [
        "Wait Then Fire",
        "First Assault 2",
        "Bayonet Attack 1",
        "Stealth Dodge",
        "Evasive 2",
        "Thorian Speed",
        "Melee Defense 1",
        "Sword of Reckoning 4",
        "Counter Strike",
        "Frenzy",
        "Combat Leader",
        "Berserker Charge",
        "Reach",
        "huge",
    ];
    const LONE: [&str; 5] =
        ["Wrist Rocket", ACID_BREATH, "Regenerate", "Vanish 9", "Double Attack"];
    let squad = random.usize(1..=2);
    let words = ANY.iter().chain(if squad == 1 { &LONE[..] } else { &[] });
    let words: Vec<_> = words.copied().filter(|_| random.u8(..7) == 0).collect();
    let life = if squad == 1 { random.i32(2..=3) } else { 1 };
    let card = Card::new(squad, life, random.i32(2..=3), random.i32(1..=2), &words);
    Card { pace: random.i32(1..=4), range: [1, 1, 3, 5, 6][random.usize(..5)], ..card }
}

fn each_seeded_game(count: usize, check: impl Fn(&Game)) {
    let mut random = Rng::with_seed(2024);
    for _ in 0..count {
        let cards = [random_card(&mut random), random_card(&mut random)];
        let distance = (random.u8(..3) == 0).then(|| random.i32(1..=9));
        let starts = (random.u8(..3) == 0).then(|| random.usize(..2));
        check(&Game { cards: cards.each_ref(), distance, starts, shots: None });
    }
}

#[test]
fn seeded_matchups_with_distance_agree() {
    each_seeded_game(80, |game| game.assert_agrees());
}

#[test]
fn swapping_the_sides_swaps_the_figures() {
    each_seeded_game(150, |game| {
        let swapped =
            Game { cards: seen_by(1, game.cards), starts: game.starts.map(|it| 1 - it), ..*game };
        let [one, other] = [game, &swapped].map(|it| ask(&it.command()));
        for (key, opposite) in [("first", "second"), ("second", "first")] {
            for name in ["wins", "wins_starting", "wins_adjacent"] {
                let gap = figure(&one, &format!("{key}.{name}"))
                    - figure(&other, &format!("{opposite}.{name}"));
                assert!(gap.abs() < 1e-9, "{}: {name}", game.command());
            }
        }
    });
}
