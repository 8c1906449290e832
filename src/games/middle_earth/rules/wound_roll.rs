//! The wound chart, and the roll that it leads to.

use std::fmt;

/// What the dice must show: one die, or a first die and then a second.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Single(u8),
    TwoStep(u8, u8),
    Impossible,
}

/// Which failed wound dice are rolled again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rerolls {
    None,
    Ones,
    All,
}

/// One model's roll to wound another, with every modifier counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WoundRoll {
    pub need: Need,
    pub rerolls: Rerolls,
    pub takes_might: bool,
}

/// What a striker has left to mend a failed die with.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reserves {
    pub might: u8,
    pub has_reroll: bool,
}

/// One way that a wound roll can end.
#[derive(Debug, Clone, Copy)]
pub struct Attempt {
    pub wounds: bool,
    pub left: Reserves,
    pub chance: f64,
}

impl Need {
    pub fn from_chart(strength: u8, defence: u8) -> Self {
        match i16::from(defence) - i16::from(strength) {
            ..=-2 => Self::Single(3),
            -1 | 0 => Self::Single(4),
            1 | 2 => Self::Single(5),
            3 | 4 => Self::Single(6),
            5 => Self::TwoStep(6, 4),
            6 => Self::TwoStep(6, 5),
            7 => Self::TwoStep(6, 6),
            8.. => Self::Impossible,
        }
    }

    /// The natural rolls that meet this need once `modifier` is added. They may be over 6.
    pub fn modified(self, modifier: i8) -> Self {
        self.map(|least| least.saturating_add_signed(-modifier).max(1))
    }

    /// Impossible if it takes more than `highest` on a die.
    pub fn within(self, highest: u8) -> Self {
        match self {
            Self::Single(first) | Self::TwoStep(first, _) if first > highest => Self::Impossible,
            _ => self,
        }
    }

    pub fn natural_sixes(self) -> Self {
        self.map(|_| 6)
    }

    fn map(self, change: impl Fn(u8) -> u8) -> Self {
        match self {
            Self::Single(least) => Self::Single(change(least)),
            Self::TwoStep(first, second) => Self::TwoStep(change(first), change(second)),
            Self::Impossible => Self::Impossible,
        }
    }
}

impl fmt::Display for Need {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let plus = |least: u8| if least == 6 { "" } else { "+" };
        match *self {
            Self::Single(least) => write!(formatter, "{least}{}", plus(least)),
            Self::TwoStep(first, second) => {
                write!(formatter, "{first}{}/{second}{}", plus(first), plus(second))
            }
            Self::Impossible => formatter.write_str("-"),
        }
    }
}

impl WoundRoll {
    pub fn plain(need: Need) -> Self {
        Self { need, rerolls: Rerolls::None, takes_might: false }
    }

    /// The chance to wound with no reserves.
    pub fn chance(self) -> f64 {
        let attempts = self.attempts(Reserves::default(), false);
        attempts.iter().filter(|attempt| attempt.wounds).fold(0.0, |sum, hit| sum + hit.chance)
    }

    /// Might is spent only on a wound that `can_kill`, and then raises both dice.
    pub fn attempts(self, reserves: Reserves, can_kill: bool) -> Vec<Attempt> {
        let start = Attempt { wounds: true, left: reserves, chance: 1.0 };
        let spendable = if can_kill && self.takes_might { reserves.might } else { 0 };
        let step = |so_far: Vec<Attempt>, least: u8| {
            let (going, mut ended): (Vec<_>, Vec<_>) =
                so_far.into_iter().partition(|attempt| attempt.wounds);
            for attempt in going {
                let spent = reserves.might - attempt.left.might;
                self.roll_die(attempt, least.saturating_sub(spent), spendable - spent, &mut ended);
            }
            ended
        };
        match self.need {
            Need::Single(least) => step(vec![start], least),
            Need::TwoStep(first, second) => step(step(vec![start], first), second),
            Need::Impossible => vec![Attempt { wounds: false, ..start }],
        }
    }

    fn roll_die(self, before: Attempt, least: u8, spendable: u8, ends: &mut Vec<Attempt>) {
        let mut settle = |face: u8, mut left: Reserves, chance: f64| {
            let shortfall = least.saturating_sub(face);
            let wounds = shortfall <= spendable;
            if wounds {
                left.might -= shortfall;
            }
            match ends.iter_mut().find(|end| end.wounds == wounds && end.left == left) {
                Some(end) => end.chance += chance,
                None => ends.push(Attempt { wounds, left, chance }),
            }
        };
        for face in 1..=6 {
            let is_free =
                self.rerolls == Rerolls::All || (self.rerolls, face) == (Rerolls::Ones, 1);
            if face < least && (is_free || before.left.has_reroll) {
                let left =
                    Reserves { has_reroll: is_free && before.left.has_reroll, ..before.left };
                (1..=6).for_each(|again| settle(again, left, before.chance / 36.0));
            } else {
                settle(face, before.left, before.chance / 6.0);
            }
        }
    }
}
