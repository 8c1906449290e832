//! One battle with fixed orders of loss, wave by wave.

use super::rules::Side;
use super::{
    Chain, Engagement, FINEST, Fleet, Forces, Game, LineUp, Method, Precision, Question, Result,
    Retreat, Tally, Work, openings,
};
use crate::budget::Budget;

/// How many times less is dropped when a solve has lost too much.
const FINER: f64 = 30.0;

pub struct Battle<'a> {
    pub question: &'a Question,
    /// Each number of land units that the attacker might keep, for a tally of its own.
    pub kept: &'a [u16],
    pub budget: &'a Budget,
}

/// One order of loss, followed through the waves.
struct Campaign {
    kept_land: u16,
    tally: Tally,
    /// The forces that the next wave may meet.
    defenders: Forces,
}

impl Battle<'_> {
    pub fn solve(&self, precision: Precision) -> Result<Vec<Tally>> {
        let precision = precision.suited_to(self.question);
        self.solve_from(precision.negligible(self.question), precision)
    }

    fn solve_from(&self, negligible: f64, precision: Precision) -> Result<Vec<Tally>> {
        let (question, work) = (self.question, Work::new(self.budget, negligible));
        // The value of a retreat then depends on the fighting that follows it.
        let fights_on = question.waves().len() > 1 || question.may_withdraw();
        let mut tallies = match question.retreat {
            Some(Retreat::Best) if fights_on => {
                let play = |&kept: &u16| {
                    let keep_land = question.keep_land.max(Some(kept).filter(|kept| *kept > 0));
                    Game::new(&Question { keep_land, ..question.clone() }, &work)?.play(None)
                };
                self.kept.iter().map(play).collect::<Result<_, _>>()?
            }
            _ => self.fight_waves(&work)?,
        };
        let has_lost_too_much = tallies.iter().any(|tally| tally.missing() > precision.0);
        if has_lost_too_much && negligible > FINEST && precision != Precision::SEARCH {
            let mut finer = self.solve_from(negligible / FINER, precision)?;
            finer.iter_mut().for_each(|tally| tally.steps += work.steps());
            return Ok(finer);
        }
        for tally in &mut tallies {
            (tally.is_trimmed, tally.steps) = (work.has_trimmed(), work.steps());
        }
        Ok(tallies)
    }

    fn fight_waves(&self, work: &Work) -> Result<Vec<Tally>> {
        let question = self.question;
        let needs_the_sweep = question.low_luck
            || question.has_submarines()
            || question.may_withdraw()
            || question.rounds == Some(0)
            || ((question.retreat == Some(Retreat::Best) || question.retreat_at_lead.is_some())
                && question.rounds.is_some());
        let start = |&kept_land| Campaign {
            kept_land,
            tally: Tally::new(question),
            defenders: question.first_defenders(),
        };
        let mut campaigns: Vec<_> = self.kept.iter().map(start).collect();
        for engagement in Engagement::all(question) {
            // Campaigns that meet the same defenders take each opening in turn, to share their work.
            for alike in campaigns.chunk_by_mut(|_, _| engagement.index == 0) {
                let mut defenders = std::mem::take(&mut alike[0].defenders);
                alike.iter_mut().for_each(|campaign| campaign.defenders.clear());
                let mut fight = |method: &mut dyn Method, met: &Forces| -> Result<()> {
                    let order = engagement.order(Side::Attacker);
                    for opening in &openings(&engagement, met, work)? {
                        for Campaign { kept_land, tally, defenders } in alike.iter_mut() {
                            let endings = method.fight(opening, &order.keeping_land(*kept_land))?;
                            tally.add(&engagement, endings, defenders);
                        }
                    }
                    Ok(())
                };
                if needs_the_sweep {
                    fight(&mut Fleet::new(&engagement, &defenders, work)?, &defenders)?;
                    continue;
                }
                // The n³ method takes only defenders that the strongest can be reduced to.
                while let Some(&strongest) = defenders.keys().max_by_key(|it| it.hit_points()) {
                    let order = engagement.order(Side::Defender);
                    let line_up = LineUp::new(strongest, &order, &engagement.arms.defender, work);
                    let in_line = defenders.extract_if(.., |force, _| line_up.has(force)).collect();
                    fight(&mut Chain::new(&engagement, line_up, work)?, &in_line)?;
                }
            }
        }
        Ok(campaigns.into_iter().map(|campaign| campaign.tally).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::{Input, Names, Options};

    #[test]
    fn a_solve_that_trims_too_much_is_done_again() {
        let request = "/battle attacker:6 sub, 6 ftr defender:6 sub, 6 ftr".parse().unwrap();
        let input = Input::new(&request, Question::PARAMETERS, Names::none(), 100);
        let question = Question::read(&input).unwrap();
        let battle = Battle { question: &question, kept: &[0], budget: &Budget::default() };
        let tallies = battle.solve_from(1e-6, Precision::EXACT).unwrap();
        assert!((tallies[0].sum(|_| true) - 1.0).abs() < 1e-12);
    }
}
