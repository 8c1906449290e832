//! The things that a power can do, as the table of powers spells them. The solver knows no others.

use serde::{Deserialize, Deserializer};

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
    /// What the attacker pays, once it has attacked.
    Price(Price),
    /// More spaces to come closer by. The last that a d20 reaches counts.
    Move(#[serde(deserialize_with = "kept")] &'static [(Roll, u32)], Stride),
    Range(u32),
    /// Added to its roll for who begins a round.
    Initiative(i32),
    /// Something that the solver cannot do. An answer names the power.
    NotCounted(&'static str),
}

/// What further spaces of a move can be used for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Stride {
    Freely,
    ForEachLoss,
    ToEngage,
    InPlaceOfAttack,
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Counter {
    OwnWounds,
    TargetWounds,
    OwnLosses,
    Kills,
    /// This card's earlier attacks on the same figure in this turn.
    EarlierAttacks,
    /// The wounds that those attacks gave.
    EarlierWounds,
}

/// What a d20 must show.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum Roll {
    /// No die is rolled.
    #[default]
    Sure,
    /// A skull on a combat die, which no d20 bonus helps.
    Skull,
    /// The number in the power's name.
    Named,
    /// With the count typed after the power added to the die.
    PlusCount(i32),
    /// The number in its name, with the spaces to the attacker added to the die.
    PlusDistance,
    #[serde(untagged)]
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
    /// It lasts for the attacker's turn.
    Lasts,
    /// It lasts, but is rolled only once in a turn.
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

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub enum Rider {
    AllSkullsUnblockable,
    AllSkullsSlay,
    OneMoreWound(Roll),
    /// A combat die for each wound, and a wound for each skull on those.
    DiePerWound,
    /// From the first number one more wound and another roll. From the second it slays.
    Venom(i32, i32),
    /// After at least this many wounds.
    Slays(u32, Roll),
    /// A wound for a second figure.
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Streak {
    Rolls(Roll),
    Wounds,
    Kills,
    Skulls(u32),
    AllSkulls,
    ValkyrieSymbol,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Luck {
    Dice(u8),
    LosesFigure,
    LosesFigureAndTurn,
    /// This many times the usual figures attack.
    Swarm(u16),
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Cure {
    Wound,
    /// A wound for each of the count typed after the power.
    CountedWounds,
    Figure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Trigger {
    Kill,
    FirstKill,
    TurnStart,
    TurnEnd,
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
    /// It may follow the normal attack, while the figure has fewer wounds than this.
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

fn one() -> u32 {
    1
}

/// The table is read once and never dropped, so an effect can borrow its lists and be `Copy`.
fn kept<'de, T: Deserialize<'de>, D: Deserializer<'de>>(list: D) -> Result<&'static [T], D::Error> {
    Ok(Vec::deserialize(list)?.leak())
}
