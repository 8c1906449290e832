//! One step of a round: the attacker rolls, the defender picks, the defender rolls, and the
//! attacker picks.

use rustc_hash::FxHashMap;

use super::roster::{Choice, Place, Roster};
use crate::budget::{Held, Overrun};
use crate::games::axis_and_allies::battle::solver::combat::Volley;
use crate::games::axis_and_allies::battle::solver::roll::Rolls;
use crate::games::axis_and_allies::battle::solver::stakes::Value;
use crate::games::axis_and_allies::battle::solver::work::Work;
use crate::games::axis_and_allies::rules::Hits;
use crate::games::sides::{Side, Sides};

pub type State = Sides<Place>;
/// A row for each attacker, which is empty if that attacker cannot be there.
pub type Table<T> = Vec<Vec<T>>;

/// The attacker's best option in one choice, against each defender.
#[derive(Debug)]
struct Picks {
    places: Vec<Place>,
    values: Vec<Value>,
}

#[derive(Debug)]
pub struct Exchange<'a> {
    work: &'a Work<'a>,
    rolls: Rolls<'a>,
    /// The attacker whose `picks` these are.
    row: Option<Place>,
    picks: FxHashMap<Choice, Picks>,
    /// The chance that each side faces each choice.
    choices: Sides<Vec<(Choice, f64)>>,
    /// What each force that the defender could keep is worth, before it rolls.
    replies: Vec<Value>,
    held: Held<'a>,
}

/// What an exchange is worth, and the chance that it hits nothing.
#[derive(Debug, Clone, Copy)]
pub struct Weighed {
    pub value: Value,
    pub misses: f64,
}

impl<'a> Exchange<'a> {
    pub fn new(is_low_luck: bool, work: &'a Work<'a>) -> Self {
        Self {
            work,
            rolls: Rolls::new(work, is_low_luck),
            row: None,
            picks: FxHashMap::default(),
            choices: Sides::default(),
            replies: Vec::new(),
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
        rosters: &mut Sides<&mut Roster>,
        state: State,
        volleys: Sides<Volley>,
        values: &Table<Value>,
    ) -> Result<Weighed, Overrun> {
        if self.row != Some(state.attacker) {
            self.forget();
            self.row = Some(state.attacker);
        }
        let mut misses = 1.0;
        for side in Side::BOTH {
            self.roll(side, rosters[side], state[side], volleys[side.enemy()])?;
            let is_unhurt =
                |(choice, _): &&(Choice, f64)| rosters[side].options(*choice) == [state[side]];
            misses *=
                self.choices[side].iter().filter(is_unhurt).map(|(_, chance)| chance).sum::<f64>();
        }

        for (choice, _) in &self.choices.attacker {
            let options = rosters.attacker.options(*choice);
            if options.len() > 1 && !self.picks.contains_key(choice) {
                self.held.grow::<(Place, Value)>(rosters.defender.len())?;
                self.work.count(2 * options.len() * rosters.defender.len())?;
                self.picks.insert(*choice, Picks::among(options, values));
            }
        }
        self.find_replies(rosters, state.defender, values)?;
        let each = self.choices.defender.iter();
        let each = each
            .map(|&(choice, chance)| self.replies[self.kept(rosters.defender, choice)] * chance);
        Ok(Weighed { value: each.fold(Value::default(), |sum, value| sum + value), misses })
    }

    fn find_replies(
        &mut self,
        rosters: &Sides<&mut Roster>,
        defender: Place,
        values: &Table<Value>,
    ) -> Result<(), Overrun> {
        let rows = self.choices.attacker.iter().map(|&(choice, chance)| {
            match rosters.attacker.options(choice) {
                [only] => (&values[*only as usize][..], chance),
                _ => (&self.picks[&choice].values[..], chance),
            }
        });
        let rows: Vec<_> = rows.collect();
        let lists =
            || self.choices.defender.iter().map(|(choice, _)| rosters.defender.options(*choice));
        let options: usize = lists().map(<[Place]>::len).sum();
        let columns =
            lists().flatten().min().map_or(0, |weakest| *weakest as usize)..defender as usize + 1;
        self.replies.resize(rosters.defender.len(), Value::default());
        // Where the options fill much of the span, it is quicker to do it all in one sweep.
        if 3 * options < 2 * columns.len() {
            for column in lists().flatten().map(|place| *place as usize) {
                self.replies[column] = rows
                    .iter()
                    .fold(Value::default(), |sum, (row, chance)| sum + row[column] * *chance);
            }
        } else {
            self.replies[columns.clone()].fill(Value::default());
            for (row, chance) in &rows {
                for (reply, value) in
                    self.replies[columns.clone()].iter_mut().zip(&row[columns.clone()])
                {
                    *reply += *value * *chance;
                }
            }
        }
        self.work.count(200 + 3 * options + options.min(columns.len()) * rows.len())
    }

    /// Shares `chance` out over what both sides pick in the exchange that was last weighed.
    pub fn spread(&self, rosters: &Sides<&mut Roster>, chance: f64, table: &mut Table<f64>) {
        let kept: Vec<_> = self
            .choices
            .defender
            .iter()
            .map(|&(choice, each)| (self.kept(rosters.defender, choice), each))
            .collect();
        for &(choice, weight) in &self.choices.attacker {
            let (options, picks) = (rosters.attacker.options(choice), self.picks.get(&choice));
            for &(defender, each) in &kept {
                let attacker = picks.map_or(options[0], |picks| picks.places[defender]);
                table[attacker as usize][defender] += chance * weight * each;
            }
        }
    }

    /// The defender's best option.
    fn kept(&self, defender: &Roster, choice: Choice) -> usize {
        let options = defender.options(choice).iter().map(|place| *place as usize);
        let better = |best: usize, other: usize| {
            if self.replies[best].is_above(self.replies[other]) { other } else { best }
        };
        options.reduce(better).unwrap_or_default()
    }

    fn roll(
        &mut self,
        side: Side,
        roster: &mut Roster,
        place: Place,
        volley: Volley,
    ) -> Result<(), Overrun> {
        let choices = &mut self.choices[side];
        choices.clear();
        let from_submarines = self.rolls.get(volley.not_on_planes)?;
        let from_planes = self.rolls.get(volley.not_on_submarines)?;
        let mut from_the_rest = self.rolls.get(volley.on_anything)?;
        if !volley.bombardment.is_empty() {
            from_the_rest = from_the_rest.plus(&*self.rolls.get(volley.bombardment)?).into();
        }
        let is_limited = from_submarines.most() + from_planes.most() > 0;
        for (not_on_planes, one) in from_submarines.iter() {
            for (not_on_submarines, other) in from_planes.iter() {
                for (on_anything, third) in from_the_rest.iter() {
                    let hits = Hits {
                        not_on_planes: not_on_planes as u16,
                        not_on_submarines: not_on_submarines as u16,
                        on_anything: on_anything as u16,
                    };
                    let (choice, chance) = (
                        roster.choice(place, hits, volley.submarines_fire_back)?,
                        one * other * third,
                    );
                    // With no limited hits, only the last choice can come up again.
                    let from = if is_limited { 0 } else { choices.len().saturating_sub(1) };
                    match choices[from..].iter_mut().rfind(|(known, _)| *known == choice) {
                        Some((_, sum)) => *sum += chance,
                        None => choices.push((choice, chance)),
                    }
                }
                self.work.count(15 * from_the_rest.chances.len())?;
            }
        }
        Ok(())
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
