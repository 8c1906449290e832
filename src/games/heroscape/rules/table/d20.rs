//! Powers that wound or slay with no defense roll, and those that change a d20.

use super::again::DIFFERENT;
use super::specials::{ALL_NEAR, made, price, special};
use super::terms::*;
use crate::games::heroscape::rules::effect::Blow::{self, Slays, TakesCard, Wounds};
use crate::games::heroscape::rules::effect::{Price, Shots, Special, Table, Timing, Victims};

type Results = &'static [(Roll, Blow)];

const fn table(timing: Timing, results: Results) -> Table {
    let victims = Victims::Rolls(1);
    Table { timing, gate: Sure, results, victims, adds_own_wounds: false, is_once_a_game: false }
}

const fn rolled(table: Table) -> Clause {
    attacking(Effect::D20(table))
}

const fn before(results: Results) -> Clause {
    rolled(table(Timing::Before, results))
}

const fn instead(results: Results) -> Clause {
    rolled(table(Timing::Instead, results))
}

const fn all_near(timing: Timing, results: Results) -> Clause {
    rolled(Table { victims: Victims::AllInReach, ..table(timing, results) })
}

const fn aimed(range: u32, rolls: u32) -> Clause {
    made(special(range, Shots::D20(rolls)))
}

const fn bonus(amount: i32, to: &'static str) -> Clause {
    attacking(Effect::D20Bonus(amount, Some(to))).any_harm()
}

const WOUND: Results = &[(Named, Wounds(1))];
const LAVA_RESISTANT: &[Trait] = &[Trait::LavaResistant];
const SOULBORG: &[Trait] = &[Trait::Soulborg];

#[rustfmt::skip]
pub const D20: &[Rule] = &[
    // In place of the attack.
    row("Poisonous Acid Breath", &[
        aimed(4, 3).against(SMALL_OR_MEDIUM), DIFFERENT,
        instead(&[(On(8), Slays)]).against(SQUAD), instead(&[(On(17), Slays)]).against(HERO),
    ]).also(&["acid breath"]),
    row("Stare of Stone", &[aimed(4, 1), instead(&[(On(7), Slays)]).against(SQUAD), instead(&[(On(17), Slays)]).against(HERO)]),
    row("Sharpshooter", &[aimed(10, 1).ranged().unmoved(), instead(&[(On(19), Slays)])]),
    row("Fledgling Acid Breath", &[aimed(4, 1).against(SMALL_OR_MEDIUM), instead(&[(On(11), Wounds(1)), (On(16), Wounds(2))])]),
    row("Self-Destruct", &[
        made(Special { area: ALL_NEAR, ..special(1, Shots::D20(1)) }),
        instead(&[(On(4), Wounds(2)), (On(16), Wounds(4)), (On(20), Wounds(8))]), price(Price::Figure),
    ]),

    // Before the attack, on one figure.
    row("Chomp", &[
        before(&[(Sure, Slays)]).adjacent().against(SMALL_OR_MEDIUM).against(SQUAD),
        before(&[(On(16), Slays)]).adjacent().against(SMALL_OR_MEDIUM).against(HERO),
    ]),
    row("Chilling Touch", &[before(&[(On(13), Wounds(1)), (On(16), Wounds(2)), (On(18), Wounds(3)), (On(20), Wounds(6))]).adjacent().not_against(SOULBORG)]),
    row("Crushing Blow", &[before(&[(Sure, Wounds(1))]).adjacent().against(SMALL_OR_MEDIUM).against(&[Trait::Common, Trait::Squad])]),
    row("Ullar's Bolt of the Witherwood", &[rolled(Table { is_once_a_game: true, ..table(Timing::Before, &[(On(16), Slays)]) }).within(5)])
        .also(&["bolt of the witherwood"]),
    row("Mind Shackle", &[before(&[(Named, TakesCard)]).adjacent().against(UNIQUE).not_against(UNYIELDING)]).numbered(Number::D20(None)),
    row("Soul Devour", &[before(&[(Named, TakesCard)]).adjacent().against(UNIQUE).against(HERO).not_against(UNYIELDING)]).d20(19),
    row("Petrifying Glare", &[before(WOUND).within(5)]).d20(7),
    row("Stomp", &[before(WOUND).within(1).against(SMALL_OR_MEDIUM)]).d20(8),
    row("Trample Stomp", &[rolled(Table { victims: Victims::WhileItSlays, ..table(Timing::Before, &[(On(8), Wounds(1))]) }).adjacent().against(SMALL_OR_MEDIUM)])
        .also(&["trample"]),
    row("Dragon Swoop", &[before(&[(On(15), Wounds(1))]).within(4)]),
    row("Commander's Strike", &[before(&[(On(15), Wounds(1))]).within(5)]).board("a friend engages the target"),
    row("Throw", &[rolled(Table { gate: Named, ..table(Timing::Before, &[(On(11), Wounds(2))]) }).adjacent().against(SMALL_OR_MEDIUM).not_against(&[Trait::Flying])]).d20(14),
    row("Vengeful Swoop", &[before(WOUND)]).d20(8).board("the target has just wounded a friend"),
    row("Lolth's Wrath", &[rolled(Table { victims: Victims::Rolls(3), ..table(Timing::Before, &[(Roll::Skull, Wounds(1))]) }).against(SMALL_OR_MEDIUM)])
        .board("a drow is given up"),

    // Before the attack, on every figure in reach.
    row("Dust of Death", &[all_near(Timing::Before, &[(On(19), Slays)]).within(3)]),
    row("Helm of Mitonsoul Aura", &[all_near(Timing::Before, &[(On(20), Slays)]).within(3)]).also(&["helm of mitonsoul"]),
    row("Searing Intensity", &[all_near(Timing::Before, &[(On(14), Wounds(1))]).adjacent().not_against(LAVA_RESISTANT)]),
    row("Blast Furnace", &[all_near(Timing::Before, WOUND).adjacent().not_against(LAVA_RESISTANT)]).d20(15),
    row("Marro Plague", &[all_near(Timing::Before, &[(On(16), Wounds(1))]).adjacent().not_against(&[Trait::Soulborg, Trait::Wulsinu])]),
    row("Circuitry Overload", &[
        all_near(Timing::Before, &[(On(13), Slays)]).within(1).against(SOULBORG).against(SQUAD).not_against(&[Trait::Repulsor]),
        all_near(Timing::Before, &[(On(16), Wounds(1))]).within(1).against(SOULBORG).against(HERO),
    ]),
    row("Hive Tunnel", &[rolled(Table { victims: Victims::AllInReach, adds_own_wounds: true, ..table(Timing::Before, &[(On(14), Wounds(1)), (On(20), Wounds(3))]) }).adjacent()])
        .board("it tunnelled in"),

    // After the attack.
    row("Toxic Skin", &[all_near(Timing::After, WOUND).adjacent().not_against(SOULBORG)]).d20(17),
    row("Rod of Negation", &[rolled(table(Timing::After, &[(On(20), Slays)])).within(6).against(UNIQUE), not_counted("negating powers").within(6).against(UNIQUE)]),

    // Changes to a d20.
    row("Eternal Strength", &[bonus(2, "Chilling Touch")]).aura(),
    row("Frenzy Enhancement", &[bonus(1, "Frenzy")]).aura(),
    row("Unleashed Fury Enhancement", &[bonus(1, "Unleashed Fury")]).aura(),
    row("Hive Supremacy", &[attacking(Effect::D20Bonus(1, None)).any_harm(), defending(Effect::D20Bonus(1, None)).any_harm()])
        .aura_for(&[&[Trait::Marro, Trait::Wulsinu]]).also(&["hive supremecy"]),
    row("Harrowing Presence", &[attacking(Effect::D20Penalty(3)).any_harm().within(3), defending(Effect::D20Penalty(3)).any_harm().within(3)]).held_by(Holder::Both),
];
