//! How the figure and the attacks were read, in words.

use crate::games::survival::powers::{Power, Step};
use crate::games::survival::question::{Attack, Figure, made};
use crate::games::survival::solver::{Strike, Volley};
use crate::notation::shorten;
use crate::report::counted;

const LONGEST_READING: usize = 400;

pub(super) fn figure(figure: &Figure) -> String {
    let unit = figure.unit();
    let mut parts = Vec::new();
    if unit.figures > 1 {
        parts.push(format!("{} figures", unit.figures));
    }
    parts.push(format!("defense {}", unit.defense));
    parts.push(format!("life {}", unit.life));
    if unit.wounds > 0 {
        let whose = if unit.figures > 1 { " on the first" } else { " taken" };
        parts.push(counted(unit.wounds, "wound", "wounds") + whose);
    }
    parts.extend(unit.powers.iter().map(|power| match power.rule.step {
        Step::Life => format!("{power} included"),
        _ => power.to_string(),
    }));
    shorten(&titled(figure, parts.join(", ")), LONGEST_READING)
}

pub(super) fn attacks(attacks: &[Attack]) -> String {
    let each = made(attacks).map(|attack| titled(&attack.by, volley(&attack.volley())));
    shorten(&format!("v  {}", each.collect::<Vec<_>>().join("; then ")), LONGEST_READING)
}

/// "3 dice, ranged, special, deadly strike".
pub(super) fn strike(strike: &Strike) -> String {
    let mut parts = vec![counted(strike.dice, "die", "dice")];
    parts.push(if strike.kind.is_ranged { "ranged" } else { "adjacent" }.to_owned());
    parts.push(if strike.kind.is_special { "special" } else { "normal" }.to_owned());
    parts.extend(strike.acting().iter().map(Power::to_string));
    parts.join(", ")
}

fn volley(volley: &Volley) -> String {
    format!("{} of {}", counted(volley.count, "attack", "attacks"), strike(&volley.strike))
}

fn titled(figure: &Figure, text: String) -> String {
    match figure.name() {
        Some(name) => format!("{}: {text}", shorten(name, 60)),
        None => text,
    }
}
