//! Every state that a unit can pass through under repeated turns, with one attack to a step.
//!
//! Two things keep it small. Where every figure of a squad fares alike, only one figure's states
//! are held, and each death starts another lap of them. And where a turn has a fixed length, the
//! states fall into stages that follow one another, so a step touches only one stage.

use crate::budget::{Budget, Held, Overrun};
use crate::dice::{Chain, Moves, States, To};
use crate::games::heroscape::solver::{State, Turn};

pub struct StateGraph<'a> {
    /// The start is the first node of the first stage, and the last stage leads to the first.
    pub stages: Vec<Vec<Node>>,
    pub laps: usize,
    pub figures: u32,
    pub life: u32,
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
    pub fn new(
        turn: &mut Turn,
        deaths: u32,
        is_lapped: bool,
        budget: &'a Budget,
    ) -> Result<Self, Overrun> {
        let (figures, life) = (turn.defender.figures, turn.defender.life);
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
        Ok(Self { stages, laps: laps as usize, figures, life, _held: states.held })
    }

    pub fn states(&self) -> usize {
        self.stages.iter().map(Vec::len).sum()
    }

    /// Whether any run of luck gets to the end.
    pub fn can_end(&self) -> bool {
        self.stages.iter().flatten().flat_map(|node| &node.edges).any(|edge| edge.laps > 0)
    }

    /// The mean number of attacks to the end of the last lap.
    pub fn mean(&self, budget: &Budget) -> Result<f64, Overrun> {
        self.mean_cost(|_| 1.0, budget)
    }

    /// For a graph of one lap, in which the last death ends a turn.
    pub fn mean_turns(&self, budget: &Budget) -> Result<f64, Overrun> {
        let ending = |edge: &Edge| edge.ends_turn.then_some(edge.chance);
        self.mean_cost(|node| node.edges.iter().filter_map(ending).sum(), budget)
    }

    fn mean_cost(&self, cost: impl Fn(&Node) -> f64, budget: &Budget) -> Result<f64, Overrun> {
        type Place = (usize, u32);
        // Each way that a lap can end: how many laps that ends, and where the next one starts.
        let mut ends = States::<(usize, Place)>::new(0, budget);
        let (mut chain, mut next_start, mut absorptions) =
            (Chain::new(budget), Some((0, 0)), Vec::new());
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
            absorptions.push(absorption?.clone());
            next_start = ends.visit().map(|end| ends[end].1);
        }
        // By the laps still to run, then for the first start and for that of each end.
        let mut means = vec![vec![0.0; absorptions.len()]];
        for left in 1..=self.laps {
            budget.poll()?;
            let later = |&(end, chance): &(usize, f64)| {
                chance.max(f64::MIN_POSITIVE) * means[left.saturating_sub(ends[end].0)][end + 1]
            };
            let level = absorptions
                .iter()
                .map(|absorption| absorption.cost + absorption.ends.iter().map(later).sum::<f64>());
            means.push(level.collect());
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
