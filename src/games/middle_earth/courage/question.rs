//! Courage tests as they were asked.

use crate::games::middle_earth::notation;
use crate::games::middle_earth::rules::{EDITION, Edition, Group, Item, Role, Stat, present};
use crate::notation::{Finish, Input, Refusal, Request, line, options};

options! {
    pub struct Question {
        model as MODEL = line(
            "Who tests, such as: 6x C7+ war horn, or in the 2018 rules, C3 Will1",
            || notation::keywords(Role::Tested),
        )
        .required(),
        // Once finished, it is 2018 if any model takes that test.
        edition: Edition = EDITION,
    }
    finished {
        /// The form of each one's Courage says which edition's test it takes.
        models: Vec<Group>,
        /// No edition was given for a Courage with no plus, so these are the models in the other one.
        other_reading: Option<Vec<Group>>,
        /// A Courage whose plus belongs to the edition that was not asked for.
        misfit: Option<Item>,
    }
}

impl Finish for Question {
    fn finish(&mut self, input: &Input) -> Result<(), Refusal> {
        let typed = notation::read(input.line(&MODEL)?, Role::Tested)?;
        let (asked, is_given) = (self.edition, input.is_given(&EDITION));
        let lacks_plus = |group: &Group| group.profile.stat(Stat::Courage).is_some();
        // A typed Courage is likely to be as printed, but a spreadsheet may have lost the plus.
        let is_as_printed = present(&typed).any(|it| lacks_plus(it) && it.has_typed(Stat::Courage));
        let is_2018 = if is_given { asked == Edition::Of2018 } else { is_as_printed };
        let misfit = present(&typed).find_map(|group| group.profile.stat(Stat::CourageRoll));
        let misfit =
            misfit.filter(|_| is_given && is_2018).map(|it| Item::Stat(Stat::CourageRoll, it));
        let is_open = !is_given && present(&typed).any(lacks_plus);
        let mut with_pluses = typed.clone();
        for Group { profile, .. } in &mut with_pluses {
            profile
                .stat(Stat::Courage)
                .into_iter()
                .for_each(|it| profile.set(Item::Stat(Stat::CourageRoll, it)));
        }
        let (models, other) = if is_2018 { (typed, with_pluses) } else { (with_pluses, typed) };
        let edition = present(&models)
            .map(edition_of)
            .find(|it| *it == Edition::Of2018)
            .unwrap_or(Edition::Of2024);
        *self = Self { models, edition, other_reading: is_open.then_some(other), misfit };
        Ok(())
    }

    fn write_finished(&self, request: Request) -> Request {
        request.with(MODEL.name, notation::write(&self.models))
    }
}

impl Question {
    pub fn count(&self) -> usize {
        self.models.iter().map(|group| group.count as usize).sum()
    }
}

pub fn edition_of(group: &Group) -> Edition {
    if group.profile.stat(Stat::CourageRoll).is_some() { Edition::Of2024 } else { Edition::Of2018 }
}
