//! What to call each side, and what may become of it.

use crate::dice::Chance;
use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::duel::question::Aim;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::rules::{Group, Side};
use crate::games::middle_earth::wording::short;

/// What an answer opens with, when the question is more than who wins.
pub struct Lead {
    pub title: Option<String>,
    pub lines: Vec<String>,
}

/// Something that may befall a side, such as "Troll" and "dies".
pub struct Fate {
    pub subject: String,
    pub predicate: &'static str,
    pub chance: Chance,
}

/// The groups that can be struck.
fn front(question: &Question, side: Side) -> Vec<&Group> {
    question.present(side).filter(|group| !group.profile.is_support()).collect()
}

/// The label of a side's first model, unless the other side's has the same.
fn label(question: &Question, side: Side) -> Option<String> {
    let first = |side| front(question, side).first()?.label.as_deref().map(short);
    first(side).filter(|_| first(side) != first(side.enemy()))
}

/// "Aragorn", "3x orcs", "Aragorn's side" or "Good".
pub fn name(question: &Question, side: Side) -> String {
    match (label(question, side), &front(question, side)[..]) {
        (Some(label), [Group { count: 1, .. }]) => label,
        (Some(label), [Group { count, .. }]) => format!("{count}x {label}"),
        (Some(label), _) => format!("{label}'s side"),
        (None, _) => side.to_string(),
    }
}

/// The name and a verb that agrees with it: "Aragorn wins", "3x orcs win".
pub fn does(question: &Question, side: Side, verb: &str) -> String {
    let is_plural = label(question, side).is_some()
        && matches!(front(question, side)[..], [Group { count: 2.., .. }]);
    format!("{} {verb}{}", name(question, side), if is_plural { "" } else { "s" })
}

/// What a side aims for: "Aragorn kills", "Good loses no model in 3 turns".
pub fn goal(question: &Question, side: Side) -> String {
    let is_alone = |side| question.models(side).count() == 1;
    let (verb, rest, link) = match question.aim_of(side) {
        Aim::Win => return does(question, side, "win"),
        Aim::Kill => ("kill", if is_alone(side.enemy()) { "" } else { " a model" }, " in"),
        Aim::Survive if is_alone(side) => ("survive", "", ""),
        Aim::Survive => ("lose", " no model", " in"),
    };
    let turns =
        if question.turns > 1 { format!("{link} {} turns", question.turns) } else { String::new() };
    format!("{}{rest}{turns}", does(question, side, verb))
}

/// A death and then the next thing that matters, or nothing if wounds are unknown.
pub fn fates(question: &Question, odds: &Odds, side: Side) -> Vec<Fate> {
    let enemy = &odds.sides[side.enemy()];
    let (Some(any), Some(all), Some(hurts)) = (enemy.kills_any, enemy.kills_all, enemy.hurts)
    else {
        return Vec::new();
    };
    let targets = question.targets(side);
    let fate =
        |subject: &str, predicate, chance| Fate { subject: subject.to_owned(), predicate, chance };
    let named = question.models(side).zip(&odds.sides[side].models).filter_map(|(group, model)| {
        let is_one =
            group.count == 1 && !group.profile.is_support() && label(question, side).is_some();
        Some(fate(&short(group.label.as_deref().filter(|_| is_one)?), "dies", model.dies?))
    });
    let mut named: Vec<_> = named.collect();
    named.sort_by(|one, other| other.chance.value().total_cmp(&one.chance.value()));
    if targets == 2 && named.len() == 2 {
        return named;
    }
    let side_name = side.to_string();
    let first = match targets {
        1 => named.pop().unwrap_or(fate(&format!("{side}'s model"), "dies", any)),
        _ => fate(&side_name, "loses a model", any),
    };
    let can_be_hurt_and_live = hurts.value() - any.value() > 1e-9;
    let mut models = question.models(side).zip(&odds.sides[side].models);
    let support = models.find_map(|(group, model)| {
        model.dies.filter(|dies| group.profile.is_support() && !dies.is_impossible())
    });
    let second = match targets {
        _ if !named.is_empty() => named.into_iter().next(),
        _ if can_be_hurt_and_live && (targets == 1 || all.is_impossible()) => {
            Some(fate(&first.subject, "loses Wounds", hurts))
        }
        1 => support.map(|dies| fate("its support", "dies", dies)),
        _ if all.is_impossible() => None,
        2 => Some(fate(&side_name, "loses both", all)),
        _ => Some(fate(&side_name, "loses all", all)),
    };
    [first].into_iter().chain(second).collect()
}
