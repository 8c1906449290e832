//! The rules played out die by die, with none of the solver's short cuts.

mod duel_roll;
mod strikes;

use super::model::{Fight, Model};
use crate::support::{figure, try_ask};

const SIDES: [&str; 2] = ["good", "evil"];

/// Every way to take one value from each list. All are equally likely.
fn combinations(lists: impl IntoIterator<Item = Vec<i32>>) -> Vec<Vec<i32>> {
    lists.into_iter().fold(vec![Vec::new()], |heads, list| {
        let longer = |head: &Vec<i32>| -> Vec<_> {
            list.iter().map(|value| [&head[..], &[*value]].concat()).collect()
        };
        heads.iter().flat_map(longer).collect()
    })
}

/// With Might in play, several dice can be as good to re-roll as each other for winning, yet leave
/// different Might for the strikes. No rule says which to take, but a lone model has no such choice.
fn might_left_is_settled(fight: &Fight) -> bool {
    let rerolls = |model: &Model| model.has("banner") || model.has("lotw");
    fight.sides.iter().flatten().all(|model| model.might == 0)
        || fight.sides.iter().all(|side| side.len() == 1 || !side.iter().any(rerolls))
}

fn expected(fight: &Fight) -> Vec<(String, f64)> {
    let mut wins = [0.0; 2];
    let mut might = [0.0; 2];
    let mut totals = [[0.0; 3]; 2];
    for (ending, chance) in duel_roll::endings(fight) {
        let harm = strikes::harm(fight, &ending);
        wins[ending.winner] += chance;
        for (total, value) in
            totals[ending.winner].iter_mut().zip([harm.wounds, harm.kills, harm.kills_all])
        {
            *total += chance * value;
        }
        might[ending.winner] += chance * harm.winners_might;
        might[1 - ending.winner] += chance * harm.losers_might;
        if let Some(payment) = ending.payment {
            might[payment.side] += chance * f64::from(payment.points);
        }
    }
    let each_side = SIDES.iter().enumerate().flat_map(|(side, name)| {
        let [wounds, kills, kills_all] = totals[side];
        let figures = [
            ("wins", wins[side]),
            ("wounds", wounds),
            ("kills", kills),
            ("kills_all", kills_all),
            ("might_spent", might[side]),
        ];
        let settled = if might_left_is_settled(fight) { figures.len() } else { 1 };
        figures.into_iter().take(settled).map(move |(key, value)| (format!("{name}.{key}"), value))
    });
    each_side.collect()
}

#[test]
fn the_solver_agrees_on_small_fights_that_mix_every_keyword() {
    for seed in 0..360 {
        let fight = Fight::random(seed, if seed % 3 == 0 { 4 } else { 3 });
        let answer = try_ask(&fight.request()).unwrap();
        for (key, expected) in expected(&fight) {
            let found = figure(&answer, &key);
            assert!(
                (found - expected).abs() < 1e-9,
                "{}: {key} is {found}, not {expected}",
                fight.request()
            );
        }
    }
}
