//! A battle as it was asked, and the forces that this puts in the fight.

use super::options::{
    AIM, ARMY, Aim, EDITION, KEEP_LAND, LOSSES, LOW_LUCK, RETREAT, RETREAT_AT, ROUNDS, Retreat,
    SUBMERGE, Submerge, TERRITORY,
};
use crate::games::axis_and_allies::notation::{self, Items, Setting, read_order, theatre};
use crate::games::axis_and_allies::rules::{
    AaFire, Army, Dice, Domain, Edition, Force, Losses, Order, Purchase, Rules, Stack, Theatre,
    Unit, Wave,
};
use crate::games::sides::{Side, Sides};
use crate::notation::{Input, Refusal, Request};

#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub edition: Edition,
    pub theatre: Theatre,
    pub armies: Sides<Army>,
    pub losses: Sides<Losses>,
    pub keep_land: Option<u16>,
    pub rounds: Option<u16>,
    pub retreat_at: Option<u16>,
    pub retreat: Option<Retreat>,
    pub territory: Option<i16>,
    /// As typed. See [`Self::aim`].
    pub typed_aim: Option<Aim>,
    pub submerge: Option<Submerge>,
    pub low_luck: bool,
}

impl Question {
    pub fn read(input: &Input) -> Result<Self, Refusal> {
        let items = Sides::from_fn(|side| Items::read(input.line(ARMY[side])));
        let theatre = theatre(&items);
        // A fault in a line is named before a fault in the edition. Global has every unit.
        let chosen = input.choice(&EDITION);
        let edition = chosen.clone().unwrap_or(Edition::Global);
        let setting = |side| Setting { edition, theatre, side };
        let army = |side| setting(side).army(&items[side], ARMY[side]);
        let losses = |side| match input.optional_line(LOSSES[side])? {
            Some(line) => read_order(line, |spelling, word| setting(side).unit(spelling, word)),
            None => Ok(Losses::USUAL),
        };
        let question = Self {
            theatre,
            armies: Sides { attacker: army(Side::Attacker)?, defender: army(Side::Defender)? },
            edition: chosen?,
            losses: Sides { attacker: losses(Side::Attacker)?, defender: losses(Side::Defender)? },
            keep_land: input.whole(&KEEP_LAND)?,
            rounds: input.whole(&ROUNDS)?,
            retreat_at: input.whole(&RETREAT_AT)?,
            retreat: input.optional_choice(&RETREAT)?,
            territory: input.whole(&TERRITORY)?,
            typed_aim: input.optional_choice(&AIM)?,
            submerge: input.optional_choice(&SUBMERGE)?,
            low_luck: input.flag(&LOW_LUCK)?,
        };
        question.check().map(|()| question)
    }

    fn check(&self) -> Result<(), Refusal> {
        if let (Some(Retreat::Best), Some(aim @ (Aim::Win | Aim::Take))) =
            (self.retreat, self.typed_aim)
        {
            let problem =
                format!("A retreat never helps to {aim}, so the best one is judged by profit.");
            let fix = "Take out `aim`, and say what the territory is worth with `territory`.";
            return Err(Refusal::new(problem).about(&AIM).fix(fix));
        }
        if Side::BOTH.iter().all(|side| self.armies[*side].purchase.is_some()) {
            let refusal = Refusal::new("Both sides have IPC to spend.").about(ARMY.defender);
            return Err(refusal.fix("Type one side's units, and ask what the other should buy."));
        }
        let Some((side, purchase)) = self.purchase() else { return Ok(()) };
        let needs_a_unit = self.force(&self.armies[side].waves[purchase.wave]).units.is_empty();
        let fights =
            |unit: &Unit| self.is_in_the_fight(*unit) && self.rules().price(*unit) <= purchase.ipc;
        if needs_a_unit && !self.for_sale().iter().any(fights) {
            let problem =
                format!("{} IPC buys the {} nothing to fight with.", purchase.ipc, side.name());
            return Err(Refusal::new(problem).about(ARMY[side]));
        }
        Ok(())
    }

    pub fn write(&self, command: &str) -> Request {
        Request::new(command)
            .with(ARMY.attacker.name, notation::write_army(&self.armies.attacker))
            .with(ARMY.defender.name, notation::write_army(&self.armies.defender))
            .with(EDITION.name, self.edition)
            .with_some(LOSSES.attacker.name, notation::write_order(&self.losses.attacker))
            .with_some(LOSSES.defender.name, notation::write_order(&self.losses.defender))
            .with_some(KEEP_LAND.name, self.keep_land)
            .with_some(ROUNDS.name, self.rounds)
            .with_some(RETREAT_AT.name, self.retreat_at)
            .with_some(RETREAT.name, self.retreat)
            .with_some(TERRITORY.name, self.territory)
            .with_some(AIM.name, self.typed_aim)
            .with_some(SUBMERGE.name, self.submerge)
            .with_some(LOW_LUCK.name, self.low_luck.then_some(true))
    }

    pub fn rules(&self) -> &'static Rules {
        self.edition.rules()
    }

    pub fn waves(&self) -> &[Wave] {
        &self.armies.attacker.waves
    }

    /// Whether `unit` can be hit in this battle.
    pub fn is_in_the_fight(&self, unit: Unit) -> bool {
        self.rules().hits(unit) > 0 && !self.theatre.is_offshore(unit)
    }

    /// The units of all of a side's waves that can be hit.
    pub fn fighting_units(&self, side: Side) -> Stack {
        self.armies[side].units().only(|unit| self.is_in_the_fight(unit))
    }

    pub fn force(&self, wave: &Wave) -> Force {
        let units = wave.units.only(|unit| self.is_in_the_fight(unit));
        let free_hits = units
            .iter()
            .map(|(unit, count)| (count - wave.damaged[unit]) * (self.rules().hits(unit) - 1));
        Force { units, free_hits: free_hits.sum(), submerged: 0 }
    }

    /// What `side` has when the first wave goes in.
    pub fn first_force(&self, side: Side) -> Force {
        self.force(&self.armies[side].waves[0])
    }

    pub fn order(&self, side: Side, wave: &Wave) -> Order {
        let order = Order::new(&self.losses[side].runs(self.rules(), side, self.force(wave).units));
        match self.keep_land {
            Some(kept) if side == Side::Attacker && !self.picks(side) => order.keeping_land(kept),
            _ => order,
        }
    }

    pub fn first_order(&self, side: Side) -> Order {
        self.order(side, &self.armies[side].waves[0])
    }

    /// Whether `side` picks its casualties as the dice fall.
    pub fn picks(&self, side: Side) -> bool {
        self.losses[side] == Losses::Best
    }

    pub fn has_best_play(&self) -> bool {
        self.retreat == Some(Retreat::Best) || Side::BOTH.iter().any(|side| self.picks(*side))
    }

    /// The aim that was typed, or else the one that the question's choices need.
    pub fn aim(&self) -> Option<Aim> {
        match self.retreat {
            Some(Retreat::Best) => Some(Aim::Profit),
            _ if self.has_best_play() || self.purchase().is_some() => {
                self.typed_aim.or(Some(Aim::Take))
            }
            _ => self.typed_aim,
        }
    }

    pub fn purchase(&self) -> Option<(Side, &Purchase)> {
        Side::BOTH.into_iter().find_map(|side| Some((side, self.armies[side].purchase.as_ref()?)))
    }

    /// The kinds that the purchase may buy.
    pub fn for_sale(&self) -> Vec<Unit> {
        let Some((side, purchase)) = self.purchase() else { return Vec::new() };
        let suits = |unit: Unit| match self.theatre {
            _ if !purchase.kinds.is_empty() => purchase.kinds.contains(&unit),
            Theatre::Land if unit == Unit::AaGun => side == Side::Defender,
            Theatre::Land => unit.domain() != Domain::Sea,
            Theatre::Sea => unit.domain() == Domain::Sea && unit != Unit::Transport,
        };
        Unit::all().filter(|unit| suits(*unit) && self.rules().profile(*unit).is_some()).collect()
    }

    pub fn submerges(&self, side: Side) -> bool {
        matches!(
            (self.submerge, side),
            (Some(Submerge::Both), _)
                | (Some(Submerge::Attacker), Side::Attacker)
                | (Some(Submerge::Defender), Side::Defender)
        )
    }

    pub fn may_retreat(&self) -> bool {
        self.rounds.is_some()
            || self.retreat_at.is_some_and(|units| units > 0)
            || self.retreat.is_some()
    }

    pub fn has_submarines(&self) -> bool {
        Side::BOTH.iter().any(|side| self.armies[*side].units()[Unit::Submarine] > 0)
    }

    /// The ships of `wave` that fire on the shore.
    pub fn bombarding(&self, wave: &Wave) -> Stack {
        let (Theatre::Land, Some(bombardment)) = (self.theatre, self.rules().bombardment) else {
            return Stack::default();
        };
        let mut room = match bombardment.needs_a_land_unit_a_ship {
            true => wave.units.count(Domain::Land),
            false => u16::MAX,
        };
        let ships = [Unit::Battleship, Unit::Cruiser].map(|ship| {
            let firing = wave.units[ship].min(room);
            room -= firing;
            (ship, firing)
        });
        ships.into_iter().collect()
    }

    pub fn bombardment(&self, wave: &Wave) -> Dice {
        let ships = self.bombarding(wave).iter();
        ships.map(|(ship, count)| Dice::of(count, self.rules().value(ship, Side::Attacker))).sum()
    }

    /// How many dice the guns of `defender` roll against the planes of `attacker`.
    pub fn aa_dice(&self, attacker: &Force, defender: &Force) -> u16 {
        let planes = attacker.units.count(Domain::Air);
        let guns = match self.is_in_the_fight(Unit::AaGun) {
            true => defender.units[Unit::AaGun],
            false => self.armies.defender.waves[0].units[Unit::AaGun],
        };
        match self.rules().aa_fire {
            AaFire::ThreeDiceAGun => planes.min(3 * guns),
            AaFire::OneDieAPlane | AaFire::EachPlaneApart => planes * guns.min(1),
        }
    }
}
