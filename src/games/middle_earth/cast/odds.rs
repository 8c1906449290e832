//! From a spell to its figures.

use serde::Serialize;

use super::solver::Spell;
use crate::dice::Chance;

#[derive(Debug, Serialize)]
pub struct Odds {
    pub casts: Chance,
    /// It is cast, and not resisted.
    pub sticks: Chance,
    /// What `sticks` would be.
    pub one_more_die: OneMoreDie,
    #[serde(skip)]
    pub spell: Spell,
}

#[derive(Debug, Serialize)]
pub struct OneMoreDie {
    pub caster: Chance,
    pub resist: Chance,
}

impl Odds {
    pub fn new(spell: Spell) -> Self {
        let one_more_die = OneMoreDie {
            caster: Spell { caster: spell.caster.with_another_die(), ..spell }.sticks(),
            resist: Spell { resister: spell.resister.with_another_die(), ..spell }.sticks(),
        };
        Self { casts: spell.casts(), sticks: spell.sticks(), one_more_die, spell }
    }
}
