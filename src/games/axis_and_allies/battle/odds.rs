//! The figures of an answer.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;

use super::play::{Advice, Play, with_best_purchase};
use super::rules::{Side, Sides, Stack, Unit};
use super::solver::{
    Landing, MetaPower, Outcome, Result, RuledOut, Scramble, Split, Tally, chance_of,
    chance_to_capture, chance_to_clear, chance_to_hold, chance_to_retake,
    chance_to_sink_every_ship,
};
use super::{Aim, Hints, Objective, Question};
use crate::budget::Budget;
use crate::dice::{Chance, Distribution, ROUNDING};

/// The likely range leaves out this much at each end.
const UNLIKELY: f64 = 0.1;

#[derive(Debug, Serialize)]
pub struct Odds {
    pub attacker_wins: Chance,
    pub defender_wins: Chance,
    pub both_destroyed: Chance,
    pub undecided: Chance,
    pub undecided_by: Undecided,
    pub captures: Option<Chance>,
    #[serde(flatten)]
    pub hints: Hints,
    /// The territory is taken, and the counter-attack does not retake it.
    pub holds: Option<Chance>,
    pub counter: Option<CounterAttack>,
    /// The sea battle before a landing.
    pub sea: Option<Box<Odds>>,
    pub scramble: Option<Scrambles>,
    /// This and `sinks_every_ship` are for battles at sea.
    pub clears: Option<Chance>,
    pub sinks_every_ship: Option<Chance>,
    #[serde(flatten)]
    pub sides: Sides<Aftermath>,
    /// The defender's losses less the attacker's.
    pub ipc_swing: f64,
    pub metapower: MetaPower,
    pub aim: Option<Aimed>,
    pub bought: Option<Stack>,
    /// The question, with whatever was bought among its units.
    #[serde(skip)]
    pub battle: Question,
    #[serde(skip)]
    pub advice: Advice,
    /// The battle with the fixed orders that were played, or that come nearest.
    #[serde(skip)]
    pub orders: Question,
    /// Whether a side picked its casualties as the dice fell.
    #[serde(skip)]
    pub is_picked: bool,
    #[serde(skip)]
    pub tally: Tally,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Aimed {
    pub name: Aim,
    /// The attacker's figure, whoever chose.
    pub value: f64,
    pub is_proved: bool,
}

/// Given that the territory is taken.
#[derive(Debug, Serialize)]
pub struct CounterAttack {
    pub retakes: Chance,
    pub ipc_lost: f64,
    /// The losses of the units that took the territory.
    pub ipc_destroyed: f64,
}

#[derive(Debug, Serialize)]
pub struct Scrambles {
    /// The other figures are for this one.
    pub best: Stack,
    pub choices: Vec<Scramble>,
}

#[derive(Debug, Serialize)]
pub struct Undecided {
    pub retreat: Chance,
    pub stalemate: Chance,
    pub only_submarines_left: Chance,
}

/// One side's survivors and losses.
#[derive(Debug, Serialize)]
pub struct Aftermath {
    pub survivors: f64,
    pub median_survivors: usize,
    pub likely_survivors: [usize; 2],
    /// Of the results in which anything survives.
    pub likeliest_survivors: Option<Stack>,
    pub ipc_lost: f64,
    /// For each kind of unit, the chance that exactly 0, 1, 2... are left.
    pub left: BTreeMap<Unit, Vec<f64>>,
}

impl Odds {
    pub fn solve(question: &Question, budget: &Budget) -> Result<Self> {
        let bought = with_best_purchase(question, budget)?;
        let question = bought.battle;
        let (hints, play) = Hints::with_play(&question, budget)?;
        let advice = Advice::new(&question, &play, budget)?;
        let Play { tally, orders, is_picked, is_proved } = play;
        let (value, is_proved) = (tally.aim_value(&question), is_proved && bought.is_proved);
        let (aim, bought) =
            (question.aim().map(|name| Aimed { name, value, is_proved }), bought.units);
        let mut odds =
            Self { hints, aim, bought, advice, orders, is_picked, ..Self::of(question, tally) };
        odds.sea.iter_mut().for_each(|sea| sea.hints.play = odds.hints.play.clone());
        Ok(odds)
    }

    /// The figures that `tally` alone gives.
    fn of(battle: Question, tally: Tally) -> Self {
        let question = &battle;
        let exactly = |wanted| chance_of(question, &tally, |outcome| outcome == wanted);
        let counter = |retakes| {
            let lost = tally.counter.as_ref().map(|counter| counter.ipc_lost).unwrap_or_default();
            CounterAttack { retakes, ipc_lost: lost.attacker, ipc_destroyed: lost.defender }
        };
        let landing = tally.landing.as_deref();
        let sea = |it: &Landing| Self::of(question.at_sea(it.scrambled), it.sea.clone());
        let scrambles =
            |it: &Landing| Scrambles { best: it.scrambled, choices: it.scrambles.clone() };
        Self {
            attacker_wins: exactly(Outcome::AttackerWins),
            defender_wins: exactly(Outcome::DefenderWins),
            both_destroyed: exactly(Outcome::BothDestroyed),
            undecided: chance_of(question, &tally, Outcome::is_undecided),
            undecided_by: Undecided {
                retreat: exactly(Outcome::Retreat),
                stalemate: exactly(Outcome::Stalemate),
                only_submarines_left: chance_of(question, &tally, Outcome::is_submarines_left),
            },
            captures: chance_to_capture(question, &tally),
            hints: Hints::default(),
            holds: chance_to_hold(question, &tally),
            counter: chance_to_retake(question, &tally).map(counter),
            sea: landing.map(sea).map(Box::new),
            scramble: landing.filter(|landing| landing.scrambles.len() > 1).map(scrambles),
            clears: chance_to_clear(question, &tally),
            sinks_every_ship: chance_to_sink_every_ship(question, &tally),
            sides: Sides::from_fn(|side| Aftermath::new(question, &tally, side)),
            ipc_swing: tally.ipc_swing(),
            metapower: MetaPower::new(question),
            aim: None,
            bought: None,
            advice: Advice::default(),
            orders: battle.clone(),
            is_picked: false,
            battle,
            tally,
        }
    }

    /// The attacker's chance.
    pub fn chance_to(&self, objective: Objective) -> Chance {
        objective.chance(Side::Attacker, &self.battle, &self.tally)
    }

    /// The IPC swing, with the territory and the counter-attack if the aim is profit.
    pub fn profit(&self) -> f64 {
        if self.battle.seeks_profit() { self.tally.profit(&self.battle) } else { self.ipc_swing }
    }

    /// The battle itself or, in a landing, the land battle if every transport gets through.
    pub fn last_battle(&self) -> Cow<'_, Question> {
        let on_land = self.tally.landing.as_ref().map(|it| self.battle.best_landing(it.scrambled));
        on_land.map_or(Cow::Borrowed(&self.battle), Cow::Owned)
    }

    /// Each margin, which is the attacker's survivors minus the defender's, with its chance.
    pub fn margins(&self) -> impl Iterator<Item = (i64, f64)> {
        (self.tally.lowest_margin..).zip(self.tally.margins.iter().copied())
    }

    /// The chance of a margin that passes `test`.
    pub fn chance_of_margin(&self, test: impl Fn(i64) -> bool + Copy) -> Chance {
        let margins = |wanted| self.margins().filter(move |(margin, _)| test(*margin) == wanted);
        let [happens, fails] = [true, false].map(|it| margins(it).map(|(_, chance)| chance).sum());
        let ruled_out =
            RuledOut { happens: margins(true).count() == 0, fails: margins(false).count() == 0 };
        Split { happens, fails }.chance_given(ruled_out, &self.tally)
    }
}

impl Aftermath {
    fn new(question: &Question, tally: &Tally, side: Side) -> Self {
        let mut by_count = vec![0.0; tally.margins.len()];
        let mut likeliest = (None, 0.0);
        let most = |unit| {
            let waves = (0..question.waves().len()).map(|index| question.wave(side, index));
            waves.map(|wave| wave.units[unit]).max().unwrap_or(0)
        };
        let scrambled = tally.landing.as_ref().filter(|_| side == Side::Defender);
        let scrambled = scrambled.map(|landing| landing.scrambled).unwrap_or_default();
        let zeros = |(unit, _)| (unit, vec![0.0; usize::from(most(unit) - scrambled[unit]) + 1]);
        let mut left =
            BTreeMap::from_iter((question.fighting_units(side) - scrambled).iter().map(zeros));
        for (stack, &chance) in &tally.survivors[side] {
            by_count[usize::from(stack.total())] += chance;
            for (unit, chances) in &mut left {
                chances[usize::from(stack[*unit])] += chance;
            }
            if !stack.is_empty() && chance > likeliest.1 * (1.0 + ROUNDING) {
                likeliest = (Some(*stack), chance);
            }
        }
        let by_count = Distribution::new(by_count);
        Self {
            survivors: by_count.mean(),
            median_survivors: by_count.median(),
            likely_survivors: [UNLIKELY, 1.0 - UNLIKELY].map(|share| by_count.quantile(share)),
            likeliest_survivors: likeliest.0,
            ipc_lost: tally.ipc_lost[side],
            left,
        }
    }
}
