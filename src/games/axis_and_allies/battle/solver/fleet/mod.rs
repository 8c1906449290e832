//! The general method, for submarines and for low luck.
//!
//! It visits each pair of forces that the battle reaches, strongest first, and passes its chance
//! on. A round is two steps, the first strike and the general fire, with a table of states before
//! each, so that their results add up instead of multiplying.

mod casualties;
mod gunnery;
mod retreat;
mod roster;
mod salvo;
mod table;

use multiversion::multiversion;

use self::casualties::Left;
use self::gunnery::{Gunnery, misses};
use self::roster::{Place, Roster};
use self::table::{State, Table};
use super::combat::{Combat, Next, Phase};
use super::method::Method;
use super::opening::Opening;
use super::retreat_map::{Decision, leaves};
use super::tally::{Ending, Endings};
use super::work::Work;
use crate::budget::{Held, Overrun};
use crate::games::axis_and_allies::battle::engagement::Engagement;
use crate::games::axis_and_allies::battle::options::Retreat;
use crate::games::axis_and_allies::battle::question::Forces;
use crate::games::axis_and_allies::rules::{Dice, Order};
use crate::games::sides::{Side, Sides};

const STEPS_A_VISIT: usize = 200;

#[derive(Debug)]
pub struct Fleet<'a> {
    engagement: &'a Engagement<'a>,
    combat: Combat,
    work: &'a Work<'a>,
    gunnery: Gunnery<'a>,
    before_round: Table<'a>,
    after_first_strike: Table<'a>,
    /// Used only by a pass that does not repeat.
    after_round: Table<'a>,
    /// Room to work in, for each phase.
    room: [Sides<Left>; 2],
    defenders: Left,
    /// For each pass, while the states that the battle can reach are being noted.
    visits: Option<Vec<Vec<Visit>>>,
    /// What staying gains in each state of each pass, once that is known.
    gains: Vec<Table<'a>>,
    decisions: Vec<Decision>,
    endings: Vec<Ending>,
    held: Held<'a>,
}

#[derive(Debug, Clone, Copy)]
struct Visit {
    state: State,
    weight: f64,
}

/// One visit to every state.
#[derive(Debug, Clone, Copy)]
struct Pass {
    rounds_fought: u16,
    /// It stands for every round from here on, not just for one.
    repeats: bool,
    bombardment: Dice,
}

/// Visits the states of one attacker. All that it calls is inlined, to be compiled with it.
#[multiversion(targets("x86_64+avx2"))]
fn sweep_row(fleet: &mut Fleet, attacker: Place, pass: Pass) -> Result<(), Overrun> {
    let columns =
        fleet.before_round.row(attacker).len().max(fleet.after_first_strike.row(attacker).len());
    let mut steps = 2 * columns;
    for defender in (0..columns as Place).rev() {
        let state = Sides { attacker, defender };
        let weight = fleet.before_round.get(state) + fleet.after_first_strike.get(state);
        if weight > 0.0 && !fleet.work.drops(weight) {
            steps += fleet.visit(state, weight, pass)?;
            if let Some(visits) = fleet.visits.as_mut().and_then(|passes| passes.last_mut()) {
                fleet.held.reserve(visits, 1)?;
                visits.push(Visit { state, weight });
            }
        }
    }
    for table in [&mut fleet.before_round, &mut fleet.after_first_strike, &mut fleet.after_round] {
        table.take_hits(attacker, &fleet.gunnery.rosters.attacker);
        table.pay()?;
    }
    fleet.before_round.drop_row(attacker);
    fleet.after_first_strike.drop_row(attacker);
    fleet.work.count(steps)
}

impl<'a> Fleet<'a> {
    /// It can fight against these `defenders`, and whatever they can be reduced to.
    pub fn new(
        engagement: &'a Engagement,
        defenders: &Forces,
        work: &'a Work<'a>,
    ) -> Result<Self, Overrun> {
        let (combat, order) = (Combat::new(engagement.question), engagement.order(Side::Defender));
        let mut gunnery = Gunnery::new(combat, engagement.question.low_luck, work);
        let roster =
            Roster::new(engagement, Side::Defender, &order, defenders.keys().copied(), work)?;
        gunnery.field(Side::Defender, roster);
        Ok(Self {
            engagement,
            combat,
            work,
            gunnery,
            before_round: Table::new(0, work),
            after_first_strike: Table::new(0, work),
            after_round: Table::new(0, work),
            room: Default::default(),
            defenders: Left::default(),
            visits: None,
            gains: Vec::new(),
            decisions: Vec::new(),
            endings: Vec::new(),
            held: work.holding_nothing(),
        })
    }

    fn table(&self) -> Table<'a> {
        Table::new(self.gunnery.rosters.attacker.musters.len(), self.work)
    }

    /// Passes on all the chance that has reached `state`, which is about `weight`. Gives the steps.
    #[inline(always)]
    fn visit(&mut self, state: State, weight: f64, pass: Pass) -> Result<usize, Overrun> {
        let facing = self.gunnery.facing(state);
        let mut next = self.combat.next(facing, pass.rounds_fought);
        let gain = self.gains.get(usize::from(pass.rounds_fought)).map(|gains| gains.get(state));
        let gain = gain.filter(|_| next == Next::Round && pass.rounds_fought > 0);
        if gain.is_some_and(leaves) {
            next = Next::End;
        }
        let fights = next == Next::Round;
        let strikes = fights && self.combat.has_first_strike(facing);
        let (mut firing, mut steps) = (self.after_first_strike.get(state), STEPS_A_VISIT);
        if fights || firing > 0.0 {
            let general = self.gunnery.fire(state, Phase::GeneralFire, pass.bombardment)?;
            let first = if strikes {
                Some(self.gunnery.fire(state, Phase::FirstStrike, Dice::NONE)?)
            } else {
                None
            };
            let ([for_general, for_first], columns) = (&mut self.room, state.defender as usize + 1);
            let general = self.gunnery.blows(general, weight, for_general);
            // A round in which nothing is hit leads back here, so it is divided out.
            let comes_back = if pass.repeats { misses(&general, state) } else { 0.0 };
            let arriving = self.before_round.get(state) + firing * comes_back;
            if let Some(first) = first {
                let first = self.gunnery.blows(first, weight, for_first);
                let misses = misses(&first, state);
                let rounds = arriving / (1.0 - misses * comes_back);
                first.defender.list(&mut self.defenders);
                steps += self.after_first_strike.spread(
                    &first.attacker,
                    &self.defenders,
                    columns,
                    rounds,
                );
                firing += rounds * misses;
            } else if fights {
                firing += arriving / (1.0 - comes_back);
            }
            let table = if pass.repeats { &mut self.before_round } else { &mut self.after_round };
            general.defender.list(&mut self.defenders);
            steps += table.spread(&general.attacker, &self.defenders, columns, firing);
        }
        if let Some(gain) = gain {
            self.held.reserve(&mut self.decisions, 1)?;
            self.decisions.push(Decision {
                places: state,
                chance: self.before_round.get(state),
                gain,
            });
        }
        if !fights {
            self.settle(state, next)?;
        }
        Ok(steps)
    }

    /// Does whatever happens in `state` instead of a round.
    fn settle(&mut self, state: State, next: Next) -> Result<(), Overrun> {
        let chance = self.before_round.get(state);
        if next != Next::End {
            self.before_round.add(self.moved(state, next), chance);
        } else if chance > 0.0 {
            self.held.reserve(&mut self.endings, 1)?;
            self.endings.push(Ending { places: state, chance });
        }
        Ok(())
    }

    fn moved(&self, state: State, next: Next) -> State {
        let forces = next.leaves(self.gunnery.facing(state), &self.engagement.arms.attacker);
        Sides::from_fn(|side| self.gunnery.rosters[side].place(forces[side]))
    }

    fn pass(&self, rounds_fought: usize, opening: &Opening) -> Pass {
        Pass {
            rounds_fought: rounds_fought as u16,
            repeats: self.combat.repeats(rounds_fought as u16),
            bombardment: if rounds_fought == 0 { opening.bombardment } else { Dice::NONE },
        }
    }

    fn follow(&mut self, opening: &Opening) -> Result<(), Overrun> {
        self.endings.clear();
        self.decisions.clear();
        (self.before_round, self.after_first_strike, self.after_round) =
            (self.table(), self.table(), self.table());
        let attacker = self.gunnery.rosters.attacker.place(opening.attacker);
        for (defender, chance) in &opening.defenders {
            let defender = self.gunnery.rosters.defender.place(*defender);
            self.before_round.add(Sides { attacker, defender }, *chance);
        }
        for rounds_fought in 0.. {
            if self.before_round.is_empty() {
                break;
            }
            self.visits.iter_mut().for_each(|passes| passes.push(Vec::new()));
            let pass = self.pass(rounds_fought, opening);
            (0..=attacker).rev().try_for_each(|attacker| sweep_row(self, attacker, pass))?;
            std::mem::swap(&mut self.before_round, &mut self.after_round);
        }
        Ok(())
    }
}

impl Method for Fleet<'_> {
    fn fight(&mut self, opening: &Opening, order: &Order) -> Result<Endings<'_>, Overrun> {
        let start = [opening.attacker].into_iter();
        let roster = Roster::new(self.engagement, Side::Attacker, order, start, self.work)?;
        self.gunnery.field(Side::Attacker, roster);
        if self.combat.retreat == Some(Retreat::Best) {
            self.find_gains(opening)?;
        }
        self.follow(opening)?;
        let musters = Sides::from_fn(|side| &self.gunnery.rosters[side].musters[..]);
        Ok(Endings { musters, list: &self.endings, decisions: &self.decisions })
    }
}
