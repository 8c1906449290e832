//! The words that changed nothing in a fight, and why.

use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::duel::solver::Fight;
use crate::games::middle_earth::notation;
use crate::games::middle_earth::rules::Effect::{self, *};
use crate::games::middle_earth::rules::{
    Edition, Fighter, Group, Item, Profile, Role, Roll, Side, Sides, Stat, is_shielding,
};
use crate::games::middle_earth::unused::Trial;
use crate::report::Unused;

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

pub fn list(question: &Question, fight: &Fight) -> Vec<Unused> {
    let of_side = |side: Side| {
        let is_out =
            |group: &Group| group.profile.is_support() && is_shielding(&question.sides[side]);
        let (out, fighting): (Vec<_>, Vec<_>) =
            question.sides[side].iter().cloned().partition(is_out);
        let trial = Trial {
            role: Role::Fighter,
            edition: question.edition,
            set_up: &|groups| {
                let sides = Sides::from_fn(|it| {
                    if it == side { groups } else { &question.sides[it] }.to_vec()
                });
                set_up(&Question { sides, ..*question })
            },
            is_exempt: &|item, profile| is_exempt(item, profile, fight.assaults[side].is_some()),
            reason: &|item, profile| reason(item, profile, question, side, fight),
        };
        let out = out.chunks(1).map(|group| {
            Unused::word(
                notation::describe(group, Role::Fighter),
                "nobody supports a model that is shielding",
            )
        });
        trial.unused(&fighting).into_iter().chain(out).collect::<Vec<_>>()
    };
    Side::BOTH.into_iter().flat_map(of_side).collect()
}

/// What is required, what places a model, and what only changes how the answer is put.
fn is_exempt(item: Item, profile: &Profile, knows_wounds: bool) -> bool {
    match item {
        Item::Stat(Stat::Fight | Stat::Might, _) => true,
        Item::Carried(rule) => {
            rule.supports() || (rule.has(MonstrousCharge) && profile.has(Charges))
        }
        Item::Rule(rule) => {
            rule.has(Spear)
                || (rule.has(Mounted) && profile.has(Charges))
                || (rule.has(Mounted) && profile.items().any(|it| matches!(it, Item::Mount(..))))
                || rule.has(OnFoot)
                || (rule.has(Pike) && !profile.has(Spear))
                || (knows_wounds && (rule.has(HandAndAHalf) || rule.has(SeeksEveryKill)))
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
    let is_for_striking = effects.iter().any(is_for_striking)
        || matches!(
            item,
            Item::Stat(Stat::Strength | Stat::Strikes, _)
                | Item::WoundsOn(_)
                | Item::Modifier(Roll::Wound, _)
        );
    let is_for_surviving =
        [Down, WoundedOnlyBySixes, Barrier, Raises(Stat::Defence, 1)].into_iter().any(is)
            || matches!(item, Item::Stat(Stat::Defence | Stat::Wounds | Stat::Fate, _));
    let is_stat = |stat| item.overlaps(Item::Stat(stat, 0));
    let enemy_has = |effect| question.has(side.enemy(), effect);
    let enemy_rides = question.present(side.enemy()).any(|group| group.profile.is_mounted());
    let shields = is_shielding(&question.sides[side]);
    let (own, other) = (&fight.assaults[side], &fight.assaults[side.enemy()]);
    let makes_no_strikes = shields
        || profile.has(NoStrikes)
        || own.as_ref().is_some_and(|assault| assault.strikers.is_empty());
    let is_a_charge = is(Charges) || is(MonstrousCharge) || is(Lance);
    let is_rend =
        profile.has(Rends) && question.edition == Edition::Of2024 && item.rule().is_some();
    let reasons = [
        (
            is_stat(Stat::Courage) && !enemy_has(WoundsAgainstCourage),
            Role::Fighter.row().has_no_part,
        ),
        (
            is(Charges) && !profile.is_mounted() && !profile.carries(MonstrousCharge),
            "it has no mount",
        ),
        (is(Targeted), "there is no other to strike"),
        (
            question.is_strikes_alone() && side == Side::Good && !is_for_striking,
            "the duel is taken as won",
        ),
        (is_for_striking && !is_stat(Stat::Strength) && !is(Rends) && is_rend, "Rend is no strike"),
        (is_a_charge && profile.has(NoStrikes), "it is transfixed"),
        (is(Shielding) && profile.is_mounted(), "cavalry cannot shield"),
        (is(Shielding) && !shields, "the whole side must shield, or nobody"),
        (is(MaySupport) && !profile.is_mounted(), "it fights in front"),
        (is(Lance) && !(profile.has(Charges) && profile.is_mounted()), "no cavalry charge"),
        (is_a_charge && enemy_has(Barrier), "no bonus across a barrier"),
        (is(Charges) && enemy_rides, "no bonus against cavalry"),
        (is(Mounted) || is(KeepsFooting), "it changes no charge"),
        (is(Monster), "no cavalry to withstand, or support to reach"),
        (is(Burly) && !profile.has(TwoHanded), "no two-handed weapon"),
        (is(Elven) && shields, "not while shielding"),
        (is(Elven) && fight.roll.tie_break.equal_fight == 0.0, "Fight is never equal"),
        (is(Elven) || is(Banner), "one is enough for a side"),
        (is(RaisesFight), "it cannot change who takes ties"),
        (is_stat(Stat::Attacks) && profile.is_support(), "a support has one Attack"),
        (is_for_striking && makes_no_strikes, "it makes no strikes"),
        (is_for_striking && own.is_none(), "no roll to wound is known"),
        (is_for_surviving && profile.is_support(), "a support cannot be struck"),
        (is_for_surviving && other.is_none(), "no roll to wound is known"),
        (
            is_for_surviving && other.as_ref().is_some_and(|it| it.strikers.is_empty()),
            "nothing strikes it",
        ),
        (is_stat(Stat::Defence) && enemy_has(Rends), "Rend goes against Strength"),
        (
            is_stat(Stat::Defence) && enemy_has(WoundsAgainstCourage),
            "it is wounded against Courage",
        ),
        (is_stat(Stat::Strength) || is_stat(Stat::Defence), "the roll to wound is typed"),
        (effects.iter().any(|it| matches!(it, Deals(_))), "no target has more than 1 Wound"),
        (
            effects.iter().any(|it| matches!(it, RerollsWounds(_))),
            "those dice are re-rolled already",
        ),
        (is(WoundsTheDown), "no target is trapped or prone"),
        (is(Down) && enemy_has(Rends), "Rend is never doubled"),
        (is(Down), "strikes at it are doubled already"),
        (is_for_striking || is_for_surviving, "the roll to wound is the same"),
    ];
    reasons.into_iter().find_map(|(holds, why)| holds.then_some(why))
}

fn is_for_striking(effect: &Effect) -> bool {
    matches!(effect, Modifies(Roll::Wound, _) | RerollsWounds(_) | Deals(_))
        || [
            Lance,
            RaisesStrength,
            WoundsTheDown,
            Rends,
            WoundsAgainstCourage,
            HandAndAHalf,
            SeeksEveryKill,
        ]
        .contains(effect)
}
