//! The edition, the warnings, and each rule and option that moved the number.

use super::rules::{
    AaFire, Army, Domain, Losses, PLANES_A_CARRIER, Side, Sides, Stack, Theatre, Unit, Upgrade,
    either_side, with_commas,
};
use super::{
    Aim, Engagement, KEEP_LAND, Objective, Odds, Question, RETREAT, RETREAT_AT, ROUNDS, Retreat,
    TERRITORY, UnusedWords, WORTH_MENTIONING, submerges, upgrades,
};
use crate::games::axis_and_allies::notation::LOW_LUCK;
use crate::report::{applying, counted};

pub fn footer(odds: &Odds, unused: &UnusedWords) -> Vec<String> {
    let question = &odds.battle;
    let order = match (&question.losses.attacker, &question.losses.defender) {
        (Losses::Best, Losses::Best) => "best casualties for both",
        (Losses::Best, _) => "attacker's best casualties",
        (_, Losses::Best) => "defender's best casualties",
        (Losses::Good, Losses::Good) => "both play well",
        (Losses::Good, _) => "defender's losses as typed",
        (_, Losses::Good) => "attacker's losses as typed",
        _ => "losses as typed",
    };
    let retreat = match question.retreat {
        Some(Retreat::Best) => ", best retreat",
        _ if odds.tally.has_retreats => "",
        _ => ", no retreat",
    };
    let mut footer = vec![question.rules().title().to_owned(), format!("{order}{retreat}")];
    footer.extend((question.low_luck && !unused.has(&LOW_LUCK)).then(|| "low luck".to_owned()));
    footer
}

pub fn warnings(odds: &Odds) -> Vec<String> {
    let (question, rules) = (&odds.battle, odds.battle.rules());
    let Sides { attacker, defender } = &question.armies;
    let ships =
        (attacker.units() + attacker.bystanders).only(|it| question.theatre.is_offshore(it));
    let no_room =
        if question.has_fleets() { question.troops_at_best().lost } else { Stack::default() };
    let unproved = match question.has_best_play() {
        true => "Not proved best: too large to try every choice",
        false => "Not proved best: only the likeliest purchases were played out",
    };
    let scrambling = (defender.scramble + defender.scrambled).total();
    let sunk = Sides::from_fn(|side| sinks_a_carrier_first(odds, side));
    let whose = match (sunk.attacker, sunk.defender) {
        (true, true) => "Each side",
        (true, false) => "The attacker",
        (false, _) => "The defender",
    };
    let chooses_by_chance =
        (question.has_best_play() || odds.bought.is_some()) && !question.seeks_profit();
    let overlooks_counter =
        (question.has_best_play() || chooses_by_chance) && question.counter.is_some();
    let is_out_of_reach =
        chooses_by_chance && odds.chance_to(Objective::of(question)).is_impossible();
    applying([
        (
            !ships.is_empty() && !attacker.has_landed_units() && odds.tally.has_retreats,
            "Troops landed from the sea cannot retreat. Mark them, as in `4 inf landed`",
        ),
        (
            !no_room.is_empty(),
            &format!("The transports have no room for {}, counted as lost", no_room.in_short()),
        ),
        (odds.aim.is_some_and(|aim| !aim.is_proved), unproved),
        (scrambling > 0 && !rules.has_air_bases, &format!("{} has no scrambling", rules.title())),
        (scrambling > 3 && rules.has_air_bases, "At most three planes scramble from one base"),
        (sunk.attacker || sunk.defender, &format!("{whose} sinks a carrier under its planes")),
        (overlooks_counter, "The choices are made without regard to the counter-attack"),
        (
            is_out_of_reach,
            "The aim cannot be reached here, so it decides nothing. Try `aim:profit`",
        ),
    ])
    .map(str::to_owned)
    .collect()
}

/// Whether an order that was chosen for `side` is likely to leave planes with no deck.
fn sinks_a_carrier_first(odds: &Odds, side: Side) -> bool {
    let Odds { battle, tally, .. } = odds.sea.as_deref().unwrap_or(odds);
    let homeless = |units: &Stack| {
        let planes = (*units - battle.armies[side].scrambled).only(Unit::is_light_plane);
        planes.total().saturating_sub(PLANES_A_CARRIER * units[Unit::Carrier])
    };
    let (whole, enemy) = (battle.fighting_units(side), battle.fighting_units(side.enemy()));
    let worse = tally.survivors[side].iter().filter(|(left, _)| homeless(left) > homeless(&whole));
    odds.battle.losses[side].is_open()
        && !odds.battle.can_be_stranded(side)
        && enemy.total() > enemy[Unit::Submarine] + enemy[Unit::Transport]
        && worse.map(|(_, chance)| chance).sum::<f64>() >= WORTH_MENTIONING
}

pub fn assumptions(odds: &Odds, unused: &UnusedWords) -> Vec<String> {
    let question = &odds.battle;
    let mut notes =
        Vec::from_iter(Side::BOTH.into_iter().filter_map(|side| order_of_loss(odds, side)));
    notes.extend(options(question, unused));
    for side in Side::BOTH {
        for Upgrade { technology, in_words, .. } in upgrades(question, side) {
            notes.push(format!("{}'s {}: {in_words}", side.name(), technology.name()));
        }
    }
    notes.extend(stages(question).map(str::to_owned));
    for battle in odds.sea.iter().map(|sea| &sea.battle).chain([&*odds.last_battle()]) {
        notes.extend(special_rules(battle).map(str::to_owned));
    }
    notes
}

fn order_of_loss(odds: &Odds, side: Side) -> Option<String> {
    let (question, who) = (&odds.battle, side.name());
    if question.losses[side].is_open() {
        let is_held_to_an_order = side == Side::Attacker && question.keep_land.is_some();
        let may_pick = question.picks(side) || !(is_held_to_an_order || question.has_best_play());
        let how = "after each roll, knowing how the other side plays";
        return (odds.is_picked && may_pick)
            .then(|| format!("the {who} picks its casualties {how}"));
    }
    let (units, runs) = (question.units_at_risk(side), question.runs(side));
    let names = with_commas(runs.iter().map(|run| match run.count == units[run.unit] {
        true => run.unit.plural().to_owned(),
        false => run.unit.counted(run.count),
    }));
    (runs.len() > 1).then(|| format!("the {who} takes casualties in this order: {names}"))
}

fn options(question: &Question, unused: &UnusedWords) -> impl Iterator<Item = String> {
    let used = |option, count: Option<u16>, one, many| {
        count.filter(|_| !unused.has(option)).map(|count| counted(count, one, many))
    };
    let kept = used(&KEEP_LAND, question.keep_land, "land unit", "land units");
    let rounds = used(&ROUNDS, question.rounds, "round", "rounds");
    let fewest = used(&RETREAT_AT, question.retreat_at, "unit", "units");
    let retreat = question.retreat.filter(|_| !unused.has(&RETREAT)).map(|retreat| match retreat {
        Retreat::Best => "after any round where that adds to its profit",
        Retreat::Planes => "once it has no land unit",
    });
    let profit = match question.territory.filter(|_| !unused.has(&TERRITORY)) {
        Some(worth) => format!("profit: the IPC swing, and {worth} IPC if the territory is taken"),
        None => "profit: the IPC swing, with nothing for the territory".to_owned(),
    };
    let aim = question.aim().map(|aim| match aim {
        Aim::Profit => &profit,
        Aim::Take if question.theatre == Theatre::Sea => "to clear the zone",
        Aim::Take => "to take the territory",
        Aim::Win => "to destroy every defender and survive",
    });
    let submerging = |side: Side| {
        submerges(question, side).then(|| format!("{}'s submarines submerge", side.name()))
    };
    let bonus = |side: Side| {
        Some(format!("{}'s MetaPower bonus {}%", side.name(), question.armies[side].bonus?))
    };
    let waves = question.waves().len();
    let notes = [
        kept.map(|kept| format!("the attacker keeps {kept} to the end")),
        rounds.map(|rounds| format!("the attacker retreats after {rounds}")),
        fewest.map(|fewest| format!("the attacker retreats at {fewest} or fewer")),
        retreat.map(|when| format!("the attacker retreats {when}")),
        aim.map(|aim| format!("the aim is {aim}")),
        submerging(Side::Attacker),
        submerging(Side::Defender),
        (waves > 1).then(|| format!("{waves} waves: the result is that of the last to go in")),
        bonus(Side::Attacker),
        bonus(Side::Defender),
    ];
    notes.into_iter().flatten()
}

fn stages(question: &Question) -> impl Iterator<Item = &'static str> {
    let Sides { attacker, defender } = &question.armies;
    let withdrawal = match question.rules().troops_may_leave_a_landing {
        true => "landed units fight on when the rest retreat",
        false => "only planes retreat from a landing",
    };
    let cargo = match question.counts_transports() {
        false => "the troops are lost only if the whole fleet is",
        true => "each surviving transport saves two landed units",
    };
    let counter = match question.theatre {
        Theatre::Land => "the counter-attack meets the surviving land units, and fights to the end",
        Theatre::Sea => "the counter-attack meets every survivor but bombers, damage and all",
    };
    let (lands, counters) = (question.has_fleets(), question.counter.is_some());
    let planes_at_sea = attacker.fleet_units().count(Domain::Air) + defender.scramble.total();
    let (reinforces, dives) = (defender.waves.len() > 1, !defender.kamikazes.is_empty());
    let counts_counter = counters && question.seeks_profit();
    let lands_marines = lands && attacker.waves[0].landed[Unit::Marine] > 0;
    applying([
        (attacker.has_landed_units(), "within a kind, landed units are lost first"),
        (question.may_withdraw(), withdrawal),
        (
            lands,
            "the sea battle is fought to the end, and the troops land only if it clears the zone",
        ),
        (lands, cargo),
        (planes_at_sea > 0, "planes that fight at sea take no part on land"),
        (lands, "ships bombard only if there is no sea battle"),
        (reinforces, "reinforcements arrive before the next wave, unless the territory has fallen"),
        (counters, counter),
        (counts_counter, "profit counts the counter-attack, which is always made"),
        (question.is_under_way(), "the battle is under way, so AA fire and bombardment are over"),
        (dives, "each group of kamikazes dives at one ship, and hits on 2"),
        (lands_marines, "a cruiser or a battleship carries one marine"),
    ])
}

fn special_rules(question: &Question) -> impl Iterator<Item = &'static str> + use<> {
    let (rules, units) = (question.rules(), question.armies.each_ref().map(Army::units));
    let aa_fire = match rules.aa_fire {
        AaFire::ThreeDiceAGun => "AA fires three dice a gun, at most one a plane",
        AaFire::OneDieAPlane => "AA fires one die a plane",
        AaFire::EachPlaneApart => "AA fires one die at each plane",
    };
    let bombardment = match rules.bombardment_victims_fire_back() {
        true => "victims of bombardment fire back",
        false => "victims of bombardment do not fire back",
    };
    let first_strike = match rules.defending_submarines_strike_first {
        _ if rules.submarines_all_fire_first => {
            "submarines all fire first, and a destroyer lets its side's other victims fire back"
        }
        true => "submarines strike first unless they face a destroyer",
        false => "only attacking submarines strike first",
    };
    let stranded = "stranded planes, beyond two for each undamaged carrier, count in IPC lost \
        but not in who wins";
    let flies = |side: Side| units[side].count(Domain::Air) > 0;
    let meets_guns = flies(Side::Attacker) && units.defender[Unit::AaGun] > 0;
    let hunts = either_side(|side| flies(side) && units[side.enemy()][Unit::Submarine] > 0);
    let has_prey = rules.transports_are_defenceless && units.defender[Unit::Transport] > 0;
    let outlives =
        |side| flies(side) && units[side][Unit::Carrier] > 0 && !question.can_be_stranded(side);
    applying([
        (meets_guns && !question.is_under_way(), aa_fire),
        (Engagement::all(question).any(|wave| !wave.bombarding().is_empty()), bombardment),
        (question.has_submarines(), first_strike),
        (rules.planes_need_a_destroyer && hunts, "planes hit submarines only with a destroyer"),
        (has_prey, "transports left alone are destroyed"),
        (either_side(outlives), "planes outlive their carrier"),
        (either_side(|side| question.can_be_stranded(side)), stranded),
    ])
}
