//! The effect of a model's keywords on one fight.

use super::Effect::*;
use super::group::{Place, is_shielding, places};
use super::{Edition, Effects, Group, HIGHEST_STAT, Profile, Role, Roll, Rule, Sides, Stat};
use super::{WoundRoll, Wounding, present};

/// A cavalry charge knocks down models that are weaker than this.
const WITHSTANDS_CAVALRY: u8 = 6;

/// A model in the terms that the solver works in.
#[derive(Debug, Clone, PartialEq)]
pub struct Fighter {
    pub place: Place,
    pub fight: Boosted,
    /// As knock-downs and Rend count it, which is without the doubling of 2024's Heroic Strength.
    pub strength: Option<Boosted>,
    pub wounds: u8,
    pub fate: u8,
    /// The Might that is left once heroic actions are paid for.
    pub might: u8,

    pub dice: u8,
    /// The result that each face of its duel dice counts as.
    pub results: [u8; 6],
    /// Its best face, if its dice are already down.
    pub rolled: Option<u8>,
    pub has_banner: bool,
    /// For one of its duel dice.
    pub has_own_reroll: bool,
    pub is_elven: bool,

    pub strikes: u8,
    pub wounding: Wounding,
    /// For one of its wound dice.
    pub has_wound_reroll: bool,
    /// Its Might can take a strike over a barrier.
    pub mends_tests: bool,
    doubles_strength: bool,
    wounds_the_down: bool,
    wounds_against_courage: bool,
    pub rends: bool,
    pub has_free_strikes: bool,
    pub is_cavalry_charge: bool,
    pub is_monstrous_charge: bool,

    defence: Option<u8>,
    /// Its Courage as a Defence.
    nerve: Option<u8>,
    pub is_down: bool,
    is_monster: bool,
    pub may_keep_footing: bool,
    pub has_barrier: bool,
    pub is_targeted: bool,
    is_wounded_only_by_sixes: bool,
}

/// A stat, and the equally likely amounts that a die may add to it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Boosted {
    base: u8,
    least: u8,
    most: u8,
}

/// The rest of the fight, as far as it affects one model.
#[derive(Debug, Clone, Copy, Default)]
pub struct Situation {
    pub edition: Edition,
    pub may_shield: bool,
    pub faces_cavalry: bool,
    pub faces_barrier: bool,
}

impl Boosted {
    fn new(base: u8, die: Option<u8>) -> Self {
        Self { base, least: die.map_or(0, |_| 1), most: die.unwrap_or(0) }
    }

    /// Equally likely values, in rising order.
    pub fn values(self) -> impl ExactSizeIterator<Item = u8> + Clone {
        (self.least..=self.most).map(move |added| (self.base + added).min(HIGHEST_STAT))
    }

    /// Each value over `limit` apart, after those up to it together.
    pub fn split_above(self, limit: u8) -> Vec<Self> {
        let low = self.values().filter(|value| *value <= limit).count() as u8;
        let together = (low > 0).then(|| Self { most: self.least + low - 1, ..self });
        let apart = (self.least + low..=self.most).map(|it| Self { least: it, most: it, ..self });
        together.into_iter().chain(apart).collect()
    }
}

/// Every model of a fight, in typed order.
pub fn muster(sides: &Sides<Vec<Group>>, edition: Edition) -> Sides<Vec<Fighter>> {
    Sides::from_fn(|side| {
        let enemies = || present(&sides[side.enemy()]).map(|group| &group.profile);
        let situation = Situation {
            edition,
            may_shield: is_shielding(&sides[side]),
            faces_cavalry: enemies().any(Profile::is_mounted),
            faces_barrier: enemies().any(|enemy| enemy.has(Barrier) && !enemy.is_support()),
        };
        let each = sides[side].iter().flat_map(|group| {
            let fighter = Fighter::new(&group.profile, situation);
            (0..group.count as usize).map(move |model| Fighter {
                rolled: best_face(group, model, fighter.dice.into()),
                ..fighter.clone()
            })
        });
        each.zip(places(&sides[side])).map(|(fighter, place)| fighter.at(place)).collect()
    })
}

/// If a group's faces are enough for all its models, they are dealt out in order.
fn best_face(group: &Group, model: usize, dice: usize) -> Option<u8> {
    let rolled = group.profile.rolled()?;
    let faces = rolled.as_slice();
    let is_dealt = faces.len() == dice * group.count as usize;
    if is_dealt { &faces[model * dice..][..dice] } else { faces }.iter().copied().max()
}

fn duel_results(effects: &Effects, edition: Edition) -> [u8; 6] {
    let is_hindered = effects.has(TwoHanded) && !effects.has(Burly);
    let modifier = effects.modifier(Roll::Duel);
    [1_u8, 2, 3, 4, 5, 6].map(|face| {
        let escapes = face == 6 && edition == Edition::Of2024;
        face.saturating_add_signed(modifier - i8::from(is_hindered && !escapes)).clamp(1, 6)
    })
}

fn nerve(profile: &Profile, edition: Edition) -> Option<u8> {
    match (profile.stat(Stat::CourageRoll), profile.stat(Stat::Courage), edition) {
        (Some(roll), ..) | (_, Some(roll), Edition::Of2024) => Some(HIGHEST_STAT - roll),
        (None, courage, _) => courage,
    }
}

impl Fighter {
    pub fn new(profile: &Profile, situation: Situation) -> Self {
        let Situation { edition, may_shield, faces_cavalry, faces_barrier } = situation;
        let effects = profile.effects(Role::Fighter, edition);
        let has = |effect| effects.has(effect);
        let is_2024 = edition == Edition::Of2024;

        let is_checked = faces_barrier || (is_2024 && has(NoStrikes));
        let rides_in = has(Charges) && profile.is_mounted() && !is_checked;
        let is_cavalry_charge = rides_in && !faces_cavalry;
        let is_monstrous_charge = !is_checked
            && (has(MonstrousCharge) || (has(Charges) && profile.carries(MonstrousCharge)));
        let shields = has(Shielding) && may_shield;

        let own_attacks = profile.in_a_fight(Stat::Attacks).unwrap_or(0);
        let attacks = if profile.is_support() { own_attacks.min(1) } else { own_attacks };
        let extra =
            u8::from(is_cavalry_charge || is_monstrous_charge) + effects.raise(Stat::Attacks);
        let attacks = Some(attacks).filter(|attacks| *attacks > 0);
        let count = |typed| profile.stat(typed).or(attacks).map_or(0, |count| count + extra);
        // In 2024 Rend is no strike, so no keyword helps it.
        let strikes = !(has(Rends) && is_2024);
        let mut wounding = profile.wounding(&effects);
        if !strikes {
            let mut plain = profile.clone();
            plain.retain(|item| item.rule().is_none());
            wounding = plain.wounding(&plain.effects(Role::Fighter, edition));
        }
        wounding.modifier += i8::from(has(Lance) && rides_in && strikes);
        let is_flying = |rule: Rule| rule.has(Banner) && !(rule.has(Bears) && profile.has(Prone));

        let strike_die = has(RaisesFight).then(|| edition.heroic_strike_die());
        let strength_die = (has(RaisesStrength) && !is_2024).then_some(3);
        Self {
            place: Place::Front,
            fight: Boosted::new(profile.in_a_fight(Stat::Fight).unwrap_or(0), strike_die),
            strength: profile.in_a_fight(Stat::Strength).map(|it| Boosted::new(it, strength_die)),
            wounds: profile.value(Stat::Wounds),
            fate: profile.value(Stat::Fate),
            might: profile.value(Stat::Might).saturating_sub(effects.heroic_actions()),
            dice: count(Stat::Dice) * if shields { 2 } else { 1 },
            results: duel_results(&effects, edition),
            rolled: None,
            has_banner: profile.rules().any(is_flying),
            has_own_reroll: has(OwnRerolls),
            is_elven: has(Elven) && !shields,
            strikes: if shields || has(NoStrikes) { 0 } else { count(Stat::Strikes) },
            wounding,
            has_wound_reroll: has(OwnRerolls) && strikes,
            mends_tests: is_2024,
            doubles_strength: has(RaisesStrength) && is_2024 && strikes,
            wounds_the_down: has(WoundsTheDown) && strikes,
            wounds_against_courage: has(WoundsAgainstCourage),
            rends: has(Rends),
            has_free_strikes: has(Monster) && is_2024 && !has(Rends),
            is_cavalry_charge,
            is_monstrous_charge,
            defence: profile.defence(&effects),
            nerve: nerve(profile, edition),
            is_down: has(Down),
            is_monster: has(Monster),
            may_keep_footing: has(KeepsFooting),
            has_barrier: has(Barrier),
            is_targeted: has(Targeted),
            is_wounded_only_by_sixes: has(WoundedOnlyBySixes),
        }
    }

    fn at(mut self, place: Place) -> Self {
        if place == Place::Out {
            self.skip_the_duel(false);
        }
        Self { place, ..self }
    }

    /// The model rolls no duel dice, and the winner is given.
    pub fn skip_the_duel(&mut self, has_won: bool) {
        self.fight = Boosted::new(has_won.into(), None);
        self.strikes *= u8::from(has_won);
        (self.dice, self.has_banner, self.is_elven) = (0, false, false);
    }

    /// Its equally likely Strengths, which is one `None` if no Strength was typed.
    pub fn strengths(&self) -> Vec<Option<u8>> {
        self.strength.map_or(vec![None], |strength| strength.values().map(Some).collect())
    }

    /// Whether its charge fells a loser of this Strength. If either Strength is unknown, it does.
    pub fn knocks_down(&self, loser: &Self, strength: Option<u8>) -> bool {
        let strength = strength.unwrap_or(0);
        let own = || self.strength.and_then(|own| own.values().max()).unwrap_or(u8::MAX);
        loser.place == Place::Front
            && ((self.is_cavalry_charge && !loser.is_monster && strength < WITHSTANDS_CAVALRY)
                || (self.is_monstrous_charge && strength < own()))
    }

    /// The stat of its target that it wounds against.
    pub fn wounds_against(&self) -> Stat {
        match (self.rends, self.wounds_against_courage) {
            (true, _) => Stat::Strength,
            (_, true) => Stat::Courage,
            _ => Stat::Defence,
        }
    }

    /// Its value of a stat that it can be wounded against, given its Strength once rolled for.
    pub fn toughness(&self, stat: Stat, strength: Option<u8>) -> Option<u8> {
        match stat {
            Stat::Strength => strength,
            Stat::Courage => self.nerve,
            _ => self.defence,
        }
    }

    /// `None` if a stat that it depends on was not typed.
    pub fn wound_roll(&self, strength: Option<u8>, stance: Stance) -> Option<WoundRoll> {
        let target = stance.model;
        let times = if self.doubles_strength { 2 } else { 1 };
        let strength = strength.map(|strength| (strength * times).min(HIGHEST_STAT));
        let defence = target.toughness(self.wounds_against(), stance.strength);
        if target.is_wounded_only_by_sixes {
            return self.wounding.roll_for_sixes(strength, defence);
        }
        let modifier = self.wounding.modifier + i8::from(self.wounds_the_down && stance.is_down);
        Wounding { modifier, ..self.wounding }.roll(strength, defence, self.might)
    }
}

/// A loser as it meets the strikes, once its Strength and its footing have been rolled for.
#[derive(Debug, Clone, Copy)]
pub struct Stance<'a> {
    pub model: &'a Fighter,
    pub strength: Option<u8>,
    pub is_down: bool,
}
