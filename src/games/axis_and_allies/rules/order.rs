//! Which units a side gives up to the hits that it takes.

use super::force::Force;
use super::losses::{Run, joined};
use super::unit::{Domain, Stack, Unit};

/// Hits that land together, by what they may strike.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hits {
    /// From submarines.
    pub not_on_planes: u16,
    /// From planes that lack a destroyer.
    pub not_on_submarines: u16,
    pub on_anything: u16,
}

impl Hits {
    pub fn on_anything(count: u16) -> Self {
        Self { on_anything: count, ..Self::default() }
    }
}

/// An order of loss for one army, which holds for whatever is left of it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Order {
    steps: Vec<Step>,
    /// Whether [`Force::carrier_hits`] wait for the carriers' turn.
    pub spares_carriers: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Step {
    run: Run,
    /// How many of the kind are left after it.
    down_to: u16,
}

impl Order {
    pub fn new(runs: &[Run]) -> Self {
        let mut left: Stack = runs.iter().map(|run| (run.unit, run.count)).collect();
        let step = |&run: &Run| {
            left[run.unit] -= run.count;
            Step { run, down_to: left[run.unit] }
        };
        Self { steps: runs.iter().map(step).collect(), spares_carriers: false }
    }

    pub fn runs(&self) -> Vec<Run> {
        self.steps.iter().map(|step| step.run).collect()
    }

    /// With its last `wanted` land units moved to the end.
    pub fn keeping_land(&self, mut wanted: u16) -> Self {
        let (mut runs, mut kept) = (self.runs(), Vec::new());
        for run in runs.iter_mut().rev().filter(|run| run.unit.domain() == Domain::Land) {
            let count = take(&mut wanted, run.count);
            run.count -= count;
            kept.insert(0, Run { count, ..*run });
        }
        Self { spares_carriers: self.spares_carriers, ..Self::new(&joined([runs, kept].concat())) }
    }

    /// What is left of `force`. As many of the hits as can be are taken.
    ///
    /// Any hit may strike a surface unit, so casualties can be matched to hits whenever there are
    /// enough for the submarines, enough for the planes and enough in all.
    pub fn after(&self, mut force: Force, hits: Hits) -> Force {
        let mut for_submarines = hits.on_anything + hits.not_on_planes;
        let mut for_planes = hits.on_anything + hits.not_on_submarines;
        let mut left = for_submarines + hits.not_on_submarines;
        left -= take(&mut force.free_hits, left);
        if !self.spares_carriers {
            left -= take(&mut force.carrier_hits, left);
        }
        for &Step { run: Run { unit, .. }, down_to } in &self.steps {
            while unit == Unit::Carrier
                && force.carrier_hits > 0
                && left > 0
                && force.units[unit] > down_to
            {
                let is_one_damaged = force.units[unit] > force.carrier_hits;
                left -= take(
                    if is_one_damaged { &mut force.units[unit] } else { &mut force.carrier_hits },
                    1,
                );
            }
            if left == 0 {
                break;
            }
            let due = (force.units[unit] + force.withdrawn[unit]).saturating_sub(down_to);
            let mut most = left.min(due).min(force.units[unit]);
            if unit == Unit::Submarine {
                most = take(&mut for_submarines, most);
            } else if unit.domain() == Domain::Air {
                most = take(&mut for_planes, most);
            }
            left -= take(&mut force.units[unit], most);
        }
        force
    }

    /// What is left of `force` when AA fire has hit `planes` times.
    pub fn after_aa_fire(&self, mut force: Force, mut planes: u16) -> Force {
        for Step { run, .. } in
            self.steps.iter().filter(|step| step.run.unit.domain() == Domain::Air)
        {
            force.units[run.unit] -= take(&mut planes, run.count);
        }
        force
    }
}

/// Takes up to `most` out of `count`, and says how many that was.
fn take(count: &mut u16, most: u16) -> u16 {
    let taken = most.min(*count);
    *count -= taken;
    taken
}
