use super::opening::Opening;
use super::stakes::Stakes;
use super::tally::Endings;
use crate::budget::Overrun;
use crate::games::axis_and_allies::rules::Order;

/// A way to fight a wave out.
pub trait Method {
    fn fight(
        &mut self,
        opening: &Opening,
        order: &Order,
        stakes: Stakes,
    ) -> Result<Endings<'_>, Overrun>;
}
