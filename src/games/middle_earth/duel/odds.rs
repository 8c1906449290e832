//! From a question to its figures.

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::question::Aim;
use super::question::{Kind, Question};
use super::solver::roll::{Counsel, Ending, FirstRoll, Payment};
use super::solver::strikes::Shortcuts;
use super::solver::turns::Turn;
use super::solver::{Fight, FirstTurn, Played, play};
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution};
use crate::games::middle_earth::rules::{Role, Side, Sides};
use crate::games::middle_earth::solver::{Harm, VALUE_OF_A_WOUND, Worth, if_it_fits};
use crate::games::middle_earth::unused::not_counted;

#[derive(Debug, Serialize)]
pub struct Odds {
    tie: Chance,
    #[serde(flatten)]
    pub sides: Sides<SideOdds>,
    /// `None` if a roll to wound is unknown.
    pub turns: Option<Vec<Turn>>,
    /// It was too big to keep Might for later turns.
    pub turn_at_a_time: bool,
    #[serde(rename = "advice", serialize_with = "only_for_now")]
    pub counsel: Option<Counsel>,
    #[serde(serialize_with = "only_the_figures")]
    without_might: Option<Box<Odds>>,
    not_counted: Vec<String>,
    #[serde(skip)]
    pub comparisons: Comparisons,
    #[serde(skip)]
    pub fight: Fight,
    #[serde(skip)]
    pub first_roll: FirstRoll,
    /// What each ending of the first duel roll is worth, if later turns were planned for.
    #[serde(skip)]
    stakes: FxHashMap<Ending, Worth>,
}

/// The same fight with one thing changed for a side.
#[derive(Debug, Default)]
pub struct Comparisons {
    /// It keeps its Might, and the enemy has some too.
    keeping_might: Sides<Option<Box<Odds>>>,
    /// It has its hand-and-a-half weapons in both hands.
    pub two_hands: Sides<Option<Box<Odds>>>,
    /// Where no Fight was typed.
    pub higher_fight: Sides<Option<Box<Odds>>>,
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
    #[serde(flatten)]
    pub shortcuts: Shortcuts,
    /// The enemy model that it is likeliest to strike first.
    pub strikes_first: Option<usize>,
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

fn only_the_figures<S: Serializer>(
    odds: &Option<Box<Odds>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let figures = |it: &Odds| serde_json::json!({"good": it.sides.good, "evil": it.sides.evil, "turns": it.turns});
    odds.as_deref().map(figures).serialize(serializer)
}

impl Odds {
    /// The chance of a side's aim, by the end of the last turn. `None` if it cannot be known.
    pub fn of_aim(&self, aim: Aim, side: Side) -> Option<Chance> {
        let loses_none = |side: Side| match self.last_turn() {
            Some(turn) => Some(turn.no_losses[side]),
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
        let worth =
            |it: &SideOdds| it.kills.unwrap_or(0.0) + VALUE_OF_A_WOUND * it.wounds.unwrap_or(0.0);
        worth(&self.sides[side]) - worth(&self.sides[side.enemy()])
    }

    pub fn has_advice(&self) -> bool {
        matches!(self.counsel, Some(Counsel::Now(_)))
    }

    pub fn last_turn(&self) -> Option<&Turn> {
        self.turns.as_ref()?.last()
    }

    /// On average, over all the turns.
    pub fn might_spent(&self, side: Side) -> f64 {
        self.last_turn().map_or(self.sides[side].might_spent, |turn| turn.might_spent[side])
    }

    /// The fight if a side that spends Might kept it all.
    pub fn keeping_might(&self, side: Side) -> Option<&Self> {
        let odds = self.comparisons.keeping_might[side].as_ref().or(self.without_might.as_ref());
        odds.map(AsRef::as_ref).filter(|_| self.might_spent(side) > 0.0)
    }
}

pub fn solve(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let mut odds = figures(question, budget)?;
    let also = |changed: Question| figures(&changed, budget).map(Box::new);
    odds.counsel = counsel(&odds, budget)?;
    if Side::BOTH.into_iter().any(|side| question.has_might(side)) {
        odds.without_might = Some(also(question.without_might(&Side::BOTH))?);
    }
    for side in Side::BOTH {
        let keeps = odds.might_spent(side) > 0.0 && question.has_might(side.enemy());
        let comparisons = &mut odds.comparisons;
        comparisons.keeping_might[side] =
            keeps.then(|| also(question.without_might(&[side]))).transpose()?;
        let knows_kills = odds.sides[side].kills.is_some();
        comparisons.two_hands[side] =
            question.with_two_hands(side).filter(|_| knows_kills).map(also).transpose()?;
        let is_open = question.kind == Kind::EqualFight;
        comparisons.higher_fight[side] =
            is_open.then(|| also(question.with_higher_fight(side))).transpose()?;
    }
    Ok(odds)
}

fn counsel(odds: &Odds, budget: &Budget) -> Result<Option<Counsel>, Overrun> {
    let roll = &odds.fight.roll;
    if odds.stakes.is_empty() || !roll.has_might() {
        return roll.counsel(|down| down.advice(budget));
    }
    let stake = |ending: &Ending| odds.stakes.get(ending).copied().unwrap_or_default();
    Ok(if_it_fits(roll.counsel(|down| down.advice_for(&stake, budget)))?.flatten())
}

/// With no advice, and nothing to compare.
pub fn figures(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let (standard, typed_places) = question.in_standard_order();
    let fight = Fight::new(&question.fighters());
    let first_roll = FirstRoll::new(&fight.roll.hands);
    let Played { first_turn, turns, stakes, turn_at_a_time } = play(&standard, budget)?;
    let sides = Sides::from_fn(|side| {
        side_odds(question, side, &first_turn, first_roll.higher[side], &typed_places)
    });
    let as_typed = |Ending { winner, payments }| {
        let each = Vec::into_iter(payments)
            .map(|it: Payment| Payment { model: typed_places[it.side][it.model], ..it });
        let mut payments: Vec<_> = each.collect();
        payments.sort();
        Ending { winner, payments }
    };
    let groups = Side::BOTH.map(|side| (&question.sides[side][..], Role::Fighter));
    Ok(Odds {
        tie: first_roll.tied,
        turns: turns.or_else(|| only_turn(&sides).map(|turn| vec![turn])),
        sides,
        turn_at_a_time,
        counsel: None,
        without_might: None,
        not_counted: not_counted(&groups),
        comparisons: Comparisons::default(),
        fight,
        first_roll,
        stakes: stakes.into_iter().map(|(ending, worth)| (as_typed(ending), worth)).collect(),
    })
}

fn side_odds(
    question: &Question,
    side: Side,
    turn: &FirstTurn,
    higher: Chance,
    typed_places: &Sides<Vec<usize>>,
) -> SideOdds {
    let (wins, dealt, taken) =
        (turn.wins[side], turn.harm[side].as_ref(), turn.harm[side.enemy()].as_ref());
    // A lost duel slays and hurts nobody.
    let slain = dealt.map(|harm| {
        let mut chances = harm.slain.clone();
        chances.resize(chances.len().max(1), 0.0);
        chances[0] += wins.complement().value();
        Distribution::new(chances)
    });
    let wounds = dealt.map(|harm| harm.wounds);
    let struck_first = dealt.into_iter().flat_map(|harm| harm.struck_first.iter().rev());
    SideOdds {
        wins,
        higher,
        wounds,
        wounds_if_wins: wounds.filter(|_| !wins.is_impossible()).map(|mean| mean / wins.value()),
        kills: dealt.map(|harm| harm.by_death.values().fold(0.0, |sum, [_, dies]| sum + dies)),
        kills_any: slain.as_ref().map(|slain| slain.at_least(1)),
        kills_all: slain.map(|slain| slain.at_least(question.targets(side.enemy()))),
        hurts: dealt
            .map(|it| Chance::exact(it.by_hurt[1], it.by_hurt[0] + wins.complement().value())),
        might_spent: turn.might_in_duel[side]
            + dealt.map_or(0.0, |harm| harm.strikers_might)
            + taken.map_or(0.0, |harm| harm.victims_might),
        might_in_duel: turn.might_in_duel[side],
        shortcuts: turn.shortcuts[side],
        strikes_first: struck_first
            .max_by(|one, other| one.1.total_cmp(other.1))
            .map(|(model, _)| typed_places[side.enemy()][*model]),
        models: models(question, side, wins, taken, &typed_places[side]),
    }
}

fn only_turn(sides: &Sides<SideOdds>) -> Option<Turn> {
    let spared = |by: fn(&SideOdds) -> Option<Chance>| {
        Sides::try_from_fn(|side| by(&sides[side.enemy()]).map(Chance::complement).ok_or(())).ok()
    };
    let might_spent = Sides::from_fn(|side| sides[side].might_spent);
    Some(Turn::new(spared(|it| it.kills_all)?, spared(|it| it.kills_any)?, might_spent))
}

fn models(
    question: &Question,
    side: Side,
    wins: Chance,
    taken: Option<&Harm>,
    typed_places: &[usize],
) -> Vec<ModelOdds> {
    let reaches_supports = question.fighters()[side.enemy()].iter().any(|it| it.has_free_strikes);
    let each = question.models(side).enumerate().map(|(typed, group)| {
        let dies = match taken {
            Some(harm) => {
                let mut struck = harm.by_death.iter();
                let own = struck.find(|(model, _)| typed_places[**model] == typed);
                Some(own.map_or(Chance::IMPOSSIBLE, |(_, [lives, dies])| {
                    Chance::exact(*dies, lives + wins.value())
                }))
            }
            None => (group.profile.is_support() && !reaches_supports).then_some(Chance::IMPOSSIBLE),
        };
        ModelOdds { label: group.label.clone(), dies }
    });
    each.collect()
}
