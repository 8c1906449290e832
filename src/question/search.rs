//! `?`: the smallest number that gives a side the chance it wants.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde_json::json;

use super::Answer;
use super::decision::{self, Gap, TARGET};
use super::single::Asked;
use crate::budget::Budget;
use crate::dice::{Chance, ROUNDING};
use crate::games::Game;
use crate::notation::{Input, Refusal};
use crate::report::{Chart, Marker, Plot, Point, Report, Section, Table, percent};

const DEFAULT_TARGET: f64 = 50.0;
/// No limit in any game is higher.
const HIGHEST_NUMBER: u32 = 1000;
/// How many numbers are shown on each side of the answer.
const NEIGHBOURS: u32 = 2;

struct Search<'a, 'b, G: Game> {
    input: &'b Input<'a>,
    gap: &'b Gap<'a>,
    budget: &'b Budget,
    /// In percent.
    target: f64,
    /// The smallest number that is legal here, and its question.
    lowest: u32,
    first: Asked<'a, G>,
    tried: BTreeMap<u32, Chance>,
}

pub(super) fn answer<G: Game>(
    input: &Input,
    gap: &Gap,
    wants_working: bool,
    budget: &Budget,
) -> Result<Answer, Refusal> {
    let mut search = Search::<G>::start(input, gap, budget)?;
    let goal = G::goal(&search.first.question, gap.side())?;
    let solved = if search.more_is_better() { search.bisect()? } else { search.scan()? };
    let shown = solved.unwrap_or_else(|| search.closest());
    for number in neighbourhood(shown) {
        search.reaches(number)?;
    }

    let asked = Asked::<G>::read(gap.fill_with_number(input, shown), wants_working)?;
    let mut answer = asked.solve(budget)?.answer;
    answer.json["solved"] = json!(solved);
    if solved.is_none() {
        answer.json["closest"] = json!(shown);
    }

    search.reword(&mut answer.report, &goal, solved);
    let filled = asked.canonical().with(TARGET.name, search.target);
    answer.report.question = Some(decision::canonical(input, filled, &asked.mentions()));
    Ok(answer)
}

fn neighbourhood(number: u32) -> RangeInclusive<u32> {
    number.saturating_sub(NEIGHBOURS)..=number + NEIGHBOURS
}

impl<'a, 'b, G: Game> Search<'a, 'b, G> {
    fn start(input: &'b Input<'a>, gap: &'b Gap<'a>, budget: &'b Budget) -> Result<Self, Refusal> {
        let read = |number| Asked::<G>::read(gap.fill_with_number(input, number), false);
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

    fn question(&self, number: u32) -> Option<G::Question> {
        (number <= HIGHEST_NUMBER)
            .then(|| G::read(&self.gap.fill_with_number(self.input, number)).ok())?
    }

    fn more_is_better(&self) -> bool {
        // The step up from zero can change the kind of question, so two steps are checked.
        (self.lowest..self.lowest + 2).all(|number| {
            match (self.question(number), self.question(number + 1)) {
                (Some(fewer), Some(more)) => G::more_is_better(&fewer, &more, self.gap.side()),
                _ => false,
            }
        })
    }

    /// Whether `number` reaches the target, or `None` if it is not legal.
    fn reaches(&mut self, number: u32) -> Result<Option<bool>, Refusal> {
        self.budget.poll()?;
        if !self.tried.contains_key(&number) {
            let Some(question) = self.question(number) else { return Ok(None) };
            self.tried.insert(number, G::chance(&question, self.gap.side(), self.budget)?);
        }
        let chance = self.tried[&number];
        Ok(Some(if self.target == 100.0 {
            chance.is_certain()
        } else {
            chance.value() >= self.target / 100.0 - ROUNDING
        }))
    }

    fn scan(&mut self) -> Result<Option<u32>, Refusal> {
        let mut number = self.lowest;
        while let Some(reached) = self.reaches(number)? {
            if reached {
                return Ok(Some(number));
            }
            number += 1;
        }
        Ok(None)
    }

    /// Strides up until the target or a limit is passed, then halves the gap. The strides grow
    /// by half, since overshooting is dear where the work grows with the number.
    fn bisect(&mut self) -> Result<Option<u32>, Refusal> {
        let (mut low, mut high) = (self.lowest, self.lowest);
        while self.reaches(high)? == Some(false) {
            (low, high) = (high + 1, high + 1 + high / 2);
        }
        while low < high {
            let middle = low.midpoint(high);
            if self.reaches(middle)? == Some(false) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Ok(self.reaches(high)?.map(|_| high))
    }

    /// The smallest number tried that has the best chance.
    fn closest(&self) -> u32 {
        let best =
            self.tried.iter().rev().max_by(|one, other| one.1.value().total_cmp(&other.1.value()));
        best.map_or(self.lowest, |(number, _)| *number)
    }

    /// Makes the report on one number into the report on the search.
    fn reword(&self, report: &mut Report, goal: &str, solved: Option<u32>) {
        let (shown, target) = (solved.unwrap_or_else(|| self.closest()), self.target);
        let filled =
            self.gap.line_with(&shown.to_string()).unwrap_or_else(|| format!("{shown} for the ?"));
        let figure = format!("{goal} {}", percent(self.tried[&shown]));
        let (headline, meaning) = match solved {
            Some(_) => (
                format!("It takes {filled}: {figure}"),
                format!("{shown} is the smallest number that reaches {target}%"),
            ),
            None => (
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
            let mark = if Some(*number) == solved { "<" } else { "" };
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
