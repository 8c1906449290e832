//! From a question to its figures.

use serde::{Serialize, Serializer};

use super::options::Aim;
use super::question::Question;
use super::solver::Fight;
use super::solver::roll::{Counsel, FirstRoll};
use super::solver::strikes::Strikes;
use super::solver::turns::{self, Turn};
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution};
use crate::games::middle_earth::rules::{Side, Sides};
use crate::games::middle_earth::solver::Harm;

#[derive(Debug, Serialize)]
pub struct Odds {
    tie: Chance,
    #[serde(flatten)]
    pub sides: Sides<SideOdds>,
    /// `None` if a roll to wound is unknown.
    pub turns: Option<Vec<Turn>>,
    #[serde(rename = "advice", serialize_with = "only_for_now")]
    pub counsel: Option<Counsel>,
    /// The first turn again, if a side took its hand-and-a-half weapons in both hands.
    #[serde(skip)]
    pub with_two_hands: Sides<Option<Box<Odds>>>,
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
    /// The most that any model may spend on this side's strikes, if they were too big to solve freely.
    pub might_limit: Option<u8>,
    pub models: Vec<ModelOdds>,
}

#[derive(Debug, Serialize)]
pub struct ModelOdds {
    label: Option<String>,
    pub dies: Option<Chance>,
}

fn only_for_now<S: Serializer>(
    counsel: &Option<Counsel>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match counsel {
        Some(Counsel::Now(advice)) => advice.serialize(serializer),
        _ => serializer.serialize_none(),
    }
}

impl Odds {
    /// The chance of a side's aim, by the end of the last turn. `None` if it cannot be known.
    pub fn of_aim(&self, aim: Aim, side: Side) -> Option<Chance> {
        let loses_none = |side: Side| match &self.turns {
            Some(turns) => Some(turns.last()?.no_losses[side]),
            None => self.sides[side.enemy()].kills_any.map(Chance::complement),
        };
        match aim {
            Aim::Win => Some(self.sides[side].wins),
            Aim::Kill => loses_none(side.enemy()).map(Chance::complement),
            Aim::Survive => loses_none(side),
        }
    }

    /// Models slain less models lost, with wounds to part equal trades.
    pub fn trade(&self, side: Side) -> f64 {
        const WORTH_OF_A_WOUND: f64 = 1e-6;
        let worth =
            |it: &SideOdds| it.kills.unwrap_or(0.0) + WORTH_OF_A_WOUND * it.wounds.unwrap_or(0.0);
        worth(&self.sides[side]) - worth(&self.sides[side.enemy()])
    }
}

pub fn solve(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let mut odds = over_all_turns(question, budget)?;
    odds.counsel = odds.fight.roll.counsel(budget)?;
    for side in Side::BOTH.into_iter().filter(|side| odds.sides[*side].kills.is_some()) {
        if let Some(changed) = question.with_two_hands(side) {
            odds.with_two_hands[side] = Some(first_turn(&changed, budget)?.into());
        }
    }
    Ok(odds)
}

/// The figures alone, with no advice.
pub fn over_all_turns(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let mut odds = first_turn(question, budget)?;
    if question.turns > 1 {
        let limits = Sides::from_fn(|side| odds.sides[side].might_limit);
        odds.turns = Some(turns::solve(question, limits, budget)?);
    }
    Ok(odds)
}

fn first_turn(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let fighters = question.fighters();
    let fight = Fight::new(&fighters);
    let first_roll = FirstRoll::new(&fight.roll.hands);
    let duel = fight.roll.solve(budget)?;
    let strikes = Sides::from_fn(|side| Strikes::new(&fighters, side));
    let limits =
        Sides::from_fn(|side| strikes[side].as_ref()?.limit_on_might(&duel.victories[side]));
    let harm = Sides::try_from_fn(|side| {
        let harm = |it: &Strikes| it.harm(&duel.victories[side], limits[side], budget);
        strikes[side].as_ref().map(harm).transpose()
    })?;
    let slain = Sides::from_fn(|side| harm[side].as_ref().map(|harm| slain(harm, duel.wins[side])));
    let sides = Sides::from_fn(|side: Side| {
        let (wins, dealt, taken) =
            (duel.wins[side], harm[side].as_ref(), harm[side.enemy()].as_ref());
        let (wounds, slain_by_it) = (dealt.map(|harm| harm.wounds), slain[side].as_ref());
        let might_in_duel = duel.might_spent(side);
        SideOdds {
            wins,
            higher: first_roll.higher[side],
            wounds,
            wounds_if_wins: wounds
                .filter(|_| !wins.is_impossible())
                .map(|mean| mean / wins.value()),
            kills: slain_by_it.zip(dealt).map(|(slain, harm)| {
                harm.supports_slain.values().fold(slain.mean(), |sum, chance| sum + chance)
            }),
            kills_any: slain_by_it.map(|slain| slain.at_least(1)),
            kills_all: slain_by_it.map(|slain| slain.at_least(question.targets(side.enemy()))),
            hurts: dealt.map(|harm| {
                Chance::exact(harm.by_hurt[1], harm.by_hurt[0] + wins.complement().value())
            }),
            might_spent: might_in_duel
                + dealt.map_or(0.0, |harm| harm.strikers_might)
                + taken.map_or(0.0, |harm| harm.victims_might),
            might_in_duel,
            might_limit: limits[side],
            models: models(question, side, slain[side.enemy()].as_ref(), taken),
        }
    });
    let turns = only_turn(&sides).map(|turn| vec![turn]);
    let with_two_hands = Sides::default();
    Ok(Odds {
        tie: first_roll.tied,
        sides,
        turns,
        counsel: None,
        with_two_hands,
        fight,
        first_roll,
    })
}

fn only_turn(sides: &Sides<SideOdds>) -> Option<Turn> {
    let spared = |by: fn(&SideOdds) -> Option<Chance>| {
        Sides::try_from_fn(|side| by(&sides[side.enemy()]).map(Chance::complement).ok_or(())).ok()
    };
    Some(Turn::new(spared(|it| it.kills_all)?, spared(|it| it.kills_any)?))
}

/// How many of the front rank a side slays, counting a lost duel as none.
fn slain(harm: &Harm, wins: Chance) -> Distribution {
    let mut chances = harm.slain.clone();
    chances[0] += wins.complement().value();
    Distribution::new(chances)
}

/// Targets fall in order, so the third dies whenever three do.
fn models(
    question: &Question,
    side: Side,
    losses: Option<&Distribution>,
    taken: Option<&Harm>,
) -> Vec<ModelOdds> {
    let mut targets = 0;
    let each = question.models(side).enumerate().map(|(model, group)| {
        let dies = if group.profile.is_support() {
            let slain = taken.and_then(|harm| harm.supports_slain.get(&model)).unwrap_or(&0.0);
            let is_unknown = taken.is_none()
                && question.fighters()[side.enemy()].iter().any(|it| it.has_free_strikes);
            (!is_unknown).then(|| Chance::exact(*slain, 1.0 - slain))
        } else {
            targets += 1;
            losses.map(|losses| losses.at_least(targets))
        };
        ModelOdds { label: group.label.clone(), dies }
    });
    each.collect()
}
