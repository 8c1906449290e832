//! What to do with the dice on the table, and with a hand-and-a-half weapon.

use super::fates::{Lead, does, name};
use crate::dice::{Chance, ROUNDING};
use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::duel::question::Aim;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::duel::solver::roll::{Advice, Counsel, Payment, Reroll};
use crate::games::middle_earth::rules::{Side, Sides};
use crate::games::middle_earth::wording::short;
use crate::report::{bold, bold_percent, decimal, percent};

pub fn lead(question: &Question, odds: &Odds) -> Option<Lead> {
    let (title, line) = match odds.counsel.as_ref()? {
        Counsel::Now(advice) => return Some(now(question, odds, advice)),
        Counsel::ByEnemyFace(side, each) => (None, by_enemy_face(question, *side, each)),
        Counsel::TooEarly => (None, "For advice, give every model its `rolled`".to_owned()),
    };
    Some(Lead { title, lines: vec![line] })
}

fn now(question: &Question, odds: &Odds, advice: &Advice) -> Lead {
    let wins = |side: Side| percent(odds.sides[side].wins);
    let standing = advice.wins_if_they_stand;
    let (title, line) = match (advice.reroll, advice.spend) {
        (Some(reroll), spend) => {
            let (side, die) = (reroll.side, die(question, odds, reroll));
            let why = match spend {
                _ if reroll.helps_to_win => format!(", and win {}", wins(side)),
                Some(payment) if payment.side == side => " before spending Might".to_owned(),
                _ => " to draw out Might".to_owned(),
            };
            let otherwise = if_they_stand(question, spend, standing);
            (
                format!("{}: re-roll {die}{why}", name(question, side)),
                Some(format!("If the dice stand, {otherwise}")),
            )
        }
        (None, Some(payment)) => {
            let side = payment.side;
            let result = match standing[side].is_certain() {
                true => "to win".to_owned(),
                false => format!("for a roll-off, and win {}", wins(side)),
            };
            let title =
                format!("{}: spend {} {result}", name(question, side), might(question, payment));
            (title, holds_back(question, odds, standing))
        }
        (None, None) => {
            let side = favourite(standing);
            let opening =
                if standing[side].is_certain() { "Let the dice stand" } else { "Roll off" };
            let title = format!("{opening}: {} {}", does(question, side, "win"), wins(side));
            (title, holds_back(question, odds, standing))
        }
    };
    Lead { title: Some(title), lines: line.into_iter().collect() }
}

fn favourite(wins: Sides<Chance>) -> Side {
    if wins.evil.value() > wins.good.value() + ROUNDING { Side::Evil } else { Side::Good }
}

/// "Aragorn's" or "model 2's".
fn whose(question: &Question, side: Side, model: usize) -> String {
    let group = question.models(side).nth(model).filter(|group| group.count == 1);
    let label = group.and_then(|group| group.label.as_deref()).map(short);
    format!("{}'s", label.unwrap_or_else(|| format!("model {}", model + 1)))
}

fn die(question: &Question, odds: &Odds, Reroll { side, model, face, .. }: Reroll) -> String {
    let pools = &odds.fight.roll.hands[side].pools;
    let is_shared = pools
        .iter()
        .any(|pool| pool.model == model && pool.dice > question.fighters()[side][model].dice);
    let owner = match (pools.len(), is_shared) {
        (1, _) => "the".to_owned(),
        (_, true) => "the warriors'".to_owned(),
        (_, false) => whose(question, side, model),
    };
    face.map_or(format!("{owner} lowest die"), |face| format!("{owner} {face}"))
}

fn might(question: &Question, Payment { side, model, points }: Payment) -> String {
    match question.fighters()[side].iter().filter(|fighter| fighter.might > 0).count() {
        1 => format!("{points} Might"),
        _ => format!("{points} of {} Might", whose(question, side, model)),
    }
}

fn if_they_stand(question: &Question, spend: Option<Payment>, wins: Sides<Chance>) -> String {
    let side = spend.map_or(favourite(wins), |payment| payment.side);
    let result = match wins[side].is_certain() {
        true => does(question, side, "win"),
        false => format!("{} a roll-off {}", does(question, side, "win"), bold_percent(wins[side])),
    };
    spend.map_or(result.clone(), |payment| {
        format!("{result} for {}", bold(might(question, payment)))
    })
}

/// Why a side that is not sure to win does no more.
fn holds_back(question: &Question, odds: &Odds, wins: Sides<Chance>) -> Option<String> {
    Side::BOTH.into_iter().filter(|side| !wins[*side].is_certain()).find_map(|side| {
        let (hand, name) = (&odds.fight.roll.hands[side], name(question, side));
        match wins[side].is_impossible() {
            true if hand.has_might() && question.turns > 1 => {
                Some(format!("{name} should keep its Might"))
            }
            true if hand.has_might() => {
                Some(format!("{name} cannot win, and should keep its Might"))
            }
            true => hand.has_rerolls().then(|| format!("No re-roll can save {name}")),
            false => hand.has_rerolls().then(|| format!("A re-roll is no better for {name}")),
        }
    })
}

/// "If Evil's best is 1–4: stand · 5: spend 1 Might · 6: re-roll".
fn by_enemy_face(question: &Question, side: Side, each: &[Advice]) -> String {
    let in_brief = |advice: &Advice| match (advice.reroll, advice.spend) {
        (Some(reroll), _) if reroll.side == side => "re-roll".to_owned(),
        (Some(reroll), _) if reroll.helps_to_win => "wait for its re-roll".to_owned(),
        (_, Some(payment)) if payment.side == side => format!("spend {}", might(question, payment)),
        _ if advice.wins_if_they_stand[side].is_impossible() => "lost".to_owned(),
        _ => "stand".to_owned(),
    };
    let faces: Vec<(u8, String)> = (1..).zip(each.iter().map(in_brief)).collect();
    let runs = faces.chunk_by(|one, other| one.1 == other.1).map(|run| match run {
        [(first, what), .., (last, _)] => format!("{first}–{last}: {}", bold(what)),
        _ => format!("{}: {}", run[0].0, bold(&run[0].1)),
    });
    format!("If {}'s best die is {}", side.enemy(), runs.collect::<Vec<_>>().join(" · "))
}

/// Whether two hands serve a side's aim better than one.
fn prefers_two_hands(question: &Question, odds: &Odds, side: Side) -> Option<bool> {
    let worth = |odds: &Odds| match question.aim {
        Aim::Win if question.turns > 1 => {
            let stands = odds.turns.as_ref()?.last()?.stands;
            Some(stands[side].value() - stands[side.enemy()].value())
        }
        Aim::Win => Some(odds.trade(side)),
        aim => odds.of_aim(aim, side).map(Chance::value),
    };
    Some(worth(odds.comparisons.two_hands[side].as_deref()?)? > worth(odds)? + ROUNDING)
}

pub fn two_hands(question: &Question, odds: &Odds) -> Option<String> {
    let prefers = |side| prefers_two_hands(question, odds, side) == Some(true);
    let who = match Side::BOTH.map(prefers) {
        [false, false] => return None,
        [true, true] => "both sides".to_owned(),
        [true, false] => name(question, Side::Good),
        [false, true] => name(question, Side::Evil),
    };
    Some(format!("Two hands are better for {who}: `2h`"))
}

pub fn hands_compared(question: &Question, odds: &Odds, side: Side) -> Option<String> {
    let is_better = prefers_two_hands(question, odds, side)?;
    let figures = |odds: &Odds| {
        let own = &odds.sides[side];
        let (kills, wounds) = (decimal(own.kills?, 2), decimal(own.wounds?, 2));
        Some(format!("wins {}, deals {wounds} wounds and slays {kills}", percent(own.wins)))
    };
    Some(format!(
        "{} better for {}. With two it {}; with one it {}",
        if is_better { "Two hands are" } else { "One hand is" },
        name(question, side),
        figures(odds.comparisons.two_hands[side].as_deref()?)?,
        figures(odds)?,
    ))
}
