//! Powers of movement, range and initiative, which only a matchup counts.

use super::again::HALF_A_WOUND;
use super::terms::*;
use crate::games::heroscape::rules::effect::Stride::{
    self, BeforeRound, Freely, InPlaceOfAttack, ToEngage,
};

pub const fn stride(results: &'static [(Roll, u32)], stride: Stride) -> Clause {
    attacking(Effect::Move(results, stride)).apart()
}

const fn range(spaces: u32) -> Clause {
    attacking(Effect::Range(spaces)).normal().ranged().in_matchup()
}

const ONE_SPACE: &[Clause] = &[stride(&[(Sure, 1)], Freely)];
const INITIATIVE: &[Clause] = &[attacking(Effect::Initiative(3)).in_matchup()];

#[rustfmt::skip]
pub const MOVES: &[Rule] = &[
    row("Dwarven Strategic Bonding", &[stride(&[(Sure, 2)], Freely)]),
    row("Wild Pack Movement", &[stride(&[(Sure, 1), (On(4), 3), (On(7), 7)], Freely)]),
    row("Berserker Charge", &[stride(&[(On(15), 4)], Freely)]),
    row("Ice Troll Charge", &[stride(&[(On(13), 5)], Freely)]),
    row("Teleportation", &[stride(&[(Sure, 5)], Freely)]),
    row("Charging Assault", &[stride(&[(Sure, 3)], ToEngage)]),
    row("Tracking", &[stride(&[(Sure, 2)], InPlaceOfAttack)]),
    row("Gain High Ground", &[stride(&[(Sure, 1)], InPlaceOfAttack)]),
    row("Tidal Advance", &[stride(&[(Sure, 3)], BeforeRound)]),
    row("Eisenek Advance", &[stride(&[(Sure, 4)], BeforeRound)]),
    row("Run 3", &[attack(-2).moving(Motion::Ran), stride(&[(Sure, 3)], Freely)]).board("it ran"),
    row("Super Leap", &[attack(-3).moving(Motion::Ran), stride(&[(Sure, 5)], Freely)]).board("it leapt"),
    row("Indomitable", &[attack(2).moving(Motion::Engaged), stride(&[(Sure, 2)], Freely)]).board("it began engaged"),
    row("Thunder Step", &[attack(1), attacking(Effect::Price(HALF_A_WOUND)).in_matchup()]).board("it stepped"),

    // Pulling the enemy in closes the same gap.
    row("Chain Grab", &[stride(&[(Named, 2)], ToEngage).against(SMALL_OR_MEDIUM)]).d20(9),
    row("Grapple Grab", &[stride(&[(Named, 3)], ToEngage).against(SMALL_OR_MEDIUM)]).d20(8),
    row("Witchcraft Telekinesis", &[
        stride(&[(On(8), 4)], ToEngage).against(SMALL_OR_MEDIUM).against(SQUAD),
        stride(&[(On(17), 4)], ToEngage).against(SMALL_OR_MEDIUM).against(HERO),
    ]),

    row("Reach", &[range(1)]),
    row("Reload", &[range(6).unmoved()]),
    row("Black Powder Pistol", &[range(4).once_a_round()]),
    row("Rock Throw", &[range(2).when(Trait::Height)]),
    row("Lava Throw", &[range(2)]).board("it is on molten lava"),

    row("Vydar's Range Enhancement Aura", &[range(2)]).aura_for(&[&[Trait::Vydar], &[Trait::LongRange]]),
    row("Range Enhancement", &[range(2)]).aura_for(&[&[Trait::Soulborg], &[Trait::Guard], &[Trait::LongRange]]),
    row("Soldier Leadership", ONE_SPACE).aura_for(&[&[Soldier]]),
    row("Guard Leadership", ONE_SPACE).aura_for(&[&[Trait::Guard]]),
    row("Kyrie Leadership", ONE_SPACE).aura_for(&[&[Kyrie]]),
    row("Dynastic Leadership", ONE_SPACE).aura_for(&[&[Utgar]]),
    row("Scout Leadership", &[stride(&[(Sure, 2)], Freely)]).aura_for(&[&[Trait::Scout]]),
    row("Warrior's Swiftness Spirit", ONE_SPACE).held_by(Holder::Heir).only_for(&[UNIQUE]),

    row("Combat Leader", INITIATIVE),
    row("Initiative Advantage", INITIATIVE),
];
