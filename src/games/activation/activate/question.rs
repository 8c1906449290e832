use super::options::{DICE, HIGHEST_COUNT, NEED, ROLLS, RULES, UNITS};
use crate::games::activation::notation;
use crate::games::activation::notation::Setting;
use crate::games::activation::rules::{Dice, Group, Rules};
use crate::notation::{Input, Line, Refusal};
use crate::report::counted;

#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub groups: Vec<Group>,
    /// Always there under `chain`. The other rulesets have their own, and leave this unused.
    pub dice: Option<Dice>,
    pub units: Option<u32>,
    pub need: Option<u32>,
    /// In place of `need`: the moves that one order must give.
    pub moves_needed: Option<u32>,
    pub rules: Rules,
}

enum Need {
    Count(u32),
    Moves(u32),
}

impl Need {
    fn read(line: &Line) -> Result<Self, Refusal> {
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
}

fn check_one_order(groups: &[Group], rules: Rules) -> Result<(), Refusal> {
    let refuse = |problem: &str, fix: &str| Err(Refusal::new(problem).about(&NEED).fix(fix));
    let mut rolls = groups.iter().filter(|it| it.count > 0).map(|it| (it.target, it.reroll));
    let first = rolls.next();
    if !rules.has_blunders() {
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

impl Question {
    /// `rolls` depends on the later options, but a fault of its own is still named first.
    pub fn read(input: &Input) -> Result<Self, Refusal> {
        let line = input.line(&ROLLS)?;
        let dice = input.line(&DICE).and_then(Dice::read);
        let implied = (!input.is_given(&RULES)).then(|| notation::implied_rules(line)).flatten();
        let rules = implied.map_or_else(|| input.choice(&RULES), Ok);
        let groups = match rules {
            Ok(rules) => {
                let rolled = rules.dice().or(dice.clone().ok());
                let must_fail_on = rolled.filter(|_| !input.is_given(&UNITS));
                notation::read(line, Setting { rules, must_fail_on })?
            }
            Err(_) => notation::read_under_any_rules(line)?,
        };
        let (dice, units, need) = (dice?, input.whole(&UNITS)?, input.optional_line(&NEED)?);
        let (need, rules) = (need.map(Need::read).transpose()?, rules?);
        let mut groups: Vec<_> = groups.into_iter().map(|group| group.restated(rules)).collect();
        groups.sort_by_key(|group| !group.is_tested_first(rules));
        let (need, moves_needed) = match need {
            Some(Need::Moves(moves)) => {
                check_one_order(&groups, rules).map(|()| (None, Some(moves)))?
            }
            Some(Need::Count(count)) => (Some(count), None),
            None => (None, None),
        };
        Ok(Self {
            groups,
            moves_needed,
            dice: (rules.dice().is_none() || input.is_given(&DICE)).then_some(dice),
            units,
            need,
            rules,
        })
    }

    pub fn rolled(&self) -> Dice {
        self.rules.dice().or(self.dice).unwrap_or(Dice::TWO_D6)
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
        self.rules.has_blunders()
            && is_alone
            && self.units.or(self.need).is_none()
            && self.present().all(|group| group.units.is_none() && group.then.is_empty())
    }

    pub fn goal(&self) -> Option<String> {
        let moves = self.moves_needed.map(|moves| match moves {
            3 => "One order gives 3 moves".to_owned(),
            _ => format!("One order gives at least {}", counted(moves, "move", "moves")),
        });
        moves.or(self.need.map(|need| self.rules.tally().at_least(need)))
    }

    /// Whether every turn counts at least as many here as it would in `fewer`, on the same dice.
    /// More rolls are more chances to end the turn or spend its re-roll, so they are safe only where
    /// nobody comes later.
    pub fn only_adds_to(&self, fewer: &Self) -> bool {
        let adds = |(index, (more, fewer)): (usize, (&Group, &Group))| {
            let is_risky = more.may_end_turn(self.rules) || self.has_army_reroll();
            let is_safe = !is_risky || index + 1 == self.groups.len();
            let is_no_harder = more.target.test() == fewer.target.test()
                || more.target.test() == fewer.target.test().modified(1);
            let is_no_smaller =
                more.count >= fewer.count && more.units >= fewer.units && more.dice == fewer.dice;
            let is_ordered_alike = more.orders == fewer.orders
                && more.brigade == fewer.brigade
                && more.then == fewer.then;
            more == fewer || (is_safe && is_no_harder && is_no_smaller && is_ordered_alike)
        };
        self.moves_needed.is_none()
            && self.groups.len() == fewer.groups.len()
            && self.groups.iter().zip(&fewer.groups).enumerate().all(adds)
    }
}
