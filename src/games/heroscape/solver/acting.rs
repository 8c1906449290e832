//! The clauses that act in one attack, with their numbers filled in, and the dice that they give.

use crate::dice::Distribution;
use crate::games::heroscape::rules::effect::{Back, Effect, Roll, Save, Symbol, Table, Timing};
use crate::games::heroscape::rules::{AttackContext, Clause, Power, Unit};
use crate::games::sides::{Side, Sides};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Acting {
    pub power: Power,
    pub side: Side,
    pub effect: Effect,
    /// The sum that other powers add to its d20.
    bonus: i32,
    /// Left at 0 unless it is read, so that attacks from two distances can be seen to be alike.
    distance: i32,
}

impl Acting {
    pub fn all(units: Sides<&Unit>, context: &AttackContext) -> Vec<Self> {
        let mut all = Vec::new();
        for side in Side::BOTH {
            for power in &units[side].powers {
                let acts = |clause: &&Clause| power.unmet(clause, side, context).is_none();
                for &Clause { effect, .. } in power.rule.clauses.iter().filter(acts) {
                    let is_added = effect == Effect::Save(Save::Ignore(Roll::PlusDistance));
                    let distance = if is_added { context.distance().cast_signed() } else { 0 };
                    all.push(Self { power: *power, side, effect, bonus: 0, distance });
                }
            }
        }
        let changes: Vec<_> = all
            .extract_if(.., |it| matches!(it.effect, Effect::D20Bonus(..) | Effect::D20Penalty(_)))
            .collect();
        for acting in &mut all {
            acting.bonus = changes.iter().map(|change| change.adds_to(acting)).sum();
        }
        all
    }

    fn adds_to(&self, other: &Self) -> i32 {
        let is_own = self.side == other.side;
        match self.effect {
            Effect::D20Bonus(bonus, None) if is_own => bonus,
            Effect::D20Bonus(bonus, Some(name)) if is_own && name == other.power.rule.name => bonus,
            Effect::D20Penalty(penalty) if !is_own => -penalty,
            _ => 0,
        }
    }

    /// Whether it does the same in every attack, and never makes a better roll do less.
    pub fn is_steady(&self) -> bool {
        let is_lasting = !self.power.rule.clauses.iter().any(|clause| clause.is_first_attack_only);
        match self.effect {
            Effect::Dice(it) | Effect::FewerDice(it) => {
                is_lasting && self.power.fixed(it).is_some()
            }
            Effect::Symbol(_) => is_lasting,
            Effect::Save(Save::OneShield(_) | Save::Dodge(_) | Save::Ignore(_))
            | Effect::Back(Back::SpareShields)
            | Effect::MostDefense(..)
            | Effect::Life => true,
            _ => false,
        }
    }

    /// Its d20 table, if it has one with this timing.
    pub fn table(&self, timing: Timing) -> Option<Table> {
        let Effect::D20(table) = self.effect else { return None };
        (table.timing == timing).then_some(table)
    }

    pub fn count(&self) -> u32 {
        self.power.number.unsigned_abs()
    }

    /// How many of a d20's faces make `roll`, with `added` to the die.
    fn faces(&self, roll: Roll, added: u32) -> i32 {
        let needed = match roll {
            Roll::Sure => return 20,
            Roll::Skull => return 10,
            Roll::On(needed) => needed,
            Roll::Named => self.power.number,
            Roll::PlusCount(needed) => needed - self.power.number,
            Roll::PlusDistance => self.power.number - self.distance,
        };
        (21 - needed + self.bonus + added.cast_signed()).clamp(0, 20)
    }

    pub fn chance(&self, roll: Roll) -> f64 {
        f64::from(self.faces(roll, 0)) / 20.0
    }

    /// For a roll that gives another go. A 1 always fails, or the turn might never end.
    pub fn chance_to_repeat(&self, roll: Roll) -> f64 {
        f64::from(self.faces(roll, 0).min(19)) / 20.0
    }

    /// The chance of each of `results`, which are in rising order, and of none of them.
    pub fn results<T: Copy>(&self, results: &[(Roll, T)], added: u32) -> Vec<(Option<T>, f64)> {
        let (mut chances, mut higher) = (Vec::new(), 0);
        let falling = results.iter().rev().map(|(roll, result)| (*roll, Some(*result)));
        for (roll, result) in falling.chain([(Roll::Sure, None)]) {
            let faces = self.faces(roll, added);
            if faces > higher {
                chances.push((result, f64::from(faces - higher) / 20.0));
                higher = faces;
            }
        }
        chances
    }
}

/// One side's dice in one attack.
#[derive(Debug, Clone)]
pub struct Pool {
    pub dice: u32,
    /// The chance that one die ends up on this side's symbol, before any single die is changed.
    pub chance: f64,
    pub multiplier: u32,
    pub automatic: u32,
    /// How many dice show it.
    pub rolled: Distribution,
}

impl Pool {
    pub fn new(side: Side, dice: u32, acting: &[Acting]) -> Self {
        let symbols = || {
            acting.iter().filter(|it| it.side == side).filter_map(|it| match it.effect {
                Effect::Symbol(symbol) => Some((symbol, it.power)),
                _ => None,
            })
        };
        let count = |wanted: Symbol| symbols().filter(|(symbol, _)| *symbol == wanted).count();
        let faces = if side == Side::Attacker { 3 } else { 2 } + count(Symbol::Valkyrie).min(1);
        let face = faces as f64 / 6.0;
        let chance = (0..count(Symbol::RerollAll)).fold(face, |it, _| it + (1.0 - it) * face);
        let single = std::iter::repeat_n(face, count(Symbol::RerollOne))
            .chain(std::iter::repeat_n(1.0, count(Symbol::TurnOne)));
        let automatic = symbols().filter_map(|(symbol, power)| match symbol {
            Symbol::Automatic(amount) => power.fixed(amount),
            _ => None,
        });
        Self {
            dice,
            chance,
            // Each such power counts a symbol once more.
            multiplier: 1 + count(Symbol::Doubled) as u32,
            automatic: automatic.sum::<i32>().unsigned_abs(),
            rolled: single.fold(Distribution::binomial(dice as usize, chance), one_more),
        }
    }

    /// The skulls or shields that `rolled` symbols are worth.
    pub fn symbols(&self, rolled: u32) -> u32 {
        rolled * self.multiplier + self.automatic
    }

    /// Each number of rolled symbols that can come up, with its chance.
    pub fn rolls(&self) -> impl Iterator<Item = (u32, f64)> {
        (0..).zip(self.rolled.chances().iter().copied()).filter(|(_, chance)| *chance > 0.0)
    }
}

/// One die that missed, if there is one, gets this chance of the symbol.
fn one_more(rolled: Distribution, chance: f64) -> Distribution {
    let mut chances = rolled.chances().to_vec();
    for count in (1..chances.len()).rev() {
        chances[count] += chances[count - 1] * chance;
        chances[count - 1] *= 1.0 - chance;
    }
    Distribution::new(chances)
}
