//! Powers that stop wounds, and powers that hurt the attacker.

use super::terms::*;
use crate::games::heroscape::rules::effect::{Back, Evasion, Hazard, Save};

const fn save(save: Save) -> Clause {
    defending(Effect::Save(save))
}

const ANY: Number = Number::D20(None);
const NO_SHOTS: &[Clause] = &[save(Save::Immune).ranged().normal()];

#[rustfmt::skip]
pub const SAVES: &[Rule] = &[
    row("Stealth Dodge", &[save(Save::OneShield(0)).ranged()]),
    row("Defensive Agility", &[save(Save::OneShield(0)).adjacent().normal()]),
    row("One Shield Defense", &[save(Save::OneShield(1))]),

    row("Vanish", &[save(Save::Vanish(Named))]).numbered(ANY),
    row("Disappearing Ninja", &[save(Save::Vanish(On(12))).normal()]),
    row("I'll Get You Next Time", &[save(Save::Flee).normal()]),
    row("Spidey-Sense", &[save(Save::Dodge(Named))]).d20(11),
    row("Spider Sense", &[save(Save::Dodge(Named))]).d20(14),
    row("Stealthy", &[save(Save::Dodge(Named)).ranged()]).d20(13),
    row("Hide in Darkness", &[save(Save::Dodge(Roll::PlusCount(16))).normal()]).counting("its bonus: 3 in a dungeon, 6 in shadow", 6, 0),
    row("Kieru", &[save(Save::Ignore(Named))]).d20(14),
    row("Stealth Armor", &[save(Save::Ignore(Named)).any_harm()]).numbered(ANY),
    row("Concealment", &[save(Save::Ignore(Roll::PlusDistance)).ranged()]).numbered(ANY),
    row("Tactical Disengagement", &[save(Save::Ignore(Named)).only(&[Class::Swipe])]).d20(7),
    row("Cell Divide", &[save(Save::Divide(On(17)))]),
    row("Shield of Faith", &[save(Save::Faith(Named))]).d20(13),
    row("Faithful Spirit", &[save(Save::Faith(On(13))), defending(Effect::NotCounted("losing it on 1 to 6"))]).held_by(Holder::Heir).only_for(&[UNIQUE]),
    row("Sacred Band Defy Death", &[save(Save::Ignore(Named)).any_harm()]).d20(15).aura_for(&[&[Trait::SacredBand]]).also(&["defy death"]),
    row("Amulet of Paivatar", &[save(Save::Soften(8, 17)).any_harm()]).aura_for(&[&[Ullar], &[Kyrie]]),
    row("Leaf of the Home Tree Aura", &[save(Save::LastChance { symbols: 3, dice: 10 }).any_harm()]).aura_for(&[&[Elf]]).also(&["leaf of the home tree"]),

    row("Quickdraw", &[save(Save::Evade(Named, Evasion::WoundsBack)).ranged().normal().within(7)]).d20(7),
    row("Smoke Powder", &[save(Save::Evade(Named, Evasion::Lasts)).ranged().normal()]).d20(13).held_by(Holder::Both),
    row("Master of Disguise", &[save(Save::Evade(Named, Evasion::OnceATurn)).against(SQUAD)]).numbered(ANY),

    row("Exoskeleton", &[save(Save::Soak(None)).normal()]),
    row("Ablative Equipment", &[save(Save::Soak(Some(Amount::Fixed(3)))).any_harm()]),
    row("Expendable Rabble", &[save(Save::Soak(Some(Amount::Number))).normal()]).per("goblins to spend", 30),
    row("One Falls", &[save(Save::Soak(Some(Amount::Number))).any_harm()]).per("legionnaires on its card", 30).also(&["one falls, the swarm survives"]),

    row("Thorian Speed", NO_SHOTS),
    row("Glacier Camouflage", NO_SHOTS).board("it is beside a glacier"),
    row("Lurk in Shadows", NO_SHOTS).board("it is in shadow"),
    row("Hanwi's Darkness", &[save(Save::Immune).ranged()]).board("the X marker is shown").held_by(Holder::Both),
    row("Apparition", &[save(Save::Immune).beyond(2)]),
];

const SPARE_SHIELDS: Clause = defending(Effect::Back(Back::SpareShields)).normal();
const WOUND: Hazard = Hazard { fewer_dice: 0, wounds: 1 };
const SNAG: Hazard = Hazard { fewer_dice: 1, wounds: 0 };
const SNAG_AND_WOUND: Hazard = Hazard { fewer_dice: 1, wounds: 1 };
const MOVED_IN: &str = "the attacker has just moved in";

const fn engaging(results: &'static [(Roll, Hazard)]) -> Clause {
    defending(Effect::Back(Back::OnEngaging(results))).adjacent().from(2)
}

const fn on_death(rolls: u32, roll: Roll) -> Clause {
    defending(Effect::Back(Back::OnDeath(rolls, roll))).adjacent()
}

#[rustfmt::skip]
pub const BACK: &[Rule] = &[
    row("Counter Strike", &[SPARE_SHIELDS.adjacent().not_against(&[Trait::Samurai])]).also(&["counterstrike"]),
    row("Improved Counter Strike", &[SPARE_SHIELDS.adjacent()]),
    row("Evil Eye Defense", &[SPARE_SHIELDS.ranged()]),
    row("Evil Eye Protection", &[SPARE_SHIELDS.ranged()]).held_by(Holder::Both).only_for(&[SMALL_OR_MEDIUM, &[Utgar]]),
    row("Arcane Riposte", &[SPARE_SHIELDS]),
    row("Lumbering Bully", &[attacking(Effect::Back(Back::SpareShields))]),
    row("Headbutt", &[attacking(Effect::Back(Back::Tie)).normal()]),
    row("Acid Sacs", &[on_death(1, Named).only(&[Class::Normal, Class::Swipe]).not_against(&[Trait::Skordyre])]).d20(9),
    row("Dying Swipe", &[on_death(3, Roll::Skull).normal()]),
    row("Engagement Strike", &[engaging(&[(Named, WOUND)]).against(SMALL_OR_MEDIUM)]).numbered(ANY).board(MOVED_IN),
    row("Ice Spikes", &[engaging(&[(Named, WOUND)])]).d20(15).board(MOVED_IN),
    row("Wicked Thorns", &[engaging(&[(On(10), SNAG), (On(18), SNAG_AND_WOUND)]).against(SMALL_OR_MEDIUM)]).board(MOVED_IN),
    row("Sharp Thorns", &[engaging(&[(On(12), SNAG), (On(18), SNAG_AND_WOUND)]).against(SMALL_OR_MEDIUM)]).board(MOVED_IN),
];
