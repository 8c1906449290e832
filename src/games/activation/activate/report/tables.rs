//! The tables in the details.

use crate::games::activation::activate::{Odds, Question};
use crate::games::activation::rules::Rules;
use crate::notation::shorten;
use crate::report::Figure::Decimal;
use crate::report::{Section, Table, row};

const MOST_GROUPS: usize = 12;
const MOST_ROWS: usize = 13;
/// The table leaves out this much at each end of a long list.
pub const RARE: f64 = 0.01;

pub fn counts(question: &Question, odds: &Odds) -> Section {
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
        table.push(row![label, spread.among(start..last + 1), spread.at_least(start)]);
    }
    Section::table(question.rules.counts.heading(), table)
}

/// The counts to a row. Single counts are worth losing the far end of the list for.
fn step(low: usize, high: usize) -> usize {
    if high - low < MOST_ROWS * 3 / 2 {
        return 1;
    }
    let round = (0..).flat_map(|power| [2, 5, 10].map(|digit| digit * 10_usize.pow(power)));
    round.into_iter().find(|step| high / step - low / step < MOST_ROWS).unwrap_or(1)
}

/// Each unit's chance of acting where that depends on its place, and otherwise each group's mean.
pub fn each(question: &Question, odds: &Odds) -> Option<Section> {
    let (rules, groups) = (question.rules, odds.by_group());
    if matches!(rules, Rules::Rampant | Rules::SongOfBlades) && odds.each.len() > 1 {
        let mut table = Table::new(["#", "Roll", "Acts"]);
        for (place, (member, part)) in odds.members().enumerate() {
            let test = question.groups[member.group].tests(rules).next()?;
            table.push(row![place + 1, test.to_string(), part.acts]);
        }
        return Some(Section::table(format!("Each {}, in order", rules.member), table));
    }
    if !(2..=MOST_GROUPS).contains(&groups.len()) {
        return None;
    }
    let mut table = Table::new(["Roll", "Passes", "Mean"]);
    for (member, mean) in groups {
        let group = &question.groups[member.group];
        let pass = if rules.has_pools { member.actor.counts.adds_any() } else { member.passes[0] };
        let roll = shorten(&group.times(group.target), 15);
        table.push(row![roll, pass, Decimal(mean, 2)]);
    }
    Some(Section::table("Each group", table))
}

pub fn moves(question: &Question, odds: &Odds) -> Option<Section> {
    let each = odds.members().map(|(member, part)| {
        let ([once, twice, thrice], roll) = (part.moves?, question.groups[member.group].target);
        Some(row![shorten(&roll.to_string(), 9), once, twice, thrice])
    });
    let mut rows = each.collect::<Option<Vec<_>>>()?;
    rows.dedup();
    let table = Table::of(["Roll", "1+", "2+", "3"], rows.into_iter().take(MOST_GROUPS));
    Some(Section::table("Moves from a commander's first order", table))
}
