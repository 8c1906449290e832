//! The words that changed nothing, and the rules on a profile that no figure includes.

use indexmap::IndexSet;

use super::notation;
use super::rules::{Edition, Effect, Group, Item, Profile, Role, Stat, Usage, present};
use crate::notation::shorten;
use crate::question::{CHANGES_NOTHING, Trial};
use crate::report::Unused;

/// How to judge the words of one line of a question.
pub struct Criteria<'a> {
    pub role: Role,
    pub edition: Edition,
    /// Whether an item is in use though the set-up does not show it.
    pub is_exempt: &'a dyn Fn(Item, &Profile) -> bool,
    /// Why an item that has a part in this role changed nothing.
    pub reason: &'a dyn Fn(Item, &Profile) -> Option<&'static str>,
}

impl Criteria<'_> {
    /// `set_up` gives all that the answer would depend on, if the line held other models.
    pub fn unused<S: PartialEq>(
        &self,
        line: &[Group],
        set_up: impl Fn(&[Group]) -> S,
    ) -> Vec<Unused> {
        let judged =
            |at: usize| line[at].profile.items().filter(move |it| self.judges(*it, &line[at]));
        let words = (0..line.len()).flat_map(|at| judged(at).map(move |item| (at, item)));
        let needless = Trial::new(&line.to_vec(), &|rest| set_up(rest))
            .words(words.filter(|(_, item)| item.serves(self.role)), |rest, (at, item)| {
                rest[*at].profile.remove(*item)
            });
        let mut unused = Vec::new();
        for (at, group) in line.iter().enumerate() {
            if group.count == 0 {
                unused.push(Unused::word(notation::describe_one(group, self.role), "no models"));
            }
            let items =
                judged(at).filter(|it| !it.serves(self.role) || needless.contains(&(at, *it)));
            unused.extend(items.map(|item| Unused::word(item, self.why(item, &group.profile))));
            unused
                .extend(group.repeated.iter().map(|it| Unused::word(it.keyword(), "typed twice")));
            unused.extend(group.unused.clone());
            let label = group.label.as_deref().filter(|_| !group.is_labelled_by_name);
            for rule in label.into_iter().flat_map(notation::rules_in_label) {
                let is_typed = group.profile.items().any(|it| it.rule() == Some(rule));
                if rule.serves(self.role) && !is_typed {
                    unused.push(Unused::word(rule.keyword(), "only part of a label"));
                }
            }
        }
        unused
    }

    /// A name's items were not typed, but those that it only carries are worth pointing out.
    fn judges(&self, item: Item, group: &Group) -> bool {
        match item {
            Item::Stat(stat, is) if stat.row().default == Some(is) && stat != Stat::Will => false,
            Item::Mount(..) if item.serves(self.role) => false,
            _ if group.count == 0 || (self.is_exempt)(item, &group.profile) => false,
            Item::Carried(_) => true,
            item => !group.brought.contains(item),
        }
    }

    fn why(&self, item: Item, profile: &Profile) -> &'static str {
        match item {
            Item::Mount(..) => "the mount is not struck",
            _ if !item.serves(self.role) => self.role.row().has_no_part,
            _ if item.rule().is_some_and(|it| !it.is_in(self.edition)) => "not in this edition",
            Item::Rule(rule) if rule.has(Effect::Shield) => "counted in its Defence",
            Item::Carried(_) => (self.reason)(item, profile).unwrap_or("off unless typed"),
            _ => (self.reason)(item, profile).unwrap_or(CHANGES_NOTHING),
        }
    }
}

/// The rules that no calculator knows, and those that count only against some enemies.
pub fn not_counted(lines: &[(&[Group], Role)]) -> Vec<String> {
    let mut names = IndexSet::new();
    for &(groups, role) in lines {
        for Group { profile, not_counted, .. } in present(groups) {
            let carried = profile.items().filter(|item| matches!(item, Item::Carried(_)));
            let rules = carried.filter_map(Item::rule).filter(|rule| rule.serves(role));
            names.extend(not_counted.iter().map(String::as_str));
            names.extend(rules.filter(|it| it.row().usage != Usage::Action).map(|it| it.keyword()));
        }
    }
    names.into_iter().map(str::to_owned).collect()
}

/// The reading shows every one, so a long list is cut short here.
pub fn not_counted_warning<'a>(groups: impl IntoIterator<Item = &'a Group>) -> Option<String> {
    const LONGEST_LIST: usize = 64;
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
