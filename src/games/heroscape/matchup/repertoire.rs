//! All that one card can do in a turn of a matchup, from each distance.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Overrun};
use crate::games::heroscape::rules::effect::{Effect, Stride};
use crate::games::heroscape::rules::{Approach, Assault, Occasion, Reach, Unit};
use crate::games::heroscape::solver::{AttackOption, UnitState, Volley};

/// A generous guess, with the rolls that it remembers.
const BYTES_PER_VOLLEY: usize = 4000;

/// A card, as it faces its enemy.
pub struct Stance<'a> {
    pub assault: Assault,
    pub enemy: &'a Unit,
}

#[derive(Debug, Default)]
pub struct Repertoire {
    /// No two are alike, so each is solved once for every distance that it serves.
    pub volleys: Vec<Volley>,
    /// The spaces that its powers may add to its Move, with the chance of each.
    pub strides: Vec<(Strides, f64)>,
    pub initiative: i32,
    /// Its attacks in a free turn.
    free_turn: Menu,
    menus: FxHashMap<Move, Menu>,
    /// The occasions that the two cards' powers can tell apart, the rarest first.
    occasions: Vec<Occasion>,
    pace: u32,
    figures: u32,
}

/// Further spaces, by what they can be used for.
#[derive(Debug, Clone, Copy, Default)]
pub struct Strides([u32; 5]);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Move {
    occasion: Occasion,
    from: u32,
    to: u32,
}

/// Places among the volleys.
#[derive(Debug, Default)]
struct Menu {
    attacks: Vec<usize>,
    idle: usize,
}

/// Where a card stands, and what it does there.
#[derive(Debug, Clone, Copy)]
pub struct Action {
    pub distance: u32,
    pub volley: Option<usize>,
}

impl Strides {
    pub fn spaces(self, stride: Stride) -> u32 {
        self.0[stride as usize]
    }
}

impl Stance<'_> {
    /// With no distance, each attack is made from its own range.
    fn from(&self, distance: Option<u32>) -> Assault {
        let reach = Some(distance.map_or(Reach::Ranged, Reach::at));
        Assault { reach, distance, ..self.assault.clone() }
    }

    fn approach(&self, occasion: Occasion, moved: u32) -> Approach {
        Approach { occasion, moved, pace: self.assault.by.pace }
    }

    /// The longest, over the attacks that it may make.
    pub fn range(&self) -> u32 {
        let approach = Some(self.approach(Occasion::FirstOfFight, 0));
        let options =
            [1, 2].map(|it| AttackOption::all(&self.from(Some(it)), self.enemy, approach));
        let made = options.iter().flatten().filter(|option| !option.shots.is_empty());
        made.map(|option| (!option.is_last_resort, option.range))
            .max()
            .map_or(1, |(_, range)| range)
    }
}

impl Repertoire {
    /// For a fight that starts `apart`, and has free turns from `free_turn` if that is `Some`.
    pub fn new(
        stance: &Stance,
        apart: u32,
        free_turn: Option<Option<u32>>,
        budget: &Budget,
    ) -> Result<Self, Overrun> {
        let Unit { pace, figures, ref powers, .. } = stance.assault.by;
        let clauses = powers.iter().chain(&stance.enemy.powers).flat_map(|it| &it.rule.clauses);
        let mut occasions: Vec<_> = clauses.map(|it| it.occasion).chain([Occasion::Any]).collect();
        occasions.sort_unstable();
        occasions.dedup();
        let strides = vec![(Strides::default(), 1.0)];
        let mut all = Self { strides, occasions, pace, figures, ..Self::default() };
        let standing = stance.approach(Occasion::Any, 0);
        all.add_powers(&AttackOption::idle(&stance.from(Some(apart)), stance.enemy, standing));
        let total =
            |it: Strides| it.0.iter().sum::<u32>() + figures * it.spaces(Stride::ForEachLoss);
        let longest = pace + all.strides.iter().map(|(it, _)| total(*it)).max().unwrap_or(0);
        let mut held = budget.holding_nothing();
        for occasion in all.occasions.clone() {
            for from in (1..=apart).rev() {
                for to in (from.saturating_sub(longest).max(1)..=from).rev() {
                    let known = all.volleys.len();
                    let menu = all.menu(stance, Some(to), stance.approach(occasion, from - to));
                    held.grow::<u8>(100 + (all.volleys.len() - known) * BYTES_PER_VOLLEY)?;
                    all.menus.insert(Move { occasion, from, to }, menu);
                }
            }
        }
        if let Some(distance) = free_turn {
            all.free_turn = all.menu(stance, distance, standing);
        }
        Ok(all)
    }

    fn add_powers(&mut self, option: &AttackOption) {
        for acting in option.acting() {
            match acting.effect {
                Effect::Initiative(bonus) => self.initiative += bonus,
                Effect::Move(results, stride) => {
                    for (strides, chance) in std::mem::take(&mut self.strides) {
                        for (spaces, share) in acting.results(results, 0) {
                            let mut longer = strides;
                            longer.0[stride as usize] += spaces.unwrap_or(0);
                            self.strides.push((longer, chance * share));
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn menu(&mut self, stance: &Stance, distance: Option<u32>, approach: Approach) -> Menu {
        let assault = stance.from(distance);
        let mut place = |option: AttackOption| {
            self.volleys.iter().position(|known| known.option.is_like(&option)).unwrap_or_else(
                || {
                    self.volleys.push(Volley::new(&assault, option));
                    self.volleys.len() - 1
                },
            )
        };
        let mut attacks = Vec::new();
        for option in AttackOption::all(&assault, stance.enemy, Some(approach)) {
            // One that cannot be made is kept too, so that the answer can say why.
            match option.reaches() {
                true => attacks.push(place(option)),
                false if option.shots.is_empty() || option.is_in_range() => _ = place(option),
                false => {}
            }
        }
        Menu { attacks, idle: place(AttackOption::idle(&assault, stance.enemy, approach)) }
    }

    /// A card must attack if it can, and otherwise comes as close as it can. The least move is first.
    pub fn actions(&self, own: &UnitState, from: u32, at: Occasion, more: Strides) -> Vec<Action> {
        let occasion = self.occasions[self.occasions.partition_point(|it| *it < at)];
        let losses = self.figures.saturating_sub(own.alive.into());
        let freely = more.spaces(Stride::Freely) + losses * more.spaces(Stride::ForEachLoss);
        let freely = self.pace + freely;
        let nearest = |stride| from.saturating_sub(freely + more.spaces(stride)).max(1);
        let can_reach =
            |to: &u32| from - to <= freely || (*to == 1 && nearest(Stride::ToEngage) == 1);
        let menu = |to| &self.menus[&Move { occasion, from, to }];
        let mut actions = Vec::new();
        for distance in (1..=from).rev().filter(can_reach) {
            let each = self.open_to(own, menu(distance));
            actions.extend(each.map(|volley| Action { distance, volley: Some(volley) }));
        }
        if actions.is_empty() {
            let distance = nearest(Stride::InPlaceOfAttack);
            actions.push(Action { distance, volley: Some(menu(distance).idle) });
        }
        actions
    }

    pub fn free_actions(&self, own: &UnitState) -> Vec<Action> {
        let mut volleys: Vec<_> = self.open_to(own, &self.free_turn).collect();
        volleys.extend(volleys.is_empty().then_some(self.free_turn.idle));
        volleys.into_iter().map(|volley| Action { distance: 1, volley: Some(volley) }).collect()
    }

    /// A card that is held to one attack makes its normal one only when that one is gone.
    fn open_to(&self, own: &UnitState, menu: &Menu) -> impl Iterator<Item = usize> {
        let is_left = |option: &AttackOption| {
            !option.shots.is_empty()
                && u32::from(own.alive) >= option.together
                && !(option.is_once_a_game && own.has_spent)
        };
        let options = || self.volleys.iter().map(|volley| &volley.option);
        let has_others = move || options().any(|it| !it.is_last_resort && is_left(it));
        menu.attacks.iter().copied().filter(move |place| {
            let option = &self.volleys[*place].option;
            is_left(option) && !(option.is_last_resort && has_others())
        })
    }

    pub fn has_choices(&self) -> bool {
        self.menus.len() > self.occasions.len()
            || self.menus.values().chain([&self.free_turn]).any(|it| it.attacks.len() > 1)
    }
}
