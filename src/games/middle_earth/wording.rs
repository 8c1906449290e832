//! Phrases that several of the game's answers share.

use super::rules::{Group, present};
use crate::dice::{Chance, Distribution, ROUNDING};
use crate::notation::shorten;
use crate::report::{Chart, Column, Marker, Plot, Section, Share, Table, Tint, decimal, percent};

const LONGEST_NAME: usize = 24;

pub fn short(label: &str) -> String {
    shorten(label, LONGEST_NAME)
}

/// The label of a line's only model.
pub fn lone_label(groups: &[Group]) -> Option<String> {
    match present(groups).collect::<Vec<_>>()[..] {
        [Group { count: 1, label, .. }] => label.as_deref().map(short),
        _ => None,
    }
}

/// The first few of `lines`, and how many more there are.
pub fn abridged(mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() > most {
        let rest = lines.split_off(most - 1);
        lines.push(format!("and {} more", rest.len()));
    }
    lines
}

/// The warning for a question that is too big to solve with all its Might.
pub fn limit_on_might(most: u8, when: &str) -> String {
    match most {
        0 => format!("Too big for best play, so no Might is spent{when}"),
        _ => format!("Too big for best play, so a model may be held to {most} Might{when}"),
    }
}

/// One bar, split among the outcomes that can happen.
pub fn shares_chart(title: &str, subject: &str, outcomes: &[(&str, Chance, Tint)]) -> Chart {
    let possible = outcomes.iter().filter(|(_, chance, _)| !chance.is_impossible());
    let shares: Vec<_> = possible
        .map(|&(label, chance, tint)| Share { label: label.to_owned(), chance, tint })
        .collect();
    let alt_text = format!("{subject}: {}.", Share::in_words(&shares));
    Chart::single(title, Plot::Shares(shares), alt_text)
}

pub fn fate_chart(title: &str, dies: Chance, hurts: Chance) -> Chart {
    let hurt = hurts.value() - dies.value();
    let shares = [
        ("dies", dies, Tint::First),
        (
            "wounded",
            if hurt > ROUNDING { Chance::exact(hurt, 1.0 - hurt) } else { Chance::IMPOSSIBLE },
            Tint::FirstPale,
        ),
        ("unhurt", hurts.complement(), Tint::Neutral),
    ];
    shares_chart(title, "The target", &shares)
}

/// The chance of each count, such as of "models slain", with its mean marked.
pub fn count_chart(title: &str, counts: &Distribution, caption: &str) -> Chart {
    let column = |(at, chance): (i64, &f64)| Column { at, chance: *chance, tint: Tint::First };
    let average = format!("average {}", decimal(counts.mean(), 1));
    let alt_text = format!("The chance of each number of {caption}: {average}.");
    let plot = Plot::Columns {
        columns: (0..).zip(counts.chances()).map(column).collect(),
        captions: vec![caption.to_owned()],
        markers: vec![Marker { at: counts.mean(), label: average }],
    };
    Chart::single(title, plot, alt_text)
}

/// The same as a table, without the counts that are too rare to matter.
pub fn count_table(counts: &Distribution, heading: &str) -> Section {
    const RARE: f64 = 0.001;
    const MOST_ROWS: usize = 13;
    let first = counts.quantile(RARE).max(counts.median().saturating_sub(MOST_ROWS / 2));
    let mut table = Table::new(["Count", "Chance", "At least"]);
    for count in (first..=counts.quantile(1.0 - RARE)).take(MOST_ROWS) {
        let (exactly, at_least) = (counts.exactly(count), counts.at_least(count));
        let others = at_least.complement().value() + counts.at_least(count + 1).value();
        table.push([count.to_string(), percent(Chance::exact(exactly, others)), percent(at_least)]);
    }
    Section::table(heading, table)
}
