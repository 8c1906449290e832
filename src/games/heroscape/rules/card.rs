//! An army card, as much of it as was typed, and the unit that the solver makes of it.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use serde::Deserialize;
use strum::{Display, IntoStaticStr};

use super::effect::Effect;
use super::powers::{Holder, Number, Power};
use super::traits::{Trait, Traits};

pub const MOST_DICE: u32 = 30;
pub const MOST_LIFE: u32 = 30;
pub const MOST_FIGURES: u32 = 30;

/// In the order that a card is written.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, Deserialize,
)]
#[strum(serialize_all = "lowercase")]
pub enum Stat {
    Figures,
    Defense,
    Life,
    Wounds,
    Move,
    Range,
    Attack,
    Points,
    #[strum(to_string = "life left")]
    LifeLeft,
    /// Copies of the card in the army.
    Cards,
    /// The figures that an area attack reaches.
    Targets,
    Distance,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Card {
    pub stats: BTreeMap<Stat, u32>,
    pub traits: Traits,
    /// The powers outside square brackets.
    pub powers: Vec<Power>,
    /// The card's own, in square brackets.
    pub printed: Vec<Printed>,
    pub no_powers: bool,
    /// Other names for it, once it is saved.
    pub nicknames: Vec<String>,
    /// Its general, species, class and personality, if it is an official card.
    pub kin: Option<Traits>,
}

/// A power's name on a card.
#[derive(Debug, Clone, PartialEq)]
pub struct Printed {
    pub name: String,
    pub meaning: Meaning,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Meaning {
    Power(Power),
    /// The power touches no dice, though another card may ask about it, as with Flying.
    Harmless(Traits),
    Unknown,
}

/// One of a card's powers, and whether it is in play.
#[derive(Debug, Clone, Copy)]
pub struct Entry<'a> {
    /// `None` for one that was typed outside square brackets.
    pub printed: Option<&'a str>,
    /// `None` for a name that is not known.
    pub power: Option<Power>,
    pub left_out: Option<LeftOut>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LeftOut {
    /// The same power comes again later, and that one counts.
    Repeated,
    SwitchedOff,
    /// A friend's power that names other cards.
    ForOthers,
}

impl Stat {
    pub fn limits(self) -> RangeInclusive<u32> {
        match self {
            Self::Figures | Self::Cards => 1..=MOST_FIGURES,
            Self::Defense | Self::Attack => 0..=MOST_DICE,
            Self::Life | Self::LifeLeft => 1..=MOST_LIFE,
            Self::Wounds => 0..=MOST_LIFE - 1,
            Self::Move | Self::Range => 0..=99,
            Self::Points => 0..=9999,
            Self::Targets => 1..=10,
            Self::Distance => 1..=99,
        }
    }

    pub fn written(self, value: u32) -> String {
        match self {
            Self::Figures => format!("{value}x"),
            Self::Defense => format!("D{value}"),
            Self::Life => format!("L{value}"),
            Self::LifeLeft | Self::Cards | Self::Targets => format!("{value} {self}"),
            _ => format!("{self} {value}"),
        }
    }
}

impl Card {
    pub fn stat(&self, stat: Stat) -> Option<u32> {
        self.stats.get(&stat).copied()
    }

    /// On one card.
    pub fn figures(&self) -> u32 {
        self.stat(Stat::Figures).unwrap_or(1)
    }

    pub fn threat_range(&self) -> Option<u32> {
        Some(self.stat(Stat::Move)? + self.stat(Stat::Range)?)
    }

    /// This card with the words that were typed after its name.
    pub fn amended(&self, typed: &Self) -> Self {
        let mut card = self.clone();
        if typed.no_powers {
            // Under a name, every power that does not come from the board is the card's own.
            let own = card.powers.extract_if(.., |power| !power.rule.is_situational());
            card.printed.extend(own.map(|power| Printed {
                name: power.to_string(),
                meaning: Meaning::Power(Power { is_typed: false, ..power }),
            }));
        }
        let is_harm = |stat: &Stat| matches!(stat, Stat::Wounds | Stat::LifeLeft);
        if typed.stats.keys().any(is_harm) {
            card.stats.retain(|stat, _| !is_harm(stat));
        }
        card.add(typed.clone());
        card
    }

    pub fn add(&mut self, later: Self) {
        self.stats.extend(later.stats);
        self.traits = self.traits.amended(later.traits);
        self.powers.extend(later.powers);
        self.printed.extend(later.printed);
        self.no_powers |= later.no_powers;
        self.nicknames.extend(later.nicknames);
    }

    /// With the traits that its list of powers gives it.
    pub fn all_traits(&self) -> Traits {
        let listed = self.printed.iter().fold(Traits::NONE, |all, printed| match printed.meaning {
            Meaning::Harmless(traits) => all.amended(traits),
            _ => all,
        });
        let own = listed.amended(self.traits) | self.kin.unwrap_or_default();
        self.powers.iter().fold(own, |all, power| all | power.rule.grants)
    }

    /// Unless it is an official card, it is whatever a friend's power needs that nothing rules out.
    fn is_reached_by(&self, power: Power) -> bool {
        if power.rule.only_for.is_empty() || !power.is_typed {
            return true;
        }
        let is_own = power.rule.holder == Holder::Both
            && self.printed_powers().any(|own| own.rule == power.rule);
        let stated = self.all_traits();
        let may_be = if self.kin.is_some() { stated } else { stated.or_unstated() };
        let ranges = Traits::of(&[Trait::Melee, Trait::LongRange]);
        let range = match self.stat(Stat::Range) {
            None => ranges,
            Some(..=1) => Trait::Melee.into(),
            Some(2..=3) => Traits::NONE,
            Some(4..) => Trait::LongRange.into(),
        };
        is_own || (may_be.without(ranges) | range).meets_each(&power.rule.only_for)
    }

    /// All but the harmless ones.
    pub fn entries(&self) -> Vec<Entry<'_>> {
        let printed = self.printed.iter().filter_map(|Printed { name, meaning }| match meaning {
            Meaning::Power(power) => Some((Some(name.as_str()), Some(*power))),
            Meaning::Harmless(_) => None,
            Meaning::Unknown => Some((Some(name.as_str()), None)),
        });
        let typed = self.powers.iter().map(|power| (None, Some(*power)));
        let mut entries: Vec<Entry> = Vec::new();
        for (printed, power) in printed.chain(typed).rev() {
            let is_repeated = power.is_some_and(|power| {
                let mut later = entries.iter().filter_map(Entry::in_play);
                power.rule.number != Number::Bonus && later.any(|it| it.rule == power.rule)
            });
            let left_out = match power {
                Some(power) if !self.is_reached_by(power) => Some(LeftOut::ForOthers),
                _ if is_repeated => Some(LeftOut::Repeated),
                _ => (printed.is_some() && self.no_powers).then_some(LeftOut::SwitchedOff),
            };
            entries.push(Entry { printed, power, left_out });
        }
        entries.reverse();
        entries
    }

    pub fn powers_in_play(&self) -> Vec<Power> {
        self.entries().iter().filter_map(Entry::in_play).collect()
    }

    pub fn printed_powers(&self) -> impl Iterator<Item = Power> {
        self.printed.iter().filter_map(|printed| match printed.meaning {
            Meaning::Power(power) => Some(power),
            _ => None,
        })
    }

    /// All that follows its stats, a word or phrase each.
    pub fn written_words(&self) -> Vec<String> {
        let class = self.traits.among(Traits::RARITIES | Traits::KINDS);
        let mut words = [class.words(), self.traits.without(class).words()].concat();
        words.extend(self.powers.iter().map(Power::to_string));
        if self.no_powers {
            words.push("no powers".to_owned());
        }
        if !self.printed.is_empty() {
            let names: Vec<_> = self.printed.iter().map(|printed| &*printed.name).collect();
            words.push(format!("[{}]", names.join(", ")));
        }
        if !self.nicknames.is_empty() {
            words.push(format!("aka [{}]", self.nicknames.join(", ")));
        }
        words
    }
}

impl Entry<'_> {
    pub fn in_play(&self) -> Option<Power> {
        self.power.filter(|_| self.left_out.is_none())
    }

    pub fn name(&self) -> String {
        let typed = || self.power.map(|power| power.to_string()).unwrap_or_default();
        self.printed.map_or_else(typed, str::to_owned)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let stats = self.stats.iter().map(|(stat, value)| stat.written(*value));
        formatter.write_str(&stats.chain(self.written_words()).collect::<Vec<_>>().join(" "))
    }
}

const USUAL_MOVE: u32 = 5;

/// A name, typed stats, or both. They are kept apart so that the canonical form stays short.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Figure {
    pub named: Option<Named>,
    pub typed: Card,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Named {
    pub name: String,
    pub is_built_in: bool,
    pub card: Card,
}

impl Figure {
    pub fn name(&self) -> Option<&str> {
        self.named.as_ref().map(|named| &*named.name)
    }

    pub fn stat(&self, stat: Stat) -> Option<u32> {
        self.typed.stat(stat).or_else(|| self.named.as_ref()?.card.stat(stat))
    }

    pub fn card(&self) -> Card {
        match &self.named {
            Some(named) => named.card.amended(&self.typed),
            None => self.typed.clone(),
        }
    }

    pub fn unit(&self) -> Unit {
        let card = self.card();
        let powers = card.powers_in_play();
        let adds_life = powers.iter().filter(|it| it.rule.has_effect(|it| it == Effect::Life));
        let extra_life: u32 =
            adds_life.map(|it| it.number.unsigned_abs() * u32::from(it.is_typed)).sum();
        let life = card.stat(Stat::Life).unwrap_or(1) + extra_life;
        let lost = card.stat(Stat::LifeLeft).map(|left| life.saturating_sub(left));
        let squad = self.named.as_ref().map_or(card.figures(), |named| named.card.figures());
        let figures = card.figures() * card.stat(Stat::Cards).unwrap_or(1);
        let shares_life = powers.iter().any(|it| it.rule.has_effect(|it| it == Effect::SharedLife));
        let stated = card.all_traits();
        let kind = if squad.max(card.figures()) > 1 { Trait::Squad } else { Trait::Hero };
        let (figures, squad) =
            if shares_life { (figures.div_ceil(squad), 1) } else { (figures, squad) };
        Unit {
            figures,
            squad,
            defense: card.stat(Stat::Defense).unwrap_or(0),
            life,
            wounds: lost.or(card.stat(Stat::Wounds)).unwrap_or(0),
            attack: card.stat(Stat::Attack).unwrap_or(0),
            range: card.stat(Stat::Range).unwrap_or(1),
            pace: card.stat(Stat::Move).unwrap_or(USUAL_MOVE),
            traits: Traits::of(&[Trait::Medium, kind]).amended(stated),
            assumed: self.unknown_traits().without(stated.with_rivals()),
            powers,
        }
    }

    /// A card that gives its size is taken to give its other traits too.
    fn unknown_traits(&self) -> Traits {
        let always = Traits::SIZES | Traits::RARITIES | Traits::KINDS;
        match &self.named {
            Some(named) if named.card.traits.meets(Traits::SIZES) => always,
            Some(_) => always | Traits::ORIGINS,
            None => always | Traits::ORIGINS | Traits::ABILITIES,
        }
    }

    /// The unit's price. A card's points do not price another number of figures.
    pub fn points(&self) -> Option<u32> {
        let printed = self.named.as_ref().map(|named| named.card.figures());
        let is_whole =
            printed.zip(self.typed.stat(Stat::Figures)).is_none_or(|(own, typed)| own == typed);
        let is_priced = is_whole || self.typed.stat(Stat::Points).is_some();
        let each = self.stat(Stat::Points).filter(|points| is_priced && *points > 0)?;
        Some(each * self.stat(Stat::Cards).unwrap_or(1))
    }
}

impl fmt::Display for Named {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.is_built_in {
            formatter.write_str(&self.name)
        } else {
            write!(formatter, "{{{} = {}}}", self.name, self.card)
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Some(named) = &self.named else { return self.typed.fmt(formatter) };
        let mut typed = self.typed.clone();
        let count = typed.stats.remove(&Stat::Figures).map(|count| count.to_string());
        formatter.write_str(format!("{} {named} {typed}", count.unwrap_or_default()).trim())
    }
}

/// The figures of one card, or of several copies of it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Unit {
    pub figures: u32,
    /// How many of them attack in a turn.
    pub squad: u32,
    pub defense: u32,
    pub life: u32,
    /// Already on the first figure.
    pub wounds: u32,
    pub attack: u32,
    pub range: u32,
    /// Its Move.
    pub pace: u32,
    pub traits: Traits,
    /// The traits that nothing said it has or lacks.
    pub assumed: Traits,
    pub powers: Vec<Power>,
}

impl Unit {
    pub fn life_left(&self) -> u32 {
        self.life - self.wounds
    }

    /// Keeps only its named attacks, and the powers that the board and its friends give it.
    pub fn without_powers(&self) -> Self {
        let mut unit = self.clone();
        unit.powers.retain(|power| power.rule.is_situational() || power.rule.attack().is_some());
        unit
    }
}
