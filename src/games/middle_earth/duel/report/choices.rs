//! What the choices in a fight come to: whom to strike, and what Might buys.

use super::fates::{does, name};
use super::{advice, rolls};
use crate::dice::Chance;
use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::duel::question::Aim;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::rules::{Side, Stat};
use crate::report::{bold_percent, decimal, percent};

pub fn lines(question: &Question, odds: &Odds) -> Vec<String> {
    let might = Side::BOTH.into_iter().filter_map(|side| cost_of_might(question, odds, side));
    let targets = Side::BOTH.into_iter().filter_map(|side| {
        Some(format!(
            "{} {} first",
            does(question, side, "strike"),
            first_target(question, odds, side)?
        ))
    });
    let targets = Some(targets.collect::<Vec<_>>().join(" · ")).filter(|line| !line.is_empty());
    let others = [targets, other_fights(question, odds), advice::two_hands(question, odds)];
    might.chain(others.into_iter().flatten()).collect()
}

/// Where it has a choice that matters.
pub fn first_target(question: &Question, odds: &Odds, side: Side) -> Option<String> {
    let has_choice = odds.fight.assaults[side].as_ref()?.has_choice_of_targets();
    let model = odds.sides[side].strikes_first.filter(|_| has_choice)?;
    Some(rolls::name(&question.sides[side.enemy()], model, Stat::Defence))
}

/// "Aragorn spends 1.2 Might. With none: wins 61.0%, kills 6.8%".
fn cost_of_might(question: &Question, odds: &Odds, side: Side) -> Option<String> {
    // With every die down, the title says what to spend.
    let kept = odds.keeping_might(side).filter(|_| !odds.has_advice())?;
    let (own, last) = (&kept.sides[side], kept.turns.as_ref().and_then(|turns| turns.last()));
    let shown = |verb: &str, chance: Option<Chance>| Some(format!("{verb} {}", percent(chance?)));
    let kills = shown("kills", kept.of_aim(Aim::Kill, side));
    let figures = match question.aim_of(side) {
        Aim::Win if question.turns > 1 => [
            shown("lasts", last.map(|turn| turn.stands[side])),
            shown("the enemy", last.map(|turn| turn.stands[side.enemy()])),
        ],
        Aim::Win => [shown("wins", Some(own.wins)), kills],
        Aim::Kill => [kills, None],
        Aim::Survive => [shown("loses nobody", kept.of_aim(Aim::Survive, side)), None],
    };
    let figures: Vec<_> = figures.into_iter().flatten().collect();
    let spends =
        format!("{} {} Might", does(question, side, "spend"), decimal(odds.might_spent(side), 1));
    Some(if figures.is_empty() {
        spends
    } else {
        format!("{spends}. With none: {}", figures.join(", "))
    })
}

/// Where no Fight was typed.
fn other_fights(question: &Question, odds: &Odds) -> Option<String> {
    let wins = |higher: Side| {
        Some(bold_percent(odds.comparisons.higher_fight[higher].as_ref()?.sides.good.wins))
    };
    let (higher, lower) = (wins(Side::Good)?, wins(Side::Evil)?);
    Some(format!(
        "{} with the higher Fight wins {higher}, and with the lower {lower}",
        name(question, Side::Good)
    ))
}
