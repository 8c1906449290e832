//! `duel`: one fight in the Middle-earth Strategy Battle Game.
//!
//! [`notation`] reads each model's [`profile`], and its rules turn that into a [`fighter`]. Then
//! [`roll`] finds who wins and what Might that costs, and [`strikes`] what the winner does.

mod answer;
mod fighter;
mod help;
mod notation;
mod odds;
mod profile;
mod roll;
mod sides;
mod strikes;
mod tables;
mod wound_roll;

use strum::VariantNames;

use super::{Game, HelpTopic, ReferenceTable, Standing};
use crate::budget::Budget;
use crate::dice::Chance;
use crate::notation::{Input, Line, Parameter, ParameterKind, Refusal, Request};
use crate::report::{Report, Section};
use fighter::Fighter;
use odds::Odds;
use profile::{Group, Roll, Stat, group_of_each_model};
use roll::DuelRoll;
use sides::{Side, Sides};

const GOOD: Parameter = Parameter::required(
    "good",
    ParameterKind::Line,
    "Good's models, joined by +, such as: F6 S4 D7 A3 W3 M3 + F4 S3 spear",
);
const EVIL: Parameter = Parameter::required(
    "evil",
    ParameterKind::Line,
    "Evil's models, joined by +, such as: 3x F3 S3 D5 banner",
);
const EDITION: Parameter = Parameter::optional(
    "edition",
    ParameterKind::Choice(Edition::VARIANTS),
    "Which rules to use (default 2024)",
)
.or("2024");

pub(crate) struct Duel;

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumString, VariantNames)]
enum Edition {
    #[strum(serialize = "2024")]
    Of2024,
    #[strum(serialize = "2018")]
    Of2018,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Question {
    sides: Sides<Vec<Group>>,
    edition: Edition,
}

impl Edition {
    fn heroic_strike_die(self) -> u8 {
        match self {
            Self::Of2024 => 3,
            Self::Of2018 => 6,
        }
    }
}

impl Question {
    fn fighters(&self) -> Sides<Vec<Fighter>> {
        Sides::new(|side| {
            let groups = &self.sides[side];
            let fighter = |place: usize| Fighter::new(&groups[place].profile, self.edition);
            group_of_each_model(groups).map(fighter).collect()
        })
    }

    /// The groups that have any models in them.
    fn present(&self, side: Side) -> impl Iterator<Item = &Group> {
        self.sides[side].iter().filter(|group| group.count > 0)
    }

    /// How many of a side's models can be struck.
    fn targets(&self, side: Side) -> usize {
        let struck = self.present(side).filter(|group| !group.profile.is_support());
        struck.map(|group| group.count as usize).sum()
    }
}

fn side_of(line: &Parameter) -> Side {
    if *line == EVIL { Side::Evil } else { Side::Good }
}

/// Whether `more` has at least as much as `fewer` of everything that can help to win a duel.
fn duels_no_worse(more: &Group, fewer: &Group) -> bool {
    let keeps = |stat| more.profile.stat(stat) >= fewer.profile.stat(stat);
    more.count >= fewer.count
        && [Stat::Fight, Stat::Attacks, Stat::Dice, Stat::Might].into_iter().all(keeps)
        && more.profile.modifier(Roll::Duel) >= fewer.profile.modifier(Roll::Duel)
}

impl Game for Duel {
    const NAME: &'static str = "duel";
    const SUMMARY: &'static str =
        "Middle-earth Strategy Battle Game: who wins a fight, and who dies";
    const PARAMETERS: &'static [&'static Parameter] = &[&GOOD, &EVIL, &EDITION];
    const OPPOSITES: &'static [[&'static Parameter; 2]] = &[[&GOOD, &EVIL]];
    const TABLES: &'static [ReferenceTable] = tables::TABLES;
    const HELP: &'static [HelpTopic] = help::TOPICS;

    type Question = Question;
    type Odds = Odds;

    fn read(input: &Input) -> Result<Question, Refusal> {
        let good = notation::read_side(input.line(&GOOD)?)?;
        let evil = notation::read_side(input.line(&EVIL)?)?;
        Ok(Question { sides: Sides { good, evil }, edition: input.choice(&EDITION)? })
    }

    fn write(question: &Question) -> Request {
        Request::new(Self::NAME)
            .with(GOOD.name, notation::write(&question.sides.good))
            .with(EVIL.name, notation::write(&question.sides.evil))
            .with(EDITION.name, question.edition)
    }

    fn solve(question: &Question, budget: &Budget) -> Result<Odds, Refusal> {
        Ok(odds::solve(question, budget)?)
    }

    fn report(question: &Question, odds: &Odds) -> Report {
        answer::report(question, odds)
    }

    fn working(question: &Question, odds: &Odds) -> Vec<Section> {
        answer::working(question, odds)
    }

    fn goal(_: &Question, side: &Parameter) -> Result<String, Refusal> {
        Ok(format!("{} wins", side_of(side)))
    }

    fn standing(_: &Question, odds: &Odds, side: &Parameter) -> Standing {
        answer::standing(odds, side_of(side))
    }

    fn chance(question: &Question, side: &Parameter, budget: &Budget) -> Result<Chance, Refusal> {
        Ok(DuelRoll::new(&question.fighters()).wins(budget)?[side_of(side)])
    }

    fn more_is_better(fewer: &Question, more: &Question, side: &Parameter) -> bool {
        let (fewer, more) = (&fewer.sides[side_of(side)], &more.sides[side_of(side)]);
        fewer.len() == more.len()
            && more.iter().zip(fewer).all(|(more, fewer)| duels_no_worse(more, fewer))
    }

    fn keywords(_: &Parameter) -> Vec<&'static str> {
        notation::keywords()
    }

    fn resolve(line: &Line) -> Result<String, Refusal> {
        Ok(notation::write(&notation::read_models(line)?))
    }

    fn is_notation(line: &Line) -> bool {
        notation::is_notation(line)
    }
}
