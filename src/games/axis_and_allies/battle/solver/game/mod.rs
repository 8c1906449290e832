//! Best play: the battle as a game of perfect information. `docs/best-play.md` has the method.
//!
//! Every state is valued, weakest first and last wave first. Chance is then sent forwards along the
//! choices that gave those values, for the outcomes.

mod exchange;
mod preference;
mod roster;
mod round;
mod wave;

use self::preference::{Preference, Pruning};
use self::roster::{Policy, Roster};
use self::wave::{Starts, WavePlay};
use super::opening::Forces;
use super::tally::{Endings, Tally};
use super::work::Work;
use crate::budget::Overrun;
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::rules::{Stack, Wave};
use crate::games::sides::Side;

/// A game that would take more than this is not tried. The limits are counts and not times, so a
/// question has the same answer on every machine.
const MOST_STEPS: f64 = 1.5e9;
const MOST_STATES: f64 = 1.5e6;
const MOST_FORCES: usize = 20_000;

#[derive(Debug)]
pub struct Game<'a> {
    question: &'a Question,
    defender: Roster<'a>,
    waves: Vec<WavePlay<'a>>,
    work: &'a Work<'a>,
}

impl<'a> Game<'a> {
    /// However large it is.
    pub fn new(question: &'a Question, work: &'a Work<'a>) -> Result<Self, Overrun> {
        Self::pruned(question, Pruning::Twins, usize::MAX, work)?.ok_or(Overrun::Cancelled)
    }

    pub fn if_it_fits(question: &'a Question, work: &'a Work<'a>) -> Result<Option<Self>, Overrun> {
        for pruning in [Pruning::Twins, Pruning::Weaker]
            .into_iter()
            .filter(|pruning| pruning.is_sound(question))
        {
            if let Some(game) =
                Self::pruned(question, pruning, MOST_FORCES, work)?.filter(Self::fits)
            {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }

    fn pruned(
        question: &'a Question,
        pruning: Pruning,
        most_forces: usize,
        work: &'a Work<'a>,
    ) -> Result<Option<Self>, Overrun> {
        let roster = |side, wave: &Wave, starts| {
            let units = question.force(wave).units;
            let preference =
                question.picks(side).then(|| Preference::new(question, side, units, pruning));
            let policy = Policy { side, order: question.order(side, wave), preference };
            Roster::new(question, policy, starts, most_forces, work)
        };
        let (army, start) =
            (&question.armies.defender.waves[0], question.first_force(Side::Defender));
        let Some(defender) = roster(Side::Defender, army, vec![start])? else { return Ok(None) };
        let mut waves = Vec::new();
        for (index, wave) in question.waves().iter().enumerate() {
            let meets = defender.musters.iter().map(|muster| muster.force);
            let meets =
                meets.filter(|force| force.submerged == 0 && (index > 0 || *force == start));
            let starts = Starts::new(question, wave, meets.collect(), work)?;
            let Some(attacker) = roster(Side::Attacker, wave, starts.attackers())? else {
                return Ok(None);
            };
            waves.push(WavePlay::new(question, wave, starts, attacker));
        }
        Ok(Some(Self { question, defender, waves, work }))
    }

    fn fits(&self) -> bool {
        let rounds = self.question.rounds.map_or(1.0, f64::from);
        let sum = |measure: &dyn Fn(&Roster) -> f64| {
            rounds * self.waves.iter().map(|wave| measure(&wave.attacker)).sum::<f64>()
        };
        sum(&|attacker| (attacker.len() * self.defender.len()) as f64) <= MOST_STATES
            && sum(&|attacker| self.steps(attacker)) <= MOST_STEPS
    }

    /// An estimate of the steps that valuing one round takes.
    fn steps(&self, attacker: &Roster) -> f64 {
        let total =
            |each: &mut dyn Iterator<Item = usize>| each.map(|count| count as f64).sum::<f64>();
        let hits = |roster: &Roster| {
            total(&mut roster.musters.iter().map(|muster| muster.force.hit_points() + 1))
        };
        let (rows, columns) = (attacker.len() as f64, self.defender.len() as f64);
        let rolling = 15.0 * (hits(attacker) * columns + hits(&self.defender) * rows);
        let picking = 2.0 * total(&mut attacker.reach()) * columns
            + 3.0 * total(&mut self.defender.reach()) * rows;
        let replying = hits(attacker) * columns * columns / 5.0;
        // Limited hits make more choices, and a first strike is a second exchange.
        (rolling + picking + replying) * if self.question.has_submarines() { 4.0 } else { 1.0 }
    }

    pub fn play(mut self) -> Result<Tally, Overrun> {
        let mut later = None;
        for wave in self.waves.iter_mut().rev() {
            later = Some(wave.value(&mut self.defender, later.as_ref(), self.work)?);
        }
        let mut tally = Tally::new(self.question);
        let mut defenders = Forces::from([(self.question.first_force(Side::Defender), 1.0)]);
        for (index, wave) in self.waves.iter_mut().enumerate() {
            let meets = std::mem::take(&mut defenders);
            let next = (index + 1 < self.question.waves().len()).then_some(&mut defenders);
            let count = |attacking: &Stack, endings: Endings| {
                if index == 0 {
                    tally.map_retreats(endings);
                }
                tally.add(self.question, attacking, endings, next);
            };
            wave.follow(&mut self.defender, &meets, count, self.work)?;
        }
        Ok(tally)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::games::axis_and_allies::battle::Battle;
    use crate::notation::{Input, Names};
    use crate::question::Calculator;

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
            let question =
                Battle::read(&Input::new(&request, Battle::PARAMETERS, Names::none(), 100))
                    .unwrap();
            let work = Work::new(&budget, 1e-24);
            let [all, fewer] = [Pruning::Twins, Pruning::Weaker].map(|pruning| {
                Game::pruned(&question, pruning, usize::MAX, &work).unwrap().unwrap()
            });
            forces_saved += all.defender.len() - fewer.defender.len();
            let [all, fewer] = [all, fewer].map(|game| game.play().unwrap().aim_value(&question));
            assert!((all - fewer).abs() < 1e-10, "{command}: {all} and {fewer}");
        }
        assert!(forces_saved > 1000);
    }
}
