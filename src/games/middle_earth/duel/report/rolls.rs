//! The roll that each model needs to wound, in as few lines as will say it.

use super::Question;
use super::rules::{Need, Rerolls, Side, Stat, WoundRoll};
use crate::games::middle_earth::solver::{Assault, Striker};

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
