//! The details: tables, and the steps from each roll's chance to the answer.

use crate::games::activation::activate::solver::{Member, moves_per_pass};
use crate::games::activation::activate::{Odds, Question};
use crate::games::activation::rules::{Group, Rules};
use crate::notation::shorten;
use crate::report::Figure::{Decimal, Fraction, WithOdds};
use crate::report::{Section, Table, fractions, row};

const MOST_GROUPS_SHOWN: usize = 6;
const MOST_TESTS_SHOWN: usize = 5;
const MOST_TERMS_SHOWN: usize = 10;
const MOST_GROUPS: usize = 12;
const MOST_ROWS: usize = 13;
/// The table leaves out this much at each end of a long list.
pub const RARE: f64 = 0.01;

pub fn working(question: &Question, odds: &Odds) -> Vec<Section> {
    let groups = odds.by_group();
    let shown = groups.iter().take(MOST_GROUPS_SHOWN).map(|(member, _)| {
        let group = &question.groups[member.group];
        Section::lines(shorten(&group.to_string(), 80), steps(question, group, member))
    });
    let others = groups.len().saturating_sub(MOST_GROUPS_SHOWN);
    let others = (others > 0).then(|| format!("The other {others} groups go the same way."));
    let total = others.into_iter().chain(whole_turn(question, odds)).chain(need(question, odds));
    shown.chain([Section::lines("The whole turn", total)]).collect()
}

fn steps(question: &Question, group: &Group, member: &Member) -> Vec<String> {
    let (rules, dice, actor) = (question.rules, question.rolled(), &member.actor);
    let tests = group.tests(rules).zip(&member.passes).take(MOST_TESTS_SHOWN);
    let mut steps: Vec<String> = tests
        .map(|(test, pass)| format!("{test} on {dice}: p = {}", exact(pass.value())))
        .collect();
    let (pool, mean) = (group.pool(), exact(actor.mean()));
    match rules {
        Rules::Rampant => {}
        Rules::Oathmark => steps.push(format!("Any of {pool} dice: 1 - (1 - p)^{pool} = {mean}")),
        Rules::SongOfBlades if group.hero => {
            steps.push(format!("Actions: 1 + {} × p = {mean}", pool - 1))
        }
        Rules::SongOfBlades => steps.push(format!("Actions: {pool} × p = {mean}")),
        _ => steps.push(format!("Mean: {} = {mean}", formula(question, group, member))),
    }
    if let [moves] = &member.moves[..] {
        let moves = exact(moves_per_pass(moves));
        steps.push(format!("Moves for a pass: 1 + (by 2 or more) + (by 3 or more) = {moves}"));
    }
    if actor.can_end_turn && rules != Rules::Rampant {
        steps.push(format!("Ends the turn: {}", exact(actor.ends_turn())));
    }
    steps
}

fn formula(question: &Question, group: &Group, member: &Member) -> String {
    let is_one_roll = member.passes.len() == 1;
    match (group.units_to_order(question.units), group.reroll) {
        (None, false) if is_one_roll => "p / (1 - p)".to_owned(),
        (None, true) if is_one_roll => "two runs, 2p / (1 - p)".to_owned(),
        (Some(units @ 4..), false) if is_one_roll && group.brigade.is_none() => {
            format!("p + p^2 + … + p^{units}")
        }
        (None, false) => "one unit's mean orders / the chance of failing one of them".to_owned(),
        (None, true) => "a run, then another from the order that failed".to_owned(),
        _ => {
            let at_least = member.actor.counts.at_least_each().unwrap_or_default();
            format!("at least 1, 2 and so on, {}", sum(at_least))
        }
    }
}

fn whole_turn(question: &Question, odds: &Odds) -> Vec<String> {
    let mut steps = Vec::new();
    if question.rules == Rules::Rampant {
        let reroll = question.has_army_reroll().then_some(", × (1 + the sum of each 1 - p)");
        let reroll = reroll.unwrap_or_default();
        steps.push(format!("A unit acts on the product of each p so far{reroll}."));
    } else if odds.turn.may_be_cut_short() {
        let reached = terms(odds.each.iter().map(|part| part.reached)).join(", ");
        steps.push(format!("Each mean counts only if the turn gets that far: {reached}"));
    }
    if question.rules.has_commanders() && question.has_army_reroll() {
        steps.push("Each has one more re-roll if nothing has failed before it.".to_owned());
    }
    if let Some(units) = question.units {
        steps.push(format!("Each adds only while the count is under {units}."));
    }
    let means = || odds.each.iter().map(|part| part.mean);
    steps.push(match odds.each.len() {
        1 => format!("Mean: {}", exact(odds.mean)),
        _ => format!("Mean: {} = {}", sum(means()), exact(odds.mean)),
    });
    if let Some(moves) = odds.moves {
        steps.push(format!("Moves: each mean × its moves for a pass = {}", exact(moves)));
    }
    steps.push(format!("Nothing acts: {}", exact(odds.nothing_acts.value())));
    steps
}

fn need(question: &Question, odds: &Odds) -> Option<String> {
    let (need, chance) =
        question.count_needed().zip(odds.at_least_need).filter(|(need, _)| *need > 0)?;
    let short = sum(odds.spread.exact().iter().copied().take(need as usize));
    let chance = WithOdds(chance);
    Some(format!("At least {need}: all but the counts from 0 up, 1 - ({short}) = {chance}"))
}

/// `7/5 (1.400)`.
fn exact(value: f64) -> String {
    match Fraction(value).to_string() {
        shown if shown.contains('/') => format!("{shown} ({})", Decimal(value, 3)),
        shown => shown,
    }
}

fn terms(values: impl IntoIterator<Item = f64>) -> Vec<String> {
    let mut values = values.into_iter();
    let mut terms = fractions(&values.by_ref().take(MOST_TERMS_SHOWN).collect::<Vec<_>>());
    terms.extend(values.next().map(|_| "…".to_owned()));
    terms
}

fn sum(values: impl IntoIterator<Item = f64>) -> String {
    terms(values).join(" + ")
}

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
