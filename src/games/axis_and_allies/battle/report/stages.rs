//! A finding for each stage of a battle that has several.

use super::rules::{Side, Sides, Stack, Theatre};
use super::solver::{Landing, Scramble};
use super::{
    Aim, CounterAttack, Headline, Objective, Odds, Question, differ, exact_chance, rough_chance,
    units_kept,
};
use crate::report::{Bar, Fact, Figure, Section, Tint, fact};

/// `None` unless there is a sea battle before, or a counter-attack after.
pub fn findings(odds: &Odds, headline: Headline) -> Option<impl Iterator<Item = Fact>> {
    let question = &odds.battle;
    let landing = odds.tally.landing.as_deref();
    let landing = landing.filter(|landing| question.has_sea_battle(landing.scrambled));
    if landing.is_none() && odds.scramble.is_none() && odds.counter.is_none() {
        return None;
    }
    let lost_at_sea = landing.map_or_else(Sides::default, lost_at_sea);
    let lost = Sides::from_fn(|side| (odds.tally.ipc_lost[side] - lost_at_sea[side]).max(0.0));
    let stage = if question.has_fleets() { "On land" } else { "Attack" };
    let result = match (headline, question.theatre) {
        (Headline::Reaches(Objective::Take, _), _) => {
            fact!("{stage}: keeps {}", units_kept(odds.sides.attacker.survivors))
        }
        (_, Theatre::Land) => fact!("{stage}: takes it {}", odds.captures),
        (_, Theatre::Sea) => fact!("{stage}: clears it {}", odds.clears),
    };
    let counter = odds.counter.as_ref().filter(|_| odds.tally.counter.is_some());
    let findings = [
        odds.scramble.as_ref().map(|scrambles| best_scramble(question, scrambles.best)),
        landing.and_then(|landing| sea_battle(odds, landing)),
        Some(with_losses(result, lost)),
        counter.map(|counter| counter_attack(question.theatre, counter)),
    ];
    Some(findings.into_iter().flatten())
}

/// From the side of whoever attacks.
fn with_losses(result: Fact, lost: Sides<f64>) -> Fact {
    let Sides { attacker, defender } = lost.map(Figure::Ipc);
    Fact::beside([result, fact!("loses {attacker} IPC, kills {defender}")])
}

/// With the troops that go down with their transports.
fn lost_at_sea(landing: &Landing) -> Sides<f64> {
    Sides { attacker: landing.sea.ipc_lost.attacker + landing.lost_aboard, ..landing.sea.ipc_lost }
}

fn sea_battle(odds: &Odds, landing: &Landing) -> Option<Fact> {
    let (clears, all_land) = (odds.sea.as_ref()?.clears?, landing.all_land.chance(&odds.tally));
    let all_land = (all_land.value() < clears.value() && differ(all_land, clears))
        .then(|| fact!(", all land {}", all_land));
    Some(with_losses(fact!("At sea: clears {}{}", clears, all_land), lost_at_sea(landing)))
}

fn counter_attack(theatre: Theatre, counter: &CounterAttack) -> Fact {
    let outcome = match theatre {
        Theatre::Land => "taken: retakes it",
        Theatre::Sea => "cleared: clears it again",
    };
    let lost = Sides { attacker: counter.ipc_lost, defender: counter.ipc_destroyed };
    with_losses(fact!("Counter, if it is {outcome} {}", counter.retakes), lost)
}

fn best_scramble(question: &Question, best: Stack) -> Fact {
    let army = &question.armies.defender;
    let there = army.waves[0].units.only(|plane| army.scramble[plane] > 0);
    let sent = Fact::term(match best.total() {
        0 => "none".to_owned(),
        planes if best != there && there.iter().count() == 1 => planes.to_string(),
        _ => best.in_short(),
    });
    match best == there {
        true => fact!("Defender's best scramble: all {}", sent),
        false => fact!("Defender's best scramble: {} of its {}", sent, there.in_short()),
    }
}

pub fn scramble_bar(question: &Question, Scramble { planes, value }: Scramble, tint: Tint) -> Bar {
    let label = match planes.is_empty() {
        true => "no scramble".to_owned(),
        false => format!("scramble {}", planes.in_short()),
    };
    match question.seeks_profit() {
        true => Bar::amount(label, value, fact!("{} IPC", Figure::Gain(value)), tint),
        false => Bar::chance(label, rough_chance(value), tint),
    }
}

/// The figure that the scramble choices are compared by.
pub fn scramble_measure(question: &Question) -> &'static str {
    match question.aim() {
        Some(Aim::Profit) => "Attacker's profit",
        Some(Aim::Win) => "Attacker wins",
        Some(Aim::Take) | None => "Attacker takes it",
    }
}

/// Which wave takes the territory, if there are several.
pub fn waves(odds: &Odds) -> Option<Fact> {
    let by_wave = &odds.tally.captures_by_wave;
    let is_told = by_wave.len() > 1 && !odds.captures?.is_impossible();
    let each =
        (1..).zip(by_wave).map(|(wave, takes)| fact!("wave {wave}: {}", exact_chance(*takes)));
    is_told.then(|| fact!("Taken by {}", Fact::beside(each)))
}

pub fn details(odds: &Odds) -> impl Iterator<Item = Section> {
    let scrambles = odds.scramble.iter().map(|scrambles| {
        let bars =
            scrambles.choices.iter().map(|it| scramble_bar(&odds.battle, *it, Tint::Neutral));
        let title = format!("{}, by what scrambles", scramble_measure(&odds.battle));
        Section::lines(title, bars.map(|bar| format!("{}: {}", bar.label, bar.figure)))
    });
    let at_sea = odds.sea.iter().zip(&odds.tally.landing).map(|(sea, landing)| {
        let fleet = |side: Side| {
            let (units, left) = (sea.battle.fighting_units(side), &sea.sides[side]);
            let (kept, lost) = (units_kept(left.survivors), Figure::Ipc(left.ipc_lost));
            match units.is_empty() {
                true => fact!("{side}: nothing"),
                false => fact!("{side}: {}. Keeps {kept}, loses {lost} IPC", units.in_words()),
            }
        };
        let drowned = Figure::Ipc(landing.lost_aboard);
        let lines = [
            fleet(Side::Attacker),
            fleet(Side::Defender),
            fact!("Attacker clears the zone {}", sea.clears),
            fact!("All the troops land {}", landing.all_land.chance(&odds.tally)),
            fact!("Troops lost with their transports: {} IPC on average", drowned),
        ];
        Section::lines("The sea battle", lines)
    });
    scrambles.chain(at_sea)
}
