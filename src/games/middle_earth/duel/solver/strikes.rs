//! The winner's strikes: who rolls at whom, with the Might that the duel roll has left.

use super::roll::{Payment, Victories};
use crate::budget::{Budget, Overrun};
use crate::games::middle_earth::rules::{Fighter, Place, Rerolls, Side, Sides, Stance};
use crate::games::middle_earth::solver::{Assault, Blow, Die, Harm, Purpose, Striker, Target};

const BARRIER: Die =
    Die { purpose: Purpose::InTheWay, least: 4, rerolls: Rerolls::None, takes_might: false };
/// With more Heroic Strength dice than this, each is rolled only when its model's turn comes.
const MOST_ROLLED_FIRST: usize = 3;

/// One side's strikes, for each way that the Heroic Strength dice of 2018 can fall.
pub struct Strikes {
    winner: Side,
    cases: Vec<(Assault, f64)>,
}

/// `None` if the roll that some striker needs cannot be known.
pub fn assault(winners: &[Fighter], losers: &[Fighter]) -> Option<Assault> {
    let striking = || winners.iter().enumerate().filter(|(_, winner)| winner.strikes > 0);
    let reaches_supports = striking().any(|(_, winner)| winner.has_free_strikes);
    let at = |place| (0..losers.len()).filter(move |model| losers[*model].place == place);
    let with_supports =
        |model| [model].into_iter().chain(at(Place::Behind(model)).filter(|_| reaches_supports));
    let struck: Vec<usize> = at(Place::Front).flat_map(with_supports).collect();
    let met: Vec<_> =
        struck.iter().map(|it| (&losers[*it], stances(&losers[*it], winners))).collect();
    let strikers = striking().map(|(model, winner)| striker(model, winner, &met));
    let targets = struck.iter().map(|&model| {
        let Fighter { wounds, fate, might, place, .. } = losers[model];
        Target { model, wounds, fate, might, is_support: place != Place::Front }
    });
    Some(Assault::new(strikers.collect::<Option<_>>()?, targets.collect()))
}

/// The equally likely ways in which a loser may meet the strikes.
fn stances(loser: &Fighter, winners: &[Fighter]) -> Vec<Stance> {
    let falls: &[bool] = if loser.may_keep_footing { &[true, false] } else { &[true] };
    let each = loser.strengths().into_iter().flat_map(|strength| {
        let is_felled = winners.iter().any(|winner| winner.knocks_down(loser, strength));
        falls
            .iter()
            .map(move |falls| Stance { strength, is_down: loser.is_down || (is_felled && *falls) })
    });
    each.collect()
}

fn striker(model: usize, fighter: &Fighter, met: &[(&Fighter, Vec<Stance>)]) -> Option<Striker> {
    let blow = |strength, target: &Fighter, stance: Stance| {
        // Only a free strike reaches a support, so nobody else needs a roll against one.
        let wound = match target.place == Place::Front || fighter.has_free_strikes {
            true => fighter.wound_roll(strength, target, stance)?,
            false => return Some(Blow::NEVER_STRUCK),
        };
        let hurdles = Vec::from_iter(target.has_barrier.then_some(BARRIER));
        Some(Blow { hurdles, wound, is_doubled: stance.is_down && !fighter.rends })
    };
    let against_each = |strength| -> Option<Vec<_>> {
        let each = met.iter().map(|(target, stances)| {
            stances.iter().map(|stance| blow(strength, target, *stance)).collect()
        });
        each.collect()
    };
    Some(Striker {
        model,
        strikes: fighter.strikes,
        might: fighter.might,
        has_reroll: fighter.has_own_rerolls,
        damage: fighter.wounding.damage,
        rends: fighter.rends,
        has_free_strikes: fighter.has_free_strikes,
        blows: fighter.strengths().into_iter().map(against_each).collect::<Option<_>>()?,
    })
}

/// The fighters again for each way that their Strength dice can fall, with its chance.
///
/// Where there are too many dice for that, only a charging monster's must be settled before the
/// strikes, and only as far as it changes who is knocked down.
fn with_strengths_rolled(
    fighters: &Sides<Vec<Fighter>>,
    winner: Side,
) -> Vec<(Sides<Vec<Fighter>>, f64)> {
    let models = Side::BOTH
        .into_iter()
        .flat_map(|side| (0..fighters[side].len()).map(move |model| (side, model)));
    let rolled: Vec<_> =
        models.filter(|(side, model)| fighters[*side][*model].strengths().len() > 1).collect();
    let mut cases = vec![(fighters.clone(), 1.0)];
    for &(side, model) in &rolled {
        for (case, chance) in std::mem::take(&mut cases) {
            let fighter = &case[side][model];
            let monsters = case[winner].iter().filter(|it| it.is_monstrous_charge);
            let together_up_to = match side == winner && fighter.is_monstrous_charge {
                _ if rolled.len() <= MOST_ROLLED_FIRST => 0,
                true => monsters.filter_map(|it| it.strengths()[0]).max().unwrap_or(0),
                false => u8::MAX,
            };
            for strength in fighter.strength.iter().flat_map(|it| it.split_above(together_up_to)) {
                let share = strength.values().len() as f64 / fighter.strengths().len() as f64;
                let mut narrowed = case.clone();
                narrowed[side][model].strength = Some(strength);
                cases.push((narrowed, chance * share));
            }
        }
    }
    cases
}

impl Strikes {
    /// `None` if a roll to wound cannot be known.
    pub fn new(fighters: &Sides<Vec<Fighter>>, winner: Side) -> Option<Self> {
        let mut cases: Vec<(Assault, f64)> = Vec::new();
        for (fighters, chance) in with_strengths_rolled(fighters, winner) {
            let assault = assault(&fighters[winner], &fighters[winner.enemy()])?;
            match cases.iter_mut().find(|(known, _)| *known == assault) {
                Some((_, sum)) => *sum += chance,
                None => cases.push((assault, chance)),
            }
        }
        Some(Self { winner, cases })
    }

    /// Each case with its chance, after a payment in the duel and under a limit on Might.
    pub fn after(
        &self,
        payment: Option<Payment>,
        limit: Option<u8>,
    ) -> impl Iterator<Item = (Assault, f64)> {
        self.cases.iter().map(move |(assault, chance)| {
            let mut assault = assault.clone();
            if let Some(Payment { side, model, points }) = payment {
                let pay = |might: &mut u8| *might = might.saturating_sub(points);
                match side == self.winner {
                    true => assault
                        .strikers
                        .iter_mut()
                        .filter(|it| it.model == model)
                        .for_each(|it| pay(&mut it.might)),
                    false => assault
                        .targets
                        .iter_mut()
                        .filter(|it| it.model == model)
                        .for_each(|it| pay(&mut it.might)),
                }
            }
            (assault.spending_at_most(limit.unwrap_or(u8::MAX)), *chance)
        })
    }

    /// Whether a payment leaves its model less than it could use in the strikes.
    fn feels(&self, Payment { side, model, points }: Payment, most: u8) -> bool {
        let Assault { strikers, targets } = &self.cases[0].0;
        let falls_short = |might: u8, useful: u8| might.saturating_sub(points) < useful;
        match side == self.winner {
            true => strikers
                .iter()
                .any(|it| it.model == model && falls_short(it.might, it.might.min(most))),
            false => {
                targets.iter().any(|it| it.model == model && falls_short(it.might, it.purse(most)))
            }
        }
    }

    /// The most Might that a model may spend, if there is too much to solve with all of it.
    pub fn limit_on_might(&self, victories: &Victories) -> Option<u8> {
        let felt = |most| victories.paid.keys().filter(|it| self.feels(**it, most)).count();
        let trees = |most| self.cases.len() * (1 + felt(most));
        self.cases.iter().filter_map(|(assault, _)| assault.limit_on_might(trees)).min()
    }

    /// Every figure includes the chance that this side wins the duel.
    pub fn harm(
        &self,
        victories: &Victories,
        limit: Option<u8>,
        budget: &Budget,
    ) -> Result<Harm, Overrun> {
        let (mut unfelt, mut wins) = (victories.free, Vec::new());
        for (&payment, &chance) in &victories.paid {
            match self.feels(payment, limit.unwrap_or(u8::MAX)) {
                true => wins.push((Some(payment), chance)),
                false => unfelt += chance,
            }
        }
        let mut harm = Harm::default();
        for (payment, chance) in [(None, unfelt)].into_iter().chain(wins) {
            for (assault, share) in self.after(payment, limit) {
                harm.add(&assault, chance * share, budget)?;
            }
        }
        Ok(harm)
    }
}
