//! The help topics on survival, powers and rankings.

use crate::question::HelpTopic;
use crate::report::{Example, Section};

pub const TOPICS: &[HelpTopic] = &[
    HelpTopic {
        name: "survival",
        title: "Heroscape survival",
        summary: "How many attacks a figure or squad lives through, and its chance of dying to the next ones.",
        sections: notation,
        examples: &[
            example("How long a figure lasts", "/survival figure:Major Q9"),
            example(
                "A wounded hero under four attacks",
                "/survival figure:D6 L5 wounds 2 attack:4x3",
            ),
            example(
                "One squad against another",
                "/survival figure:Deathreavers attack:Minions of Utgar",
            ),
            example("Mixed attacks", "/survival figure:Warriors of Ashra attack:2x4 + 3 ranged"),
            example(
                "How many attacks for an even chance",
                "/survival figure:Deathwalker 9000 attack:?x3",
            ),
            example("How unlucky a quick death was", "/survival figure:Charos got:5"),
        ],
    },
    HelpTopic {
        name: "powers",
        title: "Heroscape powers",
        summary: "A named figure brings the powers of its card. Type others after the figure or the attack.",
        sections: powers,
        examples: &[
            example("Without its card's powers", "/survival figure:Isamu no powers"),
            example(
                "Added dice",
                "/survival figure:Krug height +1 defense attack:4x2 ranged wait then fire +1 attack",
            ),
            example(
                "A re-roll and automatic symbols",
                "/survival figure:D4 reroll +1 shield attack:4 +1 skull",
            ),
            example(
                "Shields by kind of attack",
                "/survival figure:D3 L4 tough iron tough attack:3 + 4 special",
            ),
            example(
                "Doubled symbols",
                "/survival figure:3x D4 shields of valor attack:2 deadly strike",
            ),
            example(
                "Stopped by one shield",
                "/survival figure:3x D3 stealth dodge defensive agility attack:3 + 3 ranged",
            ),
            example("One wound at most", "/survival figure:D3 L5 one shield defense attack:5"),
            example(
                "Three d20 saves compared",
                "/survival figure:D3 (vanish 9 or stealth armor 15 or disappearing ninja)",
            ),
            example("Wounds back", "/survival figure:D5 counter strike attack:2"),
        ],
    },
    HelpTopic {
        name: "rank",
        title: "Ranking Heroscape figures",
        summary: "The built-in and saved figures in order, all against the same attacks.",
        sections: ranking,
        examples: &[
            example("The hardest heroes to kill", "/rank kind:unique hero"),
            example("The best value under fire", "/rank attack:4 ranged by:points"),
            example("Every defense and life", "/table name:survival attack:4"),
            example("Which of the two to add", "/table name:defense-or-life"),
        ],
    },
];

const fn example(purpose: &'static str, command: &'static str) -> Example {
    Example { purpose, command }
}

fn notation() -> Vec<Section> {
    vec![
        Section::lines(
            "The figure",
            [
                "A name, or enough of one: `Major Q9`, `q9`. `/rank` lists them.",
                "Or stats: `D7 L4`. Life is 1 unless given, and `4x D4` is a squad of four.",
                "`wounds 2` are already on the first figure. A stat after a name replaces the card's.",
                "A card may add `move 5 range 8 attack 4 points 250 unique hero [Flying]`.",
            ],
        ),
        Section::lines(
            "The attack",
            [
                "`3` is one attack of three dice, and `4x3` is four of them. Join others with `+`.",
                "Each is normal and adjacent unless `special` or `ranged` follows it.",
                "A name is one normal attack from each of its figures, ranged if it has range. Add `adjacent` if it is not.",
            ],
        ),
        Section::lines(
            "The answer",
            [
                "Average Survival is the mean number of attacks that one figure lives through, with the attacks repeating in order. A kill takes one more.",
                "A few lucky figures raise a mean, so look at the median too.",
            ],
        ),
    ]
}

fn powers() -> Vec<Section> {
    vec![
        Section::lines(
            "For the figure",
            [
                "`height`, `+1 defense`: more dice",
                "`reroll`: each die with no shield is rolled again",
                "`+1 shield`: always. `tough`: one, in normal attacks. `iron tough`: two, in special ones",
                "`shields of valor`: each rolled shield is two",
                "`stealth dodge` (ranged attacks), `defensive agility` (adjacent normal ones): one rolled shield stops all wounds",
                "`one shield defense`: one rolled shield stops all wounds but one",
                "`vanish 9`, `stealth armor 15`: unharmed on that d20 roll or higher. `disappearing ninja`: on 12, in normal attacks",
                "`counter strike`: spare shields wound an adjacent normal attacker",
            ],
        ),
        Section::lines(
            "For the attack",
            [
                "`height`, `wait then fire`, `+1 attack`: more dice, except in a special attack",
                "`+1 skull`: always",
                "`deadly strike`: each rolled skull is two",
            ],
        ),
        Section::lines(
            "On a card",
            [
                "List its powers in square brackets: `4x D4 [Scatter, Tough]`. Those above are counted, and the answer names the rest.",
                "`no powers` turns them off. Added dice depend on the board, so they count only outside the brackets.",
            ],
        ),
    ]
}

fn ranking() -> Vec<Section> {
    vec![Section::lines(
        "Options",
        [
            "`by`: `attacks` to kill the whole unit, Average Survival of one `figure`, or attacks to kill per 100 `points`.",
            "`kind`: `hero`, `squad`, a rarity such as `unique`, or both.",
            "`attack`: as for `/survival`. Three dice unless given.",
        ],
    )]
}
