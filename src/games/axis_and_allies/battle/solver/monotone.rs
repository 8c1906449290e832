//! When more units can be proved never to hurt the side that has them.
//!
//! With no submarines, any hit may strike any unit. A force that holds all of another's units then
//! still does after both take the same hits, and so never rolls worse. Given the same dice, the
//! stronger attacker has therefore dealt as much and suffered no more after every round, and wins
//! whenever the weaker does. The same holds for the defender.

use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::rules::{Domain, Theatre};
use crate::games::sides::Side;

/// Whether `more`, which is `fewer` with a higher count on `side`, is sure to serve that side as well.
pub fn more_is_better(fewer: &Question, more: &Question, side: Side) -> bool {
    // At sea, a first wave that goes down with the last defender keeps the second from winning.
    let waves_may_backfire = more.theatre == Theatre::Sea && more.waves().len() > 1;
    !more.has_submarines()
        && !waves_may_backfire
        && fewer.theatre == more.theatre
        && (side == Side::Defender || keeps_the_same_units(fewer, more))
}

/// A new land unit could be kept to the end in place of a better one, unless it is the first to go.
fn keeps_the_same_units(fewer: &Question, more: &Question) -> bool {
    let order = more.order(Side::Attacker);
    let mut waves = fewer.waves().iter().zip(more.waves());
    more.keep_land.unwrap_or(0) == 0
        || waves.all(|(fewer, more)| {
            let land = order.kinds_in(&more.units.only(|unit| unit.domain() == Domain::Land));
            land.iter().skip(1).all(|unit| fewer.units[*unit] == more.units[*unit])
        })
}
