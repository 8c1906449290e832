//! What each rule does. A profile goes in, and its rules change it one after another.

use super::edition::Edition;
use super::profile::{HIGHEST_STAT, Profile, Roll, Rule, Stat};
use super::wound_roll::{Need, Rerolls, WoundRoll};

/// A cavalry charge knocks down models that are weaker than this.
const WITHSTANDS_CAVALRY: u8 = 6;

/// A model in the terms that the solver works in.
#[derive(Debug, Clone, PartialEq)]
pub struct Fighter {
    pub fight: Boosted,
    pub strength: Option<Boosted>,
    pub wounds: u8,
    pub fate: u8,
    /// What is left once heroic actions are paid for.
    pub might: u8,

    pub dice: u8,
    /// Added to each face of a duel die, from 1 to 6.
    duel_modifiers: [i8; 6],
    pub has_banner: bool,
    /// It may re-roll one of its duel dice and one of its wound dice.
    pub has_own_rerolls: bool,
    pub is_elven: bool,

    pub strikes: u8,
    wounds_on: Option<Need>,
    wound_modifier: i8,
    wound_rerolls: Rerolls,
    pub damage: Damage,
    is_cavalry_charge: bool,
    is_monstrous_charge: bool,

    pub can_be_struck: bool,
    defence: Option<u8>,
    pub takes_double_strikes: bool,
    is_wounded_only_by_sixes: bool,
}

/// A stat, and the sides of any die that is added to it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Boosted {
    base: u8,
    die: Option<u8>,
}

/// The Wounds that one unsaved wound takes: each from `least` to `most` is as likely.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Damage {
    pub least: u8,
    pub most: u8,
}

impl Boosted {
    fn fixed(base: u8) -> Self {
        Self { base, die: None }
    }

    /// Equally likely values, in rising order.
    pub fn values(self) -> impl ExactSizeIterator<Item = u8> + Clone {
        let added = self.die.map_or(0..=0, |sides| 1..=sides);
        added.map(move |added| (self.base + added).min(HIGHEST_STAT))
    }
}

impl Fighter {
    pub fn new(profile: &Profile, edition: Edition) -> Self {
        let mut fighter = Self::from_stats(profile);
        for rule in profile.rules() {
            fighter.apply(rule, profile, edition);
        }
        // These two act on the totals that the other rules have made.
        if profile.has(Rule::Shielding) {
            fighter.dice *= 2;
        }
        if profile.has(Rule::Shielding) || profile.has(Rule::Prone) {
            fighter.strikes = 0;
        }
        fighter
    }

    fn from_stats(profile: &Profile) -> Self {
        let stat = |stat, default| profile.stat(stat).unwrap_or(default);
        let attacks = if profile.is_support() { 1 } else { stat(Stat::Attacks, 1) };
        Self {
            fight: Boosted::fixed(stat(Stat::Fight, 1)),
            strength: profile.stat(Stat::Strength).map(Boosted::fixed),
            wounds: stat(Stat::Wounds, 1),
            fate: stat(Stat::Fate, 0),
            might: stat(Stat::Might, 0).saturating_sub(profile.heroic_actions()),
            dice: stat(Stat::Dice, attacks),
            duel_modifiers: [profile.modifier(Roll::Duel); 6],
            has_banner: false,
            has_own_rerolls: false,
            is_elven: false,
            strikes: stat(Stat::Strikes, attacks),
            wounds_on: profile.wounds_on,
            wound_modifier: profile.modifier(Roll::Wound),
            wound_rerolls: Rerolls::None,
            damage: Damage { least: 1, most: 1 },
            is_cavalry_charge: false,
            is_monstrous_charge: false,
            can_be_struck: true,
            defence: profile.stat(Stat::Defence),
            takes_double_strikes: false,
            is_wounded_only_by_sixes: false,
        }
    }

    fn apply(&mut self, rule: Rule, profile: &Profile, edition: Edition) {
        match rule {
            Rule::TwoHanded => {
                self.wound_modifier += 1;
                let hindered_faces = match edition {
                    _ if profile.has(Rule::Burly) => 0,
                    Edition::Of2024 => 5,
                    Edition::Of2018 => 6,
                };
                self.duel_modifiers[..hindered_faces].iter_mut().for_each(|face| *face -= 1);
            }
            Rule::Banner => self.has_banner = true,
            Rule::Spear | Rule::Pike => self.can_be_struck = false,
            Rule::Elven => self.is_elven = !profile.has(Rule::Shielding),
            Rule::Prone | Rule::Trapped => self.takes_double_strikes = true,
            Rule::Charge | Rule::MonstrousCharge => {
                if !self.is_cavalry_charge {
                    self.dice += 1;
                    self.strikes += 1;
                }
                self.is_cavalry_charge |= rule == Rule::Charge;
                self.is_monstrous_charge |= rule == Rule::MonstrousCharge;
            }
            Rule::Lance => self.wound_modifier += i8::from(profile.has(Rule::Charge)),
            Rule::LordOfTheWest => self.has_own_rerolls = true,
            Rule::Bane => self.damage = Damage { least: 1, most: 3 },
            Rule::MightyBlow => self.damage = Damage { least: 2, most: 2 },
            Rule::RerollWounds => self.wound_rerolls = Rerolls::All,
            Rule::RerollOnes => self.wound_rerolls = self.wound_rerolls.max(Rerolls::Ones),
            Rule::HeroicStrike => self.fight.die = Some(edition.heroic_strike_die()),
            Rule::HeroicDefence => self.is_wounded_only_by_sixes = true,
            Rule::HeroicStrength => {
                self.strength = self.strength.map(|Boosted { base, .. }| match edition {
                    Edition::Of2024 => Boosted::fixed(base * 2),
                    Edition::Of2018 => Boosted { base, die: Some(3) },
                });
            }
            Rule::Burly | Rule::Shielding => {}
        }
    }

    /// What each face of its duel dice counts as.
    pub fn duel_results(&self) -> [u8; 6] {
        std::array::from_fn(|index| {
            (index as u8 + 1).saturating_add_signed(self.duel_modifiers[index]).clamp(1, 6)
        })
    }

    /// Its equally likely Strengths, which is one `None` if no Strength was typed.
    pub fn strengths(&self) -> Vec<Option<u8>> {
        self.strength.map_or(vec![None], |strength| strength.values().map(Some).collect())
    }

    /// Losers of less Strength than this are knocked prone. With none typed, a monster fells all.
    pub fn knocks_down_below(&self, strength: Option<u8>) -> u8 {
        let by_cavalry = if self.is_cavalry_charge { WITHSTANDS_CAVALRY } else { 0 };
        let by_monster = if self.is_monstrous_charge { strength.unwrap_or(u8::MAX) } else { 0 };
        by_cavalry.max(by_monster)
    }

    /// `None` if a Strength or Defence that it depends on was not typed.
    pub fn wound_roll(&self, strength: Option<u8>, target: &Self) -> Option<WoundRoll> {
        let need = self.wounds_on.or_else(|| Some(Need::from_chart(strength?, target.defence?)))?;
        let only_sixes = target.is_wounded_only_by_sixes;
        Some(WoundRoll {
            need: if only_sixes {
                need.natural_sixes()
            } else {
                need.modified(self.wound_modifier).within(6 + self.might)
            },
            rerolls: self.wound_rerolls,
            takes_might: self.might > 0 && !only_sixes,
        })
    }
}
