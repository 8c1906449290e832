//! Words for the sides and their models, the losses that each may take, and their rolls to wound.

use super::rules::{Group, Item, Need, Rerolls, Side, Stat, WoundRoll, group_of_each_model};
use super::wording::short;
use super::{Aim, Odds, Question};
use crate::dice::{Chance, ROUNDING};
use crate::games::middle_earth::solver::{Assault, Striker};

/// Something that may befall a side, such as "Troll" and "dies".
pub struct Loss {
    pub subject: String,
    pub predicate: &'static str,
    pub chance: Chance,
}

/// One group's rolls against some of the other side's.
#[derive(Debug, PartialEq)]
pub struct Pairing {
    /// Left out where it is the only one.
    pub striker: Option<String>,
    /// Left out where all are wounded alike.
    pub target: Option<String>,
    /// One for each different roll that its Strength can lead to, weakest first.
    pub rolls: Vec<WoundRoll>,
    pub is_doubled: bool,
    pub has_barrier: bool,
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

/// The roll that each model needs to wound, in as few lines as will say it.
pub fn pairings(question: &Question, side: Side, assault: &Assault) -> Vec<Pairing> {
    let against_each = |striker: &Striker| -> Vec<Pairing> {
        let reached = assault.targets.iter().enumerate();
        let reached = reached.filter(|(_, target)| !target.is_support || striker.has_free_strikes);
        let each = reached.map(|(place, target)| {
            let blows = || striker.blows.iter().flat_map(|at_strength| &at_strength[place]);
            let mut rolls: Vec<_> = blows().map(|blow| blow.wound).collect();
            rolls.sort_by(|one, two| one.chance().total_cmp(&two.chance()).then(two.cmp(one)));
            rolls.dedup();
            Pairing {
                striker: Some(question.model_name(side, striker.model, Stat::Strength)),
                target: Some(question.model_name(side.enemy(), target.model, Stat::Defence)),
                rolls,
                is_doubled: blows().any(|blow| blow.is_doubled),
                has_barrier: blows().any(|blow| !blow.hurdles.is_empty()),
            }
        });
        let mut each: Vec<_> = each.collect();
        if each.iter().all(|pairing| pairing.roll_in_words() == each[0].roll_in_words()) {
            each.truncate(1);
            each[0].target = None;
        }
        each.dedup();
        each
    };
    let mut strikers: Vec<_> = assault.strikers.iter().map(against_each).collect();
    strikers.dedup();
    let roll = |it: &Pairing| (it.target.clone(), it.roll_in_words());
    if strikers.iter().all(|each| each.iter().map(roll).eq(strikers[0].iter().map(roll))) {
        strikers.truncate(1);
        strikers.iter_mut().flatten().for_each(|pairing| pairing.striker = None);
    }
    strikers.into_iter().flatten().collect()
}

impl Pairing {
    /// "Aragorn wounds Troll on 5+".
    pub fn in_words(&self) -> String {
        let roll = self.roll_in_words();
        let verb = if roll.is_some() { "wounds" } else { "cannot wound" };
        let words = [self.striker.as_deref(), Some(verb), self.target.as_deref(), roll.as_deref()];
        let line = words.into_iter().flatten().collect::<Vec<_>>().join(" ");
        if self.striker.is_some() { line } else { line[..1].to_uppercase() + &line[1..] }
    }

    /// "on 5+", or `None` if it cannot wound.
    pub fn needs(&self) -> Option<String> {
        let possible = self.rolls.iter().filter(|roll| roll.need != Need::Impossible);
        let mut needs: Vec<_> = possible.map(|roll| roll.need.to_string()).collect();
        if needs.is_empty() {
            return None;
        } else if needs.len() < self.rolls.len() {
            needs.push("never".to_owned());
        }
        let barrier = if self.has_barrier { " after a 4+" } else { "" };
        Some(format!("on {}{barrier}", needs.join(" or ")))
    }

    fn roll_in_words(&self) -> Option<String> {
        let rerolls = match self.rolls[0].rerolls {
            Rerolls::None => "",
            Rerolls::Ones => ", re-rolling 1s",
            Rerolls::All => ", re-rolling",
        };
        let doubled = if self.is_doubled { ", two rolls a strike" } else { "" };
        Some(format!("{}{rerolls}{doubled}", self.needs()?))
    }
}
