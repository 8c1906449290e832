//! The steps from the dice of one shot to the volley.

use super::odds::Odds;
use super::question::Question;
use crate::games::middle_earth::notation;
use crate::games::middle_earth::rules::{Need, Role};
use crate::games::middle_earth::solver::{Blow, Purpose};
use crate::games::middle_earth::wording::abridged;
use crate::report::{Section, decimal, fraction, percent};

const MOST_SHOWN: usize = 6;

pub fn working(question: &Question, odds: &Odds) -> Vec<Section> {
    let mut each = Vec::new();
    for striker in &odds.assault.strikers {
        let who =
            notation::describe(&question.shooters[striker.model..=striker.model], Role::Shooter);
        for blow in striker.all_blows() {
            let line = format!("`{who}`: {}", one_shot(blow));
            if !each.contains(&line) {
                each.push(line);
            }
        }
    }
    let how = if odds.assault.has_might() { ", with the best use of Might," } else { "" };
    let volley = [
        format!(
            "Shot by shot{how} {} reach a target and {} wound",
            fraction(odds.hits),
            fraction(odds.wounds)
        ),
        "Each wound is saved by Fate on a 4+, or takes a Wound from the first target alive"
            .to_owned(),
        format!(
            "At least one dies {} = {}",
            fraction(odds.kills_any.value()),
            percent(odds.kills_any)
        ),
        format!("Slain: each count times its chance = {}", decimal(odds.kills, 2)),
    ];
    let one = (!each.is_empty())
        .then(|| Section::lines("One shot, with no Might", abridged(each, MOST_SHOWN)));
    one.into_iter().chain([Section::lines("The volley", volley)]).collect()
}

/// "hit 4+, in the way 4+, wound 5+: 1/2 × 1/2 × 1/3 = 1/12".
fn one_shot(blow: &Blow) -> String {
    let hurdles = blow.hurdles.iter().map(|die| {
        let what = match die.purpose {
            Purpose::Hit => "hit",
            Purpose::PastFriend => "in combat",
            Purpose::PastMount => "rider",
            Purpose::InTheWay | Purpose::Wound => "in the way",
        };
        (format!("{what} {}", Need::Single(die.least)), die.rerolls.chance_of(die.least))
    });
    let wound = (format!("wound {}", blow.wound.need), blow.wound.chance());
    let (steps, chances): (Vec<_>, Vec<f64>) = hurdles.chain([wound]).unzip();
    let factors: Vec<_> = chances.iter().copied().map(fraction).collect();
    format!(
        "{}: {} = {}",
        steps.join(", "),
        factors.join(" × "),
        fraction(chances.iter().product())
    )
}
