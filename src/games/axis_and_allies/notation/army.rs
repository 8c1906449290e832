//! Checks one side's items against the edition and the battle, and adds them up.

use strum::VariantArray;

use super::items::{Item, Items, Units};
use super::purchase::Money;
use super::words::Spelling;
use crate::games::axis_and_allies::rules::{Army, Domain, Edition, Purchase, Theatre, Unit, Wave};
use crate::games::sides::Side;
use crate::notation::{Parameter, Quote, Refusal, one_of};

const MOST_WAVES: usize = 3;
const MOST_IPC: u32 = 200;

/// Where an army is to fight.
#[derive(Debug, Clone, Copy)]
pub struct Setting {
    pub edition: Edition,
    pub theatre: Theatre,
    pub side: Side,
}

impl Setting {
    pub fn army(self, items: &Items, line: &Parameter) -> Result<Army, Refusal> {
        let mut army = Army::default();
        let mut wave = Wave::default();
        let (mut last_then, mut first_ship) = (None, None);
        for item in &items.list {
            match item {
                Item::Units(Units { spelling: Spelling::ArtilleryOnLand, .. })
                    if self.theatre == Theatre::Sea => {}
                Item::Buildings(building, count) => {
                    let total = army.buildings.entry(*building).or_default();
                    *total = total.saturating_add(*count);
                }
                Item::Units(units) if units.is_present && self.is_bystander(units, items) => {
                    let unit = self.unit(units.spelling, &units.word)?;
                    army.bystanders[unit] +=
                        self.count_within_limit(units, army.bystanders.total())?;
                }
                Item::Units(units) => {
                    let unit = self.add(units, &mut wave, &mut army)?;
                    if units.count > 0 && self.theatre.is_offshore(unit) {
                        first_ship.get_or_insert(&units.quote);
                    }
                }
                Item::Then(then) => {
                    self.check_then(then, &army)?;
                    self.check_wave(&wave, &army, first_ship.take(), || {
                        then.refuse("has no wave before it")
                    })?;
                    army.waves.push(std::mem::take(&mut wave));
                    last_then = Some(then);
                }
                Item::Money(money) => army.purchase = Some(self.purchase(money, &army)?),
                Item::Bonus(bonus) if army.bonus.is_some_and(|first| first != bonus.value) => {
                    return Err(bonus.quote.refuse("is a second bonus").fix("Give each side one."));
                }
                Item::Bonus(bonus) => army.bonus = Some(bonus.value),
            }
        }
        items.fault.clone().map_or(Ok(()), Err)?;
        self.check_wave(&wave, &army, first_ship, || match last_then {
            Some(then) => then.refuse("has no wave after it"),
            None => Refusal::new(format!("The {} has no units.", self.side.name())).about(line),
        })?;
        army.waves.push(wave);
        army.none_of = Unit::all().filter(|unit| army.none_of.contains(unit)).collect();
        Ok(army)
    }

    /// The unit that `spelling` means here, if the edition has it.
    pub fn unit(self, spelling: Spelling, word: &Quote) -> Result<Unit, Refusal> {
        let unit = spelling.unit(self.theatre, word)?;
        if self.edition.rules().profile(unit).is_some() {
            return Ok(unit);
        }
        let having = Edition::VARIANTS.iter().filter(|other| other.rules().profile(unit).is_some());
        let having = having.map(|edition| format!("`{edition}`"));
        let title = self.edition.rules().title;
        Err(word
            .refuse(format!("is not in this edition: {title} has no {}", unit.plural()))
            .fix(format!("Take it out, or set `edition` to {}.", one_of(having))))
    }

    fn add(self, units: &Units, wave: &mut Wave, army: &mut Army) -> Result<Unit, Refusal> {
        if !units.is_present {
            let unit = units.spelling.unit(self.theatre, &units.word)?;
            army.none_of.push(unit);
            return Ok(unit);
        }
        let unit = self.unit(units.spelling, &units.word)?;
        self.check_place(unit, &units.word)?;
        if units.is_damaged && self.edition.rules().hits(unit) < 2 {
            let title = self.edition.rules().title;
            return Err(units
                .quote
                .refuse(format!("cannot be damaged: {} have no free hit in {title}", unit.plural()))
                .fix("Take out `damaged`."));
        }
        let count = self.count_within_limit(units, army.units().total() + wave.units.total())?;
        wave.units[unit] += count;
        wave.damaged[unit] += if units.is_damaged { count } else { 0 };
        Ok(unit)
    }

    fn purchase(self, money: &Money, army: &Army) -> Result<Purchase, Refusal> {
        if army.purchase.is_some() {
            return Err(money.quote.refuse("is a second purchase").fix("Add them up into one."));
        } else if money.ipc > MOST_IPC {
            return Err(money.quote.refuse(format!("is too much: the limit is {MOST_IPC} IPC")));
        }
        let mut kinds = Vec::new();
        for kind in &money.kinds {
            let unit = self.unit(kind.spelling, &kind.word)?;
            self.check_place(unit, &kind.word)?;
            kinds.push(unit);
        }
        let kinds = Unit::all().filter(|unit| kinds.contains(unit)).collect();
        Ok(Purchase { ipc: money.ipc as u16, kinds, wave: army.waves.len() })
    }

    fn count_within_limit(self, units: &Units, others: u16) -> Result<u16, Refusal> {
        let limit = self.theatre.most_units();
        u16::try_from(units.count).ok().filter(|count| *count <= limit - others).ok_or_else(|| {
            let place = if self.theatre == Theatre::Land { "on land" } else { "at sea" };
            units.quote.refuse(format!("is too many: the limit is {limit} units a side {place}"))
        })
    }

    fn is_bystander(self, units: &Units, items: &Items) -> bool {
        let Spelling::Plain(unit) = units.spelling else { return false };
        let is_out_of_the_fight = match self.theatre {
            Theatre::Land => unit == Unit::Transport && self.side == Side::Attacker,
            Theatre::Sea => unit.domain() == Domain::Land,
        };
        is_out_of_the_fight && !units.is_damaged && items.has_troops_and_transports()
    }

    fn check_place(self, unit: Unit, word: &Quote) -> Result<(), Refusal> {
        let rules = self.edition.rules();
        let cause = match self.side {
            Side::Attacker if unit == Unit::AaGun => {
                return Err(word.refuse("cannot attack: AA guns only defend").fix("Take it out."));
            }
            _ if !self.theatre.is_offshore(unit) => return Ok(()),
            _ if !unit.can_bombard() => format!("{} fight only at sea", unit.plural()),
            Side::Defender => "only the attacker's ships bombard".to_owned(),
            _ if rules.bombardment.is_none() => format!("{} has no bombardment", rules.title),
            _ => return Ok(()),
        };
        Err(word
            .refuse(format!("cannot be in a land battle: {cause}"))
            .fix("Ask about the sea battle and the land battle one at a time."))
    }

    fn check_then(self, then: &Quote, army: &Army) -> Result<(), Refusal> {
        if self.side == Side::Defender {
            Err(then
                .refuse("starts another wave, and only the attacker has waves")
                .fix("Use a comma."))
        } else if army.waves.len() + 1 == MOST_WAVES {
            Err(then.refuse(format!("starts one wave too many: the limit is {MOST_WAVES} waves")))
        } else {
            Ok(())
        }
    }

    fn check_wave(
        self,
        wave: &Wave,
        army: &Army,
        ship: Option<&Quote>,
        empty: impl Fn() -> Refusal,
    ) -> Result<(), Refusal> {
        match ship {
            _ if army.purchase.as_ref().is_some_and(|money| money.wave == army.waves.len()) => {
                Ok(())
            }
            Some(ship) if wave.units.count(Domain::Sea) == wave.units.total() => Err(ship
                .refuse("cannot attack land alone: ships only bombard for an assault")
                .fix("Add the units that go ashore.")),
            _ if wave.units.is_empty() => {
                Err(empty().fix("Give at least one unit, such as `3 inf`."))
            }
            _ => Ok(()),
        }
    }
}
