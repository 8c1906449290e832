//! The best retreat, by the same one-die passes as the chances, run backwards.
//!
//! Staying in a state is worth the mean, over both sides' hits, of the states that they lead to.
//! Take the mean over the attacker's hits first: that turns each row of values into a *rolled* row.
//! The next larger attacker has one more die, so its rolled rows are these with one more die.

use multiversion::multiversion;

use super::rules::Sides;
use super::{Chain, Decision, Ending, Grid, Result, Retreat, Roll, STEPS_A_STATE, leaves};

impl<'a> Chain<'a> {
    /// `None` if the attacker's own force tells it when to leave.
    pub(super) fn gains_of_staying(&self) -> Result<Option<Grid<'a>>> {
        match self.combat.retreat {
            Some(Retreat::Best) => best_gains(self).map(Some),
            _ if self.combat.retreat_at_lead.is_some() => {
                let mut gains = self.grid()?;
                for (row, attacker) in self.attacker.summaries.iter().enumerate() {
                    for (gain, defender) in
                        gains.row_mut(row).cells.iter_mut().zip(&self.defender.summaries)
                    {
                        *gain =
                            -f64::from(self.combat.is_outnumbered(Sides { attacker, defender }));
                    }
                }
                Ok(Some(gains))
            }
            Some(Retreat::Planes) | None => Ok(None),
        }
    }

    fn grid(&self) -> Result<Grid<'a>> {
        Grid::new(self.attacker.summaries.len(), self.defender.summaries.len(), self.work)
    }

    /// Ends the battle in those states of `row` where the attacker leaves.
    pub(super) fn retreat_from(&mut self, row: usize) -> Result<()> {
        let Some(gains) = &self.gains else { return Ok(()) };
        let (states, gains) = (self.states.row_mut(row), gains.row(row).cells);
        self.held.reserve(&mut self.endings, states.live.len())?;
        self.held.reserve(&mut self.decisions, states.live.len())?;
        let first = states.live.start.max(self.fire.beaten.end);
        for (column, &gain) in gains[..states.live.end].iter().enumerate().skip(first) {
            let places = Sides { attacker: row as u32, defender: column as u32 };
            let chance = states.cells[column];
            if self.combat.retreat == Some(Retreat::Best) {
                self.decisions.push(Decision { places, chance, gain });
            }
            if leaves(gain) && chance > 0.0 {
                self.endings.push(Ending { places, chance });
                states.cells[column] = 0.0;
            }
        }
        Ok(())
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn best_gains<'a>(chain: &Chain<'a>) -> Result<Grid<'a>> {
    let Chain { attacker, defender, fire, payoff, .. } = chain;
    let (mut gains, mut values) = (chain.grid()?, chain.grid()?);
    let (mut rolled, mut rolled_before) = (chain.grid()?, chain.grid()?);
    let (columns, fighting) = (defender.summaries.len(), chain.fighting_rows());
    let mut if_hurt = vec![0.0; columns];
    for (row, roll) in attacker.rolls.iter().enumerate() {
        chain.work.count(STEPS_A_STATE * columns)?;
        std::mem::swap(&mut rolled, &mut rolled_before);
        if_hurt.fill(0.0);
        for hits in 1..fire.exactly.grid.rows().min(row + 1) {
            let (left, next) = (row - hits, rolled.row_mut(row - hits).cells);
            let next = &mut next[..columns];
            match attacker.extra_die[row] {
                Some(hit) => add_die(rolled_before.row(left).cells, hit, next),
                None => {
                    next.fill(0.0);
                    for (column, value) in values.row(left).cells[..columns].iter().enumerate() {
                        pass_up(roll, column, *value, next);
                    }
                }
            }
            let weights = if left == 0 { &fire.at_least } else { &fire.exactly }.grid.row(hits);
            let each = weights.cells[weights.live.clone()].iter().zip(&next[weights.live.clone()]);
            for (sum, (weight, value)) in if_hurt[weights.live.clone()].iter_mut().zip(each) {
                *sum += weight * value;
            }
        }

        let (if_unhurt, no_hit) =
            (&mut rolled.row_mut(row).cells[..columns], fire.exactly.grid.row(0).cells);
        let (values, gains) = (values.row_mut(row).cells, gains.row_mut(row).cells);
        if_unhurt.fill(0.0);
        for column in 0..columns {
            let mut facing =
                Sides { attacker: &attacker.summaries[row], defender: &defender.summaries[column] };
            let is_beaten = fire.beaten.contains(&column);
            if is_beaten && chain.combat.mops_up(facing) {
                facing.defender = &defender.summaries[0];
            }
            let mut value = payoff.value(facing).profit;
            if fighting.contains(&row) && !is_beaten {
                // A round in which nothing is hit leads back here, so it is divided out.
                let staying = (if_hurt[column] + no_hit[column] * if_unhurt[column])
                    / (1.0 - no_hit[column] * roll.exactly(0));
                gains[column] = staying - value;
                value = if leaves(gains[column]) { value } else { staying };
            }
            values[column] = value;
            pass_up(roll, column, value, if_unhurt);
        }
    }
    Ok(gains)
}

/// The values in `before`, with one more die rolled against the defender. As arguments, the rows
/// are known not to overlap.
#[inline]
fn add_die(before: &[f64], hit: f64, after: &mut [f64]) {
    let before = &before[..after.len()];
    after[0] = before[0];
    for column in 1..after.len() {
        after[column] = (1.0 - hit) * before[column] + hit * before[column - 1];
    }
}

/// Adds the `value` of `column` to each column that `roll` can bring down to it.
#[inline(always)]
fn pass_up(roll: &Roll, column: usize, value: f64, rolled: &mut [f64]) {
    if column == 0 {
        let mut enough = 0.0;
        for hits in (0..=roll.most()).rev() {
            enough += roll.exactly(hits);
            rolled.get_mut(hits).into_iter().for_each(|sum| *sum += enough * value);
        }
    } else if let Some(above) = rolled.get_mut(column + roll.fewest..) {
        for (sum, chance) in above.iter_mut().zip(&roll.chances) {
            *sum += chance * value;
        }
    }
}
