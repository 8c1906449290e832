//! A side in its canonical form.

use std::fmt;

use super::label;
use crate::games::middle_earth::rules::{Group, Item, Stat};
use crate::notation::shorten;

/// It reads back as the same groups.
pub fn write(groups: &[Group]) -> String {
    let written = groups.iter().map(|group| {
        let repeats = group.repeated.iter().map(|rule| Item::Rule(*rule));
        let items = group.profile.items().chain(repeats);
        write_group(group.count, group.label.as_deref().map(label::write), items)
    });
    written.collect::<Vec<_>>().join(" + ")
}

/// How a side was read, less the stats that play no part.
pub fn describe(groups: &[Group]) -> String {
    const LONGEST: usize = 520;
    let described = groups.iter().map(|group| {
        let plays = |item: &Item| !item.plays_no_part();
        let label = group.label.as_ref().map(|label| format!("{label}:"));
        write_group(group.count, label, group.profile.items().filter(plays))
    });
    shorten(&described.collect::<Vec<_>>().join(" + "), LONGEST)
}

fn write_group(count: u32, label: Option<String>, items: impl Iterator<Item = Item>) -> String {
    let count = (count != 1).then(|| format!("{count}x"));
    let words = count.into_iter().chain(label).chain(items.map(|item| item.to_string()));
    words.collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Item {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stat(stat @ Stat::Shoot, value) => {
                write!(formatter, "{}{value}+", stat.abbreviation())
            }
            Self::Stat(stat, value) => write!(formatter, "{}{value}", stat.abbreviation()),
            Self::WoundsOn(need) => write!(formatter, "on {need}"),
            Self::Modifier(roll, by) => write!(formatter, "{roll} {by:+}"),
            Self::Other(word) => formatter.write_str(word),
            Self::Rule(rule) => formatter.write_str(rule.keyword()),
        }
    }
}
