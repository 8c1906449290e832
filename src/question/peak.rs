//! `?` where a mean is sought, such as profit: the smallest number that gives the most of it.

use serde_json::json;

use super::decision::{Gap, TARGET};
use super::finder::{HIGHEST_NUMBER, Lowest};
use super::single::{Asked, Solved, note_saved_names};
use super::{Answer, Calculator, Mean, decision, luck};
use crate::budget::Budget;
use crate::notation::{Input, Refusal};
use crate::report::{Bar, Chart, Plot, Section, Tint, Unused, bold};

/// Means that differ by less than this are equal.
const SAME: f64 = 1e-9;
/// A smaller number is worth naming if it comes this near.
const NEARLY: f64 = 0.1;
const NEIGHBOURS: u32 = 2;

#[derive(Clone, Copy)]
struct Tried {
    number: u32,
    mean: f64,
}

pub(super) fn answer<C: Calculator>(
    input: &Input,
    gap: &Gap,
    lowest: Lowest<C>,
    Mean { name, unit }: Mean,
    wants_working: bool,
    budget: &Budget,
) -> Result<Answer, Refusal> {
    let mut tried = Vec::new();
    for number in lowest.number..=HIGHEST_NUMBER {
        budget.poll()?;
        let Ok(question) = C::read(&gap.fill_with_number(input, number)) else { break };
        tried.push(Tried { number, mean: C::mean(&question, gap.side(), budget)? });
    }
    let highest = tried.iter().map(|tried| tried.mean).fold(f64::MIN, f64::max);
    let first_within = |margin| {
        tried.iter().copied().find(|tried| tried.mean >= highest - margin).unwrap_or(tried[0])
    };
    let (best, enough) = (first_within(SAME), first_within(NEARLY));

    let asked = Asked::<C>::read(gap.fill_with_number(input, best.number), wants_working)?;
    let Solved { mut answer, luck, .. } = asked.solve(budget)?;
    answer.json["solved"] = json!(best.number);
    let filled = gap
        .line_with(&best.number.to_string())
        .unwrap_or_else(|| format!("{} for the ?", best.number));
    let (report, figure) = (&mut answer.report, format!("{name} {:+.1} {unit}", best.mean));
    let own_headline =
        std::mem::replace(&mut report.headline, format!("Best is {filled}: {figure}"));
    let near = |of: Tried, reach| {
        tried.iter().filter(move |tried| tried.number.abs_diff(of.number) <= reach)
    };
    let nearest = near(enough, 1)
        .map(|tried| format!("{} gives {}", tried.number, bold(format!("{:+.1}", tried.mean))));
    let lines = [
        (enough.number < best.number)
            .then(|| format!("{} comes within {NEARLY} {unit} of that", bold(enough.number))),
        Some(nearest.collect::<Vec<_>>().join(" · ")),
        luck.as_ref().map(luck::verdict),
    ];
    let own_lines = std::mem::replace(&mut report.lines, lines.into_iter().flatten().collect());
    report.details.insert(
        0,
        Section::lines(format!("With {filled}"), [own_headline].into_iter().chain(own_lines)),
    );
    report.unused.extend(
        asked.target.map(|_| Unused::word(TARGET.name, format!("the `?` seeks the most {name}"))),
    );

    let lowest = near(enough, NEIGHBOURS).map(|tried| tried.mean).fold(0.0, f64::min);
    let bar = |tried: &Tried| Bar {
        label: gap.line_with(&tried.number.to_string()).unwrap_or_else(|| tried.number.to_string()),
        length: (tried.mean - lowest) / (highest.max(0.0) - lowest).max(SAME),
        figure: format!("{:+.1}", tried.mean),
        tint: if tried.number == enough.number { Tint::First } else { Tint::Neutral },
    };
    let bars: Vec<_> = near(enough, NEIGHBOURS).map(bar).collect();
    let alt_text = format!("The {name} with each number. {}.", Bar::in_words(&bars));
    report.chart = Some(Chart::single(format!("Most {figure}"), Plot::Bars(bars), alt_text));
    note_saved_names(report, &asked.mentions());
    report.question = Some(decision::canonical(input, asked.canonical(), &asked.mentions()));
    Ok(answer)
}
