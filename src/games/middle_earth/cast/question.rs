//! A spell as it was asked.

use super::solver::{Roller, Spell};
use crate::games::middle_earth::notation;
use crate::games::middle_earth::rules::{
    EDITION, Edition, Effect, Group, Item, MOST_DICE, Role, Stat,
};
use crate::notation::{Finish, Input, Line, Refusal, Request, line, options};

options! {
    pub struct Question {
        caster as CASTER = line(
            "The casting value, the dice and any Might, such as: 4+ dice2 M1",
            || notation::keywords(Role::Caster),
        )
        .required(),
        resist as RESIST = line(
            "The target's dice and Might, if it resists, such as: dice1 M1 resistant",
            || notation::keywords(Role::Resister),
        ),
        edition: Edition = EDITION,
    }
    finished {
        /// Each line is one model, whose dice are spelled out.
        caster: Vec<Group>,
        resister: Option<Vec<Group>>,
    }
}

impl Finish for Question {
    fn finish(&mut self, input: &Input) -> Result<(), Refusal> {
        self.caster = read_model(input.line(&CASTER)?, Role::Caster)?;
        let resister = input.optional_line(&RESIST)?.map(|line| read_model(line, Role::Resister));
        resister.transpose().map(|resister| self.resister = resister)
    }

    fn write_finished(&self, request: Request) -> Request {
        request
            .with(CASTER.name, notation::write(&self.caster))
            .with_some(RESIST.name, self.resister.as_deref().map(notation::write))
    }
}

impl Question {
    /// The result that the spell has already been cast on.
    pub fn rolled(&self) -> Option<u8> {
        best_die(&self.caster[0])
    }

    pub fn spell(&self) -> Spell {
        let (caster, resister) =
            (&self.caster[0].profile, self.resister.as_ref().map(|it| &it[0].profile));
        let is_channelled = caster.effects(Role::Caster, self.edition).has(Effect::Channelled);
        let result = self.rolled().or(is_channelled.then_some(6));
        let roll = Roller {
            dice: caster.value(Stat::Dice),
            might: caster.value(Stat::Might),
            result: None,
        };
        let resister = resister.map(|profile| Roller {
            dice: profile.value(Stat::Dice)
                + profile.effects(Role::Resister, self.edition).raise(Stat::Dice),
            might: profile.value(Stat::Might),
            result: None,
        });
        let caster = result.map_or(roll, Roller::with_result);
        Spell {
            value: self.caster[0].profile.stat(Stat::Casting).or(result).unwrap_or(1),
            caster,
            resister: resister.unwrap_or_default(),
        }
    }
}

fn best_die(model: &Group) -> Option<u8> {
    model.profile.rolled()?.as_slice().iter().copied().max()
}

/// Typed Will is the dice that are rolled. A saved profile's is only the most that may be.
fn read_model(line: &Line, role: Role) -> Result<Vec<Group>, Refusal> {
    let mut groups = notation::read(line, role)?;
    groups.retain(|group| group.count > 0);
    let model = &mut groups[0];
    if let Some(result) = best_die(model).filter(|_| role == Role::Caster) {
        model.drop_brought(|item| matches!(item, Item::Stat(Stat::Might | Stat::Will, _)));
        return match model.profile.stat(Stat::Casting).filter(|value| *value > result) {
            None => Ok(groups),
            Some(value) => Err(line
                .quote_all()
                .refuse(format!("rolled {result}, which does not cast a spell that needs {value}+"))
                .fix("Type the result after any Might.")),
        };
    }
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
