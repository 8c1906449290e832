//! Two cards, as they were typed.

use crate::games::heroscape::notation::Fighter;
use crate::games::heroscape::rules::Unit;
use crate::games::sides::two_sides;

two_sides!(First as first, Second as second);

#[derive(Debug, PartialEq)]
pub struct Question {
    pub cards: Sides<Fighter>,
    /// Who begins round one.
    pub starts: Option<Side>,
    /// Where they start, or with `shots` where those are made from.
    pub distance: Option<u32>,
    pub shots: Option<u8>,
}

impl Question {
    pub fn units(&self) -> Sides<Unit> {
        Sides::from_fn(|side| self.cards[side].figure.unit())
    }

    /// The card that `shots` are for: the one with the longer range. Where the two are level, special attacks count.
    pub fn shooter(&self) -> Option<Side> {
        let units = self.units();
        let range = |side: Side| {
            let specials = units[side].powers.iter().filter_map(|power| power.rule.attack());
            let own = units[side].range.max(1);
            (own, specials.map(|special| special.range).fold(own, u32::max))
        };
        Side::BOTH.into_iter().find(|side| range(*side) > range(side.enemy()))
    }
}
