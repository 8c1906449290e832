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
                    "A figure as in `/survival`, with its dice: `Krug`, `4x D4 attack 3`. `knights x3` is three cards, of which four figures attack in a turn.",
                    "It picks its move and its attack to win. `normal`, `special` or an attack's name holds it to one.",
                ],
            ),
            Section::lines(
                "The fight",
                [
                    "They start at the longest range that either has, and that card goes first. `distance` and `starts` say otherwise.",
                    "A card attacks if it can, and otherwise comes closer. Nobody backs away. A round is three turns each.",
                    "`shots` gives the card with the longer range that many free turns, and then they start adjacent.",
                ],
            ),
        ]
    },
    examples: &[
        Example { purpose: "Card against card", command: "/matchup first:knights x2 second:Krug" },
        Example {
            purpose: "From further off",
            command: "/matchup first:krav second:heavy gruts distance:12",
        },
        Example {
            purpose: "How many cards it takes",
            command: "/matchup first:stingers ? cards second:q9",
        },
    ],
};
