//! Who wins, and who dies.

use super::fates::{does, fates, name};
use super::lasting;
use crate::dice::Chance;
use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::notation;
use crate::games::middle_earth::rules::{Side, Sides};
use crate::games::middle_earth::wording::fate_chart;
use crate::report::{Bar, Chart, Plot, Share, Tint, percent};

const TINTS: Sides<Tint> = Sides { good: Tint::First, evil: Tint::Second };
/// In characters. A longer reading leaves a phone room for one bar only.
const LONG_READING: usize = 150;

fn strikes_chart(question: &Question, odds: &Odds) -> Chart {
    let own = &odds.sides.good;
    let [dies, hurt] = [own.kills_any, own.hurts].map(|it| it.unwrap_or(Chance::IMPOSSIBLE));
    let title = format!("{} {}", does(question, Side::Good, "kill"), percent(dies));
    lasting::chart(question, odds).unwrap_or_else(|| fate_chart(&title, dies, hurt))
}

pub fn chart(question: &Question, odds: &Odds, favourite: Side) -> Chart {
    if question.is_strikes_alone() {
        return strikes_chart(question, odds);
    }
    let shares = Side::BOTH.map(|side| Share {
        label: name(question, side),
        chance: odds.sides[side].wins,
        tint: TINTS[side],
    });
    let title =
        format!("{} {}", does(question, favourite, "win"), percent(odds.sides[favourite].wins));
    let who_wins = format!("Who wins: {}.", Share::in_words(&shares));
    let reading = Side::BOTH.map(|side| notation::write(&question.sides[side]).chars().count());
    if reading.iter().sum::<usize>() > LONG_READING {
        return Chart::single(title, Plot::Shares(shares.into()), who_wins);
    } else if let Some(chart) = lasting::chart(question, odds) {
        return chart;
    }
    let bar = |label, chance: Chance, tint| Bar {
        label,
        length: chance.value(),
        is_a_chance: true,
        figure: percent(chance),
        tint,
    };
    // More models make a longer reading, which needs the room on a phone.
    let groups: usize = Side::BOTH.iter().map(|side| question.present(*side).count()).sum();
    let bars_a_side = if groups > 2 { 1 } else { 2 };
    // A fate has the colour of the side that deals it.
    let fates = [favourite.enemy(), favourite].into_iter().flat_map(|side| {
        let each = fates(question, odds, side).into_iter().take(bars_a_side);
        each.map(move |fate| {
            bar(format!("{} {}", fate.subject, fate.predicate), fate.chance, TINTS[side.enemy()])
        })
    });
    let mut bars: Vec<_> = fates.collect();
    if bars.is_empty() {
        let higher = |side: Side| {
            bar(format!("{side} rolls higher"), odds.first_roll.higher[side], TINTS[side])
        };
        bars = vec![
            higher(Side::Good),
            bar("The dice tie".to_owned(), odds.first_roll.tied, Tint::Neutral),
            higher(Side::Evil),
        ];
    }
    Chart {
        title,
        alt_text: format!("{who_wins} {}.", Bar::in_words(&bars)),
        plots: vec![Plot::Shares(shares.into()), Plot::Bars(bars)],
    }
}
