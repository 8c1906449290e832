//! The general method, for submarines and for low luck.
//!
//! It visits each pair of forces that the battle reaches, strongest first, and passes its chance
//! on. A round is two steps, the first strike and the general fire, with a table of states before
//! each, so that their results add up instead of multiplying.

mod casualties;
mod retreat;
mod roster;
mod table;

use self::casualties::{Casualties, Left, Target};
use self::roster::{Place, Roster, StrongestFirst};
use self::table::{State, Table};
use super::combat::{Combat, Facing, Next, Phase};
use super::method::Method;
use super::opening::Opening;
use super::retreat_map::{Decision, leaves};
use super::stakes::Stakes;
use super::tally::{Ending, Endings};
use super::work::Work;
use crate::budget::{Held, Overrun};
use crate::games::axis_and_allies::battle::engagement::Engagement;
use crate::games::axis_and_allies::battle::options::Retreat;
use crate::games::axis_and_allies::rules::{Dice, Order};
use crate::games::sides::{Side, Sides};

const STEPS_A_VISIT: usize = 500;

#[derive(Debug)]
pub struct Fleet<'a> {
    combat: Combat,
    stakes: Stakes,
    work: &'a Work<'a>,
    rosters: Sides<Roster<'a>>,
    casualties: Casualties<'a>,
    before_round: Table<'a>,
    after_first_strike: Table<'a>,
    /// Used only by a pass that does not repeat.
    after_round: Table<'a>,
    /// What each phase leaves of the state that is being visited.
    left: [Sides<Left>; 2],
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

impl<'a> Fleet<'a> {
    pub fn new(engagement: &Engagement, work: &'a Work<'a>) -> Self {
        let question = engagement.question;
        let roster =
            |side| Roster::new(engagement.arms[side].clone(), engagement.order(side), work);
        Self {
            combat: Combat::new(question),
            stakes: Stakes::new(engagement),
            work,
            rosters: Sides::from_fn(roster),
            casualties: Casualties::new(work, question.low_luck),
            before_round: Table::new(work),
            after_first_strike: Table::new(work),
            after_round: Table::new(work),
            left: Default::default(),
            visits: None,
            gains: Vec::new(),
            decisions: Vec::new(),
            endings: Vec::new(),
            held: work.holding_nothing(),
        }
    }

    fn facing(&self, state: State) -> Facing<'_> {
        Sides::from_fn(|side| self.rosters[side].muster(state[side]))
    }

    fn rows(&self, attacker: Place) -> [&[f64]; 2] {
        [self.before_round.row(attacker), self.after_first_strike.row(attacker)]
    }

    fn next_reached(&self, attacker: Place, defenders: &mut StrongestFirst) -> Option<Place> {
        let rows = self.rows(attacker);
        let has_chance =
            |row: &[f64], place| row.get(place as usize).is_some_and(|chance| *chance > 0.0);
        defenders
            .find(&self.rosters.defender, |place| rows.iter().any(|row| has_chance(row, place)))
    }

    fn run(&mut self, pass: Pass) -> Result<(), Overrun> {
        let mut attackers = self.rosters.attacker.strongest_first();
        while let Some(attacker) = attackers.find(&self.rosters.attacker, |place| {
            self.rows(place).iter().any(|row| !row.is_empty())
        }) {
            let mut defenders = self.rosters.defender.strongest_first();
            while let Some(defender) = self.next_reached(attacker, &mut defenders) {
                let state = Sides { attacker, defender };
                let chance = self.before_round.get(state) + self.after_first_strike.get(state);
                if !self.work.drops(chance) {
                    self.visit(state, chance, pass)?;
                    if let Some(visits) = self.visits.as_mut().and_then(|passes| passes.last_mut())
                    {
                        self.held.reserve(visits, 1)?;
                        visits.push(Visit { state, weight: chance });
                    }
                }
            }
            self.work.count(self.rosters.defender.musters().len())?;
            self.before_round.drop_row(attacker);
            self.after_first_strike.drop_row(attacker);
        }
        std::mem::swap(&mut self.before_round, &mut self.after_round);
        Ok(())
    }

    /// Passes on all the chance that has reached `state`, which is about `weight`.
    fn visit(&mut self, state: State, weight: f64, pass: Pass) -> Result<(), Overrun> {
        let facing = self.facing(state);
        let mut next = self.combat.next(facing, pass.rounds_fought);
        let gain = self.gains.get(usize::from(pass.rounds_fought)).map(|gains| gains.get(state));
        let gain = gain.filter(|_| next == Next::Round && pass.rounds_fought > 0);
        if gain.is_some_and(leaves) {
            next = Next::End;
        }
        let fights = next == Next::Round;
        let strikes =
            fights && Side::BOTH.iter().any(|side| self.combat.strikes_first(*side, facing));
        let mut firing = self.after_first_strike.get(state);
        if fights || firing > 0.0 {
            let fire_misses = self.fire(state, Phase::GeneralFire, weight, pass)?;
            let strike_misses =
                if strikes { self.fire(state, Phase::FirstStrike, weight, pass)? } else { 1.0 };
            if fights {
                let mut rounds = self.before_round.get(state);
                if pass.repeats {
                    // A round in which nothing is hit leads back here, so it is divided out.
                    rounds = (rounds + firing * fire_misses) / (1.0 - strike_misses * fire_misses);
                }
                if strikes {
                    self.after_first_strike
                        .spread(&self.left[Phase::FirstStrike as usize], rounds)?;
                }
                firing += rounds * strike_misses;
            }
            let table = if pass.repeats { &mut self.before_round } else { &mut self.after_round };
            table.spread(&self.left[Phase::GeneralFire as usize], firing)?;
        }
        if let Some(gain) = gain {
            self.held.reserve(&mut self.decisions, 1)?;
            self.decisions.push(Decision {
                places: state,
                chance: self.before_round.get(state),
                gain,
            });
        }
        self.settle(state, next)
    }

    /// Works out what one phase leaves of each side, and gives the chance that it hits nothing.
    fn fire(
        &mut self,
        state: State,
        phase: Phase,
        weight: f64,
        pass: Pass,
    ) -> Result<f64, Overrun> {
        let (mut misses, mut pairs) = (1.0, 1);
        for side in Side::BOTH {
            let mut volley = self.combat.volley(side.enemy(), phase, self.facing(state));
            if side == Side::Defender && phase == Phase::GeneralFire {
                volley.bombardment = pass.bombardment;
            }
            let target = Target { roster: &mut self.rosters[side], place: state[side], weight };
            let left = &mut self.left[phase as usize][side];
            self.casualties.inflict(volley, target, left)?;
            let unhurt = left.first().filter(|(place, _)| *place == state[side]);
            misses *= unhurt.map_or(0.0, |(_, chance)| *chance);
            pairs *= left.len();
        }
        self.work.count(STEPS_A_VISIT + pairs)?;
        Ok(misses)
    }

    /// Does whatever happens in `state` instead of a round.
    fn settle(&mut self, state: State, next: Next) -> Result<(), Overrun> {
        let chance = self.before_round.get(state);
        if next == Next::Round || chance == 0.0 {
            return Ok(());
        } else if next == Next::End {
            self.held.reserve(&mut self.endings, 1)?;
            self.endings.push(Ending { places: state, chance });
            return Ok(());
        }
        let moved = self.moved(state, next)?;
        self.before_round.add(moved, chance)
    }

    fn moved(&mut self, state: State, next: Next) -> Result<State, Overrun> {
        let forces = next.leaves(self.facing(state), &self.rosters.attacker.arms);
        Ok(Sides {
            attacker: self.rosters.attacker.place(forces.attacker)?,
            defender: self.rosters.defender.place(forces.defender)?,
        })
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
        let attacker = self.rosters.attacker.place(opening.attacker)?;
        for (defender, chance) in &opening.defenders {
            let defender = self.rosters.defender.place(*defender)?;
            self.before_round.add(Sides { attacker, defender }, *chance)?;
        }
        for rounds_fought in 0.. {
            if self.before_round.is_empty() {
                break;
            }
            self.visits.iter_mut().for_each(|passes| passes.push(Vec::new()));
            self.run(self.pass(rounds_fought, opening))?;
        }
        Ok(())
    }
}

impl Method for Fleet<'_> {
    fn fight(&mut self, opening: &Opening, order: &Order) -> Result<Endings<'_>, Overrun> {
        self.rosters.attacker =
            Roster::new(self.rosters.attacker.arms.clone(), order.clone(), self.work);
        if self.combat.retreat == Some(Retreat::Best) {
            self.find_gains(opening)?;
        }
        self.follow(opening)?;
        let musters = Sides {
            attacker: self.rosters.attacker.musters(),
            defender: self.rosters.defender.musters(),
        };
        Ok(Endings { musters, list: &self.endings, decisions: &self.decisions })
    }
}
