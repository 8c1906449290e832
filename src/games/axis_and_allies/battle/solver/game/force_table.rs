//! Every force that one side could be brought to, and the choices that hits leave it.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use strum::{EnumCount, VariantArray};

use super::rules::{Arms, Domain, Force, ForceSummary, Hits, Order, Unit};
use super::{Preference, Question, Result, Work};
use crate::budget::Held;

/// A force's place in its [`ForceTable`]. Whatever it can be reduced to comes before it.
pub type Place = u32;

/// Names a list of the forces that a side may choose to be left with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Choice(pub u32);

/// How many hits a force takes, and how many of them may fall on submarines and on planes.
#[derive(Debug, Clone, Copy)]
struct HitsTaken {
    taken: u16,
    most_submarines: u16,
    most_planes: u16,
}

/// How a side takes its casualties.
pub struct Policy {
    pub arms: Arms,
    pub order: Order,
    pub may_be_left_sinking: bool,
    /// If it picks them, and does not just follow the order.
    pub preference: Option<Preference>,
}

pub struct ForceTable<'a> {
    policy: Policy,
    pub summaries: Vec<ForceSummary>,
    places: FxHashMap<Force, Place>,
    /// For a side that picks: the place with one unit of each kind fewer, where that may be lost.
    less: Vec<[Option<Place>; Unit::COUNT]>,
    /// For each place, by [`HitsTaken::index`]. They are listed as they come up.
    choices: Vec<Vec<Option<Choice>>>,
    spans: Vec<Range<usize>>,
    options: Vec<Place>,
    held: Held<'a>,
}

impl HitsTaken {
    #[inline]
    fn new(summary: &ForceSummary, hits: Hits) -> Self {
        let ForceSummary { force, submarines, planes, surface, .. } = summary;
        let most_submarines = submarines.units.min(hits.on_anything + hits.not_on_planes);
        let most_planes = planes.units.min(hits.on_anything + hits.not_on_submarines);
        let taken = (hits.on_anything + hits.not_on_planes + hits.not_on_submarines).min(
            force.free_hits + force.carrier_hits + surface.units + most_submarines + most_planes,
        );
        Self { taken, most_submarines, most_planes }
    }

    fn after_losing(self, unit: Unit) -> Option<Self> {
        let most_submarines = self.most_submarines.checked_sub((unit == Unit::Submarine).into())?;
        let most_planes = self.most_planes.checked_sub((unit.domain() == Domain::Air).into())?;
        Some(Self { taken: self.taken - 1, most_submarines, most_planes })
    }

    /// The index is small where no hit is limited, as in most battles.
    #[inline]
    fn index(self, summary: &ForceSummary, fires_back: bool) -> usize {
        let [submarines, planes] = [summary.submarines.units, summary.planes.units];
        let spared = |units: u16, most| usize::from(units.min(self.taken) - self.taken.min(most));
        let limits = spared(submarines, self.most_submarines) * usize::from(planes + 1)
            + spared(planes, self.most_planes);
        let hit_points =
            summary.force.free_hits + summary.force.carrier_hits + summary.in_the_fight();
        (2 * limits + usize::from(fires_back)) * usize::from(hit_points + 1)
            + usize::from(self.taken)
    }
}

impl Policy {
    fn less(&self, mut force: Force, unit: Unit) -> Option<Force> {
        let is_surface = |other: Unit| other != Unit::Submarine && other.domain() == Domain::Sea;
        let may_lose = force.free_hits == 0
            && self.preference.as_ref()?.may_lose(&force.units, unit)
            && (unit != Unit::Carrier || force.units[unit] > force.carrier_hits)
            && (!self.arms.rules.is_lost_last(unit)
                || force.units.only(is_surface).total() == force.units[unit]);
        force.units[unit] -= u16::from(may_lose);
        may_lose.then_some(force)
    }

    /// The forces that are one step from `force`.
    fn next(&self, question: &Question, force: Force) -> Vec<Force> {
        let one = Hits::on_anything(1);
        let mut next = match self.preference {
            Some(_) if force.free_hits == 0 => {
                Unit::all().filter_map(|unit| self.less(force, unit)).collect()
            }
            _ => vec![self.order.after(force, one)],
        };
        if self.preference.is_some() && force.free_hits == 0 && force.carrier_hits > 0 {
            next.push(Force { carrier_hits: force.carrier_hits - 1, ..force });
        }
        if self.preference.is_none() && question.has_submarines() {
            let limited = [Hits::FROM_A_SUBMARINE, Hits::FROM_A_PLANE];
            next.extend(limited.map(|hits| self.order.after(force, hits)));
        }
        if self.may_be_left_sinking {
            let struck: Vec<_> = next.iter().map(|left| left.sinking_since(&force)).collect();
            next.extend(struck.into_iter().chain([force.having_fired()]));
        }
        if question.submerges(self.arms.side) {
            next.extend([force.submerging(), force.wiped_out()]);
        }
        next.extend(question.may_withdraw().then(|| self.arms.withdrawing(force)));
        next
    }
}

impl<'a> ForceTable<'a> {
    /// `None` if there are more than `most` forces.
    pub fn new(
        question: &Question,
        policy: Policy,
        starts: Vec<Force>,
        most: usize,
        work: &'a Work,
    ) -> Result<Option<Self>> {
        let (mut held, mut seen, mut waiting) =
            (work.holding_nothing(), FxHashSet::default(), starts);
        while let Some(force) = waiting.pop() {
            if seen.len() > most {
                return Ok(None);
            } else if seen.insert(force) {
                // With room for its links and the index.
                held.grow::<ForceSummary>(4)?;
                waiting.extend(policy.next(question, force));
            }
        }
        let mut forces: Vec<_> = seen.into_iter().collect();
        forces.sort_unstable_by_key(|force| (force.hit_points(), *force));
        let places: FxHashMap<_, _> = forces.iter().copied().zip(0..).collect();
        let less = |force: &Force| {
            std::array::from_fn(|unit| Some(places[&policy.less(*force, Unit::VARIANTS[unit])?]))
        };
        Ok(Some(Self {
            less: forces.iter().map(less).collect(),
            summaries: forces.iter().map(|force| policy.arms.summary(*force)).collect(),
            choices: vec![Vec::new(); forces.len()],
            spans: Vec::new(),
            options: Vec::new(),
            policy,
            places,
            held,
        }))
    }

    pub fn arms(&self) -> &Arms {
        &self.policy.arms
    }

    pub fn len(&self) -> usize {
        self.summaries.len()
    }

    pub fn place(&self, force: Force) -> Place {
        self.places[&force]
    }

    pub fn having_fired(&self, place: Place) -> Place {
        let force = self.summaries[place as usize].force;
        if force.sinking > 0 { self.place(force.having_fired()) } else { place }
    }

    /// The fixed order's option comes first.
    #[inline]
    pub fn options(&self, Choice(index): Choice) -> &[Place] {
        &self.options[self.spans[index as usize].clone()]
    }

    /// A submarine that these hits sink may be one that still `fires_back`.
    #[inline]
    pub fn choice(&mut self, place: Place, hits: Hits, fires_back: bool) -> Result<Choice> {
        let summary = &self.summaries[place as usize];
        let index = HitsTaken::new(summary, hits).index(summary, fires_back);
        match self.choices[place as usize].get(index) {
            Some(Some(choice)) => Ok(*choice),
            _ => self.list_options(place, hits, fires_back),
        }
    }

    #[cold]
    fn list_options(&mut self, place: Place, hits: Hits, fires_back: bool) -> Result<Choice> {
        let summary = &self.summaries[place as usize];
        let (limits, force) = (HitsTaken::new(summary, hits), summary.force);
        let index = limits.index(summary, fires_back);
        let usual = self.policy.order.after(force, hits);
        let mut options = Vec::new();
        match &self.policy.preference {
            None => options.push(self.place(usual)),
            Some(Preference { kinds, .. }) => {
                // Free hits and defenceless transports go just as they do in a fixed order.
                let units =
                    |force: &Force| kinds.iter().map(|unit| force.units[*unit]).sum::<u16>();
                let taken = units(&force) - units(&usual);
                let damaged = force.carrier_hits - usual.carrier_hits;
                for spared in 0..=damaged {
                    let carrier_hits = usual.carrier_hits + spared;
                    let start =
                        self.place(Force { free_hits: usual.free_hits, carrier_hits, ..force });
                    let hits = HitsTaken { taken: taken + spared, ..limits };
                    self.pick(start, kinds, hits, &mut options);
                }
                for _ in taken..force.units.total() - usual.units.total() {
                    let less = |place: &Place| self.less[*place as usize][Unit::Transport as usize];
                    options = options.iter().filter_map(less).collect();
                }
            }
        }
        if fires_back {
            for option in &mut options {
                *option = self.place(self.summaries[*option as usize].force.sinking_since(&force));
            }
        }
        self.held.reserve(&mut self.spans, 1)?;
        self.held.reserve(&mut self.options, options.len())?;
        self.spans.push(self.options.len()..self.options.len() + options.len());
        self.options.extend(options);
        let choice = Choice(self.spans.len() as u32 - 1);
        let choices = &mut self.choices[place as usize];
        if index >= choices.len() {
            self.held.reserve(choices, index + 1 - choices.len())?;
            choices.resize(index + 1, None);
        }
        choices[index] = Some(choice);
        Ok(choice)
    }

    /// Adds each way to take `hits` out of `kinds`, with the most of the first kind first.
    fn pick(&self, place: Place, kinds: &[Unit], hits: HitsTaken, options: &mut Vec<Place>) {
        let units = &self.summaries[place as usize].force.units;
        if hits.taken == 0 {
            return options.push(place);
        } else if kinds.iter().map(|unit| units[*unit]).sum::<u16>() < hits.taken {
            return;
        }
        if let Some(less) = self.less[place as usize][kinds[0] as usize]
            && let Some(rest) = hits.after_losing(kinds[0])
        {
            self.pick(less, kinds, rest, options);
        }
        self.pick(place, &kinds[1..], hits, options);
    }
}
