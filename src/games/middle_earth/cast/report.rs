//! A spell's odds in words and pictures, and the working.

use super::odds::Odds;
use super::question::Question;
use super::solver::{Roller, Spell};
use crate::dice::Chance;
use crate::games::middle_earth::not_counted;
use crate::games::middle_earth::rules::{Group, Item, Role, Stat};
use crate::games::middle_earth::unused::Trial;
use crate::games::middle_earth::wording::shares_chart;
use crate::report::{
    Report, Section, Table, Tint, Unused, bold_percent, counted, fraction, fractions, percent,
    percent_with_odds,
};

pub fn report(question: &Question, odds: &Odds) -> Report {
    let Spell { caster, resister, .. } = odds.spell;
    let headline = match question.rolled().filter(|_| resister.dice > 0) {
        Some(result) => {
            format!("The {result} is resisted {}", percent_with_odds(odds.sticks.complement()))
        }
        None => format!("The spell works {}", percent_with_odds(odds.sticks)),
    };
    let resisted = odds.spell.resisted();
    let resisted = Chance::exact(resisted, odds.sticks.value() + odds.casts.complement().value());
    let is_sure = caster.result.is_some();
    let lacks_will = |groups: &[Group]| {
        let profile = &groups[0].profile;
        if profile.stat(Stat::Will) == profile.stat(Stat::Dice) {
            ", if it had the Will"
        } else {
            ""
        }
    };
    let lines = [
        (resister.dice > 0).then(|| {
            format!(
                "Cast {} · cast but resisted {}",
                bold_percent(odds.casts),
                bold_percent(resisted)
            )
        }),
        Some(match is_sure {
            true => "Channelled, the roll counts as a 6".to_owned(),
            false => format!(
                "One more die to cast: works {}{}",
                bold_percent(odds.one_more_die.caster),
                lacks_will(&question.caster)
            ),
        }),
        Some(format!(
            "One {}die to resist: works {}{}",
            if resister.dice > 0 { "more " } else { "" },
            bold_percent(odds.one_more_die.resist),
            question.resister.as_deref().map_or("", lacks_will)
        )),
    ];
    let shares = [
        ("works", odds.sticks, Tint::First),
        ("resisted", resisted, Tint::Second),
        ("not cast", odds.casts.complement(), Tint::Neutral),
    ];
    let spends = (caster.might > 0 && !is_sure && resister.dice > 0)
        .then(|| "the caster spends all its Might".to_owned());
    Report {
        lines: odds.resists.as_deref().map_or(lines.into_iter().flatten().collect(), by_will),
        warnings: Vec::from_iter(not_counted::warning(
            question.caster.iter().chain(question.resister.iter().flatten()),
        )),
        unused: unused(question),
        chart: Some(shares_chart(&headline, "The spell", &shares)),
        footer: [format!("{} rules", question.edition)].into_iter().chain(spends).collect(),
        details: vec![by_dice(odds.spell)],
        assumptions: vec![format!(
            "the target rolls {} to resist",
            counted(resister.dice, "die", "dice")
        )],
        ..Report::new(headline)
    }
}

/// "Resisted with 1 Will 33.3% · 2 Will 55.6%".
fn by_will(resists: &[Chance]) -> Vec<String> {
    const MOST_SHOWN: usize = 6;
    let each = resists.iter().enumerate().filter(|(_, chance)| !chance.is_impossible());
    let each: Vec<_> =
        each.map(|(will, it)| format!("{will} Will {}", bold_percent(*it))).collect();
    let shown = &each[each.len().saturating_sub(MOST_SHOWN)..];
    vec![if shown.is_empty() {
        "It has no Will to resist with".to_owned()
    } else {
        format!("Resisted with {}", shown.join(" · "))
    }]
}

fn by_dice(spell: Spell) -> Section {
    let near = |dice: u8, fewest: u8| (dice.saturating_sub(1).max(fewest)..).take(4);
    let heads = near(spell.resister.dice, 0).map(|dice| dice.to_string());
    let mut table = Table::new(["Dice".to_owned()].into_iter().chain(heads));
    for dice in near(spell.caster.dice, 1) {
        let caster = Roller { dice, ..spell.caster };
        let each = near(spell.resister.dice, 0).map(|dice| {
            percent(Spell { caster, resister: Roller { dice, ..spell.resister }, ..spell }.sticks())
        });
        table.push([dice.to_string()].into_iter().chain(each));
    }
    Section::table("It works: dice to cast down, to resist across", table)
}

fn unused(question: &Question) -> Vec<Unused> {
    let trial = |role, groups: &[Group], with: &dyn Fn(Vec<Group>) -> Question| {
        let set_up = |groups: &[Group]| {
            let spell = with(groups.to_vec()).spell();
            Spell {
                resister: if spell.resister.dice > 0 { spell.resister } else { Roller::default() },
                ..spell
            }
        };
        let is_exempt =
            |item, _: &_| matches!(item, Item::Stat(Stat::Will, _) | Item::Stat(Stat::Dice, 0 | 1));
        let is_cast = role == Role::Caster && question.rolled().is_some();
        let why = if is_cast { "the spell is already cast" } else { "it rolls no dice" };
        let reason = |item, _: &_| matches!(item, Item::Stat(..)).then_some(why);
        Trial {
            role,
            edition: question.edition,
            set_up: &set_up,
            is_exempt: &is_exempt,
            reason: &reason,
        }
        .unused(groups)
    };
    let mut unused =
        trial(Role::Caster, &question.caster, &|caster| Question { caster, ..question.clone() });
    if let Some(resister) = &question.resister {
        unused.extend(trial(Role::Resister, resister, &|it| Question {
            resister: Some(it),
            ..question.clone()
        }));
    }
    unused
}

pub fn working(odds: &Odds) -> Vec<Section> {
    let Spell { value, caster, resister } = odds.spell;
    let column =
        |chance: &dyn Fn(u8) -> f64| fractions(&(value..=6).map(chance).collect::<Vec<_>>());
    let (cast, stands) =
        (column(&|it| caster.comes_to(it)), column(&|it| resister.stays_under(it)));
    let mut table = Table::new(["Result", "Chance", "Unresisted"]);
    for ((result, cast), stands) in (value..).zip(cast).zip(stands) {
        table.push([result.to_string(), cast, stands]);
    }
    let sums = [
        "The best of n dice is under k with chance ((k-1)/6)^n, and each point of Might lowers k by one".to_owned(),
        format!("Cast: the chances added up = {}", fraction(odds.casts.value())),
        format!("Works: each row multiplied, and added up = {} = {}", fraction(odds.sticks.value()), percent(odds.sticks)),
    ];
    vec![
        Section::table("The caster's best die, with Might", table),
        Section::lines("The spell", sums),
    ]
}
