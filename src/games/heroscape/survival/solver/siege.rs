//! A unit, and the turn of attacks that is made on it again and again.

use super::course::Course;
use crate::budget::{Budget, Overrun};
use crate::games::heroscape::rules::effect::{Amount, Blow, Counter, Effect, Rider};
use crate::games::heroscape::rules::turn::{Dice, Mode, Turn, Volley, Way};
use crate::games::heroscape::rules::{Assault, Unit};
use crate::games::sides::Side;

#[derive(Debug)]
pub struct Siege {
    pub unit: Unit,
    pub volleys: Vec<Volley>,
}

impl Siege {
    pub fn new(unit: Unit, assaults: &[Assault]) -> Self {
        let volleys = assaults.iter().map(|assault| Volley::new(assault, &unit, None)).collect();
        Self { unit, volleys }
    }

    pub fn ways(&self) -> impl Iterator<Item = &Way> {
        self.volleys.iter().flat_map(|volley| &volley.ways)
    }

    /// Until the whole unit is destroyed.
    pub fn course<'a>(&'a self, mode: Mode, budget: &'a Budget) -> Result<Course<'a>, Overrun> {
        let mut turn = Turn::new(&self.volleys, &self.unit, mode, budget);
        Course::new(&mut turn, self.unit.figures, self.is_alike_for_every_figure(), budget)
    }

    /// The mean number of attacks that come before a first death. `unit` may differ from the
    /// siege's own in defense and life.
    pub fn average_survival(&self, unit: &Unit, budget: &Budget) -> Result<f64, Overrun> {
        let mut turn = Turn::new(&self.volleys, unit, Mode::default(), budget);
        Ok((Course::new(&mut turn, 1, false, budget)?.mean(budget)? - 1.0).max(0.0))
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
            let way = &volley.ways[0];
            volley.times as usize
                * (way.shots.len() * (volley.by.squad / way.together) as usize).max(1)
        });
        each.sum()
    }

    /// Whether nothing depends on how many figures are left.
    fn is_alike_for_every_figure(&self) -> bool {
        let counts_figures = |side, effect| match effect {
            Effect::Dice(Amount::Per(Counter::OwnLosses, _)) => side == Side::Defender,
            Effect::D20(table) => table.results.iter().any(|(_, blow)| *blow == Blow::TakesCard),
            effect => effect == Effect::Rider(Rider::Cleave),
        };
        let is_plain = |way: &Way| {
            let is_chosen = |dice: &Dice| matches!(dice, Dice::Pool { .. } | Dice::Chosen(_));
            !way.is_spread
                && way.in_reach == 1
                && !way.shots.iter().any(|shot| is_chosen(&shot.dice))
                && !way.acting().iter().any(|it| counts_figures(it.side, it.effect))
        };
        self.volleys.iter().all(|volley| matches!(&volley.ways[..], [only] if is_plain(only)))
    }
}
