//! Several turns, by playing each fight that the last can leave: a turn at a time, and as a whole.

use std::cell::RefCell;
use std::collections::HashMap;

use super::duel_roll::{Die, Ending, Game};
use super::play::{Counters, Table, Value, is_better, most_kills};
use super::{duel_roll, strikes};
use crate::duel::model::{Fight, HEROIC_ACTIONS, Model};

fn stands(fight: &Fight, side: usize) -> bool {
    !fight.sides[side].iter().all(Model::supports)
}

/// After each turn, the chance that each side still has a model to strike.
pub fn a_turn_at_a_time(fight: &Fight, turns: usize) -> Vec<[f64; 2]> {
    let mut fights = HashMap::from([(fight.clone(), 1.0)]);
    let mut each_turn = Vec::new();
    for _ in 0..turns {
        let mut next: HashMap<Fight, f64> = HashMap::new();
        for (fight, chance) in fights {
            let is_over = !(stands(&fight, 0) && stands(&fight, 1));
            for (after, further) in if is_over { vec![(fight, 1.0)] } else { one_turn(&fight) } {
                *next.entry(after).or_default() += chance * further;
            }
        }
        let share = |side| next.iter().filter(|it| stands(it.0, side)).map(|it| it.1).sum();
        each_turn.push([share(0), share(1)]);
        fights = next;
    }
    each_turn
}

fn one_turn(fight: &Fight) -> Vec<(Fight, f64)> {
    let (settled, mut results) = (fight.settled(), Vec::new());
    for (ending, chance) in duel_roll::endings(&settled) {
        for (table, further) in strikes::outcome(&settled, &ending, &most_kills, true).1.tables {
            results.push((next_turn(fight, &table, ending.winner), chance * further));
        }
    }
    results
}

fn next_turn(fight: &Fight, table: &Table, winner: usize) -> Fight {
    let mut left = [&table.strikers, &table.victims];
    left.rotate_right(winner);
    let sides = [0, 1].map(|side| {
        let living = fight.sides[side].iter().zip(left[side]).filter(|it| it.1.wounds > 0);
        living.map(|(model, left)| fighting_on(model, left, fight.is_shielding(side))).collect()
    });
    Fight { sides, ..*fight }
}

/// Every choice is tried, for each side's aim at the end. A [`Value`] here is Good's.
pub struct WholeFight<'a> {
    pub start: &'a Fight,
    pub aim: &'a str,
    pub known: RefCell<HashMap<(Fight, usize), Value>>,
}

/// The Might that each model has bid.
type Bids = [Vec<i32>; 2];

fn as_seen_by(side: usize, [good, evil, models, wounds]: Value) -> Value {
    if side == 0 { [good, evil, models, wounds] } else { [evil, good, -models, -wounds] }
}

fn best(side: usize, choices: impl IntoIterator<Item = Value>) -> Value {
    let aims = |value| {
        let [own, enemys, models, wounds] = as_seen_by(side, value);
        [own, -enemys, models, wounds]
    };
    let better =
        |best, next| if is_better(aims(next), aims(best)) == Some(true) { next } else { best };
    choices.into_iter().reduce(better).unwrap()
}

fn mix(each: impl IntoIterator<Item = (Value, f64)>) -> Value {
    each.into_iter().fold([0.0; 4], |sum, (value, chance)| {
        std::array::from_fn(|it| sum[it] + chance * value[it])
    })
}

/// The side that is behind chooses first, and then the other. `share` is Good's chance as things stand.
fn in_turn(share: f64, standing: Value, choices: [Vec<Value>; 2]) -> Value {
    let from = |first: usize| {
        let passed = best(1 - first, [standing].into_iter().chain(choices[1 - first].clone()));
        best(first, [passed].into_iter().chain(choices[first].clone()))
    };
    let good_goes_first = if share == 0.0 || share == 1.0 { 1.0 - share } else { 0.5 };
    mix([(from(0), good_goes_first), (from(1), 1.0 - good_goes_first)])
}

impl WholeFight<'_> {
    /// Where the aims are not opposites, waste could serve as a promise, and is ruled out.
    fn may_waste(&self) -> bool {
        self.aim == "win"
    }

    pub fn value(&self, fight: &Fight, turns: usize) -> Value {
        if turns == 0 || !(stands(fight, 0) && stands(fight, 1)) {
            let has_lost =
                |side: usize| f64::from(fight.sides[side].len() < self.start.sides[side].len());
            let [good, evil] = [0, 1].map(|side| match self.aim {
                "kill" => has_lost(1 - side),
                "survive" => 1.0 - has_lost(side),
                _ => f64::from(stands(fight, side)) - f64::from(stands(fight, 1 - side)),
            });
            let lead = |of: fn(&Model) -> i32| {
                f64::from(
                    fight.sides[0].iter().map(of).sum::<i32>()
                        - fight.sides[1].iter().map(of).sum::<i32>(),
                )
            };
            return [good, evil, lead(|_| 1), lead(|it| it.wounds)];
        }
        let key = (fight.clone(), turns);
        if let Some(known) = self.known.borrow().get(&key) {
            return *known;
        }
        let endings = RefCell::new(HashMap::new());
        let ending = |winner: usize, bids: &Bids| {
            let strike = || self.strike(fight, turns, winner, bids);
            *endings.borrow_mut().entry((winner, bids.clone())).or_insert_with(strike)
        };
        let (settled, mut each) = (fight.settled(), Vec::new());
        duel_roll::for_each_roll(&settled, |game, dice, chance| {
            each.push((
                Duel { fight: &settled, game, ending: &ending, may_waste: self.may_waste() }
                    .reroll(dice),
                chance,
            ));
        });
        *self.known.borrow_mut().entry(key).or_insert(mix(each))
    }

    fn strike(&self, fight: &Fight, turns: usize, winner: usize, bids: &Bids) -> Value {
        let mut paid = fight.settled();
        for (model, bid) in paid.sides.iter_mut().flatten().zip(bids.iter().flatten()) {
            model.might -= bid;
        }
        let value = |table: &Table| {
            as_seen_by(winner, self.value(&next_turn(fight, table, winner), turns - 1))
        };
        let (_, outcome) =
            strikes::outcome(&paid, &Ending { winner, payment: None }, &value, self.may_waste());
        as_seen_by(winner, outcome.value(&value))
    }
}

struct Duel<'a> {
    fight: &'a Fight,
    game: &'a Game<'a>,
    ending: &'a dyn Fn(usize, &Bids) -> Value,
    may_waste: bool,
}

impl Duel<'_> {
    fn share(&self, [good, evil]: [i32; 2]) -> f64 {
        if good == evil { self.game.goods_share_of_ties } else { f64::from(good > evil) }
    }

    fn reroll(&self, dice: &[Die]) -> Value {
        let choices = [0, 1].map(|side| {
            let each = self.game.rerolls(dice, side).into_iter();
            each.map(|it| mix(Game::outcomes(dice, it).map(|it| (self.reroll(&it), 1.0 / 6.0))))
                .collect()
        });
        let no_bids = self.fight.sides.each_ref().map(|side| vec![0; side.len()]);
        let share = self.share([0, 1].map(|side| self.game.best(dice, side, false)));
        in_turn(share, self.bid(dice, &no_bids), choices)
    }

    /// A side that is not sure to win may raise any of its models' dice by any amount that helps.
    fn bid(&self, dice: &[Die], bids: &Bids) -> Value {
        let share_with = |bids: &Bids| {
            let raised = |die: &Die| (self.game.result(die) + bids[die.side][die.model]).min(6);
            self.share([0, 1].map(|side| {
                dice.iter().filter(|it| it.side == side).map(raised).max().unwrap_or(0)
            }))
        };
        let share = share_with(bids);
        let choices = [0, 1].map(|side| {
            let models = self.fight.sides[side].iter().enumerate();
            let raises = models.flat_map(|(model, it)| {
                let own = dice.iter().filter(|it| (it.side, it.model) == (side, model));
                let to_six = 6 - own.map(|die| self.game.result(die)).max().unwrap_or(6);
                let most = if self.may_waste { it.might } else { it.might.min(to_six) };
                (bids[side][model] + 1..=most).map(move |bid| {
                    let mut after = bids.clone();
                    after[side][model] = bid;
                    after
                })
            });
            raises
                .filter(|after| share_with(after) != share)
                .map(|after| self.bid(dice, &after))
                .collect()
        });
        let winners =
            [(0, share), (1, 1.0 - share)].into_iter().filter(|(_, chance)| *chance > 0.0);
        in_turn(
            share,
            mix(winners.map(|(winner, chance)| ((self.ending)(winner, bids), chance))),
            choices,
        )
    }
}

fn fighting_on(model: &Model, left: &Counters, shields: bool) -> Model {
    let Counters { wounds, fate, might, .. } = *left;
    let mut model = Model { wounds, fate, might, rolled: Vec::new(), ..model.clone() };
    model.lose(&["charge", "monstrous charge", "prone"]);
    if !shields {
        model.lose(&["shielding"]);
    }
    for action in HEROIC_ACTIONS.into_iter().filter(|it| *it != "heroic challenge") {
        if model.has(action) && model.might > 0 {
            model.might -= 1;
        } else {
            model.lose(&[action]);
        }
    }
    model
}
