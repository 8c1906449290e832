//! What a row of the table of keywords can say.

use super::edition::Edition;
use super::role::Role;
use super::stat::Stat;
use super::wound_roll::{Damage, Rerolls};

/// A roll that a modifier can apply to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Roll {
    Duel,
    Wound,
    Hit,
    Courage,
}

/// One thing that a keyword does. The solvers know these, and no keyword by name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    Modifies(Roll, i8),
    Raises(Stat, u8),
    RerollsWounds(Rerolls),
    Deals(Damage),
    /// It takes a point of Might in each turn that it is declared.
    HeroicAction,
    /// Once it is paid for, it lasts for the whole fight.
    PaidOnce,
    FirstTurnOnly,
    /// A saved profile does not bring it to a volley.
    StrikesOnly,

    TwoHanded,
    Burly,
    HandAndAHalf,
    Banner,
    /// Its banner is the one that it holds.
    Bears,
    /// One duel die and one wound die.
    OwnRerolls,
    Elven,
    Spear,
    Pike,
    /// It supports if there is room, as a carried spear does.
    MaySupport,
    Shielding,
    /// Its point of Defence is in the stat.
    Shield,
    /// Its shield counts beside a pike, or beside a bow while it rides.
    ShieldWithPike,
    ShieldWithBow,
    /// A pike with no hand to spare.
    Encumbered,
    RaisesFight,
    RaisesStrength,
    WoundedOnlyBySixes,
    SeeksEveryKill,
    NoStrikes,
    /// Trapped or prone.
    Down,
    WoundsTheDown,
    KeepsFooting,
    Mounted,
    OnFoot,
    Charges,
    MonstrousCharge,
    Lance,
    Monster,
    Rends,
    WoundsAgainstCourage,
    Barrier,
    Targeted,

    /// A weapon that shoots at this Strength.
    Missile(u8),
    /// By a point of Strength.
    WeakerIn2018,
    /// A bow or a crossbow, which leaves no hand for a shield.
    Bow,
    Moved,
    CannotMoveAndShoot,
    ShootsTwice,
    ShootsTwiceIfStill,
    RerollsTests,
    PicksOutTheRider,
    InCombat,
    HitOnlyBySixes,
    /// One harder to hit, on foot.
    Cloaked,

    Channelled,
    PassesCourage,
}

/// How a keyword belongs to a model.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Usage {
    /// It always has it, and so does a support with the same profile.
    Trait,
    /// It always has it, but a support with the same profile does not.
    Own,
    /// It is doing it. A profile can only carry it, for a question to turn on.
    Action,
}

#[derive(Debug)]
pub struct Row {
    pub spellings: &'static [&'static str],
    pub roles: &'static [Role],
    pub effects: &'static [Effect],
    pub usage: Usage,
    /// The one edition that has it.
    pub edition: Option<Edition>,
    pub help: &'static str,
}

/// All that a model's words do in one role and edition.
#[derive(Debug, Clone)]
pub struct Effects(pub(super) Vec<Effect>);

impl Row {
    pub const fn new(
        spellings: &'static [&'static str],
        roles: &'static [Role],
        effects: &'static [Effect],
        help: &'static str,
    ) -> Self {
        Self { spellings, roles, effects, usage: Usage::Trait, edition: None, help }
    }

    pub const fn own(self) -> Self {
        Self { usage: Usage::Own, ..self }
    }

    pub const fn action(self) -> Self {
        Self { usage: Usage::Action, ..self }
    }

    pub const fn only(self, edition: Edition) -> Self {
        Self { edition: Some(edition), ..self }
    }
}

impl Effects {
    pub fn iter(&self) -> impl Iterator<Item = Effect> {
        self.0.iter().copied()
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.0.contains(&effect)
    }

    pub fn heroic_actions(&self) -> u8 {
        self.iter().map(|effect| u8::from(effect == Effect::HeroicAction)).sum()
    }

    pub fn modifier(&self, roll: Roll) -> i8 {
        let each = self.iter().map(|effect| match effect {
            Effect::Modifies(modified, by) if modified == roll => by,
            _ => 0,
        });
        each.sum()
    }

    pub fn raise(&self, stat: Stat) -> u8 {
        let each = self.iter().map(|effect| match effect {
            Effect::Raises(raised, by) if raised == stat => by,
            _ => 0,
        });
        each.sum()
    }
}
