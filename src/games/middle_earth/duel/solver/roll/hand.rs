//! A side's duel dice, in pools of dice that behave alike.

use std::cmp::Reverse;

use super::rules::{Fighter, Side, Sides};

/// The chance of each best result, from 1 to 6.
pub type BestDie = [f64; 6];

#[derive(Debug, Clone, PartialEq)]
pub struct Hand {
    /// The pools whose dice reach highest come first, and then typed order holds.
    pub pools: Vec<Pool>,
}

/// The dice of one model, or of all the plain models that have the same modifiers.
#[derive(Debug, Clone, PartialEq)]
pub struct Pool {
    /// The place on its side of the first model that these dice belong to.
    pub model: usize,
    /// The result that each face counts as.
    pub results: [u8; 6],
    pub might: u8,
    pub dice: u8,
    /// How many of them are yet to be rolled.
    unseen: u8,
    /// The best face among those that are already down.
    pub rolled: Option<u8>,
    pub has_own_reroll: bool,
    /// The side has a banner, and one of these dice could be the best to use it on.
    pub takes_banner: bool,
}

impl Pool {
    fn plain(dice: u8) -> Self {
        let (model, might, rolled, has_own_reroll, takes_banner) = Default::default();
        let results = [1, 2, 3, 4, 5, 6];
        Self { model, results, might, dice, unseen: dice, rolled, has_own_reroll, takes_banner }
    }

    /// How high a die with this result can be raised.
    pub fn reach(&self, result: u8) -> u8 {
        (result + self.might).min(6)
    }

    pub fn reaches(&self) -> [u8; 6] {
        self.results.map(|result| self.reach(result))
    }

    pub fn rerolls(&self) -> u8 {
        u8::from(self.has_own_reroll) + u8::from(self.takes_banner)
    }

    /// Re-rolls go on the lowest dice first, so with more dice than re-rolls the best one stays.
    pub fn keeps_its_best_die(&self) -> bool {
        self.dice > self.rerolls()
    }

    pub fn is_down(&self) -> bool {
        self.unseen == 0
    }

    /// The same dice, once they are down with this face as their best.
    pub fn showing(&self, face: u8) -> Self {
        Self { unseen: 0, rolled: Some(face), ..*self }
    }

    pub fn without_rerolls(&self) -> Self {
        Self { has_own_reroll: false, takes_banner: false, ..*self }
    }

    pub fn best_die(&self) -> BestDie {
        best_die(|most| self.all_at_most(most))
    }

    fn all_at_most(&self, most: u8) -> f64 {
        let faces = self.results.iter().filter(|result| **result <= most).count();
        let is_over = self.rolled.is_some_and(|face| usize::from(face) > faces);
        if is_over { 0.0 } else { (faces as f64 / 6.0).powi(self.unseen.into()) }
    }

    fn dice_for_banner(&self) -> u8 {
        self.dice - u8::from(self.has_own_reroll)
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        self.reaches().iter().zip(other.reaches()).all(|(own, other)| *own >= other)
    }
}

fn best_die(all_at_most: impl Fn(u8) -> f64) -> BestDie {
    std::array::from_fn(|below| all_at_most(below as u8 + 1) - all_at_most(below as u8))
}

impl Hand {
    pub fn new(fighters: &[Fighter]) -> Self {
        let mut pools: Vec<Pool> = Vec::new();
        for (model, fighter) in fighters.iter().enumerate().filter(|(_, it)| it.dice > 0) {
            let Fighter { might, dice, results, rolled, has_own_reroll, .. } = *fighter;
            let unseen = if rolled.is_some() { 0 } else { dice };
            let pool =
                Pool { model, results, might, unseen, rolled, has_own_reroll, ..Pool::plain(dice) };
            let is_plain = |pool: &Pool| pool.might == 0 && !pool.has_own_reroll;
            let is_alike = |old: &Pool| is_plain(old) && is_plain(&pool) && old.results == results;
            match pools.iter_mut().find(|old| is_alike(old)) {
                Some(old) => {
                    (old.dice, old.unseen) = (old.dice + dice, old.unseen + unseen);
                    old.rolled = old.rolled.max(rolled);
                }
                None => pools.push(pool),
            }
        }
        pools.sort_by_key(|pool| Reverse(pool.reaches().iter().sum::<u8>()));
        let mut hand = Self { pools };
        if fighters.iter().any(|fighter| fighter.has_banner) {
            hand.offer_banner();
        }
        hand
    }

    /// Marks the pools that the banner's re-roll might go on. Given two dice that are as good as a
    /// pool's, one of those two is spare and is the better to re-roll, so that pool is left out.
    fn offer_banner(&mut self) {
        for place in 0..self.pools.len() {
            let (earlier, pool) = (&self.pools[..place], &self.pools[place]);
            let as_good = earlier.iter().filter(|earlier| earlier.is_as_good_as(pool));
            self.pools[place].takes_banner = as_good.map(Pool::dice_for_banner).sum::<u8>() < 2;
        }
    }

    /// Plain dice with no modifiers.
    pub fn of_dice(dice: u8) -> Self {
        Self { pools: vec![Pool::plain(dice)] }
    }

    /// Before any re-roll or Might.
    pub fn best_die(&self) -> BestDie {
        best_die(|most| self.all_at_most(most))
    }

    /// With no dice at all, it is certain even for 0.
    pub fn all_at_most(&self, most: u8) -> f64 {
        self.pools.iter().map(|pool| pool.all_at_most(most)).product()
    }

    pub fn shows_a_six(&self) -> bool {
        self.all_at_most(5) == 0.0
    }

    pub fn has_might(&self) -> bool {
        self.pools.iter().any(|pool| pool.might > 0)
    }

    pub fn has_rerolls(&self) -> bool {
        self.pools.iter().any(|pool| pool.rerolls() > 0)
    }

    fn banner_pools(&self) -> impl Iterator<Item = &Pool> {
        self.pools.iter().filter(|pool| pool.takes_banner)
    }

    /// Whether seeing the other side's re-rolls first could change how it uses its own: it might
    /// have to risk its best die, or to choose between dice that are not alike.
    fn has_a_dilemma(&self) -> bool {
        let risks_own = self.pools.iter().any(|pool| pool.has_own_reroll && pool.dice == 1);
        risks_own
            || self.banner_pools().next().is_some_and(|first| {
                self.banner_pools().any(|pool| pool.reaches() != first.reaches())
                    || self.banner_pools().map(Pool::dice_for_banner).sum::<u8>() < 2
            })
    }

    /// Three dice with a re-roll of the lowest are as good as four, so they become four.
    fn take_foregone_rerolls(&mut self) {
        let is_banner_foregone = self.banner_pools().count() == 1;
        for pool in self.pools.iter_mut().filter(|pool| pool.keeps_its_best_die()) {
            if !pool.takes_banner || is_banner_foregone {
                let (dice, unseen) = (pool.dice + pool.rerolls(), pool.unseen + pool.rerolls());
                *pool = Pool { dice, unseen, ..pool.without_rerolls() };
            }
        }
    }
}

/// The same duel with as few re-rolls as possible left to play out.
pub fn simplified(hands: &Sides<Hand>) -> Sides<Hand> {
    Sides::from_fn(|side: Side| {
        let mut hand = hands[side].clone();
        if !hands[side.enemy()].has_a_dilemma() {
            hand.take_foregone_rerolls();
        }
        hand
    })
}
