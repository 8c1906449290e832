//! One effect of a power, with the conditions under which it acts.

use strum::Display;

use super::effect::{Back, Effect, Rider, Save, Symbol};
use super::traits::{Trait, Traits};
use crate::games::sides::{Side, Sides};

/// How far a ranged attack is taken to be, if its range allows and nothing else is typed.
pub const USUAL_DISTANCE: u32 = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Reach {
    Adjacent,
    Ranged,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Class {
    Normal,
    Special,
    /// Made on a figure that leaves an engagement.
    Swipe,
    /// Any other harm with no defense roll, a d20's included.
    Unblockable,
}

/// A turn's place in a matchup, the rarest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Occasion {
    FirstOfFight,
    FirstOfRound,
    Any,
}

/// How the attacker came to stand where it does, in a matchup.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Approach {
    pub occasion: Occasion,
    pub moved: u32,
    /// The Move on its card.
    pub pace: u32,
}

/// What a power asks of an [`Approach`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Motion {
    AtMost(u32),
    Moved,
    /// Within the Move on its card, or beyond it.
    Walked,
    Ran,
    /// It began the turn at least so far away.
    From(u32),
    Engaged,
    /// It began beyond its Move and its range together.
    Far,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clause {
    /// The part that the power's card must be playing.
    pub side: Side,
    pub effect: Effect,
    pub classes: &'static [Class],
    pub reach: Option<Reach>,
    pub within: Option<u32>,
    pub beyond: Option<u32>,
    /// The other card needs a trait from each of these that is not empty.
    pub foe: [Traits; 2],
    pub not_foe: Traits,
    pub own: Traits,
    pub not_own: Traits,
    pub occasion: Occasion,
    /// A matchup sees this for itself. Elsewhere the player says so, by typing the power.
    pub motion: Option<Motion>,
    pub is_first_attack_only: bool,
    pub is_matchup_only: bool,
    /// It acts even though the rest of its power depends on the board.
    pub is_unasked: bool,
}

/// All that a clause can ask about an attack before any die is rolled.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Meeting {
    pub class: Class,
    pub reach: Reach,
    /// The name of the power that the attack is made with.
    pub special: Option<&'static str>,
    pub range: u32,
    pub typed_distance: Option<u32>,
    pub traits: Sides<Traits>,
    /// `None` outside a matchup, where every turn is as it was typed.
    pub approach: Option<Approach>,
    pub is_first_attack: bool,
    /// Its skulls were typed.
    pub is_rolled: bool,
}

/// Why a clause does not act. The later ones are nearer misses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bar {
    ForFriends,
    OtherSide,
    MatchupOnly,
    OtherAttack,
    AlreadyRolled,
    KindOfAttack,
    Occasion,
    Motion,
    Distance,
    OwnCard,
    OtherCard,
    NotTyped,
}

impl Reach {
    pub fn at(distance: u32) -> Self {
        if distance > 1 { Self::Ranged } else { Self::Adjacent }
    }
}

impl Meeting {
    pub fn distance(&self) -> u32 {
        match self.reach {
            Reach::Adjacent => 1,
            Reach::Ranged if self.range > 1 => {
                self.typed_distance.unwrap_or(self.range.min(USUAL_DISTANCE))
            }
            Reach::Ranged => self.typed_distance.unwrap_or(USUAL_DISTANCE),
        }
    }

    /// `None` outside a matchup.
    fn shows(&self, motion: Motion) -> Option<bool> {
        let Approach { moved, pace, .. } = self.approach?;
        let began = self.distance() + moved;
        Some(match motion {
            Motion::AtMost(spaces) => moved <= spaces,
            Motion::Moved => moved > 0,
            Motion::Walked => moved <= pace,
            Motion::Ran => moved > pace,
            Motion::From(spaces) => began >= spaces,
            Motion::Engaged => began == 1,
            Motion::Far => began > pace + self.range,
        })
    }
}

impl Clause {
    pub const ATTACKS: &[Class] = &[Class::Normal, Class::Special];
    pub const ANY_HARM: &[Class] =
        &[Class::Normal, Class::Special, Class::Swipe, Class::Unblockable];

    pub const fn new(side: Side, effect: Effect) -> Self {
        Self {
            side,
            effect,
            classes: Self::ATTACKS,
            reach: None,
            within: None,
            beyond: None,
            foe: [Traits::NONE; 2],
            not_foe: Traits::NONE,
            own: Traits::NONE,
            not_own: Traits::NONE,
            occasion: Occasion::Any,
            motion: None,
            is_first_attack_only: false,
            is_matchup_only: false,
            is_unasked: false,
        }
    }

    pub const fn only(self, classes: &'static [Class]) -> Self {
        Self { classes, ..self }
    }

    pub const fn normal(self) -> Self {
        self.only(&[Class::Normal])
    }

    pub const fn any_harm(self) -> Self {
        self.only(Self::ANY_HARM)
    }

    pub const fn adjacent(self) -> Self {
        Self { reach: Some(Reach::Adjacent), ..self }
    }

    pub const fn ranged(self) -> Self {
        Self { reach: Some(Reach::Ranged), ..self }
    }

    /// Taken to hold, unless a greater distance is typed.
    pub const fn within(self, spaces: u32) -> Self {
        Self { within: Some(spaces), ..self }
    }

    pub const fn beyond(self, spaces: u32) -> Self {
        Self { beyond: Some(spaces), ..self.ranged() }
    }

    pub const fn against(mut self, any_of: &[Trait]) -> Self {
        self.foe[if self.foe[0].is_empty() { 0 } else { 1 }] = Traits::of(any_of);
        self
    }

    pub const fn not_against(self, any_of: &[Trait]) -> Self {
        Self { not_foe: Traits::of(any_of), ..self }
    }

    pub const fn when(self, own: Trait) -> Self {
        Self { own: Traits::of(&[own]), ..self }
    }

    pub const fn unless(self, own: Trait) -> Self {
        Self { not_own: Traits::of(&[own]), ..self }
    }

    pub const fn first_turn(self) -> Self {
        Self { occasion: Occasion::FirstOfFight, ..self }
    }

    pub const fn once_a_round(self) -> Self {
        Self { occasion: Occasion::FirstOfRound, ..self }
    }

    pub const fn moving(self, motion: Motion) -> Self {
        Self { motion: Some(motion), ..self }
    }

    pub const fn unmoved(self) -> Self {
        self.moving(Motion::AtMost(0))
    }

    /// For a charge. Typed, it is taken to hold in the first turn too.
    pub const fn from(self, spaces: u32) -> Self {
        self.first_turn().moving(Motion::From(spaces))
    }

    /// Only while a matchup's cards are apart.
    pub const fn apart(self) -> Self {
        self.in_matchup().moving(Motion::From(2))
    }

    pub const fn first_attack(self) -> Self {
        Self { is_first_attack_only: true, ..self }
    }

    pub const fn in_matchup(self) -> Self {
        Self { is_matchup_only: true, ..self }
    }

    pub const fn unasked(self) -> Self {
        Self { is_unasked: true, ..self }
    }

    /// The other card's traits that it asks about.
    pub fn tests(&self) -> Traits {
        self.foe[0] | self.foe[1] | self.not_foe
    }

    /// The first of its own conditions that `meeting` fails. A clause of the attack that is being
    /// made, `is_of_the_attack`, has no need of a class.
    pub fn bar(&self, meeting: &Meeting, is_of_the_attack: bool, is_typed: bool) -> Option<Bar> {
        let (own, foe) = (meeting.traits[self.side], meeting.traits[self.side.enemy()]);
        let has_one = |card: Traits, any_of: Traits| any_of.is_empty() || card.meets(any_of);
        let is_too_far = meeting.reach == Reach::Ranged
            && self.within.zip(meeting.typed_distance).is_some_and(|(most, typed)| typed > most);
        let is_due = meeting.approach.is_none_or(|it| it.occasion <= self.occasion);
        let is_seen = self.motion.and_then(|motion| meeting.shows(motion));
        // A figure can charge, or step round its enemy, in ways that only the player knows of.
        let is_a_charge = self.occasion == Occasion::FirstOfFight;
        let is_vouched_for =
            is_typed && ((is_a_charge && is_due) || self.motion == Some(Motion::Moved));
        let checks = [
            (Bar::MatchupOnly, self.is_matchup_only && meeting.approach.is_none()),
            (Bar::AlreadyRolled, meeting.is_rolled && !self.follows_the_skulls()),
            (Bar::KindOfAttack, !is_of_the_attack && !self.classes.contains(&meeting.class)),
            (Bar::KindOfAttack, self.reach.is_some_and(|reach| reach != meeting.reach)),
            (Bar::Occasion, !(is_due || (is_a_charge && is_seen.is_some()))),
            (Bar::Motion, is_seen == Some(false) && !is_vouched_for),
            (Bar::Occasion, self.is_first_attack_only && !meeting.is_first_attack),
            (Bar::Distance, is_too_far || self.beyond.is_some_and(|it| meeting.distance() <= it)),
            (Bar::OwnCard, !has_one(own, self.own) || own.meets(self.not_own)),
            (Bar::OtherCard, !self.foe.iter().all(|any_of| has_one(foe, *any_of))),
            (Bar::OtherCard, foe.meets(self.not_foe)),
        ];
        checks.into_iter().find(|(_, fails)| *fails).map(|(bar, _)| bar)
    }

    /// Whether it still has something to do once the attack dice have been rolled.
    fn follows_the_skulls(&self) -> bool {
        match self.effect {
            Effect::Dice(_) | Effect::Symbol(Symbol::RerollAll | Symbol::RerollOne) => {
                self.side == Side::Defender
            }
            Effect::Symbol(Symbol::Valkyrie) => self.side == Side::Defender,
            Effect::FewerDice(_) => self.side == Side::Attacker,
            Effect::Again(_)
            | Effect::D20(_)
            | Effect::Save(Save::Evade(..))
            | Effect::Back(Back::OnEngaging(_))
            | Effect::Rider(Rider::AllSkullsUnblockable | Rider::AllSkullsSlay) => false,
            _ => true,
        }
    }
}
