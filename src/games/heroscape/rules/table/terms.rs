//! The short words that the rows are written in.

pub use crate::games::heroscape::rules::clause::{Class, Clause, Motion};
pub use crate::games::heroscape::rules::effect::Roll::{Named, On, Sure};
pub use crate::games::heroscape::rules::effect::{Amount, Counter, Effect, Roll};
pub use crate::games::heroscape::rules::powers::{Holder, Number, Rule};
pub use crate::games::heroscape::rules::traits::Trait;
pub use crate::games::heroscape::rules::traits::Trait::{
    Captain, Einar, Eisenek, Elf, Jandar, Kyrie, Orc, Pirate, Revna, Soldier, Ullar, Utgar, Warrior,
};
pub use crate::games::sides::Side::{Attacker, Defender};

pub const SMALL_OR_MEDIUM: &[Trait] = &[Trait::Small, Trait::Medium];
pub const HERO: &[Trait] = &[Trait::Hero];
pub const SQUAD: &[Trait] = &[Trait::Squad];
pub const UNIQUE: &[Trait] = &[Trait::Unique];

pub const UNYIELDING: &[Trait] = &[Trait::Unyielding];

pub const fn row(name: &'static str, clauses: &'static [Clause]) -> Rule {
    Rule::new(name, clauses)
}

pub const fn attacking(effect: Effect) -> Clause {
    Clause::new(Attacker, effect)
}

pub const fn defending(effect: Effect) -> Clause {
    Clause::new(Defender, effect)
}

/// Only a special attack's own row changes its dice.
pub const fn attack_by(amount: Amount) -> Clause {
    attacking(Effect::Dice(amount)).normal()
}

pub const fn defense_by(amount: Amount) -> Clause {
    defending(Effect::Dice(amount))
}

pub const fn attack(dice: i32) -> Clause {
    attack_by(Amount::Fixed(dice))
}

pub const fn defense(dice: i32) -> Clause {
    defense_by(Amount::Fixed(dice))
}

/// As many dice as the number after the power's name.
pub const ATTACK_N: Clause = attack_by(Amount::Number);
pub const DEFENSE_N: Clause = defense_by(Amount::Number);

pub const fn weaken(dice: i32) -> Clause {
    attacking(Effect::FewerDice(Amount::Fixed(dice)))
}

pub const fn not_counted(what: &'static str) -> Clause {
    attacking(Effect::NotCounted(what))
}

/// Order markers are no part of a matchup, where each side has every turn.
pub const TAKES_ORDER_MARKERS: Clause = not_counted("taking order markers").in_matchup();
