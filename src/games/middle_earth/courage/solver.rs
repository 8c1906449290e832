//! Two dice against a number.

use super::question::edition_of;
use crate::dice::Chance;
use crate::games::middle_earth::rules::{Effect, Group, Role, Roll, Stat};

/// In 2018, the dice and Courage together must reach this.
const TOTAL_TO_REACH: i32 = 10;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Test {
    /// What the dice must show, after modifiers.
    pub need: i32,
    /// Will and Might, which are spent only as far as they are needed.
    pub points: i32,
}

impl Test {
    pub const FEARLESS: Self = Self { need: i32::MIN / 2, points: 0 };

    pub fn of(group: &Group) -> Self {
        let effects = group.profile.effects(Role::Tested, edition_of(group));
        if effects.has(Effect::PassesCourage) {
            return Self::FEARLESS;
        }
        let value = |stat| i32::from(group.profile.value(stat));
        let need = group
            .profile
            .stat(Stat::CourageRoll)
            .map_or(TOTAL_TO_REACH - value(Stat::Courage), i32::from);
        Self {
            need: need - i32::from(effects.modifier(Roll::Courage)),
            points: value(Stat::Will) + value(Stat::Might),
        }
    }

    pub fn unaided(self) -> Self {
        Self { points: 0, ..self }
    }

    /// Of the 36.
    pub fn rolls_that_pass(self) -> usize {
        let totals = (1..=6).flat_map(|one| (1..=6).map(move |other| one + other));
        totals.filter(|total| total + self.points >= self.need).count()
    }

    pub fn chance(self) -> Chance {
        let passes = self.rolls_that_pass() as f64;
        Chance::exact(passes / 36.0, (36.0 - passes) / 36.0)
    }
}
