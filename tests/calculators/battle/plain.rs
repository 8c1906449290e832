//! The plain sweep: every state spreads its chance over every pair of results, in about n⁴ work.
//! It shares no code with the solver, and is its reference.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::plain_rules::{ATTACKER, ByReach, DEFENDER, FREE_HIT, Line, Piece};
use super::scenario::{Figures, Scenario};

/// A state with less chance than this is not followed, or large fleets would take all day.
const TOO_RARE: f64 = 1e-19;

/// A line's size and its number. Lines sort from the largest down.
type Key = (Reverse<usize>, usize);
type State = [Key; 2];
/// For each attacker, the chance by the defender's number.
type Table = BTreeMap<Key, Vec<f64>>;
type Chances<T> = Vec<(T, f64)>;

#[derive(Default)]
struct Lines {
    all: Vec<Line>,
    keys: HashMap<Line, Key>,
    in_order: BTreeSet<Key>,
    after_hits: HashMap<(Key, ByReach<usize>), Key>,
}

impl Lines {
    fn key(&mut self, line: Line) -> Key {
        *self.keys.entry(line).or_insert_with_key(|line| {
            let key = (Reverse(line.pieces.len()), self.all.len());
            self.all.push(line.clone());
            self.in_order.insert(key);
            key
        })
    }

    fn after(&mut self, key: Key, hits: ByReach<usize>) -> Key {
        if let Some(left) = self.after_hits.get(&(key, hits)) {
            return *left;
        }
        let left = self.key(self.all[key.1].after(hits));
        self.after_hits.insert((key, hits), left);
        left
    }
}

struct Sweep {
    scenario: Scenario,
    lines: [Lines; 2],
}

/// One way for a whole battle to end.
pub struct Ending {
    pub lines: [Line; 2],
    pub chance: f64,
    pub captures: bool,
}

/// The figures of one battle, with no sea battle before it or counter-attack after.
pub fn follow(scenario: &Scenario, mut ends: impl FnMut(Ending)) -> Figures {
    let mut defenders = vec![(scenario.line(&scenario.defender, DEFENDER), 1.0)];
    let mut figures = Figures::default();
    for (index, wave) in scenario.waves.iter().enumerate() {
        let mut sweep = Sweep { scenario: scenario.in_wave(index), lines: Default::default() };
        let (mut lost, garrison) = (HashMap::new(), scenario.garrison(index));
        for (state, chance) in sweep.fight(index, &std::mem::take(&mut defenders)) {
            let [attacker, defender] = sweep.lines(state);
            let mut lost = |side: usize, stack, left| {
                *lost.entry((side, state[side])).or_insert_with(|| scenario.lost(stack, side, left))
            };
            let left = [attacker.survivors(), defender.survivors()];
            let captures = left[DEFENDER] == 0 && attacker.pieces.iter().any(Piece::is_land);
            let is_over = if scenario.is_at_sea { left[DEFENDER] == 0 } else { captures };
            figures[7] += chance * lost(ATTACKER, wave, attacker);
            if !is_over && index + 1 < scenario.waves.len() {
                defenders.push((scenario.reinforced(defender, index + 1), chance));
                continue;
            }
            figures[match left {
                [0, 0] => 2,
                [_, 0] => 0,
                [0, _] => 1,
                _ => 3,
            }] += chance;
            figures[4] += chance * f64::from(captures);
            figures[5] += chance * left[ATTACKER] as f64;
            figures[6] += chance * left[DEFENDER] as f64;
            figures[8] += chance * lost(DEFENDER, &garrison, defender);
            ends(Ending { lines: [attacker.clone(), defender.clone()], chance, captures });
        }
    }
    figures
}

fn add(table: &mut Table, attacker: Key, defenders: &[(Key, f64)], weight: f64) {
    let row = table.entry(attacker).or_default();
    for ((_, number), chance) in defenders {
        if row.len() <= *number {
            row.resize(number + 1, 0.0);
        }
        row[*number] += weight * chance;
    }
}

impl Sweep {
    fn lines(&self, state: State) -> [&Line; 2] {
        [ATTACKER, DEFENDER].map(|side| &self.lines[side].all[state[side].1])
    }

    /// Every way that one wave can end.
    fn fight(&mut self, index: usize, defenders: &[(Line, f64)]) -> Chances<State> {
        let scenario = self.scenario.clone();
        let wave = &scenario.waves[index];
        let (attacker, mut ships) = (scenario.line(wave, ATTACKER), scenario.bombardment(wave));
        let early_ships =
            if scenario.edition == "revised" { std::mem::take(&mut ships) } else { vec![] };
        let mut table = Table::new();
        for (defender, weight) in defenders {
            let key = self.lines[DEFENDER].key(defender.clone());
            for (attacker, chance) in scenario.aa_fire(&attacker, defender, index) {
                let firing = if attacker.pieces.is_empty() { vec![] } else { early_ships.clone() };
                let left = self.take(DEFENDER, key, &Default::default(), &firing);
                add(&mut table, self.lines[ATTACKER].key(attacker), &left, weight * chance);
            }
        }
        let (mut endings, mut fought) = (Vec::new(), 0);
        while !table.is_empty() {
            table = self.pass(table, fought, &std::mem::take(&mut ships), &mut endings);
            fought += 1;
        }
        endings
    }

    /// Fights one round from each state. The last pass fights all that are left.
    fn pass(
        &mut self,
        mut table: Table,
        fought: usize,
        ships: &[usize],
        endings: &mut Chances<State>,
    ) -> Table {
        let repeats = fought == self.scenario.rounds.unwrap_or(1);
        let mut next = Table::new();
        while let Some(&attacker) = table.keys().next() {
            let mut from = (Reverse(usize::MAX), 0);
            while let Some(&defender) = self.lines[DEFENDER].in_order.range(from..).next() {
                from = (defender.0, defender.1 + 1);
                let mut chance = table[&attacker].get(defender.1).copied().unwrap_or(0.0);
                if chance < TOO_RARE {
                    continue;
                }
                let state = [attacker, defender];
                let settled = self.settle(state, fought);
                if settled != state {
                    add(&mut table, settled[ATTACKER], &[(settled[DEFENDER], 1.0)], chance);
                } else if self.scenario.is_over(self.lines(state), fought) {
                    endings.push((state, chance));
                } else {
                    let round = self.round(state, ships);
                    let unhurt = |left: &[Chances<Key>; 2], side: usize| {
                        left[side]
                            .iter()
                            .find(|(key, _)| *key == state[side])
                            .map_or(0.0, |same| same.1)
                    };
                    if repeats {
                        let each = round.iter().map(|(left, weight)| {
                            weight * unhurt(left, ATTACKER) * unhurt(left, DEFENDER)
                        });
                        chance /= 1.0 - each.sum::<f64>();
                    }
                    for ([attackers, defenders], weight) in &round {
                        for (attacker, each) in attackers {
                            add(
                                if repeats { &mut table } else { &mut next },
                                *attacker,
                                defenders,
                                chance * weight * each,
                            );
                        }
                    }
                }
            }
            table.remove(&attacker);
        }
        next
    }

    fn settle(&mut self, state: State, fought: usize) -> State {
        self.scenario.settled(self.lines(state), fought).map_or(state, |[attacker, defender]| {
            [self.lines[ATTACKER].key(attacker), self.lines[DEFENDER].key(defender)]
        })
    }

    /// For each result of the first strike, what the rest of the round leaves of each side.
    fn round(&mut self, state: State, ships: &[usize]) -> Chances<[Chances<Key>; 2]> {
        let submarine = Piece { name: "sub", ..FREE_HIT };
        let strikes_first = [ATTACKER, DEFENDER]
            .map(|side| self.scenario.strikes_first(self.lines(state), side, &submarine));
        let is_early = |side: usize, piece: &Piece| piece.name == "sub" && strikes_first[side];
        let [attackers, defenders] = self.exchange(state, &[], is_early);
        let [attackers, defenders] =
            [(ATTACKER, attackers), (DEFENDER, defenders)].map(|(side, mut left)| {
                if self.scenario.fires_from_the_grave(self.lines(state), side) {
                    for (key, _) in &mut left {
                        let line = self.lines[side].all[key.1]
                            .clone()
                            .sinking_since(self.lines(state)[side]);
                        *key = self.lines[side].key(line);
                    }
                }
                left
            });
        let mut results = Vec::new();
        for (attacker, one) in &attackers {
            for (defender, other) in &defenders {
                let left = self
                    .exchange([*attacker, *defender], ships, |side, piece| !is_early(side, piece));
                results.push((left, one * other));
            }
        }
        results
    }

    fn exchange(
        &mut self,
        state: State,
        ships: &[usize],
        fires: impl Fn(usize, &Piece) -> bool,
    ) -> [Chances<Key>; 2] {
        [ATTACKER, DEFENDER].map(|side| {
            let (lines, enemy) = (self.lines(state), 1 - side);
            let dice =
                self.scenario.dice(lines[enemy], lines[side], enemy, |piece| fires(enemy, piece));
            self.take(side, state[side], &dice, if enemy == ATTACKER { ships } else { &[] })
        })
    }

    fn take(
        &mut self,
        side: usize,
        key: Key,
        dice: &ByReach<Vec<usize>>,
        ships: &[usize],
    ) -> Chances<Key> {
        let rolls = self.scenario.rolls(dice, ships);
        let mut left = BTreeMap::new();
        for (first, one) in rolls[0].iter().enumerate() {
            for (second, two) in rolls[1].iter().enumerate() {
                for (third, three) in rolls[2].iter().enumerate() {
                    *left
                        .entry(self.lines[side].after(key, [first, second, third]))
                        .or_default() += one * two * three;
                }
            }
        }
        left.into_iter().filter(|(_, chance)| *chance > 0.0).collect()
    }
}
