//! The table of powers, and a power as a card holds it.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::clause::{AttackContext, Clause, UnmetCondition};
use super::effect::{Again, Amount, Effect, Shots, Special};
use super::traits::Traits;
use crate::data::table;
use crate::games::sides::Side;

table!(pub static POWERS: [Rule] = "heroscape/powers.jsonl");
table!(static BONUSES: [Rule] = "heroscape/bonuses.jsonl");

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// As it is printed, less any number.
    pub name: &'static str,
    /// Its heading in the reference table. The rows of one group stand together.
    #[serde(default)]
    pub group: &'static str,
    /// Other spellings.
    #[serde(default)]
    pub also: Vec<&'static str>,
    pub clauses: Vec<Clause>,
    #[serde(default)]
    pub number: Number,
    #[serde(default)]
    pub holder: Holder,
    /// Its condition on the board, which may be empty. Such a power counts only when it is typed.
    pub board: Option<&'static str>,
    #[serde(default)]
    pub grants: Traits,
    /// A friend needs a trait from each of these to be helped by it.
    #[serde(default)]
    pub only_for: Vec<Traits>,
    #[serde(rename = "note")]
    _note: Option<IgnoredAny>,
}

/// The kind of number that follows a power's name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Number {
    #[default]
    None,
    /// `+2 defense`. These add up.
    Bonus,
    /// `Evasive 8`, with the number to take if none is typed.
    Dice(Option<u32>),
    /// `Vanish 9`.
    D20(Option<u32>),
    /// `shield wall 2`: something on the board, which only the player can count.
    Count { of: &'static str, most: u32, usual: Option<u32> },
}

/// Whom a power helps when it is printed on a card.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum Holder {
    #[default]
    Itself,
    Friends,
    Both,
    /// Another card, after this one has died.
    Heir,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Power {
    pub rule: &'static Rule,
    pub number: i32,
    /// The power stands outside square brackets.
    pub is_typed: bool,
}

impl Rule {
    /// The row for `+1 defense` or `+1 skull`, by its last word.
    pub fn bonus(name: &str) -> Option<&'static Self> {
        BONUSES.iter().find(|rule| rule.name == name)
    }

    /// Whether it costs its maker a wound or a figure. If so, it acts only when it is typed.
    pub fn is_costly(&self) -> bool {
        self.has_effect(|effect| match effect {
            Effect::Again(Again::ForAWound | Again::Gamble(_)) => true,
            Effect::Price(_) => self.attack().is_some(),
            _ => false,
        })
    }

    pub fn serves(&self, side: Side) -> bool {
        self.clauses.iter().any(|clause| clause.side == side)
    }

    pub fn serves_outside_a_matchup(&self, side: Side) -> bool {
        self.clauses.iter().any(|clause| clause.side == side && !clause.is_matchup_only)
    }

    /// Whether it comes from the board or from a friend. If so, `no powers` leaves it.
    pub fn is_situational(&self) -> bool {
        self.board.is_some() || matches!(self.holder, Holder::Friends | Holder::Heir)
    }

    /// The attack that it is, if it is one. That is always its first clause.
    pub fn attack(&self) -> Option<Special> {
        match self.clauses.first()?.effect {
            Effect::Attack(special) => Some(special),
            _ => None,
        }
    }

    pub fn is_special_attack(&self) -> bool {
        self.attack().is_some_and(|attack| !matches!(attack.shots, Shots::D20(_)))
    }

    pub fn short_name(&self) -> &'static str {
        self.name.strip_suffix(" Special Attack").unwrap_or(self.name)
    }

    /// How a canonical form spells it. Stomp is a power of its own as well as a special attack.
    pub fn spelling(&self) -> String {
        Some(self.short_name()).filter(|it| *it != "Stomp").unwrap_or(self.name).to_lowercase()
    }

    pub fn has_effect(&self, test: impl Fn(Effect) -> bool) -> bool {
        self.clauses.iter().any(|clause| test(clause.effect))
    }
}

impl Number {
    pub fn usual(self) -> Option<u32> {
        match self {
            Self::None => Some(0),
            Self::Bonus => None,
            Self::Dice(usual) | Self::D20(usual) | Self::Count { usual, .. } => usual,
        }
    }

    pub fn limits(self) -> RangeInclusive<u32> {
        match self {
            Self::None => 0..=0,
            Self::Bonus | Self::Dice(_) => 0..=30,
            Self::D20(_) => 1..=20,
            Self::Count { most, .. } => 0..=most,
        }
    }
}

impl Power {
    /// With its usual number.
    pub fn typed(rule: &'static Rule) -> Self {
        Self { rule, number: rule.number.usual().unwrap_or(0).cast_signed(), is_typed: true }
    }

    /// Why `clause` does not act for a card that plays `side`, or `None` if it does.
    pub fn unmet(&self, clause: &Clause, side: Side, at: &AttackContext) -> Option<UnmetCondition> {
        let (Self { rule, is_typed, .. }, is_attack) = (*self, self.rule.attack().is_some());
        if !is_typed && matches!(rule.holder, Holder::Friends | Holder::Heir) {
            Some(UnmetCondition::ForFriends)
        } else if clause.side != side {
            Some(UnmetCondition::OtherSide)
        } else if is_attack && at.special != Some(rule.name) {
            Some(UnmetCondition::OtherAttack)
        } else {
            let is_seen = clause.motion.is_some() && at.approach.is_some();
            let is_known = rule.board.is_none() || clause.is_unasked || is_seen;
            let is_asked = is_typed || is_attack || (is_known && !rule.is_costly());
            let unasked = (!is_asked).then_some(UnmetCondition::NotTyped);
            clause.unmet(at, is_attack, is_typed).or(unasked)
        }
    }

    /// `None` for an amount that changes during a fight.
    pub fn fixed(&self, amount: Amount) -> Option<i32> {
        match amount {
            Amount::Fixed(amount) => Some(amount),
            Amount::Number => Some(self.number),
            Amount::Per(..) | Amount::From(..) => None,
        }
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Power {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (name, number) = (self.rule.spelling(), self.number);
        let is_usual = self.rule.number.usual() == Some(number.unsigned_abs());
        match self.rule.number {
            Number::None => formatter.write_str(&name),
            Number::Count { .. } if is_usual => formatter.write_str(&name),
            Number::Bonus => write!(formatter, "{number:+} {name}"),
            _ => write!(formatter, "{name} {number}"),
        }
    }
}
