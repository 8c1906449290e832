//! `?` where a mean is sought, such as profit: the smallest number that gives the most of it.

use serde_json::json;

use super::decision::{Gap, TARGET};
use super::finder::HIGHEST_NUMBER;
use super::single::{Asking, Solved};
use super::{Answer, Search};
use crate::notation::Refusal;
use crate::report::Figure::Gain;
use crate::report::{Bar, Fact, Plot, Rank, Tint, Unused, fact};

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

/// `name` is what the mean is of.
pub(super) fn answer<C: Search>(
    asking: &Asking<C>,
    gap: &Gap,
    lowest: u32,
    name: &str,
) -> Result<Answer, Refusal> {
    let mut tried: Vec<Tried> = Vec::new();
    for number in lowest..=HIGHEST_NUMBER {
        asking.budget.poll()?;
        let Ok(question) = C::read(&gap.fill_with_number(asking.input, number)) else { break };
        let mean = question.mean(gap.side(), asking.budget)?;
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

    let asked = asking.read(gap.fill_with_number(asking.input, shown.number))?;
    let Solved { mut answer, verdict, .. } = asking.solve(&asked)?;
    answer.json["solved"] = json!((!has_no_best).then_some(best.number));
    let (filled, figure) = (gap.filled(shown.number), fact!("{name} {} IPC", Gain(best.mean)));
    let mut headline = fact!("Best is {filled}: {}", figure.clone());
    if has_no_best {
        answer.json["closest"] = json!(shown.number);
        headline = fact!("No best number: more is always better, up to {}", figure.clone());
    }
    let is_near = enough.number < best.number;
    let nearly = is_near.then(|| fact!("{} comes within {NEARLY} IPC of that", enough.number));
    let near = |reach| tried.iter().filter(move |it| it.number.abs_diff(enough.number) <= reach);
    let nearest = near(1).map(|Tried { number, mean }| fact!("{number} gives {}", Gain(*mean)));
    // A small attack can pay, a middling one lose, and an overwhelming one pay most.
    let first_peak = tried.windows(2).find(|pair| pair[1].mean < pair[0].mean - NEARLY);
    let first_peak = first_peak.filter(|it| it[0].number < enough.number && it[0].mean > 0.0);
    let first_peak = first_peak.map(|pair| {
        fact!(
            "Of the small numbers, {} is best: {}",
            pair[0].number,
            Gain(pair[0].mean).to_string()
        )
    });
    let bars = near(NEIGHBOURS).map(|Tried { number, mean }| {
        let label = gap.line_with(&number.to_string()).unwrap_or_else(|| number.to_string());
        let tint = if *number == enough.number { Tint::First } else { Tint::Neutral };
        Bar::amount(label, *mean, Gain(*mean), tint)
    });
    let unused_target = Unused::word(TARGET.name, format!("the `?` seeks the most {name}"));
    Ok(answer.with(|own| {
        let facts = (own.demoted(headline, format!("With {filled}")))
            .findings(Rank::High, nearly)
            .finding(Rank::Middle, Fact::beside(nearest))
            .findings(Rank::Middle, first_peak)
            .findings(Rank::High, verdict)
            .unused(asked.target.map(|_| unused_target))
            .titled_chart(fact!("Most {}", figure), [Plot::bars(bars)]);
        asking.decided(facts, &asked, &asked.mentions)
    }))
}
