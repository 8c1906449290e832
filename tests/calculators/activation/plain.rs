//! The rules played out face by face, with none of the solver's algebra.

use std::collections::BTreeMap;
use std::fmt;

pub const RULESETS: [&str; 8] = [
    "chain",
    "black-powder",
    "hail-caesar",
    "warmaster",
    "rampant",
    "oathmark",
    "song-of-blades",
    "pike-and-shotte",
];

#[derive(Debug, Clone)]
pub struct Army {
    pub rules: &'static str,
    pub members: Vec<Member>,
    pub cap: Option<u32>,
    pub army_reroll: bool,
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
    pub brigade: Option<u32>,
    /// The roll of a second order.
    pub then: Option<i32>,
    pub hero: bool,
    pub leader: bool,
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
    has_army_reroll: bool,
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
    fn margin(&self, order: u32, total: i32) -> i32 {
        let (target, modifier) = match self.then {
            Some(target) if order == 1 => (target, 0),
            _ => (self.target, self.modifier + i32::from(self.leader)),
        };
        modifier + if self.is_under { target - total } else { total - target }
    }

    /// `None` is endless.
    pub fn units(&self, cap: Option<u32>) -> Option<u32> {
        let in_two_orders = self.then.map(|_| 2 * self.brigade.unwrap_or(1));
        in_two_orders.or(self.units).or(self.brigade.map(|brigade| cap.unwrap_or(brigade)))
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
        let is_shared = self.rules == "rampant" && self.members.iter().any(|member| member.reroll);
        let has_army_reroll = self.army_reroll || is_shared;
        let start = State { count: 0, has_army_reroll, has_reroll: false, is_over: false };
        let mut states = States::from([(start, 1.0)]);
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
        let rolls = faces(member.dice - u32::from(member.hero), if is_song { 6 } else { 10 });
        for roll in &rolls {
            let is_a_pass = |face: &&i32| match **face {
                1 | 6 if is_song => **face == 6,
                face => member.margin(0, face) >= 0,
            };
            let passes = roll.iter().filter(is_a_pass).count() as u32 + u32::from(member.hero);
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
        let is_black_powder = matches!(self.rules, "black-powder" | "pike-and-shotte");
        let mut rolling = States::new();
        for (state, chance) in going {
            let has_reroll = member.reroll && !is_rampant;
            *rolling.entry(State { has_reroll, ..state }).or_default() += chance;
        }
        let units = if is_rampant { 1 } else { member.units(self.cap).unwrap_or(u32::MAX) };
        let totals: Vec<i32> = faces(2, 6).iter().map(|roll| roll.iter().sum()).collect();
        for roll in 0.. {
            let (earlier_orders, size) = (roll % member.orders, member.brigade.unwrap_or(1));
            let brigade = size.min(units.saturating_sub(roll / member.orders * size));
            if brigade == 0 {
                break;
            }
            let before = std::mem::take(&mut rolling).into_iter();
            let mut to_roll: Vec<_> = before.map(|(state, it)| (state, it, false)).collect();
            while let Some((state, chance, is_a_reroll)) = to_roll.pop() {
                let mut rerolled = 0.0;
                for total in &totals {
                    let (chance, margin) =
                        (chance / 36.0, member.margin(roll, *total) - earlier_orders as i32);
                    let is_twelve = *total == 12 && !is_rampant && self.rules != "chain";
                    if margin >= 0 && !is_twelve {
                        let adds = if self.rules == "warmaster" { 1 } else { brigade };
                        let room = self.cap.map_or(adds, |cap| cap.saturating_sub(state.count));
                        let counted = chance * f64::from(adds.min(room));
                        results.moves += counted * f64::from(margin.clamp(1, 3));
                        if earlier_orders == 0 {
                            results.units_acting += counted * f64::from(brigade / adds);
                        }
                        if roll == 0 && room > 0 {
                            *results.each_acts.last_mut().unwrap() += chance;
                        }
                        let count = state.count + adds;
                        *rolling.entry(State { count, ..state }).or_default() += chance;
                    } else if (state.has_army_reroll || state.has_reroll) && !is_a_reroll {
                        rerolled += chance;
                    } else {
                        let stops_all = self.rules == "warmaster" || (is_black_powder && is_twelve);
                        let is_over = is_rampant || (member.general && stops_all);
                        *next.entry(State { is_over, ..state }).or_default() += chance;
                    }
                }
                if rerolled > 0.0 {
                    let has_reroll = state.has_reroll && state.has_army_reroll;
                    let spent = State { has_army_reroll: false, has_reroll, ..state };
                    to_roll.push((spent, rerolled, true));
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
        for (place, member) in self.members.iter().enumerate() {
            let Member { target, modifier, units, orders, dice, brigade, then, .. } = *member;
            let sign = if member.is_under { '-' } else { '+' };
            write!(formatter, "{target}{sign} {modifier:+}")?;
            for (is_said, words) in [
                (then.is_some(), format!("then {}{sign}", then.unwrap_or(0))),
                (units.is_some(), format!("units {}", units.unwrap_or(0))),
                (brigade.is_some(), format!("brigade {}", brigade.unwrap_or(0))),
                (member.reroll, "reroll".to_owned()),
                (member.general, "general".to_owned()),
                (member.hero, "hero".to_owned()),
                (member.leader, "leader".to_owned()),
                (orders != 1, format!("orders {orders}")),
                (dice != 2, format!("dice {dice}")),
                (self.army_reroll && place == 0, "army reroll".to_owned()),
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
