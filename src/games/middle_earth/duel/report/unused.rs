//! Finds the words that changed nothing, by setting the fight up again without each.

use std::ops::Range;

use crate::games::middle_earth::duel::odds::Fight;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::notation;
use crate::games::middle_earth::rules::{
    Fighter, Group, Item, Profile, Roll, Rule, Side, Sides, Stat,
};
use crate::report::Unused;

pub fn list(question: &Question, fight: &Fight) -> Vec<Unused> {
    let mut trial = Trial { question, fight, fighters: question.fighters() };
    let mut findings = Vec::new();
    for side in Side::BOTH {
        // Of two words that do one job, the later is the unused one.
        let places = (0..question.sides[side].len()).rev();
        let idle: Vec<_> = places.map(|place| trial.idle_items(side, place)).collect();
        for (group, idle) in question.sides[side].iter().zip(idle.into_iter().rev()) {
            if group.count == 0 {
                findings.push(Unused::word(
                    notation::describe(std::slice::from_ref(group)),
                    "no models",
                ));
            }
            for item in idle.into_iter().rev() {
                findings.push(Unused::word(item, reason(item, &group.profile, side, fight)));
            }
            for rule in &group.repeated {
                findings.push(Unused::word(rule.keyword(), "typed twice"));
            }
            let in_label = group.label.iter().flat_map(|label| notation::rules_in_label(label));
            for rule in in_label.filter(|rule| !group.profile.has(*rule)) {
                findings.push(Unused::word(rule.keyword(), "only part of a label"));
            }
        }
    }
    findings
}

struct Trial<'a> {
    question: &'a Question,
    fight: &'a Fight,
    /// Without the words found unused so far.
    fighters: Sides<Vec<Fighter>>,
}

impl Trial<'_> {
    /// The last written comes first.
    fn idle_items(&mut self, side: Side, place: usize) -> Vec<Item> {
        let groups = &self.question.sides[side];
        let models = |groups: &[Group]| groups.iter().map(|group| group.count as usize).sum();
        let own = models(&groups[..place])..models(&groups[..=place]);
        let mut profile = groups[place].profile.clone();
        let mut items: Vec<_> = profile
            .items()
            .filter(|item| !own.is_empty() && may_be_idle(*item, &profile))
            .collect();
        items.reverse();
        items.retain(|item| {
            let without = profile.without(*item);
            let fighter = Fighter::new(&without, self.question.edition);
            let is_idle = self.try_with(side, own.clone(), fighter);
            if is_idle {
                profile = without;
            }
            is_idle
        });
        items
    }

    /// Puts `fighter` in these places, and leaves it there if the fight is the same.
    fn try_with(&mut self, side: Side, models: Range<usize>, fighter: Fighter) -> bool {
        let before = self.fighters[side][models.start].clone();
        if before == fighter {
            return true;
        }
        self.fighters[side][models.clone()].fill(fighter);
        let is_same = Fight::new(&self.fighters) == *self.fight;
        if !is_same {
            self.fighters[side][models].fill(before);
        }
        is_same
    }
}

/// What is required, what only spells out a default, and what places a model is never pointed at.
fn may_be_idle(item: Item, profile: &Profile) -> bool {
    match item {
        Item::Stat(Stat::Fight | Stat::Might, _)
        | Item::Stat(Stat::Attacks | Stat::Wounds, 1)
        | Item::Stat(Stat::Fate, 0)
        | Item::Rule(Rule::Spear) => false,
        Item::Rule(Rule::Pike) => profile.has(Rule::Spear),
        _ => true,
    }
}

fn reason(item: Item, profile: &Profile, side: Side, fight: &Fight) -> &'static str {
    use Rule::*;
    let is_for_striking = matches!(
        item,
        Item::Stat(Stat::Strength | Stat::Strikes, _)
            | Item::WoundsOn(_)
            | Item::Modifier(Roll::Wound, _)
            | Item::Rule(Lance | Bane | MightyBlow | RerollWounds | RerollOnes | HeroicStrength)
    );
    let is_for_surviving = matches!(
        item,
        Item::Stat(Stat::Defence | Stat::Wounds | Stat::Fate, _)
            | Item::Rule(Trapped | HeroicDefence)
    );
    let (own, other) = (&fight.assaults[side], &fight.assaults[side.enemy()]);
    match item {
        _ if item.plays_no_part() => "no part in a fight",
        Item::Rule(Lance) if !profile.has(Charge) => "no cavalry charge",
        Item::Rule(Burly) if !profile.has(TwoHanded) => "no two-handed weapon",
        Item::Rule(Elven) if profile.has(Shielding) => "not while shielding",
        Item::Rule(Elven) if fight.roll.tie_break.equal_fight == 0.0 => "Fight is never equal",
        Item::Rule(Elven | Banner) => "one is enough for a side",
        Item::Rule(HeroicStrike) => "it cannot change who takes ties",
        Item::Stat(Stat::Attacks, _) if profile.is_support() => "a support has one Attack",
        _ if is_for_striking && (profile.has(Shielding) || profile.has(Prone)) => {
            "it makes no strikes"
        }
        _ if is_for_striking && own.is_none() => "no roll to wound is known",
        _ if is_for_surviving && profile.is_support() => "a support cannot be struck",
        _ if is_for_surviving && other.is_none() => "no roll to wound is known",
        _ if is_for_surviving && other.as_ref().is_some_and(|other| other.strikers.is_empty()) => {
            "nothing strikes it"
        }
        Item::Stat(Stat::Strength | Stat::Defence, _) => "the roll to wound is typed",
        Item::Rule(Bane | MightyBlow) => "no target has more than 1 Wound",
        Item::Rule(RerollOnes) => "every failed wound is re-rolled",
        Item::Rule(Trapped) => "strikes at it are doubled already",
        Item::Rule(Lance | HeroicStrength | HeroicDefence) | Item::Modifier(Roll::Wound, _) => {
            "the roll to wound is the same"
        }
        _ => "it changes nothing here",
    }
}
