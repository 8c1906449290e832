//! The help topic of `cast`.

use crate::games::middle_earth::rules::Role;
use crate::games::middle_earth::wording::keyword_help;
use crate::question::HelpTopic;
use crate::report::{Example, Section};

pub const HELP: HelpTopic = HelpTopic {
    name: "cast",
    title: "Middle-earth magic",
    summary: "The caster's best die must reach the casting value. The target resists if its own equals or beats that.",
    sections: || {
        let with_keywords = |role, lines: &[&str]| -> Vec<String> {
            let lines = lines.iter().map(|line| (*line).to_owned());
            lines.chain(keyword_help(role).map(|(_, line)| line)).collect()
        };
        let caster = [
            "`4+ dice2 M1`: the casting value, its dice and its Might. It spends all the Might that it can.",
            "`Will2` is `dice2`. A saved profile rolls one die unless told, and no more than its Will.",
            "`rolled 5`: it is already cast on that result. The answer gives the chance to resist with each amount of Will.",
        ];
        vec![
            Section::lines("The caster", with_keywords(Role::Caster, &caster)),
            Section::lines(
                "The target",
                with_keywords(
                    Role::Resister,
                    &["`dice1 M1`: the Will that it spends, and its Might."],
                ),
            ),
        ]
    },
    examples: &[
        Example {
            purpose: "A spell against a hero",
            command: "/cast caster:4+ dice2 M1 resist:dice1 M1 resistant",
        },
        Example {
            purpose: "How much Will to resist with",
            command: "/cast caster:3+ dice2 resist:dice? target:70",
        },
    ],
};
