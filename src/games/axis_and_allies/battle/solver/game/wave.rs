//! One wave of the game, from the AA fire on.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::rules::{AaFire, Dice, Domain, Force, ForceSummary, Side, Sides, Unit};
use super::{
    Endings, Engagement, Exchange, Facing, ForceTable, Forces, Needed, Result, Rounds, State,
    Table, Tally, Value, Values, Volley, Work, after_aa_fire,
};
use crate::budget::Held;

/// The value of a wave against each force that it may meet.
pub type Worth = FxHashMap<Force, Value>;

/// One result of the AA fire, and the forces that the attacker may choose to be left with.
struct AaResult {
    chance: f64,
    options: Vec<Force>,
}

/// The ways that a wave can start.
pub struct Starts<'a> {
    defenders: Vec<Force>,
    by_aa_dice: BTreeMap<u16, Vec<AaResult>>,
    _held: Held<'a>,
}

pub struct WavePlay<'a> {
    pub engagement: Engagement<'a>,
    pub forces: Sides<ForceTable<'a>>,
    pub starts: Starts<'a>,
    /// Empty until the wave is valued.
    pub values: Vec<Values<'a>>,
    pub work: &'a Work<'a>,
}

impl<'a> Starts<'a> {
    pub fn new(engagement: &Engagement, defenders: Vec<Force>, work: &'a Work) -> Result<Self> {
        let (question, whole) = (engagement.question, engagement.forces.attacker);
        let picks =
            question.picks(Side::Attacker) && question.rules().aa_fire != AaFire::EachPlaneApart;
        let (mut held, mut by_aa_dice) = (work.holding_nothing(), BTreeMap::new());
        for dice in defenders.iter().map(|defender| engagement.aa_dice(defender)) {
            if by_aa_dice.contains_key(&dice) {
                continue;
            }
            let mut results = Vec::new();
            for (usual, chance) in after_aa_fire(engagement, dice, work)? {
                let mut options = vec![usual];
                if picks && dice > 0 {
                    options
                        .extend(without_planes(whole, whole.units.total() - usual.units.total()));
                }
                held.grow::<Force>(2 * options.len() + 1)?;
                results.push(AaResult { chance, options });
            }
            by_aa_dice.insert(dice, results);
        }
        Ok(Self { defenders, by_aa_dice, _held: held })
    }

    pub fn attackers(&self) -> Vec<Force> {
        self.by_aa_dice.values().flatten().flat_map(|aa| aa.options.iter().copied()).collect()
    }
}

/// Each way for `force` to lose this many planes.
fn without_planes(force: Force, lost: u16) -> impl Iterator<Item = Force> {
    let planes = force.units.of(Domain::Air);
    let (mut ways, mut others) = (vec![(force, lost)], planes.total());
    for (plane, count) in planes.iter() {
        others -= count;
        let each = ways.iter().flat_map(|&(force, lost)| {
            (lost.saturating_sub(others)..=lost.min(count)).map(move |taken| {
                let mut left = force;
                left.units[plane] -= taken;
                (left, lost - taken)
            })
        });
        ways = each.collect();
    }
    ways.into_iter().map(|(force, _)| force)
}

/// The AA fire and the bombardment, which are weighed once the rounds are valued.
struct Approach<'a, 'b> {
    rounds: Rounds<'a, 'b>,
    /// Dice whose victims do not fire back.
    bombardment: Dice,
    exchange: Exchange<'a>,
}

impl<'a, 'b> Approach<'a, 'b> {
    fn new(engagement: &Engagement, forces: &'b mut Sides<ForceTable<'a>>, work: &'a Work) -> Self {
        let question = engagement.question;
        let (before, with) = match question.rules().bombardment_victims_fire_back() {
            true => (Dice::NONE, engagement.bombardment()),
            false => (engagement.bombardment(), Dice::NONE),
        };
        let rounds = Rounds::new(question, forces, with, work);
        Self { rounds, bombardment: before, exchange: Exchange::new(question.low_luck, work) }
    }

    /// Weighs the bombardment, which may be of no dice.
    fn weigh(&mut self, forces: Sides<Force>, values: &Table<Value>) -> Result<Value> {
        let state: State = Sides::from_fn(|side| self.rounds.forces[side].place(forces[side]));
        let mut volleys = Sides::<Volley>::default();
        if !forces.attacker.units.is_empty() {
            volleys.attacker.on_anything = self.bombardment;
        }
        Ok(self.exchange.weigh(self.rounds.forces, state, volleys, values)?.value)
    }

    /// The attacker's best option after `aa`, which is left as the last to be weighed.
    fn pick(&mut self, aa: &AaResult, defender: Force, values: &Table<Value>) -> Result<Value> {
        let mut best: Option<(Force, Value)> = None;
        for &attacker in &aa.options {
            let value = self.weigh(Sides { attacker, defender }, values)?;
            if best.is_none_or(|(_, best)| value.is_above(best)) {
                best = Some((attacker, value));
            }
        }
        let attacker = best.map_or(aa.options[0], |(attacker, _)| attacker);
        self.weigh(Sides { attacker, defender }, values)
    }
}

impl<'a> WavePlay<'a> {
    /// `ending` is what each way for the wave to end is worth.
    pub fn value(&mut self, ending: impl Fn(&Engagement, Facing) -> Value) -> Result<Worth> {
        let (engagement, work) = (&self.engagement, self.work);
        let defender = engagement.forces.defender;
        let mut starts = self.starts.attackers();
        starts.sort_unstable();
        let first_strike = usize::from(defender.units[Unit::Submarine]);
        let weakest = starts.iter().map(Force::hit_points).min().unwrap_or(0);
        let in_first_round = |summary: &ForceSummary| match summary.force.surfacing() {
            force if starts.binary_search(&force).is_ok() => Needed::All,
            force if first_strike > 0 && force.hit_points() + first_strike >= weakest => {
                Needed::AfterFirstStrike
            }
            _ => Needed::Nothing,
        };
        let mut approach = Approach::new(engagement, &mut self.forces, work);
        self.values = approach.rounds.value(in_first_round, |facing| ending(engagement, facing))?;

        let mut worth = Worth::default();
        for &defender in &self.starts.defenders {
            for aa in &self.starts.by_aa_dice[&engagement.aa_dice(&defender)] {
                *worth.entry(defender).or_default() +=
                    approach.pick(aa, defender, &self.values[0].before_round)? * aa.chance;
            }
        }
        Ok(worth)
    }

    /// Plays the wave against the defenders that it `meets`, and gives those that the next will.
    pub fn follow(&mut self, meets: &Forces, tally: &mut Tally) -> Result<Forces> {
        let (engagement, mut held) = (&self.engagement, self.work.holding_nothing());
        let (rows, columns) = (self.forces.attacker.len(), self.forces.defender.len());
        held.grow::<f64>(rows * columns)?;
        let mut start = vec![vec![0.0; columns]; rows];
        let mut approach = Approach::new(engagement, &mut self.forces, self.work);
        for (&defender, chance) in meets {
            for aa in &self.starts.by_aa_dice[&engagement.aa_dice(&defender)] {
                approach.pick(aa, defender, &self.values[0].before_round)?;
                approach.exchange.spread(approach.rounds.forces, chance * aa.chance, &mut start);
            }
        }
        let results = approach.rounds.follow(start, &self.values, &mut held)?;
        let summaries = Sides::from_fn(|side| &approach.rounds.forces[side].summaries[..]);
        let (list, decisions, mut next) = (&results.endings, &results.decisions, Forces::new());
        tally.add(engagement, Endings { summaries, list, decisions }, &mut next);
        Ok(next)
    }
}
