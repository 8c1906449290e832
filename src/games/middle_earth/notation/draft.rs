//! One part of a side while it is being read: a model, or the models that a saved name stands for.

use super::label;
use crate::games::middle_earth::rules::{Group, Item, MOST_MODELS, Profile, Stat};
use crate::notation::{Number, Quote, Refusal};

pub const JOIN_MODELS: &str = "Join models with `+`.";

pub struct Draft {
    groups: Vec<Group>,
    /// What was typed here, as against what a name brought.
    typed: Profile,
    label: Option<String>,
    name: Option<String>,
    count: Option<u32>,
    /// How many models came before it on its side.
    earlier_models: u32,
}

pub fn misplaced_label(quote: &Quote) -> Refusal {
    quote.refuse("is a label in the middle of a model").fix(JOIN_MODELS)
}

impl Draft {
    pub fn new(earlier_models: u32) -> Self {
        let groups = vec![Group::default()];
        let typed = Profile::default();
        Self { groups, typed, label: None, name: None, count: None, earlier_models }
    }

    /// Nothing has been read but a count or a label.
    pub fn is_blank(&self) -> bool {
        self.name.is_none() && self.typed == Profile::default()
    }

    /// Nothing at all has been read.
    pub fn is_new(&self) -> bool {
        self.is_blank() && self.count.is_none() && self.label.is_none()
    }

    /// A stat was typed for it, rather than brought by a name.
    pub fn has_typed(&self, stat: Stat) -> bool {
        self.typed.stat(stat).is_some()
    }

    pub fn has_fight(&self) -> bool {
        self.name.is_some() || self.has_typed(Stat::Fight)
    }

    /// It has no name, label or stat yet, though it may have a rule, as in `trapped Orc F3`.
    pub fn may_take_a_label(&self) -> bool {
        self.name.is_none()
            && self.label.is_none()
            && !self.typed.items().any(|item| matches!(item, Item::Stat(..)))
    }

    pub fn set_label(&mut self, label: String, quote: &Quote) -> Result<(), Refusal> {
        if self.label.replace(label).is_some() { Err(misplaced_label(quote)) } else { Ok(()) }
    }

    pub fn set_count(&mut self, count: &Number) -> Result<(), Refusal> {
        if self.count.replace(count.value).is_some() {
            return Err(count.quote.refuse("is a second count for one model").fix(JOIN_MODELS));
        }
        self.check_models(&count.quote)
    }

    pub fn set_name(
        &mut self,
        name: &str,
        groups: Vec<Group>,
        quote: &Quote,
    ) -> Result<(), Refusal> {
        if self.name.replace(label::from_text(name)).is_some() {
            return Err(quote.refuse("is a second name for one model").fix(JOIN_MODELS));
        }
        self.groups = groups;
        for item in self.typed.items().collect::<Vec<_>>() {
            let has_own = |group: &Group| group.profile.items().any(|saved| saved.overlaps(item));
            if self.groups.iter().any(has_own) {
                let fix = format!("To override a stat, type it after the name. {JOIN_MODELS}");
                return Err(quote
                    .refuse(format!("comes after `{item}`, and has its own"))
                    .fix(fix));
            }
            self.apply(item, quote)?;
        }
        Ok(())
    }

    pub fn add(&mut self, item: Item, quote: &Quote) -> Result<(), Refusal> {
        if let Some(earlier) = self.typed.items().find(|earlier| earlier.overlaps(item)) {
            let fix = match item {
                Item::Stat(Stat::Fight, _) => "Join models with `+`, and write Fate as `Fate2`.",
                Item::Stat(Stat::Wounds, _) => "Keep one of them, and write Will as `Will2`.",
                _ => "Keep one of them, or join two models with `+`.",
            };
            return Err(quote
                .refuse(format!("is typed for a model that has `{earlier}`"))
                .fix(fix));
        }
        if let Item::Rule(rule) = item
            && self.typed.has(rule)
        {
            self.groups.iter_mut().for_each(|group| _ = group.repeated.insert(rule));
        }
        self.typed.set(item);
        self.apply(item, quote)?;
        // Might that a name brought may yet be overridden.
        self.typed.stat(Stat::Might).map_or(Ok(()), |_| self.check_might(quote))
    }

    fn apply(&mut self, item: Item, quote: &Quote) -> Result<(), Refusal> {
        for Group { profile, .. } in &mut self.groups {
            if let Item::Rule(rule) = item
                && let Some((other, why)) =
                    profile.rules().find_map(|other| Some((other, rule.contradicts(other)?)))
            {
                let problem = format!("cannot go with `{}`: {why}", other.keyword());
                return Err(quote.refuse(problem).fix("Keep one of them."));
            }
            profile.set(item);
        }
        Ok(())
    }

    fn check_might(&self, quote: &Quote) -> Result<(), Refusal> {
        for Group { profile, .. } in &self.groups {
            let cost = profile.heroic_actions();
            if let Some(might) = profile.stat(Stat::Might).filter(|might| *might < cost) {
                return Err(quote
                    .refuse(format!(
                        "leaves a heroic action unpaid: each takes 1 Might, and the model has `M{might}`"
                    ))
                    .fix(format!("Type its Might before declaring, which is at least `M{cost}`.")));
            }
        }
        Ok(())
    }

    fn check_models(&self, quote: &Quote) -> Result<(), Refusal> {
        let each: u64 = self.groups.iter().map(|group| u64::from(group.count)).sum();
        let models = u64::from(self.earlier_models) + each * u64::from(self.count.unwrap_or(1));
        if models > MOST_MODELS.into() {
            let problem = format!("is too many models: a side can have {MOST_MODELS}");
            return Err(quote.refuse(problem));
        }
        Ok(())
    }

    /// `whole` is all that was typed for this draft.
    pub fn finish(mut self, whole: &Quote) -> Result<Vec<Group>, Refusal> {
        if self.groups.iter().any(|group| group.profile.stat(Stat::Fight).is_none()) {
            return Err(whole.refuse("has no Fight value").fix("Add one, as in `F4`."));
        }
        self.check_might(whole)?;
        self.check_models(whole)?;
        let count = self.count.unwrap_or(1);
        if let [only] = &mut self.groups[..] {
            only.label = self.label.or(only.label.take()).or(self.name);
            only.label.take_if(|label| label.is_empty());
            only.count *= count;
            return Ok(self.groups);
        }
        for group in &mut self.groups {
            group.label = self.label.clone().or(group.label.take());
            group.count *= count.min(1);
        }
        let repeats = count.clamp(1, MOST_MODELS) as usize;
        Ok(std::iter::repeat_n(self.groups, repeats).flatten().collect())
    }
}
