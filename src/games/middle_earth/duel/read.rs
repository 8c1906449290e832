//! Reads a question, and refuses what only both sides together show to be wrong.

use super::options::{AIM, Aim, EVIL, GOOD, TURNS};
use super::question::Question;
use super::solver::Fight;
use crate::games::middle_earth::notation;
use crate::games::middle_earth::rules::{EDITION, Effect, Fighter, Item, Place, Side, Sides, Stat};
use crate::notation::{Input, Line, Parameter, Refusal};
use crate::report::counted;

pub fn question(input: &Input) -> Result<Question, Refusal> {
    let options = Sides { good: &GOOD, evil: &EVIL };
    let sides = Sides::try_from_fn(|side| notation::read_fighters(input.line(options[side])?))?;
    let (edition, aim) = (input.choice(&EDITION)?, input.choice(&AIM)?);
    let mut question = Question { sides, edition, aim, turns: input.whole(&TURNS)?.unwrap_or(1) };
    for side in Side::BOTH {
        if !question.has(side.enemy(), Effect::WoundsAgainstCourage) {
            let is_courage = |item: Item| item.overlaps(Item::Stat(Stat::Courage, 0));
            question.sides[side].iter_mut().for_each(|group| group.drop_brought(is_courage));
        }
        check_rolled(&question, side, input.line(options[side])?)?;
    }
    if question.turns > 1 {
        check_strikes(&question, &Side::BOTH, &TURNS)?;
        check_strikes(&question.in_a_later_turn(&question.starting_points()), &Side::BOTH, &TURNS)?;
    }
    if question.aim != Aim::Win {
        check_strikes(&question, &[Side::Good], &AIM).or(check_strikes(
            &question,
            &[Side::Evil],
            &AIM,
        ))?;
    }
    Ok(question)
}

/// `rolled` gives a model's best die, all its dice, or all the dice of its group.
fn check_rolled(question: &Question, side: Side, line: &Line) -> Result<(), Refusal> {
    if question.present(side).all(|group| group.profile.rolled().is_none()) {
        return Ok(());
    }
    for (group, fighter) in question.models(side).zip(&question.fighters()[side]) {
        let Some(rolled) = group.profile.rolled() else { continue };
        let (given, dice) = (rolled.as_slice().len() as u32, u32::from(fighter.dice));
        if dice > 0 && ![1, dice, dice * group.count].contains(&given) {
            let problem = format!(
                "gives {given} dice for a model that rolls {}",
                counted(dice, "die", "dice")
            );
            return Err(line
                .quote_all()
                .refuse(problem)
                .fix("Type all of its dice, or only the best."));
        }
    }
    Ok(())
}

/// Refuses `option` unless it can be known what these sides need to wound.
pub fn check_strikes(
    question: &Question,
    sides: &[Side],
    option: &Parameter,
) -> Result<(), Refusal> {
    let fighters = question.fighters();
    let assaults = Fight::new(&fighters).assaults;
    sides.iter().find(|side| assaults[**side].is_none()).map_or(Ok(()), |side| {
        let refusal = Refusal::new(format!("This needs {side}'s roll to wound.")).about(option);
        Err(refusal.fix(format!("Add {}.", missing_stats(&fighters, *side))))
    })
}

/// "Strength (`S4`) to Good and Defence (`D5`) to Evil".
pub fn missing_stats(fighters: &Sides<Vec<Fighter>>, side: Side) -> String {
    let mut missing = Vec::new();
    let strikers = fighters[side].iter().filter(|it| it.strikes > 0 && it.wounding.typed.is_none());
    for striker in strikers {
        if striker.strength.is_none() {
            missing.push((false, Stat::Strength, side.to_string()));
        }
        for target in fighters[side.enemy()].iter().filter(|it| it.lacks(striker.wounds_against()))
        {
            let whose = match target.place {
                Place::Front => side.enemy().to_string(),
                Place::Behind(_) if striker.has_free_strikes => {
                    format!("{}'s supports", side.enemy())
                }
                _ => continue,
            };
            missing.push((true, striker.wounds_against(), whose));
        }
    }
    missing.sort();
    missing.dedup();
    let each = missing.into_iter().map(|(_, stat, whose)| {
        let example = if stat == Stat::Defence { 5 } else { 4 };
        format!("{stat} (`{}`) to {whose}", Item::Stat(stat, example))
    });
    each.collect::<Vec<_>>().join(" and ")
}
