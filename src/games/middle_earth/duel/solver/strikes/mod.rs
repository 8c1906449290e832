//! The winner's strikes, one roll at a time, through Fate to models slain.

mod assault;
mod blow;
mod spread;

pub use assault::{Assault, Striker};

use self::assault::Scenario;
use self::blow::roll_to_wound;
use self::spread::{Spread, State, Step, Tally, Victim};
use super::roll::{Payment, Victories};
use crate::budget::{Budget, Overrun};
use crate::games::middle_earth::rules::{Damage, Reserves, Side, WoundRoll};

/// What one side's strikes do. Every figure includes the chance that it wins the duel.
#[derive(Debug, Clone, Default)]
pub struct Harm {
    /// The mean number of wounding rolls.
    pub wounds: f64,
    /// The chance of winning and then slaying each number of models.
    pub kills: Vec<f64>,
    pub might_on_wounds: f64,
    /// Spent by the losers.
    pub might_on_fate: f64,
    /// The chance of winning and taking no Wound off, and of taking at least one.
    pub by_hurt: [f64; 2],
}

struct Sweep<'a> {
    assault: &'a Assault,
    scenario: &'a Scenario,
    winner: Side,
    victories: &'a Victories,
    budget: &'a Budget,
}

impl Assault {
    pub fn solve(
        &self,
        winner: Side,
        victories: &Victories,
        budget: &Budget,
    ) -> Result<Harm, Overrun> {
        if self.strikers.is_empty() {
            let wins = vec![victories.paid.values().fold(victories.free, |sum, paid| sum + paid)];
            return Ok(Harm { by_hurt: [wins[0], 0.0], kills: wins, ..Harm::default() });
        }
        let mut harm = Harm { kills: vec![0.0; self.targets.len() + 1], ..Harm::default() };
        for scenario in &self.scenarios {
            Sweep { assault: self, scenario, winner, victories, budget }.add_to(&mut harm)?;
        }
        Ok(harm)
    }
}

impl Sweep<'_> {
    fn add_to(&self, harm: &mut Harm) -> Result<(), Overrun> {
        let mut spread = Spread::default();
        let start = State { awaits_payer: true, ..State::default() };
        self.turn_to(0, start, Tally::START, &mut spread);
        for striker in &self.assault.strikers {
            spread = self.take_turn(striker, &spread)?;
        }
        let shares = self.scenario.strengths.values();
        let likelihood: f64 =
            shares.map(|some| some.places.len() as f64 / some.out_of as f64).product();
        for (state, tally) in spread.iter() {
            let weight =
                likelihood * if state.awaits_payer { self.unmet_payers(state) } else { 1.0 };
            let slain = usize::from(state.target.place) + usize::from(state.target.wounds == 0);
            harm.kills[slain] += weight * tally.weight;
            let is_hurt = slain > 0 || state.target.wounds < self.assault.targets[0].wounds;
            harm.by_hurt[usize::from(is_hurt)] += weight * tally.weight;
            harm.wounds += weight * tally.wounds;
            harm.might_on_wounds += weight * tally.might_on_wounds;
            harm.might_on_fate += weight * tally.might_on_fate;
        }
        Ok(())
    }

    /// The chance of a win for which nobody paid, or a model that took no part in the strikes.
    fn unmet_payers(&self, end: State) -> f64 {
        let was_met = |payment: &Payment| {
            if payment.side == self.winner {
                self.assault.strikers.iter().any(|striker| striker.model == payment.model)
            } else {
                let struck = &self.assault.targets[..=usize::from(end.target.place)];
                struck.iter().any(|target| target.model == payment.model && target.might > 0)
            }
        };
        let unmet = self.victories.paid.iter().filter(|(payment, _)| !was_met(payment));
        unmet.fold(self.victories.free, |sum, (_, chance)| sum + chance)
    }

    /// The points that a model may have spent on the duel, with the chance of each and of the win.
    fn payments(&self, side: Side, model: usize) -> impl Iterator<Item = (u8, f64)> {
        let payment = |points| Payment { side, model, points };
        let own = self.victories.paid.range(payment(0)..=payment(u8::MAX));
        own.map(|(payment, chance)| (payment.points, *chance))
    }

    /// Moves on to a fresh target.
    fn turn_to(&self, place: usize, state: State, tally: Tally, into: &mut Spread) {
        let target = &self.assault.targets[place];
        let doubled = self.scenario.doubled[place];
        for (is_doubled, chance) in [(true, doubled), (false, 1.0 - doubled)] {
            let victim = |might| Victim {
                place: place as u8,
                wounds: target.wounds,
                fate: target.fate,
                might,
                is_doubled,
            };
            let might = target.might;
            into.add(State { target: victim(might), ..state }, tally, Step::of(chance));
            if state.awaits_payer && might > 0 {
                for (points, paid) in self.payments(self.winner.enemy(), target.model) {
                    let state =
                        State { target: victim(might - points), awaits_payer: false, ..state };
                    into.add(state, tally, Step::of(chance * paid));
                }
            }
        }
    }

    fn take_turn(&self, striker: &Striker, before: &Spread) -> Result<Spread, Overrun> {
        let strengths: Vec<usize> = match self.scenario.strengths.get(&striker.model) {
            Some(some) if striker.rolls.len() > 1 => some.places.clone(),
            _ => (0..striker.rolls.len()).collect(),
        };
        let ready = self.step_up(striker, before);
        let mut after = Spread::default();
        for &strength in &strengths {
            let mut spread = self.strike(&striker.rolls[strength], striker.damage, &ready)?;
            for _ in 1..striker.strikes {
                spread = self.strike(&striker.rolls[strength], striker.damage, &spread)?;
            }
            let step = Step::of(1.0 / strengths.len() as f64);
            for (state, tally) in spread.iter() {
                after.add(State { striker: Reserves::default(), ..state }, tally, step);
            }
        }
        Ok(after)
    }

    /// Gives a striker the Might that the duel left it.
    fn step_up(&self, striker: &Striker, before: &Spread) -> Spread {
        let reserves =
            |spent: u8| Reserves { might: striker.might - spent, has_reroll: striker.has_reroll };
        let mut ready = Spread::default();
        for (state, tally) in before.iter() {
            ready.add(State { striker: reserves(0), ..state }, tally, Step::of(1.0));
            if state.awaits_payer {
                for (points, paid) in self.payments(self.winner, striker.model) {
                    let state = State { striker: reserves(points), awaits_payer: false, ..state };
                    ready.add(state, tally, Step::of(paid));
                }
            }
        }
        ready
    }

    fn strike(
        &self,
        rolls: &[WoundRoll],
        damage: Damage,
        before: &Spread,
    ) -> Result<Spread, Overrun> {
        // A handful of spreads of about this size are alive at once.
        let _held = self.budget.hold::<u8>(8 * before.bytes())?;
        let mut struck = roll_to_wound(before, rolls, damage, |_| true);
        if self.scenario.doubled.iter().any(|chance| *chance > 0.0) {
            struck = roll_to_wound(&struck, rolls, damage, |victim| victim.is_doubled);
        }
        if self.assault.targets.len() == 1 {
            return Ok(struck);
        }
        let mut after = Spread::default();
        for (state, tally) in struck.iter() {
            let next = usize::from(state.target.place) + 1;
            if state.target.wounds == 0 && next < self.assault.targets.len() {
                self.turn_to(next, state, tally, &mut after);
            } else {
                after.add(state, tally, Step::of(1.0));
            }
        }
        Ok(after)
    }
}
