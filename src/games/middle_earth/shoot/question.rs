//! A volley as it was asked, and the weapon that each model shoots.

use super::notation;
use super::rules::{EDITION, Edition, Effect, Group, Item, Profile, Role, Rule, Stat, present};
use crate::notation::{Finish, Input, Line, Refusal, Request, fold, line, options};

const MOST_SHOTS: u32 = 200;

options! {
    pub struct Question {
        shooters as SHOOTERS = line(
            "Who shoots, joined by +, such as: 12x Sv4+ bow moved",
            || notation::keywords(Role::Shooter),
        )
        .required(),
        at as AT = line(
            "The targets, in the order that they are shot at, such as: 3x D6 in the way",
            || notation::keywords(Role::Target),
        )
        .required(),
        edition: Edition = EDITION,
    }
    finished {
        shooters: Vec<Group>,
        targets: Vec<Group>,
    }
}

impl Finish for Question {
    fn finish(&mut self, input: &Input) -> Result<(), Refusal> {
        self.shooters = read_shooters(input.line(&SHOOTERS)?)?;
        let line = input.line(&AT)?;
        self.targets = notation::read(line, Role::Target)?;
        let needs_defence = present(&self.shooters).any(|it| it.profile.typed_roll().is_none());
        if needs_defence && present(&self.targets).any(|it| !it.profile.has_stat(Stat::Defence)) {
            let refusal = line.quote_all().refuse("has a model with no Defence");
            return Err(refusal.fix("Add one, as in `D5`."));
        }
        Ok(())
    }

    fn write_finished(&self, request: Request) -> Request {
        request
            .with(SHOOTERS.name, notation::write(&self.shooters))
            .with(AT.name, notation::write(&self.targets))
    }
}

/// The strongest missile weapon that it can shoot, or failing that any that it has.
pub fn weapon(profile: &Profile) -> Option<Rule> {
    let weapons = profile.rules().filter(|rule| rule.missile().is_some());
    weapons.max_by_key(|rule| (can_shoot(profile, *rule), rule.missile(), std::cmp::Reverse(*rule)))
}

fn can_shoot(profile: &Profile, weapon: Rule) -> bool {
    !(profile.has(Effect::Moved) && weapon.has(Effect::CannotMoveAndShoot))
}

/// A model's own Strength counts only if it has no missile.
pub fn strength(profile: &Profile, edition: Edition) -> Option<u8> {
    let is_weaker = |weapon: Rule| weapon.has(Effect::WeakerIn2018) && edition == Edition::Of2018;
    let of_weapon = weapon(profile).and_then(|it| Some(it.missile()? - u8::from(is_weaker(it))));
    of_weapon.or(profile.stat(Stat::Missile)).or(profile.stat(Stat::Strength))
}

/// The shots of each model.
pub fn shots(profile: &Profile) -> u8 {
    let is_quick = |it: Rule| it.has(Effect::ShootsTwiceIfStill) && !profile.has(Effect::Moved);
    let usual =
        1 + u8::from(profile.has(Effect::ShootsTwice) || weapon(profile).is_some_and(is_quick));
    match weapon(profile) {
        Some(weapon) if !can_shoot(profile, weapon) => 0,
        _ => profile.stat(Stat::Shots).unwrap_or(usual),
    }
}

pub fn is_missile(item: Item) -> bool {
    item.is_stat(Stat::Missile) || matches!(item, Item::Rule(rule) if rule.missile().is_some())
}

pub fn uses_own_strength(profile: &Profile) -> bool {
    !profile.items().any(is_missile) && profile.typed_roll().is_none()
}

fn unknown_weapon(group: &Group) -> Option<&String> {
    let is_weapon = |word: &str| ["bow", "bows", "sling"].iter().any(|it| word.ends_with(it));
    group.not_counted.iter().find(|name| fold(name).split([' ', '-']).any(is_weapon))
}

/// A typed weapon or Strength takes the place of the weapons that a name brought.
fn settle_weapon(group: &mut Group) {
    // After a name that has a bow of some kind, `bow` is that one.
    let plain_bow = Item::of(Effect::Bow);
    if group.brought.rules().any(|it| it.has(Effect::Bow) && !it.has(Effect::CannotMoveAndShoot))
        && !group.brought.contains(plain_bow)
    {
        group.profile.remove(plain_bow);
    }
    let has_typed_weapon =
        group.profile.items().any(|it| is_missile(it) && !group.brought.contains(it));
    if has_typed_weapon || group.has_typed(Stat::Strength) {
        group.drop_brought(is_missile);
    }
    if group.profile.items().any(is_missile) {
        group.drop_brought(|item| item.is_stat(Stat::Strength));
    }
}

fn read_shooters(line: &Line) -> Result<Vec<Group>, Refusal> {
    let refuse = |problem: &str, fix: &str| Err(line.quote_all().refuse(problem).fix(fix));
    let mut shooters = notation::read(line, Role::Shooter)?;
    shooters.iter_mut().for_each(settle_weapon);
    for group @ Group { profile, .. } in present(&shooters) {
        let is_unarmed = uses_own_strength(profile);
        if is_unarmed
            && !group.has_typed(Stat::Strength)
            && let Some(weapon) = unknown_weapon(group)
        {
            let problem = format!("has `{weapon}`, and that weapon's Strength is not known");
            return refuse(&problem, "Add it, as in `S3`, or type `with bow` for a plain one.");
        } else if !(1..=6).contains(&profile.value(Stat::Shoot)) {
            return refuse("has a Shoot value that is no roll of a die", "It can be up to `Sv6+`.");
        } else if is_unarmed && !profile.has_stat(Stat::Strength) {
            let fix = "Add one, as in `bow`, or a Strength, as in `S3`.";
            return refuse("has a model with no missile weapon", fix);
        }
    }
    let total: u32 = shooters.iter().map(|it| it.count * u32::from(shots(&it.profile))).sum();
    if total > MOST_SHOTS {
        let problem = format!("is {total} shots, and the limit is {MOST_SHOTS}");
        return refuse(&problem, "Ask about part of the volley.");
    }
    Ok(shooters)
}
