//! What a salvo does to a force.

use std::ops::{Deref, Range};

use super::roster::{Place, Reach, Roster};
use super::salvo::{Earlier, Roll, Salvo, Salvos, Shots, Spread};
use crate::games::axis_and_allies::battle::solver::work::Work;
use crate::games::axis_and_allies::rules::Muster;

/// The chance of each force that a side may be left with. If it may be unhurt, that comes first.
#[derive(Debug, Default)]
pub struct Left {
    list: Vec<(Place, f64)>,
    /// While chances are being added up: those so far by place, and the places that have any.
    sums: Vec<f64>,
    reached: Vec<Place>,
    count: usize,
}

impl Deref for Left {
    type Target = [(Place, f64)];

    fn deref(&self) -> &Self::Target {
        &self.list
    }
}

impl Left {
    #[inline(always)]
    fn begin_sums(&mut self, strongest: Place) {
        let places = self.sums.len().max(strongest as usize + 1);
        self.sums.resize(places, 0.0);
        self.reached.resize(places + 1, 0);
    }

    #[inline(always)]
    fn add(&mut self, place: Place, chance: f64) {
        // Whether a place is new is hard to predict, so this has no branch on it.
        let sum = &mut self.sums[place as usize];
        self.reached[self.count] = place;
        self.count += usize::from(*sum == 0.0);
        *sum += chance;
    }

    #[inline(always)]
    fn end_sums(&mut self) {
        let reached = &self.reached[..std::mem::take(&mut self.count)];
        self.list.clear();
        self.list.extend(
            reached.iter().map(|place| (*place, std::mem::take(&mut self.sums[*place as usize]))),
        );
    }
}

/// A force under fire.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub roster: &'a Roster<'a>,
    pub place: Place,
    /// The chance of this state, by which its tails are judged.
    pub weight: f64,
    pub salvos: &'a Salvos<'a>,
    pub work: &'a Work<'a>,
}

/// A salvo of which all but the last hits have been taken.
pub struct Blow<'a> {
    target: Target<'a>,
    /// What the earlier hits leave, or nothing if there were none.
    earlier: &'a [(Place, f64)],
    unhurt: [(Place, f64); 1],
    pub reach: Reach,
    pub spread: &'a Spread,
}

impl<'a> Target<'a> {
    /// Hits that may strike anything can always be taken last and one at a time.
    #[inline(always)]
    pub fn take(self, salvo: &Salvo, room: &'a mut Left) -> Blow<'a> {
        match salvo.earlier {
            Earlier::None => return self.blow(&[], salvo.last),
            Earlier::One { shots, together: Some(roll) } if self.is_unlimited(shots) => {
                return self.blow(&[], Shots { reach: Reach::Anything, roll });
            }
            Earlier::One { shots, .. } => self.blow(&[], shots).list(room),
            Earlier::Both { submarines, planes } => self.take_both(submarines, planes, room),
        }
        self.blow(room, salvo.last)
    }

    #[inline(always)]
    fn blow<'b>(self, earlier: &'b [(Place, f64)], Shots { reach, roll }: Shots) -> Blow<'b>
    where
        'a: 'b,
    {
        Blow {
            target: self,
            earlier,
            unhurt: [(self.place, 1.0)],
            reach,
            spread: self.salvos.spread(roll),
        }
    }

    /// Whether so few of these hits are likely that their limit makes no difference.
    #[inline(always)]
    fn is_unlimited(&self, Shots { reach, roll }: Shots) -> bool {
        let likely = self.salvos.spread(roll).likely(self.weight, self.work);
        likely.end <= self.roster.unlimited(self.place, reach) + 1
    }

    /// Hits from submarines and from planes fall as if they could strike anything, until they come
    /// to a unit that only a kind which is used up could strike. The rest are of the other kind.
    fn take_both(&self, submarines: Roll, planes: Roll, left: &mut Left) {
        let path = self.roster.path(self.place, Reach::Anything);
        let stop = |hits: usize, count: fn(&Muster) -> u16| {
            let count = |place: &Place| usize::from(count(self.roster.muster(*place)));
            path.partition_point(|place| count(place) + hits >= count(&self.place)) - 1
        };
        let [submarines, planes] = [submarines, planes].map(|roll| self.salvos.spread(roll));
        let most_from_planes = planes.likely(self.weight, self.work).end;
        let at_planes: Vec<_> =
            (0..most_from_planes).map(|hits| stop(hits, |it| it.planes.units)).collect();
        left.begin_sums(self.place);
        for one in submarines.likely(self.weight, self.work) {
            let (chance, at_submarine) =
                (submarines.exactly[one], stop(one, |it| it.submarines.units));
            for other in planes.likely(self.weight * chance, self.work) {
                let taken = (one + other).min(at_submarine).min(at_planes[other]);
                let reach =
                    if taken == at_submarine { Reach::NotSubmarines } else { Reach::NotPlanes };
                let onward = self.roster.path(path[taken], reach);
                let place = onward[(one + other - taken).min(onward.len() - 1)];
                left.add(place, chance * planes.exactly[other]);
            }
        }
        left.end_sums();
    }
}

impl Blow<'_> {
    /// Each force that takes the last hits, with its chance.
    #[inline(always)]
    pub fn starts(&self) -> &[(Place, f64)] {
        if self.earlier.is_empty() { &self.unhurt } else { self.earlier }
    }

    /// The numbers of last hits that are worth following from a start with this `chance`.
    #[inline(always)]
    pub fn likely(&self, chance: f64) -> Range<usize> {
        self.spread.likely(self.target.weight * chance, self.target.work)
    }

    #[inline(always)]
    pub fn has_nothing_to_lose(&self, start: Place) -> bool {
        self.target.roster.most_hits(start, self.reach) == 0
    }

    /// The chance that the side is left with `place`, which it had before.
    #[inline(always)]
    pub fn misses(&self, place: Place) -> f64 {
        match self.starts()[0] {
            (first, _) if first != place => 0.0,
            (_, chance) if self.has_nothing_to_lose(place) => chance,
            (_, chance) => chance * self.spread.exactly[0],
        }
    }

    #[inline(always)]
    pub fn list(&self, left: &mut Left) {
        if self.earlier.is_empty() {
            let (along, last) = self.lay(self.target.place, 1.0);
            left.list.clear();
            left.list.extend(along);
            return last.into_iter().for_each(|last| left.list.push(last));
        }
        left.begin_sums(self.target.place);
        for &(start, weight) in self.earlier {
            let (along, last) = self.lay(start, weight);
            along.for_each(|(place, chance)| left.add(place, weight * chance));
            last.into_iter().for_each(|(place, chance)| left.add(place, weight * chance));
        }
        left.end_sums();
    }

    /// Where the last hits lead from `start`. All that reach the end of its path come apart, as one.
    #[inline(always)]
    fn lay(
        &self,
        start: Place,
        chance: f64,
    ) -> (impl Iterator<Item = (Place, f64)>, Option<(Place, f64)>) {
        let (path, likely) = (self.target.roster.path(start, self.reach), self.likely(chance));
        let end = path.len() - 1;
        let along = likely.start.min(end)..likely.end.min(end);
        let each = path[along.clone()].iter().zip(&self.spread.exactly[along]);
        let last = (likely.end > end).then(|| (path[end], self.spread.at_least[end]));
        (each.map(|(place, chance)| (*place, *chance)), last)
    }
}
