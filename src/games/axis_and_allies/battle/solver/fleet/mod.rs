//! The general method, for submarines and for low luck.
//!
//! It visits each pair of forces that the battle reaches, strongest first, and passes its chance
//! on. A round is two steps, the first strike and the general fire, with a table of states before
//! each, so that their results add up instead of multiplying.

mod force_table;
mod gunnery;
mod outflow;
mod retreat;
mod salvo;
mod table;

use multiversion::multiversion;

use self::force_table::{ForceTable, Place, Reach};
use self::gunnery::{Blow, Fire, Gunnery, Target};
use self::outflow::{Outflow, Room, deliver};
use self::salvo::{BLOCK, Block, Earlier, Loaded, Roll, Salvo, Salvos, Shots};
use self::table::{Left, State, Table};
use super::rules::{self, Dice, Order, Side, Sides};
use super::{
    Combat, Decision, Ending, Endings, Engagement, Facing, Forces, Method, Next, Opening, Payoff,
    Phase, Result, Retreat, Rolls, Volley, Work, leaves,
};
use crate::budget::Held;

const STEPS_A_VISIT: usize = 120;

pub struct Fleet<'a> {
    engagement: &'a Engagement<'a>,
    combat: Combat,
    work: &'a Work<'a>,
    gunnery: Gunnery<'a>,
    before_round: Table<'a>,
    after_first_strike: Table<'a>,
    /// Used only by a pass that does not repeat.
    after_round: Table<'a>,
    /// For each phase, of the row in hand.
    outflows: [Outflow; 2],
    room: Room,
    /// For each pass, while the states that the battle can reach are being noted.
    visits: Option<Vec<Vec<Visit>>>,
    /// The gain from staying in each state of each pass, once that is known.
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
    /// Whether it stands for every round from here on, not just for one.
    repeats: bool,
    bombardment: Dice,
}

/// Visits the states of one attacker. A visit is inlined, to be compiled with it.
#[multiversion(targets("x86_64+avx2"))]
fn sweep_row(fleet: &mut Fleet, attacker: Place, pass: Pass) -> Result<()> {
    let mut columns =
        fleet.before_round.row(attacker).len().max(fleet.after_first_strike.row(attacker).len());
    if columns == 0 {
        return Ok(());
    }
    let mut steps = 2 * columns;
    while let Some((defender, weight)) = strongest(
        &fleet.before_round.cells(attacker, columns)[..columns],
        &fleet.after_first_strike.cells(attacker, columns)[..columns],
        fleet.work,
    ) {
        let state = Sides { attacker, defender };
        fleet.visit(state, weight, pass)?;
        if let Some(visits) = fleet.visits.as_mut().and_then(|passes| passes.last_mut()) {
            fleet.held.reserve(visits, 1)?;
            visits.push(Visit { state, weight });
        }
        (columns, steps) = (defender as usize, steps + STEPS_A_VISIT);
    }
    let Fleet { gunnery, outflows: [first, general], room, .. } = fleet;
    let (table, skip) = match pass.repeats {
        true => (&mut fleet.before_round, Some(attacker)),
        false => (&mut fleet.after_round, None),
    };
    let having_fired = gunnery.forces.attacker.having_fired(attacker);
    for (outflow, start, skip, table) in [
        (first, attacker, Some(attacker), &mut fleet.after_first_strike),
        (general, having_fired, skip, table),
    ] {
        steps += deliver(outflow, start, skip, gunnery, room, table);
    }
    for table in [&mut fleet.before_round, &mut fleet.after_first_strike, &mut fleet.after_round] {
        table.pay()?;
    }
    fleet.before_round.drop_row(attacker);
    fleet.after_first_strike.drop_row(attacker);
    fleet.work.count(steps)
}

/// The last column of two rows that is worth a visit, with its chance.
#[inline(always)]
fn strongest(one: &[f64], other: &[f64], work: &Work) -> Option<(Place, f64)> {
    let weights = one.iter().zip(other).map(|(one, other)| one + other).enumerate();
    let (column, weight) =
        weights.rev().find(|(_, weight)| *weight > 0.0 && !work.drops(*weight))?;
    Some((column as Place, weight))
}

impl<'a> Fleet<'a> {
    /// Ready to fight these `defenders`, and whatever they can be reduced to.
    pub fn new(engagement: &'a Engagement, defenders: &Forces, work: &'a Work) -> Result<Self> {
        let (combat, order) = (Combat::new(engagement.question), engagement.order(Side::Defender));
        let mut gunnery = Gunnery::new(combat, engagement.question.low_luck, work);
        let forces =
            ForceTable::new(engagement, Side::Defender, &order, defenders.keys().copied(), work)?;
        let room = Room::new(forces.summaries.len());
        gunnery.field(Side::Defender, forces);
        Ok(Self {
            engagement,
            combat,
            work,
            gunnery,
            before_round: Table::new(0, work),
            after_first_strike: Table::new(0, work),
            after_round: Table::new(0, work),
            outflows: Default::default(),
            room,
            visits: None,
            gains: Vec::new(),
            decisions: Vec::new(),
            endings: Vec::new(),
            held: work.holding_nothing(),
        })
    }

    fn table(&self) -> Table<'a> {
        Table::new(self.gunnery.forces.attacker.summaries.len(), self.work)
    }

    /// Passes on all the chance that has reached `state`, which is about `weight`.
    #[inline(always)]
    fn visit(&mut self, state: State, weight: f64, pass: Pass) -> Result<()> {
        let facing = self.gunnery.facing(state);
        let mut next = self.combat.next(facing, pass.rounds_fought);
        let gain = self.gains.get(usize::from(pass.rounds_fought)).map(|gains| gains.get(state));
        let gain = gain.filter(|_| next == Next::Round && pass.rounds_fought > 0);
        if gain.is_some_and(leaves) {
            next = Next::End;
        }
        let fights = next == Next::Round;
        let strikes = fights && self.combat.has_first_strike(facing);
        let mut firing = self.after_first_strike.get(state);
        if fights || firing > 0.0 {
            let general = self.gunnery.fire(state, Phase::GeneralFire, pass.bombardment, weight)?;
            // A round in which nothing is hit leads back here, so it is divided out.
            let comes_back = if pass.repeats { general.hits_nothing() } else { 0.0 };
            let arriving = self.before_round.get(state) + firing * comes_back;
            if strikes {
                let first = self.gunnery.fire(state, Phase::FirstStrike, Dice::NONE, weight)?;
                let rounds = arriving / (1.0 - first.hits_nothing() * comes_back);
                self.spread(state, Phase::FirstStrike, &first, rounds, true);
                firing += rounds * first.hits_nothing();
            } else if fights {
                firing += arriving / (1.0 - comes_back);
            }
            self.spread(state, Phase::GeneralFire, &general, firing, pass.repeats);
        }
        if let Some(gain) = gain {
            self.held.reserve(&mut self.decisions, 1)?;
            let chance = self.before_round.get(state);
            self.decisions.push(Decision { places: state, chance, gain });
        }
        if !fights {
            self.settle(state, next)?;
        }
        Ok(())
    }

    /// Passes on the `chance` of one phase. If it leads to a table that `is_being_swept`, the part
    /// that stays in this row is needed at once.
    #[inline(always)]
    fn spread(
        &mut self,
        state: State,
        phase: Phase,
        fire: &Fire,
        chance: f64,
        is_being_swept: bool,
    ) {
        if self.work.drops(chance) {
            return;
        }
        let unhurt = if is_being_swept { fire.attacker.misses } else { 0.0 };
        if !self.work.drops(chance * unhurt) {
            let table = match phase {
                Phase::FirstStrike => &mut self.after_first_strike,
                Phase::GeneralFire => &mut self.before_round,
            };
            let (cells, stays) =
                (table.cells(state.attacker, state.defender as usize + 1), chance * unhurt);
            let (place, salvo) = (fire.defender.place, &fire.defender.salvo);
            self.gunnery.target(Side::Defender).take_salvo(place, salvo, stays, |place, each| {
                cells[place as usize] += stays * each;
            });
        }
        if unhurt < 1.0 {
            self.outflows[phase as usize].add(fire, chance, self.gunnery.target(Side::Attacker));
        }
    }

    /// Does whatever happens in `state` instead of a round.
    fn settle(&mut self, state: State, next: Next) -> Result<()> {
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
        Sides::from_fn(|side| self.gunnery.forces[side].place(forces[side]))
    }

    fn pass(&self, rounds_fought: usize, opening: &Opening) -> Pass {
        Pass {
            rounds_fought: rounds_fought as u16,
            repeats: self.combat.repeats(rounds_fought as u16),
            bombardment: if rounds_fought == 0 { opening.bombardment } else { Dice::NONE },
        }
    }

    fn follow(&mut self, opening: &Opening) -> Result<()> {
        self.endings.clear();
        self.decisions.clear();
        (self.before_round, self.after_first_strike, self.after_round) =
            (self.table(), self.table(), self.table());
        let attacker = self.gunnery.forces.attacker.place(opening.attacker);
        for (defender, chance) in &opening.defenders {
            let defender = self.gunnery.forces.defender.place(*defender);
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
    fn fight(&mut self, opening: &Opening, order: &Order) -> Result<Endings<'_>> {
        let start = [opening.attacker].into_iter();
        let forces = ForceTable::new(self.engagement, Side::Attacker, order, start, self.work)?;
        self.gunnery.field(Side::Attacker, forces);
        if self.combat.retreat == Some(Retreat::Best) {
            self.find_gains(opening)?;
        }
        self.follow(opening)?;
        let summaries = Sides::from_fn(|side| &self.gunnery.forces[side].summaries[..]);
        Ok(Endings { summaries, list: &self.endings, decisions: &self.decisions })
    }
}
