//! `(a or b)`: each alternative solved, side by side.

use std::cmp::Ordering;

use serde_json::json;

use super::decision::Choice;
use super::single::Asking;
use super::{Answer, Goal, Score};
use crate::dice::ROUNDING;
use crate::notation::{Refusal, shorten};
use crate::report::{Bar, Fact, Facts, Plot, Rank, Section, Tint, Unused, fact};

const LONGEST_LABEL: usize = 60;

struct Contender {
    label: String,
    answer: Answer,
    goal: Option<String>,
    score: Score,
}

pub(super) fn answer<C: Goal>(asking: Asking<C>, choice: &Choice) -> Result<Answer, Refusal> {
    let Choice { gap, alternatives } = choice;
    let read = alternatives.iter().map(|one| asking.read(gap.fill(asking.input, &one.tokens)));
    let asked = read.collect::<Result<Vec<_>, _>>()?;
    let mut contenders = Vec::new();
    for (asked, alternative) in asked.iter().zip(alternatives) {
        let solved = asking.solve(asked)?;
        contenders.push(Contender {
            label: shorten(&alternative.label, LONGEST_LABEL),
            goal: asked.question.goal(gap.side()).ok(),
            score: asked.question.score(&solved.odds, gap.side()),
            answer: solved.answer,
        });
    }
    let best = contenders.iter().position(|one| one.is_best_of(&contenders)).unwrap_or(0);
    let facts = facts(&contenders, &contenders[best], alternatives[best].tokens.is_empty());
    let mentions: Vec<_> = asked.iter().flat_map(|asked| asked.mentions.clone()).collect();
    let facts = asking.decided(facts.unused(asked[best].unused_target()), &asked[best], &mentions);

    let wholes: Vec<_> = contenders.iter().map(|contender| &contender.answer.json).collect();
    let chances: Vec<_> = contenders.iter().map(|contender| contender.score.chance).collect();
    let json = json!({ "alternatives": wholes, "best": best, "chances": chances });
    let mut answer = Answer::new(facts, json);
    for Contender { label, answer: own, .. } in contenders {
        let retitled = |it: Section| Section { title: format!("{label}: {}", it.title), ..it };
        answer.working.extend(own.working.into_iter().map(retitled));
    }
    Ok(answer)
}

fn facts(all: &[Contender], best: &Contender, is_to_add_nothing: bool) -> Facts {
    let has_a_best = !all.iter().all(|one| one.is_best_of(all));
    let shown = |one: &Contender| one.score.chance.map(|chance| chance.to_string());
    let is_decided_by_value = has_a_best && all.iter().all(|one| shown(one) == shown(best));
    let by_value = || best.score.figures[0].clone();
    let by_chance = best.goal.as_ref().zip(best.score.chance);
    let title = by_chance.map_or_else(by_value, |(goal, chance)| fact!("{goal} {}", chance));
    let figure = if is_decided_by_value { by_value() } else { title.clone() };
    let headline = match (has_a_best, is_to_add_nothing) {
        (false, _) => fact!("No difference: {}", figure),
        (true, true) => fact!("Best is to add nothing: {}", figure),
        (true, false) => fact!("Best is {}: {}", &best.label, figure),
    };
    let shared = Facts {
        footer: shared(all, |facts| &facts.footer),
        assumptions: shared(all, |facts| &facts.assumptions),
        warnings: shared(all, |facts| &facts.warnings),
        unused: shared(all, |facts| &facts.unused),
        ..Facts::new(headline)
    };
    let mut ranked: Vec<_> = all.iter().collect();
    ranked.sort_by_key(|one| all.iter().filter(|other| other.compare(one).is_gt()).count());
    let bars = all.iter().map(|one| one.bar(one.is_best_of(all), has_a_best));
    (shared.clone())
        .findings(Rank::Middle, ranked.iter().map(|one| one.finding(best.goal.as_deref())))
        .warn(all.iter().flat_map(|one| one.own_warnings(&shared)))
        .titled_chart(title, [Plot::bars(bars)])
        .details(all.iter().map(|one| one.section(&shared)))
}

/// The items that every contender has in this list.
fn shared<T: Clone + PartialEq>(all: &[Contender], list: fn(&Facts) -> &Vec<T>) -> Vec<T> {
    let is_shared = |item: &&T| all.iter().all(|one| list(&one.answer.facts).contains(item));
    list(&all[0].answer.facts).iter().filter(is_shared).cloned().collect()
}

fn without<T: Clone + PartialEq>(list: &[T], others: &[T]) -> Vec<T> {
    list.iter().filter(|item| !others.contains(item)).cloned().collect()
}

impl Contender {
    fn compare(&self, other: &Self) -> Ordering {
        let (one, other) = (&self.score, &other.score);
        let chances = one.chance.zip(other.chance).map(|(one, other)| (one.value(), other.value()));
        let tie_breaks = one.tie_breaks.iter().copied().zip(other.tie_breaks.iter().copied());
        let mut measures = chances.into_iter().chain([(one.value, other.value)]).chain(tie_breaks);
        let apart = measures.find(|(one, other)| (one - other).abs() > ROUNDING);
        apart.map_or(Ordering::Equal, |(one, other)| one.total_cmp(&other))
    }

    fn is_best_of(&self, all: &[Self]) -> bool {
        all.iter().all(|other| self.compare(other).is_ge())
    }

    /// The goal is named only where it is not the one in the headline.
    fn finding(&self, usual_goal: Option<&str>) -> Fact {
        let mut asides = self.score.figures.iter().map(Fact::to_string);
        let own_goal = self.goal.as_deref().filter(|own| Some(*own) != usual_goal);
        let first = match (self.score.chance, own_goal) {
            (Some(chance), None) => chance.into(),
            (Some(chance), Some(goal)) => fact!("{goal} {}", chance),
            (None, _) => asides.next().map(Fact::term).into(),
        };
        fact!(
            "{}: {}",
            &self.label,
            Fact::beside([first].into_iter().chain(asides.map(Fact::from)))
        )
    }

    /// The warnings that this contender has, and `whole` does not.
    fn own_warnings(&self, whole: &Facts) -> impl Iterator<Item = String> {
        let unused = Unused::line(&without(&self.answer.facts.unused, &whole.unused));
        let own = without(&self.answer.facts.warnings, &whole.warnings).into_iter().chain(unused);
        own.map(|warning| format!("With {}: {warning}", self.label))
    }

    /// Its own answer, and whatever was assumed for it alone.
    fn section(&self, whole: &Facts) -> Section {
        let own = &self.answer.facts;
        let assumed =
            [without(&own.footer, &whole.footer), without(&own.assumptions, &whole.assumptions)];
        Section::lines(&self.label, own.in_short().chain(assumed.concat().iter().map(Fact::from)))
    }

    fn bar(&self, is_best: bool, has_a_best: bool) -> Bar {
        let label = format!("{}{}", if has_a_best && is_best { "★ " } else { "" }, self.label);
        let tint = if is_best { Tint::First } else { Tint::Neutral };
        match self.score.chance {
            Some(chance) => Bar::chance(label, chance, tint),
            None => Bar::amount(label, self.score.value, &self.score.figures[0], tint),
        }
    }
}
