//! Best play, by backward induction: list every moment, then settle the choices from the last back.

use rustc_hash::FxHashMap;

use super::assault::Assault;
use super::moment::{Change, Moment, Way};
use crate::budget::{Budget, Held, Overrun};
use crate::dice::ROUNDING;

/// The budget is polled, and asked for room, once for this many moments.
const BATCH: usize = 16;
/// Its place in the list and the index, its worth, and what a walk over the tree keeps for it.
const BYTES_A_MOMENT: usize = 150;

/// Every moment of an assault, and the ways on from each. A choice not taken has no chance.
pub struct Tree<'a> {
    /// The first is the start.
    moments: Vec<Moment>,
    ways: Vec<Way<u32>>,
    /// Where each moment's ways start, and then where the last one's end.
    starts: Vec<usize>,
    /// Each moment comes before all that it leads to.
    order: Vec<usize>,
    _held: Held<'a>,
}

/// What is still to come from a moment, on average.
#[derive(Debug, Clone, Copy, Default)]
struct Worth {
    kills: f64,
    wounds_off: f64,
    strikers_might: f64,
    victims_might: f64,
}

impl Worth {
    fn after(self, change: Change) -> Self {
        Self {
            kills: self.kills + f64::from(change.slays),
            wounds_off: self.wounds_off + f64::from(change.wounds_off),
            strikers_might: self.strikers_might + f64::from(change.strikers_might),
            victims_might: self.victims_might + f64::from(change.victims_might),
        }
    }

    fn add(&mut self, other: Self, chance: f64) {
        self.kills += other.kills * chance;
        self.wounds_off += other.wounds_off * chance;
        self.strikers_might += other.strikers_might * chance;
        self.victims_might += other.victims_might * chance;
    }

    /// Kills decide, then Wounds, and then the chooser's own Might.
    fn is_better_than(self, other: Self, is_victims_choice: bool) -> bool {
        let aims = |it: Self| match is_victims_choice {
            true => [-it.kills, -it.wounds_off, -it.victims_might],
            false => [it.kills, it.wounds_off, -it.strikers_might],
        };
        let differ = |(one, other): &(f64, f64)| (one - other).abs() > ROUNDING * one.abs();
        aims(self).into_iter().zip(aims(other)).find(differ).is_some_and(|(one, other)| one > other)
    }
}

impl<'a> Tree<'a> {
    /// The assault must have a striker.
    pub fn solve(assault: &Assault, budget: &'a Budget) -> Result<Self, Overrun> {
        let mut tree = Self::explore(assault, budget)?;
        tree.put_in_order();
        budget.poll()?;
        tree.choose();
        Ok(tree)
    }

    fn explore(assault: &Assault, budget: &'a Budget) -> Result<Self, Overrun> {
        let mut held = budget.holding_nothing();
        let mut moments = vec![assault.start()];
        let mut numbers = FxHashMap::from_iter([(moments[0], 0)]);
        let (mut ways, mut starts, mut found) = (Vec::new(), vec![0], Vec::new());
        while let Some(&moment) = moments.get(starts.len() - 1) {
            if starts.len() % BATCH == 1 {
                held.grow::<u8>(BATCH * BYTES_A_MOMENT)?;
            }
            assault.ways(moment, &mut found);
            held.reserve(&mut ways, found.len())?;
            for Way { result, chance, change, to } in found.drain(..) {
                let to = *numbers.entry(to).or_insert_with(|| {
                    moments.push(to);
                    moments.len() as u32 - 1
                });
                ways.push(Way { result, chance, change, to });
            }
            starts.push(ways.len());
        }
        Ok(Self { moments, ways, starts, order: Vec::new(), _held: held })
    }

    /// Kahn's algorithm: a moment is listed once every way into it has been.
    fn put_in_order(&mut self) {
        let mut ways_in = vec![0_u32; self.moments.len()];
        self.ways.iter().for_each(|way| ways_in[way.to as usize] += 1);
        self.order = vec![0];
        for listed in 0..self.moments.len() {
            let moment = self.order[listed];
            for way in &self.ways[self.starts[moment]..self.starts[moment + 1]] {
                ways_in[way.to as usize] -= 1;
                if ways_in[way.to as usize] == 0 {
                    self.order.push(way.to as usize);
                }
            }
        }
    }

    fn choose(&mut self) {
        let mut worths = vec![Worth::default(); self.moments.len()];
        for &moment in self.order.iter().rev() {
            let is_victims_choice = self.moments[moment].is_victims_choice();
            let worth_of = |way: &Way<u32>| worths[way.to as usize].after(way.change);
            let mut worth = Worth::default();
            let ways = &mut self.ways[self.starts[moment]..self.starts[moment + 1]];
            for choice in ways.chunk_by_mut(|one, other| one.result == other.result) {
                for other in 1..choice.len() {
                    if worth_of(&choice[other])
                        .is_better_than(worth_of(&choice[0]), is_victims_choice)
                    {
                        choice.swap(0, other);
                    }
                    choice[other].chance = 0.0;
                }
                worth.add(worth_of(&choice[0]), choice[0].chance);
            }
            worths[moment] = worth;
        }
    }

    /// Carries something from the start along the ways that are taken. `pass` adds a moment's share
    /// of it to the next moment's, and `finish` is given what reaches each end.
    pub fn walk<T: Default>(
        &self,
        start: T,
        mut pass: impl FnMut(Moment, &T, &Way<u32>, &mut T) -> Result<(), Overrun>,
        mut finish: impl FnMut(Moment, T),
    ) -> Result<(), Overrun> {
        let mut reached: Vec<Option<T>> = self.moments.iter().map(|_| None).collect();
        reached[0] = Some(start);
        for &moment in &self.order {
            let Some(here) = reached[moment].take() else { continue };
            let ways = &self.ways[self.starts[moment]..self.starts[moment + 1]];
            for way in ways.iter().filter(|way| way.chance > 0.0) {
                let next = reached[way.to as usize].get_or_insert_default();
                pass(self.moments[moment], &here, way, next)?;
            }
            if ways.is_empty() {
                finish(self.moments[moment], here);
            }
        }
        Ok(())
    }
}
