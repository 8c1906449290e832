//! A survival question, the figures of its answer, and the notes on both sides.

use serde::{Serialize, Serializer};

use super::repeated::{CounterStrike, Opening, RepeatedAttack, turns_to_kill};
use super::state_graph::{Moment, TurnHarm};
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution};
use crate::games::heroscape::notation::{keywords, read_attacks, read_figure};
use crate::games::heroscape::notes::{Notes, asked_by, parts, unused_stats};
use crate::games::heroscape::rules::{
    Assault, Attack, Figure, Stat, Unit, assaults, made, written,
};
use crate::games::heroscape::solver::{Acting, Volley};
use crate::games::sides::{Side, Sides};
use crate::notation::{Input, Parameter, Refusal, Value, line, options};
use crate::question::{CHANGES_NOTHING, Trial};
use crate::report::{Unused, counted};

options! {
    pub struct Question {
        figure: Figure = line(
            "The figure under attack: a name or stats, such as Major Q9, D7 L4 or 4x D4",
            || keywords(&[Side::Defender]),
        )
        .required(),
        attacks as ATTACK: Vec<Attack> = line(
            "Heroscape attack dice or an attacker's name, such as 4x3 or 2x4 + 3 ranged (default 3)",
            || keywords(&[Side::Attacker]),
        )
        .named("attack")
        .or("3"),
    }
}

impl Value for Figure {
    fn read(input: &Input, option: &Parameter) -> Result<Self, Refusal> {
        read_figure(input.line(option)?)
    }

    fn write(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl Value for Vec<Attack> {
    fn read(input: &Input, option: &Parameter) -> Result<Self, Refusal> {
        read_attacks(input.line(option)?)
    }

    fn write(&self) -> Option<String> {
        Some(written(self))
    }
}

pub fn side_of(line: &Parameter) -> Side {
    if *line == ATTACK { Side::Attacker } else { Side::Defender }
}

impl Question {
    pub fn repeated(&self, budget: &Budget) -> Result<RepeatedAttack, Overrun> {
        RepeatedAttack::new(self.figure.unit(), &assaults(&self.attacks), budget)
    }

    pub fn has_typed_attacks(&self) -> bool {
        Some(&*written(&self.attacks)) != ATTACK.default
    }
}

/// A mean is infinite, and `null` in JSON, where the figure may never die.
#[derive(Debug, Serialize)]
pub struct Odds {
    pub average_survival: f64,
    pub with_extra_defense: f64,
    pub with_extra_life: f64,
    pub without_powers: f64,
    pub without_attack_powers: f64,
    pub attacks_to_kill: f64,
    /// If the attacker is one card.
    pub turns_to_kill: Option<f64>,
    #[serde(serialize_with = "whole_if_it_fits")]
    pub median: f64,
    pub dies: Chance,
    /// The mean figures that the typed attacks slay, and the chance of each number.
    pub kills: f64,
    pub killed: Distribution,
    pub wounds_taken: f64,
    /// Of the first attack.
    pub wounds: Distribution,
    /// After 0, 1, 2... attacks.
    #[serde(rename = "alive")]
    pub moments: Vec<Moment>,
    pub counter_strike: Option<CounterStrike>,
    /// The dice of the first pool, for as long as they do no harm.
    pub split: Option<Vec<u32>>,
    pub threat_range: Option<u32>,
    pub attacks_per_100_points: Option<f64>,
    pub not_counted: Vec<String>,
    #[serde(skip)]
    pub turn: TurnHarm,
    /// The likeliest number of attacks in a turn.
    #[serde(skip)]
    pub attacks: usize,
    #[serde(skip)]
    pub can_die: bool,
    /// The whole decline, in longer strides where it is slow.
    #[serde(skip)]
    pub curve: Vec<Moment>,
    /// One for each volley.
    #[serde(skip)]
    pub openings: Vec<Opening>,
    #[serde(skip)]
    pub repeated: RepeatedAttack,
    #[serde(skip)]
    pub states: usize,
    #[serde(skip)]
    pub notes: Sides<Notes>,
    #[serde(skip)]
    pub unit: Unit,
}

impl Odds {
    pub fn acting(&self) -> impl Iterator<Item = &Acting> {
        self.openings.iter().flat_map(|opening| opening.option.acting())
    }

    /// "4 attacks", if every turn has that many.
    pub fn fixed_attacks(&self) -> Option<String> {
        self.turn.is_fixed.then(|| counted(self.attacks as u64, "attack", "attacks"))
    }
}

pub fn per_100_points(attacks_to_kill: f64, points: Option<u32>) -> Option<f64> {
    points.map(|points| attacks_to_kill * 100.0 / f64::from(points))
}

pub fn solve(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let (assaults, repeated) = (assaults(&question.attacks), question.repeated(budget)?);
    let (unit, graph) = (&repeated.unit, repeated.graph(budget)?);
    let attacks_to_kill = graph.mean()?;
    let turn = graph.one_turn()?;
    let attacks = turn.attacks.unwrap_or_else(|| repeated.usual_attacks());
    let decline = graph.decline(attacks_to_kill, attacks)?;
    let openings = repeated.volleys.iter().map(|volley| Opening::new(volley, unit, budget));
    let openings = openings.collect::<Result<Vec<_>, _>>()?;

    let average_survival = repeated.own_survival(attacks_to_kill, budget)?;
    let plain = |assault: &Assault| Assault { by: assault.by.without_powers(), ..assault.clone() };
    let plain_assaults: Vec<_> = assaults.iter().map(plain).collect();
    let survival = |other_unit, other_assaults: &[Assault]| {
        if other_unit == *unit && other_assaults == assaults {
            return Ok(average_survival);
        }
        let other = RepeatedAttack::new(other_unit, other_assaults, budget)?;
        other.average_survival(&other.unit, budget)
    };
    let is_one_card = matches!(&assaults[..], [only] if only.is_card);
    let turns = is_one_card.then(|| turns_to_kill(&repeated.volleys[0], unit, budget));
    let (defense, life) = (unit.defense + 1, unit.life + 1);
    let notes = notes(question, &repeated);
    Ok(Odds {
        average_survival,
        with_extra_defense: repeated.average_survival(&Unit { defense, ..unit.clone() }, budget)?,
        with_extra_life: repeated.average_survival(&Unit { life, ..unit.clone() }, budget)?,
        without_powers: survival(unit.without_powers(), &assaults)?,
        without_attack_powers: survival(unit.clone(), &plain_assaults)?,
        attacks_to_kill,
        turns_to_kill: turns.transpose()?,
        median: decline.median,
        dies: turn.dies,
        kills: turn.killed.mean(),
        killed: turn.killed.clone(),
        wounds_taken: turn.wounds.mean(),
        wounds: openings[0].wounds.clone(),
        moments: decline.moments,
        counter_strike: openings.iter().find_map(|opening| opening.counter_strike),
        split: openings.iter().find_map(|opening| Some(opening.split.as_ref()?.dice.clone())),
        threat_range: question.figure.card().threat_range(),
        attacks_per_100_points: per_100_points(attacks_to_kill, question.figure.points()),
        not_counted: Vec::from_iter(&notes.defender.not_counted | &notes.attacker.not_counted),
        turn,
        attacks,
        can_die: graph.can_end(),
        curve: decline.curve,
        openings,

        states: graph.states(),
        notes,
        unit: unit.clone(),
        repeated: repeated.clone(),
    })
}

fn whole_if_it_fits<S: Serializer>(count: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if *count < 1e15 { (*count as u64).serialize(serializer) } else { count.serialize(serializer) }
}

fn notes(question: &Question, repeated: &RepeatedAttack) -> Sides<Notes> {
    let Question { figure, attacks } = question;
    let mut defender = Notes { unused: unused_in_defense(figure), ..Notes::default() };
    defender.add_powers(figure, &parts(Side::Defender, &repeated.volleys));
    let asks = |volley: &Volley| asked_by(&volley.by.powers, &parts(Side::Attacker, [volley]));
    defender.add_traits(figure, &repeated.unit, repeated.volleys.iter().map(asks).collect());
    let mut attacker = on_attackers(attacks, std::slice::from_ref(repeated));
    // The answer names the best attack in a line of its own, and has weighed the others.
    for (best, others) in repeated.options().zip(&repeated.passed_over) {
        for other in others {
            let typed = format!("`{}", other.name.to_lowercase());
            attacker.counted.shift_remove(best.name());
            attacker.available.retain(|it| !it.starts_with(&typed));
        }
    }
    Sides { attacker, defender }
}

/// A word is unused only if it does nothing in any of `repeats`.
pub fn on_attackers(attacks: &[Attack], repeats: &[RepeatedAttack]) -> Notes {
    let mut notes = Notes::default();
    if made(attacks).count() < attacks.len() {
        notes.add_unused("0x", "an attack that is never made");
    }
    let Some(first) = repeats.first() else { return notes };
    for (place, attack) in made(attacks).enumerate() {
        let volleys = || repeats.iter().map(|repeated| &repeated.volleys[place]);
        notes.add_powers(&attack.by, &parts(Side::Attacker, volleys()));
        let options: Vec<_> = volleys().map(|volley| &volley.option).collect();
        notes.add_options(&attack.by, attack.class, &options);
        let targets = attack.by.typed.stat(Stat::Targets).filter(|targets| *targets > 1);
        let is_alone = repeats.iter().all(|repeated| repeated.unit.figures == 1);
        if let Some(targets) = targets.filter(|_| is_alone) {
            notes.add_unused(Stat::Targets.written(targets), "there is one figure");
        }
        notes.add_attacker(attack, &first.volleys[place].option);
        let asked = (repeats.iter().zip(volleys()))
            .map(|(it, volley)| asked_by(&it.unit.powers, &parts(Side::Defender, [volley])));
        notes.add_traits(&attack.by, &first.volleys[place].by, asked.collect());
    }
    notes
}

/// Tries the stats that play no part in a defense. The answer reads them only for the threat range
/// and the price.
fn unused_in_defense(figure: &Figure) -> Vec<Unused> {
    let set_up = |figure: &Figure| (figure.card().threat_range(), figure.points());
    let mut trial = Trial::new(figure, &set_up);
    let lacks_threat = set_up(figure).0.is_none();
    unused_stats(figure, |stat| {
        let why = match stat {
            Stat::Attack => "its own dice; those rolled against it go in `attack`",
            Stat::Targets | Stat::Distance => "it goes in `attack`",
            Stat::Move | Stat::Range if lacks_threat => "threat range needs move and range",
            Stat::Points if figure.stat(stat) == Some(0) => return Some("nothing to divide by"),
            Stat::Move | Stat::Range | Stat::Points => CHANGES_NOTHING,
            _ => return None,
        };
        trial.is_unused(|figure| figure.typed.stats.remove(&stat).is_some()).then_some(why)
    })
}
