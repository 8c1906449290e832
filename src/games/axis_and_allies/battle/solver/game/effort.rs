//! How much work a game would take, and how much it may.
//!
//! The limits are counts and not times, so a question has the same answer on every machine.

use super::rules::{Side, Sides, Unit};
use super::{Engagement, Preference, Pruning, Question};

/// A game this small is not pruned beyond twins, so that profit breaks every tie.
const STEPS_OF_A_SMALL_GAME: f64 = 5e7;
const MOST_STATES: f64 = 1.5e6;

#[derive(Debug, Clone, Copy)]
pub struct Effort {
    most_steps: f64,
    /// Whether a side may skip only those choices that are provably no better.
    must_prove: Sides<bool>,
}

/// One side of one wave.
#[derive(Debug, Clone, Copy)]
pub struct Size {
    forces: f64,
    hit_points: f64,
    picks: bool,
}

impl Size {
    pub fn new(engagement: &Engagement, side: Side, forces: f64) -> Self {
        let hit_points = engagement.forces[side].hit_points() as f64;
        Self { forces, hit_points, picks: engagement.question.picks(side) }
    }

    /// Without listing the forces.
    fn guess(engagement: &Engagement, side: Side, pruning: Pruning) -> Self {
        let (question, force) = (engagement.question, engagement.forces[side]);
        let submarines = f64::from(force.units[Unit::Submarine]);
        let mut forces = match question.picks(side) {
            true => {
                let preference = Preference::new(engagement, side, pruning);
                let stacks = preference.stacks(&preference.kinds, force.units);
                stacks * f64::from(force.carrier_hits + 1) + f64::from(force.free_hits)
            }
            false => (submarines + 1.0) * (force.hit_points() as f64 - submarines + 1.0),
        };
        if question.submerges(side) || engagement.may_be_left_sinking(side) {
            forces *= 1.0 + submarines / 2.0;
        }
        Self::new(engagement, side, forces)
    }

    /// About how many others each force could choose to be left with.
    fn reach(self) -> f64 {
        if self.picks {
            (self.forces / 4.0).max(self.hit_points / 2.0)
        } else {
            self.hit_points / 2.0
        }
    }
}

impl Effort {
    /// For good play.
    pub const GOOD: Self =
        Self { most_steps: 5e6, must_prove: Sides { attacker: false, defender: false } };
    /// For good play, where a fixed order can be far off.
    pub const GOOD_IF_SUBTLE: Self = Self { most_steps: 5e7, ..Self::GOOD };

    /// For `best`. A side that `battle` leaves to good play keeps to the same choices as there.
    pub fn best(battle: &Question) -> Self {
        Self { most_steps: 1e9, must_prove: Sides::from_fn(|side| battle.picks(side)) }
    }

    pub fn shared_by(self, games: usize) -> Self {
        Self { most_steps: self.most_steps / games as f64, ..self }
    }

    /// Listing more than this for one side would use up the effort.
    pub(super) fn most_forces(self) -> usize {
        self.most_steps.sqrt() as usize
    }

    /// `None` if the game looks too large however it is pruned.
    pub(super) fn pruning_for(self, question: &Question) -> Option<Sides<Pruning>> {
        let covers = |effort: Self, pruning: &Sides<Pruning>| {
            let size =
                |wave: Engagement| Sides::from_fn(|side| Size::guess(&wave, side, pruning[side]));
            effort.covers(question, &Engagement::all(question).map(size).collect::<Vec<_>>())
        };
        let with = |proved: Pruning| {
            let roughly =
                if Pruning::weaker_is_close(question) { Pruning::Weaker } else { Pruning::Twins };
            Sides::from_fn(|side| if self.must_prove[side] { proved } else { roughly })
        };
        let small = Self { most_steps: self.most_steps.min(STEPS_OF_A_SMALL_GAME), ..self };
        let is_pruned = Pruning::weaker_is_sound(question) && !covers(small, &with(Pruning::Twins));
        Some(with(if is_pruned { Pruning::Weaker } else { Pruning::Twins }))
            .filter(|it| covers(self, it))
    }

    pub(super) fn covers(self, question: &Question, waves: &[Sides<Size>]) -> bool {
        let states = |wave: &Sides<Size>| wave.attacker.forces * wave.defender.forces;
        let steps = |wave @ Sides { attacker, defender }: &Sides<Size>| {
            let rolling = 50.0 + 4.0 * (attacker.hit_points + defender.hit_points);
            let picking = attacker.reach() + defender.reach() * (1.5 + attacker.hit_points / 8.0);
            // Limited hits make more choices, and a first strike is a second exchange.
            states(wave) * (rolling + picking) * if question.has_submarines() { 3.0 } else { 1.0 }
        };
        let rounds = question.rounds.map_or(1.0, f64::from);
        rounds * waves.iter().map(states).sum::<f64>() <= MOST_STATES
            && rounds * waves.iter().map(steps).sum::<f64>() <= self.most_steps
    }
}

/// Whether `best` can be expected to be proved for this battle, in which a side picks.
pub fn is_within_reach(question: &Question) -> bool {
    // A guess can fall short, so this leaves room.
    let effort = Effort::best(question).shared_by(2);
    if !question.has_fleets() {
        return effort.pruning_for(question).is_some();
    }
    let scrambles = question.scrambles();
    let landings = usize::from(question.waves()[0].landed.total()) + 2;
    let effort = effort.shared_by(scrambles.len() * landings);
    let on_land = question.best_landing(scrambles[0]);
    let at_sea = question.at_sea(question.armies.defender.scramble);
    [on_land, at_sea].iter().all(|battle| effort.pruning_for(battle).is_some())
}
