//! What an assault comes to, when both sides play their best.

use std::collections::BTreeMap;

use super::assault::Assault;
use super::moment::{Event, Moment, Way};
use super::tree::Tree;
use crate::budget::{Budget, Overrun};

/// Chances and means, each multiplied by the chance that the assault happens at all.
#[derive(Debug, Clone, Default)]
pub struct Harm {
    /// The chance of slaying each number of models, not counting supports.
    pub slain: Vec<f64>,
    /// The chance that a free strike slays each support, by its place on its side.
    pub supports_slain: BTreeMap<usize, f64>,
    /// The chance of taking no Wound off, and of taking at least one.
    pub by_hurt: [f64; 2],
    /// Shots that reach a target.
    pub hits: f64,
    pub friends_hit: f64,
    pub mounts_hit: f64,
    /// Wounding rolls, before Fate.
    pub wounds: f64,
    pub strikers_might: f64,
    pub victims_might: f64,
}

impl Harm {
    /// Adds an assault that happens with this `chance`.
    pub fn add(&mut self, assault: &Assault, chance: f64, budget: &Budget) -> Result<(), Overrun> {
        self.slain.resize(assault.targets.iter().filter(|it| !it.is_support).count() + 1, 0.0);
        if assault.strikers.is_empty() || chance == 0.0 {
            self.slain[0] += chance;
            self.by_hurt[0] += chance;
            return Ok(());
        }
        let mut ends = Vec::new();
        let pass = |at, reached: &f64, way: &Way<u32>, next: &mut f64| {
            *next += reached * way.chance;
            self.count(assault, at, way, reached * way.chance);
            Ok(())
        };
        Tree::solve(assault, budget)?.walk(chance, pass, |at, end| ends.push((at.victim, end)))?;
        for (victim, chance) in ends {
            let passed = &assault.targets[..usize::from(victim.target)];
            let fallen = passed.iter().filter(|target| !target.is_support).count();
            let slain = fallen + usize::from(victim.wounds == 0);
            self.slain[slain] += chance;
            let is_hurt = slain > 0 || victim.wounds < assault.targets[0].wounds;
            self.by_hurt[usize::from(is_hurt)] += chance;
        }
        Ok(())
    }

    fn count(&mut self, assault: &Assault, at: Moment, way: &Way<u32>, chance: f64) {
        self.strikers_might += chance * f64::from(way.change.strikers_might);
        self.victims_might += chance * f64::from(way.change.victims_might);
        match way.change.event {
            Some(Event::Hit) => self.hits += chance,
            Some(Event::Wound) => self.wounds += chance,
            Some(Event::FriendHit) => self.friends_hit += chance,
            Some(Event::MountHit) => self.mounts_hit += chance,
            None => {}
        }
        let target = &assault.targets[usize::from(at.victim.target)];
        if way.change.slays && target.is_support {
            *self.supports_slain.entry(target.model).or_default() += chance;
        }
    }
}
