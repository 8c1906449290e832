//! A line for each stage of a battle that has several.

use super::{Aim, CounterAttack, Headline, Odds, Question, Scrambles, exchange, ipc, units_kept};
use crate::dice::Chance;
use crate::games::axis_and_allies::battle::solver::{Landing, Scramble, Sum};
use crate::games::axis_and_allies::rules::{Stack, Theatre};
use crate::games::sides::{Side, Sides};
use crate::report::{Section, bold, bold_percent, percent};

/// Empty unless there is a sea battle before, or a counter-attack after.
pub fn lines(question: &Question, odds: &Odds, lead: Headline) -> Vec<String> {
    let at_sea = odds.sea.as_deref().zip(odds.tally.landing.as_deref());
    let at_sea = at_sea.filter(|(_, landing)| {
        question.is_opposed_at_sea(landing.scrambled) || question.meets_kamikazes()
    });
    if at_sea.is_none() && odds.scramble.is_none() && odds.counter.is_none() {
        return Vec::new();
    }
    let lost_at_sea = at_sea.map_or_else(Sides::default, |(_, landing)| lost_at_sea(landing));
    let lost = Sides::from_fn(|side| (odds.tally.ipc_lost[side] - lost_at_sea[side]).max(0.0));
    let verb = if question.theatre == Theatre::Sea { "clears" } else { "takes" };
    let result = match (lead, odds.captures.or(odds.clears)) {
        (Headline::Takes(_), _) | (_, None) => {
            format!("keeps {}", units_kept(odds.sides.attacker.survivors, bold))
        }
        (_, Some(takes)) => format!("{verb} it {}", bold_percent(takes)),
    };
    let stage = if question.has_fleets() { "On land" } else { "Attack" };
    let lines = [
        odds.scramble.as_ref().map(|scrambles| scramble(question, scrambles)),
        at_sea.map(|(sea, landing)| sea_battle(odds, sea, landing)),
        Some(format!("{stage}: {result} · {}", exchange(lost))),
        odds.counter
            .as_ref()
            .filter(|_| odds.tally.counter.is_some())
            .map(|counter| counter_attack(question.theatre, counter)),
    ];
    lines.into_iter().flatten().collect()
}

/// With the troops that go down with their transports.
fn lost_at_sea(landing: &Landing) -> Sides<f64> {
    Sides { attacker: landing.sea.ipc_lost.attacker + landing.lost_aboard, ..landing.sea.ipc_lost }
}

fn all_land(odds: &Odds, landing: &Landing) -> Chance {
    let sum = |chance| Sum { chance, is_ruled_out: false };
    sum(landing.all_land.happens).against(sum(landing.all_land.fails), &odds.tally)
}

fn sea_battle(odds: &Odds, sea: &Odds, landing: &Landing) -> String {
    let clears = sea.clears.unwrap_or(Chance::IMPOSSIBLE);
    let all_land = Some(all_land(odds, landing))
        .filter(|all_land| {
            all_land.value() < clears.value() && percent(*all_land) != percent(clears)
        })
        .map(|all_land| format!(", all land {}", bold_percent(all_land)));
    let (all_land, lost) = (all_land.unwrap_or_default(), exchange(lost_at_sea(landing)));
    format!("At sea: clears {}{all_land} · {lost}", bold_percent(clears))
}

fn counter_attack(theatre: Theatre, counter: &CounterAttack) -> String {
    let outcome = match theatre {
        Theatre::Land => "taken: retakes it",
        Theatre::Sea => "cleared: clears it again",
    };
    let lost = Sides { attacker: counter.ipc_lost, defender: counter.ipc_destroyed };
    format!("Counter, if it is {outcome} {} · {}", bold_percent(counter.retakes), exchange(lost))
}

fn scramble(question: &Question, scrambles: &Scrambles) -> String {
    let army = &question.armies.defender;
    let there = army.waves[0].units.only(|plane| army.scramble[plane] > 0);
    let best = match scrambles.best {
        best if best == there => {
            return format!("Defender's best scramble: all {}", bold(best.in_short()));
        }
        best if best.is_empty() => "none".to_owned(),
        best if there.iter().count() == 1 => best.total().to_string(),
        best => best.in_short(),
    };
    format!("Defender's best scramble: {} of its {}", bold(best), there.in_short())
}

pub fn scramble_label(planes: &Stack) -> String {
    if planes.is_empty() {
        "no scramble".to_owned()
    } else {
        format!("scramble {}", planes.in_short())
    }
}

pub fn scramble_figure(question: &Question, choice: &Scramble) -> String {
    match question.aim() {
        Some(Aim::Profit) => format!("{:+.1} IPC", choice.value),
        _ => percent(Chance::uncertain(choice.value, 1.0 - choice.value)),
    }
}

/// What the scramble choices are measured in.
pub fn scramble_measure(question: &Question) -> &'static str {
    match question.aim() {
        Some(Aim::Profit) => "Attacker's profit",
        Some(Aim::Win) => "Attacker wins",
        Some(Aim::Take) | None => "Attacker takes it",
    }
}

/// Which wave takes the territory, if there are several.
pub fn waves(odds: &Odds) -> Option<String> {
    let by_wave = &odds.tally.captures_by_wave;
    let is_told = by_wave.len() > 1 && odds.captures.is_some_and(|takes| !takes.is_impossible());
    let each = (1..).zip(by_wave).map(|(wave, chance)| {
        format!("wave {wave}: {}", bold_percent(Chance::exact(*chance, 1.0 - chance)))
    });
    is_told.then(|| format!("Taken by {}", each.collect::<Vec<_>>().join(" · ")))
}

pub fn details(question: &Question, odds: &Odds) -> Vec<Section> {
    let scrambles = odds.scramble.iter().map(|scrambles| {
        let line = |choice: &Scramble| {
            format!("{}: {}", scramble_label(&choice.planes), scramble_figure(question, choice))
        };
        let title = format!("{}, by what scrambles", scramble_measure(question));
        Section::lines(title, scrambles.choices.iter().map(line))
    });
    let at_sea = odds.sea.iter().zip(&odds.tally.landing).map(|(sea, landing)| {
        let side = |side: Side| {
            let units = Some(sea.battle.fighting_units(side)).filter(|units| !units.is_empty());
            let (kept, lost) =
                (units_kept(sea.sides[side].survivors, |it| it), ipc(sea.sides[side].ipc_lost));
            units.map_or(format!("{side}: nothing"), |units| {
                format!("{side}: {}. Keeps {kept}, loses {lost} IPC", units.in_words())
            })
        };
        let lines = [
            side(Side::Attacker),
            side(Side::Defender),
            format!(
                "Attacker clears the zone {}",
                percent(sea.clears.unwrap_or(Chance::IMPOSSIBLE))
            ),
            format!("All the troops land {}", percent(all_land(odds, landing))),
            format!(
                "Troops lost with their transports: {} IPC on average",
                ipc(landing.lost_aboard)
            ),
        ];
        Section::lines("The sea battle", lines)
    });
    scrambles.chain(at_sea).collect()
}
