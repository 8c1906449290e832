//! A raid as it was asked, and the dice that its planes and guns roll.

use super::rules::{
    AirBattle, Army, Bombing, Bombs, Building, DamageLimit, Domain, Edition, Effect, Side, Sides,
    Stack, Unit,
};
use crate::games::axis_and_allies::notation::{
    self, EDITION, LOW_LUCK, RaidSetting, Spelling, Word, read_edition, write_army, wrong_edition,
};
use crate::notation::{Finish, Input, Parameter, Refusal, Request, line, options};

options! {
    pub struct Question {
        attacker as ATTACKER = line(
            "The bombers and their escorts, such as: 3 bmb, 2 ftr",
            || keywords(Side::Attacker),
        )
        .required(),
        defender as DEFENDER = line(
            "The target and its interceptors, such as: major factory, 3 ftr, 4 damage",
            || keywords(Side::Defender),
        )
        .required(),
        edition = EDITION,
        low_luck: bool = LOW_LUCK,
    }
    finished {
        edition: Edition,
        bombing: Bombing,
        armies: Sides<Army>,
    }
}

const ARMY: Sides<&Parameter> = Sides { attacker: &ATTACKER, defender: &DEFENDER };

pub fn side_of(line: &Parameter) -> Side {
    if *line == DEFENDER { Side::Defender } else { Side::Attacker }
}

fn keywords(side: Side) -> Vec<&'static str> {
    let takes_part = |unit: Unit| match side {
        Side::Attacker => unit.domain() == Domain::Air,
        Side::Defender => matches!(unit, Unit::Fighter | Unit::AaGun),
    };
    notation::keywords(|word| match word {
        Word::Unit(Spelling::Plain(unit)) => takes_part(unit),
        Word::Technology(technology) => takes_part(technology.unit()),
        Word::Building(_) | Word::Damage => side == Side::Defender,
        _ => false,
    })
}

impl Finish for Question {
    fn finish(&mut self, input: &Input) -> Result<(), Refusal> {
        let edition = read_edition(input)?;
        let bombing = edition.rules().bombing.ok_or_else(|| {
            let problem = format!("{} has no bombing raids.", edition.rules().title());
            wrong_edition(problem, |rules| rules.bombing.is_some())
        })?;
        let army = |side| RaidSetting { edition, bombing, side }.army(input.line(ARMY[side])?);
        *self = Self { edition, bombing, armies: Sides::try_from_fn(army)?, ..*self };
        Ok(())
    }

    fn write_finished(&self, request: Request) -> Request {
        request
            .with(ATTACKER.name, write_army(&self.armies.attacker))
            .with(DEFENDER.name, write_army(&self.armies.defender))
            .with(EDITION.name, self.edition)
    }
}

/// All that the solver reads of a raid.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Setup {
    /// The attacker's, but for any that neither fight in the air nor bomb.
    pub planes: Stack,
    /// The planes that go on from the air battle to the target.
    pub raiders: Stack,
    pub interceptors: u16,
    /// With the bonus of each side's jets. `None` if none is fought.
    pub air_battle: Option<AirBattle>,
    /// `None` if the target has no AA.
    pub aa_hits_on: Option<u8>,
    pub bombs: Bombs,
    pub bonus: u16,
    pub most_a_bomber: Option<u32>,
    /// How much more damage the target can take, if there is a limit.
    pub room: Option<u16>,
    pub low_luck: bool,
    pub edition: Edition,
}

impl Question {
    pub fn target(&self) -> Building {
        self.armies.defender.buildings.keys().copied().next().unwrap_or(Building::Factory)
    }

    pub fn territory_value(&self) -> Option<u32> {
        self.armies.defender.buildings.values().copied().next().flatten()
    }

    pub fn most_damage(&self) -> Option<u16> {
        self.bombing.most_damage(self.target(), self.territory_value())
    }

    pub fn set_up(&self) -> Setup {
        let (units, bombing) = (self.armies.each_ref().map(Army::units), self.bombing);
        let (mut jets, mut bombs, mut aa_hits_on) = (Sides::<u8>::default(), Bombs::All(1), 1);
        for side in Side::BOTH {
            for upgrade in self.edition.rules().upgrades_from(&self.armies[side].technologies) {
                match (upgrade.effect, side) {
                    (Effect::AaHitsOn(value), Side::Defender) => aa_hits_on = value,
                    _ if units[side][upgrade.technology.unit()] == 0 => {}
                    (Effect::AddsInAirBattle(bonus), _) => jets[side] = bonus,
                    (Effect::Rolls(heavy), Side::Attacker) => bombs = heavy,
                    _ => {}
                }
            }
        }
        let air_battle = bombing.air_battle.filter(|_| units.defender[Unit::Fighter] > 0);
        let can_bomb = |plane| {
            plane == Unit::Bomber || (plane == Unit::TacticalBomber && self.target().is_base())
        };
        let has_aa = bombing.has_its_own_aa || units.defender[Unit::AaGun] > 0;
        let limits_each_bomber = bombing.limit == DamageLimit::TheTerritoryABomber;
        let suffered = self.armies.defender.damage.unwrap_or(0) as u16;
        Setup {
            planes: units.attacker.only(|plane| air_battle.is_some() || can_bomb(plane)),
            raiders: units.attacker.only(can_bomb),
            interceptors: air_battle.map_or(0, |_| units.defender[Unit::Fighter]),
            air_battle: air_battle.map(|battle| AirBattle {
                escorts: battle.escorts + jets.attacker,
                interceptors: battle.interceptors + jets.defender,
                ..battle
            }),
            aa_hits_on: has_aa.then_some(aa_hits_on),
            bombs,
            bonus: bombing.bonus,
            most_a_bomber: self.territory_value().filter(|_| limits_each_bomber),
            room: self.most_damage().map(|most| most - suffered),
            low_luck: self.low_luck,
            edition: self.edition,
        }
    }
}
