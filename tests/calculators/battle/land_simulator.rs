//! Plays a whole turn with real dice, unit by unit: the sea battle, the landing, each wave and the
//! counter-attack. It shares no rule with either solver, and knows only the usual orders of loss.

use fastrand::Rng;

use super::scenario::{Figures, Scenario, Stack, kind};
use super::simulator;

const ORDERS: [&str; 2] =
    ["inf mech marine art tank ftr tac bmb", "aa inf mech marine art tank bmb tac ftr"];

#[derive(Debug, Clone, Copy)]
struct Unit {
    name: &'static str,
    by_sea: bool,
}

struct Table<'a> {
    scenario: &'a Scenario,
    is_old: bool,
    dice: &'a mut Rng,
}

/// One wave's fight.
struct Fight<'a> {
    sides: [Vec<Unit>; 2],
    retreated: Vec<Unit>,
    words: [&'a [&'static str]; 2],
}

fn flies(unit: &Unit) -> bool {
    ["ftr", "tac", "bmb"].contains(&unit.name)
}

fn units(stack: &Stack) -> Vec<Unit> {
    let unit =
        |typed: &'static str| Unit { name: kind(typed), by_sea: typed.starts_with("landed") };
    stack.iter().flat_map(|&(count, typed)| vec![unit(typed); count]).collect()
}

fn count(units: &[Unit], name: &str) -> usize {
    units.iter().filter(|unit| unit.name == name).count()
}

/// Those that can be casualties, first lost first.
fn lined_up(mut units: Vec<Unit>, side: usize) -> Vec<Unit> {
    let place = |unit: &Unit| ORDERS[side].split(' ').position(|name| name == unit.name);
    units.retain(|unit| place(unit).is_some());
    units.sort_by_key(|unit| (place(unit), !unit.by_sea));
    units
}

/// With `sent` fighters scrambled.
pub fn play(scenario: &Scenario, sent: usize, dice: &mut Rng) -> Figures {
    let is_old = ["revised", "classic"].contains(&scenario.edition);
    let mut table = Table { scenario, is_old, dice };
    let (mut figures, mut first) = (Figures::default(), units(&scenario.waves[0]));
    if scenario.fleets.is_some() {
        table.cross_the_sea(sent, &mut first, &mut figures);
    }
    let mut defenders = units(&scenario.defender);
    (0..sent).for_each(|_| {
        _ = defenders.remove(defenders.iter().position(|it| it.name == "ftr").unwrap())
    });
    let is_marked = scenario.waves.concat().iter().any(|(_, typed)| typed.starts_with("landed"));
    let words = [&scenario.words[0][..], &scenario.words[1]];
    let mut fight = Fight { sides: [vec![], vec![]], retreated: vec![], words };
    let mut has_a_fixed_gun = false;
    for (index, wave) in scenario.waves.iter().enumerate() {
        let wave = if index == 0 { first.clone() } else { units(wave) };
        if index > 0 {
            defenders = scenario.reinforcements.get(index - 1).map(units).unwrap_or_default();
        }
        if !["global", "balanced", "1942"].contains(&scenario.edition) {
            has_a_fixed_gun |= count(&defenders, "aa") > 0;
            defenders.retain(|unit| unit.name != "aa");
        }
        fight.sides =
            [lined_up(wave.clone(), 0), lined_up([&fight.sides[1][..], &defenders].concat(), 1)];
        fight.retreated.clear();
        let before = fight.sides.each_ref().map(|units| table.worth(units));
        let mut ships = [vec![4; count(&wave, "bb")], vec![3; count(&wave, "cru")]].concat();
        if !is_old {
            ships.truncate(
                fight.sides[0]
                    .iter()
                    .filter(|it| if is_marked { it.by_sea } else { !flies(it) })
                    .count(),
            );
        }
        table.fire_aa(&mut fight, has_a_fixed_gun);
        table.fight(&mut fight, ships, scenario.rounds, scenario.retreat_at);
        figures[7] += before[0] - table.worth(&fight.sides[0]) - table.worth(&fight.retreated);
        figures[8] += before[1] - table.worth(&fight.sides[1]);
        if fight.is_taken() {
            break;
        }
    }
    let left = [fight.sides[0].len() + fight.retreated.len(), fight.sides[1].len()];
    let outcomes = [(true, false), (false, true), (false, false), (true, true)];
    figures[outcomes.iter().position(|it| *it == (left[0] > 0, left[1] > 0)).unwrap()] = 1.0;
    (figures[4], figures[5], figures[6]) =
        (fight.is_taken().into(), left[0] as f64, left[1] as f64);
    if fight.is_taken() && !scenario.counter.is_empty() {
        fight.sides[0].retain(|unit| !flies(unit));
        let sides = [lined_up(units(&scenario.counter), 0), fight.sides[0].clone()];
        let mut counter = Fight { sides, retreated: vec![], words: [words[1], words[0]] };
        table.fight(&mut counter, vec![], None, 0);
        figures[9] = (!counter.is_taken()).into();
    }
    figures
}

impl Fight<'_> {
    fn is_taken(&self) -> bool {
        self.sides[1].is_empty() && !self.sides[0].iter().all(flies)
    }

    fn lose(&mut self, side: usize, hits: usize) {
        let hits = hits.min(self.sides[side].len());
        self.sides[side].drain(..hits);
    }

    fn lose_a_plane(&mut self, name: &str) {
        self.sides[0].remove(self.sides[0].iter().position(|unit| unit.name == name).unwrap());
    }
}

impl Table<'_> {
    fn worth(&self, units: &[Unit]) -> f64 {
        let price = |unit: &Unit| match (unit.name, self.scenario.edition) {
            ("inf", _) => 3.0,
            ("mech" | "art", _) => 4.0,
            ("marine" | "aa", _) | ("tank", "anniversary" | "revised" | "classic") => 5.0,
            ("tank", _) => 6.0,
            ("ftr", "classic") => 12.0,
            ("ftr", _) => 10.0,
            ("tac", _) => 11.0,
            ("bmb", "revised" | "classic") => 15.0,
            ("bmb", "balanced") => 14.0,
            _ => 12.0,
        };
        units.iter().map(price).sum()
    }

    /// Leaves in `wave` what fights on land.
    fn cross_the_sea(&mut self, sent: usize, wave: &mut Vec<Unit>, figures: &mut Figures) {
        let [fleet, mut enemy] = self.scenario.fleets.clone().unwrap();
        let may_pass = !["1941", "revised", "classic"].contains(&self.scenario.edition);
        let is_unopposed =
            sent == 0 && enemy.iter().all(|(_, it)| may_pass && ["sub", "trn"].contains(it));
        enemy.retain(|_| !is_unopposed);
        enemy.push((sent, "ftr"));
        let at_sea = Scenario {
            waves: vec![fleet.clone()],
            defender: enemy,
            scramble: sent,
            rounds: None,
            retreat_at: 0,
            ..self.scenario.clone()
        };
        let (sea, [own, theirs]) = simulator::play_out(&at_sea, self.dice);
        let mut aboard = lined_up(wave.extract_if(.., |unit| unit.by_sea).collect(), 0);
        let transports = own.iter().filter(|name| **name == "trn").count();
        let is_ship = |unit: &Unit| ["bb", "cru"].contains(&unit.name);
        let berths = units(&fleet).into_iter().filter(is_ship).count();
        let all_have_berths = aboard.len() <= berths && count(&aboard, "marine") == aboard.len();
        let berths = own.iter().filter(|name| ["bb", "cru"].contains(name)).count();
        let marines: Vec<_> =
            aboard.extract_if(.., |it| it.name == "marine").take(berths).collect();
        let room = if count(&units(&fleet), "trn") > 0 || own.is_empty() || all_have_berths {
            2 * transports
        } else {
            aboard.len()
        };
        let drowned: Vec<_> = aboard.drain(..aboard.len().saturating_sub(room)).collect();
        (figures[7], figures[8]) = (sea[7] + self.worth(&drowned), sea[8]);
        if !own.is_empty() && theirs.iter().all(|name| *name == "sub") {
            wave.extend(aboard.into_iter().chain(marines));
        }
        wave.extend(units(&fleet).into_iter().filter(is_ship));
        let bombards = is_unopposed && self.scenario.edition != "1941";
        wave.retain(|unit| bombards || !is_ship(unit));
    }

    fn hits(&mut self, values: &[usize]) -> usize {
        let total: usize = values.iter().sum();
        match self.scenario.low_luck {
            true => total / 6 + usize::from(self.dice.usize(1..=6) <= total % 6),
            false => values.iter().filter(|value| self.dice.usize(1..=6) <= **value).count(),
        }
    }

    fn fire_aa(&mut self, fight: &mut Fight, has_a_fixed_gun: bool) {
        let value = 1 + usize::from(fight.words[1].contains(&"radar"));
        let is_safe = |unit: &Unit| {
            unit.name == "ftr"
                && self.scenario.edition == "revised"
                && fight.words[0].contains(&"jets")
        };
        let mut planes: Vec<_> = fight.sides[0]
            .iter()
            .filter(|it| flies(it) && !is_safe(it))
            .map(|it| it.name)
            .collect();
        let dice = planes.len().min(if has_a_fixed_gun {
            usize::MAX
        } else {
            3 * count(&fight.sides[1], "aa")
        });
        let mut victims = Vec::new();
        if has_a_fixed_gun && self.scenario.edition != "classic" {
            let mut left_over = Vec::new();
            for group in
                planes.chunk_by(|one, other| one == other).flat_map(|kind| kind.chunks(6 / value))
            {
                match self.scenario.low_luck && group.len() == 6 / value {
                    true => victims.push(group[0]),
                    false => left_over.extend(group),
                }
            }
            planes = left_over;
            self.dice.shuffle(&mut planes);
        }
        let hits = self.hits(&vec![value; dice.min(planes.len())]);
        victims.iter().chain(&planes[..hits]).for_each(|name| fight.lose_a_plane(name));
    }

    fn shoot(&mut self, fight: &Fight, side: usize) -> usize {
        let (units, has) = (&fight.sides[side], |word| fight.words[side].contains(&word));
        let mut guns = count(units, "art") * if has("advanced artillery") { 2 } else { 1 };
        let mut tanks = if has("improved mech") { count(units, "tank") } else { 0 };
        let mut wingmen = count(units, "ftr") + count(units, "tank");
        let take = |spare: &mut usize| {
            let taken = 1.min(*spare);
            *spare -= taken;
            taken
        };
        let mut values = Vec::new();
        for unit in units {
            match (side, unit.name, self.scenario.edition) {
                (0, "mech", _) if tanks > 0 => values.push(1 + take(&mut tanks)),
                (0, "inf" | "mech", _) => values.push(1 + take(&mut guns)),
                (0, "marine", _) => values.push(1 + usize::from(unit.by_sea)),
                (0, "tac", _) => values.push(3 + take(&mut wingmen)),
                (0, "ftr", _) => values.push(3 + usize::from(has("jets") && !self.is_old)),
                (0, "bmb", _) if !has("heavy bombers") => values.push(4),
                (0, "bmb", "revised") => values.extend([4, 4]),
                (0, "bmb", "classic") => values.extend([4, 4, 4]),
                (0, "bmb", _) if self.scenario.low_luck => values.push(5),
                // A first die that hits is a sure hit, and one that misses leaves the second.
                (0, "bmb", _) => values.push(if self.dice.u8(1..=6) <= 4 { 6 } else { 4 }),
                (_, "ftr", _) => values.push(4 + usize::from(has("jets") && self.is_old)),
                (_, "bmb", _) => values.push(1),
                (1, "tank", "classic") => values.push(2),
                (_, "tank" | "tac", _) => values.push(3),
                (_, "aa", _) => {}
                _ => values.push(2),
            }
        }
        self.hits(&values)
    }

    fn fight(
        &mut self,
        fight: &mut Fight,
        mut ships: Vec<usize>,
        rounds: Option<usize>,
        retreat_at: usize,
    ) {
        let is_a_landing = fight.sides[0].iter().any(|unit| unit.by_sea);
        if self.scenario.edition == "revised" && !fight.sides[0].is_empty() {
            let hits = self.hits(&std::mem::take(&mut ships));
            fight.lose(1, hits);
        }
        for round in 0.. {
            if !fight.sides[0].is_empty() && fight.sides[1].iter().all(|unit| unit.name == "aa") {
                fight.sides[1].clear();
            }
            if round > 0
                && !fight.sides[1].is_empty()
                && (rounds == Some(round) || fight.sides[0].len() <= retreat_at)
            {
                let may_go = |unit: &mut Unit| {
                    flies(unit) || !(unit.by_sea || (is_a_landing && self.is_old))
                };
                fight.retreated.extend(fight.sides[0].extract_if(.., may_go));
            }
            if fight.sides.iter().any(Vec::is_empty) {
                return;
            }
            let hits = [
                self.shoot(fight, 0) + self.hits(&std::mem::take(&mut ships)),
                self.shoot(fight, 1),
            ];
            fight.lose(1, hits[0]);
            fight.lose(0, hits[1]);
        }
    }
}
