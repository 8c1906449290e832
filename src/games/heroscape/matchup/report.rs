//! What a matchup's answer says.

use super::odds::Odds;
use super::question::{DISTANCE, Question, SHOTS, Side, Sides};
use super::solver::Opening;
use crate::dice::{Chance, Distribution};
use crate::games::heroscape::notes::{joined, listed, powers_line};
use crate::games::heroscape::numbers::mean;
use crate::games::heroscape::rules::{Stat, Trait, Unit, describe};
use crate::games::heroscape::solver::Volley;
use crate::games::sides::Side::Attacker;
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
        let is_squad = |side: Side| question.cards[side].figure.unit().traits.has(Trait::Squad);
        let own = Sides::from_fn(|side| {
            question.cards[side].figure.name().map(|name| shorten(name, LONGEST_NAME))
        });
        Self(Sides::from_fn(|side| match own[side].clone().filter(|_| own.first != own.second) {
            Some(name) => (name, if is_squad(side) { "" } else { "s" }),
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
        Some(play(&names, odds)),
        powers_line([&notes.first, &notes.second]),
    ];
    let assumed = Side::BOTH.map(|side| notes[side].assumed(names.of(side))).concat();
    Report {
        lines: lines.into_iter().flatten().collect(),
        warnings: (listed("Not counted", &odds.not_counted).into_iter())
            .chain(joined([&notes.first.warnings, &notes.second.warnings]))
            .collect(),
        unused: unused(question, odds),
        chart: Some(chart(&names, odds, &headline)),
        footer: [footer(&names, odds), assumed].concat(),
        details: Side::BOTH.map(|side| card(&names, odds, side)).into(),
        assumptions: vec![
            "a round is three turns each, and initiative says who begins the next".to_owned(),
            "each card picks its move and its attack to win, and attacks if it can".to_owned(),
            "nobody backs away, and a card's figures keep together and strike the most wounded enemy".to_owned(),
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

/// "7 apart: Krav Maga Agents fire from 7 · Knights of Weston need 2 turns to close in".
fn play(names: &Names, odds: &Odds) -> String {
    let (first, is_apart) = (odds.fight.starts.unwrap_or(Side::First), odds.distance > 1);
    let each = [first, first.enemy()].into_iter().filter_map(|side| {
        let Some(Opening { turn, distance, attack, .. }) = odds.sides[side].opening else {
            return Some(format!("{} cannot attack", names.of(side)));
        };
        let with = attack.map(|attack| format!(" with {attack}")).unwrap_or_default();
        let fire = if distance > 2 { "fire" } else { "strike" };
        Some(match (turn, distance) {
            (1, 1) if !is_apart => format!("{} {}", names.does(side, "use"), attack?),
            (1, 1) => format!("{} in{with}", names.does(side, "close")),
            (1, _) => format!("{} from {distance}{with}", names.does(side, fire)),
            (_, 1) => format!("{} {turn} turns to close in{with}", names.does(side, "need")),
            _ => format!("{} from {distance} in turn {turn}{with}", names.does(side, fire)),
        })
    });
    let start = match odds.fight.shots {
        Some((side, shots)) => format!(
            "{} for {}, then adjacent",
            counted(shots, "free turn", "free turns"),
            names.of(side)
        ),
        None if is_apart => format!("{} apart", odds.distance),
        None => "They start adjacent".to_owned(),
    };
    let each = each.collect::<Vec<_>>().join(" · ");
    if each.is_empty() { start } else { format!("{start}: {each}") }
}

/// A squad is measured in figures, and one figure in life.
fn measure(odds: &Odds, side: Side) -> (&Distribution, Option<f64>, &'static str) {
    let outcome = &odds.sides[side];
    match odds.fight.units[side].figures {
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
    let mut unused = [&odds.notes.first.unused[..], &odds.notes.second.unused].concat();
    for side in Side::BOTH {
        for (stat, value) in &question.cards[side].figure.typed.stats {
            let why = match stat {
                Stat::Points => "no part in a matchup",
                Stat::Move if odds.distance == 1 => "they start adjacent",
                Stat::Range if question.shots == Some(0) => "they start adjacent",
                _ => continue,
            };
            unused.push(Unused::word(stat.written(*value), why));
        }
    }
    if question.shots > Some(0) && odds.fight.shots.is_none() {
        unused.push(Unused::word(SHOTS.name, "neither card has the longer range"));
    }
    if question.shots.is_some() && question.distance > Some(1) && odds.fight.shots.is_none() {
        unused.push(Unused::word(DISTANCE.name, "with `shots` they start adjacent"));
    }
    unused
}

fn footer(names: &Names, odds: &Odds) -> Vec<String> {
    let starts =
        odds.fight.starts.map_or("either may start".to_owned(), |it| names.does(it, "start"));
    vec!["Heroscape".to_owned(), starts]
}

fn card(names: &Names, odds: &Odds, side: Side) -> Section {
    let Unit { figures, squad, defense, life, attack, wounds, pace, range, .. } =
        odds.fight.units[side];
    let outcome = &odds.sides[side];
    let count =
        (figures > 1).then(|| format!("{figures} figures, {} a turn, ", squad.min(figures)));
    let hurt = (wounds > 0).then(|| format!(", {} taken", counted(wounds, "wound", "wounds")));
    let (count, hurt) = (count.unwrap_or_default(), hurt.unwrap_or_default());
    let lines = [
        Some(format!(
            "{count}move {pace}, range {range}, attack {attack}, defense {defense}, life {life}{hurt}"
        )),
        Some(format!(
            "Wins {}, or {} if it begins",
            percent_with_odds(outcome.wins),
            percent(outcome.wins_starting)
        )),
        (odds.distance > 1)
            .then(|| format!("From distance 1 it wins {}", percent(outcome.wins_adjacent))),
        keeps(odds, side, |it| it).map(|kept| format!("Keeps {kept} on average, when it wins")),
        listed("Counted", &odds.notes[side].counted),
        listed("Not in play", &odds.notes[side].not_in_play),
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
    let volleys = Side::BOTH.into_iter().flat_map(|side| &odds.fight.repertoires[side].volleys);
    for acting in volleys.flat_map(|Volley { option, .. }| {
        option.acting().iter().filter(|it| it.side == Attacker || !option.is_idle())
    }) {
        let line = shorten(&format!("{}: {}", acting.power, describe(acting.power.rule)), 160);
        if !powers.contains(&line) && powers.len() < MOST_POWERS {
            powers.push(line);
        }
    }
    let first_turns = Side::BOTH.map(|side| match odds.sides[side].opening {
        Some(Opening { wounds, kills, .. }) => format!(
            "{} {} wounds, for {} kills",
            names.does(side, "deal"),
            significant(wounds),
            significant(kills)
        ),
        None => format!("{} cannot attack", names.of(side)),
    });
    let method = [
        format!("The two cards can stand in {} positions", grouped(odds.positions as f64)),
        "From each position and distance, the chance of winning is its mean over all that the best move and attack can do. Those equations are solved together, until no choice can be bettered".to_owned(),
    ];
    let sections = [
        Some(Section::lines("The first attack, on average", first_turns)),
        (!powers.is_empty()).then(|| Section::lines("Powers", powers)),
        Some(Section::lines("The fight", method)),
    ];
    sections.into_iter().flatten().collect()
}
