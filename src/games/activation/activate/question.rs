use super::options::{DICE, NEED, ROLLS, RULES, UNITS};
use crate::games::activation::notation;
use crate::games::activation::notation::Setting;
use crate::games::activation::rules::{Dice, Group, Rules};
use crate::notation::{Input, Refusal};

#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub groups: Vec<Group>,
    /// Always there under `chain`. The other rulesets have their own, and leave this unused.
    pub dice: Option<Dice>,
    pub units: Option<u32>,
    pub need: Option<u32>,
    pub rules: Rules,
}

impl Question {
    /// `rolls` depends on the later options, but a fault of its own is still named first.
    pub fn read(input: &Input) -> Result<Self, Refusal> {
        let line = input.line(&ROLLS)?;
        let dice = input.line(&DICE).and_then(Dice::read);
        let rules: Result<Rules, _> = input.choice(&RULES);
        let groups = match rules {
            Ok(rules) => {
                let rolled = rules.dice().or(dice.clone().ok());
                let must_fail_on = rolled.filter(|_| !input.is_given(&UNITS));
                notation::read(line, Setting { rules, must_fail_on })?
            }
            Err(_) => notation::read_under_any_rules(line)?,
        };
        let (dice, units, need) = (dice?, input.whole(&UNITS)?, input.whole(&NEED)?);
        let rules = rules?;
        Ok(Self {
            groups: groups.into_iter().map(|group| group.restated(rules)).collect(),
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

    pub fn has_reroll(&self) -> bool {
        self.groups.iter().any(|group| group.reroll)
    }

    pub fn force_size(&self) -> Option<u32> {
        let each = |group: &Group| if self.rules.has_commanders() { group.units } else { Some(1) };
        self.units.or_else(|| self.present().map(|group| Some(group.count * each(group)?)).sum())
    }

    pub fn goal(&self) -> Option<String> {
        self.need.map(|need| self.rules.tally().at_least(need))
    }

    /// Whether every turn counts at least as many here as it would in `fewer`, on the same dice.
    /// More rolls are more chances to end the turn, so they are safe only where nobody comes later.
    pub fn only_adds_to(&self, fewer: &Self) -> bool {
        let adds = |(index, (more, fewer)): (usize, (&Group, &Group))| {
            let is_safe = !more.may_end_turn(self.rules) || index + 1 == self.groups.len();
            let is_no_harder = more.target.test() == fewer.target.test()
                || more.target.test() == fewer.target.test().modified(1);
            let is_no_smaller =
                more.count >= fewer.count && more.units >= fewer.units && more.dice == fewer.dice;
            more == fewer
                || (is_safe && is_no_harder && is_no_smaller && more.orders == fewer.orders)
        };
        self.groups.len() == fewer.groups.len()
            && self.groups.iter().zip(&fewer.groups).enumerate().all(adds)
    }
}
