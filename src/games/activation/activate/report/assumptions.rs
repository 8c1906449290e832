//! What was assumed.

use crate::games::activation::activate::{Odds, Question};
use crate::games::activation::rules::{Group, Rules, Tally};
use crate::report::applying;

pub fn footer(question: &Question) -> impl Iterator<Item = &'static str> {
    let rules = question.rules;
    let stops = match rules {
        _ if question.present().any(|group| group.is_tested_first(rules)) => {
            Some("rallies and wild charges go first, and end no turn")
        }
        Rules::Rampant => Some("the first failure ends the turn"),
        _ if question.is_one_order() || question.moves_needed().is_some() => Some("one order"),
        _ => rules.has_commanders().then_some("a commander rolls until the first failure"),
    };
    [rules.title()].into_iter().chain(stops)
}

pub fn others(question: &Question, odds: &Odds) -> impl Iterator<Item = &'static str> {
    let rules = question.rules;
    let is_cut_short = odds.turn.may_be_cut_short();
    let is_endless = odds.spread.bounds.most == usize::MAX;
    let caps_other_things = question.units.is_some() && rules.counts != Tally::Units;
    let is_song = rules == Rules::SongOfBlades;
    let any = |test: fn(&Group) -> bool| question.present().any(test);
    applying([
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
    ])
}

/// A roll that cannot pass is most often a sign of the wrong dice.
pub fn hopeless(question: &Question) -> Option<String> {
    let dice = question.rolled();
    let mut tests = question.present().flat_map(Group::needs);
    let test = tests.find(|test| dice.never_pass(question.rules.with_naturals(*test)))?;
    Some(format!("{test} can never pass on {dice}"))
}
