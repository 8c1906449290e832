//! `?`: the smallest number that gives a side the chance it wants.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde_json::json;

use super::decision::Gap;
use super::single::Asked;
use super::{Answer, Calculator, decision};
use crate::budget::Budget;
use crate::dice::{Chance, ROUNDING};
use crate::notation::{Input, Refusal};
use crate::report::{Chart, Marker, Plot, Point, Report, Section, Table, percent};

const DEFAULT_TARGET: f64 = 50.0;
/// No limit in any game is higher.
const HIGHEST_NUMBER: u32 = 1000;
/// How many numbers are shown on each side of the answer.
const NEIGHBOURS: u32 = 2;

#[derive(Clone, Copy)]
enum Target {
    AtLeast(f64),
    /// Only the rules can give 100%, never rounding.
    Certain,
}

impl Target {
    fn percent(percent: f64) -> Self {
        if percent < 100.0 { Self::AtLeast(percent / 100.0) } else { Self::Certain }
    }

    fn is_reached_by(self, chance: Chance) -> bool {
        match self {
            Self::AtLeast(least) => chance.value() >= least - ROUNDING,
            Self::Certain => chance.is_certain(),
        }
    }
}

struct Search<'a, 'b, C: Calculator> {
    input: &'b Input<'a>,
    gap: &'b Gap<'a>,
    budget: &'b Budget,
    /// In percent.
    target: f64,
    /// The smallest number that is legal here, and its question.
    lowest: u32,
    first: Asked<'a, C>,
    tried: BTreeMap<u32, Chance>,
}

pub(super) fn answer<C: Calculator>(
    input: &Input,
    gap: &Gap,
    wants_working: bool,
    budget: &Budget,
) -> Result<Answer, Refusal> {
    let mut search = Search::<C>::start(input, gap, budget)?;
    let goal = C::goal(&search.first.question, gap.side())?;
    let (target, can_bisect) = (search.target, search.more_is_better());
    let find = |search: &mut Search<C>, target| {
        if can_bisect { search.bisect(target) } else { search.scan(target) }
    };
    let solved = find(&mut search, Target::percent(target))?;
    let best =
        Target::AtLeast(search.tried.values().map(|chance| chance.value()).fold(0.0, f64::max));
    let shown = match solved {
        Some(number) => number,
        None => find(&mut search, best)?.unwrap_or(search.lowest),
    };
    for number in neighbourhood(shown) {
        search.chance(number)?;
    }

    let mut asked = Asked::<C>::read(gap.fill_with_number(input, shown), wants_working)?;
    asked.target = Some(target);
    let mut answer = asked.solve(budget)?.answer;
    answer.json["solved"] = json!(solved);
    if solved.is_none() {
        answer.json["closest"] = json!(shown);
    }

    search.reword(&mut answer.report, &goal, shown, solved.is_some());

    answer.report.question = Some(decision::canonical(input, asked.canonical(), &asked.mentions()));
    Ok(answer)
}

fn neighbourhood(number: u32) -> RangeInclusive<u32> {
    number.saturating_sub(NEIGHBOURS)..=number + NEIGHBOURS
}

impl<'a, 'b, C: Calculator> Search<'a, 'b, C> {
    fn start(input: &'b Input<'a>, gap: &'b Gap<'a>, budget: &'b Budget) -> Result<Self, Refusal> {
        let read = |number| Asked::<C>::read(gap.fill_with_number(input, number), false);
        let mut faults: Vec<Refusal> = Vec::new();
        for lowest in 0..=HIGHEST_NUMBER {
            budget.poll()?;
            match read(lowest) {
                Ok(first) => {
                    let target = first.target.unwrap_or(DEFAULT_TARGET);
                    return Ok(Self {
                        input,
                        gap,
                        budget,
                        target,
                        lowest,
                        first,
                        tried: BTreeMap::new(),
                    });
                }
                Err(fault) => faults.push(fault),
            }
        }
        // No number is legal. A fault that is not about the `?` itself is the one to mend.
        let is_elsewhere = |fault: &Refusal| {
            let at = gap.quote().span();
            fault.option() != Some(gap.side().name)
                || fault.span().is_some_and(|span| span.end <= at.start || span.start >= at.end)
        };
        let named = faults.iter().skip(1).position(is_elsewhere).unwrap_or(0);
        Err(faults.swap_remove(named + 1))
    }

    fn question(&self, number: u32) -> Option<C::Question> {
        (number <= HIGHEST_NUMBER)
            .then(|| C::read(&self.gap.fill_with_number(self.input, number)).ok())?
    }

    fn more_is_better(&self) -> bool {
        // The step up from zero can change the kind of question, so two steps are checked.
        (self.lowest..self.lowest + 2).all(|number| {
            match (self.question(number), self.question(number + 1)) {
                (Some(fewer), Some(more)) => C::more_is_better(&fewer, &more, self.gap.side()),
                _ => false,
            }
        })
    }

    /// `None` if the number is not legal.
    fn chance(&mut self, number: u32) -> Result<Option<Chance>, Refusal> {
        self.budget.poll()?;
        if !self.tried.contains_key(&number) {
            let Some(question) = self.question(number) else { return Ok(None) };
            self.tried.insert(number, C::chance(&question, self.gap.side(), self.budget)?);
        }
        Ok(Some(self.tried[&number]))
    }

    /// Whether `number` is legal, and misses the target.
    fn falls_short(&mut self, number: u32, target: Target) -> Result<bool, Refusal> {
        Ok(self.chance(number)?.is_some_and(|chance| !target.is_reached_by(chance)))
    }

    fn scan(&mut self, target: Target) -> Result<Option<u32>, Refusal> {
        let mut number = self.lowest;
        while self.falls_short(number, target)? {
            number += 1;
        }
        Ok(self.chance(number)?.map(|_| number))
    }

    /// Strides up until the target or a limit is passed, then halves the gap. The strides grow
    /// by half, since overshooting is dear where the work grows with the number.
    fn bisect(&mut self, target: Target) -> Result<Option<u32>, Refusal> {
        let (mut low, mut high) = (self.lowest, self.lowest);
        while self.falls_short(high, target)? {
            (low, high) = (high + 1, high + 1 + high / 2);
        }
        while low < high {
            let middle = low.midpoint(high);
            if self.falls_short(middle, target)? {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Ok(self.chance(high)?.map(|_| high))
    }

    /// Makes the report on one number into the report on the search.
    fn reword(&self, report: &mut Report, goal: &str, shown: u32, is_solved: bool) {
        let target = self.target;
        let filled =
            self.gap.line_with(&shown.to_string()).unwrap_or_else(|| format!("{shown} for the ?"));
        let figure = format!("{goal} {}", percent(self.tried[&shown]));
        let (headline, meaning) = match is_solved {
            true => (
                format!("It takes {filled}: {figure}"),
                format!("{shown} is the smallest number that reaches {target}%"),
            ),
            false => (
                format!("No number within the limits reaches {target}%"),
                format!("The closest is {filled}: {figure}"),
            ),
        };
        let old_headline = std::mem::replace(&mut report.headline, headline);
        let adds_something = !old_headline.contains(&figure);
        report
            .lines
            .splice(0..0, [meaning].into_iter().chain(adds_something.then_some(old_headline)));

        let mut table = Table::new(["?", "Chance", ""]);
        for (number, chance) in self.tried.range(neighbourhood(shown)) {
            let mark = if is_solved && *number == shown { "<" } else { "" };
            table.push([number.to_string(), percent(*chance), mark.to_owned()]);
        }
        report.sections.insert(0, Section::table(goal, table));
        report.chart = Some(self.chart(goal, shown, &report.headline));
    }

    fn chart(&self, goal: &str, shown: u32, headline: &str) -> Chart {
        let points = self
            .tried
            .iter()
            .map(|(number, chance)| Point { at: f64::from(*number), chance: chance.value() });
        let plot = Plot::Curve {
            points: points.collect(),
            caption: self.gap.line_with("?").unwrap_or_else(|| "the number for the ?".to_owned()),
            markers: vec![Marker {
                at: f64::from(shown),
                label: format!("{shown}: {}", percent(self.tried[&shown])),
            }],
            target: Some(self.target / 100.0),
        };
        Chart::single(
            goal,
            plot,
            format!(
                "A curve of the chance against the number, with {}% marked. {headline}.",
                self.target
            ),
        )
    }
}
