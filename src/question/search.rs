//! `?`: the smallest number that gives a side the chance it wants.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde_json::json;

use super::decision::Gap;
use super::finder::{Finder, Lowest, Target};
use super::single::{Asking, Solved};
use super::{Answer, Search};
use crate::dice::Chance;
use crate::notation::Refusal;
use crate::report::{Fact, Facts, Marker, Plot, Point, Rank, Section, Table, fact, row};

const DEFAULT_TARGET: f64 = 50.0;
/// How many numbers are shown on each side of the answer.
const NEIGHBOURS: u32 = 2;
/// A rougher chance is left off the chart.
const FIT_TO_PLOT: f64 = 0.01;

/// The numbers that a search tried, and their chances.
struct Found<'a, 'b> {
    gap: &'b Gap<'a>,
    /// In percent.
    target: f64,
    tried: BTreeMap<u32, Chance>,
}

pub(super) fn answer<C: Search>(
    asking: &Asking<C>,
    gap: &Gap,
    Lowest { number: lowest, asked: first }: Lowest<C>,
) -> Result<Answer, Refusal> {
    first.question.goal(gap.side())?;
    let target = first.target.unwrap_or(DEFAULT_TARGET);
    let mut finder = Finder::new(asking, gap, lowest);
    let solved = finder.find(Target::percent(target))?;
    let shown = match solved {
        Some(number) => number,
        None => finder.closest()?,
    };
    for number in neighbourhood(shown).filter(|number| *number != shown) {
        finder.printable_chance(number)?;
    }

    let mut asked = asking.read(gap.fill_with_number(asking.input, shown))?;
    asked.target = Some(target);
    let goal = asked.question.goal(gap.side())?;
    let Solved { mut answer, verdict, odds } = asking.solve(&asked)?;
    let tried = finder.tried().filter(|(_, estimate)| estimate.error < FIT_TO_PLOT);
    let mut search = Found {
        gap,
        target,
        tried: tried.map(|(number, estimate)| (number, estimate.chance)).collect(),
    };
    let exact = asked.question.score(&odds, gap.side()).chance;
    search.tried.insert(shown, exact.unwrap_or(Chance::IMPOSSIBLE));
    answer.json["target"] = json!(target / 100.0);
    answer.json["chance"] = json!(search.tried[&shown]);
    answer.json["solved"] = json!(solved);
    if solved.is_none() {
        answer.json["closest"] = json!(shown);
    }
    Ok(answer.with(|own| {
        let facts = search.facts(own, &goal, shown, solved.is_some()).findings(Rank::High, verdict);
        asking.decided(facts, &asked, &asked.mentions)
    }))
}

fn neighbourhood(number: u32) -> RangeInclusive<u32> {
    number.saturating_sub(NEIGHBOURS)..=number + NEIGHBOURS
}

impl Found<'_, '_> {
    /// `own` are the facts of the number that is shown.
    fn facts(&self, own: Facts, goal: &str, shown: u32, is_solved: bool) -> Facts {
        let (target, chance, filled) = (self.target, self.tried[&shown], self.gap.filled(shown));
        let figure = fact!("{goal} {}", chance);
        let (headline, closest) = match is_solved {
            true => (fact!("It takes {filled}: {}", figure), None),
            false => (
                fact!("No number within the limits reaches {target}%"),
                Some(fact!("The closest is {filled}: {figure}")),
            ),
        };
        let nearest = self.tried.range(shown.saturating_sub(1)..=shown + 1);
        let nearest = nearest.map(|(number, chance)| fact!("{number} gives {}", *chance));
        let says_more = !own.headline.gives(chance) && !own.headline.gives(chance.complement());
        let own_headline = says_more.then(|| format!("With {shown}: {}", own.headline));
        let rows = self.tried.range(neighbourhood(shown)).map(|(number, chance)| {
            row![number.to_string(), *chance, if is_solved && *number == shown { "<" } else { "" }]
        });
        let mut facts = own.demoted(headline, format!("With {filled}"));
        facts.details.insert(0, Section::table(goal, Table::of(["?", "Chance", ""], rows)));
        facts
            .findings(Rank::High, closest)
            .finding(Rank::High, fact!("Aiming for {target}%: {}", Fact::beside(nearest)))
            .findings(Rank::Middle, own_headline)
            .titled_chart(fact!("{goal} {} with {shown}", chance), [self.curve(shown)])
    }

    fn curve(&self, shown: u32) -> Plot {
        let points = self.tried.iter().map(|(number, chance)| Point::new(*number, *chance));
        Plot::Curve {
            points: points.collect(),
            caption: self.gap.line_with("?").unwrap_or_else(|| "the number for the ?".to_owned()),
            markers: vec![Marker::new(shown, shown.to_string())],
            target: Some(self.target / 100.0),
        }
    }
}
