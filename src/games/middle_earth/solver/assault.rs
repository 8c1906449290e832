//! Who rolls at whom, and what each roll needs.

use std::cmp::Ordering::Equal;
use std::ops::Range;

use super::rules::{Damage, FightState, Need, Points, Rerolls, Sides, WoundRoll};

/// A Fate roll is a 4+, so more Might than this cannot go on one.
pub(super) const MOST_MIGHT_ON_FATE: u8 = 3;
/// Limits on [`Assault::size`] in a fixed order: one tree must fit in memory, and all that a side's strikes need
/// must leave time for six alternatives. They are counts, so that an answer never depends on load.
const LARGEST_TREE: usize = 600_000;
const LARGEST_TOTAL: usize = 3_000_000;

/// All that one side's strikes or shots depend on, and nothing that they do not.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Assault {
    pub strikers: Vec<Striker>,
    /// Each is followed by any supports that free strikes can reach.
    pub targets: Vec<Target>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Striker {
    /// Its place on its side.
    pub model: usize,
    pub strikes: u8,
    pub might: u8,
    /// For one wound die.
    pub has_reroll: bool,
    pub damage: Damage,
    /// A striker that rends does not move on when its target dies.
    pub rends: bool,
    pub has_free_strikes: bool,
    /// By its Strength, then by target, then by that target's stance. Nearly always there is one
    /// Strength and one stance. If there are more, they are equally likely.
    pub blows: Vec<Vec<Vec<Blow>>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Target {
    pub model: usize,
    pub wounds: u8,
    pub fate: u8,
    pub might: u8,
    pub is_support: bool,
    /// Every strike must go to it while it lives.
    pub is_targeted: bool,
}

/// One strike or shot.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Blow {
    /// The dice that must pass before the roll to wound.
    pub hurdles: Vec<Die>,
    pub wound: WoundRoll,
    pub is_doubled: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Die {
    pub purpose: Purpose,
    pub least: u8,
    pub rerolls: Rerolls,
    pub takes_might: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Hit,
    InTheWay,
    /// To miss a friend in the same combat.
    PastFriend,
    /// To hit the rider.
    PastMount,
    Wound,
}

impl Blow {
    /// In the place of a target that its striker cannot reach.
    pub const NEVER_STRUCK: Self = Self {
        hurdles: Vec::new(),
        wound: WoundRoll { need: Need::Impossible, rerolls: Rerolls::All, takes_might: false },
        is_doubled: false,
    };

    /// How many states one roll can pass through, for one amount of Might in hand.
    fn steps(&self, amounts_of_might: usize, has_own_reroll: bool) -> usize {
        let tries = |may_reroll: bool| 1 + usize::from(may_reroll);
        let hurdles: usize =
            self.hurdles.iter().map(|die| tries(die.rerolls != Rerolls::None)).sum();
        // The second die of a `6/4+` remembers the Might that went on the first.
        let dice = match self.wound.need {
            Need::TwoStep(..) => 1 + amounts_of_might.min(6),
            _ => 1,
        };
        hurdles + dice * tries(has_own_reroll || self.wound.rerolls != Rerolls::None) + 2
    }

    /// Its dice in the order that they are rolled. A wound takes one or two.
    pub(super) fn die(&self, index: usize) -> Option<Die> {
        if let Some(hurdle) = self.hurdles.get(index) {
            return Some(*hurdle);
        }
        let WoundRoll { need, rerolls, takes_might } = self.wound;
        let least = match (need, index - self.hurdles.len()) {
            (Need::Single(least) | Need::TwoStep(least, _), 0) => least,
            (Need::TwoStep(_, least), 1) => least,
            (Need::Impossible, 0) => u8::MAX,
            _ => return None,
        };
        Some(Die { purpose: Purpose::Wound, least, rerolls, takes_might })
    }
}

impl Striker {
    pub fn all_blows(&self) -> impl Iterator<Item = &Blow> {
        self.blows.iter().flatten().flatten()
    }

    pub(super) fn rolls_like(&self, other: &Self) -> bool {
        let traits = |it: &Self| (it.damage, it.rends, it.has_free_strikes);
        traits(self) == traits(other) && self.blows == other.blows
    }

    /// The mean Wounds that one of its strikes takes off a target, with no Might or Fate.
    fn harm_to(&self, target: usize) -> f64 {
        let blow = &self.blows[0][target][0];
        let passes: f64 = blow.hurdles.iter().map(|it| it.rerolls.chance_of(it.least)).product();
        let damage = f64::from(self.damage.least + self.damage.most) / 2.0;
        passes * blow.wound.chance() * damage * if blow.is_doubled { 2.0 } else { 1.0 }
    }
}

impl Assault {
    /// Leaves out what can make no difference, so that assaults which play alike are equal.
    pub fn new(mut strikers: Vec<Striker>, mut targets: Vec<Target>) -> Self {
        strikers.retain(|striker| striker.strikes > 0);
        if strikers.is_empty() {
            return Self::default();
        }
        let has_choice = targets.iter().filter(|target| !target.is_support).count() > 1;
        for (place, target) in targets.iter_mut().enumerate() {
            target.is_targeted &= has_choice && !target.is_support;
            target.might = if target.fate > 0 { target.might } else { 0 };
            let mut stances = strikers.iter().flat_map(|it| &it.blows).map(|blows| &blows[place]);
            if stances.all(|blows| are_alike(blows)) {
                let stances = strikers.iter_mut().flat_map(|striker| &mut striker.blows);
                stances.for_each(|blows| blows[place].truncate(1));
            }
        }
        for striker in &mut strikers {
            if are_alike(&striker.blows) {
                striker.blows.truncate(1);
            }
            if targets.iter().all(|target| target.wounds == 1) {
                striker.damage = Damage::ONE;
            }
            let rerolls_all = striker.all_blows().all(|it| it.wound.rerolls == Rerolls::All);
            striker.has_reroll &= !rerolls_all;
            striker.has_free_strikes &= targets.iter().any(|target| target.is_support);
            striker.rends &= targets.len() > 1;
        }
        Self { strikers, targets }
    }

    pub(super) fn stances(&self, target: usize) -> usize {
        self.strikers[0].blows[0][target].len()
    }

    /// The places of the targets that are no supports.
    pub(super) fn front(&self) -> impl Iterator<Item = usize> {
        (0..self.targets.len()).filter(|it| !self.targets[*it].is_support)
    }

    /// The places of a target and of the supports behind it.
    fn file(&self, target: usize) -> Range<usize> {
        let behind = self.targets[target + 1..].iter().take_while(|it| it.is_support);
        target..target + 1 + behind.count()
    }

    /// Whether two targets and their supports meet the same rolls. The two may have other points.
    pub(super) fn are_struck_alike(&self, one: usize, other: usize) -> bool {
        let (one, other) = (self.file(one), self.file(other));
        let supports =
            |file: &Range<usize>| self.targets[file.clone()][1..].iter().map(Target::points);
        let mut rolls = self.strikers.iter().flat_map(|striker| &striker.blows);
        supports(&one).eq(supports(&other)) && rolls.all(|it| it[one.clone()] == it[other.clone()])
    }

    /// Whether the winners have targets to choose among that are not all alike.
    pub fn has_choice_of_targets(&self) -> bool {
        let is_like_first = |it: usize| {
            self.targets[it].points() == self.targets[0].points() && self.are_struck_alike(it, 0)
        };
        !self.targets.iter().any(|target| target.is_targeted) && !self.front().all(is_like_first)
    }

    /// If not, any fixed order is as good as the best.
    pub fn order_can_matter(&self) -> bool {
        let is_plain = |it: &Striker| {
            !(it.has_reroll || it.rends || it.has_free_strikes) && it.damage == Damage::ONE
        };
        let are_plain = !self.has_might() && self.strikers.iter().all(is_plain);
        let is_frail = |it: &Target| {
            it.wounds == 1 && it.fate == 0 && it.is_targeted == self.targets[0].is_targeted
        };
        let is_settled = |it: usize| {
            is_frail(&self.targets[it]) && self.stances(it) == 1 && self.are_struck_alike(it, 0)
        };
        (self.strikers.len() > 1 && !are_plain)
            || (self.front().count() > 1 && !self.front().all(is_settled))
    }

    /// The targets that are soonest slain come first, after any that are forced. The strongest
    /// strike last, where Might can be spent knowing what it will bring.
    pub fn in_a_good_order(mut self) -> Self {
        let ease = |place: usize| {
            let Target { wounds, fate, is_targeted, .. } = self.targets[place];
            let harm = self.strikers.iter().map(|it| f64::from(it.strikes) * it.harm_to(place));
            let toughness = f64::from(wounds) + f64::from(fate) / 2.0;
            if is_targeted { f64::INFINITY } else { harm.sum::<f64>() / toughness }
        };
        let mut front: Vec<_> = self.front().collect();
        front.sort_by(|one, other| ease(*other).total_cmp(&ease(*one)));
        let places: Vec<_> = front.into_iter().flat_map(|it| self.file(it)).collect();
        self.targets = places.iter().map(|it| self.targets[*it].clone()).collect();
        for blows in self.strikers.iter_mut().flat_map(|striker| &mut striker.blows) {
            *blows = places.iter().map(|it| blows[*it].clone()).collect();
        }
        let power = |it: &Striker| (it.might, it.harm_to(0));
        self.strikers.sort_by(|one, other| power(one).partial_cmp(&power(other)).unwrap_or(Equal));
        self
    }

    /// The points that the strikers, as Good, and the targets start with.
    pub fn points(&self) -> FightState {
        let purse = |it: &Striker| Points { might: it.might, ..Points::default() };
        let good = self.strikers.iter().map(purse).collect();
        Sides { good, evil: self.targets.iter().map(Target::points).collect() }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let blows = self.strikers.iter().flat_map(Striker::all_blows).count();
        let own = size_of::<Self>() + size_of_val(&self.strikers[..]);
        2 * (own + blows * size_of::<(Blow, Self)>())
    }

    /// Whether anybody has Might to spend in it.
    pub fn has_might(&self) -> bool {
        self.richest_purse() > 0
    }

    /// The most Might that any one model could use.
    fn richest_purse(&self) -> u8 {
        let targets = self.targets.iter().map(|target| target.purse(u8::MAX));
        self.strikers.iter().map(|striker| striker.might).chain(targets).max().unwrap_or(0)
    }

    /// Lets no model spend more Might than `limit`, or than it could use.
    pub fn spend_at_most(&mut self, limit: Option<u8>) {
        let most = limit.unwrap_or(u8::MAX);
        self.strikers.iter_mut().for_each(|striker| striker.might = striker.might.min(most));
        self.targets.iter_mut().for_each(|target| target.might = target.purse(most));
    }

    /// `None` if it can be solved with all the Might that there is, and otherwise the most that
    /// each model can be allowed. `trees` says how many like it must be solved under a limit.
    pub fn limit_on_might(&self, trees: impl Fn(u8) -> usize) -> Option<u8> {
        let fits = |most: &u8| {
            let size = self.size(*most);
            size <= LARGEST_TREE && size * trees(*most) <= LARGEST_TOTAL
        };
        let richest = self.richest_purse();
        (richest > 0 && !fits(&richest)).then(|| (1..richest).rev().find(fits).unwrap_or(0))
    }

    /// About how many states its tree can have.
    fn size(&self, most_might: u8) -> usize {
        let (mut size, mut damage_so_far) = (0, 0);
        for striker in &self.strikers {
            let is_doubled = striker.all_blows().any(|blow| blow.is_doubled);
            let rolls = usize::from(striker.strikes) * (1 + usize::from(is_doubled));
            damage_so_far += rolls * usize::from(striker.damage.most);
            let (mut victims, mut wounds_in_front) = (0, 0);
            for (place, target) in self.targets.iter().enumerate() {
                if wounds_in_front <= damage_so_far {
                    let with_fate =
                        usize::from(target.fate) * usize::from(target.purse(most_might) + 1);
                    victims += (usize::from(target.wounds) + with_fate) * self.stances(place);
                }
                wounds_in_front += usize::from(target.wounds) * usize::from(!target.is_support);
            }
            let purses = usize::from(striker.might.min(most_might)) + 1;
            let steps = striker.all_blows().map(|blow| blow.steps(purses, striker.has_reroll));
            let steps = steps.max().unwrap_or(0);
            let own = purses * (1 + usize::from(striker.has_reroll)) * striker.blows.len();
            size += rolls * steps * own * victims;
        }
        size
    }
}

impl Target {
    fn points(&self) -> Points {
        Points { wounds: self.wounds, fate: self.fate, might: self.might }
    }

    /// The Might that it could use, if it may not spend over `most`.
    pub fn purse(&self, most: u8) -> u8 {
        self.might.min(most).min(self.fate * MOST_MIGHT_ON_FATE)
    }
}

fn are_alike<T: PartialEq>(list: &[T]) -> bool {
    list.iter().all(|item| *item == list[0])
}
