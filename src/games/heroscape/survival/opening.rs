//! The first turn, looked at closely: its first roll, the player's choices and any wounds back.

use serde::Serialize;

use super::repeated::RepeatedAttack;
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution, States};
use crate::games::heroscape::rules::effect::{Effect, Evasion, Save};
use crate::games::heroscape::solver::{AttackOption, Branch, Dice, Situation, State, Turn, Volley};

/// The first attack of one volley, on the unit as it was typed.
#[derive(Debug)]
pub struct Opening {
    pub option: AttackOption,
    pub situation: Situation,
    /// Not capped at life. Its last entry is never zero.
    pub wounds: Distribution,
    pub counter_strike: Option<CounterStrike>,
    pub split: Option<Split>,
}

/// The wounds that an attacker gets back.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct CounterStrike {
    pub chance: Chance,
    pub wounds: f64,
    #[serde(skip)]
    pub power: &'static str,
}

/// How many dice to roll, where that is the player's choice.
#[derive(Debug, Clone)]
pub struct Split {
    /// The dice that it may divide, if it has such a pool.
    pub pool: Option<u32>,
    /// For as long as the attacks do no harm.
    pub dice: Vec<u32>,
    /// Where other dice are better.
    pub changes: Vec<Change>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub figures: u32,
    /// Of the most wounded figure.
    pub life_left: u32,
    pub dice_spent: u32,
    pub dice: u32,
}

impl Opening {
    pub fn new(
        repeated: &RepeatedAttack,
        volley: &Volley,
        budget: &Budget,
    ) -> Result<Self, Overrun> {
        let mut turn = Turn::new(std::slice::from_ref(volley), &repeated.unit, budget);
        let start = turn.start();
        let choice = turn.choose(start)?;
        let (option, branches) = (&volley.option, turn.step(start)?);
        let split = match option.shots.first().map(|shot| &shot.dice) {
            Some(Dice::Pool { dice, .. }) => Some(Split::new(Some(*dice), &mut turn, budget)?),
            Some(Dice::Chosen(_)) => Some(Split::new(None, &mut turn, budget)?),
            _ => None,
        };
        let back = distribution(&branches, |branch| branch.wounds_back);
        let power = option.acting().iter().find(|it| {
            matches!(it.effect, Effect::Back(_) | Effect::Save(Save::Evade(_, Evasion::WoundsBack)))
        });
        Ok(Self {
            option: option.clone(),
            situation: turn.situation(start, choice),
            wounds: distribution(&branches, |branch| branch.wounds),
            counter_strike: power.map(|it| CounterStrike {
                chance: back.at_least(1),
                wounds: back.mean(),
                power: it.power.rule.name,
            }),
            split,
        })
    }
}

fn distribution(branches: &[Branch], count: impl Fn(&Branch) -> u32) -> Distribution {
    let mut chances = vec![0.0; branches.iter().map(&count).max().unwrap_or(0) as usize + 1];
    branches.iter().for_each(|branch| chances[count(branch) as usize] += branch.chance);
    if let [only] = &mut chances[..] {
        *only = 1.0;
    }
    Distribution::new(chances)
}

impl Split {
    fn new(pool: Option<u32>, turn: &mut Turn, budget: &Budget) -> Result<Self, Overrun> {
        let (mut states, mut rolls) = (States::new(3 * size_of::<State>(), budget), Vec::new());
        states.number(turn.start())?;
        while let Some(state) = states.visit().map(|number| states[number]) {
            rolls.push(Change {
                figures: state.defender.alive.into(),
                life_left: turn.defender.life - state.defender.wounds(0),
                dice_spent: state.turn.pool_spent.into(),
                dice: turn.choose(state)?,
            });
            for branch in turn.step(state)?.iter().filter(|branch| !branch.is_volley_over) {
                states.number(branch.state)?;
            }
        }
        let first = rolls[0];
        rolls.sort_unstable_by_key(|it| (it.dice_spent, std::cmp::Reverse(*it)));
        rolls.dedup();
        let is_unharmed =
            |it: &Change| (it.figures, it.life_left) == (first.figures, first.life_left);
        let (plan, mut changes): (Vec<_>, Vec<_>) = rolls.into_iter().partition(is_unharmed);
        let is_planned = |it: &Change| {
            plan.iter().any(|own| (own.dice_spent, own.dice) == (it.dice_spent, it.dice))
        };
        changes.retain(|change| !is_planned(change));
        Ok(Self { pool, dice: plan.iter().map(|roll| roll.dice).collect(), changes })
    }
}
