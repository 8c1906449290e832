//! The edition, and each rule and option that moved the number.

use super::idle_options::{
    idle_keep_land, idle_low_luck, idle_retreat, idle_retreat_at, idle_rounds, idle_territory,
    losses_matter, submerges,
};
use super::unused::{can_be_stranded, effects};
use crate::games::axis_and_allies::battle::engagement::Engagement;
use crate::games::axis_and_allies::battle::goal::Goal;
use crate::games::axis_and_allies::battle::odds::Odds;
use crate::games::axis_and_allies::battle::options::{Aim, Retreat};
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::rules::{AaFire, Domain, Run, Stack, Theatre, Unit};
use crate::games::sides::Side;
use crate::report::counted;

pub fn footer(question: &Question, odds: &Odds) -> Vec<String> {
    let is_typed = Side::BOTH.iter().any(|side| losses_matter(question, *side))
        || (question.keep_land.is_some() && idle_keep_land(question).is_none());
    let order = match Side::BOTH.map(|side| question.picks(side)) {
        [true, true] => "best casualties for both",
        [true, false] => "attacker's best casualties",
        [false, true] => "defender's best casualties",
        [false, false] if is_typed => "order of loss as typed",
        [false, false] => "usual order of loss",
    };
    let retreat = match question.retreat {
        Some(Retreat::Best) => ", best retreat",
        _ if odds.tally.has_retreats => "",
        _ => ", no retreat",
    };
    let low_luck =
        (question.low_luck && idle_low_luck(question).is_none()).then(|| "low luck".to_owned());
    [question.rules().title.to_owned(), format!("{order}{retreat}")]
        .into_iter()
        .chain(low_luck)
        .collect()
}

pub fn warnings(question: &Question, odds: &Odds) -> Vec<String> {
    let army = &question.armies.attacker;
    let is_landing = army
        .units()
        .iter()
        .chain(army.bystanders.iter())
        .any(|(unit, _)| question.theatre.is_offshore(unit));
    let warning = "Troops landed from the sea cannot retreat. Mark them, as in `4 inf landed`";
    let no_room =
        if question.has_fleets() { question.troops_at_best().lost } else { Stack::default() };
    let overloaded =
        format!("The transports have no room for {}, counted as lost", no_room.in_short());
    let unproved = "Not proved best: only fixed orders tried";
    let out_of_reach = "The aim cannot be reached here, so it decides nothing. Try `aim:profit`";
    let has_choices = question.has_best_play() || odds.bought.is_some();
    let is_out_of_reach = has_choices
        && question.aim() != Some(Aim::Profit)
        && Goal::of(question).chance(Side::Attacker, question, &odds.tally).is_impossible();
    let is_unproved = odds.aim.is_some_and(|aim| !aim.is_proved);
    let warnings = [
        (warning, is_landing && !army.has_landed_units() && odds.tally.has_retreats),
        (&overloaded, !no_room.is_empty()),
        (unproved, is_unproved),
        (
            "The choices are made without regard to the counter-attack",
            has_choices && question.counter.is_some(),
        ),
        (out_of_reach, is_out_of_reach),
    ];
    warnings
        .into_iter()
        .filter(|(_, applies)| *applies)
        .map(|(warning, _)| warning.to_owned())
        .collect()
}

pub fn assumptions(question: &Question, odds: &Odds) -> Vec<String> {
    let mut notes = Vec::new();
    notes.extend(Side::BOTH.into_iter().filter_map(|side| order_of_loss(question, side)));
    notes.extend(options(question, odds));
    notes.extend(Side::BOTH.into_iter().flat_map(|side| technologies(question, side)));
    notes.extend(stages(question).map(str::to_owned));
    for battle in odds.sea.iter().map(|sea| &sea.battle).chain([&*odds.last_battle()]) {
        notes.extend(special_rules(battle).map(str::to_owned));
    }
    notes
}

/// The defender's is left out where it is the usual one and its units all roll alike.
fn order_of_loss(question: &Question, side: Side) -> Option<String> {
    if question.picks(side) {
        return Some(format!(
            "the {} picks its casualties after each roll, knowing how the other side plays",
            side.name()
        ));
    }
    let (units, runs) = (question.units_at_risk(side), question.runs(side, &question.losses[side]));
    let kinds: Vec<_> = runs.iter().map(|run| run.unit).collect();
    let value = |unit: &Unit| question.rules().value(*unit, side);
    let matters = match side {
        Side::Attacker => kinds.len() > 1,
        Side::Defender => {
            losses_matter(question, side)
                || kinds.iter().any(|unit| value(unit) != value(&kinds[0]))
        }
    };
    let name = |run: &Run| match run.count == units[run.unit] {
        true => run.unit.plural().to_owned(),
        false => run.unit.counted(run.count),
    };
    let names: Vec<_> = runs.iter().map(name).collect();
    matters.then(|| {
        format!("the {} takes casualties in this order: {}", side.name(), names.join(", "))
    })
}

fn options(question: &Question, odds: &Odds) -> impl Iterator<Item = String> {
    let units = |count| counted(count, "unit", "units");
    let kept = question.keep_land.filter(|_| idle_keep_land(question).is_none());
    let rounds = question.rounds.filter(|_| idle_rounds(question, odds).is_none());
    let retreat_at = question.retreat_at.filter(|_| idle_retreat_at(question, odds).is_none());
    let submerging = |side: Side| {
        submerges(question, side).then(|| format!("{}'s submarines submerge", side.name()))
    };
    let bonus = |side: Side| {
        question.armies[side]
            .bonus
            .map(|bonus| format!("{}'s MetaPower bonus {bonus}%", side.name()))
    };
    let notes = [
        kept.map(|count| {
            format!("the attacker keeps {} to the end", counted(count, "land unit", "land units"))
        }),
        rounds.map(|count| {
            format!("the attacker retreats after {}", counted(count, "round", "rounds"))
        }),
        retreat_at.map(|count| format!("the attacker retreats at {} or fewer", units(count))),
        question.retreat.filter(|_| idle_retreat(question, odds).is_none()).map(|retreat| {
            match retreat {
                Retreat::Best => {
                    "the attacker retreats after any round where that adds to its profit".to_owned()
                }
                _ => "the attacker retreats once it has no land unit".to_owned(),
            }
        }),
        question.aim().map(|aim| {
            match (aim, question.territory.filter(|_| idle_territory(question).is_none())) {
                (Aim::Profit, None) => {
                    "the aim is profit: the IPC swing, with nothing for the territory".to_owned()
                }
                (Aim::Profit, Some(worth)) => format!(
                    "the aim is profit: the IPC swing, and {worth} IPC if the territory is taken"
                ),
                (Aim::Take, _) if question.theatre == Theatre::Sea => {
                    "the aim is to clear the zone".to_owned()
                }
                (Aim::Take, _) => "the aim is to take the territory".to_owned(),
                (Aim::Win, _) => "the aim is to destroy every defender and survive".to_owned(),
            }
        }),
        submerging(Side::Attacker),
        submerging(Side::Defender),
        (question.waves().len() > 1).then(|| {
            format!("{} waves: the result is that of the last to go in", question.waves().len())
        }),
        bonus(Side::Attacker),
        bonus(Side::Defender),
    ];
    notes.into_iter().flatten()
}

fn technologies(question: &Question, side: Side) -> impl Iterator<Item = String> {
    question.armies[side].technologies.iter().flat_map(move |&technology| {
        effects(question, side, technology).map(move |effect| {
            format!("{}'s {technology}: {}", side.name(), effect.in_words(technology.unit()))
        })
    })
}

fn stages(question: &Question) -> impl Iterator<Item = &'static str> {
    let (attacker, defender) = (&question.armies.attacker, &question.armies.defender);
    let withdrawal = match question.rules().troops_may_leave_a_landing {
        true => "landed units fight on when the rest retreat",
        false => "only planes retreat from a landing",
    };
    let cargo = match question.counts_transports() {
        false => "the troops are lost only if the whole fleet is",
        true => "each surviving transport saves two landed units",
    };
    let notes = [
        ("within a kind, landed units are lost first", attacker.has_landed_units()),
        (withdrawal, question.may_withdraw()),
        (
            "the sea battle is fought to the end, and the troops land only if it clears the zone",
            question.has_fleets(),
        ),
        (cargo, question.has_fleets()),
        (
            "planes that fight at sea take no part on land",
            attacker.fleet_units().count(Domain::Air) + defender.scramble.total() > 0,
        ),
        ("ships bombard only if the defender has nothing at sea", question.has_fleets()),
        (
            "reinforcements arrive before the next wave, unless the territory has fallen",
            defender.waves.len() > 1,
        ),
        (
            "the counter-attack meets the surviving land units, with the usual orders of loss, to the end",
            question.counter.is_some(),
        ),
    ];
    notes.into_iter().filter(|(_, applies)| *applies).map(|(note, _)| note)
}

fn special_rules(question: &Question) -> impl Iterator<Item = &'static str> + use<> {
    let rules = question.rules();
    let has = |side: Side, unit| question.armies[side].units()[unit] > 0;
    let has_planes = |side: Side| question.armies[side].units().count(Domain::Air) > 0;
    let aa_fire = match rules.aa_fire {
        AaFire::ThreeDiceAGun => "AA fires three dice a gun, at most one a plane",
        AaFire::OneDieAPlane => "AA fires one die a plane",
        AaFire::EachPlaneApart => "AA fires one die at each plane",
    };
    let bombardment = match rules.bombardment {
        Some(rule) if rule.victims_fire_back => "victims of bombardment fire back",
        _ => "victims of bombardment do not fire back",
    };
    let first_strike = match rules.defending_submarines_strike_first {
        true => "submarines strike first unless they face a destroyer",
        false => "only attacking submarines strike first",
    };
    let either = |test: &dyn Fn(Side) -> bool| Side::BOTH.into_iter().any(test);
    let notes = [
        (aa_fire, has(Side::Defender, Unit::AaGun) && has_planes(Side::Attacker)),
        (bombardment, Engagement::all(question).any(|wave| !wave.bombarding().is_empty())),
        (first_strike, question.has_submarines()),
        (
            "planes hit submarines only with a destroyer",
            rules.planes_need_a_destroyer
                && either(&|side| has_planes(side) && has(side.enemy(), Unit::Submarine)),
        ),
        (
            "transports left alone are destroyed",
            rules.transports_are_defenceless && has(Side::Defender, Unit::Transport),
        ),
        (
            "planes outlive their carrier",
            either(&|side| {
                has_planes(side) && has(side, Unit::Carrier) && !can_be_stranded(question, side)
            }),
        ),
        (
            "stranded planes, beyond two for each undamaged carrier, count in IPC lost but not in who wins",
            either(&|side| can_be_stranded(question, side)),
        ),
    ];
    notes.into_iter().filter(|(_, applies)| *applies).map(|(note, _)| note)
}
