//! Several turns as one game, in which each side plays every choice for its aim at the end.
//!
//! All that a turn can do from each state is listed once. The turns are then settled from the last
//! back to the first: a turn's ends have the values of the next turn's starts.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::fight::{Cases, Played};
use super::roll::{Bidding, DuelRoll, Ending};
use super::rules::{FightState, Group, Points, Side, Sides};
use super::turns::{FightStates, Lineup};
use super::{Exchange, Harm, Order, Question, Strikes, Value};
use crate::budget::{Budget, Overrun};
use crate::games::middle_earth::solver::{End, Play, Stop};

/// Limits on the states of all the strikes, for memory, and on those of all the duel rolls, for time.
const MOST_STATES: usize = 700_000;
const MOST_WORK: usize = 25_000_000;

/// A lineup, and its strikes. It serves every state in which the same models live and declare.
struct Setting {
    lineup: Lineup,
    /// If a side wins: each of its exchanges, with its chance.
    exchanges: Sides<Vec<(usize, f64)>>,
}

/// A turn from one state.
struct Opening {
    bidding: usize,
    /// For each ending of the duel roll, the states at which the strikes may start.
    starts: Vec<Vec<(usize, f64)>>,
}

struct Game<'a> {
    question: &'a Question,
    order: Order,
    states: FightStates<'a>,
    /// By the richest state that they serve, which is `None` in the first turn.
    settings: IndexMap<Option<FightState>, Setting>,
    /// By the setting, and each fighter's Might.
    biddings: IndexMap<(usize, Sides<Vec<u8>>), Bidding<'a>>,
    strikes: Strikes<'a>,
    /// For each exchange, the place in the fight state of each model in its lists.
    places: Vec<Sides<Vec<usize>>>,
    /// The state that each end of the strikes leaves.
    leaves: FxHashMap<usize, usize>,
    /// For each state that a later turn can start from. `None` if the fight is over.
    openings: Vec<Option<Opening>>,
    /// How many states of the duel roll one turn has, over all its starts.
    bids: usize,
    budget: &'a Budget,
}

/// Every roll to wound must be known.
pub fn solve(question: &Question, order: Order, budget: &Budget) -> Result<Played, Stop> {
    let (settings, biddings, places, leaves, openings, bids) = Default::default();
    let (states, strikes) = (FightStates::new(question, budget), Strikes::new(Vec::new(), budget));
    let mut game = Game {
        question,
        order,
        states,
        settings,
        biddings,
        strikes,
        places,
        leaves,
        openings,
        bids,
        budget,
    };
    let first = game.open(question.starting_points(), None)?;
    game.explore()?;
    for _ in 1..question.turns {
        for number in game.openings.len()..game.states.all.count() {
            let state = game.states.all[number].clone();
            let richest = game.richest_like(&state);
            let opening = (!game.states.is_over(number)).then(|| game.open(state, Some(richest)));
            game.openings.push(opening.transpose()?);
        }
        game.explore()?;
    }
    let values = game.values()?;
    Ok(game.play(&first, &values)?)
}

impl Game<'_> {
    /// The state with the same living models and heroic actions, in which they have the most left.
    fn richest_like(&self, state: &FightState) -> FightState {
        let richest = |(group, &left): (&Group, &Points)| match group.profile.points() {
            _ if left.wounds == 0 => left,
            full if left.might < self.question.heroic_actions(group) => {
                Points { might: left.might, ..full }
            }
            full => full,
        };
        Sides::from_fn(|side| self.question.models(side).zip(&state[side]).map(richest).collect())
    }

    fn setting(&mut self, richest: Option<FightState>) -> Result<usize, Overrun> {
        if let Some(known) = self.settings.get_index_of(&richest) {
            return Ok(known);
        }
        let lineup = Lineup::new(self.question, richest.as_ref());
        let are_twins = |side: Side, one: usize, other: usize| {
            let profile = |model| self.question.models(side).nth(model).map(|group| &group.profile);
            profile(lineup.living[side][one]) == profile(lineup.living[side][other])
        };
        let mut exchanges = Sides::<Vec<_>>::default();
        for winner in Side::BOTH {
            let cases = Cases::new(&lineup.fighters, winner).map(|it| it.all);
            for (assault, chance) in cases.unwrap_or_default() {
                let bytes = assault.bytes() + size_of_val(&lineup.fighters[winner][..]);
                self.states.all.held.grow::<u8>(bytes)?;
                self.places.push(Sides::from_fn(|side| {
                    let own: Vec<_> = match side == winner {
                        true => assault.strikers.iter().map(|it| it.model).collect(),
                        false => assault.targets.iter().map(|it| it.model).collect(),
                    };
                    let living = &lineup.living[side];
                    let others = (0..living.len()).filter(|model| !own.contains(model));
                    own.iter().copied().chain(others).map(|model| living[model]).collect()
                }));
                exchanges[winner].push((self.strikes.exchanges.len(), chance));
                let exchange = Exchange::new(assault, winner, self.order, Some(&are_twins));
                self.strikes.exchanges.push(exchange);
            }
        }
        Ok(self.settings.insert_full(richest, Setting { lineup, exchanges }).0)
    }

    fn open(&mut self, state: FightState, richest: Option<FightState>) -> Result<Opening, Stop> {
        let setting = self.setting(richest)?;
        let Setting { lineup, exchanges } = &self.settings[setting];
        let state = lineup.after_paying(state, &lineup.costs);
        let purses =
            |side: Side| lineup.living[side].iter().map(|it| state[side][*it].might).collect();
        let key = (setting, Sides::from_fn(purses));
        let bidding = match self.biddings.get_index_of(&key) {
            Some(known) => known,
            None => {
                let mut fighters = lineup.fighters.clone();
                for side in Side::BOTH {
                    for (fighter, might) in fighters[side].iter_mut().zip(&key.1[side]) {
                        fighter.might = *might;
                    }
                }
                let bidding = Bidding::new(&DuelRoll::new(&fighters), self.budget)?;
                self.biddings.insert_full(key, bidding).0
            }
        };
        let mut starts = Vec::new();
        for (_, Ending { winner, payments }) in &self.biddings[bidding].endings {
            let state = lineup.after_paying(state.clone(), payments);
            let each = exchanges[*winner].iter().map(|&(exchange, chance)| {
                let points =
                    |side| self.places[exchange][side].iter().map(|it| state[side][*it]).collect();
                Ok((self.strikes.start(exchange, &Sides::from_fn(points))?, chance))
            });
            starts.push(each.collect::<Result<_, Overrun>>()?);
        }
        self.states.all.held.grow::<[usize; 6]>(starts.len())?;
        self.bids += self.biddings[bidding].tree.states.count();
        let fits = self.bids * usize::from(self.question.turns) < MOST_WORK
            && self.strikes.tree.states.count() < MOST_STATES;
        if fits { Ok(Opening { bidding, starts }) } else { Err(Stop::TooBig) }
    }

    /// Lists the strikes from every start so far, and the states that they leave.
    fn explore(&mut self) -> Result<(), Stop> {
        let known = self.strikes.tree.explored();
        self.strikes.explore(MOST_STATES)?;
        let start = self.question.starting_points();
        for end in self.strikes.tree.ends(known) {
            let End { exchange, left } = self.strikes.end(end);
            let state = Sides::from_fn(|side| {
                let mut models = vec![Points::default(); start[side].len()];
                for (place, left) in self.places[exchange][side].iter().zip(&left[side]) {
                    models[*place] = *left;
                }
                models
            });
            self.leaves.insert(end, self.states.all.number(state)?);
        }
        Ok(())
    }

    /// For each turn, the value of each state at its end.
    fn values(&mut self) -> Result<Vec<Vec<Value>>, Overrun> {
        let states = 0..self.states.all.count();
        self.states.all.held.grow::<Value>(states.len() * usize::from(self.question.turns))?;
        let mut values =
            vec![states.map(|it| self.states.value(it, self.question.aim)).collect::<Vec<_>>()];
        for _ in 1..self.question.turns {
            let (strikes, mut before) = (self.strike(&values[0]), values[0].clone());
            for (value, opening) in before.iter_mut().zip(&self.openings) {
                self.budget.poll()?;
                *value = opening.as_ref().map_or(*value, |it| self.bid(it, &strikes).values[0]);
            }
            values.insert(0, before);
        }
        Ok(values)
    }

    fn strike(&self, at_the_end: &[Value]) -> Play {
        self.strikes.tree.play(|end| at_the_end[self.leaves[&end]])
    }

    fn bid(&self, opening: &Opening, strikes: &Play) -> Play {
        self.biddings[opening.bidding].play(|ending| stake(&opening.starts[ending], strikes))
    }

    /// Follows best play from the first turn to the last.
    fn play(&self, first: &Opening, values: &[Vec<Value>]) -> Result<Played, Overrun> {
        let (mut spread, mut spent) = (vec![0.0; self.states.all.count()], Sides::<f64>::default());
        let (mut opened, mut turns) = (None, Vec::new());
        for at_the_end in values {
            let strikes = self.strike(at_the_end);
            let later = self.openings.iter().zip(&mut spread).filter(|(_, chance)| **chance > 0.0);
            let later =
                later.filter_map(|(it, chance)| Some((it.as_ref()?, std::mem::take(chance))));
            let mut starts = Sides::<Vec<_>>::default();
            for (opening, chance) in later.chain(turns.is_empty().then_some((first, 1.0))) {
                self.budget.poll()?;
                let bidding = &self.biddings[opening.bidding];
                let play = self.bid(opening, &strikes);
                for (end, chance) in bidding.tree.follow(&play, &[(0, chance)], |_, _, _| {}) {
                    let (place, Ending { winner, payments }) = bidding.ending(end);
                    payments.iter().for_each(|it| spent[it.side] += chance * f64::from(it.points));
                    starts[*winner]
                        .extend(opening.starts[place].iter().map(|it| (it.0, it.1 * chance)));
                }
            }
            opened.get_or_insert_with(|| self.first_turn(first, &strikes, &starts, spent));
            let starts = [starts.good, starts.evil].concat();
            let ends = self.strikes.tree.follow(&strikes, &starts, |_, change, chance| {
                spent.add(change.spent.map(f64::from), chance);
            });
            ends.into_iter().for_each(|(end, chance)| spread[self.leaves[&end]] += chance);
            turns.push(self.states.summary(&spread, spent));
        }
        Ok(Played { turns, ..opened.expect("there is a first turn") })
    }

    fn first_turn(
        &self,
        opening: &Opening,
        strikes: &Play,
        starts: &Sides<Vec<(usize, f64)>>,
        might_in_duel: Sides<f64>,
    ) -> Played {
        let won = |side: Side| starts[side].iter().map(|(_, chance)| chance).sum();
        let harm = Sides::from_fn(|side| {
            let mut harm = Harm::default();
            harm.follow(&self.strikes, strikes, &starts[side]);
            Some(harm)
        });
        let wins = Sides::<f64>::from_fn(won).into_chances();
        let endings = self.biddings[opening.bidding].endings.iter().zip(&opening.starts);
        let stakes = endings.map(|((_, it), all)| (it.clone(), stake(all, strikes))).collect();
        let (shortcuts, turns, turn_at_a_time) = Default::default();
        Played { wins, might_in_duel, harm, shortcuts, turns, stakes, turn_at_a_time }
    }
}

fn stake(starts: &[(usize, f64)], strikes: &Play) -> Value {
    let mut value = Value::default();
    starts.iter().for_each(|(start, chance)| value.add(strikes.values[*start], *chance));
    value
}
