//! The same fight, turn after turn, as a Markov chain over the Wounds, Fate and Might that are left.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::roll::{DuelRoll, Outcome, Payment};
use super::strikes::Strikes;
use super::toll::{Table, Toll};
use crate::budget::{Budget, Held, Overrun};
use crate::dice::Chance;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::rules::{Group, Points, Side, Sides, group_of_each_model};
use crate::games::middle_earth::solver::Assault;

/// How things stand at the end of a turn.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Turn {
    /// The chance that the side still has a model to strike.
    #[serde(flatten)]
    pub stands: Sides<Chance>,
    pub no_losses: Sides<Chance>,
    pub kills_any: Sides<Chance>,
}

impl Turn {
    pub fn new(stands: Sides<Chance>, no_losses: Sides<Chance>) -> Self {
        let kills_any = Sides::from_fn(|side: Side| no_losses[side.enemy()].complement());
        Self { stands, no_losses, kills_any }
    }
}

struct Chain<'a> {
    question: &'a Question,
    limits: Sides<Option<u8>>,
    tables: Vec<Table>,
    numbers: FxHashMap<Table, usize>,
    /// Where a turn after the first leads from each table, by their numbers.
    leads_to: FxHashMap<usize, Vec<(usize, f64)>>,
    /// Many tables share a duel roll or an assault, so each is solved once.
    duels: Vec<(DuelRoll, Outcome)>,
    tolls: FxHashMap<Assault, Vec<(Toll, f64)>>,
    held: Held<'a>,
    budget: &'a Budget,
}

/// Every roll to wound must be known. `limits` are those on each winning side's strikes.
pub fn solve(
    question: &Question,
    limits: Sides<Option<u8>>,
    budget: &Budget,
) -> Result<Vec<Turn>, Overrun> {
    let (tables, numbers, leads_to, duels, tolls) = Default::default();
    let held = budget.holding_nothing();
    let mut chain =
        Chain { question, limits, tables, numbers, leads_to, duels, tolls, held, budget };
    let start = question.starting_points();
    let mut spread = chain.play(question, &start)?;
    let mut turns = vec![chain.summary(&spread)];
    for _ in 1..question.turns {
        spread = chain.next_turn(&spread)?;
        turns.push(chain.summary(&spread));
    }
    Ok(turns)
}

impl Chain<'_> {
    fn next_turn(&mut self, spread: &[(usize, f64)]) -> Result<Vec<(usize, f64)>, Overrun> {
        let mut next = Vec::new();
        for &(number, chance) in spread {
            self.budget.poll()?;
            if !self.leads_to.contains_key(&number) {
                let table = self.tables[number].clone();
                let leads_to = match Side::BOTH.iter().all(|side| self.stands(&table, *side)) {
                    true => self.play(&self.question.in_a_later_turn(&table), &table)?,
                    false => vec![(number, 1.0)],
                };
                self.held.grow::<(usize, f64)>(leads_to.len() + 6)?;
                self.leads_to.insert(number, leads_to);
            }
            next.resize(self.tables.len(), 0.0);
            self.leads_to[&number].iter().for_each(|(to, share)| next[*to] += chance * share);
        }
        Ok(next.into_iter().enumerate().filter(|(_, chance)| *chance > 0.0).collect())
    }

    /// One turn of `fight`, whose models are the living ones of `table`.
    fn play(&mut self, fight: &Question, table: &Table) -> Result<Vec<(usize, f64)>, Overrun> {
        let fighters = fight.fighters();
        let living = Sides::from_fn(|side| -> Vec<usize> {
            (0..table[side].len()).filter(|model| table[side][*model].wounds > 0).collect()
        });
        let mut declared = table.clone();
        for side in Side::BOTH {
            for (model, fighter) in living[side].iter().zip(&fighters[side]) {
                declared[side][*model].might = fighter.might;
            }
        }
        let duel = self.duel(DuelRoll::new(&fighters))?;
        let mut leads_to = BTreeMap::new();
        for winner in Side::BOTH {
            let Some(strikes) = Strikes::new(&fighters, winner) else { continue };
            let victories = &self.duels[duel].1.victories[winner];
            let paid = victories.paid.iter().map(|(payment, chance)| (Some(*payment), *chance));
            let wins: Vec<_> =
                paid.chain([(None, victories.free)]).filter(|it| it.1 > 0.0).collect();
            for (payment, chance) in wins {
                let mut before = declared.clone();
                if let Some(Payment { side, model, points }) = payment {
                    before[side][living[side][model]].might -= points;
                }
                for (assault, share) in strikes.after(payment, self.limits[winner]) {
                    for (toll, further) in self.tolls(assault)? {
                        let after = self.number(toll.taken_from(&before, &living, winner))?;
                        *leads_to.entry(after).or_default() += chance * share * further;
                    }
                }
            }
        }
        Ok(leads_to.into_iter().collect())
    }

    fn duel(&mut self, roll: DuelRoll) -> Result<usize, Overrun> {
        if let Some(known) = self.duels.iter().position(|(known, _)| *known == roll) {
            return Ok(known);
        }
        self.held.grow::<u8>(1000)?;
        let outcome = roll.solve(self.budget)?;
        self.duels.push((roll, outcome));
        Ok(self.duels.len() - 1)
    }

    fn tolls(&mut self, assault: Assault) -> Result<Vec<(Toll, f64)>, Overrun> {
        self.budget.poll()?;
        if let Some(known) = self.tolls.get(&assault) {
            return Ok(known.clone());
        }
        let tolls = Toll::of(&assault, self.budget)?;
        self.held.grow::<(Toll, f64)>(tolls.len())?;
        self.held.grow::<u8>(assault.bytes())?;
        self.tolls.insert(assault, tolls.clone());
        Ok(tolls)
    }

    fn number(&mut self, mut table: Table) -> Result<usize, Overrun> {
        // Once the fight is over, all that matters is who is alive.
        if !Side::BOTH.iter().all(|side| self.stands(&table, *side)) {
            let models = table.good.iter_mut().chain(&mut table.evil);
            models.for_each(|it| *it = Points { wounds: it.wounds.min(1), ..Points::default() });
        }
        if let Some(number) = self.numbers.get(&table) {
            return Ok(*number);
        }
        let models = table.good.len() + table.evil.len();
        self.held.grow::<u8>(4 * size_of::<Table>() + 2 * models * size_of::<Points>())?;
        self.numbers.insert(table.clone(), self.tables.len());
        self.tables.push(table);
        Ok(self.tables.len() - 1)
    }

    fn stands(&self, table: &Table, side: Side) -> bool {
        let groups: &[Group] = &self.question.sides[side];
        let mut models = group_of_each_model(groups).zip(&table[side]);
        models.any(|(group, points)| points.wounds > 0 && !groups[group].profile.is_support())
    }

    fn summary(&self, spread: &[(usize, f64)]) -> Turn {
        let chance = |holds: &dyn Fn(&Table) -> bool| {
            let mut sums = [0.0; 2];
            spread
                .iter()
                .for_each(|(it, chance)| sums[usize::from(holds(&self.tables[*it]))] += chance);
            Chance::exact(sums[1], sums[0])
        };
        Turn::new(
            Sides::from_fn(|side| chance(&|table| self.stands(table, side))),
            Sides::from_fn(|side| chance(&|table| table[side].iter().all(|it| it.wounds > 0))),
        )
    }
}
