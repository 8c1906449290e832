//! The chance of each count, as a table and as a chart.

use crate::games::activation::activate::odds::Odds;
use crate::games::activation::activate::question::Question;
use crate::report::{
    Chart, Column, Marker, Plot, Point, Section, Table, Tint, decimal, grouped, percent,
};

const MOST_ROWS: usize = 13;
/// The table leaves out this much at each end of a long list.
const RARE: f64 = 0.01;
const CURVE_POINTS: usize = 50;

pub fn table(question: &Question, odds: &Odds) -> Section {
    let spread = &odds.spread;
    let (low, high) = match spread.bounds.most {
        most @ ..MOST_ROWS => (0, most),
        _ => {
            let low = spread.quantile(RARE).filter(|low| *low > 2).unwrap_or(0);
            (low, spread.quantile(1.0 - RARE).unwrap_or(spread.horizon() - 1))
        }
    };
    let step = step(low, high);
    let has_brigades = question.present().any(|group| group.brigade.is_some());
    let mut table = Table::new(["Count", "Chance", "At least"]);
    for start in (low / step * step..=high).step_by(step).take(MOST_ROWS) {
        let last = (start + step).min(spread.exact().len()) - 1;
        // Brigades skip counts.
        if has_brigades && spread.exact()[start..=last].iter().all(|chance| *chance == 0.0) {
            continue;
        }
        let label = if last > start { format!("{start}-{last}") } else { start.to_string() };
        table.push([
            label,
            percent(spread.among(start..last + 1)),
            percent(spread.at_least(start)),
        ]);
    }
    Section::table(question.rules.tally().heading(), table)
}

/// The counts to a row. Single counts are worth losing the far end of the list for.
fn step(low: usize, high: usize) -> usize {
    if high - low < MOST_ROWS * 3 / 2 {
        return 1;
    }
    let round = (0..).flat_map(|power| [2, 5, 10].map(|digit| digit * 10_usize.pow(power)));
    round.into_iter().find(|step| high / step - low / step < MOST_ROWS).unwrap_or(1)
}

pub fn chart(title: String, question: &Question, odds: &Odds) -> Chart {
    let (spread, tally) = (&odds.spread, question.rules.tally());
    let average = Marker { at: odds.mean, label: format!("average {}", mean(odds.mean)) };
    let need = question.count_needed().zip(odds.at_least_need).map(|(need, chance)| Marker {
        at: f64::from(need),
        label: format!("need {}: {}", grouped(f64::from(need)), percent(chance)),
    });
    let markers: Vec<Marker> = [average].into_iter().chain(need).collect();
    let marked = markers.iter().map(|marker| marker.label.as_str()).collect::<Vec<_>>().join("; ");
    let caption = tally.heading().to_lowercase();
    if spread.beyond() > RARE {
        // Columns would show only the start of the tail, and hide how much lies past it.
        let counts = (0..=CURVE_POINTS).map(|point| point * spread.horizon() / CURVE_POINTS);
        let point = |count| Point { at: count as f64, chance: spread.at_least(count).value() };
        let alt_text = format!("A curve of the chance of at least so many {caption}: {marked}.");
        let caption = format!("at least so many {}", tally.plural());
        let plot =
            Plot::Curve { points: counts.map(point).collect(), caption, markers, target: None };
        return Chart::single(title, plot, alt_text);
    }
    let columns = (0..).zip(spread.exact()).map(|(at, chance)| {
        let falls_short = question.count_needed().is_some_and(|need| at < i64::from(need));
        Column { at, chance: *chance, tint: if falls_short { Tint::Neutral } else { Tint::First } }
    });
    let alt_text = format!("Columns for the chance of each number of {caption}: {marked}.");
    let plot = Plot::Columns { columns: columns.collect(), captions: vec![caption], markers };
    Chart::single(title, plot, alt_text)
}

/// Under one, a single decimal would say too little.
pub fn mean(value: f64) -> String {
    decimal(value, if value < 0.95 { 2 } else { 1 })
}
