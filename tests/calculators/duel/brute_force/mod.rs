//! The rules played out die by die, with none of the solver's short cuts.

mod duel_roll;
mod play;
mod strikes;
mod turns;
mod volley;

use oddjutant::Request;

use self::play::{Counters, Table, most_kills};
use self::turns::WholeFight;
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

/// With Might in play, several dice can be as good as each other to re-roll or to raise, yet leave
/// different Might for the strikes. No rule says which to take, but a lone model has no such choice.
fn might_left_is_settled(fight: &Fight) -> bool {
    let rerolls = |model: &Model| model.has("banner") || model.has("lotw");
    let has_no_choice = |side: &Vec<Model>| {
        let is_matched =
            |it: &Model| side.iter().filter(|other| other.might == it.might).count() > 1;
        side.len() == 1 || !side.iter().any(|it| rerolls(it) || (it.might > 0 && is_matched(it)))
    };
    fight.sides.iter().flatten().all(|model| model.might == 0)
        || fight.sides.iter().all(has_no_choice)
}

type Figures = std::collections::BTreeMap<String, f64>;

fn might(side: &[Counters]) -> i32 {
    side.iter().map(|model| model.might).sum()
}

fn dead(table: &Table) -> i32 {
    table.victims.iter().map(|model| i32::from(model.wounds == 0)).sum()
}

/// Where choices are as good as each other, only the figure that they are played for is settled.
fn expected(fight: &Fight, aim: &str) -> Figures {
    let (fight, mut figures, mut is_open) = (&fight.settled(), Figures::new(), false);
    let value = |table: &Table| {
        let [_, _, models, wounds] = most_kills(table);
        [f64::from(aim == "kill" && dead(table) > 0), 0.0, models, wounds]
    };
    let mut add = |side: usize, key: &str, value: f64| {
        *figures.entry(format!("{}.{key}", SIDES[side])).or_default() += value;
    };
    for (ending, chance) in duel_roll::endings(fight) {
        let (winner, loser) = (ending.winner, 1 - ending.winner);
        add(winner, "wins", chance);
        if !might_left_is_settled(fight) {
            continue;
        }
        let (start, outcome) = strikes::outcome(fight, &ending, &value, true);
        is_open |= outcome.is_open;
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
    let is_played_for = |key: &str| {
        ["wins", "kills"].contains(&&key[5..]) || (aim == "kill" && key.ends_with("any"))
    };
    figures.retain(|key, _| !is_open || is_played_for(key));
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
        assert_agrees(&fight.request(), expected(&fight, "win"));
    }
}

#[test]
fn it_agrees_when_dice_are_already_down() {
    for seed in 1000..1250 {
        let fight = Fight::random(seed, 5).with_dice_down(seed);
        assert_agrees(&fight.request(), expected(&fight, "win"));
    }
}

#[test]
fn it_agrees_on_chosen_targets_for_either_aim() {
    let has_choice = |fight: &Fight| {
        fight.sides[1].iter().filter(|it| !it.supports()).count() > 1
            && fight.sides[0].iter().map(Model::strikes).sum::<i32>() > 1
    };
    for fight in (3000..).map(|seed| Fight::random(seed, 5)).filter(has_choice).take(60) {
        let fight = fight.with_dice_down(1);
        for aim in ["win", "kill"] {
            assert_agrees(&fight.request().with("aim", aim), expected(&fight, aim));
        }
    }
}

/// Good's and Evil's aims at the end of the last turn.
fn aims(fight: &Fight, aim: &str, turns: usize) -> [f64; 2] {
    let answer = try_ask(&fight.request().with("turns", turns).with("aim", aim)).unwrap();
    assert_eq!(answer.json()["turn_at_a_time"], false);
    let last = |key: &str, side: usize| {
        figure(&answer, &format!("turns.{}.{key}{}", turns - 1, SIDES[side]))
    };
    [0, 1].map(|side| match aim {
        "kill" => last("kills_any.", side),
        "survive" => last("no_losses.", side),
        _ => last("", side) - last("", 1 - side),
    })
}

#[test]
fn it_agrees_on_might_over_several_turns() {
    let has_might = |fight: &Fight| fight.sides.iter().flatten().any(|it| it.might > 0);
    let fights = (2000..).map(|seed| Fight::random(seed, 3)).filter(has_might);
    for (count, fight) in
        fights.filter(|it| it.sides.iter().flatten().count() < 4).take(90).enumerate()
    {
        let (aim, turns) =
            (["win", "kill", "survive"][count % 3], if count % 10 == 0 { 3 } else { 2 });
        let plain =
            WholeFight { start: &fight, aim, known: Default::default() }.value(&fight, turns);
        for (found, plain) in aims(&fight, aim, turns).into_iter().zip(plain) {
            assert!(
                (found - plain).abs() < 1e-9,
                "{} {aim} {turns}: {found}, not {plain}",
                fight.request()
            );
        }
    }
}

#[test]
fn might_over_several_turns_is_never_worse_than_a_turn_at_a_time() {
    let mut better = 0;
    for mut fight in (4000..4080).map(|seed| Fight::random(seed, 3)) {
        // Evil is left with no choice to make.
        fight.sides[1].truncate(1);
        let foe = &mut fight.sides[1][0];
        (foe.might, foe.keywords) = (0, Vec::new());
        fight.sides[0]
            .iter_mut()
            .for_each(|it| it.keywords.extend((!it.has("targeted")).then_some("targeted")));
        let [good, evil] = turns::a_turn_at_a_time(&fight, 3)[2];
        let gain = aims(&fight, "win", 3)[0] - (good - evil);
        assert!(gain > -1e-9, "{}: {gain}", fight.request());
        better += usize::from(gain > 1e-6);
    }
    assert!(better > 10, "only {better} were better");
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
