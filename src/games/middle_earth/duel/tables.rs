//! The duel's reference tables.

use std::cmp::Ordering;

use super::rules::{HIGHEST_STAT, Need, Sides, WoundRoll};
use super::solver::roll::{FirstRoll, Hand};
use crate::budget::Budget;
use crate::dice::Chance;
use crate::notation::{Input, Refusal};
use crate::question::ReferenceTable;
use crate::report::{Cell, Fact, Facts, Figure, Rank, Section, Table, fact};

pub const TABLES: &[ReferenceTable] = &[
    entry("duel-outcomes", "Middle-earth: who wins the duel roll", |_, _| Ok(duel_outcomes())),
    entry("highest-die", "Middle-earth: the best of several dice", |_, _| Ok(highest_die())),
    entry("to-wound", "Middle-earth: the roll to wound", |_, _| Ok(to_wound())),
];

type Build = fn(&Input, &Budget) -> Result<Facts, Refusal>;

const fn entry(name: &'static str, title: &'static str, build: Build) -> ReferenceTable {
    ReferenceTable { name, title, parameters: &[], build }
}

/// A cell for each pair of numbers from 1 to `last`.
fn grid(corner: &str, last: u8, cell: impl Fn(u8, u8) -> Cell) -> Table {
    let header = [corner.to_owned()].into_iter().chain((1..=last).map(|it| it.to_string()));
    let cells = |down| Vec::from_iter((1..=last).map(|across| cell(down, across)));
    Table::of(header, (1..=last).map(|down| [vec![down.to_string().into()], cells(down)].concat()))
}

fn page(headline: &str, title: &str, table: Table) -> Facts {
    let footer = ["2024 and 2018 rules", "no modifiers"];
    Facts::new(headline).sections([Section::table(title, table)]).footer(footer)
}

fn duel_outcomes() -> Facts {
    let table = grid("", 6, |good, evil| match good.cmp(&evil) {
        Ordering::Greater => "Good".into(),
        Ordering::Equal => "Tie".into(),
        Ordering::Less => "Evil".into(),
    });
    let FirstRoll { higher, tied, .. } = FirstRoll::new(&Sides::from_fn(|_| Hand::of_dice(1)));
    let each =
        [format!("Good {}", higher.good), format!("tie {tied}"), format!("Evil {}", higher.evil)];
    page("Who wins the duel roll", "Good's best die down, Evil's across", table)
        .finding(Rank::High, fact!("With one die each: {}", Fact::beside(each)))
        .finding(Rank::High, "A tie goes to the higher Fight, and then to a roll-off")
}

fn highest_die() -> Facts {
    let table = grid("Dice", 6, |dice, face| {
        let chance = Hand::of_dice(dice).best_die()[usize::from(face) - 1];
        Cell::of(Figure::Chance(Chance::uncertain(chance, 1.0 - chance)), chance)
    });
    page("The chance of each best die", "Dice rolled down, best die across", table)
        .finding(Rank::High, "The best of n dice is k with chance (k/6)^n - ((k-1)/6)^n")
}

fn to_wound() -> Facts {
    let chance = |need| WoundRoll::plain(need).chance();
    let table = grid("S\\D", HIGHEST_STAT, |strength, defence| {
        let need = Need::from_chart(strength, defence);
        Cell::shaded(need.to_string(), chance(need))
    });
    let mut needs = Vec::from_iter((1..=HIGHEST_STAT).map(|defence| Need::from_chart(3, defence)));
    needs.dedup();
    let chances = needs.iter().map(|need| format!("`{need}` {}", Figure::Fraction(chance(*need))));
    page("The roll needed to wound", "Strength down, Defence across", table)
        .finding(Rank::High, "`6/4+` is a 6 and then a 4 or more, and `-` cannot wound")
        .finding(Rank::High, fact!("Chances: {}", Fact::beside(chances)))
}
