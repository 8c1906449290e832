//! One attack on one figure, from the dice to the wounds.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::acting::{Acting, Pool};
use crate::dice::{Distribution, ROUNDING};
use crate::games::heroscape::rules::effect::{Again, Back, Effect, Rider, Roll, Save, Streak};
use crate::games::heroscape::rules::{AttackContext, Class, Unit};
use crate::games::sides::{Side, Sides};

/// The chance of a general's symbol on a Valkyrie die.
const SYMBOL: f64 = 1.0 / 6.0;

#[derive(Debug)]
pub struct Strike {
    pub context: AttackContext,
    pub acting: Vec<Acting>,
    /// Whether its results depend on the target's life.
    asks_life: bool,
    known: RefCell<FxHashMap<Situation, SharedHits>>,
}

/// All that can differ between two attacks of one kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Situation {
    pub dice: u32,
    /// `None` if they are still to be rolled.
    pub skulls: Option<u32>,
    pub defense: u32,
    pub life_left: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Hit {
    /// Not capped at life.
    pub wounds: u32,
    /// The figure is destroyed, which is not a wound and cannot be ignored as one.
    pub slays: bool,
    pub wounds_back: u32,
    pub vanishes: bool,
    pub divides: bool,
    /// The dice give the attacker another attack.
    pub goes_on: bool,
}

type SharedHits = Rc<[(Hit, f64)]>;

/// Each result once, with its chance.
#[derive(Debug, Default)]
struct Hits(Vec<(Hit, f64)>);

impl Hit {
    pub fn of(wounds: u32) -> Self {
        Self { wounds, ..Self::default() }
    }

    fn unharmed(self) -> Self {
        Self { wounds: 0, slays: false, ..self }
    }
}

impl Hits {
    fn sure(hit: Hit) -> Self {
        Self(vec![(hit, 1.0)])
    }

    fn add(&mut self, hit: Hit, chance: f64) {
        match self.0.iter_mut().find(|(known, _)| *known == hit) {
            Some((_, total)) => *total += chance,
            None if chance > 0.0 => self.0.push((hit, chance)),
            None => {}
        }
    }

    /// Each result that passes `test` becomes those that `then` gives.
    fn split<Then>(&mut self, test: impl Fn(Hit) -> bool, then: impl Fn(Hit) -> Then)
    where
        Then: IntoIterator<Item = (Hit, f64)>,
    {
        for (hit, chance) in std::mem::take(&mut self.0) {
            match test(hit) {
                true => then(hit).into_iter().for_each(|(hit, it)| self.add(hit, chance * it)),
                false => self.add(hit, chance),
            }
        }
    }

    fn maybe(&mut self, chance: f64, test: impl Fn(Hit) -> bool, change: impl Fn(Hit) -> Hit) {
        self.split(test, |hit| [(change(hit), chance), (hit, 1.0 - chance)]);
    }

    /// The chance of death, and the mean wounds.
    fn harm(&self, life_left: u32) -> [f64; 2] {
        self.0.iter().fold([0.0; 2], |[dies, wounds], (hit, chance)| {
            let taken = hit.wounds.min(life_left);
            [dies + chance * f64::from(taken == life_left), wounds + chance * f64::from(taken)]
        })
    }
}

/// Two are equal if they roll alike, though made from different distances.
impl PartialEq for Strike {
    fn eq(&self, other: &Self) -> bool {
        self.context.reach == other.context.reach && self.acting == other.acting
    }
}

impl Strike {
    pub fn new(units: Sides<&Unit>, context: AttackContext) -> Self {
        let acting = Acting::all(units, &context);
        let asks_life = acting.iter().any(|it| match it.effect {
            Effect::Save(save) => matches!(save, Save::Faith(_) | Save::LastChance { .. }),
            Effect::Rider(Rider::Venom(..) | Rider::Slays(..) | Rider::AllSkullsSlay) => true,
            _ => false,
        });
        Self { context, acting, asks_life, known: RefCell::default() }
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.acting.iter().any(|it| it.effect == effect)
    }

    pub fn is_blockable(&self) -> bool {
        matches!(self.context.class, Class::Normal | Class::Special)
    }

    pub fn hits(&self, mut situation: Situation) -> SharedHits {
        if !self.asks_life {
            situation.life_left = 1;
        }
        let mut known = self.known.borrow_mut();
        known.entry(situation).or_insert_with(|| self.resolve(situation).0.into()).clone()
    }

    /// Rolls the defender's saves against wounds that had no attack roll.
    pub fn suffered(&self, wounds: u32, life_left: u32) -> Vec<(Hit, f64)> {
        let mut hits = Hits::sure(Hit::of(wounds));
        self.roll_saves(&mut hits, false, life_left);
        hits.0
    }

    fn resolve(&self, situation: Situation) -> Hits {
        let mut skulls = Pool::new(Side::Attacker, situation.dice, &self.acting);
        if let Some(rolled) = situation.skulls {
            skulls.rolled = Distribution::always(rolled as usize);
        }
        let (mut all, mut shields) = (Hits::default(), FxHashMap::default());
        for (rolled, chance) in skulls.rolls() {
            let count = skulls.symbols(rolled);
            let is_all = rolled > 0 && rolled == situation.dice;
            let mut hits = if is_all && self.has(Effect::Rider(Rider::AllSkullsSlay)) {
                Hits::sure(Hit { slays: true, ..Hit::of(situation.life_left) })
            } else if !self.is_blockable()
                || (is_all && self.has(Effect::Rider(Rider::AllSkullsUnblockable)))
            {
                Hits::sure(Hit::of(count))
            } else {
                let lost = if self.has(Effect::FewerDicePerSkull) { count } else { 0 };
                self.defend(count, situation.defense.saturating_sub(lost), &mut shields)
            };
            self.trust_faith(&mut hits, count, situation.life_left);
            self.roll_saves(&mut hits, count > 0, situation.life_left);
            self.add_riders(&mut hits, situation.life_left);
            let again = self.chance_to_go_on(rolled, situation.dice);
            if again > 0.0 {
                hits.maybe(again, |_| true, |hit| Hit { goes_on: true, ..hit });
            }
            hits.0.into_iter().for_each(|(hit, it)| all.add(hit, it * chance));
        }
        all
    }

    /// A figure that may roll no dice gets no automatic shields either.
    fn defend(&self, skulls: u32, dice: u32, pools: &mut FxHashMap<u32, Pool>) -> Hits {
        let mut limits = vec![(u32::MAX, 1.0)];
        for acting in &self.acting {
            let Effect::MostDefense(most, roll) = acting.effect else { continue };
            let chance = acting.chance(roll);
            let both = |(limit, it): (u32, f64)| {
                [(limit.min(most), it * chance), (limit, it * (1.0 - chance))]
            };
            limits = limits.into_iter().flat_map(both).collect();
        }
        let mut hits = Hits::default();
        for (limit, chance) in limits {
            if limit == 0 {
                hits.add(Hit::of(skulls), chance);
                continue;
            }
            let dice = dice.min(limit);
            let pool =
                pools.entry(dice).or_insert_with(|| Pool::new(Side::Defender, dice, &self.acting));
            for (rolled, rolls) in pool.rolls() {
                hits.add(self.compare(skulls, pool.symbols(rolled), rolled > 0), chance * rolls);
            }
        }
        hits
    }

    fn compare(&self, skulls: u32, shields: u32, has_rolled_one: bool) -> Hit {
        if skulls == shields && self.has(Effect::Back(Back::Tie)) {
            return Hit { wounds_back: 1, ..Hit::of(1) };
        }
        let (mut wounds, mut back) = (skulls.saturating_sub(shields), Sides::<u32>::default());
        for Acting { side, effect, .. } in &self.acting {
            match effect {
                Effect::Save(Save::OneShield(most)) if has_rolled_one => wounds = wounds.min(*most),
                Effect::Back(Back::SpareShields) => back[*side] = shields.saturating_sub(skulls),
                _ => {}
            }
        }
        Hit { wounds_back: back.attacker + back.defender, ..Hit::of(wounds) }
    }

    fn trust_faith(&self, hits: &mut Hits, skulls: u32, life_left: u32) {
        for acting in &self.acting {
            let Effect::Save(Save::Faith(roll)) = acting.effect else { continue };
            let mut faith = Hits::sure(Hit::of(skulls));
            faith.maybe(acting.chance(roll), |_| true, Hit::unharmed);
            let measures = faith.harm(life_left).into_iter().zip(hits.harm(life_left));
            let mut gains = measures.map(|(faith, dice)| dice - faith);
            if gains.find(|gain| gain.abs() > ROUNDING).is_some_and(|gain| gain > 0.0) {
                *hits = faith;
            }
        }
    }

    fn roll_saves(&self, hits: &mut Hits, has_skulls: bool, life_left: u32) {
        let wounds = |hit: Hit| hit.wounds > 0 && !hit.slays;
        let is_save = |it: &&Acting| matches!(it.effect, Effect::Save(_));
        let mut saves: Vec<_> = self.acting.iter().filter(is_save).collect();
        // Whether a hit wounds, or is fatal, is known only after the others.
        let is_last = |it| matches!(it, Effect::Save(Save::LastChance { .. } | Save::Flee));
        saves.sort_by_key(|it| is_last(it.effect));
        for acting in saves {
            let Effect::Save(save) = acting.effect else { continue };
            match save {
                Save::Dodge(roll) | Save::Vanish(roll) if has_skulls => {
                    let left = matches!(save, Save::Vanish(_));
                    let dodged = |it: Hit| Hit { vanishes: it.vanishes || left, ..it.unharmed() };
                    hits.maybe(acting.chance(roll), |_| true, dodged);
                }
                Save::Flee => hits.maybe(1.0, wounds, |hit| Hit { vanishes: true, ..hit }),
                Save::Ignore(roll) => hits.maybe(acting.chance(roll), wounds, Hit::unharmed),
                Save::Divide(roll) => {
                    let divided = |hit: Hit| Hit { divides: true, ..hit.unharmed() };
                    hits.maybe(acting.chance(roll), wounds, divided);
                }
                Save::Soften(one, none) => hits.split(wounds, |hit| {
                    let results = acting.results(&[(Roll::On(one), 1), (Roll::On(none), 0)], 0);
                    let left = move |wounds| Hit { wounds, ..hit };
                    results.into_iter().map(move |(it, chance)| (it.map_or(hit, left), chance))
                }),
                Save::LastChance { symbols, dice } => {
                    let chance = Distribution::binomial(dice, SYMBOL).at_least(symbols).value();
                    hits.maybe(chance, |hit| wounds(hit) && hit.wounds >= life_left, Hit::unharmed);
                }
                _ => {}
            }
        }
    }

    fn add_riders(&self, hits: &mut Hits, life_left: u32) {
        let wounds = |hit: Hit| hit.wounds > 0;
        let plus = |hit: Hit, more: u32| Hit { wounds: hit.wounds + more, ..hit };
        let fatal = |hit: Hit| Hit { wounds: hit.wounds.max(life_left), ..hit };
        for acting in &self.acting {
            let Effect::Rider(rider) = acting.effect else { continue };
            match rider {
                Rider::OneMoreWound(on) => hits.maybe(acting.chance(on), wounds, |it| plus(it, 1)),
                Rider::DiePerWound => hits.split(wounds, |hit| {
                    let skulls = Pool::new(Side::Attacker, hit.wounds, &[]);
                    Vec::from_iter(skulls.rolls().map(|(more, chance)| (plus(hit, more), chance)))
                }),
                Rider::Slays(least, roll) => {
                    hits.maybe(acting.chance(roll), |hit| hit.wounds >= least, fatal);
                }
                Rider::Venom(more, slays) => hits.split(wounds, |mut hit| {
                    let [more, slays] = [more, slays].map(|it| acting.chance(Roll::On(it)));
                    let (mut results, mut rolls) = (Vec::new(), 1.0);
                    while hit.wounds < life_left {
                        results.extend([(hit, rolls * (1.0 - more)), (fatal(hit), rolls * slays)]);
                        (hit, rolls) = (plus(hit, 1), rolls * (more - slays));
                    }
                    results.into_iter().chain([(hit, rolls)])
                }),
                Rider::AllSkullsUnblockable | Rider::AllSkullsSlay | Rider::Cleave => {}
            }
        }
    }

    fn chance_to_go_on(&self, skulls: u32, dice: u32) -> f64 {
        let misses = dice.saturating_sub(skulls).cast_signed();
        let each = self.acting.iter().filter_map(|acting| {
            let Effect::Again(Again::While(streak)) = acting.effect else { return None };
            Some(match streak {
                Streak::Rolls(roll) => acting.chance_to_repeat(roll),
                Streak::Skulls(least) => f64::from(skulls >= least),
                Streak::AllSkulls => f64::from(skulls > 0 && skulls == dice),
                // One in three of the faces that are not skulls.
                Streak::ValkyrieSymbol => 1.0 - (1.0 - 2.0 * SYMBOL).powi(misses),
                Streak::Wounds | Streak::Kills => 0.0,
            })
        });
        1.0 - each.map(|chance| 1.0 - chance).product::<f64>()
    }
}
