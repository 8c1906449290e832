//! The duel's help topics.

use strum::IntoEnumIterator;

use crate::games::middle_earth::rules::Rule;
use crate::question::HelpTopic;
use crate::report::{Example, Section};

pub const TOPICS: &[HelpTopic] = &[
    HelpTopic {
        name: "duel",
        title: "Middle-earth duels",
        summary: "Who wins a fight in the Middle-earth Strategy Battle Game, and who dies.",
        sections: notation,
        examples: &[
            Example {
                purpose: "Who wins a Middle-earth duel",
                command: "/duel good:F7 A4 on 5+ evil:F4 A6 on 3+",
            },
            Example {
                purpose: "A hero against a troll with spear support",
                command: "/duel good:Aragorn: F6 S4 D7 A3 W3 M3 Fate3 banner heroic strike evil:Troll: F7 S7 D7 A3 W3 + F3 S3 spear",
            },
            Example {
                purpose: "Is Heroic Strike worth the Might",
                command: "/duel good:F5 A2 M1 (heroic strike or nothing) evil:F5 A3",
            },
            Example {
                purpose: "How many orcs it takes",
                command: "/duel good:F6 A3 evil:?x F3 target:55",
            },
        ],
    },
    HelpTopic {
        name: "duel-rules",
        title: "Duel keywords and rules",
        summary: "What each keyword does, how choices are played, and what is not covered.",
        sections: rules,
        examples: &[
            Example {
                purpose: "A lance charge",
                command: "/duel good:F4 S4 D6 charge lance evil:2x F3 S3 D5",
            },
            Example {
                purpose: "A two-handed weapon in the older rules",
                command: "/duel good:F5 S3 D5 2h evil:F4 S4 D6 edition:2018",
            },
        ],
    },
];

fn notation() -> Vec<Section> {
    let keywords: Vec<_> = Rule::iter().map(|rule| format!("`{}`", rule.keyword())).collect();
    vec![
        Section::lines(
            "A side",
            [
                "Join models with `+`, `and` or `;`, or give each a line. They strike, and are struck, in that order.",
                "`3x` repeats a model, and a name before its stats labels it: `3 orcs F3`.",
                "A saved name stands for its models. Stats and keywords typed after it override or add.",
            ],
        ),
        Section::lines(
            "A model",
            [
                "`F5 S4 D7 A3 W3 M3 Fate3`: Fight, Strength, Defence, Attacks, Wounds, Might and Fate. Only Fight is required.",
                "`Fight 5`, `3A`, `F6/3+` and `3/2/1` (Might, Will, Fate) work too, and so does a pasted row: `6\" 4/4+ 3 5 1 1 3`.",
                "`on 5+` or `on 6/4+`: its roll to wound, in place of Strength against Defence.",
                "`dice6`, `strikes4`: its duel dice or strikes, where they differ from Attacks.",
                "`duel -1`, `wound +1`: any other modifier.",
                "For cavalry, type the better of the rider's and the mount's Fight, Strength and Attacks.",
            ],
        ),
        Section::lines(
            "Keywords",
            [keywords.join(" "), "`/help topic:duel-rules` says what each does.".to_owned()],
        ),
    ]
}

fn rules() -> Vec<Section> {
    let explained = |rule: Rule| format!("`{}`: {}", rule.keyword(), effect(rule));
    let (heroic, others): (Vec<_>, Vec<_>) = Rule::iter().partition(|rule| rule.is_heroic_action());
    let (in_the_duel, in_the_strikes) =
        others.split_at(others.partition_point(|rule| *rule < Rule::Prone));
    vec![
        Section::lines("The duel roll", in_the_duel.iter().copied().map(explained)),
        Section::lines("Charges and wounds", in_the_strikes.iter().copied().map(explained)),
        Section::lines("Heroic actions, at 1 Might each", heroic.into_iter().map(explained)),
        Section::lines(
            "Choices",
            [
                "Duel re-rolls are played to win, and may answer the other side's.",
                "A side spends the least Might that wins the duel or forces a roll-off, and none if it cannot.",
                "Might that is left mends a wound roll that could kill, or a Fate roll against a wound that could.",
                "Failed wound dice are re-rolled before Might is spent on them.",
            ],
        ),
        Section::lines(
            "Not covered",
            [
                "Brutal Power Attacks, special strikes, striking a mount, choosing targets, barriers, Heroic Combat and Challenge, magic, shooting, and rules of single profiles. Many come down to `duel -1`, `wound +1`, `dice` or `strikes`.",
            ],
        ),
    ]
}

fn effect(rule: Rule) -> &'static str {
    match rule {
        Rule::TwoHanded => "-1 to the duel roll and +1 to wound. In 2024, a natural 6 stays a 6.",
        Rule::Burly => "takes away the -1 of `2h`.",
        Rule::Banner => "the side may re-roll one duel die.",
        Rule::Spear => {
            "supports with one die and one strike, lends its Fight, and cannot be struck."
        }
        Rule::Pike => "the same as `spear`.",
        Rule::Elven => {
            "wins 2 roll-offs in 3, unless it is shielding or the other side is elven too."
        }
        Rule::Shielding => "twice the duel dice, and no strikes.",
        Rule::Prone => "makes no strikes, and each strike at it is two rolls.",
        Rule::Trapped => "each strike at it is two rolls. It does not stack with `prone`.",
        Rule::Charge => {
            "cavalry against infantry: +1 Attack, and losers under Strength 6 fall prone."
        }
        Rule::MonstrousCharge => "+1 Attack, and losers of lower Strength fall prone.",
        Rule::Lance => "+1 to wound with `charge`.",
        Rule::LordOfTheWest => {
            "Lord of the West: re-rolls one of its duel dice, and its first failed wound die."
        }
        Rule::Bane => "an unsaved wound takes D3 Wounds.",
        Rule::MightyBlow => "an unsaved wound takes 2 Wounds.",
        Rule::RerollWounds => "re-rolls every failed wound die.",
        Rule::RerollOnes => "re-rolls wound dice that show a 1.",
        Rule::HeroicStrike => "Fight +D3 in 2024, or +D6 in 2018, up to 10.",
        Rule::HeroicDefence => "only natural 6s wound it.",
        Rule::HeroicStrength => "Strength doubled in 2024, or +D3 in 2018, up to 10.",
    }
}
