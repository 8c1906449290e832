//! The answer to a battle, as facts.

mod advice;
mod assumptions;
mod chart;
mod details;
mod headline;
mod stages;
mod unused;

pub use details::working;

use self::headline::{
    Headline, WORTH_MENTIONING, differ, exact_chance, rough_chance, swing, units_kept,
};
use self::stages::{scramble_bar, scramble_measure};
use self::unused::{UnusedWords, submerges, upgrades};
use super::rules::{self, Side, gain_for};
use super::{
    Aftermath, Aim, COUNTER, CounterAttack, Engagement, KEEP_LAND, LOSSES, Objective, Odds,
    Question, RETREAT, RETREAT_AT, ROUNDS, Retreat, SUBMERGE, TERRITORY, headlines_profit,
    in_headline, play, side_of, solver,
};
use crate::dice::Chance;
use crate::notation::Parameter;
use crate::question::Score;
use crate::report::{Fact, Facts, Figure, Rank, applying, fact};

/// The `buyer`'s new units are already among those of the battle.
pub fn facts(buyer: Option<Side>, odds: &Odds) -> Facts {
    let (headline, unused) = (Headline::new(odds), UnusedWords::new(odds));
    let purchase = match buyer.zip(odds.bought) {
        None => String::new(),
        Some((_, bought)) if bought.is_empty() => "Buy nothing: ".to_owned(),
        Some((Side::Attacker, bought)) => format!("Buy {}: ", bought.in_short()),
        Some((Side::Defender, bought)) => format!("Defend with {} more: ", bought.in_short()),
    };
    let mut facts = Facts::new(fact!("{purchase}{}", headline.fact(odds)));
    facts.offers_best_play = buyer.is_none() && advice::offers_best_play(odds, headline);
    let (title, plots) = chart::chart(odds, headline);
    with_findings(facts, odds, headline)
        .findings(Rank::Low, stages::waves(odds))
        .titled_chart(title, plots)
        .warn(assumptions::warnings(odds))
        .footer(assumptions::footer(odds, &unused))
        .assume(assumptions::assumptions(odds, &unused))
        .unused(unused.all)
        .details(details::details(odds))
}

fn with_findings(mut facts: Facts, odds: &Odds, headline: Headline) -> Facts {
    if matches!(headline, Headline::NoFight | Headline::Submerges) {
        return facts;
    }
    facts.findings.extend(advice::findings(odds, headline));
    let losses = Side::BOTH.map(|side| losses(side, &odds.sides[side], headline));
    match stages::findings(odds, headline) {
        Some(stages) => facts.findings(Rank::High, stages),
        None if headline == Headline::Swing => {
            facts.findings(Rank::Middle, losses).finding(Rank::High, to_the_end(odds))
        }
        None => {
            facts.finding(Rank::High, other_outcomes(odds, headline)).findings(Rank::Middle, losses)
        }
    }
}

/// The chance that would be the headline, were that not the profit.
fn to_the_end(odds: &Odds) -> Fact {
    let objective = Objective::in_headline(&odds.battle);
    let reached = fact!("{} {}", objective.in_words(Side::Attacker), odds.chance_to(objective));
    let retreats = fact!("retreats {}", odds.undecided_by.retreat);
    Fact::beside(applying([(true, reached), (odds.tally.has_retreats, retreats)]))
}

fn other_outcomes(odds: &Odds, headline: Headline) -> Fact {
    use Headline::Reaches;
    let is_apart =
        |one: Chance, other: Chance| (one.value() - other.value()).abs() >= WORTH_MENTIONING;
    let both_destroyed = ("both destroyed", odds.both_destroyed);
    let stalemate = ("stalemate", odds.undecided_by.stalemate);
    let others = match headline {
        Reaches(Objective::Take, takes)
            if odds.tally.has_retreats && odds.battle.may_withdraw() =>
        {
            let keeps = fact!("Defender keeps it {}", takes.complement());
            return Fact::beside([keeps, "the landed units fight on".into()]);
        }
        Reaches(Objective::Take, takes) if is_apart(takes, odds.attacker_wins) => {
            vec![("attacker wins", odds.attacker_wins)]
        }
        Reaches(Objective::Clear, _) if odds.tally.has_retreats => {
            vec![("retreats", odds.undecided_by.retreat)]
        }
        Reaches(Objective::Clear, clears) => {
            let sinks = odds.sinks_every_ship.filter(|sinks| is_apart(*sinks, clears));
            vec![sinks.map_or(both_destroyed, |sinks| ("every ship sunk", sinks)), stalemate]
        }
        _ => vec![both_destroyed, ("undecided", odds.undecided)],
    };
    let others = others.into_iter().filter(|(_, chance)| chance.value() >= WORTH_MENTIONING);
    let all = [("Defender wins", odds.defender_wins)].into_iter().chain(others);
    Fact::beside(all.map(|(label, chance)| fact!("{label} {}", chance)))
}

fn losses(side: Side, aftermath: &Aftermath, headline: Headline) -> Fact {
    let (kept, lost) = (units_kept(aftermath.survivors), aftermath.ipc_lost);
    match headline {
        Headline::Swing => fact!("{side} loses {} IPC, keeps {kept}", Figure::Decimal(lost, 1)),
        _ => fact!("{side} keeps {}, loses {} IPC", kept, Figure::Ipc(lost).to_string()),
    }
}

/// If two have the same chance, the cheaper army is the better.
pub fn score(odds: &Odds, line: &Parameter) -> Score {
    let (question, side) = (&odds.battle, side_of(line));
    let objective = Objective::of_line(question, line);
    let chance = objective.chance(side, question, &odds.tally);
    let counter = question.counter.as_ref().filter(|_| *line == COUNTER);
    let cost = question.rules().cost(&counter.unwrap_or(&question.armies[side]).all_units());
    let costs = fact!("costs {} IPC", u32::from(cost));
    if counter.is_some() {
        return Score::new(Some(chance), -f64::from(cost), [costs]);
    }
    let profit = question.seeks_profit().then(|| gain_for(side, odds.profit()));
    let takes = odds.captures.filter(|takes| {
        matches!(Objective::in_headline(question), Objective::Take | Objective::Hold)
            && (profit.is_some() || differ(*takes, odds.chance_to(objective)))
    });
    let lost = |side: Side| Figure::Ipc(odds.sides[side].ipc_lost);
    let exchange = fact!("kills {}, loses {}", lost(side.enemy()), lost(side));
    let swing = fact!("swing {} ({exchange})", Figure::Gain(gain_for(side, odds.ipc_swing)));
    let figures = [
        profit.map(|profit| fact!("profit {} IPC", Figure::Gain(profit))),
        Some(costs),
        takes.map(|takes| fact!("taken {}", takes)),
        odds.holds.filter(|_| objective != Objective::Hold).map(|holds| fact!("held {}", holds)),
        Some(if profit.is_some() { exchange } else { swing }),
    ];
    let value = profit.unwrap_or(-f64::from(cost));
    Score::new(profit.is_none().then_some(chance), value, figures.into_iter().flatten())
}
