//! Advice on the dice that are down, and on a hand-and-a-half weapon.

use super::names::favourite;
use super::rules::{Side, Sides};
use super::solver::roll::{Advice, Counsel, Payment, Reroll};
use super::wording::short;
use super::{Aim, Odds, Question};
use crate::dice::{Chance, ROUNDING};
use crate::report::Figure::Decimal;
use crate::report::{Fact, applying, fact};

/// If every die is down: what to do, and then why.
pub fn now(question: &Question, odds: &Odds) -> Option<Vec<Fact>> {
    let advice = odds.counsel.as_ref()?.for_now()?;
    let (wins, standing) = (|side: Side| odds.sides[side].wins, advice.wins_if_they_stand);
    let side = advice.spend.map_or(favourite(|side| standing[side]), |payment| payment.side);
    let (is_sure, cost) = (standing[side].is_certain(), advice.spend.map(|it| might(question, it)));
    let (name, it_wins) = (question.name(side), question.does(side, "win"));
    if let Some(reroll) = advice.reroll {
        let why = match advice.spend {
            _ if reroll.helps_to_win => fact!(", and win {}", wins(reroll.side)),
            Some(payment) if payment.side == reroll.side => " before spending Might".into(),
            _ => " to draw out Might".into(),
        };
        let roll_off = (!is_sure).then(|| fact!(" a roll-off {}", standing[side]));
        let cost = cost.map(|cost| fact!(" for {}", Fact::term(cost)));
        return Some(vec![
            fact!("{}: re-roll {}{}", question.name(reroll.side), die(question, odds, reroll), why),
            fact!("If the dice stand, {it_wins}{}{}", roll_off, cost),
        ]);
    }
    let step = match (cost, is_sure) {
        (Some(cost), true) => fact!("{name}: spend {cost} to win"),
        (Some(cost), false) => fact!("{name}: spend {cost} for a roll-off, and win {}", wins(side)),
        (None, true) => fact!("Let the dice stand: {it_wins} {}", wins(side)),
        (None, false) => fact!("Roll off: {it_wins} {}", wins(side)),
    };
    Some([step].into_iter().chain(holds_back(question, odds, standing)).collect())
}

/// If only some of the dice are down.
pub fn so_far(question: &Question, odds: &Odds) -> Option<Fact> {
    match odds.counsel.as_ref()? {
        Counsel::Now(_) => None,
        Counsel::ByEnemyFace(side, each) => Some(by_enemy_face(question, *side, each)),
        Counsel::TooEarly => Some("For advice, give every model its `rolled`".into()),
    }
}

/// "Aragorn's" or "model 2's".
fn whose(question: &Question, side: Side, model: usize) -> String {
    let group = question.models(side).nth(model).filter(|group| group.count == 1);
    let label = group.and_then(|group| group.label.as_deref()).map(short);
    format!("{}'s", label.unwrap_or_else(|| format!("model {}", model + 1)))
}

fn die(question: &Question, odds: &Odds, Reroll { side, model, face, .. }: Reroll) -> String {
    let pools = &odds.fight.roll.hands[side].pools;
    let own_dice = question.fighters()[side][model].dice;
    let is_shared = pools.iter().any(|pool| pool.model == model && pool.dice > own_dice);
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

/// Why a side that is not sure to win does no more.
fn holds_back(question: &Question, odds: &Odds, wins: Sides<Chance>) -> Option<Fact> {
    Side::BOTH.into_iter().filter(|side| !wins[*side].is_certain()).find_map(|side| {
        let (hand, name) = (&odds.fight.roll.hands[side], question.name(side));
        let is_lost = wins[side].is_impossible();
        let keeps_might = is_lost && hand.has_might();
        applying([
            (keeps_might && question.turns > 1, fact!("{name} should keep its Might")),
            (keeps_might, fact!("{name} cannot win, and should keep its Might")),
            (is_lost && hand.has_rerolls(), fact!("No re-roll can save {name}")),
            (hand.has_rerolls(), fact!("A re-roll is no better for {name}")),
        ])
        .next()
    })
}

/// "If Evil's best is 1–4: stand · 5: spend 1 Might · 6: re-roll".
fn by_enemy_face(question: &Question, side: Side, each: &[Advice]) -> Fact {
    let in_brief = |advice: &Advice| match (advice.reroll, advice.spend) {
        (Some(reroll), _) if reroll.side == side => "re-roll".to_owned(),
        (Some(reroll), _) if reroll.helps_to_win => "wait for its re-roll".to_owned(),
        (_, Some(payment)) if payment.side == side => format!("spend {}", might(question, payment)),
        _ if advice.wins_if_they_stand[side].is_impossible() => "lost".to_owned(),
        _ => "stand".to_owned(),
    };
    let faces: Vec<(u8, String)> = (1..).zip(each.iter().map(in_brief)).collect();
    let runs = faces.chunk_by(|one, other| one.1 == other.1).map(|run| match run {
        [(first, what), .., (last, _)] => fact!("{first}–{last}: {}", Fact::term(what)),
        _ => fact!("{}: {}", run[0].0.to_string(), Fact::term(&run[0].1)),
    });
    fact!("If {}'s best die is {}", side.enemy().to_string(), Fact::beside(runs))
}

/// Whether two hands serve a side's aim better than one.
fn prefers_two_hands(question: &Question, odds: &Odds, side: Side) -> Option<bool> {
    let value = |odds: &Odds| match question.aim {
        Aim::Win if question.turns > 1 => {
            let stands = odds.last_turn()?.stands;
            Some(stands[side].value() - stands[side.enemy()].value())
        }
        Aim::Win => Some(odds.trade(side)),
        aim => odds.of_aim(aim, side).map(Chance::value),
    };
    Some(value(odds.comparisons[side].two_hands.as_deref()?)? > value(odds)? + ROUNDING)
}

pub fn two_hands(question: &Question, odds: &Odds) -> Option<String> {
    let prefers = |side| prefers_two_hands(question, odds, side) == Some(true);
    let who = match Side::BOTH.map(prefers) {
        [false, false] => return None,
        [true, true] => "both sides".to_owned(),
        [true, false] => question.name(Side::Good),
        [false, true] => question.name(Side::Evil),
    };
    Some(format!("Two hands are better for {who}: `2h`"))
}

pub fn hands_compared(question: &Question, odds: &Odds, side: Side) -> Option<String> {
    let is_better = prefers_two_hands(question, odds, side)?;
    let figures = |odds: &Odds| {
        let own = &odds.sides[side];
        let (kills, wounds) = (Decimal(own.kills?, 2), Decimal(own.wounds?, 2));
        Some(format!("wins {}, deals {wounds} wounds and slays {kills}", own.wins))
    };
    let (one, two) = (figures(odds)?, figures(odds.comparisons[side].two_hands.as_deref()?)?);
    let (which, name) =
        (if is_better { "Two hands are" } else { "One hand is" }, question.name(side));
    Some(format!("{which} better for {name}. With two it {two}; with one it {one}"))
}
