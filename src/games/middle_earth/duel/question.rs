//! A fight as it was asked, and as it stands in a later turn.

use std::collections::BTreeSet;

use super::notation;
use super::rules::{
    EDITION, Edition, Effect, Faces, FightState, Fighter, Group, HIGHEST_STAT, Item, Place, Points,
    Profile, Role, Rule, Side, Sides, Stat, group_of_each_model, is_shielding, muster, present,
};
use crate::notation::{Parameter, choice, choices, line, options, whole};

options! {
    pub struct Question {
        good as GOOD = line(
            "Good's models, joined by +, such as: F6 S4 D7 A3 W3 M3 + F4 S3 spear",
            || notation::keywords(Role::Fighter),
        )
        .required()
        .opposite("evil"),
        evil as EVIL = line(
            "Evil's models, joined by +, such as: 3x F3 S3 D5 banner",
            || notation::keywords(Role::Fighter),
        )
        .required(),
        edition: Edition = EDITION,
        aim as AIM: Aim = choice(
            Aim::CHOICES,
            "What the sides play for, and what a ? or alternatives seek (default win)",
        )
        .or_unwritten("win"),
        turns as TURNS: u8 =
            whole(1..=10, "Fight on for this many turns, with Wounds, Fate and Might carried over")
                .or_unwritten("1"),
    }
    finished {
        sides: Sides<Vec<Group>>,
        kind: Kind,
    }
}

choices! {
    pub enum Aim {
        Win = "win", "Win the duel";
        Kill = "kill", "Slay a model", also ["slay"];
        Survive = "survive", "Lose no model", also ["live"];
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Fight,
    /// No Fight or Strength was typed, so it is the dice at equal Fight.
    EqualFight,
    /// Good has won. If the striker was typed second, the sides have changed places.
    StrikesAlone { is_swapped: bool },
}

impl Question {
    pub fn fighters(&self) -> Sides<Vec<Fighter>> {
        let mut fighters = muster(&self.sides, self.edition);
        for side in Side::BOTH.into_iter().filter(|_| self.is_strikes_alone()) {
            fighters[side].iter_mut().for_each(|it| it.skip_the_duel(side == Side::Good));
        }
        fighters
    }

    pub fn is_strikes_alone(&self) -> bool {
        matches!(self.kind, Kind::StrikesAlone { .. })
    }

    /// The side that was typed in this line.
    pub fn side_of(&self, line: &Parameter) -> Side {
        let is_swapped = self.kind == Kind::StrikesAlone { is_swapped: true };
        if (*line == EVIL) != is_swapped { Side::Evil } else { Side::Good }
    }

    /// The aim that a `?` or alternatives seek for a side. With no duel to win, it is the kill.
    pub fn aim_of(&self, side: Side) -> Aim {
        match (self.aim, side) {
            (Aim::Win, Side::Good) if self.is_strikes_alone() => Aim::Kill,
            (Aim::Win, Side::Evil) if self.is_strikes_alone() => Aim::Survive,
            (aim, _) => aim,
        }
    }

    /// The same fight, in an order that does not depend on how it was typed, and the typed place
    /// of each of its models. Supports stay behind their models, and forced targets in their order.
    pub fn in_standard_order(&self) -> (Self, Sides<Vec<usize>>) {
        let fighters = self.fighters();
        let alone = |(group, fighter): (&Group, &Fighter)| {
            let mut profile = group.profile.clone();
            if let Some(best_die) = fighter.rolled.and_then(|face| Faces::new(&[face])) {
                profile.set(Item::Rolled(best_die));
            }
            Group { profile, label: group.label.clone(), ..Group::one() }
        };
        let (mut sides, mut typed_places) = <(Sides<Vec<_>>, Sides<Vec<_>>)>::default();
        for side in Side::BOTH {
            let fighters = &fighters[side];
            let models = Vec::from_iter(self.models(side).zip(fighters).map(alone));
            let at = |place| (0..models.len()).filter(move |it| fighters[*it].place == place);
            let file = |front| [front].into_iter().chain(at(Place::Behind(front))).collect();
            let mut files: Vec<Vec<usize>> = at(Place::Front).map(file).collect();
            files.sort_by_cached_key(|file| {
                let each = file.iter().map(|it| (&models[*it].profile, &models[*it].label));
                (fighters[file[0]].is_targeted.then_some(file[0]), Vec::from_iter(each))
            });
            typed_places[side] = files.into_iter().flatten().chain(at(Place::Out)).collect();
            sides[side] = typed_places[side].iter().map(|place| models[*place].clone()).collect();
        }
        (Self { sides, ..*self }, typed_places)
    }

    pub fn has_might(&self, side: Side) -> bool {
        self.present(side).any(|it| it.profile.value(Stat::Might) > self.heroic_actions(it))
    }

    /// The same fight, with each group of a side given the item that `change` has for it.
    fn with(&self, side: Side, change: impl Fn(&Group) -> Option<Item>) -> Self {
        let mut changed = self.clone();
        for group in &mut changed.sides[side] {
            change(group).into_iter().for_each(|item| group.profile.set(item));
        }
        changed
    }

    /// The same fight, if this side had no Might left once its heroic actions were paid for.
    pub fn without_might(&self, side: Side) -> Self {
        let paid = |it: &Group| it.profile.value(Stat::Might).min(self.heroic_actions(it));
        self.with(side, |group| Some(Item::Stat(Stat::Might, paid(group))))
    }

    /// The same fight, if this side's Fight were the higher. It is for a fight with none typed.
    pub fn with_higher_fight(&self, side: Side) -> Self {
        self.with(side, |_| Some(Item::Stat(Stat::Fight, HIGHEST_STAT)))
    }

    /// The fight with both of a side's hands on each hand-and-a-half weapon that allows it.
    pub fn with_two_hands(&self, side: Side) -> Option<Self> {
        let two_hands = Rule::with(Effect::TwoHanded);
        let changed = self.with(side, |Group { profile, .. }| {
            let is_free = !profile.is_support()
                && profile.rolled().is_none()
                && profile.rules().all(|rule| rule.contradicts(two_hands).is_none());
            (profile.has(Effect::HandAndAHalf) && is_free).then_some(Item::Rule(two_hands))
        });
        (changed.sides != self.sides).then_some(changed)
    }

    /// The groups that have any models in them.
    pub fn present(&self, side: Side) -> impl Iterator<Item = &Group> {
        present(&self.sides[side])
    }

    /// The group of each model, in typed order.
    pub fn models(&self, side: Side) -> impl Iterator<Item = &Group> {
        group_of_each_model(&self.sides[side]).map(move |group| &self.sides[side][group])
    }

    pub fn is_alone(&self, side: Side) -> bool {
        self.models(side).count() == 1
    }

    /// How many of a side's models can be struck.
    pub fn targets(&self, side: Side) -> usize {
        self.models(side).filter(|group| !group.profile.is_support()).count()
    }

    pub fn has(&self, side: Side, effect: Effect) -> bool {
        self.present(side).any(|group| group.profile.has(effect))
    }

    pub fn heroic_actions(&self, group: &Group) -> u8 {
        group.profile.effects(Role::Fighter, self.edition).heroic_actions()
    }

    pub fn starting_points(&self) -> FightState {
        Sides::from_fn(|side| self.models(side).map(|group| group.profile.points()).collect())
    }

    /// One turn, fought by the models that have any Wounds left.
    pub fn in_a_later_turn(&self, left: &FightState) -> Self {
        let sides = Sides::from_fn(|side| {
            let shields = is_shielding(&self.sides[side]);
            let living = self.models(side).zip(&left[side]).filter(|(_, left)| left.wounds > 0);
            let each = living.map(|(group, left)| Group {
                profile: self.fighting_on(&group.profile, *left, shields),
                ..Group::one()
            });
            each.collect()
        });
        Self { sides, turns: 1, ..*self }
    }

    fn fighting_on(&self, first: &Profile, left: Points, shields: bool) -> Profile {
        let is_paid = |rule: &Rule| rule.has(Effect::PaidOnce) && rule.is_in(self.edition);
        // An action that is paid for once is declared again, with a point of Might lent for it.
        let purse = left.might + first.rules().filter(is_paid).count() as u8;
        let (mut profile, mut might) = (first.clone(), left.might);
        profile.retain(|item| match item {
            Item::Rule(rule) if is_paid(&rule) => true,
            Item::Rule(rule) if rule.has(Effect::HeroicAction) && rule.is_in(self.edition) => {
                might.checked_sub(1).inspect(|rest| might = *rest).is_some()
            }
            Item::Rule(rule) if rule.has(Effect::Shielding) => shields,
            Item::Rule(rule) => !rule.has(Effect::FirstTurnOnly),
            item => !matches!(item, Item::Rolled(_)),
        });
        profile.set(Item::Stat(Stat::Wounds, left.wounds));
        profile.set(Item::Stat(Stat::Fate, left.fate));
        profile.set(Item::Stat(Stat::Might, purse));
        profile
    }

    /// The stats to add for a side's kills: "Strength (`S4`) to Good and Defence (`D5`) to Evil".
    pub fn missing_stats(&self, side: Side) -> String {
        let (fighters, enemy, mut missing) = (self.fighters(), side.enemy(), BTreeSet::new());
        for it in fighters[side].iter().filter(|it| it.strikes > 0 && it.wounding.typed.is_none()) {
            missing
                .extend(it.strength.is_none().then(|| (false, Stat::Strength, side.to_string())));
            let stat = it.wounds_against();
            let lacks_it = |to: &&Fighter| to.toughness(stat, to.strengths()[0]).is_none();
            for target in fighters[enemy].iter().filter(lacks_it) {
                let whose = match target.place {
                    Place::Front => enemy.to_string(),
                    Place::Behind(_) if it.has_free_strikes => format!("{enemy}'s supports"),
                    _ => continue,
                };
                missing.insert((true, stat, whose));
            }
        }
        let each = missing.into_iter().map(|(_, stat, whose)| {
            let example = Item::Stat(stat, if stat == Stat::Defence { 5 } else { 4 });
            format!("{} (`{example}`) to {whose}", stat.row().name)
        });
        each.collect::<Vec<_>>().join(" and ")
    }
}
