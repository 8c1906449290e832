//! A volley's odds in words and pictures.

use super::odds::Odds;
use super::question::{Question, is_missile, shots};
use super::solver;
use crate::dice::ROUNDING;
use crate::games::middle_earth::not_counted;
use crate::games::middle_earth::rules::{Effect, Group, Item, Profile, Role, Roll, Stat, present};
use crate::games::middle_earth::unused::Trial;
use crate::games::middle_earth::wording::{
    count_chart, count_table, fate_chart, limit_on_might, lone_label,
};
use crate::question::Score;
use crate::report::{
    Report, Section, Unused, bold, bold_percent, counted, decimal, percent_with_odds,
};

pub fn report(question: &Question, odds: &Odds) -> Report {
    let is_alone = question.target_count() == 1;
    let (headline, opening) = if is_alone {
        let is_tough = odds.hurts.value() > odds.kills_any.value() + ROUNDING;
        let hurt = is_tough.then(|| format!("It loses Wounds {}", bold_percent(odds.hurts)));
        (format!("{} {}", goal(question, false), percent_with_odds(odds.kills_any)), hurt)
    } else {
        let (any, all) = (bold_percent(odds.kills_any), bold_percent(odds.kills_all));
        let line =
            format!("At least one dies {any} · {} {all}", every_target(question).to_lowercase());
        (format!("{} slain on average", decimal(odds.kills, 1)), Some(line))
    };
    let volley = format!(
        "{}: {} hit, {} wound, on average",
        counted(odds.shots, "shot", "shots"),
        bold(decimal(odds.hits, 1)),
        bold(decimal(odds.wounds, 1))
    );
    let has_might = odds.assault.has_might();
    let might = [("Shooters spend", odds.might_spent), ("Targets spend", odds.might_on_fate)];
    let might = might.into_iter().filter(|(_, spent)| *spent > 0.0);
    let means = [("Hits", odds.hits), ("Wounds, before Fate", odds.wounds), ("Slain", odds.kills)];
    let means = means.map(|(what, mean)| format!("{what}: {}", decimal(mean, 2))).into_iter();
    let means = means.chain(might.map(|(who, spent)| format!("{who} {} Might", decimal(spent, 2))));
    let assumptions = [
        (!is_alone, "each shot goes at the first target that is alive"),
        (has_might, "Might can mend a roll to hit, a test, a wound or Fate"),
        (
            odds.mounts_hit > 0.0 || odds.friends_hit > 0.0,
            "hits on a friend or a mount are only counted",
        ),
    ];
    Report {
        lines: opening.into_iter().chain([volley]).chain(strays(odds)).collect(),
        warnings: warnings(question, odds),
        unused: unused(question),
        chart: Some(if is_alone {
            fate_chart(&headline, odds.kills_any, odds.hurts)
        } else {
            count_chart(&headline, &odds.killed, "models slain")
        }),
        footer: [format!("{} rules", question.edition)]
            .into_iter()
            .chain(has_might.then(|| "Might is played for kills".to_owned()))
            .collect(),
        details: [Section::lines("On average", means)]
            .into_iter()
            .chain((!is_alone).then(|| count_table(&odds.killed, "Models slain")))
            .collect(),
        assumptions: assumptions.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect(),
        ..Report::new(headline)
    }
}

fn every_target(question: &Question) -> String {
    match question.target_count() {
        2 => "Both".to_owned(),
        count => format!("All {count}"),
    }
}

/// The shooters want every target dead.
pub fn goal(question: &Question, is_the_targets: bool) -> String {
    let name = lone_label(&question.targets).unwrap_or("The target".to_owned());
    match (question.target_count(), is_the_targets) {
        (1, false) => format!("{name} dies"),
        (1, true) => format!("{name} lives"),
        (_, false) => format!("{} die", every_target(question)),
        (_, true) => "At least one lives".to_owned(),
    }
}

pub fn standing(odds: &Odds, is_the_targets: bool) -> Score {
    const WORTH_OF_A_WOUND: f64 = 1e-6;
    let harm = odds.kills + WORTH_OF_A_WOUND * odds.wounds;
    let chance = if is_the_targets { odds.kills_all.complement() } else { odds.kills_all };
    let figures = [
        format!("{} slain", decimal(odds.kills, 2)),
        format!("{} wounds", decimal(odds.wounds, 2)),
    ];
    Score::new(Some(chance), if is_the_targets { -harm } else { harm }, figures)
}

fn strays(odds: &Odds) -> Option<String> {
    let each = [("a friend", odds.friends_hit), ("the mount", odds.mounts_hit)].into_iter();
    let each: Vec<_> = each
        .filter(|it| it.1 > 0.0)
        .map(|(what, mean)| format!("{} hit {what}", bold(decimal(mean, 1))))
        .collect();
    (!each.is_empty()).then(|| format!("Besides, {}", each.join(" and ")))
}

fn warnings(question: &Question, odds: &Odds) -> Vec<String> {
    let any = |holds: fn(&Group) -> bool| present(&question.shooters).any(holds);
    let is_too_slow =
        |it: &Group| shots(&it.profile) == 0 && it.profile.stat(Stat::Shots) != Some(0);
    let uses_own_strength = |it: &Group| {
        let is_a_profile = it.brought.has_stat(Stat::Strength) || it.profile.has_stat(Stat::Fight);
        is_a_profile
            && !it.profile.items().any(|item| is_missile(item) || matches!(item, Item::WoundsOn(_)))
    };
    let warnings = [
        any(is_too_slow).then(|| "A crossbow that moved cannot shoot".to_owned()),
        any(uses_own_strength)
            .then(|| "With no missile weapon, the model's own Strength is used".to_owned()),
        odds.might_limit.map(|most| limit_on_might(most, "")),
        not_counted::warning(question.shooters.iter().chain(&question.targets)),
    ];
    warnings.into_iter().flatten().collect()
}

fn unused(question: &Question) -> Vec<Unused> {
    let Question { shooters, targets, edition } = question;
    let trial = |role, groups: &[Group], set_up: &dyn Fn(&[Group]) -> _| {
        // A model that cannot shoot has a warning of its own.
        let is_exempt = |item: Item, profile: &Profile| {
            item.rule().is_some_and(|it| it.has(Effect::OnFoot))
                || role == Role::Shooter
                    && (matches!(item, Item::Stat(Stat::Shoot, _))
                        || (shots(profile) == 0 && item.serves(role)))
        };
        Trial { role, edition: *edition, set_up, is_exempt: &is_exempt, reason: &reason }
            .unused(groups)
    };
    let of_shooters =
        trial(Role::Shooter, shooters, &|groups| solver::assault(groups, targets, *edition));
    if shooters.iter().all(|group| group.count == 0 || shots(&group.profile) == 0) {
        return of_shooters;
    }
    let of_targets =
        trial(Role::Target, targets, &|groups| solver::assault(shooters, groups, *edition));
    [of_shooters, of_targets].concat()
}

fn reason(item: Item, profile: &Profile) -> Option<&'static str> {
    let is = |effect| matches!(item, Item::Rule(rule) if rule.has(effect));
    Some(match item {
        Item::Stat(Stat::Strength, _) if profile.items().any(is_missile) => {
            "the weapon's Strength is used"
        }
        Item::Stat(Stat::Might, _) if profile.value(Stat::Fate) == 0 => {
            "it has no Fate to spend it on"
        }
        Item::Stat(Stat::Strength | Stat::Defence, _) => "the roll to wound is the same",
        Item::Modifier(Roll::Hit, _) => "the roll to hit is the same",
        _ if is_missile(item) => "the roll to wound is the same",
        _ if is(Effect::Moved) || is(Effect::HitOnlyBySixes) => "the roll to hit is the same",
        _ if is(Effect::RerollsTests) => "nothing is in the way",
        _ => return None,
    })
}
