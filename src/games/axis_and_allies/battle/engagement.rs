//! One wave of the attack, and what it meets.

use super::Question;
use super::rules::{
    AaFire, Arms, Dice, Domain, Force, ForceSummary, Kamikaze, Order, Side, Sides, Stack, Theatre,
    Unit, Wave, take,
};

pub struct Engagement<'a> {
    pub question: &'a Question,
    pub index: usize,
    /// The defender's holds all that has arrived so far, whatever has become of it.
    pub waves: Sides<Wave>,
    pub forces: Sides<Force>,
    pub arms: Sides<Arms>,
}

/// Kamikazes, and the ship that they dive at.
#[derive(Debug, Clone, Copy)]
pub struct Strike {
    pub kamikaze: Kamikaze,
    pub has_free_hit: bool,
}

impl<'a> Engagement<'a> {
    pub fn first(question: &'a Question) -> Self {
        Self::new(question, 0)
    }

    pub fn all(question: &'a Question) -> impl Iterator<Item = Self> {
        (0..question.waves().len()).map(|index| Self::new(question, index))
    }

    fn new(question: &'a Question, index: usize) -> Self {
        let waves = Sides::from_fn(|side| question.wave(side, index));
        let forces = Sides::from_fn(|side| question.force(side, &waves[side]));
        let arms = Sides::from_fn(|side| question.arms(side, &waves[side]));
        Self { question, index, waves, forces, arms }
    }

    pub fn order(&self, side: Side) -> Order {
        self.question.order(side, &self.waves[side])
    }

    /// At full strength.
    pub fn summary(&self, side: Side) -> ForceSummary {
        self.arms[side].summary(self.forces[side])
    }

    pub fn is_last(&self) -> bool {
        self.index + 1 == self.question.waves().len()
    }

    /// The force that the next wave meets, if this one leaves `defender`.
    pub fn reinforced(&self, defender: Force) -> Force {
        let arriving = self.question.armies.defender.waves.get(self.index + 1).copied();
        let arriving = self.question.force(Side::Defender, &arriving.unwrap_or_default()).units;
        let surfaced = defender.surfacing();
        Force { units: surfaced.units + arriving, ..surfaced }
    }

    /// Whether whatever comes before the first round is over.
    pub fn has_begun(&self) -> bool {
        self.index == 0 && self.question.is_under_way()
    }

    /// Whether submarines of `side` can be hit in a first strike, and still fire.
    pub fn may_be_left_sinking(&self, side: Side) -> bool {
        let enemy = &self.forces[side.enemy()].units;
        self.question.rules().submarines_all_fire_first
            && self.forces[side].units[Unit::Submarine] > 0
            && enemy[Unit::Submarine] > 0
            && enemy[Unit::Destroyer] > 0
    }

    /// The groups that have a ship to strike. Each takes another ship, undamaged ones first.
    pub fn kamikazes(&self) -> Vec<Strike> {
        let (wave, mut struck) = (&self.waves.attacker, Stack::default());
        let is_due = self.index == 0 && !self.has_begun() && self.question.theatre == Theatre::Sea;
        let typed = self.question.armies.defender.kamikazes.iter().filter(|_| is_due);
        let strikes = typed.filter_map(|&kamikaze| {
            let ship = kamikaze.target;
            struck[ship] += 1;
            let is_whole = struck[ship] <= wave.units[ship] - wave.damaged[ship];
            let has_free_hit = is_whole && self.question.rules().hits(ship) > 1;
            (struck[ship] <= wave.units[ship]).then_some(Strike { kamikaze, has_free_hit })
        });
        strikes.collect()
    }

    /// The ships that fire on the shore.
    pub fn bombarding(&self) -> Stack {
        let (question, wave) = (self.question, &self.waves.attacker);
        let (Theatre::Land, Some(bombardment)) = (question.theatre, question.rules().bombardment)
        else {
            return Stack::default();
        };
        let mut room = match bombardment.needs_a_land_unit_a_ship {
            _ if self.has_begun() => 0,
            true if question.armies.attacker.has_landed_units() => wave.landed.total(),
            true => wave.units.count(Domain::Land),
            false => u16::MAX,
        };
        let firing = |ship| (ship, take(&mut room, wave.units[ship]));
        [Unit::Battleship, Unit::Cruiser].into_iter().map(firing).collect()
    }

    pub fn bombardment(&self) -> Dice {
        let fire = |all, (ship, count)| all + self.arms.attacker.dice(ship) * count;
        self.bombarding().iter().fold(Dice::NONE, fire)
    }

    /// The planes that AA guns can hit.
    pub fn aa_targets(&self) -> Stack {
        let planes = self.forces.attacker.units.of(Domain::Air);
        planes.only(|plane| !self.has_begun() && Some(plane) != self.arms.attacker.evades_aa)
    }

    /// How many dice the guns of `defender` roll.
    pub fn aa_dice(&self, defender: &Force) -> u16 {
        let guns = match self.question.is_in_the_fight(Unit::AaGun) {
            true => defender.units[Unit::AaGun],
            false => self.waves.defender.units[Unit::AaGun],
        };
        let planes = if guns == 0 { 0 } else { self.aa_targets().total() };
        match self.question.rules().aa_fire {
            AaFire::ThreeDiceAGun => planes.min(3 * guns),
            AaFire::OneDieAPlane | AaFire::EachPlaneApart => planes,
        }
    }

    /// With every gun there.
    pub fn aa_fire(&self) -> Dice {
        Dice::of(self.aa_dice(&self.forces.defender), self.arms.defender.aa_hits_on)
    }
}
