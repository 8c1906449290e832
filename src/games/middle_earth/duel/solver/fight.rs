//! One turn of a fight: the duel roll, and the winner's strikes with the Might that is left.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::roll::{DuelRoll, Ending, Payment, Victories};
use super::rules::{Fighter, Place, Rerolls, Side, Sides, Stance};
use super::{Aim, Assault, Harm, Order, Question, Turn, Value, if_it_fits};
use crate::budget::{Budget, Overrun};
use crate::dice::Chance;
use crate::games::middle_earth::solver::{Blow, Die, Purpose, Striker, Target};

/// All that the answer depends on. A word that leaves it the same changes nothing.
#[derive(Debug, Clone, PartialEq)]
pub struct Fight {
    pub roll: DuelRoll,
    /// `None` for a side whose roll to wound cannot be known.
    pub assaults: Sides<Option<Assault>>,
}

/// The first turn in full, and how things stand after each turn.
pub struct Played {
    pub wins: Sides<Chance>,
    pub might_in_duel: Sides<f64>,
    /// The harm that each side's strikes do, if that can be known.
    pub harm: Sides<Option<Harm>>,
    pub shortcuts: Sides<Shortcuts>,
    /// Empty for a fight of one turn.
    pub turns: Vec<Turn>,
    /// The value of each ending of the first duel roll, if later turns were planned for.
    pub stakes: FxHashMap<Ending, Value>,
    pub turn_at_a_time: bool,
}

/// One side's strikes, for each way that a charging monster's Heroic Strength of 2018 can fall.
pub struct Cases {
    winner: Side,
    pub all: Vec<(Assault, f64)>,
}

/// The choices that were given up, if a side's strikes were too big for best play.
#[derive(Debug, Clone, Copy, Default, serde::Serialize)]
pub struct Shortcuts {
    pub fixed_order: bool,
    /// The most that any model may spend.
    pub might_limit: Option<u8>,
}

impl Fight {
    pub fn new(fighters: &Sides<Vec<Fighter>>) -> Self {
        let assaults = Sides::from_fn(|side| assault(&fighters[side], &fighters[side.enemy()]));
        Self { roll: DuelRoll::new(fighters), assaults }
    }

    /// A side's strikes, if it makes any and their rolls are known.
    pub fn strikes(&self, side: Side) -> Option<&Assault> {
        self.assaults[side].as_ref().filter(|assault| !assault.strikers.is_empty())
    }
}

impl Played {
    /// One turn, played as if it were the last.
    pub fn once(
        question: &Question,
        order: Order,
        aim: Aim,
        budget: &Budget,
    ) -> Result<Self, Overrun> {
        let fighters = question.fighters();
        let duel = DuelRoll::new(&fighters).solve(budget)?;
        let (mut harm, mut shortcuts) = (Sides::default(), Sides::default());
        for side in Side::BOTH {
            if let Some(cases) = Cases::new(&fighters, side) {
                let solved = cases.harm(&duel.victories[side], order, aim == Aim::Kill, budget)?;
                (harm[side], shortcuts[side]) = (Some(solved.0), solved.1);
            }
        }
        let (wins, might_in_duel) = (duel.wins, Sides::from_fn(|side| duel.might_spent(side)));
        let (turns, stakes, turn_at_a_time) = Default::default();
        Ok(Self { wins, might_in_duel, harm, shortcuts, turns, stakes, turn_at_a_time })
    }
}

/// `None` if the roll that some striker needs cannot be known.
fn assault(winners: &[Fighter], losers: &[Fighter]) -> Option<Assault> {
    let striking = || winners.iter().enumerate().filter(|(_, winner)| winner.strikes > 0);
    let reaches_supports = striking().any(|(_, winner)| winner.has_free_strikes);
    let at = |place| (0..losers.len()).filter(move |model| losers[*model].place == place);
    let with_supports =
        |model| [model].into_iter().chain(at(Place::Behind(model)).filter(|_| reaches_supports));
    let struck: Vec<usize> = at(Place::Front).flat_map(with_supports).collect();
    let met: Vec<_> = struck.iter().map(|it| stances(&losers[*it], winners)).collect();
    let strikers = striking().map(|(model, winner)| striker(model, winner, &met));
    let targets = struck.iter().map(|&model| {
        let Fighter { wounds, fate, might, place, is_targeted, .. } = losers[model];
        Target { model, wounds, fate, might, is_support: place != Place::Front, is_targeted }
    });
    Some(Assault::new(strikers.collect::<Option<_>>()?, targets.collect()))
}

/// The equally likely ways in which a loser may meet the strikes.
fn stances<'a>(model: &'a Fighter, winners: &[Fighter]) -> Vec<Stance<'a>> {
    let falls: &[bool] = if model.may_keep_footing { &[true, false] } else { &[true] };
    let each = model.strengths().into_iter().flat_map(|strength| {
        let is_felled = winners.iter().any(|winner| winner.knocks_down(model, strength));
        let downs = falls.iter().map(move |falls| model.is_down || (is_felled && *falls));
        downs.map(move |is_down| Stance { model, strength, is_down })
    });
    each.collect()
}

fn striker(model: usize, fighter: &Fighter, met: &[Vec<Stance>]) -> Option<Striker> {
    let blow = |strength, stance: Stance| {
        // Only a free strike reaches a support, so nobody else needs a roll against one.
        if stance.model.place != Place::Front && !fighter.has_free_strikes {
            return Some(Blow::NEVER_STRUCK);
        }
        let wound = fighter.wound_roll(strength, stance)?;
        let takes_might = fighter.mends_tests && fighter.might > 0;
        let barrier =
            Die { purpose: Purpose::InTheWay, least: 4, rerolls: Rerolls::None, takes_might };
        let hurdles = Vec::from_iter(stance.model.has_barrier.then_some(barrier));
        Some(Blow { hurdles, wound, is_doubled: stance.is_down && !fighter.rends })
    };
    let against_each = |strength| -> Option<Vec<_>> {
        met.iter().map(|stances| stances.iter().map(|it| blow(strength, *it)).collect()).collect()
    };
    Some(Striker {
        model,
        strikes: fighter.strikes,
        might: fighter.might,
        has_reroll: fighter.has_wound_reroll,
        damage: fighter.wounding.damage,
        rends: fighter.rends,
        has_free_strikes: fighter.has_free_strikes,
        blows: fighter.strengths().into_iter().map(against_each).collect::<Option<_>>()?,
    })
}

/// The winners again for each way that their charging monsters' Strength dice can fall, as far as
/// that changes who is knocked down.
fn with_strengths_rolled(winners: &[Fighter]) -> Vec<(Vec<Fighter>, f64)> {
    let mut cases = vec![(winners.to_vec(), 1.0)];
    let is_rolled = |it: &Fighter| it.is_monstrous_charge && it.strengths().len() > 1;
    for (model, monster) in winners.iter().enumerate().filter(|(_, it)| is_rolled(it)) {
        for (case, chance) in std::mem::take(&mut cases) {
            let monsters = case.iter().filter(|it| it.is_monstrous_charge);
            let fells_anyway = monsters.filter_map(|it| it.strengths()[0]).max().unwrap_or(0);
            for strength in monster.strength.iter().flat_map(|it| it.split_above(fells_anyway)) {
                let share = strength.values().len() as f64 / monster.strengths().len() as f64;
                let mut narrowed = case.clone();
                narrowed[model].strength = Some(strength);
                cases.push((narrowed, chance * share));
            }
        }
    }
    cases
}

impl Cases {
    /// `None` if a roll to wound cannot be known.
    pub fn new(fighters: &Sides<Vec<Fighter>>, winner: Side) -> Option<Self> {
        let mut all: Vec<(Assault, f64)> = Vec::new();
        for (winners, chance) in with_strengths_rolled(&fighters[winner]) {
            let assault = assault(&winners, &fighters[winner.enemy()])?.in_a_good_order();
            match all.iter_mut().find(|(known, _)| *known == assault) {
                Some((_, sum)) => *sum += chance,
                None => all.push((assault, chance)),
            }
        }
        Some(Self { winner, all })
    }

    /// Each case with its chance, after a payment in the duel and under a limit on Might.
    pub fn after(&self, payment: Option<Payment>, limit: Option<u8>) -> Vec<(Assault, f64)> {
        let mut all = self.all.clone();
        for (assault, _) in &mut all {
            let pay = |side, model, might: &mut u8| {
                let own = payment.filter(|it| (it.side, it.model) == (side, model));
                *might = might.saturating_sub(own.map_or(0, |it| it.points));
            };
            let (winner, loser) = (self.winner, self.winner.enemy());
            assault.strikers.iter_mut().for_each(|it| pay(winner, it.model, &mut it.might));
            assault.targets.iter_mut().for_each(|it| pay(loser, it.model, &mut it.might));
            assault.spend_at_most(limit);
        }
        all
    }

    /// Whether a payment leaves its model less than it could use in the strikes.
    fn feels(&self, Payment { side, model, points }: Payment, most: u8) -> bool {
        let Assault { strikers, targets } = &self.all[0].0;
        let is_short =
            |own, might: u8, useful| own == model && might.saturating_sub(points) < useful;
        match side == self.winner {
            true => strikers.iter().any(|it| is_short(it.model, it.might, it.might.min(most))),
            false => targets.iter().any(|it| is_short(it.model, it.might, it.purse(most))),
        }
    }

    /// The most Might that a model may spend, if there is too much to solve with all of it.
    fn limit_on_might(&self, victories: &Victories) -> Option<u8> {
        let felt = |most| victories.paid.keys().filter(|it| self.feels(**it, most)).count();
        let trees = |most| self.all.len() * (1 + felt(most));
        self.all.iter().filter_map(|(assault, _)| assault.limit_on_might(trees)).min()
    }

    /// Every figure includes the chance that this side wins the duel. Targets are chosen if `order`
    /// allows it and that fits.
    fn harm(
        &self,
        victories: &Victories,
        order: Order,
        seeks_any_kill: bool,
        budget: &Budget,
    ) -> Result<(Harm, Shortcuts), Overrun> {
        let fixed_order = self.all.iter().any(|(assault, _)| assault.order_can_matter());
        let solve = |order, limit| {
            let (wins, mut harm) = (self.wins(victories, limit), Harm::default());
            for case in 0..self.all.len() {
                let starts: Vec<_> = wins.iter().map(|cases| cases[case].clone()).collect();
                // In a fixed order few states are shared, so each start is solved alone.
                for starts in starts.chunks(if order == Order::Chosen { usize::MAX } else { 1 }) {
                    harm.add(starts, order, seeks_any_kill, budget)?;
                }
            }
            Ok(harm)
        };
        if fixed_order
            && order == Order::Chosen
            && let Some(harm) = if_it_fits(solve(order, None))?
        {
            return Ok((harm, Shortcuts::default()));
        }
        let might_limit = self.limit_on_might(victories);
        let harm = if_it_fits(solve(Order::Fixed, might_limit))?.unwrap_or_default();
        Ok((harm, Shortcuts { fixed_order, might_limit }))
    }

    /// The cases again for each payment that makes a difference to them, with the chance of both.
    fn wins(&self, victories: &Victories, limit: Option<u8>) -> Vec<Vec<(Assault, f64)>> {
        let mut felt = BTreeMap::<_, f64>::new();
        for (payment, chance) in victories.each() {
            let payment = payment.filter(|it| self.feels(*it, limit.unwrap_or(u8::MAX)));
            *felt.entry(payment).or_default() += chance;
        }
        let each = felt.into_iter().map(|(payment, chance)| {
            self.after(payment, limit).into_iter().map(|(it, share)| (it, chance * share)).collect()
        });
        each.collect()
    }
}
