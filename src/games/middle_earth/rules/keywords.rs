//! The keywords and their effects. Parsing, help, completion, imports and the solvers all read them.

use serde::Deserialize;

use super::{Damage, Edition, Rerolls, Role, Stat};
use crate::data::table;

table! {
    /// In the order that they are written, in which no two may read back as one: `bow` and `blades`
    /// come before `elven`, and `bearer` before `banner`.
    static KEYWORDS: [Keyword] = "middle-earth/keywords.jsonl"
}
table!(static CLASHES: [Clash] = "middle-earth/clashes.jsonl");

/// Wargear, a special rule, or what a model is doing: a row of [`KEYWORDS`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule(usize);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keyword {
    /// The first is the one that is written.
    pub spellings: Vec<&'static str>,
    roles: Vec<Role>,
    #[serde(default)]
    pub usage: Usage,
    /// The one edition that has it.
    pub edition: Option<Edition>,
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub help: &'static str,
}

/// No model can have an effect from each list.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Clash {
    one: Vec<Effect>,
    other: Vec<Effect>,
    why: &'static str,
}

/// A roll that a modifier can apply to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Roll {
    Duel,
    Wound,
    Hit,
    Courage,
}

/// One thing that a keyword does. The solvers know these, and no keyword by name.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub enum Effect {
    Modifies(Roll, i8),
    Raises(Stat, u8),
    RerollsWounds(Rerolls),
    Deals(Damage),
    /// Costs a point of Might in each turn that it is declared.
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
    /// The model holds the banner itself.
    Bears,
    /// One duel die and one wound die.
    OwnRerolls,
    Elven,
    Spear,
    Pike,
    /// The model supports if there is room, as a carried spear does.
    MaySupport,
    Shielding,
    /// The shield's point of Defence is already in the stat.
    Shield,
    /// The shield counts beside a pike, or beside a bow while the model rides.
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
    Prone,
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
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Usage {
    /// The model always has it, and so does a support with the same profile.
    #[default]
    Trait,
    /// The model always has it, but a support with the same profile does not.
    Own,
    /// The model is doing it. A profile can only carry it, for a question to turn on.
    Action,
}

/// All that a model's words do in one role and edition.
pub struct Effects(pub(super) Vec<Effect>);

impl Rule {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..KEYWORDS.len()).map(Self)
    }

    /// The first rule that has this effect.
    pub fn with(effect: Effect) -> Self {
        Self::all().find(|rule| rule.has(effect)).expect("each effect is in the table")
    }

    pub fn row(self) -> &'static Keyword {
        &KEYWORDS[self.0]
    }

    pub fn keyword(self) -> &'static str {
        self.row().spellings[0]
    }

    pub fn has(self, effect: Effect) -> bool {
        self.row().effects.contains(&effect)
    }

    pub fn has_any(self, effects: &[Effect]) -> bool {
        effects.iter().any(|effect| self.has(*effect))
    }

    pub fn supports(self) -> bool {
        self.has_any(&[Effect::Spear, Effect::Pike])
    }

    /// The Strength that it shoots at, if it is a missile weapon.
    pub fn missile(self) -> Option<u8> {
        self.row().effects.iter().find_map(|effect| match effect {
            Effect::Missile(strength) => Some(*strength),
            _ => None,
        })
    }

    pub fn serves(self, role: Role) -> bool {
        role == Role::Saved || self.row().roles.contains(&role)
    }

    pub fn is_in(self, edition: Edition) -> bool {
        self.row().edition.is_none_or(|only| only == edition)
    }

    /// Why no model can have both rules, if none can.
    pub fn contradicts(self, other: Self) -> Option<&'static str> {
        let are = |own: &[_], others: &[_]| self.has_any(own) && other.has_any(others);
        Some(CLASHES.iter().find(|it| are(&it.one, &it.other) || are(&it.other, &it.one))?.why)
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
