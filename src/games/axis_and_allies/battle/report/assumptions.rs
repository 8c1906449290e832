//! The edition, and each rule and option that moved the number.

use super::{
    Aim, Engagement, Objective, Odds, Question, Retreat, WORTH_MENTIONING, effects, idle_keep_land,
    idle_low_luck, idle_retreat, idle_retreat_at, idle_rounds, idle_territory, submerges,
};
use crate::games::axis_and_allies::rules::{
    AaFire, Domain, Losses, PLANES_A_CARRIER, Run, Stack, Theatre, Unit,
};
use crate::games::sides::Side;
use crate::report::counted;

pub fn footer(question: &Question, odds: &Odds) -> Vec<String> {
    let order = match Side::BOTH.map(|side| &question.losses[side]) {
        [Losses::Best, Losses::Best] => "best casualties for both",
        [Losses::Best, _] => "attacker's best casualties",
        [_, Losses::Best] => "defender's best casualties",
        [Losses::Good, Losses::Good] => "both play well",
        [Losses::Good, _] => "defender's losses as typed",
        [_, Losses::Good] => "attacker's losses as typed",
        _ => "losses as typed",
    };
    let retreat = match question.retreat {
        Some(Retreat::Best) => ", best retreat",
        _ if odds.tally.has_retreats => "",
        _ => ", no retreat",
    };
    let low_luck =
        (question.low_luck && idle_low_luck(question).is_none()).then(|| "low luck".to_owned());
    [question.rules().title().to_owned(), format!("{order}{retreat}")]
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
    let unproved = match question.has_best_play() {
        true => "Not proved best: too large to try every choice",
        false => "Not proved best: only the likeliest purchases were played out",
    };
    let scrambling =
        (question.armies.defender.scramble + question.armies.defender.scrambled).total();
    let no_scramble = format!("{} has no scrambling", question.rules().title());
    let sunk = Side::BOTH.map(|side| sinks_a_carrier_first(question, odds, side));
    let whose = match sunk {
        [true, true] => "Each side",
        [true, false] => "The attacker",
        [false, _] => "The defender",
    };
    let sinks_a_carrier = format!("{whose} sinks a carrier under its planes");
    let out_of_reach = "The aim cannot be reached here, so it decides nothing. Try `aim:profit`";
    let has_choices = question.has_best_play() || odds.bought.is_some();
    let is_out_of_reach = has_choices
        && !question.seeks_profit()
        && Objective::of(question).chance(Side::Attacker, question, &odds.tally).is_impossible();
    let is_unproved = odds.aim.is_some_and(|aim| !aim.is_proved);
    let warnings = [
        (warning, is_landing && !army.has_landed_units() && odds.tally.has_retreats),
        (&overloaded, !no_room.is_empty()),
        (unproved, is_unproved),
        (&no_scramble, scrambling > 0 && !question.rules().has_air_bases),
        (
            "At most three planes scramble from one base",
            scrambling > 3 && question.rules().has_air_bases,
        ),
        (&sinks_a_carrier, sunk.contains(&true)),
        (
            "The choices are made without regard to the counter-attack",
            (question.has_best_play() || (has_choices && !question.seeks_profit()))
                && question.counter.is_some(),
        ),
        (out_of_reach, is_out_of_reach),
    ];
    warnings
        .into_iter()
        .filter(|(_, applies)| *applies)
        .map(|(warning, _)| warning.to_owned())
        .collect()
}

/// Whether an order that was chosen for `side` is likely to leave planes with no deck.
fn sinks_a_carrier_first(question: &Question, odds: &Odds, side: Side) -> bool {
    let at_sea = odds.sea.as_deref().unwrap_or(odds);
    let homeless = |units: &Stack| {
        let planes = (*units - at_sea.battle.armies[side].scrambled).only(Unit::is_light_plane);
        planes.total().saturating_sub(PLANES_A_CARRIER * units[Unit::Carrier])
    };
    let whole = at_sea.battle.fighting_units(side);
    let left = at_sea.tally.survivors[side].iter();
    let chance: f64 = left
        .filter(|(units, _)| homeless(units) > homeless(&whole))
        .map(|(_, chance)| chance)
        .sum();
    let enemy = at_sea.battle.fighting_units(side.enemy());
    let has_a_choice = question.losses[side].is_open()
        && !enemy.only(|unit| !matches!(unit, Unit::Submarine | Unit::Transport)).is_empty();
    has_a_choice && !question.can_be_stranded(side) && chance >= WORTH_MENTIONING
}

pub fn assumptions(question: &Question, odds: &Odds) -> Vec<String> {
    let mut notes = Vec::new();
    notes.extend(Side::BOTH.into_iter().filter_map(|side| order_of_loss(question, odds, side)));
    notes.extend(options(question, odds));
    notes.extend(Side::BOTH.into_iter().flat_map(|side| technologies(question, side)));
    notes.extend(stages(question).map(str::to_owned));
    for battle in odds.sea.iter().map(|sea| &sea.battle).chain([&*odds.last_battle()]) {
        notes.extend(special_rules(battle).map(str::to_owned));
    }
    notes
}

fn order_of_loss(question: &Question, odds: &Odds, side: Side) -> Option<String> {
    if question.losses[side].is_open() {
        let note = format!(
            "the {} picks its casualties after each roll, knowing how the other side plays",
            side.name()
        );
        let is_held_to_an_order =
            side == Side::Attacker && question.keep_land.is_some() && !question.picks(side);
        let picks = odds.is_picked
            && !is_held_to_an_order
            && (question.picks(side) || !question.has_best_play());
        return picks.then_some(note);
    }
    let (units, runs) = (question.units_at_risk(side), question.runs(side, &question.losses[side]));
    let name = |run: &Run| match run.count == units[run.unit] {
        true => run.unit.plural().to_owned(),
        false => run.unit.counted(run.count),
    };
    let names: Vec<_> = runs.iter().map(name).collect();
    (runs.len() > 1).then(|| {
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
            format!(
                "{}'s {}: {}",
                side.name(),
                technology.name(),
                effect.in_words(technology.unit())
            )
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
    let counters = |theatre| question.counter.is_some() && question.theatre == theatre;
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
        ("ships bombard only if there is no sea battle", question.has_fleets()),
        (
            "reinforcements arrive before the next wave, unless the territory has fallen",
            defender.waves.len() > 1,
        ),
        (
            "the counter-attack meets the surviving land units, and fights to the end",
            counters(Theatre::Land),
        ),
        (
            "the counter-attack meets every survivor but bombers, damage and all",
            counters(Theatre::Sea),
        ),
        (
            "profit counts the counter-attack, which is always made",
            question.counter.is_some() && question.seeks_profit(),
        ),
        ("the battle is under way, so AA fire and bombardment are over", question.is_under_way()),
        (
            "each group of kamikazes dives at one ship, and hits on 2",
            !defender.kamikazes.is_empty(),
        ),
        (
            "a cruiser or a battleship carries one marine",
            question.has_fleets() && attacker.waves[0].landed[Unit::Marine] > 0,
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
        _ if rules.submarines_all_fire_first => {
            "submarines all fire first, and a destroyer lets its side's other victims fire back"
        }
        true => "submarines strike first unless they face a destroyer",
        false => "only attacking submarines strike first",
    };
    let either = |test: &dyn Fn(Side) -> bool| Side::BOTH.into_iter().any(test);
    let notes = [
        (
            aa_fire,
            has(Side::Defender, Unit::AaGun)
                && has_planes(Side::Attacker)
                && !question.is_under_way(),
        ),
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
                has_planes(side) && has(side, Unit::Carrier) && !question.can_be_stranded(side)
            }),
        ),
        (
            "stranded planes, beyond two for each undamaged carrier, count in IPC lost but not in who wins",
            either(&|side| question.can_be_stranded(side)),
        ),
    ];
    notes.into_iter().filter(|(_, applies)| *applies).map(|(note, _)| note)
}
