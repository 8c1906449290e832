//! The states of one side's strikes: who strikes next and at whom, and what can follow each die.

use super::assault::{Blow, Die, MOST_MIGHT_ON_FATE, Purpose, Striker};
use super::exchange::{Counters, Exchange, List, Lists, Order};
use super::rules::Side;
use super::tree::{Change, Event, Transition};

const FATE_SAVES_ON: u8 = 4;

type Transitions = Vec<Transition<State>>;

/// Where things stand between two dice.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// Its place among the exchanges that are being solved together.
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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Step {
    /// Who strikes next, and at whom.
    #[default]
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

/// The remedies for a die that has failed.
#[derive(Clone, Copy, PartialEq)]
struct Remedies {
    has_free_reroll: bool,
    might_needed: Option<u8>,
}

/// A state, with all that is needed to go on from it.
pub struct Scene<'a> {
    pub exchange: &'a Exchange,
    pub lists: &'a mut Lists,
    pub now: State,
}

impl Step {
    pub const FIRST_DIE: Self = Self::Die { index: 0, raised: 0, is_reroll: false };
}

impl<'a> Scene<'a> {
    fn striker(&self) -> &'a Striker {
        &self.exchange.assault.strikers[usize::from(self.now.by)]
    }

    fn own(&self) -> Counters {
        self.lists.get(self.now.strikers)[usize::from(self.now.by)]
    }

    fn victim(&self) -> Counters {
        self.lists.get(self.now.victims)[usize::from(self.now.at)]
    }

    fn blow(&self) -> &'a Blow {
        let [strength, stance] = [self.own(), self.victim()].map(|it| it.variant.unwrap_or(0));
        &self.striker().blows[usize::from(strength)][usize::from(self.now.at)][usize::from(stance)]
    }

    fn with_striker(&mut self, change: impl FnOnce(&mut Counters)) -> State {
        State { strikers: self.lists.with(self.now.strikers, self.now.by, change), ..self.now }
    }

    fn with_victim(&mut self, change: impl FnOnce(&mut Counters)) -> State {
        State { victims: self.lists.with(self.now.victims, self.now.at, change), ..self.now }
    }

    /// Fills in the transitions, and says who chooses among them.
    pub fn expand(&mut self, found: &mut Transitions) -> Side {
        let winner = self.exchange.winner;
        if self.roll_variant(winner, found) || self.roll_variant(winner.enemy(), found) {
            return winner;
        }
        match self.now.step {
            Step::Choose => self.choose(found),
            Step::Die { index, raised, is_reroll } => {
                self.roll_die(index, raised, is_reroll, found)
            }
            Step::Wounded if self.victim().points.fate > 0 => self.try_fate(found),
            Step::Wounded => self.deal_damage(found),
        }
        if self.now.step == Step::Wounded { winner.enemy() } else { winner }
    }

    /// Strengths and footing are known before any choice. In a fixed order each is rolled only when
    /// it is needed, which keeps a big fight small.
    fn roll_variant(&mut self, side: Side, found: &mut Transitions) -> bool {
        let (exchange, now) = (self.exchange, self.now);
        let is_striker = side == exchange.winner;
        let (list, active) =
            if is_striker { (now.strikers, now.by) } else { (now.victims, now.at) };
        let left = self.lists.get(list);
        let unrolled = match (now.step, exchange.order) {
            (Step::Choose, Order::Chosen) => left.iter().position(|it| it.variant.is_none()),
            (Step::Choose, Order::Fixed) => None,
            _ => Some(active.into()).filter(|it: &usize| left[*it].variant.is_none()),
        };
        let Some(place) = unrolled else { return false };
        let variants = exchange.variants(side, place);
        found.extend((0..variants as u8).map(|variant| {
            let list: List = self.lists.with(list, place as u8, |it| it.variant = Some(variant));
            let (strikers, victims) =
                if is_striker { (list, now.victims) } else { (now.strikers, list) };
            Transition::only(1.0 / variants as f64, State { strikers, victims, ..now })
        }));
        true
    }

    fn choose(&mut self, found: &mut Transitions) {
        let (exchange, now) = (self.exchange, self.now);
        let left = self.lists.get(now.strikers);
        let mut strikes = exchange.assault.strikers.iter().zip(left);
        let is_first = strikes.all(|(striker, left)| striker.strikes == left.strikes);
        let mut targets = exchange.next_targets(self.lists.get(now.victims));
        let is_overkill = targets.is_empty();
        targets.extend(is_overkill.then_some(usize::from(now.at)));
        let mut strikers = exchange.next_strikers(left);
        strikers.truncate(if is_overkill { 1 } else { usize::MAX });
        let each = targets.iter().flat_map(|at| strikers.iter().map(|by| (*by as u8, *at as u8)));
        let choices = each.map(|(by, at)| {
            let event = is_first.then_some(Event::FirstStrikeAt(at));
            let change = Change { event, ..Change::default() };
            (change, State { by, at, step: Step::FIRST_DIE, is_overkill, ..now })
        });
        found.extend(Transition::among(1.0, choices));
    }

    fn roll_die(&mut self, index: u8, raised: u8, is_reroll: bool, found: &mut Transitions) {
        let Some(die) = self.blow().die(index.into()) else { return };
        let (least, own) = (die.least.saturating_sub(raised), self.own());
        let spendable = if die.takes_might { own.points.might } else { 0 };
        let may_reroll = !is_reroll && least <= 6 + spendable;
        let again = |before| {
            let step = Step::Die { index, raised, is_reroll: true };
            (Change::default(), State { step, ..before })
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
                found.extend(Transition::among(chance, [self.pass(index, 0)]));
                continue;
            };
            let has_own_reroll = may_reroll && own.has_reroll && die.purpose == Purpose::Wound;
            let rerolled = match has_free_reroll {
                true => Some(self.now),
                false => has_own_reroll.then(|| self.with_striker(|it| it.has_reroll = false)),
            };
            let mended = might_needed.map(|might| self.pass(index, might));
            found.extend(Transition::among(
                chance,
                [rerolled.map(again), failed, mended].into_iter().flatten(),
            ));
        }
    }

    fn pass(&mut self, index: u8, might: u8) -> (Change, State) {
        let (blow, index) = (self.blow(), index + 1);
        let die = |raised| Step::Die { index, raised, is_reroll: false };
        let (event, step) = match usize::from(index).checked_sub(blow.hurdles.len()) {
            None => (None, die(0)),
            Some(0) => (Some(Event::Hit), die(0)),
            Some(_) if blow.die(index.into()).is_some() => (None, die(might)),
            Some(_) => (Some(Event::Wound), Step::Wounded),
        };
        let change = Change { event, ..Change::spending(self.exchange.winner, might) };
        (change, State { step, ..self.with_striker(|it| it.points.might -= might) })
    }

    fn fail(&mut self, die: Die) -> (Change, State) {
        let event = match die.purpose {
            Purpose::PastFriend => Some(Event::FriendHit),
            Purpose::PastMount => Some(Event::MountHit),
            _ => None,
        };
        (Change { event, ..Change::default() }, self.after_roll(self.now))
    }

    fn try_fate(&mut self, found: &mut Transitions) {
        let mendable = self.victim().points.might.min(FATE_SAVES_ON - 1);
        let failed = (Change::default(), self.spend_on_fate(0));
        for shortfall in 0..=mendable {
            let after = self.spend_on_fate(shortfall);
            let change = Change::spending(self.exchange.winner.enemy(), shortfall);
            let saved = (change, self.after_roll(after));
            match shortfall {
                0 => found.extend(Transition::among(f64::from(7 - FATE_SAVES_ON) / 6.0, [saved])),
                _ => found.extend(Transition::among(1.0 / 6.0, [failed, saved])),
            }
        }
        if mendable < FATE_SAVES_ON - 1 {
            found.push(Transition::only(f64::from(FATE_SAVES_ON - 1 - mendable) / 6.0, failed.1));
        }
    }

    fn spend_on_fate(&mut self, might: u8) -> State {
        let is_last_turn = !self.exchange.carries_over;
        self.with_victim(|Counters { points, .. }| {
            (points.fate, points.might) = (points.fate - 1, points.might - might);
            if is_last_turn {
                points.might = points.might.min(points.fate * MOST_MIGHT_ON_FATE);
            }
        })
    }

    fn deal_damage(&mut self, found: &mut Transitions) {
        let damage = self.striker().damage;
        let amounts = damage.least..=damage.most;
        let chance = 1.0 / amounts.len() as f64;
        for amount in amounts {
            let after = self.with_victim(|Counters { points, .. }| {
                points.wounds = points.wounds.saturating_sub(amount);
                points.might *= points.wounds.min(1);
            });
            found.push(Transition::only(chance, self.after_roll(after)));
        }
    }

    /// On to the strike's second roll, a free strike, or the next strike.
    fn after_roll(&mut self, after: State) -> State {
        let again = State { step: Step::FIRST_DIE, is_second_roll: false, ..after };
        if self.blow().is_doubled && !after.is_second_roll {
            return State { is_second_roll: true, ..again };
        }
        let (exchange, at) = (self.exchange, usize::from(after.at));
        let Striker { rends, has_free_strikes, .. } = *self.striker();
        let is_support =
            |at: usize| exchange.assault.targets.get(at).is_some_and(|it| it.is_support);
        let is_dead = self.lists.get(after.victims)[at].points.wounds == 0;
        let is_done_with = is_support(at) || (is_dead && !after.is_overkill);
        if is_done_with && has_free_strikes && is_support(at + 1) {
            return State { at: after.at + 1, ..again };
        }
        let strikers = self.lists.with(after.strikers, after.by, |own| {
            own.strikes -= 1;
            if own.strikes == 0 {
                (own.has_reroll, own.variant) = (false, Some(0));
                own.points.might *= u8::from(exchange.carries_over);
            }
        });
        if rends && self.own().strikes > 1 {
            return State { strikers, ..again };
        }
        // With no later turn, it makes no difference which of two twins has what left.
        let twins = if exchange.carries_over { &[][..] } else { &exchange.twins[exchange.winner] };
        let strikers = self.lists.sorted(strikers, twins);
        let next = State { strikers, by: 0, step: Step::Choose, is_overkill: false, ..again };
        if exchange.living(self.lists.get(after.victims)).next().is_none() {
            // Further strikes are counted against the last to fall.
            return State { at: (0..=at).rfind(|it| !is_support(*it)).unwrap_or(0) as u8, ..next };
        }
        let forget = |it: &mut Counters| it.variant = it.variant.filter(|_| !is_dead).or(Some(0));
        State { victims: self.lists.with(after.victims, after.at, forget), at: 0, ..next }
    }
}
