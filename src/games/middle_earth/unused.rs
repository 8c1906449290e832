//! Finds the words that changed nothing, by setting the question up again without each.

use super::notation;
use super::rules::{Edition, Effect, Group, Item, Profile, Role, Stat};
use crate::report::Unused;

/// One line of a question, and how to judge its words.
pub struct Trial<'a, Setup> {
    pub role: Role,
    pub edition: Edition,
    /// All that the answer depends on, if the line held these models.
    pub set_up: &'a dyn Fn(&[Group]) -> Setup,
    /// Whether an item is in use though the set-up does not show it.
    pub is_exempt: &'a dyn Fn(Item, &Profile) -> bool,
    /// Why an item that has a part in this role changed nothing.
    pub reason: &'a dyn Fn(Item, &Profile) -> Option<&'static str>,
}

impl<Setup: PartialEq> Trial<'_, Setup> {
    pub fn unused(&self, groups: &[Group]) -> Vec<Unused> {
        let (whole, mut rest) = ((self.set_up)(groups), groups.to_vec());
        // Of two words that do one job, the later is the unused one.
        let places = (0..groups.len()).rev();
        let idle: Vec<_> =
            places.map(|place| self.take_out_idle(&mut rest, place, &whole)).collect();
        let mut findings = Vec::new();
        for (group, idle) in groups.iter().zip(idle.into_iter().rev()) {
            if group.count == 0 {
                let typed = notation::describe(std::slice::from_ref(group), self.role);
                findings.push(Unused::word(typed, "no models"));
            }
            let idle = idle.into_iter().rev();
            findings.extend(idle.map(|item| Unused::word(item, self.why(item, &group.profile))));
            findings
                .extend(group.repeated.iter().map(|it| Unused::word(it.keyword(), "typed twice")));
            findings.extend(group.idle.iter().map(|it| Unused::word(&it.word, it.why)));
            let label = group.label.as_deref().filter(|_| !group.is_labelled_by_name);
            for rule in label.into_iter().flat_map(notation::rules_in_label) {
                if rule.serves(self.role)
                    && !group.profile.items().any(|it| it.rule() == Some(rule))
                {
                    findings.push(Unused::word(rule.keyword(), "only part of a label"));
                }
            }
        }
        findings
    }

    /// The last written comes first.
    fn take_out_idle(&self, groups: &mut [Group], place: usize, whole: &Setup) -> Vec<Item> {
        let Group { count, profile, brought, .. } = groups[place].clone();
        // What a name brought was not typed, but what it only carries is worth pointing out.
        let is_judged = |item: &Item| match *item {
            Item::Stat(stat, value) if stat.row().default == Some(value) && stat != Stat::Will => {
                false
            }
            Item::Mount(..) if item.serves(self.role) => false,
            _ if count == 0 || (self.is_exempt)(*item, &profile) => false,
            Item::Carried(_) => true,
            item => !brought.contains(item),
        };
        let is_idle = |item: &Item| {
            groups[place].profile.remove(*item);
            let is_idle = !item.serves(self.role) || (self.set_up)(groups) == *whole;
            if !is_idle {
                groups[place].profile.set(*item);
            }
            is_idle
        };
        profile.items().rev().filter(is_judged).filter(is_idle).collect()
    }

    fn why(&self, item: Item, profile: &Profile) -> &'static str {
        match item {
            Item::Mount(..) => "the mount is not struck",
            _ if !item.serves(self.role) => self.role.row().has_no_part,
            Item::Rule(rule) | Item::Carried(rule) if !rule.is_in(self.edition) => {
                "not in this edition"
            }
            Item::Rule(rule) if rule.has(Effect::Shield) => "counted in its Defence",
            _ => (self.reason)(item, profile).unwrap_or(match item {
                Item::Carried(_) => "off unless typed",
                _ => "it changes nothing here",
            }),
        }
    }
}
