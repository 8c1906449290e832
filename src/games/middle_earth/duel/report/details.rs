//! The figures that the answer leaves out.

use super::rolls::{Pairing, pairings};
use super::{advice, lasting};
use crate::dice::{Chance, ROUNDING};
use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::duel::question::{Kind, Question};
use crate::games::middle_earth::notation;
use crate::games::middle_earth::rules::{Role, Side, Sides};
use crate::games::middle_earth::wording::{abridged, short};
use crate::report::{Section, decimal, fraction, percent, percent_with_odds};

const MOST_ROLLS: usize = 6;
const MOST_NAMED: usize = 6;

pub fn details(question: &Question, odds: &Odds) -> Vec<Section> {
    let side = |side: Side| {
        let opening = [
            notation::describe(&question.sides[side], Role::Fighter),
            format!("Wins {}", percent_with_odds(odds.sides[side].wins)),
        ];
        Section::column(side.to_string(), opening.into_iter().chain(column(question, odds, side)))
    };
    let hands =
        Side::BOTH.into_iter().filter_map(|side| advice::hands_compared(question, odds, side));
    let roll = [first_roll(odds), ties(question, odds)].into_iter().chain(hands);
    let roll = (!question.is_strikes_alone()).then(|| Section::lines("The duel roll", roll));
    let first_turn = roll.into_iter().chain(Side::BOTH.map(side));
    lasting::table(question, odds).into_iter().chain(first_turn).collect()
}

fn first_roll(odds: &Odds) -> String {
    let roll = &odds.fight.roll;
    let before = match (roll.has_rerolls(), roll.has_might()) {
        (true, true) => " before re-rolls and Might",
        (true, false) => " before re-rolls",
        (false, true) => " before Might",
        (false, false) => "",
    };
    let Sides { good, evil } = Sides::from_fn(|side| percent(odds.first_roll.higher[side]));
    let tied = percent(odds.first_roll.tied);
    format!("Best die{before}: Good higher {good} · tied {tied} · Evil higher {evil}")
}

pub fn ties(question: &Question, odds: &Odds) -> String {
    let tie_break = &odds.fight.roll.tie_break;
    let fighters = question.fighters();
    let fight = Sides::from_fn(|side| {
        let values = fighters[side].iter().map(|fighter| fighter.fight.values());
        let least = values.clone().filter_map(Iterator::min).max().unwrap_or(0);
        let most = values.flatten().max().unwrap_or(0);
        if least == most { least.to_string() } else { format!("{least}–{most}") }
    });
    let roll_off = match tie_break.favoured {
        Some(side) => {
            format!("{side} wins {} with an elven weapon", fraction(tie_break.roll_off()[side]))
        }
        None => "even".to_owned(),
    };
    match Side::BOTH.into_iter().find(|side| tie_break.higher_fight[*side] == 1.0) {
        Some(side) => format!("Ties go to {side}: Fight {} v {}", fight[side], fight[side.enemy()]),
        None if question.kind == Kind::EqualFight && tie_break.equal_fight == 1.0 => {
            format!("Ties are a roll-off at equal Fight: {roll_off}")
        }
        None if tie_break.equal_fight == 1.0 => {
            format!("Ties are a roll-off at Fight {}: {roll_off}", fight.good)
        }
        None => {
            let share =
                percent(Chance::exact(tie_break.share(Side::Good), tie_break.share(Side::Evil)));
            format!(
                "Good takes {share} of ties: Fight {} v {} after Heroic Strike",
                fight.good, fight.evil
            )
        }
    }
}

fn column(question: &Question, odds: &Odds, side: Side) -> Vec<String> {
    let own = &odds.sides[side];
    let mut lines = match &odds.fight.assaults[side] {
        None => Vec::new(),
        Some(assault) if assault.strikers.is_empty() => vec!["Makes no strikes".to_owned()],
        Some(assault) => {
            let rolls = pairings(question, side, assault).iter().map(Pairing::in_words).collect();
            [abridged(rolls, MOST_ROLLS), harm_done(question, odds, side)].concat()
        }
    };
    if odds.fight.roll.hands[side].has_might() {
        let has_declared = question.present(side).any(|group| question.heroic_actions(group) > 0);
        let besides = if has_declared { ", besides heroic actions" } else { "" };
        lines.push(format!("Spends {} Might on average{besides}", decimal(own.might_spent, 2)));
    }
    lines.extend(
        super::choices::first_target(question, odds, side).map(|it| format!("Strikes {it} first")),
    );
    lines.extend(abridged(deaths(question, odds, side), MOST_NAMED));
    lines
}

fn harm_done(question: &Question, odds: &Odds, side: Side) -> Vec<String> {
    let own = &odds.sides[side];
    let (Some(wounds), Some(kills), Some(any), Some(all)) =
        (own.wounds, own.kills, own.kills_any, own.kills_all)
    else {
        return Vec::new();
    };
    let if_wins = own.wounds_if_wins.map(|mean| format!(" ({} if it wins)", decimal(mean, 2)));
    let mut lines =
        vec![format!("{} wounds on average{}", decimal(wounds, 2), if_wins.unwrap_or_default())];
    match question.targets(side.enemy()) {
        1 if kills > all.value() + ROUNDING => lines.extend([
            format!("Chance to kill {}", percent_with_odds(all)),
            format!("{} slain on average, with supports", decimal(kills, 2)),
        ]),
        1 => lines.push(format!("Chance to kill {}", percent_with_odds(all))),
        targets => lines.extend([
            format!("Kills at least one {}", percent_with_odds(any)),
            format!(
                "Kills {} {}",
                if targets == 2 { "both" } else { "all" },
                percent_with_odds(all)
            ),
            format!("{} slain on average", decimal(kills, 2)),
        ]),
    }
    lines
}

/// The chance that each labelled model dies. Of a group, it is the first and the last to fall.
fn deaths(question: &Question, odds: &Odds, side: Side) -> Vec<String> {
    let mut models = odds.sides[side].models.iter();
    let each = question.present(side).filter_map(|group| {
        let own: Vec<_> = models.by_ref().take(group.count as usize).collect();
        let (first, last) = (own.first()?.dies?, own.last()?.dies?);
        if group.profile.is_support() {
            let likeliest = own
                .iter()
                .filter_map(|it| it.dies)
                .max_by(|one, other| one.value().total_cmp(&other.value()))?;
            return (!likeliest.is_impossible())
                .then(|| format!("A support dies {}", percent(likeliest)));
        }
        let name = short(group.label.as_ref()?);
        Some(match group.count {
            1 => format!("{name} dies {}", percent_with_odds(first)),
            _ => format!("{name}: one dies {}, all {}", percent(first), percent(last)),
        })
    });
    each.collect()
}
