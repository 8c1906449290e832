//! Several turns, by playing each fight that the last can leave.

use std::collections::HashMap;

use super::play::Counters;
use super::{duel_roll, strikes};
use crate::duel::model::{Fight, HEROIC_ACTIONS, Model};

/// After each turn, the chance that each side still has a model to strike.
pub fn standing(fight: &Fight, turns: usize) -> Vec<[f64; 2]> {
    let stands = |fight: &Fight, side: usize| !fight.sides[side].iter().all(Model::supports);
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
        for (table, further) in strikes::outcome(&settled, &ending).1.tables {
            let mut left = [table.strikers, table.victims];
            left.rotate_right(ending.winner);
            let sides = [0, 1].map(|side| {
                let living = fight.sides[side].iter().zip(&left[side]).filter(|it| it.1.wounds > 0);
                living
                    .map(|(model, left)| fighting_on(model, left, fight.is_shielding(side)))
                    .collect()
            });
            results.push((Fight { sides, ..*fight }, chance * further));
        }
    }
    results
}

fn fighting_on(model: &Model, left: &Counters, shields: bool) -> Model {
    let Counters { wounds, fate, might, .. } = *left;
    let mut model = Model { wounds, fate, might, rolled: Vec::new(), ..model.clone() };
    model.lose(&["charge", "monstrous charge", "prone"]);
    if !shields {
        model.lose(&["shielding"]);
    }
    for action in HEROIC_ACTIONS {
        if model.has(action) && model.might > 0 {
            model.might -= 1;
        } else {
            model.lose(&[action]);
        }
    }
    model
}
