//! The help topics that belong to no one game.

use crate::games;
use crate::question::HelpTopic;
use crate::report::{Example, Section};

pub(super) const SHARED: &[HelpTopic] = &[DECISIONS, TABLES, SAVED];

pub(super) const ODDS: HelpTopic = HelpTopic {
    name: "odds",
    title: "Any question in one box",
    summary: "`/odds` works out which game you mean. Part the two sides with `vs`.",
    sections: || {
        vec![Section::lines(
            "What it reads",
            [
                "Anything that the games' own commands do, with options among the words: `1942`, `low luck`, `2 rounds`.",
                "A battle pasted from TripleA's history, or the command under an earlier answer.",
                "In Discord, long-press a message and choose Apps, then Odds, to answer what it says.",
            ],
        )]
    },
    examples: &[
        Example {
            purpose: "Any question in one box",
            command: "/odds question:6 inf 2 art vs 8 inf",
        },
        Example {
            purpose: "A duel",
            command: "/odds question:Captain F5 S4 D7 A2 W2 v 3 orcs F3 S3 D5",
        },
        Example { purpose: "Four attacks on a figure", command: "/odds question:q9 vs 4x3" },
    ],
};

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
            Section::lines(game.title, tables)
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
                    "`/saved add` takes a game, a name such as `Moscow` and a line such as `35 inf 20 art`.",
                    "The name then works wherever that text would: `Moscow + 2 ftr`. The answer shows what it stood for.",
                    "`/saved list` shows what is saved, `/saved remove` takes out one line, and `/saved clear` all of them.",
                ],
            ),
            Section::lines(
                "Whose they are",
                [
                    "Scope `me` is the default. It follows you everywhere, and nobody else can list or use it.",
                    "Scope `server` is for every member to use. Changing it takes Manage Server.",
                    "Your own name comes before the server's, and the server's before a built-in figure.",
                    "`/defaults` shows or sets the server's editions and activation rules. A typed option wins.",
                ],
            ),
            Section::lines(
                "Rosters",
                [
                    "`/saved export` gives a CSV file with the columns `game,name,line`, and `/saved import` reads one.",
                    "It also reads a sheet of duel profiles (`Name,F,S,D,A,W,Might,Fate`) or of Heroscape cards (`Name,Figures,Life,Defense`), as CSV or `.xlsx`.",
                    "A scope holds 1,000 lines. Your questions are never stored.",
                ],
            ),
        ]
    },
    examples: &[],
};
