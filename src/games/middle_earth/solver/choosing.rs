//! What comes between two strikes: who strikes next, and at whom.

use super::assault::Striker;
use super::exchange::Order;
use super::lists::{Counters, List};
use super::moment::{Moment, Scene, Step};
use super::tree::{Change, Event, Way};
use crate::games::middle_earth::rules::Side;

impl Scene<'_> {
    /// Fills in the ways on, and says who chooses among them.
    pub fn ways(&mut self, ways: &mut Vec<Way<Moment>>) -> Side {
        let winner = self.exchange.winner;
        if self.roll_variant(winner, ways) || self.roll_variant(winner.enemy(), ways) {
            return winner;
        }
        match self.now.step {
            Step::Choose => self.choose(ways),
            Step::Die { index, raised, is_reroll } => self.roll_die(index, raised, is_reroll, ways),
            Step::Wounded if self.victim().points.fate > 0 => self.try_fate(ways),
            Step::Wounded => self.deal_damage(ways),
        }
        if self.now.step == Step::Wounded { winner.enemy() } else { winner }
    }

    /// Strengths and footing are known before any choice. In a fixed order each is rolled only when
    /// it is needed, which keeps a big fight small.
    fn roll_variant(&mut self, side: Side, ways: &mut Vec<Way<Moment>>) -> bool {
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
        ways.extend((0..variants as u8).map(|variant| {
            let list: List = self.lists.with(list, place as u8, |it| it.variant = Some(variant));
            let (strikers, victims) =
                if is_striker { (list, now.victims) } else { (now.strikers, list) };
            Way::only(1.0 / variants as f64, Moment { strikers, victims, ..now })
        }));
        true
    }

    fn choose(&mut self, ways: &mut Vec<Way<Moment>>) {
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
            (change, Moment { by, at, step: Step::FIRST_DIE, is_overkill, ..now })
        });
        ways.extend(Way::among(1.0, choices));
    }

    /// On to the strike's second roll, a free strike, or the next strike.
    pub fn after_roll(&mut self, after: Moment) -> Moment {
        let again = Moment { step: Step::FIRST_DIE, is_second_roll: false, ..after };
        if self.blow().is_doubled && !after.is_second_roll {
            return Moment { is_second_roll: true, ..again };
        }
        let (exchange, at) = (self.exchange, usize::from(after.at));
        let Striker { rends, has_free_strikes, .. } = *self.striker();
        let is_support =
            |at: usize| exchange.assault.targets.get(at).is_some_and(|it| it.is_support);
        let is_dead = self.lists.get(after.victims)[at].points.wounds == 0;
        let is_done_with = is_support(at) || (is_dead && !after.is_overkill);
        if is_done_with && has_free_strikes && is_support(at + 1) {
            return Moment { at: after.at + 1, ..again };
        }
        let strikers = self.lists.with(after.strikers, after.by, |own| {
            own.strikes -= 1;
            if own.strikes == 0 {
                (own.has_reroll, own.variant) = (false, Some(0));
                own.points.might *= u8::from(exchange.carries_over);
            }
        });
        if rends && self.own().strikes > 1 {
            return Moment { strikers, ..again };
        }
        // With no later turn, it makes no difference which of two twins has what left.
        let twins = if exchange.carries_over { &[][..] } else { &exchange.twins[exchange.winner] };
        let strikers = self.lists.sorted(strikers, twins);
        let next = Moment { strikers, by: 0, step: Step::Choose, is_overkill: false, ..again };
        if exchange.living(self.lists.get(after.victims)).next().is_none() {
            // Further strikes are counted against the last to fall.
            return Moment { at: (0..=at).rfind(|it| !is_support(*it)).unwrap_or(0) as u8, ..next };
        }
        let forget = |it: &mut Counters| it.variant = it.variant.filter(|_| !is_dead).or(Some(0));
        Moment { victims: self.lists.with(after.victims, after.at, forget), at: 0, ..next }
    }
}
