//! The mix of units that serves a side best for the money.

use std::collections::BTreeMap;

use super::{Play, Question};
use crate::budget::{Budget, Held, Overrun};
use crate::dice::ROUNDING;
use crate::games::axis_and_allies::battle::solver::{Precision, Tally, more_is_better};
use crate::games::axis_and_allies::rules::{Domain, Stack, Technology, Theatre, Unit};
use crate::games::sides::{Side, Sides};

/// These fight no better than infantry, cost more, and are lost right after them.
const DEARER_INFANTRY: Sides<&[Unit]> = Sides {
    attacker: &[Unit::Mech, Unit::Marine],
    defender: &[Unit::Mech, Unit::Marine, Unit::Artillery],
};

const MOST_PLAYED_WELL: usize = 100;

/// A battle with its money spent.
#[derive(Debug)]
pub struct Bought {
    pub battle: Question,
    pub units: Option<Stack>,
    /// False if best play could not be proved for some mix.
    pub is_proved: bool,
}

struct Shop<'a> {
    question: &'a Question,
    side: Side,
    wave: usize,
    ipc: u16,
    /// The most units that there is room for.
    room: u16,
    /// The kinds of which one more can be proved never to hurt.
    helpful: Vec<Unit>,
    is_proved: bool,
    budget: &'a Budget,
    held: Held<'a>,
}

pub fn with_best_purchase(question: &Question, budget: &Budget) -> Result<Bought, Overrun> {
    let Some((side, purchase)) = question.purchase() else {
        return Ok(Bought { battle: question.clone(), units: None, is_proved: true });
    };
    let mut kinds = question.for_sale();
    if kinds.contains(&Unit::Infantry)
        && question.losses[side].entries().is_empty()
        && !question.armies[side].technologies.contains(&Technology::ImprovedMech)
        && !question.armies[side].has_landed_units()
    {
        kinds.retain(|unit| !DEARER_INFANTRY[side].contains(unit));
    }
    let mut shop = Shop {
        room: question.theatre.most_units() - question.armies[side].units().total(),
        wave: purchase.wave,
        ipc: purchase.ipc,
        helpful: Vec::new(),
        is_proved: true,
        held: budget.holding_nothing(),
        question,
        side,
        budget,
    };
    shop.helpful = kinds.iter().copied().filter(|unit| shop.helps(*unit, &kinds)).collect();
    let mut mixes = Vec::new();
    shop.list(Stack::default(), &kinds, &mut mixes)?;
    let units = shop.best_of(mixes)?;
    Ok(Bought { battle: shop.with(units), units: Some(units), is_proved: shop.is_proved })
}

impl Shop<'_> {
    fn with(&self, mix: Stack) -> Question {
        let mut battle = Question { typed_aim: self.question.aim(), ..self.question.clone() };
        let army = &mut battle.armies[self.side];
        army.purchase = None;
        army.has_troops |= mix.count(Domain::Land) > 0;
        army.waves[self.wave].units =
            army.waves[self.wave].units.iter().chain(mix.iter()).collect();
        battle
    }

    fn helps(&self, unit: Unit, kinds: &[Unit]) -> bool {
        let one_of_each: Stack = kinds.iter().map(|unit| (*unit, 1)).collect();
        let mut more = one_of_each;
        more[unit] += 1;
        // One more plane draws one more AA die, which may bring down a better plane.
        let draws_fire = self.side == Side::Attacker
            && unit.domain() == Domain::Air
            && self.question.armies.defender.units()[Unit::AaGun] > 0;
        !draws_fire
            && self.question.keep_land.unwrap_or(0) == 0
            && more_is_better(&self.with(one_of_each), &self.with(more), self.side)
    }

    fn has_room_for(&self, mix: &Stack, unit: Unit) -> bool {
        let rules = self.question.rules();
        mix.total() < self.room && rules.cost(mix) + rules.price(unit) <= self.ipc
    }

    fn can_fight(&self, mix: &Stack) -> bool {
        let typed = self.question.armies[self.side].waves[self.wave].units;
        typed.iter().chain(mix.iter()).any(|(unit, _)| self.question.is_in_the_fight(unit))
    }

    /// Every way to add `kinds` to `mix`, but those with money left for a helpful unit.
    fn list(
        &mut self,
        mut mix: Stack,
        kinds: &[Unit],
        mixes: &mut Vec<Stack>,
    ) -> Result<(), Overrun> {
        let Some((&unit, others)) = kinds.split_last() else {
            if self.can_fight(&mix)
                && !self.helpful.iter().any(|unit| self.has_room_for(&mix, *unit))
            {
                self.held.grow::<(Stack, f64)>(4)?;
                mixes.push(mix);
            }
            return Ok(());
        };
        self.list(mix, others, mixes)?;
        while self.has_room_for(&mix, unit) {
            mix[unit] += 1;
            self.list(mix, others, mixes)?;
        }
        Ok(())
    }

    /// The battle that `mix` is judged in. Only profit takes account of a counter-attack.
    fn trial(&self, mix: Stack) -> Question {
        let mut battle = self.with(mix);
        battle.counter.take_if(|_| !self.question.seeks_profit());
        battle
    }

    /// Higher is better for the buyer.
    fn worth(&self, battle: &Question, tally: &Tally) -> f64 {
        tally.aim_value(battle) * if self.side == Side::Attacker { 1.0 } else { -1.0 }
    }

    fn value(&mut self, mix: Stack, precision: Precision) -> Result<f64, Overrun> {
        let battle = self.trial(mix);
        let play = Play::new(&battle, precision, self.budget)?;
        self.is_proved &= play.is_proved;
        Ok(self.worth(&battle, &play.tally))
    }

    /// The mixes that look best, where playing each one well would take too long.
    fn shortlist(&self, mixes: Vec<Stack>) -> Result<Vec<Stack>, Overrun> {
        let mut guesses = Vec::new();
        for mix in mixes {
            let battle = self.trial(mix);
            guesses.push((self.worth(&battle, &Play::guess(&battle, self.budget)?), mix));
        }
        guesses.sort_by(|one, other| other.0.total_cmp(&one.0));
        Ok(guesses.into_iter().take(MOST_PLAYED_WELL).map(|(_, mix)| mix).collect())
    }

    /// The best value, and the mixes that come within `margin` of it.
    fn leaders(
        &mut self,
        mixes: Vec<Stack>,
        precision: Precision,
        margin: f64,
    ) -> Result<(f64, Vec<Stack>), Overrun> {
        let values =
            mixes.iter().map(|mix| self.value(*mix, precision)).collect::<Result<Vec<_>, _>>()?;
        let best = values.iter().copied().fold(f64::MIN, f64::max);
        let leaders = mixes.into_iter().zip(values).filter(|(_, value)| *value >= best - margin);
        Ok((best, leaders.map(|(mix, _)| mix).collect()))
    }

    fn best_of(&mut self, mut mixes: Vec<Stack>) -> Result<Stack, Overrun> {
        let (question, rules) = (self.question, self.question.rules());
        if Play::takes_a_search(question) && mixes.len() > MOST_PLAYED_WELL {
            mixes = self.shortlist(mixes)?;
            self.is_proved = false;
        } else if (question.theatre == Theatre::Sea || question.has_fleets())
            && !Play::takes_a_search(question)
            && !Side::BOTH.iter().any(|side| question.picks(*side))
        {
            // A rough solve is much quicker at sea, and rules out all but a few.
            let armies: u16 =
                Side::BOTH.iter().map(|side| rules.cost(&question.units_at_risk(*side))).sum();
            let range = if question.seeks_profit() { armies + self.ipc } else { 1 };
            (_, mixes) =
                self.leaders(mixes, Precision::ROUGH, 4.0 * Precision::ROUGH.0 * f64::from(range))?;
        }
        let (best, mut waiting) = self.leaders(mixes, Precision::EXACT, ROUNDING)?;
        // A smaller mix can be as good only if those between it and one of these are too.
        let mut is_as_good: BTreeMap<_, _> = waiting.iter().map(|mix| (*mix, true)).collect();
        while let Some(mix) = waiting.pop() {
            for (unit, _) in mix.only(|unit| self.helpful.contains(&unit)).iter() {
                let mut less = mix;
                less[unit] -= 1;
                if self.can_fight(&less) && !is_as_good.contains_key(&less) {
                    self.held.grow::<(Stack, f64)>(4)?;
                    let is_level = self.value(less, Precision::EXACT)? >= best - ROUNDING;
                    is_as_good.insert(less, is_level);
                    waiting.extend(is_level.then_some(less));
                }
            }
        }
        let level = is_as_good.into_iter().filter(|(_, is_level)| *is_level).map(|(mix, _)| mix);
        Ok(level.min_by_key(|mix| rules.cost(mix)).unwrap_or_default())
    }
}
