//! Powers that bring life or figures back, which only a matchup counts, and powers that nothing
//! counts.

use super::terms::*;
use crate::games::heroscape::rules::effect::Cure::{self, CountedWounds, Figure, Wound};
use crate::games::heroscape::rules::effect::Trigger::{
    self, FirstKill, Kill, RoundEnd, TurnEnd, TurnStart,
};

const fn heal(cure: Cure, trigger: Trigger, roll: Roll) -> Clause {
    attacking(Effect::Heal(cure, trigger, roll)).any_harm().in_matchup()
}

const SOULBORG: &[Trait] = &[Trait::Soulborg];
const METAL: &[Trait] = &[Trait::Soulborg, Eisenek];

#[rustfmt::skip]
pub const HEALING: &[Rule] = &[
    row("Life Drain", &[heal(Wound, Kill, Sure)]),
    row("Life Drain Spirit", &[heal(Wound, Kill, Sure)]).held_by(Holder::Heir).only_for(&[UNIQUE, &[Revna], &[Warrior]]),
    row("Subsume Soul", &[heal(Wound, FirstKill, Sure)]),
    row("Utgar's Cutlass", &[heal(Wound, Kill, Named).adjacent().normal()]).d20(14),
    row("Feed the Forge 15", &[heal(Wound, Kill, On(15)).adjacent().not_against(METAL), heal(Wound, Kill, On(7)).adjacent().against(METAL)])
        .also(&["feed the forge"]),
    row("Regenerate", &[heal(Wound, TurnEnd, Sure)]),
    row("Cold Regenerate", &[heal(Wound, TurnEnd, Sure), heal(CountedWounds, TurnEnd, Sure)]).counting("1 on snow or ice", 1, 0),
    row("Cold Healing", &[heal(Wound, TurnEnd, Sure)]).board("it is on snow or ice"),
    row("Gift of the Forest", &[heal(Wound, RoundEnd, Sure)]).board("it is beside a tree"),
    row("Dragon Healing", &[heal(Wound, TurnStart, On(15))]),
    row("Zombies Rise Again", &[heal(Figure, Kill, Sure).against(SMALL_OR_MEDIUM).not_against(&[Trait::Undead])]),
    row("Risen by Revna", &[heal(Figure, RoundEnd, Sure)]).board("a hero of Revna's is in play"),
];

const BY_A_FRIEND: &[Clause] = &[not_counted("healing by another card").any_harm().in_matchup()];
const TAKES_CONTROL: &[Clause] = &[not_counted("a turn with the other card")
    .against(UNIQUE)
    .not_against(UNYIELDING)
    .in_matchup()];
const INFESTS: &[Clause] = &[not_counted("infesting a hero, which takes two cards").in_matchup()];
const PUSHES: Clause =
    not_counted("pushing a figure away").adjacent().against(SMALL_OR_MEDIUM).in_matchup();
const GLYPHS: &[Clause] = &[not_counted("its glyphs"), defending(Effect::NotCounted("its glyphs"))];

#[rustfmt::skip]
pub const NOT_COUNTED: &[Rule] = &[
    row("Draconic Engineering", GLYPHS),
    row("Chosen of the Blade", GLYPHS),
    row("Gunrunner", GLYPHS),
    row("Summon Vines", &[not_counted("its glyphs").in_matchup()]),
    row("Eternal Servitude", &[defending(Effect::NotCounted("living until the round ends"))]),
    row("Scurry", &[defending(Effect::NotCounted("hiding after a loss")).normal().ranged()]),

    row("Water Clone", &[not_counted("cloning in place of an attack").in_matchup()]),
    row("Cloud of Darkness", &[not_counted("hiding after its turn").in_matchup()]),
    row("Eternal Hatred", &[not_counted("changing sides").in_matchup()]),
    row("Stab in the Back", &[not_counted("changing sides").in_matchup()]),
    row("Mind Exchange", TAKES_CONTROL).d20(17),
    row("Enslave", TAKES_CONTROL).d20(17),
    row("Bend Mind", TAKES_CONTROL).d20(13),
    row("Marachott's Whisper", TAKES_CONTROL),
    row("Crippling Gaze", &[TAKES_ORDER_MARKERS]).d20(15),
    row("Crippling Glance", &[TAKES_ORDER_MARKERS]).d20(15),
    row("Entangling Web", &[TAKES_ORDER_MARKERS.against(SMALL_OR_MEDIUM)]),
    row("EMP Response", &[defending(Effect::NotCounted("ending the attacker's turn")).against(SOULBORG)]),

    row("Javelin", &[not_counted("a throw").in_matchup().moving(Motion::Far)]),
    row("Fey Step", &[not_counted("one longer move").in_matchup().moving(Motion::Far)]),
    row("Motorized Zipline", &[not_counted("its glyphs").in_matchup().moving(Motion::Far)]),
    row("Scatter", &[defending(Effect::NotCounted("moving when attacked")).normal().ranged().in_matchup()]),
    row("Swirling Vortex", &[defending(Effect::NotCounted("stopping a charge")).adjacent().against(SMALL_OR_MEDIUM).in_matchup().moving(Motion::From(3))]),
    row("Knockback", &[PUSHES]).d20(14),
    row("Nage-Waza", &[PUSHES]).d20(9),
    row("Moon Frenzy", &[not_counted("a turn with the other card").against(UNIQUE).against(HERO).not_against(SOULBORG).in_matchup()]),

    row("Bloodstitcher", BY_A_FRIEND).d20(15).aura(),
    row("Rejected by Death", &[not_counted("coming back beside a friend").in_matchup()]).aura(),
    row("Parasite", INFESTS).aura(),
    row("Infestation", INFESTS).d20(9).aura(),
    row("Healing Touch", BY_A_FRIEND).aura(),
    row("Healing Word", BY_A_FRIEND).aura(),
    row("Healing Wing", BY_A_FRIEND).d20(13).aura(),
    row("Lay on Hands", BY_A_FRIEND).aura(),
    row("Renew", BY_A_FRIEND).d20(12).aura(),
    row("Spear of Sankari", BY_A_FRIEND).aura(),
    row("Hivelord Life Bonding", BY_A_FRIEND).aura(),
    row("Marro Rebirth", BY_A_FRIEND).aura(),
    row("Summon Elemental", BY_A_FRIEND).aura(),
    row("Scavenged Parts", BY_A_FRIEND).aura(),
];
