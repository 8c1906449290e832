//! The roll that each model needs to wound, in as few lines as will say it.

use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::rules::{
    Group, Item, Need, Rerolls, Side, Stat, WoundRoll, group_of_each_model,
};
use crate::games::middle_earth::solver::{Assault, Striker};
use crate::games::middle_earth::wording::short;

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

/// A model's label or, failing that, the stat in question if it tells the model apart, or its place.
pub fn name(groups: &[Group], model: usize, stat: Stat) -> String {
    let place = group_of_each_model(groups).nth(model).unwrap_or(0);
    let Group { label, profile, .. } = &groups[place];
    let is_mistakable = |other: &Group| {
        other.label.is_none()
            && other.profile != *profile
            && other.profile.stat(stat) == profile.stat(stat)
            && (stat != Stat::Defence || !other.profile.is_support())
    };
    match (label, profile.stat(stat)) {
        (Some(label), _) => short(label),
        (None, Some(value)) if !groups.iter().any(is_mistakable) => {
            Item::Stat(stat, value).to_string()
        }
        (None, _) => format!("#{}", place + 1),
    }
}

pub fn pairings(question: &Question, side: Side, assault: &Assault) -> Vec<Pairing> {
    let (own, other) = (&question.sides[side], &question.sides[side.enemy()]);
    let against_each = |striker: &Striker| -> Vec<Pairing> {
        let reached = assault.targets.iter().enumerate();
        let reached = reached.filter(|(_, target)| !target.is_support || striker.has_free_strikes);
        let each = reached.map(|(place, target)| {
            let blows = || striker.blows.iter().flat_map(|at_strength| &at_strength[place]);
            let mut rolls: Vec<_> = blows().map(|blow| blow.wound).collect();
            rolls
                .sort_by(|one, other| one.chance().total_cmp(&other.chance()).then(other.cmp(one)));
            rolls.dedup();
            Pairing {
                striker: Some(name(own, striker.model, Stat::Strength)),
                target: Some(name(other, target.model, Stat::Defence)),
                rolls,
                is_doubled: blows().any(|blow| blow.is_doubled),
                has_barrier: blows().any(|blow| !blow.hurdles.is_empty()),
            }
        });
        let mut each: Vec<_> = each.collect();
        if each.iter().all(|pairing| pairing.is_like(&each[0])) {
            each.truncate(1);
            each[0].target = None;
        }
        each.dedup();
        each
    };
    let mut strikers: Vec<_> = assault.strikers.iter().map(against_each).collect();
    strikers.dedup();
    let is_like_first = |each: &Vec<Pairing>| {
        each.len() == strikers[0].len()
            && each
                .iter()
                .zip(&strikers[0])
                .all(|(one, first)| one.is_like(first) && one.target == first.target)
    };
    if strikers.iter().all(is_like_first) {
        strikers.truncate(1);
        strikers.iter_mut().flatten().for_each(|pairing| pairing.striker = None);
    }
    strikers.into_iter().flatten().collect()
}

impl Pairing {
    fn is_like(&self, other: &Self) -> bool {
        self.roll_in_words() == other.roll_in_words()
    }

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
