//! What a volley leaves of a force.

use super::roster::{Place, Reach, Roster};
use crate::budget::Overrun;
use crate::games::axis_and_allies::battle::solver::combat::Volley;
use crate::games::axis_and_allies::battle::solver::roll::Rolls;
use crate::games::axis_and_allies::battle::solver::work::Work;
use crate::games::axis_and_allies::rules::{Dice, Hits};

/// The chance of each force that a side may be left with. If it may be unhurt, that comes first.
pub type Left = Vec<(Place, f64)>;

/// Chances being added up by place.
#[derive(Debug, Default)]
struct Sums {
    chances: Vec<f64>,
    reached: Vec<Place>,
}

impl Sums {
    fn make_room(&mut self, places: usize) {
        if self.chances.len() < places {
            self.chances.resize(2 * places, 0.0);
        }
    }

    /// There must be room for the places.
    #[inline]
    fn add(&mut self, each: impl ExactSizeIterator<Item = (Place, f64)>, weight: f64) {
        let mut reached = self.reached.len();
        self.reached.resize(reached + each.len(), 0);
        let (list, chances) = (&mut self.reached[..], &mut self.chances[..]);
        for (place, chance) in each {
            // Whether a place is new is hard to predict, so this has no branch on it.
            list[reached] = place;
            reached += usize::from(chances[place as usize] == 0.0);
            chances[place as usize] += weight * chance;
        }
        self.reached.truncate(reached);
    }

    fn move_into(&mut self, left: &mut Left) {
        let take = |place: Place| (place, std::mem::take(&mut self.chances[place as usize]));
        left.clear();
        left.extend(self.reached.drain(..).map(take));
    }
}

#[derive(Debug)]
pub struct Casualties<'a> {
    work: &'a Work<'a>,
    is_low_luck: bool,
    rolls: Rolls<'a>,
    sums: Sums,
}

/// A force under fire, and the chance of that, by which its tails are judged.
#[derive(Debug)]
pub struct Target<'a, 'b> {
    pub roster: &'b mut Roster<'a>,
    pub place: Place,
    pub weight: f64,
}

impl<'a> Casualties<'a> {
    pub fn new(work: &'a Work<'a>, is_low_luck: bool) -> Self {
        Self { work, is_low_luck, rolls: Rolls::new(work, is_low_luck), sums: Sums::default() }
    }

    /// Hits that may strike anything can always be taken last and one at a time.
    pub fn inflict(
        &mut self,
        volley: Volley,
        mut target: Target,
        left: &mut Left,
    ) -> Result<(), Overrun> {
        left.clear();
        left.push((target.place, 1.0));
        let could_be_one_roll = !self.is_low_luck
            && !volley.not_on_planes.is_empty()
            && !volley.on_anything.is_empty()
            && volley.not_on_submarines.is_empty();
        if could_be_one_roll && self.stops_short_of_planes(volley, &mut target)? {
            let dice = volley.not_on_planes + volley.on_anything;
            return self.take(dice, Reach::Anything, &mut target, left);
        }
        if !volley.not_on_planes.is_empty() && !volley.not_on_submarines.is_empty() {
            self.take_both_limited(volley, &mut target, left)?;
        } else {
            self.take(volley.not_on_planes, Reach::NotPlanes, &mut target, left)?;
            self.take(volley.not_on_submarines, Reach::NotSubmarines, &mut target, left)?;
        }
        if !volley.bombardment.is_empty() {
            self.take(volley.bombardment, Reach::Anything, &mut target, left)?;
        }
        self.take(volley.on_anything, Reach::Anything, &mut target, left)
    }

    #[inline(always)]
    fn take(
        &mut self,
        dice: Dice,
        reach: Reach,
        target: &mut Target,
        left: &mut Left,
    ) -> Result<(), Overrun> {
        if dice.is_empty() {
            return Ok(());
        }
        let roll = self.rolls.get(dice)?;
        let follow = |(place, chance): (Place, f64)| {
            let kept = self.work.without_tails(&roll.chances, target.weight * chance);
            (place, roll.fewest + kept.start, &roll.chances[kept])
        };
        if let [only] = left[..] {
            let (place, fewest, chances) = follow(only);
            left.clear();
            let (along, at_the_end) = lay_along(target.roster.path(place, reach)?, fewest, chances);
            left.extend(along.map(|(place, each)| (place, only.1 * each)));
            if let Some((place, each)) = at_the_end {
                left.push((place, only.1 * each));
            }
            return Ok(());
        }
        for &start in left.iter() {
            target.roster.path(start.0, reach)?;
            self.sums.make_room(target.roster.musters().len());
            let (place, fewest, chances) = follow(start);
            let (along, at_the_end) = lay_along(target.roster.path(place, reach)?, fewest, chances);
            self.sums.add(along, start.1);
            self.sums.add(at_the_end.into_iter(), start.1);
        }
        self.sums.move_into(left);
        Ok(())
    }

    /// Whether so few hits are likely that `volley` would not come to a plane even if it could.
    fn stops_short_of_planes(
        &mut self,
        volley: Volley,
        target: &mut Target,
    ) -> Result<bool, Overrun> {
        let roll = self.rolls.get(volley.not_on_planes + volley.on_anything)?;
        let most = roll.fewest + self.work.without_tails(&roll.chances, target.weight).end;
        let path = target.roster.path(target.place, Reach::Anything)?;
        let furthest = path[most.saturating_sub(1).min(path.len() - 1)];
        let planes = |place| target.roster.muster(place).planes.units;
        Ok(planes(furthest) == planes(target.place))
    }

    /// Which of two limited hits should take a surface ship depends on the rest, so these are
    /// matched to their casualties together.
    fn take_both_limited(
        &mut self,
        volley: Volley,
        target: &mut Target,
        left: &mut Left,
    ) -> Result<(), Overrun> {
        let from_submarines = self.rolls.get(volley.not_on_planes)?;
        let from_planes = self.rolls.get(volley.not_on_submarines)?;
        for (not_on_planes, one) in from_submarines.iter() {
            for (not_on_submarines, other) in from_planes.iter() {
                if !self.work.drops(target.weight * one * other) {
                    let hits = Hits {
                        not_on_planes: not_on_planes as u16,
                        not_on_submarines: not_on_submarines as u16,
                        on_anything: 0,
                    };
                    let place = target.roster.after(target.place, hits)?;
                    self.sums.make_room(place as usize + 1);
                    self.sums.add([(place, one)].into_iter(), other);
                }
            }
        }
        self.sums.move_into(left);
        Ok(())
    }
}

/// Pairs `chances`, which start at `fewest` hits, with the places that those hits lead to. All that
/// reach the end of `path` come apart, as one.
#[inline]
fn lay_along(
    path: &[Place],
    fewest: usize,
    chances: &[f64],
) -> (impl ExactSizeIterator<Item = (Place, f64)>, Option<(Place, f64)>) {
    let end = path.len() - 1;
    let before_end = &path[fewest.min(end)..end];
    let (along, beyond) = chances.split_at(before_end.len().min(chances.len()));
    let at_the_end = (!beyond.is_empty()).then(|| (path[end], beyond.iter().sum()));
    (before_end.iter().copied().zip(along.iter().copied()), at_the_end)
}
