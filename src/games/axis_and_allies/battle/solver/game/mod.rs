//! Best play: the battle as a game of perfect information. `docs/solvers.md` has the method.
//!
//! Every state is valued, weakest first and last wave first. Chance is then sent forwards along the
//! choices that gave those values, for the outcomes.

mod effort;
mod exchange;
mod force_table;
mod preference;
mod round;
mod wave;

pub use effort::{Effort, Size, is_within_reach};

use self::exchange::{Exchange, State, Table, Weighed};
use self::force_table::{Choice, ForceTable, Place, Policy};
use self::preference::{Preference, Pruning};
use self::round::{Needed, Rounds, Values};
use self::wave::{Starts, WavePlay, Worth};
use super::rules::{self, Side, Sides};
use super::{
    Combat, Decision, Ending, Endings, Engagement, FINEST, Facing, Forces, Next, Objective, Payoff,
    Phase, Question, Result, Retreat, Rolls, Tally, Value, Volley, Work, after_aa_fire, leaves,
};
use crate::budget::{Budget, Overrun};

/// The value of the landing after each ending of its sea battle.
pub type Onward<'a> = &'a dyn Fn(Facing) -> Value;

pub struct Game<'a> {
    question: &'a Question,
    waves: Vec<WavePlay<'a>>,
    work: &'a Work<'a>,
}

impl<'a> Game<'a> {
    /// However large it is.
    pub fn new(question: &'a Question, work: &'a Work) -> Result<Self> {
        Self::pruned(question, Sides::from_fn(|_| Pruning::Twins), usize::MAX, work)?
            .ok_or(Overrun::Cancelled)
    }

    /// `None` if it would take more than `effort`.
    pub fn solve(
        question: &Question,
        effort: Effort,
        onward: Option<Onward>,
        budget: &Budget,
    ) -> Result<Option<Tally>> {
        let work = Work::new(budget, FINEST);
        let Some(pruning) = effort.pruning_for(question) else { return Ok(None) };
        let game = Game::pruned(question, pruning, effort.most_forces(), &work)?;
        let game = game.filter(|game| effort.covers(question, &game.sizes()));
        game.map(|game| game.play(onward)).transpose()
    }

    fn pruned(
        question: &'a Question,
        pruning: Sides<Pruning>,
        most_forces: usize,
        work: &'a Work,
    ) -> Result<Option<Self>> {
        let (mut waves, mut meets) =
            (Vec::new(), Vec::from_iter(question.first_defenders().into_keys()));
        for engagement in Engagement::all(question) {
            let force_table = |side, starts| {
                let preference = || Preference::new(&engagement, side, pruning[side]);
                let policy = Policy {
                    arms: engagement.arms[side].clone(),
                    order: engagement.order(side),
                    may_be_left_sinking: engagement.may_be_left_sinking(side),
                    preference: question.picks(side).then(preference),
                };
                ForceTable::new(question, policy, starts, most_forces, work)
            };
            let Some(defender) = force_table(Side::Defender, meets.clone())? else {
                return Ok(None);
            };
            let starts = Starts::new(&engagement, meets, work)?;
            let Some(attacker) = force_table(Side::Attacker, starts.attackers())? else {
                return Ok(None);
            };
            meets = defender.summaries.iter().map(|it| engagement.reinforced(it.force)).collect();
            meets.sort_unstable();
            meets.dedup();
            let forces = Sides { attacker, defender };
            waves.push(WavePlay { engagement, forces, starts, values: Vec::new(), work });
        }
        Ok(Some(Self { question, waves, work }))
    }

    fn sizes(&self) -> Vec<Sides<Size>> {
        let size = |wave: &WavePlay, side| {
            Size::new(&wave.engagement, side, wave.forces[side].len() as f64)
        };
        self.waves.iter().map(|wave| Sides::from_fn(|side| size(wave, side))).collect()
    }

    pub fn play(mut self, onward: Option<Onward>) -> Result<Tally> {
        let (combat, mut later) = (Combat::new(self.question), None::<Worth>);
        for wave in self.waves.iter_mut().rev() {
            let payoff = Payoff::new(&wave.engagement);
            let ending = |engagement: &Engagement, facing: Facing| match (&later, onward) {
                (Some(later), _) if !combat.is_settled(facing) => {
                    payoff.and_then(facing, later[&engagement.reinforced(facing.defender.force)])
                }
                (_, Some(onward)) => onward(facing) + Value { chance: 0.0, ..payoff.value(facing) },
                _ => payoff.value(facing),
            };
            later = Some(wave.value(ending)?);
        }
        let mut tally = Tally::new(self.question);
        let mut defenders = self.question.first_defenders();
        for wave in &mut self.waves {
            defenders = wave.follow(&defenders, &mut tally)?;
        }
        (tally.is_trimmed, tally.steps) = (self.work.has_trimmed(), self.work.steps());
        Ok(tally)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::{Input, Names, Options};

    /// Only battles too large for the plain minimax are pruned so, which is why this is checked here.
    #[test]
    fn leaving_out_the_stronger_casualties_changes_no_value() {
        let (mut random, budget) =
            (fastrand::Rng::with_seed(5), Budget::new(std::time::Duration::MAX, usize::MAX));
        let mut forces_saved = 0;
        for index in 0..200 {
            let kinds: [&[_]; 2] = match index % 4 {
                0 => [
                    &["dd", "cru", "cv", "bb", "trn", "ftr", "tac"],
                    &["dd", "cru", "cv", "trn", "ftr", "bmb"],
                ],
                _ => [
                    &["inf", "mech", "art", "tank", "ftr", "tac", "bmb"],
                    &["inf", "art", "tank", "aa", "ftr", "bmb"],
                ],
            };
            let [attacker, defender] = kinds.map(|kinds| {
                let some = (0..6)
                    .map(|place| kinds[if place == 0 { 0 } else { random.usize(..kinds.len()) }]);
                some.collect::<Vec<_>>().join(", ")
            });
            let options = [
                "",
                "aim:win",
                "retreat:planes aim:win",
                "retreat_at:2",
                "rounds:2",
                "low_luck:true",
            ];
            let command = format!(
                "/battle attacker:{attacker} defender:{defender} attacker_losses:best defender_losses:best {}",
                random.choice(options).unwrap()
            );
            let request = command.parse().unwrap();
            let input = Input::new(&request, Question::PARAMETERS, Names::none(), 100);
            let question = Question::read(&input).unwrap();
            let work = Work::new(&budget, 1e-24);
            let [all, fewer] = [Pruning::Twins, Pruning::Weaker].map(|pruning| {
                let pruning = Sides::from_fn(|_| pruning);
                Game::pruned(&question, pruning, usize::MAX, &work).unwrap().unwrap()
            });
            forces_saved +=
                all.waves[0].forces.defender.len() - fewer.waves[0].forces.defender.len();
            let [all, fewer] =
                [all, fewer].map(|game| game.play(None).unwrap().aim_value(&question));
            assert!((all - fewer).abs() < 1e-10, "{command}: {all} and {fewer}");
        }
        assert!(forces_saved > 1000);
    }
}
