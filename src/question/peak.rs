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
/// A mean that has not moved for this many numbers never will.
const SETTLED: usize = 20;
/// A last step up that is smaller than this is the end of a long approach, and no peak.
const LEAST_STEP: f64 = 1e-6;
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
    let mut tried: Vec<Tried> = Vec::new();
    for number in lowest.number..=HIGHEST_NUMBER {
        budget.poll()?;
        let Ok(question) = C::read(&gap.fill_with_number(input, number)) else { break };
        let mean = C::mean(&question, gap.side(), budget)?;
        tried.push(Tried { number, mean });
        if tried.iter().rev().take_while(|it| (it.mean - mean).abs() < SAME).count() > SETTLED {
            break;
        }
    }
    let highest = tried.iter().map(|tried| tried.mean).fold(f64::MIN, f64::max);
    let first_within = |margin| {
        tried.iter().copied().find(|tried| tried.mean >= highest - margin).unwrap_or(tried[0])
    };
    let (best, enough) = (first_within(SAME), first_within(NEARLY));
    let is_still_rising = |pair: &[Tried]| match pair {
        [.., before, _] if best.number == tried[tried.len() - 1].number => before.mean < best.mean,
        _ => pair
            .windows(2)
            .any(|it| it[1].number == best.number && it[1].mean - it[0].mean < LEAST_STEP),
    };
    let has_no_best = tried[tried.len() - 1].mean >= highest - SAME && is_still_rising(&tried);
    let shown = if has_no_best { enough } else { best };

    let asked = Asked::<C>::read(gap.fill_with_number(input, shown.number), wants_working)?;
    let Solved { mut answer, luck, .. } = asked.solve(budget)?;
    answer.json["solved"] = json!((!has_no_best).then_some(best.number));
    let fill = |tried: Tried| {
        gap.line_with(&tried.number.to_string())
            .unwrap_or_else(|| format!("{} for the ?", tried.number))
    };
    let (filled, figure) = (fill(shown), format!("{name} {:+.1} {unit}", best.mean));
    let mut headline = format!("Best is {filled}: {figure}");
    if has_no_best {
        answer.json["closest"] = json!(shown.number);
        headline = format!("No best number: more is always better, up to {figure}");
    }
    let report = &mut answer.report;
    let own_headline = std::mem::replace(&mut report.headline, headline);
    report.offers_best_play = false;
    // A small attack can pay, a middling one lose, and an overwhelming one pay most.
    let first_peak =
        tried.windows(2).find(|pair| pair[1].mean < pair[0].mean - NEARLY).map(|pair| pair[0]);
    let first_peak = first_peak.filter(|peak| peak.number < enough.number && peak.mean > 0.0);
    let near = |of: Tried, reach| {
        tried.iter().filter(move |tried| tried.number.abs_diff(of.number) <= reach)
    };
    let nearest = near(enough, 1)
        .map(|tried| format!("{} gives {}", tried.number, bold(format!("{:+.1}", tried.mean))));
    let lines = [
        (enough.number < best.number)
            .then(|| format!("{} comes within {NEARLY} {unit} of that", bold(enough.number))),
        Some(nearest.collect::<Vec<_>>().join(" · ")),
        first_peak.map(|peak| {
            format!("Of the small numbers, {} is best: {:+.1}", bold(peak.number), peak.mean)
        }),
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
