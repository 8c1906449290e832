//! `(a or b)`: each alternative solved, side by side.

use std::cmp::Ordering;

use serde_json::json;

use super::decision::Choice;
use super::single::{Asked, Solved, note_saved_names};
use super::{Answer, Calculator, Standing, decision};
use crate::budget::Budget;
use crate::dice::{Chance, ROUNDING};
use crate::notation::{Input, Refusal, shorten};
use crate::report::{Bar, Chart, Plot, Report, Section, Tint, Unused, bold, bold_percent, percent};

const LONGEST_LABEL: usize = 60;
/// The others are in the chart and the details.
const MOST_LINES: usize = 3;

struct Contender<C: Calculator> {
    label: String,
    solved: Solved<C>,
    goal: Option<String>,
    standing: Standing,
    tie_breaks: Vec<f64>,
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
            goal: C::goal(&asked.question, side).ok(),
            tie_breaks: C::tie_breaks(&asked.question, &solved.odds, side),
            solved,
            standing,
        });
    }

    let is_best = |one: &Contender<C>| contenders.iter().all(|other| compare(one, other).is_ge());
    let best = contenders.iter().position(is_best).unwrap_or(0);
    let goal = contenders[best].goal.clone();
    let shown = || contenders.iter().map(|contender| contender.standing.chance.map(percent));
    let is_decided_by_score =
        !contenders.iter().all(is_best) && shown().all(|chance| Some(chance) == shown().next());
    let figure = match (&goal, contenders[best].standing.chance) {
        (Some(goal), Some(chance)) if !is_decided_by_score => format!("{goal} {}", percent(chance)),
        _ => contenders[best].standing.figures[0].clone(),
    };
    let headline =
        match contenders.iter().filter(|contender| is_best(contender)).collect::<Vec<_>>() {
            all if all.len() == contenders.len() => format!("No difference: {figure}"),
            _ if choice.alternatives[best].tokens.is_empty() => {
                format!("Best is to add nothing: {figure}")
            }
            _ => format!("Best is {}: {figure}", contenders[best].label),
        };

    let chance = goal.as_ref().zip(contenders[best].standing.chance);
    let title = chance.map_or(figure, |(goal, chance)| format!("{goal} {}", percent(chance)));
    let mut report = Report {
        chart: Some(chart(&contenders, &title, is_best)),
        footer: shared(contenders.iter().map(|contender| &contender.report().footer)),
        assumptions: shared(contenders.iter().map(|contender| &contender.report().assumptions)),
        warnings: shared(contenders.iter().map(|contender| &contender.report().warnings)),
        unused: shared(contenders.iter().map(|contender| &contender.report().unused)),
        ..Report::new(headline)
    };
    let mut ranked: Vec<_> = contenders.iter().collect();
    ranked.sort_by_key(|one| contenders.iter().filter(|other| compare(other, one).is_gt()).count());
    report.lines =
        ranked.iter().take(MOST_LINES).map(|contender| contender.line(goal.as_deref())).collect();
    report.details = contenders.iter().map(|contender| contender.section(&report)).collect();
    let own_warnings = contenders.iter().flat_map(|contender| contender.own_warnings(&report));
    let own_warnings: Vec<_> = own_warnings.collect();
    report.warnings.extend(own_warnings);
    report.unused.extend(asked[best].unused_target());
    let mentions: Vec<_> = asked.iter().flat_map(Asked::mentions).collect();
    note_saved_names(&mut report, &mentions);
    report.question = Some(decision::canonical(input, asked[best].canonical(), &mentions));

    let working = contenders.iter().flat_map(|contender| {
        let retitled = |section: &Section| Section {
            title: format!("{}: {}", contender.label, section.title),
            ..section.clone()
        };
        contender.solved.answer.working.iter().map(retitled).collect::<Vec<_>>()
    });
    let wholes: Vec<_> = contenders.iter().map(|contender| &contender.solved.answer.json).collect();
    let chances: Vec<_> = contenders.iter().map(|contender| contender.standing.chance).collect();
    Ok(Answer {
        report,
        working: working.collect(),
        json: json!({ "alternatives": wholes, "best": best, "chances": chances }),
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

fn compare<C: Calculator>(one: &Contender<C>, other: &Contender<C>) -> Ordering {
    let apart = |one: f64, other: f64| {
        if (one - other).abs() <= ROUNDING { Ordering::Equal } else { one.total_cmp(&other) }
    };
    let chances = one.standing.chance.zip(other.standing.chance);
    let chances = chances.map(|(one, other)| (one.value(), other.value()));
    let tie_breaks = one.tie_breaks.iter().copied().zip(other.tie_breaks.iter().copied());
    let measures =
        chances.into_iter().chain([(one.standing.score, other.standing.score)]).chain(tie_breaks);
    measures.fold(Ordering::Equal, |order, (one, other)| order.then(apart(one, other)))
}

impl<C: Calculator> Contender<C> {
    fn report(&self) -> &Report {
        &self.solved.answer.report
    }

    /// The goal is named only where it is not the one in the headline.
    fn line(&self, usual_goal: Option<&str>) -> String {
        let mut figures = self.standing.figures.clone();
        match (self.standing.chance, self.goal.as_deref().filter(|own| Some(*own) != usual_goal)) {
            (Some(chance), None) => figures.insert(0, bold_percent(chance)),
            (Some(chance), Some(goal)) => {
                figures.insert(0, format!("{goal} {}", bold_percent(chance)))
            }
            (None, _) => figures[0] = bold(&figures[0]),
        }
        format!("{}: {}", self.label, figures.join(" · "))
    }

    /// What its own answer would warn of, and `whole` does not.
    fn own_warnings(&self, whole: &Report) -> Vec<String> {
        let unused = Unused::line(&without(&self.report().unused, &whole.unused));
        let own = without(&self.report().warnings, &whole.warnings).into_iter().chain(unused);
        own.map(|warning| format!("With {}: {warning}", self.label)).collect()
    }

    /// Its own answer, and whatever was assumed for it alone.
    fn section(&self, whole: &Report) -> Section {
        let report = self.report();
        let assumed = [
            without(&report.footer, &whole.footer),
            without(&report.assumptions, &whole.assumptions),
        ];
        let lines = [vec![report.headline.clone()], report.lines.clone(), assumed.concat()];
        Section::lines(&self.label, lines.concat())
    }
}

fn chart<C: Calculator>(
    contenders: &[Contender<C>],
    title: &str,
    is_best: impl Fn(&Contender<C>) -> bool,
) -> Chart {
    let scores = || contenders.iter().map(|contender| contender.standing.score);
    let (lowest, highest) =
        (scores().fold(0.0, f64::min), scores().fold(f64::MIN_POSITIVE, f64::max));
    let has_a_best = !contenders.iter().all(&is_best);
    let bar = |contender: &Contender<C>| {
        let Standing { chance, score, figures } = &contender.standing;
        let star = if has_a_best && is_best(contender) { "★ " } else { "" };
        Bar {
            label: format!("{star}{}", contender.label),
            length: chance.map_or((score - lowest) / (highest - lowest), Chance::value),
            figure: chance.map_or(figures[0].clone(), percent),
            tint: if is_best(contender) { Tint::First } else { Tint::Neutral },
        }
    };
    let bars: Vec<Bar> = contenders.iter().map(bar).collect();
    let alt_text = format!("A bar for each alternative. {}.", Bar::in_words(&bars));
    Chart::single(title, Plot::Bars(bars), alt_text)
}
