//! The rules on a profile that no figure includes.

use super::rules::{Group, Item, Role, Usage, present};
use crate::notation::shorten;

const LONGEST_LIST: usize = 64;

/// Those that no calculator knows, and those that count only against some enemies.
pub fn names(lines: &[(&[Group], Role)]) -> Vec<String> {
    let mut names = Vec::new();
    for &(groups, role) in lines {
        for group in present(groups) {
            let conditional = group.profile.items().filter_map(|item| match item {
                Item::Carried(rule) if rule.usage() != Usage::Action && rule.serves(role) => {
                    Some(rule.keyword().to_owned())
                }
                _ => None,
            });
            for name in group.not_counted.iter().cloned().chain(conditional) {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
    }
    names
}

/// The reading shows every one, so a long list is cut short here.
pub fn warning<'a>(groups: impl IntoIterator<Item = &'a Group>) -> Option<String> {
    let mut names: Vec<&str> = Vec::new();
    for name in groups.into_iter().filter(|it| it.count > 0).flat_map(|it| &it.not_counted) {
        if !names.contains(&name.as_str()) {
            names.push(name);
        }
    }
    let fits = |count: &usize| names[..*count].join(", ").chars().count() <= LONGEST_LIST;
    let shown = (1..=names.len()).rfind(fits).or(names.first().map(|_| 1))?;
    let list = shorten(&names[..shown].join(", "), LONGEST_LIST);
    Some(match names.len() - shown {
        0 => format!("Not counted: {list}"),
        more => format!("Not counted: {list}, and {more} more in [brackets]"),
    })
}
