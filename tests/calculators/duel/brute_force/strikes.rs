//! What the winners of a settled fight roll against each loser.

use super::combinations;
use super::duel_roll::Ending;
use super::play::{Blow, Counters, Die, Outcome, Play, Striker, Table, Targets, Value, to_wound};
use crate::duel::model::{Fight, Model};

/// The table as the duel roll leaves it, and what the strikes can make of it.
pub fn outcome(
    fight: &Fight,
    ending: &Ending,
    value: &dyn Fn(&Table) -> Value,
    may_waste: bool,
) -> (Table, Outcome) {
    let (winners, losers) = (&fight.sides[ending.winner], &fight.sides[1 - ending.winner]);
    let mut counters = fight.sides.each_ref().map(|side| {
        let fresh = |model: &Model| Counters {
            wounds: model.wounds,
            fate: model.fate,
            might: model.might,
            has_reroll: model.has("lotw") && !(model.has("rend") && fight.is_2024),
            strikes: model.strikes(),
        };
        side.iter().map(fresh).collect::<Vec<_>>()
    });
    if let Some(payment) = ending.payment {
        counters[payment.side][payment.model].might -= payment.points;
    }
    counters.rotate_left(ending.winner);
    let [strikers, victims] = counters;
    let start = Table { strikers, victims };

    let strengths = |model: &Model| match model.has("heroic strength") && !fight.is_2024 {
        true => (1..=3).map(|roll| (model.strength + roll).min(10)).collect(),
        false => vec![model.strength],
    };
    let footing = losers.iter().map(|it| if it.has("unyielding") { vec![0, 1] } else { vec![0] });
    let rolls = combinations(winners.iter().chain(losers).map(strengths).chain(footing));
    let mut outcome = Outcome::default();
    for roll in &rolls {
        let (own, others) = roll.split_at(winners.len());
        let is_down = |at: usize| {
            let (loser, stays_up) = (&losers[at], others[losers.len() + at] == 1);
            let fells = |(winner, strength): (&Model, &i32)| {
                (winner.has("charge") && others[at] < 6 && !loser.has("monster"))
                    || (winner.has("monstrous charge") && others[at] < *strength)
            };
            let is_felled = !loser.supports() && !stays_up && winners.iter().zip(own).any(fells);
            loser.has("trapped") || loser.has("prone") || is_felled
        };
        let strikers = winners.iter().zip(own).map(|(winner, strength)| {
            let blow = |at| blow(fight, winner, *strength, &losers[at], others[at], is_down(at));
            striker(fight, winner, (0..losers.len()).map(blow).collect())
        });
        let forced = (0..losers.len()).filter(|at| losers[*at].has("targeted")).collect();
        let mut play =
            Play::new(strikers.collect(), behind(losers), Targets::Chosen { forced }, value);
        play.may_waste = may_waste;
        outcome.add(&play.from(&start), 1.0 / rolls.len() as f64);
    }
    (start, outcome)
}

fn striker(fight: &Fight, model: &Model, blows: Vec<Blow>) -> Striker {
    let damage = match (model.has("bane"), model.has("mighty blow")) {
        (true, _) => [1, 1, 2, 2, 3, 3],
        (_, true) => [2; 6],
        _ => [1; 6],
    };
    let has_free_strikes = model.has("monster") && fight.is_2024;
    Striker { damage, rends: model.has("rend"), has_free_strikes, blows }
}

fn blow(
    fight: &Fight,
    by: &Model,
    strength: i32,
    at: &Model,
    its_strength: i32,
    is_down: bool,
) -> Blow {
    let is_doubled = by.has("heroic strength") && fight.is_2024;
    let strength = if is_doubled { (2 * strength).min(10) } else { strength };
    let defence = match (by.has("rend"), by.has("blades of the dead"), fight.is_2024) {
        (true, ..) => its_strength,
        (_, true, true) => 10 - at.courage,
        (_, true, false) => at.courage,
        _ => at.defence,
    };
    let modifier = by.wound_modifier + i32::from(by.has("backstabbers") && is_down);
    let rerolls_up_to = if by.has("reroll wounds") { 6 } else { i32::from(by.has("reroll 1s")) };
    let mut dice = to_wound(strength, defence, modifier, rerolls_up_to);
    for die in dice.iter_mut().filter(|die| at.has("heroic defence") && die.need < 50) {
        (die.need, die.takes_might) = (6, false);
    }
    if at.has("barrier") {
        dice.insert(
            0,
            Die { need: 4, rerolls_up_to: 0, takes_might: fight.is_2024, is_to_wound: false },
        );
    }
    Blow { rolls: if is_down && !by.has("rend") { 2 } else { 1 }, dice }
}

/// With three models at most, a support never lacks room that another model has.
fn behind(side: &[Model]) -> Vec<Option<usize>> {
    let ahead = |place: usize| {
        let mut nearest_first = (0..place).rev().chain(place..side.len());
        let ahead = nearest_first.find(|other| !side[*other].supports());
        // One that is out of the fight is behind nobody but itself.
        if side[place].has("out") { Some(place) } else { ahead.filter(|_| side[place].supports()) }
    };
    (0..side.len()).map(ahead).collect()
}
