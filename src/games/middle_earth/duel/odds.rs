//! From a question to its figures.

use serde::Serialize;

use super::question::Question;
use super::solver::roll::{DuelRoll, FirstRoll};
use super::solver::strikes::{Assault, Harm};
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution};
use crate::games::middle_earth::rules::{Fighter, Group, Side, Sides, group_of_each_model};

/// All that the answer depends on. A word that leaves it the same changes nothing.
#[derive(Debug, Clone, PartialEq)]
pub struct Fight {
    pub roll: DuelRoll,
    /// `None` for a side whose roll to wound cannot be known.
    pub assaults: Sides<Option<Assault>>,
}

#[derive(Debug, Serialize)]
pub struct Odds {
    tie: Chance,
    #[serde(flatten)]
    pub sides: Sides<SideOdds>,
    #[serde(skip)]
    pub fight: Fight,
    #[serde(skip)]
    pub first_roll: FirstRoll,
}

#[derive(Debug, Serialize)]
pub struct SideOdds {
    pub wins: Chance,
    higher: Chance,
    pub wounds: Option<f64>,
    pub wounds_if_wins: Option<f64>,
    pub kills: Option<f64>,
    pub kills_any: Option<Chance>,
    pub kills_all: Option<Chance>,
    /// The chance of taking at least one Wound off, after Fate.
    pub hurts: Option<Chance>,
    pub might_spent: f64,
    pub might_in_duel: f64,
    pub models: Vec<ModelOdds>,
}

#[derive(Debug, Serialize)]
pub struct ModelOdds {
    label: Option<String>,
    pub dies: Option<Chance>,
}

impl Fight {
    pub fn new(fighters: &Sides<Vec<Fighter>>) -> Self {
        let assaults =
            Sides::from_fn(|side| Assault::new(&fighters[side], &fighters[side.enemy()]));
        Self { roll: DuelRoll::new(fighters), assaults }
    }
}

pub fn solve(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let fight = Fight::new(&question.fighters());
    let first_roll = FirstRoll::new(&fight.roll.hands);
    let duel = fight.roll.solve(budget)?;
    let harm = Sides::try_from_fn(|side| {
        let assault = fight.assaults[side].as_ref();
        assault.map(|assault| assault.solve(side, &duel.victories[side], budget)).transpose()
    })?;
    let kills = Sides::from_fn(|side| harm[side].as_ref().map(|harm| kills(harm, duel.wins[side])));
    let sides = Sides::from_fn(|side: Side| {
        let (wins, dealt, taken) = (duel.wins[side], &harm[side], &harm[side.enemy()]);
        let wounds = dealt.as_ref().map(|harm| harm.wounds);
        let might_in_duel = duel.might_spent(side);
        SideOdds {
            wins,
            higher: first_roll.higher[side],
            wounds,
            wounds_if_wins: wounds
                .filter(|_| !wins.is_impossible())
                .map(|mean| mean / wins.value()),
            kills: kills[side].as_ref().map(Distribution::mean),
            kills_any: kills[side].as_ref().map(|kills| kills.at_least(1)),
            kills_all: kills[side]
                .as_ref()
                .map(|kills| kills.at_least(question.targets(side.enemy()))),
            hurts: dealt.as_ref().map(|harm| {
                Chance::exact(harm.by_hurt[1], harm.by_hurt[0] + wins.complement().value())
            }),
            might_spent: might_in_duel
                + dealt.as_ref().map_or(0.0, |harm| harm.might_on_wounds)
                + taken.as_ref().map_or(0.0, |harm| harm.might_on_fate),
            might_in_duel,
            models: models(&question.sides[side], kills[side.enemy()].as_ref()),
        }
    });
    Ok(Odds { tie: first_roll.tied, sides, fight, first_roll })
}

/// How many models a side slays, counting a lost duel as none.
fn kills(harm: &Harm, wins: Chance) -> Distribution {
    let mut chances = harm.kills.clone();
    chances[0] += wins.complement().value();
    Distribution::new(chances)
}

/// Targets fall in order, so the third dies whenever three do.
fn models(groups: &[Group], losses: Option<&Distribution>) -> Vec<ModelOdds> {
    let mut targets = 0;
    let each = group_of_each_model(groups).map(|place| {
        let Group { label, profile, .. } = &groups[place];
        let dies = if profile.is_support() {
            Some(Chance::IMPOSSIBLE)
        } else {
            targets += 1;
            losses.map(|losses| losses.at_least(targets))
        };
        ModelOdds { label: label.clone(), dies }
    });
    each.collect()
}
