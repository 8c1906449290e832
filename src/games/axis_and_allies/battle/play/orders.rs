//! A search among fixed orders of loss, by small changes to the best one so far.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Overrun};
use crate::games::axis_and_allies::battle::goal::Goal;
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::battle::solver::{self, Precision};
use crate::games::axis_and_allies::rules::{Domain, Losses, Order, Run, Theatre, Unit, joined};
use crate::games::sides::{Side, Sides};

/// What a solve costs however small its battle is.
const STEPS_A_SOLVE: u64 = 20_000;
const STEPS_A_CHANGE: u64 = 10_000;
/// Each side's best order depends on the other's, so they could go round in a circle.
const MOST_PASSES: usize = 3;

/// How hard to look.
#[derive(Debug, Clone, Copy)]
pub struct Terms {
    /// It stops at whichever is more: these steps, or those of these solves up to the most.
    steps: u64,
    solves: u64,
    most_steps: u64,
    /// In [`point`]s. A change that gains less is not worth its words, or the units that it spends.
    least_gain: f64,
}

impl Terms {
    const SHORT: Self =
        Self { steps: 8_000_000, solves: 30, most_steps: 25_000_000, least_gain: 0.05 };
    /// In place of a game that is too large.
    pub const LONG: Self = Self { steps: 300_000_000, solves: 0, most_steps: 0, least_gain: 0.02 };
}

struct Search<'a> {
    battle: Question,
    terms: Terms,
    steps: u64,
    /// The aim's value, by each side's order in each battle that is fought.
    values: FxHashMap<Sides<Vec<Order>>, f64>,
    budget: &'a Budget,
}

/// A percentage point or an IPC, whichever the aim is counted in.
pub fn point(battle: &Question) -> f64 {
    if battle.seeks_profit() { 1.0 } else { 0.01 }
}

/// Whether `side` may lose its units in any order at all.
pub fn is_free(battle: &Question, side: Side) -> bool {
    let is_told_what_to_keep =
        side == Side::Attacker && battle.theatre == Theatre::Land && battle.keep_land.is_some();
    battle.picks(side) || (battle.losses[side] == Losses::Good && !is_told_what_to_keep)
}

/// In one land battle to the end, nothing does much better than the weakest or the cheapest first.
pub fn is_plain(battle: &Question) -> bool {
    battle.theatre == Theatre::Land
        && !(battle.has_fleets() || battle.may_retreat() || battle.seeks_profit())
        && battle.waves().len() == 1
}

/// `battle` with `losses` for each side that has a choice, and a land unit kept if it needs one.
fn all_losing(battle: &Question, losses: &Losses) -> Question {
    let mut fixed = battle.clone();
    if is_free(battle, Side::Attacker) {
        let needs_one = Goal::played_for(battle) == Goal::Take && !battle.seeks_profit();
        fixed.keep_land = needs_one.then_some(1);
    }
    for side in Side::BOTH.into_iter().filter(|side| battle.losses[*side].is_open()) {
        fixed.losses[side] = losses.clone();
    }
    fixed
}

pub fn weakest(battle: &Question) -> Question {
    all_losing(battle, &Losses::Weakest)
}

/// `battle` with a good order for each side that has a choice.
pub fn good(battle: &Question, budget: &Budget) -> Result<Question, Overrun> {
    let mut search = Search::new(all_losing(battle, &Losses::CHEAPEST), Terms::SHORT, budget);
    for side in
        [Side::Defender, Side::Attacker].into_iter().filter(|it| battle.losses[*it].is_open())
    {
        let mut weakest = search.battle.clone();
        weakest.losses[side] = Losses::Weakest;
        search.try_out(weakest, side)?;
    }
    let free = Side::BOTH.into_iter().filter(|side| is_free(battle, *side) && !is_plain(battle));
    search.run(&free.collect::<Vec<_>>())
}

/// `orders`, made better for each of `sides` in turn.
pub fn improve(
    orders: Question,
    sides: &[Side],
    terms: Terms,
    budget: &Budget,
) -> Result<Question, Overrun> {
    Search::new(orders, terms, budget).run(sides)
}

impl<'a> Search<'a> {
    fn new(battle: Question, terms: Terms, budget: &'a Budget) -> Self {
        Self { battle, terms, steps: 0, values: FxHashMap::default(), budget }
    }

    fn has_time(&self) -> bool {
        let Terms { steps, solves, most_steps, .. } = self.terms;
        let a_solve = self.steps / self.values.len().max(1) as u64;
        self.steps < steps.max((solves * a_solve).min(most_steps))
    }

    /// The sides take turns to try their next change, so that both have had their likeliest ones
    /// when time runs out.
    fn run(mut self, sides: &[Side]) -> Result<Question, Overrun> {
        for _ in 0..MOST_PASSES {
            let waiting = Sides::from_fn(|side| changes(&self.battle, side));
            let mut has_gained = false;
            for index in 0..waiting.attacker.len().max(waiting.defender.len()) {
                for &side in sides {
                    if let Some(change) = waiting[side].get(index).filter(|_| self.has_time()) {
                        self.steps += STEPS_A_CHANGE;
                        has_gained |= self.try_out(change.made_to(&self.battle, side), side)?;
                    }
                }
            }
            if !has_gained {
                break;
            }
        }
        Ok(self.battle)
    }

    /// Keeps `changed` if it serves `side` better, and says whether it does.
    fn try_out(&mut self, changed: Question, side: Side) -> Result<bool, Overrun> {
        let (before, after) = (self.battle.orders(), changed.orders());
        if before == after {
            return Ok(false);
        }
        let rise = self.value(&changed, after)? - self.value(&self.battle.clone(), before)?;
        let gain = if side == Side::Attacker { rise } else { -rise };
        let is_better = gain > self.terms.least_gain * point(&changed);
        if is_better {
            self.battle = changed;
        }
        Ok(is_better)
    }

    fn value(&mut self, battle: &Question, orders: Sides<Vec<Order>>) -> Result<f64, Overrun> {
        if let Some(value) = self.values.get(&orders) {
            return Ok(*value);
        }
        let tally = solver::solve(battle, Precision::ROUGH, self.budget)?;
        self.steps += STEPS_A_SOLVE + tally.steps;
        Ok(*self.values.entry(orders).or_insert(tally.aim_value(battle)))
    }
}

#[derive(Debug, Clone, Copy)]
enum Change {
    /// Some of a kind, from those that are lost last.
    Move(Unit, Part, To),
    KeepLand,
    SpareCarriers,
}

#[derive(Debug, Clone, Copy)]
enum Part {
    All,
    One,
    Half,
}

#[derive(Debug, Clone, Copy)]
enum To {
    First,
    Earlier,
    Later,
    Last,
}

/// The likeliest to help come first.
fn changes(battle: &Question, side: Side) -> Vec<Change> {
    let (own, enemy) = (battle.units_at_risk(side), battle.units_at_risk(side.enemy()));
    let mut changes = Vec::new();
    if battle.can_be_stranded(side) {
        changes.push(Change::SpareCarriers);
    }
    if side == Side::Attacker && own.count(Domain::Land) > 0 {
        changes.push(Change::KeepLand);
    }
    if enemy[Unit::Submarine] > 0 {
        changes
            .extend([To::Last, To::Later].map(|to| Change::Move(Unit::Destroyer, Part::One, to)));
    }
    let kinds = || own.iter().map(|(unit, _)| unit).filter(|it| !battle.rules().is_lost_last(*it));
    for (part, to) in [
        (Part::All, To::Later),
        (Part::All, To::Last),
        (Part::All, To::First),
        (Part::One, To::Last),
        (Part::All, To::Earlier),
        (Part::One, To::Later),
        (Part::Half, To::Last),
        (Part::Half, To::First),
    ] {
        changes.extend(kinds().map(|unit| Change::Move(unit, part, to)));
    }
    changes
}

impl Change {
    fn made_to(self, battle: &Question, side: Side) -> Question {
        let mut changed = battle.clone();
        match self {
            Self::KeepLand => changed.keep_land = battle.keep_land.xor(Some(1)),
            Self::SpareCarriers => changed.spares_carriers[side] ^= true,
            Self::Move(unit, part, to) => {
                let mut runs = battle.runs(side, &battle.losses[side]);
                let Some(from) = runs.iter().rposition(|run| run.unit == unit) else {
                    return changed;
                };
                let count = match part {
                    Part::All => runs[from].count,
                    Part::One => 1,
                    Part::Half => runs[from].count / 2,
                };
                let to = match to {
                    To::First => 0,
                    To::Earlier => from.saturating_sub(1),
                    To::Later => runs.len().min(from + 2),
                    To::Last => runs.len(),
                };
                runs[from].count -= count;
                runs.insert(to, Run { unit, count });
                changed.losses[side] = Losses::shortest(&joined(runs), battle.rules(), side);
            }
        }
        changed
    }
}
