//! How the figure and the attacks were read, in words.

use super::opening::Opening;
use crate::games::heroscape::rules::effect::Effect;
use crate::games::heroscape::rules::{Attack, Figure, made};
use crate::games::heroscape::solver::{AttackOption, Dice, Need};
use crate::games::sides::Side;
use crate::notation::shorten;
use crate::report::counted;

const LONGEST_READING: usize = 320;

pub fn read_as_figure(figure: &Figure) -> String {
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
    let defends = unit.powers.iter().filter(|it| it.rule.serves_outside_a_matchup(Side::Defender));
    let in_play = defends.filter(|power| power.is_typed || !power.rule.is_situational());
    parts.extend(in_play.map(|power| match power.rule.has_effect(|it| it == Effect::Life) {
        true => format!("{power} included"),
        false => power.to_string(),
    }));
    shorten(&titled(figure, parts.join(", ")), LONGEST_READING)
}

/// `ways` has one for each attack that is made.
pub fn read_as_attacks<'a>(
    attacks: &[Attack],
    options: impl Iterator<Item = &'a AttackOption>,
) -> String {
    let each = made(attacks).zip(options).map(|(attack, option)| {
        let assault = attack.assault();
        let shots =
            option.shots.iter().filter(|shot| shot.dice == option.shots[0].dice).count() as u32;
        let count = assault.times * (assault.by.squad / option.together) * shots.max(1);
        let most =
            if option.shots.iter().any(|shot| shot.needs != Need::Nothing) || option.is_spread {
                "up to "
            } else {
                ""
            };
        titled(
            &attack.by,
            format!("{most}{} of {}", counted(count, "attack", "attacks"), strike(option)),
        )
    });
    shorten(&format!("Against {}", each.collect::<Vec<_>>().join("; then ")), LONGEST_READING)
}

/// The first attack's dice, where a power changes them.
pub fn dice_in_all(Opening { option, situation, .. }: &Opening) -> Option<String> {
    let changes_dice = |effect| matches!(effect, Effect::Dice(_) | Effect::FewerDice(_));
    let is_rolled = option.first.is_blockable() && !option.first.context.is_rolled;
    (is_rolled && option.acting().iter().any(|it| changes_dice(it.effect))).then(|| {
        let dice = counted(situation.dice, "die", "dice");
        format!("In all, the first attack is {dice} against {}", situation.defense)
    })
}

/// "3 dice, ranged, special, deadly strike".
pub fn strike(option: &AttackOption) -> String {
    let dice = |dice: &Dice| match dice {
        Dice::Fixed(dice) => counted(*dice, "die", "dice"),
        Dice::Chosen(dice) => format!("{} to {} dice", dice.start(), dice.end()),
        Dice::Pool { dice, most } => format!("{dice} dice, split 1 to {most} at a time"),
        Dice::Skulls(skulls) => counted(*skulls, "skull", "skulls"),
        Dice::Idle => "nothing".to_owned(),
        Dice::Table => "a d20".to_owned(),
        Dice::Slays(roll) => format!("a d20 that slays on {roll}+"),
    };
    let mut shots: Vec<_> = option.shots.iter().map(|shot| dice(&shot.dice)).collect();
    shots.dedup();
    let context = option.first.context;
    let dice = if shots.is_empty() { "nothing".to_owned() } else { shots.join(" and then ") };
    let mut parts = vec![dice, context.reach.to_string(), context.class.to_string()];
    parts.extend((option.area > 1).then(|| format!("{} targets", option.area)));
    let own = option.acting().iter().filter(|acting| acting.side == Side::Attacker);
    let mut powers: Vec<_> = own.map(|acting| acting.power.to_string()).collect();
    powers.dedup();
    [parts, powers].concat().join(", ")
}

fn titled(figure: &Figure, text: String) -> String {
    match figure.name() {
        Some(name) => format!("{}: {text}", shorten(name, 60)),
        None => text,
    }
}
