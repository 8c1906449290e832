//! One side's turn, as a Markov chain in which a step is one attack.
//!
//! `survival` repeats that turn, and `matchup` alternates two of them.

mod acting;
mod attack_option;
mod harm;
mod state;
mod strike;

pub use acting::{Acting, Pool};
pub use attack_option::{AttackOption, Dice, Need, Shot, Volley};
pub use state::{Branch, State, UnitState};
pub use strike::Situation;

use self::harm::Exchange;
use self::state::{Branches, Events, Progress};
use super::rules::Unit;
use super::rules::effect::{Again, Back, Cure, Effect, Luck, Price, Streak, Timing, Trigger};
use crate::budget::{Budget, Held, Overrun};
use crate::dice::ROUNDING;
use crate::games::sides::Sides;
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

pub struct Turn<'a> {
    pub defender: &'a Unit,
    /// In the order that they are made, each as many times as it is.
    volleys: Vec<&'a Volley>,
    best: FxHashMap<State, (u32, Harm)>,
    pub budget: &'a Budget,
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
                let best = harms.reduce(|best, it| if it.1.beats(best.1) { it } else { best });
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

impl Exchange<'_> {
    /// A volley that ends is left for the caller to clear away.
    fn step(&self, mut state: State, dice: u32) -> Result<Branches, Overrun> {
        let is_first = !std::mem::replace(&mut state.turn.has_begun, true);
        let mut branches = Branches::new(state);
        if is_first {
            self.begin(&mut branches);
        }
        let Some(shot) = self.option.shots.get(usize::from(state.turn.shot)) else {
            branches.each(|branch| branch.is_volley_over = true);
            return Ok(branches);
        };
        if !state.turn.is_attacking {
            self.engage(&mut branches);
            self.tables(&mut branches, Timing::Before, |_| is_first)?;
            self.feed(&mut branches);
        }
        if shot.needs == Need::AWoundToSpare && self.is_two_sided {
            branches.each(|branch| self.hurt_attacker(branch, 1));
        }
        let strike = if is_first { &self.option.first } else { &shot.strike };
        let is_chosen = matches!(shot.dice, Dice::Chosen(_) | Dice::Pool { .. });
        let settled = if is_chosen { Dice::Fixed(dice) } else { shot.dice.clone() };
        self.attack(&mut branches, &Shot { dice: settled, strike: strike.clone(), ..*shot })?;
        self.feed(&mut branches);

        branches.each(|branch| self.next_shot(branch, dice));
        let done = branches.0.extract_if(.., |branch| !branch.state.turn.is_attacking);
        let mut done = Branches(done.collect());
        if shot.dice != Dice::Idle {
            self.pay(&mut done);
        }
        self.tables(&mut done, Timing::After, |branch| branch.state.turn.attackers_left == 1)?;
        self.feed(&mut done);
        done.each(|branch| self.next_attacker(branch));
        let is_over = |it: &Branch| it.is_volley_over && it.state.defender.alive > 0;
        self.heal(&mut done, Trigger::TurnEnd, is_over);
        branches.0.append(&mut done.0);
        Ok(branches)
    }

    fn begin(&self, branches: &mut Branches) {
        let (unit, option) = (self.units.attacker, self.option);
        let line_up = |Branch { state, .. }: &mut Branch, squads: u16| {
            let figures = state.attacker.alive.min(unit.squad as u16 * squads);
            state.turn.attackers_left = figures / option.together as u16;
        };
        branches.each(|branch| {
            if !option.is_in_matchup() {
                branch.state.attacker.reset(unit);
            }
            branch.state.attacker.has_spent |= option.is_once_a_game;
            line_up(branch, 1);
        });
        self.heal(branches, Trigger::TurnStart, |_| true);
        for acting in option.acting() {
            let results = match acting.effect {
                Effect::Again(Again::Fortune(results)) => acting.results(results, 0),
                Effect::Again(Again::Gamble(all)) if !option.is_idle() => acting.results(all, 0),
                _ => continue,
            };
            let roll = |it: &Branch| (it.state.turn.attackers_left > 0).then_some(&results);
            branches.split(roll, |branch, luck| match luck {
                None => {}
                Some(Luck::Dice(dice)) => branch.state.turn.extra_dice += dice,
                Some(Luck::Swarm(squads)) => line_up(branch, squads),
                Some(Luck::Sweep) => branch.state.turn.is_sweeping = true,
                Some(Luck::LosesFigure | Luck::LosesFigureAndTurn) => {
                    branch.state.attacker.wound(0, unit.life, unit.life);
                    line_up(branch, u16::from(luck == Some(Luck::LosesFigure)));
                }
            });
        }
    }

    fn engage(&self, branches: &mut Branches) {
        for acting in self.option.acting() {
            let Effect::Back(Back::OnEngaging(results)) = acting.effect else { continue };
            let results = acting.results(results, 0);
            let moves_in = |it: &Branch| it.state.turn.attackers_left > 0 && !it.events.has_fallen;
            let roll = |it: &Branch| moves_in(it).then_some(&results);
            branches.split(roll, |branch, hazard| {
                let Some(hazard) = hazard else { return };
                branch.state.turn.fewer_dice += hazard.fewer_dice as u8;
                self.hurt_attacker(branch, hazard.wounds);
            });
        }
    }

    /// Sets up the attacking figure's next attack, or marks it as done.
    fn next_shot(&self, branch: &mut Branch, dice: u32) {
        let (events, state) = (branch.events, &mut branch.state);
        let (wounds, life) = (state.attacker.wounds(state.turn.attacker), self.units.attacker.life);
        let can_go_on = state.has_target() && state.turn.attackers_left > 0 && !events.has_fallen;
        let (turn, shots) = (&mut state.turn, &self.option.shots);
        let has_streak = |streak| self.option.first.has(Effect::Again(Again::While(streak)));
        let mut repeats = events.goes_on
            || (events.wounded && has_streak(Streak::Wounds))
            || (events.slew && has_streak(Streak::Kills));
        if let Dice::Pool { dice: all, .. } = shots[usize::from(turn.shot)].dice {
            turn.pool_spent += dice as u8;
            repeats = u32::from(turn.pool_spent) < all;
        }
        let is_met = |place: &usize| match shots[*place].needs {
            Need::Nothing => true,
            Need::WoundsBelow(most) => wounds < most,
            // Plain dice have no life of their own to run out of.
            Need::AWoundToSpare if life == 1 => !self.option.is_in_matchup(),
            Need::AWoundToSpare => wounds + 1 < life && !turn.has_vanished,
            Need::LastAttackWounded => events.wounded,
            Need::Sweeping => turn.is_sweeping,
        };
        let shot = usize::from(turn.shot);
        let next = if repeats { Some(shot) } else { (shot + 1..shots.len()).find(is_met) };
        let next = next.filter(|_| can_go_on);
        (turn.is_attacking, turn.shot) = (next.is_some(), next.unwrap_or(0) as u8);
        branch.events.is_stopped = false;
        if next.is_none() {
            state.regroup();
        }
    }

    fn pay(&self, branches: &mut Branches) {
        let life = self.units.attacker.life;
        for acting in self.option.acting() {
            let Effect::Price(price) = acting.effect else { continue };
            let (chance, wounds) = match price {
                Price::Wound(chance) => (f64::from(chance) / 20.0, 1),
                Price::Figure | Price::FigureUnlessItKills => (1.0, life),
            };
            let is_due = |Branch { state, events, .. }: &Branch| {
                let is_excused = price == Price::FigureUnlessItKills && events.slew;
                state.turn.attackers_left > 0 && !is_excused
            };
            branches.maybe(chance, is_due, |branch| self.hurt_attacker(branch, wounds));
        }
    }

    fn next_attacker(&self, branch: &mut Branch) {
        let State { attacker, defender, turn } = &mut branch.state;
        // Figures of one life are all alike, so it does not matter which is attacking.
        let is_told_apart = self.is_two_sided && self.units.attacker.life > 1;
        turn.attacker += u8::from(is_told_apart && !branch.events.has_fallen);
        let waiting = attacker.alive.saturating_sub(turn.attacker.into());
        turn.attackers_left = turn.attackers_left.saturating_sub(1).min(waiting);
        (turn.pool_spent, turn.fewer_dice) = (0, 0);
        if turn.attackers_left == 0 || defender.alive == 0 {
            (branch.is_volley_over, branch.events.has_fallen) = (true, false);
            turn.attacker = 0;
            attacker.sort();
        }
    }

    /// Heals for the kills since this was last done.
    fn feed(&self, branches: &mut Branches) {
        if !self.option.has_effect(|it| matches!(it, Effect::Heal(..))) {
            return;
        }
        while branches.0.iter().any(|branch| branch.events.kills > 0) {
            self.heal(branches, Trigger::Kill, |branch| branch.events.kills > 0);
            let is_first = |it: &Branch| it.events.kills > 0 && !it.state.turn.has_killed;
            self.heal(branches, Trigger::FirstKill, is_first);
            branches.each(|Branch { state, events, .. }| {
                state.turn.has_killed |= events.kills > 0;
                events.kills = events.kills.saturating_sub(1);
            });
            branches.merge();
        }
    }

    fn heal(&self, branches: &mut Branches, when: Trigger, test: impl Fn(&Branch) -> bool) {
        let stands = |it: &Branch| it.state.attacker.alive > 0 && !it.events.has_fallen;
        for acting in if self.is_two_sided { self.option.acting() } else { &[] } {
            let Effect::Heal(cure, trigger, roll) = acting.effect else { continue };
            let is_due = |it: &Branch| trigger == when && test(it) && stands(it);
            branches.maybe(acting.chance(roll), is_due, |branch| {
                let State { attacker, turn, .. } = &mut branch.state;
                match cure {
                    Cure::Wound => attacker.heal(turn.attacker, 1),
                    Cure::CountedWounds => attacker.heal(turn.attacker, acting.count()),
                    Cure::Figure => attacker.revive(self.units.attacker),
                }
                if !matches!(when, Trigger::Kill | Trigger::FirstKill) {
                    attacker.sort();
                }
            });
        }
    }

    /// Each state that the attacker can heal to between two rounds, with its chance.
    pub fn between_rounds(&self, attacker: UnitState) -> Vec<(UnitState, f64)> {
        let mut branches = Branches::new(State::new(attacker, UnitState::default()));
        self.heal(&mut branches, Trigger::RoundEnd, |_| true);
        branches.0.iter().map(|branch| (branch.state.attacker, branch.chance)).collect()
    }

    /// Clears a finished volley away, for the next one or for the same one again.
    fn end_volley(&self, branches: &mut Branches, next: u8, is_same_turn: bool) {
        let stands = |it: &Branch| {
            let has_attackers = it.state.attacker.alive > 0 || !self.is_two_sided;
            it.state.defender.alive > 0 && has_attackers
        };
        let clear = |branch: &mut Branch, turn: Progress| {
            if !self.is_two_sided {
                branch.state.attacker.reset(&Unit::default());
            }
            (branch.state.turn, branch.events) = (turn, Events::default());
        };
        // In a matchup, another turn has a move and a choice of its own.
        if !self.option.is_in_matchup() {
            let may_roll = |it: &Branch| it.is_volley_over && stands(it);
            branches.maybe(self.option.chance_of_another_turn(), may_roll, |branch| {
                clear(branch, Progress { volley: branch.state.turn.volley, ..Progress::default() });
                branch.is_volley_over = false;
            });
        }
        branches.each(|branch| {
            branch.is_turn_over = !stands(branch) || (branch.is_volley_over && next == 0);
            if branch.is_turn_over {
                clear(branch, Progress::default());
            } else if branch.is_volley_over {
                let has_vanished = branch.state.turn.has_vanished && is_same_turn;
                clear(branch, Progress { volley: next, has_vanished, ..Progress::default() });
            }
        });
    }
}
