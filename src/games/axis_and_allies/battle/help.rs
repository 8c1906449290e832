//! The help topics on battles and MetaPower.

use crate::games::axis_and_allies::rules::Unit;
use crate::question::HelpTopic;
use crate::report::{Example, Section};

pub const BATTLE: HelpTopic = HelpTopic {
    name: "battle",
    title: "Axis & Allies battles",
    summary: "Who wins, who is left and what it costs, on land or at sea, in seven editions.",
    sections: battle_help,
    examples: &[
        Example {
            purpose: "A land battle",
            command: "/battle attacker:6 inf, 2 art, 2 tanks, 1 ftr defender:8 inf, 1 aa",
        },
        Example {
            purpose: "At sea, in 1942",
            command: "/battle attacker:3 subs, 2 ftr defender:1 dd, 1 damaged bb, 2 trn edition:1942",
        },
        Example {
            purpose: "Two waves",
            command: "/battle attacker:5 inf, 2 tanks then 3 inf, 2 ftr defender:8 inf",
        },
        Example {
            purpose: "One round, then retreat",
            command: "/battle attacker:10 inf, 4 tanks defender:7 inf rounds:1",
        },
        Example {
            purpose: "How many do I need?",
            command: "/battle attacker:? inf, 2 tanks defender:6 inf target:80",
        },
    ],
};

pub const BEST_PLAY: HelpTopic = HelpTopic {
    name: "best-play",
    title: "Axis & Allies: what to lose, when to leave, what to buy",
    summary: "`/battle` can make the players' choices as well as they can be made, and say what they are.",
    sections: best_play_help,
    examples: &[
        Example {
            purpose: "What should I lose first?",
            command: "/battle attacker:1 dd, 1 cru, 1 cv, 2 ftr, 1 bmb defender:1 bb, 1 cru, 2 ftr attacker_losses:best",
        },
        Example {
            purpose: "When should I leave?",
            command: "/battle attacker:4 inf, 1 art, 2 ftr, 1 bmb defender:6 inf, 1 ftr, 1 aa retreat:best territory:8",
        },
        Example {
            purpose: "What should I buy?",
            command: "/battle attacker:6 inf, 2 art, 2 tanks defender:3 inf + 20 ipc",
        },
    ],
};

pub const LANDINGS: HelpTopic = HelpTopic {
    name: "landings",
    title: "Axis & Allies: landings and counter-attacks",
    summary: "`/battle` can follow a battle from the sea to the shore, and through the counter-attack.",
    sections: landings_help,
    examples: &[
        Example {
            purpose: "One round, and then only the landed units stay",
            command: "/battle attacker:2 inf landed, 2 tank landed, 2 ftr, 1 bb defender:4 inf rounds:1",
        },
        Example {
            purpose: "At sea, then on land",
            command: "/battle attacker:1 bb, 1 cru, 3 trn then 4 inf, 2 tank, 2 ftr defender:1 dd then 4 inf, 2 ftr, scramble 2 ftr",
        },
        Example {
            purpose: "Can I hold it?",
            command: "/battle attacker:3 inf, 2 tank, 2 ftr defender:2 inf, 1 aa counter:3 inf, 1 art",
        },
    ],
};

pub const METAPOWER: HelpTopic = HelpTopic {
    name: "metapower",
    title: "MetaPower: a battle in your head",
    summary: "The details of every `/battle` answer show this estimate.",
    sections: metapower_help,
    examples: &[
        Example {
            purpose: "A large battle",
            command: "/battle attacker:10 inf, 10 mech, 5 art, 15 tanks, 10 bombers defender:35 inf, 20 art",
        },
        Example {
            purpose: "With a bonus of your own",
            command: "/battle attacker:8 subs, 12 bombers, bonus 15% defender:26 dd",
        },
    ],
};

fn battle_help() -> Vec<Section> {
    let names: Vec<_> = Unit::all().map(|unit| format!("`{}`", unit.short_name())).collect();
    vec![
        Section::lines(
            "What to type",
            [
                "Counts and units: `3 inf, 2 art, 1 tank`, `3i 2a 1t` or `inf x3`.".to_owned(),
                format!("Full names work, and so do {}.", names.join(", ")),
                "`1 damaged bb` has lost its free hit. `then` starts another attacking wave."
                    .to_owned(),
                "Battleships and cruisers that attack with land units bombard.".to_owned(),
                "A technology goes in its side's line: `2 heavy bombers`, or `3 ftr, jets`. `/table name:units` lists them.".to_owned(),
                "A line of TripleA's history can be pasted, and an option typed among the units: `8 inf low luck`.".to_owned(),
            ],
        ),
        Section::lines(
            "Options",
            [
                "`edition`: `global`, `1942`, `anniversary`, `1941`, `revised`, `classic` or `balanced`.",
                "`attacker_losses`, `defender_losses`: what to lose first or last, as in `2 inf, art, 1 dd last`; or `cheapest`, `weakest` or `best`. With none, that side plays well.",
                "`keep_land`: land units to keep to the end, to take the territory. Good play keeps one, unless this is 0.",
                "`rounds`, `retreat_at`: retreat after so many rounds, or when down to so many units. `retreat`: with only `planes` left, or when `best`.",
                "`submerge`: whose submarines leave once the enemy has no destroyer.",
                "`low_luck`: every 6 of power is a hit, and one die is rolled for the rest.",
                "`got`: your real result, as the attacker's survivors minus the defender's.",
            ],
        ),
        Section::lines(
            "Reading the answer",
            [
                "To win is to destroy every enemy and have something left. Only a land unit takes the territory.",
                "To clear a sea zone is to have a unit left, and leave the defender nothing but submarines.",
                "A battle is undecided if both sides still have units: after a retreat, or when neither can hit the other.",
                "The likely range of survivors holds at least 8 results in 10.",
            ],
        ),
    ]
}

fn landings_help() -> Vec<Section> {
    vec![
        Section::lines(
            "Landings",
            [
                "`4 inf landed` came by sea. They cannot retreat, and each lets one ship bombard.",
                "Put a fleet first, and `then` the units on land. The troops land if the zone is cleared, two for each transport left.",
                "`scramble 3 ftr` among the defender's land units compares sending up to three of its fighters to sea.",
            ],
        ),
        Section::lines(
            "Before and after",
            [
                "`8 inf then 2 ftr` gives the defender reinforcements before the attacker's next wave.",
                "`counter` is a stack that attacks whatever took the territory or cleared the zone.",
                "`round 2` or `aa fired` in either line: the battle is under way, and the answer weighs leaving now.",
                "`2 kamikaze at cv` in the defender's line strikes that ship before a sea battle.",
                "`stranded` in a line at sea: its planes are lost if they have no carrier to land on.",
            ],
        ),
    ]
}

fn best_play_help() -> Vec<Section> {
    vec![
        Section::lines(
            "The choices",
            [
                "Both sides play well unasked. `attacker_losses:best` or `defender_losses:best` tries every choice after every roll.",
                "`retreat:best` leaves whenever that pays in IPC. `territory` says what taking it is worth, and is negative for a strafe.",
                "`24 ipc` in a line buys the best mix. `24 ipc of inf art tank` names the kinds.",
            ],
        ),
        Section::lines(
            "What is best",
            [
                "`aim:take` is the chance to take the territory or clear the zone. It is the default.",
                "`aim:win` is the chance to destroy every defender. `aim:profit` is the IPC swing plus the territory.",
                "The advice is a simple rule. If best play does better than that, the answer gives both figures.",
            ],
        ),
    ]
}

fn metapower_help() -> Vec<Section> {
    vec![
        Section::lines(
            "The sum",
            [
                "For each side, multiply its number of units by all their values added up, with support.",
                "A two-hit ship counts as two units. Add 5% for defending.",
                "Add a bonus for mixed values, since the weak die first: 5% for half 1s and half 2s, 10% for 1s and 3s, 15% for 1s and 4s. `bonus 10%` in a line sets that side's whole bonus.",
                "The higher figure should win, with its units × √(lead / its MetaPower) left.",
            ],
        ),
        Section::lines(
            "When it misleads",
            [
                "It is rough with under ten units a side, and knows nothing of AA fire, bombardment, submarines, retreats or later waves.",
                "The shortcut √lead gives too many survivors, unless the units hit on 1.",
            ],
        ),
    ]
}
