//! How the figure and the attacks were read, in words.

use crate::games::heroscape::rules::{
    Attack, Figure, Power, Step, Strike, Volley, dice_rolled, made,
};
use crate::notation::shorten;
use crate::report::counted;

const LONGEST_READING: usize = 320;

pub fn figure(figure: &Figure) -> String {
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
    shorten(
        &titled(figure, parts.join(", ") + &in_all(unit.defense, &unit.powers)),
        LONGEST_READING,
    )
}

pub fn attacks(attacks: &[Attack]) -> String {
    let each = made(attacks).map(|attack| titled(&attack.by, volley(&attack.volley())));
    shorten(&format!("Against {}", each.collect::<Vec<_>>().join("; then ")), LONGEST_READING)
}

/// "3 dice, ranged, special, deadly strike".
pub fn strike(strike: &Strike) -> String {
    let mut parts = vec![counted(strike.dice, "die", "dice")];
    parts.push(if strike.kind.is_ranged { "ranged" } else { "adjacent" }.to_owned());
    parts.push(if strike.kind.is_special { "special" } else { "normal" }.to_owned());
    let powers = strike.acting();
    parts.extend(powers.iter().map(Power::to_string));
    parts.join(", ") + &in_all(strike.dice, &powers)
}

fn in_all(dice: u32, powers: &[Power]) -> String {
    match dice_rolled(dice, powers) {
        rolled if rolled == dice => String::new(),
        rolled => format!(" ({} in all)", counted(rolled, "die", "dice")),
    }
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
