//! The order of play in a matchup: who chooses what, and what comes next.

use super::question::{Question, Side, Sides};
use super::repertoire::{Action, Repertoire, Stance};
use crate::budget::{Budget, Overrun};
use crate::games::heroscape::notation::Fighter;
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
    Turn(RoundTurn),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RoundTurn {
    pub side: Side,
    /// In the round, this one included.
    left: u8,
    /// That side has had no turn yet.
    is_opening: bool,
    /// Which of its strides it has, once any d20 for that is rolled.
    strides: Option<u8>,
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

impl Step {
    fn by_chance(distance: u32, next: Vec<(Phase, f64)>) -> Self {
        Self { side: Side::First, actions: vec![Action { distance, volley: None }], next }
    }
}

impl Phase {
    /// As it is before any die is rolled in it.
    pub fn afresh(mut self) -> Self {
        if let Self::Turn(turn) = &mut self {
            turn.strides = None;
        }
        self
    }
}

impl Fight {
    pub fn new(question: &Question, budget: &Budget) -> Result<Self, Overrun> {
        let units = question.units();
        let stances = Sides::from_fn(|side| {
            let Fighter { ref figure, class } = question.cards[side];
            let (by, targets) = (units[side].clone(), figure.stat(Stat::Targets));
            let card = Assault { times: 1, is_card: true, ..Assault::default() };
            let assault = Assault { by, class, targets, ..card };
            Stance { assault, enemy: &units[side.enemy()] }
        });
        let ranges = Sides::from_fn(|side| stances[side].range());
        let longer = Side::BOTH.into_iter().find(|side| ranges[*side] > ranges[side.enemy()]);
        let apart = question.distance.unwrap_or(ranges.first.max(ranges.second));
        let (distance, starts) = match question.shots {
            Some(_) => (1, question.starter()),
            None => (apart, question.starter().or(longer)),
        };
        let shots = question.shooter().zip(question.shots.filter(|shots| *shots > 0));
        let repertoires = Sides::try_from_fn(|side| {
            let free_turn = shots.filter(|(shooter, _)| *shooter == side);
            Repertoire::new(&stances[side], distance, free_turn.map(|_| question.distance), budget)
        })?;
        Ok(Self { units, repertoires, distance, starts, shots })
    }

    pub fn first_phase(&self, starts: Option<Side>) -> Phase {
        let round = Round::First(starts);
        self.shots.map_or(Phase::NewRound(round), |(side, left)| Phase::Shots { side, left, round })
    }

    pub fn step(&self, states: &Sides<UnitState>, distance: u32, phase: Phase) -> Step {
        match phase {
            Phase::Shots { side, left, round } => {
                let more = Phase::Shots { side, left: left - 1, round };
                let next = vec![(if left > 1 { more } else { Phase::NewRound(round) }, 1.0)];
                Step { side, actions: self.repertoires[side].free_actions(&states[side]), next }
            }
            Phase::NewRound(round)
                if distance > 1 && Side::BOTH.map(|it| self.advance(it)) != [0; 2] =>
            {
                let advance = |side| (Phase::Advance { side, is_last: false, round }, 0.5);
                Step::by_chance(distance, Side::BOTH.map(advance).into())
            }
            Phase::NewRound(round) => Step::by_chance(distance, self.initiative(round)),
            Phase::Advance { side, is_last, round } => {
                let distances = distance.saturating_sub(self.advance(side)).max(1)..=distance;
                let actions = distances.rev().map(|distance| Action { distance, volley: None });
                let other = Phase::Advance { side: side.enemy(), is_last: true, round };
                let next = if is_last { self.initiative(round) } else { vec![(other, 1.0)] };
                Step { side, actions: actions.collect(), next }
            }
            Phase::Turn(turn) => self.turn(&states[turn.side], distance, turn),
        }
    }

    fn turn(&self, state: &UnitState, distance: u32, turn: RoundTurn) -> Step {
        let RoundTurn { side, left, is_opening, strides } = turn;
        let own = &self.repertoires[side];
        if strides.is_none() && own.strides.len() > 1 && distance > 1 {
            let rolled = |place| Phase::Turn(RoundTurn { strides: Some(place), ..turn });
            let chances = own.strides.iter().map(|(_, chance)| *chance);
            return Step::by_chance(distance, (0..=u8::MAX).map(rolled).zip(chances).collect());
        }
        let occasion = match left + 1 >= TURNS_IN_A_ROUND {
            true if is_opening => Occasion::FirstOfFight,
            true => Occasion::FirstOfRound,
            false => Occasion::Any,
        };
        let (strides, _) = own.strides[usize::from(strides.unwrap_or(0))];
        let is_opening = is_opening && left == TURNS_IN_A_ROUND;
        let reply = RoundTurn { side: side.enemy(), left: left - 1, is_opening, strides: None };
        let next = if left > 1 { Phase::Turn(reply) } else { Phase::NewRound(Round::Later) };
        Step {
            side,
            actions: own.actions(state, distance, occasion, strides),
            next: vec![(next, 1.0)],
        }
    }

    fn advance(&self, side: Side) -> u32 {
        self.repertoires[side].strides[0].0.spaces(Stride::BeforeRound)
    }

    /// Each side rolls a d20, and a tie is rolled again.
    fn initiative(&self, round: Round) -> Vec<(Phase, f64)> {
        let (left, is_opening) = (TURNS_IN_A_ROUND, round != Round::Later);
        let turn = |side| Phase::Turn(RoundTurn { side, left, is_opening, strides: None });
        if let Round::First(Some(side)) = round {
            return vec![(turn(side), 1.0)];
        }
        let bonuses = self.repertoires.each_ref().map(|it| it.initiative);
        let wins = Sides::from_fn(|side| {
            let lead = bonuses[side] - bonuses[side.enemy()];
            f64::from((0..20).map(|lower| (lower + lead).clamp(0, 20)).sum::<i32>())
        });
        Side::BOTH.map(|side| (turn(side), wins[side] / (wins.first + wins.second))).into()
    }
}
