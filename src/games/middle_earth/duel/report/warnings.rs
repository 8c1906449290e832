//! What changes the meaning of the figures: a fight that the rules forbid, or play that is not best.

use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::not_counted;
use crate::games::middle_earth::rules::{Effect, Group, Side, has_too_many_supports, is_shielding};
use crate::games::middle_earth::wording::limit_on_might;

pub fn warnings(question: &Question, odds: &Odds) -> Vec<String> {
    let any = |holds: &dyn Fn(&Group) -> bool| {
        Side::BOTH.into_iter().any(|side| question.present(side).any(holds))
    };
    let is_overfull = |side: Side| {
        has_too_many_supports(&question.sides[side]) && !is_shielding(&question.sides[side])
    };
    let breaches = [
        (any(&|it| question.heroic_actions(it) > 1), "two heroic actions on one model"),
        (any(&|it| it.profile.is_support() && it.profile.is_prone()), "a support that is prone"),
        (
            any(&|it| it.profile.is_support() && question.heroic_actions(it) > 0),
            "a heroic action by a support",
        ),
        (
            Side::BOTH.into_iter().any(is_overfull),
            "more than one spear, or two pikes, behind one model",
        ),
    ];
    let breaches: Vec<_> =
        breaches.into_iter().filter_map(|(holds, what)| holds.then_some(what)).collect();
    let forbidden =
        (!breaches.is_empty()).then(|| format!("The rules forbid {}", breaches.join(", and ")));

    let limit =
        Side::BOTH.into_iter().filter_map(|side| odds.sides[side].shortcuts.might_limit).min();
    let is_undecided = odds.counsel.is_some() && odds.fight.roll.tie_break.cases().count() > 1;
    let strike = is_undecided
        .then(|| "This is for the likeliest Heroic Strike: type the Fight that it gave".to_owned());
    let bearer = Side::BOTH.into_iter().any(|side| is_alone_with_a_banner(question, side));
    let bearer = bearer.then(|| "If it holds the banner, type `bearer`".to_owned());
    let is_fixed = Side::BOTH.into_iter().any(|side| odds.sides[side].shortcuts.fixed_order);
    let simpler = match (odds.turn_at_a_time, is_fixed) {
        (true, true) => {
            Some("Too big to plan: each turn is played as if it were the last, in a fixed order")
        }
        (true, false) => Some("Too big to plan: each turn is played as if it were the last"),
        (false, true) => {
            Some("Too big to choose targets: strikes go in a fixed order, the easiest kill first")
        }
        (false, false) => None,
    };
    let limit = limit.map(|most| limit_on_might(most, " after the duel"));
    let not_counted = not_counted::warning(question.sides.good.iter().chain(&question.sides.evil));
    [forbidden, simpler.map(str::to_owned), limit, not_counted, strike, bearer]
        .into_iter()
        .flatten()
        .collect()
}

fn is_alone_with_a_banner(question: &Question, side: Side) -> bool {
    let mut rules = question.present(side).flat_map(|group| group.profile.rules());
    question.models(side).count() == 1 && rules.any(|rule| rule.row().effects == [Effect::Banner])
}
