//! What a volley leaves of a force.

use super::roster::{Place, Reach, Roster};
use crate::budget::Overrun;
use crate::games::battle::combat::Volley;
use crate::games::battle::force::Dice;
use crate::games::battle::order::Hits;
use crate::games::battle::solver::roll::Rolls;
use crate::games::battle::solver::work::Work;

/// The chance of each force that a side may be left with.
pub(super) type Left = Vec<(Place, f64)>;

/// Chances being added up by place.
#[derive(Debug, Default)]
struct Sums {
    chances: Vec<f64>,
    reached: Vec<Place>,
}

impl Sums {
    #[inline]
    fn add(&mut self, place: Place, chance: f64) {
        let index = place as usize;
        if index >= self.chances.len() {
            self.chances.resize(2 * index + 1, 0.0);
        }
        if self.chances[index] == 0.0 {
            self.reached.push(place);
        }
        self.chances[index] += chance;
    }

    fn move_into(&mut self, left: &mut Left) {
        let take = |place: Place| (place, std::mem::take(&mut self.chances[place as usize]));
        left.clear();
        left.extend(self.reached.drain(..).map(take));
    }
}

#[derive(Debug)]
pub(super) struct Casualties<'a> {
    work: &'a Work<'a>,
    rolls: Rolls<'a>,
    sums: Sums,
}

/// A force under fire, and the chance of that, by which its tails are judged.
#[derive(Debug)]
pub(super) struct Target<'a, 'b> {
    pub roster: &'b mut Roster<'a>,
    pub place: Place,
    pub weight: f64,
}

impl<'a> Casualties<'a> {
    pub fn new(work: &'a Work<'a>, is_low_luck: bool) -> Self {
        Self { work, rolls: Rolls::new(work, is_low_luck), sums: Sums::default() }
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
        if !volley.not_on_planes.is_empty() && !volley.not_on_submarines.is_empty() {
            self.take_both_limited(volley, &mut target, left)?;
        } else {
            self.take(volley.not_on_planes, Reach::NotPlanes, &mut target, left)?;
            self.take(volley.not_on_submarines, Reach::NotSubmarines, &mut target, left)?;
        }
        self.take(volley.on_anything, Reach::Anything, &mut target, left)
    }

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
        for &(mut place, chance) in left.iter() {
            let counts = self.work.without_tails(&roll.chances, target.weight * chance);
            for _ in 0..roll.fewest + counts.start {
                place = target.roster.after_one(place, reach)?;
            }
            for each in &roll.chances[counts] {
                self.sums.add(place, chance * each);
                place = target.roster.after_one(place, reach)?;
            }
        }
        self.sums.move_into(left);
        Ok(())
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
                    self.sums.add(target.roster.after(target.place, hits)?, one * other);
                }
            }
        }
        self.sums.move_into(left);
        Ok(())
    }
}
