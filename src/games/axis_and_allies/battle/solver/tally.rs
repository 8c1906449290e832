//! Adds up the ways that a battle can end.

use rustc_hash::FxHashMap;
use strum::EnumCount;

use super::combat::{Combat, Outcome};
use super::opening::Forces;
use super::retreat_map::{Decision, RetreatMap};
use crate::games::axis_and_allies::battle::options::Aim;
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::rules::{Muster, Stack, Theatre};
use crate::games::sides::{Side, Sides};

/// One way for a wave to end: each side's place in a list of musters.
#[derive(Debug, Clone, Copy)]
pub struct Ending {
    pub places: Sides<u32>,
    pub chance: f64,
}

/// How a wave that began with one opening ends.
#[derive(Debug, Clone, Copy)]
pub struct Endings<'a> {
    pub musters: Sides<&'a [Muster]>,
    pub list: &'a [Ending],
    /// Empty unless the attacker retreats whenever that pays.
    pub decisions: &'a [Decision],
}

/// The chance that something happens and the chance that it does not, each added up by itself.
#[derive(Debug, Clone, Copy, Default)]
pub struct Split {
    pub happens: f64,
    pub fails: f64,
}

impl Split {
    fn add(&mut self, happens: bool, chance: f64) {
        *(if happens { &mut self.happens } else { &mut self.fails }) += chance;
    }
}

/// Sums over every ending of a battle.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    outcomes: [f64; Outcome::COUNT],
    pub captures: Split,
    /// The attacker has a unit left, and the defender nothing but submarines.
    pub clears: Split,
    /// The defender has no ship left, whatever became of the attacker.
    pub sinks_every_ship: Split,
    pub survivors: Sides<FxHashMap<Stack, f64>>,
    pub ipc_lost: Sides<f64>,
    /// By the attacker's survivors minus the defender's, from [`Self::lowest_margin`] up.
    pub margins: Vec<f64>,
    pub lowest_margin: i64,
    /// Whether the attacker can retreat in any wave.
    pub has_retreats: bool,
    /// Of the first wave.
    pub retreat_map: RetreatMap,
    /// If not, a sum of zero means that the rules forbid it.
    pub is_trimmed: bool,
    /// The work that it took, in steps of about a nanosecond. It is the same on every machine.
    pub steps: u64,
}

impl Tally {
    pub fn new(question: &Question) -> Self {
        let units = Sides::from_fn(|side| question.fighting_units(side).total());
        Self {
            margins: vec![0.0; usize::from(units.attacker + units.defender) + 1],
            lowest_margin: -i64::from(units.defender),
            ..Self::default()
        }
    }

    /// The chance of the outcomes that pass `test`.
    pub fn sum(&self, test: impl Fn(Outcome) -> bool) -> f64 {
        let passing = Outcome::all().filter(|outcome| test(*outcome));
        passing.fold(0.0, |sum, outcome| sum + self.outcomes[outcome as usize])
    }

    /// What trimming has lost.
    pub fn missing(&self) -> f64 {
        (1.0 - self.sum(|_| true)).max(0.0)
    }

    /// The IPC swing, and the territory's worth if it is taken.
    pub fn profit(&self, question: &Question) -> f64 {
        let territory = f64::from(question.territory.unwrap_or(0));
        self.ipc_lost.defender - self.ipc_lost.attacker + territory * self.captures.happens
    }

    /// The attacker's figure for the question's aim.
    pub fn aim_value(&self, question: &Question) -> f64 {
        match (question.aim().unwrap_or(Aim::Win), question.theatre) {
            (Aim::Win, _) => self.outcomes[Outcome::AttackerWins as usize],
            (Aim::Take, Theatre::Land) => self.captures.happens,
            (Aim::Take, Theatre::Sea) => self.clears.happens,
            (Aim::Profit, _) => self.profit(question),
        }
    }

    pub fn map_retreats(&mut self, endings: Endings) {
        for &decision in endings.decisions {
            let facing =
                Sides::from_fn(|side| &endings.musters[side][decision.places[side] as usize]);
            self.retreat_map.add(facing, decision);
        }
    }

    /// Counts the endings of one wave. Where another wave follows, `next_wave` gets the defenders
    /// that it will meet.
    pub fn add(
        &mut self,
        question: &Question,
        attacking: &Stack,
        endings: Endings,
        next_wave: Option<&mut Forces>,
    ) {
        let combat = Combat::new(question);
        let zeros = || Sides::from_fn(|side| vec![0.0; endings.musters[side].len()]);
        let (mut finished, mut unfinished) = (zeros(), zeros());
        for &Ending { places, chance } in endings.list {
            let facing = Sides::from_fn(|side| &endings.musters[side][places[side] as usize]);
            let outcome = combat.outcome(facing);
            self.has_retreats |= outcome == Outcome::Retreat;
            let sums = if next_wave.is_none() || combat.is_settled(facing) {
                self.finish(facing, outcome, chance);
                &mut finished
            } else {
                &mut unfinished
            };
            sums.attacker[places.attacker as usize] += chance;
            sums.defender[places.defender as usize] += chance;
        }

        let reached = |side: Side, sums: &Sides<Vec<f64>>| {
            let each = endings.musters[side].iter().zip(&sums[side]);
            each.filter(|(_, chance)| **chance > 0.0)
                .map(|(muster, chance)| (muster.force, *chance))
                .collect::<Vec<_>>()
        };
        let rules = question.rules();
        let costs = Sides {
            attacker: rules.cost(attacking),
            defender: rules.cost(&question.fighting_units(Side::Defender)),
        };
        let lost = |side: Side, left: &Stack| f64::from(costs[side] - rules.cost(left));
        for side in Side::BOTH {
            for (force, chance) in reached(side, &finished) {
                self.ipc_lost[side] += chance * lost(side, &force.survivors());
                *self.survivors[side].entry(force.survivors()).or_default() += chance;
            }
        }
        let Some(next_wave) = next_wave else { return };
        for (force, chance) in reached(Side::Attacker, &unfinished) {
            self.ipc_lost.attacker += chance * lost(Side::Attacker, &force.survivors());
        }
        for (force, chance) in reached(Side::Defender, &unfinished) {
            *next_wave.entry(force.surfacing()).or_default() += chance;
        }
    }

    fn finish(&mut self, facing: Sides<&Muster>, outcome: Outcome, chance: f64) {
        let Sides { attacker, defender } = facing;
        self.outcomes[outcome as usize] += chance;
        self.captures.add(Combat::captures(facing), chance);
        let has_no_ship = defender.survivors() == defender.planes.units;
        self.sinks_every_ship.add(has_no_ship, chance);
        self.clears.add(Combat::clears(facing), chance);
        let margin = i64::from(attacker.survivors()) - i64::from(defender.survivors());
        self.margins[(margin - self.lowest_margin) as usize] += chance;
    }
}
