//! Powers that change how many dice are rolled.

use super::moves::stride;
use super::terms::*;
use crate::games::heroscape::rules::effect::Stride;

pub static EXTRA_LIFE: Rule = bonus("life", &[defending(Effect::Life).any_harm()]);
pub static EXTRA_DEFENSE: Rule = bonus("defense", &[DEFENSE_N]);
pub static EXTRA_ATTACK: Rule = bonus("attack", &[ATTACK_N]);

const fn bonus(name: &'static str, clauses: &'static [Clause]) -> Rule {
    row(name, clauses).numbered(Number::Bonus).board("")
}

const BOTH: &[Clause] = &[attack(1), defense(1)];
const ANY: Number = Number::Dice(None);

#[rustfmt::skip]
pub const OWN: &[Rule] = &[
    row("Height", &[attack(1).unless(Trait::GreatHeight), defense(1).unless(Trait::GreatHeight)]).board("it stands higher").grants(&[Trait::Height])
        .also(&["height advantage", "high ground", "from height", "from above", "higher", "higher ground"]),
    row("Great Height", &[attack(2), defense(2)]).board("it stands ten levels higher").grants(&[Trait::Height, Trait::GreatHeight]),
    row("Sighting", &[attack(1).when(Trait::Height)]),
    row("Landslide", &[attack(1).when(Trait::Height).adjacent()]),

    // By the kind of attack.
    row("Sword of Reckoning", &[ATTACK_N.adjacent()]).dice(4),
    row("Plus 2 Broadsword", &[attack(2).adjacent()]).also(&["broadsword"]),
    row("Melee Defense", &[DEFENSE_N.adjacent().normal()]).numbered(ANY),
    row("Evasive", &[DEFENSE_N.ranged()]).numbered(ANY),
    row("Insubstantial", &[DEFENSE_N.ranged().normal()]).dice(3),
    row("Battle Fury", &[attack(1).adjacent().unasked(), defense(2).adjacent().unasked(), defense(2).ranged()]).board("it is engaged"),
    row("A Coward's Reward", &[attack(1).only(&[Class::Swipe])]).also(&["coward's reward"]),

    // By the other card.
    row("Fearless Advantage", &[attack(1).against(&[Trait::Large, Trait::Huge]), defense(1).against(&[Trait::Large, Trait::Huge])]),
    row("Giant Killer", &[attack(2).against(&[Trait::Huge])]),
    row("Battle Axe", &[attack(2).against(SMALL_OR_MEDIUM)]),
    row("Sky Watcher", &[attack(2).ranged().against(&[Trait::Flying])]),
    row("Dishonorable Attack", &[attack(2).against(&[Trait::Jandar])]),
    row("Righteous Smite", &[attack(1).against(&[Trait::Utgar])]),
    row("Poison Cloud", &[attack(1).against(&[Trait::Common])]),
    row("Attack the Wild", &[ATTACK_N.against(&[Trait::Wild])]).dice(2),
    row("Techno Hatred", &[attack(1).against(&[Trait::Soulborg])]),
    row("Calm the Beast", &[defense(2).against(&[Trait::Beast])]),
    row("Dismiss the Rabble", &[defense(1).adjacent().against(SMALL_OR_MEDIUM).against(SQUAD)]),

    // By how it moved.
    row("Wait Then Fire", &[attack(1).unmoved()]).board("none of the card moved").also(&["wtf"]),
    row("Line Up the Shot", &[ATTACK_N.ranged().unmoved()]).dice(2).board("it did not move"),
    row("Longshot Specialists", &[attack(1).beyond(3).unmoved(), attack(1).beyond(6).unmoved()]).board("it did not move"),
    row("Bayonet Attack", &[ATTACK_N.adjacent().moving(Motion::Moved)]).dice(1).board("it moved"),
    row("First Assault", &[ATTACK_N.from(2)]).numbered(ANY).board("it charged"),
    row("Galloping Charge", &[attack(2).from(4)]).board("it began four spaces away"),
    row("Shadow Ambush", &[attack(3).first_turn()]).board("it began unengaged in shadow"),
    row("Lurking Ambush", &[attack(3).first_turn()]).board("it began unengaged in shadow or swamp"),

    // By the terrain.
    row("Road Strength", BOTH).board("it is on a road"),
    row("Snow Strength", BOTH).board("it is on snow"),
    row("Swamp Water Strength", BOTH).board("it is in swamp water"),
    row("Water Mastery", BOTH).board("it is in water"),
    row("Aegis of the River", &[defense(1)]).board("it is in water"),
    row("Water Suits", &[defense(2)]).board("it is in water"),
    row("Amphibious", &[defense(2)]).board("it is in water"),
    row("Defend the Deep", &[defense(2).against(&[Trait::Height]).unasked(), defense(2).not_against(&[Trait::Height])]).board("it is in water"),
    row("Nanite Smoke Grenade", &[defense(1).ranged()]).board("it is in its own shadow"),
    row("Obfuscation Matrix", &[defense(1).ranged()]),
    row("Water Weakness", &[defense(-2)]).board("it is in water"),
    row("Negative Element", &[defending(Effect::MostDefense(0, Sure))]).board("it is in water"),

    // By its army.
    row("Valiant Army Defense Bonus", &[defense(1)]).board("the whole army is valiant").also(&["valiant army", "valiant"]),
    row("Disciplined Army Defense Bonus", &[defense(1)]).board("the whole army is disciplined").also(&["disciplined army"]),
    row("The Captain's Way", &[defense(1).ranged()]).board("its captain is near").also(&["captain's way"]),
    row("Loyalty to the Lizard King", BOTH).board("its king is near").also(&["lizard king"]),
    row("Motherless Rage", &[attack(1)]).board("its queen is dead"),
    row("Sneak Attack", &[ATTACK_N]).dice(2).board("a friend is beside the target"),
    row("Mark of the Warlord", &[attack(2)]).board("a warlord is beside the target"),
    row("Insectoid Swarm", &[attack(1)]).board("two friends engage the target"),
    row("Assassinate", &[ATTACK_N]).dice(2).board("the target stands alone"),
    row("Concentrated Will", BOTH).board("it has one unrevealed marker"),
    row("Crag of Steel", &[defense(3), attack(-2), super::again::SWEEP]).board("its X marker is shown"),
    row("Blood for Blood", &[attack(1)]).board("its hero took a wound").held_by(Holder::Both)
        .only_for(&[&[Revna], &[Warrior, Trait::Witch, Trait::Scourge], HERO]),
    row("Shield Wall", &[DEFENSE_N]).per("adjacent legionnaires", 2),
    row("Staff of Lerkintin", &[DEFENSE_N]).per("adjacent elves", 6),
    row("Knight's Courage", &[ATTACK_N]).per("knights near it", 3),
    row("Highland Fury", &[ATTACK_N]).per("wounds on its champion", 9),
    row("Homing Device", &[ATTACK_N.ranged()]).per("friendly soulborgs beside the target", 10),
    row("Coils of Cobra", &[ATTACK_N]).per("adjacent unique friends", 6).also(&["coils of cobracobra"]),
    row("Coordinated Takedown", &[ATTACK_N]).per("other ninjas beside the target", 9),
];

#[rustfmt::skip]
pub const AURAS: &[Rule] = &[
    row("Defensive Aura", &[defense(2)]).aura().also(&["defensive aura 2"]),
    row("Extended Defense Aura", &[defense(1)]).aura().also(&["extended defensive aura"]),
    row("Defensive Aura 1", &[defense(1)]).aura(),
    row("Strength of Oak Aura", &[DEFENSE_N]).dice(1).aura_for(&[&[Elf]]).also(&["strength of oak"]),
    row("Orc Defensive Aura", &[DEFENSE_N]).dice(1).aura_for(&[&[Orc]]),
    row("Vigilance of Nastralund", &[defense(1)]).aura_for(&[&[Utgar]]),
    row("Protection From Evil Aura", &[defense(1).against(&[Utgar])]).aura_for(&[SMALL_OR_MEDIUM]).also(&["protection from evil"]),
    row("Warrior's Armor Spirit", &[DEFENSE_N]).dice(1).held_by(Holder::Heir).only_for(&[UNIQUE]).also(&["armor spirit"]),
    row("Warrior's Attack Spirit", &[ATTACK_N]).dice(1).held_by(Holder::Heir).only_for(&[UNIQUE]).also(&["attack spirit"]),
    row("Attack Aura", &[attack(1)]).aura(),
    row("Attack Aura 1", &[attack(1)]).aura_for(&[&[Trait::Melee]]),
    row("Soldier Attack Enhancement", &[attack(1)]).aura_for(&[&[Soldier]]),
    row("Relentless Assault", &[attack(1)]).aura_for(&[&[Trait::Relentless]]),
    row("Devourer Attack Enhancement", &[attack(1)]).aura_for(&[&[Trait::Devourer]]),
    row("Lead by Example", &[attack(1)]).aura_for(&[&[Trait::GiJoe, Soldier]]),
    row("Might of Bleakewoode", &[attack(1)]).aura_for(&[&[Jandar]]),
    row("Lolth's Judgment Aura", &[attack(1)]).aura_for(&[&[Trait::Arachnid]]),
    row("Blade Dance", &[attack(1)]).aura_for(&[UNIQUE, &[Ullar], &[Kyrie]]),
    row("Scout Melee Attack Enhancement", &[attack(1).adjacent()]).aura_for(&[&[Trait::Scout]]),
    row("Pirate Commander", &[attack(1).adjacent()]).aura_for(&[&[Pirate]]),
    row("Targeting Beacon", &[attack(1).ranged()]).board("a repulsor is beside the target").held_by(Holder::Both)
        .only_for(&[&[Jandar], &[Trait::Soulborg]]),
    row("Vile Injection", &[attack(2), not_counted("its limit of three uses").in_matchup()]).aura_for(&[&[Eisenek]]),
    row("Tactician", BOTH).aura(),
    row("Knight and Sentinel Enhancement", BOTH).aura_for(&[&[Trait::Knight, Trait::Sentinel]]),
    row("Orc Warrior Enhancement", BOTH).aura_for(&[&[Orc], &[Warrior]]),
    row("Orc Archer Enhancement", &[ATTACK_N, DEFENSE_N]).counting("adjacent swog riders", 6, 1).aura_for(&[&[Orc], &[Trait::Archer]]),
    row("Master's Influence", BOTH).aura_for(&[&[Trait::Monk]]),
    row("Gladiator Inspiration", BOTH).aura_for(&[&[Trait::Gladiator]]),
];

const fn pin(most: u32) -> Clause {
    attacking(Effect::MostDefense(most, Named))
}

const CAUGHT: Clause =
    defending(Effect::FewerDice(Amount::Fixed(1))).normal().adjacent().against(SMALL_OR_MEDIUM);

#[rustfmt::skip]
pub const FOES: &[Rule] = &[
    row("Soul Weapons", &[weaken(2)]),
    row("Air Mastery", &[weaken(1).against(&[Trait::Flying])]),
    row("Intimidate", &[weaken(1).within(3).against(SMALL_OR_MEDIUM)]).held_by(Holder::Both).only_for(&[&[Captain, Pirate]]),
    row("Terrifying Aura", &[weaken(1).within(4)]).held_by(Holder::Both),
    row("Cruelty for Its Own Sake", &[weaken(1).within(1)]).held_by(Holder::Both),
    row("Rouse the Glade", &[weaken(1)]).board("the target is beside a tree"),
    row("Mob Attack", &[weaken(2)]).board("two other cutters engage the target"),
    row("Knowing Is Half the Battle", &[attacking(Effect::FewerDice(Amount::Number))]).per("markers shown on the target's card", 4),
    row("Swordcatcher", &[
        weaken(1).adjacent().against(SMALL_OR_MEDIUM).against(HERO).unasked(), CAUGHT.against(HERO).unasked(),
        weaken(1).adjacent().against(SMALL_OR_MEDIUM).against(SQUAD), CAUGHT.against(SQUAD),
    ]).board("just one of a squad engages it"),
    row("Hypnosis", &[attacking(Effect::FewerDicePerSkull).adjacent()]),
    row("Corrosive Bile", &[attacking(Effect::FewerDice(Amount::Per(Counter::EarlierAttacks, None)))]),
    row("Whip", &[pin(0).adjacent().against(SMALL_OR_MEDIUM)]).d20(12),
    row("Paralyzing Stare", &[pin(0).within(6).against(SMALL_OR_MEDIUM)]).d20(16),
    row("Net Trip", &[pin(1).against(SMALL_OR_MEDIUM)]).d20(14),
    row("Heart Finder Spear", &[pin(1)]).d20(12),
];

const PER_WOUND: Amount = Amount::Per(Counter::OwnWounds, None);
const PER_LOSS: Amount = Amount::Per(Counter::OwnLosses, None);

#[rustfmt::skip]
pub const GROWING: &[Rule] = &[
    row("Wounded Smash", &[attack_by(PER_WOUND)]),
    row("Rage Smash 5", &[attack_by(Amount::Per(Counter::OwnWounds, Some(5)))]).also(&["rage smash"]),
    row("Frost Rage", &[attack_by(PER_WOUND), defense_by(PER_WOUND)]).board("its X marker is shown"),
    row("Chalice of Fortitude", &[defense_by(Amount::From(Counter::OwnWounds, 4))]),
    row("Blood Frenzy", &[attack_by(Amount::Per(Counter::TargetWounds, Some(3)))]),
    row("Combined Arbalest", &[attack_by(Amount::Per(Counter::EarlierWounds, None))]),
    row("Zettian Targeting", &[attack_by(Amount::From(Counter::EarlierAttacks, 1))]),
    row("Bloodlust", &[attack_by(Amount::Per(Counter::Kills, Some(3)))]),
    row("Brothers in Blood", &[attack_by(PER_LOSS), defense_by(PER_LOSS), stride(&[(Sure, 1)], Stride::ForEachLoss)]),
];
