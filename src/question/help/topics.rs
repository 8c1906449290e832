//! The help topics that belong to no one game.

use crate::games::HelpTopic;
use crate::question::calculators;
use crate::report::{Example, Section};

pub(super) const SHARED: &[HelpTopic] = &[DECISIONS, TABLES];

const DECISIONS: HelpTopic = HelpTopic {
    name: "decisions",
    title: "How many, which one, and how lucky",
    summary: "Any question can ask for a number, compare choices, or judge a real result.",
    sections: || {
        vec![Section::lines(
            "What to type",
            [
                "`?` in place of one number finds the smallest that gives that side `target` percent (50 unless you say).",
                "`(a or b)` compares up to six alternatives and marks the best. `nothing` can be one of them.",
                "`got` says how unusual a real result was: the number activated, the attacker's survivors minus the defender's, or the attack on which the unit died.",
                "A question holds one `?` or one set of alternatives.",
            ],
        )]
    },
    examples: &[
        Example {
            purpose: "How many infantry do I need",
            command: "/battle attacker:? inf 2 tanks defender:6 inf target:80",
        },
        Example {
            purpose: "Which should I buy",
            command: "/battle attacker:2 bb (3 sub 3 dd or 1 cv 2 ftr) defender:2 dd 3 cru 1 bb",
        },
        Example {
            purpose: "Is the Strike worth it",
            command: "/duel good:F5 A2 M1 (heroic strike or nothing) evil:F5 A3",
        },
        Example { purpose: "Was I unlucky", command: "/activate rolls:6+ 7+ 8+ got:0" },
    ],
};

const TABLES: HelpTopic = HelpTopic {
    name: "tables",
    title: "Reference tables",
    summary: "Each is computed by the same code as the answers.",
    sections: || {
        let of_game = calculators().iter().map(|game| {
            let tables = game.tables().iter().map(|table| match table.parameters.first() {
                Some(parameter) => format!("`{}`, for any `{}`", table.name, parameter.name),
                None => format!("`{}`", table.name),
            });
            Section::lines(format!("For `{}`", game.name()), tables)
        });
        of_game.collect()
    },
    examples: &[
        Example { purpose: "The roll to wound", command: "/table name:to-wound" },
        Example { purpose: "Survival against four dice", command: "/table name:survival attack:4" },
    ],
};
