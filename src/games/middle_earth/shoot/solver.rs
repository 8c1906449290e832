//! A volley as an assault, in which each shot has dice to pass before its roll to wound.

use super::question::{shots, strength, weapon};
use crate::games::middle_earth::rules::Effect::*;
use crate::games::middle_earth::rules::{
    Edition, Effects, Group, Item, Need, Points, Profile, Rerolls, Role, Roll, Stat, WoundRoll,
    group_of_each_model, present,
};
use crate::games::middle_earth::solver::{Assault, Blow, Die, Purpose, Striker, Target};

/// A profile, and what its words do in a volley.
struct Model<'a> {
    profile: &'a Profile,
    effects: Effects,
}

/// A striker's `model` is the place of its group, and a target's that of the model.
pub fn assault(shooters: &[Group], targets: &[Group], edition: Edition) -> Assault {
    let met: Vec<_> = present(targets)
        .map(|Group { profile, count, .. }| {
            (Model { profile, effects: profile.effects(Role::Target, edition) }, *count)
        })
        .collect();
    let strikers = shooters
        .iter()
        .enumerate()
        .flat_map(|(place, group)| strikers(place, group, &met, edition));
    let targets = group_of_each_model(targets).enumerate().map(|(model, group)| {
        let Points { wounds, fate, might } = targets[group].profile.points();
        Target { model, wounds, fate, might, is_support: false, is_targeted: false }
    });
    Assault::new(strikers.collect(), targets.collect())
}

fn strikers(place: usize, group: &Group, met: &[(Model, u32)], edition: Edition) -> Vec<Striker> {
    let (mut profile, used) = (group.profile.clone(), weapon(&group.profile));
    profile.retain(|item| {
        item.rule().is_none_or(|rule| rule.missile().is_none() || Some(rule) == used)
    });
    let shooter = Model { profile: &profile, effects: profile.effects(Role::Shooter, edition) };
    let against_each = met.iter().flat_map(|(target, count)| {
        std::iter::repeat_n(vec![blow(&shooter, target, edition)], *count as usize)
    });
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
    let others = [
        (has(Barrier), test(Purpose::InTheWay, 4)),
        (has(InCombat) || shooter.effects.has(InCombat), test(Purpose::PastFriend, 4)),
        (
            has(Mounted) && !shooter.effects.has(PicksOutTheRider),
            test(Purpose::PastMount, past_mount),
        ),
    ];
    hurdles.extend(others.into_iter().filter_map(|(applies, test)| applies.then_some(test)));
    let wounding = shooter.profile.wounding(&shooter.effects);
    let wound = wounding.roll(
        strength(shooter.profile, edition),
        target.profile.defence(&target.effects),
        might,
    );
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
