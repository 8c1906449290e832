//! The notes on a figure and on its attackers.

use super::question::Question;
use super::solver::Siege;
use crate::games::heroscape::notes::{Notes, asked_by, parts};
use crate::games::heroscape::rules::{Attack, Figure, Stat, Traits, made};
use crate::games::sides::Side;
use crate::report::Unused;

#[derive(Debug)]
pub struct Remarks {
    pub figure: Notes,
    pub attackers: Notes,
}

impl Remarks {
    pub fn new(question: &Question, siege: &Siege) -> Self {
        let mut figure = Notes { unused: unused_stats(&question.figure), ..Notes::default() };
        figure.add_powers(&question.figure, &parts(Side::Defender, &siege.volleys));
        let asked =
            siege.volleys.iter().map(|it| asked_by(&it.by.powers, &parts(Side::Attacker, [it])));
        figure.add_traits(
            &question.figure,
            &siege.unit,
            asked.fold(Traits::NONE, |all, it| all | it),
        );
        let mut attackers = on_attackers(&question.attacks, std::slice::from_ref(siege));
        // The answer names the best attack in a line of its own, and has weighed the others.
        for (way, others) in siege.ways().zip(&siege.passed_over).filter(|it| !it.1.is_empty()) {
            attackers.counted.retain(|name| name != way.name());
            let is_weighed = |typed: &String| {
                others.iter().any(|it| typed.starts_with(&format!("`{}", it.name.to_lowercase())))
            };
            attackers.available.retain(|typed| !is_weighed(typed));
        }
        Self { figure, attackers }
    }
}

/// A word is unused only if it does nothing in any of `sieges`.
pub fn on_attackers(attacks: &[Attack], sieges: &[Siege]) -> Notes {
    let mut notes = Notes::default();
    if made(attacks).count() < attacks.len() {
        notes.unused.push(Unused::word("0x", "an attack that is never made"));
    }
    let Some(first) = sieges.first() else { return notes };
    for (place, attack) in made(attacks).enumerate() {
        let volleys = || sieges.iter().map(|siege| &siege.volleys[place]);
        notes.add_powers(&attack.by, &parts(Side::Attacker, volleys()));
        let ways: Vec<_> = volleys().map(|volley| &volley.way).collect();
        notes.add_ways(&attack.by, attack.class, &ways);
        let targets = attack.by.typed.stat(Stat::Targets).filter(|targets| *targets > 1);
        let is_alone = sieges.iter().all(|siege| siege.unit.figures == 1);
        if let Some(targets) = targets.filter(|_| is_alone) {
            notes.unused.push(Unused::word(Stat::Targets.written(targets), "there is one figure"));
        }
        notes.add_attacker(attack, &first.volleys[place]);
        let asked = sieges.iter().map(|siege| {
            asked_by(&siege.unit.powers, &parts(Side::Defender, [&siege.volleys[place]]))
        });
        let asked = asked.fold(Traits::NONE, |all, asked| all | asked);
        notes.add_traits(&attack.by, &first.volleys[place].by, asked);
    }
    notes
}

fn unused_stats(figure: &Figure) -> Vec<Unused> {
    let has_threat_range = figure.card().threat_range().is_some();
    let each = figure.typed.stats.iter().filter_map(|(stat, value)| {
        let why = match stat {
            Stat::Attack => "its own dice; those rolled against it go in `attack`",
            Stat::Targets | Stat::Distance => "it goes in `attack`",
            Stat::Move | Stat::Range if !has_threat_range => "threat range needs move and range",
            Stat::Points if *value == 0 => "nothing to divide by",
            _ => return None,
        };
        Some(Unused::word(stat.written(*value), why))
    });
    each.collect()
}
