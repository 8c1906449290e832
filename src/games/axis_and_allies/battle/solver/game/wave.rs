//! One wave of the game, from the AA fire on.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::exchange::{Exchange, State, Table};
use super::roster::Roster;
use super::round::{Needed, Rounds, Values};
use crate::budget::{Held, Overrun};
use crate::games::axis_and_allies::battle::engagement::Engagement;
use crate::games::axis_and_allies::battle::question::Forces;
use crate::games::axis_and_allies::battle::solver::aa_fire::after_aa_fire;
use crate::games::axis_and_allies::battle::solver::combat::{Facing, Volley};
use crate::games::axis_and_allies::battle::solver::stakes::Value;
use crate::games::axis_and_allies::battle::solver::tally::{Endings, Tally};
use crate::games::axis_and_allies::battle::solver::work::Work;
use crate::games::axis_and_allies::rules::{AaFire, Dice, Domain, Force, Muster, Unit};
use crate::games::sides::{Side, Sides};

/// What a wave is worth against each force that it may meet.
pub type Worth = FxHashMap<Force, Value>;

/// One result of the AA fire, and the forces that the attacker may choose to be left with.
#[derive(Debug)]
struct Flak {
    chance: f64,
    options: Vec<Force>,
}

/// The ways that a wave can start.
#[derive(Debug)]
pub struct Starts<'a> {
    defenders: Vec<Force>,
    by_aa_dice: BTreeMap<u16, Vec<Flak>>,
    _held: Held<'a>,
}

#[derive(Debug)]
pub struct WavePlay<'a> {
    pub engagement: Engagement<'a>,
    pub rosters: Sides<Roster<'a>>,
    starts: Starts<'a>,
    values: Vec<Values<'a>>,
}

impl<'a> Starts<'a> {
    pub fn new(
        engagement: &Engagement,
        defenders: Vec<Force>,
        work: &'a Work<'a>,
    ) -> Result<Self, Overrun> {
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
                results.push(Flak { chance, options });
            }
            by_aa_dice.insert(dice, results);
        }
        Ok(Self { defenders, by_aa_dice, _held: held })
    }

    pub fn attackers(&self) -> Vec<Force> {
        self.by_aa_dice.values().flatten().flat_map(|flak| flak.options.iter().copied()).collect()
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

/// What comes before the first round, once the rounds are valued.
struct Approach<'a, 'b> {
    rounds: Rounds<'a, 'b>,
    /// Dice whose victims do not fire back.
    bombardment: Dice,
    exchange: Exchange<'a>,
}

impl<'a, 'b> Approach<'a, 'b> {
    fn new(
        engagement: &Engagement,
        Sides { attacker, defender }: &'b mut Sides<Roster<'a>>,
        work: &'a Work<'a>,
    ) -> Self {
        let (question, rosters) = (engagement.question, Sides { attacker, defender });
        let (before, with) =
            match question.rules().bombardment.is_some_and(|rule| rule.victims_fire_back) {
                true => (Dice::NONE, engagement.bombardment()),
                false => (engagement.bombardment(), Dice::NONE),
            };
        Self {
            rounds: Rounds::new(question, rosters, with, work),
            bombardment: before,
            exchange: Exchange::new(question.low_luck, work),
        }
    }

    /// Weighs the bombardment, which may be of no dice.
    fn weigh(&mut self, forces: Sides<Force>, values: &Table<Value>) -> Result<Value, Overrun> {
        let state: State = Sides::from_fn(|side| self.rounds.rosters[side].place(forces[side]));
        let mut volleys = Sides::<Volley>::default();
        if !forces.attacker.units.is_empty() {
            volleys.attacker.on_anything = self.bombardment;
        }
        Ok(self.exchange.weigh(&mut self.rounds.rosters, state, volleys, values)?.value)
    }

    /// The attacker's best option after `flak`, which is left as the last to be weighed.
    fn pick(
        &mut self,
        flak: &Flak,
        defender: Force,
        values: &Table<Value>,
    ) -> Result<Value, Overrun> {
        let mut best: Option<(Force, Value)> = None;
        for &attacker in &flak.options {
            let value = self.weigh(Sides { attacker, defender }, values)?;
            if best.is_none_or(|(_, best)| value.is_above(best)) {
                best = Some((attacker, value));
            }
        }
        let attacker = best.map_or(flak.options[0], |(attacker, _)| attacker);
        self.weigh(Sides { attacker, defender }, values)
    }
}

impl<'a> WavePlay<'a> {
    pub fn new(engagement: Engagement<'a>, starts: Starts<'a>, rosters: Sides<Roster<'a>>) -> Self {
        Self { engagement, rosters, starts, values: Vec::new() }
    }

    /// `ending` is what each way for the wave to end is worth.
    pub fn value(
        &mut self,
        ending: impl Fn(&Engagement, Facing) -> Value,
        work: &'a Work<'a>,
    ) -> Result<Worth, Overrun> {
        let engagement = &self.engagement;
        let defender = engagement.forces.defender;
        let mut starts = self.starts.attackers();
        starts.sort_unstable();
        let first_strike = usize::from(defender.units[Unit::Submarine]);
        let weakest = starts.iter().map(Force::hit_points).min().unwrap_or(0);
        let in_first_round = |muster: &Muster| match muster.force.surfacing() {
            force if starts.binary_search(&force).is_ok() => Needed::All,
            force if first_strike > 0 && force.hit_points() + first_strike >= weakest => {
                Needed::AfterFirstStrike
            }
            _ => Needed::Nothing,
        };
        let mut approach = Approach::new(engagement, &mut self.rosters, work);
        self.values = approach.rounds.value(in_first_round, |facing| ending(engagement, facing))?;

        let mut worth = Worth::default();
        for &defender in &self.starts.defenders {
            for flak in &self.starts.by_aa_dice[&engagement.aa_dice(&defender)] {
                *worth.entry(defender).or_default() +=
                    approach.pick(flak, defender, &self.values[0].before_round)? * flak.chance;
            }
        }
        Ok(worth)
    }

    /// Plays the wave against the defenders that it `meets`, and gives those that the next will.
    pub fn follow(
        &mut self,
        meets: &Forces,
        tally: &mut Tally,
        work: &'a Work<'a>,
    ) -> Result<Forces, Overrun> {
        let (engagement, mut held) = (&self.engagement, work.holding_nothing());
        let (rows, columns) = (self.rosters.attacker.len(), self.rosters.defender.len());
        held.grow::<f64>(rows * columns)?;
        let mut start = vec![vec![0.0; columns]; rows];
        let mut approach = Approach::new(engagement, &mut self.rosters, work);
        for (&defender, chance) in meets {
            for flak in &self.starts.by_aa_dice[&engagement.aa_dice(&defender)] {
                approach.pick(flak, defender, &self.values[0].before_round)?;
                approach.exchange.spread(
                    &approach.rounds.rosters,
                    chance * flak.chance,
                    &mut start,
                );
            }
        }
        let results = approach.rounds.follow(start, &self.values, &mut held)?;
        let musters = Sides::from_fn(|side| &approach.rounds.rosters[side].musters[..]);
        let (list, decisions, mut next) = (&results.endings, &results.decisions, Forces::new());
        tally.add(engagement, Endings { musters, list, decisions }, &mut next);
        Ok(next)
    }
}
