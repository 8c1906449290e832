//! The duel roll when Might is also worth keeping. A win may then cost too much, and a bid that will
//! be outbid may be worth making, so every re-roll and every bid is a choice in a [`Tree`].

use indexmap::IndexMap;

use super::duel_roll::{Advice, DuelRoll, Reroll};
use super::hand::{Hand, Pool};
use super::might::Payment;
use super::rules::{Side, Sides};
use super::tie_break::Ties;
use crate::budget::Budget;
use crate::dice::ROUNDING;
use crate::games::middle_earth::solver::{Change, Play, Stop, Transition, Tree, Value};

const MOST_STATES: usize = 60_000;
const MOST_OPENINGS: usize = 250;

pub struct Bidding<'a> {
    pub tree: Tree<'a, State>,
    /// Each with the number of its state, in rising order.
    pub endings: Vec<(usize, Ending)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Ending {
    pub winner: Side,
    pub payments: Vec<Payment>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum State {
    Start,
    /// The sides are level, so either is as likely to have to choose first.
    Level(Table),
    Choice {
        table: Table,
        side: Side,
        is_last: bool,
    },
    Reroll {
        table: Table,
        side: Side,
        pool: usize,
    },
    RollOff(Vec<Payment>),
    Over(Ending),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Table {
    sides: Sides<Showing>,
    /// `None` for a roll-off.
    ties_go_to: Option<Side>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
struct Showing {
    /// The best result that no re-roll can take away.
    top: u8,
    has_banner: bool,
    pools: Vec<Dice>,
}

/// One pool. A result that can no longer matter is 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Dice {
    /// The best result that stays, and the best of those that could yet be re-rolled.
    kept: u8,
    loose: u8,
    /// A re-roll takes the lowest of these.
    unrolled: u8,
    has_own_reroll: bool,
    might: u8,
}

impl Showing {
    /// Forgets what can no longer matter, so that tables which play alike are equal.
    fn tidy(&mut self, enemys_top: u8) {
        for dice in &mut self.pools {
            let rerolls = u8::from(dice.has_own_reroll) + u8::from(self.has_banner);
            if dice.unrolled > rerolls {
                dice.kept = dice.kept.max(std::mem::take(&mut dice.loose));
                dice.unrolled = if rerolls > 0 { rerolls + 1 } else { 0 };
            }
            dice.has_own_reroll &= dice.unrolled > 0;
            self.top = self.top.max(dice.kept);
        }
        let useful = (self.top + 1).max(enemys_top);
        for Dice { kept, loose, might, .. } in &mut self.pools {
            for result in [kept, loose] {
                *result *= u8::from((*result + *might).min(6) >= useful);
            }
        }
    }

    fn best(&self) -> u8 {
        self.pools.iter().map(|dice| dice.loose).fold(self.top, u8::max)
    }
}

/// Each way that a side's first roll can fall.
fn openings(hand: &Hand) -> Result<IndexMap<Showing, f64>, Stop> {
    let has_banner = hand.pools.iter().any(|pool| pool.takes_banner);
    let mut all = IndexMap::from([(Showing { has_banner, ..Showing::default() }, 1.0)]);
    for pool @ &Pool { might, has_own_reroll, dice: unrolled, .. } in &hand.pools {
        for (before, chance) in std::mem::take(&mut all) {
            for (loose, share) in (1..).zip(pool.best_die()).filter(|(_, share)| *share > 0.0) {
                let mut showing = before.clone();
                showing.pools.push(Dice { kept: 0, loose, unrolled, has_own_reroll, might });
                showing.tidy(0);
                *all.entry(showing).or_default() += chance * share;
            }
        }
        if all.len() > MOST_OPENINGS {
            return Err(Stop::TooBig);
        }
    }
    Ok(all)
}

impl Table {
    fn leader(&self) -> Option<Side> {
        let is_ahead = |side: &Side| self.sides[*side].best() > self.sides[side.enemy()].best();
        Side::BOTH.into_iter().find(is_ahead).or(self.ties_go_to)
    }

    fn rerolls(&self, side: Side) -> Vec<State> {
        let mut rerolls = Vec::new();
        let own = &self.sides[side];
        for (pool, dice) in own.pools.iter().enumerate().filter(|(_, dice)| dice.unrolled > 0) {
            let mut table = self.clone();
            // Its own re-roll goes first, since the banner's can go on any die.
            let after = &mut table.sides[side];
            after.has_banner &= std::mem::take(&mut after.pools[pool].has_own_reroll);
            after.pools[pool].unrolled -= 1;
            after.pools[pool].loose *= u8::from(dice.unrolled > 1);
            rerolls.push(State::Reroll { table, side, pool });
        }
        rerolls
    }

    /// The pools that can be raised, and the results that would level or lead.
    fn bids(&self, side: Side) -> impl Iterator<Item = (usize, u8)> {
        let (own, theirs) = (&self.sides[side], self.sides[side.enemy()].top);
        let least = theirs + u8::from(self.ties_go_to == Some(side.enemy()));
        let results = (least.max(own.top + 1)..=6).filter(move |_| self.leader() != Some(side));
        results.flat_map(|result| {
            let can_reach = move |it: &Dice| it.kept > 0 && it.kept + it.might >= result;
            let pools = own.pools.iter().enumerate();
            pools.filter(move |(_, dice)| can_reach(dice)).map(move |(pool, _)| (pool, result))
        })
    }

    fn can_reroll(&self, side: Side) -> bool {
        self.sides[side].pools.iter().any(|dice| dice.unrolled > 0)
    }

    fn has_rerolls(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.can_reroll(side))
    }
}

impl DuelRoll {
    /// Whose choice it is, if anybody's. The side that is behind goes first.
    fn open(&self, mut table: Table) -> State {
        for side in [Side::Good, Side::Evil, Side::Good] {
            let enemys_top = table.sides[side.enemy()].top;
            table.sides[side].tidy(enemys_top);
        }
        let can_act = |side: Side| match table.has_rerolls() {
            true => table.can_reroll(side),
            false => table.bids(side).next().is_some(),
        };
        match (Side::BOTH.map(can_act), table.leader()) {
            ([true, true], None) => State::Level(table),
            ([true, true], Some(it)) => State::Choice { table, side: it.enemy(), is_last: false },
            ([true, _], _) => State::Choice { table, side: Side::Good, is_last: true },
            ([_, true], _) => State::Choice { table, side: Side::Evil, is_last: true },
            _ => self.close(table),
        }
    }

    /// Both sides have passed: on to the bids, or to the result.
    fn close(&self, mut table: Table) -> State {
        if table.has_rerolls() {
            for side in Side::BOTH {
                table.sides[side].has_banner = false;
                table.sides[side].pools.iter_mut().for_each(|dice| dice.has_own_reroll = false);
            }
            return self.open(table);
        }
        let mut payments = Vec::new();
        for side in Side::BOTH {
            for (pool, dice) in self.hands[side].pools.iter().zip(&table.sides[side].pools) {
                let (model, points) = (pool.model, pool.might - dice.might);
                payments.extend((points > 0).then_some(Payment { side, model, points }));
            }
        }
        payments.sort();
        match table.leader() {
            Some(winner) => State::Over(Ending { winner, payments }),
            None => State::RollOff(payments),
        }
    }

    fn choices(&self, table: &Table, side: Side) -> Vec<(Change, State)> {
        if table.has_rerolls() {
            return table.rerolls(side).into_iter().map(|it| (Change::default(), it)).collect();
        }
        let each = table.bids(side).map(|(pool, result)| {
            let mut after = table.clone();
            let dice = &mut after.sides[side].pools[pool];
            let points = result - dice.kept;
            (dice.kept, dice.might) = (result, dice.might - points);
            (Change::spending(side, points), self.open(after))
        });
        each.collect()
    }

    fn expand(&self, state: &State, found: &mut Vec<Transition<State>>) -> Side {
        match state.clone() {
            State::Start | State::Over(_) => {}
            State::Level(table) => found.extend(Side::BOTH.map(|side| {
                Transition::only(0.5, State::Choice { table: table.clone(), side, is_last: false })
            })),
            State::Choice { table, side, is_last } => {
                let choices = self.choices(&table, side);
                let passed = match is_last {
                    true => self.close(table),
                    false => State::Choice { table, side: side.enemy(), is_last: true },
                };
                let choices = [(Change::default(), passed)].into_iter().chain(choices);
                found.extend(Transition::among(1.0, choices));
                return side;
            }
            State::Reroll { table, side, pool } => {
                found.extend(self.hands[side].pools[pool].results.map(|result| {
                    let mut after = table.clone();
                    let dice = &mut after.sides[side].pools[pool];
                    dice.kept = dice.kept.max(result);
                    Transition::only(1.0 / 6.0, self.open(after))
                }));
            }
            State::RollOff(payments) => found.extend(Side::BOTH.map(|winner| {
                let ending = Ending { winner, payments: payments.clone() };
                Transition::only(self.tie_break.roll_off()[winner], State::Over(ending))
            })),
        }
        Side::Good
    }

    /// With no Might there is nothing to weigh against a win.
    fn first_states(&self, budget: &Budget) -> Result<IndexMap<State, f64>, Stop> {
        if !self.has_might() {
            let wins = self.wins(budget)?;
            let won = |winner| State::Over(Ending { winner, payments: Vec::new() });
            return Ok(Side::BOTH.map(|side| (won(side), wins[side].value())).into());
        }
        let openings = Sides::try_from_fn(|side| openings(&self.hands[side]))?;
        let mut states = IndexMap::new();
        for (ties, chance) in self.tie_break.cases() {
            let ties_go_to = if let Ties::GoTo(side) = ties { Some(side) } else { None };
            for (good, goods) in &openings.good {
                budget.poll()?;
                for (evil, evils) in &openings.evil {
                    let sides = Sides { good: good.clone(), evil: evil.clone() };
                    let state = self.open(Table { sides, ties_go_to });
                    *states.entry(state).or_default() += chance * goods * evils;
                }
            }
        }
        Ok(states)
    }

    /// For dice that are all down, given the value of each ending.
    pub fn advice_for(
        &self,
        value: &dyn Fn(&Ending) -> Value,
        budget: &Budget,
    ) -> Result<Advice, Stop> {
        let solve = |roll: &Self| {
            let bidding = Bidding::new(roll, budget)?;
            let play = bidding.play(|ending| value(&bidding.endings[ending].1));
            let mut first = None;
            let ends = bidding.tree.follow(&play, &[(0, 1.0)], |state, _, _| {
                if let State::Reroll { side, pool, .. } = state {
                    first.get_or_insert((*side, *pool));
                }
            });
            let ends = ends.into_iter().map(|(end, it)| (bidding.ending(end).1.clone(), it));
            Ok::<(Vec<_>, _), Stop>((ends.collect(), first))
        };
        let wins = |ends: &[(Ending, f64)], side: Side| -> f64 {
            ends.iter().filter(|(ending, _)| ending.winner == side).map(|it| it.1).sum()
        };
        let ((played, first), (standing, _)) = (solve(self)?, solve(&self.without_rerolls())?);
        let Ending { winner, payments } = &standing[0].0;
        let reroll = first.map(|(side, pool)| {
            let Pool { model, rolled, dice, .. } = self.hands[side].pools[pool];
            let helps_to_win = wins(&played, side) > wins(&standing, side) + ROUNDING;
            Reroll { side, model, face: rolled.filter(|_| dice == 1), helps_to_win }
        });
        let spend = payments.iter().max_by_key(|it| it.side == *winner).copied();
        let wins_if_they_stand = Sides::from_fn(|side| wins(&standing, side)).into_chances();
        Ok(Advice { reroll, spend, wins_if_they_stand })
    }
}

impl<'a> Bidding<'a> {
    /// Its start is state 0.
    pub fn new(roll: &DuelRoll, budget: &'a Budget) -> Result<Self, Stop> {
        let (mut tree, mut first) = (Tree::new(budget), roll.first_states(budget)?);
        tree.states.number(State::Start)?;
        tree.explore(MOST_STATES, |state, found, held| {
            let possible = std::mem::take(&mut first).into_iter().filter(|(_, it)| *it > 0.0);
            found.extend(possible.map(|(state, chance)| Transition::only(chance, state)));
            held.grow::<State>(2)?;
            Ok(roll.expand(state, found))
        })?;
        let endings = tree.ends(0).filter_map(|end| match &tree.states[end] {
            State::Over(ending) => Some((end, ending.clone())),
            _ => None,
        });
        Ok(Self { endings: endings.collect(), tree })
    }

    /// The ending that is this state, with its place among them all.
    pub fn ending(&self, state: usize) -> (usize, &Ending) {
        let place = self.endings.partition_point(|(number, _)| *number < state);
        (place, &self.endings[place].1)
    }

    /// `value` gives that of each ending, by its place among them.
    pub fn play(&self, value: impl Fn(usize) -> Value) -> Play {
        self.tree.play(|state| value(self.ending(state).0))
    }
}
