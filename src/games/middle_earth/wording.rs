//! Phrases and charts that several of the game's answers share.

use super::rules::{Group, present};
use crate::dice::{Chance, Distribution, ROUNDING};
use crate::notation::shorten;
use crate::report::{Plot, Section, Share, Table, Tint, row};

pub fn short(label: &str) -> String {
    const LONGEST_NAME: usize = 24;
    shorten(label, LONGEST_NAME)
}

/// The label of a line's only model.
pub fn lone_label(groups: &[Group]) -> Option<String> {
    match present(groups).collect::<Vec<_>>()[..] {
        [Group { count: 1, label, .. }] => label.as_deref().map(short),
        _ => None,
    }
}

/// The warning for a question that is too big to solve with all its Might.
pub fn limit_on_might(most: u8, when: &str) -> String {
    match most {
        0 => format!("Too big for best play, so no Might is spent{when}"),
        _ => format!("Too big for best play, so a model may be held to {most} Might{when}"),
    }
}

/// One bar for a target's chances to die, to be wounded and to be unhurt.
pub fn harm_plot(dies: Chance, hurts: Chance) -> Plot {
    let hurt = hurts.value() - dies.value();
    let hurt = if hurt > ROUNDING { Chance::exact(hurt, 1.0 - hurt) } else { Chance::IMPOSSIBLE };
    Plot::shares([
        Share::new("dies", dies, Tint::First),
        Share::new("wounded", hurt, Tint::FirstPale),
        Share::new("unhurt", hurts.complement(), Tint::Neutral),
    ])
}

/// The chance of each count, without those that are too rare to matter.
pub fn count_table(counts: &Distribution, heading: &str) -> Section {
    const RARE: f64 = 0.001;
    const MOST_ROWS: usize = 13;
    let first = counts.quantile(RARE).max(counts.median().saturating_sub(MOST_ROWS / 2));
    let rows = (first..=counts.quantile(1.0 - RARE)).take(MOST_ROWS).map(|count| {
        let at_least = counts.at_least(count);
        let others = at_least.complement().value() + counts.at_least(count + 1).value();
        row![count, Chance::exact(counts.exactly(count), others), at_least]
    });
    Section::table(heading, Table::of(["Count", "Chance", "At least"], rows))
}
