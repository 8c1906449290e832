//! What a salvo does to a force.

use std::ops::Range;

use super::roster::{Place, Reach, Roster};
use super::salvo::{Earlier, Roll, Salvo, Salvos, Shots};
use crate::games::axis_and_allies::battle::solver::work::Work;
use crate::games::axis_and_allies::rules::Muster;

/// One side under fire. Each way to take hits calls `left` with the forces that may be left and
/// their chances, less those that are negligible in a state with this `weight`. A force may come twice.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub roster: &'a Roster<'a>,
    pub salvos: &'a Salvos<'a>,
    pub work: &'a Work<'a>,
}

impl Target<'_> {
    /// The numbers of hits that are worth following.
    #[inline(always)]
    pub fn likely(self, roll: Roll, weight: f64) -> Range<usize> {
        self.salvos.spread(roll).likely(weight, self.work)
    }

    /// Whether so few of these hits are likely that their limit makes no difference.
    #[inline(always)]
    pub fn is_unlimited(self, place: Place, Shots { reach, roll }: Shots, weight: f64) -> bool {
        self.likely(roll, weight).end <= self.roster.unlimited(place, reach) + 1
    }

    /// The chance that the force is unhurt.
    #[inline(always)]
    pub fn misses(self, place: Place, salvo: &Salvo) -> f64 {
        let misses = |reach, roll| match self.roster.can_be_hit(place, reach) {
            true => self.salvos.spread(roll).exactly[0],
            false => 1.0,
        };
        let last = misses(salvo.last.reach, salvo.last.roll);
        match salvo.earlier {
            Earlier::None => last,
            Earlier::One(Shots { reach, roll }) => last * misses(reach, roll),
            Earlier::Both { submarines, planes } => {
                last * misses(Reach::NotPlanes, submarines) * misses(Reach::NotSubmarines, planes)
            }
        }
    }

    #[inline(always)]
    pub fn take_salvo(
        self,
        place: Place,
        salvo: &Salvo,
        weight: f64,
        mut left: impl FnMut(Place, f64),
    ) {
        if salvo.earlier == Earlier::None {
            return self.take(place, salvo.last, weight, left);
        }
        self.take_earlier(place, salvo.earlier, weight, |place, first| {
            self.take(place, salvo.last, weight * first, |place, then| left(place, first * then));
        });
    }

    #[inline(always)]
    pub fn take_earlier(
        self,
        place: Place,
        earlier: Earlier,
        weight: f64,
        mut left: impl FnMut(Place, f64),
    ) {
        match earlier {
            Earlier::None => left(place, 1.0),
            Earlier::One(shots) => self.take(place, shots, weight, left),
            Earlier::Both { submarines, planes } => {
                self.take_both(place, submarines, planes, weight, left);
            }
        }
    }

    #[inline(always)]
    pub fn take(self, place: Place, shots: Shots, weight: f64, mut left: impl FnMut(Place, f64)) {
        let (path, spread) = (self.roster.path(place, shots.reach), self.salvos.spread(shots.roll));
        let (likely, end) = (spread.likely(weight, self.work), path.len() - 1);
        let (path_so_far, exactly) = (&path[..likely.end.min(end)], &spread.exactly[..likely.end]);
        for hits in likely.start..path_so_far.len() {
            left(path_so_far[hits], exactly[hits]);
        }
        if likely.end > end {
            left(path[end], spread.at_least[end]);
        }
    }

    /// Hits from submarines and from planes fall as if they could strike anything, until they come
    /// to a unit that only a kind which is used up could strike. The rest are of the other kind.
    #[inline(never)]
    fn take_both(
        self,
        place: Place,
        submarines: Roll,
        planes: Roll,
        weight: f64,
        mut left: impl FnMut(Place, f64),
    ) {
        let path = self.roster.path(place, Reach::Anything);
        let stop = |hits: usize, count: fn(&Muster) -> u16| {
            let count = |place: &Place| usize::from(count(self.roster.muster(*place)));
            path.partition_point(|later| count(later) + hits >= count(&place)) - 1
        };
        let [submarines, planes] = [submarines, planes].map(|roll| self.salvos.spread(roll));
        let most_from_planes = planes.likely(weight, self.work).end;
        let at_planes: Vec<_> =
            (0..most_from_planes).map(|hits| stop(hits, |it| it.planes.units)).collect();
        for one in submarines.likely(weight, self.work) {
            let (chance, at_submarine) =
                (submarines.exactly[one], stop(one, |it| it.submarines.units));
            for other in planes.likely(weight * chance, self.work) {
                let taken = (one + other).min(at_submarine).min(at_planes[other]);
                let reach =
                    if taken == at_submarine { Reach::NotSubmarines } else { Reach::NotPlanes };
                let place = self.roster.after(path[taken], reach, one + other - taken);
                left(place, chance * planes.exactly[other]);
            }
        }
    }
}
