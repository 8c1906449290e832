//! A matchup as a game of dice and choices: best play is found, and then followed to every ending.
//!
//! The results of an attack from each position are a chain of their own, of single rolls. That is
//! solved once, and serves every distance and place in the round where the attack is made.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::fight::{Action, Fight, Phase, Repertoire, Round, Step};
use super::question::{Question, Side, Sides};
use crate::budget::{Budget, Overrun};
use crate::dice::{Absorption, Chain, Chance, Choice, Distribution, Moves, States, To};
use crate::games::heroscape::notes::{Notes, asked_by, parts};
use crate::games::heroscape::solver::{AttackOption, State, Turn, UnitState};
use crate::games::sides::Side::{Attacker, Defender};

/// The position of the cards as they were typed.
const START: usize = 0;
/// Enough for a Move of 1 to cross the longest distance.
const LONGEST_APPROACH: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Ending {
    Wins { side: Side, figures: u32, life: u32 },
    BothFall,
}

/// A card's first attack in the rounds, if nobody has been hurt by then.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Opening {
    /// Which of its turns it comes in, from 1.
    pub turn: u32,
    pub distance: u32,
    /// `None` for its normal attack.
    pub attack: Option<&'static str>,
    /// Means.
    pub kills: f64,
    pub wounds: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    position: usize,
    distance: u32,
    phase: Phase,
}

struct Solver<'a> {
    board: Board<'a>,
    /// `None` if there is nothing to choose.
    best_play: Option<Chain<'a, Node>>,
    /// Its cost is the rounds that are begun.
    played: Chain<'a, Node>,
    endings: IndexSet<Ending>,
}

/// How a fight ends from one start.
struct Endings {
    /// `None` stands for the fight that never ends.
    each: Vec<(Option<Ending>, f64)>,
    rounds: f64,
}

/// The positions that have been met, and what each volley makes of them.
struct Board<'a> {
    fight: &'a Fight,
    positions: Positions<'a>,
    attacks: Sides<Vec<Attack<'a>>>,
}

type Positions<'a> = States<'a, Sides<UnitState>>;

struct Attack<'a> {
    side: Side,
    turn: Turn<'a>,
    chain: Chain<'a, State>,
    /// By position, the positions that it leads to.
    known: FxHashMap<usize, Vec<(usize, f64)>>,
}

impl Endings {
    fn chance(&self, test: impl Fn(Option<Ending>) -> bool) -> Chance {
        let sum = |wanted| self.each.iter().filter(|it| test(it.0) == wanted).map(|it| it.1).sum();
        Chance::exact(sum(true), sum(false))
    }

    fn wins(&self, winner: Side) -> Chance {
        self.chance(|ending| matches!(ending, Some(Ending::Wins { side, .. }) if side == winner))
    }
}

impl<'a> Solver<'a> {
    fn new(fight: &'a Fight, budget: &'a Budget) -> Result<Self, Overrun> {
        let attacks = Sides::from_fn(|side| {
            let each = fight.repertoires[side].volleys.iter().map(|volley| Attack {
                side,
                turn: Turn::new(std::slice::from_ref(volley), &fight.units[side.enemy()], budget),
                chain: Chain::new(budget),
                known: FxHashMap::default(),
            });
            each.collect()
        });
        let mut positions = States::new(3 * size_of::<Sides<UnitState>>(), budget);
        positions.number(fight.units.each_ref().map(UnitState::new))?;
        let has_choices = fight.repertoires.iter().any(Repertoire::has_choices);
        let (best_play, played) = (has_choices.then(|| Chain::new(budget)), Chain::new(budget));
        let board = Board { fight, positions, attacks };
        Ok(Self { board, best_play, played, endings: IndexSet::new() })
    }

    fn endings(&mut self, distance: u32, starts: Option<Side>) -> Result<Endings, Overrun> {
        let start = Node { position: START, distance, phase: self.board.fight.first_phase(starts) };
        self.choose(start)?;
        let Self { board, best_play, played, endings } = self;
        let moves = |node| {
            let taken = best_play.as_ref().and_then(|it| it.known(node)).map_or(0, |it| it.taken);
            board.moves(node, Some(taken), |ending| endings.insert_full(ending).0)
        };
        let Absorption { ends, endless, cost, .. } = played.absorption(start, moves)?;
        let ends = ends.iter().map(|(end, it)| (Some(endings[*end]), it.max(f64::MIN_POSITIVE)));
        let endless = (*endless > 0.0).then_some((None, *endless));
        Ok(Endings { each: ends.chain(endless).collect(), rounds: *cost })
    }

    /// The place of the best action.
    fn choose(&mut self, node: Node) -> Result<usize, Overrun> {
        let Some(best_play) = &mut self.best_play else { return Ok(0) };
        let winner =
            |ending| if let Ending::Wins { side, .. } = ending { side as usize } else { 2 };
        Ok(best_play.absorption(node, |node| self.board.moves(node, None, winner))?.taken)
    }

    /// Follows best play and the likeliest rolls. `None` if the card never comes to attack.
    fn opening(&mut self, side: Side) -> Result<Option<Opening>, Overrun> {
        let (fight, states) = (self.board.fight, self.board.positions[START]);
        let phase = Phase::NewRound(Round::First(fight.starts.or(Some(side))));
        let (mut node, mut turn) = (Node { position: START, distance: fight.distance, phase }, 0);
        for _ in 0..LONGEST_APPROACH {
            let step = fight.step(&states, node.distance, node.phase);
            let Action { distance, volley } = step.actions[self.choose(node)?];
            if let Some(volley) = volley.filter(|_| step.side == side) {
                turn += 1;
                let option = &fight.repertoires[side].volleys[volley].option;
                if !option.is_idle() {
                    let attack = option.special.map(|_| option.name());
                    let (kills, wounds) = self.board.first_harm(side, volley)?;
                    return Ok(Some(Opening { turn, distance, attack, kills, wounds }));
                }
            }
            let is_own = |phase| matches!(phase, Phase::Turn(turn) if turn.side == side);
            let likeliest = (step.next.into_iter()).max_by(|one, other| {
                one.1.total_cmp(&other.1).then(is_own(one.0).cmp(&is_own(other.0)))
            });
            node = Node { distance, phase: likeliest.map_or(phase, |it| it.0), ..node };
        }
        Ok(None)
    }
}

impl Attack<'_> {
    fn make(&mut self, from: usize, positions: &mut Positions) -> Result<&[(usize, f64)], Overrun> {
        let side = self.side;
        if !self.known.contains_key(&from) {
            let (attacker, defender) = (positions[from][side], positions[from][side.enemy()]);
            let absorption = self.chain.absorption(State::new(attacker, defender), |state| {
                let to = self.turn.step(state)?.into_iter().map(|branch| {
                    let State { attacker, defender, .. } = branch.state;
                    let states = Sides::from_fn(|it| if it == side { attacker } else { defender });
                    Ok(match branch.is_turn_over {
                        true => (To::End(positions.number(states)?), branch.chance),
                        false => (To::State(branch.state), branch.chance),
                    })
                });
                Ok(Moves::new(0.0, to.collect::<Result<_, _>>()?))
            })?;
            positions.held.grow::<(usize, f64)>(absorption.ends.len() + 4)?;
            self.known.insert(from, absorption.ends.clone());
        }
        Ok(&self.known[&from])
    }
}

impl Board<'_> {
    /// For one action if it is `taken`, and otherwise for each of them.
    fn moves(
        &mut self,
        node: Node,
        taken: Option<usize>,
        mut number: impl FnMut(Ending) -> usize,
    ) -> Result<Moves<Node>, Overrun> {
        let Step { side, actions, next } =
            self.fight.step(&self.positions[node.position], node.distance, node.phase);
        let actions = taken.map_or(&actions[..], |taken| &actions[taken..=taken]);
        let (rested, mut to, mut options) = (self.rest(node)?, Vec::new(), Vec::new());
        for action in actions {
            let after = match action.volley {
                Some(it) => self.attacks[side][it].make(node.position, &mut self.positions)?,
                None => &rested,
            };
            let option = action.volley.map(|it| &self.fight.repertoires[side].volleys[it].option);
            let again = option.map_or(0.0, AttackOption::chance_of_another_turn);
            let first = to.len();
            for &(position, chance) in after {
                if let Some(ending) = ending(&self.positions[position], self.fight) {
                    to.push((To::End(number(ending)), chance));
                    continue;
                }
                let phases = next.iter().map(|(phase, share)| (*phase, share * (1.0 - again)));
                let phases = phases.chain((again > 0.0).then(|| (node.phase.afresh(), again)));
                to.extend(phases.map(|(phase, share)| {
                    (To::State(Node { position, distance: action.distance, phase }), chance * share)
                }));
            }
            options.push(first..to.len());
        }
        let choice = (options.len() > 1).then_some(Choice { player: side as usize, options });
        Ok(Moves { cost: f64::from(matches!(node.phase, Phase::NewRound(_))), to, choice })
    }

    /// The positions that follow where no turn is taken. Cards heal between two rounds.
    fn rest(&mut self, node: Node) -> Result<Vec<(usize, f64)>, Overrun> {
        if node.phase != Phase::NewRound(Round::Later) {
            return Ok(vec![(node.position, 1.0)]);
        }
        let rested = Sides::from_fn(|side| {
            let exchange = self.attacks[side][0].turn.exchange(&State::default());
            exchange.between_rounds(self.positions[node.position][side])
        });
        let mut after = Vec::new();
        for &(first, one) in &rested.first {
            for &(second, other) in &rested.second {
                after.push((self.positions.number(Sides { first, second })?, one * other));
            }
        }
        Ok(after)
    }

    /// The mean kills and wounds of one volley, between the cards as they were typed.
    fn first_harm(&mut self, side: Side, volley: usize) -> Result<(f64, f64), Overrun> {
        let (enemy, mut kills, mut wounds) = (side.enemy(), 0.0, 0.0);
        let life_left = |state: UnitState| f64::from(state.life_left(self.fight.units[enemy].life));
        for (to, chance) in self.attacks[side][volley].make(START, &mut self.positions)? {
            let (before, after) = (self.positions[START][enemy], self.positions[*to][enemy]);
            kills += chance * (f64::from(before.alive) - f64::from(after.alive));
            wounds += chance * (life_left(before) - life_left(after));
        }
        Ok((kills, wounds))
    }
}

fn ending(states: &Sides<UnitState>, fight: &Fight) -> Option<Ending> {
    let wins = |side: Side| Ending::Wins {
        side,
        figures: states[side].alive.into(),
        life: states[side].life_left(fight.units[side].life),
    };
    match (states.first.alive, states.second.alive) {
        (0, 0) => Some(Ending::BothFall),
        (_, 0) => Some(wins(Side::First)),
        (0, _) => Some(wins(Side::Second)),
        _ => None,
    }
}

#[derive(Debug, Serialize)]
pub struct Odds {
    #[serde(flatten)]
    pub sides: Sides<Outcome>,
    pub both_destroyed: Chance,
    /// Neither can finish the other.
    pub undecided: Chance,
    /// The mean number that are begun. It is infinite, and `null`, if the fight may never end.
    pub rounds: f64,
    /// As round one begins.
    pub distance: u32,
    pub not_counted: Vec<String>,
    #[serde(skip)]
    pub notes: Sides<Notes>,
    #[serde(skip)]
    pub fight: Fight,
    #[serde(skip)]
    pub positions: usize,
}

#[derive(Debug, Serialize)]
pub struct Outcome {
    pub wins: Chance,
    /// If it begins round one.
    pub wins_starting: Chance,
    /// If the cards start adjacent.
    pub wins_adjacent: Chance,
    pub opening: Option<Opening>,
    /// Means, when it wins.
    pub figures_left: Option<f64>,
    pub life_left: Option<f64>,
    /// The chance of winning with exactly 0, 1, 2... life left, over all its figures.
    pub left: Distribution,
    /// The same, for figures.
    #[serde(skip)]
    pub figures: Distribution,
}

impl Outcome {
    fn new(winner: Side, solver: &mut Solver, endings: &Endings) -> Result<Self, Overrun> {
        let fight = solver.board.fight;
        let unit = &fight.units[winner];
        let mut by_figures = vec![0.0; unit.figures as usize + 1];
        let mut by_life = vec![0.0; (unit.figures * unit.life) as usize + 1];
        for &(ending, chance) in &endings.each {
            if let Some(Ending::Wins { side, figures, life }) = ending
                && side == winner
            {
                by_figures[figures as usize] += chance;
                by_life[life as usize] += chance;
            }
        }
        let total: f64 = by_life.iter().sum();
        let (figures, left) = (Distribution::new(by_figures), Distribution::new(by_life));
        let mean = |counts: &Distribution| (total > 0.0).then(|| counts.mean() / total);
        Ok(Self {
            wins: endings.wins(winner),
            wins_starting: solver.endings(fight.distance, Some(winner))?.wins(winner),
            wins_adjacent: solver.endings(1, fight.starts)?.wins(winner),
            opening: solver.opening(winner)?,
            figures_left: mean(&figures),
            life_left: mean(&left),
            left,
            figures,
        })
    }
}

pub fn solve(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let fight = Fight::new(question, budget)?;
    let mut solver = Solver::new(&fight, budget)?;
    let endings = solver.endings(fight.distance, fight.starts)?;
    let sides = Sides::try_from_fn(|side| Outcome::new(side, &mut solver, &endings))?;
    let positions = solver.board.positions.count();
    drop(solver);
    let notes = Sides::from_fn(|side| notes(question, &fight, side));
    Ok(Odds {
        sides,
        both_destroyed: endings.chance(|ending| ending == Some(Ending::BothFall)),
        undecided: endings.chance(|ending| ending.is_none()),
        rounds: endings.rounds,
        distance: fight.distance,
        not_counted: Vec::from_iter(&notes.first.not_counted | &notes.second.not_counted),
        notes,
        positions,
        fight,
    })
}

fn notes(question: &Question, fight: &Fight, side: Side) -> Notes {
    let volleys = |side: Side| &fight.repertoires[side].volleys;
    let parts = |side: Side| {
        let attacks = volleys(side.enemy()).iter().filter(|volley| !volley.option.is_idle());
        [parts(Attacker, volleys(side)), parts(Defender, attacks)].concat()
    };
    let (card, enemy, mut notes) = (&question.cards[side], side.enemy(), Notes::default());
    notes.add_powers(&card.figure, &parts(side));
    let options: Vec<_> = volleys(side).iter().map(|volley| &volley.option).collect();
    notes.add_options(&card.figure, card.class, &options);
    let asked = asked_by(&fight.units[enemy].powers, &parts(enemy));
    notes.add_traits(&card.figure, &fight.units[side], asked);
    notes
}
