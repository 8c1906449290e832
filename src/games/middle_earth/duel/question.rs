//! A fight as it was asked, and as it stands in a later turn.

use super::options::Aim;
use crate::games::middle_earth::rules::{
    Edition, Effect, Fighter, Group, Item, Points, Profile, Role, Rule, Side, Sides, Stat,
    group_of_each_model, is_shielding, muster, present,
};

#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub sides: Sides<Vec<Group>>,
    pub edition: Edition,
    pub aim: Aim,
    pub turns: u8,
}

impl Question {
    pub fn fighters(&self) -> Sides<Vec<Fighter>> {
        muster(&self.sides, self.edition)
    }

    /// The groups that have any models in them.
    pub fn present(&self, side: Side) -> impl Iterator<Item = &Group> {
        present(&self.sides[side])
    }

    /// The group of each model, in typed order.
    pub fn models(&self, side: Side) -> impl Iterator<Item = &Group> {
        group_of_each_model(&self.sides[side]).map(move |group| &self.sides[side][group])
    }

    /// How many of a side's models can be struck.
    pub fn targets(&self, side: Side) -> usize {
        self.models(side).filter(|group| !group.profile.is_support()).count()
    }

    pub fn has(&self, side: Side, effect: Effect) -> bool {
        self.present(side).any(|group| group.profile.has(effect))
    }

    pub fn heroic_actions(&self, group: &Group) -> u8 {
        group.profile.effects(Role::Fighter, self.edition).heroic_actions()
    }

    pub fn starting_points(&self) -> Sides<Vec<Points>> {
        Sides::from_fn(|side| self.models(side).map(|group| group.profile.points()).collect())
    }

    /// One turn, fought by the models that have any Wounds left.
    pub fn in_a_later_turn(&self, left: &Sides<Vec<Points>>) -> Self {
        let sides = Sides::from_fn(|side| {
            let shields = is_shielding(&self.sides[side]);
            let living = self.models(side).zip(&left[side]).filter(|(_, left)| left.wounds > 0);
            let each = living.map(|(group, left)| Group {
                profile: self.fighting_on(&group.profile, *left, shields),
                ..Group::default()
            });
            each.collect()
        });
        Self { sides, turns: 1, ..*self }
    }

    fn fighting_on(&self, first: &Profile, left: Points, shields: bool) -> Profile {
        let (mut profile, mut might) = (first.clone(), left.might);
        profile.retain(|item| match item {
            Item::Rule(rule) if rule.has(Effect::HeroicAction) && rule.is_in(self.edition) => {
                might.checked_sub(1).inspect(|rest| might = *rest).is_some()
            }
            Item::Rule(rule) if rule.has(Effect::Shielding) => shields,
            Item::Rule(rule) => !rule.has(Effect::FirstTurnOnly),
            item => !matches!(item, Item::Rolled(_)),
        });
        for (stat, value) in
            [(Stat::Wounds, left.wounds), (Stat::Fate, left.fate), (Stat::Might, left.might)]
        {
            profile.set(Item::Stat(stat, value));
        }
        profile
    }

    /// The first turn, with both of a side's hands on each hand-and-a-half weapon that allows it.
    pub fn with_two_hands(&self, side: Side) -> Option<Self> {
        let mut changed = Self { turns: 1, ..self.clone() };
        let two_hands = Rule::with(Effect::TwoHanded);
        for Group { profile, .. } in &mut changed.sides[side] {
            let is_free = !profile.is_support()
                && profile.rolled().is_none()
                && profile.rules().all(|rule| rule.contradicts(two_hands).is_none());
            if profile.has(Effect::HandAndAHalf) && is_free {
                profile.set(Item::Rule(two_hands));
            }
        }
        (changed.sides != self.sides).then_some(changed)
    }
}
