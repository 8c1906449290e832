//! The figures of an answer.

use serde::Serialize;

use super::question::{Question, Side, Sides};
use super::solver::{Ending, FirstTurn, Plans, Results};
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution, Fate};
use crate::games::heroscape::notes::{Notes, asked_by, joined, parts};
use crate::games::sides::Side::{Attacker, Defender};

#[derive(Debug, Serialize)]
pub struct Odds {
    #[serde(flatten)]
    pub sides: Sides<Outcome>,
    pub both_destroyed: Chance,
    /// Neither can finish the other.
    pub undecided: Chance,
    /// The mean number that are begun. It is infinite, and `null`, if the fight may never end.
    pub rounds: f64,
    pub not_counted: Vec<String>,
    #[serde(skip)]
    pub notes: Sides<Notes>,
    #[serde(skip)]
    pub plans: Plans,
    #[serde(skip)]
    pub first_turns: Sides<FirstTurn>,
    #[serde(skip)]
    pub positions: usize,
}

#[derive(Debug, Serialize)]
pub struct Outcome {
    pub wins: Chance,
    /// If it begins round one.
    pub wins_starting: Chance,
    /// Means, when it wins.
    pub figures_left: Option<f64>,
    pub life_left: Option<f64>,
    /// The chance of winning with exactly 0, 1, 2... life left, over all its figures.
    pub left: Distribution,
    /// The same, for figures.
    #[serde(skip)]
    pub figures: Distribution,
}

/// The endings of the fights that may be had, each weighted by the chance of its start.
struct Mixture<'a> {
    endings: &'a [Ending],
    fates: Vec<&'a Fate>,
}

impl<'a> Mixture<'a> {
    fn new(results: &'a Results, starts: Option<Side>) -> Self {
        let sides =
            Side::BOTH.into_iter().filter(|side| starts.is_none_or(|starts| starts == *side));
        Self { endings: &results.endings, fates: sides.map(|side| &results.fates[side]).collect() }
    }

    fn mean(&self, value: impl Fn(&Fate) -> f64) -> f64 {
        self.fates.iter().map(|fate| value(fate)).sum::<f64>() / self.fates.len() as f64
    }

    /// `None` stands for the fight that never ends.
    fn each(&self) -> impl Iterator<Item = (Option<Ending>, f64)> {
        let weight = 1.0 / self.fates.len() as f64;
        self.fates.iter().flat_map(move |fate| {
            let ends = fate.ends.iter().map(|(end, chance)| (Some(self.endings[*end]), *chance));
            let endless = (fate.endless > 0.0).then_some((None, fate.endless));
            ends.chain(endless)
                .map(move |(ending, chance)| (ending, (chance * weight).max(f64::MIN_POSITIVE)))
        })
    }

    fn chance(&self, test: impl Fn(Option<Ending>) -> bool) -> Chance {
        let sum = |wanted| self.each().filter(|it| test(it.0) == wanted).map(|it| it.1).sum();
        Chance::exact(sum(true), sum(false))
    }

    fn wins(&self, winner: Side) -> Chance {
        self.chance(|ending| matches!(ending, Some(Ending::Wins { side, .. }) if side == winner))
    }
}

impl Outcome {
    fn new(winner: Side, plans: &Plans, results: &Results, mixture: &Mixture) -> Self {
        let unit = &plans.units[winner];
        let mut by_figures = vec![0.0; unit.figures as usize + 1];
        let mut by_life = vec![0.0; (unit.figures * unit.life) as usize + 1];
        for (ending, chance) in mixture.each() {
            if let Some(Ending::Wins { side, figures, life }) = ending
                && side == winner
            {
                by_figures[figures as usize] += chance;
                by_life[life as usize] += chance;
            }
        }
        let total: f64 = by_life.iter().sum();
        let (figures, left) = (Distribution::new(by_figures), Distribution::new(by_life));
        let mean = |spread: &Distribution| (total > 0.0).then(|| spread.mean() / total);
        Self {
            wins: mixture.wins(winner),
            wins_starting: Mixture::new(results, Some(winner)).wins(winner),
            figures_left: mean(&figures),
            life_left: mean(&left),
            left,
            figures,
        }
    }
}

pub fn solve(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let plans = Plans::new(question);
    let results = plans.solve(question.shots.unwrap_or(0), budget)?;
    let mixture = Mixture::new(&results, question.starts);
    let notes = Sides::from_fn(|side| notes(question, &plans, side));
    Ok(Odds {
        sides: Sides::from_fn(|side| Outcome::new(side, &plans, &results, &mixture)),
        both_destroyed: mixture.chance(|ending| ending == Some(Ending::BothFall)),
        undecided: mixture.chance(|ending| ending.is_none()),
        rounds: mixture.mean(|fate| fate.cost),
        not_counted: joined([&notes.first.not_counted, &notes.second.not_counted]),
        notes,
        first_turns: results.first_turns,
        positions: results.positions,
        plans,
    })
}

fn notes(question: &Question, plans: &Plans, side: Side) -> Notes {
    let parts = |side: Side| {
        [parts(Attacker, plans.volleys(side)), parts(Defender, plans.volleys(side.enemy()))]
            .concat()
    };
    let (card, enemy, mut notes) = (&question.cards[side], side.enemy(), Notes::default());
    notes.add_powers(&card.figure, &parts(side));
    let ways: Vec<_> = plans.volleys(side).flat_map(|volley| &volley.ways).collect();
    notes.add_ways(&card.figure, card.class, &ways);
    let asked = asked_by(&plans.units[enemy].powers, &parts(enemy));
    notes.add_traits(&card.figure, &plans.units[side], asked);
    notes
}
