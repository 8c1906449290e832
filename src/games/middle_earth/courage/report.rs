//! The odds of Courage tests in words and pictures, and the working.

use super::odds::Odds;
use super::question::Question;
use super::solver::Test;
use crate::dice::ROUNDING;
use crate::games::middle_earth::rules::{Edition, Group, Item, Role, Stat, present};
use crate::games::middle_earth::unused::Trial;
use crate::games::middle_earth::wording::{
    abridged, count_chart, count_table, lone_label, shares_chart,
};
use crate::games::middle_earth::{not_counted, notation};
use crate::report::{
    Report, Section, Tint, bold, bold_percent, decimal, percent, percent_with_odds,
};

const MOST_SHOWN: usize = 8;

pub fn goal(question: &Question) -> String {
    match question.count() {
        1 => format!("{} passes", lone_label(&question.models).unwrap_or("It".to_owned())),
        2 => "Both pass".to_owned(),
        count => format!("All {count} pass"),
    }
}

pub fn report(question: &Question, odds: &Odds) -> Report {
    let tests: Vec<_> = present(&question.models).map(Test::of).collect();
    let (first, is_alone) = (tests[0], question.count() == 1);
    let is_aided = odds.passes > odds.passes_unaided + ROUNDING;
    let (headline, lines, chart) = if is_alone {
        let headline = format!("{} {}", goal(question), percent_with_odds(odds.all_pass));
        let unaided = is_aided
            .then(|| format!("With no Will or Might: {}", bold_percent(first.unaided().chance())));
        let shares = [
            ("passes", odds.all_pass, Tint::First),
            ("fails", odds.all_pass.complement(), Tint::Second),
        ];
        let chart = shares_chart(&headline, "The test", &shares);
        (headline, vec![Some(format!("It {}", needs(first))), unaided], chart)
    } else {
        let headline =
            format!("{} of {} pass on average", decimal(odds.passes, 1), question.count());
        let none = bold_percent(odds.passed.at_least(1).complement());
        let lines = vec![
            Some(format!("{} {} · none {none}", goal(question), bold_percent(odds.all_pass))),
            tests
                .iter()
                .all(|test| *test == first)
                .then(|| format!("Each {}: {}", needs(first), bold_percent(first.chance()))),
            is_aided.then(|| {
                format!("With no Will or Might, {} pass", bold(decimal(odds.passes_unaided, 1)))
            }),
        ];
        let chart = count_chart(&headline, &odds.passed, "models that pass");
        (headline, lines, chart)
    };
    let trial = Trial {
        role: Role::Tested,
        edition: question.edition,
        set_up: &|groups: &[Group]| groups.iter().map(Test::of).collect::<Vec<_>>(),
        is_exempt: &|item, _| {
            item.overlaps(Item::Stat(Stat::Courage, 0)) || item == Item::Stat(Stat::Will, 0)
        },
        reason: &|item, profile| {
            let group = Group { profile: profile.clone(), ..Group::default() };
            (Test::of(&group) == Test::FEARLESS && !matches!(item, Item::Carried(_)))
                .then_some("it always passes")
        },
    };
    let each = present(&question.models)
        .map(|group| format!("{}: {}", described(group), percent(Test::of(group).chance())));
    let misfit = question
        .misfit
        .map(|it| format!("`{it}` is a Courage of 2024, so that edition's test is used"));
    let headline = match question.other_reading {
        Some(_) => format!("By the {} rules: {headline}", question.edition),
        None => headline,
    };
    Report {
        lines: lines.into_iter().chain([other_reading(question)]).flatten().collect(),
        warnings: misfit.into_iter().chain(not_counted::warning(&question.models)).collect(),
        unused: trial.unused(&question.models),
        chart: Some(chart),
        footer: [format!("{} rules", question.edition)]
            .into_iter()
            .chain(is_aided.then(|| "Will and Might are spent as needed".to_owned()))
            .collect(),
        details: [Section::lines("Each passes", abridged(each.collect(), MOST_SHOWN))]
            .into_iter()
            .chain((!is_alone).then(|| count_table(&odds.passed, "Models that pass")))
            .collect(),
        ..Report::new(headline)
    }
}

fn needs(test: Test) -> String {
    match test.need - test.points {
        ..=2 => "cannot fail".to_owned(),
        13.. => "cannot pass".to_owned(),
        least => format!("needs {} on 2d6", bold(format!("{least}+"))),
    }
}

fn other_reading(question: &Question) -> Option<String> {
    let other = Question { models: question.other_reading.clone()?, ..question.clone() };
    let odds = Odds::new(&other);
    let figure = match other.count() {
        1 => format!("it passes {}", bold_percent(odds.all_pass)),
        _ => format!("{} pass", bold(decimal(odds.passes, 1))),
    };
    Some(match question.edition {
        Edition::Of2018 => format!("By the 2024 rules, where Courage is the roll needed, {figure}"),
        Edition::Of2024 => format!("By the 2018 rules, where Courage adds to the dice, {figure}"),
    })
}

fn described(group: &Group) -> String {
    format!("`{}`", notation::describe(std::slice::from_ref(group), Role::Tested))
}

pub fn working(question: &Question, odds: &Odds) -> Vec<Section> {
    let each = present(&question.models).map(|group| {
        let test = Test::of(group);
        format!("{} {}: {} rolls in 36", described(group), needs(test), test.rolls_that_pass())
    });
    let sums = [
        format!("Passes: the chances added up = {}", decimal(odds.passes, 2)),
        format!("All pass: the chances multiplied = {}", percent(odds.all_pass)),
    ];
    let sums = sums.into_iter().filter(|_| question.count() > 1);
    vec![Section::lines("The tests", abridged(each.collect(), MOST_SHOWN).into_iter().chain(sums))]
}
