//! `pool`: how many dice of a handful hit.

use serde::Serialize;

use crate::budget::Budget;
use crate::dice::{Chance, Distribution};
use crate::notation::{Parameter, Refusal, flag, options, whole};
use crate::question::{Calculator, Luck, Percentile, Registration, Trial};
use crate::report::{Facts, Figure, Plot, Rank, Unused, applying, counted, fact};

pub static POOL: Registration<Pool> =
    Registration::new("pool", "How many dice of a handful hit").with_luck();

options! {
    pub struct Pool {
        dice: u16 = whole(1..=200, "How many dice to roll").required(),
        on: u8 = whole(1..=6, "The lowest face that hits (default 4)").or("4"),
        reroll: bool = flag("Roll each miss once more"),
    }
}

#[derive(Serialize)]
pub struct Odds {
    any_hit: Chance,
    hits: Distribution,
}

impl Pool {
    fn chance_to_hit(&self) -> f64 {
        let miss = f64::from(self.on - 1) / 6.0;
        1.0 - if self.reroll { miss * miss } else { miss }
    }
}

impl Calculator for Pool {
    type Odds = Odds;

    fn solve(&self, budget: &Budget) -> Result<Odds, Refusal> {
        budget.poll()?;
        let hits = Distribution::binomial(self.dice.into(), self.chance_to_hit());
        Ok(Odds { any_hit: hits.at_least(1), hits })
    }

    fn facts(&self, odds: &Odds) -> Facts {
        let unused = Trial::new(self, &Self::chance_to_hit).options();
        Facts::new(fact!("{} hits on average", Figure::Mean(odds.hits.mean())))
            .finding(Rank::High, fact!("At least one hits {}", odds.any_hit))
            .unused(unused.iter().map(|option| Unused::word(option.name, "no die can miss")))
            .assume(applying([(self.on == 1, "even a 1 hits")]))
            .chart([Plot::counts("hits", &odds.hits)])
    }
}

impl Luck for Pool {
    const GOT: &Parameter = &whole(0..=200, "How many really hit").named("got");

    fn luck(&self, odds: &Odds, got: i64, _: &Budget) -> Result<Percentile, Refusal> {
        Ok(Percentile {
            at_most: odds.hits.at_least(got as usize + 1).complement(),
            at_least: odds.hits.at_least(got as usize),
            result: counted(got as u64, "hit", "hits"),
            higher_favours: "the roller",
        })
    }
}
