//! Every roll of the duel dice, with any die open to a re-roll and the sides taking turns.

use std::collections::{BTreeMap, HashMap};

use super::combinations;
use crate::duel::model::{Fight, Model};

const CLOSE: f64 = 1e-12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending {
    pub winner: usize,
    pub payment: Option<Payment>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Payment {
    pub side: usize,
    pub model: usize,
    pub points: i32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Die {
    pub side: usize,
    pub model: usize,
    face: i32,
    rerolled_by: Option<Source>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Source {
    Own,
    Banner,
}

type Reroll = (usize, Source);

pub struct Game<'a> {
    fight: &'a Fight,
    pub goods_share_of_ties: f64,
    known: HashMap<Vec<Die>, f64>,
}

pub fn endings(fight: &Fight) -> BTreeMap<Ending, f64> {
    let mut endings = BTreeMap::new();
    for_each_roll(fight, |game, dice, chance| game.play(dice, chance, &mut endings));
    endings
}

pub fn for_each_roll(fight: &Fight, mut visit: impl FnMut(&mut Game, &[Die], f64)) {
    let owners = (0..2).flat_map(|side| {
        let models = fight.sides[side].iter().enumerate();
        models.flat_map(move |(model, typed)| {
            (0..typed.dice() as usize).map(move |die| ((side, model), typed.rolled.get(die)))
        })
    });
    let (owners, down): (Vec<_>, Vec<_>) = owners.unzip();
    let rolls =
        combinations(down.iter().map(|face| face.map_or((1..=6).collect(), |it| vec![*it])));
    for (sixths, chance) in goods_sixths_of_ties(fight) {
        let mut game =
            Game { fight, goods_share_of_ties: f64::from(sixths) / 6.0, known: HashMap::new() };
        for faces in &rolls {
            let die = |(&(side, model), &face)| Die { side, model, face, rerolled_by: None };
            let mut dice: Vec<_> = owners.iter().zip(faces).map(die).collect();
            dice.sort();
            visit(&mut game, &dice, chance / rolls.len() as f64);
        }
    }
}

fn goods_sixths_of_ties(fight: &Fight) -> BTreeMap<i32, f64> {
    let values = |model: &Model| match (model.has("heroic strike"), fight.is_2024) {
        (false, _) => vec![model.fight],
        (true, true) => (1..=3).map(|roll| (model.fight + roll).min(10)).collect(),
        (true, false) => (1..=6).map(|roll| (model.fight + roll).min(10)).collect(),
    };
    let [good_elven, evil_elven] = fight.sides.each_ref().map(|side| {
        i32::from(side.iter().any(|model| model.has("elven") && !model.has("shielding")))
    });
    let all = combinations(fight.sides.iter().flatten().map(values));
    let mut shares = BTreeMap::new();
    for fights in &all {
        let (good, evil) = fights.split_at(fight.sides[0].len());
        let sixths = match good.iter().max().unwrap() - evil.iter().max().unwrap() {
            0 => 3 + good_elven - evil_elven,
            lead => 6 * i32::from(lead > 0),
        };
        *shares.entry(sixths).or_default() += 1.0 / all.len() as f64;
    }
    shares
}

impl Game<'_> {
    fn owner(&self, die: &Die) -> &Model {
        &self.fight.sides[die.side][die.model]
    }

    pub fn result(&self, die: &Die) -> i32 {
        let model = self.owner(die);
        let is_hindered =
            model.has("2h") && !model.has("burly") && !(self.fight.is_2024 && die.face == 6);
        (die.face + model.duel_modifier - i32::from(is_hindered)).clamp(1, 6)
    }

    pub fn best(&self, dice: &[Die], side: usize, with_might: bool) -> i32 {
        let raised =
            |die| (self.result(die) + i32::from(with_might) * self.owner(die).might).min(6);
        dice.iter().filter(|die| die.side == side).map(raised).max().unwrap_or(0)
    }

    /// Good's chance if nobody re-rolls again.
    fn standing(&self, dice: &[Die]) -> f64 {
        match self.best(dice, 0, true) - self.best(dice, 1, true) {
            0 => self.goods_share_of_ties,
            lead => f64::from(lead > 0),
        }
    }

    pub fn rerolls(&self, dice: &[Die], side: usize) -> Vec<Reroll> {
        let has_banner = self.fight.sides[side].iter().any(|model| model.has("banner"))
            && !dice.iter().any(|die| die.side == side && die.rerolled_by == Some(Source::Banner));
        let has_own = |die: &Die| {
            let used = |other: &Die| {
                (other.side, other.model, other.rerolled_by) == (side, die.model, Some(Source::Own))
            };
            self.owner(die).has("lotw") && !dice.iter().any(used)
        };
        let open = dice
            .iter()
            .enumerate()
            .filter(|(_, die)| die.side == side && die.rerolled_by.is_none());
        let each = open.flat_map(|(place, die)| {
            [
                has_own(die).then_some((place, Source::Own)),
                has_banner.then_some((place, Source::Banner)),
            ]
        });
        each.flatten().collect()
    }

    pub fn outcomes(dice: &[Die], (place, source): Reroll) -> impl Iterator<Item = Vec<Die>> {
        (1..=6).map(move |face| {
            let mut after = dice.to_vec();
            after[place] = Die { face, rerolled_by: Some(source), ..dice[place] };
            after.sort();
            after
        })
    }

    fn value_of(&mut self, dice: &[Die], reroll: Reroll) -> f64 {
        Self::outcomes(dice, reroll).map(|after| self.value(&after)).sum::<f64>() / 6.0
    }

    /// Good's chance when Good re-rolls or passes, then Evil does, until both pass.
    fn value(&mut self, dice: &[Die]) -> f64 {
        if let Some(known) = self.known.get(dice) {
            return *known;
        }
        let mut value = self.standing(dice);
        for reroll in self.rerolls(dice, 1) {
            value = value.min(self.value_of(dice, reroll));
        }
        for reroll in self.rerolls(dice, 0) {
            value = value.max(self.value_of(dice, reroll));
        }
        self.known.insert(dice.to_vec(), value);
        value
    }

    /// A re-roll that keeps the game's value: any if standing does not, and else a spare die's.
    fn choose(&mut self, dice: &[Die]) -> Option<Reroll> {
        if (0..2).all(|side| self.rerolls(dice, side).is_empty()) {
            return None;
        }
        let (value, standing) = (self.value(dice), self.standing(dice));
        let is_spare = |&(place, _): &Reroll| {
            let Die { side, model, .. } = dice[place];
            dice[place + 1..]
                .iter()
                .any(|die| (die.side, die.model, die.rerolled_by) == (side, model, None))
        };
        let open = if (value - standing).abs() > CLOSE {
            self.rerolls(dice, usize::from(value < standing))
        } else {
            let behind = usize::from(standing == 1.0);
            let both = [behind, 1 - behind].into_iter().flat_map(|side| self.rerolls(dice, side));
            both.filter(is_spare).collect()
        };
        open.into_iter().find(|reroll| (self.value_of(dice, *reroll) - value).abs() <= CLOSE)
    }

    fn play(&mut self, dice: &[Die], chance: f64, endings: &mut BTreeMap<Ending, f64>) {
        if let Some(reroll) = self.choose(dice) {
            return Self::outcomes(dice, reroll)
                .for_each(|after| self.play(&after, chance / 6.0, endings));
        }
        let standing = self.standing(dice);
        let payment = self.payment(dice, standing);
        for (winner, share) in [(0, standing), (1, 1.0 - standing)] {
            if share > 0.0 {
                *endings.entry(Ending { winner, payment }).or_default() += chance * share;
            }
        }
    }

    /// The fewest points on one die that bring the dice as they lie to the `forced` result.
    fn payment(&self, dice: &[Die], forced: f64) -> Option<Payment> {
        let result_with = |side: usize, raised: i32| {
            let mut best = [0, 1].map(|side| self.best(dice, side, false));
            best[side] = best[side].max(raised);
            if best[0] == best[1] { self.goods_share_of_ties } else { f64::from(best[0] > best[1]) }
        };
        if result_with(0, 0) == forced {
            return None;
        }
        let ways = dice
            .iter()
            .flat_map(|die| (1..=self.owner(die).might).map(move |points| (die, points)));
        let (die, points) = ways
            .filter(|(die, points)| {
                result_with(die.side, (self.result(die) + points).min(6)) == forced
            })
            .min_by_key(|(die, points)| (*points, -self.owner(die).might, die.model))
            .unwrap();
        Some(Payment { side: die.side, model: die.model, points })
    }
}
