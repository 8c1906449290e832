//! The duel's reference tables.

use std::cmp::Ordering;

use super::solver::roll::{FirstRoll, Hand};
use crate::dice::Chance;
use crate::games::middle_earth::rules::{HIGHEST_STAT, Need, Sides, WoundRoll};
use crate::question::ReferenceTable;
use crate::report::{Cell, Report, Section, Table, fraction, percent};

pub const TABLES: &[ReferenceTable] = &[
    ReferenceTable {
        name: "duel-outcomes",
        title: "Middle-earth: who wins the duel roll",
        parameters: &[],
        build: |_, _| Ok(duel_outcomes().into()),
    },
    ReferenceTable {
        name: "highest-die",
        title: "Middle-earth: the best of several dice",
        parameters: &[],
        build: |_, _| Ok(highest_die().into()),
    },
    ReferenceTable {
        name: "to-wound",
        title: "Middle-earth: the roll to wound",
        parameters: &[],
        build: |_, _| Ok(to_wound().into()),
    },
];

fn page(headline: &str, lines: Vec<String>, title: &str, table: Table) -> Report {
    Report {
        lines,
        sections: vec![Section::table(title, table)],
        footer: vec!["2024 and 2018 rules".to_owned(), "no modifiers".to_owned()],
        ..Report::new(headline)
    }
}

fn header(corner: &str, last: u8) -> Table {
    Table::new([corner.to_owned()].into_iter().chain((1..=last).map(|number| number.to_string())))
}

fn duel_outcomes() -> Report {
    let mut table = header("", 6);
    for good in 1..=6 {
        let outcomes = (1..=6).map(|evil| match good.cmp(&evil) {
            Ordering::Greater => "Good",
            Ordering::Equal => "Tie",
            Ordering::Less => "Evil",
        });
        table.push([good.to_string()].into_iter().chain(outcomes.map(str::to_owned)));
    }
    let FirstRoll { higher, tied, .. } = FirstRoll::new(&Sides::from_fn(|_| Hand::of_dice(1)));
    let (good, tied, evil) = (percent(higher.good), percent(tied), percent(higher.evil));
    let lines = vec![
        format!("With one die each: Good {good} · tie {tied} · Evil {evil}"),
        "A tie goes to the higher Fight, and then to a roll-off".to_owned(),
    ];
    page("Who wins the duel roll", lines, "Good's best die down, Evil's across", table)
}

fn highest_die() -> Report {
    let mut table = header("Dice", 6);
    for dice in 1..=6 {
        let cells = Hand::of_dice(dice)
            .best_die()
            .map(|chance| Cell::shaded(percent(Chance::uncertain(chance, 1.0 - chance)), chance));
        table.push([Cell::from(dice.to_string())].into_iter().chain(cells));
    }
    let lines = vec!["The best of n dice is k with chance (k/6)^n - ((k-1)/6)^n".to_owned()];
    page("The chance of each best die", lines, "Dice rolled down, best die across", table)
}

fn to_wound() -> Report {
    let chance = |need| WoundRoll::plain(need).chance();
    let mut table = header("S\\D", HIGHEST_STAT);
    for strength in 1..=HIGHEST_STAT {
        let needs = (1..=HIGHEST_STAT).map(|defence| Need::from_chart(strength, defence));
        let cells = needs.map(|need| Cell::shaded(need.to_string(), chance(need)));
        table.push([Cell::from(strength.to_string())].into_iter().chain(cells));
    }
    let mut needs: Vec<_> =
        (1..=HIGHEST_STAT).map(|defence| Need::from_chart(3, defence)).collect();
    needs.dedup();
    let chances: Vec<_> =
        needs.iter().map(|need| format!("`{need}` {}", fraction(chance(*need)))).collect();
    let lines = vec![
        "`6/4+` is a 6 and then a 4 or more, and `-` cannot wound".to_owned(),
        format!("Chances: {}", chances.join(" · ")),
    ];
    page("The roll needed to wound", lines, "Strength down, Defence across", table)
}
