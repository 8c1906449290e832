//! Every face of every wound, Fate and damage die, and every number of points that Might could add.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

const CLOSE: f64 = 1e-11;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Counters {
    pub wounds: i32,
    pub fate: i32,
    pub might: i32,
    pub has_reroll: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Table {
    pub strikers: Vec<Counters>,
    pub victims: Vec<Counters>,
}

pub struct Striker {
    pub strikes: i32,
    /// For each face of a die.
    pub damage: [i32; 6],
    pub rends: bool,
    pub has_free_strikes: bool,
    /// At each victim.
    pub blows: Vec<Blow>,
}

pub struct Blow {
    pub rolls: i32,
    pub dice: Vec<Die>,
}

#[derive(Clone, Copy)]
pub struct Die {
    pub need: i32,
    /// Faces up to this one may be re-rolled for nothing.
    pub rerolls_up_to: i32,
    pub takes_might: bool,
    pub is_to_wound: bool,
}

/// How the strikes can end, and the mean hits and wounding rolls on the way.
#[derive(Default, Clone)]
pub struct Outcome {
    pub tables: BTreeMap<Table, f64>,
    pub hits: f64,
    pub wounds: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Task {
    Turn { by: usize },
    Strike { by: usize },
    Die { by: usize, at: usize, index: usize, raised: i32, is_reroll: bool },
    Fate { by: usize, at: usize },
    FreeStrikesIfDead { by: usize, at: usize },
}

pub struct Play {
    strikers: Vec<Striker>,
    /// For each victim that is a support, the one in front of it.
    behind: Vec<Option<usize>>,
    known: HashMap<(Table, Vec<Task>), Rc<Outcome>>,
}

impl Outcome {
    pub fn mean(&self, of: impl Fn(&Table) -> i32) -> f64 {
        self.tables.iter().map(|(table, chance)| chance * f64::from(of(table))).sum()
    }

    pub fn add(&mut self, other: &Self, weight: f64) {
        for (table, chance) in &other.tables {
            *self.tables.entry(table.clone()).or_default() += chance * weight;
        }
        self.hits += other.hits * weight;
        self.wounds += other.wounds * weight;
    }

    /// What the chooser wants more of, the most important first.
    fn aims(&self, is_victim: bool) -> [f64; 3] {
        let sum = |side: &[Counters], of: fn(&Counters) -> i32| side.iter().map(of).sum::<i32>();
        let dead = self.mean(|it| sum(&it.victims, |model| i32::from(model.wounds == 0)));
        let wounds = self.mean(|it| sum(&it.victims, |model| model.wounds));
        match is_victim {
            true => [-dead, wounds, self.mean(|it| sum(&it.victims, |model| model.might))],
            false => [dead, -wounds, self.mean(|it| sum(&it.strikers, |model| model.might))],
        }
    }
}

/// The first of the best.
fn best(choices: Vec<Outcome>, is_victim: bool) -> Outcome {
    let better = |best: Outcome, next: Outcome| {
        let mut aims = next.aims(is_victim).into_iter().zip(best.aims(is_victim));
        let decider = aims.find(|(next, best)| (next - best).abs() > CLOSE);
        if decider.is_some_and(|(next, best)| next > best) { next } else { best }
    };
    choices.into_iter().reduce(better).unwrap()
}

impl Play {
    pub fn new(strikers: Vec<Striker>, behind: Vec<Option<usize>>) -> Self {
        Self { strikers, behind, known: HashMap::new() }
    }

    pub fn from(&mut self, table: &Table) -> Outcome {
        let turns: Vec<_> = (0..self.strikers.len()).map(|by| Task::Turn { by }).collect();
        self.then(table, &turns, &[])
    }

    fn then(&mut self, table: &Table, first: &[Task], rest: &[Task]) -> Outcome {
        let key = (table.clone(), [first, rest].concat());
        if !self.known.contains_key(&key) {
            let outcome = match key.1.split_first() {
                None => Outcome { tables: [(table.clone(), 1.0)].into(), ..Outcome::default() },
                Some((task, rest)) => self.perform(table, *task, rest),
            };
            self.known.insert(key.clone(), outcome.into());
        }
        Outcome::clone(&self.known[&key])
    }

    fn target(&self, table: &Table) -> usize {
        let front: Vec<_> =
            (0..self.behind.len()).filter(|at| self.behind[*at].is_none()).collect();
        *front.iter().find(|at| table.victims[**at].wounds > 0).or(front.last()).unwrap()
    }

    fn strike(&self, by: usize, at: usize) -> Vec<Task> {
        let roll = Task::Die { by, at, index: 0, raised: 0, is_reroll: false };
        vec![roll; self.strikers[by].blows[at].rolls as usize]
    }

    fn perform(&mut self, table: &Table, task: Task, rest: &[Task]) -> Outcome {
        let tasks = match task {
            Task::Turn { by } if self.strikers[by].rends => {
                self.strike(by, self.target(table)).repeat(self.strikers[by].strikes as usize)
            }
            Task::Turn { by } => vec![Task::Strike { by }; self.strikers[by].strikes as usize],
            Task::Strike { by } => {
                let at = self.target(table);
                let may_earn_more =
                    self.strikers[by].has_free_strikes && table.victims[at].wounds > 0;
                let more = may_earn_more.then_some(Task::FreeStrikesIfDead { by, at });
                self.strike(by, at).into_iter().chain(more).collect()
            }
            Task::FreeStrikesIfDead { by, at } => {
                let is_due =
                    |it: &usize| self.behind[*it] == Some(at) && table.victims[at].wounds == 0;
                (0..self.behind.len()).filter(is_due).flat_map(|it| self.strike(by, it)).collect()
            }
            Task::Die { .. } | Task::Fate { .. } => {
                let mut outcome = Outcome::default();
                (1..=6).for_each(|face| {
                    outcome.add(&self.showing(face, table, task, rest), 1.0 / 6.0)
                });
                return outcome;
            }
        };
        self.then(table, &tasks, rest)
    }

    fn showing(&mut self, face: i32, table: &Table, task: Task, rest: &[Task]) -> Outcome {
        let (by, at, index, raised, is_reroll) = match task {
            Task::Die { by, at, index, raised, is_reroll } => (by, at, index, raised, is_reroll),
            Task::Fate { by, at } => return self.fate(face, table, by, at, rest),
            _ => unreachable!(),
        };
        let dice = self.strikers[by].blows[at].dice.clone();
        let (die, own) = (dice[index], table.strikers[by]);
        let mut choices = Vec::new();
        if face + raised < die.need && !is_reroll {
            let again = [Task::Die { by, at, index, raised, is_reroll: true }];
            if face <= die.rerolls_up_to {
                choices.push(self.then(table, &again, rest));
            }
            if own.has_reroll && die.is_to_wound {
                let mut after = table.clone();
                after.strikers[by].has_reroll = false;
                choices.push(self.then(&after, &again, rest));
            }
        }
        for spent in 0..=if die.takes_might { own.might } else { 0 } {
            let mut after = table.clone();
            after.strikers[by].might -= spent;
            let raised = raised + spent;
            let next = match dice.get(index + 1) {
                _ if face + raised < die.need => None,
                None => Some(Task::Fate { by, at }),
                Some(_) => {
                    let raised = if die.is_to_wound { raised } else { 0 };
                    Some(Task::Die { by, at, index: index + 1, raised, is_reroll: false })
                }
            };
            let mut outcome = self.then(&after, next.as_slice(), rest);
            outcome.wounds += f64::from(next.is_some() && index + 1 == dice.len());
            outcome.hits +=
                f64::from(next.is_some() && !die.is_to_wound && dice[index + 1].is_to_wound);
            choices.push(outcome);
        }
        best(choices, false)
    }

    /// With no Fate left, the face is that of the damage die.
    fn fate(&mut self, face: i32, table: &Table, by: usize, at: usize, rest: &[Task]) -> Outcome {
        let (mut after, victim) = (table.clone(), table.victims[at]);
        if victim.fate == 0 {
            after.victims[at].wounds =
                (victim.wounds - self.strikers[by].damage[face as usize - 1]).max(0);
            return self.then(&after, &[], rest);
        }
        after.victims[at].fate -= 1;
        let choices = (0..=victim.might).map(|spent| {
            after.victims[at].might = victim.might - spent;
            let again = (face + spent < 4).then_some(Task::Fate { by, at });
            self.then(&after, again.as_slice(), rest)
        });
        best(choices.collect(), true)
    }
}

/// The dice of a roll to wound, after a modifier.
pub fn to_wound(strength: i32, defence: i32, modifier: i32, rerolls_up_to: i32) -> Vec<Die> {
    let needs = match defence - strength {
        8.. => vec![99],
        gap @ 5..=7 => vec![6, gap - 1],
        gap => vec![((gap + 9).div_euclid(2)).max(3)],
    };
    let die =
        |need| Die { need: need - modifier, rerolls_up_to, takes_might: true, is_to_wound: true };
    needs.into_iter().map(die).collect()
}
