//! The clauses that act in one attack, with their numbers filled in.

use crate::games::heroscape::rules::clause::{Clause, Meeting};
use crate::games::heroscape::rules::combat::Unit;
use crate::games::heroscape::rules::effect::{Back, Effect, Roll, Save};
use crate::games::heroscape::rules::powers::Power;
use crate::games::sides::{Side, Sides};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Acting {
    pub power: Power,
    pub side: Side,
    pub effect: Effect,
    /// What other powers add to its d20.
    bonus: i32,
    /// Left at 0 unless it is read, so that attacks from two distances can be seen to be alike.
    distance: i32,
}

impl Acting {
    pub fn all(units: Sides<&Unit>, meeting: &Meeting) -> Vec<Self> {
        let mut all = Vec::new();
        for side in Side::BOTH {
            for power in &units[side].powers {
                let acts = |clause: &&Clause| power.bar(clause, side, meeting).is_none();
                all.extend(power.rule.clauses.iter().filter(acts).map(|clause| Self {
                    power: *power,
                    side,
                    effect: clause.effect,
                    bonus: 0,
                    distance: match clause.effect {
                        Effect::Save(Save::Ignore(Roll::PlusDistance)) => {
                            meeting.distance().cast_signed()
                        }
                        _ => 0,
                    },
                }));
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
        match self.effect {
            Effect::Dice(amount) | Effect::FewerDice(amount) if !self.is_for_one_attack() => {
                self.power.fixed(amount).is_some()
            }
            Effect::Symbol(_) => !self.is_for_one_attack(),
            Effect::Save(Save::OneShield(_) | Save::Dodge(_) | Save::Ignore(_))
            | Effect::Back(Back::SpareShields)
            | Effect::MostDefense(..)
            | Effect::Life => true,
            _ => false,
        }
    }

    fn is_for_one_attack(&self) -> bool {
        self.power.rule.clauses.iter().any(|clause| clause.is_first_attack_only)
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
