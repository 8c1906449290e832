//! How a unit stands after one turn, and the chance that it is still alive after each attack.

use serde::Serialize;

use super::state_graph::{Edge, Node, StateGraph};
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution, ROUNDING};

/// A decline is followed until the unit is less likely than this to be alive.
const NEARLY_GONE: f64 = 0.01;
/// A unit that lasts longer than this on average is followed in strides, not attack by attack.
const LONGEST_WALK: f64 = 250.0;
/// The mean is at most this many strides away.
const STRIDES_TO_THE_MEAN: f64 = 32.0;
/// A round has three order markers.
const TURNS_SHOWN: usize = 3;
/// No chance is carried on as less than this, so that underflow cannot make one look impossible.
const LEAST: f64 = 1e-150;
/// A turn that can go on for ever is followed until what is left could change no digit of a sum.
const NEGLIGIBLE: f64 = 1e-18;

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
    /// After 0, 1, 2... attacks, for at least a round of turns.
    pub moments: Vec<Moment>,
    pub curve: Vec<Moment>,
    pub median: f64,
}

/// The harm that the typed attacks do in one turn.
#[derive(Debug)]
pub struct TurnHarm {
    pub dies: Chance,
    pub killed: Distribution,
    /// Wounds beyond a figure's life are lost.
    pub wounds: Distribution,
    /// The likeliest number of attacks in a turn that the unit lives through.
    pub attacks: Option<usize>,
    /// No other number is possible.
    pub is_fixed: bool,
}

pub struct Timeline<'a> {
    graph: &'a StateGraph<'a>,
    budget: &'a Budget,
}

/// The chance of each node of one stage, lap by lap, and last of all that of the end.
#[derive(Clone)]
struct StateVector {
    attacks: f64,
    stage: usize,
    chances: Vec<f64>,
}

/// Whole rounds of the stages taken at once: where each node of the first stage leads.
struct MatrixPower {
    attacks: f64,
    rows: Vec<StateVector>,
}

impl StateVector {
    fn destroyed(&self) -> f64 {
        self.chances[self.chances.len() - 1]
    }

    fn standing(&self) -> &[f64] {
        &self.chances[..self.chances.len() - 1]
    }

    fn is_past_median(&self) -> bool {
        self.destroyed() >= 0.5 - ROUNDING
    }

    fn after(&self, power: &MatrixPower) -> Self {
        let (width, end) = (power.rows.len(), self.standing().len());
        let mut chances = vec![0.0; end + 1];
        chances[end] = self.destroyed();
        for (place, weight) in self.standing().iter().enumerate().filter(|(_, it)| **it > LEAST) {
            let lap = place - place % width;
            let (lives, dies) = power.rows[place % width].chances.split_at(end - lap);
            chances[lap..].iter_mut().zip(lives).for_each(|(total, it)| *total += weight * it);
            chances[end] += weight * dies.iter().sum::<f64>();
        }
        // Squaring a chance near 1 again and again would magnify its rounding.
        let total: f64 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        Self { attacks: self.attacks + power.attacks, stage: 0, chances }
    }
}

impl<'a> Timeline<'a> {
    pub fn new(graph: &'a StateGraph, budget: &'a Budget) -> Self {
        Self { graph, budget }
    }

    /// How things stand at the start and after each of the first `attacks`.
    pub fn first(&self, attacks: usize) -> Result<Vec<Moment>, Overrun> {
        self.walk(self.start(0)).take(attacks + 1).map(|vector| Ok(self.moment(&vector?))).collect()
    }

    pub fn turn(&self) -> Result<TurnHarm, Overrun> {
        let StateGraph { figures, life, .. } = *self.graph;
        let mut killed = vec![0.0; figures as usize + 1];
        let mut damage = vec![0.0; (figures * life) as usize + 1];
        let (mut vector, mut lengths) = (self.start(0), Vec::new());
        let left = loop {
            let mut ended = 0.0;
            vector = self.step(&vector, |edge, lap, node, chance| {
                if edge.ends_turn {
                    let slain = lap + node.slain as usize;
                    killed[slain] += chance;
                    damage[slain * life as usize + node.wounds as usize] += chance;
                    ended += chance;
                }
                edge.ends_turn
            })?;
            lengths.extend((ended > 0.0).then_some((vector.attacks as usize, ended)));
            let left: f64 = vector.standing().iter().sum();
            if left == 0.0 || (left < NEGLIGIBLE && !lengths.is_empty()) {
                break left;
            }
        };
        let lives = killed.iter().sum::<f64>() + left;
        (killed[figures as usize], damage[(figures * life) as usize]) =
            (vector.destroyed(), vector.destroyed());
        let may_yet_die = left > 0.0 && self.graph.can_end();
        let chance = if may_yet_die { Chance::uncertain } else { Chance::exact };
        let before = self.graph.stages[0][0].wounds as usize;
        Ok(TurnHarm {
            dies: chance(vector.destroyed(), lives),
            killed: Distribution::new(killed),
            wounds: Distribution::new(damage.split_off(before)),
            attacks: lengths.iter().max_by(|one, other| one.1.total_cmp(&other.1)).map(|it| it.0),
            is_fixed: lengths.len() < 2,
        })
    }

    /// `turn` is the attacks in one turn.
    pub fn decline(&self, mean: f64, turn: usize) -> Result<Decline, Overrun> {
        let shown = TURNS_SHOWN * turn;
        if mean > LONGEST_WALK {
            let moments = self.first(shown)?;
            if mean.is_finite() {
                return self.stride(&self.powers(mean / STRIDES_TO_THE_MEAN)?, moments);
            }
            // The unit may still die to a power that is soon used up.
            let median = moments.iter().find(|it| it.alive.value() <= 0.5 + ROUNDING);
            let median = median.map_or(mean, |moment| moment.attacks);
            return Ok(Decline { curve: moments.clone(), moments, median });
        }
        let (mut moments, mut median) = (Vec::new(), f64::INFINITY);
        for vector in self.walk(self.start(0)) {
            let vector = vector?;
            moments.push(self.moment(&vector));
            if vector.is_past_median() {
                median = median.min(vector.attacks);
            }
            if moments.len() > shown && vector.destroyed() > 1.0 - NEARLY_GONE {
                break;
            }
        }
        let is_gone = |moment: &Moment| moment.alive.value() < NEARLY_GONE;
        let length = moments.iter().position(is_gone).map_or(moments.len(), |last| last + 1);
        Ok(Decline { curve: moments[..length].to_vec(), moments, median })
    }

    fn start(&self, node: usize) -> StateVector {
        let mut chances = vec![0.0; self.graph.laps * self.graph.stages[0].len() + 1];
        chances[node] = 1.0;
        StateVector { attacks: 0.0, stage: 0, chances }
    }

    /// One more attack. `takes` sees each move to a lap and a node, and may take its chance away.
    fn step(
        &self,
        vector: &StateVector,
        mut takes: impl FnMut(&Edge, usize, &Node, f64) -> bool,
    ) -> Result<StateVector, Overrun> {
        self.budget.poll()?;
        let StateGraph { stages, laps, .. } = self.graph;
        let stage = (vector.stage + 1) % stages.len();
        let (nodes, next) = (&stages[vector.stage], &stages[stage]);
        let (mut chances, mut destroyed) = (vec![0.0; laps * next.len() + 1], vector.destroyed());
        for (lap, weights) in vector.standing().chunks(nodes.len()).enumerate() {
            for (node, weight) in nodes.iter().zip(weights).filter(|(_, weight)| **weight > 0.0) {
                for edge in &node.edges {
                    let (lap, to) = (lap + usize::from(edge.laps), edge.to as usize);
                    let chance = weight.max(LEAST) * edge.chance;
                    if lap >= *laps {
                        destroyed += chance;
                    } else if !takes(edge, lap, &next[to], chance) {
                        chances[lap * next.len() + to] += chance;
                    }
                }
            }
        }
        chances[laps * next.len()] = destroyed;
        Ok(StateVector { attacks: vector.attacks + 1.0, stage, chances })
    }

    /// `from`, and the vector after each further attack.
    fn walk(&self, mut from: StateVector) -> impl Iterator<Item = Result<StateVector, Overrun>> {
        std::iter::once(Ok(from.clone())).chain(std::iter::repeat_with(move || {
            from = self.step(&from, |_, _, _, _| false)?;
            Ok(from.clone())
        }))
    }

    /// One round of the stages, two, four and so on, until one spans `longest` attacks or more.
    fn powers(&self, longest: f64) -> Result<Vec<MatrixPower>, Overrun> {
        let (period, width) = (self.graph.stages.len(), self.graph.stages[0].len());
        let mut held = self.budget.holding_nothing();
        let mut powers = Vec::<MatrixPower>::new();
        while powers.last().is_none_or(|power| power.attacks < longest) {
            held.grow::<f64>(width * width * self.graph.laps)?;
            let row = |node: usize| match powers.last() {
                Some(last) => self.budget.poll().map(|()| last.rows[node].after(last)),
                None => (0..period)
                    .try_fold(self.start(node), |it, _| self.step(&it, |_, _, _, _| false)),
            };
            let rows = (0..width).map(row).collect::<Result<Vec<_>, _>>()?;
            powers.push(MatrixPower { attacks: rows[0].attacks, rows });
        }
        Ok(powers)
    }

    /// Follows the decline by the highest power, then closes in on the median by the lower ones.
    fn stride(&self, powers: &[MatrixPower], moments: Vec<Moment>) -> Result<Decline, Overrun> {
        let (mut vector, mut before_median) = (self.start(0), self.start(0));
        let mut curve = vec![self.moment(&vector)];
        while vector.destroyed() <= 1.0 - NEARLY_GONE {
            self.budget.poll()?;
            vector = vector.after(&powers[powers.len() - 1]);
            curve.push(self.moment(&vector));
            if !vector.is_past_median() {
                before_median = vector.clone();
            }
        }
        for power in powers.iter().rev() {
            let further = before_median.after(power);
            if !further.is_past_median() {
                before_median = further;
            }
        }
        let mut median = before_median.attacks;
        for vector in self.walk(before_median).take(self.graph.stages.len()) {
            median += f64::from(!vector?.is_past_median());
        }
        Ok(Decline { moments, curve, median })
    }

    fn moment(&self, vector: &StateVector) -> Moment {
        let nodes = &self.graph.stages[vector.stage];
        let laps = vector.standing().chunks(nodes.len()).zip(0..);
        let left = laps.flat_map(|(chances, lap)| {
            let left = move |node: &Node| f64::from(self.graph.figures - lap - node.slain);
            chances.iter().zip(nodes).map(move |(chance, node)| chance * left(node))
        });
        let alive = Chance::exact(vector.standing().iter().sum(), vector.destroyed());
        Moment { attacks: vector.attacks, alive, figures_left: left.sum() }
    }
}
