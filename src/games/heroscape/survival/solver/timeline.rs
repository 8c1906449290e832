//! How a unit stands after one turn, and the chance that it is still alive after each attack.

use serde::Serialize;

use super::course::{Course, Edge, Node};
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

/// What the typed attacks do, once.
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
    course: &'a Course<'a>,
    budget: &'a Budget,
}

/// The chance of each node of one stage, lap by lap, and last of all that of the end.
#[derive(Clone)]
struct Spread {
    attacks: f64,
    stage: usize,
    chances: Vec<f64>,
}

/// Whole rounds of the stages taken at once: where each node of the first stage leads.
struct Leap {
    attacks: f64,
    rows: Vec<Spread>,
}

impl Spread {
    fn destroyed(&self) -> f64 {
        self.chances[self.chances.len() - 1]
    }

    fn standing(&self) -> &[f64] {
        &self.chances[..self.chances.len() - 1]
    }

    fn is_past_median(&self) -> bool {
        self.destroyed() >= 0.5 - ROUNDING
    }

    fn after(&self, leap: &Leap) -> Self {
        let (width, end) = (leap.rows.len(), self.standing().len());
        let mut chances = vec![0.0; end + 1];
        chances[end] = self.destroyed();
        for (place, weight) in self.standing().iter().enumerate().filter(|(_, it)| **it > LEAST) {
            let lap = place - place % width;
            let (lives, dies) = leap.rows[place % width].chances.split_at(end - lap);
            chances[lap..].iter_mut().zip(lives).for_each(|(total, it)| *total += weight * it);
            chances[end] += weight * dies.iter().sum::<f64>();
        }
        // Squaring a chance near 1 again and again would magnify its rounding.
        let total: f64 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        Self { attacks: self.attacks + leap.attacks, stage: 0, chances }
    }
}

impl<'a> Timeline<'a> {
    pub fn new(course: &'a Course, budget: &'a Budget) -> Self {
        Self { course, budget }
    }

    /// How things stand at the start and after each of the first `attacks`.
    pub fn first(&self, attacks: usize) -> Result<Vec<Moment>, Overrun> {
        self.walk(self.start(0)).take(attacks + 1).map(|spread| Ok(self.moment(&spread?))).collect()
    }

    pub fn turn(&self) -> Result<TurnHarm, Overrun> {
        let Course { figures, life, .. } = *self.course;
        let mut killed = vec![0.0; figures as usize + 1];
        let mut damage = vec![0.0; (figures * life) as usize + 1];
        let (mut spread, mut lengths) = (self.start(0), Vec::new());
        let left = loop {
            let mut ended = 0.0;
            spread = self.step(&spread, |edge, lap, node, chance| {
                if edge.ends_turn {
                    let slain = lap + node.slain as usize;
                    killed[slain] += chance;
                    damage[slain * life as usize + node.wounds as usize] += chance;
                    ended += chance;
                }
                edge.ends_turn
            })?;
            lengths.extend((ended > 0.0).then_some((spread.attacks as usize, ended)));
            let left: f64 = spread.standing().iter().sum();
            if left == 0.0 || (left < NEGLIGIBLE && !lengths.is_empty()) {
                break left;
            }
        };
        let lives = killed.iter().sum::<f64>() + left;
        (killed[figures as usize], damage[(figures * life) as usize]) =
            (spread.destroyed(), spread.destroyed());
        let may_yet_die = left > 0.0 && self.course.can_end();
        let chance = if may_yet_die { Chance::uncertain } else { Chance::exact };
        let before = self.course.stages[0][0].wounds as usize;
        Ok(TurnHarm {
            dies: chance(spread.destroyed(), lives),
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
                return self.stride(&self.leaps(mean / STRIDES_TO_THE_MEAN)?, moments);
            }
            // It may still die to a power that is soon used up.
            let median = moments.iter().find(|it| it.alive.value() <= 0.5 + ROUNDING);
            let median = median.map_or(mean, |moment| moment.attacks);
            return Ok(Decline { curve: moments.clone(), moments, median });
        }
        let (mut moments, mut median) = (Vec::new(), f64::INFINITY);
        for spread in self.walk(self.start(0)) {
            let spread = spread?;
            moments.push(self.moment(&spread));
            if spread.is_past_median() {
                median = median.min(spread.attacks);
            }
            if moments.len() > shown && spread.destroyed() > 1.0 - NEARLY_GONE {
                break;
            }
        }
        let is_gone = |moment: &Moment| moment.alive.value() < NEARLY_GONE;
        let length = moments.iter().position(is_gone).map_or(moments.len(), |last| last + 1);
        Ok(Decline { curve: moments[..length].to_vec(), moments, median })
    }

    fn start(&self, node: usize) -> Spread {
        let mut chances = vec![0.0; self.course.laps * self.course.stages[0].len() + 1];
        chances[node] = 1.0;
        Spread { attacks: 0.0, stage: 0, chances }
    }

    /// One more attack. `takes` sees each move to a lap and a node, and may take its chance away.
    fn step(
        &self,
        spread: &Spread,
        mut takes: impl FnMut(&Edge, usize, &Node, f64) -> bool,
    ) -> Result<Spread, Overrun> {
        self.budget.poll()?;
        let Course { stages, laps, .. } = self.course;
        let stage = (spread.stage + 1) % stages.len();
        let (nodes, next) = (&stages[spread.stage], &stages[stage]);
        let (mut chances, mut destroyed) = (vec![0.0; laps * next.len() + 1], spread.destroyed());
        for (lap, weights) in spread.standing().chunks(nodes.len()).enumerate() {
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
        Ok(Spread { attacks: spread.attacks + 1.0, stage, chances })
    }

    /// `from`, and the spread after each further attack.
    fn walk(&self, mut from: Spread) -> impl Iterator<Item = Result<Spread, Overrun>> {
        std::iter::once(Ok(from.clone())).chain(std::iter::repeat_with(move || {
            from = self.step(&from, |_, _, _, _| false)?;
            Ok(from.clone())
        }))
    }

    /// One round of the stages, two, four and so on, until a leap is `longest` attacks or more.
    fn leaps(&self, longest: f64) -> Result<Vec<Leap>, Overrun> {
        let (period, width) = (self.course.stages.len(), self.course.stages[0].len());
        let mut held = self.budget.holding_nothing();
        let mut leaps = Vec::<Leap>::new();
        while leaps.last().is_none_or(|leap| leap.attacks < longest) {
            held.grow::<f64>(width * width * self.course.laps)?;
            let row = |node: usize| match leaps.last() {
                Some(last) => self.budget.poll().map(|()| last.rows[node].after(last)),
                None => (0..period)
                    .try_fold(self.start(node), |it, _| self.step(&it, |_, _, _, _| false)),
            };
            let rows = (0..width).map(row).collect::<Result<Vec<_>, _>>()?;
            leaps.push(Leap { attacks: rows[0].attacks, rows });
        }
        Ok(leaps)
    }

    /// Follows the decline by the longest leap, then closes in on the median by the shorter ones.
    fn stride(&self, leaps: &[Leap], moments: Vec<Moment>) -> Result<Decline, Overrun> {
        let (mut spread, mut before_median) = (self.start(0), self.start(0));
        let mut curve = vec![self.moment(&spread)];
        while spread.destroyed() <= 1.0 - NEARLY_GONE {
            self.budget.poll()?;
            spread = spread.after(&leaps[leaps.len() - 1]);
            curve.push(self.moment(&spread));
            if !spread.is_past_median() {
                before_median = spread.clone();
            }
        }
        for leap in leaps.iter().rev() {
            let further = before_median.after(leap);
            if !further.is_past_median() {
                before_median = further;
            }
        }
        let mut median = before_median.attacks;
        for spread in self.walk(before_median).take(self.course.stages.len()) {
            median += f64::from(!spread?.is_past_median());
        }
        Ok(Decline { moments, curve, median })
    }

    fn moment(&self, spread: &Spread) -> Moment {
        let nodes = &self.course.stages[spread.stage];
        let laps = spread.standing().chunks(nodes.len()).zip(0..);
        let left = laps.flat_map(|(chances, lap)| {
            let left = move |node: &Node| f64::from(self.course.figures - lap - node.slain);
            chances.iter().zip(nodes).map(move |(chance, node)| chance * left(node))
        });
        let alive = Chance::exact(spread.standing().iter().sum(), spread.destroyed());
        Moment { attacks: spread.attacks, alive, figures_left: left.sum() }
    }
}
