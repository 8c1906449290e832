//! A spell as it was asked.

use super::options::{CASTER, RESIST};
use super::solver::{Roller, Spell};
use crate::games::middle_earth::notation;
use crate::games::middle_earth::rules::{
    EDITION, Edition, Effect, Group, Item, MOST_DICE, Role, Stat,
};
use crate::notation::{Input, Line, Refusal};

/// Each line is one model, whose dice are spelled out.
#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub caster: Vec<Group>,
    pub resister: Option<Vec<Group>>,
    pub edition: Edition,
}

impl Question {
    pub fn read(input: &Input) -> Result<Self, Refusal> {
        let caster = read_model(input.line(&CASTER)?, Role::Caster)?;
        let resister = input.optional_line(&RESIST)?.map(|line| read_model(line, Role::Resister));
        Ok(Self { caster, resister: resister.transpose()?, edition: input.choice(&EDITION)? })
    }

    pub fn spell(&self) -> Spell {
        let (caster, resister) =
            (&self.caster[0].profile, self.resister.as_ref().map(|it| &it[0].profile));
        let is_channelled = caster.effects(Role::Caster, self.edition).has(Effect::Channelled);
        let roll = Roller { dice: caster.value(Stat::Dice), might: caster.value(Stat::Might) };
        let resister = resister.map(|profile| Roller {
            dice: profile.value(Stat::Dice)
                + profile.effects(Role::Resister, self.edition).raise(Stat::Dice),
            might: profile.value(Stat::Might),
        });
        let caster = if is_channelled { Roller::SURE_SIX } else { roll };
        Spell {
            value: self.caster[0].profile.value(Stat::Casting),
            caster,
            resister: resister.unwrap_or_default(),
        }
    }
}

/// Typed Will is the dice that are rolled. A saved profile's is only the most that may be.
fn read_model(line: &Line, role: Role) -> Result<Vec<Group>, Refusal> {
    let mut groups = notation::read(line, role)?;
    groups.retain(|group| group.count > 0);
    let model = &mut groups[0];
    let will = model.profile.stat(Stat::Will);
    if let Some(will) = will.filter(|_| model.has_typed(Stat::Will) && !model.has_typed(Stat::Dice))
    {
        model.profile.remove(Item::Stat(Stat::Will, will));
        model.profile.set(Item::Stat(Stat::Dice, will));
    }
    let has_free_dice = model.profile.effects(role, Edition::Of2024).raise(Stat::Dice) > 0;
    let usual = match will {
        Some(will) => will.min(1),
        // A warrior has no Will to resist with.
        None => u8::from(role == Role::Caster || !(has_free_dice || model.is_named())),
    };
    let dice = model.profile.stat(Stat::Dice).unwrap_or(usual);
    if !model.profile.has_stat(Stat::Dice) {
        model.brought.set(Item::Stat(Stat::Dice, dice));
    }
    model.profile.set(Item::Stat(Stat::Dice, dice));
    let refuse = |problem: String, fix| Err(line.quote_all().refuse(problem).fix(fix));
    match model.profile.stat(Stat::Will) {
        Some(will) if dice > will => refuse(
            format!("rolls more dice than its Will of {will}"),
            "Each die takes a point of Will.",
        ),
        _ if dice > MOST_DICE => refuse(
            format!("rolls {dice} dice, and the limit is {MOST_DICE}"),
            "Type how many, as in `dice2`.",
        ),
        _ if dice == 0 && role == Role::Caster => {
            refuse("rolls no dice".to_owned(), "A spell takes at least one point of Will.")
        }
        _ => Ok(groups),
    }
}
