//! Every force that one side can be brought to, and where hits of each kind take each of them.

use std::ops::Range;

use rustc_hash::FxHashMap;
use strum::{EnumCount, VariantArray};

use super::rules::{Domain, Force, ForceSummary, Hits, Order, Side, Unit};
use super::{Engagement, Result, Work};
use crate::budget::Held;

const STEPS_A_FORCE: usize = 600;

/// A force's place in its [`ForceTable`]. Whatever it can be reduced to comes before it.
pub type Place = u32;

/// The units that one hit may strike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EnumCount, VariantArray)]
pub enum Reach {
    Anything,
    NotPlanes,
    NotSubmarines,
    /// Not planes, and a submarine that it sinks still fires.
    NotPlanesYet,
}

#[derive(Default)]
pub struct ForceTable<'a> {
    pub summaries: Vec<ForceSummary>,
    routes: Vec<Routes>,
    /// The paths, end to end. A force that lies on another's path shares it.
    steps: Vec<Place>,
    places: FxHashMap<Force, Place>,
    _held: Option<Held<'a>>,
}

#[derive(Debug, Clone, Default)]
struct Routes {
    paths: [Range<u32>; Reach::COUNT],
    /// How many hits of each kind fall just as if they could strike anything.
    unlimited: [u16; Reach::COUNT],
    having_fired: Place,
    kind: u8,
}

impl Reach {
    fn after(self, force: Force, order: &Order) -> Force {
        match self {
            Self::Anything => order.after(force, Hits::on_anything(1)),
            Self::NotPlanes => order.after(force, Hits::FROM_A_SUBMARINE),
            Self::NotSubmarines => order.after(force, Hits::FROM_A_PLANE),
            Self::NotPlanesYet => order.after(force, Hits::FROM_A_SUBMARINE).sinking_since(&force),
        }
    }
}

/// Whether a target has submarines, planes and a destroyer, as a number under 8.
fn kind_of_target(target: &ForceSummary) -> u8 {
    u8::from(target.submarines.units > 0)
        + 2 * u8::from(target.planes.units > 0)
        + 4 * u8::from(target.has_destroyer())
}

/// Forces in the order that they were found.
#[derive(Default)]
struct Found {
    forces: Vec<Force>,
    numbers: FxHashMap<Force, Place>,
}

impl Found {
    fn number(&mut self, force: Force) -> Place {
        *self.numbers.entry(force).or_insert_with(|| {
            self.forces.push(force);
            self.forces.len() as Place - 1
        })
    }
}

impl<'a> ForceTable<'a> {
    pub fn new(
        engagement: &Engagement,
        side: Side,
        order: &Order,
        starts: impl Iterator<Item = Force>,
        work: &'a Work,
    ) -> Result<Self> {
        let (question, arms) = (engagement.question, &engagement.arms[side]);
        let enemy = engagement.forces[side.enemy()].units;
        let can_come = |reach| match reach {
            Reach::Anything => false,
            Reach::NotPlanes => enemy[Unit::Submarine] > 0,
            Reach::NotSubmarines => {
                enemy.count(Domain::Air) > 0 && question.rules().planes_need_a_destroyer
            }
            Reach::NotPlanesYet => engagement.may_be_left_sinking(side),
        };
        let limited: Vec<_> = Reach::VARIANTS.iter().copied().filter(|it| can_come(*it)).collect();
        let (submerges, withdraws) = (question.submerges(side), question.may_withdraw());

        let (mut found, mut next, mut held) =
            (Found::default(), Vec::new(), work.holding_nothing());
        starts.for_each(|start| _ = found.number(start));
        while let Some(&force) = found.forces.get(next.len()) {
            if next.len() % 64 == 0 {
                // With room for the index, and for the slack in each list.
                held.grow::<ForceSummary>(5 * 64)?;
            }
            let weaker = Reach::Anything.after(force, order);
            let mut links = [found.number(weaker); Reach::COUNT];
            let lost = force.units - weaker.units;
            for &reach in &limited {
                let is_alike = match reach {
                    Reach::NotPlanes => lost.count(Domain::Air) == 0,
                    Reach::NotSubmarines => lost[Unit::Submarine] == 0,
                    _ => false,
                };
                if !is_alike {
                    links[reach as usize] = found.number(reach.after(force, order));
                }
            }
            next.push(links);
            let others = [
                (force.sinking > 0).then(|| force.having_fired()),
                submerges.then(|| force.submerging()),
                withdraws.then(|| arms.withdrawing(force)),
            ];
            others.into_iter().flatten().for_each(|other| _ = found.number(other));
        }
        work.count(STEPS_A_FORCE * next.len())?;

        // Forces with no submarines come first, which keeps most rows of a table short.
        let mut numbers: Vec<_> = (0..next.len()).collect();
        numbers.sort_by_cached_key(|number| {
            let force @ Force { units, sinking, .. } = &found.forces[*number];
            (units[Unit::Submarine], *sinking, units.count(Domain::Air), force.hit_points() as u16)
        });
        let mut place_of = vec![0; next.len()];
        (0..).zip(&numbers).for_each(|(place, number)| place_of[*number] = place);
        let mut places = found.numbers;
        places.values_mut().for_each(|number| *number = place_of[*number as usize]);
        let links = |number: &usize| next[*number].map(|next| place_of[next as usize]);
        let next: Vec<_> = numbers.iter().map(links).collect();
        let summaries = numbers.iter().map(|number| arms.summary(found.forces[*number])).collect();
        let mut table = Self { summaries, places, ..Self::default() };
        table.lay_paths(&next, &limited, &mut held)?;
        Ok(Self { _held: Some(held), ..table })
    }

    fn lay_paths(
        &mut self,
        next: &[[Place; Reach::COUNT]],
        limited: &[Reach],
        held: &mut Held,
    ) -> Result<()> {
        for (place, links) in (0..).zip(next) {
            let unlimited = std::array::from_fn(|reach| match links[reach] {
                next if next != links[Reach::Anything as usize] => 0,
                next if next == place => u16::MAX,
                next => self.routes[next as usize].unlimited[reach].saturating_add(1),
            });
            let force = self.summary(place).force;
            let having_fired =
                if force.sinking > 0 { self.place(force.having_fired()) } else { place };
            let kind = kind_of_target(self.summary(place));
            self.routes.push(Routes { unlimited, having_fired, kind, ..Routes::default() });
        }
        for reach in [Reach::Anything].iter().chain(limited).map(|reach| *reach as usize) {
            for top in (0..next.len()).rev() {
                if self.routes[top].paths[reach].is_empty() {
                    let start = self.steps.len();
                    held.reserve(&mut self.steps, self.summaries[top].force.hit_points() + 1)?;
                    self.steps.extend(std::iter::successors(Some(top as Place), |place| {
                        Some(next[*place as usize][reach]).filter(|next| next != place)
                    }));
                    for (at, place) in (start as u32..).zip(&self.steps[start..]) {
                        self.routes[*place as usize].paths[reach] = at..self.steps.len() as u32;
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn summary(&self, place: Place) -> &ForceSummary {
        &self.summaries[place as usize]
    }

    pub fn place(&self, force: Force) -> Place {
        self.places[&force]
    }

    #[inline(always)]
    pub fn having_fired(&self, place: Place) -> Place {
        self.routes[place as usize].having_fired
    }

    /// See [`kind_of_target`].
    #[inline(always)]
    pub fn kind(&self, place: Place) -> usize {
        self.routes[place as usize].kind.into()
    }

    /// Where 0, 1, 2... hits of one kind lead, until there is nothing left for them to strike.
    #[inline(always)]
    pub fn path(&self, place: Place, reach: Reach) -> &[Place] {
        let path = &self.routes[place as usize].paths[reach as usize];
        &self.steps[path.start as usize..path.end as usize]
    }

    #[inline(always)]
    pub fn after(&self, place: Place, reach: Reach, hits: usize) -> Place {
        let path = self.path(place, reach);
        path[hits.min(path.len() - 1)]
    }

    #[inline(always)]
    pub fn can_be_hit(&self, place: Place, reach: Reach) -> bool {
        let path = &self.routes[place as usize].paths[reach as usize];
        path.end > path.start + 1
    }

    /// How many hits of one kind fall just as if they could strike anything.
    #[inline(always)]
    pub fn unlimited(&self, place: Place, reach: Reach) -> usize {
        self.routes[place as usize].unlimited[reach as usize].into()
    }
}
