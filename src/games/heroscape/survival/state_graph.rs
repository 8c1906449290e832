//! Every state that a unit can pass through under repeated turns, and its chance after each attack.
//!
//! Two things keep the graph small. Where every figure of a squad fares alike, only one figure's
//! states are held, and each death starts another lap of them. And where a turn has a fixed length,
//! the states fall into stages that follow one another, so a step touches only one stage.

use serde::Serialize;

use crate::budget::{Budget, Held, Overrun};
use crate::dice::{Absorption, Chain, Chance, Distribution, Moves, ROUNDING, States, To};
use crate::games::heroscape::solver::{State, Turn};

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

/// One step is one attack.
pub struct StateGraph<'a> {
    /// The start is the first node of the first stage, and the last stage leads to the first.
    pub stages: Vec<Vec<Node>>,
    pub laps: usize,
    pub figures: u32,
    pub life: u32,
    pub budget: &'a Budget,
    _held: Held<'a>,
}

#[derive(Debug, Clone)]
pub struct Node {
    /// Slain figures, less those that finished laps stand for.
    pub slain: u32,
    /// Wounds on the living figures.
    pub wounds: u32,
    pub edges: Vec<Edge>,
}

#[derive(Debug, Clone, Copy)]
pub struct Edge {
    /// A place in the next stage. It means nothing if the edge ends every lap.
    pub to: u32,
    /// The laps that it ends.
    pub laps: u8,
    pub ends_turn: bool,
    pub chance: f64,
}

impl<'a> StateGraph<'a> {
    /// Until `deaths` figures have died.
    pub fn new(mut turn: Turn<'a>, deaths: u32, is_lapped: bool) -> Result<Self, Overrun> {
        let (figures, life, budget) = (turn.defender.figures, turn.defender.life, turn.budget);
        let laps = if is_lapped { deaths } else { 1 };
        let mut states = States::new(4 * size_of::<State>(), budget);
        states.number(turn.start())?;
        let (mut nodes, mut depths, mut period) = (Vec::new(), vec![0_usize], 0);
        while let Some(number) = states.visit() {
            let (state, depth) = (states[number], depths[number] + 1);
            let branches = turn.step(state)?;
            states.held.grow::<Edge>(branches.len())?;
            let mut edges = Vec::<Edge>::with_capacity(branches.len());
            for mut branch in branches {
                let slain = figures - u32::from(branch.state.defender.alive);
                let (mut to, mut ended) = (0, laps);
                if slain < deaths {
                    ended = if is_lapped { slain } else { 0 };
                    branch.state.defender.alive += ended as u16;
                    to = states.number(branch.state)?;
                    depths.resize(states.count(), depth);
                    period = greatest_common_divisor(period, depth - depths[to]);
                }
                let (to, laps, ends_turn) = (to as u32, ended as u8, branch.is_turn_over);
                let is_same = |it: &Edge| (it.to, it.laps, it.ends_turn) == (to, laps, ends_turn);
                match edges.iter().position(is_same) {
                    Some(same) => edges[same].chance += branch.chance,
                    None => edges.push(Edge { to, laps, ends_turn, chance: branch.chance }),
                }
            }
            let alive = u32::from(state.defender.alive);
            let wounds = alive * life - state.defender.life_left(life);
            nodes.push(Node { slain: figures - alive, wounds, edges });
        }
        let stages = in_stages(nodes, &depths, period.max(1));
        Ok(Self { stages, laps: laps as usize, figures, life, budget, _held: states.held })
    }

    pub fn states(&self) -> usize {
        self.stages.iter().map(Vec::len).sum()
    }

    /// Whether any run of luck gets to the end.
    pub fn can_end(&self) -> bool {
        self.stages.iter().flatten().flat_map(|node| &node.edges).any(|edge| edge.laps > 0)
    }

    /// The mean number of attacks to the end of the last lap.
    pub fn mean(&self) -> Result<f64, Overrun> {
        self.mean_cost(|_| 1.0)
    }

    /// For a graph of one lap, in which the last death ends a turn.
    pub fn mean_turns(&self) -> Result<f64, Overrun> {
        let ending = |edge: &Edge| edge.ends_turn.then_some(edge.chance);
        self.mean_cost(|node| node.edges.iter().filter_map(ending).sum())
    }

    fn mean_cost(&self, cost: impl Fn(&Node) -> f64) -> Result<f64, Overrun> {
        type Place = (usize, u32);
        // Each way that a lap can end: how many laps that ends, and where the next one starts.
        let mut ends = States::<(usize, Place)>::new(0, self.budget);
        let (mut chain, mut next_start, mut runs) = (Chain::new(self.budget), Some((0, 0)), vec![]);
        while let Some(start) = next_start {
            let absorption = chain.absorption(start, |(stage, place): Place| {
                let node = &self.stages[stage][place as usize];
                let mut to = Vec::with_capacity(node.edges.len());
                for edge in &node.edges {
                    let next = ((stage + 1) % self.stages.len(), edge.to);
                    let reached = match usize::from(edge.laps) {
                        0 => To::State(next),
                        laps if laps < self.laps => To::End(ends.number((laps, next))?),
                        laps => To::End(ends.number((laps, (0, 0)))?),
                    };
                    to.push((reached, edge.chance));
                }
                Ok(Moves::new(cost(node), to))
            });
            runs.push(absorption?.clone());
            next_start = ends.visit().map(|end| ends[end].1);
        }
        // By the laps still to run, then for the first start and for that of each end.
        let mut means = vec![vec![0.0; runs.len()]];
        for left in 1..=self.laps {
            self.budget.poll()?;
            let later = |&(end, chance): &(usize, f64)| {
                chance.max(f64::MIN_POSITIVE) * means[left.saturating_sub(ends[end].0)][end + 1]
            };
            let mean = |run: &Absorption| run.cost + run.ends.iter().map(later).sum::<f64>();
            means.push(runs.iter().map(mean).collect());
        }
        Ok(means[self.laps][0])
    }
}

fn in_stages(nodes: Vec<Node>, depths: &[usize], period: usize) -> Vec<Vec<Node>> {
    let (mut stages, mut places) = (vec![Vec::new(); period], Vec::new());
    for (node, depth) in nodes.into_iter().zip(depths) {
        places.push(stages[depth % period].len() as u32);
        stages[depth % period].push(node);
    }
    let edges = stages.iter_mut().flatten().flat_map(|node| &mut node.edges);
    edges.for_each(|edge| edge.to = places[edge.to as usize]);
    stages
}

fn greatest_common_divisor(one: usize, other: usize) -> usize {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}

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

impl StateGraph<'_> {
    /// How things stand at the start and after each of the first `attacks`.
    pub fn moments(&self, attacks: usize) -> Result<Vec<Moment>, Overrun> {
        self.walk(self.start(0)).take(attacks + 1).map(|vector| Ok(self.moment(&vector?))).collect()
    }

    pub fn one_turn(&self) -> Result<TurnHarm, Overrun> {
        let Self { figures, life, .. } = *self;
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
        let may_yet_die = left > 0.0 && self.can_end();
        let chance = if may_yet_die { Chance::uncertain } else { Chance::exact };
        let before = self.stages[0][0].wounds as usize;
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
            let moments = self.moments(shown)?;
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
        let mut chances = vec![0.0; self.laps * self.stages[0].len() + 1];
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
        let Self { stages, laps, .. } = self;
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
        let (period, width) = (self.stages.len(), self.stages[0].len());
        let mut held = self.budget.holding_nothing();
        let mut powers = Vec::<MatrixPower>::new();
        while powers.last().is_none_or(|power| power.attacks < longest) {
            held.grow::<f64>(width * width * self.laps)?;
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
        for vector in self.walk(before_median).take(self.stages.len()) {
            median += f64::from(!vector?.is_past_median());
        }
        Ok(Decline { moments, curve, median })
    }

    fn moment(&self, vector: &StateVector) -> Moment {
        let nodes = &self.stages[vector.stage];
        let laps = vector.standing().chunks(nodes.len()).zip(0..);
        let left = laps.flat_map(|(chances, lap)| {
            let left = move |node: &Node| f64::from(self.figures - lap - node.slain);
            chances.iter().zip(nodes).map(move |(chance, node)| chance * left(node))
        });
        let alive = Chance::exact(vector.standing().iter().sum(), vector.destroyed());
        Moment { attacks: vector.attacks, alive, figures_left: left.sum() }
    }
}
