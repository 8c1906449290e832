//! The answer as it is first seen.

use super::rolls::{Pairing, abridged, pairings, short};
use super::{chart, unused};
use crate::dice::{Chance, ROUNDING};
use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::notation;
use crate::games::middle_earth::rules::{Edition, Group, Rule, Side, Sides, Stat};
use crate::question::Standing;
use crate::report::{Report, Section, decimal, fraction, percent, percent_with_odds};

const MOST_ROLLS: usize = 6;
const MOST_NAMED: usize = 6;

pub fn report(question: &Question, odds: &Odds) -> Report {
    let is_evil_ahead = odds.sides.evil.wins.value() > odds.sides.good.wins.value() + ROUNDING;
    let favourite = if is_evil_ahead { Side::Evil } else { Side::Good };
    let wins = |side: Side| format!("{side} wins {}", percent_with_odds(odds.sides[side].wins));
    let read = |side: Side| format!("{side} · {}", notation::describe(&question.sides[side]));
    let lines = [wins(favourite.enemy()), first_roll(odds), ties(question, odds)];
    let columns = Side::BOTH.map(|side| (side, column(question, odds, side)));
    let columns = columns.into_iter().filter(|(_, lines)| !lines.is_empty());
    Report {
        reading: Side::BOTH.map(read).into(),
        lines: lines.into_iter().chain(what_to_add(question, odds)).collect(),
        sections: columns.map(|(side, lines)| Section::column(side.to_string(), lines)).collect(),
        unused: unused::list(question, &odds.fight),
        chart: Some(chart::chart(odds)),
        assumptions: assumptions(question, odds),
        ..Report::new(wins(favourite))
    }
}

/// Between equal chances to win, the better is the one that trades models, then wounds, better.
pub fn standing(odds: &Odds, side: Side) -> Standing {
    const WORTH_OF_A_WOUND: f64 = 1e-6;
    let (own, other) = (&odds.sides[side], &odds.sides[side.enemy()]);
    let margin = |own: Option<f64>, other: Option<f64>| own.unwrap_or(0.0) - other.unwrap_or(0.0);
    let details = [
        own.kills_any.map(|chance| format!("kills {}", percent(chance))),
        other.kills_any.map(|chance| format!("loses a model {}", percent(chance))),
        (own.might_spent > 0.0).then(|| format!("spends {} Might", decimal(own.might_spent, 2))),
    ];
    let mut details: Vec<_> = details.into_iter().flatten().collect();
    if own.kills_any.is_none() {
        details.insert(0, format!("best dice tied {}", percent(odds.first_roll.tied)));
    }
    Standing {
        chance: Some(own.wins),
        score: margin(own.kills, other.kills) + WORTH_OF_A_WOUND * margin(own.wounds, other.wounds),
        detail: details.join(" · "),
    }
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

fn what_to_add(question: &Question, odds: &Odds) -> Vec<String> {
    let unknown: Vec<_> =
        Side::BOTH.into_iter().filter(|side| odds.fight.assaults[*side].is_none()).collect();
    let advice = |side: Side| {
        let lacks = |group: &Group, stat| group.profile.stat(stat).is_none();
        let mut strikers = question.present(side).filter(|group| group.profile.wounds_on.is_none());
        let mut targets =
            question.present(side.enemy()).filter(|group| !group.profile.is_support());
        let missing = [
            strikers
                .any(|group| lacks(group, Stat::Strength))
                .then(|| format!("Strength (`S4`) to {side}")),
            targets
                .any(|group| lacks(group, Stat::Defence))
                .then(|| format!("Defence (`D5`) to {}", side.enemy())),
        ];
        let missing = missing.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        format!("For {side}'s wounds, add {missing}, or a roll such as `on 5+`")
    };
    match unknown[..] {
        [_, _] => vec![
            "For wounds, give each model Strength and Defence (`S4 D5`), or a roll such as `on 5+`"
                .to_owned(),
        ],
        _ => unknown.into_iter().map(advice).collect(),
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
        let has_declared = question.present(side).any(|group| group.profile.heroic_actions() > 0);
        let besides = if has_declared { ", besides heroic actions" } else { "" };
        lines.push(format!("Spends {} Might on average{besides}", decimal(own.might_spent, 2)));
    }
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
        let name = short(group.label.as_ref().filter(|_| !group.profile.is_support())?);
        let (first, last) = (own.first()?.dies?, own.last()?.dies?);
        Some(match group.count {
            1 => format!("{name} dies {}", percent_with_odds(first)),
            _ => format!("{name}: one dies {}, all {}", percent(first), percent(last)),
        })
    });
    each.collect()
}

fn assumptions(question: &Question, odds: &Odds) -> Vec<String> {
    let groups = || Side::BOTH.into_iter().flat_map(|side| question.present(side));
    let has = |rule| groups().any(|group| group.profile.has(rule));
    let assaults = || Side::BOTH.into_iter().filter_map(|side| odds.fight.assaults[side].as_ref());
    let has_strikes = assaults().any(|assault| !assault.strikers.is_empty());
    let is_hindered =
        |group: &Group| group.profile.has(Rule::TwoHanded) && !group.profile.has(Rule::Burly);
    let is_unpaid = |group: &Group| {
        group.profile.heroic_actions() > 0 && group.profile.stat(Stat::Might).is_none()
    };
    let (two_handed, heroic_strength) = match question.edition {
        Edition::Of2024 => ("a natural 6 ignores the two-handed -1", "Heroic Strength doubles"),
        Edition::Of2018 => ("two-handed is -1 even on a 6", "Heroic Strength adds D3"),
    };
    let roll = &odds.fight.roll;
    let notes = [
        (true, &*format!("{} rules", question.edition)),
        (true, "exact"),
        (groups().any(is_hindered), two_handed),
        (
            has(Rule::HeroicStrike),
            &format!("Heroic Strike adds D{}", question.edition.heroic_strike_die()),
        ),
        (has(Rule::HeroicStrength), heroic_strength),
        (groups().any(is_unpaid), "a heroic action with no Might typed is taken as paid"),
        (roll.has_rerolls(), "re-rolls are played to win"),
        (roll.has_might() && !has_strikes, "Might is spent to win the duel"),
        (
            roll.has_might() && has_strikes,
            "Might is spent to win the duel, then on a killing wound or to survive one",
        ),
        (has(Rule::Charge), "cavalry charges only infantry"),
        (
            assaults().any(|assault| assault.assumes_knock_down),
            "with no Strength typed, a charge knocks down",
        ),
        (
            assaults().any(|assault| assault.targets.len() > 1),
            "models strike and fall in typed order",
        ),
    ]
    .map(|(applies, note)| applies.then(|| note.to_owned()));
    notes.into_iter().flatten().collect()
}
