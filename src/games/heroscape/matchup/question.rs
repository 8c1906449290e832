//! Two cards, as they were typed.

use crate::games::heroscape::notation::{Fighter, keywords, read_fighter};
use crate::games::heroscape::rules::{Stat, Unit};
use crate::games::sides::{self, two_sides};
use crate::notation::{Finish, Input, Refusal, Request, choice, choices, line, options, whole};

two_sides!(First as first, Second as second);

options! {
    pub struct Question {
        first as FIRST = line(
            "A Heroscape card: a name or stats, such as knights 3 cards or D7 L4 attack 4",
            words,
        )
        .required()
        .opposite("second"),
        second as SECOND =
            line("The card that it fights, such as Krug or 4x D4 attack 3", words).required(),
        // With `shots`, it is where those are made from.
        distance as DISTANCE: Option<u32> = whole(
            1..=99,
            "How many spaces apart they start (default: the longest range that either has)",
        ),
        starts: Option<Starts> = choice(
            Starts::CHOICES,
            "Who has the first turn of round one (default: the card with the longer range)",
        ),
        shots: Option<u8> = whole(
            0..=10,
            "Free ranged turns for the card with the longer range, and then they start adjacent",
        ),
    }
    finished {
        cards: Sides<Fighter>,
    }
}

choices! {
    pub enum Starts {
        First = "first", "The first card";
        Second = "second", "The second card";
    }
}

fn words() -> Vec<&'static str> {
    keywords(&sides::Side::BOTH)
}

impl Finish for Question {
    fn finish(&mut self, input: &Input) -> Result<(), Refusal> {
        let lines = Sides { first: &FIRST, second: &SECOND };
        self.cards = Sides::try_from_fn(|side| read_fighter(input.line(lines[side])?))?;
        for side in Side::BOTH {
            if let Some(own) = self.cards[side].figure.typed.stats.remove(&Stat::Distance)
                && self.distance.replace(own).is_some_and(|other| other != own)
            {
                let refusal = Refusal::new("Two distances are given.").about(&DISTANCE);
                return Err(refusal.fix("Keep one of the two."));
            }
        }
        Ok(())
    }

    fn write_finished(&self, request: Request) -> Request {
        request.with(FIRST.name, &self.cards.first).with(SECOND.name, &self.cards.second)
    }
}

impl Question {
    /// Who begins round one, if that was typed.
    pub fn starter(&self) -> Option<Side> {
        self.starts.map(|starts| Side::BOTH[starts as usize])
    }

    pub fn units(&self) -> Sides<Unit> {
        Sides::from_fn(|side| self.cards[side].figure.unit())
    }

    /// The card that `shots` are for: the one with the longer range. Where the two are level,
    /// special attacks count.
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
