//! A side in its canonical form.

use std::fmt;

use super::label;
use super::rules::{Group, Item, Role};
use crate::notation::shorten;

/// The text reads back as the same groups.
pub fn write(groups: &[Group]) -> String {
    let written = groups.iter().map(|group| {
        let is_repeated = |item| matches!(item, Item::Rule(rule) if group.repeated.contains(&rule));
        let times = |item| std::iter::repeat_n(item, 1 + usize::from(is_repeated(item)));
        let items = group.profile.items().flat_map(times);
        write_group(group, group.label.as_deref().map(label::write), items)
    });
    written.collect::<Vec<_>>().join(" + ")
}

/// How a group was read, less what plays no part in its role.
pub fn describe_one(group: &Group, role: Role) -> String {
    describe(std::slice::from_ref(group), role)
}

/// The same for a side.
pub fn describe(groups: &[Group], role: Role) -> String {
    const LONGEST: usize = 520;
    let described = groups.iter().map(|group| {
        let plays = |item: &Item| item.serves(role);
        let label = group.label.as_ref().map(|label| format!("{label}:"));
        write_group(group, label, group.profile.items().filter(plays))
    });
    shorten(&described.collect::<Vec<_>>().join(" + "), LONGEST)
}

fn write_group(group: &Group, label: Option<String>, items: impl Iterator<Item = Item>) -> String {
    let count = (group.count != 1).then(|| format!("{}x", group.count));
    let (mount, own): (Vec<_>, Vec<_>) = items.partition(|item| matches!(item, Item::Mount(..)));
    let words = (count.into_iter().chain(label))
        .chain(own.iter().map(Item::to_string))
        .chain(group.not_counted.iter().map(|name| format!("[{name}]")))
        .chain(mount.first().map(|_| "on".to_owned()))
        .chain(mount.iter().map(Item::to_string));
    words.collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Item {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stat(stat, value) if stat.row().is_a_roll => {
                write!(formatter, "{}{value}+", stat.abbreviation())
            }
            Self::Stat(stat, value) => write!(formatter, "{}{value}", stat.abbreviation()),
            Self::Mount(stat, value) => Self::Stat(*stat, *value).fmt(formatter),
            Self::WoundsOn(need) => write!(formatter, "on {need}"),
            Self::Modifier(roll, by) => write!(formatter, "{roll} {by:+}"),
            Self::InTheWay { least, tests } => {
                let least = if *least == 4 { String::new() } else { format!(" {least}+") };
                let tests = if *tests == 1 { String::new() } else { format!(" x{tests}") };
                write!(formatter, "in the way{least}{tests}")
            }
            Self::Carried(rule) => write!(formatter, "[{}]", rule.keyword()),
            Self::Rolled(faces) => {
                formatter.write_str("rolled")?;
                faces.as_slice().iter().try_for_each(|face| write!(formatter, " {face}"))
            }
            Self::Other(word) => formatter.write_str(word),
            Self::Rule(rule) => formatter.write_str(rule.keyword()),
        }
    }
}
