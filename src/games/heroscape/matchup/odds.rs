//! The figures of a matchup's answer, and the notes on both cards.

use serde::Serialize;

use super::fight::Fight;
use super::question::{Question, Side, Sides};
use super::solver::{Ending, Endings, Opening, Solver};
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution};
use crate::games::heroscape::notes::{Notes, asked_by, parts};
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
    /// As round one begins.
    pub distance: u32,
    pub not_counted: Vec<String>,
    #[serde(skip)]
    pub notes: Sides<Notes>,
    #[serde(skip)]
    pub fight: Fight,
    #[serde(skip)]
    pub positions: usize,
}

#[derive(Debug, Serialize)]
pub struct Outcome {
    pub wins: Chance,
    /// If it begins round one.
    pub wins_starting: Chance,
    /// If the cards start adjacent.
    pub wins_adjacent: Chance,
    pub opening: Option<Opening>,
    /// Means, when it wins.
    pub figures_left: Option<f64>,
    pub life_left: Option<f64>,
    /// The chance of winning with exactly 0, 1, 2... life left, over all its figures.
    pub left: Distribution,
    /// The same, for figures.
    #[serde(skip)]
    pub figures: Distribution,
}

impl Outcome {
    fn new(winner: Side, solver: &mut Solver, endings: &Endings) -> Result<Self, Overrun> {
        let fight = solver.fight();
        let unit = &fight.units[winner];
        let mut by_figures = vec![0.0; unit.figures as usize + 1];
        let mut by_life = vec![0.0; (unit.figures * unit.life) as usize + 1];
        for &(ending, chance) in &endings.each {
            if let Some(Ending::Wins { side, figures, life }) = ending
                && side == winner
            {
                by_figures[figures as usize] += chance;
                by_life[life as usize] += chance;
            }
        }
        let total: f64 = by_life.iter().sum();
        let (figures, left) = (Distribution::new(by_figures), Distribution::new(by_life));
        let mean = |counts: &Distribution| (total > 0.0).then(|| counts.mean() / total);
        Ok(Self {
            wins: endings.wins(winner),
            wins_starting: solver.endings(fight.distance, Some(winner))?.wins(winner),
            wins_adjacent: solver.endings(1, fight.starts)?.wins(winner),
            opening: solver.opening(winner)?,
            figures_left: mean(&figures),
            life_left: mean(&left),
            left,
            figures,
        })
    }
}

pub fn solve(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let fight = Fight::new(question, budget)?;
    let mut solver = Solver::new(&fight, budget)?;
    let endings = solver.endings(fight.distance, fight.starts)?;
    let sides = Sides::try_from_fn(|side| Outcome::new(side, &mut solver, &endings))?;
    let positions = solver.into_positions();
    let notes = Sides::from_fn(|side| notes(question, &fight, side));
    Ok(Odds {
        sides,
        both_destroyed: endings.chance(|ending| ending == Some(Ending::BothFall)),
        undecided: endings.chance(|ending| ending.is_none()),
        rounds: endings.rounds,
        distance: fight.distance,
        not_counted: Vec::from_iter(&notes.first.not_counted | &notes.second.not_counted),
        notes,
        positions,
        fight,
    })
}

fn notes(question: &Question, fight: &Fight, side: Side) -> Notes {
    let volleys = |side: Side| &fight.repertoires[side].volleys;
    let parts = |side: Side| {
        let attacks = volleys(side.enemy()).iter().filter(|volley| !volley.option.is_idle());
        [parts(Attacker, volleys(side)), parts(Defender, attacks)].concat()
    };
    let (card, enemy, mut notes) = (&question.cards[side], side.enemy(), Notes::default());
    notes.add_powers(&card.figure, &parts(side));
    let options: Vec<_> = volleys(side).iter().map(|volley| &volley.option).collect();
    notes.add_options(&card.figure, card.class, &options);
    let asked = asked_by(&fight.units[enemy].powers, &parts(enemy));
    notes.add_traits(&card.figure, &fight.units[side], asked);
    notes
}
