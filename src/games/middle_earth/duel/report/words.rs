//! The words that changed nothing in a fight, and why.

use super::rules::Effect::{self, *};
use super::rules::{
    Edition, Fighter, Group, Item, Profile, Role, Roll, Side, Sides, Stat, is_shielding,
};
use super::solver::Fight;
use super::unused::Criteria;
use super::{Question, notation};
use crate::report::{Unused, applying};

const FOR_STRIKING: [Effect; 7] = [
    Lance,
    RaisesStrength,
    WoundsTheDown,
    Rends,
    WoundsAgainstCourage,
    HandAndAHalf,
    SeeksEveryKill,
];
const FOR_SURVIVING: [Effect; 4] = [Down, WoundedOnlyBySixes, Barrier, Raises(Stat::Defence, 1)];

/// In a later turn any model may be the one that matters, so each is compared whole.
#[derive(PartialEq)]
enum Setup {
    OneTurn(Fight),
    Turns([Sides<Vec<Fighter>>; 2]),
}

fn set_up(question: &Question) -> Setup {
    let fighters = question.fighters();
    if question.turns == 1 {
        return Setup::OneTurn(Fight::new(&fighters));
    }
    Setup::Turns([fighters, question.in_a_later_turn(&question.starting_points()).fighters()])
}

pub fn unused(question: &Question, fight: &Fight) -> Vec<Unused> {
    let mut unused = Vec::new();
    for side in Side::BOTH {
        let shields = is_shielding(&question.sides[side]);
        let is_out = |group: &Group| shields && group.profile.is_support();
        let (out, fighting): (Vec<_>, Vec<_>) =
            question.sides[side].iter().cloned().partition(is_out);
        let is_exempt =
            &|item, profile: &_| is_exempt(item, profile, fight.assaults[side].is_some());
        let reason = &|item, profile: &_| reason(item, profile, question, side, fight);
        let criteria =
            Criteria { role: Role::Fighter, edition: question.edition, is_exempt, reason };
        unused.extend(criteria.unused(&fighting, |groups| {
            let line = |it| if it == side { groups } else { &question.sides[it] }.to_vec();
            set_up(&Question { sides: Sides::from_fn(line), ..*question })
        }));
        let out = out.iter().map(|group| notation::describe_one(group, Role::Fighter));
        unused.extend(out.map(|it| Unused::word(it, "nobody supports a model that is shielding")));
    }
    unused
}

/// Exempt are required stats, words that place a model, and words that only change the wording.
fn is_exempt(item: Item, profile: &Profile, knows_wounds: bool) -> bool {
    let has_mount_stats = profile.items().any(|it| matches!(it, Item::Mount(..)));
    match item {
        Item::Stat(Stat::Fight | Stat::Might, _) => true,
        Item::Carried(it) => it.supports() || (it.has(MonstrousCharge) && profile.has(Charges)),
        Item::Rule(rule) => {
            rule.has_any(&[Spear, OnFoot])
                || (rule.has(Mounted) && (profile.has(Charges) || has_mount_stats))
                || (rule.has(Pike) && !profile.has(Spear))
                || (knows_wounds && rule.has_any(&[HandAndAHalf, SeeksEveryKill]))
        }
        _ => false,
    }
}

fn reason(
    item: Item,
    profile: &Profile,
    question: &Question,
    side: Side,
    fight: &Fight,
) -> Option<&'static str> {
    let effects = item.rule().map_or(&[][..], |rule| &rule.row().effects);
    let is = |effect| effects.contains(&effect);
    if let Item::Carried(_) = item {
        return is(MonstrousCharge).then_some("type `charge` if it charged");
    }
    let is_stat = |stat| item.is_stat(stat);
    let (is_strength, is_defence) = (is_stat(Stat::Strength), is_stat(Stat::Defence));
    let deals_more = effects.iter().any(|it| matches!(it, Deals(_)));
    let rerolls = effects.iter().any(|it| matches!(it, RerollsWounds(_)));
    let is_for_striking = (deals_more || rerolls || is_strength || is_stat(Stat::Strikes))
        || matches!(item, Item::WoundsOn(_) | Item::Modifier(Roll::Wound, _))
        || effects.iter().any(|it| matches!(it, Modifies(Roll::Wound, _)))
        || FOR_STRIKING.into_iter().any(is);
    let is_for_surviving = FOR_SURVIVING.into_iter().any(is)
        || [Stat::Defence, Stat::Wounds, Stat::Fate].into_iter().any(is_stat);
    let enemy_has = |effect| question.has(side.enemy(), effect);
    let (rides, shields) = (profile.is_mounted(), is_shielding(&question.sides[side]));
    let is_unknown = |side: Side| fight.assaults[side].is_none();
    let has_no_strikes = |side| !is_unknown(side) && fight.strikes(side).is_none();
    let makes_no_strikes = shields || profile.has(NoStrikes) || has_no_strikes(side);
    let is_a_charge = is(Charges) || is(MonstrousCharge) || is(Lance);
    let rends = profile.has(Rends) && question.edition == Edition::Of2024;
    let has_won = question.is_strikes_alone() && side == Side::Good;
    let no_part = Role::Fighter.row().has_no_part;
    let reasons = [
        (is_stat(Stat::Courage) && !enemy_has(WoundsAgainstCourage), no_part),
        (is(Charges) && !rides && !profile.carries(MonstrousCharge), "it has no mount"),
        (is(Targeted), "there is no other to strike"),
        (has_won && !is_for_striking, "the duel is taken as won"),
        (rends && is_for_striking && item.rule().is_some() && !is(Rends), "Rend is no strike"),
        (is_a_charge && profile.has(NoStrikes), "it is transfixed"),
        (is(Shielding) && rides, "cavalry cannot shield"),
        (is(Shielding) && !shields, "the whole side must shield, or nobody"),
        (is(MaySupport) && !rides, "it fights in front"),
        (is(Lance) && !(profile.has(Charges) && rides), "no cavalry charge"),
        (is_a_charge && enemy_has(Barrier), "no bonus across a barrier"),
        (is(Charges) && enemy_has(Mounted), "no bonus against cavalry"),
        (is(Mounted) || is(KeepsFooting), "it changes no charge"),
        (is(Monster), "no cavalry to withstand, or support to reach"),
        (is(Burly) && !profile.has(TwoHanded), "no two-handed weapon"),
        (is(Elven) && shields, "not while shielding"),
        (is(Elven) && fight.roll.tie_break.equal_fight == 0.0, "Fight is never equal"),
        (is(Elven) || is(Banner), "one is enough for a side"),
        (is(RaisesFight), "it cannot change who takes ties"),
        (is_stat(Stat::Attacks) && profile.is_support(), "a support has one Attack"),
        (is_for_striking && makes_no_strikes, "it makes no strikes"),
        (is_for_striking && is_unknown(side), "no roll to wound is known"),
        (is_for_surviving && profile.is_support(), "a support cannot be struck"),
        (is_for_surviving && is_unknown(side.enemy()), "no roll to wound is known"),
        (is_for_surviving && has_no_strikes(side.enemy()), "nothing strikes it"),
        (is_defence && enemy_has(Rends), "Rend goes against Strength"),
        (is_defence && enemy_has(WoundsAgainstCourage), "it is wounded against Courage"),
        (is_strength || is_defence, "the roll to wound is typed"),
        (deals_more, "no target has more than 1 Wound"),
        (rerolls, "those dice are re-rolled already"),
        (is(WoundsTheDown), "no target is trapped or prone"),
        (is(Down) && enemy_has(Rends), "Rend is never doubled"),
        (is(Down), "strikes at it are doubled already"),
        (is_for_striking || is_for_surviving, "the roll to wound is the same"),
    ];
    applying(reasons).next()
}
