//! One step of a round: the attacker rolls, the defender picks, the defender rolls, and the
//! attacker picks.

use rustc_hash::FxHashMap;

use super::rules::{Dice, Hits, Side, Sides};
use super::{Choice, ForceTable, Place, Result, Rolls, Value, Volley, Work};
use crate::budget::Held;

pub type State = Sides<Place>;
/// A row for each attacker, which is empty if that attacker cannot be there.
pub type Table<T> = Vec<Vec<T>>;

/// The attacker's best option in one choice, against each defender.
struct Picks {
    places: Vec<Place>,
    values: Vec<Value>,
}

pub struct Exchange<'a> {
    work: &'a Work<'a>,
    rolls: Rolls<'a>,
    /// The attacker whose `picks` these are.
    row: Option<Place>,
    picks: FxHashMap<Choice, Picks>,
    /// The chance that each side faces each choice.
    choices: Sides<Vec<(Choice, f64)>>,
    /// For each choice, where it was last put in `choices`.
    positions: Vec<usize>,
    /// The value of each force that the defender could keep, before it rolls.
    replies: Vec<Value>,
    /// The forces that the defender could keep, and for each force whether it is among them.
    columns: Vec<usize>,
    is_listed: Vec<bool>,
    held: Held<'a>,
}

/// The value of an exchange, and the chance that it hits nothing.
#[derive(Debug, Clone, Copy)]
pub struct Weighed {
    pub value: Value,
    pub misses: f64,
}

impl<'a> Exchange<'a> {
    pub fn new(is_low_luck: bool, work: &'a Work) -> Self {
        Self {
            work,
            rolls: Rolls::new(work, is_low_luck),
            row: None,
            picks: FxHashMap::default(),
            choices: Sides::default(),
            positions: Vec::new(),
            replies: Vec::new(),
            columns: Vec::new(),
            is_listed: Vec::new(),
            held: work.holding_nothing(),
        }
    }

    /// Call it before weighing against other values.
    pub fn forget(&mut self) {
        (self.row, self.held) = (None, self.work.holding_nothing());
        self.picks.clear();
    }

    /// `values` must be known for every weaker state. It may be 0 for `state` itself.
    pub fn weigh(
        &mut self,
        forces: &mut Sides<ForceTable>,
        state: State,
        volleys: Sides<Volley>,
        values: &Table<Value>,
    ) -> Result<Weighed> {
        if self.row != Some(state.attacker) {
            self.forget();
            self.row = Some(state.attacker);
        }
        let mut misses = 1.0;
        for side in Side::BOTH {
            self.roll(side, &mut forces[side], state[side], volleys[side.enemy()])?;
            let is_unhurt = |(choice, _): &&(Choice, f64)| matches!(forces[side].options(*choice), [only] if *only == state[side]);
            misses *=
                self.choices[side].iter().filter(is_unhurt).map(|(_, chance)| chance).sum::<f64>();
        }

        for (choice, _) in &self.choices.attacker {
            let options = forces.attacker.options(*choice);
            if options.len() > 1 && !self.picks.contains_key(choice) {
                self.held.grow::<(Place, Value)>(forces.defender.len())?;
                self.work.count(2 * options.len() * forces.defender.len())?;
                self.picks.insert(*choice, Picks::among(options, values));
            }
        }
        self.find_replies(forces, state.defender, values)?;
        let each = self.choices.defender.iter();
        let each = each
            .map(|&(choice, chance)| self.replies[self.kept(&forces.defender, choice)] * chance);
        Ok(Weighed { value: each.fold(Value::default(), |sum, value| sum + value), misses })
    }

    fn find_replies(
        &mut self,
        forces: &Sides<ForceTable>,
        defender: Place,
        values: &Table<Value>,
    ) -> Result<()> {
        self.replies.resize(forces.defender.len(), Value::default());
        self.is_listed.resize(forces.defender.len(), false);
        self.columns.clear();
        for (choice, _) in &self.choices.defender {
            let options = forces.defender.options(*choice).iter().map(|place| *place as usize);
            self.columns
                .extend(options.filter(|it| !std::mem::replace(&mut self.is_listed[*it], true)));
        }
        let span = self.columns.iter().min().map_or(0, |weakest| *weakest)..defender as usize + 1;
        self.is_listed[span.clone()].fill(false);
        self.replies[span.clone()].fill(Value::default());
        for &(choice, chance) in &self.choices.attacker {
            let row = match forces.attacker.options(choice) {
                [only] => &values[*only as usize],
                _ => &self.picks[&choice].values,
            };
            // Where the options fill much of the span, it is quicker to do it all in one sweep.
            if 2 * self.columns.len() < span.len() {
                self.columns.iter().for_each(|&at| self.replies[at] += row[at] * chance);
            } else {
                let each = self.replies[span.clone()].iter_mut().zip(&row[span.clone()]);
                each.for_each(|(reply, value)| *reply += *value * chance);
            }
        }
        self.work.count(200 + self.columns.len() * (3 + self.choices.attacker.len()))
    }

    /// Shares `chance` out over what both sides pick in the exchange that was last weighed.
    pub fn spread(&self, forces: &Sides<ForceTable>, chance: f64, table: &mut Table<f64>) {
        let keep = |&(choice, each): &_| (self.kept(&forces.defender, choice), each);
        let kept: Vec<(usize, f64)> = self.choices.defender.iter().map(keep).collect();
        for &(choice, weight) in &self.choices.attacker {
            let (options, picks) = (forces.attacker.options(choice), self.picks.get(&choice));
            for &(defender, each) in &kept {
                let attacker = picks.map_or(options[0], |picks| picks.places[defender]);
                table[attacker as usize][defender] += chance * weight * each;
            }
        }
    }

    /// The defender's best option.
    fn kept(&self, defender: &ForceTable, choice: Choice) -> usize {
        let options = defender.options(choice).iter().map(|place| *place as usize);
        let better = |best: usize, other: usize| {
            if self.replies[best].is_above(self.replies[other]) { other } else { best }
        };
        options.reduce(better).unwrap_or_default()
    }

    fn roll(
        &mut self,
        side: Side,
        own: &mut ForceTable,
        place: Place,
        volley: Volley,
    ) -> Result<()> {
        let choices = &mut self.choices[side];
        choices.clear();
        let mut rolled = |dice: Dice| (!dice.is_empty()).then(|| self.rolls.get(dice)).transpose();
        let from_the_rest = match (rolled(volley.on_anything)?, rolled(volley.bombardment)?) {
            (Some(own), Some(ships)) => Some(own.plus(&ships).into()),
            (own, ships) => own.or(ships),
        };
        let rolls =
            [rolled(volley.not_on_planes)?, rolled(volley.not_on_submarines)?, from_the_rest];
        let [from_submarines, from_planes, from_the_rest] = rolls.each_ref().map(|roll| {
            roll.as_ref().map_or((0, &[1.0][..]), |it| (it.fewest as u16, &it.chances))
        });
        for (not_on_planes, one) in (from_submarines.0..).zip(from_submarines.1) {
            for (not_on_submarines, other) in (from_planes.0..).zip(from_planes.1) {
                for (on_anything, third) in (from_the_rest.0..).zip(from_the_rest.1) {
                    let hits = Hits { not_on_planes, not_on_submarines, on_anything };
                    let choice @ Choice(index) =
                        own.choice(place, hits, volley.submarines_fire_back)?;
                    if self.positions.len() <= index as usize {
                        self.positions.resize(2 * index as usize + 1, 0);
                    }
                    let position = &mut self.positions[index as usize];
                    match choices.get_mut(*position).filter(|(known, _)| *known == choice) {
                        Some((_, sum)) => *sum += one * other * third,
                        None => {
                            *position = choices.len();
                            choices.push((choice, one * other * third));
                        }
                    }
                }
            }
        }
        self.work.count(8 * from_submarines.1.len() * from_planes.1.len() * from_the_rest.1.len())
    }
}

impl Picks {
    fn among(options: &[Place], values: &Table<Value>) -> Self {
        let first = &values[options[0] as usize];
        let mut picks = Self { places: vec![options[0]; first.len()], values: first.clone() };
        for &option in &options[1..] {
            let each = picks.places.iter_mut().zip(&mut picks.values);
            for ((place, best), value) in each.zip(&values[option as usize]) {
                if value.is_above(*best) {
                    (*place, *best) = (option, *value);
                }
            }
        }
        picks
    }
}
