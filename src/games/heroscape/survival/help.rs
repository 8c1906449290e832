//! The help topics on survival, powers and rankings.

use crate::question::HelpTopic;
use crate::report::{Example, Section};

pub const SURVIVAL_HELP: HelpTopic = HelpTopic {
    name: "survival",
    title: "Heroscape survival",
    summary: "What some attacks do to a figure or squad, and how many it lives through.",
    sections: notation,
    examples: &[
        example("How long a figure lasts", "/survival figure:Major Q9"),
        example("A wounded hero under four attacks", "/survival figure:D6 L5 wounds 2 attack:4x3"),
        example("One squad against another", "/survival figure:rats attack:Minions of Utgar"),
        example("How to split Q9's dice", "/survival figure:knights attack:q9 queglix"),
        example(
            "How many attacks for an even chance",
            "/survival figure:Deathwalker 9000 attack:?x3",
        ),
        example("How unlucky a quick death was", "/survival figure:Charos got:5"),
    ],
};

pub const POWERS_HELP: HelpTopic = HelpTopic {
    name: "powers",
    title: "Heroscape powers",
    summary: "A named card brings its powers. `/table name:powers` says what each one does.",
    sections: powers,
    examples: &[
        example("Every power", "/table name:powers"),
        example(
            "The board",
            "/survival figure:romans shield wall 2 attack:4th mass wait then fire height",
        ),
        example("A friend's aura", "/survival figure:q9 with raelin rotv attack:snipers"),
        example("An area attack", "/survival figure:heavy gruts attack:jotun wild swing 3 targets"),
        example(
            "Powers on plain stats",
            "/survival figure:3x D2 evasive 8 attack:3 maul + 3 ranged",
        ),
    ],
};

pub const RANK_HELP: HelpTopic = HelpTopic {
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
};

const fn example(purpose: &'static str, command: &'static str) -> Example {
    Example { purpose, command }
}

fn notation() -> Vec<Section> {
    vec![
        Section::lines(
            "The figure",
            [
                "A name or a nickname: `Major Q9`, `q9`, `rats`. `/rank` lists the cards.",
                "Or stats: `D7 L4`. Life is 1 unless given, and `4x D4` is a squad of four.",
                "Add `wounds 2`, `1 life left` or `x3` for three cards. A stat after a name replaces the card's.",
            ],
        ),
        Section::lines(
            "The attack",
            [
                "`3` is one attack of three dice, and `4x3` is four of them. Join others with `+`.",
                "Each is normal and adjacent unless `special` or `ranged` follows it.",
                "A name is that card's turn with its best attack. Add `adjacent`, `normal`, `special` or an attack's name.",
                "Also `swipe`, `2 unblockable`, `3 skulls` and `d20 8+`.",
            ],
        ),
        Section::lines(
            "The answer",
            [
                "With attacks typed, it is their harm. Without, it is Average Survival: the mean number of attacks of three dice that one figure lives through.",
            ],
        ),
    ]
}

fn powers() -> Vec<Section> {
    vec![
        Section::lines(
            "When they count",
            [
                "Unasked, if they depend only on the kind of attack or on the other card.",
                "When typed, if they depend on the board: `wait then fire`, `shield wall 2`. The answer offers them.",
                "Healing counts only in `/matchup`. `no powers` turns a card's powers off.",
            ],
        ),
        Section::lines(
            "What to add",
            [
                "Any power by its name, or an aura by its card: `with raelin rotv`.",
                "`height`, `great height`, `+1 defense`, `+1 attack`, `+1 shield`, `+1 skull`, `reroll`.",
                "`2 targets` for an area attack, and `distance 4`.",
                "Plain stats are medium, with no other trait. Add `huge`, `soulborg`, `samurai`, `flying` or `utgar`.",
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
