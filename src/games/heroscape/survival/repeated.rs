//! A unit, and the turn of attacks that is made on it again and again.

use super::state_graph::StateGraph;
use crate::budget::{Budget, Overrun};
use crate::dice::ROUNDING;
use crate::games::heroscape::rules::effect::{Amount, Blow, Counter, Effect, Rider, Save};
use crate::games::heroscape::rules::{Assault, Unit};
use crate::games::heroscape::solver::{AttackOption, Dice, Turn, Volley};
use crate::games::sides::Side;

#[derive(Debug)]
pub struct RepeatedAttack {
    pub unit: Unit,
    pub volleys: Vec<Volley>,
    /// For each volley, the attacks that its card could have made instead.
    pub passed_over: Vec<Vec<Candidate>>,
}

/// An attack, and the mean turns that it alone takes to destroy the unit.
#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub name: &'static str,
    pub turns: f64,
}

/// The mean turns in which one attack destroys a unit. Another turn that a turn earns is part of it.
pub fn turns_to_kill(volley: &Volley, unit: &Unit, budget: &Budget) -> Result<f64, Overrun> {
    let once = [Volley { by: volley.by.clone(), times: 1, option: volley.option.clone() }];
    StateGraph::new(&mut Turn::new(&once, unit, budget), unit.figures, false, budget)?
        .mean_turns(budget)
}

/// The attack that takes the fewest turns, and the others. Of equal ones it is the normal attack.
fn best_attack(
    assault: &Assault,
    unit: &Unit,
    budget: &Budget,
) -> Result<(Volley, Vec<Candidate>), Overrun> {
    let mut options = AttackOption::all(assault, unit, None);
    match options.iter().any(AttackOption::reaches) {
        true => options.retain(AttackOption::reaches),
        false => options.truncate(1),
    }
    let mut volleys: Vec<_> =
        options.into_iter().map(|option| Volley::new(assault, option)).collect();
    let (mut best, mut candidates) = (0, Vec::<Candidate>::new());
    for (place, volley) in volleys.iter().enumerate().filter(|_| volleys.len() > 1) {
        let turns = turns_to_kill(volley, unit, budget)?;
        candidates.push(Candidate { name: volley.option.name(), turns });
        if turns < candidates[best].turns * (1.0 - ROUNDING) {
            best = place;
        }
    }
    let others = candidates.into_iter().enumerate().filter(|(place, _)| *place != best);
    Ok((volleys.swap_remove(best), others.map(|(_, it)| it).collect()))
}

impl RepeatedAttack {
    pub fn new(unit: Unit, assaults: &[Assault], budget: &Budget) -> Result<Self, Overrun> {
        let each = assaults.iter().map(|assault| best_attack(assault, &unit, budget));
        let (volleys, passed_over) = each.collect::<Result<_, _>>()?;
        Ok(Self { unit, volleys, passed_over })
    }

    pub fn options(&self) -> impl Iterator<Item = &AttackOption> {
        self.volleys.iter().map(|volley| &volley.option)
    }

    /// Until the whole unit is destroyed.
    pub fn graph<'a>(&'a self, budget: &'a Budget) -> Result<StateGraph<'a>, Overrun> {
        let mut turn = Turn::new(&self.volleys, &self.unit, budget);
        StateGraph::new(&mut turn, self.unit.figures, self.is_alike_for_every_figure(), budget)
    }

    /// The mean number of attacks that come before a first death. `unit` may differ from the
    /// siege's own in defense and life.
    pub fn average_survival(&self, unit: &Unit, budget: &Budget) -> Result<f64, Overrun> {
        let mut turn = Turn::new(&self.volleys, unit, budget);
        Ok((StateGraph::new(&mut turn, 1, false, budget)?.mean(budget)? - 1.0).max(0.0))
    }

    /// For the siege's own unit. A lone figure's follows from the attacks to kill it.
    pub fn own_average_survival(
        &self,
        attacks_to_kill: f64,
        budget: &Budget,
    ) -> Result<f64, Overrun> {
        match self.unit.figures {
            1 => Ok((attacks_to_kill - 1.0).max(0.0)),
            _ => self.average_survival(&self.unit, budget),
        }
    }

    /// The attacks in a turn if no power adds or takes any.
    pub fn usual_attacks(&self) -> usize {
        let each = self.volleys.iter().map(|volley| {
            let option = &volley.option;
            volley.times as usize
                * (option.shots.len() * (volley.by.squad / option.together) as usize).max(1)
        });
        each.sum()
    }

    /// Whether nothing depends on how many figures are left.
    fn is_alike_for_every_figure(&self) -> bool {
        let counts_figures = |side, effect| match effect {
            Effect::Dice(Amount::Per(Counter::OwnLosses, _)) => side == Side::Defender,
            Effect::D20(table) => table.results.iter().any(|(_, blow)| *blow == Blow::TakesCard),
            Effect::Save(Save::Vanish(_) | Save::Flee) => true,
            effect => effect == Effect::Rider(Rider::Cleave),
        };
        let is_plain = |option: &AttackOption| {
            let is_chosen = |dice: &Dice| matches!(dice, Dice::Pool { .. } | Dice::Chosen(_));
            !option.is_spread
                && option.in_reach == 1
                && !option.shots.iter().any(|shot| is_chosen(&shot.dice))
                && !option.acting().iter().any(|it| counts_figures(it.side, it.effect))
        };
        self.options().all(is_plain)
    }
}
