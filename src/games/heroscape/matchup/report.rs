//! What a matchup's answer says.

use super::odds::Odds;
use super::options::SHOTS;
use super::question::{Question, Side, Sides};
use crate::dice::{Chance, Distribution};
use crate::games::heroscape::notes::{joined, listed, powers_line, squad_size};
use crate::games::heroscape::numbers::mean;
use crate::games::heroscape::rules::{Stat, Unit, describe};
use crate::notation::shorten;
use crate::report::{
    Chart, Column, Plot, Report, Section, Share, Tint, Unused, bold, bold_percent, counted,
    grouped, percent, percent_with_odds, significant,
};

const LONGEST_NAME: usize = 30;
const MOST_POWERS: usize = 8;

/// What the two cards are called.
pub struct Names(Sides<(String, &'static str)>);

impl Names {
    pub fn new(question: &Question) -> Self {
        let units = question.units();
        let own = Sides::from_fn(|side| {
            question.cards[side].figure.name().map(|name| shorten(name, LONGEST_NAME))
        });
        Self(Sides::from_fn(|side| match own[side].clone().filter(|_| own.first != own.second) {
            Some(name) => (name, if units[side].squad > 1 { "" } else { "s" }),
            None => (side.to_string(), "s"),
        }))
    }

    fn of(&self, side: Side) -> &str {
        &self.0[side].0
    }

    /// "Krug wins", "Knights of Weston win".
    pub fn does(&self, side: Side, verb: &str) -> String {
        format!("{} {verb}{}", self.of(side), self.0[side].1)
    }
}

pub fn report(question: &Question, odds: &Odds) -> Report {
    let (names, notes) = (Names::new(question), &odds.notes);
    let wins = |side: Side| odds.sides[side].wins;
    let is_behind = wins(Side::First).value() < wins(Side::Second).value() - 1e-9;
    let favourite = if is_behind { Side::Second } else { Side::First };
    let headline = match wins(favourite).is_impossible() {
        true if odds.undecided.is_certain() => "Neither can finish the other".to_owned(),
        _ => format!("{} {}", names.does(favourite, "win"), percent(wins(favourite))),
    };
    let lines = [
        keeps(odds, favourite, bold).map(|kept| format!("When winning, keeps {kept}")),
        Some(other_results(&names, odds, favourite.enemy())),
        powers_line([&notes.first, &notes.second]),
    ];
    let assumed = Side::BOTH.map(|side| notes[side].assumed(names.of(side))).concat();
    Report {
        lines: lines.into_iter().flatten().collect(),
        warnings: (listed("Not counted", &odds.not_counted).into_iter())
            .chain(joined([&notes.first.warnings, &notes.second.warnings]))
            .chain(Side::BOTH.into_iter().find_map(|side| squad_size(&question.cards[side].figure)))
            .collect(),
        unused: unused(question, odds),
        chart: Some(chart(&names, odds, &headline)),
        footer: [footer(question, &names, odds), assumed].concat(),
        details: Side::BOTH.map(|side| card(&names, odds, side)).into(),
        assumptions: vec![
            "a round is three turns each, and who begins it is an even chance".to_owned(),
            "every figure is adjacent, and strikes the most wounded enemy".to_owned(),
            "a card makes whichever attack slays the most on average, and then wounds the most"
                .to_owned(),
        ],
        ..Report::new(headline)
    }
}

fn other_results(names: &Names, odds: &Odds, side: Side) -> String {
    let possible = |what: &str, chance: Chance| {
        (!chance.is_impossible()).then(|| format!("{what} {}", bold_percent(chance)))
    };
    let parts = [
        Some(format!("{} {}", names.does(side, "win"), bold_percent(odds.sides[side].wins))),
        possible("both fall", odds.both_destroyed),
        possible("stalemate", odds.undecided),
        odds.rounds.is_finite().then(|| format!("{} rounds on average", bold(mean(odds.rounds)))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// A squad is measured in figures, and one figure in life.
fn measure(odds: &Odds, side: Side) -> (&Distribution, Option<f64>, &'static str) {
    let outcome = &odds.sides[side];
    match odds.plans.units[side].figures {
        1 => (&outcome.left, outcome.life_left, "life"),
        _ => (&outcome.figures, outcome.figures_left, "figures"),
    }
}

/// "2.3 of 4 figures".
pub fn keeps(odds: &Odds, side: Side, style: fn(String) -> String) -> Option<String> {
    let (spread, left, what) = measure(odds, side);
    Some(format!("{} of {} {what}", style(mean(left?)), spread.chances().len() - 1))
}

fn unused(question: &Question, odds: &Odds) -> Vec<Unused> {
    let shooter = odds.plans.ranged.as_ref().map(|(side, _)| *side);
    let mut unused = [&odds.notes.first.unused[..], &odds.notes.second.unused].concat();
    for side in Side::BOTH {
        for (stat, value) in &question.cards[side].figure.typed.stats {
            let why = match stat {
                Stat::Move | Stat::Points => "no part in a matchup",
                Stat::Range if question.shots.is_none() => "only with `shots`",
                Stat::Distance if shooter != Some(side) => "only for its free `shots`",
                _ => continue,
            };
            unused.push(Unused::word(stat.written(*value), why));
        }
    }
    if question.shots > Some(0) && shooter.is_none() {
        unused.push(Unused::word(SHOTS.name, "neither card has the longer range"));
    }
    unused
}

fn footer(question: &Question, names: &Names, odds: &Odds) -> Vec<String> {
    let shots = odds.plans.ranged.as_ref().zip(question.shots).map(|((side, _), shots)| {
        format!("{} for {}", counted(shots, "free turn", "free turns"), names.of(*side))
    });
    let adjacent = if shots.is_some() { "then all adjacent" } else { "all adjacent" };
    let starts = question.starts.map_or("even initiative".to_owned(), |it| names.does(it, "start"));
    ["Heroscape".to_owned()].into_iter().chain(shots).chain([adjacent.to_owned(), starts]).collect()
}

fn card(names: &Names, odds: &Odds, side: Side) -> Section {
    let Unit { figures, squad, defense, life, attack, wounds, .. } = odds.plans.units[side];
    let (outcome, volley) = (&odds.sides[side], &odds.plans.adjacent[side][0].1);
    let count =
        (figures > 1).then(|| format!("{figures} figures, {} a turn, ", squad.min(figures)));
    let hurt = (wounds > 0).then(|| format!(", {} taken", counted(wounds, "wound", "wounds")));
    let (count, hurt) = (count.unwrap_or_default(), hurt.unwrap_or_default());
    let lines = [
        Some(format!("{count}attack {attack}, defense {defense}, life {life}{hurt}")),
        Some(format!(
            "Wins {}, or {} if it begins",
            percent_with_odds(outcome.wins),
            percent(outcome.wins_starting)
        )),
        keeps(odds, side, |it| it).map(|kept| format!("Keeps {kept} on average, when it wins")),
        (volley.ways.len() > 1)
            .then(|| format!("Opens with {}", volley.ways[odds.first_turns[side].way].name())),
        listed("Counted", &odds.notes[side].counted),
        listed("Not in play", &odds.notes[side].idle),
    ];
    Section::lines(names.of(side), lines.into_iter().flatten())
}

/// The first card is on the left, over what it keeps.
fn chart(names: &Names, odds: &Odds, title: &str) -> Chart {
    let tints = Sides { first: Tint::First, second: Tint::Second };
    let share = |label: &str, chance, tint| Share { label: shorten(label, 20), chance, tint };
    let wins = |side: Side| share(names.of(side), odds.sides[side].wins, tints[side]);
    let mut shares = vec![
        wins(Side::First),
        share("both fall", odds.both_destroyed, Tint::Neutral),
        share("stalemate", odds.undecided, Tint::Neutral),
        wins(Side::Second),
    ];
    shares.retain(|share| !share.chance.is_impossible());
    let kept = |side: Side, sign: i64| {
        let chances = (0..).zip(measure(odds, side).0.chances()).skip(1);
        let columns = chances.map(move |(left, it)| Column {
            at: sign * left,
            chance: *it,
            tint: tints[side],
        });
        columns.collect::<Vec<_>>()
    };
    let neither = odds.both_destroyed.value() + odds.undecided.value();
    let columns = (kept(Side::First, -1).into_iter().rev())
        .chain([Column { at: 0, chance: neither, tint: Tint::Neutral }])
        .chain(kept(Side::Second, 1));
    let captions = Side::BOTH.map(|side| format!("{} left", measure(odds, side).2));
    let alt_text = format!(
        "A bar of the outcomes: {}. Under it, the chance of each amount that the winner has left.",
        Share::in_words(&shares)
    );
    let left = Plot::Columns {
        columns: columns.collect(),
        captions: captions.into(),
        markers: Vec::new(),
    };
    Chart { title: title.to_owned(), plots: vec![Plot::Shares(shares), left], alt_text }
}

pub fn working(question: &Question, odds: &Odds) -> Vec<Section> {
    let (names, mut powers) = (Names::new(question), Vec::new());
    let volleys = Side::BOTH.into_iter().flat_map(|side| odds.plans.volleys(side));
    for acting in volleys.flat_map(|volley| &volley.ways).flat_map(|way| way.acting()) {
        let line = shorten(&format!("{}: {}", acting.power, describe(acting.power.rule)), 160);
        if !powers.contains(&line) && powers.len() < MOST_POWERS {
            powers.push(line);
        }
    }
    let first_turns = Side::BOTH.map(|side| {
        let (turn, deals) = (odds.first_turns[side], names.does(side, "deal"));
        format!(
            "{deals} {} wounds, for {} kills",
            significant(turn.wounds),
            significant(turn.kills)
        )
    });
    let method = [
        format!("The two cards can stand in {} positions", grouped(odds.positions as f64)),
        "From each, the chance of winning is the mean of that chance over all that the next turn can do. Those equations are solved together".to_owned(),
    ];
    let sections = [
        Some(Section::lines("A first adjacent turn, on average", first_turns)),
        (!powers.is_empty()).then(|| Section::lines("Powers", powers)),
        Some(Section::lines("The fight", method)),
    ];
    sections.into_iter().flatten().collect()
}
