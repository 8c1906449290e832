//! A fight as it was asked.

use crate::games::middle_earth::rules::{
    Edition, Fighter, Group, Side, Sides, group_of_each_model,
};

#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub sides: Sides<Vec<Group>>,
    pub edition: Edition,
}

impl Question {
    pub fn fighters(&self) -> Sides<Vec<Fighter>> {
        Sides::from_fn(|side| {
            let groups = &self.sides[side];
            let fighter = |place: usize| Fighter::new(&groups[place].profile, self.edition);
            group_of_each_model(groups).map(fighter).collect()
        })
    }

    /// The groups that have any models in them.
    pub fn present(&self, side: Side) -> impl Iterator<Item = &Group> {
        self.sides[side].iter().filter(|group| group.count > 0)
    }

    /// How many of a side's models can be struck.
    pub fn targets(&self, side: Side) -> usize {
        let struck = self.present(side).filter(|group| !group.profile.is_support());
        struck.map(|group| group.count as usize).sum()
    }
}
