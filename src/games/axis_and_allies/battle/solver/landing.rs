//! A sea battle and then its landing. The land battle is solved once for each set of troops that
//! can get ashore, and those tallies are weighed by how the sea battle ends.

use std::collections::BTreeMap;

use super::rules::Stack;
use super::{
    Battle, Combat, Convoy, Effort, Facing, Game, Landing, Onward, Precision, Question, Result,
    Scramble, Tally, Troops, Value,
};
use crate::budget::Budget;

/// A landing, to be solved for each choice of planes to scramble.
pub struct Assault<'a> {
    question: &'a Question,
    /// The fate of the troops in each convoy that the sea battle could leave.
    troops: BTreeMap<Convoy, Troops>,
    budget: &'a Budget,
}

impl<'a> Assault<'a> {
    pub fn new(question: &'a Question, budget: &'a Budget) -> Self {
        let troops = question.convoys().into_iter().map(|it| (it, question.troops(it))).collect();
        Self { question, troops, budget }
    }

    /// With fixed orders of loss: one tally for each number of land units `kept`.
    pub fn solve(&self, kept: &[u16], precision: Precision) -> Result<Vec<Tally>> {
        let (question, half) = (self.question, precision.0 / 2.0);
        let solve = |question: &Question, kept, most_lost| {
            Battle { question, kept, budget: self.budget }.solve(Precision(most_lost))
        };
        let mut choices = vec![Vec::new(); kept.len()];
        for scrambled in question.scrambles() {
            let sea = solve(&question.at_sea(scrambled), &[0], half)?.swap_remove(0);
            let mut chances = BTreeMap::<Stack, f64>::new();
            for (convoy, chance) in &sea.convoys {
                *chances.entry(self.troops[convoy].ashore).or_default() += chance;
            }
            let mut land = vec![BTreeMap::new(); kept.len()];
            for (&ashore, chance) in &chances {
                // A rare landing adds little to the whole, so it may be solved more roughly.
                let share = (half / 2.0 / (chance * chances.len() as f64)).min(Precision::ROUGH.0);
                let tallies =
                    solve(&question.on_land(scrambled, ashore), kept, half / 2.0 + share)?;
                for (land, tally) in land.iter_mut().zip(tallies) {
                    land.insert(ashore, tally);
                }
            }
            for (choices, land) in choices.iter_mut().zip(&land) {
                choices.push(self.join(scrambled, sea.clone(), land));
            }
        }
        Ok(choices.into_iter().map(|choices| defenders_choice(question, choices)).collect())
    }

    /// The land battles come first, since the casualties at sea are picked by what they lead to.
    pub fn solve_game(&self, effort: Effort) -> Result<Option<Tally>> {
        let (question, scrambles) = (self.question, self.question.scrambles());
        let mut landings: Vec<_> = self.troops.values().map(|troops| troops.ashore).collect();
        landings.sort_by_key(|ashore| std::cmp::Reverse((ashore.total(), *ashore)));
        landings.dedup();
        let effort = effort.shared_by(scrambles.len() * (landings.len() + 1));
        let solve =
            |battle, onward: Option<Onward>| Game::solve(&battle, effort, onward, self.budget);
        let mut choices = Vec::new();
        for scrambled in scrambles {
            let mut land = BTreeMap::new();
            for &ashore in &landings {
                let battle = question.on_land(scrambled, ashore);
                let Some(tally) = solve(battle, None)? else { return Ok(None) };
                land.insert(ashore, tally);
            }
            let worth = BTreeMap::from_iter(self.troops.iter().map(|(convoy, troops)| {
                let mut value = value(question, &land[&troops.ashore]);
                value.profit -= f64::from(question.rules().cost(&troops.lost));
                (*convoy, value)
            }));
            let onward = |facing: Facing| worth[&Combat::convoy(facing)];
            let Some(sea) = solve(question.at_sea(scrambled), Some(&onward))? else {
                return Ok(None);
            };
            choices.push(self.join(scrambled, sea, &land));
        }
        Ok(Some(defenders_choice(question, choices)))
    }

    fn join(&self, scrambled: Stack, sea: Tally, land: &BTreeMap<Stack, Tally>) -> Tally {
        let mut whole = Tally::new(self.question);
        let mut landing = Landing { scrambled, ..Landing::default() };
        let all = self.question.troops_at_best().ashore;
        for (convoy, &chance) in &sea.convoys {
            let Troops { ashore, lost } = self.troops[convoy];
            whole.merge(&land[&ashore], chance);
            landing.all_land.add(ashore == all, chance);
            landing.lost_aboard += chance * f64::from(self.question.rules().cost(&lost));
        }
        whole.ipc_lost.attacker += sea.ipc_lost.attacker + landing.lost_aboard;
        whole.ipc_lost.defender += sea.ipc_lost.defender;
        whole.is_trimmed |= sea.is_trimmed;
        whole.steps = sea.steps + land.values().map(|tally| tally.steps).sum::<u64>();
        whole.landing = Some(Box::new(Landing { sea, ..landing }));
        whole
    }
}

/// Higher is better for the attacker.
fn value(question: &Question, tally: &Tally) -> Value {
    let chance = if question.seeks_profit() { 0.0 } else { tally.aim_value(question) };
    Value { chance, profit: tally.profit(question) }
}

/// Of equals, the defender sends fewer planes.
fn defenders_choice(question: &Question, mut choices: Vec<Tally>) -> Tally {
    let better = |best: usize, other: usize| {
        let [best_value, other_value] = [best, other].map(|index| value(question, &choices[index]));
        if best_value.is_above(other_value) { other } else { best }
    };
    let best = (0..choices.len()).fold(0, better);
    let each = question.scrambles().into_iter().zip(&choices);
    let scrambles =
        each.map(|(planes, tally)| Scramble { planes, value: tally.aim_value(question) });
    let scrambles = scrambles.collect();
    let steps = choices.iter().map(|tally| tally.steps).sum();
    let mut tally = choices.swap_remove(best);
    tally.steps = steps;
    if let Some(landing) = &mut tally.landing {
        landing.scrambles = scrambles;
    }
    tally
}
