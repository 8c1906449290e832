//! What was assumed, and what was typed to no effect.

use crate::games::activation::activate::odds::Odds;
use crate::games::activation::activate::question::Question;
use crate::games::activation::rules::{Group, Rules, Tally};
use crate::report::Unused;

pub fn footer(question: &Question) -> Vec<String> {
    let rules = question.rules;
    let stops = match rules {
        _ if question.present().any(|group| group.is_tested_first(rules)) => {
            Some("rallies and wild charges go first, and end no turn")
        }
        Rules::Rampant => Some("the first failure ends the turn"),
        _ if question.is_one_order() || question.moves_needed().is_some() => Some("one order"),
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
    let is_song = rules == Rules::SongOfBlades;
    let any = |test: fn(&Group) -> bool| question.present().any(test);
    let notes = [
        (is_endless, "endless units where no limit is given"),
        (rules.rolls_under(), "double 6 always fails"),
        (rules == Rules::PikeAndShotte, "played as Black Powder (from recollection)"),
        (rules == Rules::HailCaesar, "margins for 2 and 3 moves are from recollection"),
        (
            rules.played_as() == Rules::BlackPowder && is_cut_short,
            "the general's blunder stops everyone",
        ),
        (rules == Rules::Warmaster && is_cut_short, "the general's failure stops everyone"),
        (any(|group| group.orders > Some(1)), "-1 for each earlier order"),
        (any(|group| !group.then.is_empty()), "each order needs just the roll typed"),
        (any(|group| group.brigade.is_some()), "one roll serves a whole brigade"),
        (rules.has_commanders() && any(|group| group.reroll), "the first failure is re-rolled"),
        (
            rules.has_commanders() && question.has_army_reroll(),
            "the army's re-roll goes on the turn's first failure (from recollection)",
        ),
        (rules == Rules::Oathmark, "any one die passes (from recollection)"),
        (rules == Rules::Oathmark, "a unit that fails still takes one simple action"),
        (is_song, "a 1 always fails, and a 6 always passes"),
        (is_song && is_cut_short, "two failures in one roll end the turn"),
        (is_song && any(|group| group.leader), "a leader near by gives +1 (from recollection)"),
        (is_song && any(|group| group.hero), "one of a hero's dice passes (from recollection)"),
        (caps_other_things, "no more are counted than the size of the force"),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}

/// A roll that cannot pass is most often a sign of the wrong dice.
pub fn hopeless(question: &Question) -> Option<String> {
    let dice = question.rolled();
    let mut tests = question.present().flat_map(Group::needs);
    let test = tests.find(|test| dice.never_pass(question.rules.with_naturals(*test)))?;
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
    let wastes_reroll = (question.has_army_reroll() && question.present().all(is_settled))
        || (rules.has_commanders() && question.present().any(|it| it.reroll && is_settled(it)));
    let wastes_leader = question.present().any(|group| {
        let is_same = group.tests(rules).eq([rules.with_naturals(group.target.test())]);
        group.leader && (is_same || group.pool() == group.sure_dice(rules))
    });
    let notes = [
        (question.groups.iter().any(|group| group.count == 0), Unused::word("0x", "nobody rolls")),
        match rules {
            Rules::HailCaesar => {
                (has_general, Unused::word("general", "here that blunder stops nobody else"))
            }
            _ => (last_is_general, Unused::word("general", "nobody rolls later")),
        },
        (
            question.army_rerolls() > 1,
            Unused::described("a second `reroll`", "a turn has only one"),
        ),
        (wastes_reroll, Unused::word("reroll", "that roll can go only one way")),
        (wastes_leader, Unused::word("leader", "+1 changes no roll of that model's")),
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
