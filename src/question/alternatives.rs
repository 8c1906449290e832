//! `(a or b)`: each alternative solved, side by side.

use std::cmp::Ordering;

use serde_json::json;

use super::decision::Choice;
use super::single::{Asked, Solved, saved_lines};
use super::{Answer, Calculator, Standing, decision, luck};
use crate::budget::Budget;
use crate::dice::{Chance, ROUNDING};
use crate::notation::{Input, Refusal, shorten};
use crate::report::{Bar, Chart, Plot, Report, Section, percent, percent_with_odds};

const LONGEST_LABEL: usize = 60;

struct Contender<C: Calculator> {
    label: String,
    solved: Solved<C>,
    standing: Standing,
}

pub(super) fn answer<C: Calculator>(
    input: &Input,
    choice: &Choice,
    wants_working: bool,
    budget: &Budget,
) -> Result<Answer, Refusal> {
    let side = choice.gap.side();
    let read = choice.alternatives.iter().map(|alternative| {
        Asked::<C>::read(choice.gap.fill(input, &alternative.tokens), wants_working)
    });
    let asked = read.collect::<Result<Vec<_>, _>>()?;
    let mut contenders = Vec::new();
    for (asked, alternative) in asked.iter().zip(&choice.alternatives) {
        let solved = asked.solve(budget)?;
        let standing = C::standing(&asked.question, &solved.odds, side);
        contenders.push(Contender {
            label: shorten(&alternative.label, LONGEST_LABEL),
            solved,
            standing,
        });
    }

    let is_best = |one: &Contender<C>| {
        contenders.iter().all(|other| compare(&one.standing, &other.standing).is_ge())
    };
    let best = contenders.iter().position(is_best).unwrap_or(0);
    let goal = C::goal(&asked[best].question, side).ok();
    let chances = || contenders.iter().map(|contender| contender.standing.chance.map(percent));
    let is_decided_by_score =
        !contenders.iter().all(is_best) && chances().all(|chance| Some(chance) == chances().next());
    let figure = match (&goal, contenders[best].standing.chance) {
        (Some(goal), Some(chance)) if !is_decided_by_score => format!("{goal} {}", percent(chance)),
        _ => contenders[best].standing.detail.clone(),
    };
    let headline =
        match contenders.iter().filter(|contender| is_best(contender)).collect::<Vec<_>>() {
            all if all.len() == contenders.len() => format!("No difference: {figure}"),
            _ if choice.alternatives[best].tokens.is_empty() => {
                format!("Best is to add nothing: {figure}")
            }
            _ => format!("Best is {}: {figure}", contenders[best].label),
        };

    let mentions: Vec<_> = asked.iter().flat_map(Asked::mentions).collect();
    let saved = saved_lines(&mentions);
    let reports = || contenders.iter().map(|contender| &contender.solved.answer.report);
    let mut reading = shared(reports().map(|report| &report.reading));
    reading.retain(|line| !saved.contains(line));
    let mut report = Report {
        reading: [reading, saved].concat(),
        unused: shared(reports().map(|report| &report.unused)),
        assumptions: shared(reports().map(|report| &report.assumptions)),
        question: Some(decision::canonical(input, asked[best].canonical(), &mentions)),
        ..Report::new(headline)
    };
    report.sections = contenders
        .iter()
        .map(|contender| contender.section(goal.as_deref(), is_best(contender), &report))
        .collect();
    report.unused.extend(asked[best].unused_target());
    report.chart = Some(chart(&contenders, goal.as_deref(), is_best));

    let working = contenders.iter().flat_map(|contender| {
        let retitled = |section: &Section| Section {
            title: format!("{}: {}", contender.label, section.title),
            ..section.clone()
        };
        contender.solved.answer.working.iter().map(retitled).collect::<Vec<_>>()
    });
    let wholes: Vec<_> = contenders.iter().map(|contender| &contender.solved.answer.json).collect();
    Ok(Answer {
        report,
        working: working.collect(),
        json: json!({ "alternatives": wholes, "best": best }),
    })
}

/// What every one of `lists` holds.
fn shared<'a, T: Clone + PartialEq + 'a>(mut lists: impl Iterator<Item = &'a Vec<T>>) -> Vec<T> {
    let mut shared = lists.next().cloned().unwrap_or_default();
    lists.for_each(|list| shared.retain(|item| list.contains(item)));
    shared
}

fn without<T: Clone + PartialEq>(list: &[T], others: &[T]) -> Vec<T> {
    list.iter().filter(|item| !others.contains(item)).cloned().collect()
}

fn compare(one: &Standing, other: &Standing) -> Ordering {
    let apart = |one: f64, other: f64| {
        if (one - other).abs() <= ROUNDING { Ordering::Equal } else { one.total_cmp(&other) }
    };
    let chance = |standing: &Standing| standing.chance.map_or(0.0, Chance::value);
    apart(chance(one), chance(other)).then(apart(one.score, other.score))
}

impl<C: Calculator> Contender<C> {
    /// Its figures, and whatever was read, assumed or unused for this alternative alone.
    fn section(&self, goal: Option<&str>, is_best: bool, whole: &Report) -> Section {
        let report = &self.solved.answer.report;
        let own = Report {
            reading: without(&report.reading, &whole.reading),
            unused: without(&report.unused, &whole.unused),
            assumptions: without(&report.assumptions, &whole.assumptions),
            ..Report::default()
        };
        let chance = goal
            .zip(self.standing.chance)
            .map(|(goal, chance)| format!("{goal} {}", percent_with_odds(chance)));
        let figures = chance
            .into_iter()
            .chain([self.standing.detail.clone()])
            .collect::<Vec<_>>()
            .join(" · ");
        let notes = [self.solved.luck.as_ref().map(luck::verdict), own.unused_line(), own.footer()];
        let lines = [figures].into_iter().chain(own.reading).chain(notes.into_iter().flatten());
        Section::lines(format!("{}{}", self.label, if is_best { " ★ best" } else { "" }), lines)
    }
}

fn chart<C: Calculator>(
    contenders: &[Contender<C>],
    goal: Option<&str>,
    is_best: impl Fn(&Contender<C>) -> bool,
) -> Chart {
    let highest = contenders
        .iter()
        .map(|contender| contender.standing.score)
        .fold(f64::MIN_POSITIVE, f64::max);
    let bars: Vec<Bar> = contenders
        .iter()
        .map(|contender| {
            let Standing { chance, score, detail } = &contender.standing;
            Bar {
                label: contender.label.clone(),
                length: chance.map_or(score / highest, Chance::value),
                figure: chance.map_or(detail.clone(), percent),
                is_best: is_best(contender),
            }
        })
        .collect();
    let listed: Vec<_> = bars.iter().map(|bar| format!("{}: {}", bar.label, bar.figure)).collect();
    let alt_text = format!("A bar for each alternative. {}.", listed.join("; "));
    Chart::single(goal.unwrap_or("On average"), Plot::Bars(bars), alt_text)
}
