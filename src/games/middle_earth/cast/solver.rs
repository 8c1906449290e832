//! The casting roll against the roll to resist.

use crate::dice::Chance;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spell {
    pub value: u8,
    pub caster: Roller,
    pub resister: Roller,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Roller {
    pub dice: u8,
    pub might: u8,
    /// It is not left to the dice.
    pub result: Option<u8>,
}

impl Roller {
    pub fn with_result(result: u8) -> Self {
        Self { dice: 1, might: 0, result: Some(result) }
    }

    /// The chance that its best die, with all its Might, is lower than `result`.
    pub fn stays_under(self, result: u8) -> f64 {
        let raised = |face: u8| self.result.unwrap_or(face + self.might).min(6);
        let faces = (1..=6).filter(|face| raised(*face) < result).count();
        (faces as f64 / 6.0).powi(self.dice.into())
    }

    pub fn comes_to(self, result: u8) -> f64 {
        self.stays_under(result + 1) - self.stays_under(result)
    }

    pub fn with_another_die(self) -> Self {
        Self { dice: self.dice + 1, ..self }
    }
}

impl Spell {
    pub fn casts(self) -> Chance {
        let results = self.value..=6;
        Chance::exact(
            results.map(|it| self.caster.comes_to(it)).sum(),
            self.caster.stays_under(self.value),
        )
    }

    /// The chance that it is cast and then resisted.
    pub fn resisted(self) -> f64 {
        (self.value..=6)
            .map(|it| self.caster.comes_to(it) * (1.0 - self.resister.stays_under(it)))
            .sum()
    }

    pub fn sticks(self) -> Chance {
        let each =
            (self.value..=6).map(|it| self.caster.comes_to(it) * self.resister.stays_under(it));
        Chance::exact(each.sum(), self.caster.stays_under(self.value) + self.resisted())
    }
}
