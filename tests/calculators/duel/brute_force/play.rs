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
    pub strikes: i32,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Table {
    pub strikers: Vec<Counters>,
    pub victims: Vec<Counters>,
}

pub struct Striker {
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
    /// Somewhere two choices were as good as each other, and led to different ends.
    pub is_open: bool,
}

/// The strikers' aim, the victims' aim, and how many models and Wounds the strikers are ahead.
pub type Value = [f64; 4];

pub enum Targets {
    /// Every model strikes in its turn too.
    InOrder,
    /// Those that are `forced` must be struck while they live.
    Chosen { forced: Vec<usize> },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Task {
    /// With nobody left, strikes are counted against the `last` to be struck.
    Choose {
        last: usize,
    },
    Strike {
        by: usize,
        at: usize,
    },
    Die {
        by: usize,
        at: usize,
        index: usize,
        raised: i32,
        is_reroll: bool,
    },
    Fate {
        by: usize,
        at: usize,
    },
    FreeStrikesIfDead {
        by: usize,
        at: usize,
    },
}

pub struct Play<'a> {
    strikers: Vec<Striker>,
    /// For each victim that is a support, the one in front of it.
    behind: Vec<Option<usize>>,
    targets: Targets,
    /// To spend Might that changes no result, or to decline a free re-roll.
    pub may_waste: bool,
    value: &'a dyn Fn(&Table) -> Value,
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
        self.is_open |= other.is_open;
    }

    fn is_like(&self, other: &Self) -> bool {
        let is_in = |one: &Self, other: &Self| {
            one.tables
                .iter()
                .all(|(table, it)| (it - other.tables.get(table).unwrap_or(&0.0)).abs() < CLOSE)
        };
        is_in(self, other) && is_in(other, self) && (self.wounds - other.wounds).abs() < CLOSE
    }

    pub fn value(&self, of: &dyn Fn(&Table) -> Value) -> Value {
        let mut mean = [0.0; 4];
        for (table, chance) in &self.tables {
            mean.iter_mut().zip(of(table)).for_each(|(mean, it)| *mean += chance * it);
        }
        mean
    }
}

/// For strikes that end the fight.
pub fn most_kills(table: &Table) -> Value {
    let left = |of: fn(&Counters) -> i32| -f64::from(table.victims.iter().map(of).sum::<i32>());
    [0.0, 0.0, left(|it| it.wounds.min(1)), left(|it| it.wounds)]
}

/// Whether the first of these that differs is the greater, if any differs.
pub fn is_better<const N: usize>(one: [f64; N], other: [f64; N]) -> Option<bool> {
    let decider = one.into_iter().zip(other).find(|(one, other)| (one - other).abs() > CLOSE);
    decider.map(|(one, other)| one > other)
}

impl<'a> Play<'a> {
    pub fn new(
        strikers: Vec<Striker>,
        behind: Vec<Option<usize>>,
        targets: Targets,
        value: &'a dyn Fn(&Table) -> Value,
    ) -> Self {
        Self { strikers, behind, targets, may_waste: true, value, known: HashMap::new() }
    }

    pub fn from(&mut self, table: &Table) -> Outcome {
        self.then(table, &[Task::Choose { last: 0 }], &[])
    }

    /// The first of the best.
    fn best(&self, choices: Vec<Outcome>, is_victim: bool) -> Outcome {
        let aims = |outcome: &Outcome| {
            let [strikers, victims, models, wounds] = outcome.value(self.value);
            let might = outcome.mean(|it| {
                if is_victim { &it.victims } else { &it.strikers }.iter().map(|it| it.might).sum()
            });
            match is_victim {
                true => [victims, -strikers, -models, -wounds, might],
                false => [strikers, -victims, models, wounds, might],
            }
        };
        let better = |best: Outcome, next: Outcome| match is_better(aims(&next), aims(&best)) {
            Some(true) => next,
            Some(false) => best,
            None => {
                Outcome { is_open: best.is_open || next.is_open || !best.is_like(&next), ..best }
            }
        };
        choices.into_iter().reduce(better).unwrap()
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

    fn choose(&mut self, table: &Table, last: usize) -> Outcome {
        let is_open = |at: &usize| self.behind[*at].is_none() && table.victims[*at].wounds > 0;
        let mut targets: Vec<_> = (0..self.behind.len()).filter(is_open).collect();
        let mut strikers: Vec<_> =
            (0..self.strikers.len()).filter(|by| table.strikers[*by].strikes > 0).collect();
        match &self.targets {
            Targets::InOrder => {
                targets.truncate(1);
                strikers.truncate(1);
            }
            Targets::Chosen { forced } => {
                targets = forced.iter().copied().find(is_open).map_or(targets, |at| vec![at]);
            }
        }
        if strikers.is_empty() {
            let mut end = table.clone();
            end.strikers.iter_mut().for_each(|striker| striker.has_reroll = false);
            return self.then(&end, &[], &[]);
        }
        targets.extend(targets.is_empty().then_some(last));
        let mut choices = Vec::new();
        for (by, at) in strikers.iter().flat_map(|by| targets.iter().map(move |at| (*by, *at))) {
            let mut after = table.clone();
            let count = if self.strikers[by].rends { table.strikers[by].strikes } else { 1 };
            after.strikers[by].strikes -= count;
            let strikes = vec![Task::Strike { by, at }; count as usize];
            choices.push(self.then(&after, &strikes, &[Task::Choose { last: at }]));
        }
        self.best(choices, false)
    }

    fn strike(&self, by: usize, at: usize) -> Vec<Task> {
        let roll = Task::Die { by, at, index: 0, raised: 0, is_reroll: false };
        vec![roll; self.strikers[by].blows[at].rolls as usize]
    }

    fn perform(&mut self, table: &Table, task: Task, rest: &[Task]) -> Outcome {
        let tasks: Vec<_> = match task {
            Task::Choose { last } => return self.choose(table, last),
            Task::Strike { by, at } => {
                let may_earn_more = self.strikers[by].has_free_strikes
                    && !self.strikers[by].rends
                    && table.victims[at].wounds > 0;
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
            let declines =
                spent == 0 && !is_reroll && face <= die.rerolls_up_to && face + raised < die.need;
            if !self.may_waste && (declines || (spent > 0 && face + raised + spent != die.need)) {
                continue;
            }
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
        // A re-roll that is of no use is taken all the same, so that is no open choice.
        let is_open = choices.iter().any(|it| it.is_open);
        Outcome { is_open, ..self.best(choices, false) }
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
        let may_waste = self.may_waste;
        let spends = (0..=victim.might).filter(|it| may_waste || *it == 0 || face + it == 4);
        let choices = spends.map(|spent| {
            after.victims[at].might = victim.might - spent;
            let again = (face + spent < 4).then_some(Task::Fate { by, at });
            self.then(&after, again.as_slice(), rest)
        });
        let choices = choices.collect();
        self.best(choices, true)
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
