//! Several turns as one game, in which each side plays every choice for its aim at the end.
//!
//! All that a turn can do from each table is listed once. The turns are then settled from the last
//! back to the first: a turn's ends are worth what the next turn's starts are.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::FirstTurn;
use super::roll::{Bidding, DuelRoll, Ending, Payment};
use super::strikes::Cases;
use super::turns::{Lineup, Table, Tables, Turn};
use crate::budget::{Budget, Overrun};
use crate::dice::Chance;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::rules::{Points, Side, Sides};
use crate::games::middle_earth::solver::{End, Exchange, Harm, Order, Play, Stop, Strikes, Worth};

/// Limits on the moments of all the strikes, for memory, and on the states of all the turns, for time.
const MOST_MOMENTS: usize = 700_000;
const MOST_WORK: usize = 25_000_000;

pub struct Plan {
    pub first_turn: FirstTurn,
    pub turns: Vec<Turn>,
    /// What each ending of the first duel roll is worth.
    pub stakes: FxHashMap<Ending, Worth>,
}

/// A lineup, and its strikes. It serves every table on which the same models live and declare.
struct Setting {
    lineup: Lineup,
    /// If a side wins: each of its exchanges, with its chance.
    exchanges: Sides<Vec<(usize, f64)>>,
}

/// A turn from one table.
struct Opening {
    bidding: usize,
    /// For each ending of the duel roll, the moments at which the strikes may start.
    starts: Vec<Vec<(usize, f64)>>,
}

struct Game<'a> {
    question: &'a Question,
    order: Order,
    tables: Tables<'a>,
    /// By the richest table that they serve, which is `None` in the first turn.
    settings: IndexMap<Option<Table>, Setting>,
    /// By the setting, and each fighter's Might.
    biddings: IndexMap<(usize, Vec<u8>), Bidding<'a>>,
    strikes: Strikes<'a>,
    /// For each exchange, the place on the table of each model in its lists.
    places: Vec<Sides<Vec<usize>>>,
    /// The table that each end of the strikes leaves.
    leaves: FxHashMap<usize, usize>,
    /// For each table that a later turn can start from. `None` if the fight is over.
    openings: Vec<Option<Opening>>,
    /// How many states of duel rolls one turn has, over all its tables.
    bids: usize,
    budget: &'a Budget,
}

/// Every roll to wound must be known.
pub fn solve(question: &Question, order: Order, budget: &Budget) -> Result<Plan, Stop> {
    let (settings, biddings, places, leaves, openings, bids) = Default::default();
    let (tables, strikes) = (Tables::new(question, budget), Strikes::new(Vec::new(), budget));
    let mut game = Game {
        question,
        order,
        tables,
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
        for number in game.openings.len()..game.tables.count() {
            let table = game.tables.get(number).clone();
            let richest = game.richest_like(&table);
            let opening = (!game.tables.is_over(number)).then(|| game.open(table, Some(richest)));
            game.openings.push(opening.transpose()?);
        }
        game.explore()?;
    }
    let worths = game.worths()?;
    Ok(game.play(&first, &worths)?)
}

impl Game<'_> {
    /// The table with the same living models and heroic actions, on which they have the most left.
    fn richest_like(&self, table: &Table) -> Table {
        Sides::from_fn(|side| {
            let each =
                self.question.models(side).zip(&table[side]).map(|(group, left)| match left {
                    Points { wounds: 0, .. } => *left,
                    &Points { might, .. } if might < self.question.heroic_actions(group) => {
                        Points { might, ..group.profile.points() }
                    }
                    _ => group.profile.points(),
                });
            each.collect()
        })
    }

    fn setting(&mut self, richest: Option<Table>) -> Result<usize, Overrun> {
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
            for (assault, chance) in
                Cases::new(&lineup.fighters, winner).into_iter().flat_map(|it| it.all)
            {
                self.tables
                    .held
                    .grow::<u8>(assault.bytes() + size_of_val(&lineup.fighters[winner][..]))?;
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
                self.strikes.exchanges.push(Exchange::new(
                    assault,
                    winner,
                    self.order,
                    Some(&are_twins),
                ));
            }
        }
        Ok(self.settings.insert_full(richest, Setting { lineup, exchanges }).0)
    }

    fn open(&mut self, table: Table, richest: Option<Table>) -> Result<Opening, Stop> {
        let setting = self.setting(richest)?;
        let Setting { lineup, exchanges } = &self.settings[setting];
        let table = lineup.declared(table);
        let might = |side: Side, fighter: usize| table[side][lineup.living[side][fighter]].might;
        let purses = Side::BOTH
            .into_iter()
            .flat_map(|side| (0..lineup.living[side].len()).map(move |fighter| (side, fighter)));
        let key = (setting, purses.clone().map(|(side, fighter)| might(side, fighter)).collect());
        let bidding = match self.biddings.get_index_of(&key) {
            Some(known) => known,
            None => {
                let mut fighters = lineup.fighters.clone();
                purses.for_each(|(side, it)| fighters[side][it].might = might(side, it));
                self.biddings
                    .insert_full(key, Bidding::new(&DuelRoll::new(&fighters), self.budget)?)
                    .0
            }
        };
        let mut starts = Vec::new();
        for (_, Ending { winner, payments }) in &self.biddings[bidding].endings {
            let mut table = table.clone();
            for &Payment { side, model, points } in payments {
                table[side][lineup.living[side][model]].might -= points;
            }
            let each = exchanges[*winner].iter().map(|&(exchange, chance)| {
                let places = &self.places[exchange];
                let points =
                    Sides::from_fn(|side| places[side].iter().map(|it| table[side][*it]).collect());
                (self.strikes.start(exchange, &points), chance)
            });
            starts.push(each.collect());
        }
        self.tables.held.grow::<[usize; 6]>(starts.len())?;
        self.bids += self.biddings[bidding].tree.size();
        match self.bids * usize::from(self.question.turns) {
            ..MOST_WORK if self.strikes.tree.size() < MOST_MOMENTS => {
                Ok(Opening { bidding, starts })
            }
            _ => Err(Stop::TooBig),
        }
    }

    /// Lists the strikes from every start so far, and the tables that they leave.
    fn explore(&mut self) -> Result<(), Stop> {
        let known = self.strikes.tree.explored();
        self.strikes.explore(MOST_MOMENTS)?;
        let start = self.question.starting_points();
        for end in self.strikes.tree.ends(known) {
            let End { exchange, left } = self.strikes.end(end);
            let table = Sides::from_fn(|side| {
                let mut models = vec![Points::default(); start[side].len()];
                self.places[exchange][side]
                    .iter()
                    .zip(&left[side])
                    .for_each(|(it, left)| models[*it] = *left);
                models
            });
            self.leaves.insert(end, self.tables.number(table)?);
        }
        Ok(())
    }

    /// For each turn, what each table is worth at its end.
    fn worths(&mut self) -> Result<Vec<Vec<Worth>>, Overrun> {
        let tables = 0..self.tables.count();
        self.tables.held.grow::<Worth>(tables.len() * usize::from(self.question.turns))?;
        let mut worths =
            vec![tables.map(|it| self.tables.worth(it, self.question.aim)).collect::<Vec<_>>()];
        for _ in 1..self.question.turns {
            let (strikes, mut before) = (self.strike(&worths[0]), worths[0].clone());
            for (worth, opening) in before.iter_mut().zip(&self.openings) {
                self.budget.poll()?;
                *worth = opening.as_ref().map_or(*worth, |it| self.bid(it, &strikes).worths[0]);
            }
            worths.insert(0, before);
        }
        Ok(worths)
    }

    fn strike(&self, at_the_end: &[Worth]) -> Play {
        self.strikes.tree.play(|end| at_the_end[self.leaves[&end]])
    }

    fn bid(&self, opening: &Opening, strikes: &Play) -> Play {
        self.biddings[opening.bidding].play(|ending| stake(&opening.starts[ending], strikes))
    }

    /// Follows best play from the first turn to the last.
    fn play(&self, first: &Opening, worths: &[Vec<Worth>]) -> Result<Plan, Overrun> {
        let (mut spread, mut spent) = (vec![0.0; self.tables.count()], Sides::<f64>::default());
        let (mut opened, mut turns) = (None, Vec::new());
        for at_the_end in worths {
            let strikes = self.strike(at_the_end);
            let later = self.openings.iter().zip(&mut spread).filter(|(_, chance)| **chance > 0.0);
            let later =
                later.filter_map(|(it, chance)| Some((it.as_ref()?, std::mem::take(chance))));
            let mut starts = Sides::<Vec<_>>::default();
            for (opening, chance) in later.chain(turns.is_empty().then_some((first, 1.0))) {
                self.budget.poll()?;
                let (bidding, play) =
                    (&self.biddings[opening.bidding], self.bid(opening, &strikes));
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
                spent.add(Sides::from_fn(|side| change.spent[side].into()), chance);
            });
            ends.into_iter().for_each(|(end, chance)| spread[self.leaves[&end]] += chance);
            turns.push(self.tables.summary(&spread, spent));
        }
        Ok(Plan { turns, ..opened.expect("there is a first turn") })
    }

    fn first_turn(
        &self,
        opening: &Opening,
        strikes: &Play,
        starts: &Sides<Vec<(usize, f64)>>,
        might_in_duel: Sides<f64>,
    ) -> Plan {
        let won = |side: Side| starts[side].iter().map(|(_, chance)| chance).sum();
        let harm = Sides::from_fn(|side| {
            let mut harm = Harm::default();
            harm.follow(&self.strikes, strikes, &starts[side]);
            Some(harm)
        });
        let wins = Sides::from_fn(|side| Chance::exact(won(side), won(side.enemy())));
        let endings = self.biddings[opening.bidding].endings.iter().zip(&opening.starts);
        Plan {
            first_turn: FirstTurn { wins, might_in_duel, harm, shortcuts: Sides::default() },
            turns: Vec::new(),
            stakes: endings.map(|((_, it), starts)| (it.clone(), stake(starts, strikes))).collect(),
        }
    }
}

fn stake(starts: &[(usize, f64)], strikes: &Play) -> Worth {
    let mut worth = Worth::default();
    starts.iter().for_each(|(start, chance)| worth.add(strikes.worths[*start], *chance));
    worth
}
