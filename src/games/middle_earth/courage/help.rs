//! The help topic of `courage`.

use crate::games::middle_earth::rules::Role;
use crate::games::middle_earth::wording::keyword_help;
use crate::question::HelpTopic;
use crate::report::{Example, Section};

pub const HELP: HelpTopic = HelpTopic {
    name: "courage",
    title: "Middle-earth Courage tests",
    summary: "Each model rolls two dice of its own.",
    sections: || {
        let model = [
            "`C7+` passes on 7 or more (2024), and `C3` when the dice and 3 reach 10 (2018).",
            "`+1` or `-1` is added to the roll, and so is each point of `Will2` or `M1`.",
            "`6x C7+` is six tests. A Courage with no plus follows `edition`, and without that the answer gives both.",
        ];
        vec![
            Section::lines("A model", model),
            Section::lines("Keywords", keyword_help(Role::Tested).map(|(_, line)| line)),
        ]
    },
    examples: &[
        Example { purpose: "A broken warband", command: "/courage model:6x C7+ war horn" },
        Example {
            purpose: "A hero, in the older rules",
            command: "/courage model:C4 Will1 harbinger",
        },
    ],
};
