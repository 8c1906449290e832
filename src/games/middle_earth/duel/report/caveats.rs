//! The rules that moved the number, and the warnings that change its meaning.

use super::rules::Effect::*;
use super::rules::{Edition, Fighter, Group, Side, Stat, has_too_many_supports};
use super::unused::not_counted_warning;
use super::wording::limit_on_might;
use super::{Aim, Odds, Question};
use crate::report::{Facts, applying};

/// The chief assumption about how the sides play.
pub fn policy(question: &Question, odds: &Odds) -> Option<&'static str> {
    let (roll, plans) = (&odds.fight.roll, question.turns > 1 && !odds.turn_at_a_time);
    applying([
        (question.is_strikes_alone(), "the duel is taken as won"),
        (roll.has_might() && plans, "Might is played for the whole fight"),
        (roll.has_might(), "Might goes on the duel first"),
        (roll.has_rerolls(), "re-rolls are played to win"),
    ])
    .next()
}

fn groups(question: &Question) -> impl Iterator<Item = &Group> {
    Side::BOTH.into_iter().flat_map(|side| question.present(side))
}

pub fn assumptions(question: &Question, odds: &Odds) -> Vec<String> {
    let profiles = || groups(question).map(|group| &group.profile);
    let has = |effect| profiles().any(|it| it.has(effect));
    let is_hindered = profiles().any(|it| it.has(TwoHanded) && !it.has(Burly));
    let carries_a_spear = profiles().any(|it| it.carries(Spear) || it.carries(Pike));
    let has_venom = profiles().flat_map(|it| it.rules()).any(|rule| rule.keyword() == "venom");
    let mut declared = groups(question).filter(|group| question.heroic_actions(group) > 0);
    let is_unpaid = declared.any(|group| !group.profile.has_stat(Stat::Might));
    let strikes = Vec::from_iter(Side::BOTH.into_iter().filter_map(|it| odds.fight.strikes(it)));
    let has_choice = strikes.iter().any(|assault| assault.has_choice_of_targets());
    let (roll, is_2024) = (&odds.fight.roll, question.edition == Edition::Of2024);
    let (has_turns, has_might) = (question.turns > 1, roll.has_might());
    let plans = has_turns && !odds.turn_at_a_time;
    let (aim, kills) = match question.aim {
        Aim::Win => ("to be left standing", "the most kills"),
        Aim::Kill => ("to slay a model", "the best chance of a kill"),
        Aim::Survive => ("to lose no model", "the most kills"),
    };
    let strike_die = question.edition.heroic_strike_die();
    let both_uses =
        "Might is spent to win the duel. Both sides then play it for kills, and next for Wounds";
    let rolled = "`rolled` gives the dice as they lie, before modifiers and re-rolls";
    let rows = [
        (is_hindered && is_2024, "a natural 6 ignores the two-handed -1"),
        (is_hindered && !is_2024, "two-handed is -1 even on a 6"),
        (has(RaisesFight), &format!("Heroic Strike adds D{strike_die}")),
        (has(RaisesStrength) && is_2024, "Heroic Strength doubles, for wound rolls only"),
        (has(RaisesStrength) && !is_2024, "Heroic Strength adds D3"),
        (is_unpaid, "a heroic action with no Might typed is taken as paid"),
        (!plans && roll.has_rerolls() && has_might, "re-rolls are played to win"),
        (has_might && strikes.is_empty(), "Might is spent to win the duel"),
        (!plans && has_might && !strikes.is_empty(), both_uses),
        (odds.counsel.is_some(), rolled),
        (plans, &format!("each side plays every choice {aim} by the end of the last turn")),
        (has_turns, "a charge, `prone` and `rolled` count in the first turn only"),
        (has_turns && has(HeroicAction), "heroic actions are declared while Might lasts"),
        (carries_a_spear, "a model whose spear or pike is in brackets fights in front"),
        (has(Barrier) && !is_2024, "Might cannot help a strike over a barrier"),
        (has_venom && is_2024, "Venom's roll after the fight is not counted"),
        (assumes_a_knock_down(question, odds), "with no Strength typed, a charge knocks down"),
        (!plans && has_choice, &format!("the winners choose their targets for {kills}")),
    ];
    applying(rows).map(str::to_owned).collect()
}

fn assumes_a_knock_down(question: &Question, odds: &Odds) -> bool {
    let is_assumed = |winner: &Fighter, loser: &Fighter| {
        let is_unknown =
            loser.strength.is_none() || (winner.is_monstrous_charge && winner.strength.is_none());
        is_unknown && !loser.is_down && winner.knocks_down(loser, None)
    };
    let fighters = question.fighters();
    Side::BOTH.into_iter().filter(|side| odds.fight.assaults[*side].is_some()).any(|side| {
        fighters[side].iter().any(|it| fighters[side.enemy()].iter().any(|to| is_assumed(it, to)))
    })
}

/// Warns of a fight that the rules forbid, and of play that is not the best.
pub fn warned(facts: Facts, question: &Question, odds: &Odds) -> Facts {
    let supports = || groups(question).filter(|it| it.profile.is_support());
    let is_overfull = question.sides.iter().any(|it| has_too_many_supports(it));
    let actions = |group| question.heroic_actions(group);
    let breaches = Vec::from_iter(applying([
        (groups(question).any(|it| actions(it) > 1), "two heroic actions on one model"),
        (supports().any(|it| it.profile.has(Prone)), "a support that is prone"),
        (supports().any(|it| actions(it) > 0), "a heroic action by a support"),
        (is_overfull, "more than one spear, or two pikes, behind one model"),
    ]));
    let forbidden = format!("The rules forbid {}", breaches.join(", and "));
    let is_fixed = odds.sides.iter().any(|side| side.shortcuts.fixed_order);
    let simpler = match (odds.turn_at_a_time, is_fixed) {
        (true, true) => Some("plan: each turn is played as if it were the last, in a fixed order"),
        (true, false) => Some("plan: each turn is played as if it were the last"),
        (false, true) => {
            Some("choose targets: strikes go in a fixed order, the easiest kill first")
        }
        (false, false) => None,
    };
    let limit = odds.sides.iter().filter_map(|side| side.shortcuts.might_limit).min();
    let is_undecided = odds.counsel.is_some() && odds.fight.roll.tie_break.cases().count() > 1;
    let may_be_a_bearer = Side::BOTH.into_iter().any(|side| {
        let mut rules = question.present(side).flat_map(|group| group.profile.rules());
        question.is_alone(side) && rules.any(|rule| rule.row().effects == [Banner])
    });
    facts
        .warn((!breaches.is_empty()).then_some(forbidden))
        .warn(simpler.map(|how| format!("Too big to {how}")))
        .warn(limit.map(|most| limit_on_might(most, " after the duel")))
        .warn(not_counted_warning(question.sides.iter().flatten()))
        .warn(applying([
            (is_undecided, "This is for the likeliest Heroic Strike: type the Fight that it gave"),
            (may_be_a_bearer, "If it holds the banner, type `bearer`"),
        ]))
}
