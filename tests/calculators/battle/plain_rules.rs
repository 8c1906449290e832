//! The rules again, unit by unit, for the plain sweep.

use super::scenario::{Scenario, Stack};

pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

/// Cost, attack, defence and hits, in the order global, 1942, anniversary, 1941, revised, classic.
const UNITS: &str = "
    inf  3/1/2/1  3/1/2/1  3/1/2/1  3/1/2/1  3/1/2/1  3/1/2/1
    mech 4/1/2/1  -        -        -        -        -
    art  4/2/2/1  4/2/2/1  4/2/2/1  -        4/2/2/1  -
    tank 6/3/3/1  6/3/3/1  5/3/3/1  6/3/3/1  5/3/3/1  5/3/2/1
    aa   5/0/0/1  5/0/0/1  0/0/0/0  -        0/0/0/0  0/0/0/0
    ftr  10/3/4/1 10/3/4/1 10/3/4/1 10/3/4/1 10/3/4/1 12/3/4/1
    tac  11/3/3/1 -        -        -        -        -
    bmb  12/4/1/1 12/4/1/1 12/4/1/1 12/4/1/1 15/4/1/1 15/4/1/1
    sub  6/2/1/1  6/2/1/1  6/2/1/1  6/2/1/1  8/2/2/1  8/2/2/1
    trn  7/0/0/1  7/0/0/1  7/0/0/1  7/0/0/1  8/0/1/1  8/0/1/1
    dd   8/2/2/1  8/2/2/1  8/2/2/1  8/2/2/1  12/3/3/1 -
    cru  12/3/3/1 12/3/3/1 12/3/3/1 -        -        -
    cv   16/0/2/2 14/1/2/1 14/1/2/1 12/1/2/1 16/1/3/1 18/1/3/1
    bb   20/4/4/2 20/4/4/2 20/4/4/2 16/4/4/2 24/4/4/2 24/4/4/1";
const EDITIONS: [&str; 6] = ["global", "1942", "anniversary", "1941", "revised", "classic"];
const ORDERS: [&str; 2] = [
    "inf mech art tank sub dd ftr tac cru bmb cv bb",
    "aa inf mech art tank bmb sub dd cv cru tac ftr bb",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    pub name: &'static str,
    pub cost: usize,
    pub value: usize,
    /// Its place in the order of loss.
    pub rank: usize,
}

/// A two-hit ship's first hit, listed as a piece of its own.
pub const FREE_HIT: Piece = Piece { name: "free hit", cost: 0, value: 0, rank: 0 };

/// One side, in its order of loss.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Line {
    pub pieces: Vec<Piece>,
    pub submerged: Vec<Piece>,
}

/// Something for each kind of hit: on anything, not on planes, and not on submarines.
pub type ByReach<T> = [T; 3];

impl Piece {
    pub fn is_plane(&self) -> bool {
        matches!(self.name, "ftr" | "tac" | "bmb")
    }

    pub fn is_land(&self) -> bool {
        matches!(self.name, "inf" | "mech" | "art" | "tank" | "aa")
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
        self.pieces.len() - self.count(FREE_HIT.name)
    }

    pub fn survivors(&self) -> usize {
        self.in_the_fight() + self.submerged.len()
    }

    pub fn cost(&self) -> usize {
        self.pieces.iter().chain(&self.submerged).map(|piece| piece.cost).sum()
    }

    /// Takes each piece in turn if Hall's condition still holds for those taken.
    pub fn after(&self, hits: ByReach<usize>) -> Self {
        let mut taken = [0; 3];
        let mut left = self.clone();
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

    pub fn surfaced(&self) -> Self {
        let mut pieces = [self.pieces.clone(), self.submerged.clone()].concat();
        pieces.sort_by_key(|piece| piece.rank);
        Self { pieces, submerged: Vec::new() }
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

    pub fn line(&self, stack: &Stack, side: usize) -> Line {
        let mut pieces = Vec::new();
        for &(count, typed) in stack {
            let name = typed.trim_start_matches("damaged ");
            let profile = self.profile(name);
            if profile[3] > 0 && (self.is_at_sea || !matches!(name, "bb" | "cru")) {
                pieces.extend(vec![
                    Piece {
                        name,
                        cost: profile[0],
                        value: profile[1 + side],
                        rank: 0
                    };
                    count
                ]);
                pieces.extend(vec![
                    FREE_HIT;
                    if name == typed { count * (profile[3] - 1) } else { 0 }
                ]);
            }
        }
        self.in_order(pieces, side)
    }

    fn in_order(&self, mut pool: Vec<Piece>, side: usize) -> Line {
        let usual: Vec<_> =
            [FREE_HIT.name, "trn"].into_iter().chain(ORDERS[side].split(' ')).collect();
        pool.sort_by_key(|piece| usual.iter().position(|name| *name == piece.name));
        let mut pieces = match self.losses[side][..] {
            ["weakest"] => self.weakest_first(pool, side),
            ["best"] => pool,
            _ => as_listed(pool, &self.losses[side]),
        };
        pieces.sort_by_key(|piece| {
            (piece.name != FREE_HIT.name, piece.name == "trn" && self.is_modern())
        });
        let mut kept = Vec::new();
        while side == ATTACKER && kept.len() < self.keep_land {
            let Some(last) = pieces.iter().rposition(Piece::is_land) else { break };
            kept.insert(0, pieces.remove(last));
        }
        let ranked =
            pieces.into_iter().chain(kept).enumerate().map(|(rank, piece)| Piece { rank, ..piece });
        Line { pieces: ranked.collect(), submerged: Vec::new() }
    }

    fn weakest_first(&self, pool: Vec<Piece>, side: usize) -> Vec<Piece> {
        let (mut left, mut order) = (Line { pieces: pool, submerged: Vec::new() }, Vec::new());
        let power = |line: &Line| {
            self.dice(line, &Line::default(), side, |_| true).concat().iter().sum::<usize>()
        };
        while let Some(&weakest) = left.pieces.iter().min_by_key(|piece| {
            (power(&left) - power(&left.without(1, |other| other == *piece)), piece.cost)
        }) {
            left = left.without(1, |piece| *piece == weakest);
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
        leaves.contains(&true).then(|| {
            [ATTACKER, DEFENDER].map(|side| {
                let (gone, pieces) = lines[side]
                    .pieces
                    .iter()
                    .partition(|piece| leaves[side] && piece.name == "sub");
                Line { pieces, submerged: [lines[side].submerged.clone(), gone].concat() }
            })
        })
    }

    pub fn is_over(&self, [attacker, defender]: [&Line; 2], fought: usize) -> bool {
        let retreats = Some(fought) == self.rounds
            || attacker.in_the_fight() <= self.retreat_at
            || (self.retreat == "planes"
                && !self.is_at_sea
                && !attacker.pieces.iter().any(Piece::is_land));
        (fought > 0 && retreats)
            || !(self.can_hit(attacker, defender, ATTACKER)
                || self.can_hit(defender, attacker, DEFENDER))
    }

    /// Whether `piece` fires in the first strike of a round that opens with `lines`.
    pub fn strikes_first(&self, lines: [&Line; 2], side: usize, piece: &Piece) -> bool {
        piece.name == "sub"
            && lines[1 - side].count("dd") == 0
            && (side == ATTACKER || self.edition != "classic")
    }

    pub fn aa_fire(&self, attacker: &Line, defender: &Line) -> Vec<(Line, f64)> {
        let planes = attacker.pieces.iter().filter(|piece| piece.is_plane()).count();
        let has_gun = self.defender.iter().any(|(_, name)| *name == "aa");
        let dice = match self.edition {
            "global" | "1942" => planes.min(3 * defender.count("aa")),
            _ if !has_gun => 0,
            "classic" => planes,
            _ => {
                return ["ftr", "bmb"].iter().fold(vec![(attacker.clone(), 1.0)], |lines, name| {
                    let hits = roll(&vec![1; attacker.count(name)]);
                    let pairs = lines
                        .iter()
                        .flat_map(|line| hits.iter().enumerate().map(move |hits| (line, hits)));
                    pairs
                        .map(|((line, weight), (hits, chance))| {
                            (line.without(hits, |piece| piece.name == *name), weight * chance)
                        })
                        .collect()
                });
            }
        };
        let hits = self.roll(&vec![1; dice]).into_iter().enumerate();
        hits.map(|(hits, chance)| (attacker.without(hits, Piece::is_plane), chance)).collect()
    }

    /// The values of the ships that fire on the shore.
    pub fn bombardment(&self, wave: &Stack) -> Vec<usize> {
        let count =
            |wanted| wave.iter().filter(|(_, name)| *name == wanted).map(|(count, _)| count).sum();
        let mut values = if self.is_at_sea {
            vec![]
        } else {
            [vec![4; count("bb")], vec![3; count("cru")]].concat()
        };
        if self.is_modern() {
            values.truncate(["inf", "mech", "art", "tank"].map(count).iter().sum());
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
        let mut support = [own.count("art"), own.count("ftr") + own.count("tank")];
        let meets_planes = enemy.pieces.iter().any(Piece::is_plane);
        let misses_submarines = self.is_modern() && own.count("dd") == 0 && enemy.count("sub") > 0;
        let mut dice = ByReach::<Vec<usize>>::default();
        for piece in own.pieces.iter().filter(|piece| piece.value > 0 && fires(piece)) {
            let spare = match piece.name {
                "inf" | "mech" => &mut support[0],
                "tac" => &mut support[1],
                _ => &mut 0,
            };
            let lift = usize::from(side == ATTACKER && *spare > 0);
            *spare -= lift;
            let reach = match piece.name {
                "sub" if meets_planes => 1,
                _ if piece.is_plane() && misses_submarines => 2,
                _ => 0,
            };
            dice[reach].push(piece.value + lift);
        }
        dice
    }

    pub fn can_hit(&self, own: &Line, enemy: &Line, side: usize) -> bool {
        let dice = self.dice(own, enemy, side, |_| true);
        enemy.pieces.iter().any(|piece| {
            (0..3).any(|reach| piece.may_be_struck()[reach] && !dice[reach].is_empty())
        })
    }

    /// The chance of each number of hits, from 0 up.
    pub fn roll(&self, values: &[usize]) -> Vec<f64> {
        let total: usize = values.iter().sum();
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

pub fn roll(values: &[usize]) -> Vec<f64> {
    let mut chances = vec![1.0];
    for hit in values.iter().filter(|value| **value > 0).map(|value| *value as f64 / 6.0) {
        chances.push(0.0);
        for hits in (0..chances.len()).rev() {
            chances[hits] =
                chances[hits] * (1.0 - hit) + if hits > 0 { chances[hits - 1] * hit } else { 0.0 };
        }
    }
    chances
}
