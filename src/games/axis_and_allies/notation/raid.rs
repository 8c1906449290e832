//! Checks one side's items for a bombing raid, and adds them up.

use super::{
    Item, Items, Spelling, Strike, Units, VOCABULARY, Word, read_items, require, technology_in,
    unit_in,
};
use crate::games::axis_and_allies::rules::{
    Army, Bombing, Building, DamageLimit, Domain, Edition, Theatre, Unit, Wave,
};
use crate::games::sides::Side;
use crate::notation::{Line, Number, Quote, Refusal};

const MOST_PLANES: u32 = 100;
const MOST_OTHERS: u32 = 500;
const HIGHEST_VALUE: u32 = 50;

/// Where an army is to raid, or be raided.
#[derive(Debug, Clone, Copy)]
pub struct RaidSetting {
    pub edition: Edition,
    pub bombing: Bombing,
    pub side: Side,
}

impl RaidSetting {
    pub fn army(self, line: &Line) -> Result<Army, Refusal> {
        let items = read_items(Ok(line));
        let (mut army, mut wave) = (Army::default(), Wave::default());
        let mut damage: Option<&Number> = None;
        let only_defender = |quote: &Quote| match self.side {
            Side::Attacker => {
                Err(quote.refuse("belongs to the defender").fix("Move it to that line."))
            }
            Side::Defender => Ok(()),
        };
        for item in &items.list {
            match item {
                Item::Units(units) => self.add(units, &mut wave, &mut army)?,
                Item::Technology(technology, word) => {
                    army.technologies.insert(technology_in(self.edition, *technology, word)?);
                }
                Item::Building(building, value, quote) => {
                    only_defender(quote)?;
                    self.check_target(*building, *value, quote, &army)?;
                    army.buildings.insert(*building, *value);
                }
                Item::Damage(typed) => {
                    only_defender(&typed.quote)?;
                    if damage.replace(typed).is_some() {
                        return Err(typed
                            .quote
                            .refuse("gives the damage again")
                            .fix("Give it once."));
                    }
                }
                Item::Stranded(quote)
                | Item::Scrambled(quote)
                | Item::UnderWay(quote)
                | Item::Kamikaze(Strike { quote, .. })
                | Item::Then(quote) => {
                    return Err(for_battles(quote));
                }
                Item::Bonus(Number { quote, .. }) => return Err(for_battles(quote)),
                Item::Money(money) => return Err(for_battles(&money.quote)),
            }
        }
        items.fault.clone().map_or(Ok(()), Err)?;
        let missing = |problem, fix| Err(Refusal::new(problem).about(line.parameter()).fix(fix));
        match (self.side, army.buildings.first_key_value(), damage) {
            (Side::Attacker, ..) if !has_bombers(&items) => {
                return missing(
                    "The attacker has no bombers.",
                    "Give at least one, such as `3 bmb`.",
                );
            }
            (Side::Defender, None, _) => return missing("The raid has no target.", self.example()),
            (_, Some((building, value)), Some(damage)) => {
                let limit = self.bombing.most_damage(*building, *value).map_or(u32::MAX, u32::from);
                army.damage = Some(damage.within(0..=limit, "the damage to this target")?);
            }
            _ => {}
        }
        army.waves.push(wave);
        army.none_of = Unit::all().filter(|unit| army.none_of.contains(unit)).collect();
        Ok(army)
    }

    fn add(self, units: &Units, wave: &mut Wave, army: &mut Army) -> Result<(), Refusal> {
        if !units.is_present {
            army.none_of.push(units.spelling.unit(Theatre::Land, &units.word)?);
            return Ok(());
        }
        let unit = unit_in(self.edition, Theatre::Land, units.spelling, &units.word)?;
        let (stack, limit) = match (self.side, unit) {
            _ if units.is_damaged || units.is_landed || units.may_scramble => {
                let refusal = units.quote.refuse("has a word that only a battle uses");
                return Err(refusal.fix("Give only a count and a unit."));
            }
            (Side::Attacker, _) if unit.domain() != Domain::Air => {
                return Err(units.word.refuse("cannot raid: only planes do").fix("Take it out."));
            }
            (Side::Attacker, _) | (_, Unit::Fighter | Unit::AaGun) => {
                (&mut wave.units, MOST_PLANES)
            }
            (Side::Defender, _) => (&mut army.bystanders, MOST_OTHERS),
        };
        if units.count > limit - u32::from(stack.total()) {
            return Err(units
                .quote
                .refuse(format!("is too many: the limit is {limit} a side in a raid")));
        }
        stack[unit] += units.count as u16;
        Ok(())
    }

    fn check_target(
        self,
        building: Building,
        value: Option<u32>,
        quote: &Quote,
        army: &Army,
    ) -> Result<(), Refusal> {
        if !army.buildings.is_empty() {
            let fix = "Ask about each one apart, with the planes that go to it.";
            return Err(quote.refuse("is a second target").fix(fix));
        } else if building.is_base() {
            let has_bases = |bombing: Bombing| matches!(bombing.limit, DamageLimit::BySize { .. });
            require(self.edition, quote, "bases", |rules| rules.bombing.is_some_and(has_bases))?;
        }
        let problem = match (self.bombing.limit, value) {
            (DamageLimit::BySize { .. }, _) if building == Building::Factory => {
                "could be major or minor".to_owned()
            }
            (DamageLimit::TwiceTheTerritory | DamageLimit::TheTerritoryABomber, None) => {
                "needs the territory's value after it".to_owned()
            }
            (_, Some(value)) if !(1..=HIGHEST_VALUE).contains(&value) => {
                format!("is out of range: a territory's value is from 1 to {HIGHEST_VALUE}")
            }
            _ => return Ok(()),
        };
        Err(quote.refuse(problem).fix(self.example()))
    }

    fn example(self) -> &'static str {
        match self.bombing.limit {
            DamageLimit::BySize { .. } => {
                "Type `major factory`, `minor factory`, `air base` or `naval base`."
            }
            DamageLimit::None => "Type `factory`, and `aa` if it has a gun.",
            _ => "Type the factory and the territory's value, as in `factory 8, aa`.",
        }
    }
}

fn is_bomber(unit: Unit) -> bool {
    matches!(unit, Unit::Bomber | Unit::TacticalBomber)
}

/// A `?` counts, even while it is tried at 0.
fn has_bombers(items: &Items) -> bool {
    items.has_units(|it| {
        it.is_present && it.spelling.unit(Theatre::Land, &it.word).is_ok_and(is_bomber)
    })
}

fn for_battles(quote: &Quote) -> Refusal {
    quote.refuse("has no part in a raid").fix("Take it out.")
}

/// Whether some text names a building, and no unit that a raid has no use for.
pub fn is_about_a_raid(text: &Line) -> bool {
    let words = words_in(text);
    let takes_part = |word: &Word| match word {
        Word::Unit(Spelling::Plain(unit)) => unit.domain() == Domain::Air || *unit == Unit::AaGun,
        _ => true,
    };
    words.iter().any(|word| matches!(word, Word::Building(_))) && words.iter().all(takes_part)
}

fn words_in(text: &Line) -> Vec<Word> {
    let (mut cursor, mut words) = (text.cursor(), Vec::new());
    while !cursor.is_done() {
        match cursor.phrase(&VOCABULARY) {
            Some(word) => words.push(word),
            None => cursor.advance(1),
        }
    }
    words
}

/// Whether one side of such a text is the raiders or their target.
pub fn is_side_of_a_raid(side: &Line) -> bool {
    let items = read_items(Ok(side));
    items.kinds().any(is_bomber) || items.list.iter().any(|item| matches!(item, Item::Building(..)))
}
