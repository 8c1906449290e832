//! One effect of a power, with the conditions under which it acts.

use serde::Deserialize;
use strum::Display;

use super::effect::{Back, Effect, Rider, Save, Symbol};
use super::traits::{Trait, Traits};
use crate::games::sides::{Side, Sides};

/// How far a ranged attack is taken to be, if its range allows and nothing else is typed.
pub const USUAL_DISTANCE: u32 = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, Deserialize)]
#[strum(serialize_all = "lowercase")]
pub enum Reach {
    Adjacent,
    Ranged,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, Deserialize)]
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
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum Occasion {
    FirstOfFight,
    FirstOfRound,
    #[default]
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

/// A power's condition on an [`Approach`].
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub enum Motion {
    AtMost(u32),
    Moved,
    /// Within the Move on its card, or beyond it.
    Walked,
    Ran,
    /// The turn began at least so far apart. With [`Occasion::FirstOfFight`], this is a charge.
    From(u32),
    Engaged,
    /// The turn began beyond the attacker's Move and range together.
    Far,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, bound = "'de: 'static")]
pub struct Clause {
    /// The part that the power's card must be playing.
    pub side: Side,
    pub effect: Effect,
    #[serde(default = "attacks")]
    pub classes: Vec<Class>,
    pub reach: Option<Reach>,
    /// Taken to hold, unless a greater distance is typed.
    pub within: Option<u32>,
    pub beyond: Option<u32>,
    /// The other card needs a trait from each of these.
    #[serde(default)]
    pub against: Vec<Traits>,
    #[serde(default)]
    pub not_against: Traits,
    /// A trait that its own card needs.
    pub when: Option<Trait>,
    pub unless: Option<Trait>,
    #[serde(default)]
    pub occasion: Occasion,
    /// A matchup sees this for itself. Elsewhere the player says so, by typing the power.
    pub motion: Option<Motion>,
    #[serde(default)]
    pub is_first_attack_only: bool,
    #[serde(default)]
    pub is_matchup_only: bool,
    /// The clause acts even though the rest of its power depends on the board.
    #[serde(default)]
    pub is_unasked: bool,
}

fn attacks() -> Vec<Class> {
    vec![Class::Normal, Class::Special]
}

/// All that a clause can ask about an attack before any die is rolled.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AttackContext {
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
pub enum UnmetCondition {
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

impl AttackContext {
    pub fn distance(&self) -> u32 {
        let usual = if self.range > 1 { self.range.min(USUAL_DISTANCE) } else { USUAL_DISTANCE };
        if self.reach == Reach::Adjacent { 1 } else { self.typed_distance.unwrap_or(usual) }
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
    /// The other card's traits that it asks about.
    pub fn tests(&self) -> Traits {
        self.against.iter().fold(self.not_against, |all, any_of| all | *any_of)
    }

    /// The first of its own conditions that `context` fails. A clause of the attack that is being
    /// made, `is_of_the_attack`, has no need of a class.
    pub fn unmet(
        &self,
        context: &AttackContext,
        is_of_the_attack: bool,
        is_typed: bool,
    ) -> Option<UnmetCondition> {
        use UnmetCondition as Unmet;
        let (own, foe) = (context.traits[self.side], context.traits[self.side.enemy()]);
        let is_too_far = context.reach == Reach::Ranged
            && self.within.zip(context.typed_distance).is_some_and(|(most, typed)| typed > most);
        let is_due = context.approach.is_none_or(|it| it.occasion <= self.occasion);
        let is_seen = self.motion.and_then(|motion| context.shows(motion));
        // A figure can charge, or step round its enemy, in ways that only the player knows of.
        let is_a_charge = self.occasion == Occasion::FirstOfFight;
        let may_be_so = (is_a_charge && is_due) || self.motion == Some(Motion::Moved);
        let is_too_near = self.beyond.is_some_and(|spaces| context.distance() <= spaces);
        let has_class = is_of_the_attack || self.classes.contains(&context.class);
        let checks = [
            (Unmet::MatchupOnly, self.is_matchup_only && context.approach.is_none()),
            (Unmet::AlreadyRolled, context.is_rolled && !self.follows_the_skulls()),
            (UnmetCondition::KindOfAttack, !has_class),
            (Unmet::KindOfAttack, self.reach.is_some_and(|reach| reach != context.reach)),
            (Unmet::Occasion, !(is_due || (is_a_charge && is_seen.is_some()))),
            (Unmet::Motion, is_seen == Some(false) && !(is_typed && may_be_so)),
            (Unmet::Occasion, self.is_first_attack_only && !context.is_first_attack),
            (UnmetCondition::Distance, is_too_far || is_too_near),
            (Unmet::OwnCard, self.when.is_some_and(|it| !own.has(it))),
            (Unmet::OwnCard, self.unless.is_some_and(|it| own.has(it))),
            (
                UnmetCondition::OtherCard,
                !foe.meets_each(&self.against) || foe.meets(self.not_against),
            ),
        ];
        checks.into_iter().find(|(_, fails)| *fails).map(|(unmet, _)| unmet)
    }

    /// Whether it still has something to do once the attack dice have been rolled.
    fn follows_the_skulls(&self) -> bool {
        match self.effect {
            Effect::Dice(_) => self.side == Side::Defender,
            Effect::Symbol(Symbol::RerollAll | Symbol::RerollOne | Symbol::Valkyrie) => {
                self.side == Side::Defender
            }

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
