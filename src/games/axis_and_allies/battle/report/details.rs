//! The figures that the answer leaves out.

use super::{
    Aftermath, Engagement, Odds, Question, advice, in_title, is_led_by_profit, score, stages, swing,
};
use crate::dice::{Chance, Distribution};
use crate::games::axis_and_allies::battle::solver::{Outcome, Sum, chance_of};
use crate::games::axis_and_allies::rules::Wave;
use crate::games::sides::Side;
use crate::report::{Section, decimal, percent, percent_with_odds};

/// MetaPower is a poor guide with fewer units than this on a side.
const FEW_UNITS: u16 = 10;

pub fn details(question: &Question, odds: &Odds) -> Vec<Section> {
    let side = |side: Side| {
        let waves = question.armies[side].waves.iter().map(|wave| wave_in_words(question, wave));
        let army = Some(waves.collect::<Vec<_>>().join(", then ")).filter(|army| !army.is_empty());
        let army = army.unwrap_or_else(|| "Nothing on land".to_owned());
        Section::column(side.to_string(), [army].into_iter().chain(aftermath(&odds.sides[side])))
    };
    let advice = advice::details(question, odds);
    let sections = [
        Some(outcomes(question, odds)),
        advice,
        Some(side(Side::Attacker)),
        Some(side(Side::Defender)),
        units_left(odds, Side::Attacker),
        units_left(odds, Side::Defender),
        Some(metapower(question, odds)),
    ];
    let mut sections: Vec<_> = sections.into_iter().flatten().collect();
    sections.splice(1..1, stages::details(question, odds));
    sections
}

/// With more of a kind than can be listed, the chance of each number is only in the JSON.
fn units_left(odds: &Odds, side: Side) -> Option<Section> {
    const MOST_LISTED: usize = 4;
    let lines = odds.sides[side].left.0.iter().map(|(unit, chances)| {
        let most = chances.len() - 1;
        let chance_of = |count: usize| {
            let others = chances[..count].iter().chain(&chances[count + 1..]).sum();
            let sum = |chance| Sum { chance, is_ruled_out: false };
            percent(sum(chances[count]).against(sum(others), &odds.tally))
        };
        let between = match most <= MOST_LISTED {
            true => {
                (1..most).rev().map(|count| format!("{count} left {}", chance_of(count))).collect()
            }
            false => vec![format!("median {}", Distribution::new(chances.clone()).median())],
        };
        let all = if most > 1 {
            vec![format!("all {}", chance_of(most))]
        } else {
            vec![format!("kept {}", chance_of(1))]
        };
        let none = (most > 1).then(|| format!("none {}", chance_of(0)));
        format!(
            "{}: {}",
            unit.counted(most as u16),
            [all, between, Vec::from_iter(none)].concat().join(" · ")
        )
    });
    (lines.len() > 0).then(|| Section::lines(format!("What the {} keeps", side.name()), lines))
}

fn wave_in_words(question: &Question, wave: &Wave) -> String {
    let parts = wave.parts().map(|part| {
        let mut words = part.unit.counted(part.count);
        if part.is_damaged {
            words = words.replacen(' ', " damaged ", 1);
        }
        let is_offshore = question.theatre.is_offshore(part.unit);
        words
            + if is_offshore {
                " offshore"
            } else if part.is_landed {
                " landed"
            } else {
                ""
            }
    });
    parts.collect::<Vec<_>>().join(", ")
}

fn outcomes(question: &Question, odds: &Odds) -> Section {
    let of = |wanted| {
        Some(chance_of(question, &odds.tally, |outcome| outcome == wanted))
            .filter(|chance| chance.value() > 0.0)
    };
    let in_title = |chance: Option<f64>| {
        let is_news = |chance: &f64| {
            !is_led_by_profit(question, &odds.tally)
                && *chance != in_title(question, &odds.tally, false)
        };
        chance.filter(is_news).map(|chance| Chance::exact(chance, 1.0 - chance))
    };
    let each: [(_, Option<Chance>); _] = [
        ("Attacker wins", Some(odds.attacker_wins)),
        ("Defender wins", Some(odds.defender_wins)),
        ("Both are destroyed", of(Outcome::BothDestroyed)),
        ("Attacker retreats", of(Outcome::Retreat)),
        ("Defender has only submarines left", of(Outcome::DefendingSubmarinesLeft)),
        ("Attacker has only submarines left", of(Outcome::AttackingSubmarinesLeft)),
        ("Neither can hit the other", of(Outcome::Stalemate)),
        ("Attacker takes the territory", odds.captures),
        ("Attacker takes it and holds it", odds.holds),
        ("Keeping one land unit to the end, takes it", odds.captures_keeping_one),
        ("The title's chance, losing the cheapest first:", in_title(odds.losing_cheapest_first)),
        ("The title's chance, losing the weakest first:", in_title(odds.losing_weakest_first)),
        ("Attacker clears the zone", odds.clears),
        ("Attacker sinks every ship", odds.sinks_every_ship),
    ];
    let lines = each
        .into_iter()
        .filter_map(|(label, chance)| Some(format!("{label} {}", percent_with_odds(chance?))));
    Section::lines("Outcomes", lines.chain([swing(odds.ipc_swing)]))
}

fn aftermath(aftermath: &Aftermath) -> impl Iterator<Item = String> {
    let Aftermath { survivors, median_survivors, likely_survivors: [low, high], .. } = aftermath;
    let range = if low == high { String::new() } else { format!(", usually {low} to {high}") };
    let opening = if *low == 0 { "If any survive, most often" } else { "Most often left with" };
    let lines = [
        Some(format!(
            "Keeps {} on average (median {median_survivors}{range})",
            decimal(*survivors, 1)
        )),
        aftermath.likeliest_survivors.map(|stack| format!("{opening} {}", stack.in_words())),
        Some(format!("Loses {} IPC on average", decimal(aftermath.ipc_lost, 1))),
    ];
    lines.into_iter().flatten()
}

fn metapower(question: &Question, odds: &Odds) -> Section {
    let estimate = &odds.metapower;
    let scores =
        format!("{} v {}", score(estimate.scores.attacker), score(estimate.scores.defender));
    let verdict = estimate.favours.map_or("Predicts an even fight".to_owned(), |side| {
        format!("Predicts the {}, with {} left", side.name(), decimal(estimate.survivors, 1))
    });
    Section::lines("MetaPower estimate", [scores, verdict].into_iter().chain(poor_guide(question)))
}

fn poor_guide(question: &Question) -> Option<String> {
    let first = Engagement::first(question);
    let ignored = [
        ("AA fire", !first.aa_fire().is_empty()),
        ("bombardment", !first.bombarding().is_empty()),
        ("the sea battle", question.has_fleets()),
        ("submarine rules", question.has_submarines()),
        ("later waves", question.waves().len() > 1),
        ("retreats", question.may_retreat()),
    ];
    let ignored: Vec<_> =
        ignored.iter().filter(|(_, applies)| *applies).map(|(rule, _)| *rule).collect();
    let is_small =
        Side::BOTH.iter().any(|side| question.first_force(*side).units.total() < FEW_UNITS);
    let causes = [
        is_small.then(|| "under ten units a side".to_owned()),
        (!ignored.is_empty()).then(|| format!("it ignores {}", ignored.join(", "))),
    ];
    let causes: Vec<_> = causes.into_iter().flatten().collect();
    (!causes.is_empty()).then(|| format!("A poor guide here: {}", causes.join("; ")))
}
