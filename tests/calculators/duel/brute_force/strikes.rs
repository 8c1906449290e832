//! Every face of every wound, Fate and damage die.

use super::combinations;
use super::duel_roll::Ending;
use crate::duel::model::{Fight, MOST_MODELS, Model};

#[derive(Debug, Default)]
pub struct Harm {
    pub wounds: f64,
    pub kills: f64,
    pub kills_all: f64,
    pub winners_might: f64,
    pub losers_might: f64,
}

/// Places beyond a side's last model stay as they start.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Table {
    wounding_rolls: i32,
    winners: [Counters; MOST_MODELS],
    losers: [Counters; MOST_MODELS],
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Counters {
    wounds: i32,
    fate: i32,
    might: i32,
    has_reroll: bool,
}

type Tables = Vec<(Table, f64)>;

/// One wound roll by one model at another.
struct Blow<'a> {
    by: usize,
    striker: &'a Model,
    strength: i32,
    at: usize,
    target: &'a Model,
}

pub fn harm(fight: &Fight, ending: &Ending) -> Harm {
    let (winners, losers) = (&fight.sides[ending.winner], &fight.sides[1 - ending.winner]);
    let mut counters = fight.sides.each_ref().map(|side| {
        let fresh = |model: &Model| Counters {
            wounds: model.wounds,
            fate: model.fate,
            might: model.might,
            has_reroll: model.has("lotw"),
        };
        std::array::from_fn(|model| side.get(model).map(fresh).unwrap_or_default())
    });
    if let Some(payment) = ending.payment {
        counters[payment.side][payment.model].might -= payment.points;
    }
    counters.rotate_left(ending.winner);
    let [own, other] = counters;
    let start = Table { winners: own, losers: other, wounding_rolls: 0 };

    let all_strengths =
        combinations(winners.iter().chain(losers).map(|model| strengths(model, fight)));
    let might = |side: &[Counters]| f64::from(side.iter().map(|model| model.might).sum::<i32>());
    let mut harm = Harm::default();
    for strengths in &all_strengths {
        for (end, chance) in strike_all(&start, winners, losers, strengths) {
            let chance = chance / all_strengths.len() as f64;
            let slain = end.losers[..losers.len()].iter().filter(|loser| loser.wounds == 0).count();
            harm.wounds += chance * f64::from(end.wounding_rolls);
            harm.kills += chance * slain as f64;
            harm.kills_all += chance
                * f64::from(slain == losers.iter().filter(|loser| !loser.supports()).count());
            harm.winners_might += chance * (might(&start.winners) - might(&end.winners));
            harm.losers_might += chance * (might(&start.losers) - might(&end.losers));
        }
    }
    harm
}

fn strengths(model: &Model, fight: &Fight) -> Vec<i32> {
    match (model.has("heroic strength"), fight.is_2024) {
        (false, _) => vec![model.strength],
        (true, true) => vec![(model.strength * 2).min(10)],
        (true, false) => (1..=3).map(|roll| (model.strength + roll).min(10)).collect(),
    }
}

fn merged(tables: impl Iterator<Item = (Table, f64)>) -> Tables {
    let mut merged = Tables::new();
    for (table, chance) in tables {
        match merged.iter_mut().find(|(known, _)| *known == table) {
            Some((_, sum)) => *sum += chance,
            None => merged.push((table, chance)),
        }
    }
    merged
}

fn then(tables: Tables, step: impl Fn(&Table) -> Tables) -> Tables {
    merged(tables.iter().flat_map(|(table, chance)| {
        step(table).into_iter().map(move |(after, further)| (after, chance * further))
    }))
}

fn each_face(step: impl Fn(i32) -> Tables) -> Tables {
    merged((1..=6).flat_map(step).map(|(table, chance)| (table, chance / 6.0)))
}

fn strike_all(start: &Table, winners: &[Model], losers: &[Model], strengths: &[i32]) -> Tables {
    let (own, others) = strengths.split_at(winners.len());
    let is_down = |at: usize| {
        let fells = |(winner, strength): (&Model, &i32)| {
            (winner.has("charge") && others[at] < 6)
                || (winner.has("monstrous charge") && others[at] < *strength)
        };
        losers[at].has("trapped") || losers[at].has("prone") || winners.iter().zip(own).any(fells)
    };
    let targets: Vec<_> = (0..losers.len()).filter(|at| !losers[*at].supports()).collect();
    let mut tables = vec![(*start, 1.0)];
    for (by, striker) in winners.iter().enumerate() {
        for _ in 0..striker.strikes() {
            tables = then(tables, |table| {
                let living = targets.iter().find(|at| table.losers[**at].wounds > 0);
                let at = *living.or(targets.last()).unwrap();
                let blow = Blow { by, striker, strength: own[by], at, target: &losers[at] };
                let once = blow.roll(table);
                if is_down(at) { then(once, |table| blow.roll(table)) } else { once }
            });
        }
    }
    tables
}

impl Blow<'_> {
    fn roll(&self, table: &Table) -> Tables {
        let needs: &[i32] = match self.target.defence - self.strength {
            8.. => return vec![(*table, 1.0)],
            gap @ 5..=7 => &[6, gap - 1],
            gap => &[((gap + 9).div_euclid(2)).max(3)],
        };
        self.roll_dice(table, needs, 0, false)
    }

    fn damages(&self) -> [i32; 6] {
        match (self.striker.has("bane"), self.striker.has("mighty blow")) {
            (true, _) => [1, 1, 2, 2, 3, 3],
            (_, true) => [2; 6],
            _ => [1; 6],
        }
    }

    fn could_kill(&self, table: &Table) -> bool {
        self.damages().iter().any(|damage| (1..=*damage).contains(&table.losers[self.at].wounds))
    }

    fn roll_dice(&self, table: &Table, needs: &[i32], might_used: i32, is_reroll: bool) -> Tables {
        let Some((need, later)) = needs.split_first() else {
            return self.try_fate(&Table { wounding_rolls: table.wounding_rolls + 1, ..*table });
        };
        let has = |keyword| self.striker.has(keyword);
        let bonus = self.striker.wound_modifier
            + i32::from(has("2h"))
            + i32::from(has("lance") && has("charge"));
        let is_defended = self.target.has("heroic defence");
        each_face(|face| {
            let short = if is_defended { 6 - face } else { need - face - bonus - might_used };
            let mut after = *table;
            let striker = &mut after.winners[self.by];
            if short <= 0 {
                self.roll_dice(table, later, might_used, false)
            } else if !is_reroll && (has("reroll wounds") || (has("reroll 1s") && face == 1)) {
                self.roll_dice(table, needs, might_used, true)
            } else if !is_reroll && striker.has_reroll {
                striker.has_reroll = false;
                self.roll_dice(&after, needs, might_used, true)
            } else if !is_defended && short <= striker.might && self.could_kill(table) {
                striker.might -= short;
                self.roll_dice(&after, later, might_used + short, false)
            } else {
                vec![(after, 1.0)]
            }
        })
    }

    fn try_fate(&self, table: &Table) -> Tables {
        each_face(|face| {
            let mut after = *table;
            let target = &mut after.losers[self.at];
            if target.fate == 0 {
                target.wounds = (target.wounds - self.damages()[face as usize - 1]).max(0);
                return vec![(after, 1.0)];
            }
            target.fate -= 1;
            if face < 4 && 4 - face <= target.might && self.could_kill(table) {
                target.might -= 4 - face;
            } else if face < 4 {
                return self.try_fate(&after);
            }
            vec![(after, 1.0)]
        })
    }
}
