//! Both sides' forces, and the salvo that each fires at each kind of target.

use super::casualties::Target;
use super::roster::{Place, Reach, Roster};
use super::salvo::{Earlier, Loaded, Salvo, Salvos, Shots};
use super::table::State;
use crate::budget::{Held, Overrun};
use crate::games::axis_and_allies::battle::solver::combat::{Combat, Facing, Phase};
use crate::games::axis_and_allies::battle::solver::work::Work;
use crate::games::axis_and_allies::rules::Dice;
use crate::games::sides::{Side, Sides};

/// Two phases, against each [`Roster::kind`].
const SALVOS_A_FORCE: usize = 16;

#[derive(Debug)]
pub struct Gunnery<'a> {
    pub rosters: Sides<Roster<'a>>,
    combat: Combat,
    salvos: Salvos<'a>,
    /// Where in `known` each salvo of each force is, counting from 1, once it has been fired.
    fired: Sides<Vec<[u32; SALVOS_A_FORCE]>>,
    known: Vec<Loaded>,
    work: &'a Work<'a>,
    held: Held<'a>,
}

/// What one side takes in one phase of a round.
#[derive(Debug, Clone, Copy)]
pub struct Blow {
    /// The force that takes it.
    pub place: Place,
    pub salvo: Salvo,
    /// The chance that the side is left as it was.
    pub misses: f64,
}

pub type Fire = Sides<Blow>;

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
    pub fn target(&self, side: Side) -> Target<'_> {
        Target { roster: &self.rosters[side], salvos: &self.salvos, work: self.work }
    }

    /// `weight` is about the chance of `state`.
    #[inline(always)]
    pub fn fire(
        &mut self,
        state: State,
        phase: Phase,
        bombardment: Dice,
        weight: f64,
    ) -> Result<Fire, Overrun> {
        let on_attacker = self.salvo(Side::Defender, state, phase, Dice::NONE)?;
        let on_defender = self.salvo(Side::Attacker, state, phase, bombardment)?;
        Ok(Sides {
            attacker: self.blow(Side::Attacker, state.attacker, phase, on_attacker, weight),
            defender: self.blow(Side::Defender, state.defender, phase, on_defender, weight),
        })
    }

    #[inline(always)]
    fn blow(&self, side: Side, before: Place, phase: Phase, known: u32, weight: f64) -> Blow {
        let target = self.target(side);
        let place = match phase {
            Phase::FirstStrike => before,
            Phase::GeneralFire => target.roster.having_fired(before),
        };
        let Loaded { mut salvo, together } = self.known[known as usize];
        if let (Earlier::One(shots), Some(roll)) = (salvo.earlier, together)
            && target.is_unlimited(place, shots, weight)
        {
            salvo = Salvo { earlier: Earlier::None, last: Shots { reach: Reach::Anything, roll } };
        }
        Blow {
            place,
            salvo,
            misses: if place == before { target.misses(place, &salvo) } else { 0.0 },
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
        let slot = 2 * self.rosters[side.enemy()].kind(state[side.enemy()]) + phase as usize;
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

impl Fire {
    #[inline(always)]
    pub fn hits_nothing(&self) -> f64 {
        self.attacker.misses * self.defender.misses
    }
}
