//! The chance of being alive as the attacks go on, as a table and as a chart.

use crate::games::heroscape::numbers::mean;
use crate::games::heroscape::rules::Unit;
use crate::games::heroscape::survival::odds::Odds;
use crate::games::heroscape::survival::solver::Moment;
use crate::report::{Chart, Marker, Plot, Point, Section, Table, decimal, percent};

/// The table ends once the unit is less likely than this to be alive.
const UNLIKELY: f64 = 0.1;
const ROUND_STEPS: [usize; 9] = [1, 2, 5, 10, 20, 50, 100, 200, 500];
/// Rows before the end of the first activation, and rows after the third.
const MOST_EXTRA_ROWS: usize = 4;

pub fn table(unit: &Unit, odds: &Odds) -> Option<Section> {
    if odds.attacks_to_kill.is_infinite() {
        return None;
    }
    // Where turns differ in length, the table can only count attacks.
    let run = if odds.turn.is_fixed { odds.attacks } else { 1 };
    let shows = [run > 1, true, true, unit.figures > 1];
    let shown = |cells: [String; 4]| {
        cells.into_iter().zip(shows).filter_map(|(cell, is_shown)| is_shown.then_some(cell))
    };
    let mut table = Table::new(shown(["Turns", "Attacks", "Alive", "Figures"].map(String::from)));
    for attacks in rows(&odds.moments, run) {
        let Moment { alive, figures_left, .. } = odds.moments[attacks];
        let turns = attacks.is_multiple_of(run).then(|| (attacks / run).to_string());
        let (alive, left) = (percent(alive), decimal(figures_left, 1));
        table.push(shown([turns.unwrap_or_default(), attacks.to_string(), alive, left]));
    }
    let title = if run > 1 { "Still alive, with these attacks each turn" } else { "Still alive" };
    Some(Section::table(title, table))
}

/// The attacks of the first activation, three whole activations, and then round numbers of them.
fn rows(moments: &[Moment], run: usize) -> Vec<usize> {
    let known = (moments.len() - 1) / run;
    let is_unlikely = |turns: &usize| moments[turns * run].alive.value() < UNLIKELY;
    let last = (1..=known).find(is_unlikely).unwrap_or(known);
    let step_to = |end: usize| {
        ROUND_STEPS.into_iter().find(|step| end / step <= MOST_EXTRA_ROWS).unwrap_or(end)
    };
    let (short, long) = (step_to(run - 1), step_to(last.saturating_sub(3)));
    let later = (long..=known.min(last.next_multiple_of(long))).step_by(long);
    let turns = (1..=last.min(3)).chain(later.filter(|turns| *turns > 3));
    (short..run).step_by(short).chain(turns.map(|turns| turns * run)).collect()
}

/// `average` is the figure in the title, which the chart marks.
pub fn chart(title: String, odds: &Odds, average: f64) -> Chart {
    let points = odds.curve.iter().map(|it| Point { at: it.attacks, chance: it.alive.value() });
    let marker = Marker { at: average, label: format!("average {}", mean(average)) };
    let markers = average.is_finite().then_some(marker).into_iter().collect();
    let plot = Plot::Curve {
        points: points.collect(),
        caption: "still alive after so many attacks".to_owned(),
        markers,
        target: None,
    };
    let alt_text = format!("A curve of the chance of being alive after each attack. {title}.");
    Chart::single(title, plot, alt_text)
}
