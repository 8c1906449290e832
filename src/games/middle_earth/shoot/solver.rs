//! A volley as an assault, in which each shot has dice to pass before its roll to wound.

use super::question::{Question, shots, strength, weapon};
use super::rules::Effect::*;
use super::rules::{
    Edition, Effects, Group, Item, Need, Points, Profile, Rerolls, Role, Roll, Stat,
};
use super::rules::{WoundRoll, group_of_each_model, model_count, present};
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution};
use crate::games::middle_earth::solver::{
    Assault, Blow, Die, Harm, Order, Purpose, Striker, Target, if_it_fits,
};
use crate::games::middle_earth::unused::not_counted;
use crate::report::applying;

#[derive(serde::Serialize)]
pub struct Odds {
    pub shots: u32,
    /// The shots that reach a target.
    pub hits: f64,
    pub wounds: f64,
    pub kills: f64,
    pub kills_any: Chance,
    pub kills_all: Chance,
    /// The chance of taking at least one Wound off, after Fate.
    pub hurts: Chance,
    pub killed: Distribution,
    pub friends_hit: f64,
    pub mounts_hit: f64,
    pub might_spent: f64,
    pub might_on_fate: f64,
    /// The most that any model may spend, if the volley was too big to solve freely.
    pub might_limit: Option<u8>,
    not_counted: Vec<String>,
    #[serde(skip)]
    pub assault: Assault,
}

pub fn solve(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let Question { shooters, targets, edition } = question;
    let assault = assault(shooters, targets, *edition);
    let might_limit = assault.limit_on_might(|_| 1);
    let (mut harm, mut volley) = (Harm::default(), assault.clone());
    volley.spend_at_most(might_limit);
    if_it_fits(harm.add(&[(volley, 1.0)], Order::Fixed, false, budget))?;
    harm.slain.resize(model_count(targets) + 1, 0.0);
    let killed = Distribution::new(harm.slain);
    Ok(Odds {
        shots: assault.strikers.iter().map(|striker| u32::from(striker.strikes)).sum(),
        hits: harm.hits,
        wounds: harm.wounds,
        kills: killed.mean(),
        kills_any: killed.at_least(1),
        kills_all: killed.at_least(model_count(targets)),
        hurts: Chance::exact(harm.by_hurt[1], harm.by_hurt[0]),
        killed,
        friends_hit: harm.friends_hit,
        mounts_hit: harm.mounts_hit,
        might_spent: harm.strikers_might,
        might_on_fate: harm.victims_might,
        might_limit,
        not_counted: not_counted(&[(shooters, Role::Shooter), (targets, Role::Target)]),
        assault,
    })
}

/// A profile, and what its words do in a volley.
struct Model<'a> {
    profile: &'a Profile,
    effects: Effects,
}

/// A striker's `model` is the place of its group, and a target's that of the model.
pub fn assault(shooters: &[Group], targets: &[Group], edition: Edition) -> Assault {
    let model =
        |profile| Model { profile, effects: Profile::effects(profile, Role::Target, edition) };
    let met = Vec::from_iter(present(targets).map(|it| (model(&it.profile), it.count as usize)));
    let strikers = shooters.iter().enumerate().flat_map(|(at, it)| strikers(at, it, &met, edition));
    let targets = group_of_each_model(targets).enumerate().map(|(model, group)| {
        let Points { wounds, fate, might } = targets[group].profile.points();
        Target { model, wounds, fate, might, is_support: false, is_targeted: false }
    });
    Assault::new(strikers.collect(), targets.collect())
}

fn strikers(place: usize, group: &Group, met: &[(Model, usize)], edition: Edition) -> Vec<Striker> {
    let (mut profile, used) = (group.profile.clone(), weapon(&group.profile));
    profile.retain(|item| item.rule().is_none_or(|it| it.missile().is_none() || Some(it) == used));
    let shooter = Model { profile: &profile, effects: profile.effects(Role::Shooter, edition) };
    let against_each =
        met.iter().flat_map(|(it, count)| vec![vec![blow(&shooter, it, edition)]; *count]);
    let might = profile.value(Stat::Might);
    // Models with no Might to keep apart shoot as one.
    let (copies, together) = if might > 0 { (group.count, 1) } else { (1, group.count as u8) };
    let striker = Striker {
        model: place,
        strikes: shots(&profile).saturating_mul(together),
        might,
        has_reroll: false,
        damage: profile.wounding(&shooter.effects).damage,
        rends: false,
        has_free_strikes: false,
        blows: vec![against_each.collect()],
    };
    vec![striker; copies as usize]
}

fn blow(shooter: &Model, target: &Model, edition: Edition) -> Blow {
    let might = shooter.profile.value(Stat::Might);
    let rerolls = if shooter.effects.has(RerollsTests) { Rerolls::All } else { Rerolls::None };
    let test = |purpose, least| Die { purpose, least, rerolls, takes_might: might > 0 };
    let mut hurdles = vec![to_hit(shooter, target)];
    for item in shooter.profile.items().chain(target.profile.items()) {
        if let Item::InTheWay { least, tests } = item {
            hurdles.extend(std::iter::repeat_n(test(Purpose::InTheWay, least), tests.into()));
        }
    }
    let has = |effect| target.effects.has(effect);
    let past_mount = if has(Monster) { 5 } else { 4 };
    let may_hit_mount = has(Mounted) && !shooter.effects.has(PicksOutTheRider);
    hurdles.extend(applying([
        (has(Barrier), test(Purpose::InTheWay, 4)),
        (has(InCombat) || shooter.effects.has(InCombat), test(Purpose::PastFriend, 4)),
        (may_hit_mount, test(Purpose::PastMount, past_mount)),
    ]));
    let (strength, defence) =
        (strength(shooter.profile, edition), target.profile.defence(&target.effects));
    let wound = shooter.profile.wounding(&shooter.effects).roll(strength, defence, might);
    Blow { hurdles, wound: wound.unwrap_or(WoundRoll::plain(Need::Impossible)), is_doubled: false }
}

/// A natural 6 always hits. If it would take more, Might is no help.
fn to_hit(shooter: &Model, target: &Model) -> Die {
    let modifier = shooter.effects.modifier(Roll::Hit) + target.effects.modifier(Roll::Hit)
        - i8::from(target.effects.has(Cloaked) && !target.effects.has(Mounted));
    let least = match target.effects.has(HitOnlyBySixes) {
        true => 6_u8.saturating_add_signed(-modifier.min(0)),
        false => shooter.profile.value(Stat::Shoot).saturating_add_signed(-modifier),
    };
    let takes_might = least <= 6 && shooter.profile.value(Stat::Might) > 0;
    Die { purpose: Purpose::Hit, least: least.clamp(1, 6), rerolls: Rerolls::None, takes_might }
}
