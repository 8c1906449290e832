//! Both sides' forces, and the salvo that each fires at each kind of target.

use super::casualties::{Blow, Left, Target};
use super::roster::Roster;
use super::salvo::{Salvo, Salvos};
use super::table::State;
use crate::budget::{Held, Overrun};
use crate::games::axis_and_allies::battle::solver::combat::{Combat, Facing, Phase};
use crate::games::axis_and_allies::battle::solver::work::Work;
use crate::games::axis_and_allies::rules::{Dice, Muster};
use crate::games::sides::{Side, Sides};

/// Two phases, against each [`kind_of_target`].
const SALVOS_A_FORCE: usize = 16;

#[derive(Debug)]
pub struct Gunnery<'a> {
    pub rosters: Sides<Roster<'a>>,
    combat: Combat,
    salvos: Salvos<'a>,
    /// Where in `known` each salvo of each force is, counting from 1, once it has been fired.
    fired: Sides<Vec<[u32; SALVOS_A_FORCE]>>,
    known: Vec<Salvo>,
    work: &'a Work<'a>,
    held: Held<'a>,
}

/// One phase of a round in one state.
#[derive(Debug, Clone, Copy)]
pub struct Fire {
    /// The forces that take the hits.
    targets: State,
    /// Where in `known` the salvo is that each side takes.
    salvos: Sides<u32>,
}

impl<'a> Gunnery<'a> {
    pub fn new(combat: Combat, is_low_luck: bool, work: &'a Work<'a>) -> Self {
        let (rosters, fired, known) = Default::default();
        let (salvos, held) = (Salvos::new(work, is_low_luck), work.holding_nothing());
        Self { rosters, combat, salvos, fired, known, work, held }
    }

    pub fn field(&mut self, side: Side, roster: Roster<'a>) {
        self.fired[side] = vec![Default::default(); roster.musters.len()];
        self.rosters[side] = roster;
    }

    #[inline(always)]
    pub fn facing(&self, state: State) -> Facing<'_> {
        let Sides { attacker, defender } = &self.rosters;
        Sides {
            attacker: attacker.muster(state.attacker),
            defender: defender.muster(state.defender),
        }
    }

    #[inline(always)]
    pub fn fire(&mut self, state: State, phase: Phase, bombardment: Dice) -> Result<Fire, Overrun> {
        let salvos = Sides {
            attacker: self.salvo(Side::Defender, state, phase, Dice::NONE)?,
            defender: self.salvo(Side::Attacker, state, phase, bombardment)?,
        };
        let target = |side: Side| match phase {
            Phase::FirstStrike => state[side],
            Phase::GeneralFire => self.rosters[side].having_fired(state[side]),
        };
        Ok(Fire {
            targets: Sides { attacker: target(Side::Attacker), defender: target(Side::Defender) },
            salvos,
        })
    }

    /// `room` is for what any earlier hits leave.
    #[inline(always)]
    pub fn blows<'b>(
        &'b self,
        fire: Fire,
        weight: f64,
        room: &'b mut Sides<Left>,
    ) -> Sides<Blow<'b>> {
        let (salvos, work) = (&self.salvos, self.work);
        let target = |side: Side| Target {
            roster: &self.rosters[side],
            place: fire.targets[side],
            weight,
            salvos,
            work,
        };
        let salvo = |side: Side| &self.known[fire.salvos[side] as usize];
        Sides {
            attacker: target(Side::Attacker).take(salvo(Side::Attacker), &mut room.attacker),
            defender: target(Side::Defender).take(salvo(Side::Defender), &mut room.defender),
        }
    }

    #[inline(always)]
    fn salvo(
        &mut self,
        side: Side,
        state: State,
        phase: Phase,
        bombardment: Dice,
    ) -> Result<u32, Overrun> {
        let slot = 2 * kind_of_target(self.rosters[side.enemy()].muster(state[side.enemy()]))
            + phase as usize;
        match self.fired[side][state[side] as usize][slot] {
            fired if fired > 0 && bombardment.is_empty() => Ok(fired - 1),
            _ => self.add_salvo(side, state, phase, bombardment, slot),
        }
    }

    #[cold]
    fn add_salvo(
        &mut self,
        side: Side,
        state: State,
        phase: Phase,
        bombardment: Dice,
        slot: usize,
    ) -> Result<u32, Overrun> {
        let mut volley = self.combat.volley(side, phase, self.facing(state));
        volley.bombardment = bombardment;
        self.held.reserve(&mut self.known, 1)?;
        self.known.push(self.salvos.of(volley)?);
        if bombardment.is_empty() {
            self.fired[side][state[side] as usize][slot] = self.known.len() as u32;
        }
        Ok(self.known.len() as u32 - 1)
    }
}

/// The chance that `blows` hit nothing in `state`.
#[inline(always)]
pub fn misses(blows: &Sides<Blow>, state: State) -> f64 {
    blows.attacker.misses(state.attacker) * blows.defender.misses(state.defender)
}

/// All that a volley asks about its target, as a number under 8.
#[inline(always)]
fn kind_of_target(target: &Muster) -> usize {
    usize::from(target.submarines.units > 0)
        + 2 * usize::from(target.planes.units > 0)
        + 4 * usize::from(target.has_destroyer())
}
