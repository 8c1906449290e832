//! Every power that the calculator counts, as data over the steps of one attack.

use std::fmt;

use crate::games::sides::Side::{self, Attacker, Defender};

/// What a power does, in the order that an attack is resolved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Life,
    Dice,
    Reroll,
    Symbols,
    Multiplier,
    /// The most wounds that get past a rolled shield.
    OneShield,
    /// The d20 roll that avoids all wounds.
    Save,
    WoundsBack,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AttackKind {
    pub is_special: bool,
    pub is_ranged: bool,
}

/// The attacks in which a power acts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Any,
    Normal,
    Special,
    Ranged,
    AdjacentNormal,
}

/// Where a power gets the number for its step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strength {
    Fixed(i32),
    /// `+2 defense`. These add up.
    Bonus,
    /// `vanish 9`.
    D20,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    /// The usual one first.
    pub spellings: &'static [&'static str],
    /// `None` if it serves either side.
    pub side: Option<Side>,
    pub step: Step,
    pub strength: Strength,
    scope: Scope,
    /// It comes from the board, so it counts only when typed, and `no powers` leaves it.
    pub is_situational: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Power {
    pub rule: &'static Rule,
    pub number: i32,
}

use Strength::{Bonus, D20, Fixed};

pub const EXTRA_LIFE: Rule = rule(&["life"], Defender, Step::Life, Bonus).situational();
pub const EXTRA_DEFENSE: Rule = rule(&["defense"], Defender, Step::Dice, Bonus).situational();
pub const EXTRA_ATTACK: Rule = rule(&["attack"], Attacker, Step::Dice, Bonus).situational();
pub const EXTRA_SHIELDS: Rule = rule(&["shield"], Defender, Step::Symbols, Bonus);
pub const EXTRA_SKULLS: Rule = rule(&["skull"], Attacker, Step::Symbols, Bonus);

pub const NAMED_RULES: &[Rule] = &[
    rule(&["height", "height advantage", "high ground"], Defender, Step::Dice, Fixed(1))
        .for_either_side()
        .situational(),
    rule(&["wait then fire", "wtf"], Attacker, Step::Dice, Fixed(1)).situational(),
    rule(&["reroll", "re roll"], Defender, Step::Reroll, Fixed(1)),
    rule(&["tough"], Defender, Step::Symbols, Fixed(1)).only(Scope::Normal),
    rule(&["iron tough"], Defender, Step::Symbols, Fixed(2)).only(Scope::Special),
    rule(&["deadly strike"], Attacker, Step::Multiplier, Fixed(2)),
    rule(&["shields of valor", "shields of valour"], Defender, Step::Multiplier, Fixed(2)),
    rule(&["stealth dodge"], Defender, Step::OneShield, Fixed(0)).only(Scope::Ranged),
    rule(&["defensive agility"], Defender, Step::OneShield, Fixed(0)).only(Scope::AdjacentNormal),
    rule(&["one shield defense", "one shield defence"], Defender, Step::OneShield, Fixed(1)),
    rule(&["vanish"], Defender, Step::Save, D20),
    rule(&["stealth armor", "stealth armour"], Defender, Step::Save, D20),
    rule(&["disappearing ninja"], Defender, Step::Save, Fixed(12)).only(Scope::Normal),
    rule(&["counter strike", "counterstrike"], Defender, Step::WoundsBack, Fixed(1))
        .only(Scope::AdjacentNormal),
];

const fn rule(
    spellings: &'static [&'static str],
    side: Side,
    step: Step,
    strength: Strength,
) -> Rule {
    Rule { spellings, side: Some(side), step, strength, scope: Scope::Any, is_situational: false }
}

impl Rule {
    const fn only(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    const fn situational(self) -> Self {
        Self { is_situational: true, ..self }
    }

    const fn for_either_side(self) -> Self {
        Self { side: None, ..self }
    }

    pub fn serves(&self, side: Side) -> bool {
        self.side.is_none_or(|own| own == side)
    }

    /// No power changes the number of dice in a special attack.
    pub fn scope(&self, side: Side) -> Scope {
        if (side, self.step) == (Attacker, Step::Dice) { Scope::Normal } else { self.scope }
    }
}

impl Scope {
    pub fn covers(self, kind: AttackKind) -> bool {
        match self {
            Self::Any => true,
            Self::Normal => !kind.is_special,
            Self::Special => kind.is_special,
            Self::Ranged => kind.is_ranged,
            Self::AdjacentNormal => !kind.is_special && !kind.is_ranged,
        }
    }

    pub fn attacks(self) -> &'static str {
        match self {
            Self::Any => "all attacks",
            Self::Normal => "normal attacks",
            Self::Special => "special attacks",
            Self::Ranged => "ranged attacks",
            Self::AdjacentNormal => "adjacent normal attacks",
        }
    }
}

/// The sum of the numbers that `powers` bring to `step`.
pub fn total(powers: &[Power], step: Step) -> i32 {
    powers.iter().filter(|power| power.rule.step == step).map(|power| power.number).sum()
}

pub fn dice_rolled(dice: u32, powers: &[Power]) -> u32 {
    dice.saturating_add_signed(total(powers, Step::Dice))
}

impl fmt::Display for Power {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (name, number) = (self.rule.spellings[0], self.number);
        match self.rule.strength {
            Fixed(_) => formatter.write_str(name),
            Bonus => write!(formatter, "{number:+} {name}"),
            D20 => write!(formatter, "{name} {number}"),
        }
    }
}
