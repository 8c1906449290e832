//! A raid as it was asked, and the dice that its planes and guns roll.

use crate::games::axis_and_allies::notation::{
    self, EDITION, LOW_LUCK, RaidSetting, Spelling, Word, editions_that, read_edition, write_army,
};
use crate::games::axis_and_allies::rules::{
    AirBattle, Army, Bombing, Bombs, Building, DamageLimit, Domain, Edition, Effect, Rules, Stack,
    Unit,
};
use crate::games::sides::{Side, Sides};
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
            let others = editions_that(|rules| rules.bombing.is_some());
            Refusal::new(format!("{} has no bombing raids.", edition.rules().title()))
                .about(&EDITION)
                .fix(format!("Set `edition` to {others}."))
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

impl Question {
    /// The same raid with no interceptors.
    pub fn grounded(&self) -> Self {
        let mut grounded = self.clone();
        grounded.armies.defender.waves[0].units[Unit::Fighter] = 0;
        grounded
    }

    pub fn rules(&self) -> &'static Rules {
        self.edition.rules()
    }

    pub fn units(&self, side: Side) -> Stack {
        self.armies[side].units()
    }

    pub fn target(&self) -> Building {
        self.armies.defender.buildings.keys().copied().next().unwrap_or(Building::Factory)
    }

    pub fn territory_value(&self) -> Option<u32> {
        self.armies.defender.buildings.values().copied().next().flatten()
    }

    pub fn most_damage(&self) -> Option<u16> {
        self.bombing.most_damage(self.target(), self.territory_value())
    }

    /// How much more damage the target can take, if there is a limit.
    pub fn room(&self) -> Option<u16> {
        self.most_damage().map(|most| most - self.armies.defender.damage.unwrap_or(0) as u16)
    }

    pub fn most_a_bomber(&self) -> Option<u32> {
        self.territory_value().filter(|_| self.bombing.limit == DamageLimit::TheTerritoryABomber)
    }

    fn effect<T>(&self, side: Side, pick: impl Fn(Effect) -> Option<T>) -> Option<T> {
        self.rules().effects(&self.armies[side].technologies).find_map(|(_, effect)| pick(effect))
    }

    /// With the bonus of each side's jets. `None` if none is fought.
    pub fn air_battle(&self) -> Option<AirBattle> {
        let battle =
            self.bombing.air_battle.filter(|_| self.units(Side::Defender)[Unit::Fighter] > 0)?;
        let bonus =
            |effect| if let Effect::AddsInAirBattle(bonus) = effect { Some(bonus) } else { None };
        let escorts = battle.escorts + self.effect(Side::Attacker, bonus).unwrap_or(0);
        let interceptors = battle.interceptors + self.effect(Side::Defender, bonus).unwrap_or(0);
        Some(AirBattle { escorts, interceptors, ..battle })
    }

    /// `None` if the target has no AA.
    pub fn aa_hits_on(&self) -> Option<u8> {
        let radar = |effect| if let Effect::AaHitsOn(value) = effect { Some(value) } else { None };
        (self.bombing.has_its_own_aa || self.units(Side::Defender)[Unit::AaGun] > 0)
            .then(|| self.effect(Side::Defender, radar).unwrap_or(1))
    }

    pub fn bombs(&self) -> Bombs {
        let heavy = |effect| if let Effect::Rolls(bombs) = effect { Some(bombs) } else { None };
        self.effect(Side::Attacker, heavy).unwrap_or(Bombs::All(1))
    }

    /// Whether `plane` goes on from the air battle to the target.
    pub fn can_bomb(&self, plane: Unit) -> bool {
        plane == Unit::Bomber || (plane == Unit::TacticalBomber && self.target().is_base())
    }
}
