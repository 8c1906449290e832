//! Heroscape: how many attacks a figure lives through.

mod card;
mod figures;
mod help;
mod notation;
mod powers;
mod question;
mod rank;
mod report;
mod solver;
mod tables;

use self::powers::Side;
use self::question::{Attack, Question};
use self::solver::{Odds, Timeline};
use super::{Game, HelpTopic, Listing, Luck, ReferenceTable, Standing};
use crate::budget::Budget;
use crate::dice::Chance;
use crate::notation::{Input, Line, Name, Parameter, ParameterKind, Refusal, Request};
use crate::report::{Report, Section, grouped};

const FIGURE: Parameter = Parameter::required(
    "figure",
    ParameterKind::Line,
    "The figure under attack: a name or stats, such as Major Q9, D7 L4 or 4x D4",
);
const ATTACK: Parameter = Parameter::optional(
    "attack",
    ParameterKind::Line,
    "Heroscape attack dice or an attacker's name, such as 4x3 or 2x4 + 3 ranged (default 3)",
)
.or("3");
const GOT: Parameter = Parameter::optional(
    "got",
    ParameterKind::Whole { least: 1, most: 10_000 },
    "The attack on which the unit really died, to see how lucky that was",
);

pub(crate) struct Survival;

fn side_of(line: &Parameter) -> Side {
    if line.name == ATTACK.name { Side::Attacker } else { Side::Defender }
}

fn wanted_by(side: &Parameter, dies: Chance) -> Chance {
    match side_of(side) {
        Side::Attacker => dies,
        Side::Defender => dies.complement(),
    }
}

impl Game for Survival {
    const NAME: &'static str = "survival";
    const SUMMARY: &'static str = "Heroscape: how many attacks a figure lives through";
    const PARAMETERS: &'static [&'static Parameter] = &[&FIGURE, &ATTACK];
    const GOT: Option<&'static Parameter> = Some(&GOT);
    const TABLES: &'static [ReferenceTable] = tables::TABLES;
    const LISTINGS: &'static [Listing] = &[rank::RANK];
    const HELP: &'static [HelpTopic] = help::TOPICS;

    type Question = Question;
    type Odds = Odds;

    fn read(input: &Input) -> Result<Question, Refusal> {
        let figure = notation::read_figure(input.line(&FIGURE)?)?;
        Ok(Question { figure, attacks: notation::read_attacks(input.line(&ATTACK)?)? })
    }

    fn write(question: &Question) -> Request {
        Request::new(Self::NAME)
            .with(FIGURE.name, &question.figure)
            .with(ATTACK.name, question::written(&question.attacks))
    }

    fn solve(question: &Question, budget: &Budget) -> Result<Odds, Refusal> {
        Ok(solver::solve(question, budget)?)
    }

    fn report(question: &Question, odds: &Odds) -> Report {
        report::report(question, odds)
    }

    fn working(question: &Question, odds: &Odds) -> Vec<Section> {
        report::working(question, odds)
    }

    fn goal(_question: &Question, side: &Parameter) -> Result<String, Refusal> {
        Ok(match side_of(side) {
            Side::Attacker => "Defender dies",
            Side::Defender => "Defender survives",
        }
        .to_owned())
    }

    fn standing(_question: &Question, odds: &Odds, side: &Parameter) -> Standing {
        Standing {
            chance: Some(wanted_by(side, odds.dies)),
            score: match side_of(side) {
                Side::Attacker => odds.attacks_to_kill.recip(),
                Side::Defender => odds.attacks_to_kill,
            },
            detail: report::attacks_to_kill(odds.attacks_to_kill),
        }
    }

    fn chance(question: &Question, side: &Parameter, budget: &Budget) -> Result<Chance, Refusal> {
        Ok(wanted_by(side, solver::dies(question, budget)?))
    }

    /// On the same rolls, a further attack or attack die never leaves a unit with less damage,
    /// and a further defense die, life or figure never brings its end nearer.
    fn more_is_better(fewer: &Question, more: &Question, side: &Parameter) -> bool {
        match side_of(side) {
            Side::Attacker => [Attack::count, Attack::dice].iter().any(|size| {
                let total = |question: &Question| question.attacks.iter().map(size).sum::<u32>();
                total(more) > total(fewer)
            }),
            Side::Defender => {
                let (fewer, more) = (fewer.figure.unit(), more.figure.unit());
                more.defense > fewer.defense
                    || more.life > fewer.life
                    || more.figures > fewer.figures
            }
        }
    }

    fn luck(question: &Question, odds: &Odds, got: i64, budget: &Budget) -> Result<Luck, Refusal> {
        let attack = got.max(1) as usize;
        let moments = Timeline::new(&question.figure.unit(), &odds.run).first(attack, budget)?;
        Ok(Luck {
            at_most: moments[attack].alive.complement(),
            at_least: moments[attack - 1].alive,
            result: format!("the kill on attack {}", grouped(attack as f64)),
            higher_favours: "the defender",
        })
    }

    fn keywords(line: &Parameter) -> Vec<&'static str> {
        notation::keywords(side_of(line))
    }

    fn built_in_names() -> Vec<Name> {
        figures::built_in()
    }

    fn resolve(line: &Line) -> Result<String, Refusal> {
        notation::resolve(line)
    }

    fn is_notation(line: &Line) -> bool {
        notation::is_notation(line)
    }
}

#[cfg(test)]
mod tests;
