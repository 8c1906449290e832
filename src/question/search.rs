//! `?`: the smallest number that gives a side the chance it wants.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use serde_json::json;

use super::decision::Gap;
use super::single::{Asked, Solved, note_saved_names};
use super::{Answer, Calculator, decision, luck};
use crate::budget::Budget;
use crate::dice::{Chance, ROUNDING};
use crate::notation::{Input, Refusal};
use crate::report::{Chart, Marker, Plot, Point, Report, Section, Table, bold_percent, percent};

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
    /// The smallest number that is legal here.
    lowest: u32,
    tried: BTreeMap<u32, Chance>,
    calculator: PhantomData<C>,
}

pub(super) fn answer<C: Calculator>(
    input: &Input,
    gap: &Gap,
    wants_working: bool,
    budget: &Budget,
) -> Result<Answer, Refusal> {
    let Lowest { number: lowest, asked: first } = Lowest::<C>::find(input, gap, budget)?;
    C::goal(&first.question, gap.side())?;
    let target = first.target.unwrap_or(DEFAULT_TARGET);
    let mut search = Search::<C> {
        input,
        gap,
        budget,
        target,
        lowest,
        tried: BTreeMap::new(),
        calculator: PhantomData,
    };
    let can_bisect = search.more_is_better();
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
    let goal = C::goal(&asked.question, gap.side())?;
    let Solved { mut answer, luck, .. } = asked.solve(budget)?;
    answer.json["target"] = json!(target / 100.0);
    answer.json["chance"] = json!(search.tried[&shown]);
    answer.json["solved"] = json!(solved);
    if solved.is_none() {
        answer.json["closest"] = json!(shown);
    }

    search.reword(&mut answer.report, &goal, shown, solved.is_some());
    answer.report.lines.extend(luck.as_ref().map(luck::verdict));
    note_saved_names(&mut answer.report, &asked.mentions());
    answer.report.question = Some(decision::canonical(input, asked.canonical(), &asked.mentions()));
    Ok(answer)
}

fn neighbourhood(number: u32) -> RangeInclusive<u32> {
    number.saturating_sub(NEIGHBOURS)..=number + NEIGHBOURS
}

/// The smallest number that is legal in a gap, and its question.
pub(super) struct Lowest<'a, C: Calculator> {
    number: u32,
    pub asked: Asked<'a, C>,
}

impl<'a, C: Calculator> Lowest<'a, C> {
    pub fn find(input: &Input<'a>, gap: &Gap<'a>, budget: &Budget) -> Result<Self, Refusal> {
        let mut faults: Vec<Refusal> = Vec::new();
        for number in 0..=HIGHEST_NUMBER {
            budget.poll()?;
            match Asked::read(gap.fill_with_number(input, number), false) {
                Ok(asked) => return Ok(Self { number, asked }),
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
}

impl<C: Calculator> Search<'_, '_, C> {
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
    /// by half, since overshooting is costly where the work grows with the number.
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
        let (headline, closest) = match is_solved {
            true => (format!("It takes {filled}: {figure}"), None),
            false => (
                format!("No number within the limits reaches {target}%"),
                Some(format!("The closest is {filled}: {figure}")),
            ),
        };
        let nearest = self.tried.range(shown.saturating_sub(1)..=shown + 1);
        let nearest =
            nearest.map(|(number, chance)| format!("{number} gives {}", bold_percent(*chance)));
        let nearest = format!("Aiming for {target}%: {}", nearest.collect::<Vec<_>>().join(" · "));
        let own_headline = std::mem::replace(&mut report.headline, headline);
        let says_more = [self.tried[&shown], self.tried[&shown].complement()]
            .iter()
            .all(|chance| !own_headline.contains(&percent(*chance)));
        let lines =
            [closest, Some(nearest), says_more.then(|| format!("With {shown}: {own_headline}"))];
        let own_lines = std::mem::replace(&mut report.lines, lines.into_iter().flatten().collect());

        let mut table = Table::new(["?", "Chance", ""]);
        for (number, chance) in self.tried.range(neighbourhood(shown)) {
            let mark = if is_solved && *number == shown { "<" } else { "" };
            table.push([number.to_string(), percent(*chance), mark.to_owned()]);
        }
        let own =
            Section::lines(format!("With {filled}"), [own_headline].into_iter().chain(own_lines));
        report.details.splice(0..0, [Section::table(goal, table), own]);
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
            markers: vec![Marker { at: f64::from(shown), label: shown.to_string() }],
            target: Some(self.target / 100.0),
        };
        Chart::single(
            format!("{goal} {} with {shown}", percent(self.tried[&shown])),
            plot,
            format!(
                "A curve of the chance against the number, with {}% marked. {headline}.",
                self.target
            ),
        )
    }
}
