//! The help topic of `shoot`.

use crate::games::middle_earth::rules::{Role, Rule};
use crate::games::middle_earth::wording::keyword_help;
use crate::question::HelpTopic;
use crate::report::{Example, Section};

pub const HELP: HelpTopic = HelpTopic {
    name: "shoot",
    title: "Middle-earth shooting",
    summary: "Each shot rolls to hit, passes any tests, and then wounds the first target that is alive.",
    sections,
    examples: &[
        Example {
            purpose: "A volley",
            command: "/shoot shooters:12x Sv4+ bow moved at:4x D6 in the way",
        },
        Example {
            purpose: "A hero at a hero",
            command: "/shoot shooters:Sv3+ elf bow shots3 M3 at:Captain D6 W2 M2 Fate1",
        },
        Example {
            purpose: "How many archers it takes",
            command: "/shoot shooters:?x Sv3+ elf bow at:D7 W3",
        },
    ],
};

fn sections() -> Vec<Section> {
    let weapons = (1..=4).map(|strength| {
        let each = Rule::all().filter(|rule| rule.missile() == Some(strength));
        let each: Vec<_> = each.map(|rule| format!("`{}`", rule.keyword())).collect();
        format!("Strength {strength}: {}", each.join(" "))
    });
    let of_shooters = keyword_help(Role::Shooter).filter(|(rule, _)| !rule.serves(Role::Target));
    let of_targets = keyword_help(Role::Target).map(|(_, line)| line);
    let shooters = [
        "`12x Sv4+ bow`: how many, the roll to hit, and a weapon or a Strength such as `S3`. A natural 6 always hits.",
        "`shots2`, `M2`, `hit -1`, `wound +1` and `on 5+` work too, and so does a saved profile.",
    ];
    let targets = [
        "`3x D6 W2 Fate1 M1`: as in a duel. Only Defence is required.",
        "`in the way`, `in the way x2`, `in the way 5+`: tests, at 4+ unless typed.",
    ];
    vec![
        Section::lines("Shooters", shooters),
        Section::lines("Weapons", weapons),
        Section::lines("A shooter's keywords", of_shooters.map(|(_, line)| line)),
        Section::lines("Targets", targets.map(str::to_owned).into_iter().chain(of_targets)),
    ]
}
