//! From a question to its figures.

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::question::{Aim, Kind, Question};
use super::rules::{Role, Side, Sides};
use super::solver::roll::{Counsel, Ending, FirstRoll};
use super::solver::{Fight, Played, Shortcuts, Turn, play};
use super::unused::not_counted;
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution};
use crate::games::middle_earth::solver::{VALUE_OF_A_WOUND, Value, if_it_fits};

#[derive(Debug, Serialize)]
pub struct Odds {
    tie: Chance,
    #[serde(flatten)]
    pub sides: Sides<SideOdds>,
    /// `None` if a roll to wound is unknown.
    pub turns: Option<Vec<Turn>>,
    /// The fight was too big to keep Might for later turns.
    pub turn_at_a_time: bool,
    #[serde(rename = "advice", serialize_with = "only_for_now")]
    pub counsel: Option<Counsel>,
    #[serde(serialize_with = "only_the_figures")]
    without_might: Option<Box<Odds>>,
    not_counted: Vec<String>,
    #[serde(skip)]
    pub comparisons: Sides<Comparisons>,
    #[serde(skip)]
    pub fight: Fight,
    #[serde(skip)]
    pub first_roll: FirstRoll,
    /// The value of each ending of the first duel roll, if later turns were planned for.
    #[serde(skip)]
    stakes: FxHashMap<Ending, Value>,
}

/// The same fight with one thing changed for a side.
#[derive(Debug, Default)]
pub struct Comparisons {
    /// The side keeps its Might, and the enemy has some too.
    keeping_might: Option<Box<Odds>>,
    /// The side has its hand-and-a-half weapons in both hands.
    pub two_hands: Option<Box<Odds>>,
    /// Where no Fight was typed.
    pub higher_fight: Option<Box<Odds>>,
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

fn only_for_now<S: Serializer>(counsel: &Option<Counsel>, to: S) -> Result<S::Ok, S::Error> {
    counsel.as_ref().and_then(Counsel::for_now).serialize(to)
}

fn only_the_figures<S: Serializer>(odds: &Option<Box<Odds>>, to: S) -> Result<S::Ok, S::Error> {
    let figures = |it: &Odds| serde_json::json!({"good": it.sides.good, "evil": it.sides.evil, "turns": it.turns});
    odds.as_deref().map(figures).serialize(to)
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

    /// Models slain less models lost, with wounds to decide between equal trades.
    pub fn trade(&self, side: Side) -> f64 {
        let value =
            |it: &SideOdds| it.kills.unwrap_or(0.0) + VALUE_OF_A_WOUND * it.wounds.unwrap_or(0.0);
        value(&self.sides[side]) - value(&self.sides[side.enemy()])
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
        let odds = self.comparisons[side].keeping_might.as_ref().or(self.without_might.as_ref());
        odds.map(AsRef::as_ref).filter(|_| self.might_spent(side) > 0.0)
    }
}

pub fn solve(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let mut odds = figures(question, budget)?;
    let also = |changed: Question| figures(&changed, budget).map(|odds| Some(Box::new(odds)));
    odds.counsel = counsel(&odds, budget)?;
    if Side::BOTH.into_iter().any(|side| question.has_might(side)) {
        odds.without_might = also(question.without_might(Side::Good).without_might(Side::Evil))?;
    }
    for side in Side::BOTH {
        if odds.might_spent(side) > 0.0 && question.has_might(side.enemy()) {
            odds.comparisons[side].keeping_might = also(question.without_might(side))?;
        }
        if odds.sides[side].kills.is_some()
            && let Some(changed) = question.with_two_hands(side)
        {
            odds.comparisons[side].two_hands = also(changed)?;
        }
        if question.kind == Kind::EqualFight {
            odds.comparisons[side].higher_fight = also(question.with_higher_fight(side))?;
        }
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
    let played = play(&standard, budget)?;
    let sides =
        Sides::from_fn(|side| side_odds(question, side, &played, &first_roll, &typed_places));
    let stakes = played.stakes.into_iter().map(|(mut ending, value)| {
        ending.payments.iter_mut().for_each(|it| it.model = typed_places[it.side][it.model]);
        ending.payments.sort();
        (ending, value)
    });
    Ok(Odds {
        tie: first_roll.tied,
        turns: if question.turns > 1 { Some(played.turns) } else { only_turn(&sides) },
        sides,
        turn_at_a_time: played.turn_at_a_time,
        counsel: None,
        without_might: None,
        not_counted: not_counted(&Side::BOTH.map(|it| (&question.sides[it][..], Role::Fighter))),
        comparisons: Sides::default(),
        fight,
        first_roll,
        stakes: stakes.collect(),
    })
}

fn side_odds(
    question: &Question,
    side: Side,
    turn: &Played,
    first_roll: &FirstRoll,
    typed_places: &Sides<Vec<usize>>,
) -> SideOdds {
    let (dealt, taken) = (turn.harm[side].as_ref(), turn.harm[side.enemy()].as_ref());
    let (wins, loses) = (turn.wins[side], turn.wins[side].complement().value());
    // A lost duel slays and hurts nobody.
    let slain = dealt.map(|harm| {
        let mut chances = harm.slain.clone();
        chances.resize(chances.len().max(1), 0.0);
        chances[0] += loses;
        Distribution::new(chances)
    });
    let wounds = dealt.map(|harm| harm.wounds);
    let struck_first = dealt.into_iter().flat_map(|harm| harm.struck_first.iter().rev());
    let likeliest = struck_first.max_by(|one, other| one.1.total_cmp(other.1));
    let reaches_supports = question.fighters()[side.enemy()].iter().any(|it| it.has_free_strikes);
    let models = question.models(side).enumerate().map(|(typed, group)| {
        let dies = taken.map(|harm| {
            let own = harm.by_death.iter().find(|(model, _)| typed_places[side][**model] == typed);
            let [lives, dies] = own.map_or([1.0, 0.0], |(_, chances)| *chances);
            Chance::exact(dies, lives + wins.value())
        });
        let is_safe = group.profile.is_support() && !reaches_supports;
        let dies = dies.or(is_safe.then_some(Chance::IMPOSSIBLE));
        ModelOdds { label: group.label.clone(), dies }
    });
    SideOdds {
        wins,
        higher: first_roll.higher[side],
        wounds,
        wounds_if_wins: wounds.filter(|_| !wins.is_impossible()).map(|mean| mean / wins.value()),
        kills: dealt.map(|harm| harm.by_death.values().fold(0.0, |sum, [_, dies]| sum + dies)),
        kills_any: slain.as_ref().map(|slain| slain.at_least(1)),
        kills_all: slain.map(|slain| slain.at_least(question.targets(side.enemy()))),
        hurts: dealt.map(|it| Chance::exact(it.by_hurt[1], it.by_hurt[0] + loses)),
        might_spent: turn.might_in_duel[side]
            + dealt.map_or(0.0, |harm| harm.strikers_might)
            + taken.map_or(0.0, |harm| harm.victims_might),
        might_in_duel: turn.might_in_duel[side],
        shortcuts: turn.shortcuts[side],
        strikes_first: likeliest.map(|(model, _)| typed_places[side.enemy()][*model]),
        models: models.collect(),
    }
}

fn only_turn(sides: &Sides<SideOdds>) -> Option<Vec<Turn>> {
    let spared = |by: fn(&SideOdds) -> Option<Chance>| {
        Some(Sides { good: by(&sides.evil)?, evil: by(&sides.good)? }.map(Chance::complement))
    };
    let might_spent = Sides::from_fn(|side| sides[side].might_spent);
    Some(vec![Turn::new(spared(|it| it.kills_all)?, spared(|it| it.kills_any)?, might_spent)])
}
