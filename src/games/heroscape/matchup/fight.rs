//! The order of play in a matchup, and all that each card can do in a turn from each distance.

use rustc_hash::FxHashMap;

use super::question::{Question, Side, Sides};
use crate::budget::{Budget, Overrun};
use crate::games::heroscape::notation::Fighter;
use crate::games::heroscape::rules::effect::{Effect, Stride};
use crate::games::heroscape::rules::{Approach, Assault, Occasion, Reach, Stat, Unit};
use crate::games::heroscape::solver::{AttackOption, UnitState, Volley};

const TURNS_IN_A_ROUND: u8 = 6;

#[derive(Debug)]
pub struct Fight {
    pub units: Sides<Unit>,
    pub repertoires: Sides<Repertoire>,
    /// As round one begins.
    pub distance: u32,
    /// `None` leaves round one to the roll for initiative.
    pub starts: Option<Side>,
    /// The card with free turns, and how many it has.
    pub shots: Option<(Side, u8)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Phase {
    Shots {
        side: Side,
        left: u8,
        round: Round,
    },
    NewRound(Round),
    /// A move that a power gives before the roll for initiative.
    Advance {
        side: Side,
        is_last: bool,
        round: Round,
    },
    Turn(RoundTurn),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RoundTurn {
    pub side: Side,
    /// In the round, this one included.
    left: u8,
    /// The side has had no turn yet.
    is_opening: bool,
    /// Which of its strides it has, once any d20 for that is rolled.
    strides: Option<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Round {
    First(Option<Side>),
    Later,
}

/// One of the actions is chosen, and then one of the phases follows by chance.
pub struct Step {
    pub side: Side,
    pub actions: Vec<Action>,
    pub next: Vec<(Phase, f64)>,
}

impl Step {
    fn by_chance(distance: u32, next: Vec<(Phase, f64)>) -> Self {
        Self { side: Side::First, actions: vec![Action { distance, volley: None }], next }
    }
}

impl Phase {
    /// As it is before any die is rolled in it.
    pub fn afresh(mut self) -> Self {
        if let Self::Turn(turn) = &mut self {
            turn.strides = None;
        }
        self
    }
}

impl Fight {
    pub fn new(question: &Question, budget: &Budget) -> Result<Self, Overrun> {
        let units = question.units();
        let stances = Sides::from_fn(|side| {
            let Fighter { ref figure, class } = question.cards[side];
            let (by, targets) = (units[side].clone(), figure.stat(Stat::Targets));
            let card = Assault { times: 1, is_card: true, ..Assault::default() };
            let assault = Assault { by, class, targets, ..card };
            Stance { assault, enemy: &units[side.enemy()] }
        });
        let ranges = Sides::from_fn(|side| stances[side].range());
        let longer = Side::BOTH.into_iter().find(|side| ranges[*side] > ranges[side.enemy()]);
        let apart = question.distance.unwrap_or(ranges.first.max(ranges.second));
        let (distance, starts) = match question.shots {
            Some(_) => (1, question.starter()),
            None => (apart, question.starter().or(longer)),
        };
        let shots = question.shooter().zip(question.shots.filter(|shots| *shots > 0));
        let repertoires = Sides::try_from_fn(|side| {
            let free_turn = shots.filter(|(shooter, _)| *shooter == side);
            Repertoire::new(&stances[side], distance, free_turn.map(|_| question.distance), budget)
        })?;
        Ok(Self { units, repertoires, distance, starts, shots })
    }

    pub fn first_phase(&self, starts: Option<Side>) -> Phase {
        let round = Round::First(starts);
        self.shots.map_or(Phase::NewRound(round), |(side, left)| Phase::Shots { side, left, round })
    }

    pub fn step(&self, states: &Sides<UnitState>, distance: u32, phase: Phase) -> Step {
        match phase {
            Phase::Shots { side, left, round } => {
                let more = Phase::Shots { side, left: left - 1, round };
                let next = vec![(if left > 1 { more } else { Phase::NewRound(round) }, 1.0)];
                Step { side, actions: self.repertoires[side].free_actions(&states[side]), next }
            }
            Phase::NewRound(round)
                if distance > 1 && Side::BOTH.map(|it| self.advance(it)) != [0; 2] =>
            {
                let advance = |side| (Phase::Advance { side, is_last: false, round }, 0.5);
                Step::by_chance(distance, Side::BOTH.map(advance).into())
            }
            Phase::NewRound(round) => Step::by_chance(distance, self.initiative(round)),
            Phase::Advance { side, is_last, round } => {
                let distances = distance.saturating_sub(self.advance(side)).max(1)..=distance;
                let actions = distances.rev().map(|distance| Action { distance, volley: None });
                let other = Phase::Advance { side: side.enemy(), is_last: true, round };
                let next = if is_last { self.initiative(round) } else { vec![(other, 1.0)] };
                Step { side, actions: actions.collect(), next }
            }
            Phase::Turn(turn) => self.turn(&states[turn.side], distance, turn),
        }
    }

    fn turn(&self, state: &UnitState, distance: u32, turn: RoundTurn) -> Step {
        let RoundTurn { side, left, is_opening, strides } = turn;
        let own = &self.repertoires[side];
        if strides.is_none() && own.strides.len() > 1 && distance > 1 {
            let rolled = |place| Phase::Turn(RoundTurn { strides: Some(place), ..turn });
            let chances = own.strides.iter().map(|(_, chance)| *chance);
            return Step::by_chance(distance, (0..=u8::MAX).map(rolled).zip(chances).collect());
        }
        let occasion = match left + 1 >= TURNS_IN_A_ROUND {
            true if is_opening => Occasion::FirstOfFight,
            true => Occasion::FirstOfRound,
            false => Occasion::Any,
        };
        let (strides, _) = own.strides[usize::from(strides.unwrap_or(0))];
        let is_opening = is_opening && left == TURNS_IN_A_ROUND;
        let reply = RoundTurn { side: side.enemy(), left: left - 1, is_opening, strides: None };
        let next = if left > 1 { Phase::Turn(reply) } else { Phase::NewRound(Round::Later) };
        Step {
            side,
            actions: own.actions(state, distance, occasion, strides),
            next: vec![(next, 1.0)],
        }
    }

    fn advance(&self, side: Side) -> u32 {
        self.repertoires[side].strides[0].0.spaces(Stride::BeforeRound)
    }

    /// Each side rolls a d20, and a tie is rolled again.
    fn initiative(&self, round: Round) -> Vec<(Phase, f64)> {
        let (left, is_opening) = (TURNS_IN_A_ROUND, round != Round::Later);
        let turn = |side| Phase::Turn(RoundTurn { side, left, is_opening, strides: None });
        if let Round::First(Some(side)) = round {
            return vec![(turn(side), 1.0)];
        }
        let bonuses = self.repertoires.each_ref().map(|it| it.initiative);
        let wins = Sides::from_fn(|side| {
            let lead = bonuses[side] - bonuses[side.enemy()];
            f64::from((0..20).map(|lower| (lower + lead).clamp(0, 20)).sum::<i32>())
        });
        Side::BOTH.map(|side| (turn(side), wins[side] / (wins.first + wins.second))).into()
    }
}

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
        let from = |spaces| AttackOption::all(&self.from(Some(spaces)), self.enemy, approach);
        let made = [1, 2].into_iter().flat_map(from).filter(|option| !option.shots.is_empty());
        made.map(|it| (!it.is_last_resort, it.range)).max().map_or(1, |(_, range)| range)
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
            let known = self.volleys.iter().position(|known| known.option.is_like(&option));
            known.unwrap_or_else(|| {
                self.volleys.push(Volley::new(&assault, option));
                self.volleys.len() - 1
            })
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

    /// A card must attack if it can, or else comes as close as it can. The least move is first.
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
