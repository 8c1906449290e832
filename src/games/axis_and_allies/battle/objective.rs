//! The attacker's objective. Good play serves it, and `?` and alternatives are judged by it.

use super::rules::{Side, Theatre};
use super::solver::Combat;
use super::{Aim, COUNTER, Engagement, Question};
use crate::notation::Parameter;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Objective {
    Win,
    Take,
    /// Against the counter-attack.
    Hold,
    /// The defender's submarines may be out of reach, and they hold no sea zone.
    Clear,
    /// Submarines alone can never hit the defender's planes.
    SinkEveryShip,
}

impl Objective {
    /// The objective that each side's choices serve, unless the aim is profit. It is never [`Self::Hold`].
    pub fn played_for(question: &Question) -> Self {
        let buys = question.purchase().is_some();
        match (question.typed_aim, question.theatre) {
            (Some(Aim::Win), _) => Self::Win,
            (Some(Aim::Take), Theatre::Land) => Self::Take,
            (Some(Aim::Take), Theatre::Sea) => Self::Clear,
            (_, Theatre::Land) if buys || question.armies.attacker.has_troops => Self::Take,
            (_, Theatre::Land) => Self::Win,
            (_, Theatre::Sea) if buys || question.counter.is_some() => Self::Clear,
            (_, Theatre::Sea) => Self::at_sea(question),
        }
    }

    pub fn of(question: &Question) -> Self {
        match question.typed_aim {
            None if question.purchase().is_none() => Self::in_headline(question),
            _ => Self::played_for(question),
        }
    }

    /// The counter-attack changes nothing but whether the territory is held.
    pub fn of_line(question: &Question, line: &Parameter) -> Self {
        if *line == COUNTER { Self::Hold } else { Self::of(question) }
    }

    pub fn in_headline(question: &Question) -> Self {
        let can_hold = question.armies.attacker.has_troops || question.theatre == Theatre::Sea;
        if can_hold && question.counter.is_some() { Self::Hold } else { Self::played_for(question) }
    }

    fn at_sea(question: &Question) -> Self {
        let defender = Engagement::first(question).summary(Side::Defender);
        let mut attackers = Engagement::all(question).map(|wave| wave.summary(Side::Attacker));
        let cannot_hit_planes = attackers.all(|attacker| {
            Combat::dice_against_planes(&attacker).is_empty() && !attacker.dice().is_empty()
        });
        if defender.submarines.units == defender.in_the_fight() {
            Self::Win
        } else if cannot_hit_planes && (1..defender.in_the_fight()).contains(&defender.planes.units)
        {
            Self::SinkEveryShip
        } else {
            Self::Clear
        }
    }

    /// The defender's objective is that the attacker misses its own.
    pub fn in_words(self, side: Side) -> &'static str {
        match (side, self) {
            (Side::Attacker, Self::Win) => "Attacker wins",
            (Side::Attacker, Self::Take) => "Attacker takes it",
            (Side::Defender, Self::Take) => "Defender keeps it",
            (Side::Attacker, Self::Hold) => "Attacker takes and holds it",
            (Side::Defender, Self::Hold) => "Defender has it in the end",
            (Side::Attacker, Self::Clear) => "Attacker clears the zone",
            (Side::Attacker, Self::SinkEveryShip) => "Attacker sinks every ship",
            (Side::Defender, Self::Win | Self::Clear) => "Defender holds",
            (Side::Defender, Self::SinkEveryShip) => "Defender keeps a ship",
        }
    }
}

impl Question {
    /// The aim, if it was typed or the question asks for a best choice.
    pub fn aim(&self) -> Option<Aim> {
        let is_named =
            self.typed_aim.is_some() || self.has_best_play() || self.purchase().is_some();
        match Objective::played_for(self) {
            _ if self.seeks_profit() => Some(Aim::Profit),
            Objective::Win => is_named.then_some(Aim::Win),
            _ => is_named.then_some(Aim::Take),
        }
    }
}
