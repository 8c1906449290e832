//! Who would strike whom, and on what roll, if one side won.

use std::collections::BTreeMap;

use crate::games::middle_earth::rules::{Damage, Fighter, Rerolls, WoundRoll};

/// All that one side's strikes depend on, and nothing that they do not.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Assault {
    pub strikers: Vec<Striker>,
    /// Empty if there are no strikers.
    pub targets: Vec<Target>,
    /// More than one only where a charging monster's Strength is rolled for.
    pub scenarios: Vec<Scenario>,
    /// A charge knocks down a model without both Strengths having been typed.
    pub assumes_knock_down: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Striker {
    /// Its place on its side.
    pub model: usize,
    pub strikes: u8,
    pub might: u8,
    pub has_reroll: bool,
    pub damage: Damage,
    /// For each of its equally likely Strengths, its roll against each target.
    pub rolls: Vec<Vec<WoundRoll>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Target {
    pub model: usize,
    pub wounds: u8,
    pub fate: u8,
    /// Zero if it could never spend any on Fate.
    pub might: u8,
}

/// Some of the Strengths that the winners can roll, all of which knock down the same models.
#[derive(Debug, Clone, PartialEq)]
pub struct Scenario {
    /// The winners whose Strength is narrowed down, by their place on their side.
    pub strengths: BTreeMap<usize, Strengths>,
    /// For each target, the chance that each strike at it is two rolls.
    pub doubled: Vec<f64>,
}

/// Some of a model's equally likely Strengths, by their places.
#[derive(Debug, Clone, PartialEq)]
pub struct Strengths {
    pub places: Vec<usize>,
    pub out_of: usize,
}

impl Assault {
    /// `None` if the roll that some striker needs cannot be known.
    pub fn new(winners: &[Fighter], losers: &[Fighter]) -> Option<Self> {
        let (places, struck): (Vec<usize>, Vec<&Fighter>) =
            losers.iter().enumerate().filter(|(_, loser)| loser.can_be_struck).unzip();
        let striking = winners.iter().enumerate().filter(|(_, winner)| winner.strikes > 0);
        let strikers: Vec<_> = striking
            .map(|(model, winner)| Striker::new(model, winner, &struck))
            .collect::<Option<_>>()?;
        if strikers.is_empty() {
            return Some(Self::default());
        }
        let heaviest = strikers.iter().map(|striker| striker.damage.most).max()?;
        let targets = places.into_iter().zip(&struck).map(|(model, target)| {
            let Fighter { wounds, fate, might, .. } = **target;
            // Fate runs out before the first Wound is lost, so only that blow can call for Might.
            let can_spend = fate > 0 && wounds <= heaviest;
            Target { model, wounds, fate, might: if can_spend { might } else { 0 } }
        });
        Some(Self {
            strikers,
            targets: targets.collect(),
            scenarios: scenarios(winners, &struck),
            assumes_knock_down: assumes_knock_down(winners, &struck),
        })
    }

    /// Whether a strike at the target in this place can be two rolls.
    pub fn may_double(&self, target: usize) -> bool {
        self.scenarios.iter().any(|scenario| scenario.doubled[target] > 0.0)
    }
}

impl Striker {
    fn new(model: usize, fighter: &Fighter, targets: &[&Fighter]) -> Option<Self> {
        let against_each = |strength| -> Option<Vec<_>> {
            targets.iter().map(|target| fighter.wound_roll(strength, target)).collect()
        };
        let mut rolls: Vec<_> =
            fighter.strengths().into_iter().map(against_each).collect::<Option<_>>()?;
        if rolls.iter().all(|at_strength| *at_strength == rolls[0]) {
            rolls.truncate(1);
        }
        let toughest = targets.iter().map(|target| target.wounds).max()?;
        Some(Self {
            model,
            strikes: fighter.strikes,
            might: fighter.might,
            has_reroll: fighter.has_own_rerolls && rolls[0][0].rerolls != Rerolls::All,
            damage: if toughest == 1 { Damage { least: 1, most: 1 } } else { fighter.damage },
            rolls,
        })
    }
}

/// For each of a winner's Strengths, the Strength that a loser needs to stay on its feet.
fn thresholds(winner: &Fighter) -> Vec<u8> {
    winner.strengths().into_iter().map(|strength| winner.knocks_down_below(strength)).collect()
}

fn scenarios(winners: &[Fighter], targets: &[&Fighter]) -> Vec<Scenario> {
    let thresholds: Vec<_> = winners.iter().map(thresholds).collect();
    let doubled = |threshold: u8| -> Vec<f64> {
        targets.iter().map(|target| chance_of_doubling(target, threshold)).collect()
    };
    let certain = thresholds.iter().map(|each| each[0]).max().unwrap_or(0);
    let mut partial = vec![(certain, BTreeMap::new())];
    for (model, each) in thresholds.iter().enumerate() {
        for (so_far, strengths) in std::mem::take(&mut partial) {
            let (further, no_further): (Vec<usize>, Vec<usize>) =
                (0..each.len()).partition(|&place| {
                    each[place] > so_far && doubled(each[place]) != doubled(so_far)
                });
            let raised = further.into_iter().map(|place| (each[place], vec![place]));
            for (threshold, places) in [(so_far, no_further)].into_iter().chain(raised) {
                let mut strengths = strengths.clone();
                if places.len() < each.len() {
                    strengths.insert(model, Strengths { places, out_of: each.len() });
                }
                partial.push((threshold, strengths));
            }
        }
    }
    let scenario = |(threshold, strengths)| Scenario { strengths, doubled: doubled(threshold) };
    partial.into_iter().map(scenario).collect()
}

fn chance_of_doubling(target: &Fighter, threshold: u8) -> f64 {
    let strengths = target.strengths();
    let doubles =
        |strength: &&Option<u8>| target.takes_double_strikes || strength.unwrap_or(0) < threshold;
    strengths.iter().filter(doubles).count() as f64 / strengths.len() as f64
}

fn assumes_knock_down(winners: &[Fighter], targets: &[&Fighter]) -> bool {
    let highest = winners.iter().flat_map(thresholds).max().unwrap_or(0);
    let mut standing = targets.iter().filter(|target| !target.takes_double_strikes);
    highest > 0 && standing.any(|target| target.strength.is_none() || highest == u8::MAX)
}
