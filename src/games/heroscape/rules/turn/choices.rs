//! A whole turn, in which the player picks the attack and the dice that do the most harm.

use rustc_hash::FxHashMap;

use super::harm::Exchange;
use super::state::{Branch, Mode, State, Troop};
use super::strike::Situation;
use super::way::{Dice, Volley, Way};
use crate::budget::{Budget, Held, Overrun};
use crate::dice::ROUNDING;
use crate::games::heroscape::rules::combat::Unit;
use crate::games::sides::Sides;

pub struct Turn<'a> {
    pub defender: &'a Unit,
    /// In the order that they are made, each as many times as it is.
    volleys: Vec<&'a Volley>,
    mode: Mode,
    best: FxHashMap<State, (Choice, Harm)>,
    budget: &'a Budget,
    held: Held<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    /// Its place among the volley's ways.
    pub way: u8,
    /// Before powers.
    pub dice: u32,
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
    pub fn new(volleys: &'a [Volley], defender: &'a Unit, mode: Mode, budget: &'a Budget) -> Self {
        let each = volleys.iter().flat_map(|it| std::iter::repeat_n(it, it.times as usize));
        let (best, held) = (FxHashMap::default(), budget.holding_nothing());
        Self { defender, volleys: each.collect(), mode, best, budget, held }
    }

    /// Before the first attack on a defender as it was typed, where the attacker is not followed.
    pub fn start(&self) -> State {
        State::new(Sides { attacker: Troop::default(), defender: Troop::new(self.defender) })
    }

    pub fn volley(&self, state: &State) -> &'a Volley {
        self.volleys[usize::from(state.turn.volley)]
    }

    /// Every way that the next attack can go.
    pub fn step(&mut self, state: State) -> Result<Vec<Branch>, Overrun> {
        let choice = self.choose(state)?;
        let exchange = self.exchange(&state, choice, self.mode);
        let mut branches =
            exchange.step(chosen(state, choice), state.turn.way.is_none(), choice.dice)?;
        let next = (usize::from(state.turn.volley) + 1) % self.volleys.len();
        exchange.end_volley(&mut branches, next as u8);
        Ok(branches.0)
    }

    pub fn choose(&mut self, state: State) -> Result<Choice, Overrun> {
        match self.choices(&state)[..] {
            [only] => Ok(only),
            _ => self.best(state),
        }
    }

    /// The dice of the next attack, if it is made in this way before any d20 has changed things.
    pub fn situation(&self, mut state: State, choice: Choice) -> Situation {
        let exchange = self.exchange(&state, choice, self.mode);
        if !self.mode.is_two_sided {
            state.attacker.muster(exchange.units.attacker);
        }
        exchange.situation(&state, &exchange.way.first, choice.dice)
    }

    fn exchange(&self, state: &State, choice: Choice, mode: Mode) -> Exchange<'a> {
        let volley = self.volley(state);
        let units = Sides { attacker: &volley.by, defender: self.defender };
        Exchange { way: &volley.ways[usize::from(choice.way)], units, mode, budget: self.budget }
    }

    /// In the order that ties are broken: the normal attack first, and more dice before fewer.
    fn choices(&self, state: &State) -> Vec<Choice> {
        let ways = || (0..).zip(&self.volley(state).ways);
        let is_open = |way: &Way| {
            let has_figures =
                !self.mode.is_two_sided || u32::from(state.attacker.alive) >= way.together;
            !way.shots.is_empty()
                && has_figures
                && !(way.is_once_a_game && state.attacker.has_spent)
        };
        let mut open: Vec<(u8, &Way)> = match state.turn.way {
            Some(begun) => ways().filter(|(place, _)| *place == begun).collect(),
            None => ways().filter(|(_, way)| is_open(way) && !way.is_last_resort).collect(),
        };
        if open.is_empty() {
            open.extend(ways().last());
        }
        let each = open.into_iter().flat_map(|(place, way)| {
            let dice = match way.shots.get(usize::from(state.turn.shot)).map(|shot| &shot.dice) {
                Some(Dice::Fixed(dice)) => *dice..=*dice,
                Some(Dice::Chosen(dice)) => dice.clone(),
                Some(Dice::Pool { dice, most }) => {
                    1..=(*most).min(dice - u32::from(state.turn.pool_spent))
                }
                _ => 0..=0,
            };
            dice.rev().map(move |dice| Choice { way: place, dice })
        });
        each.collect()
    }

    /// Backward induction to the end of the volley. Wounds back and healing are left out, so the
    /// only loop is an attack that changes nothing and earns another.
    fn best(&mut self, start: State) -> Result<Choice, Overrun> {
        let mut wanted = vec![(start, Vec::<(Choice, Vec<Branch>)>::new())];
        let mut held = self.budget.holding_nothing();
        while let Some((state, mut options)) = wanted.pop() {
            if !options.is_empty() {
                held.release::<Branch>(options.iter().map(|(_, branches)| branches.len()).sum());
                let harms = options.iter().map(|(choice, it)| (*choice, self.harm(state, it)));
                let best =
                    harms.reduce(|best, next| if next.1.beats(best.1) { next } else { best });
                self.held.grow::<(State, Choice, Harm)>(2)?;
                self.best.extend(best.map(|best| (state, best)));
            } else if !self.best.contains_key(&state) {
                for choice in self.choices(&state) {
                    let exchange =
                        self.exchange(&state, choice, Mode { is_two_sided: false, ..self.mode });
                    let is_first = state.turn.way.is_none();
                    let mut branches =
                        exchange.step(chosen(state, choice), is_first, choice.dice)?.0;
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

fn chosen(mut state: State, choice: Choice) -> State {
    state.turn.way = Some(choice.way);
    state
}
