//! The dice of one strike: where things stand between two of them, and what can happen next.

use super::assault::{Blow, Die, MOST_MIGHT_ON_FATE, Purpose, Striker};
use super::exchange::Exchange;
use super::lists::{Counters, List, Lists};
use super::tree::{Change, Event, Way};

const FATE_SAVES_ON: u8 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Moment {
    /// Which of those that are being solved together it belongs to.
    pub exchange: u32,
    pub strikers: List,
    pub victims: List,
    /// The place of the model that is striking, and of the one that is struck.
    pub by: u8,
    pub at: u8,
    pub step: Step,
    /// Of a doubled strike.
    pub is_second_roll: bool,
    /// The target was dead before this strike, so its wounds are only counted.
    pub is_overkill: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    /// Who strikes next, and at whom.
    Choose,
    Die {
        index: u8,
        /// Might that went on the first die of a `6/4+`, and counts on the second too.
        raised: u8,
        is_reroll: bool,
    },
    /// A point of Fate against a wound or, with none left, the wound's damage.
    Wounded,
}

/// What can be done about a die that has failed.
#[derive(Clone, Copy, PartialEq)]
struct Remedies {
    has_free_reroll: bool,
    might_needed: Option<u8>,
}

/// A moment, with all that is needed to go on from it.
pub struct Scene<'a> {
    pub exchange: &'a Exchange,
    pub lists: &'a mut Lists,
    pub now: Moment,
}

impl Step {
    pub const FIRST_DIE: Self = Self::Die { index: 0, raised: 0, is_reroll: false };
}

impl<'a> Scene<'a> {
    pub fn striker(&self) -> &'a Striker {
        &self.exchange.assault.strikers[usize::from(self.now.by)]
    }

    pub fn own(&self) -> Counters {
        self.lists.get(self.now.strikers)[usize::from(self.now.by)]
    }

    pub fn victim(&self) -> Counters {
        self.lists.get(self.now.victims)[usize::from(self.now.at)]
    }

    pub fn blow(&self) -> &'a Blow {
        let [strength, stance] = [self.own(), self.victim()].map(|it| it.variant.unwrap_or(0));
        &self.striker().blows[usize::from(strength)][usize::from(self.now.at)][usize::from(stance)]
    }

    fn with_striker(&mut self, change: impl FnOnce(&mut Counters)) -> Moment {
        Moment { strikers: self.lists.with(self.now.strikers, self.now.by, change), ..self.now }
    }

    fn with_victim(&mut self, change: impl FnOnce(&mut Counters)) -> Moment {
        Moment { victims: self.lists.with(self.now.victims, self.now.at, change), ..self.now }
    }

    pub fn roll_die(
        &mut self,
        index: u8,
        raised: u8,
        is_reroll: bool,
        ways: &mut Vec<Way<Moment>>,
    ) {
        let Some(die) = self.blow().die(index.into()) else { return };
        let (least, own) = (die.least.saturating_sub(raised), self.own());
        let spendable = if die.takes_might { own.points.might } else { 0 };
        let may_reroll = !is_reroll && least <= 6 + spendable;
        let again = |before| {
            let step = Step::Die { index, raised, is_reroll: true };
            (Change::default(), Moment { step, ..before })
        };
        let faces = [1, 2, 3, 4, 5, 6].map(|face: u8| {
            (face < least).then(|| Remedies {
                has_free_reroll: may_reroll && die.rerolls.covers(face),
                might_needed: Some(least - face).filter(|needed| *needed <= spendable),
            })
        });
        let failed = (least > 1).then(|| self.fail(die));
        for alike in faces.chunk_by(PartialEq::eq) {
            let chance = alike.len() as f64 / 6.0;
            let Some(Remedies { has_free_reroll, might_needed }) = alike[0] else {
                ways.extend(Way::among(chance, [self.pass(index, 0)]));
                continue;
            };
            let has_own_reroll = may_reroll && own.has_reroll && die.purpose == Purpose::Wound;
            let rerolled = match has_free_reroll {
                true => Some(again(self.now)),
                false => {
                    has_own_reroll.then(|| again(self.with_striker(|it| it.has_reroll = false)))
                }
            };
            let mended = might_needed.map(|might| self.pass(index, might));
            ways.extend(Way::among(chance, [rerolled, failed, mended].into_iter().flatten()));
        }
    }

    fn pass(&mut self, index: u8, might: u8) -> (Change, Moment) {
        let (blow, index) = (self.blow(), index + 1);
        let die = |raised| Step::Die { index, raised, is_reroll: false };
        let (event, step) = match usize::from(index).checked_sub(blow.hurdles.len()) {
            None => (None, die(0)),
            Some(0) => (Some(Event::Hit), die(0)),
            Some(_) if blow.die(index.into()).is_some() => (None, die(might)),
            Some(_) => (Some(Event::Wound), Step::Wounded),
        };
        let change = Change { event, ..Change::spending(self.exchange.winner, might) };
        (change, Moment { step, ..self.with_striker(|it| it.points.might -= might) })
    }

    fn fail(&mut self, die: Die) -> (Change, Moment) {
        let event = match die.purpose {
            Purpose::PastFriend => Some(Event::FriendHit),
            Purpose::PastMount => Some(Event::MountHit),
            _ => None,
        };
        (Change { event, ..Change::default() }, self.after_roll(self.now))
    }

    pub fn try_fate(&mut self, ways: &mut Vec<Way<Moment>>) {
        let mendable = self.victim().points.might.min(FATE_SAVES_ON - 1);
        let failed = (Change::default(), self.spend_on_fate(0));
        for shortfall in 0..=mendable {
            let after = self.spend_on_fate(shortfall);
            let change = Change::spending(self.exchange.winner.enemy(), shortfall);
            let saved = (change, self.after_roll(after));
            match shortfall {
                0 => ways.extend(Way::among(f64::from(7 - FATE_SAVES_ON) / 6.0, [saved])),
                _ => ways.extend(Way::among(1.0 / 6.0, [failed, saved])),
            }
        }
        if mendable < FATE_SAVES_ON - 1 {
            ways.push(Way::only(f64::from(FATE_SAVES_ON - 1 - mendable) / 6.0, failed.1));
        }
    }

    fn spend_on_fate(&mut self, might: u8) -> Moment {
        let is_last_turn = !self.exchange.carries_over;
        self.with_victim(|Counters { points, .. }| {
            (points.fate, points.might) = (points.fate - 1, points.might - might);
            if is_last_turn {
                points.might = points.might.min(points.fate * MOST_MIGHT_ON_FATE);
            }
        })
    }

    pub fn deal_damage(&mut self, ways: &mut Vec<Way<Moment>>) {
        let damage = self.striker().damage;
        let amounts = damage.least..=damage.most;
        let chance = 1.0 / amounts.len() as f64;
        for amount in amounts {
            let after = self.with_victim(|Counters { points, .. }| {
                points.wounds = points.wounds.saturating_sub(amount);
                points.might *= points.wounds.min(1);
            });
            ways.push(Way::only(chance, self.after_roll(after)));
        }
    }
}
