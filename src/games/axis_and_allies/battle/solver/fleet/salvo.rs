//! The rolls of each volley, worked out once and laid out for the inner loops.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::rules::Dice;
use super::{Reach, Result, Rolls, Volley, Work};
use crate::budget::Held;

/// The chances of this many numbers of hits are moved about as one.
pub const BLOCK: usize = 8;
/// Each level keeps chances 2³ times smaller than the one before, and the last keeps all.
const LEVELS: usize = 24;
const BITS_A_LEVEL: u32 = 3;
const STEPS_A_ROLL: usize = 600;

pub type Block = [f64; BLOCK];

/// The chance of each number of hits.
pub struct Spread {
    /// From no hits up. A block of zeros follows.
    pub exactly: Vec<f64>,
    pub at_least: Vec<f64>,
    likely: [Range<u16>; LEVELS],
}

/// Names a [`Spread`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Roll(u32);

/// Dice whose hits may all strike the same units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shots {
    pub reach: Reach,
    pub roll: Roll,
}

/// A [`Volley`] as rolls.
#[derive(Debug, Clone, Copy)]
pub struct Salvo {
    /// The hits that are taken last.
    pub last: Shots,
    /// The hits that are taken before them, which are limited or, in low luck, added up apart.
    pub earlier: Earlier,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Earlier {
    None,
    One(Shots),
    Both { submarines: Roll, planes: Roll },
}

/// A salvo, and all its dice as one roll if that will do where its limit makes no difference.
#[derive(Debug, Clone, Copy)]
pub struct Loaded {
    pub salvo: Salvo,
    pub together: Option<Roll>,
}

pub struct Salvos<'a> {
    is_low_luck: bool,
    work: &'a Work<'a>,
    rolls: Rolls<'a>,
    spreads: Vec<Spread>,
    known: FxHashMap<Dice, Roll>,
    held: Held<'a>,
}

impl Spread {
    fn new(fewest: usize, chances: &[f64]) -> Self {
        let mut kept = fewest..fewest + chances.len();
        let mut exactly = vec![0.0; kept.end + BLOCK];
        exactly[kept.clone()].copy_from_slice(chances);
        let mut at_least = exactly.clone();
        for hits in (1..kept.end).rev() {
            at_least[hits - 1] += at_least[hits];
        }
        let mut likely = [const { 0..0 }; LEVELS];
        let mut floor = 0.5_f64.powi((BITS_A_LEVEL * LEVELS as u32) as i32);
        for level in likely.iter_mut().rev() {
            *level = kept.start as u16..kept.end as u16;
            floor *= f64::from(1 << BITS_A_LEVEL);
            while kept.len() > 1 && exactly[kept.start] < floor {
                kept.start += 1;
            }
            while kept.len() > 1 && exactly[kept.end - 1] < floor {
                kept.end -= 1;
            }
        }
        Self { exactly, at_least, likely }
    }

    /// The numbers of hits that are worth following from a state with this `weight`.
    #[inline(always)]
    pub fn likely(&self, weight: f64, work: &Work) -> Range<usize> {
        let level = (work.bits_to_spare(weight) / BITS_A_LEVEL) as usize;
        let likely = &self.likely[level.min(LEVELS - 1)];
        if !work.has_trimmed() && *likely != self.likely[LEVELS - 1] {
            work.note_trimming();
        }
        likely.start.into()..likely.end.into()
    }
}

impl<'a> Salvos<'a> {
    pub fn new(work: &'a Work<'a>, is_low_luck: bool) -> Self {
        let (spreads, known) = Default::default();
        let (rolls, held) = (Rolls::new(work, is_low_luck), work.holding_nothing());
        Self { is_low_luck, work, rolls, spreads, known, held }
    }

    #[inline(always)]
    pub fn spread(&self, Roll(index): Roll) -> &Spread {
        &self.spreads[index as usize]
    }

    pub fn of(&mut self, mut volley: Volley) -> Result<Loaded> {
        if !self.is_low_luck {
            volley.on_anything = volley.on_anything + std::mem::take(&mut volley.bombardment);
        }
        let Volley { not_on_planes, not_on_submarines, on_anything, bombardment, .. } = volley;
        let from_submarines =
            if volley.submarines_fire_back { Reach::NotPlanesYet } else { Reach::NotPlanes };
        // Ships bombard only on land, where no hit is limited.
        let groups = [
            (from_submarines, not_on_planes),
            (Reach::NotSubmarines, not_on_submarines),
            (Reach::Anything, bombardment),
            (Reach::Anything, on_anything),
        ];
        let mut groups = groups.into_iter().filter(|(_, dice)| !dice.is_empty());
        let (first, mut together) = (groups.next().unwrap_or((Reach::Anything, Dice::NONE)), None);
        let (last, earlier) = match groups.next() {
            None => (first, Earlier::None),
            Some((Reach::NotSubmarines, planes)) => {
                let (submarines, planes) = (self.roll(first.1)?, self.roll(planes)?);
                ((Reach::Anything, on_anything), Earlier::Both { submarines, planes })
            }
            Some(last) => {
                together = (!self.is_low_luck).then(|| self.roll(first.1 + last.1)).transpose()?;
                (last, Earlier::One(self.shots(first)?))
            }
        };
        Ok(Loaded { salvo: Salvo { last: self.shots(last)?, earlier }, together })
    }

    fn shots(&mut self, (reach, dice): (Reach, Dice)) -> Result<Shots> {
        Ok(Shots { reach, roll: self.roll(dice)? })
    }

    fn roll(&mut self, dice: Dice) -> Result<Roll> {
        if let Some(roll) = self.known.get(&dice) {
            return Ok(*roll);
        }
        let chances = self.rolls.get(dice)?;
        self.held.grow::<f64>(2 * chances.most() + 2 * LEVELS)?;
        self.work.count(STEPS_A_ROLL)?;
        self.spreads.push(Spread::new(chances.fewest, &chances.chances));
        Ok(*self.known.entry(dice).or_insert(Roll(self.spreads.len() as u32 - 1)))
    }
}
