//! Won, tied and lost, how the ties fall, and each side's wounds.

use crate::dice::Chance;
use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::rules::{Side, Sides};
use crate::report::{Bar, Chart, Column, Marker, Panel, Plot, Share, Tint, decimal, percent};

const TINTS: Sides<Tint> = Sides { good: Tint::First, evil: Tint::Second };
const PALE_TINTS: Sides<Tint> = Sides { good: Tint::FirstPale, evil: Tint::SecondPale };

pub fn chart(odds: &Odds) -> Chart {
    let roll = &odds.fight.roll;
    let mut bars = Vec::new();
    if roll.has_rerolls() || roll.has_might() {
        let wins = |side| Share {
            label: format!("{side} wins"),
            chance: odds.sides[side].wins,
            tint: TINTS[side],
        };
        bars.push(("Who wins the duel", Side::BOTH.map(wins).into()));
        bars.push(("The first roll, before re-rolls and Might", first_roll(odds)));
    } else {
        bars.push(("Who wins the duel", first_roll(odds)));
    }
    let mut sentences: Vec<_> =
        bars.iter().map(|(title, shares)| in_words(title, shares)).collect();
    let panel =
        |(title, shares): (&str, _)| Panel { title: title.to_owned(), plot: Plot::Shares(shares) };
    let mut panels: Vec<_> = bars.into_iter().map(panel).collect();
    for side in Side::BOTH {
        if let Some((panel, sentence)) = wounds(odds, side) {
            panels.push(panel);
            sentences.push(sentence);
        }
    }
    Chart { alt_text: sentences.join(" "), panels }
}

fn first_roll(odds: &Odds) -> Vec<Share> {
    let (first, tie_break) = (&odds.first_roll, &odds.fight.roll.tie_break);
    let higher = |side| Share {
        label: format!("{side} higher"),
        chance: first.higher[side],
        tint: TINTS[side],
    };
    let tied = |side: Side| {
        let share = |side| first.tied.value() * tie_break.share(side);
        let chance =
            Chance::exact(share(side), share(side.enemy()) + first.tied.complement().value());
        Share { label: format!("Tie to {side}"), chance, tint: PALE_TINTS[side] }
    };
    let shares = [higher(Side::Good), tied(Side::Good), tied(Side::Evil), higher(Side::Evil)];
    shares.into_iter().filter(|share| !share.chance.is_impossible()).collect()
}

fn in_words(title: &str, shares: &[Share]) -> String {
    let each: Vec<_> =
        shares.iter().map(|share| format!("{} {}", share.label, percent(share.chance))).collect();
    format!("{title}: {}.", each.join(", "))
}

fn wounds(odds: &Odds, side: Side) -> Option<(Panel, String)> {
    let own = &odds.sides[side];
    let mean = own.wounds_if_wins.filter(|mean| *mean > 0.0)?;
    let label = format!("mean {}", decimal(mean, 2));
    let plot = if own.by_wounds.is_empty() {
        let rolls = odds.fight.assaults[side].as_ref()?.most_rolls();
        let (length, figure) = (mean / rolls as f64, label);
        Plot::Bars(vec![Bar { label: format!("Of {rolls} rolls"), length, figure, is_best: false }])
    } else {
        let column =
            |(at, chance)| Column { at, chance: chance / own.wins.value(), tint: TINTS[side] };
        Plot::Columns {
            columns: (0..).zip(own.by_wounds.iter().copied()).map(column).collect(),
            captions: vec!["wounds, before Fate".to_owned()],
            markers: vec![Marker { at: mean, label }],
        }
    };
    let title = format!("{side}'s wounds if it wins");
    let sentence = format!("{title}: {} on average.", decimal(mean, 2));
    Some((Panel { title, plot }, sentence))
}
