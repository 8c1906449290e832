//! The duel's help topics.

use crate::games::middle_earth::rules::{Effect, Role, Rule, Usage};
use crate::games::middle_earth::wording::keyword_help;
use crate::question::HelpTopic;
use crate::report::{Example, Section};

pub const NOTATION: HelpTopic = HelpTopic {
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
            purpose: "I have a 4 and he has a 5",
            command: "/duel good:F6 A3 M1 banner rolled 4 2 1 evil:F5 A2 rolled 5",
        },
        Example {
            purpose: "How long he holds up the troll",
            command: "/duel good:Captain F5 S4 D7 A2 W2 Fate1 evil:Troll F7 S7 D7 A3 W3 turns:3",
        },
        Example {
            purpose: "The best way to live",
            command: "/duel good:F5 S4 D7 A2 W2 M1 (heroic strike or heroic defence) evil:F7 S7 D7 A3 W3 aim:survive",
        },
        Example {
            purpose: "How many orcs it takes",
            command: "/duel good:F6 A3 evil:?x F3 target:55",
        },
    ],
};

pub const RULES: HelpTopic = HelpTopic {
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
};

fn notation() -> Vec<Section> {
    let keywords: Vec<_> =
        keyword_help(Role::Fighter).map(|(rule, _)| format!("`{}`", rule.keyword())).collect();
    vec![
        Section::lines(
            "A side",
            [
                "Join models with `+`, `and` or `;`, or give each a line. The winners choose their targets, unless one is `targeted`.",
                "`3x` repeats a model, and a name before its stats labels it: `3 orcs F3`.",
                "A saved name stands for its models. Stats and keywords typed after it override or add, and `no lance`, `no might` or `1h` turns something off.",
                "`+ spear` or `+ 2 pikes` adds supports with the profile of the model before them.",
            ],
        ),
        Section::lines(
            "A model",
            [
                "`F5 S4 D7 A3 W3 M3 Fate3`: Fight, Strength, Defence, Attacks, Wounds, Might and Fate. With no Fight, `S3` against `D4` is the strikes alone, and `A3` against `A2` the duel roll.",
                "`Fight 5`, `3A`, `F6/3+` and `3/2/1` (Might, Will, Fate) work too, and so does a pasted row: `6\" 4/4+ 3 5 1 1 3`.",
                "`on 5+` or `on 6/4+`: its roll to wound, in place of Strength against Defence.",
                "`dice6`, `strikes4`: its duel dice or strikes, where they differ from Attacks.",
                "`duel -1`, `wound +1`: any other modifier. `+1 Fight`, `S+1` and `+1A` change a stat.",
                "`rolled 4 2 1`, or `rolled 4` for its best die: the dice are down, and the answer says what to re-roll and spend.",
                "`Sharku on Warg`, `F3 S3 D5 on F3 S4 A1`: a rider and its mount, with the better Fight, Strength and Attacks.",
                "`[Any Rule]`: a rule that is not counted, and that every answer names.",
            ],
        ),
        Section::lines(
            "Keywords",
            [keywords.join(" "), "`/help topic:duel-rules` says what each does.".to_owned()],
        ),
    ]
}

fn rules() -> Vec<Section> {
    let [doing, wargear, special, wounds, heroic] = [
        "What a model is doing",
        "Wargear",
        "Special rules",
        "Wound rolls",
        "Heroic actions, at 1 Might each",
    ];
    let heading = |rule: Rule| match rule.usage() {
        _ if rule.has(Effect::HeroicAction) => heroic,
        _ if rule.serves(Role::Shooter) => wounds,
        _ if rule.has(Effect::Elven) || rule.has(Effect::Shield) => wargear,
        Usage::Action => doing,
        Usage::Own => wargear,
        Usage::Trait => special,
    };
    let under = |title| {
        let lines = keyword_help(Role::Fighter).filter(|(rule, _)| heading(*rule) == title);
        Section::lines(title, lines.map(|(_, line)| line))
    };
    vec![
        under(doing),
        under(wargear),
        under(special),
        under(wounds),
        under(heroic),
        Section::lines(
            "Choices",
            [
                "Duel re-rolls are played to win, and may answer the other side's.",
                "A side spends the least Might that wins the duel or forces a roll-off, and none if it cannot.",
                "The winners choose each strike and its target. After each wound or Fate die, both sides choose a re-roll or Might for the most kills, or the fewest.",
                "`aim` is `win`, `kill` or `survive`. Over several `turns`, every choice is played for that aim at the end.",
            ],
        ),
        Section::lines(
            "Not covered",
            [
                "Hurl, Barge, special strikes, strikes at a mount, thrown riders, and rules of single profiles. Many come down to `duel -1`, `wound +1`, `dice` or `strikes`.",
            ],
        ),
    ]
}
