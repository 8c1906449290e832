//! What was assumed, and what was typed to no effect.

use crate::games::activation::activate::odds::Odds;
use crate::games::activation::activate::question::Question;
use crate::games::activation::rules::{Group, Rules, Tally};
use crate::report::Unused;

pub fn footer(question: &Question) -> Vec<String> {
    let rules = question.rules;
    let stops = match rules {
        Rules::Rampant => Some("the first failure ends the turn"),
        _ => rules.has_commanders().then_some("a commander rolls until the first failure"),
    };
    [rules.title()].into_iter().chain(stops).map(str::to_owned).collect()
}

pub fn assumptions(question: &Question, odds: &Odds) -> Vec<String> {
    let rules = question.rules;
    let but_last = || odds.turn.members.iter().rev().skip(1);
    let is_cut_short = but_last().any(|member| member.actor.can_end_turn);
    let is_endless = odds.spread.bounds.most == usize::MAX;
    let caps_other_things = question.units.is_some() && rules.tally() != Tally::Units;
    let notes = [
        (is_endless, "endless units where no limit is given"),
        (rules.has_blunders(), "double 6 always fails"),
        (rules == Rules::HailCaesar, "margins for 2 and 3 moves are from recollection"),
        (rules == Rules::BlackPowder && is_cut_short, "the general's blunder stops everyone"),
        (rules == Rules::Warmaster && is_cut_short, "the general's failure stops everyone"),
        (question.present().any(|group| group.orders > Some(1)), "-1 for each earlier order"),
        (rules.has_commanders() && question.has_reroll(), "the first failure is re-rolled"),
        (rules == Rules::Oathmark, "any one die passes (from recollection)"),
        (rules == Rules::Oathmark, "a unit that fails still takes one simple action"),
        (
            rules == Rules::SongOfBlades && is_cut_short,
            "two failures in one roll end the turn (from recollection)",
        ),
        (caps_other_things, "no more are counted than the size of the force"),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}

/// A roll that cannot pass is most often a sign of the wrong dice.
pub fn hopeless(question: &Question) -> Option<String> {
    let dice = question.rolled();
    let mut tests = question.present().map(|group| group.target.test());
    let test = tests.find(|test| dice.never_pass(*test))?;
    Some(format!("{test} can never pass on {dice}"))
}

pub fn unused(question: &Question) -> Vec<Unused> {
    let (rules, dice) = (question.rules, question.rolled());
    let is_settled = |group: &Group| {
        group.tests(rules).all(|test| dice.always_pass(test) || dice.never_pass(test))
    };
    let has_general = question.present().any(|group| group.general);
    let last_is_general =
        question.present().last().is_some_and(|last| last.general && last.count == 1);
    let rerolls = question.groups.iter().filter(|group| group.reroll).count();
    let wastes_reroll = match rules {
        Rules::Rampant => rerolls > 0 && question.present().all(is_settled),
        _ => question.present().any(|group| group.reroll && is_settled(group)),
    };
    let notes = [
        (question.groups.iter().any(|group| group.count == 0), Unused::word("0x", "nobody rolls")),
        match rules {
            Rules::HailCaesar => {
                (has_general, Unused::word("general", "here that blunder stops nobody else"))
            }
            _ => (last_is_general, Unused::word("general", "nobody rolls later")),
        },
        (
            rules == Rules::Rampant && rerolls > 1,
            Unused::described("a second `reroll`", "a turn has only one"),
        ),
        (wastes_reroll, Unused::word("reroll", "that roll can go only one way")),
    ];
    let notes = notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note);
    notes.chain(unused_dice(question)).collect()
}

fn unused_dice(question: &Question) -> Option<Unused> {
    let own = question.dice.and(question.rules.dice())?;
    let how = match question.rules.has_pools() {
        true => format!("{own}s: write `dice 3` after a roll for three"),
        false => own.to_string(),
    };
    Some(Unused::described("the `dice` option", format!("{} always rolls {how}", question.rules)))
}
