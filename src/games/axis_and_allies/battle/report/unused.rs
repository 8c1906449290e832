//! Legal units and words that change nothing in this battle.

use super::{Engagement, Odds, Question, idle_options};
use crate::games::axis_and_allies::rules::{
    Army, Domain, Effect, Stack, Technology, Theatre, Unit,
};
use crate::games::sides::Side;
use crate::report::Unused;

pub fn unused(question: &Question, odds: &Odds) -> Vec<Unused> {
    let counter = question.counter_attack();
    let mut unused = Vec::new();
    for side in Side::BOTH {
        unused.extend(idle_words(question, side, side.name()));
        let is_used = |technology: &&Technology| {
            effects(question, side, **technology).next().is_some()
                || counter.iter().any(|it| effects(it, side.enemy(), **technology).next().is_some())
        };
        let idle = question.armies[side].technologies.iter().filter(|it| !is_used(it));
        let why = format!("it does nothing for the {} here", side.name());
        unused.extend(idle.map(|technology| Unused::word(technology.name(), &why)));
    }
    if let Some((typed, counter)) = question.counter.as_ref().zip(counter) {
        unused.extend(idle_words(&counter, Side::Attacker, "counter-attack"));
        unused.extend(idle_ships(&counter));
        let is_idle = |it: &&Technology| effects(&counter, Side::Attacker, **it).next().is_none();
        let idle = typed.technologies.iter().filter(is_idle);
        unused.extend(
            idle.map(|it| Unused::word(it.name(), "it does nothing for the counter-attack")),
        );
    }
    unused.extend(idle_ships(question));
    unused.extend(idle_guns(question));
    unused.extend(idle_kamikazes(question));
    unused.extend(idle_options(question, odds));
    unused
}

/// What `technology` does for `side` in this battle.
pub fn effects(
    question: &Question,
    side: Side,
    technology: Technology,
) -> impl Iterator<Item = Effect> {
    let units = |side: Side| question.armies[side].all_units();
    let (own, enemy) = (units(side), units(side.enemy()));
    let rows = question.rules().technologies().filter(move |(known, _)| *known == technology);
    rows.map(|(_, effect)| effect)
        .filter(move |it| it.matters(technology.unit(), side, &own, &enemy))
}

fn idle_words(question: &Question, side: Side, who: &str) -> Vec<Unused> {
    let Army { none_of, bystanders, buildings, damage, is_stranded, .. } = &question.armies[side];
    let none_of = none_of.iter().map(|unit| format!("0 {}", unit.short_name()));
    let mut unused: Vec<_> =
        none_of.map(|it| Unused::word(it, format!("nothing for the {who}"))).collect();
    let why = match question.theatre {
        Theatre::Land => "transports take no part on land",
        Theatre::Sea => "cargo takes no part at sea, and its cost is not counted",
    };
    unused.extend((!bystanders.is_empty()).then(|| Unused::described(bystanders.in_words(), why)));
    let for_raids =
        buildings.keys().map(ToString::to_string).chain(damage.map(|_| "damage".to_owned()));
    unused.extend(for_raids.map(|word| Unused::word(word, "no part in a battle")));
    if *is_stranded && !question.can_be_stranded(side) {
        unused.push(Unused::word("stranded", format!("the {who} has no carrier planes at sea")));
    }
    unused
}

fn idle_ships(question: &Question) -> Vec<Unused> {
    let (attacker, defender) = (&question.armies.attacker, &question.armies.defender);
    let has_ships = question.has_fleets() || attacker.units().count(Domain::Sea) > 0;
    if question.theatre == Theatre::Sea || !has_ships {
        return Vec::new();
    }
    let unopposed = question
        .has_fleets()
        .then(|| question.on_land(Stack::default(), question.troops_at_best().ashore));
    let firing =
        Engagement::all(unopposed.as_ref().unwrap_or(question)).map(|wave| wave.bombarding());
    let firing = firing.fold(Stack::default(), |all, ships| all + ships);
    let offshore = attacker.units().of(Domain::Sea);
    let has_sea_battle =
        question.is_opposed_at_sea(defender.scramble) || question.meets_kamikazes();
    let in_the_fleet = match has_sea_battle {
        true => Stack::default(),
        false => attacker.fleet_units().only(|unit| unit != Unit::Transport) - (firing - offshore),
    };
    let why_offshore = match attacker.has_landed_units() {
        _ if question.is_under_way() => "the bombardment is over",
        _ if question.is_opposed_at_sea(Stack::default()) || question.meets_kamikazes() => {
            "no ship bombards after a sea battle"
        }
        true => "one ship bombards for each landed unit",
        false => "one ship bombards for each land unit",
    };
    let passed = if has_sea_battle { Stack::default() } else { defender.fleet_units() };
    let idle = [
        (offshore - firing, why_offshore),
        (in_the_fleet, "there is no sea battle"),
        (passed, "the landing passes them by"),
    ];
    let idle = idle.into_iter().filter(|(ships, _)| !ships.is_empty());
    let is_damaged = attacker.waves.iter().any(|wave| !wave.damaged.is_empty());
    idle.map(|(ships, why)| Unused::described(ships.in_words(), why))
        .chain(is_damaged.then(|| Unused::word("damaged", "a bombarding ship cannot be hit")))
        .collect()
}

fn idle_guns(question: &Question) -> Option<Unused> {
    let guns = question.armies.defender.units()[Unit::AaGun];
    let has_a_target = || Engagement::all(question).any(|wave| !wave.aa_targets().is_empty());
    let (idle, why) = match guns == 0 || question.is_in_the_fight(Unit::AaGun) {
        true => return None,
        false if has_a_target() => (guns - 1, "one gun fires at every plane"),
        false if question.is_under_way() => (guns, "it has fired, and is never a casualty"),
        false => (guns, "no plane to fire at, and never a casualty"),
    };
    (idle > 0).then(|| Unused::described(Unit::AaGun.counted(idle), why))
}

fn idle_kamikazes(question: &Question) -> Option<Unused> {
    let at_sea = question.has_fleets().then(|| question.at_sea(Stack::default()));
    let diving = Engagement::first(at_sea.as_ref().unwrap_or(question)).kamikazes().len();
    let why = if question.is_under_way() {
        "they strike before the battle"
    } else {
        "no such ship is left to strike"
    };
    (diving < question.armies.defender.kamikazes.len()).then(|| Unused::word("kamikaze", why))
}
