//! `?`: the smallest number that gives a side the chance it wants.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde_json::json;

use super::decision::Gap;
use super::finder::{Finder, Lowest, Target};
use super::single::{Asked, Solved, note_saved_names};
use super::{Answer, Calculator, decision, luck};
use crate::budget::Budget;
use crate::dice::Chance;
use crate::notation::{Input, Refusal};
use crate::report::{Chart, Marker, Plot, Point, Report, Section, Table, bold_percent, percent};

const DEFAULT_TARGET: f64 = 50.0;
/// How many numbers are shown on each side of the answer.
const NEIGHBOURS: u32 = 2;
/// A rougher chance is left off the chart.
const FIT_TO_PLOT: f64 = 0.01;

/// What a search has to show.
struct Found<'a, 'b> {
    gap: &'b Gap<'a>,
    /// In percent.
    target: f64,
    tried: BTreeMap<u32, Chance>,
}

pub(super) fn answer<C: Calculator>(
    input: &Input,
    gap: &Gap,
    Lowest { number: lowest, asked: first }: Lowest<C>,
    wants_working: bool,
    budget: &Budget,
) -> Result<Answer, Refusal> {
    C::goal(&first.question, gap.side())?;
    let target = first.target.unwrap_or(DEFAULT_TARGET);
    let mut finder = Finder::<C>::new(input, gap, lowest, budget);
    let solved = finder.find(Target::percent(target))?;
    let shown = match solved {
        Some(number) => number,
        None => finder.closest()?,
    };
    for number in neighbourhood(shown).filter(|number| *number != shown) {
        finder.printable_chance(number)?;
    }

    let mut asked = Asked::<C>::read(gap.fill_with_number(input, shown), wants_working)?;
    asked.target = Some(target);
    let goal = C::goal(&asked.question, gap.side())?;
    let Solved { mut answer, luck, odds } = asked.solve(budget)?;
    let tried = finder.tried().filter(|(_, estimate)| estimate.error < FIT_TO_PLOT);
    let mut search = Found {
        gap,
        target,
        tried: tried.map(|(number, estimate)| (number, estimate.chance)).collect(),
    };
    let exact = C::standing(&asked.question, &odds, gap.side()).chance;
    search.tried.insert(shown, exact.unwrap_or(Chance::IMPOSSIBLE));
    answer.json["target"] = json!(target / 100.0);
    answer.json["chance"] = json!(search.tried[&shown]);
    answer.json["solved"] = json!(solved);
    if solved.is_none() {
        answer.json["closest"] = json!(shown);
    }

    search.reword(&mut answer.report, &goal, shown, solved.is_some());
    answer.report.offers_best_play = false;
    answer.report.lines.extend(luck.as_ref().map(luck::verdict));
    note_saved_names(&mut answer.report, &asked.mentions());
    answer.report.question = Some(decision::canonical(input, asked.canonical(), &asked.mentions()));
    Ok(answer)
}

fn neighbourhood(number: u32) -> RangeInclusive<u32> {
    number.saturating_sub(NEIGHBOURS)..=number + NEIGHBOURS
}

impl Found<'_, '_> {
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
