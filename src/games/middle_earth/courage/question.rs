//! Courage tests as they were asked.

use super::options::MODEL;
use crate::games::middle_earth::notation;
use crate::games::middle_earth::rules::{EDITION, Edition, Group, Item, Role, Stat, present};
use crate::notation::{Input, Refusal};

#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    /// The form of each one's Courage says which edition's test it takes.
    pub models: Vec<Group>,
    /// That of the first model's test.
    pub edition: Edition,
    pub doubts: Vec<Doubt>,
}

/// A Courage that may not have been read as it was meant.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Doubt {
    /// It was saved with no plus, so the edition that was asked for decided.
    Saved(u8, Edition),
    /// Its form belongs to the edition that was not asked for.
    OtherEdition(Item, Edition),
}

impl Question {
    pub fn read(input: &Input) -> Result<Self, Refusal> {
        let mut models = notation::read(input.line(&MODEL)?, Role::Tested)?;
        let (asked, mut doubts) = (input.choice(&EDITION)?, Vec::new());
        for group in models.iter_mut().filter(|group| group.count > 0) {
            if let Some(courage) = group.brought.stat(Stat::Courage) {
                doubts.push(Doubt::Saved(courage, asked));
                if asked == Edition::Of2024 {
                    group.profile.set(Item::Stat(Stat::CourageRoll, courage));
                }
            } else if input.is_given(&EDITION) && edition_of(group) != asked {
                let courage =
                    group.profile.items().find(|it| it.overlaps(Item::Stat(Stat::Courage, 0)));
                doubts.extend(courage.map(|item| Doubt::OtherEdition(item, edition_of(group))));
            }
        }
        let edition = present(&models).next().map_or(asked, edition_of);
        Ok(Self { models, edition, doubts })
    }

    pub fn count(&self) -> usize {
        self.models.iter().map(|group| group.count as usize).sum()
    }
}

pub fn edition_of(group: &Group) -> Edition {
    if group.profile.stat(Stat::CourageRoll).is_some() { Edition::Of2024 } else { Edition::Of2018 }
}
