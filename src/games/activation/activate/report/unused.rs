//! What was typed to no effect.

use std::mem::take;

use crate::games::activation::activate::Question;
use crate::games::activation::rules::{Dice, Group, Rules, Test};
use crate::question::{CHANGES_NOTHING, Trial};
use crate::report::{Unused, applying};

/// All that the words under trial can change.
#[derive(PartialEq)]
struct Setup {
    dice: Dice,
    has_army_reroll: bool,
    groups: Vec<Rolls>,
}

#[derive(PartialEq)]
struct Rolls {
    tests: Vec<Test>,
    has_reroll: bool,
    may_stop_another: bool,
}

fn set_up(question: &Question) -> Setup {
    let (rules, dice) = (question.rules, question.rolled());
    let is_open = |group: &Group| {
        group.tests(rules).any(|test| !dice.always_pass(test) && !dice.never_pass(test))
    };
    let groups = question.present().rev().enumerate().map(|(later, group)| Rolls {
        tests: group.tests(rules).filter(|_| group.pool() > group.sure_dice(rules)).collect(),
        has_reroll: group.reroll && rules.has_commanders() && is_open(group),
        may_stop_another: group.may_end_turn(rules) && (later > 0 || group.count > 1),
    });
    let has_army_reroll = question.has_army_reroll() && question.present().any(is_open);
    Setup { dice, has_army_reroll, groups: groups.collect() }
}

pub fn unused(question: &Question) -> Vec<Unused> {
    let (rules, mut trial) = (question.rules, Trial::new(question, &set_up));
    let mut groups = question.groups.clone();
    let mut wastes = |flag: fn(&mut Group) -> &mut bool| {
        let typed = (0..groups.len()).filter(|at| groups[*at].count > 0 && *flag(&mut groups[*at]));
        !trial.words(typed, |it, at| take(flag(&mut it.groups[*at]))).is_empty()
    };
    let (general, leader) = (wastes(|it| &mut it.general), wastes(|it| &mut it.leader));
    let (own, armys) = (wastes(|it| &mut it.reroll), wastes(|it| &mut it.army_reroll));
    let lost_the_armys = question.has_army_reroll() && !trial.rest.has_army_reroll();
    let reroll = lost_the_armys || (own && rules.has_commanders());
    let second = (own || armys) && question.army_rerolls() > 1;
    let dice = trial.is_unused(|it| it.rules.dice.is_some() && it.dice.take().is_some());

    let general_reason = match rules {
        Rules::HailCaesar => "here that blunder stops nobody else",
        _ => "nobody rolls later",
    };
    let dice_reason = rules.dice.map_or(CHANGES_NOTHING.to_owned(), |own| match rules.has_pools {
        true => format!("{rules} always rolls {own}s: write `dice 3` after a roll for three"),
        false => format!("{rules} always rolls {own}"),
    });
    Vec::from_iter(applying([
        (question.groups.iter().any(|group| group.count == 0), Unused::word("0x", "nobody rolls")),
        (general, Unused::word("general", general_reason)),
        (second, Unused::described("a second `reroll`", "a turn has only one")),
        (reroll, Unused::word("reroll", "that roll can go only one way")),
        (leader, Unused::word("leader", "+1 changes no roll of that model's")),
        (dice, Unused::described("the `dice` option", dice_reason)),
    ]))
}
