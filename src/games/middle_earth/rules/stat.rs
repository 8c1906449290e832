//! The numbers of a profile, and the roles that read them.

use serde::Deserialize;

use crate::data::table;

table!(pub static STATS: [StatRow] = "middle-earth/stats.jsonl");
table!(static ROLES: [RoleRow] = "middle-earth/roles.jsonl");

/// Of a side's duel dice, and of its strikes.
pub const MOST_DICE: u8 = 40;
pub const HIGHEST_STAT: u8 = 10;

/// In the order that they are written, which is that of their table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Stat {
    Fight,
    Shoot,
    Casting,
    Strength,
    Defence,
    Attacks,
    Wounds,
    Might,
    Will,
    Fate,
    Move,
    /// `C3`, which is added to the dice.
    Courage,
    /// `C7+`, which the dice must reach.
    CourageRoll,
    Intelligence,
    Dice,
    Strikes,
    Shots,
    /// For a missile that has no keyword, such as a thrown boulder.
    Missile,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatRow {
    pub stat: Stat,
    /// As it stands in a sentence.
    pub name: &'static str,
    /// The full word first, and the one that is written last.
    pub spellings: Vec<&'static str>,
    pub least: u32,
    /// Real profiles have more than ten of some, such as Will.
    pub most: u32,
    /// The value when none is typed.
    pub default: Option<u8>,
    /// A roll is written with a plus.
    #[serde(default)]
    pub is_a_roll: bool,
}

/// The part that a line of models plays. One profile serves every role, and each reads some of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum Role {
    #[default]
    Fighter,
    Shooter,
    /// A model that is shot at.
    Target,
    Caster,
    Resister,
    /// A model that takes a Courage test.
    Tested,
    /// A saved line, which may come to serve any role.
    Saved,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoleRow {
    role: Role,
    /// The stat that marks a model: typed a second time, it starts another.
    pub leading_stat: Stat,
    reads: Vec<Stat>,
    pub most_models: u32,
    /// Why a word that the role does not read is unused.
    pub has_no_part: &'static str,
    pub needs: Option<Required>,
    /// The help topic and the examples that refusals give.
    pub topic: &'static str,
    pub label_example: &'static str,
    pub profile_example: &'static str,
    pub modifier_examples: &'static str,
    /// Offered while a line is being typed, besides keywords and stats.
    pub completions: Vec<&'static str>,
}

/// A leading stat that a model cannot do without.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Required {
    pub name: &'static str,
    pub example: &'static str,
    /// With one of these, a duel may be about the strikes or the dice alone, and a saved line may
    /// serve another command.
    pub or_else: Vec<Stat>,
}

impl Stat {
    pub fn row(self) -> &'static StatRow {
        debug_assert_eq!(STATS[self as usize].stat, self);
        &STATS[self as usize]
    }

    pub fn abbreviation(self) -> &'static str {
        self.row().spellings.last().expect("each stat has a spelling")
    }

    /// A model has one Courage, in either form.
    pub fn is_same_as(self, other: Self) -> bool {
        let plain = |stat| if stat == Self::CourageRoll { Self::Courage } else { stat };
        plain(self) == plain(other)
    }
}

impl Role {
    pub fn row(self) -> &'static RoleRow {
        ROLES.iter().find(|row| row.role == self).expect("each role is in the table")
    }

    pub fn reads(self, stat: Stat) -> bool {
        self == Self::Saved || self.row().reads.iter().any(|read| read.is_same_as(stat))
    }

    /// Whether its lines may have supports and mounts.
    pub fn may_fight(self) -> bool {
        matches!(self, Self::Fighter | Self::Saved)
    }
}
