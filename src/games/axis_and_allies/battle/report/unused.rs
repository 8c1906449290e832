//! Legal units, words and options that change nothing in this battle, and why.

use super::rules::{
    Army, Domain, Losses, Side, Sides, Stack, Theatre, Unit, Upgrade, Wave, either_side,
};
use super::{
    Aim, COUNTER, Engagement, KEEP_LAND, LOSSES, Odds, Question, RETREAT, RETREAT_AT, ROUNDS,
    Retreat, SUBMERGE, TERRITORY,
};
use crate::dice::Chance;
use crate::games::axis_and_allies::notation::{
    LOW_LUCK, unused_technologies, unused_units, unused_zeros, write_entry,
};
use crate::notation::{Options, Parameter};
use crate::question::{CHANGES_NOTHING, Trial};
use crate::report::{Unused, applying};

pub struct UnusedWords {
    pub all: Vec<Unused>,
    options: Vec<&'static Parameter>,
}

/// The options and the technologies, each reduced to what it does in this battle.
#[derive(PartialEq)]
struct Setup {
    keeps_land: bool,
    rounds: Option<u16>,
    retreat_at: Option<u16>,
    retreat: Option<Retreat>,
    territory: Option<i16>,
    aim: Option<Aim>,
    submerges: Sides<bool>,
    low_luck: bool,
    upgrades: Sides<Vec<&'static Upgrade>>,
    counter_upgrades: Option<Sides<Vec<&'static Upgrade>>>,
}

impl Setup {
    fn new(question: &Question) -> Self {
        let may_leave = question.may_retreat() && !cannot_leave(question);
        let is_too_weak =
            |wave| question.retreat_at >= Some(question.force(Side::Attacker, wave).units.total());
        let rounds =
            if question.waves().iter().all(is_too_weak) { Some(1) } else { question.rounds };
        let may_stay = rounds != Some(1);
        let on_land = |domain| question.theatre == Theatre::Land && attacks_with(question, domain);
        let both_upgrades = |battle: &Question| Sides::from_fn(|side| upgrades(battle, side));
        let is_one_die = |side, wave| {
            question.wave(side, wave).units.total() == 1 && upgrades(question, side).is_empty()
        };
        let adds_dice = |side| !(0..question.waves().len()).all(|wave| is_one_die(side, wave));
        let has_stages = question.has_fleets() || question.counter.is_some();
        Self {
            keeps_land: keeps_land(question),
            rounds: rounds.filter(|_| may_leave),
            retreat_at: question.retreat_at.filter(|units| may_leave && may_stay && *units > 0),
            retreat: question.retreat.filter(|retreat| match retreat {
                Retreat::Best => may_leave && question.rounds != Some(1),
                Retreat::Planes => may_leave && may_stay && on_land(Domain::Air),
            }),
            territory: question
                .territory
                .filter(|_| question.seeks_profit() && on_land(Domain::Land)),
            aim: question.typed_aim,
            submerges: Sides::from_fn(|side| submerges(question, side)),
            low_luck: question.low_luck && (has_stages || either_side(adds_dice)),
            upgrades: both_upgrades(question),
            counter_upgrades: question.counter_attack().as_ref().map(both_upgrades),
        }
    }
}

fn attacks_with(question: &Question, domain: Domain) -> bool {
    question.fighting_units(Side::Attacker).count(domain) > 0
}

/// `keep_land:0` stops good play from keeping a unit, so it counts wherever keeping one would.
fn keeps_land(question: &Question) -> bool {
    let Some(kept) = question.keep_land else { return false };
    let kept = kept.max(u16::from(question.losses.attacker == Losses::Good));
    !question.picks(Side::Attacker) && question.is_reordered_by_keeping(kept)
}

fn cannot_leave(question: &Question) -> bool {
    Engagement::all(question).all(|wave| {
        let (Wave { units, landed, .. }, summary) =
            (wave.waves.attacker, wave.summary(Side::Attacker));
        let has_other_troops = question.has_fleets() && (units - landed).count(Domain::Land) > 0;
        summary.committed == summary.in_the_fight() && !has_other_troops
    })
}

pub fn submerges(question: &Question, side: Side) -> bool {
    question.submerges(side) && question.units_at_risk(side)[Unit::Submarine] > 0
}

/// The effects of the technologies of `side` that can change this battle.
pub fn upgrades(question: &Question, side: Side) -> Vec<&'static Upgrade> {
    let units = question.armies.each_ref().map(Army::all_units);
    let known = question.rules().upgrades_from(&question.armies[side].technologies);
    known.filter(|it| it.effect.matters(it.technology.unit(), side, &units)).collect()
}

impl UnusedWords {
    pub fn new(odds: &Odds) -> Self {
        let question = &odds.battle;
        // With the aim fixed, `retreat:best` is tried only as a retreat.
        let aimed = Question { typed_aim: question.aim(), ..question.clone() };
        let mut trial = Trial::new(&aimed, &Setup::new);
        let options = unused_options(odds, &trial.options());
        let typed = question.counter.iter().flat_map(|counter| &counter.technologies);
        let for_counter = trial.words(typed, |it, technology| {
            it.counter.as_mut().is_some_and(|counter| counter.technologies.remove(technology))
        });
        let mut all = Vec::new();
        for side in Side::BOTH {
            all.extend(unused_in_line(question, side, side.name()));
            all.extend(unused_technologies(&mut trial, side, |it| &mut it.armies[side]));
        }
        if let Some(counter) = question.counter_attack() {
            all.extend(unused_in_line(&counter, Side::Attacker, "counter-attack"));
            all.extend(unused_ships(&counter));
            let why = "it does nothing for the counter-attack";
            all.extend(for_counter.iter().map(|technology| Unused::word(technology.name(), why)));
        }
        all.extend(unused_ships(question));
        all.extend(unused_guns(question).into_iter().chain(unused_kamikazes(question)));
        all.extend(Side::BOTH.into_iter().flat_map(|side| unused_losses(question, side)));
        all.extend(options.iter().map(|(option, why)| Unused::word(option.name, *why)));
        Self { all, options: options.into_iter().map(|(option, _)| option).collect() }
    }

    pub fn has(&self, option: &Parameter) -> bool {
        self.options.contains(&option)
    }
}

/// The options that the trial `found`, and any that it cannot find, each with its reason.
fn unused_options(odds: &Odds, found: &[&Parameter]) -> Vec<(&'static Parameter, &'static str)> {
    const ONE_ROUND: &str = "the attacker retreats after one round anyway";
    let question = &odds.battle;
    let never_comes = !odds.tally.has_retreats && !odds.tally.is_trimmed;
    let is_never_taken = odds.captures.or(odds.clears).is_some_and(Chance::is_impossible);
    let has_no_submarines =
        Sides::from_fn(|side| question.submerges(side) && !submerges(question, side));
    let waits_for_planes = question.retreat == Some(Retreat::Planes);
    // Only the result shows most of these, and `submerge:both` may be unused by one side alone.
    let stated = Vec::from_iter(applying([
        (never_comes && question.rounds.is_some(), &ROUNDS),
        (never_comes && question.retreat_at.is_some(), &RETREAT_AT),
        (never_comes && waits_for_planes, &RETREAT),
        (is_never_taken && question.counter.is_some(), &COUNTER),
        (has_no_submarines.attacker || has_no_submarines.defender, &SUBMERGE),
    ]));
    let (at_sea, no_troops) =
        (question.theatre == Theatre::Sea, !attacks_with(question, Domain::Land));
    let is_stuck = question.may_retreat() && cannot_leave(question);
    let keeps_none = question.keep_land == Some(0) && question.losses.attacker != Losses::Good;
    let reasons: [(&[&Parameter], _, _); _] = [
        (&[&KEEP_LAND], keeps_none, "it keeps none"),
        (&[&TERRITORY], at_sea, "no territory is taken at sea"),
        (&[&TERRITORY], !question.seeks_profit(), "it counts only when the aim is profit"),
        (&[&KEEP_LAND, &TERRITORY], no_troops, "the attacker has no land units"),
        (&[&KEEP_LAND], question.picks(Side::Attacker), "`best` chooses what to keep"),
        (&[&KEEP_LAND], true, "land units are lost last anyway"),
        (&[&RETREAT_AT], question.retreat_at == Some(0), "at 0 there is nothing to retreat"),
        (&[&ROUNDS, &RETREAT_AT, &RETREAT], is_stuck, "no unit may retreat from this landing"),
        (&[&RETREAT], waits_for_planes && at_sea, "`planes` is for a land battle"),
        (&[&RETREAT], !waits_for_planes, ONE_ROUND),
        (&[&ROUNDS, &RETREAT_AT, &RETREAT], never_comes, "the battle never comes to that retreat"),
        (&[&RETREAT], !attacks_with(question, Domain::Air), "the attacker has no planes"),
        (&[&RETREAT_AT, &RETREAT], true, ONE_ROUND),
        (&[&ROUNDS], true, "`retreat_at` ends the battle after one round"),
        (&[&COUNTER], true, "the territory cannot be taken"),
        (&[&SUBMERGE], !has_no_submarines.defender, "the attacker has no submarines"),
        (&[&SUBMERGE], !has_no_submarines.attacker, "the defender has no submarines"),
        (&[&SUBMERGE], true, "there are no submarines"),
        (&[&LOW_LUCK], true, "one unit a side has nothing to add up"),
    ];
    let with_reason = |option: &&'static Parameter| {
        let reason = reasons.iter().find(|(about, applies, _)| *applies && about.contains(option));
        (*option, reason.map_or(CHANGES_NOTHING, |(.., why)| *why))
    };
    let is_unused = |option: &&&Parameter| found.contains(option) || stated.contains(option);
    Question::PARAMETERS.iter().filter(is_unused).map(with_reason).collect()
}

fn unused_losses(question: &Question, side: Side) -> impl Iterator<Item = Unused> {
    let (losses, present) = (&question.losses[side], question.units_at_risk(side));
    losses.entries().iter().zip(losses.claims(present)).filter_map(move |(entry, claim)| {
        let mut reasons = applying([
            (present[entry.unit] == 0, "none to lose"),
            (entry.count == Some(0), "it counts none"),
            (claim == 0, "named again"),
            (question.rules().is_lost_last(entry.unit), "transports are always lost last"),
        ]);
        let why = format!("in `{}`: {}", LOSSES[side].name, reasons.next()?);
        Some(Unused::word(write_entry(entry), why))
    })
}

fn unused_in_line(question: &Question, side: Side, who: &str) -> Vec<Unused> {
    let army = &question.armies[side];
    let why = match question.theatre {
        Theatre::Land => "transports take no part on land",
        Theatre::Sea => "cargo takes no part at sea, and its cost is not counted",
    };
    let mut unused =
        Vec::from_iter(unused_zeros(army, who).chain(unused_units(army.bystanders, why)));
    let buildings = army.buildings.keys().map(ToString::to_string);
    let for_raids = buildings.chain(army.damage.map(|_| "damage".to_owned()));
    unused.extend(for_raids.map(|word| Unused::word(word, "no part in a battle")));
    if army.is_stranded && !question.can_be_stranded(side) {
        unused.push(Unused::word("stranded", format!("the {who} has no carrier planes at sea")));
    }
    unused
}

fn unused_ships(question: &Question) -> Vec<Unused> {
    let (Sides { attacker, defender }, none) = (&question.armies, Stack::default());
    let offshore = attacker.units().of(Domain::Sea);
    if question.theatre == Theatre::Sea || (offshore.is_empty() && !question.has_fleets()) {
        return Vec::new();
    }
    let unopposed = question.has_fleets().then(|| question.best_landing(none));
    let waves = Engagement::all(unopposed.as_ref().unwrap_or(question));
    let firing = waves.fold(none, |all, wave| all + wave.bombarding());
    let why = match attacker.has_landed_units() {
        _ if question.is_under_way() => "the bombardment is over",
        _ if question.has_sea_battle(none) => "no ship bombards after a sea battle",
        true => "one ship bombards for each landed unit",
        false => "one ship bombards for each land unit",
    };
    let mut unused = Vec::from_iter(unused_units(offshore - firing, why));
    if !question.has_sea_battle(defender.scramble) {
        let warships = attacker.fleet_units().only(|unit| unit != Unit::Transport);
        unused.extend(unused_units(warships - (firing - offshore), "there is no sea battle"));
        unused.extend(unused_units(defender.fleet_units(), "the landing passes them by"));
    }
    if attacker.waves.iter().any(|wave| !wave.damaged.is_empty()) {
        unused.push(Unused::word("damaged", "a bombarding ship cannot be hit"));
    }
    unused
}

fn unused_guns(question: &Question) -> Option<Unused> {
    let guns = question.armies.defender.units()[Unit::AaGun];
    let has_a_target = || Engagement::all(question).any(|wave| !wave.aa_targets().is_empty());
    let (unused, why) = match guns == 0 || question.is_in_the_fight(Unit::AaGun) {
        true => return None,
        false if has_a_target() => (guns - 1, "one gun fires at every plane"),
        false if question.is_under_way() => (guns, "it has fired, and is never a casualty"),
        false => (guns, "no plane to fire at, and never a casualty"),
    };
    unused_units(Unit::AaGun * unused, why)
}

fn unused_kamikazes(question: &Question) -> Option<Unused> {
    let at_sea = question.has_fleets().then(|| question.at_sea(Stack::default()));
    let diving = Engagement::first(at_sea.as_ref().unwrap_or(question)).kamikazes().len();
    let why = match question.is_under_way() {
        true => "they strike before the battle",
        false => "no such ship is left to strike",
    };
    (diving < question.armies.defender.kamikazes.len()).then(|| Unused::word("kamikaze", why))
}
