//! Both sides' forces, the salvo that each fires, and the casualties that it causes.

use std::ops::Range;

use super::rules::{Dice, ForceSummary, Side, Sides};
use super::{
    Combat, Earlier, Facing, ForceTable, Loaded, Phase, Place, Reach, Result, Roll, Salvo, Salvos,
    Shots, State, Work,
};
use crate::budget::Held;

/// Two phases, against each [`ForceTable::kind`].
const SALVOS_A_FORCE: usize = 16;

pub struct Gunnery<'a> {
    pub forces: Sides<ForceTable<'a>>,
    combat: Combat,
    salvos: Salvos<'a>,
    /// Where in `known` each salvo of each force is, counting from 1, once it has been fired.
    fired: Sides<Vec<[u32; SALVOS_A_FORCE]>>,
    known: Vec<Loaded>,
    work: &'a Work<'a>,
    held: Held<'a>,
}

/// The fire that one side takes in one phase of a round.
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
    pub fn new(combat: Combat, is_low_luck: bool, work: &'a Work) -> Self {
        let (forces, fired, known) = Default::default();
        let (salvos, held) = (Salvos::new(work, is_low_luck), work.holding_nothing());
        Self { forces, combat, salvos, fired, known, work, held }
    }

    pub fn field(&mut self, side: Side, forces: ForceTable<'a>) {
        self.fired[side] = vec![Default::default(); forces.summaries.len()];
        self.forces[side] = forces;
    }

    #[inline(always)]
    pub fn facing(&self, state: State) -> Facing<'_> {
        let attacker = self.forces.attacker.summary(state.attacker);
        Sides { attacker, defender: self.forces.defender.summary(state.defender) }
    }

    #[inline(always)]
    pub fn target(&self, side: Side) -> Target<'_> {
        Target { forces: &self.forces[side], salvos: &self.salvos, work: self.work }
    }

    /// `weight` is about the chance of `state`.
    #[inline(always)]
    pub fn fire(
        &mut self,
        state: State,
        phase: Phase,
        bombardment: Dice,
        weight: f64,
    ) -> Result<Fire> {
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
            Phase::GeneralFire => target.forces.having_fired(before),
        };
        let Loaded { mut salvo, together } = self.known[known as usize];
        if let (Earlier::One(shots), Some(roll)) = (salvo.earlier, together)
            && target.is_unlimited(place, shots, weight)
        {
            salvo = Salvo { earlier: Earlier::None, last: Shots { reach: Reach::Anything, roll } };
        }
        let misses = if place == before { target.misses(place, &salvo) } else { 0.0 };
        Blow { place, salvo, misses }
    }

    #[inline(always)]
    fn salvo(&mut self, side: Side, state: State, phase: Phase, bombardment: Dice) -> Result<u32> {
        let slot = 2 * self.forces[side.enemy()].kind(state[side.enemy()]) + phase as usize;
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
    ) -> Result<u32> {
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

/// One side under fire. Each way to take hits calls `left` with the forces that may be left and
/// their chances, less those that are negligible in a state with this `weight`. A force may come twice.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub forces: &'a ForceTable<'a>,
    pub salvos: &'a Salvos<'a>,
    pub work: &'a Work<'a>,
}

impl Target<'_> {
    /// The numbers of hits that are worth following.
    #[inline(always)]
    pub fn likely(self, roll: Roll, weight: f64) -> Range<usize> {
        self.salvos.spread(roll).likely(weight, self.work)
    }

    /// Whether so few of these hits are likely that their limit makes no difference.
    #[inline(always)]
    pub fn is_unlimited(self, place: Place, Shots { reach, roll }: Shots, weight: f64) -> bool {
        self.likely(roll, weight).end <= self.forces.unlimited(place, reach) + 1
    }

    /// The chance that the force is unhurt.
    #[inline(always)]
    pub fn misses(self, place: Place, salvo: &Salvo) -> f64 {
        let misses = |reach, roll| match self.forces.can_be_hit(place, reach) {
            true => self.salvos.spread(roll).exactly[0],
            false => 1.0,
        };
        let last = misses(salvo.last.reach, salvo.last.roll);
        match salvo.earlier {
            Earlier::None => last,
            Earlier::One(Shots { reach, roll }) => last * misses(reach, roll),
            Earlier::Both { submarines, planes } => {
                last * misses(Reach::NotPlanes, submarines) * misses(Reach::NotSubmarines, planes)
            }
        }
    }

    #[inline(always)]
    pub fn take_salvo(
        self,
        place: Place,
        salvo: &Salvo,
        weight: f64,
        mut left: impl FnMut(Place, f64),
    ) {
        if salvo.earlier == Earlier::None {
            return self.take(place, salvo.last, weight, left);
        }
        self.take_earlier(place, salvo.earlier, weight, |place, first| {
            self.take(place, salvo.last, weight * first, |place, then| left(place, first * then));
        });
    }

    #[inline(always)]
    pub fn take_earlier(
        self,
        place: Place,
        earlier: Earlier,
        weight: f64,
        mut left: impl FnMut(Place, f64),
    ) {
        match earlier {
            Earlier::None => left(place, 1.0),
            Earlier::One(shots) => self.take(place, shots, weight, left),
            Earlier::Both { submarines, planes } => {
                self.take_both(place, submarines, planes, weight, left);
            }
        }
    }

    #[inline(always)]
    pub fn take(self, place: Place, shots: Shots, weight: f64, mut left: impl FnMut(Place, f64)) {
        let (path, spread) = (self.forces.path(place, shots.reach), self.salvos.spread(shots.roll));
        let (likely, end) = (spread.likely(weight, self.work), path.len() - 1);
        let (path_so_far, exactly) = (&path[..likely.end.min(end)], &spread.exactly[..likely.end]);
        for hits in likely.start..path_so_far.len() {
            left(path_so_far[hits], exactly[hits]);
        }
        if likely.end > end {
            left(path[end], spread.at_least[end]);
        }
    }

    /// Hits from submarines and from planes fall as if they could strike anything, until they come
    /// to a unit that only a kind which is used up could strike. The rest are of the other kind.
    #[inline(never)]
    fn take_both(
        self,
        place: Place,
        submarines: Roll,
        planes: Roll,
        weight: f64,
        mut left: impl FnMut(Place, f64),
    ) {
        let path = self.forces.path(place, Reach::Anything);
        let stop = |hits: usize, count: fn(&ForceSummary) -> u16| {
            let count = |place: &Place| usize::from(count(self.forces.summary(*place)));
            path.partition_point(|later| count(later) + hits >= count(&place)) - 1
        };
        let [submarines, planes] = [submarines, planes].map(|roll| self.salvos.spread(roll));
        let most_from_planes = planes.likely(weight, self.work).end;
        let at_planes: Vec<_> =
            (0..most_from_planes).map(|hits| stop(hits, |it| it.planes.units)).collect();
        for one in submarines.likely(weight, self.work) {
            let (chance, at_submarine) =
                (submarines.exactly[one], stop(one, |it| it.submarines.units));
            for other in planes.likely(weight * chance, self.work) {
                let taken = (one + other).min(at_submarine).min(at_planes[other]);
                let reach =
                    if taken == at_submarine { Reach::NotSubmarines } else { Reach::NotPlanes };
                let place = self.forces.after(path[taken], reach, one + other - taken);
                left(place, chance * planes.exactly[other]);
            }
        }
    }
}
