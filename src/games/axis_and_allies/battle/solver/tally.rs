//! Adds up the ways that a battle can end.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;
use strum::EnumCount;

use super::rules::{Force, ForceSummary, Side, Sides, Stack, Theatre};
use super::{
    Combat, Convoy, Decision, Engagement, Forces, Objective, Outcome, Question, RetreatMap,
};

/// One way for a wave to end: each side's place in a list of summaries.
#[derive(Debug, Clone, Copy)]
pub struct Ending {
    pub places: Sides<u32>,
    pub chance: f64,
}

/// How a wave that began with one opening ends.
#[derive(Debug, Clone, Copy)]
pub struct Endings<'a> {
    pub summaries: Sides<&'a [ForceSummary]>,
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
    pub fn add(&mut self, happens: bool, chance: f64) {
        *(if happens { &mut self.happens } else { &mut self.fails }) += chance;
    }

    fn merge(&mut self, other: Self, weight: f64) {
        self.happens += weight * other.happens;
        self.fails += weight * other.fails;
    }
}

/// The sea battle and the scramble before a land battle.
#[derive(Debug, Clone, Default)]
pub struct Landing {
    pub sea: Tally,
    /// Whether every unit that has room on a transport gets ashore.
    pub all_land: Split,
    /// The mean cost of the units that go down with their transports.
    pub lost_aboard: f64,
    /// The defender's best choice of the `scrambles`.
    pub scrambled: Stack,
    pub scrambles: Vec<Scramble>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Scramble {
    pub planes: Stack,
    /// The attacker's figure for the aim or, with none, its chance to take the territory.
    pub value: f64,
}

/// Sums over every ending of a battle.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    outcomes: [f64; Outcome::COUNT],
    pub captures: Split,
    pub captures_by_wave: Vec<f64>,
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
    /// The convoys that a sea battle leaves, if a landing follows it.
    pub convoys: BTreeMap<Convoy, f64>,
    /// The forces left in the territory or the zone once it is won, if a counter-attack follows.
    pub occupiers: Forces,
    pub landing: Option<Box<Landing>>,
    /// The counter-attack, given that the territory is taken.
    pub counter: Option<Box<Tally>>,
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
            captures_by_wave: vec![0.0; question.waves().len()],
            lowest_margin: -i64::from(units.defender),
            ..Self::default()
        }
    }

    /// The chance of the outcomes that pass `test`.
    pub fn sum(&self, test: impl Fn(Outcome) -> bool) -> f64 {
        let passing = Outcome::all().filter(|outcome| test(*outcome));
        passing.fold(0.0, |sum, outcome| sum + self.outcomes[outcome as usize])
    }

    /// The chance that trimming has lost.
    pub fn missing(&self) -> f64 {
        (1.0 - self.sum(|_| true)).max(0.0)
    }

    /// The IPC swing, the territory's worth if it is taken, and the swing of any counter-attack.
    pub fn profit(&self, question: &Question) -> f64 {
        let territory = f64::from(question.territory.unwrap_or(0));
        let counter = self.counter.as_ref().map_or(0.0, |counter| counter.ipc_swing());
        self.ipc_swing() + territory * self.captures.happens
            - counter * self.occupiers.values().sum::<f64>()
    }

    pub fn ipc_swing(&self) -> f64 {
        self.ipc_lost.defender - self.ipc_lost.attacker
    }

    /// The attacker's figure for the question's aim.
    pub fn aim_value(&self, question: &Question) -> f64 {
        match Objective::played_for(question) {
            _ if question.seeks_profit() => self.profit(question),
            Objective::Win => self.outcomes[Outcome::AttackerWins as usize],
            Objective::Take | Objective::Hold => self.captures.happens,
            Objective::Clear => self.clears.happens,
            Objective::SinkEveryShip => self.sinks_every_ship.happens,
        }
    }

    /// Adds a land battle that is fought with the chance `weight`.
    pub fn merge(&mut self, other: &Self, weight: f64) {
        let add = |sums: &mut [f64], chances: &[f64]| {
            sums.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += weight * chance);
        };
        add(&mut self.outcomes, &other.outcomes);
        add(&mut self.captures_by_wave, &other.captures_by_wave);
        let offset = (other.lowest_margin - self.lowest_margin) as usize;
        add(&mut self.margins[offset..], &other.margins);
        self.captures.merge(other.captures, weight);
        for side in Side::BOTH {
            self.ipc_lost[side] += weight * other.ipc_lost[side];
            for (stack, chance) in &other.survivors[side] {
                *self.survivors[side].entry(*stack).or_default() += weight * chance;
            }
        }
        for (force, chance) in &other.occupiers {
            *self.occupiers.entry(*force).or_default() += weight * chance;
        }
        self.retreat_map.merge(&other.retreat_map, weight);
        self.has_retreats |= other.has_retreats;
        self.is_trimmed |= other.is_trimmed;
    }

    /// Counts the endings of one wave. If another follows, `next_wave` gets the defenders that it
    /// will meet.
    pub fn add(&mut self, engagement: &Engagement, endings: Endings, next_wave: &mut Forces) {
        let question = engagement.question;
        let facing = |places: Sides<u32>| {
            Sides::from_fn(|side| &endings.summaries[side][places[side] as usize])
        };
        for &decision in endings.decisions.iter().filter(|_| engagement.index == 0) {
            self.retreat_map.add(facing(decision.places), decision);
        }

        let (combat, is_last) = (Combat::new(question), engagement.is_last());
        let is_won =
            if question.theatre == Theatre::Land { Combat::captures } else { Combat::clears };
        let zeros = || Sides::from_fn(|side| vec![0.0; endings.summaries[side].len()]);
        let (mut finished, mut unfinished, taken_before) =
            (zeros(), zeros(), self.captures.happens);
        for &Ending { places, chance } in endings.list {
            let (facing, outcome) = (facing(places), combat.outcome(facing(places)));
            self.has_retreats |= outcome == Outcome::Retreat || facing.attacker.withdrawn > 0;
            let is_finished = is_last || combat.is_settled(facing);
            let sums = if is_finished {
                self.finish(facing, outcome, chance);
                &mut finished
            } else {
                &mut unfinished
            };
            sums.attacker[places.attacker as usize] += chance;
            sums.defender[places.defender as usize] += chance;
            if question.covers_a_landing {
                *self.convoys.entry(Combat::convoy(facing)).or_default() += chance;
            } else if question.counter.is_some() && is_finished && is_won(facing) {
                *self.occupiers.entry(occupiers(engagement, facing.attacker.force)).or_default() +=
                    chance;
            }
        }
        self.captures_by_wave[engagement.index] += self.captures.happens - taken_before;

        for side in Side::BOTH {
            let cost = question.rules().cost(&engagement.forces[side].units);
            let chances = finished[side].iter().zip(&unfinished[side]);
            for (summary, (&finished, &unfinished)) in endings.summaries[side].iter().zip(chances) {
                let lost = f64::from(cost - summary.cost);
                if finished > 0.0 {
                    self.ipc_lost[side] += finished * lost;
                    *self.survivors[side].entry(summary.force.survivors()).or_default() += finished;
                }
                if unfinished > 0.0 && side == Side::Attacker {
                    self.ipc_lost[side] += unfinished * lost;
                } else if unfinished > 0.0 {
                    *next_wave.entry(engagement.reinforced(summary.force)).or_default() +=
                        unfinished;
                }
            }
        }
    }

    fn finish(&mut self, facing: Sides<&ForceSummary>, outcome: Outcome, chance: f64) {
        let Sides { attacker, defender } = facing;
        self.outcomes[outcome as usize] += chance;
        self.captures.add(Combat::captures(facing), chance);
        self.sinks_every_ship.add(Combat::sinks_every_ship(facing), chance);
        self.clears.add(Combat::clears(facing), chance);
        let margin = i64::from(attacker.survivors()) - i64::from(defender.survivors());
        self.margins[(margin - self.lowest_margin) as usize] += chance;
    }
}

/// The part of the winning `force` that a counter-attack meets.
fn occupiers(engagement: &Engagement, force: Force) -> Force {
    let units = force.surfacing().units - engagement.arms.attacker.stranded(&force);
    let units = units.only(|unit| engagement.question.stays(unit));
    Force { free_hits: force.free_hits + force.carrier_hits, ..Force::of(units) }
}
