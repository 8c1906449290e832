//! When more units can be proved never to hurt the side that has them.
//!
//! With no submarines, any hit may strike any unit. A force that holds all of another's units then
//! still does after both take the same hits, and so never rolls worse. Given the same dice, the
//! stronger attacker has therefore dealt as much and suffered no more after every round, and wins
//! whenever the weaker does. The same holds for the defender.
//!
//! Limited hits keep that true: casualties are a greedy matching, which loses no member when a hit is
//! added, and gains none when a unit is. A destroyer does not, since it changes what hits may strike.
//!
//! All this holds for best play too, and so for good play, which keeps close to it.

use super::Question;
use super::rules::{Domain, Losses, Side, Theatre, Unit};

/// Whether `more`, which is `fewer` with a higher count on `side`, is sure to serve that side as well.
pub fn more_is_better(fewer: &Question, more: &Question, side: Side) -> bool {
    // At sea, a first wave that goes down with the last defender keeps the second from winning.
    let waves_may_backfire = more.theatre == Theatre::Sea && more.waves().len() > 1;
    // Only a typed list is sure to stay the same list, with one more unit in it.
    let is_reordered = more.losses[side] == Losses::Weakest;
    // A first wave that only just takes the territory holds it with less than the second would.
    let holding_may_backfire =
        more.counter.is_some() && (more.waves().len() > 1 || more.theatre == Theatre::Sea);
    (!more.has_submarines() || has_plain_submarines(more))
        && !more.has_fleets()
        && !more.may_withdraw()
        && !holding_may_backfire
        && !is_reordered
        && !more.seeks_profit()
        && !waves_may_backfire
        && fewer.theatre == more.theatre
        && (side == Side::Defender || keeps_the_same_units(fewer, more))
}

/// Whether nothing changes what each unit's hits may strike, or takes a side out of the fight.
fn has_plain_submarines(battle: &Question) -> bool {
    Side::BOTH.iter().all(|side| battle.armies[*side].units()[Unit::Destroyer] == 0)
        && !(battle.low_luck || battle.may_retreat() || battle.has_best_play())
        && battle.submerge.is_none()
}

/// A new land unit could be kept to the end in place of a better one, unless it is the first to go.
fn keeps_the_same_units(fewer: &Question, more: &Question) -> bool {
    let (losses, arms) = (&more.losses.attacker, more.arms(Side::Attacker, &more.waves()[0]));
    let mut waves = fewer.waves().iter().zip(more.waves());
    more.keep_land.unwrap_or(0) == 0
        || waves.all(|(fewer, more)| {
            let runs = losses.runs(&arms, more.units);
            let land = runs.iter().filter(|run| run.unit.domain() == Domain::Land);
            land.skip(1).all(|run| fewer.units[run.unit] == more.units[run.unit])
        })
}
