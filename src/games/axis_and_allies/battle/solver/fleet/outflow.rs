//! The chance that leaves one row of states because the attacker is hit.
//!
//! Spreading each state over every pair of results would multiply the work of up to four rolls.
//! Instead, the numbers of hits that one of them scores on the attacker travel side by side, and the
//! states that share the other rolls are added up before those are rolled.

use std::array::from_fn;
use std::ops::Range;

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::rules::Side;
use super::{
    BLOCK, Block, Earlier, Fire, Gunnery, Place, Reach, Roll, Salvo, Shots, Table, Target,
};

const STEPS_A_SOURCE: usize = 40;
const STEPS_A_BLOCK: usize = 150;
const STEPS_A_ROW: usize = 8;

/// The states of one row that fire in one phase.
#[derive(Default)]
pub struct Outflow {
    /// Batches beyond the `numbered` ones are empty, and kept for their memory.
    batches: Vec<Batch>,
    numbered: FxHashMap<Shared, usize>,
    /// The salvo that the attacker took in the last state, and that state's batch.
    latest: Option<(Salvo, usize)>,
}

/// The rolls that the states of a batch have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Shared {
    /// The attacker takes these, then each state's own hits of this `reach`, and then those `after`.
    before: Earlier,
    reach: Reach,
    after: Option<Shots>,
    /// The defender's last hits, if it has earlier ones.
    on_defender: Option<Shots>,
}

struct Batch {
    shared: Shared,
    sources: Vec<Source>,
    /// Holds every source's.
    hits: Range<usize>,
}

struct Source {
    chance: f64,
    defender: Place,
    on_defender: Salvo,
    own: Roll,
    /// The numbers of its own hits that are worth following.
    hits: Range<usize>,
}

/// Room to work in. Each sum has a block of the numbers of hits on the attacker.
#[derive(Default)]
pub struct Room {
    /// By what the defender has after its earlier hits, and after all of them.
    halfway: Sums,
    defenders: Sums,
    groups: Vec<Group>,
    /// The attacker's forces after the hits that come before the block's.
    starts: Vec<(Place, f64)>,
    shares: Vec<Share>,
}

/// Part of a row of states, for each number of hits in a block.
struct Group {
    number: usize,
    chances: [[f64; GROUP]; BLOCK],
}

/// The part of one lane of the groups that goes to one row.
struct Share {
    row: Place,
    lane: usize,
    chance: f64,
}

impl Outflow {
    #[inline(always)]
    pub fn add(&mut self, fire: &Fire, chance: f64, attacker: Target) {
        let (salvo, on_defender) = (fire.attacker.salvo, fire.defender.salvo);
        // Along a line of defenders, one of a salvo's rolls stays the same. That is the one to share.
        let shares_last = |(latest, batch): (Salvo, usize)| match latest.earlier == salvo.earlier {
            true => self.batches[batch].shared.after == Some(salvo.last),
            false => latest.last == salvo.last,
        };
        let (before, own, after) = match salvo.earlier {
            Earlier::One(shots) if self.latest.is_some_and(shares_last) => {
                (Earlier::None, shots, Some(salvo.last))
            }
            earlier => (earlier, salvo.last, None),
        };
        let last = (on_defender.earlier != Earlier::None).then_some(on_defender.last);
        let shared = Shared { before, reach: own.reach, after, on_defender: last };
        let number = match self.latest {
            Some((_, batch)) if self.batches[batch].shared == shared => batch,
            _ => self.number(shared),
        };
        self.latest = Some((salvo, number));
        let (batch, hits) = (&mut self.batches[number], attacker.likely(own.roll, chance));
        batch.hits = batch.hits.start.min(hits.start)..batch.hits.end.max(hits.end);
        let defender = fire.defender.place;
        batch.sources.push(Source { chance, defender, on_defender, own: own.roll, hits });
    }

    fn number(&mut self, shared: Shared) -> usize {
        let next = self.numbered.len();
        *self.numbered.entry(shared).or_insert_with(|| {
            let hits = Range { start: usize::MAX, end: 0 };
            match self.batches.get_mut(next) {
                Some(batch) => (batch.shared, batch.hits) = (shared, hits),
                None => self.batches.push(Batch { shared, sources: Vec::new(), hits }),
            }
            next
        })
    }
}

/// Empties `outflow` into `table`, all but the row that it is to `skip`. Gives the number of steps.
#[multiversion(targets("x86_64+avx2"))]
pub fn deliver(
    outflow: &mut Outflow,
    attacker: Place,
    skip: Option<Place>,
    gunnery: &Gunnery,
    room: &mut Room,
    table: &mut Table,
) -> usize {
    let mut steps = 0;
    for batch in &mut outflow.batches[..outflow.numbered.len()] {
        let Shared { before, after, .. } = batch.shared;
        let needs_a_hit = skip == Some(attacker) && before == Earlier::None && after.is_none();
        for fewest in (batch.hits.start.max(needs_a_hit.into())..batch.hits.end).step_by(BLOCK) {
            let totals = room.hit_defender(batch, fewest, gunnery.target(Side::Defender));
            let target = gunnery.target(Side::Attacker);
            room.hit_attacker(batch.shared, attacker, fewest, totals, target);
            for share in room.shares.iter().filter(|it| Some(it.row) != skip) {
                share.add(&room.groups, table);
            }
            steps += STEPS_A_BLOCK
                + STEPS_A_SOURCE * batch.sources.len()
                + (STEPS_A_ROW + room.shares.len()) * (STEPS_A_ROW + room.groups.len());
        }
        batch.sources.clear();
    }
    outflow.numbered.clear();
    outflow.latest = None;
    steps
}

impl Room {
    pub fn new(defenders: usize) -> Self {
        Self { halfway: Sums::new(defenders), defenders: Sums::new(defenders), ..Self::default() }
    }

    /// Fills `groups` for the block of hits from `fewest` up, and gives the block's totals.
    #[inline(always)]
    fn hit_defender(&mut self, batch: &Batch, fewest: usize, defender: Target) -> Block {
        let (Self { halfway, defenders, groups, .. }, mut totals) = (self, [0.0; BLOCK]);
        for source in &batch.sources {
            if source.hits.end <= fewest || fewest + BLOCK <= source.hits.start {
                continue;
            }
            let spread = defender.salvos.spread(source.own);
            let exactly = &spread.exactly[fewest..fewest + BLOCK];
            let block = from_fn(|lane| source.chance * exactly[lane]);
            totals = from_fn(|lane| totals[lane] + block[lane]);
            let (place, weight) = (source.defender, source.chance * spread.at_least[fewest]);
            match source.on_defender {
                Salvo { earlier: Earlier::None, last } => {
                    defender.take(place, last, weight, defenders.adder(block));
                }
                Salvo { earlier, .. } => {
                    defender.take_earlier(place, earlier, weight, halfway.adder(block));
                }
            }
        }
        if let Some(last) = batch.shared.on_defender {
            halfway.drain(
                #[inline(always)]
                |place, block, weight| defender.take(place, last, weight, defenders.adder(block)),
            );
        }
        groups.clear();
        defenders.drain_groups(
            #[inline(always)]
            |number, sums| {
                groups.push(Group { number, chances: from_fn(|lane| sums.map(|it| it[lane])) });
            },
        );
        totals
    }

    /// Fills `shares` for the same block.
    #[inline(always)]
    fn hit_attacker(
        &mut self,
        shared: Shared,
        place: Place,
        fewest: usize,
        totals: Block,
        attacker: Target,
    ) {
        let Self { starts, shares, .. } = self;
        starts.clear();
        attacker.take_earlier(place, shared.before, totals.iter().sum(), |place, chance| {
            match starts.iter_mut().find(|(start, _)| *start == place) {
                Some((_, sum)) => *sum += chance,
                None => starts.push((place, chance)),
            }
        });
        shares.clear();
        for &(start, first) in starts.iter() {
            for lane in (0..BLOCK).filter(|lane| !attacker.work.drops(first * totals[*lane])) {
                let mut send =
                    |row, then: f64| shares.push(Share { row, lane, chance: first * then });
                let place = attacker.forces.after(start, shared.reach, fewest + lane);
                match shared.after {
                    Some(shots) => attacker.take(place, shots, first * totals[lane], send),
                    None => send(place, 1.0),
                }
            }
        }
    }
}

impl Share {
    #[inline(always)]
    fn add(&self, groups: &[Group], table: &mut Table) {
        let columns = groups.last().map_or(0, |group| GROUP * (group.number + 1));
        let cells = table.cells(self.row, columns).as_chunks_mut::<GROUP>().0;
        for Group { number, chances } in groups {
            let cells = &mut cells[*number];
            // The remainder spares a bounds check.
            *cells = from_fn(|at| cells[at] + self.chance * chances[self.lane % BLOCK][at]);
        }
    }
}

/// This many places lie side by side in one vector.
const GROUP: usize = 4;

/// Blocks of chances that are being added up by place. Most places get none.
#[derive(Default)]
struct Sums {
    groups: Vec<[Block; GROUP]>,
    /// 1 for each group that has any. They are searched a word at a time.
    reached: Vec<u8>,
}

impl Sums {
    fn new(places: usize) -> Self {
        let groups = places.div_ceil(GROUP).next_multiple_of(size_of::<u64>());
        Self { groups: vec![[[0.0; BLOCK]; GROUP]; groups], reached: vec![0; groups] }
    }

    /// A function that adds `chances` to a place, times a factor.
    #[inline(always)]
    fn adder(&mut self, chances: Block) -> impl FnMut(Place, f64) {
        let reached = &mut self.reached[..self.groups.len()];
        let sums = self.groups.as_flattened_mut();
        #[inline(always)]
        move |place, factor| {
            let sum = &mut sums[place as usize];
            *sum = from_fn(|lane| sum[lane] + factor * chances[lane]);
            reached[place as usize / GROUP] = 1;
        }
    }

    /// Empties it, and calls `each` with the number and the sums of every group that has any.
    #[inline(always)]
    fn drain_groups(&mut self, mut each: impl FnMut(usize, &[Block; GROUP])) {
        for (index, word) in self.reached.as_chunks_mut().0.iter_mut().enumerate() {
            let mut word = u64::from_le_bytes(std::mem::take(word));
            while word != 0 {
                let group = (64 * index + word.trailing_zeros() as usize) / 8;
                each(group, &self.groups[group]);
                self.groups[group] = [[0.0; BLOCK]; GROUP];
                word &= word - 1;
            }
        }
    }

    /// Empties it, and calls `each` for every place that has any, with its sums and their total.
    #[inline(always)]
    fn drain(&mut self, mut each: impl FnMut(Place, Block, f64)) {
        self.drain_groups(
            #[inline(always)]
            |group, sums| {
                for (place, sums) in (group * GROUP..).zip(sums) {
                    let total = sums.iter().sum();
                    if total > 0.0 {
                        each(place as Place, *sums, total);
                    }
                }
            },
        );
    }
}
