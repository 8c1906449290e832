//! The help topics that belong to no one game.

use crate::games;
use crate::question::HelpTopic;
use crate::report::{Example, Section};

pub(super) const SHARED: &[HelpTopic] = &[DECISIONS, TABLES, SAVED];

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
        let of_game = games::ALL.iter().map(|game| {
            let tables = game.tables.iter().map(|table| match table.parameters.first() {
                Some(parameter) => format!("`{}`, for any `{}`", table.name, parameter.name),
                None => format!("`{}`", table.name),
            });
            Section::lines(format!("For `{}`", game.name), tables)
        });
        of_game.collect()
    },
    examples: &[
        Example { purpose: "The roll to wound", command: "/table name:to-wound" },
        Example { purpose: "Survival against four dice", command: "/table name:survival attack:4" },
    ],
};

const SAVED: HelpTopic = HelpTopic {
    name: "saved",
    title: "Saved lines, rosters and server defaults",
    summary: "Save a profile or a stack once, and from then on type its name.",
    sections: || {
        vec![
            Section::lines(
                "Saving and using",
                [
                    "`saved add` takes a game, a name such as `Moscow` and a line such as `35 inf 20 art`.",
                    "The name then works wherever that text would: `Moscow + 2 ftr`. The answer shows what it stood for.",
                    "`saved list` shows what is saved, `saved remove` takes out one line, and `saved clear` all of them.",
                ],
            ),
            Section::lines(
                "Whose they are",
                [
                    "Scope `me` is the default. It follows you everywhere, and nobody else can list or use it.",
                    "Scope `server` is for every member to use. Changing it takes Manage Server.",
                    "Your own name comes before the server's, and the server's before a built-in figure.",
                    "`defaults` shows or sets the server's editions and activation rules. A typed option wins.",
                ],
            ),
            Section::lines(
                "Rosters",
                [
                    "`saved export` gives a CSV file with the columns `game,name,line`, and `saved import` reads one.",
                    "It also reads a sheet of duel profiles (`Name,F,S,D,A,W,Might,Fate`) or of Heroscape cards (`Name,Figures,Life,Defense`), as CSV or `.xlsx`.",
                    "A scope holds 1,000 lines. Your questions are never stored.",
                ],
            ),
        ]
    },
    examples: &[],
};
