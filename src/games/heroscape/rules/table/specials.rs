//! The attacks that are named Special Attack. The first clause of each is the attack itself.

use super::again::{DIFFERENT, SWEEP, again, streak, sweeping};
use super::symbols::rider;
use super::terms::*;
use crate::games::heroscape::rules::effect::{Again, Price, Rider, Shots, Special, Streak};

/// As many figures as can stand round the largest base.
pub const ALL_NEAR: u32 = 10;

pub const fn special(range: u32, shots: Shots) -> Special {
    Special { range, shots, area: 1, figures: 1, as_well_below: None, is_once_a_game: false }
}

pub const fn made(special: Special) -> Clause {
    attacking(Effect::Attack(special))
}

const fn shots(range: u32, dice: &'static [u32]) -> Clause {
    made(special(range, Shots::Dice(dice)))
}

const fn area(range: u32, dice: &'static [u32], area: u32) -> Clause {
    made(Special { area, ..special(range, Shots::Dice(dice)) })
}

const fn by_three(range: u32) -> Clause {
    made(Special { figures: 3, ..special(range, Shots::Dice(&[6])) })
}

const fn as_well(range: u32, dice: &'static [u32], below: u32) -> Clause {
    made(Special { as_well_below: Some(below), ..special(range, Shots::Dice(dice)) })
}

pub const fn price(price: Price) -> Clause {
    attacking(Effect::Price(price)).in_matchup()
}

const VENOM: Clause = rider(Rider::Venom(10, 20));
const AT_COMMON_SQUADS: Clause = weaken(2).against(&[Trait::Common]).against(SQUAD);
const NO_HEIGHT: Clause = weaken(1).against(&[Trait::Height]);
const NO_GREAT_HEIGHT: Clause = weaken(1).against(&[Trait::GreatHeight]);

#[rustfmt::skip]
pub const SPECIALS: &[Rule] = &[
    // One attack on one figure.
    row("Psionic Blast Special Attack", &[shots(3, &[3]), TAKES_ORDER_MARKERS]),
    row("Mind Blast Special Attack", &[shots(3, &[3])]),
    row("Pistol Fire Special Attack", &[shots(5, &[3]).not_against(&[Trait::Jandar])]),
    row("Fledgling Fires Special Attack", &[shots(5, &[3]), AT_COMMON_SQUADS]),
    row("Venom Ray Special Attack", &[shots(5, &[3]), VENOM]),
    row("Poison Sting Special Attack", &[shots(1, &[4]), VENOM]),
    row("Shuriken Special Attack", &[shots(5, &[2]), attack(1).against(SMALL_OR_MEDIUM)]),
    row("Web Special Attack", &[shots(4, &[3]), weaken(1)]),
    row("Cosmic Force Blast Special Attack", &[shots(6, &[6]), TAKES_ORDER_MARKERS.against(UNIQUE).against(HERO)]),
    row("Evisceraxe Special Attack", &[shots(1, &[5]).not_against(&[Trait::Small])]),
    row("Turn Undead Special Attack", &[shots(4, &[4]).against(&[Trait::Undead])]),
    row("Fire Strike Special Attack", &[shots(6, &[2]), ATTACK_N]).counting("other elf wizards near it", 3, 0),
    row("Ullar Enhanced Rifle Special Attack", &[shots(10, &[1]).against(SMALL_OR_MEDIUM).unmoved(), attacking(Effect::MostDefense(0, Sure))]),
    row("Ra-1A Guided Cannon Special Attack", &[shots(10, &[2]), NO_HEIGHT, NO_GREAT_HEIGHT]).board("a friend is beside the target"),
    row("Draconic Breath Special Attack", &[shots(4, &[2])]).board("its liege is near the target"),
    row("Pounce Special Attack", &[shots(3, &[5]).ranged().against(SMALL_OR_MEDIUM), price(Price::FigureUnlessItKills)]),
    row("Encircle Special Attack", &[by_three(1)]),
    row("Zombie Onslaught Special Attack", &[by_three(1)]),
    row("Arrow Volley Special Attack", &[by_three(6).ranged()]),
    row("Mobile Gunner Special Attack", &[as_well(5, &[4], 4)]),
    row("Staff of the Long Hand Special Attack", &[as_well(6, &[2], u32::MAX)]),

    // Several attacks.
    row("Queglix Gun Special Attack", &[made(special(6, Shots::Pool { dice: 9, most: 3 }))]),
    row("Saber Storm Special Attack", &[made(special(1, Shots::Pool { dice: 6, most: 3 }))]),
    row("Machine Pistol Special Attack", &[shots(7, &[2, 2, 2, 2])]),
    row("Wrist Rocket Special Attack", &[shots(4, &[4, 4])]),
    row("Quick Release Special Attack", &[shots(4, &[4, 4])]),
    row("Double Burst Special Attack", &[shots(4, &[3, 3])]),
    row("Sonic Blast Special Attack", &[shots(4, &[2, 2])]),
    row("Boarding Party Special Attack", &[shots(5, &[2, 2, 2, 2]), ATTACK_N]).counting("1 if a pirate engages the target", 1, 0),
    row("Overwhelm Special Attack", &[shots(1, &[3, 3]).moving(Motion::Walked), attack_by(Amount::From(Counter::EarlierAttacks, 1))]),
    row("Ninjutsu Mastery Special Attack", &[shots(1, &[2, 2, 2]).unmoved(), ATTACK_N]).counting("1 if it has one unrevealed marker", 1, 0),
    row("All as One Special Attack", &[made(special(1, Shots::Counted(3))), rider(Rider::AllSkullsSlay).against(SMALL_OR_MEDIUM)])
        .counting("legionnaires on its card", 10, 1).board("it has legionnaires on its card"),

    // Several attacks, on different figures.
    row("Ice Shard Breath Special Attack", &[shots(5, &[4, 4, 4]), DIFFERENT]),
    row("Shield Throw Special Attack", &[shots(5, &[4, 4, 4]), DIFFERENT]),
    row("Machine Gun Special Attack", &[shots(5, &[3, 3, 3]), DIFFERENT]),
    row("Fledgling Ice Shards Special Attack", &[shots(5, &[2, 2]), DIFFERENT]),
    row("Ninjutsu Barrage Special Attack", &[shots(1, &[3, 3, 3]).moving(Motion::AtMost(3)), DIFFERENT]),
    row("Ride-By Special Attack", &[shots(1, &[3, 3, 3]), DIFFERENT]),
    row("Full Barrage Special Attack", &[
        shots(7, &[2]), attack(1).within(5), attack(1).within(3),
        again(Again::Attack(-1)).within(5), again(Again::Attack(-2)).within(3), DIFFERENT,
    ]),
    row("Erupting Earth Special Attack", &[shots(5, &[4, 3, 2, 1]), DIFFERENT]),
    sweeping("Wild Spin Special Attack", &[shots(1, &[4]), SWEEP]),

    // Attacks that go on.
    row("Rapid Fire Special Attack", &[shots(7, &[3]), streak(Streak::Wounds)]),
    row("Arcane Bolt Special Attack", &[shots(5, &[3]), streak(Streak::Wounds), DIFFERENT]),
    row("Fire and Rush Special Attack", &[shots(5, &[3]).ranged().unmoved(), again(Again::Rush(4)), not_counted("staying engaged after it").in_matchup()]),
    row("Blood Hungry Special Attack", &[shots(1, &[4]), streak(Streak::Kills)]),
    row("Blind Rage Special Attack", &[shots(1, &[3]), streak(Streak::Skulls(2))]),
    row("Fire Blast Special Attack", &[made(special(5, Shots::Chosen(2, 4))), streak(Streak::AllSkulls)]),
    row("Autoload Special Attack", &[shots(7, &[3]), streak(Streak::ValkyrieSymbol)]),

    // One roll for several figures.
    row("Stomp Special Attack", &[area(1, &[3], ALL_NEAR).moving(Motion::Walked)]),
    row("Earth Slam Special Attack", &[area(1, &[3], 6).not_against(&[Trait::Flying])]),
    row("Tetsubo Special Attack", &[area(1, &[3], 2)]),
    row("Wild Swing Special Attack", &[area(1, &[4], ALL_NEAR)]),
    row("Drill-Drive Special Attack", &[area(1, &[4], 4), NO_HEIGHT, NO_GREAT_HEIGHT]),
    row("Thunder Ram Assault Special Attack", &[area(1, &[4], 3).from(2)]).board("it charged"),
    row("Crash Landing Special Attack", &[area(1, &[5], ALL_NEAR), price(Price::Wound(20))]).board("it flew"),
    row("Sweeping Sword Special Attack", &[area(1, &[5], ALL_NEAR)]),
    row("Soul Fury Special Attack", &[area(1, &[2], ALL_NEAR), ATTACK_N, not_counted("gaining and spending its markers").in_matchup()]).counting("its markers", 10, 0),
    row("Grenade Special Attack", &[made(Special { area: ALL_NEAR, is_once_a_game: true, ..special(5, Shots::Dice(&[2])) })]),
    row("Explosion Special Attack", &[area(7, &[3], ALL_NEAR)]),
    row("Majestic Fires Special Attack", &[area(7, &[3], ALL_NEAR), AT_COMMON_SQUADS]),
    row("Shotgun Blast Special Attack", &[area(5, &[3], ALL_NEAR)]),
    row("Force Orb Special Attack", &[area(5, &[3], ALL_NEAR)]),
    row("Blunderbuss Special Attack", &[area(4, &[3], ALL_NEAR)]),
    row("Air-to-Ground Missile Special Attack", &[area(4, &[3], ALL_NEAR)]),
    row("Acid Spray Special Attack", &[area(4, &[4], 3)]),
    row("Burning Breath Special Attack", &[area(4, &[4], 5)]),
    row("Twister Special Attack", &[area(5, &[4], 3)]).board("it is by water"),
    row("Fledgling Lightning Breath Special Attack", &[area(4, &[2], 2)]),
    row("Rain of Flame Special Attack", &[area(7, &[1], ALL_NEAR), ATTACK_N]).counting("other elf wizards near it", 3, 0),
    row("Fire Line Special Attack", &[area(8, &[4], 8)]),
    row("Strafe Special Attack", &[area(5, &[3], 5)]),
    row("Dragon Breath Special Attack", &[area(3, &[3], 3)]),
    row("Withering Breath Special Attack", &[area(3, &[2], 3), attack_by(Amount::Per(Counter::OwnWounds, None))]),
];
