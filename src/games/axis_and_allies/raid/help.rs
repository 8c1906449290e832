//! The help topic on raids.

use crate::question::HelpTopic;
use crate::report::{Example, Section};

pub const TOPIC: HelpTopic = HelpTopic {
    name: "raid",
    title: "Axis & Allies bombing raids",
    summary: "Whether a raid is worth it: the damage to expect, and the planes that it costs.",
    sections,
    examples: &[
        Example {
            purpose: "With escorts and interceptors",
            command: "/raid attacker:3 bmb, 2 ftr defender:major factory, 3 ftr, 4 damage",
        },
        Example {
            purpose: "In 1942, on a territory worth 8",
            command: "/raid attacker:4 bmb defender:factory 8 edition:1942",
        },
        Example {
            purpose: "How many bombers pay best?",
            command: "/raid attacker:? bmb defender:major factory",
        },
    ],
};

fn sections() -> Vec<Section> {
    vec![
        Section::lines(
            "What to type",
            [
                "`attacker`: bombers, and fighters as escorts. Tactical bombers can bomb only a base.",
                "`defender`: one target, its fighters, and any `4 damage` that it has already.",
                "In Global and Balanced Mod the target is a `major factory`, `minor factory`, `air base` or `naval base`.",
                "In the other editions it is a `factory` and the territory's value: `factory 8`. Add `aa` for a gun in Anniversary, Revised and Classic.",
                "`heavy bombers`, `jets` and `radar` go in their side's line.",
            ],
        ),
        Section::lines(
            "Reading the answer",
            [
                "The swing is the damage and the interceptors shot down, less the attacker's planes, in IPC.",
                "A `?` is the number with the best swing.",
            ],
        ),
    ]
}
