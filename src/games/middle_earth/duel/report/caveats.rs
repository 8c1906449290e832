//! The rules that moved the number, the words that did not, and the warnings that change its meaning.

use super::rules::Effect::*;
use super::rules::{
    Edition, Effect, Fighter, Group, Item, Profile, Role, Roll, Side, Sides, Stat,
    has_too_many_supports, is_shielding,
};
use super::solver::Fight;
use super::unused::{Criteria, not_counted_warning};
use super::wording::limit_on_might;
use super::{Aim, Odds, Question, notation};
use crate::report::{Facts, Unused, applying};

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

/// The chief assumption about how the sides play.
pub fn policy(question: &Question, odds: &Odds) -> Option<&'static str> {
    let (roll, plans) = (&odds.fight.roll, question.turns > 1 && !odds.turn_at_a_time);
    applying([
        (question.is_strikes_alone(), "the duel is taken as won"),
        (roll.has_might() && plans, "Might is played for the whole fight"),
        (roll.has_might(), "Might goes on the duel first"),
        (roll.has_rerolls(), "re-rolls are played to win"),
    ])
    .next()
}

fn groups(question: &Question) -> impl Iterator<Item = &Group> {
    Side::BOTH.into_iter().flat_map(|side| question.present(side))
}

pub fn assumptions(question: &Question, odds: &Odds) -> Vec<String> {
    let profiles = || groups(question).map(|group| &group.profile);
    let has = |effect| profiles().any(|it| it.has(effect));
    let is_hindered = profiles().any(|it| it.has(TwoHanded) && !it.has(Burly));
    let carries_a_spear = profiles().any(|it| it.carries(Spear) || it.carries(Pike));
    let has_venom = profiles().flat_map(|it| it.rules()).any(|rule| rule.keyword() == "venom");
    let mut declared = groups(question).filter(|group| question.heroic_actions(group) > 0);
    let is_unpaid = declared.any(|group| !group.profile.has_stat(Stat::Might));
    let strikes = Vec::from_iter(Side::BOTH.into_iter().filter_map(|it| odds.fight.strikes(it)));
    let has_choice = strikes.iter().any(|assault| assault.has_choice_of_targets());
    let (roll, is_2024) = (&odds.fight.roll, question.edition == Edition::Of2024);
    let (has_turns, has_might) = (question.turns > 1, roll.has_might());
    let plans = has_turns && !odds.turn_at_a_time;
    let (aim, kills) = match question.aim {
        Aim::Win => ("to be left standing", "the most kills"),
        Aim::Kill => ("to slay a model", "the best chance of a kill"),
        Aim::Survive => ("to lose no model", "the most kills"),
    };
    let strike_die = question.edition.heroic_strike_die();
    let both_uses =
        "Might is spent to win the duel. Both sides then play it for kills, and next for Wounds";
    let rolled = "`rolled` gives the dice as they lie, before modifiers and re-rolls";
    let rows = [
        (is_hindered && is_2024, "a natural 6 ignores the two-handed -1"),
        (is_hindered && !is_2024, "two-handed is -1 even on a 6"),
        (has(RaisesFight), &format!("Heroic Strike adds D{strike_die}")),
        (has(RaisesStrength) && is_2024, "Heroic Strength doubles, for wound rolls only"),
        (has(RaisesStrength) && !is_2024, "Heroic Strength adds D3"),
        (is_unpaid, "a heroic action with no Might typed is taken as paid"),
        (!plans && roll.has_rerolls() && has_might, "re-rolls are played to win"),
        (has_might && strikes.is_empty(), "Might is spent to win the duel"),
        (!plans && has_might && !strikes.is_empty(), both_uses),
        (odds.counsel.is_some(), rolled),
        (plans, &format!("each side plays every choice {aim} by the end of the last turn")),
        (has_turns, "a charge, `prone` and `rolled` count in the first turn only"),
        (has_turns && has(HeroicAction), "heroic actions are declared while Might lasts"),
        (carries_a_spear, "a model whose spear or pike is in brackets fights in front"),
        (has(Barrier) && !is_2024, "Might cannot help a strike over a barrier"),
        (has_venom && is_2024, "Venom's roll after the fight is not counted"),
        (assumes_a_knock_down(question, odds), "with no Strength typed, a charge knocks down"),
        (!plans && has_choice, &format!("the winners choose their targets for {kills}")),
    ];
    applying(rows).map(str::to_owned).collect()
}

fn assumes_a_knock_down(question: &Question, odds: &Odds) -> bool {
    let is_assumed = |winner: &Fighter, loser: &Fighter| {
        let is_unknown =
            loser.strength.is_none() || (winner.is_monstrous_charge && winner.strength.is_none());
        is_unknown && !loser.is_down && winner.knocks_down(loser, None)
    };
    let fighters = question.fighters();
    Side::BOTH.into_iter().filter(|side| odds.fight.assaults[*side].is_some()).any(|side| {
        fighters[side].iter().any(|it| fighters[side.enemy()].iter().any(|to| is_assumed(it, to)))
    })
}

/// Warns of a fight that the rules forbid, and of play that is not the best.
pub fn warned(facts: Facts, question: &Question, odds: &Odds) -> Facts {
    let supports = || groups(question).filter(|it| it.profile.is_support());
    let is_overfull = question.sides.iter().any(|it| has_too_many_supports(it));
    let actions = |group| question.heroic_actions(group);
    let breaches = Vec::from_iter(applying([
        (groups(question).any(|it| actions(it) > 1), "two heroic actions on one model"),
        (supports().any(|it| it.profile.has(Prone)), "a support that is prone"),
        (supports().any(|it| actions(it) > 0), "a heroic action by a support"),
        (is_overfull, "more than one spear, or two pikes, behind one model"),
    ]));
    let forbidden = format!("The rules forbid {}", breaches.join(", and "));
    let is_fixed = odds.sides.iter().any(|side| side.shortcuts.fixed_order);
    let simpler = match (odds.turn_at_a_time, is_fixed) {
        (true, true) => Some("plan: each turn is played as if it were the last, in a fixed order"),
        (true, false) => Some("plan: each turn is played as if it were the last"),
        (false, true) => {
            Some("choose targets: strikes go in a fixed order, the easiest kill first")
        }
        (false, false) => None,
    };
    let limit = odds.sides.iter().filter_map(|side| side.shortcuts.might_limit).min();
    let is_undecided = odds.counsel.is_some() && odds.fight.roll.tie_break.cases().count() > 1;
    let may_be_a_bearer = Side::BOTH.into_iter().any(|side| {
        let mut rules = question.present(side).flat_map(|group| group.profile.rules());
        question.is_alone(side) && rules.any(|rule| rule.row().effects == [Banner])
    });
    facts
        .warn((!breaches.is_empty()).then_some(forbidden))
        .warn(simpler.map(|how| format!("Too big to {how}")))
        .warn(limit.map(|most| limit_on_might(most, " after the duel")))
        .warn(not_counted_warning(question.sides.iter().flatten()))
        .warn(applying([
            (is_undecided, "This is for the likeliest Heroic Strike: type the Fight that it gave"),
            (may_be_a_bearer, "If it holds the banner, type `bearer`"),
        ]))
}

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
