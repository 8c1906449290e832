//! What a line of models is for. One profile serves every role, and each reads its own part of it.

use super::stat::Stat::{self, *};

/// On one side of a fight, and in a saved line.
const MOST_MODELS: u32 = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Fighter,
    Shooter,
    /// It is shot at.
    Target,
    Caster,
    Resister,
    /// It takes a Courage test.
    Tested,
    /// A saved line, which may come to serve any role.
    Saved,
}

impl Role {
    /// The stat that marks a model: typed a second time, it starts another.
    pub fn leading_stat(self) -> Stat {
        match self {
            Self::Fighter | Self::Saved => Fight,
            Self::Shooter => Shoot,
            Self::Target => Defence,
            Self::Caster => Casting,
            Self::Resister => Dice,
            Self::Tested => Courage,
        }
    }

    pub fn reads(self, stat: Stat) -> bool {
        let stats: &[Stat] = match self {
            Self::Fighter => {
                &[Fight, Strength, Defence, Attacks, Wounds, Might, Fate, Courage, Dice, Strikes]
            }
            Self::Shooter => &[Shoot, Strength, Might, Shots, Missile],
            Self::Target => &[Defence, Wounds, Might, Fate],
            Self::Caster => &[Casting, Might, Will, Dice],
            Self::Resister => &[Might, Will, Dice],
            Self::Tested => &[Courage, Might, Will],
            Self::Saved => return true,
        };
        stats.iter().any(|read| read.is_same_as(stat))
    }

    pub fn most_models(self) -> u32 {
        match self {
            Self::Fighter | Self::Saved => MOST_MODELS,
            Self::Shooter | Self::Target | Self::Tested => 100,
            Self::Caster | Self::Resister => 1,
        }
    }

    /// Why a word that it does not read is unused.
    pub fn has_no_part(self) -> &'static str {
        match self {
            Self::Fighter | Self::Saved => "no part in a fight",
            Self::Shooter => "nothing to a shooter",
            Self::Target => "nothing to a target",
            Self::Caster => "no part in casting",
            Self::Resister => "no part in resisting",
            Self::Tested => "no part in a Courage test",
        }
    }
}
