//! The answer in words.

mod counts;
mod moves;
mod notes;
mod working;

pub use working::working;

use self::counts::mean;
use super::odds::Odds;
use super::question::Question;
use super::solver::order::BestOrder;
use crate::dice::{Chance, ROUNDING};
use crate::games::activation::rules::{Group, Rules, Target};
use crate::notation::shorten;
use crate::report::{
    Report, Section, Table, bold, bold_percent, counted, decimal, grouped, percent,
    percent_with_odds,
};

/// The canonical form holds all of a longer list.
const LONGEST_LIST: usize = 450;
/// The answer has room for this many figures. The details have the rest.
const MOST_LINES: usize = 3;
const MOST_GROUP_ROWS: usize = 12;

pub fn report(question: &Question, odds: &Odds) -> Report {
    let tally = question.rules.tally();
    let average = |shown: String| format!("{}: {shown} on average", tally.heading());
    let (headline, title, average) = match question.aim().zip(odds.at_least_need) {
        Some((goal, chance)) => (
            format!("{goal} {}", percent_with_odds(chance)),
            format!("{goal} {}", percent(chance)),
            Some(average(bold(mean(odds.mean)))),
        ),
        None => (
            average(mean(odds.mean)),
            format!("{} {} on average", mean(odds.mean), tally.plural()),
            None,
        ),
    };
    let one_order = moves::of_everyone(odds);
    let better_order = odds.best_order.as_ref().filter(|best| best.gain > 0.0).map(order);
    let lines = [
        average,
        Some(usual(odds)),
        better_order,
        one_order.map(|it| moves::in_words(it, bold_percent)),
        odds.moves.map(|moves| format!("Moves: {} on average", bold(mean(moves)))),
        share(question, odds),
    ];
    let mut lines: Vec<_> = lines.into_iter().flatten().collect();
    let mut turn = vec![reading(question)];
    turn.extend(lines.split_off(lines.len().min(MOST_LINES)));
    turn.extend(odds.best_order.as_ref().filter(|best| best.gain == 0.0).map(order));
    let details = [
        Some(Section::lines("The turn", turn)),
        Some(counts::table(question, odds)),
        each(question, odds),
        moves::table(question, odds).filter(|_| one_order.is_none()),
    ];
    let report = Report {
        lines,
        warnings: notes::hopeless(question).into_iter().collect(),
        unused: notes::unused(question),
        chart: Some(counts::chart(title, question, odds)),
        footer: notes::footer(question),
        details: details.into_iter().flatten().collect(),
        assumptions: notes::assumptions(question, odds),
        ..Report::new(headline)
    };
    match one_order.filter(|_| question.is_one_order() || question.moves_needed().is_some()) {
        Some(moves) if question.moves_needed().is_some() => Report {
            lines: vec![moves::in_words(moves, bold_percent)],
            chart: Some(moves::chart(moves)),
            ..report
        },
        Some(moves) => Report {
            headline: moves::in_words(moves, percent),
            lines: beyond_one_order(question, odds, moves[0].complement()),
            chart: Some(moves::chart(moves)),
            ..report
        },
        None => report,
    }
}

fn beyond_one_order(question: &Question, odds: &Odds, fails: Chance) -> Vec<String> {
    let units = bold(mean(odds.mean));
    let count = match question.force_size() {
        Some(size) => format!("Of its {size} units, {units} move on average"),
        None => format!("Ordering until the first failure moves {units} units on average"),
    };
    vec![format!("It fails {}", bold(percent_with_odds(fails))), count]
}

fn reading(question: &Question) -> String {
    let rules = question.rules;
    let count: u32 = question.present().map(|group| group.count).sum();
    let members = counted(count, rules.member(), &format!("{}s", rules.member()));
    let dice = if rules.has_pools() { String::new() } else { format!(" on {}", question.rolled()) };
    let groups: Vec<_> = question.present().map(|group| described(question, group)).collect();
    let mut reading = format!("{members}{dice}: {}", shorten(&groups.join(", "), LONGEST_LIST));
    if question.has_army_reroll() {
        reading += " · one re-roll";
    }
    if let Some(units) = question.units {
        reading += &format!(" · a force of {units}");
    }
    reading
}

fn described(question: &Question, group: &Group) -> String {
    let rules = question.rules;
    let shown = |target: Target| match target.rating.is_some() || target.modifier != 0 {
        true => target.to_string(),
        false => target.test().to_string(),
    };
    let roll = group.targets().map(shown).collect::<Vec<_>>().join(" then ");
    let is_modified = group.leader || group.targets().any(|target| target.modifier != 0);
    let needs: Vec<_> = group.needs().map(|test| rules.with_naturals(test).to_string()).collect();
    let details = [
        group.label.map(str::to_owned),
        is_modified.then(|| format!("needs {}", needs.join(" then "))),
        group.general.then(|| "general".to_owned()),
        group.hero.then(|| "hero".to_owned()),
        group.brigade.map(|units| format!("{units} to a brigade")),
        group.units.map(|units| counted(units, "unit", "units")),
        group.orders.map(|orders| counted(orders, "order each", "orders each")),
        rules.has_pools().then(|| format!("{}d{}", group.pool(), question.rolled().sides)),
        (group.reroll && rules != Rules::Rampant).then(|| "re-roll".to_owned()),
    ];
    match details.into_iter().flatten().collect::<Vec<_>>().join(", ") {
        details if details.is_empty() => repeated(group, &roll),
        details => format!("{} ({details})", repeated(group, &roll)),
    }
}

fn repeated(group: &Group, roll: &str) -> String {
    if group.count > 1 { format!("{} × {roll}", group.count) } else { roll.to_owned() }
}

fn share(question: &Question, odds: &Odds) -> Option<String> {
    let (share, size) = odds.share.zip(question.force_size())?;
    let bounds = odds.spread.bounds;
    let shown = match bounds.most {
        0 => Chance::IMPOSSIBLE,
        _ if bounds.least >= size as usize && share > 1.0 - ROUNDING => Chance::CERTAIN,
        _ => Chance::uncertain(share, 1.0 - share),
    };
    let acting = mean(share * f64::from(size));
    Some(format!("{} of the force acts ({acting} of {size})", bold(percent(shown))))
}

fn usual(odds: &Odds) -> String {
    let nothing = format!("nothing acts {}", bold(percent_with_odds(odds.nothing_acts)));
    let shown = |count: usize| grouped(count as f64);
    match (odds.spread.quantile(0.1), odds.median, odds.spread.quantile(0.9)) {
        (Some(low), Some(median), Some(high)) if low < high => {
            let range = bold(format!("{} to {}", shown(low), shown(high)));
            format!("Usually {range}, median {} · {nothing}", shown(median))
        }
        (_, Some(median), _) => format!("Median {} · {nothing}", bold(shown(median))),
        _ => format!("Median {} or more · {nothing}", bold(shown(odds.spread.horizon()))),
    }
}

fn order(best: &BestOrder) -> String {
    if best.gain == 0.0 {
        return "This order is already the best".to_owned();
    }
    format!(
        "{} order: `{}` averages {}, a gain of {}",
        if best.is_proved { "Best" } else { "A better" },
        shorten(&best.rolls, LONGEST_LIST),
        bold(decimal(best.mean, 2)),
        decimal(best.gain, 2),
    )
}

/// Each unit's chance of acting where that depends on its place, and otherwise each group's mean.
fn each(question: &Question, odds: &Odds) -> Option<Section> {
    let (rules, groups) = (question.rules, odds.by_group());
    if matches!(rules, Rules::Rampant | Rules::SongOfBlades) && odds.each.len() > 1 {
        let mut table = Table::new(["#", "Roll", "Acts"]);
        for (place, (member, part)) in odds.members().enumerate() {
            let test = question.groups[member.group].tests(rules).next()?;
            table.push([(place + 1).to_string(), test.to_string(), percent(part.acts)]);
        }
        return Some(Section::table(format!("Each {}, in order", rules.member()), table));
    }
    if !(2..=MOST_GROUP_ROWS).contains(&groups.len()) {
        return None;
    }
    let mut table = Table::new(["Roll", "Passes", "Mean"]);
    for (member, mean) in groups {
        let group = &question.groups[member.group];
        let pass =
            if rules.has_pools() { member.actor.counts.adds_any() } else { member.passes[0] };
        let roll = shorten(&repeated(group, &group.target.to_string()), 15);
        table.push([roll, percent(pass), decimal(mean, 2)]);
    }
    Some(Section::table("Each group", table))
}
