//! The part of a step that deals wounds: the attack itself, and the d20s round it.

use super::acting::{Acting, Pool};
use super::attack_option::{AttackOption, Dice, Shot};
use super::state::{Branch, Branches, Cover, State};
use super::strike::{Hit, Situation, Strike};
use crate::budget::{Budget, Overrun};
use crate::games::heroscape::rules::effect::{
    Amount, Back, Blow, Counter, Effect, Evasion, Rider, Save, Table, Timing, Victims,
};
use crate::games::heroscape::rules::{Reach, Unit};
use crate::games::sides::{Side, Sides};

/// The results of a d20, each with its chance. `None` is a miss.
type Blows = Vec<(Option<Blow>, f64)>;

/// One card attacking another with one of its options.
#[derive(Clone, Copy)]
pub struct Exchange<'a> {
    pub option: &'a AttackOption,
    pub units: Sides<&'a Unit>,
    /// Wounds back, prices and healing count. Otherwise each volley is made at full strength.
    pub is_two_sided: bool,
    pub budget: &'a Budget,
}

impl Exchange<'_> {
    fn can_reach(&self, Branch { state, events, .. }: &Branch, strike: &Strike) -> bool {
        let has_escaped = state.turn.has_vanished && strike.context.reach == Reach::Adjacent;
        let is_halted = events.is_stopped || events.has_fallen;
        state.has_target() && state.turn.attackers_left > 0 && !is_halted && !has_escaped
    }

    fn life_left(&self, state: &State) -> u32 {
        self.units.defender.life - state.defender.wounds(state.turn.target)
    }

    /// Merges the branches, and stops if there are too many even so.
    fn settle(&self, branches: &mut Branches) -> Result<(), Overrun> {
        branches.merge();
        // The next roll may split each of them many ways.
        self.budget.hold::<Branch>(branches.0.len() * 64).map(drop)
    }

    /// The dice that each side rolls, with every power counted.
    pub fn situation(&self, state: &State, strike: &Strike, dice: u32) -> Situation {
        let luck = i32::from(state.turn.extra_dice) - i32::from(state.turn.fewer_dice);
        let mut changes = Sides { attacker: luck, defender: 0 };
        for acting @ Acting { side, effect, .. } in &strike.acting {
            match *effect {
                Effect::Dice(it) => changes[*side] += self.amount(state, acting, it),
                Effect::FewerDice(it) => changes[side.enemy()] -= self.amount(state, acting, it),
                _ => {}
            }
        }
        let dice = dice.saturating_add_signed(changes.attacker);
        let defense = self.units.defender.defense.saturating_add_signed(changes.defender);
        Situation { dice, skulls: None, defense, life_left: self.life_left(state) }
    }

    fn amount(&self, state: &State, acting: &Acting, amount: Amount) -> i32 {
        let states = Sides { attacker: &state.attacker, defender: &state.defender };
        let figures = Sides { attacker: state.turn.attacker, defender: state.turn.target };
        let (side, wounds) = (acting.side, |side: Side| states[side].wounds(figures[side]));
        let alive = u32::from(states[side].alive);
        let count = |counter| match counter {
            Counter::OwnWounds => wounds(side),
            Counter::TargetWounds => wounds(side.enemy()),
            Counter::OwnLosses => self.units[side].figures.saturating_sub(alive),
            Counter::Kills => states[side].kills.into(),
            Counter::EarlierAttacks => state.turn.earlier_attacks.into(),
            Counter::EarlierWounds => state.turn.earlier_wounds.into(),
        };
        match amount {
            Amount::Per(it, most) => count(it).min(most.unwrap_or(u32::MAX)).cast_signed(),
            Amount::From(counter, least) => i32::from(count(counter) >= least),
            _ => acting.power.fixed(amount).unwrap_or(0),
        }
    }

    /// Any choice of dice must be settled, so that `shot` has a fixed number.
    pub(super) fn attack(&self, branches: &mut Branches, shot: &Shot) -> Result<(), Overrun> {
        branches.each(|branch| (branch.events.wounded, branch.events.slew) = (false, false));
        if shot.dice == Dice::Idle {
            return Ok(());
        }
        self.evade(branches, &shot.strike);
        if self.option.area > 1 {
            return self.attack_area(branches, shot);
        }
        self.attack_target(branches, shot);
        if shot.strike.has(Effect::Rider(Rider::Cleave)) {
            self.cleave(branches);
        }
        if self.option.is_spread {
            branches.each(next_target);
        }
        Ok(())
    }

    fn attack_target(&self, branches: &mut Branches, shot @ Shot { strike, .. }: &Shot) {
        match shot.dice {
            Dice::Fixed(dice) => self.roll(branches, strike, dice, None),
            Dice::Skulls(skulls) => self.roll(branches, strike, 0, Some(skulls)),
            _ => self.blow(branches, |it| self.can_reach(it, strike).then(|| self.d20(shot))),
        }
    }

    /// One roll of the attack dice, and then each figure's own defense.
    fn attack_area(&self, branches: &mut Branches, shot: &Shot) -> Result<(), Overrun> {
        let strike = &*shot.strike;
        for before in std::mem::take(&mut branches.0) {
            let mut after = |chance: f64, each: &dyn Fn(&mut Branches)| {
                let mut part = Branches(vec![Branch { chance: before.chance * chance, ..before }]);
                self.for_each_target(&mut part, self.option.area, each)?;
                branches.0.append(&mut part.0);
                self.settle(branches)
            };
            match shot.dice {
                Dice::Table => {
                    for (blow, chance) in self.d20(shot) {
                        let sure = |it: &_| self.can_reach(it, strike).then(|| vec![(blow, 1.0)]);
                        after(chance, &|it| self.blow(it, sure))?;
                    }
                }
                Dice::Fixed(dice) => {
                    let rolled = self.situation(&before.state, strike, dice).dice;
                    let pool = Pool::new(Side::Attacker, rolled, &strike.acting);
                    for (skulls, chance) in pool.rolls() {
                        after(chance, &|it| self.roll(it, strike, dice, Some(skulls)))?;
                    }
                }
                _ => after(1.0, &|it| self.attack_target(it, shot))?,
            }
        }
        Ok(())
    }

    fn for_each_target(
        &self,
        branches: &mut Branches,
        targets: u32,
        each: &dyn Fn(&mut Branches),
    ) -> Result<(), Overrun> {
        if targets == 1 {
            each(branches);
            return Ok(());
        }
        for _ in 0..targets {
            branches.each(|branch| branch.events.slew = false);
            each(branches);
            branches.each(next_target);
            self.settle(branches)?;
        }
        branches.each(|branch| branch.state.regroup());
        Ok(())
    }

    fn evade(&self, branches: &mut Branches, strike: &Strike) {
        let mut tries_once = false;
        for acting in &strike.acting {
            let (roll, evasion) = match acting.effect {
                Effect::Save(Save::Evade(roll, evasion)) => (roll, evasion),
                Effect::Save(Save::Immune) => {
                    return branches.each(|it| it.events.is_stopped = true);
                }
                _ => continue,
            };
            let is_once = evasion == Evasion::OnceATurn;
            if evasion != Evasion::WoundsBack {
                branches.each(|it| it.events.is_stopped |= it.state.turn.cover == Cover::Hidden);
            }
            let may_roll = |it: &Branch| {
                self.can_reach(it, strike) && (!is_once || it.state.turn.cover == Cover::Untried)
            };
            branches.maybe(acting.chance(roll), may_roll, |branch| {
                branch.events.is_stopped = true;
                match evasion {
                    Evasion::WoundsBack => self.hurt_attacker(branch, 1),
                    _ => branch.state.turn.cover = Cover::Hidden,
                }
            });
            tries_once |= is_once;
        }
        branches.each(|Branch { state, .. }| {
            if tries_once && state.turn.cover == Cover::Untried {
                state.turn.cover = Cover::Failed;
            }
        });
    }

    fn roll(&self, branches: &mut Branches, strike: &Strike, dice: u32, skulls: Option<u32>) {
        let hits = |branch: &Branch| {
            let situation = || Situation { skulls, ..self.situation(&branch.state, strike, dice) };
            self.can_reach(branch, strike).then(|| strike.hits(situation()))
        };
        branches.split(hits, |branch, hit| {
            let wounds = self.land(branch, strike, hit);
            let turn = &mut branch.state.turn;
            if !branch.events.slew {
                count(&mut turn.earlier_attacks, 1, self.option.counts(Counter::EarlierAttacks));
                count(&mut turn.earlier_wounds, wounds, self.option.counts(Counter::EarlierWounds));
            }
            branch.events.goes_on |= hit.goes_on;
            self.hurt_attacker(branch, hit.wounds_back);
        });
        for acting in &strike.acting {
            let Effect::Back(Back::OnDeath(rolls, roll)) = acting.effect else { continue };
            for _ in 0..rolls {
                let strike_back = |branch: &mut Branch| match branch.events.has_fallen {
                    true => self.hurt_another_attacker(branch),
                    false => self.hurt_attacker(branch, 1),
                };
                branches.maybe(acting.chance(roll), |branch| branch.events.slew, strike_back);
            }
        }
    }

    fn cleave(&self, branches: &mut Branches) {
        let second = |branch: &Branch| {
            let mut state = branch.state;
            state.turn.target += u8::from(!branch.events.slew);
            Some(state).filter(|state| branch.events.wounded && state.has_target())
        };
        let saves = &self.option.unblockable;
        let hits = |it: &Branch| Some(saves.suffered(1, self.life_left(&second(it)?)));
        branches.split(hits, |branch, hit| {
            let (before, events) = (branch.state.turn, branch.events);
            branch.state.turn.target += u8::from(!events.slew);
            self.land(branch, saves, hit);
            branch.state.turn = before;
            (branch.events.wounded, branch.events.slew) = (true, events.slew);
            if !self.option.is_spread {
                branch.state.regroup();
            }
        });
    }

    /// The results of a d20 that is rolled in place of an attack.
    fn d20(&self, shot: &Shot) -> Blows {
        if let Dice::Slays(roll) = shot.dice {
            let [slays, misses] = [21 - roll, roll - 1].map(|faces| f64::from(faces) / 20.0);
            return vec![(Some(Blow::Slays), slays), (None, misses)];
        }
        let results = |it: &Acting| Some(it.results(it.table(Timing::Instead)?.results, 0));
        self.option.acting().iter().find_map(results).unwrap_or(vec![(None, 1.0)])
    }

    /// Rolls the d20 powers of one timing. A power that is rolled once a turn waits for `is_due`.
    pub(super) fn tables(
        &self,
        branches: &mut Branches,
        timing: Timing,
        is_due: impl Fn(&Branch) -> bool,
    ) -> Result<(), Overrun> {
        for acting in self.option.acting() {
            let Some(table) = acting.table(timing) else { continue };
            let can_reach = |branch: &Branch| self.can_reach(branch, &self.option.first);
            let roll = |branches: &mut Branches, also: &dyn Fn(&Branch) -> bool| {
                self.blow(branches, |it| {
                    let is_spent = table.is_once_a_game && it.state.attacker.has_spent;
                    (also(it) && !is_spent && can_reach(it)).then(|| results(acting, table, it))
                });
            };
            match table.victims {
                Victims::One => roll(branches, &|_| true),
                Victims::Rolls(rolls) => (0..rolls).for_each(|_| roll(branches, &|_| true)),
                Victims::AllInReach => {
                    self.for_each_target(branches, self.option.in_reach, &|it| roll(it, &is_due))?;
                }
                Victims::WhileItSlays => {
                    let goes_on = |it: &Branch| it.events.slew && can_reach(it);
                    branches.each(|branch| branch.events.slew = true);
                    while branches.0.iter().any(goes_on) {
                        roll(branches, &goes_on);
                        self.settle(branches)?;
                    }
                }
            }
            branches.each(|it| it.state.attacker.has_spent |= table.is_once_a_game);
            self.settle(branches)?;
        }
        Ok(())
    }

    fn blow(&self, branches: &mut Branches, results: impl Fn(&Branch) -> Option<Blows>) {
        let strike = &*self.option.unblockable;
        let hits = |branch: &Branch| {
            let (results, life_left) = (results(branch)?, self.life_left(&branch.state));
            let each = results.into_iter().flat_map(|(blow, chance)| {
                let hits = match blow {
                    None => vec![(Hit::of(0), 1.0)],
                    Some(Blow::Wounds(wounds)) => strike.suffered(wounds, life_left),
                    Some(_) => vec![(Hit { slays: true, ..Hit::of(life_left) }, 1.0)],
                };
                hits.into_iter().map(move |(hit, it)| ((hit, blow), chance * it))
            });
            Some(each.collect::<Vec<_>>())
        };
        branches.split(hits, |branch, (hit, blow)| {
            self.land(branch, strike, hit);
            if blow == Some(Blow::TakesCard) {
                branch.state.defender.destroy();
            }
        });
    }

    /// Puts a hit on the target, and gives the wounds that it took.
    fn land(&self, branch: &mut Branch, strike: &Strike, hit: Hit) -> u32 {
        let (unit, State { attacker, defender, turn }) = (self.units.defender, &mut branch.state);
        let mut wounds = hit.wounds;
        for acting in &strike.acting {
            let Effect::Save(Save::Soak(uses)) = acting.effect else { continue };
            let uses = uses.and_then(|uses| acting.power.fixed(uses)).map(i32::unsigned_abs);
            let earlier = unit.powers.iter().take_while(|power| power.rule != acting.power.rule);
            let is_soak = |effect| matches!(effect, Effect::Save(Save::Soak(_)));
            let place = earlier.filter(|it| it.rule.has_effect(is_soak)).count();
            let soaked = &mut defender.soaked[place];
            if wounds > 0 && !hit.slays && u32::from(*soaked) < uses.unwrap_or(unit.figures) {
                (wounds, *soaked) = (0, *soaked + 1);
            }
        }
        turn.has_vanished |= hit.vanishes && defender.alive == 1;
        if hit.divides && self.is_two_sided {
            defender.revive(unit);
        }
        branch.wounds += wounds;
        branch.events.wounded |= wounds > 0;
        branch.events.slew = defender.wound(turn.target, wounds, unit.life);
        if branch.events.slew {
            (turn.earlier_attacks, turn.earlier_wounds) = (0, 0);
            count(&mut attacker.kills, 1, self.option.counts(Counter::Kills));
            branch.events.kills += u8::from(self.is_two_sided);
        }
        wounds
    }

    pub(super) fn hurt_attacker(&self, branch: &mut Branch, wounds: u32) {
        branch.wounds_back += wounds;
        if wounds > 0 && self.is_two_sided && !branch.events.has_fallen {
            let (state, life) = (&mut branch.state, self.units.attacker.life);
            branch.events.has_fallen = state.attacker.wound(state.turn.attacker, wounds, life);
        }
    }

    /// A wound for one that has yet to attack or, failing that, for the last that has.
    fn hurt_another_attacker(&self, branch: &mut Branch) {
        let State { attacker, turn, .. } = &mut branch.state;
        let Some(last) = (attacker.alive as u8).checked_sub(1) else { return };
        attacker.wound(turn.attacker.min(last), 1, self.units.attacker.life);
        turn.attacker = turn.attacker.min(attacker.alive as u8);
    }
}

fn results(acting: &Acting, table: Table, Branch { state, .. }: &Branch) -> Blows {
    let added = if table.adds_own_wounds { state.attacker.wounds(state.turn.attacker) } else { 0 };
    let (mut results, passes) = (acting.results(table.results, added), acting.chance(table.gate));
    results.iter_mut().for_each(|(_, chance)| *chance *= passes);
    results.push((None, 1.0 - passes));
    results
}

fn next_target(branch: &mut Branch) {
    let turn = &mut branch.state.turn;
    (turn.earlier_attacks, turn.earlier_wounds) = (0, 0);
    branch.state.turn.target += u8::from(!branch.events.slew && branch.state.has_target());
}

/// Adds to a counter, as far as some power reads it.
fn count(counter: &mut u8, more: u32, most: Option<u32>) {
    if let Some(most) = most {
        *counter = (u32::from(*counter) + more).min(most).min(u8::MAX.into()) as u8;
    }
}
