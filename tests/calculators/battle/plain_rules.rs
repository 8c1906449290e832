//! The rules again, unit by unit, for the plain sweep.

use super::scenario::{Scenario, Stack, kind};

pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

/// Cost, attack, defence and hits, in the order of [`EDITIONS`].
const UNITS: &str = "
    inf    3/1/2/1  3/1/2/1  3/1/2/1  3/1/2/1  3/1/2/1  3/1/2/1  3/1/2/1
    mech   4/1/2/1  -        -        -        -        -        4/1/2/1
    marine -        -        -        -        -        -        5/1/2/1
    art    4/2/2/1  4/2/2/1  4/2/2/1  -        4/2/2/1  -        4/2/2/1
    tank   6/3/3/1  6/3/3/1  5/3/3/1  6/3/3/1  5/3/3/1  5/3/2/1  6/3/3/1
    aa     5/0/0/1  5/0/0/1  0/0/0/0  -        0/0/0/0  0/0/0/0  5/0/0/1
    ftr    10/3/4/1 10/3/4/1 10/3/4/1 10/3/4/1 10/3/4/1 12/3/4/1 10/3/4/1
    tac    11/3/3/1 -        -        -        -        -        11/3/3/1
    bmb    12/4/1/1 12/4/1/1 12/4/1/1 12/4/1/1 15/4/1/1 15/4/1/1 14/4/1/1
    sub    6/2/1/1  6/2/1/1  6/2/1/1  6/2/1/1  8/2/2/1  8/2/2/1  6/2/1/1
    trn    7/0/0/1  7/0/0/1  7/0/0/1  7/0/0/1  8/0/1/1  8/0/1/1  7/0/0/1
    dd     8/2/2/1  8/2/2/1  8/2/2/1  8/2/2/1  12/3/3/1 -        8/2/2/1
    cru    12/3/3/1 12/3/3/1 12/3/3/1 -        -        -        12/3/3/1
    cv     16/0/2/2 14/1/2/1 14/1/2/1 12/1/2/1 16/1/3/1 18/1/3/1 16/0/2/2
    bb     20/4/4/2 20/4/4/2 20/4/4/2 16/4/4/2 24/4/4/2 24/4/4/1 20/4/4/2";
const EDITIONS: [&str; 7] =
    ["global", "1942", "anniversary", "1941", "revised", "classic", "balanced"];
const ORDERS: [&str; 2] = [
    "inf mech marine art tank sub dd ftr tac cru bmb cv bb",
    "aa inf mech marine art tank bmb sub dd cv cru tac ftr bb",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    pub name: &'static str,
    pub cost: usize,
    pub value: usize,
    /// Its place in the order of loss.
    pub rank: usize,
    pub is_landed: bool,
}

/// In a list of the values that dice hit on: two dice at 4, of which the better counts.
const BETTER_OF_TWO: usize = 44;

/// A two-hit ship's first hit, listed as a piece of its own.
pub const FREE_HIT: Piece =
    Piece { name: "free hit", cost: 0, value: 0, rank: 0, is_landed: false };
/// The same for a carrier whose planes have nowhere else to land.
pub const DECK: Piece = Piece { name: "deck", ..FREE_HIT };

/// One side, in its order of loss.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Line {
    pub pieces: Vec<Piece>,
    pub submerged: Vec<Piece>,
    pub withdrawn: Vec<Piece>,
    /// The values of submarines that have been hit in this round, and have yet to fire.
    pub sinking: Vec<usize>,
}

/// Something for each kind of hit: on anything, not on planes, and not on submarines.
pub type ByReach<T> = [T; 3];

impl Piece {
    pub fn is_plane(&self) -> bool {
        matches!(self.name, "ftr" | "tac" | "bmb")
    }

    pub fn is_land(&self) -> bool {
        matches!(self.name, "inf" | "mech" | "marine" | "art" | "tank" | "aa")
    }

    pub fn may_be_struck(&self) -> ByReach<bool> {
        [true, !self.is_plane(), self.name != "sub"]
    }
}

impl Line {
    pub fn count(&self, name: &str) -> usize {
        self.pieces.iter().filter(|piece| piece.name == name).count()
    }

    pub fn in_the_fight(&self) -> usize {
        self.pieces.len() - self.count(FREE_HIT.name) - self.count(DECK.name)
    }

    pub fn survivors(&self) -> usize {
        self.in_the_fight() + self.submerged.len() + self.withdrawn.len()
    }

    pub fn cost(&self) -> usize {
        self.pieces
            .iter()
            .chain(&self.submerged)
            .chain(&self.withdrawn)
            .map(|piece| piece.cost)
            .sum()
    }

    /// Takes each piece in turn if Hall's condition still holds for those taken.
    pub fn after(&self, hits: ByReach<usize>) -> Self {
        let mut taken = [0; 3];
        let mut left = Self { sinking: Vec::new(), ..self.clone() };
        left.pieces.retain(|piece| {
            let mut more = taken;
            more[piece.may_be_struck().iter().position(|may| !may).unwrap_or(0)] += 1;
            let [_, planes, submarines] = more;
            let is_matched = more.iter().sum::<usize>() <= hits.iter().sum()
                && planes <= hits[0] + hits[2]
                && submarines <= hits[0] + hits[1];
            taken = if is_matched { more } else { taken };
            !is_matched
        });
        left
    }

    /// With the submarines that it has lost since it was `before` still to fire.
    pub fn sinking_since(self, before: &Self) -> Self {
        let submarines = before.pieces.iter().filter(|piece| piece.name == "sub");
        Self {
            sinking: submarines.skip(self.count("sub")).map(|piece| piece.value).collect(),
            ..self
        }
    }

    pub fn surfaced(&self) -> Self {
        let mut pieces = [self.pieces.clone(), self.submerged.clone()].concat();
        pieces.sort_by_key(|piece| piece.rank);
        Self { pieces, ..Self::default() }
    }

    pub fn without(&self, count: usize, is_lost: impl Fn(&Piece) -> bool) -> Self {
        let mut left = self.clone();
        for _ in 0..count {
            left.pieces.remove(left.pieces.iter().position(&is_lost).unwrap());
        }
        left
    }
}

impl Scenario {
    pub fn is_modern(&self) -> bool {
        !matches!(self.edition, "revised" | "classic")
    }

    fn profile(&self, name: &str) -> Vec<usize> {
        let column = 1 + EDITIONS.iter().position(|edition| *edition == self.edition).unwrap();
        let row = UNITS.lines().find(|row| row.split_whitespace().next() == Some(name)).unwrap();
        row.split_whitespace()
            .nth(column)
            .unwrap()
            .split('/')
            .map(|part| part.parse().unwrap())
            .collect()
    }

    pub fn knows(&self, side: usize, word: &str) -> bool {
        self.words[side].contains(&word)
    }

    pub fn price(&self, name: &str) -> usize {
        self.profile(name)[0]
    }

    pub fn line(&self, stack: &Stack, side: usize) -> Line {
        let mut pieces = Vec::new();
        for &(count, typed) in stack {
            let (name, is_landed) = (kind(typed), typed.starts_with("landed"));
            let profile = self.profile(name);
            let value = match (name, side, self.is_modern()) {
                ("sub", ATTACKER, _) if self.knows(side, "super subs") => 3,
                ("ftr", ATTACKER, true) if self.knows(side, "jets") => 4,
                ("ftr", DEFENDER, false) if self.knows(side, "jets") => 5,
                _ => profile[1 + side],
            };
            if profile[3] > 0 && (self.is_at_sea || !matches!(name, "bb" | "cru")) {
                pieces.extend(vec![
                    Piece { name, cost: profile[0], value, rank: 0, is_landed };
                    count
                ]);
                let is_whole = !typed.starts_with("damaged");
                let is_deck = name == "cv" && self.knows(side, "stranded");
                pieces.extend(vec![
                    if is_deck { DECK } else { FREE_HIT };
                    if is_whole { count * (profile[3] - 1) } else { 0 }
                ]);
            }
        }
        self.in_order(pieces, side)
    }

    /// All that the defender has had by the time of `wave`.
    pub fn garrison(&self, wave: usize) -> Stack {
        let arrived = self.reinforcements.iter().take(wave).flatten();
        self.defender.iter().chain(arrived).copied().collect()
    }

    /// What `wave` meets, if the one before it left `defender`.
    pub fn reinforced(&self, defender: &Line, wave: usize) -> Line {
        let Some(arriving) = self.reinforcements.get(wave - 1) else { return defender.surfaced() };
        let (arriving, mut line) =
            (self.line(arriving, DEFENDER), self.line(&self.garrison(wave), DEFENDER));
        for name in line.pieces.clone().iter().map(|piece| piece.name) {
            let lost = line.count(name) - defender.count(name) - arriving.count(name);
            line = line.without(lost, |piece| piece.name == name);
        }
        line
    }

    /// What `side` has lost of `stack` if it is `left` with this, in IPC.
    pub fn lost(&self, stack: &Stack, side: usize, left: &Line) -> f64 {
        let mut lost = self.line(stack, side).cost() - left.cost();
        if self.is_at_sea && self.knows(side, "stranded") {
            let has_two_hits = self.profile("cv")[3] == 2;
            let carriers = if has_two_hits { left.count(DECK.name) } else { left.count("cv") };
            let from_land = if side == DEFENDER { self.scramble } else { 0 };
            let fighters = vec!["ftr"; left.count("ftr").saturating_sub(from_land)];
            let planes = [vec!["tac"; left.count("tac")], fighters].concat();
            lost += planes.iter().skip(2 * carriers).map(|plane| self.price(plane)).sum::<usize>();
        }
        lost as f64
    }

    fn in_order(&self, mut pool: Vec<Piece>, side: usize) -> Line {
        let usual: Vec<_> =
            [FREE_HIT.name, DECK.name, "trn"].into_iter().chain(ORDERS[side].split(' ')).collect();
        pool.sort_by_key(|piece| {
            (usual.iter().position(|name| *name == piece.name), !piece.is_landed)
        });
        let mut pieces = match self.losses[side][..] {
            ["weakest"] => self.weakest_first(pool, side),
            ["best"] => pool,
            _ => as_listed(pool, &self.losses[side]),
        };
        pieces.sort_by_key(|piece| {
            (
                piece.name != FREE_HIT.name,
                piece.name != DECK.name,
                piece.name == "trn" && self.is_modern(),
            )
        });
        let mut kept = Vec::new();
        while side == ATTACKER && kept.len() < self.keep_land {
            let Some(last) = pieces.iter().rposition(Piece::is_land) else { break };
            kept.insert(0, pieces.remove(last));
        }
        pieces.extend(kept);
        let mut landed: Vec<_> =
            pieces.iter().filter(|it| it.is_landed).map(|it| it.name).collect();
        for (rank, piece) in pieces.iter_mut().enumerate() {
            let first_landed = landed.iter().position(|name| *name == piece.name);
            (piece.rank, piece.is_landed) =
                (rank, first_landed.map(|at| landed.remove(at)).is_some());
        }
        Line { pieces, ..Line::default() }
    }

    fn weakest_first(&self, pool: Vec<Piece>, side: usize) -> Vec<Piece> {
        let (mut left, mut order) = (Line { pieces: pool, ..Line::default() }, Vec::new());
        let strength =
            |line: &Line| power(&self.dice(line, &Line::default(), side, |_| true).concat());
        while let Some(&weakest) = left.pieces.iter().min_by_key(|piece| {
            (
                strength(&left) - strength(&left.without(1, |other| other.name == piece.name)),
                piece.cost,
            )
        }) {
            left = left.without(1, |piece| piece.name == weakest.name);
            order.push(weakest);
        }
        order
    }

    /// Destroys what is alone and defenceless or, failing that, lets submarines leave.
    pub fn settled(&self, lines: [&Line; 2], fought: usize) -> Option<[Line; 2]> {
        let [attacker, defender] = lines;
        let is_defenceless =
            |piece: &Piece| piece.name == "aa" || (piece.name == "trn" && self.is_modern());
        if defender.pieces.iter().all(is_defenceless) && self.can_hit(attacker, defender, ATTACKER)
        {
            return Some([attacker.clone(), Line { pieces: vec![], ..defender.clone() }]);
        }
        let leaves = [ATTACKER, DEFENDER].map(|side| {
            let may_leave = self.submerge[side] && (self.is_modern() || fought > 0);
            may_leave && lines[side].count("sub") > 0 && lines[1 - side].count("dd") == 0
        });
        if !leaves.contains(&true) {
            let is_leaving = self.can_go_on(lines) && self.retreats(attacker, fought);
            return self
                .withdrawn(attacker)
                .filter(|_| is_leaving)
                .map(|left| [left, defender.clone()]);
        }
        Some([ATTACKER, DEFENDER].map(|side| {
            let (gone, pieces) =
                lines[side].pieces.iter().partition(|piece| leaves[side] && piece.name == "sub");
            let submerged = [lines[side].submerged.clone(), gone].concat();
            Line { pieces, submerged, ..Line::default() }
        }))
    }

    fn must_stay(&self, piece: &Piece) -> bool {
        piece.is_landed || (self.is_a_landing && !self.is_modern() && piece.is_land())
    }

    pub fn can_all_leave(&self, attacker: &Line) -> bool {
        !attacker.pieces.iter().any(|piece| self.must_stay(piece))
    }

    /// After a retreat, if some must stay and some may go.
    pub fn withdrawn(&self, attacker: &Line) -> Option<Line> {
        let (pieces, withdrawn): (Vec<_>, Vec<_>) =
            attacker.pieces.iter().partition(|it| self.must_stay(it));
        (!pieces.is_empty() && !withdrawn.is_empty()).then_some(Line {
            pieces,
            withdrawn,
            ..Line::default()
        })
    }

    fn retreats(&self, attacker: &Line, fought: usize) -> bool {
        let has_no_troops = !self.is_at_sea && !attacker.pieces.iter().any(Piece::is_land);
        fought > 0
            && (Some(fought) == self.rounds
                || attacker.in_the_fight() <= self.retreat_at
                || (self.retreat == "planes" && has_no_troops))
    }

    fn can_go_on(&self, [attacker, defender]: [&Line; 2]) -> bool {
        self.can_hit(attacker, defender, ATTACKER) || self.can_hit(defender, attacker, DEFENDER)
    }

    pub fn is_over(&self, lines: [&Line; 2], fought: usize) -> bool {
        (self.retreats(lines[ATTACKER], fought) && self.can_all_leave(lines[ATTACKER]))
            || !self.can_go_on(lines)
    }

    /// The scenario as the rules see it in one wave.
    pub fn in_wave(&self, wave: usize) -> Self {
        let is_a_landing = self.waves[wave].iter().any(|(_, typed)| typed.starts_with("landed"));
        Self { is_a_landing, ..self.clone() }
    }

    /// Whether `piece` fires in the first strike of a round that opens with `lines`.
    pub fn strikes_first(&self, lines: [&Line; 2], side: usize, piece: &Piece) -> bool {
        piece.name == "sub"
            && lines[1 - side].count("dd") == 0
            && (side == ATTACKER || self.edition != "classic")
    }

    /// Whether the submarines of `side` fire even if the first strike sinks them.
    pub fn fires_from_the_grave(&self, lines: [&Line; 2], side: usize) -> bool {
        self.edition == "revised" && lines[1 - side].count("dd") > 0
    }

    pub fn aa_fire(&self, attacker: &Line, defender: &Line, wave: usize) -> Vec<(Line, f64)> {
        let evades = |piece: &Piece| {
            piece.name == "ftr" && self.edition == "revised" && self.knows(ATTACKER, "jets")
        };
        let planes: Vec<_> = attacker
            .pieces
            .iter()
            .filter(|it| it.is_plane() && !evades(it))
            .map(|it| it.name)
            .collect();
        let value = if self.knows(DEFENDER, "radar") { 2 } else { 1 };
        let dice = match self.edition {
            "global" | "1942" | "balanced" => planes.len().min(3 * defender.count("aa")),
            _ if !self.garrison(wave).iter().any(|(_, name)| *name == "aa") => 0,
            "classic" => planes.len(),
            _ => {
                let victims = if self.low_luck {
                    victims_in_low_luck(&planes, value)
                } else {
                    victims(&planes, value)
                };
                let left = |names: Vec<&str>| {
                    names
                        .iter()
                        .fold(attacker.clone(), |line, name| line.without(1, |it| it.name == *name))
                };
                return victims.into_iter().map(|(names, chance)| (left(names), chance)).collect();
            }
        };
        let hits = self.roll(&vec![value; dice]).into_iter().enumerate();
        hits.map(|(hits, chance)| (attacker.without(hits, Piece::is_plane), chance)).collect()
    }

    /// The values of the ships that fire on the shore.
    pub fn bombardment(&self, wave: &Stack) -> Vec<usize> {
        let count = |is_wanted: &dyn Fn(&str) -> bool| {
            wave.iter().filter(|(_, typed)| is_wanted(typed)).map(|(count, _)| count).sum()
        };
        if self.is_at_sea || self.edition == "1941" {
            return vec![];
        }
        let mut values =
            [vec![4; count(&|it| kind(it) == "bb")], vec![3; count(&|it| it == "cru")]].concat();
        let is_marked = self.waves.concat().iter().any(|(_, typed)| typed.starts_with("landed"));
        if self.is_modern() && is_marked {
            values.truncate(count(&|typed| typed.starts_with("landed")));
        } else if self.is_modern() {
            values
                .truncate(count(&|name| ["inf", "mech", "marine", "art", "tank"].contains(&name)));
        }
        values
    }

    /// The values that the pieces of `own` which pass `fires` hit on.
    pub fn dice(
        &self,
        own: &Line,
        enemy: &Line,
        side: usize,
        fires: impl Fn(&Piece) -> bool,
    ) -> ByReach<Vec<usize>> {
        let artillery =
            own.count("art") * if self.knows(side, "advanced artillery") { 2 } else { 1 };
        let tanks = if self.knows(side, "improved mech") { own.count("tank") } else { 0 };
        let mut support = [artillery, own.count("ftr") + own.count("tank"), tanks];
        let meets_planes = enemy.pieces.iter().any(Piece::is_plane);
        let misses_submarines = self.is_modern() && own.count("dd") == 0 && enemy.count("sub") > 0;
        let mut dice = [vec![], own.sinking.clone(), vec![]];
        for piece in own.pieces.iter().filter(|piece| piece.value > 0 && fires(piece)) {
            let spare = match piece.name {
                "mech" if support[2] > 0 => &mut support[2],
                "inf" | "mech" => &mut support[0],
                "marine" if piece.is_landed => &mut 1,
                "tac" => &mut support[1],
                _ => &mut 0,
            };
            let lift = usize::from(side == ATTACKER && *spare > 0);
            *spare -= lift;
            let reach = match piece.name {
                "sub" if meets_planes || self.edition == "revised" => 1,
                _ if piece.is_plane() && misses_submarines => 2,
                _ => 0,
            };
            let is_heavy =
                piece.name == "bmb" && side == ATTACKER && self.knows(side, "heavy bombers");
            dice[reach].extend(match self.edition {
                _ if !is_heavy => vec![piece.value + lift],
                "revised" => vec![4; 2],
                "classic" => vec![4; 3],
                _ => vec![BETTER_OF_TWO],
            });
        }
        dice
    }

    pub fn can_hit(&self, own: &Line, enemy: &Line, side: usize) -> bool {
        let dice = self.dice(own, enemy, side, |_| true);
        enemy.pieces.iter().any(|piece| {
            (0..3).any(|reach| piece.may_be_struck()[reach] && !dice[reach].is_empty())
        })
    }

    /// The hits of each kind, with those of the bombarding `ships`, which are rolled apart.
    pub fn rolls(&self, dice: &ByReach<Vec<usize>>, ships: &[usize]) -> ByReach<Vec<f64>> {
        let [own, not_on_planes, not_on_submarines] =
            dice.each_ref().map(|values| self.roll(values));
        let ships = self.roll(ships);
        let mut together = vec![0.0; own.len() + ships.len() - 1];
        for (first, one) in own.iter().enumerate() {
            for (second, other) in ships.iter().enumerate() {
                together[first + second] += one * other;
            }
        }
        [together, not_on_planes, not_on_submarines]
    }

    /// The chance of each number of hits, from 0 up.
    pub fn roll(&self, values: &[usize]) -> Vec<f64> {
        let total = power(values);
        match self.low_luck {
            true => roll(&[vec![6; total / 6], vec![total % 6]].concat()),
            false => roll(values),
        }
    }
}

/// Entries with a count are served before those that take all of a kind.
fn as_listed(mut pool: Vec<Piece>, entries: &[&str]) -> Vec<Piece> {
    let mut taken = vec![Vec::new(); entries.len()];
    for is_counted in [true, false] {
        for (entry, taken) in entries.iter().zip(&mut taken) {
            let words: Vec<_> = entry.split(' ').collect();
            let count = words[0].parse::<usize>().ok();
            if count.is_some() == is_counted {
                let is_named = |piece: &mut Piece| words.contains(&piece.name);
                taken.extend(pool.extract_if(.., is_named).take(count.unwrap_or(usize::MAX)));
            }
        }
    }
    let those = |is_last| {
        entries.iter().zip(&taken).filter(move |(entry, _)| entry.ends_with("last") == is_last)
    };
    let [first, last] =
        [false, true].map(|is_last| those(is_last).flat_map(|(_, taken)| taken.clone()).collect());
    [first, pool, last].concat()
}

fn power(values: &[usize]) -> usize {
    values.iter().map(|value| if *value == BETTER_OF_TWO { 5 } else { *value }).sum()
}

/// Each set of `planes` that may be hit, with a die at each.
fn victims(planes: &[&'static str], value: usize) -> Vec<(Vec<&'static str>, f64)> {
    ["ftr", "bmb"].iter().fold(vec![(vec![], 1.0)], |sets, name| {
        let hits = roll(&vec![value; planes.iter().filter(|plane| *plane == name).count()]);
        let pairs =
            sets.iter().flat_map(|set| hits.iter().enumerate().map(move |hits| (set, hits)));
        pairs
            .map(|((set, weight), (hits, chance))| {
                ([set.clone(), vec![*name; hits]].concat(), weight * chance)
            })
            .collect()
    })
}

fn victims_in_low_luck(planes: &[&'static str], value: usize) -> Vec<(Vec<&'static str>, f64)> {
    let (mut sure, mut over) = (Vec::new(), Vec::new());
    for name in ["ftr", "bmb"] {
        let of_a_kind: Vec<_> = planes.iter().copied().filter(|plane| *plane == name).collect();
        for group in of_a_kind.chunks(6 / value) {
            if group.len() == 6 / value { sure.push(name) } else { over.extend(group) }
        }
    }
    let total = value * over.len();
    let hits = roll(&[vec![6; total / 6], vec![total % 6]].concat());
    let sets = || 0..1_u32 << over.len();
    let each = sets().map(|set| {
        let size = set.count_ones();
        let alike = sets().filter(|other| other.count_ones() == size).count();
        let names =
            over.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1).map(|(_, name)| *name);
        (
            sure.iter().copied().chain(names).collect(),
            hits.get(size as usize).unwrap_or(&0.0) / alike as f64,
        )
    });
    each.filter(|(_, chance)| *chance > 0.0).collect()
}

pub fn roll(values: &[usize]) -> Vec<f64> {
    let chance =
        |value: &usize| if *value == BETTER_OF_TWO { 32.0 / 36.0 } else { *value as f64 / 6.0 };
    let mut chances = vec![1.0];
    for hit in values.iter().filter(|value| **value > 0).map(chance) {
        chances.push(0.0);
        for hits in (0..chances.len()).rev() {
            chances[hits] =
                chances[hits] * (1.0 - hit) + if hits > 0 { chances[hits - 1] * hit } else { 0.0 };
        }
    }
    chances
}
