//! The facts of a survival answer, and the working from the dice to Average Survival.

use super::details::{defense_or_life, in_words, read_as_attacks, sections};
use super::odds::{Odds, Question, on_attackers};
use super::repeated::{CounterStrike, Opening, RepeatedAttack};
use crate::dice::Distribution;
use crate::games::heroscape::notes::{described, listed, side_by_side};
use crate::games::heroscape::rules::effect::{Again, Effect, Save};
use crate::games::heroscape::rules::{Attack, Number, made};
use crate::games::heroscape::solver::{Dice, Pool};
use crate::games::sides::{Side, Sides};
use crate::notation::shorten;
use crate::report::Figure::{Count, Decimal, Fraction, Mean, Significant, WithOdds};
use crate::report::{
    Fact, Facts, Marker, Plot, Point, Rank, Section, Tint, abridged, applying, counted, fact,
    fractions,
};

const MOST_WARNINGS: usize = 4;

/// The thing that a player most likely wants to know: this turn's harm, or how long the unit lasts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Headline {
    NeverDies,
    /// One figure, and no attacks typed.
    AverageSurvival,
    /// A squad, and no attacks typed.
    AttacksToKill,
    Dies,
    /// One figure that the typed attacks cannot kill.
    Wounds,
    FiguresSlain,
}

pub fn facts(question: &Question, odds: &Odds) -> Facts {
    let (unit, headline) = (&odds.unit, Headline::new(question, odds));
    let Sides { attacker, defender } = &odds.notes;
    let name = question.figure.name().map(|name| shorten(name, 60));
    let mut findings = headline.findings(odds).into_iter();
    Facts::new(headline.in_full(name.as_deref(), odds))
        .findings(Rank::High, findings.next())
        .findings(Rank::Middle, findings)
        // The chosen attack and the counted powers change what the headline means.
        .findings(Rank::High, best_attack(odds))
        .findings(Rank::High, best_split(odds))
        .findings(Rank::High, defender.powers_with(attacker))
        .findings(Rank::Middle, counter_strike(odds))
        .findings(Rank::Low, defense_or_life(odds).filter(|_| !question.has_typed_attacks()))
        .warn(listed("Not counted", &defender.not_counted))
        .warn(listed("Not counted for the attacker", &attacker.not_counted))
        .warn(abridged(attacker.warnings.clone(), MOST_WARNINGS))
        .unused([&defender.unused[..], &attacker.unused].concat())
        .titled_chart(headline.in_short(None, odds), [headline.plot(odds)])
        .footer(footer(&question.attacks))
        .footer(name.map(|_| format!("defense {}, life {}", unit.defense, unit.life)))
        .footer(defender.assumed("figure").chain(attacker.assumed("attacker")))
        .details(sections(question, odds))
        .assume(assumptions(odds))
}

/// Adds the attacks to an answer that sets many figures against them.
pub fn against(facts: Facts, attacks: &[Attack], repeats: &[RepeatedAttack]) -> Facts {
    let notes = on_attackers(attacks, repeats);
    let volleys = repeats.first().map_or(&[][..], |first| &first.volleys);
    facts
        .finding(Rank::High, read_as_attacks(attacks, volleys))
        .warn(listed("Not counted for the attacker", &notes.not_counted))
        .warn(notes.warnings)
        .unused(notes.unused)
        .footer(footer(attacks))
}

impl Headline {
    fn new(question: &Question, odds: &Odds) -> Self {
        match (odds.unit.figures, question.has_typed_attacks()) {
            _ if !odds.can_die => Self::NeverDies,
            (1, false) => Self::AverageSurvival,
            (1, true) if odds.dies.is_impossible() => Self::Wounds,
            (1, true) => Self::Dies,
            (_, false) => Self::AttacksToKill,
            (_, true) => Self::FiguresSlain,
        }
    }

    fn in_short(self, name: Option<&str>, odds: &Odds) -> Fact {
        let does = |verb: &str| {
            name.map_or(verb.to_owned(), |name| format!("{name} {}", verb.to_lowercase()))
        };
        let (figures, attacks) = (odds.unit.figures, odds.fixed_attacks());
        match self {
            Self::NeverDies => does("Never dies").into(),
            Self::AverageSurvival => {
                fact!("{} {} attacks", does("Survives"), Mean(odds.average_survival))
            }
            Self::AttacksToKill => {
                fact!("{} attacks to kill {}", Mean(odds.attacks_to_kill), all(odds))
            }
            Self::Dies => {
                let when = attacks.map_or("in one turn".to_owned(), |it| format!("to {it}"));
                fact!("{} {} {when}", does("Dies"), odds.dies)
            }
            Self::Wounds => fact!("{} {} wounds", does("Takes"), Mean(odds.wounds_taken)),
            Self::FiguresSlain => fact!("Kills {} of {figures}", Mean(odds.kills)),
        }
    }

    fn in_full(self, name: Option<&str>, odds: &Odds) -> Fact {
        let ending = match self {
            Self::NeverDies => ": these attacks cannot wound it",
            Self::AverageSurvival | Self::Wounds => " on average",
            Self::Dies => "",
            Self::AttacksToKill | Self::FiguresSlain => ", on average",
        };
        fact!("{}{ending}", self.in_short(name, odds))
    }

    fn findings(self, odds: &Odds) -> Vec<Fact> {
        let (all, life_left) = (all(odds), odds.unit.life_left() as usize);
        let (wounds, kills) = (odds.wounds.at_least(1), odds.wounds.at_least(life_left));
        let half = fact!("Half are dead by attack {}", Count(odds.median));
        let attacks = Mean(odds.attacks_to_kill);
        let lasts = match odds.unit.figures {
            _ if odds.attacks_to_kill.is_infinite() => {
                "More such attacks may never finish it".into()
            }
            1 => fact!("It takes {} such attacks to kill, on average", attacks),
            _ => fact!("It takes {} such attacks to kill {all}", attacks),
        };
        match self {
            Self::NeverDies => Vec::new(),
            Self::AverageSurvival if life_left == 1 => {
                vec![half, fact!("One attack kills it {}", kills)]
            }
            Self::AverageSurvival => {
                vec![half, fact!("One attack wounds it {}, kills it {}", wounds, kills)]
            }
            Self::AttacksToKill => vec![
                fact!("Half the time, {all} are dead by attack {}", Count(odds.median)),
                fact!("One attack kills a figure {}", kills),
            ],
            Self::Dies if life_left == 1 => vec![lasts],
            Self::Dies => {
                let lost = Mean(odds.wounds_taken);
                vec![fact!("Loses {} of its {life_left} life, on average", lost), lasts]
            }
            Self::Wounds => {
                let wounded = fact!("Wounded {}", odds.turn.wounds.at_least(1));
                vec![Fact::beside([wounded, "it cannot die yet".into()]), lasts]
            }
            Self::FiguresSlain => {
                let one = fact!("At least one dies {}", odds.killed.at_least(1));
                vec![Fact::beside([one, fact!("{all} {}", odds.dies)]), lasts]
            }
        }
    }

    fn plot(self, odds: &Odds) -> Plot {
        let life = odds.unit.life_left() as usize;
        match self {
            Self::NeverDies | Self::AttacksToKill => curve(odds, odds.attacks_to_kill),
            Self::AverageSurvival => curve(odds, odds.average_survival),
            Self::Dies | Self::Wounds => {
                columns(&format!("wounds taken: dead at {life}"), &odds.turn.wounds, life)
            }
            Self::FiguresSlain => columns("figures slain", &odds.killed, 1),
        }
    }
}

fn all(odds: &Odds) -> String {
    if odds.unit.figures == 2 { "both".to_owned() } else { format!("all {}", odds.unit.figures) }
}

fn curve(odds: &Odds, average: f64) -> Plot {
    Plot::Curve {
        points: odds.curve.iter().map(|it| Point::new(it.attacks, it.alive)).collect(),
        caption: "still alive after so many attacks".to_owned(),
        markers: Vec::from_iter(average.is_finite().then(|| Marker::average(average))),
        target: None,
    }
}

/// Columns from `deadly` up have the attacker's colour.
fn columns(caption: &str, counts: &Distribution, deadly: usize) -> Plot {
    let tint = |count| if count >= deadly { Tint::First } else { Tint::Neutral };
    Plot::columns(caption, counts.chances(), vec![Marker::average(counts.mean())], tint)
}

/// The attack that was chosen, if there was a choice, and the turns that it takes.
fn best_attack(odds: &Odds) -> Option<Fact> {
    let each = odds
        .openings
        .iter()
        .zip(&odds.repeated.passed_over)
        .filter(|(_, others)| !others.is_empty());
    let chosen: Vec<_> = each.map(|(opening, _)| opening.option.name()).take(2).collect();
    let turns = odds.turns_to_kill.filter(|turns| turns.is_finite());
    side_by_side([
        (!chosen.is_empty()).then(|| fact!("Best: {}", Fact::term(chosen.join(", ")))),
        turns.map(|turns| fact!("{} turns to kill", Mean(turns))),
    ])
}

fn best_split(odds: &Odds) -> Option<Fact> {
    let split = odds.openings.iter().find_map(|opening| opening.split.as_ref())?;
    let dice = Fact::term(Fact::joined(split.dice.iter().copied(), " + "));
    let what = if split.pool.is_some() { "split" } else { "number of dice" };
    let until = if split.changes.is_empty() { "" } else { ", until it wounds" };
    Some(fact!("Best {what}: {}{until}", dice))
}

fn counter_strike(odds: &Odds) -> Option<Fact> {
    let CounterStrike { chance, wounds, power } = odds.counter_strike?;
    let is_mixed = odds.openings.iter().any(|opening| opening.counter_strike.is_none());
    let whom = if is_mixed { "first attacker that it answers" } else { "attacker" };
    let wounds = Decimal(wounds, 2);
    Some(fact!("{power} wounds the {whom} {} ({wounds} wounds on average)", WithOdds(chance)))
}

fn footer(attacks: &[Attack]) -> impl Iterator<Item = &str> {
    applying([(true, "Heroscape"), (made(attacks).count() > 1, "the attacks repeat in order")])
}

fn assumptions(odds: &Odds) -> impl Iterator<Item = &str> {
    let has = |test: fn(Effect) -> bool| odds.acting().any(|it| test(it.effect));
    let is_squad = odds.unit.figures > 1;
    let escapes = has(|it| matches!(it, Effect::Save(Save::Vanish(_) | Save::Flee)));
    let has_luck = has(|it| matches!(it, Effect::Again(Again::Fortune(_) | Again::Gamble(_))));
    let is_once = has(|it| matches!(it, Effect::Attack(special) if special.is_once_a_game));
    applying([
        (is_squad, "the most wounded figure is attacked first, and spare wounds are lost"),
        (escapes, "a lone figure that gets away escapes that turn's other adjacent attacks"),
        (odds.counter_strike.is_some(), "wounds back never stop the attacks"),
        (
            has_luck,
            "every turn starts at full strength, with enough figures for a swarm unless a number is typed",
        ),
        (is_once, "an attack that is made once a game is repeated all the same, for the means"),
    ])
}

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
