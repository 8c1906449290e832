//! The answer to a raid, in words.

use super::{Odds, Question, bomb, unused};
use crate::dice::Chance;
use crate::games::axis_and_allies::rules::{AirBattle, Bombs, Unit};
use crate::games::sides::Side;
use crate::question::Score;
use crate::report::{
    Chart, Column, Marker, Plot, Report, Section, Tint, bold, bold_percent, decimal, percent,
};

/// A base with this much damage is out of use.
const BASE_DISABLED: u32 = 3;
/// A smaller swing, in IPC, is called even.
const EVEN: f64 = 0.05;

pub fn report(question: &Question, odds: &Odds) -> Report {
    let headline = match odds.ipc_swing {
        swing if swing >= EVEN => format!("Worth it: {swing:+.1} IPC on average"),
        swing if swing <= -EVEN => format!("Not worth it: {swing:+.1} IPC on average"),
        _ => "An even trade: 0.0 IPC on average".to_owned(),
    };
    let lost = |side: Side| bold(decimal(odds.sides[side].ipc_lost, 1));
    let unhurt = odds.tally.attacker_loses_nothing;
    let lines = [
        Some(damage(question, odds)),
        Some(format!(
            "Attacker loses {} IPC · no plane {}",
            lost(Side::Attacker),
            bold_percent(Chance::exact(unhurt, 1.0 - unhurt))
        )),
        odds.ipc_swing_opposed.map(|opposed| match odds.stays_grounded() {
            true => format!(
                "Defender does not intercept: that would make it {} IPC",
                bold(format!("{opposed:+.1}"))
            ),
            false => format!("Defender intercepts, and loses {} IPC", lost(Side::Defender)),
        }),
    ];
    let has_idle_bombers = question.units(Side::Attacker)[Unit::TacticalBomber] > 0
        && !question.can_bomb(Unit::TacticalBomber)
        && question.air_battle().is_some();
    let warning = "Tactical bombers cannot bomb a factory, so they only fight in the air";
    Report {
        lines: lines.into_iter().flatten().collect(),
        warnings: Vec::from_iter(has_idle_bombers.then(|| warning.to_owned())),
        unused: unused(question),
        chart: Some(chart(odds)),
        footer: [question.rules().title(), "damage counts 1 IPC a point"]
            .into_iter()
            .chain(question.low_luck.then_some("low luck, but for the bombs"))
            .map(str::to_owned)
            .collect(),
        details: vec![details(odds)],
        assumptions: assumptions(question),
        ..Report::new(headline)
    }
}

fn damage(question: &Question, odds: &Odds) -> String {
    let at_least = |damage: usize| bold_percent(odds.chances.at_least(damage));
    let already = question.armies.defender.damage.unwrap_or(0);
    let more = match question.room() {
        Some(0) => " · it can take no more".to_owned(),
        _ if question.target().is_base() && already < BASE_DISABLED => {
            format!(" · out of use {}", at_least((BASE_DISABLED - already) as usize))
        }
        Some(room) if !odds.chances.at_least(room.into()).is_impossible() => {
            format!(" · the full {room}: {}", at_least(room.into()))
        }
        _ => String::new(),
    };
    format!("Damage {} on average{more}", bold(decimal(odds.damage, 1)))
}

fn chart(odds: &Odds) -> Chart {
    let columns = (0..).zip(odds.chances.chances()).map(|(at, &chance)| Column {
        at,
        chance,
        tint: Tint::First,
    });
    let mean = decimal(odds.damage, 1);
    let plot = Plot::Columns {
        columns: columns.collect(),
        captions: vec!["damage".to_owned()],
        markers: vec![Marker { at: odds.damage, label: format!("mean {mean}") }],
    };
    let alt_text = format!(
        "The chance of each amount of damage. The mean is {mean}, and the median {}.",
        odds.chances.median()
    );
    Chart::single(format!("Damage {mean} · swing {:+.1} IPC", odds.ipc_swing), plot, alt_text)
}

fn details(odds: &Odds) -> Section {
    let [low, high] = [0.1, 0.9].map(|share| odds.chances.quantile(share));
    let lines = [
        Some(format!("Damage: median {}, usually {low} to {high}", odds.chances.median())),
        Some(format!("No damage {}", percent(odds.chances.at_least(1).complement()))),
        Some(format!(
            "{} planes drop their bombs, on average",
            decimal(odds.tally.over_the_target.mean(), 1)
        )),
        odds.ipc_swing_unopposed
            .map(|swing| format!("With no interception, the swing is {swing:+.1} IPC")),
    ];
    Section::lines("Outcomes", lines.into_iter().flatten())
}

fn assumptions(question: &Question) -> Vec<String> {
    let air_battle = question.air_battle().map(|AirBattle { escorts, interceptors, bombers, attacker_fires_first }| {
        let bombers = if bombers == 0 { "bombers do not fire".to_owned() } else { format!("bombers on {bombers}") };
        let timing = if attacker_fires_first { "the attacker fires first" } else { "all fire together" };
        format!(
            "one round in the air: escorts hit on {}, interceptors on {}, {bombers}, and {timing}",
            escorts, interceptors
        )
    });
    let dice = match question.bombs() {
        Bombs::All(1) => "one die".to_owned(),
        Bombs::All(dice) => format!("{dice} dice"),
        Bombs::BetterOfTwo => "the better of two dice".to_owned(),
    };
    let bonus =
        Some(question.bombing.bonus).filter(|bonus| *bonus > 0).map(|bonus| format!(" + {bonus}"));
    let most = question.most_a_bomber().map(|most| format!(", at most {most}"));
    let has_tactical = question.units(Side::Attacker)[Unit::TacticalBomber] > 0;
    let notes = [
        air_battle,
        Some(question.aa_hits_on().map_or("no AA fires".to_owned(), |value| {
            format!("AA rolls one die at each bomber and hits on {value}; escorts face none")
        })),
        (question.units(Side::Attacker).iter().count() > 1)
            .then(|| "the attacker loses fighters, then tactical bombers, then bombers".to_owned()),
        Some(format!(
            "a bomber does {dice}{}{}",
            bonus.unwrap_or_default(),
            most.unwrap_or_default()
        )),
        (has_tactical && question.target().is_base())
            .then(|| "a tactical bomber does one die".to_owned()),
        question
            .most_damage()
            .map(|most| format!("the target takes {most} damage at most, with what it has")),
    ];
    notes.into_iter().flatten().collect()
}

pub fn working(question: &Question, odds: &Odds) -> Vec<Section> {
    let two = |mean: f64| decimal(mean, 2);
    let (tally, planes) = (&odds.tally, question.units(Side::Attacker));
    let air_battle = question.air_battle().map(|_| {
        let [attacker, defender] = Side::BOTH.map(|side| two(tally.shot_down[side].mean()));
        format!("The air battle downs {attacker} attackers and {defender} interceptors")
    });
    let bombs = planes.iter().filter(|(plane, _)| question.can_bomb(*plane));
    let bombs = bombs
        .map(|(plane, _)| format!("A {} does {}", plane.name(), two(bomb(question, plane).mean())));
    let limit = question
        .room()
        .map(|room| format!(", with no more than {room} counted"))
        .unwrap_or_default();
    let lines = air_battle
        .into_iter()
        .chain([format!("{} planes get through to the target", two(tally.over_the_target.mean()))])
        .chain(bombs)
        .chain([
            format!("Damage: {}{limit}", two(odds.damage)),
            format!(
                "Swing: {} damage + the defender's {} - the attacker's {} = {}",
                two(odds.damage),
                two(tally.ipc_lost.defender),
                two(tally.ipc_lost.attacker),
                two(odds.ipc_swing)
            ),
        ]);
    vec![Section::lines("On average, step by step", lines)]
}

pub fn standing(odds: &Odds, side: Side) -> Score {
    let score = if side == Side::Attacker { odds.ipc_swing } else { -odds.ipc_swing };
    let figures = vec![
        format!("swing {score:+.1} IPC"),
        format!("damage {}", decimal(odds.damage, 1)),
        format!("loses {}", decimal(odds.sides[side].ipc_lost, 1)),
    ];
    Score::new(None, score, figures)
}
