//! The rules played out die by die, with none of the solver's short cuts.

mod duel_roll;
mod play;
mod strikes;
mod turns;
mod volley;

use oddjutant::Request;

use self::play::{Counters, Table};
use self::volley::Volley;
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

type Figures = std::collections::BTreeMap<String, f64>;

fn might(side: &[Counters]) -> i32 {
    side.iter().map(|model| model.might).sum()
}

fn dead(table: &Table) -> i32 {
    table.victims.iter().map(|model| i32::from(model.wounds == 0)).sum()
}

fn expected(fight: &Fight) -> Figures {
    let (fight, mut figures) = (&fight.settled(), Figures::new());
    let mut add = |side: usize, key: &str, value: f64| {
        *figures.entry(format!("{}.{key}", SIDES[side])).or_default() += value;
    };
    for (ending, chance) in duel_roll::endings(fight) {
        let (winner, loser) = (ending.winner, 1 - ending.winner);
        add(winner, "wins", chance);
        if !might_left_is_settled(fight) {
            continue;
        }
        let (start, outcome) = strikes::outcome(fight, &ending);
        let mean = |of: &dyn Fn(&Table) -> i32| chance * outcome.mean(of);
        let front_is_dead = |table: &Table| {
            let mut losers = fight.sides[loser].iter().zip(&table.victims);
            losers.all(|(model, left)| model.supports() || left.wounds == 0).into()
        };
        add(winner, "wounds", chance * outcome.wounds);
        add(winner, "kills", mean(&dead));
        add(winner, "kills_any", mean(&|table| dead(table).min(1)));
        add(winner, "kills_all", mean(&front_is_dead));
        add(winner, "might_spent", mean(&|it| might(&start.strikers) - might(&it.strikers)));
        add(loser, "might_spent", mean(&|it| might(&start.victims) - might(&it.victims)));
        for model in 0..start.victims.len() {
            let dies = mean(&|table| (table.victims[model].wounds == 0).into());
            add(loser, &format!("models.{model}.dies"), dies);
        }
        if let Some(payment) = ending.payment {
            add(payment.side, "might_spent", chance * f64::from(payment.points));
        }
    }
    figures
}

#[track_caller]
fn assert_agrees(request: &Request, expected: Figures) {
    let answer = try_ask(request).unwrap_or_else(|refusal| panic!("{request}: {refusal}"));
    for (key, expected) in expected {
        let found = figure(&answer, &key);
        assert!((found - expected).abs() < 1e-9, "{request}: {key} is {found}, not {expected}");
    }
}

#[test]
fn the_solver_agrees_on_small_fights_that_mix_every_keyword() {
    for seed in 0..450 {
        let fight = Fight::random(seed, if seed % 3 == 0 { 4 } else { 3 });
        assert_agrees(&fight.request(), expected(&fight));
    }
}

#[test]
fn it_agrees_when_dice_are_already_down() {
    for seed in 1000..1250 {
        let fight = Fight::random(seed, 5).with_dice_down(seed);
        assert_agrees(&fight.request(), expected(&fight));
    }
}

#[test]
fn it_agrees_over_three_turns() {
    let fights = (2000..).map(|seed| Fight::random(seed, 3));
    for fight in fights.filter(|fight| might_left_is_settled(&fight.settled())).take(60) {
        let turns = turns::standing(&fight, 3).into_iter().enumerate();
        let expected = turns.flat_map(|(turn, stands)| {
            [0, 1].map(|side| (format!("turns.{turn}.{}", SIDES[side]), stands[side]))
        });
        assert_agrees(&fight.request().with("turns", 3), expected.collect());
    }
}

#[test]
fn it_agrees_on_volleys() {
    for seed in 0..200 {
        let volley = Volley::random(seed);
        let (start, outcome) = volley.outcome();
        let expected = [
            ("hits", outcome.hits),
            ("wounds", outcome.wounds),
            ("kills", outcome.mean(dead)),
            ("kills_any", outcome.mean(|table| dead(table).min(1))),
            ("kills_all", outcome.mean(|it| (dead(it) == it.victims.len() as i32).into())),
            ("might_spent", outcome.mean(|it| might(&start.strikers) - might(&it.strikers))),
            ("might_on_fate", outcome.mean(|it| might(&start.victims) - might(&it.victims))),
        ];
        assert_agrees(&volley.request(), expected.map(|(key, it)| (key.to_owned(), it)).into());
    }
}
