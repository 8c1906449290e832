//! The rounds of one wave: valued backwards, and then followed forwards.

use super::rules::{Dice, ForceSummary, Side, Sides};
use super::{
    Combat, Decision, Ending, Exchange, Facing, ForceTable, Next, Phase, Place, Question, Result,
    Retreat, State, Table, Value, Weighed, Work, leaves,
};
use crate::budget::Held;

const NO_EXCHANGE: Weighed = Weighed { value: Value { chance: 0.0, profit: 0.0 }, misses: 1.0 };

/// The value of each state after some number of rounds.
pub struct Values<'a> {
    pub before_round: Table<Value>,
    after_first_strike: Table<Value>,
    /// The gain from staying, if the attacker retreats whenever that pays.
    gains: Table<f64>,
    held: Held<'a>,
}

/// How much of one attacker's row the first round needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Needed {
    Nothing,
    AfterFirstStrike,
    All,
}

#[derive(Default)]
pub struct Results {
    pub endings: Vec<Ending>,
    pub decisions: Vec<Decision>,
}

/// The chance that has come to each state in one pass.
struct Chances {
    before_round: Table<f64>,
    after_first_strike: Table<f64>,
    after_round: Table<f64>,
    /// Of this pass and those before it.
    results: Results,
}

pub struct Rounds<'a, 'b> {
    pub forces: &'b mut Sides<ForceTable<'a>>,
    combat: Combat,
    has_submarines: bool,
    /// Before the states that are in hand.
    rounds_fought: u16,
    /// Dice that join the attacker's in the first round.
    bombardment: Dice,
    first_strike: Exchange<'a>,
    general_fire: Exchange<'a>,
    work: &'a Work<'a>,
}

fn at<T: Copy>(table: &Table<T>, state: State) -> T {
    table[state.attacker as usize][state.defender as usize]
}

fn at_mut<T>(table: &mut Table<T>, state: State) -> &mut T {
    &mut table[state.attacker as usize][state.defender as usize]
}

impl<'a, 'b> Rounds<'a, 'b> {
    pub fn new(
        question: &Question,
        forces: &'b mut Sides<ForceTable<'a>>,
        bombardment: Dice,
        work: &'a Work,
    ) -> Self {
        Self {
            combat: Combat::new(question),
            has_submarines: question.has_submarines(),
            rounds_fought: 0,
            first_strike: Exchange::new(question.low_luck, work),
            general_fire: Exchange::new(question.low_luck, work),
            forces,
            bombardment,
            work,
        }
    }

    fn facing(&self, state: State) -> Facing<'_> {
        Sides::from_fn(|side| &self.forces[side].summaries[state[side] as usize])
    }

    fn moved(&self, state: State, next: Next) -> State {
        let forces = next.leaves(self.facing(state), self.forces.attacker.arms());
        Sides::from_fn(|side| self.forces[side].place(forces[side]))
    }

    fn weigh(&mut self, state: State, phase: Phase, values: &Table<Value>) -> Result<Weighed> {
        let facing = self.facing(state);
        if phase == Phase::FirstStrike && !self.combat.has_first_strike(facing) {
            return Ok(NO_EXCHANGE);
        }
        let mut volleys = Sides::from_fn(|side| self.combat.volley(side, phase, facing));
        if self.rounds_fought == 0 && phase == Phase::GeneralFire {
            volleys.attacker.bombardment = self.bombardment;
        }
        let having_fired = |side: Side| self.forces[side].having_fired(state[side]);
        let (exchange, targets) = match phase {
            Phase::FirstStrike => (&mut self.first_strike, state),
            Phase::GeneralFire => (&mut self.general_fire, Sides::from_fn(having_fired)),
        };
        let weighed = exchange.weigh(self.forces, targets, volleys, values)?;
        Ok(if targets == state { weighed } else { Weighed { misses: 0.0, ..weighed } })
    }

    /// The values after 0, 1, 2... rounds.
    pub fn value(
        &mut self,
        in_first_round: impl Fn(&ForceSummary) -> Needed,
        ending: impl Fn(Facing) -> Value,
    ) -> Result<Vec<Values<'a>>> {
        let mut all: Vec<Values> = Vec::new();
        for rounds_fought in (0..=self.combat.rounds.unwrap_or(1)).rev() {
            self.rounds_fought = rounds_fought;
            let (rows, columns) = (self.forces.attacker.len(), self.forces.defender.len());
            let mut values = Values {
                before_round: vec![Vec::new(); rows],
                after_first_strike: vec![Vec::new(); rows],
                gains: vec![Vec::new(); rows],
                held: self.work.holding_nothing(),
            };
            values.held.grow::<Vec<f64>>(3 * rows)?;
            for (attacker, row) in (0..).zip(0..rows) {
                let summary = &self.forces.attacker.summaries[row];
                let needed = if rounds_fought == 0 { in_first_round(summary) } else { Needed::All };
                if needed == Needed::Nothing {
                    continue;
                }
                self.add_row(&mut values, row)?;
                self.forget();
                for defender in 0..columns as Place {
                    let state = Sides { attacker, defender };
                    self.value_state(state, needed, &ending, &mut values, all.last())?;
                }
            }
            all.push(values);
        }
        all.reverse();
        Ok(all)
    }

    fn add_row(&self, values: &mut Values, row: usize) -> Result<()> {
        let columns = self.forces.defender.len();
        let [struck, gains] =
            [self.has_submarines, self.decides()].map(|is_used| if is_used { columns } else { 0 });
        values.held.grow::<f64>(2 * (columns + struck) + gains)?;
        values.before_round[row] = vec![Value::default(); columns];
        values.after_first_strike[row] = vec![Value::default(); struck];
        values.gains[row] = vec![0.0; gains];
        Ok(())
    }

    fn forget(&mut self) {
        self.first_strike.forget();
        self.general_fire.forget();
    }

    fn decides(&self) -> bool {
        self.rounds_fought > 0 && self.combat.retreat == Some(Retreat::Best)
    }

    /// The step that a retreat would be, if the attacker has that choice to make.
    fn choice_to_leave(&self, state: State) -> Option<Next> {
        let retreat = || Combat::retreat(self.facing(state).attacker);
        self.decides().then(retreat).filter(|next| *next != Next::Round)
    }

    fn value_state(
        &mut self,
        state: State,
        needed: Needed,
        ending: impl Fn(Facing) -> Value,
        values: &mut Values,
        later: Option<&Values>,
    ) -> Result<()> {
        let next = self.combat.next(self.facing(state), self.rounds_fought);
        let fires = next == Next::Round
            || (self.has_submarines && Some(self.rounds_fought) != self.combat.rounds);
        let after_round = &later.unwrap_or(values).before_round;
        let fire =
            if fires { self.weigh(state, Phase::GeneralFire, after_round)? } else { NO_EXCHANGE };
        // This state's own value is still 0, so `fire` leaves out the round that comes back here.
        let comes_back = if self.combat.repeats(self.rounds_fought) { fire.misses } else { 0.0 };
        let value = match next {
            _ if needed == Needed::AfterFirstStrike => Value::default(),
            Next::End => ending(self.facing(state)),
            Next::Round => {
                let strike = self.weigh(state, Phase::FirstStrike, &values.after_first_strike)?;
                let mut value = (strike.value + fire.value * strike.misses)
                    * (1.0 - strike.misses * comes_back).recip();
                if let Some(retreat) = self.choice_to_leave(state) {
                    let leaving = match retreat {
                        Next::End => ending(self.facing(state)),
                        _ => at(&values.before_round, self.moved(state, retreat)),
                    };
                    *at_mut(&mut values.gains, state) = value.profit - leaving.profit;
                    value = if leaves(value.profit - leaving.profit) { leaving } else { value };
                }
                value
            }
            _ => at(&values.before_round, self.moved(state, next)),
        };
        *at_mut(&mut values.before_round, state) = value;
        if self.has_submarines {
            *at_mut(&mut values.after_first_strike, state) = fire.value + value * comes_back;
        }
        Ok(())
    }

    /// Follows the chance of each state at the `start` to every ending.
    pub fn follow(
        &mut self,
        start: Table<f64>,
        all: &[Values],
        held: &mut Held,
    ) -> Result<Results> {
        let (rows, columns) = (self.forces.attacker.len(), self.forces.defender.len());
        let zeros = |is_used: bool| vec![vec![0.0; if is_used { columns } else { 0 }]; rows];
        held.grow::<f64>((1 + usize::from(self.has_submarines)) * rows * columns)?;
        let (mut results, mut before_round) = (Results::default(), start);
        for rounds_fought in (0..).take(all.len()) {
            self.rounds_fought = rounds_fought;
            let mut chances = Chances {
                before_round,
                after_first_strike: zeros(self.has_submarines),
                after_round: zeros(!self.combat.repeats(rounds_fought)),
                results,
            };
            for attacker in (0..rows as Place).rev() {
                self.forget();
                self.work.count(5 * columns)?;
                held.reserve(&mut chances.results.endings, columns)?;
                let decisions = if self.decides() { columns } else { 0 };
                held.reserve(&mut chances.results.decisions, decisions)?;
                for defender in (0..columns as Place).rev() {
                    self.visit(Sides { attacker, defender }, all, &mut chances)?;
                }
            }
            (before_round, results) = (chances.after_round, chances.results);
        }
        Ok(results)
    }

    fn visit(&mut self, state: State, all: &[Values], chances: &mut Chances) -> Result<()> {
        let arriving = at(&chances.before_round, state);
        let mut firing =
            if self.has_submarines { at(&chances.after_first_strike, state) } else { 0.0 };
        if self.work.drops(arriving + firing) {
            return Ok(());
        }
        let fought = usize::from(self.rounds_fought);
        let (values, repeats) = (&all[fought], self.combat.repeats(self.rounds_fought));
        let mut next = self.combat.next(self.facing(state), self.rounds_fought);
        if let (Next::Round, Some(retreat)) = (next, self.choice_to_leave(state)) {
            let gain = at(&values.gains, state);
            chances.results.decisions.push(Decision { places: state, chance: arriving, gain });
            next = if leaves(gain) { retreat } else { next };
        }
        if next == Next::Round || firing > 0.0 {
            let after_round = &all.get(fought + 1).unwrap_or(values).before_round;
            let fire = self.weigh(state, Phase::GeneralFire, after_round)?;
            let comes_back = if repeats { fire.misses } else { 0.0 };
            if next == Next::Round && arriving + firing * comes_back > 0.0 {
                let strike = self.weigh(state, Phase::FirstStrike, &values.after_first_strike)?;
                let rounds = (arriving + firing * comes_back) / (1.0 - strike.misses * comes_back);
                if strike.misses < 1.0 {
                    self.first_strike.spread(self.forces, rounds, &mut chances.after_first_strike);
                }
                firing += rounds * strike.misses;
            }
            let table = if repeats { &mut chances.before_round } else { &mut chances.after_round };
            self.general_fire.spread(self.forces, firing, table);
        }
        let chance = at(&chances.before_round, state);
        match next {
            Next::Round => {}
            _ if chance == 0.0 => {}
            Next::End => chances.results.endings.push(Ending { places: state, chance }),
            _ => *at_mut(&mut chances.before_round, self.moved(state, next)) += chance,
        }
        Ok(())
    }
}
