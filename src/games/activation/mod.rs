//! Activation: how many units will act this turn?

mod actor;
mod dice;
mod group;
mod help;
mod notation;
mod odds;
mod order;
mod question;
mod report;
mod rules;
mod spread;
mod tables;
mod turn;
mod words;
mod working;

use strum::VariantNames;

use self::odds::Odds;
use self::question::Question;
use self::rules::Rules;
use self::turn::Turn;
use super::{Game, HelpTopic, Luck, ReferenceTable, Standing};
use crate::budget::Budget;
use crate::dice::Chance;
use crate::notation::{Input, Line, Parameter, ParameterKind, Refusal, Request};
use crate::report::{Report, Section};

const MOST_GROUPS: u32 = 50;
const MOST_UNITS: u32 = 200;
/// A commander with no limit can pass any number of rolls, but the work grows with the number.
const ANY_COUNT: ParameterKind = ParameterKind::Whole { least: 0, most: 100_000 };

const ROLLS: Parameter = Parameter::required(
    "rolls",
    ParameterKind::Line,
    "What each commander or unit must roll, such as 6+ 7+ 8+ or 3x8+ units 4",
);
const DICE: Parameter = Parameter::optional(
    "dice",
    ParameterKind::Text,
    "The dice of an activation roll, such as d6 or d10 (default 2d6)",
)
.or("2d6");
const UNITS: Parameter = Parameter::optional(
    "units",
    ParameterKind::Whole { least: 1, most: MOST_UNITS as i64 },
    "The size of the whole force: no more than this are counted",
);
const NEED: Parameter =
    Parameter::optional("need", ANY_COUNT, "Give the chance that at least this many activate");
const RULES: Parameter = Parameter::optional(
    "rules",
    ParameterKind::Choice(Rules::VARIANTS),
    "The ruleset (default chain: each commander rolls until the first failure)",
)
.or("chain");
const GOT: Parameter =
    Parameter::optional("got", ANY_COUNT, "How many really activated, to see how lucky that was");

pub(crate) struct Activation;

impl Game for Activation {
    const NAME: &'static str = "activate";
    const SUMMARY: &'static str = "How many units will act this turn?";
    const PARAMETERS: &'static [&'static Parameter] = &[&ROLLS, &DICE, &UNITS, &NEED, &RULES];
    const GOT: Option<&'static Parameter> = Some(&GOT);
    const TABLES: &'static [ReferenceTable] = tables::TABLES;
    const HELP: &'static [HelpTopic] = help::TOPICS;

    type Question = Question;
    type Odds = Odds;

    fn read(input: &Input) -> Result<Question, Refusal> {
        Question::read(input)
    }

    fn write(question: &Question) -> Request {
        Request::new(Self::NAME)
            .with(ROLLS.name, group::written(&question.groups))
            .with_some(DICE.name, question.dice)
            .with_some(UNITS.name, question.units)
            .with_some(NEED.name, question.need)
            .with(RULES.name, question.rules)
    }

    fn solve(question: &Question, budget: &Budget) -> Result<Odds, Refusal> {
        Ok(Odds::solve(question, budget)?)
    }

    fn report(question: &Question, odds: &Odds) -> Report {
        report::report(question, odds)
    }

    fn working(question: &Question, odds: &Odds) -> Vec<Section> {
        working::working(question, odds)
    }

    fn goal(question: &Question, _side: &Parameter) -> Result<String, Refusal> {
        question.goal().ok_or_else(|| {
            Refusal::new("A `?` has nothing to aim for without `need`.")
                .about(&NEED)
                .fix("Set `need` to how many must activate.")
        })
    }

    fn standing(question: &Question, odds: &Odds, _side: &Parameter) -> Standing {
        let detail = question.rules.tally().on_average(odds.mean);
        Standing { chance: odds.at_least_need, score: odds.mean, detail }
    }

    fn chance(question: &Question, _side: &Parameter, budget: &Budget) -> Result<Chance, Refusal> {
        let need = question.need.unwrap_or(0) as usize;
        Ok(Turn::new(question).spread(need, budget)?.at_least(need))
    }

    fn more_is_better(fewer: &Question, more: &Question, _side: &Parameter) -> bool {
        more.only_adds_to(fewer)
    }

    fn luck(question: &Question, _odds: &Odds, got: i64, budget: &Budget) -> Result<Luck, Refusal> {
        let got = got as usize;
        let spread = Turn::new(question).spread(got + 1, budget)?;
        Ok(Luck {
            at_most: spread.at_least(got + 1).complement(),
            at_least: spread.at_least(got),
            result: question.rules.tally().counted(got as u32),
            higher_favours: "the side that rolled",
        })
    }

    fn keywords(_line: &Parameter) -> Vec<&'static str> {
        words::keywords()
    }

    fn resolve(line: &Line) -> Result<String, Refusal> {
        Ok(group::written(&notation::read_under_any_rules(line)?))
    }

    fn is_notation(line: &Line) -> bool {
        words::is_notation(line)
    }
}
