//! `raid`: whether a strategic bombing raid is worth it.

mod question;
mod solver;

use self::question::{Question, Setup, side_of};
use self::solver::{Odds, bomb};
use super::notation::{
    is_about_a_raid, is_side_of_a_raid, unused_technologies, unused_units, unused_zeros,
};
use super::rules::{self, AirBattle, Bombs, Building, DamageLimit, Side, Sides, Unit, gain_for};
use crate::budget::Budget;
use crate::dice::Chance;
use crate::notation::{Line, Parameter, Refusal};
use crate::question::{
    CHANGES_NOTHING, Calculator, Claim, Goal, Registration, Score, Search, Trial,
};
use crate::report::{Fact, Facts, Figure, Plot, Rank, Section, Unused, applying, fact};

/// A base with this much damage is out of use.
const BASE_DISABLED: u32 = 3;
/// A smaller swing, in IPC, is called even.
const EVEN: f64 = 0.05;

pub static RAID: Registration<Question> =
    Registration::new("raid", "Axis & Allies: whether a bombing raid is worth it")
        .with_search()
        .recognising(recognises);

impl Calculator for Question {
    type Odds = Odds;

    fn solve(&self, _: &Budget) -> Result<Odds, Refusal> {
        Ok(Odds::solve(self.set_up()))
    }

    fn facts(&self, odds: &Odds) -> Facts {
        let (raid, tally) = (self.set_up(), &odds.tally);
        let (swing, mean) = (Figure::Gain(odds.ipc_swing), Figure::Decimal(odds.damage, 1));
        let headline = match odds.ipc_swing {
            EVEN.. => fact!("Worth it: {} IPC on average", swing),
            gain if gain <= -EVEN => fact!("Not worth it: {} IPC on average", swing),
            _ => "An even trade: 0.0 IPC on average".into(),
        };
        let lost = tally.ipc_lost.map(|lost| Figure::Decimal(lost, 1));
        let unhurt =
            Chance::exact(tally.attacker_loses_nothing, 1.0 - tally.attacker_loses_nothing);
        let losses = [fact!("Attacker loses {} IPC", lost.attacker), fact!("no plane {}", unhurt)];
        let interception =
            odds.ipc_swing_opposed.map(Figure::Gain).map(|opposed| match tally.setup.air_battle {
                None => fact!("Defender does not intercept: that would make it {} IPC", opposed),
                Some(_) => fact!("Defender intercepts, and loses {} IPC", lost.defender),
            });
        let only_fights = (raid.planes - raid.raiders)[Unit::TacticalBomber] > 0;
        let warning = "Tactical bombers cannot bomb a factory, so they only fight in the air";
        let damage = [fact!("Damage {} on average", mean)].into_iter().chain(limit(self, odds));
        let title = Fact::beside([fact!("Damage {}", mean), fact!("swing {} IPC", swing)]);
        Facts::new(headline)
            .finding(Rank::High, Fact::beside(damage))
            .finding(Rank::High, Fact::beside(losses))
            .findings(Rank::Middle, interception)
            .warn(only_fights.then_some(warning))
            .unused(unused(self))
            .titled_chart(title, [Plot::counts("damage", &odds.chances)])
            .footer([raid.edition.rules().title(), "damage counts 1 IPC a point"])
            .footer(raid.low_luck.then_some("low luck, but for the bombs"))
            .details([details(odds)])
            .assume(assumptions(self, raid))
    }

    fn working(&self, odds: &Odds) -> Vec<Section> {
        vec![working(odds)]
    }
}

impl Goal for Question {
    fn goal(&self, _: &Parameter) -> Result<String, Refusal> {
        Ok("IPC swing".to_owned())
    }

    fn score(&self, odds: &Odds, side: &Parameter) -> Score {
        let (side, lost) = (side_of(side), odds.tally.ipc_lost);
        let swing = gain_for(side, odds.ipc_swing);
        let figures = [
            fact!("swing {} IPC", Figure::Gain(swing)),
            fact!("damage {}", Figure::Decimal(odds.damage, 1)),
            fact!("loses {}", Figure::Decimal(lost[side], 1)),
        ];
        Score::new(None, swing, figures)
    }
}

impl Search for Question {
    fn mean_sought(&self, _: &Parameter) -> Option<&'static str> {
        Some("swing")
    }

    fn mean(&self, side: &Parameter, _: &Budget) -> Result<f64, Refusal> {
        Ok(gain_for(side_of(side), Odds::solve(self.set_up()).ipc_swing))
    }
}

fn recognises(question: &Line, sides: &[Line]) -> Claim {
    match is_about_a_raid(question) {
        true if sides.iter().all(is_side_of_a_raid) => Claim::Certain,
        has_own_words => Claim::by_own_words(has_own_words),
    }
}

/// The chance of as much damage as matters.
fn limit(question: &Question, odds: &Odds) -> Option<Fact> {
    let already = question.armies.defender.damage.unwrap_or(0);
    let room = odds.tally.setup.room?;
    let full = odds.chances.at_least(room.into());
    if room == 0 {
        Some("it can take no more".into())
    } else if question.target().is_base() && already < BASE_DISABLED {
        Some(fact!("out of use {}", odds.chances.at_least((BASE_DISABLED - already) as usize)))
    } else {
        (!full.is_impossible()).then(|| fact!("the full {room}: {}", full))
    }
}

fn details(odds: &Odds) -> Section {
    let [low, high] = [0.1, 0.9].map(|share| odds.chances.quantile(share));
    let planes = Figure::Decimal(odds.tally.over_the_target.mean(), 1);
    let lines = [
        fact!("Damage: median {}, usually {low} to {high}", odds.chances.median()),
        fact!("No damage {}", odds.chances.at_least(1).complement()),
        fact!("{} planes drop their bombs, on average", planes),
    ];
    let unopposed = odds.ipc_swing_unopposed.map(Figure::Gain);
    let unopposed =
        unopposed.map(|swing| fact!("With no interception, the swing is {} IPC", swing));
    Section::lines("Outcomes", lines.into_iter().chain(unopposed))
}

fn assumptions(question: &Question, raid: Setup) -> impl Iterator<Item = String> {
    let air_battle = raid.air_battle.map(|battle @ AirBattle { escorts, interceptors, .. }| {
        let bombers = match battle.bombers {
            0 => "bombers do not fire".to_owned(),
            value => format!("bombers on {value}"),
        };
        let timing = if battle.attacker_fires_first {
            "the attacker fires first"
        } else {
            "all fire together"
        };
        let fighters = format!("escorts hit on {escorts}, interceptors on {interceptors}");
        format!("one round in the air: {fighters}, {bombers}, and {timing}")
    });
    let aa_fire = raid.aa_hits_on.map_or("no AA fires".to_owned(), |value| {
        format!("AA rolls one die at each bomber and hits on {value}; escorts face none")
    });
    let dice = match raid.bombs {
        Bombs::All(1) => "one die".to_owned(),
        Bombs::All(dice) => format!("{dice} dice"),
        Bombs::BetterOfTwo => "the better of two dice".to_owned(),
    };
    let bonus = (raid.bonus > 0).then(|| format!(" + {}", raid.bonus));
    let most = raid.most_a_bomber.map(|most| format!(", at most {most}"));
    let has_kinds = question.armies.attacker.units().iter().count() > 1;
    let notes = [
        air_battle,
        Some(aa_fire),
        has_kinds
            .then(|| "the attacker loses fighters, then tactical bombers, then bombers".into()),
        Some(fact!("a bomber does {dice}{}{}", bonus, most).to_string()),
        (raid.raiders[Unit::TacticalBomber] > 0).then(|| "a tactical bomber does one die".into()),
        question
            .most_damage()
            .map(|most| format!("the target takes {most} damage at most, with what it has")),
    ];
    notes.into_iter().flatten()
}

/// Legal units and words that change nothing in this raid.
fn unused(question: &Question) -> Vec<Unused> {
    let (mut trial, mut unused) = (Trial::new(question, &Question::set_up), Vec::new());
    for side in Side::BOTH {
        unused.extend(unused_zeros(&question.armies[side], side.name()));
        unused.extend(unused_technologies(&mut trial, side, |it| &mut it.armies[side]));
    }
    let (bombing, defender) = (question.bombing, &question.armies.defender);
    let no_air_battle = match bombing.air_battle {
        None => "this edition has no air battle",
        Some(_) => "there are no interceptors",
    };
    let enough_guns = match bombing.has_its_own_aa {
        true => "the target has AA of its own",
        false => "one gun fires at every bomber",
    };
    for (side, unit, why) in [
        (Side::Attacker, Unit::Fighter, no_air_battle),
        (Side::Defender, Unit::Fighter, no_air_battle),
        (Side::Attacker, Unit::TacticalBomber, "they can bomb only a base"),
        (Side::Defender, Unit::AaGun, enough_guns),
    ] {
        let take_one = |it: &mut Question| {
            it.armies[side].waves[0].units[unit] -= 1;
            true
        };
        let typed = question.armies[side].units()[unit];
        let spare = (0..typed).take_while(|_| trial.is_unused(take_one)).count();
        unused.extend(unused_units(unit * spare as u16, why));
    }
    unused.extend(unused_units(defender.bystanders, "no part in a raid"));

    let (target, has_sizes) =
        (question.target(), matches!(bombing.limit, DamageLimit::BySize { .. }));
    let sizes =
        [(target == Building::MajorFactory, "major"), (target == Building::MinorFactory, "minor")];
    let size = applying(sizes).filter(|_| !has_sizes);
    unused.extend(size.map(|size| Unused::word(size, "factories have no size in this edition")));
    let values = trial.words(question.territory_value(), |it, _| {
        it.armies.defender.buildings.insert(target, None).is_some()
    });
    let why = "the territory's value sets no limit in this edition";
    unused.extend(values.iter().map(|value| Unused::word(value, why)));
    let damage = trial.words(defender.damage, |it, _| it.armies.defender.damage.take().is_some());
    let why =
        question.most_damage().map_or("damage has no limit in this edition", |_| CHANGES_NOTHING);
    unused.extend(damage.iter().map(|damage| Unused::word(format!("{damage} damage"), why)));
    unused
}

fn working(Odds { tally, damage, ipc_swing, .. }: &Odds) -> Section {
    let (raid, two) = (&tally.setup, |mean: f64| Figure::Decimal(mean, 2));
    let mut lines = Vec::from_iter(raid.air_battle.map(|_| {
        let Sides { attacker, defender } = tally.shot_down.each_ref().map(|it| two(it.mean()));
        fact!("The air battle downs {attacker} attackers and {defender} interceptors")
    }));
    lines.push(fact!("{} planes get through to the target", two(tally.over_the_target.mean())));
    for (plane, _) in raid.raiders.iter() {
        lines.push(fact!("A {} does {}", plane.name(), two(bomb(raid, plane).mean())));
    }
    let (damage, Sides { attacker, defender }) = (two(*damage), tally.ipc_lost.map(two));
    let limit = raid.room.map(|room| format!(", with no more than {room} counted"));
    let sum = format!("{damage} damage + the defender's {defender} - the attacker's {attacker}");
    lines.extend([fact!("Damage: {damage}{}", limit), fact!("Swing: {sum} = {}", two(*ipc_swing))]);
    Section::lines("On average, step by step", lines)
}
