//! Gathers the chance that flows into one row of states, by Horner's rule.
//!
//! A larger attacker rolls the dice of a smaller one and some more. So, walking down the rows, the
//! chance that is bound for one row can be carried along and given one die at each step, and the
//! dice that all those rows have in common are rolled for it only once.

use std::ops::Range;

use multiversion::multiversion;

use super::{Carry, Grid, LineUp, PruningThreshold, ReturnFire, Row, RowMut, overlap};

/// Past this many rows, rolling all of a force's dice at once is less work than one at a time.
const LONGEST_WALK: usize = 24;

/// Where a round's chance comes from.
pub struct Sources<'a> {
    pub states: &'a Grid<'a>,
    pub thresholds: &'a [PruningThreshold],
    pub rows: Range<usize>,
    pub attacker: &'a LineUp,
    pub fire: &'a ReturnFire<'a>,
}

/// Adds to `row` what one round sends to the attacker with `target` hit points. Given each
/// defender's chance of `no_hit`, the rounds that are then fought in that row are followed too.
#[multiversion(targets("x86_64+avx2"))]
pub fn gather(
    sources: &Sources,
    target: usize,
    no_hit: Option<Row>,
    carry: &mut Carry,
    row: &mut RowMut,
) {
    let Sources { states, thresholds, rows, attacker, fire } = sources;
    let weights = if target == 0 { &fire.at_least } else { &fire.exactly };
    let mut carried_by = 0;
    for source in (rows.start.max(target)..rows.end.min(target + weights.grid.rows())).rev() {
        let (states, hits) = (states.row(source), source - target);
        let joining = overlap(&states.live, &weights.that_count(hits, thresholds[source]));
        if !joining.is_empty() {
            let hit = walk(attacker, carried_by, source, carry, row).unwrap_or(0.0);
            carry.roll_die_and_join(hit, states.cells, weights.grid.row(hits).cells, &joining);
            carried_by = source;
        }
    }
    if let Some(no_hit) = no_hit {
        if let Some(hit) = walk(attacker, carried_by, target, carry, row) {
            carry.roll_die(hit);
        }
        carry.land_and_linger(&attacker.rolls[target], &no_hit, row);
    } else if !carry.is_empty() {
        carry.land(&attacker.rolls[carried_by], row);
    }
}

/// Rolls all but the last of the dice that the row `from` has beyond the row `to`, and gives the
/// last one's chance to hit. Where that cannot be done, it lands the carry in `row`.
#[inline(always)]
fn walk(
    attacker: &LineUp,
    from: usize,
    to: usize,
    carry: &mut Carry,
    row: &mut RowMut,
) -> Option<f64> {
    if carry.is_empty() {
        return None;
    }
    for at in (to + 1..=from).rev() {
        match attacker.extra_die[at].filter(|_| at - to <= LONGEST_WALK) {
            Some(hit) if at == to + 1 => return Some(hit),
            Some(hit) => carry.roll_die(hit),
            None => {
                carry.land(&attacker.rolls[at], row);
                break;
            }
        }
    }
    None
}
