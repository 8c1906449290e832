//! The steps from the dice to Average Survival.

use super::numbers::whole;
use super::reading;
use crate::games::heroscape::rules::Unit;
use crate::games::heroscape::survival::odds::Odds;
use crate::games::heroscape::survival::question::Question;
use crate::games::heroscape::survival::solver::{Pool, Roll};
use crate::notation::shorten;
use crate::report::{Section, counted, fraction, fractions, percent, significant};

const MOST_ROLLS: usize = 3;
const MOST_TERMS: usize = 7;
const MOST_LIVES: usize = 5;

pub fn working(question: &Question, odds: &Odds) -> Vec<Section> {
    let (unit, rolls) = (question.figure.unit(), odds.run.rolls());
    let mut sections: Vec<_> = rolls.iter().take(MOST_ROLLS).map(one_attack).collect();
    if rolls.len() > MOST_ROLLS {
        let rest = counted((rolls.len() - MOST_ROLLS) as u64, "more kind", "more kinds");
        sections.push(Section::lines("Other attacks", [format!("{rest}, worked the same way")]));
    }
    if odds.attacks_to_kill.is_infinite() {
        let why = "P(0) = 1 for every attack, so the figure is never wounded";
        sections.push(Section::lines("Average Survival", [why]));
    } else {
        sections.push(Section::lines("Average Survival", recurrence(&unit, odds)));
        sections.push(Section::lines("The kill", kill(&unit, odds)));
    }
    sections
}

fn one_attack(roll: &Roll) -> Section {
    let mut lines = vec![pool("Skulls", &roll.skulls), pool("Shields", &roll.shields)];
    lines.extend(roll.cap.map(|cap| match cap {
        0 => "Any rolled shield stops the attack".to_owned(),
        _ => format!("Any rolled shield holds the wounds to {cap}"),
    }));
    if roll.unsaved < 1.0 {
        lines.push(format!("The d20 lets wounds through {} of the time", fraction(roll.unsaved)));
    }
    let wounds = terms(roll.wounds.chances(), |wounds| wounds);
    lines.push(format!("Wounds are skulls less shields: {wounds}"));
    let title = shorten(&reading::strike(&roll.strike), 80);
    Section::lines(format!("An attack of {title}"), lines)
}

fn pool(symbols: &str, pool: &Pool) -> String {
    let mut how = format!("{} at {}", counted(pool.dice, "die", "dice"), fraction(pool.chance));
    if pool.multiplier > 1 {
        how += &format!(", each worth {}", pool.multiplier);
    }
    if pool.automatic > 0 {
        how += &format!(", plus {}", pool.automatic);
    }
    let chances = terms(pool.rolled.chances(), |rolled| pool.symbols(rolled));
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

fn recurrence(unit: &Unit, odds: &Odds) -> Vec<String> {
    let life = (unit.life - unit.wounds) as usize;
    let mut lines = vec!["AS(L) is for L life left, and is -1 once there is none".to_owned()];
    lines.push(
        match odds.run.rolls() {
            [_] => "AS(L) = [P(0) + sum of P(w) × (AS(L - w) + 1)] / (1 - P(0))",
            _ => "AS(L) = sum of P(w) × (AS'(L - w) + 1), where AS' starts from the next attack",
        }
        .to_owned(),
    );
    for left in 1..=life {
        let result = significant(odds.means.survival_with(left));
        match odds.run.rolls() {
            _ if left >= MOST_LIVES && left < life => {}
            [roll] if left <= MOST_LIVES => {
                lines.push(format!("AS({left}) = {} = {result}", substituted(roll, left, odds)));
            }
            _ => lines.push(format!("AS({left}) = {result}")),
        }
    }
    lines
}

fn substituted(roll: &Roll, life: usize, odds: &Odds) -> String {
    let survived = (1..life).filter(|wounds| roll.wounds.exactly(*wounds) > 0.0).map(|wounds| {
        let after = odds.means.survival_with(life - wounds) + 1.0;
        format!(" + {} × {}", significant(roll.wounds.exactly(wounds)), significant(after))
    });
    let (missed, wounded) = (significant(roll.wounds.exactly(0)), significant(roll.at_least(1)));
    format!("[{missed}{}] / {wounded}", survived.collect::<String>())
}

fn kill(unit: &Unit, odds: &Odds) -> Vec<String> {
    let first = format!("{} + 1", significant(odds.average_survival));
    let sum = match (unit.figures, odds.run.rolls()) {
        (1, _) => first,
        (figures, [_]) if unit.wounds == 0 => format!("{figures} × ({first})"),
        (figures, [_]) => {
            let fresh = significant(odds.means.survival_with(unit.life as usize));
            format!("({first}) + {} × ({fresh} + 1)", figures - 1)
        }
        _ => "AS + 1 for each figure, from the attack that it meets first".to_owned(),
    };
    let mut lines =
        vec![format!("Attacks to kill = {sum} = {}", significant(odds.attacks_to_kill))];
    let dead_by = |attacks: f64| {
        let moment = odds.moments.get(attacks as usize)?;
        Some(format!("{} by attack {}", percent(moment.alive.complement()), whole(attacks)))
    };
    if let (Some(before), Some(at)) = (dead_by(odds.median - 1.0), dead_by(odds.median)) {
        lines.push(format!("Dead {before} and {at}, which is the median"));
    }
    lines
}
