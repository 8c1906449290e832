//! Two cards taking turns until one is destroyed, as a Markov chain in which a step is a turn.
//!
//! What a turn can do from each position is itself a chain, of single attacks. It is solved once,
//! and serves every place in the round where that turn is taken.

use rustc_hash::FxHashMap;

use super::question::{Question, Side, Sides};
use crate::budget::{Budget, Held, Overrun};
use crate::dice::{Chain, Fate, Moves, To};
use crate::games::heroscape::rules::turn::{Mode, State, Troop, Turn, Volley, between_rounds};
use crate::games::heroscape::rules::{Assault, Occasion, Reach, Stat, Unit};

const TURNS_IN_A_ROUND: u8 = 6;
const MODE: Mode = Mode { is_two_sided: true, counts_vanishing: true };

/// The turns that each card can be asked to take.
#[derive(Debug)]
pub struct Plans {
    pub units: Sides<Unit>,
    /// One for each occasion that the card's powers can tell apart, the rarest first.
    pub adjacent: Sides<Vec<(Occasion, Volley)>>,
    /// The shooter's free turns, if it has any.
    pub ranged: Option<(Side, Volley)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ending {
    Wins { side: Side, figures: u32, life: u32 },
    BothFall,
}

pub struct Results {
    pub endings: Vec<Ending>,
    /// By who begins round one. The cost is the rounds that are begun.
    pub fates: Sides<Fate>,
    pub positions: usize,
    pub first_turns: Sides<FirstTurn>,
}

/// A card's adjacent turn, with both as they were typed.
#[derive(Debug, Clone, Copy)]
pub struct FirstTurn {
    /// The place among its ways of the attack that it makes.
    pub way: usize,
    /// Means.
    pub kills: f64,
    pub wounds: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    Shots {
        left: u8,
        starts: Side,
    },
    /// `starts` is known only for round one.
    NewRound {
        starts: Option<Side>,
    },
    /// `is_opening` is whether it is that side's first turn of the fight.
    Turn {
        side: Side,
        left: u8,
        is_opening: bool,
    },
}

/// The troops that have been met, each under a number.
struct Positions<'a> {
    all: Vec<Sides<Troop>>,
    numbers: FxHashMap<[Troop; 2], usize>,
    held: Held<'a>,
}

/// One side's turn on one kind of occasion.
struct Player<'a> {
    side: Side,
    turn: Turn<'a>,
    chain: Chain<'a, State>,
    /// By position, the positions that the turn leads to.
    known: FxHashMap<usize, Vec<(usize, f64)>>,
}

struct Fight<'a> {
    plans: &'a Plans,
    positions: Positions<'a>,
    adjacent: Sides<Vec<Player<'a>>>,
    shooter: Option<Player<'a>>,
    endings: Vec<Ending>,
}

impl Plans {
    pub fn new(question: &Question) -> Self {
        let units = question.units();
        let volley = |side: Side, reach, occasion| {
            let card = &question.cards[side];
            let assault = Assault {
                by: units[side].clone(),
                times: 1,
                class: card.class,
                reach: Some(reach),
                is_card: true,
                targets: card.figure.stat(Stat::Targets),
                distance: card.figure.stat(Stat::Distance).filter(|_| reach == Reach::Ranged),
                ..Assault::default()
            };
            Volley::new(&assault, &units[side.enemy()], Some(occasion))
        };
        let powers = Side::BOTH.into_iter().flat_map(|side| &units[side].powers);
        let clauses = powers.flat_map(|power| power.rule.clauses);
        let mut occasions: Vec<_> = clauses.map(|it| it.occasion).chain([Occasion::Any]).collect();
        occasions.sort_unstable();
        occasions.dedup();
        let adjacent = Sides::from_fn(|side| {
            occasions.iter().map(|it| (*it, volley(side, Reach::Adjacent, *it))).collect()
        });
        let shooter = question.shooter().filter(|_| question.shots > Some(0));
        let ranged = shooter.map(|side| (side, volley(side, Reach::Ranged, Occasion::Any)));
        Self { units, adjacent, ranged }
    }

    /// All that `side` can make.
    pub fn volleys(&self, side: Side) -> impl Iterator<Item = &Volley> {
        let ranged = self.ranged.iter().filter(move |(shooter, _)| *shooter == side);
        self.adjacent[side].iter().map(|(_, it)| it).chain(ranged.map(|(_, it)| it))
    }

    pub fn solve(&self, shots: u8, budget: &Budget) -> Result<Results, Overrun> {
        let player = |side: Side, volley| Player {
            side,
            turn: Turn::new(std::slice::from_ref(volley), &self.units[side.enemy()], MODE, budget),
            chain: Chain::new(budget),
            known: FxHashMap::default(),
        };
        let (all, numbers, held) = (Vec::new(), FxHashMap::default(), budget.holding_nothing());
        let mut fight = Fight {
            plans: self,
            positions: Positions { all, numbers, held },
            adjacent: Sides::from_fn(|side| {
                self.adjacent[side].iter().map(|(_, volley)| player(side, volley)).collect()
            }),
            shooter: self.ranged.as_ref().map(|(side, volley)| player(*side, volley)),
            endings: Vec::new(),
        };
        let troops = Sides::from_fn(|side| Troop::new(&self.units[side]));
        let (start, mut chain) = (fight.positions.number(troops)?, Chain::new(budget));
        let left = if self.ranged.is_some() { shots } else { 0 };
        let mut fate = |starts| {
            let first = (start, Phase::after_shots(left, starts));
            chain.fate(first, |(position, phase)| fight.moves(position, phase)).cloned()
        };
        let fates = Sides { first: fate(Side::First)?, second: fate(Side::Second)? };
        let first_turns = Sides {
            first: fight.first_turn(Side::First, start)?,
            second: fight.first_turn(Side::Second, start)?,
        };
        Ok(Results {
            positions: fight.positions.all.len(),
            endings: fight.endings,
            fates,
            first_turns,
        })
    }
}

impl Phase {
    fn after_shots(left: u8, starts: Side) -> Self {
        if left > 0 {
            Self::Shots { left, starts }
        } else {
            Self::NewRound { starts: Some(starts) }
        }
    }
}

fn seen_by(side: Side, troops: Sides<Troop>) -> State {
    State { attacker: troops[side], defender: troops[side.enemy()], ..State::default() }
}

impl Positions<'_> {
    fn number(&mut self, troops: Sides<Troop>) -> Result<usize, Overrun> {
        let number = *self.numbers.entry([troops.first, troops.second]).or_insert(self.all.len());
        if number == self.all.len() {
            self.held.grow::<Sides<Troop>>(4)?;
            self.all.push(troops);
        }
        Ok(number)
    }
}

impl Player<'_> {
    fn play(&mut self, from: usize, positions: &mut Positions) -> Result<&[(usize, f64)], Overrun> {
        if !self.known.contains_key(&from) {
            let (side, turn) = (self.side, &mut self.turn);
            let fate = self.chain.fate(seen_by(side, positions.all[from]), |state| {
                let to = turn.step(state)?.into_iter().map(|branch| {
                    let State { attacker, defender, .. } = branch.state;
                    let troops = Sides::from_fn(|it| if it == side { attacker } else { defender });
                    Ok(match branch.is_turn_over {
                        true => (To::End(positions.number(troops)?), branch.chance),
                        false => (To::State(branch.state), branch.chance),
                    })
                });
                Ok(Moves { cost: 0.0, to: to.collect::<Result<_, _>>()? })
            })?;
            positions.held.grow::<(usize, f64)>(fate.ends.len() + 4)?;
            self.known.insert(from, fate.ends.clone());
        }
        Ok(&self.known[&from])
    }
}

impl Fight<'_> {
    fn first_turn(&mut self, side: Side, start: usize) -> Result<FirstTurn, Overrun> {
        let (player, troops) = (&mut self.adjacent[side][0], self.positions.all[start]);
        let way = player.turn.choose(seen_by(side, troops))?.way.into();
        let (before, life) = (troops[side.enemy()], self.plans.units[side.enemy()].life);
        let mut turn = FirstTurn { way, kills: 0.0, wounds: 0.0 };
        for (position, chance) in player.play(start, &mut self.positions)? {
            let after = self.positions.all[*position][side.enemy()];
            turn.kills += chance * (f64::from(before.alive) - f64::from(after.alive));
            turn.wounds +=
                chance * (f64::from(before.life_left(life)) - f64::from(after.life_left(life)));
        }
        Ok(turn)
    }

    fn moves(&mut self, position: usize, phase: Phase) -> Result<Moves<(usize, Phase)>, Overrun> {
        let (player, next) = match phase {
            Phase::NewRound { starts } => return self.new_round(position, starts),
            Phase::Shots { left, starts } => {
                (self.shooter.as_mut(), Phase::after_shots(left - 1, starts))
            }
            Phase::Turn { side, left, is_opening } => {
                let occasion = match left + 1 >= TURNS_IN_A_ROUND {
                    true if is_opening => Occasion::FirstOfFight,
                    true => Occasion::FirstOfRound,
                    false => Occasion::Any,
                };
                let place =
                    self.plans.adjacent[side].iter().take_while(|it| it.0 < occasion).count();
                let is_opening = is_opening && left == TURNS_IN_A_ROUND;
                let next = match left {
                    1 => Phase::NewRound { starts: None },
                    _ => Phase::Turn { side: side.enemy(), left: left - 1, is_opening },
                };
                (self.adjacent[side].get_mut(place), next)
            }
        };
        let stays = [(position, 1.0)];
        let after = match player {
            Some(player) => player.play(position, &mut self.positions)?,
            None => &stays,
        };
        let to = after.iter().map(|&(position, chance)| {
            let to = match ending(self.positions.all[position], &self.plans.units) {
                None => To::State((position, next)),
                Some(ending) => To::End(place_of(ending, &mut self.endings)),
            };
            (to, chance)
        });
        Ok(Moves { cost: 0.0, to: to.collect() })
    }

    fn new_round(
        &mut self,
        position: usize,
        starts: Option<Side>,
    ) -> Result<Moves<(usize, Phase)>, Overrun> {
        let (troops, plans) = (self.positions.all[position], self.plans);
        let turn =
            |side| Phase::Turn { side, left: TURNS_IN_A_ROUND, is_opening: starts.is_some() };
        if let Some(side) = starts {
            return Ok(Moves { cost: 1.0, to: vec![(To::State((position, turn(side))), 1.0)] });
        }
        let rested = Sides::from_fn(|side| {
            between_rounds(&plans.adjacent[side][0].1.ways[0], &plans.units[side], troops[side])
        });
        let mut to = Vec::new();
        for &(first, one) in &rested.first {
            for &(second, other) in &rested.second {
                let position = self.positions.number(Sides { first, second })?;
                to.extend(
                    Side::BOTH.map(|side| (To::State((position, turn(side))), one * other / 2.0)),
                );
            }
        }
        Ok(Moves { cost: 1.0, to })
    }
}

fn ending(troops: Sides<Troop>, units: &Sides<Unit>) -> Option<Ending> {
    let wins = |side: Side| Ending::Wins {
        side,
        figures: troops[side].alive.into(),
        life: troops[side].life_left(units[side].life),
    };
    match (troops.first.alive, troops.second.alive) {
        (0, 0) => Some(Ending::BothFall),
        (_, 0) => Some(wins(Side::First)),
        (0, _) => Some(wins(Side::Second)),
        _ => None,
    }
}

fn place_of(ending: Ending, endings: &mut Vec<Ending>) -> usize {
    endings.iter().position(|known| *known == ending).unwrap_or_else(|| {
        endings.push(ending);
        endings.len() - 1
    })
}
