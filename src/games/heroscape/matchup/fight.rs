//! The order of play in a matchup: who chooses what, and what comes next.

use super::question::{Question, Side, Sides};
use super::repertoire::{Action, Repertoire, Stance};
use crate::budget::{Budget, Overrun};
use crate::games::heroscape::rules::effect::Stride;
use crate::games::heroscape::rules::{Assault, Occasion, Stat, Unit};
use crate::games::heroscape::solver::UnitState;

const TURNS_IN_A_ROUND: u8 = 6;

#[derive(Debug)]
pub struct Fight {
    pub units: Sides<Unit>,
    pub repertoires: Sides<Repertoire>,
    /// As round one begins.
    pub distance: u32,
    /// `None` leaves round one to the roll for initiative.
    pub starts: Option<Side>,
    /// The card with free turns, and how many it has.
    pub shots: Option<(Side, u8)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Phase {
    Shots {
        side: Side,
        left: u8,
        round: Round,
    },
    NewRound(Round),
    /// A move that a power gives before the roll for initiative.
    Advance {
        side: Side,
        is_last: bool,
        round: Round,
    },
    Turn {
        side: Side,
        left: u8,
        /// It is that side's first of the fight.
        is_opening: bool,
        /// Which of its strides it has, once any d20 for that is rolled.
        strides: Option<u8>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Round {
    First(Option<Side>),
    Later,
}

/// One of the actions is chosen, and then one of the phases follows by chance.
pub struct Step {
    pub side: Side,
    pub actions: Vec<Action>,
    pub next: Vec<(Phase, f64)>,
}

impl Phase {
    /// As it is before any die is rolled in it.
    pub fn afresh(mut self) -> Self {
        if let Self::Turn { strides, .. } = &mut self {
            *strides = None;
        }
        self
    }
}

impl Fight {
    pub fn new(question: &Question, budget: &Budget) -> Result<Self, Overrun> {
        let units = question.units();
        let stances = Sides::from_fn(|side| {
            let card = &question.cards[side];
            let (by, targets) = (units[side].clone(), card.figure.stat(Stat::Targets));
            let assault = Assault {
                by,
                times: 1,
                class: card.class,
                is_card: true,
                targets,
                ..Assault::default()
            };
            Stance { assault, enemy: &units[side.enemy()] }
        });
        let ranges = Sides::from_fn(|side| stances[side].range());
        let longer = Side::BOTH.into_iter().find(|side| ranges[*side] > ranges[side.enemy()]);
        let (distance, starts) = match question.shots {
            Some(_) => (1, question.starter()),
            None => (
                question.distance.unwrap_or(ranges.first.max(ranges.second)),
                question.starter().or(longer),
            ),
        };
        let shots = question.shooter().zip(question.shots.filter(|shots| *shots > 0));
        let repertoire = |side: Side| {
            let free_turn =
                shots.filter(|(shooter, _)| *shooter == side).map(|_| question.distance);
            Repertoire::new(&stances[side], distance, free_turn, budget)
        };
        let repertoires =
            Sides { first: repertoire(Side::First)?, second: repertoire(Side::Second)? };
        Ok(Self { units, repertoires, distance, starts, shots })
    }

    pub fn first_phase(&self, starts: Option<Side>) -> Phase {
        let round = Round::First(starts);
        self.shots.map_or(Phase::NewRound(round), |(side, left)| Phase::Shots { side, left, round })
    }

    pub fn step(&self, states: &Sides<UnitState>, distance: u32, phase: Phase) -> Step {
        let by_chance = |next| Step {
            side: Side::First,
            actions: vec![Action { distance, volley: None }],
            next,
        };
        match phase {
            Phase::Shots { side, left, round } => {
                let next = if left > 1 {
                    Phase::Shots { side, left: left - 1, round }
                } else {
                    Phase::NewRound(round)
                };
                Step {
                    side,
                    actions: self.repertoires[side].free_actions(&states[side]),
                    next: vec![(next, 1.0)],
                }
            }
            Phase::NewRound(round) => {
                by_chance(match Side::BOTH.map(|it| distance > 1 && self.advance(it) > 0) {
                    [false, false] => self.initiative(round),
                    _ => Side::BOTH
                        .map(|side| (Phase::Advance { side, is_last: false, round }, 0.5))
                        .into(),
                })
            }
            Phase::Advance { side, is_last, round } => {
                let distances =
                    (distance.saturating_sub(self.advance(side)).max(1)..=distance).rev();
                let actions = distances.map(|distance| Action { distance, volley: None }).collect();
                let other = Phase::Advance { side: side.enemy(), is_last: true, round };
                Step {
                    side,
                    actions,
                    next: if is_last { self.initiative(round) } else { vec![(other, 1.0)] },
                }
            }
            Phase::Turn { side, left, is_opening, strides } => {
                let own = &self.repertoires[side];
                if strides.is_none() && own.strides.len() > 1 && distance > 1 {
                    let rolled =
                        |place| Phase::Turn { side, left, is_opening, strides: Some(place) };
                    return by_chance(
                        (0..=u8::MAX)
                            .zip(&own.strides)
                            .map(|(it, (_, chance))| (rolled(it), *chance))
                            .collect(),
                    );
                }
                let occasion = match left + 1 >= TURNS_IN_A_ROUND {
                    true if is_opening => Occasion::FirstOfFight,
                    true => Occasion::FirstOfRound,
                    false => Occasion::Any,
                };
                let is_opening = is_opening && left == TURNS_IN_A_ROUND;
                let next = match left {
                    1 => Phase::NewRound(Round::Later),
                    _ => Phase::Turn {
                        side: side.enemy(),
                        left: left - 1,
                        is_opening,
                        strides: None,
                    },
                };
                let (strides, _) = own.strides[usize::from(strides.unwrap_or(0))];
                Step {
                    side,
                    actions: own.actions(&states[side], distance, occasion, strides),
                    next: vec![(next, 1.0)],
                }
            }
        }
    }

    fn advance(&self, side: Side) -> u32 {
        self.repertoires[side].strides[0].0.spaces(Stride::BeforeRound)
    }

    /// Each side rolls a d20, and a tie is rolled again.
    fn initiative(&self, round: Round) -> Vec<(Phase, f64)> {
        let turn = |side| Phase::Turn {
            side,
            left: TURNS_IN_A_ROUND,
            is_opening: round != Round::Later,
            strides: None,
        };
        if let Round::First(Some(side)) = round {
            return vec![(turn(side), 1.0)];
        }
        let wins = Sides::from_fn(|side| {
            let lead =
                self.repertoires[side].initiative - self.repertoires[side.enemy()].initiative;
            f64::from((0..20).map(|lower| (lower + lead).clamp(0, 20)).sum::<i32>())
        });
        Side::BOTH.map(|side| (turn(side), wins[side] / (wins.first + wins.second))).into()
    }
}
