use crate::question::HelpTopic;
use crate::report::{Example, Section};

pub const TOPICS: &[HelpTopic] = &[
    HelpTopic {
        name: "activate",
        title: "How many units will act?",
        summary: "Each commander rolls until the first failure, and every pass activates a unit.",
        sections: notation,
        examples: &[
            Example { purpose: "Three commanders on 2d6", command: "/activate rolls:6+ 7+ 8+" },
            Example {
                purpose: "The chance of getting four of six units moving",
                command: "/activate rolls:2x4+ dice:d6 units:6 need:4",
            },
            Example {
                purpose: "Brigades of their own, a re-roll and a penalty",
                command: "/activate rolls:7+ units 3 reroll, 8- -1 units 5",
            },
            Example {
                purpose: "How many commanders it takes",
                command: "/activate rolls:?x8+ need:4 target:75",
            },
            Example {
                purpose: "One good commander or two poor ones",
                command: "/activate rolls:(6+ or 2x8+) units:6",
            },
            Example { purpose: "Was that bad luck?", command: "/activate rolls:3x7+ got:1" },
        ],
    },
    HelpTopic {
        name: "rulesets",
        title: "Activation under a named ruleset",
        summary: "Type each roll as its game does. `SR`, `Ld`, `Cmd` and `Q` need no `rules`.",
        sections: rulesets,
        examples: &[
            Example { purpose: "How far one order moves", command: "/activate rolls:SR8" },
            Example {
                purpose: "Black Powder",
                command: "/activate rolls:SR9 units 2 general, 2x SR8 units 4 rules:black-powder",
            },
            Example {
                purpose: "Hail Caesar",
                command: "/activate rolls:Ld8 units 4 reroll, Ld8 -1 units 3 rules:hail-caesar",
            },
            Example {
                purpose: "Warmaster",
                command: "/activate rolls:Cmd8 units 2, Cmd9 units 2 orders 3 general rules:warmaster",
            },
            Example {
                purpose: "Lion, Dragon or Xenos Rampant",
                command: "/activate rolls:7+, 5+, 2x6+ reroll rules:rampant",
            },
            Example {
                purpose: "Oathmark",
                command: "/activate rolls:3x5, 4 dice 3 rules:oathmark",
            },
            Example {
                purpose: "Song of Blades and Heroes",
                command: "/activate rolls:Q4 dice 1, 2x Q3 dice 3 rules:song-of-blades",
            },
        ],
    },
];

fn notation() -> Vec<Section> {
    vec![
        Section::lines(
            "In rolls",
            [
                "`7+` passes on 7 or more, and `8-` on 8 or less",
                "`3x8+` is three such commanders",
                "`7+ -1` has a modifier; minus is always harder",
                "`units 4` is how many that commander has; without it there is no end to them",
                "`reroll` gives that commander one re-roll a turn, and `army reroll` the whole force",
                "`7+ then 8+` is one commander's two orders, and `brigade 4` moves four units on each",
            ],
        ),
        Section::lines(
            "Options",
            [
                "`dice`: anything from `d6` to `10d100`; `2d6` unless you say",
                "`units`: the size of the whole force, which caps the count",
                "`need`: gives the chance of at least that many, or with `2 moves` of one order's moves",
                "`rules`: a published game's way of rolling; see the `rulesets` topic",
            ],
        ),
    ]
}

fn rulesets() -> Vec<Section> {
    vec![
        Section::lines(
            "Commanders who roll 2d6 at or under a rating",
            [
                "`black-powder` and `pike-and-shotte`: `SR8`. Passing by 2 gives two moves, and by 3 three. Double 6 is a blunder, and the `general` who rolls it stops everyone",
                "`hail-caesar`: `Ld8`. The same, but a blunder stops only that commander",
                "`warmaster`: `Cmd9`. Counts orders. `orders 3` tries three on each unit, each one harder. When the `general` fails, everyone stops",
                "All take `units 4`, `brigade 4`, `9 then 8`, `reroll` and modifiers such as `-1`",
            ],
        ),
        Section::lines(
            "Units that roll for themselves, at or over a number",
            [
                "`rampant`: `6+` on 2d6. The first failure ends the turn, unless it is a `rally` or a `wild charge`, and `reroll` is one for the whole turn",
                "`oathmark`: `5` on any one of two d10s, or three with `dice 3`. A failure stops nobody",
                "`song-of-blades`: `Q3` on two d6s, or `dice 1` to `dice 3`. Each success is an action, and two failures end the turn. Add `leader` or `hero`",
            ],
        ),
    ]
}
