//! A unit, the turn of attacks that is made on it again and again, and a close look at the first.

use serde::Serialize;

use super::state_graph::StateGraph;
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution, ROUNDING, States};
use crate::games::heroscape::rules::effect::{Amount, Blow, Counter, Effect, Evasion, Rider, Save};
use crate::games::heroscape::rules::{Assault, Unit};
use crate::games::heroscape::solver::{
    AttackOption, Branch, Dice, Shot, Situation, State, Turn, Volley,
};
use crate::games::sides::Side;

#[derive(Debug, Clone)]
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

/// The mean turns in which one attack destroys a unit. An earned turn is not counted apart.
pub fn turns_to_kill(volley: &Volley, unit: &Unit, budget: &Budget) -> Result<f64, Overrun> {
    let once = [Volley { times: 1, ..volley.clone() }];
    StateGraph::new(Turn::new(&once, unit, budget), unit.figures, false)?.mean_turns()
}

/// The attack that a card makes, and the others that it weighed.
type Chosen = (Volley, Vec<Candidate>);

/// Takes the attack that needs the fewest turns. Of equal ones it is the normal attack.
fn best_attack(assault: &Assault, unit: &Unit, budget: &Budget) -> Result<Chosen, Overrun> {
    let mut options = AttackOption::all(assault, unit, None);
    match options.iter().any(AttackOption::reaches) {
        true => options.retain(AttackOption::reaches),
        false => options.truncate(1),
    }
    let mut volleys: Vec<_> = options.into_iter().map(|it| Volley::new(assault, it)).collect();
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
        let turn = Turn::new(&self.volleys, &self.unit, budget);
        StateGraph::new(turn, self.unit.figures, self.is_alike_for_every_figure())
    }

    /// The mean number of attacks that come before a first death. `unit` may differ from the
    /// unit under attack in defense and life.
    pub fn average_survival(&self, unit: &Unit, budget: &Budget) -> Result<f64, Overrun> {
        let turn = Turn::new(&self.volleys, unit, budget);
        Ok((StateGraph::new(turn, 1, false)?.mean()? - 1.0).max(0.0))
    }

    /// For the unit under attack. A lone figure's follows from the attacks to kill it.
    pub fn own_survival(&self, attacks_to_kill: f64, budget: &Budget) -> Result<f64, Overrun> {
        match self.unit.figures {
            1 => Ok((attacks_to_kill - 1.0).max(0.0)),
            _ => self.average_survival(&self.unit, budget),
        }
    }

    /// The attacks in a turn if no power adds or takes any.
    pub fn usual_attacks(&self) -> usize {
        let attacks = |Volley { by, times, option }: &Volley| {
            times * (option.shots.len() as u32 * (by.squad / option.together)).max(1)
        };
        self.volleys.iter().map(attacks).sum::<u32>() as usize
    }

    /// Whether nothing depends on how many figures are left.
    fn is_alike_for_every_figure(&self) -> bool {
        let counts_figures = |side, effect| match effect {
            Effect::Dice(Amount::Per(Counter::OwnLosses, _)) => side == Side::Defender,
            Effect::D20(table) => table.results.iter().any(|(_, blow)| *blow == Blow::TakesCard),
            Effect::Save(Save::Vanish(_) | Save::Flee) => true,
            effect => effect == Effect::Rider(Rider::Cleave),
        };
        let is_chosen = |it: &Shot| matches!(it.dice, Dice::Pool { .. } | Dice::Chosen(_));
        let is_plain = |option: &AttackOption| {
            !option.is_spread
                && option.in_reach == 1
                && !option.shots.iter().any(is_chosen)
                && !option.acting().iter().any(|it| counts_figures(it.side, it.effect))
        };
        self.options().all(is_plain)
    }
}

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
    pub fn new(volley: &Volley, unit: &Unit, budget: &Budget) -> Result<Self, Overrun> {
        let mut turn = Turn::new(std::slice::from_ref(volley), unit, budget);
        let start = turn.start();
        let choice = turn.choose(start)?;
        let (option, branches) = (&volley.option, turn.step(start)?);
        let split = match option.shots.first().map(|shot| &shot.dice) {
            Some(Dice::Pool { dice, .. }) => Some(Split::new(Some(*dice), &mut turn)?),
            Some(Dice::Chosen(_)) => Some(Split::new(None, &mut turn)?),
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
    fn new(pool: Option<u32>, turn: &mut Turn) -> Result<Self, Overrun> {
        let (mut states, mut rolls) = (States::new(3 * size_of::<State>(), turn.budget), vec![]);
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
        let Change { figures, life_left, .. } = rolls[0];
        rolls.sort_unstable_by_key(|it| (it.dice_spent, std::cmp::Reverse(*it)));
        rolls.dedup();
        let is_unharmed = |it: &Change| (it.figures, it.life_left) == (figures, life_left);
        let (plan, mut changes): (Vec<_>, Vec<_>) = rolls.into_iter().partition(is_unharmed);
        let roll = |it: &Change| (it.dice_spent, it.dice);
        changes.retain(|change| plan.iter().all(|planned| roll(planned) != roll(change)));
        Ok(Self { pool, dice: plan.iter().map(|roll| roll.dice).collect(), changes })
    }
}
