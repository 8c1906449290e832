//! The rules played out face by face, with none of the solver's algebra.

use std::collections::BTreeMap;
use std::fmt;

pub const RULESETS: [&str; 7] =
    ["chain", "black-powder", "hail-caesar", "warmaster", "rampant", "oathmark", "song-of-blades"];

#[derive(Debug, Clone)]
pub struct Army {
    pub rules: &'static str,
    pub members: Vec<Member>,
    pub cap: Option<u32>,
}

#[derive(Debug, Clone, Copy)]
pub struct Member {
    pub target: i32,
    pub is_under: bool,
    pub modifier: i32,
    pub units: Option<u32>,
    pub reroll: bool,
    pub general: bool,
    pub orders: u32,
    pub dice: u32,
}

#[derive(Debug, Default)]
pub struct Results {
    pub chances: BTreeMap<u32, f64>,
    pub moves: f64,
    pub units_acting: f64,
    pub each_acts: Vec<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    count: u32,
    has_reroll: bool,
    is_over: bool,
}

type States = BTreeMap<State, f64>;

fn faces(dice: u32, sides: i32) -> Vec<Vec<i32>> {
    (0..dice).fold(vec![vec![]], |rolls, _| {
        let with_one_more =
            |roll: Vec<i32>| (1..=sides).map(move |face| [&roll[..], &[face]].concat());
        rolls.into_iter().flat_map(with_one_more).collect()
    })
}

impl Member {
    /// How far a total passes by. It is negative for a failure.
    fn margin(&self, total: i32) -> i32 {
        self.modifier + if self.is_under { self.target - total } else { total - self.target }
    }
}

impl Results {
    pub fn mean(&self) -> f64 {
        self.chances.iter().map(|(count, chance)| f64::from(*count) * chance).sum()
    }
}

impl Army {
    pub fn play(&self) -> Results {
        let mut results = Results::default();
        let has_reroll = self.members.iter().any(|member| member.reroll);
        let mut states = States::from([(State { count: 0, has_reroll, is_over: false }, 1.0)]);
        for member in &self.members {
            results.each_acts.push(0.0);
            let mut next = States::new();
            let going: States = states.extract_if(.., |state, _| !state.is_over).collect();
            next.extend(states);
            match self.rules {
                "oathmark" | "song-of-blades" => {
                    self.roll_pool(member, going, &mut next, &mut results)
                }
                _ => self.roll_orders(member, going, &mut next, &mut results),
            }
            states = next;
        }
        for (state, chance) in states {
            *results.chances.entry(state.count.min(self.cap.unwrap_or(u32::MAX))).or_default() +=
                chance;
        }
        results
    }

    fn has_room(&self, state: State) -> bool {
        self.cap.is_none_or(|cap| state.count < cap)
    }

    fn roll_pool(&self, member: &Member, going: States, next: &mut States, results: &mut Results) {
        let is_song = self.rules == "song-of-blades";
        let rolls = faces(member.dice, if is_song { 6 } else { 10 });
        for roll in &rolls {
            let passes = roll.iter().filter(|face| member.margin(**face) >= 0).count() as u32;
            for (state, chance) in &going {
                let chance = chance / rolls.len() as f64;
                if passes > 0 && self.has_room(*state) {
                    results.units_acting += chance;
                    *results.each_acts.last_mut().unwrap() += chance;
                }
                let count = state.count + if is_song { passes } else { passes.min(1) };
                let is_over = is_song && member.dice - passes >= 2;
                *next.entry(State { count, is_over, ..*state }).or_default() += chance;
            }
        }
    }

    fn roll_orders(
        &self,
        member: &Member,
        going: States,
        next: &mut States,
        results: &mut Results,
    ) {
        let is_rampant = self.rules == "rampant";
        let has_blunders = matches!(self.rules, "black-powder" | "hail-caesar");
        let mut rolling = States::new();
        for (state, chance) in going {
            let has_reroll = if is_rampant { state.has_reroll } else { member.reroll };
            *rolling.entry(State { has_reroll, ..state }).or_default() += chance;
        }
        let rolls = if is_rampant {
            1
        } else {
            member.units.map_or(u32::MAX, |units| units * member.orders)
        };
        let totals: Vec<i32> = faces(2, 6).iter().map(|roll| roll.iter().sum()).collect();
        for roll in 0..rolls {
            let earlier_orders = roll % member.orders;
            let mut to_roll = std::mem::take(&mut rolling);
            // A state with its re-roll sorts after the one without, so it is rolled first.
            while let Some((state, chance)) = to_roll.pop_last() {
                for total in &totals {
                    let (chance, margin) =
                        (chance / 36.0, member.margin(*total) - earlier_orders as i32);
                    let is_blunder = has_blunders && *total == 12;
                    if margin >= 0 && !is_blunder {
                        let counted = if self.has_room(state) { chance } else { 0.0 };
                        results.moves += counted * f64::from(margin.clamp(1, 3));
                        results.units_acting += counted * f64::from(earlier_orders == 0);
                        *results.each_acts.last_mut().unwrap() += counted * f64::from(roll == 0);
                        *rolling.entry(State { count: state.count + 1, ..state }).or_default() +=
                            chance;
                    } else if state.has_reroll {
                        *to_roll.entry(State { has_reroll: false, ..state }).or_default() += chance;
                    } else {
                        let is_over = match self.rules {
                            "black-powder" => member.general && is_blunder,
                            "warmaster" => member.general,
                            _ => is_rampant,
                        };
                        *next.entry(State { is_over, ..state }).or_default() += chance;
                    }
                }
            }
            rolling.retain(|_, chance| *chance > 1e-16);
            if rolling.is_empty() {
                break;
            }
        }
        rolling.into_iter().for_each(|(state, chance)| *next.entry(state).or_default() += chance);
    }
}

/// As a slash command.
impl fmt::Display for Army {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "/activate rules:{} rolls:", self.rules)?;
        for Member { target, is_under, modifier, units, reroll, general, orders, dice } in
            &self.members
        {
            write!(formatter, "{target}{} {modifier:+}", if *is_under { '-' } else { '+' })?;
            for (is_said, words) in [
                (units.is_some(), format!("units {}", units.unwrap_or(0))),
                (*reroll, "reroll".to_owned()),
                (*general, "general".to_owned()),
                (*orders != 1, format!("orders {orders}")),
                (*dice != 2, format!("dice {dice}")),
            ] {
                if is_said {
                    write!(formatter, " {words}")?;
                }
            }
            write!(formatter, ", ")?;
        }
        self.cap.map_or(Ok(()), |cap| write!(formatter, "units:{cap}"))
    }
}
