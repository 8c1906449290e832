//! The best retreat. A retreat only takes chance away, so an attacker who never leaves reaches
//! every state that matters, unless landed units fight on. Those states are then valued in the opposite order.

use super::table::Table;
use super::{Fleet, Pass, Visit};
use crate::budget::Overrun;
use crate::games::axis_and_allies::battle::solver::combat::{Next, Phase};
use crate::games::axis_and_allies::battle::solver::opening::Opening;
use crate::games::axis_and_allies::battle::solver::retreat_map::leaves;
use crate::games::sides::Side;

/// The profit to expect from each state of one pass.
struct Values<'a> {
    before_round: Table<'a>,
    after_first_strike: Table<'a>,
    after_round: Table<'a>,
}

impl Fleet<'_> {
    pub(super) fn find_gains(&mut self, opening: &Opening) -> Result<(), Overrun> {
        self.gains.clear();
        self.visits = Some(Vec::new());
        self.follow(opening)?;
        let passes = self.visits.take().unwrap_or_default();
        let table = || Table::new(self.work);
        self.gains = passes.iter().map(|_| table()).collect();
        let mut after_round = table();
        // The first round is always fought.
        for (rounds_fought, visits) in passes.iter().enumerate().skip(1).rev() {
            let pass = self.pass(rounds_fought, opening);
            let table = || Table::new(self.work);
            let mut values =
                Values { before_round: table(), after_first_strike: table(), after_round };
            for visit in visits.iter().rev() {
                self.value(*visit, pass, &mut values)?;
            }
            after_round = values.before_round;
        }
        self.held.release::<Visit>(passes.iter().map(Vec::capacity).sum());
        Ok(())
    }

    fn value(
        &mut self,
        Visit { state, weight }: Visit,
        pass: Pass,
        values: &mut Values,
    ) -> Result<(), Overrun> {
        let facing = self.facing(state);
        let (next, ending) =
            (self.combat.next(facing, pass.rounds_fought), self.stakes.value(facing).profit);
        let strikes = Side::BOTH.iter().any(|side| self.combat.strikes_first(*side, facing));
        let fire_misses = self.fire(state, Phase::GeneralFire, weight, pass)?;
        // This state's own value is still 0, so the mean leaves out the round that comes back here.
        let (table, comes_back) = if pass.repeats {
            (&values.before_round, fire_misses)
        } else {
            (&values.after_round, 0.0)
        };
        let fire = table.mean(&self.left[Phase::GeneralFire as usize]);
        let value = match next {
            Next::End => ending,
            Next::MopUp | Next::Submerge(_) | Next::Withdraw => {
                values.before_round.get(self.moved(state, next)?)
            }
            Next::Round => {
                let (mut strike, mut strike_misses) = (0.0, 1.0);
                if strikes {
                    strike_misses = self.fire(state, Phase::FirstStrike, weight, pass)?;
                    strike =
                        values.after_first_strike.mean(&self.left[Phase::FirstStrike as usize]);
                }
                let staying = (strike + strike_misses * fire) / (1.0 - strike_misses * comes_back);
                self.gains[usize::from(pass.rounds_fought)].add(state, staying - ending)?;
                if leaves(staying - ending) { ending } else { staying }
            }
        };
        values.before_round.add(state, value)?;
        values.after_first_strike.add(state, fire + comes_back * value)
    }
}
