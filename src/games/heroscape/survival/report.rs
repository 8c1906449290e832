//! The facts of a survival answer: its headline, findings and chart.

use super::details::{defense_or_life, read_as_attacks, sections};
use super::odds::{Odds, on_attackers};
use super::question::Question;
use super::repeated::{CounterStrike, RepeatedAttack};
use crate::dice::Distribution;
use crate::games::heroscape::notes::{listed, side_by_side};
use crate::games::heroscape::rules::effect::{Again, Effect, Save};
use crate::games::heroscape::rules::{Attack, made};
use crate::games::sides::Sides;
use crate::notation::shorten;
use crate::report::Figure::{Count, Decimal, Mean, WithOdds};
use crate::report::{Fact, Facts, Marker, Plot, Point, Rank, Tint, abridged, applying, fact};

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
        // The attack that was chosen and the powers that were counted change what the headline means.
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
    let options = repeats.first().into_iter().flat_map(RepeatedAttack::options);
    facts
        .finding(Rank::High, read_as_attacks(attacks, options))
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
    let each = odds.openings.iter().zip(&odds.passed_over).filter(|(_, others)| !others.is_empty());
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
    applying([
        (
            odds.unit.figures > 1,
            "the most wounded figure is attacked first, and spare wounds are lost",
        ),
        (
            has(|effect| matches!(effect, Effect::Save(Save::Vanish(_) | Save::Flee))),
            "a lone figure that gets away escapes that turn's other adjacent attacks",
        ),
        (odds.counter_strike.is_some(), "wounds back never stop the attacks"),
        (
            has(|effect| matches!(effect, Effect::Again(Again::Fortune(_) | Again::Gamble(_)))),
            "every turn starts at full strength, with enough figures for a swarm unless a number is typed",
        ),
        (
            has(|effect| matches!(effect, Effect::Attack(special) if special.is_once_a_game)),
            "an attack that is made once a game is repeated all the same, for the means",
        ),
    ])
}
