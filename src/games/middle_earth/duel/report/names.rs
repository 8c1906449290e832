//! The names of sides and models in an answer, and the losses that each side may take.

use super::rules::{Group, Item, Side, Stat, group_of_each_model};
use super::wording::short;
use super::{Aim, Odds, Question};
use crate::dice::{Chance, ROUNDING};

/// Something that may befall a side, such as "Troll" and "dies".
pub struct Loss {
    pub subject: String,
    pub predicate: &'static str,
    pub chance: Chance,
}

impl Question {
    /// The groups that can be struck.
    fn front(&self, side: Side) -> Vec<&Group> {
        self.present(side).filter(|group| !group.profile.is_support()).collect()
    }

    /// The label of a side's first model, unless the other side's has the same.
    fn label(&self, side: Side) -> Option<String> {
        let first = |side| self.front(side).first()?.label.as_deref().map(short);
        first(side).filter(|_| first(side) != first(side.enemy()))
    }

    /// "Aragorn", "3x orcs", "Aragorn's side" or "Good".
    pub fn name(&self, side: Side) -> String {
        match (self.label(side), &self.front(side)[..]) {
            (Some(label), [Group { count: 1, .. }]) => label,
            (Some(label), [Group { count, .. }]) => format!("{count}x {label}"),
            (Some(label), _) => format!("{label}'s side"),
            (None, _) => side.to_string(),
        }
    }

    /// The name and a verb that agrees with it: "Aragorn wins", "3x orcs win".
    pub fn does(&self, side: Side, verb: &str) -> String {
        let are_several = matches!(self.front(side)[..], [Group { count: 2.., .. }]);
        let ending = if are_several && self.label(side).is_some() { "" } else { "s" };
        format!("{} {verb}{ending}", self.name(side))
    }

    /// "Aragorn kills", "Good loses no model in 3 turns".
    pub fn aim_in_words(&self, side: Side) -> String {
        let (verb, rest, link) = match self.aim_of(side) {
            Aim::Win => return self.does(side, "win"),
            Aim::Kill => ("kill", if self.is_alone(side.enemy()) { "" } else { " a model" }, " in"),
            Aim::Survive if self.is_alone(side) => ("survive", "", ""),
            Aim::Survive => ("lose", " no model", " in"),
        };
        let turns = (self.turns > 1).then(|| format!("{link} {} turns", self.turns));
        format!("{}{rest}{}", self.does(side, verb), turns.unwrap_or_default())
    }

    /// A model's label or, failing that, this stat if it tells the model apart, or its place.
    pub fn model_name(&self, side: Side, model: usize, stat: Stat) -> String {
        let groups = &self.sides[side];
        let place = group_of_each_model(groups).nth(model).unwrap_or(0);
        let Group { label, profile, .. } = &groups[place];
        let is_mistakable = |other: &Group| {
            other.label.is_none()
                && other.profile != *profile
                && other.profile.stat(stat) == profile.stat(stat)
                && (stat != Stat::Defence || !other.profile.is_support())
        };
        let is_distinct = !groups.iter().any(is_mistakable);
        match (label, profile.stat(stat)) {
            (Some(label), _) => short(label),
            (None, Some(value)) if is_distinct => Item::Stat(stat, value).to_string(),
            (None, _) => format!("#{}", place + 1),
        }
    }
}

/// The likelier to win, or Good if neither is.
pub fn favourite(wins: impl Fn(Side) -> Chance) -> Side {
    let is_evil = wins(Side::Evil).value() > wins(Side::Good).value() + ROUNDING;
    if is_evil { Side::Evil } else { Side::Good }
}

/// A death and then the next thing that matters, or `None` if wounds are unknown.
pub fn losses(question: &Question, odds: &Odds, side: Side) -> Option<Vec<Loss>> {
    let enemy = &odds.sides[side.enemy()];
    let (any, all, hurts) = (enemy.kills_any?, enemy.kills_all?, enemy.hurts?);
    let targets = question.targets(side);
    let loss =
        |subject: &str, predicate, chance| Loss { subject: subject.to_owned(), predicate, chance };
    let models = || question.models(side).zip(&odds.sides[side].models);
    let named = models().filter(|_| question.label(side).is_some()).filter_map(|(group, model)| {
        let is_one = group.count == 1 && !group.profile.is_support();
        Some(loss(&short(group.label.as_deref().filter(|_| is_one)?), "dies", model.dies?))
    });
    let mut named: Vec<_> = named.collect();
    named.sort_by(|one, other| other.chance.value().total_cmp(&one.chance.value()));
    if targets == 2 && named.len() == 2 {
        return Some(named);
    }
    let first = match targets {
        1 => named.pop().unwrap_or(loss(&format!("{side}'s model"), "dies", any)),
        _ => loss(&side.to_string(), "loses a model", any),
    };
    let can_be_hurt_and_live = hurts.value() - any.value() > 1e-9;
    let mut supports = models().filter(|(group, _)| group.profile.is_support());
    let support = supports.find_map(|(_, model)| model.dies.filter(|dies| !dies.is_impossible()));
    let second = match targets {
        _ if !named.is_empty() => named.into_iter().next(),
        _ if can_be_hurt_and_live && (targets == 1 || all.is_impossible()) => {
            Some(loss(&first.subject, "loses Wounds", hurts))
        }
        1 => support.map(|dies| loss("its support", "dies", dies)),
        _ if all.is_impossible() => None,
        2 => Some(loss(&side.to_string(), "loses both", all)),
        _ => Some(loss(&side.to_string(), "loses all", all)),
    };
    Some([first].into_iter().chain(second).collect())
}
