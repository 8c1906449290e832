//! The chance that a unit is still alive after each attack.

use serde::Serialize;

use super::transition::Transition;
use super::{Roll, Run};
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, ROUNDING};
use crate::games::heroscape::rules::Unit;

/// A decline is followed until the unit is less likely than this to be alive.
const NEARLY_GONE: f64 = 0.01;
/// A unit that lasts longer than this on average is followed in strides, not attack by attack.
const LONGEST_WALK: f64 = 250.0;
/// The mean is at most this many strides away.
const STRIDES_TO_THE_MEAN: f64 = 32.0;
/// A round has three order markers.
const ACTIVATIONS_SHOWN: usize = 3;

/// How things stand after some attacks. In JSON it is the chance alone.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(transparent)]
pub struct Moment {
    #[serde(skip)]
    pub attacks: f64,
    pub alive: Chance,
    /// On average.
    #[serde(skip)]
    pub figures_left: f64,
}

pub struct Decline {
    /// After 0, 1, 2... attacks, for at least a round of activations.
    pub moments: Vec<Moment>,
    pub curve: Vec<Moment>,
    pub median: f64,
}

pub struct Timeline<'a> {
    unit: &'a Unit,
    run: &'a Run,
    /// One for each of the run's rolls.
    transitions: Vec<Transition>,
    /// The first attack that can destroy the unit, and the last that may be needed. They tell
    /// what is certain, which a sum that has underflowed cannot.
    soonest: f64,
    latest: f64,
}

/// The chance of each damage after a number of attacks.
#[derive(Clone)]
struct State {
    attacks: f64,
    chances: Vec<f64>,
}

impl State {
    fn after(&self, transition: &Transition, attacks: f64) -> Self {
        Self { attacks: self.attacks + attacks, chances: transition.apply(&self.chances) }
    }

    fn destroyed(&self) -> f64 {
        self.chances[self.chances.len() - 1]
    }

    fn is_past_median(&self) -> bool {
        self.destroyed() >= 0.5 - ROUNDING
    }
}

impl<'a> Timeline<'a> {
    pub fn new(unit: &'a Unit, run: &'a Run) -> Self {
        let transitions =
            run.rolls().iter().map(|roll| Transition::of_one(roll, unit.life as usize));
        Self {
            unit,
            run,
            transitions: transitions.collect(),
            soonest: attacks_needed(unit, run, Roll::most_wounds),
            latest: attacks_needed(unit, run, Roll::fewest_wounds),
        }
    }

    /// How things stand at the start and after each of the first `attacks`.
    pub fn first(&self, attacks: usize, budget: &Budget) -> Result<Vec<Moment>, Overrun> {
        let states = self.walk(self.start()).take(attacks + 1);
        states.map(|state| budget.poll().map(|()| self.moment(&state))).collect()
    }

    /// The chance of each damage after the typed attacks. Wounds beyond a figure's life are lost.
    pub fn damage(&self) -> Vec<f64> {
        self.walk(self.start())
            .nth(self.run.attacks())
            .map(|state| state.chances)
            .unwrap_or_default()
    }

    pub fn decline(&self, mean: f64, budget: &Budget) -> Result<Decline, Overrun> {
        let shown = ACTIVATIONS_SHOWN * self.run.attacks();
        if mean > LONGEST_WALK {
            let moments = self.first(shown, budget)?;
            if mean.is_infinite() {
                return Ok(Decline { curve: moments.clone(), moments, median: mean });
            }
            let leaps = self.leaps(mean / STRIDES_TO_THE_MEAN, budget)?;
            return self.stride(&leaps, moments, budget);
        }
        let (mut moments, mut median) = (Vec::new(), f64::INFINITY);
        for state in self.walk(self.start()) {
            budget.poll()?;
            moments.push(self.moment(&state));
            if state.is_past_median() {
                median = median.min(state.attacks);
            }
            if moments.len() > shown && state.destroyed() > 1.0 - NEARLY_GONE {
                break;
            }
        }
        let is_gone = |moment: &Moment| moment.alive.value() < NEARLY_GONE;
        let length = moments.iter().position(is_gone).map_or(moments.len(), |last| last + 1);
        Ok(Decline { curve: moments[..length].to_vec(), moments, median })
    }

    fn full_damage(&self) -> usize {
        (self.unit.figures * self.unit.life) as usize
    }

    fn start(&self) -> State {
        let mut chances = vec![0.0; self.full_damage() + 1];
        chances[self.unit.wounds as usize] = 1.0;
        State { attacks: 0.0, chances }
    }

    fn cycle(&self) -> impl Iterator<Item = &Transition> + Clone {
        self.run.cycle().iter().map(|place| &self.transitions[*place])
    }

    /// `from`, which is at the start of a cycle, and the state after each further attack.
    fn walk(&self, from: State) -> impl Iterator<Item = State> {
        let mut attacks = self.cycle().cycle();
        std::iter::successors(Some(from), move |state| Some(state.after(attacks.next()?, 1.0)))
    }

    /// One cycle, two, four and so on, until a leap is `longest` attacks or more.
    fn leaps(&self, longest: f64, budget: &Budget) -> Result<Vec<Leap>, Overrun> {
        let damage = self.full_damage();
        let mut cycle = self.transitions[0].clone();
        for attack in self.cycle().skip(1) {
            budget.poll()?;
            cycle = cycle.then(attack, damage);
        }
        let mut leaps = vec![Leap { attacks: self.run.cycle().len() as f64, transition: cycle }];
        while let Some(Leap { attacks, transition }) =
            leaps.last().filter(|it| it.attacks < longest)
        {
            let _held = budget.hold::<f64>(leaps.len() * self.unit.life as usize * damage)?;
            leaps.push(Leap {
                attacks: 2.0 * attacks,
                transition: transition.then(transition, damage),
            });
        }
        Ok(leaps)
    }

    /// Follows the decline by the longest leap, then closes in on the median by the shorter ones.
    fn stride(
        &self,
        leaps: &[Leap],
        moments: Vec<Moment>,
        budget: &Budget,
    ) -> Result<Decline, Overrun> {
        let longest = &leaps[leaps.len() - 1];
        let (mut state, mut before_median) = (self.start(), self.start());
        let mut curve = vec![self.moment(&state)];
        while state.destroyed() <= 1.0 - NEARLY_GONE {
            budget.poll()?;
            state = state.after(&longest.transition, longest.attacks);
            curve.push(self.moment(&state));
            if !state.is_past_median() {
                before_median = state.clone();
            }
        }
        for leap in leaps.iter().rev() {
            let further = before_median.after(&leap.transition, leap.attacks);
            if !further.is_past_median() {
                before_median = further;
            }
        }
        let last_cycle = self.walk(before_median).take(self.run.cycle().len());
        let last_short = last_cycle.take_while(|state| !state.is_past_median()).last();
        let median = last_short.map_or(0.0, |state| state.attacks) + 1.0;
        Ok(Decline { moments, curve, median })
    }

    fn moment(&self, state: &State) -> Moment {
        let standing = &state.chances[..self.full_damage()];
        let alive = match state.attacks {
            attacks if attacks < self.soonest => Chance::CERTAIN,
            attacks if attacks >= self.latest => Chance::IMPOSSIBLE,
            _ => Chance::uncertain(standing.iter().sum(), state.destroyed()),
        };
        let by_figure = standing.chunks(self.unit.life as usize).zip((1..=self.unit.figures).rev());
        let weighted =
            by_figure.map(|(chances, left)| chances.iter().sum::<f64>() * f64::from(left));
        Moment { attacks: state.attacks, alive, figures_left: weighted.sum() }
    }
}

/// Whole cycles taken at once.
struct Leap {
    attacks: f64,
    transition: Transition,
}

/// How many attacks destroy the unit if each always gives `wounds`.
fn attacks_needed(unit: &Unit, run: &Run, wounds: fn(&Roll) -> usize) -> f64 {
    let cycle: Vec<usize> = run.cycle().iter().map(|place| wounds(&run.rolls()[*place])).collect();
    if cycle.iter().all(|wounds| *wounds == 0) {
        return f64::INFINITY;
    }
    let mut life_left = unit.life_left();
    let survived = cycle.iter().cycle().take_while(|wounds| {
        life_left -= ((life_left - 1) % unit.life as usize + 1).min(**wounds);
        life_left > 0
    });
    survived.count() as f64 + 1.0
}
