//! A raid as it was asked, and the dice that its planes and guns roll.

use super::options::ARMY;
use crate::games::axis_and_allies::notation::{
    EDITION, LOW_LUCK, RaidSetting, editions_that, read_edition, write_army,
};
use crate::games::axis_and_allies::rules::{
    AirBattle, Army, Bombing, Bombs, Building, DamageLimit, Edition, Effect, Rules, Stack, Unit,
};
use crate::games::sides::{Side, Sides};
use crate::notation::{Input, Refusal, Request};

#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub edition: Edition,
    pub bombing: Bombing,
    pub armies: Sides<Army>,
    pub low_luck: bool,
}

impl Question {
    pub fn read(input: &Input) -> Result<Self, Refusal> {
        let edition = read_edition(input)?;
        let bombing = edition.rules().bombing.ok_or_else(|| {
            let others = editions_that(|rules| rules.bombing.is_some());
            Refusal::new(format!("{} has no bombing raids.", edition.rules().title))
                .about(&EDITION)
                .fix(format!("Set `edition` to {others}."))
        })?;
        let army = |side| RaidSetting { edition, bombing, side }.army(input.line(ARMY[side])?);
        let armies = Sides { attacker: army(Side::Attacker)?, defender: army(Side::Defender)? };
        Ok(Self { edition, bombing, armies, low_luck: input.flag(&LOW_LUCK)? })
    }

    pub fn write(&self, command: &str) -> Request {
        Request::new(command)
            .with(ARMY.attacker.name, write_army(&self.armies.attacker))
            .with(ARMY.defender.name, write_army(&self.armies.defender))
            .with(EDITION.name, self.edition)
            .with_some(LOW_LUCK.name, self.low_luck.then_some(true))
    }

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
        let fighters =
            Sides::from_fn(|side| battle.fighters[side] + self.effect(side, bonus).unwrap_or(0));
        Some(AirBattle { fighters, ..battle })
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
