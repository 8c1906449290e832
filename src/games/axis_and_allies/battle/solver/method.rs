use super::opening::Opening;
use super::tally::Endings;
use crate::budget::Overrun;
use crate::games::axis_and_allies::rules::Order;

/// A way to fight a wave out.
pub trait Method {
    /// `order` is the attacker's.
    fn fight(&mut self, opening: &Opening, order: &Order) -> Result<Endings<'_>, Overrun>;
}
