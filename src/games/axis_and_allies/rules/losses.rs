//! How a side is told to choose its casualties, and the list of units that this makes.

use strum::EnumCount;

use super::arms::Arms;
use super::edition::Rules;
use super::force::Force;
use super::unit::Unit::*;
use super::unit::{Stack, Unit};
use crate::games::sides::{Side, Sides};

/// First lost first. Where transports are defenceless, they go last instead.
#[rustfmt::skip]
pub const CHEAPEST_FIRST: Sides<[Unit; Unit::COUNT]> = Sides {
    attacker: [
        Transport, AaGun, Infantry, Mech, Marine, Artillery, Tank, Submarine, Destroyer, Fighter,
        TacticalBomber, Cruiser, Bomber, Carrier, Battleship,
    ],
    defender: [
        Transport, AaGun, Infantry, Mech, Marine, Artillery, Tank, Bomber, Submarine, Destroyer,
        Carrier, Cruiser, TacticalBomber, Fighter, Battleship,
    ],
};

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Losses {
    /// Left to good play, which puts one of the others in its place before any dice are rolled.
    #[default]
    Good,
    /// Units to lose first or last. The others go cheapest first.
    Listed(Vec<Entry>),
    /// Each time, the unit whose loss costs least power.
    Weakest,
    /// Chosen as the dice fall. Where a list is needed, it is the cheapest first.
    Best,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Entry {
    pub unit: Unit,
    /// With none, it is all that no other entry counts.
    pub count: Option<u16>,
    pub is_last: bool,
}

/// Units of one kind that are lost one after another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Run {
    pub unit: Unit,
    pub count: u16,
}

impl Losses {
    pub const CHEAPEST: Self = Self::Listed(Vec::new());

    /// The fewest entries that give these `runs`, with everything else left to go cheapest first.
    pub fn shortest(runs: &[Run], rules: &Rules, side: Side) -> Self {
        let units: Stack = runs.iter().map(|run| (run.unit, run.count)).collect();
        let movable = |runs: &[Run]| {
            joined(runs.iter().copied().filter(|run| !rules.is_lost_last(run.unit)).collect())
        };
        let runs = movable(runs);
        let entry = |run: &Run, is_last| Entry {
            unit: run.unit,
            count: (run.count < units[run.unit]).then_some(run.count),
            is_last,
        };
        let splits =
            (0..=runs.len()).flat_map(|named| (0..=named).map(move |last| (named - last, last)));
        let mut lists = splits.map(|(first, last)| {
            let first = runs[..first].iter().map(|run| entry(run, false));
            Self::Listed(
                first.chain(runs[runs.len() - last..].iter().map(|run| entry(run, true))).collect(),
            )
        });
        lists.find(|list| movable(&list.as_listed(side, units)) == runs).unwrap_or(Self::CHEAPEST)
    }

    /// Whether the side has choices to make.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Good | Self::Best)
    }

    pub fn entries(&self) -> &[Entry] {
        match self {
            Self::Listed(entries) => entries,
            Self::Good | Self::Weakest | Self::Best => &[],
        }
    }

    /// How many of `units` each entry stands for.
    pub fn claims(&self, mut units: Stack) -> Vec<u16> {
        let entries = self.entries();
        let mut claims = vec![0; entries.len()];
        for is_counted in [true, false] {
            for (entry, claim) in entries.iter().zip(&mut claims) {
                if entry.count.is_some() == is_counted {
                    *claim = entry.count.unwrap_or(u16::MAX).min(units[entry.unit]);
                    units[entry.unit] -= *claim;
                }
            }
        }
        claims
    }

    /// All of `units`, first lost first.
    pub fn runs(&self, arms: &Arms, units: Stack) -> Vec<Run> {
        let mut runs = match self {
            Self::Weakest => weakest_first(arms, units),
            Self::Good | Self::Listed(_) | Self::Best => self.as_listed(arms.side, units),
        };
        runs.sort_by_key(|run| arms.rules.is_lost_last(run.unit));
        joined(runs)
    }

    fn as_listed(&self, side: Side, mut units: Stack) -> Vec<Run> {
        let (mut first, mut last) = (Vec::new(), Vec::new());
        for (entry, count) in self.entries().iter().zip(self.claims(units)) {
            units[entry.unit] -= count;
            (if entry.is_last { &mut last } else { &mut first })
                .push(Run { unit: entry.unit, count });
        }
        let others = CHEAPEST_FIRST[side].map(|unit| Run { unit, count: units[unit] });
        [first, others.to_vec(), last].concat()
    }
}

/// Of two units that cost the same power, the cheaper goes first, and then the one that is usually lost first.
fn weakest_first(arms: &Arms, mut units: Stack) -> Vec<Run> {
    let Arms { rules, side, .. } = *arms;
    let power_without = |mut units: Stack, unit| {
        units[unit] -= 1;
        arms.muster(Force::of(units)).dice().power()
    };
    let next = || {
        let present = CHEAPEST_FIRST[side].into_iter().filter(|unit| units[*unit] > 0);
        let unit = present
            .min_by_key(|unit| (u16::MAX - power_without(units, *unit), rules.price(*unit)))?;
        units[unit] -= 1;
        Some(Run { unit, count: 1 })
    };
    std::iter::from_fn(next).collect()
}

/// The same list with no empty run, and no two of one kind side by side.
pub fn joined(mut runs: Vec<Run>) -> Vec<Run> {
    runs.retain(|run| run.count > 0);
    runs.dedup_by(|next, kept| {
        let is_alike = next.unit == kept.unit;
        kept.count += if is_alike { next.count } else { 0 };
        is_alike
    });
    runs
}
