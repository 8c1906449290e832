//! Every force that one side has been brought to so far, and where a hit takes each of them.

use rustc_hash::FxHashMap;

use crate::budget::{Held, Overrun};
use crate::games::axis_and_allies::battle::solver::work::Work;
use crate::games::axis_and_allies::rules::{Arms, Force, Hits, Muster, Order};

/// A force's place in its roster.
pub type Place = u32;

/// What one hit may strike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    NotPlanes,
    NotSubmarines,
    Anything,
}

#[derive(Debug)]
pub struct Roster<'a> {
    pub arms: Arms,
    order: Order,
    musters: Vec<Muster>,
    /// Each force's [`Self::path`] for each [`Reach`], which is empty until it is asked for.
    paths: Vec<[Vec<Place>; 3]>,
    places: FxHashMap<Force, Place>,
    by_hit_points: Vec<Vec<Place>>,
    held: Held<'a>,
}

impl<'a> Roster<'a> {
    pub fn new(arms: Arms, order: Order, work: &'a Work<'a>) -> Self {
        Self {
            arms,
            order,
            musters: Vec::new(),
            paths: Vec::new(),
            places: FxHashMap::default(),
            by_hit_points: Vec::new(),
            held: work.holding_nothing(),
        }
    }

    pub fn musters(&self) -> &[Muster] {
        &self.musters
    }

    pub fn muster(&self, place: Place) -> &Muster {
        &self.musters[place as usize]
    }

    pub fn place(&mut self, force: Force) -> Result<Place, Overrun> {
        if let Some(place) = self.places.get(&force) {
            return Ok(*place);
        }
        // With room for the index and for the slack in each list.
        self.held.grow::<Muster>(5)?;
        let place = self.musters.len() as Place;
        self.musters.push(self.arms.muster(force));
        self.paths.push(Default::default());
        self.places.insert(force, place);
        let levels = self.by_hit_points.len().max(force.hit_points() + 1);
        self.by_hit_points.resize(levels, Vec::new());
        self.by_hit_points[force.hit_points()].push(place);
        Ok(place)
    }

    pub fn after(&mut self, place: Place, hits: Hits) -> Result<Place, Overrun> {
        self.place(self.order.after(self.muster(place).force, hits))
    }

    /// Where 0, 1, 2... hits of one kind lead, until there is nothing left for them to strike.
    #[inline]
    pub fn path(&mut self, place: Place, reach: Reach) -> Result<&[Place], Overrun> {
        if self.paths[place as usize][reach as usize].is_empty() {
            self.find_path(place, reach)?;
        }
        Ok(&self.paths[place as usize][reach as usize])
    }

    #[cold]
    fn find_path(&mut self, place: Place, reach: Reach) -> Result<(), Overrun> {
        let one_if = |wanted| u16::from(reach == wanted);
        let hit = Hits {
            not_on_planes: one_if(Reach::NotPlanes),
            not_on_submarines: one_if(Reach::NotSubmarines),
            on_anything: one_if(Reach::Anything),
        };
        self.held.grow::<Place>(self.muster(place).force.hit_points() + 1)?;
        let next = self.after(place, hit)?;
        let onward = if next == place { &[] } else { self.path(next, reach)? };
        self.paths[place as usize][reach as usize] = [&[place], onward].concat();
        Ok(())
    }

    pub fn strongest_first(&self) -> StrongestFirst {
        StrongestFirst { levels_left: self.by_hit_points.len(), index: 0 }
    }
}

/// A walk down a roster that also meets the weaker forces which are added on the way.
#[derive(Debug)]
pub struct StrongestFirst {
    levels_left: usize,
    index: usize,
}

impl StrongestFirst {
    /// The next force that passes `test`.
    #[inline]
    pub fn find(&mut self, roster: &Roster, test: impl Fn(Place) -> bool) -> Option<Place> {
        loop {
            let level = &roster.by_hit_points[self.levels_left.checked_sub(1)?][self.index..];
            if let Some(passed_over) = level.iter().position(|place| test(*place)) {
                self.index += passed_over + 1;
                return Some(level[passed_over]);
            }
            (self.levels_left, self.index) = (self.levels_left - 1, 0);
        }
    }
}
