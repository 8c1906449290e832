//! From a spell to its figures.

use serde::Serialize;

use super::question::Question;
use super::solver::{Roller, Spell};
use crate::dice::Chance;
use crate::games::middle_earth::not_counted;
use crate::games::middle_earth::rules::{Role, Stat};

/// Few heroes would spend more to resist one spell.
const USUAL_WILL: u8 = 4;

#[derive(Debug, Serialize)]
pub struct Odds {
    pub casts: Chance,
    /// It is cast, and not resisted.
    pub sticks: Chance,
    /// What `sticks` would be.
    pub one_more_die: OneMoreDie,
    /// For a spell that is already cast: the chance to resist it with 0, 1, 2... points of Will.
    pub resists: Option<Vec<Chance>>,
    not_counted: Vec<String>,
    #[serde(skip)]
    pub spell: Spell,
}

#[derive(Debug, Serialize)]
pub struct OneMoreDie {
    pub caster: Chance,
    pub resist: Chance,
}

impl Odds {
    pub fn new(question: &Question) -> Self {
        let spell = question.spell();
        let resister = question.resister.as_deref().unwrap_or_default();
        let will = resister.first().map_or(0, |it| it.profile.value(Stat::Dice));
        let most = resister.first().and_then(|it| it.profile.stat(Stat::Will)).unwrap_or(u8::MAX);
        let resists = (0..=most.min(will.max(USUAL_WILL))).map(|dice| {
            let resister = Roller { dice: spell.resister.dice - will + dice, ..spell.resister };
            Spell { resister, ..spell }.sticks().complement()
        });
        let resists = question.rolled().map(|_| resists.collect());
        let not_counted =
            not_counted::names(&[(&question.caster, Role::Caster), (resister, Role::Resister)]);
        let one_more_die = OneMoreDie {
            caster: Spell { caster: spell.caster.with_another_die(), ..spell }.sticks(),
            resist: Spell { resister: spell.resister.with_another_die(), ..spell }.sticks(),
        };
        Self {
            casts: spell.casts(),
            sticks: spell.sticks(),
            one_more_die,
            resists,
            not_counted,
            spell,
        }
    }
}
