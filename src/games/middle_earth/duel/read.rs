//! Reads a question, and refuses what only both sides together show to be wrong.

use super::question::{AIM, Aim, EVIL, GOOD, Kind, Question, TURNS};
use super::solver::Fight;
use crate::games::middle_earth::notation;
use crate::games::middle_earth::rules::{Effect, Group, Item, Place, Side, Sides, Stat, present};
use crate::notation::{Finish, Input, Line, Parameter, Refusal, Request};
use crate::report::counted;

impl Finish for Question {
    fn finish(&mut self, input: &Input) -> Result<(), Refusal> {
        let options = Sides { good: &GOOD, evil: &EVIL };
        let mut sides =
            Sides::try_from_fn(|side| notation::read_fighters(input.line(options[side])?))?;
        let Some(kind) = kind(&sides) else {
            let lacks_fight =
                |side: &Side| present(&sides[*side]).any(|it| !it.profile.has_stat(Stat::Fight));
            let side = Side::BOTH.into_iter().find(lacks_fight).unwrap_or(Side::Good);
            let refusal = input.line(options[side])?.quote_all().refuse("has no Fight value");
            return Err(refusal.fix("Add one, as in `F4`."));
        };
        if kind == (Kind::StrikesAlone { is_swapped: true }) {
            std::mem::swap(&mut sides.good, &mut sides.evil);
        }
        (self.sides, self.kind) = (sides, kind);
        for side in Side::BOTH {
            if !self.has(side.enemy(), Effect::WoundsAgainstCourage) {
                let is_courage = |item: Item| item.is_stat(Stat::Courage);
                self.sides[side].iter_mut().for_each(|group| group.drop_brought(is_courage));
            }
            check_rolled(self, side, input.line(options[side])?)?;
        }
        if self.turns > 1 {
            check_strikes(self, &Side::BOTH, &TURNS)?;
            check_strikes(&self.in_a_later_turn(&self.starting_points()), &Side::BOTH, &TURNS)?;
        }
        if self.aim != Aim::Win {
            check_strikes(self, &[Side::Good], &AIM).or(check_strikes(
                self,
                &[Side::Evil],
                &AIM,
            ))?;
        }
        Ok(())
    }

    fn write_finished(&self, request: Request) -> Request {
        request
            .with(GOOD.name, notation::write(&self.sides.good))
            .with(EVIL.name, notation::write(&self.sides.evil))
    }
}

/// What is asked, by the stats that every model of a side has. `None` if some Fight is missing.
fn kind(sides: &Sides<Vec<Group>>) -> Option<Kind> {
    let profiles = |side: Side| present(&sides[side]).map(|group| &group.profile);
    let all =
        |side, stats: &[Stat]| profiles(side).all(|it| stats.iter().any(|stat| it.has_stat(*stat)));
    let anybody_has = |stat| Side::BOTH.into_iter().flat_map(profiles).any(|it| it.has_stat(stat));
    let strikes = |side: Side| {
        all(side, &[Stat::Strength])
            && profiles(side.enemy()).all(|it| it.has_stat(Stat::Defence) || it.is_support())
    };
    if Side::BOTH.into_iter().all(|side| all(side, &[Stat::Fight])) {
        Some(Kind::Fight)
    } else if anybody_has(Stat::Fight) {
        None
    } else if let Some(striker) = Side::BOTH.into_iter().find(|side| strikes(*side)) {
        Some(Kind::StrikesAlone { is_swapped: striker == Side::Evil })
    } else {
        let are_dice = Side::BOTH.into_iter().all(|side| all(side, &[Stat::Attacks, Stat::Dice]));
        (are_dice && !anybody_has(Stat::Strength) && !anybody_has(Stat::Defence))
            .then_some(Kind::EqualFight)
    }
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
    let assaults = Fight::new(&question.fighters()).assaults;
    sides.iter().find(|side| assaults[**side].is_none()).map_or(Ok(()), |side| {
        let refusal = Refusal::new(format!("This needs {side}'s roll to wound.")).about(option);
        Err(refusal.fix(format!("Add {}.", missing_stats(question, *side))))
    })
}

/// "Strength (`S4`) to Good and Defence (`D5`) to Evil".
pub fn missing_stats(question: &Question, side: Side) -> String {
    let (fighters, mut missing) = (question.fighters(), Vec::new());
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
        format!("{} (`{}`) to {whose}", stat.row().name, Item::Stat(stat, example))
    });
    each.collect::<Vec<_>>().join(" and ")
}
