//! Which units a side gives up to the hits that it takes.

use strum::EnumCount;

use super::edition::Rules;
use super::force::Force;
use super::unit::Unit::*;
use super::unit::{Domain, Stack, Unit};
use crate::games::sides::{Side, Sides};

/// First lost first. Transports are placed by the edition.
#[rustfmt::skip]
const USUAL: Sides<[Unit; Unit::COUNT - 1]> = Sides {
    attacker: [
        AaGun, Infantry, Mech, Artillery, Tank, Submarine, Destroyer, Fighter, TacticalBomber,
        Cruiser, Bomber, Carrier, Battleship,
    ],
    defender: [
        AaGun, Infantry, Mech, Artillery, Tank, Bomber, Submarine, Destroyer, Carrier, Cruiser,
        TacticalBomber, Fighter, Battleship,
    ],
};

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

/// An order of loss.
#[derive(Debug, Clone, PartialEq)]
pub struct Order {
    kinds: Vec<Unit>,
    /// This many land units are lost after everything else.
    kept_land: u16,
}

impl Order {
    pub fn new(rules: &Rules, side: Side, named_first: &[Unit]) -> Self {
        let mut kinds = Vec::with_capacity(Unit::COUNT);
        for unit in named_first.iter().chain(&[Transport]).chain(&USUAL[side]) {
            if !kinds.contains(unit) {
                kinds.push(*unit);
            }
        }
        if rules.transports_are_defenceless {
            kinds.sort_by_key(|unit| *unit == Transport);
        }
        Self { kinds, kept_land: 0 }
    }

    pub fn keeping_land(self, kept_land: u16) -> Self {
        Self { kept_land, ..self }
    }

    /// The kinds in `units`, first lost first, before any land unit is kept back.
    pub fn kinds_in(&self, units: &Stack) -> Vec<Unit> {
        self.kinds.iter().copied().filter(|unit| units[*unit] > 0).collect()
    }

    /// The land units of `units` that are kept to the end.
    pub fn kept(&self, units: &Stack) -> Stack {
        let (mut kept, mut wanted) = (Stack::default(), self.kept_land);
        for unit in self.kinds.iter().rev() {
            if wanted == 0 {
                break;
            } else if unit.domain() == Domain::Land {
                kept[*unit] = units[*unit].min(wanted);
                wanted -= kept[*unit];
            }
        }
        kept
    }

    /// Whether keeping land units back puts one of them behind a plane that would outlive it.
    pub fn keeping_matters(&self, units: &Stack) -> bool {
        let kept = self.kept(units);
        let mut later = self.kinds_in(units).into_iter().skip_while(|unit| kept[*unit] == 0);
        later.any(|unit| unit.domain() == Domain::Air)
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
        let kept = self.kept(&force.units);
        for &unit in &self.kinds {
            if left == 0 {
                return force;
            }
            let mut most = left.min(force.units[unit] - kept[unit]);
            if unit == Submarine {
                most = take(&mut for_submarines, most);
            } else if unit.domain() == Domain::Air {
                most = take(&mut for_planes, most);
            }
            left -= take(&mut force.units[unit], most);
        }
        for &unit in &self.kinds {
            left -= take(&mut force.units[unit], left.min(kept[unit]));
        }
        force
    }

    /// What is left of `force` when AA fire has hit `planes` times.
    pub fn after_aa_fire(&self, mut force: Force, mut planes: u16) -> Force {
        for unit in self.kinds.iter().filter(|unit| unit.domain() == Domain::Air) {
            planes -= take(&mut force.units[*unit], planes);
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
