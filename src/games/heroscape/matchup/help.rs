//! The help topic on matchups.

use crate::question::HelpTopic;
use crate::report::{Example, Section};

pub const HELP: HelpTopic = HelpTopic {
    name: "matchup",
    title: "Heroscape: card against card",
    summary: "Who wins, how long it takes and what the winner has left.",
    sections: || {
        vec![
            Section::lines(
                "Each side",
                [
                    "A figure as in `/survival`, with its dice: `Krug`, `4x D4 attack 3`. `knights 3 cards` is twelve figures, of which four attack in a turn.",
                    "It makes whichever of its attacks does the most harm. `normal`, `special` or an attack's name holds it to one.",
                ],
            ),
            Section::lines(
                "The fight",
                [
                    "A round is three turns each, and either may begin it. `starts` fixes round one.",
                    "All are adjacent. `shots` first gives the card with the longer range that many free turns.",
                ],
            ),
        ]
    },
    examples: &[
        Example {
            purpose: "Card against card",
            command: "/matchup first:knights 2 cards second:Krug",
        },
        Example {
            purpose: "With two turns of fire first",
            command: "/matchup first:krav second:heavy gruts shots:2",
        },
        Example {
            purpose: "How many cards it takes",
            command: "/matchup first:stingers ? cards second:q9",
        },
    ],
};
