//! The attacks on a figure, as they were typed and as the solver takes them.

use std::fmt;

use super::card::{Card, Figure, Meaning, Printed, Stat, Unit};
use super::clause::{Class, Reach};
use super::effect::{Again, Effect, Luck};
use super::powers::Power;
use super::traits::{Trait, Traits};
use crate::games::sides::Side;

pub const MOST_ATTACKS: u32 = 100;

/// One item in a run of attacks. Plain dice are a figure with only an attack stat.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Attack {
    /// Before a name, so many turns. Before plain dice, so many attackers in one turn.
    pub times: Option<u32>,
    pub by: Figure,
    pub source: Source,
    pub reach: Option<Reach>,
    pub class: Option<Class>,
    /// The first 3 of `q9 3x3 special`.
    pub shots: Option<u32>,
}

/// A unit's turn of attacks, and how it was asked for.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Assault {
    pub by: Unit,
    /// How many times the whole of it is made.
    pub times: u32,
    pub source: Source,
    /// `None` leaves it to the card.
    pub class: Option<Class>,
    pub reach: Option<Reach>,
    /// The dice and the number of attacks, in place of those of a special attack.
    pub typed_dice: Option<u32>,
    pub shots: Option<u32>,
    /// The attacker is a card, and not plain dice.
    pub is_card: bool,
    pub targets: Option<u32>,
    pub distance: Option<u32>,
}

/// The dice, or whatever stands in their place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Dice,
    Swipe,
    /// Already rolled.
    Skulls(u32),
    /// Slays one figure on this roll.
    D20(u32),
}

impl Attack {
    /// The attacks that were typed, before any power adds to them.
    pub fn count(&self) -> u32 {
        self.times.unwrap_or(1) * self.shots.unwrap_or_else(|| self.attackers())
    }

    /// A name stands for all its figures, but only one of them swipes or has rolled.
    fn attackers(&self) -> u32 {
        let on_card = self.by.stat(Stat::Figures).filter(|_| self.source == Source::Dice);
        self.by.typed.stat(Stat::Figures).or(on_card).unwrap_or(1)
    }

    pub fn names_an_attack(&self) -> bool {
        self.by.typed.powers.iter().any(is_an_attack)
    }

    /// Whether it names an attack, or asks for the card's own.
    pub fn is_special(&self) -> bool {
        self.class == Some(Class::Special) || self.names_an_attack()
    }

    pub fn assault(&self) -> Assault {
        let (mut by, is_card) = (self.by.unit(), self.by.named.is_some());
        let typed_dice = self.by.typed.stat(Stat::Attack);
        let (mut times, mut shots) = (self.times.unwrap_or(1), self.shots);
        let replaces_normal =
            |power: &Power| power.rule.attack().is_some_and(|it| it.as_well_below.is_none());
        let mut attackers = if shots.is_some() { 1 } else { self.attackers() };
        // A card or a named attack keeps its count as whole turns.
        if !is_card && (typed_dice.is_some() || self.source != Source::Dice) {
            match self.by.typed.powers.iter().any(replaces_normal) {
                true => (times, shots) = (1, self.times),
                false => (times, attackers) = (1, times),
            }
        }
        if !is_card && attackers > 1 && by.assumed.has(Trait::Squad) {
            by.traits = by.traits.amended(Trait::Squad.into());
        }
        let swarm = by.powers.iter().filter_map(largest_swarm).max();
        let is_counted = self.by.typed.stat(Stat::Figures).is_some();
        let cards = self.by.stat(Stat::Cards).or(swarm.filter(|_| !is_counted));
        by.figures = attackers * cards.unwrap_or(1);
        by.squad = if swarm.is_some() && is_counted { by.squad.min(attackers) } else { attackers };
        let (targets, distance) = (self.by.stat(Stat::Targets), self.by.stat(Stat::Distance));
        let (source, class, reach) =
            (self.source, self.class, self.reach.or(distance.map(Reach::at)));
        Assault { by, times, source, class, reach, typed_dice, shots, is_card, targets, distance }
    }

    /// The same attacks with no name in them, for a line that is to be saved.
    pub fn unnamed(&self) -> Vec<Self> {
        if self.by.named.is_none() {
            return vec![self.clone()];
        }
        let (mut card, Assault { by, times, reach, mut typed_dice, .. }) =
            (self.by.card(), self.assault());
        card.powers.retain(|power| power.rule.serves(Side::Attacker));
        if self.class == Some(Class::Special) && !card.powers.iter().any(is_an_attack) {
            let own = by.powers.iter().filter(|power| power.rule.is_special_attack());
            card.powers.extend(own.map(|power| Power { is_typed: true, ..*power }));
        }
        let special = card.powers.iter().find_map(|power| power.rule.attack());
        if special.is_none() && self.source == Source::Dice {
            typed_dice = Some(by.attack);
        }
        let kept = [
            (Stat::Attack, typed_dice),
            (Stat::Wounds, Some(by.wounds).filter(|wounds| *wounds > 0)),
            (Stat::Targets, card.stat(Stat::Targets)),
            (Stat::Distance, card.stat(Stat::Distance)),
        ];
        card.stats = kept.into_iter().filter_map(|(stat, value)| Some((stat, value?))).collect();
        list_traits(&mut card);
        let has_range = special.is_none() && by.range > 1 && self.source != Source::Swipe;
        let count = self.shots.unwrap_or(by.squad / special.map_or(1, |special| special.figures));
        // Plain dice are one turn, which only matters to a power that follows the turn.
        let is_one_turn = !by.powers.iter().any(spans_attacks);
        let (count, copies) = if is_one_turn { (count * times, 1) } else { (count, times) };
        let plain = Self {
            times: Some(count).filter(|count| *count != 1),
            reach: match special {
                Some(_) => reach,
                None => reach.map_or(has_range, |it| it == Reach::Ranged).then_some(Reach::Ranged),
            },
            by: Figure { named: None, typed: card },
            shots: None,
            ..self.clone()
        };
        vec![plain; copies as usize]
    }
}

fn is_an_attack(power: &Power) -> bool {
    power.rule.attack().is_some()
}

fn spans_attacks(power: &Power) -> bool {
    power.rule.has_effect(|effect| !matches!(effect, Effect::Symbol(_) | Effect::Rider(_)))
        && power.rule.serves(Side::Attacker)
}

/// How many times its squad a power can bring into one turn.
fn largest_swarm(power: &Power) -> Option<u32> {
    power.rule.clauses.iter().find_map(|clause| match clause.effect {
        _ if clause.is_matchup_only => None,
        Effect::Again(Again::Fortune([.., (_, Luck::Swarm(times))])) => Some(u32::from(*times)),
        _ => None,
    })
}

/// Moves its size and species into the brackets, where they are not shown as unused.
fn list_traits(card: &mut Card) {
    let traits = std::mem::take(&mut card.traits).without(Traits::RARITIES | Traits::KINDS);
    let listed =
        |one: Trait| Printed { name: one.to_string(), meaning: Meaning::Harmless(one.into()) };
    card.printed.extend(traits.iter().map(listed));
}

/// All but the attacks with a count of 0.
pub fn made(attacks: &[Attack]) -> impl Iterator<Item = &Attack> {
    attacks.iter().filter(|attack| attack.count() > 0)
}

pub fn assaults(attacks: &[Attack]) -> Vec<Assault> {
    made(attacks).map(Attack::assault).collect()
}

pub fn written(attacks: &[Attack]) -> String {
    let each = attacks.iter().enumerate().map(|(place, attack)| match attack.source {
        _ if place == 0 => attack.to_string(),
        // `+ 2 skulls` would be a bonus.
        Source::Skulls(_) => format!(", {attack}"),
        _ => format!(" + {attack}"),
    });
    each.collect()
}

impl fmt::Display for Attack {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let count = |count: Option<u32>| count.map(|it| format!("{it}x")).unwrap_or_default();
        let (mut typed, times) = (self.by.typed.clone(), count(self.times));
        let has_dice =
            self.by.named.is_none() || (self.shots.is_some() && self.source == Source::Dice);
        let dice = has_dice.then(|| typed.stats.remove(&Stat::Attack)).flatten();
        let source = match self.source {
            Source::Dice => dice.map(|dice| dice.to_string()),
            Source::Swipe => Some("swipe".to_owned()),
            Source::Skulls(skulls) => Some(format!("{skulls} skulls")),
            Source::D20(roll) => Some(format!("d20 {roll}+")),
        };
        let stats = typed.stats.iter().map(|(stat, value)| match stat {
            Stat::Figures => format!("{stat} {value}"),
            _ => stat.written(*value),
        });
        let counted = |times: String, source: String| match self.source {
            Source::Dice => times + &source,
            _ => format!("{times} {source}").trim().to_owned(),
        };
        let mut words: Vec<_> = match (&self.by.named, source) {
            (Some(named), source) => {
                let shots = count(self.shots.filter(|shots| *shots != 1));
                let source = source.map(|source| counted(shots, source));
                [times, named.to_string()].into_iter().chain(stats).chain(source).collect()
            }
            (None, Some(source)) => [counted(times, source)].into_iter().chain(stats).collect(),
            // A named attack stands for its own dice, so it comes first.
            (None, None) => {
                let named = typed.powers.extract_if(.., |power| is_an_attack(power));
                [times].into_iter().chain(named.map(|it| it.to_string())).chain(stats).collect()
            }
        };
        words.extend(self.reach.map(|reach| reach.to_string()));
        words.extend(self.class.map(|class| class.to_string()));
        words.extend(typed.written_words());
        formatter.write_str(words.join(" ").trim())
    }
}
