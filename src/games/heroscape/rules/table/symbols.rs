//! Powers that change what the dice count for.

use super::terms::*;
use crate::games::heroscape::rules::effect::{Price, Rider, Symbol};

const ANY_NUMBER: Symbol = Symbol::Automatic(Amount::Number);

pub static EXTRA_SHIELDS: Rule = row("shield", &[shields(ANY_NUMBER)]).numbered(Number::Bonus);
pub static EXTRA_SKULLS: Rule = row("skull", &[skulls(ANY_NUMBER)]).numbered(Number::Bonus);

const fn skulls(symbol: Symbol) -> Clause {
    attacking(Effect::Symbol(symbol))
}

const fn shields(symbol: Symbol) -> Clause {
    defending(Effect::Symbol(symbol))
}

const ONE: Symbol = Symbol::Automatic(Amount::Fixed(1));
const TWO: Symbol = Symbol::Automatic(Amount::Fixed(2));

#[rustfmt::skip]
pub const SYMBOLS: &[Rule] = &[
    row("Tough", &[shields(ONE).normal()]),
    row("Iron Tough", &[shields(TWO).only(&[Class::Special])]),
    row("Warforged Resolve", &[shields(ONE)]),
    row("Beryllium Steel Mask", &[shields(ONE).ranged()]),
    row("Adjacent Tough 1", &[shields(ONE)]).board("a friend of Einar's is adjacent").also(&["adjacent tough"]),
    row("Shields of Valor", &[shields(Symbol::Doubled)]),
    row("Reroll", &[shields(Symbol::RerollAll)]).also(&["re roll"]),
    row("Gift of the Empress Aura", &[shields(Symbol::RerollAll)]).aura_for(&[&[Einar], &[Kyrie]]).also(&["gift of the empress"]),
    row("Heroic Defense Aura", &[shields(Symbol::Valkyrie).adjacent().normal()]).aura_for(&[&[Trait::Samurai, Trait::Ashigaru]]),
    row("Magnetic Deflector Shield", &[shields(Symbol::TurnOne).ranged()]).aura().also(&["magnetic deflector field"]),
    row("Hero Worship", &[skulls(Symbol::RerollOne).normal(), shields(Symbol::RerollOne)]).aura_for(&[&[Revna], HERO]),
    row("Shocking Grasp", &[skulls(ONE).normal()]),
    row("Staff of Curupiran", &[skulls(TWO).normal()]),
    row("Cutlassss of Cobra", &[skulls(ONE).adjacent()]).also(&["cutlassss of cobracobra", "cutlass of cobracobra"]),
    row("Onslaught Aura", &[skulls(ONE).adjacent().normal().first_attack()]).aura(),
    row("Deadly Strike", &[skulls(Symbol::Doubled)]),
    row("Deadly Shot", &[skulls(Symbol::Doubled)]),
    row("Shadow Assassin", &[skulls(Symbol::Doubled).adjacent().unasked(), skulls(Symbol::Doubled).ranged()]).board("the target is in shadow"),
    row("Chain Axe", &[skulls(Symbol::RerollOne)]),
    row("Brutality Aura", &[skulls(Symbol::RerollAll).adjacent().normal().first_attack()]).aura_for(&[SQUAD]),
    row("Orc Battle Cry", &[skulls(Symbol::Valkyrie)]).aura_for(&[&[Orc], &[Warrior]]).also(&["orc battle cry aura"]),
];

pub const fn rider(rider: Rider) -> Clause {
    attacking(Effect::Rider(rider))
}

const OR_SWIPE: &[Class] = &[Class::Normal, Class::Swipe];
const HUGE: &[Trait] = &[Trait::Huge];

#[rustfmt::skip]
pub const RIDERS: &[Rule] = &[
    row("Maul", &[rider(Rider::AllSkullsUnblockable).against(SMALL_OR_MEDIUM)]),
    row("Venomous Sting", &[rider(Rider::AllSkullsUnblockable)]),
    row("Lethal Sting", &[rider(Rider::AllSkullsSlay).against(SMALL_OR_MEDIUM)]),
    row("Twist the Blade", &[rider(Rider::OneMoreWound(Sure)).only(OR_SWIPE)]),
    row("Poison Weapons", &[rider(Rider::OneMoreWound(On(12))).only(OR_SWIPE).against(HERO).not_against(HUGE)]),
    row("Mortal Blow", &[rider(Rider::DiePerWound)]),
    row("Mortal Strike", &[rider(Rider::DiePerWound).normal().against(UNIQUE).against(HERO)]),
    row("Coil Crush", &[rider(Rider::Slays(2, On(15))).not_against(HUGE)]),
    row("Cleave", &[rider(Rider::Cleave).adjacent().against(SQUAD)]),
    row("Vydar's Hammer", &[rider(Rider::Cleave).adjacent().normal().not_against(HUGE)]),
    row("Unstable Blaster", &[attacking(Effect::Price(Price::Wound(5))).ranged().in_matchup()]),
];
