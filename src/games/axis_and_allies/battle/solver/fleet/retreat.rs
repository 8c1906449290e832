//! The best retreat. A retreat only takes chance away, so an attacker who never leaves reaches
//! every state that matters, unless landed units fight on. Those states are then valued in the opposite order.

use super::rules::{Dice, Side, Sides};
use super::{
    Blow, Fleet, Left, Next, Opening, Pass, Payoff, Phase, Result, STEPS_A_VISIT, Table, Visit,
    leaves,
};

/// The profit to expect from each state of one pass.
struct Values<'a> {
    before_round: Table<'a>,
    after_first_strike: Table<'a>,
    after_round: Table<'a>,
    payoff: Payoff,
    /// Each side's forces after the phase that was last weighed.
    left: Sides<Left>,
}

impl Fleet<'_> {
    pub(super) fn find_gains(&mut self, opening: &Opening) -> Result<()> {
        self.gains.clear();
        self.visits = Some(Vec::new());
        self.follow(opening)?;
        let passes = self.visits.take().unwrap_or_default();
        self.gains = passes.iter().map(|_| self.table()).collect();
        let mut after_round = self.table();
        // The first round is always fought.
        for (rounds_fought, visits) in passes.iter().enumerate().skip(1).rev() {
            let pass = self.pass(rounds_fought, opening);
            let mut values = Values {
                before_round: self.table(),
                after_first_strike: self.table(),
                after_round,
                payoff: Payoff::new(self.engagement),
                left: Sides::default(),
            };
            for row in visits.chunk_by(|one, next| one.state.attacker == next.state.attacker).rev()
            {
                row.iter().rev().try_for_each(|visit| self.value(*visit, pass, &mut values))?;
                values.before_round.pay()?;
                values.after_first_strike.pay()?;
                self.gains[rounds_fought].pay()?;
            }
            after_round = values.before_round;
        }
        self.held.release::<Visit>(passes.iter().map(Vec::capacity).sum());
        Ok(())
    }

    /// Lists what one phase leaves of each side, and gives the chance that it hits nothing.
    fn list(&mut self, visit: Visit, phase: Phase, left: &mut Sides<Left>) -> Result<f64> {
        let Visit { state, weight } = visit;
        let fire = self.gunnery.fire(state, phase, Dice::NONE, weight)?;
        for side in Side::BOTH {
            let (Blow { place, salvo, .. }, left) = (fire[side], &mut left[side]);
            left.clear();
            self.gunnery
                .target(side)
                .take_salvo(place, &salvo, weight, |place, chance| left.push((place, chance)));
        }
        self.work.count(STEPS_A_VISIT + left.attacker.len() * left.defender.len())?;
        Ok(fire.hits_nothing())
    }

    fn value(&mut self, visit: Visit, pass: Pass, values: &mut Values) -> Result<()> {
        let state = visit.state;
        let facing = self.gunnery.facing(state);
        let (next, ending) =
            (self.combat.next(facing, pass.rounds_fought), values.payoff.value(facing).profit);
        let strikes = self.combat.has_first_strike(facing);
        let fire_misses = self.list(visit, Phase::GeneralFire, &mut values.left)?;
        // This state's own value is still 0, so the mean leaves out the round that comes back here.
        let table = if pass.repeats { &values.before_round } else { &values.after_round };
        let comes_back = if pass.repeats { fire_misses } else { 0.0 };
        let fire = table.mean(&values.left);
        let value = match next {
            Next::End => ending,
            Next::MopUp | Next::Submerge(_) | Next::Withdraw => {
                values.before_round.get(self.moved(state, next))
            }
            Next::Round => {
                let (mut strike, mut strike_misses) = (0.0, 1.0);
                if strikes {
                    strike_misses = self.list(visit, Phase::FirstStrike, &mut values.left)?;
                    strike = values.after_first_strike.mean(&values.left);
                }
                let staying = (strike + strike_misses * fire) / (1.0 - strike_misses * comes_back);
                self.gains[usize::from(pass.rounds_fought)].add(state, staying - ending);
                if leaves(staying - ending) { ending } else { staying }
            }
        };
        values.before_round.add(state, value);
        values.after_first_strike.add(state, fire + comes_back * value);
        Ok(())
    }
}
