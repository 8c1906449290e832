//! One side's dice in one attack.

use super::acting::Acting;
use crate::dice::Distribution;
use crate::games::heroscape::rules::effect::{Effect, Symbol};
use crate::games::sides::Side;

#[derive(Debug, Clone)]
pub struct Pool {
    pub dice: u32,
    /// That one die ends up showing this side's symbol, before any single die is changed.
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

    /// What `rolled` symbols count for.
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
