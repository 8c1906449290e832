//! One attack, taken through the steps that powers act on.

use crate::dice::Distribution;
use crate::games::heroscape::rules::acting;
use crate::games::heroscape::rules::{Power, Step, Strike, Unit, Volley, dice_rolled};
use crate::games::sides::Side;

const SKULL: f64 = 3.0 / 6.0;
const SHIELD: f64 = 2.0 / 6.0;

/// One side's dice.
#[derive(Debug)]
pub struct Pool {
    pub dice: u32,
    /// That one die ends up showing this side's symbol.
    pub chance: f64,
    pub multiplier: usize,
    pub automatic: usize,
    /// How many dice show it.
    pub rolled: Distribution,
}

#[derive(Debug)]
pub struct Roll {
    pub strike: Strike,
    pub skulls: Pool,
    pub shields: Pool,
    /// The most wounds that get past a rolled shield.
    pub cap: Option<usize>,
    /// The chance that no d20 saves the figure.
    pub unsaved: f64,
    /// Not capped at life. Its last entry is never zero.
    pub wounds: Distribution,
    /// To the attacker, where the figure strikes back.
    pub wounds_back: Option<Distribution>,
}

/// The typed attacks in order, each different one resolved once.
#[derive(Debug)]
pub struct Run {
    rolls: Vec<Roll>,
    /// For each attack, its place in `rolls`.
    order: Vec<usize>,
}

fn numbers(powers: &[Power], step: Step) -> impl Iterator<Item = usize> {
    let at_step = powers.iter().filter(move |power| power.rule.step == step);
    at_step.map(|power| power.number.unsigned_abs() as usize)
}

impl Pool {
    fn new(dice: u32, face: f64, powers: &[Power]) -> Self {
        let dice = dice_rolled(dice, powers);
        let chance =
            numbers(powers, Step::Reroll).fold(face, |chance, _| chance + (1.0 - chance) * face);
        Self {
            dice,
            chance,
            multiplier: numbers(powers, Step::Multiplier).product(),
            automatic: numbers(powers, Step::Symbols).sum(),
            rolled: Distribution::binomial(dice as usize, chance),
        }
    }

    /// What `rolled` symbols count for.
    pub fn symbols(&self, rolled: usize) -> usize {
        rolled * self.multiplier + self.automatic
    }

    /// The distribution of `outcome`, given how many symbols this pool and the other rolled.
    fn against(&self, other: &Self, outcome: impl Fn(usize, usize) -> usize) -> Vec<f64> {
        let mut chances = vec![0.0; self.symbols(self.dice as usize) + 1];
        for (own, own_chance) in self.rolled.chances().iter().enumerate() {
            for (others, other_chance) in other.rolled.chances().iter().enumerate() {
                chances[outcome(own, others)] += own_chance * other_chance;
            }
        }
        chances
    }
}

impl Roll {
    fn new(unit: &Unit, strike: &Strike) -> Self {
        let powers = acting(&unit.powers, Side::Defender, strike.kind);
        let skulls = Pool::new(strike.dice, SKULL, &strike.acting());
        let shields = Pool::new(unit.defense, SHIELD, &powers);
        let cap = numbers(&powers, Step::OneShield).min();
        let unsaved = numbers(&powers, Step::Save).map(|roll| (roll - 1) as f64 / 20.0).product();

        let mut wounds = skulls.against(&shields, |rolled_skulls, rolled_shields| {
            let unblocked =
                skulls.symbols(rolled_skulls).saturating_sub(shields.symbols(rolled_shields));
            cap.filter(|_| rolled_shields > 0).map_or(unblocked, |cap| unblocked.min(cap))
        });
        wounds.iter_mut().for_each(|chance| *chance *= unsaved);
        wounds[0] += 1.0 - unsaved;
        while wounds.pop_if(|chance| *chance == 0.0).is_some() {}
        if let [only] = &mut wounds[..] {
            *only = 1.0;
        }

        let wounds_back = numbers(&powers, Step::WoundsBack).next().map(|_| {
            Distribution::new(shields.against(&skulls, |rolled_shields, rolled_skulls| {
                shields.symbols(rolled_shields).saturating_sub(skulls.symbols(rolled_skulls))
            }))
        });
        let wounds = Distribution::new(wounds);
        Self { strike: strike.clone(), skulls, shields, cap, unsaved, wounds, wounds_back }
    }

    /// The chance of at least `wounds`, summed so that a tiny one keeps its digits.
    pub fn at_least(&self, wounds: usize) -> f64 {
        self.wounds.at_least(wounds).value()
    }

    pub fn fewest_wounds(&self) -> usize {
        self.wounds.chances().iter().take_while(|chance| **chance == 0.0).count()
    }

    pub fn most_wounds(&self) -> usize {
        self.wounds.chances().len() - 1
    }
}

impl Run {
    pub fn new(unit: &Unit, volleys: &[Volley]) -> Self {
        let (mut rolls, mut order) = (Vec::<Roll>::new(), Vec::new());
        for Volley { count, strike } in volleys {
            let place = rolls.iter().position(|roll| roll.strike == *strike).unwrap_or_else(|| {
                rolls.push(Roll::new(unit, strike));
                rolls.len() - 1
            });
            order.extend(std::iter::repeat_n(place, *count as usize));
        }
        Self { rolls, order }
    }

    /// Each different attack, in the order they first come.
    pub fn rolls(&self) -> &[Roll] {
        &self.rolls
    }

    pub fn attacks(&self) -> usize {
        self.order.len()
    }

    /// The shortest run that repeats to give this one, as places in [`Self::rolls`].
    pub fn cycle(&self) -> &[usize] {
        let repeats =
            |length: &usize| self.order.chunks(*length).all(|it| it == &self.order[..*length]);
        &self.order[..(1..self.attacks()).find(repeats).unwrap_or(self.attacks())]
    }
}
