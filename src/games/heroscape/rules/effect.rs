//! The things that a power can do, as the table of powers spells them. The solver knows no others.
//!
//! An enum that has `Display` gives its own part of a power's description, in which N is the number
//! after the power's name.

use serde::{Deserialize, Deserializer};
use strum::Display;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub enum Effect {
    /// A named attack.
    Attack(Special),
    Life,
    /// Its figures have one life between them.
    SharedLife,
    /// More dice for its own side. Only a special attack's own row changes its dice.
    Dice(Amount),
    /// Fewer dice for the other side.
    FewerDice(Amount),
    FewerDicePerSkull,
    /// The figure under attack rolls at most this many dice.
    MostDefense(u32, Roll),
    Symbol(Symbol),
    Save(Save),
    Back(Back),
    Rider(Rider),
    Again(Again),
    D20(Table),
    /// Added to its own d20 rolls: for the named power, or for all.
    D20Bonus(i32, Option<&'static str>),
    /// Taken from the other side's d20 rolls.
    D20Penalty(i32),
    Heal(Cure, Trigger, Roll),
    /// A cost that the attacker pays, once it has attacked.
    Price(Price),
    /// More spaces to come closer by. The last that a d20 reaches counts.
    Move(#[serde(deserialize_with = "kept")] &'static [(Roll, u32)], Stride),
    Range(u32),
    /// Added to its roll for who begins a round.
    Initiative(i32),
    /// Something that the solver cannot do. An answer names the power.
    NotCounted(&'static str),
}

/// The use that further spaces of a move can be put to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Display)]
pub enum Stride {
    #[strum(to_string = "")]
    Freely,
    #[strum(to_string = " for each of its lost figures")]
    ForEachLoss,
    #[strum(to_string = ", to end adjacent")]
    ToEngage,
    #[strum(to_string = ", if it makes no attack")]
    InPlaceOfAttack,
    #[strum(to_string = ", before each round")]
    BeforeRound,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub enum Amount {
    /// The number in the power's name, or the count typed after it.
    Number,
    /// One for each, up to a limit.
    Per(Counter, Option<u32>),
    /// One, once the counter has reached this.
    From(Counter, u32),
    #[serde(untagged)]
    Fixed(i32),
}

/// Something that changes during a fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Display)]
pub enum Counter {
    #[strum(to_string = "its wounds")]
    OwnWounds,
    #[strum(to_string = "the target's wounds")]
    TargetWounds,
    #[strum(to_string = "its lost figures")]
    OwnLosses,
    #[strum(to_string = "its kills")]
    Kills,
    #[strum(to_string = "its earlier attacks on that figure this turn")]
    EarlierAttacks,
    #[strum(to_string = "the wounds that it gave that figure this turn")]
    EarlierWounds,
}

/// The roll that an effect needs, on a d20 unless it says otherwise.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Display)]
pub enum Roll {
    #[default]
    #[strum(to_string = "")]
    Sure,
    /// A combat die, which no d20 bonus helps.
    #[strum(to_string = " on a skull")]
    Skull,
    #[strum(to_string = " on N+")]
    Named,
    #[strum(to_string = " on {0}+, with N added")]
    PlusCount(i32),
    #[strum(to_string = " on N+, with the distance added")]
    PlusDistance,
    #[serde(untagged)]
    #[strum(to_string = " on {0}+")]
    On(i32),
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub enum Symbol {
    Automatic(Amount),
    Doubled,
    RerollAll,
    RerollOne,
    /// One die that missed is turned to the symbol.
    TurnOne,
    /// The sixth face counts too.
    Valkyrie,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub enum Save {
    Immune,
    /// Rolled before the attack dice, and stops the attack.
    Evade(Roll, Evasion),
    /// The most wounds that get past a rolled shield.
    OneShield(u32),
    /// In place of defense dice, where that is the better chance.
    Faith(Roll),
    /// Rolled against any skull.
    Dodge(Roll),
    /// A dodge that also breaks off the engagement.
    Vanish(Roll),
    /// Once wounded, it breaks off the engagement.
    Flee,
    /// Rolled against any wounds.
    Ignore(Roll),
    /// The same, and a lost figure comes back.
    Divide(Roll),
    /// One d20: from the first number all wounds but one are ignored, and from the second all.
    Soften(i32, i32),
    /// A fatal hit is ignored on so many symbols from so many Valkyrie dice.
    LastChance {
        symbols: usize,
        dice: usize,
    },
    /// So many wounding hits are ignored. `None` is one for each figure.
    Soak(Option<Amount>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Evasion {
    /// The attacker takes a wound.
    WoundsBack,
    /// The figure is safe for the rest of the attacker's turn.
    Lasts,
    /// The same, but it is rolled only once in a turn.
    OnceATurn,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub enum Back {
    SpareShields,
    /// As many skulls as shields give each side a wound.
    Tie,
    /// When a figure dies: so many rolls, each for one wound.
    OnDeath(u32, Roll),
    /// As an attacker moves in.
    OnEngaging(#[serde(deserialize_with = "kept")] &'static [(Roll, Hazard)]),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hazard {
    pub fewer_dice: u32,
    pub wounds: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Display)]
pub enum Rider {
    #[strum(to_string = "all skulls allow no defense")]
    AllSkullsUnblockable,
    #[strum(to_string = "all skulls slay")]
    AllSkullsSlay,
    #[strum(to_string = "after a wound, one more{0}")]
    OneMoreWound(Roll),
    #[strum(to_string = "for each wound, one more on a skull")]
    DiePerWound,
    #[strum(to_string = "after a wound, one more and another d20 on {0}+, slays on {1}+")]
    Venom(i32, i32),
    #[strum(to_string = "after {0} wounds, slays{1}")]
    Slays(u32, Roll),
    #[strum(to_string = "after a wound, one for a second figure")]
    Cleave,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub enum Again {
    /// Another attack, with its dice changed by this.
    Attack(i32),
    /// Another attack, for a wound that must not be its last.
    ForAWound,
    /// An adjacent attack of so many dice, if the last one wounded.
    Rush(u32),
    /// This many attacks in all, less one for each of its wounds.
    Heads(u32),
    /// No figure is attacked twice.
    DifferentFigures,
    /// One attack on each figure in reach.
    Sweep,
    /// The same attack, for as long as this happens.
    While(Streak),
    /// The whole turn, for as long as this is rolled.
    Turn(Roll),
    /// A d20 for the whole turn.
    Fortune(#[serde(deserialize_with = "kept")] &'static [(Roll, Luck)]),
    /// The same, but it need not be rolled.
    Gamble(#[serde(deserialize_with = "kept")] &'static [(Roll, Luck)]),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Display)]
pub enum Streak {
    #[strum(to_string = "attacks again and again{0}")]
    Rolls(Roll),
    #[strum(to_string = "again while it wounds")]
    Wounds,
    #[strum(to_string = "again while it kills")]
    Kills,
    #[strum(to_string = "again while it rolls {0} skulls")]
    Skulls(u32),
    #[strum(to_string = "again while it rolls all skulls")]
    AllSkulls,
    #[strum(to_string = "again while it rolls a symbol")]
    ValkyrieSymbol,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Display)]
pub enum Luck {
    #[strum(to_string = "attack +{0}")]
    Dice(u8),
    #[strum(to_string = "loses a figure")]
    LosesFigure,
    #[strum(to_string = "loses a figure and the turn")]
    LosesFigureAndTurn,
    #[strum(to_string = "{0} squads attack")]
    Swarm(u16),
    #[strum(to_string = "one attack on each figure in reach")]
    Sweep,
}

/// Harm from a d20, with no defense roll.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub timing: Timing,
    /// A roll that must be made first.
    #[serde(default)]
    pub gate: Roll,
    /// In rising order. The last that the die reaches counts.
    #[serde(deserialize_with = "kept")]
    pub results: &'static [(Roll, Blow)],
    #[serde(default)]
    pub victims: Victims,
    #[serde(default)]
    pub adds_own_wounds: bool,
    #[serde(default)]
    pub is_once_a_game: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Timing {
    Before,
    Instead,
    After,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Blow {
    Wounds(u32),
    Slays,
    /// Every figure on the card changes sides.
    TakesCard,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum Victims {
    #[default]
    One,
    /// So many rolls by each attacker, each against the most wounded figure.
    Rolls(u32),
    /// Another figure after each that it slays.
    WhileItSlays,
    /// One roll in the turn for each figure in reach.
    AllInReach,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Display)]
pub enum Cure {
    #[strum(to_string = "heals a wound")]
    Wound,
    #[strum(to_string = "heals N more")]
    CountedWounds,
    #[strum(to_string = "a figure returns")]
    Figure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Display)]
pub enum Trigger {
    #[strum(to_string = "for each kill")]
    Kill,
    #[strum(to_string = "for a turn's first kill")]
    FirstKill,
    #[strum(to_string = "before its turn")]
    TurnStart,
    #[strum(to_string = "after its turn")]
    TurnEnd,
    #[strum(to_string = "between rounds")]
    RoundEnd,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Price {
    /// With this chance in twenty.
    Wound(u32),
    Figure,
    FigureUnlessItKills,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Special {
    pub range: u32,
    pub shots: Shots,
    /// The most figures that one roll can reach. Ten can stand round the largest base.
    #[serde(default = "one")]
    pub area: u32,
    /// The figures that join in one attack.
    #[serde(default = "one")]
    pub figures: u32,
    /// The attack may follow the normal attack, while the figure has fewer wounds than this.
    pub as_well_below: Option<u32>,
    #[serde(default)]
    pub is_once_a_game: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Shots {
    /// The dice of each attack.
    Dice(#[serde(deserialize_with = "kept")] &'static [u32]),
    /// An attack of these dice for each of the count typed after the power.
    Counted(u32),
    /// So many dice in all, at most so many at a time.
    Pool { dice: u32, most: u32 },
    /// Any number of dice from the first to the second.
    Chosen(u32, u32),
    /// So many rolls on the power's d20 table. It is not a special attack.
    D20(u32),
}

impl Effect {
    /// The dice that it adds or takes away.
    pub fn dice(self) -> Option<Amount> {
        if let Self::Dice(dice) | Self::FewerDice(dice) = self { Some(dice) } else { None }
    }
}

fn one() -> u32 {
    1
}

/// The table is read once and never dropped, so an effect can borrow its lists and be `Copy`.
fn kept<'de, T: Deserialize<'de>, D: Deserializer<'de>>(list: D) -> Result<&'static [T], D::Error> {
    Ok(Vec::deserialize(list)?.leak())
}
