//! The steps from the dice to Average Survival.

use super::details::in_words;
use super::odds::Odds;
use super::repeated::Opening;
use crate::games::heroscape::notes::described;
use crate::games::heroscape::rules::Number;
use crate::games::heroscape::solver::{Dice, Pool};
use crate::games::sides::Side;
use crate::notation::shorten;
use crate::report::Figure::{Count, Fraction, Mean, Significant};
use crate::report::{Fact, Section, applying, counted, fact, fractions};

const MOST_ROLLS: usize = 3;
const MOST_TERMS: usize = 7;
const MOST_LIVES: usize = 5;

pub fn working(odds: &Odds) -> Vec<Section> {
    let mut sections = Vec::new();
    for roll in odds.openings.iter().map(one_attack) {
        if !sections.contains(&roll) {
            sections.push(roll);
        }
    }
    let is_steady = sections.len() == 1 && odds.openings.iter().all(|it| it.option.is_steady());
    if sections.len() > MOST_ROLLS {
        let rest = counted(sections.split_off(MOST_ROLLS).len() as u64, "more kind", "more kinds");
        sections.push(Section::lines("Other attacks", [format!("{rest}, worked the same way")]));
    }
    sections.extend(described(odds.acting().filter(|it| it.power.rule.number != Number::Bonus)));
    if !odds.can_die {
        let why = "No run of luck gives the wounds that it takes";
        sections.push(Section::lines("Average Survival", [why]));
    } else if is_steady {
        let (steps, kill) = recurrence(odds);
        sections.extend([Section::lines("Average Survival", steps), the_kill(kill, odds)]);
    } else {
        sections.push(the_kill(chain(odds), odds));
    }
    sections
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
    Section::lines(format!("An attack of {}", shorten(&in_words(option), 80)), lines)
}

fn pool(symbols: &str, pool: &Pool) -> String {
    let how = applying([
        (true, format!("{} at {}", counted(pool.dice, "die", "dice"), Fraction(pool.chance))),
        (pool.multiplier > 1, format!("each worth {}", pool.multiplier)),
        (pool.automatic > 0, format!("plus {}", pool.automatic)),
    ]);
    let chances = terms(pool.rolled.chances(), |rolled| pool.symbols(rolled as u32) as usize);
    format!("{symbols} ({}): {chances}", Fact::joined(how, ", "))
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

/// The steps to Average Survival, and the sum that gives the attacks to kill.
fn recurrence(odds: &Odds) -> (Vec<String>, String) {
    let (unit, roll, life) = (&odds.unit, &odds.wounds, odds.unit.life_left() as usize);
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
        let later: f64 = terms.iter().map(|(chance, then)| chance * then).sum();
        survival.push((missed + later) / wounded);
        let result = Significant(survival[left]);
        if left <= MOST_LIVES.min(life) && (left < MOST_LIVES || left == life) {
            let term =
                |&(chance, then)| fact!(" + {} × {}", Significant(chance), Significant(then));
            let sum: Fact = terms.iter().map(term).collect();
            let (missed, wounded) = (Significant(missed), Significant(wounded));
            lines.push(format!("AS({left}) = [{missed}{sum}] / {wounded} = {result}"));
        } else if left == life {
            lines.push(format!("AS({left}) = {result}"));
        }
    }
    let first = format!("{} + 1", Significant(odds.average_survival));
    let unwounded = Significant(survival[unit.life as usize]);
    let sum = match unit.figures {
        1 => first,
        figures if unit.wounds == 0 => format!("{figures} × ({first})"),
        figures => format!("({first}) + {} × ({unwounded} + 1)", figures - 1),
    };
    (lines, format!("Attacks to kill = {sum} = {}", Significant(odds.attacks_to_kill)))
}

fn chain(odds: &Odds) -> String {
    let (states, mean) = (Count(odds.states as f64), odds.attacks_to_kill);
    let mean = if mean.is_finite() { Significant(mean) } else { Mean(mean) };
    format!(
        "The wounds so far and the place in the turn make {states} states. From each, the mean attacks are 1 plus the mean from wherever the next attack leads. From the start, that is {mean}"
    )
}

fn the_kill(mean: String, odds: &Odds) -> Section {
    let dead_by = |attacks: f64| {
        let moment = odds.moments.get(attacks as usize)?;
        Some(format!("{} by attack {}", moment.alive.complement(), Count(attacks)))
    };
    let either_side = dead_by(odds.median - 1.0).zip(dead_by(odds.median));
    let median =
        either_side.map(|(before, at)| format!("Dead {before} and {at}, which is the median"));
    Section::lines("The kill", [mean].into_iter().chain(median))
}
