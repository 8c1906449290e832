//! The rules of the strikes: where they stand between two dice, and what can happen next.

use super::assault::{Assault, Blow, Die, MOST_MIGHT_ON_FATE, Purpose, Striker};

const FATE_SAVES_ON: u8 = 4;

/// Models strike and fall in order, so only one striker and one victim need describing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Moment {
    pub step: Step,
    pub striker: u8,
    /// Its place among the striker's Strengths, once that is known.
    strength: Option<u8>,
    strikes_made: u8,
    /// Of a doubled strike.
    is_second_roll: bool,
    might: u8,
    has_reroll: bool,
    pub victim: Victim,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Victim {
    /// Its place among the targets.
    pub target: u8,
    stance: Option<u8>,
    pub wounds: u8,
    fate: u8,
    might: u8,
    /// Every target is dead, and further wounds are only counted.
    is_overkill: bool,
}

/// What is about to be rolled.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Step {
    Strength,
    Stance,
    Die {
        index: u8,
        /// Might that went on the first die of a `6/4+`, and counts on the second too.
        raised: u8,
        is_reroll: bool,
    },
    /// A point of Fate against a wound or, with none left, the wound's damage.
    Wounded,
    #[default]
    Over,
}

/// One way on from a moment. Those with the same `result` are a choice that the roll leaves.
#[derive(Debug, Clone, Copy)]
pub struct Way<To> {
    pub result: u8,
    pub chance: f64,
    pub change: Change,
    pub to: To,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Change {
    pub strikers_might: u8,
    pub victims_might: u8,
    pub fate: u8,
    pub wounds_off: u8,
    pub slays: bool,
    pub event: Option<Event>,
}

/// Something that is only counted.
#[derive(Debug, Clone, Copy)]
pub enum Event {
    Hit,
    Wound,
    FriendHit,
    MountHit,
}

/// What can be done about a die that has failed.
#[derive(Clone, Copy, PartialEq)]
struct Remedies {
    has_free_reroll: bool,
    might_needed: Option<u8>,
}

impl Moment {
    /// Whether a choice here is the victim's and not the striker's.
    pub fn is_victims_choice(self) -> bool {
        self.step == Step::Wounded
    }
}

impl Assault {
    pub(super) fn start(&self) -> Moment {
        let victim = self.victim(0);
        self.ready(self.step_up(0, victim))
    }

    /// Where choices are as good as each other, the first is to be taken.
    pub(super) fn ways(&self, at: Moment, ways: &mut Vec<Way<Moment>>) {
        let mut evenly = |count: usize, to: &dyn Fn(Option<u8>) -> Moment| {
            ways.extend((0..count as u8).map(|result| Way {
                result,
                chance: 1.0 / count as f64,
                change: Change::default(),
                to: self.ready(to(Some(result))),
            }));
        };
        match at.step {
            Step::Strength => {
                evenly(self.striker(at).blows.len(), &|strength| Moment { strength, ..at });
            }
            Step::Stance => evenly(self.stances(at.victim.target.into()), &|stance| Moment {
                victim: Victim { stance, ..at.victim },
                ..at
            }),
            Step::Die { index, raised, is_reroll } => {
                self.roll_die(at, index, raised, is_reroll, ways);
            }
            Step::Wounded if at.victim.fate > 0 => self.try_fate(at, ways),
            Step::Wounded => self.deal_damage(at, ways),
            Step::Over => {}
        }
    }

    fn roll_die(
        &self,
        at: Moment,
        index: u8,
        raised: u8,
        is_reroll: bool,
        ways: &mut Vec<Way<Moment>>,
    ) {
        let Some(die) = self.blow(at).die(index.into()) else { return };
        let least = die.least.saturating_sub(raised);
        let spendable = if die.takes_might { at.might } else { 0 };
        let may_reroll = !is_reroll && least <= 6 + spendable;
        let again = Moment { step: Step::Die { index, raised, is_reroll: true }, ..at };
        let faces = [1, 2, 3, 4, 5, 6].map(|face: u8| {
            (face < least).then(|| Remedies {
                has_free_reroll: may_reroll && die.rerolls.covers(face),
                might_needed: Some(least - face).filter(|needed| *needed <= spendable),
            })
        });
        for (result, alike) in (0..).zip(faces.chunk_by(PartialEq::eq)) {
            let chance = alike.len() as f64 / 6.0;
            let mut offer = |(change, to)| ways.push(Way { result, chance, change, to });
            let Some(Remedies { has_free_reroll, might_needed }) = alike[0] else {
                offer(self.pass(at, index, 0));
                continue;
            };
            if has_free_reroll {
                offer((Change::default(), again));
            } else if may_reroll && at.has_reroll && die.purpose == Purpose::Wound {
                offer((Change::default(), Moment { has_reroll: false, ..again }));
            }
            offer(self.fail(at, die));
            if let Some(might) = might_needed {
                offer(self.pass(at, index, might));
            }
        }
    }

    fn pass(&self, at: Moment, index: u8, might: u8) -> (Change, Moment) {
        let (blow, index) = (self.blow(at), index + 1);
        let die = |raised| Step::Die { index, raised, is_reroll: false };
        let (event, step) = match usize::from(index).checked_sub(blow.hurdles.len()) {
            None => (None, die(0)),
            Some(0) => (Some(Event::Hit), die(0)),
            Some(_) if blow.die(index.into()).is_some() => (None, die(might)),
            Some(_) => (Some(Event::Wound), Step::Wounded),
        };
        let change = Change { strikers_might: might, event, ..Change::default() };
        (change, Moment { step, might: at.might - might, ..at })
    }

    fn fail(&self, at: Moment, die: Die) -> (Change, Moment) {
        let event = match die.purpose {
            Purpose::PastFriend => Some(Event::FriendHit),
            Purpose::PastMount => Some(Event::MountHit),
            _ => None,
        };
        (Change { event, ..Change::default() }, self.after_roll(at))
    }

    fn try_fate(&self, at: Moment, ways: &mut Vec<Way<Moment>>) {
        let spending = |spent: u8| {
            let fate = at.victim.fate - 1;
            let might = (at.victim.might - spent).min(fate * MOST_MIGHT_ON_FATE);
            let change = Change { fate: 1, victims_might: spent, ..Change::default() };
            (change, Moment { victim: Victim { fate, might, ..at.victim }, ..at })
        };
        let saved = |spent| {
            let (change, after) = spending(spent);
            (change, self.after_roll(after))
        };
        let mut offer = |result, faces: u8, (change, to)| {
            ways.push(Way { result, chance: f64::from(faces) / 6.0, change, to });
        };
        let mendable = at.victim.might.min(FATE_SAVES_ON - 1);
        offer(0, 7 - FATE_SAVES_ON, saved(0));
        for shortfall in 1..=mendable {
            offer(shortfall, 1, spending(0));
            offer(shortfall, 1, saved(shortfall));
        }
        if mendable < FATE_SAVES_ON - 1 {
            offer(FATE_SAVES_ON, FATE_SAVES_ON - 1 - mendable, spending(0));
        }
    }

    fn deal_damage(&self, at: Moment, ways: &mut Vec<Way<Moment>>) {
        let damage = self.striker(at).damage;
        let amounts = damage.least..=damage.most;
        let chance = 1.0 / amounts.len() as f64;
        ways.extend(amounts.map(|result| {
            let wounds_off = result.min(at.victim.wounds);
            let victim = Victim { wounds: at.victim.wounds - wounds_off, ..at.victim };
            let slays = wounds_off > 0 && victim.wounds == 0;
            let change = Change { wounds_off, slays, ..Change::default() };
            Way { result, chance, change, to: self.after_roll(Moment { victim, ..at }) }
        }));
    }

    /// On to the strike's second roll, a free strike, the next strike or the next striker.
    fn after_roll(&self, at: Moment) -> Moment {
        if self.blow(at).is_doubled && !at.is_second_roll {
            return self.ready(Moment { is_second_roll: true, ..at });
        }
        let mut at = Moment { is_second_roll: false, ..at };
        let (striker, target) = (self.striker(at), usize::from(at.victim.target));
        let is_support = |target: usize| self.targets.get(target).is_some_and(|it| it.is_support);
        let is_done_with = is_support(target) || (at.victim.wounds == 0 && !at.victim.is_overkill);
        if is_done_with && striker.has_free_strikes && is_support(target + 1) {
            return self.ready(Moment { victim: self.victim(target + 1), ..at });
        }
        at.strikes_made += 1;
        let is_last = at.strikes_made == striker.strikes;
        if is_done_with && (is_last || !striker.rends) {
            at.victim = self.next_victim(at.victim);
        }
        self.ready(if is_last { self.step_up(at.striker + 1, at.victim) } else { at })
    }

    fn next_victim(&self, fallen: Victim) -> Victim {
        let is_in_front = |target: &usize| !self.targets[*target].is_support;
        let last = usize::from(fallen.target);
        if let Some(next) = (last + 1..self.targets.len()).find(is_in_front) {
            return self.victim(next);
        }
        let body = match (0..=last).rfind(is_in_front) {
            Some(ahead) if ahead < last => self.victim(ahead),
            _ => fallen,
        };
        Victim { wounds: 0, fate: 0, might: 0, is_overkill: true, ..body }
    }

    fn victim(&self, place: usize) -> Victim {
        let target = &self.targets[place];
        Victim {
            target: place as u8,
            stance: (self.stances(place) == 1).then_some(0),
            wounds: target.wounds,
            fate: target.fate,
            might: target.purse(u8::MAX),
            is_overkill: false,
        }
    }

    fn step_up(&self, striker: u8, victim: Victim) -> Moment {
        let at = Moment { striker, victim, ..Moment::default() };
        self.strikers.get(usize::from(striker)).map_or(at, |striker| Moment {
            strength: (striker.blows.len() == 1).then_some(0),
            might: striker.might,
            has_reroll: striker.has_reroll,
            ..at
        })
    }

    /// The same moment, at the start of a roll.
    fn ready(&self, at: Moment) -> Moment {
        let step = match (at.strength, at.victim.stance) {
            _ if usize::from(at.striker) == self.strikers.len() => Step::Over,
            (None, _) => Step::Strength,
            (_, None) => Step::Stance,
            _ => Step::Die { index: 0, raised: 0, is_reroll: false },
        };
        Moment { step, ..at }
    }

    fn striker(&self, at: Moment) -> &Striker {
        &self.strikers[usize::from(at.striker)]
    }

    fn blow(&self, at: Moment) -> &Blow {
        let [strength, stance] = [at.strength, at.victim.stance].map(|it| it.unwrap_or(0) as usize);
        &self.striker(at).blows[strength][usize::from(at.victim.target)][stance]
    }
}
