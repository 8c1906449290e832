//! The options of `activate`, and the turn that they describe.

use crate::games::activation::notation;
use crate::games::activation::notation::Setting;
use crate::games::activation::rules::{Dice, Group, MOST_UNITS, Rules, written};
use crate::notation::{
    Finish, Input, Parameter, Refusal, Request, Value, choice, line, options, text, whole,
};
use crate::report::counted;

/// A commander with no limit can pass any number of rolls, but the work grows with the number.
pub const HIGHEST_COUNT: u32 = 100_000;

options! {
    pub struct Question {
        rolls as ROLLS = line(
            "What each commander or unit must roll, such as 6+ 7+ 8+ or 3x8+ units 4",
            notation::keywords,
        )
        .required(),
        // Always there under `chain`. The other rulesets have their own, and leave this unused.
        dice as DICE: Option<Dice> =
            text("The dice of an activation roll, such as d6 or d10 (default 2d6)").or("2d6"),
        units as UNITS: Option<u32> = whole(
            1..=MOST_UNITS as i64,
            "The size of the whole force: no more than this are counted",
        ),
        need as NEED: Option<Need> =
            text("Give the chance that at least this many activate, or that one order gives: 2 moves")
                .also(&["need at least", "at least"])
                .counting("moves"),
        rules as RULES: Rules = choice(
            Rules::CHOICES,
            "The ruleset (default: the one that SR8, Ld8, Cmd8 or Q3 belongs to, or else chain)",
        )
        .or("chain"),
    }
    finished {
        groups: Vec<Group>,
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Need {
    Count(u32),
    /// From one order.
    Moves(u32),
}

impl Value for Need {
    fn read(input: &Input, option: &Parameter) -> Result<Self, Refusal> {
        let line = input.line(option)?;
        let mut cursor = line.cursor();
        let (number, is_moves) = (cursor.number(), cursor.eat_spelling("moves"));
        match number.filter(|_| cursor.is_done()) {
            Some(moves) if is_moves => {
                Ok(Self::Moves(moves.within(1..=3, "the moves of one order")?))
            }
            Some(count) if count.value <= HIGHEST_COUNT => Ok(Self::Count(count.value)),
            _ => Err(line
                .quote_all()
                .refuse(format!("is not a whole number from 0 to {HIGHEST_COUNT}"))
                .fix("It can also be the moves of one order, as in `2 moves`.")),
        }
    }

    fn write(&self) -> Option<String> {
        Some(match *self {
            Self::Count(count) => count.to_string(),
            Self::Moves(moves) => counted(moves, "move", "moves"),
        })
    }
}

fn check_one_order(groups: &[Group], rules: Rules) -> Result<(), Refusal> {
    let refuse = |problem: &str, fix: &str| Err(Refusal::new(problem).about(&NEED).fix(fix));
    let mut rolls = groups.iter().filter(|it| it.count > 0).map(|it| (it.target, it.reroll));
    let first = rolls.next();
    if !rules.has_blunders {
        let problem = format!("The `{rules}` rules count no moves.");
        refuse(&problem, "Set `rules` to `black-powder`, `pike-and-shotte` or `hail-caesar`.")
    } else if rolls.any(|roll| Some(roll) != first) {
        refuse(
            "Moves are of one order, and these commanders roll differently.",
            "Ask about one of them.",
        )
    } else {
        Ok(())
    }
}

impl Finish for Question {
    fn finish(&mut self, input: &Input) -> Result<(), Refusal> {
        let line = input.line(&ROLLS)?;
        let implied = notation::implied_rules(line).filter(|_| !input.is_given(&RULES));
        let Ok(rules) = implied.map_or_else(|| input.get(&RULES), Ok) else {
            return notation::read_under_any_rules(line).map(drop);
        };
        let must_fail_on = rules.dice.or(self.dice).filter(|_| !input.is_given(&UNITS));
        let groups = notation::read(line, Setting { rules, must_fail_on })?;
        self.groups = groups.into_iter().map(|group| group.restated(rules)).collect();
        self.groups.sort_by_key(|group| !group.is_tested_first(rules));
        self.dice.take_if(|_| rules.dice.is_some() && !input.is_given(&DICE));
        self.rules = rules;
        self.moves_needed().map_or(Ok(()), |_| check_one_order(&self.groups, rules))
    }

    fn write_finished(&self, request: Request) -> Request {
        request.with(ROLLS.name, written(&self.groups))
    }
}

impl Question {
    pub fn count_needed(&self) -> Option<u32> {
        if let Need::Count(count) = self.need? { Some(count) } else { None }
    }

    pub fn moves_needed(&self) -> Option<u32> {
        if let Need::Moves(moves) = self.need? { Some(moves) } else { None }
    }

    pub fn rolled(&self) -> Dice {
        self.rules.dice.or(self.dice).unwrap_or(Dice::TWO_D6)
    }

    /// The groups that have anyone in them.
    pub fn present(&self) -> impl DoubleEndedIterator<Item = &Group> {
        self.groups.iter().filter(|group| group.count > 0)
    }

    /// How many re-rolls for the whole force were typed. Only one counts.
    pub fn army_rerolls(&self) -> usize {
        let each =
            |group: &Group| [group.army_reroll, group.reroll && self.rules == Rules::Rampant];
        self.groups.iter().flat_map(each).filter(|is_typed| *is_typed).count()
    }

    pub fn has_army_reroll(&self) -> bool {
        self.army_rerolls() > 0
    }

    pub fn force_size(&self) -> Option<u32> {
        if self.present().any(|group| group.hides_its_units(self.rules)) {
            return None;
        }
        let each = |group: &Group| match self.rules.has_commanders() {
            true => group.units_to_order(None),
            false => Some(1),
        };
        self.units.or_else(|| self.present().map(|group| Some(group.count * each(group)?)).sum())
    }

    /// Whether it asks only how far one order moves.
    pub fn is_one_order(&self) -> bool {
        let is_alone = self.present().map(|group| group.count).sum::<u32>() == 1;
        self.rules.has_blunders
            && is_alone
            && self.units.or(self.count_needed()).is_none()
            && self.present().all(|group| group.units.is_none() && group.then.is_empty())
    }

    pub fn aim(&self) -> Option<String> {
        let moves = self.moves_needed().map(|moves| match moves {
            3 => "One order gives 3 moves".to_owned(),
            _ => format!("One order gives at least {}", counted(moves, "move", "moves")),
        });
        moves.or(self.count_needed().map(|need| self.rules.counts.at_least(need)))
    }
}
