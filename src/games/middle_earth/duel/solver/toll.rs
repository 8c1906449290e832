//! All that one side's strikes take from both sides, which a later turn needs to know.

use crate::budget::{Budget, Overrun};
use crate::games::middle_earth::rules::{MOST_MODELS, Points, Side, Sides};
use crate::games::middle_earth::solver::{Assault, Tree};

/// What each model has left, in typed order. The dead have nothing.
pub type Table = Sides<Vec<Points>>;

/// What one side's strikes cost, by each model's place among the living.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Toll {
    winners_might: [u8; MOST_MODELS as usize],
    losers: [Points; MOST_MODELS as usize],
}

impl Toll {
    /// Each toll that an assault can take, with its chance.
    pub fn of(assault: &Assault, budget: &Budget) -> Result<Vec<(Self, f64)>, Overrun> {
        type Tolls = Vec<(Toll, f64)>;
        let start = vec![(Self::default(), 1.0)];
        if assault.strikers.is_empty() {
            return Ok(start);
        }
        let add = |tolls: &mut Tolls, toll: Self, chance: f64| match tolls
            .binary_search_by(|(known, _)| known.cmp(&toll))
        {
            Ok(place) => tolls[place].1 += chance,
            Err(place) => tolls.insert(place, (toll, chance)),
        };
        let (mut held, mut ends) = (budget.holding_nothing(), Tolls::new());
        Tree::solve(assault, budget)?.walk(
            start,
            |at, tolls: &Tolls, way, next| {
                let striker = assault.strikers[usize::from(at.striker)].model;
                let victim = assault.targets[usize::from(at.victim.target)].model;
                let known = next.len();
                for (mut toll, chance) in tolls.iter().copied() {
                    toll.winners_might[striker] += way.change.strikers_might;
                    toll.losers[victim].wounds += way.change.wounds_off;
                    toll.losers[victim].fate += way.change.fate;
                    toll.losers[victim].might += way.change.victims_might;
                    if way.change.slays {
                        toll.losers[victim] = Points { wounds: u8::MAX, ..Points::default() };
                    }
                    add(next, toll, chance * way.chance);
                }
                held.grow::<(Self, f64)>(next.len() - known)
            },
            |_, tolls| tolls.into_iter().for_each(|(toll, chance)| add(&mut ends, toll, chance)),
        )?;
        Ok(ends)
    }

    pub fn taken_from(&self, table: &Table, living: &Sides<Vec<usize>>, winner: Side) -> Table {
        let mut after = table.clone();
        for (model, might) in living[winner].iter().zip(self.winners_might) {
            after[winner][*model].might -= might;
        }
        for (model, lost) in living[winner.enemy()].iter().zip(self.losers) {
            let Points { wounds, fate, might } = &mut after[winner.enemy()][*model];
            (*wounds, *fate, *might) = match wounds.saturating_sub(lost.wounds) {
                0 => (0, 0, 0),
                left => (left, *fate - lost.fate, *might - lost.might),
            };
        }
        after
    }
}
