//! Who rolls at whom, and what each roll needs.

use crate::games::middle_earth::rules::{Damage, Need, Rerolls, WoundRoll};

/// A Fate roll is a 4+, so more Might than this cannot go on one.
pub(super) const MOST_MIGHT_ON_FATE: u8 = 3;
/// Limits on [`Assault::size`]: one tree must fit in memory, and all that a side's strikes need
/// must leave time for six alternatives. They are counts, so that an answer never depends on load.
const LARGEST_TREE: usize = 400_000;
const LARGEST_TOTAL: usize = 2_000_000;

/// All that one side's strikes or shots depend on, and nothing that they do not.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Assault {
    pub strikers: Vec<Striker>,
    /// In the order that they fall, each followed by any supports that free strikes can reach.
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
    /// It does not move on when its target dies.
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

    /// How many moments one roll can pass through, for one amount of Might in hand.
    fn steps(&self, amounts_of_might: usize, has_own_reroll: bool) -> usize {
        let tries = |may_reroll: bool| 1 + usize::from(may_reroll);
        let hurdles: usize =
            self.hurdles.iter().map(|die| tries(die.rerolls != Rerolls::None)).sum();
        // The second die of a `6/4+` remembers the Might that went on the first.
        let dice = match self.wound.need {
            Need::TwoStep(..) => 1 + amounts_of_might.min(6),
            _ => 1,
        };
        hurdles + dice * tries(has_own_reroll || self.wound.rerolls != Rerolls::None) + 1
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
}

impl Assault {
    /// Leaves out what can make no difference, so that assaults which play alike are equal.
    pub fn new(mut strikers: Vec<Striker>, mut targets: Vec<Target>) -> Self {
        strikers.retain(|striker| striker.strikes > 0);
        if strikers.is_empty() {
            return Self::default();
        }
        for (place, target) in targets.iter_mut().enumerate() {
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

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let blows = self.strikers.iter().flat_map(Striker::all_blows).count();
        2 * (size_of::<Self>()
            + size_of_val(&self.strikers[..])
            + blows * size_of::<(Blow, Self)>())
    }

    /// Whether anybody has Might to spend in it.
    pub fn has_might(&self) -> bool {
        self.purses(u8::MAX).any(|might| might > 0)
    }

    /// The Might that each striker and then each target could use, if none may spend over `most`.
    fn purses(&self, most: u8) -> impl Iterator<Item = u8> {
        let strikers = self.strikers.iter().map(move |striker| striker.might.min(most));
        strikers.chain(self.targets.iter().map(move |target| target.purse(most)))
    }

    /// The same, where no model may spend more Might than `most`.
    pub fn spending_at_most(mut self, most: u8) -> Self {
        self.strikers.iter_mut().for_each(|striker| striker.might = striker.might.min(most));
        self.targets.iter_mut().for_each(|target| target.might = target.purse(most));
        self
    }

    /// `None` if it can be solved with all the Might that there is, and otherwise the most that
    /// each model can be allowed. `trees` says how many like it must be solved under a limit.
    pub fn limit_on_might(&self, trees: impl Fn(u8) -> usize) -> Option<u8> {
        let fits = |most: &u8| {
            let size = self.size(*most);
            size <= LARGEST_TREE && size * trees(*most) <= LARGEST_TOTAL
        };
        let richest = self.purses(u8::MAX).max().filter(|richest| *richest > 0)?;
        (!fits(&richest)).then(|| (1..richest).rev().find(fits).unwrap_or(0))
    }

    /// About how many moments its tree can have.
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
    /// The Might that it could use, if it may not spend over `most`.
    pub fn purse(&self, most: u8) -> u8 {
        self.might.min(most).min(self.fate * MOST_MIGHT_ON_FATE)
    }
}

fn are_alike<T: PartialEq>(list: &[T]) -> bool {
    list.iter().all(|item| *item == list[0])
}
