//! One commander, unit or model, as its ruleset has it roll.

use super::actor::{Actor, Order, Rerolls, Roll};
use crate::dice::Chance;
use crate::games::activation::activate::question::Question;
use crate::games::activation::rules::{Direction, Group, Rules, Tally, Test, Totals};

const DOUBLE_SIX: Test = Test { number: 12, direction: Direction::Over };

#[derive(Debug, Clone)]
pub struct Member {
    /// Its place in the question.
    pub group: usize,
    /// The chance of each of its tests, on one roll or one die.
    pub passes: Vec<Chance>,
    /// For each order that was typed, the chance of at least one, two and three moves from one
    /// roll. It is empty where the rules count no moves.
    pub moves: Vec<[Chance; 3]>,
    pub has_reroll: bool,
    pub actor: Actor,
    /// One for each 1 that it can add to the count. An endless run repeats the first.
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Copy)]
pub struct Step {
    /// The units that act for the first time.
    pub units: u32,
    /// On average.
    pub moves: f64,
}

impl Member {
    pub fn new(totals: &Totals, question: &Question, place: usize) -> Self {
        let (rules, group) = (question.rules, &question.groups[place]);
        let passes: Vec<_> = group.tests(rules).map(|test| totals.chance(test)).collect();
        let by =
            |test: Test, margin: i32| totals.chance(rules.with_naturals(test.modified(-margin)));
        let needs = group.needs().filter(|_| rules.has_blunders);
        let moves: Vec<_> = needs.map(|test| [0, 2, 3].map(|margin| by(test, margin))).collect();
        let rerolls = Rerolls {
            own: group.reroll && rules.has_commanders(),
            army: question.has_army_reroll(),
        };
        let rolls: Vec<_> = passes.iter().map(|pass| roll(totals, rules, group, *pass)).collect();
        let one_unit = vec![Step { units: 1, moves: moves.first().map_or(0.0, moves_per_pass) }];
        let (actor, steps) = match group.units_to_order(question.units) {
            _ if rules == Rules::SongOfBlades => {
                let sure = group.sure_dice(rules);
                (Actor::pool(sure as usize, (group.pool() - sure) as usize, passes[0]), one_unit)
            }
            _ if !rules.has_commanders() => {
                (Actor::limited(&[Order { roll: rolls[0], adds: 1 }], rerolls), one_unit)
            }
            None => (Actor::endless(&rolls, rerolls), one_unit),
            Some(units) => {
                let (orders, steps) = orders(rules, group, units, &rolls, &moves);
                (Actor::limited(&orders, rerolls), steps)
            }
        };
        Self { group: place, passes, moves, has_reroll: rerolls.own, actor, steps }
    }

    /// Its first order's chance of at least one, two and three moves. `armys` is the chance that
    /// the army's re-roll is in hand.
    pub fn first_order(&self, armys: f64) -> Option<[Chance; 3]> {
        let (moves, in_hand) = (self.moves.first()?, if self.has_reroll { 1.0 } else { armys });
        let rolls = 1.0 + in_hand * moves[0].complement().value();
        Some(moves.map(|once| Chance::exact(once.value() * rolls, 1.0 - once.value() * rolls)))
    }
}

pub fn moves_per_pass(at_least: &[Chance; 3]) -> f64 {
    let total: f64 = at_least.iter().map(|chance| chance.value()).sum();
    if total > 0.0 { total / at_least[0].value() } else { 0.0 }
}

fn roll(totals: &Totals, rules: Rules, group: &Group, pass: Chance) -> Roll {
    let fails = pass.complement().value();
    match rules.played_as() {
        Rules::Oathmark => {
            let fails = fails.powi(group.pool() as i32);
            Roll { pass: Chance::exact(1.0 - fails, fails), fatal: Chance::IMPOSSIBLE }
        }
        _ if !group.may_end_turn(rules) => Roll { pass, fatal: Chance::IMPOSSIBLE },
        Rules::BlackPowder => {
            let blunder = totals.chance(DOUBLE_SIX).value() / fails;
            Roll { pass, fatal: Chance::exact(blunder, 1.0 - blunder) }
        }
        _ => Roll { pass, fatal: Chance::CERTAIN },
    }
}

/// A commander's orders to `units`, a brigade at a time. The last brigade may be short.
fn orders(
    rules: Rules,
    group: &Group,
    units: u32,
    rolls: &[Roll],
    moves: &[[Chance; 3]],
) -> (Vec<Order>, Vec<Step>) {
    let (size, each) = (group.brigade.unwrap_or(1), group.orders.unwrap_or(1));
    let (mut orders, mut steps) = (Vec::new(), Vec::new());
    for ordered in (0..units).step_by(size as usize) {
        let brigade = size.min(units - ordered);
        for earlier in 0..each {
            let test = orders.len() % rolls.len();
            let (adds, units) = match rules.counts {
                Tally::Orders => (1, if earlier == 0 { brigade } else { 0 }),
                _ => (brigade as usize, 1),
            };
            let moves = moves.get(test).map_or(0.0, moves_per_pass);
            orders.push(Order { roll: rolls[test], adds });
            steps.extend(std::iter::repeat_n(Step { units, moves }, adds));
        }
    }
    (orders, steps)
}
