//! A whole turn, in which the player picks the dice that do the most harm.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::attack_option::{Dice, Volley};
use super::harm::Exchange;
use super::state::{Branch, State, UnitState};
use super::strike::Situation;
use crate::budget::{Budget, Held, Overrun};
use crate::dice::ROUNDING;
use crate::games::heroscape::rules::Unit;
use crate::games::sides::Sides;

pub struct Turn<'a> {
    pub defender: &'a Unit,
    /// In the order that they are made, each as many times as it is.
    volleys: Vec<&'a Volley>,
    best: FxHashMap<State, (u32, Harm)>,
    budget: &'a Budget,
    held: Held<'a>,
}

/// Means, over the rest of a volley.
#[derive(Debug, Clone, Copy, Default)]
struct Harm {
    kills: f64,
    wounds: f64,
}

impl Harm {
    fn beats(self, other: Self) -> bool {
        let measures = [(self.kills, other.kills), (self.wounds, other.wounds)];
        let differs = |(one, other): &(f64, f64)| (one - other).abs() > ROUNDING * one.max(*other);
        measures.into_iter().find(differs).is_some_and(|(one, other)| one > other)
    }
}

impl<'a> Turn<'a> {
    pub fn new(volleys: &'a [Volley], defender: &'a Unit, budget: &'a Budget) -> Self {
        let each = volleys.iter().flat_map(|it| std::iter::repeat_n(it, it.times as usize));
        let (best, held) = (FxHashMap::default(), budget.holding_nothing());
        Self { defender, volleys: each.collect(), best, budget, held }
    }

    /// Before the first attack on a defender as it was typed, where the attacker is not followed.
    pub fn start(&self) -> State {
        State::new(UnitState::default(), UnitState::new(self.defender))
    }

    fn volley(&self, state: &State) -> &'a Volley {
        self.volleys[usize::from(state.turn.volley)]
    }

    /// Every way that the next attack can go.
    pub fn step(&mut self, state: State) -> Result<Vec<Branch>, Overrun> {
        let (dice, exchange) = (self.choose(state)?, self.exchange(&state));
        let mut branches = exchange.step(state, dice)?;
        let next = (usize::from(state.turn.volley) + 1) % self.volleys.len();
        // `2x Krug` is two turns.
        let is_same_turn = !std::ptr::eq(self.volleys[next], self.volley(&state));
        exchange.end_volley(&mut branches, next as u8, is_same_turn);
        Ok(branches.0)
    }

    /// The dice of the next attack, before powers.
    pub fn choose(&mut self, state: State) -> Result<u32, Overrun> {
        let choices = self.choices(&state);
        if choices.start() == choices.end() { Ok(*choices.start()) } else { self.best(state) }
    }

    /// Both sides' dice in the next attack, before any d20 has changed things.
    pub fn situation(&self, mut state: State, dice: u32) -> Situation {
        let exchange = self.exchange(&state);
        state.attacker.reset(exchange.units.attacker);
        exchange.situation(&state, &exchange.option.first, dice)
    }

    pub fn exchange(&self, state: &State) -> Exchange<'a> {
        let Volley { by, option, .. } = self.volley(state);
        let units = Sides { attacker: by, defender: self.defender };
        Exchange { option, units, is_two_sided: option.is_in_matchup(), budget: self.budget }
    }

    fn choices(&self, state: &State) -> RangeInclusive<u32> {
        let shot = self.volley(state).option.shots.get(usize::from(state.turn.shot));
        match shot.map(|shot| &shot.dice) {
            Some(Dice::Fixed(dice)) => *dice..=*dice,
            Some(Dice::Chosen(dice)) => dice.clone(),
            Some(Dice::Pool { dice, most }) => {
                1..=(*most).min(dice - u32::from(state.turn.pool_spent))
            }
            _ => 0..=0,
        }
    }

    /// Backward induction to the end of the volley. Wounds back and healing are left out, so the
    /// only loop is an attack that changes nothing and earns another.
    fn best(&mut self, start: State) -> Result<u32, Overrun> {
        let mut wanted = vec![(start, Vec::<(u32, Vec<Branch>)>::new())];
        let mut held = self.budget.holding_nothing();
        while let Some((state, mut options)) = wanted.pop() {
            if !options.is_empty() {
                held.release::<Branch>(options.iter().map(|(_, branches)| branches.len()).sum());
                let harms = options.iter().map(|(choice, it)| (*choice, self.harm(state, it)));
                let best =
                    harms.reduce(|best, next| if next.1.beats(best.1) { next } else { best });
                self.held.grow::<(State, u32, Harm)>(2)?;
                self.best.extend(best.map(|best| (state, best)));
            } else if !self.best.contains_key(&state) {
                // Of equal choices, the one with more dice is taken.
                for choice in self.choices(&state).rev() {
                    let exchange = Exchange { is_two_sided: false, ..self.exchange(&state) };
                    let mut branches = exchange.step(state, choice)?.0;
                    branches.retain(|branch| branch.is_volley_over || branch.state != state);
                    held.grow::<Branch>(branches.len())?;
                    options.push((choice, branches));
                }
                let later = options.iter().flat_map(|(_, it)| it).filter(|it| !it.is_volley_over);
                let later: Vec<_> = later.map(|branch| (branch.state, Vec::new())).collect();
                wanted.push((state, options));
                wanted.extend(later);
            }
        }
        Ok(self.best[&start].0)
    }

    /// `branches` leave out the attack that changes nothing, since that is simply made again.
    fn harm(&self, state: State, branches: &[Branch]) -> Harm {
        let (mut harm, mut moves_on) = (Harm::default(), f64::MIN_POSITIVE);
        for &Branch { state: after, chance, is_volley_over, .. } in branches {
            let later = self.best.get(&after).filter(|_| !is_volley_over);
            let later = later.map_or(Harm::default(), |(_, harm)| *harm);
            let [before, left] = [state, after].map(|it| it.defender.life_left(self.defender.life));
            let slain = state.defender.alive - after.defender.alive;
            harm.kills += chance * (f64::from(slain) + later.kills);
            harm.wounds += chance * (f64::from(before - left) + later.wounds);
            moves_on += chance;
        }
        Harm { kills: harm.kills / moves_on, wounds: harm.wounds / moves_on }
    }
}
