//! The rules on a profile that no figure includes.

use indexmap::IndexSet;

use super::rules::{Group, Item, Role, Usage, present};
use crate::notation::shorten;

const LONGEST_LIST: usize = 64;

/// Those that no calculator knows, and those that count only against some enemies.
pub fn names(lines: &[(&[Group], Role)]) -> Vec<String> {
    let mut names = IndexSet::new();
    for &(groups, role) in lines {
        for group in present(groups) {
            let conditional = group.profile.items().filter_map(|item| match item {
                Item::Carried(rule) if rule.row().usage != Usage::Action && rule.serves(role) => {
                    Some(rule.keyword().to_owned())
                }
                _ => None,
            });
            names.extend(group.not_counted.iter().cloned().chain(conditional));
        }
    }
    names.into_iter().collect()
}

/// The reading shows every one, so a long list is cut short here.
pub fn warning<'a>(groups: impl IntoIterator<Item = &'a Group>) -> Option<String> {
    let all = groups.into_iter().filter(|it| it.count > 0).flat_map(|it| &it.not_counted);
    let names = Vec::from_iter(all.map(String::as_str).collect::<IndexSet<_>>());
    let fits = |count: &usize| names[..*count].join(", ").chars().count() <= LONGEST_LIST;
    let shown = (1..=names.len()).rfind(fits).or(names.first().map(|_| 1))?;
    let list = shorten(&names[..shown].join(", "), LONGEST_LIST);
    Some(match names.len() - shown {
        0 => format!("Not counted: {list}"),
        more => format!("Not counted: {list}, and {more} more in [brackets]"),
    })
}
