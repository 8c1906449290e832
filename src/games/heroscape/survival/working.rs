//! The steps from the dice to Average Survival.

use super::odds::Odds;
use super::opening::Opening;
use super::question::Question;
use super::reading::strike;
use crate::games::heroscape::numbers::whole;
use crate::games::heroscape::rules::{Number, Unit, describe};
use crate::games::heroscape::solver::{Acting, Dice, Pool};
use crate::games::sides::Side;
use crate::notation::shorten;
use crate::report::{Section, counted, fraction, fractions, grouped, percent, significant};

const MOST_ROLLS: usize = 3;
const MOST_TERMS: usize = 7;
const MOST_LIVES: usize = 5;
const MOST_POWERS: usize = 6;

pub fn working(question: &Question, odds: &Odds) -> Vec<Section> {
    let (unit, mut rolls) = (question.figure.unit(), Vec::new());
    for roll in odds.openings.iter().map(one_attack) {
        if !rolls.contains(&roll) {
            rolls.push(roll);
        }
    }
    let is_steady = rolls.len() == 1
        && odds.openings[0].option.area == 1
        && acting(odds).all(Acting::is_steady);
    let mut sections: Vec<_> = rolls.iter().take(MOST_ROLLS).cloned().collect();
    if rolls.len() > MOST_ROLLS {
        let rest = counted((rolls.len() - MOST_ROLLS) as u64, "more kind", "more kinds");
        sections.push(Section::lines("Other attacks", [format!("{rest}, worked the same way")]));
    }
    sections.extend(powers(odds));
    if !odds.can_die {
        let why = "No run of luck gives the wounds that it takes";
        sections.push(Section::lines("Average Survival", [why]));
    } else if is_steady {
        sections.extend(recurrence(&unit, odds));
    } else {
        sections.push(Section::lines("The kill", [chain(odds)].into_iter().chain(median(odds))));
    }
    sections
}

fn acting(odds: &Odds) -> impl Iterator<Item = &Acting> {
    odds.openings.iter().flat_map(|opening| opening.option.acting())
}

fn one_attack(opening: &Opening) -> Section {
    let Opening { option, situation, .. } = opening;
    let mut lines = Vec::new();
    let dice = option.shots.first().map(|shot| &shot.dice);
    if matches!(dice, Some(Dice::Fixed(_) | Dice::Chosen(_) | Dice::Pool { .. })) {
        lines.push(pool("Skulls", &Pool::new(Side::Attacker, situation.dice, option.acting())));
    }
    if dice.is_some() && option.first.is_blockable() {
        lines.push(pool("Shields", &Pool::new(Side::Defender, situation.defense, option.acting())));
    }
    let wounds = terms(opening.wounds.chances(), |wounds| wounds);
    lines.push(format!("Wounds, with every power counted: {wounds}"));
    Section::lines(format!("An attack of {}", shorten(&strike(option), 80)), lines)
}

fn powers(odds: &Odds) -> Option<Section> {
    let mut lines = Vec::new();
    for Acting { power, .. } in acting(odds).filter(|it| it.power.rule.number != Number::Bonus) {
        let line = shorten(&format!("{power}: {}", describe(power.rule)), 160);
        if !lines.contains(&line) && lines.len() < MOST_POWERS {
            lines.push(line);
        }
    }
    (!lines.is_empty()).then(|| Section::lines("Powers", lines))
}

fn pool(symbols: &str, pool: &Pool) -> String {
    let mut how = format!("{} at {}", counted(pool.dice, "die", "dice"), fraction(pool.chance));
    if pool.multiplier > 1 {
        how += &format!(", each worth {}", pool.multiplier);
    }
    if pool.automatic > 0 {
        how += &format!(", plus {}", pool.automatic);
    }
    let chances = terms(pool.rolled.chances(), |rolled| pool.symbols(rolled as u32) as usize);
    format!("{symbols} ({how}): {chances}")
}

/// The likeliest few of `chances`, in order.
fn terms(chances: &[f64], symbols: impl Fn(usize) -> usize) -> String {
    let mut counts: Vec<usize> = (0..chances.len()).filter(|count| chances[*count] > 0.0).collect();
    let is_cut = counts.len() > MOST_TERMS + 1;
    if is_cut {
        counts.sort_by(|one, other| chances[*other].total_cmp(&chances[*one]));
        counts.truncate(MOST_TERMS);
        counts.sort_unstable();
    }
    let values = fractions(&counts.iter().map(|count| chances[*count]).collect::<Vec<_>>());
    let shown =
        counts.iter().zip(values).map(|(count, value)| format!("P({}) = {value}", symbols(*count)));
    shown.chain(is_cut.then(|| "and rarer ones".to_owned())).collect::<Vec<_>>().join(", ")
}

fn recurrence(unit: &Unit, odds: &Odds) -> [Section; 2] {
    let (roll, life) = (&odds.wounds, unit.life_left() as usize);
    let (missed, wounded) = (roll.exactly(0), roll.at_least(1).value());
    let mut lines = vec![
        "AS(L) is for L life left, and is -1 once there is none".to_owned(),
        "AS(L) = [P(0) + sum of P(w) × (AS(L - w) + 1)] / (1 - P(0))".to_owned(),
    ];
    let mut survival = vec![-1.0];
    for left in 1..=unit.life as usize {
        let survived = (1..left).filter(|wounds| roll.exactly(*wounds) > 0.0);
        let terms: Vec<_> =
            survived.map(|it| (roll.exactly(it), survival[left - it] + 1.0)).collect();
        survival.push(
            (missed + terms.iter().map(|(chance, then)| chance * then).sum::<f64>()) / wounded,
        );
        let result = significant(survival[left]);
        if left <= MOST_LIVES.min(life) && (left < MOST_LIVES || left == life) {
            let term = |(chance, then): &(f64, f64)| {
                format!(" + {} × {}", significant(*chance), significant(*then))
            };
            let sum = significant(missed) + &terms.iter().map(term).collect::<String>();
            lines.push(format!("AS({left}) = [{sum}] / {} = {result}", significant(wounded)));
        } else if left == life {
            lines.push(format!("AS({left}) = {result}"));
        }
    }
    let first = format!("{} + 1", significant(odds.average_survival));
    let sum = match unit.figures {
        1 => first,
        figures if unit.wounds == 0 => format!("{figures} × ({first})"),
        figures => format!(
            "({first}) + {} × ({} + 1)",
            figures - 1,
            significant(survival[unit.life as usize])
        ),
    };
    let kill = format!("Attacks to kill = {sum} = {}", significant(odds.attacks_to_kill));
    [
        Section::lines("Average Survival", lines),
        Section::lines("The kill", [kill].into_iter().chain(median(odds))),
    ]
}

fn chain(odds: &Odds) -> String {
    let states = grouped(odds.states as f64);
    let mean = if odds.attacks_to_kill.is_finite() {
        significant(odds.attacks_to_kill)
    } else {
        "endless".to_owned()
    };
    format!(
        "The wounds so far and the place in the turn make {states} states. From each, the mean attacks are 1 plus the mean from wherever the next attack leads. From the start, that is {mean}"
    )
}

fn median(odds: &Odds) -> Option<String> {
    let dead_by = |attacks: f64| {
        let moment = odds.moments.get(attacks as usize)?;
        Some(format!("{} by attack {}", percent(moment.alive.complement()), whole(attacks)))
    };
    Some(format!(
        "Dead {} and {}, which is the median",
        dead_by(odds.median - 1.0)?,
        dead_by(odds.median)?
    ))
}
